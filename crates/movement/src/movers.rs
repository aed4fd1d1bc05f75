//! All movers, and which of them need anything in this tick.

use std::ops::{Index, IndexMut};

use glam::Vec2;
use serde::{Deserialize, Serialize};
use warband_model::UnitId;
use warband_units::{Column, Key, RowSet, World};

use crate::interval::Interval;
use crate::mover::Mover;
use crate::state::Home;
use crate::tuning::LINGER;

/// A unit at rest sleeps, and costs nothing until it is ordered, touched or approached.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Movers {
    all: Column<Mover>,
    /// Those that have been written to, so that their steering inputs may be out of date.
    #[serde(skip)]
    pub touched: RowSet,
    /// Those who take part in the step.
    pub awake: RowSet,
    pub on_map: RowSet,
    /// Those on the map whom others can bump into.
    pub solid: RowSet,
    /// Those who have a walk or a home, and so need a turn of their own, awake or not.
    pub attended: RowSet,
    /// Those of them whose walk may be unable to wait for that turn.
    pub hurried: RowSet,
}

impl<K: Key> Index<K> for Movers {
    type Output = Mover;

    #[inline]
    fn index(&self, unit: K) -> &Mover {
        &self.all[unit]
    }
}

impl<K: Key> IndexMut<K> for Movers {
    #[inline]
    fn index_mut(&mut self, unit: K) -> &mut Mover {
        self.touched.set(unit, true);
        &mut self.all[unit]
    }
}

impl Movers {
    #[inline]
    pub fn rows(&self) -> &[Mover] {
        self.all.rows()
    }

    /// Gives a row a blank mover, asleep.
    pub fn reset(&mut self, unit: UnitId) {
        self.all.put(unit, Mover::default());
        self.touched.set(unit, true);
        for rows in [&mut self.awake, &mut self.on_map, &mut self.solid, &mut self.attended] {
            rows.set(unit, false);
        }
    }

    #[inline]
    pub fn wake(&mut self, unit: impl Key) -> &mut Mover {
        self.awake.set(unit, true);
        &mut self[unit]
    }

    /// [Prefetches](Column::prefetch) a mover.
    #[inline(always)]
    pub fn prefetch(&self, unit: impl Key) {
        self.all.prefetch(unit);
    }

    /// Has an idle unit go to a point once nobody has passed it for a while.
    pub fn send_home(&mut self, unit: impl Key, point: Vec2, world: &World) {
        let leave_at = world.tick().after(world.settings().ticks(LINGER));
        self.attended.set(unit, true);
        self[unit].state.set_home(Some(Home { point, leave_at, walked: 0 }));
    }

    /// Where an idle unit belongs.
    pub fn home_of(&self, unit: impl Key, world: &World) -> Vec2 {
        self[unit].state.home().map_or(world.units().position[unit], |home| home.point)
    }

    /// Those on the map who must be attended to in this tick.
    pub fn due<'a>(&'a self, now: Interval, world: &'a World) -> impl Iterator<Item = UnitId> + 'a {
        let is_due = move |&row: &usize| now.is_turn_of(row as u32) | self.hurried.contains(row);
        let due = self.attended.rows().filter(is_due).filter(|&row| self.on_map.contains(row));
        due.filter_map(|row| world.units().in_row(row))
    }
}
