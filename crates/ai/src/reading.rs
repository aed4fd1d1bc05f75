//! Reading a node's arguments, with the game's rules at hand.

use std::ops::{Deref, DerefMut};

use glam::Vec2;
use warband_behavior::{Arguments, TreeError};
use warband_model::limits::{MAX_REACH, MAX_SECONDS};
use warband_model::{CueId, Kind, KindId};
use warband_orders::Orders;
use warband_units::World;

pub(crate) type Result<T> = std::result::Result<T, TreeError>;

/// What a tree asks of the host.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Cue {
    /// Show the unit with the animation of this name.
    Animation(String),
    /// Play the sound of this name.
    Sample(String),
}

/// A node that is being compiled for one kind. It takes [`Arguments`] from left to right.
pub struct Reading<'a, 'b> {
    pub(crate) arguments: &'a mut Arguments<'b>,
    pub(crate) world: &'a World,
    pub(crate) orders: &'a Orders,
    pub(crate) places: &'a [(&'a str, Vec2)],
    pub(crate) owner: &'a Kind,
    pub(crate) cues: &'a mut Vec<Cue>,
    pub(crate) reads_them: &'a mut bool,
}

impl Reading<'_, '_> {
    /// The kind whose mind the node is in.
    pub fn owner(&self) -> &Kind {
        self.owner
    }

    /// Takes the name of a kind.
    pub fn kind(&mut self) -> Result<KindId> {
        let (name, rules) = (self.word("a kind")?, &self.world.rules());
        rules.kind_id(name).ok_or_else(|| {
            let known = rules.kinds().iter().map(|kind| kind.name.as_str());
            self.error(format!("unknown kind `{name}`")).suggesting(name, known)
        })
    }

    /// Takes the name of one of the scenario's places, if one comes next.
    pub fn optional_place(&mut self) -> Option<Vec2> {
        self.arguments.optional_choice(self.places)
    }

    /// Takes a number of seconds, and gives the ticks that they last.
    pub fn ticks(&mut self) -> Result<u32> {
        Ok(self.world.settings().ticks(self.number("seconds", 0.0..=MAX_SECONDS)?))
    }

    /// Takes a distance in tiles.
    pub fn distance(&mut self) -> Result<f32> {
        self.number("a distance", 0.0..=MAX_REACH)
    }

    /// Takes a name, and gives the id of that cue.
    pub(crate) fn cue(&mut self, sort: fn(String) -> Cue) -> Result<CueId> {
        let cue = sort(self.word("a name")?.into());
        let index = self.cues.iter().position(|known| *known == cue).unwrap_or_else(|| {
            self.cues.push(cue);
            self.cues.len() - 1
        });
        Ok(CueId::from_number(index as u32))
    }

    /// Takes a chance written as two numbers, such as `1 6`.
    pub(crate) fn chance(&mut self) -> Result<f32> {
        const MOST: u32 = 1_000_000;
        let times = self.whole("how many times", 0..=MOST)?;
        Ok(times as f32 / self.whole("out of how many", times.max(1)..=MOST)? as f32)
    }
}

impl<'b> Deref for Reading<'_, 'b> {
    type Target = Arguments<'b>;

    fn deref(&self) -> &Arguments<'b> {
        self.arguments
    }
}

impl DerefMut for Reading<'_, '_> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        self.arguments
    }
}
