//! What happened in a tick.

use warband::{Actor, Event, Outcome, UnitId};

use crate::boundary::{fill, given};
use crate::{WARBAND_NONE, WarbandGame, WarbandStatus, WarbandVec2};

/// What happened, and which fields of a WarbandEvent say more. A later release may add to these.
#[repr(u32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WarbandEventType {
    /// `unit` came, with `squad`, `kind` and `tag`.
    Spawned,
    /// `unit` died at `point`, with `kind`, `team` and `tag`. `other` killed it.
    Died,
    /// The same, without a death.
    Removed,
    /// `unit` of `kind` used its `attack` on `other`, or on the ground. `id` is the projectile.
    Attack,
    /// `unit` of `kind` did `amount` of damage to `other` with its `attack`.
    Hit,
    /// The projectile `id` came down at `point`, with a splash of radius `amount`.
    Impact,
    /// The order `id` of `unit` or `squad` ended with `outcome`.
    OrderEnded,
    /// `unit` went over to `team`.
    TeamChanged,
    /// `unit` turned into `kind`.
    Transformed,
    /// `unit` found no room at `point`.
    NoRoom,
    /// One of the scenario's orders could not be given to `squad`.
    OrderRefused,
    /// The scenario's spawner `id` found no room for `amount` units.
    SpawnerBlocked,
    /// The tree of `unit` asks for the animation or sound `id`.
    Cue,
    /// Something that this face does not describe.
    Other,
}

/// How an order ended.
#[repr(u32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WarbandOutcome {
    /// It was carried out.
    Done,
    /// It was replaced, or lost its receiver.
    Cancelled,
    /// Terrain or structures leave no way.
    Unreachable,
    /// Other units leave no way.
    Blocked,
    /// It was taken out of the queue before it started.
    Dropped,
    /// The target of a hunt was not found.
    Lost,
}

/// Something that happened. An id that it does not have is WARBAND_NONE.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct WarbandEvent {
    /// What.
    pub event_type: WarbandEventType,
    /// How an order ended.
    pub outcome: WarbandOutcome,
    /// The unit that it is about.
    pub unit: u64,
    /// The squad.
    pub squad: u64,
    /// A target or a killer.
    pub other: u64,
    /// An order, a projectile, a spawner or a cue.
    pub id: u64,
    /// Your mark on the unit.
    pub tag: u64,
    /// Where.
    pub point: WarbandVec2,
    /// How much.
    pub amount: f32,
    /// A kind.
    pub kind: u16,
    /// Which of that kind's attacks.
    pub attack: u8,
    /// A team.
    pub team: u8,
}

const BLANK: WarbandEvent = WarbandEvent {
    event_type: WarbandEventType::Other,
    outcome: WarbandOutcome::Done,
    unit: WARBAND_NONE,
    squad: WARBAND_NONE,
    other: WARBAND_NONE,
    id: WARBAND_NONE,
    tag: 0,
    point: WarbandVec2 { x: 0.0, y: 0.0 },
    amount: 0.0,
    kind: 0,
    attack: 0,
    team: 0,
};

fn plain(event: &Event) -> WarbandEvent {
    use WarbandEventType as Type;
    let about =
        |event_type, unit: UnitId| WarbandEvent { event_type, unit: unit.number(), ..BLANK };
    let number = |unit: Option<UnitId>| unit.map_or(WARBAND_NONE, UnitId::number);
    let mut it = BLANK;
    match *event {
        Event::Spawned { unit, squad, kind, tag, .. } => {
            it = about(Type::Spawned, unit);
            (it.squad, it.kind, it.tag) = (squad.number(), kind.number(), tag);
        }
        Event::Died { unit, kind, team, at, tag, killer, .. } => {
            it = WarbandEvent { other: number(killer), tag, ..about(Type::Died, unit) };
            (it.kind, it.team, it.point) = (kind.number(), team.number(), at.into());
        }
        Event::Removed { unit, kind, team, at, tag, .. } => {
            it = WarbandEvent { tag, ..about(Type::Removed, unit) };
            (it.kind, it.team, it.point) = (kind.number(), team.number(), at.into());
        }
        Event::Attack { from, to, kind, attack, projectile, .. } => {
            it = WarbandEvent { other: number(to), attack, ..about(Type::Attack, from) };
            (it.kind, it.id) =
                (kind.number(), projectile.map_or(WARBAND_NONE, |shot| shot.number()));
        }
        Event::Hit { from, to, kind, attack, damage, .. } => {
            it = WarbandEvent { other: to.number(), attack, ..about(Type::Hit, from) };
            (it.kind, it.amount) = (kind.number(), damage);
        }
        Event::Impact { projectile, at, splash, .. } => {
            (it.event_type, it.point, it.amount) = (Type::Impact, at.into(), splash);
            it.id = projectile.map_or(WARBAND_NONE, |shot| shot.number());
        }
        Event::OrderEnded { order, actor, outcome, .. } => {
            (it.event_type, it.id, it.outcome) = (Type::OrderEnded, order.number(), ended(outcome));
            match actor {
                Actor::Unit(unit) => it.unit = unit.number(),
                Actor::Squad(squad) => it.squad = squad.number(),
            }
        }
        Event::TeamChanged { unit, to, .. } => {
            it = WarbandEvent { team: to.number(), ..about(Type::TeamChanged, unit) };
        }
        Event::Transformed { unit, to, .. } => {
            it = WarbandEvent { kind: to.number(), ..about(Type::Transformed, unit) };
        }
        Event::NoRoom { unit, at, .. } => {
            it = WarbandEvent { point: at.into(), ..about(Type::NoRoom, unit) };
        }
        Event::OrderRefused { squad, .. } => {
            (it.event_type, it.squad) = (Type::OrderRefused, squad.number());
        }
        Event::SpawnerBlocked { spawner, missing, .. } => {
            (it.event_type, it.id, it.amount) =
                (Type::SpawnerBlocked, spawner.into(), missing as f32);
        }
        Event::Cue { unit, cue, .. } => {
            it = WarbandEvent { id: cue.number().into(), ..about(Type::Cue, unit) };
        }
        _ => {}
    }
    it
}

fn ended(outcome: Outcome) -> WarbandOutcome {
    match outcome {
        Outcome::Done => WarbandOutcome::Done,
        Outcome::Unreachable => WarbandOutcome::Unreachable,
        Outcome::Blocked => WarbandOutcome::Blocked,
        Outcome::Dropped => WarbandOutcome::Dropped,
        Outcome::Lost => WarbandOutcome::Lost,
        _ => WarbandOutcome::Cancelled,
    }
}

/// What happened in the last step, in order. The next step forgets it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn warband_read_events(
    game: *const WarbandGame,
    events: *mut WarbandEvent,
    capacity: usize,
    count: *mut usize,
) -> WarbandStatus {
    fill((events, capacity, count), || Ok(given(game)?.0.events().iter().map(plain)))
}
