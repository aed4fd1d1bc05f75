//! What happened in a tick.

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
