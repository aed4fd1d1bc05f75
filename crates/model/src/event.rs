//! What happened in a tick.

use std::fmt;

use glam::Vec2;

use crate::{Actor, CueId, KindId, OrderId, Outcome, ProjectileId, SquadId, Team, UnitId};

/// Something that a host may want to show or answer. An event carries what can no longer be
/// looked up once a unit is gone. Any of them may gain fields, so end each pattern with `..`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Event {
    /// A unit came into the game.
    #[non_exhaustive]
    Spawned {
        /// The new unit.
        unit: UnitId,
        /// Its squad.
        squad: SquadId,
        /// Its kind.
        kind: KindId,
        /// The host's mark on it.
        tag: u64,
    },
    /// An [`Effect::Spawn`](crate::Effect::Spawn) found no room, and made nothing.
    #[non_exhaustive]
    SpawnFailed {
        /// What was to be made.
        kind: KindId,
        /// For whom.
        team: Team,
        /// Where.
        at: Vec2,
        /// The mark that it would have had.
        tag: u64,
    },
    /// One of the scenario's spawners found no room, and these units will not come.
    #[non_exhaustive]
    SpawnerBlocked {
        /// Its index among the scenario's spawners, or among its random ones.
        spawner: u32,
        /// Which of those two lists it is in.
        is_random: bool,
        /// How many stay away: a whole squad, or the rest of a random batch.
        missing: u32,
    },
    /// One of the scenario's orders was due for a living squad, and could not be given.
    #[non_exhaustive]
    OrderRefused {
        /// Who was to get it.
        squad: SquadId,
        /// Why it did not.
        reason: Refusal,
    },
    /// A unit went over to another team.
    #[non_exhaustive]
    TeamChanged {
        /// Who.
        unit: UnitId,
        /// The team that it left.
        from: Team,
        /// The team that it joined.
        to: Team,
    },
    /// A unit turned into another kind.
    #[non_exhaustive]
    Transformed {
        /// Who.
        unit: UnitId,
        /// What it was.
        from: KindId,
        /// What it is.
        to: KindId,
    },
    /// A unit found no room to enter the map or to become a structure, and stays as it was.
    #[non_exhaustive]
    NoRoom {
        /// Who.
        unit: UnitId,
        /// Where it tried.
        at: Vec2,
    },
    /// A unit was taken out of the game without dying.
    #[non_exhaustive]
    Removed {
        /// The unit that is gone.
        unit: UnitId,
        /// Its kind.
        kind: KindId,
        /// Its team.
        team: Team,
        /// Where it was last on the map.
        at: Vec2,
        /// The host's mark on it.
        tag: u64,
    },
    /// A unit's health ran out.
    #[non_exhaustive]
    Died {
        /// The unit that is gone.
        unit: UnitId,
        /// Its kind.
        kind: KindId,
        /// Its team.
        team: Team,
        /// Who dealt the blow that ended it, if anyone.
        killer: Option<UnitId>,
        /// Where it fell.
        at: Vec2,
        /// The host's mark on it.
        tag: u64,
    },
    /// A swing or a launch, one for each target picked.
    #[non_exhaustive]
    Attack {
        /// The attacker.
        from: UnitId,
        /// The target; `None` for a shot at the ground.
        to: Option<UnitId>,
        /// The attacker's kind.
        kind: KindId,
        /// Which of that kind's attacks, counted from 0.
        attack: u8,
        /// The shot, unless the hit is instant.
        projectile: Option<ProjectileId>,
    },
    /// Damage dealt by an attack, one for each unit hurt.
    #[non_exhaustive]
    Hit {
        /// The attacker, which may have died since.
        from: UnitId,
        /// Who was hurt.
        to: UnitId,
        /// The attacker's kind.
        kind: KindId,
        /// Which of that kind's attacks, counted from 0.
        attack: u8,
        /// Not capped at the remaining health.
        damage: f32,
    },
    /// A projectile came down, or an instant attack with splash burst.
    #[non_exhaustive]
    Impact {
        /// The shot, unless the attack is instant.
        projectile: Option<ProjectileId>,
        /// Where.
        at: Vec2,
        /// The radius of its splash, in tiles.
        splash: f32,
    },
    /// An order left its queue. Every order has exactly one such event.
    #[non_exhaustive]
    OrderEnded {
        /// The id that giving it returned.
        order: OrderId,
        /// Who had it.
        actor: Actor,
        /// The command's name, such as `move`.
        name: &'static str,
        /// How it ended.
        outcome: Outcome,
    },
    /// A behaviour tree asks the host for an animation or a sound.
    #[non_exhaustive]
    Cue {
        /// Whose tree.
        unit: UnitId,
        /// What it asks for.
        cue: CueId,
    },
}

/// Why one of a scenario's orders was [refused](Event::OrderRefused).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Refusal {
    /// The queue holds [`MAX_QUEUE`](crate::limits::MAX_QUEUE) orders.
    QueueFull,
    /// The squad that was to be approached has fallen.
    TargetGone,
    /// The order was sound at the start, and the game has since made it invalid.
    Invalid,
}

impl Refusal {
    /// Its name in traces.
    pub fn name(self) -> &'static str {
        match self {
            Self::QueueFull => "queue_full",
            Self::TargetGone => "target_gone",
            Self::Invalid => "invalid",
        }
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::QueueFull => "its queue is full",
            Self::TargetGone => "its target is gone",
            Self::Invalid => "it is no longer valid",
        })
    }
}
