//! From entities that a game spawns and despawns to units.

use bevy_ecs::lifecycle::HookContext;
use bevy_ecs::prelude::*;
use bevy_ecs::world::DeferredWorld;
use bevy_transform::components::Transform;
use warband::{Effect, SquadPlan};

use crate::engine::input;
use crate::entities::Slot;
use crate::mirror::{Scope, squad_bundle};
use crate::{Engine, Entities, Fault, MemberOf, OnTeam, Space, Squad, Unit, UnitKind};

/// Spawning an entity with this makes it a [`Squad`], and spawns its members in formation. If the game
/// [refuses](crate::Refused) that, it is despawned.
#[derive(Component, Clone, Debug)]
#[component(on_add = add_squad)]
pub struct NewSquad(pub SquadPlan);

pub(crate) fn add_unit(mut world: DeferredWorld, HookContext { entity, .. }: HookContext) {
    if world.get::<Unit>(entity).is_none() {
        world.resource_mut::<Engine>().later(move |world| make_unit(world, entity));
    }
}

fn make_unit(world: &mut World, entity: Entity) {
    let Ok(it) = world.get_entity(entity) else { return };
    let Ok((kind, &OnTeam(team), place)) = it.get_components::<(&UnitKind, &OnTeam, &Transform)>()
    else {
        return;
    };
    let (kind, at) = (kind.clone(), world.resource::<Space>().to_tiles(place.translation));
    let squad = it.get::<MemberOf>().map(|&MemberOf(squad)| {
        world.get::<Squad>(squad).map(|it| it.id()).ok_or(Fault::Unfit(squad))
    });
    let made = input(world, Some(entity), |game, entities| {
        let squad = squad.transpose()?.and_then(|squad| game.world().squad(squad));
        let (squad, team) = (squad.map(|it| it.id()), squad.map_or(team, |it| it.team()));
        let id = game.spawn_unit(kind.name(), team, at)?;
        *entities.slot(id) = Some(Slot { id, entity: Some(entity), facts: None });
        squad.map(|squad| game.join_squad(squad, &[id])).transpose()?;
        Ok(id)
    });
    match made {
        Some(id) => _ = world.entity_mut(entity).insert(Unit(id)),
        None => _ = world.despawn(entity),
    }
}

fn add_squad(mut world: DeferredWorld, HookContext { entity, .. }: HookContext) {
    world.resource_mut::<Engine>().later(move |world| {
        let plan = world.get_entity_mut(entity).ok().and_then(|mut it| it.take::<NewSquad>());
        let Some(NewSquad(plan)) = plan else { return };
        let made = input(world, Some(entity), |game, entities| {
            let id = game.spawn_squad(&plan)?;
            entities.squads.insert(id, entity);
            game.world().squad(id).map(squad_bundle).ok_or(Fault::Unfit(entity))
        });
        match made {
            Some(squad) => _ = world.entity_mut(entity).insert(squad),
            None => _ = world.despawn(entity),
        }
    });
}

pub(crate) fn remove_unit(mut world: DeferredWorld, HookContext { entity, .. }: HookContext) {
    let Some(unit) = world.get::<Unit>(entity).map(|unit| unit.id()) else { return };
    let mut entities = world.resource_mut::<Entities>();
    // The mirror lets go of an entity before it despawns it.
    let slot = entities.slot(unit).as_mut();
    if slot.and_then(|slot| slot.entity.take_if(|it| *it == entity)).is_none() {
        return;
    }
    let starts = entities.starts;
    world.resource_mut::<Engine>().later(move |world| {
        if world.resource::<Entities>().starts != starts {
            return;
        }
        let removed = input(world, Some(entity), |game, _| match game.world().unit(unit) {
            Some(_) => Ok(game.apply(Effect::Remove { unit })?),
            None => Ok(()),
        });
        if removed.is_none() {
            world.resource_mut::<Engine>().news = Some(Scope::All);
        }
    });
}

pub(crate) fn remove_squad(mut world: DeferredWorld, HookContext { entity, .. }: HookContext) {
    let Some(squad) = world.get::<Squad>(entity).map(|squad| squad.id()) else { return };
    let squads = &mut world.resource_mut::<Entities>().squads;
    if squads.get(&squad) == Some(&entity) {
        squads.remove(&squad);
    }
}
