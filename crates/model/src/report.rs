//! Makes what only the engine makes: events and blows.
//!
//! Those are `#[non_exhaustive]`, so that they can gain fields, and no other crate can write them
//! out. Each function takes the fields in their order. The `warband` crate exports none of them.

use glam::Vec2;

use crate::{
    Actor, Blow, CueId, Event, KindId, OrderId, Outcome, ProjectileId, Refusal, SquadId, Team,
    UnitId,
};

/// An [`Event::Spawned`].
#[inline]
pub fn spawned(unit: UnitId, squad: SquadId, kind: KindId, tag: u64) -> Event {
    Event::Spawned { unit, squad, kind, tag }
}

/// An [`Event::SpawnFailed`].
#[inline]
pub fn spawn_failed(kind: KindId, team: Team, at: Vec2, tag: u64) -> Event {
    Event::SpawnFailed { kind, team, at, tag }
}

/// An [`Event::SpawnerBlocked`].
#[inline]
pub fn spawner_blocked(spawner: u32, is_random: bool, missing: u32) -> Event {
    Event::SpawnerBlocked { spawner, is_random, missing }
}

/// An [`Event::OrderRefused`].
#[inline]
pub fn order_refused(squad: SquadId, reason: Refusal) -> Event {
    Event::OrderRefused { squad, reason }
}

/// An [`Event::TeamChanged`].
#[inline]
pub fn team_changed(unit: UnitId, from: Team, to: Team) -> Event {
    Event::TeamChanged { unit, from, to }
}

/// An [`Event::Transformed`].
#[inline]
pub fn transformed(unit: UnitId, from: KindId, to: KindId) -> Event {
    Event::Transformed { unit, from, to }
}

/// An [`Event::NoRoom`].
#[inline]
pub fn no_room(unit: UnitId, at: Vec2) -> Event {
    Event::NoRoom { unit, at }
}

/// An [`Event::Removed`].
#[inline]
pub fn removed(unit: UnitId, kind: KindId, team: Team, at: Vec2, tag: u64) -> Event {
    Event::Removed { unit, kind, team, at, tag }
}

/// An [`Event::Died`].
#[inline]
pub fn died(
    unit: UnitId,
    kind: KindId,
    team: Team,
    killer: Option<UnitId>,
    at: Vec2,
    tag: u64,
) -> Event {
    Event::Died { unit, kind, team, killer, at, tag }
}

/// An [`Event::Attack`].
#[inline]
pub fn attack(
    from: UnitId,
    to: Option<UnitId>,
    kind: KindId,
    attack: u8,
    projectile: Option<ProjectileId>,
) -> Event {
    Event::Attack { from, to, kind, attack, projectile }
}

/// An [`Event::Hit`].
#[inline]
pub fn hit(from: UnitId, to: UnitId, kind: KindId, attack: u8, damage: f32) -> Event {
    Event::Hit { from, to, kind, attack, damage }
}

/// An [`Event::Impact`].
#[inline]
pub fn impact(projectile: Option<ProjectileId>, at: Vec2, splash: f32) -> Event {
    Event::Impact { projectile, at, splash }
}

/// An [`Event::OrderEnded`].
#[inline]
pub fn order_ended(order: OrderId, actor: Actor, name: &'static str, outcome: Outcome) -> Event {
    Event::OrderEnded { order, actor, name, outcome }
}

/// An [`Event::Cue`].
#[inline]
pub fn cue(unit: UnitId, cue: CueId) -> Event {
    Event::Cue { unit, cue }
}

/// A [`Blow`] on level ground.
#[inline]
pub fn blow(
    from: UnitId,
    to: UnitId,
    team: Team,
    kind: KindId,
    attack: u8,
    damage: f32,
    defense: f32,
) -> Blow {
    Blow { from, to, team, kind, attack, damage, defense, uphill: 0.0 }
}
