//! Squads, and who is in them.

use serde::{Deserialize, Serialize};
use warband_model::{Error, Formation, SquadId, Stance, Team, UnitId};

use crate::column::Roster;
use crate::facts::require;
use crate::{Column, Directive, Key, Units};

/// Units that take orders together. A squad lasts as long as it has members.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Squad {
    /// Names it in scenarios and traces; it may be empty.
    pub name: String,
    /// The team of all its members.
    pub team: Team,
    /// In the order they joined.
    pub members: Vec<UnitId>,
    /// The member from whom its routes are planned.
    pub commander: UnitId,
    /// Its shape.
    pub formation: Formation,
    /// When its members fight.
    pub stance: Stance,
    /// What it is doing.
    pub directive: Directive,
}

/// All squads.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Squads {
    pub(crate) roster: Roster,
    pub(crate) squads: Column<Squad>,
}

impl Squads {
    /// A squad that still has members.
    #[inline]
    pub fn get(&self, squad: SquadId) -> Option<&Squad> {
        self.roster.contains(squad.number()).then(|| &self.squads[squad])
    }

    /// The same, to change.
    pub(crate) fn get_mut(&mut self, squad: SquadId) -> Option<&mut Squad> {
        self.roster.contains(squad.number()).then(|| &mut self.squads[squad])
    }

    /// All of them, in the order of their rows.
    pub fn iter(&self) -> impl Iterator<Item = (SquadId, &Squad)> {
        self.roster.iter().map(SquadId::from_number).map(|squad| (squad, &self.squads[squad]))
    }

    /// Every living unit is once in the squad that it names, and nobody else is in any.
    pub(crate) fn check(&self, units: &Units) -> Result<(), Error> {
        require(self.roster.sound_rows() == Some(self.squads.rows().len()), "squads")?;
        let mut members = Vec::new();
        for (id, squad) in self.iter() {
            crate::ranks::check_formation(&squad.formation)?;
            let belongs = |&unit: &UnitId| {
                units.contains(unit)
                    && (units.identity[unit].squad, units.body[unit].team) == (id, squad.team)
            };
            require(squad.members.contains(&squad.commander), "squads")?;
            require(squad.members.iter().all(belongs), "squads")?;
            members.extend(&squad.members);
        }
        members.sort_unstable_by_key(|unit: &UnitId| unit.row());
        require(members.into_iter().eq(units.ids()), "squads")
    }

    pub(crate) fn found(&mut self, squad: Squad) -> SquadId {
        let id = SquadId::from_number(self.roster.enrol());
        self.squads.put(id, squad);
        id
    }
}
