//! What the entities carry. The game writes all of it, and only what has changed.

use std::sync::Arc;

use bevy_ecs::prelude::*;
use bevy_transform::components::Transform;
use warband::{Activity, KindId, ProjectileId, SquadId, Team, UnitId};

use crate::spawning;

/// A living unit. Despawning the entity takes the unit out of the game in the next tick.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq)]
#[component(immutable, on_remove = spawning::remove_unit)]
pub struct Unit(pub(crate) UnitId);

/// The name of a unit's kind.
///
/// Spawning an entity with one makes a unit at its `Transform`, for its [`OnTeam`], and in the squad
/// that it is a [`MemberOf`], if any. It then gains the other components. If the game
/// [refuses](crate::Refused) it, it is despawned.
#[derive(Component, Clone, Debug, PartialEq, Eq)]
#[component(immutable, on_add = spawning::add_unit)]
#[require(Transform, OnTeam)]
pub struct UnitKind(Arc<str>);

/// Whose unit, squad or projectile it is. The default is team 1.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq)]
#[component(immutable)]
pub struct OnTeam(pub Team);

/// A unit's health.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
pub struct Health {
    pub(crate) current: f32,
    pub(crate) max: f32,
}

/// What a unit is visibly doing, for choosing an animation.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq)]
pub struct UnitActivity(pub(crate) Activity);

/// A squad. It has [`Members`], an [`OnTeam`] and a `Name`. Despawning it despawns its members.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq)]
#[component(immutable, on_remove = spawning::remove_squad)]
pub struct Squad(pub(crate) SquadId);

/// A unit's squad.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq)]
#[relationship(relationship_target = Members)]
pub struct MemberOf(pub Entity);

/// A squad's units.
#[derive(Component, Debug)]
#[relationship_target(relationship = MemberOf, linked_spawn)]
pub struct Members(Vec<Entity>);

/// A shot in flight. It has an [`OnTeam`] and a `Transform`.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq)]
#[component(immutable)]
#[non_exhaustive]
pub struct Projectile {
    /// Its id in the game.
    pub id: ProjectileId,
    /// The shooter's kind.
    pub kind: KindId,
    /// Which of that kind's attacks, counted from 0.
    pub attack: u8,
}

impl Unit {
    /// Its id in the game.
    pub fn id(self) -> UnitId {
        self.0
    }
}

impl Squad {
    /// Its id in the game.
    pub fn id(self) -> SquadId {
        self.0
    }
}

impl UnitKind {
    /// A built-in kind, or one of the scenario's.
    pub fn new(name: impl Into<Arc<str>>) -> Self {
        Self(name.into())
    }

    /// Such as `footman`.
    pub fn name(&self) -> &str {
        &self.0
    }
}

impl Default for OnTeam {
    fn default() -> Self {
        Self(Team::new(1))
    }
}

impl Health {
    /// What is left.
    pub fn current(self) -> f32 {
        self.current
    }

    /// Its health when whole, with modifiers.
    pub fn max(self) -> f32 {
        self.max
    }
}

impl UnitActivity {
    /// The activity.
    pub fn get(self) -> Activity {
        self.0
    }
}
