//! All marches, side by side so that threads can share them out, and found by who makes them.

use std::ops::{Deref, DerefMut};

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use warband_model::Actor;
use warband_units::MarchGoal;

use crate::march::{March, MarchKey};

/// The spare marches of each size have room for about this many members in all.
const MOST_SPARE: usize = 1 << 14;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Marches {
    all: Vec<March>,
    last_number: u32,
    #[serde(skip)]
    places: FxHashMap<MarchKey, usize>,
}

impl Marches {
    pub fn rebuild_index(&mut self) {
        self.places = self.all.iter().map(|march| march.group.key()).zip(0..).collect();
    }

    pub fn reserve(&mut self, more: usize) {
        self.all.reserve(more);
        self.places.reserve(more);
    }

    /// An actor's main body.
    pub fn of(&self, actor: Actor) -> Option<&March> {
        self.get((actor, 0))
    }

    pub fn get(&self, key: MarchKey) -> Option<&March> {
        self.all.get(*self.places.get(&key)?)
    }

    pub fn get_mut(&mut self, key: MarchKey) -> Option<&mut March> {
        self.all.get_mut(*self.places.get(&key)?)
    }

    /// The march with this key. If there is none, one is started in the memory of a `spare`.
    pub fn start(
        &mut self,
        key: MarchKey,
        goal: MarchGoal,
        spare: impl FnOnce() -> Option<March>,
    ) -> &mut March {
        let place = *self.places.entry(key).or_insert_with(|| {
            self.last_number = self.last_number.wrapping_add(1);
            self.all.push(March::new(self.last_number, key, goal, spare()));
            self.all.len() - 1
        });
        &mut self.all[place]
    }

    pub fn remove(&mut self, key: MarchKey) -> Option<March> {
        let place = self.places.remove(&key)?;
        let march = self.all.swap_remove(place);
        self.places.extend(self.all.get(place).map(|moved| (moved.group.key(), place)));
        Some(march)
    }
}

impl Deref for Marches {
    type Target = [March];

    fn deref(&self) -> &[March] {
        &self.all
    }
}

impl DerefMut for Marches {
    fn deref_mut(&mut self) -> &mut [March] {
        &mut self.all
    }
}

/// Ended marches, by size, so that a lone unit does not sit on the memory of a squad.
#[derive(Debug, Default)]
pub(crate) struct SpareMarches([Vec<March>; MOST_SPARE.ilog2() as usize + 1]);

impl SpareMarches {
    pub fn keep(&mut self, march: March) {
        let size = march.group.members.capacity().next_power_of_two().ilog2() as usize;
        if let Some(kept) = self.0.get_mut(size).filter(|kept| kept.len() << size < MOST_SPARE) {
            kept.push(march);
        }
    }

    pub fn take(&mut self, members: usize) -> Option<March> {
        self.0.get_mut(members.next_power_of_two().ilog2() as usize)?.pop()
    }
}
