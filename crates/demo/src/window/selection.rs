//! The selected units, and the control groups.

use std::collections::BTreeSet;

use warband::UnitId;
use warband_view::{Scene, Sighting};

#[derive(Default)]
pub struct Selection {
    units: BTreeSet<UnitId>,
    groups: [BTreeSet<UnitId>; 10],
}

impl Selection {
    pub fn units(&self) -> impl ExactSizeIterator<Item = UnitId> + '_ {
        self.units.iter().copied()
    }

    /// The selected units as a scene shows them.
    pub fn among<'a>(&'a self, scene: &'a Scene) -> impl Iterator<Item = &'a Sighting> {
        scene.units.iter().filter(|unit| self.units.contains(&unit.id)).take(self.units.len())
    }

    /// Selects these units, as well as the others if `adds`.
    pub fn select(&mut self, units: impl IntoIterator<Item = UnitId>, adds: bool) {
        if !adds {
            self.units.clear();
        }
        self.units.extend(units);
    }

    pub fn toggle(&mut self, unit: UnitId) {
        if !self.units.remove(&unit) {
            self.units.insert(unit);
        }
    }

    /// Lets go of the dead, and of enemies that have gone out of sight.
    pub fn keep_those_in(&mut self, scene: &Scene) {
        self.units = self.among(scene).map(|unit| unit.id).collect();
    }

    /// Makes the selection a control group, from 0 to 9, or adds it to one.
    pub fn store_group(&mut self, group: usize, adds: bool) {
        if !adds {
            self.groups[group].clear();
        }
        self.groups[group].extend(&self.units);
    }

    /// Selects what is left of a control group. Returns whether just that was selected already.
    pub fn recall_group(&mut self, group: usize, scene: &Scene) -> bool {
        let before = std::mem::replace(&mut self.units, self.groups[group].clone());
        self.keep_those_in(scene);
        before == self.units
    }

    /// The first control group that holds a unit.
    pub fn group_of(&self, unit: UnitId) -> Option<usize> {
        self.groups.iter().position(|group| group.contains(&unit))
    }
}
