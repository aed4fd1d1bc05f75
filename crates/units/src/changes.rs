//! Which units a host has to look at again, so that it need not look at all of them.

use warband_model::{Actor, UnitId};

use crate::{Key, RowSet, World};

/// It is only reported, and so is neither saved nor hashed.
#[derive(Clone, Debug, Default)]
pub(crate) struct Changes {
    /// Since the last step ended.
    recent: RowSet,
    /// From the end of the step before the last until now.
    reported: RowSet,
}

impl Changes {
    #[inline]
    pub fn note(&mut self, unit: impl Key) {
        self.recent.set(unit, true);
        self.reported.set(unit, true);
    }

    pub fn end_tick(&mut self) {
        std::mem::swap(&mut self.recent, &mut self.reported);
        self.recent.clear();
    }
}

impl World {
    /// The living units that may have changed in the last step, or through inputs before or after it.
    pub fn changed_units(&self) -> impl Iterator<Item = UnitId> + '_ {
        self.changes.reported.rows().filter_map(|row| self.units.in_row(row))
    }

    /// Notes those whose [poses](Self::poses_mut) a step has written.
    pub fn note_steps(&mut self, walkers: &RowSet, others: impl Iterator<Item = impl Key>) {
        self.changes.recent.unite(walkers);
        others.for_each(|unit| self.changes.note(unit));
    }

    pub(crate) fn note_members(&mut self, actor: Actor) {
        match actor {
            Actor::Unit(unit) => self.changes.note(unit),
            Actor::Squad(squad) => {
                let members = self.squads.get(squad).into_iter().flat_map(|squad| &squad.members);
                members.for_each(|&unit| self.changes.note(unit));
            }
        }
    }
}
