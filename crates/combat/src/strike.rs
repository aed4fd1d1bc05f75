//! An attack on its way from a weapon to a body.

use glam::Vec2;
use serde::{Deserialize, Serialize};
use warband_grid::Area;
use warband_model::{Attack, Blow, KindId, Stat, Team, UnitId, report};
use warband_units::World;

/// One use of an attack, with all that must be known of an attacker that may be dead when it lands.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Strike {
    pub from: UnitId,
    pub team: Team,
    pub kind: KindId,
    pub attack: u8,
    pub damage: f32,
    /// Of the ground that it came from.
    #[serde(default)]
    pub height: f32,
    /// One whom it hurts though that is no enemy.
    #[serde(default)]
    pub forced: Option<UnitId>,
}

impl Strike {
    pub fn details<'a>(&self, world: &'a World) -> &'a Attack {
        &world.rules().kinds()[usize::from(self.kind.number())].attacks[usize::from(self.attack)]
    }

    pub fn on(&self, world: &World, to: UnitId) -> Blow {
        let (kind, map) = (world.kind_of(to), world.grid().terrain());
        let defense = world.modified(to, Stat::Defense, kind.defense);
        let damage = (self.damage + self.details(world).bonus_against(kind)).max(0.0);
        let mut blow =
            report::blow(self.from, to, self.team, self.kind, self.attack, damage, defense);
        if map.has_levels() {
            blow.uphill = map.height_at(world.units().position[to]) - self.height;
        }
        blow
    }

    /// A target that it cannot miss, with the damage that it should do there.
    pub fn promise(&self, world: &World, target: Option<UnitId>) -> Option<(UnitId, f32)> {
        let heals = self.details(world).heals;
        target.map(|unit| (unit, if heals { 0.0 } else { self.on(world, unit).standard_damage() }))
    }

    pub fn can_hurt(&self, world: &World, unit: UnitId) -> bool {
        world.units().is_present(unit)
            && (world.relations().enemies(self.team).contains(world.units().body[unit].team)
                || self.forced == Some(unit))
            && self.details(world).hits.includes(world.units().body[unit].flying)
    }

    /// The units it can hurt whose bodies may reach to within `reach` of a point.
    pub fn prey_near<'a>(
        &self,
        world: &'a World,
        point: Vec2,
        reach: f32,
    ) -> impl Iterator<Item = UnitId> + use<'a> {
        let largest = world.largest_near(point, reach).extent();
        let (strike, area) = (*self, Area::around(point, reach + largest));
        let near = world.index().candidates(area, world.relations().enemies(self.team));
        near.chain(self.forced).filter(move |&unit| strike.can_hurt(world, unit))
    }
}
