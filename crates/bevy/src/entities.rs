//! Which entity stands for what.

use bevy_ecs::prelude::*;
use rustc_hash::FxHashMap;
use warband::{Actor, ProjectileId, SquadId, UnitId};

use crate::mirror::Facts;

/// The entity of each of the game's ids.
#[derive(Resource, Default)]
pub struct Entities {
    /// By [`UnitId::index`].
    pub(crate) units: Vec<Option<Slot>>,
    pub(crate) squads: FxHashMap<SquadId, Entity>,
    pub(crate) projectiles: FxHashMap<ProjectileId, Entity>,
    /// Units that are gone, until the events have named them.
    pub(crate) departed: FxHashMap<UnitId, Entity>,
    /// Squads that have lost a member since they were last looked at.
    pub(crate) thinned: Vec<SquadId>,
    /// How many games have been started. Each counts its ids anew.
    pub(crate) starts: u64,
}

pub(crate) struct Slot {
    pub id: UnitId,
    /// `None` from when it is despawned until the unit has gone too.
    pub entity: Option<Entity>,
    /// What the entity has been told, unless it is a game's own and has been told nothing yet.
    pub facts: Option<Facts>,
}

impl Entities {
    /// That of a unit or a squad.
    pub fn get(&self, actor: impl Into<Actor>) -> Option<Entity> {
        match actor.into() {
            Actor::Squad(squad) => self.squads.get(&squad).copied(),
            Actor::Unit(unit) => match self.units.get(unit.index()) {
                Some(Some(slot)) if slot.id == unit => slot.entity,
                _ => self.departed.get(&unit).copied(),
            },
        }
    }

    /// That of a shot in flight.
    pub fn projectile(&self, projectile: ProjectileId) -> Option<Entity> {
        self.projectiles.get(&projectile).copied()
    }

    #[inline]
    pub(crate) fn slot(&mut self, unit: UnitId) -> &mut Option<Slot> {
        if self.units.len() <= unit.index() {
            self.units.resize_with(unit.index() + 1, || None);
        }
        &mut self.units[unit.index()]
    }

    pub(crate) fn see_off(&mut self, unit: UnitId) {
        if let Some(Slot { entity, facts, .. }) = self.slot(unit).take_if(|slot| slot.id == unit) {
            self.departed.extend(entity.map(|entity| (unit, entity)));
            self.thinned.extend(facts.map(|facts| facts.squad));
        }
    }
}

pub(crate) fn despawn_all(world: &mut World) {
    let all = std::mem::take(&mut *world.resource_mut::<Entities>());
    world.resource_mut::<Entities>().starts = all.starts + 1;
    let units = all.units.into_iter().filter_map(|slot| slot?.entity);
    for entity in all.squads.into_values().chain(all.projectiles.into_values()).chain(units) {
        world.try_despawn(entity).ok();
    }
}
