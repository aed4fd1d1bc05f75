//! Brings the entities up to date with the game. It looks only at the units that may have changed,
//! and writes only what has.

use bevy_ecs::prelude::*;
use bevy_ecs::schedule::{ScheduleLabel, SingleThreadedExecutor};
use bevy_ecs::system::SystemParam;
use bevy_transform::components::Transform;
use glam::Vec2;
use warband::{Activity, Event, KindId, SquadId, SquadView, Team, UnitView, WorldView};

use crate::entities::Slot;
use crate::motion::{Glide, Glides};
use crate::{
    Engine, Entities, Health, MemberOf, OnTeam, Projectile, Space, Squad, Unit, UnitActivity,
    UnitKind, events,
};

/// What may have happened to the game.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Scope {
    /// Inputs.
    Changed,
    /// A step, with its events.
    Tick,
    /// Anything.
    All,
}

/// What a unit's entity says, but for its place.
#[derive(Clone, Copy)]
pub(crate) struct Facts {
    pub squad: SquadId,
    kind: KindId,
    team: Team,
    health: Health,
    activity: Activity,
    facing: Vec2,
}

#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
struct Mirror;

pub(crate) fn schedule() -> Schedule {
    let mut schedule = Schedule::new(Mirror);
    schedule.set_executor(SingleThreadedExecutor::new());
    let announce = events::announce.run_if(|engine: Res<Engine>| engine.news == Some(Scope::Tick));
    schedule.add_systems((find_departed, units, projectiles, announce, sweep).chain());
    schedule
}

pub(crate) fn mirror(world: &mut World) {
    if world.resource::<Engine>().news.is_some() {
        world.run_schedule(Mirror);
        let mut engine = world.resource_mut::<Engine>();
        (engine.news, engine.revision) = (None, engine.revision + 1);
    }
}

fn find_departed(engine: Res<Engine>, mut entities: ResMut<Entities>) {
    let Some(game) = engine.game() else { return };
    if engine.news == Some(Scope::All) {
        let is_stale = |slot: &&Slot| slot.entity.is_none() || game.world().unit(slot.id).is_none();
        let stale = entities.units.iter().flatten().filter(is_stale).map(|slot| slot.id);
        Vec::from_iter(stale).into_iter().for_each(|unit| entities.see_off(unit));
    } else if engine.news == Some(Scope::Tick) {
        for event in game.events() {
            if let Event::Died { unit, .. } | Event::Removed { unit, .. } = *event {
                entities.see_off(unit);
            }
        }
    }
}

#[derive(SystemParam)]
struct Scribe<'w, 's> {
    commands: Commands<'w, 's>,
    states: Query<'w, 's, (&'static mut Health, &'static mut UnitActivity)>,
    transforms: Query<'w, 's, &'static mut Transform>,
    space: Res<'w, Space>,
}

fn units(
    engine: Res<Engine>,
    entities: ResMut<Entities>,
    glides: ResMut<Glides>,
    mut scribe: Scribe,
) {
    let Some(game) = engine.game() else { return };
    let (world, entities, glides) = (game.world(), entities.into_inner(), glides.into_inner());
    let is_all = engine.news == Some(Scope::All) || scribe.space.is_changed();
    glides.clear();
    let mirror = |unit| scribe.unit(unit, world, entities, glides);
    if is_all { world.units().for_each(mirror) } else { world.changed_units().for_each(mirror) }
}

impl Scribe<'_, '_> {
    #[inline]
    fn unit(&mut self, unit: UnitView, world: WorldView, all: &mut Entities, glides: &mut Glides) {
        let new = Facts {
            squad: unit.squad().id(),
            kind: unit.kind_id(),
            team: unit.team(),
            health: Health { current: unit.health(), max: unit.max_health() },
            activity: unit.activity(),
            facing: unit.facing(),
        };
        let slot = all.slot(unit.id()).get_or_insert_with(|| Slot {
            id: unit.id(),
            entity: Some(self.commands.spawn_empty().id()),
            facts: None,
        });
        let (Some(entity), old) = (slot.entity, slot.facts.replace(new)) else { return };

        let lift = if unit.is_flying() { self.space.altitude } else { 0.0 };
        let places = [unit.previous_position(), unit.position()]
            .map(|point| self.space.to_world(point, self.space.ground(world.map(), point) + lift));
        let glide = Glide { entity, places, facings: [old.unwrap_or(new).facing, new.facing] };
        if places[0] != places[1] {
            glides.push(glide);
        }
        if places[0] == places[1] || old.is_none() {
            self.place(glide);
        }
        match old {
            Some(old) if (old.squad, old.kind, old.team) == (new.squad, new.kind, new.team) => {}
            _ => self.identify(entity, unit, old, new, all),
        }
        if old.is_some_and(|old| (old.health, old.activity) != (new.health, new.activity))
            && let Ok((mut health, mut activity)) = self.states.get_mut(entity)
        {
            health.set_if_neq(new.health);
            activity.set_if_neq(UnitActivity(new.activity));
        }
    }

    fn place(&mut self, glide: Glide) {
        match self.transforms.get_mut(glide.entity) {
            Ok(mut now) => _ = now.set_if_neq(glide.at(1.0, &self.space, *now)),
            Err(_) => {
                let transform = glide.at(1.0, &self.space, Transform::IDENTITY);
                self.commands.entity(glide.entity).try_insert(transform);
            }
        }
    }

    #[cold]
    fn identify(
        &mut self,
        entity: Entity,
        unit: UnitView,
        old: Option<Facts>,
        new: Facts,
        all: &mut Entities,
    ) {
        let squad = MemberOf(self.squad(unit.squad(), all));
        let (kind, team) = (UnitKind::new(unit.kind().name.as_str()), OnTeam(new.team));
        let mut entity = self.commands.entity(entity);
        let Some(old) = old else {
            let state = (new.health, UnitActivity(new.activity));
            entity.try_insert((Unit(unit.id()), kind, team, squad, state));
            return;
        };
        all.thinned.push(old.squad);
        entity.try_insert_if(kind, || old.kind != new.kind);
        entity.try_insert_if(team, || old.team != new.team);
        entity.try_insert_if(squad, || old.squad != new.squad);
    }

    fn squad(&mut self, squad: SquadView, all: &mut Entities) -> Entity {
        let spawn = || self.commands.spawn(squad_bundle(squad)).id();
        *all.squads.entry(squad.id()).or_insert_with(spawn)
    }
}

pub(crate) fn squad_bundle(squad: SquadView) -> impl Bundle + use<> {
    (Squad(squad.id()), OnTeam(squad.team()), Name::new(squad.name().to_owned()))
}

fn projectiles(
    engine: Res<Engine>,
    space: Res<Space>,
    mut entities: ResMut<Entities>,
    mut glides: ResMut<Glides>,
    mut commands: Commands,
) {
    let Some(game) = engine.game() else { return };
    for shot in game.projectiles() {
        let ends = [(shot.previous_position, shot.previous_height), (shot.position, shot.height)];
        let ground = |point| space.ground(game.world().map(), point);
        let places = ends.map(|(point, height)| space.to_world(point, ground(point) + height));
        let facings = [(shot.position - shot.previous_position).normalize_or(Vec2::X); 2];
        let is_new = !entities.projectiles.contains_key(&shot.id);
        let spawn = || commands.spawn_empty().id();
        let entity = *entities.projectiles.entry(shot.id).or_insert_with(spawn);
        let glide = Glide { entity, places, facings };
        glides.push(glide);
        // After a load or a rollback its id may be another shot's.
        if is_new || engine.news == Some(Scope::All) {
            let projectile = Projectile { id: shot.id, kind: shot.kind, attack: shot.attack };
            let transform = glide.at(0.0, &space, Transform::IDENTITY);
            commands.entity(entity).try_insert_if_new(transform);
            commands.entity(entity).try_insert((OnTeam(shot.team), projectile));
        }
    }
}

/// Despawns the entities of all that is gone.
fn sweep(engine: Res<Engine>, entities: ResMut<Entities>, mut commands: Commands) {
    let Some(game) = engine.game() else { return };
    let Entities { squads, projectiles, departed, thinned, .. } = entities.into_inner();
    if engine.news == Some(Scope::All) {
        thinned.extend(squads.keys());
        // An id may have gone to another squad in the other past.
        for (squad, &entity) in
            squads.iter().filter_map(|it| Some((game.world().squad(*it.0)?, it.1)))
        {
            commands.entity(entity).try_insert(squad_bundle(squad));
        }
    }
    let mut gone = Vec::from_iter(departed.drain().map(|(_, entity)| entity));
    let emptied = thinned.drain(..).filter(|&squad| game.world().squad(squad).is_none());
    gone.extend(emptied.filter_map(|squad| squads.remove(&squad)));
    if projectiles.len() > game.projectiles().len() {
        let flying: rustc_hash::FxHashSet<_> = game.projectiles().map(|shot| shot.id).collect();
        gone.extend(projectiles.extract_if(|id, _| !flying.contains(id)).map(|(_, entity)| entity));
    }
    gone.into_iter().for_each(|entity| commands.entity(entity).try_despawn());
}
