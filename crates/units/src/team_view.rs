//! The world as one team knows it.

use warband_grid::Tile;
use warband_model::{Team, UnitId};

use crate::{Fog, Landmark, UnitView, World};

/// Read access to what one team sees, for a player's screen or a computer opponent.
///
/// If the team's fog is tracked, this agrees with it, and structures are remembered.
#[derive(Clone, Copy)]
pub struct TeamView<'a> {
    world: &'a World,
    team: Team,
    fog: Option<&'a Fog>,
}

impl<'a> TeamView<'a> {
    pub(crate) fn new(world: &'a World, team: Team, fog: Option<&'a Fog>) -> Self {
        Self { world, team, fog }
    }

    /// A unit, if it is the team's own, shares its sight with it, or is on the map and seen.
    pub fn unit(self, id: UnitId) -> Option<UnitView<'a>> {
        self.world.view().unit(id).filter(|_| self.sees(id))
    }

    /// All such units, in the same order on every run.
    pub fn units(self) -> impl Iterator<Item = UnitView<'a>> {
        self.world.view().units().filter(move |unit| self.sees(unit.id()))
    }

    /// Other teams' structures as they were last seen, those in sight too. One that has gone is
    /// forgotten when its place is seen again. There are none unless the team's fog is tracked.
    pub fn landmarks(self) -> impl Iterator<Item = &'a Landmark> {
        self.fog.into_iter().flat_map(Fog::landmarks)
    }

    pub(crate) fn sees(self, unit: UnitId) -> bool {
        let Self { world, team, fog } = self;
        let (body, at) = (&world.units.body[unit], world.units.position[unit]);
        let is_in_sight = || match fog {
            Some(fog) if body.structure && world.tiles_under(unit).any(|it| fog.is_visible(it)) => {
                true
            }
            Some(fog) if fog.is_visible(Tile::containing(at)) => true,
            // A flyer is also seen above ground that is not.
            Some(_) if !body.flying => false,
            _ => world.is_in_sight_of(team, at, body.flying),
        };
        world.relations.sharing_sight(team).contains(body.team)
            || body.on_map && is_in_sight() && !world.is_concealed_from(team, unit)
    }
}
