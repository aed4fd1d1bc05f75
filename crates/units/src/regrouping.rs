//! Who is in which squad, and the changes to that.

use glam::Vec2;
use warband_model::{Actor, Error, Formation, SquadId, Stance, Team, UnitId};

use crate::{Notice, Squad, World};

impl World {
    /// The squad of a living unit.
    #[inline]
    pub fn squad_of(&self, unit: UnitId) -> &Squad {
        &self.squads.squads[self.units.identity[unit].squad]
    }

    /// Takes units of one team out of their squads and makes a new one of them, with the first
    /// one's formation and stance.
    pub fn form_squad(&mut self, name: &str, units: &[UnitId]) -> Result<SquadId, Error> {
        let &first = units.first().ok_or(Error::EmptySquad)?;
        self.check_unit(first)?;
        let Squad { team, ref formation, stance, .. } = *self.squad_of(first);
        self.check_recruits(team, units)?;
        let squad = Squad {
            name: name.into(),
            team,
            formation: formation.clone(),
            stance,
            ..Squad::default()
        };
        let squad = self.squads.found(squad);
        self.join_squad(squad, units).map(|()| squad)
    }

    /// Moves units into a squad of their team.
    pub fn join_squad(&mut self, squad: SquadId, units: &[UnitId]) -> Result<(), Error> {
        self.check_recruits(self.squads.get(squad).ok_or(Error::NoSuchSquad(squad))?.team, units)?;
        let mut left = Vec::new();
        for &unit in units {
            let old = std::mem::replace(&mut self.units.identity[unit].squad, squad);
            if old != squad {
                self.squads.squads[squad].members.push(unit);
                left.push(old);
                self.changes.note(unit);
            }
        }
        left.push(squad);
        self.call_roll(&mut left);
        Ok(())
    }

    /// Changes a squad's shape, on the march too.
    pub fn set_formation(&mut self, squad: SquadId, formation: Formation) -> Result<(), Error> {
        crate::ranks::check_formation(&formation)?;
        self.squads.get_mut(squad).ok_or(Error::NoSuchSquad(squad))?.formation = formation;
        self.notices.push(Notice::Directed(squad.into()));
        Ok(())
    }

    /// Changes when one unit fights, or a squad and all its members.
    pub fn set_stance(&mut self, actor: Actor, stance: Stance) -> Result<(), Error> {
        self.check_actor(actor)?;
        match actor {
            Actor::Unit(unit) => self.units.identity[unit].stance = Some(stance),
            Actor::Squad(squad) => {
                let squad = &mut self.squads.squads[squad];
                squad.stance = stance;
                squad.members.iter().for_each(|&member| self.units.identity[member].stance = None);
            }
        }
        self.notices.push(Notice::Directed(actor));
        Ok(())
    }

    /// A living unit's own stance, or else its squad's.
    #[inline]
    pub fn stance_of(&self, unit: UnitId) -> Stance {
        self.units.identity[unit].stance.unwrap_or_else(|| self.squad_of(unit).stance)
    }

    /// The mean position of a unit or of a squad's members, counting only those on the map.
    pub fn centre_of(&self, actor: Actor) -> Option<Vec2> {
        let mut present =
            self.members_of(&actor).iter().filter(|&&unit| self.units.body[unit].on_map);
        let first = self.units.position[*present.next()?];
        // Summing offsets keeps the precision that large coordinates would lose.
        let (sum, count) = present.fold((Vec2::ZERO, 1.0), |(sum, count), &unit| {
            (sum + (self.units.position[unit] - first), count + 1.0)
        });
        Some(first + sum / count)
    }

    /// The living units that an actor stands for.
    pub fn members_of<'a>(&'a self, actor: &'a Actor) -> &'a [UnitId] {
        match actor {
            Actor::Unit(unit) if self.units.contains(*unit) => std::slice::from_ref(unit),
            Actor::Unit(_) => &[],
            Actor::Squad(squad) => self.squads.get(*squad).map_or(&[], |squad| &squad.members),
        }
    }

    /// Brings squads up to date after units joined, left or died: the member nearest the middle
    /// replaces a lost commander, and a squad with nobody left is disbanded.
    pub(crate) fn call_roll(&mut self, squads: &mut [SquadId]) {
        squads.sort_unstable();
        for id in squads.chunk_by(PartialEq::eq).map(|same| same[0]) {
            let units = &self.units;
            self.squads.squads[id]
                .members
                .retain(|&unit| units.contains(unit) && units.identity[unit].squad == id);
            let centre = self.centre_of(id.into()).unwrap_or_default();
            let squad = &mut self.squads.squads[id];
            let distance = |unit: &UnitId| units.position[*unit].distance_squared(centre);
            if squad.members.is_empty() {
                *squad = Squad::default();
                self.squads.roster.retire(id.number());
            } else if !squad.members.contains(&squad.commander) {
                squad.commander = squad
                    .members
                    .iter()
                    .copied()
                    .min_by(|a, b| distance(a).total_cmp(&distance(b)))
                    .unwrap_or_default();
            }
            self.notices.push(Notice::Directed(id.into()));
        }
    }

    fn check_recruits(&self, team: Team, units: &[UnitId]) -> Result<(), Error> {
        units.iter().try_for_each(|&unit| {
            self.check_unit(unit)?;
            if self.units.body[unit].team == team { Ok(()) } else { Err(Error::MixedTeams) }
        })
    }
}
