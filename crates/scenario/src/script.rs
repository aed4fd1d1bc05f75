//! What a scenario makes happen as time passes.

use serde::{Deserialize, Serialize};
use warband_grid::{Area, Terrain};
use warband_model::{KindId, Order, Queueing, SquadPlan, Team, Tick};

/// An order that is given just before the step from `tick` to the next.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct TimedOrder {
    /// When it is given.
    pub tick: Tick,
    /// Who gets it: an index into [`Scenario::squads`](crate::Scenario::squads).
    pub squad: usize,
    /// What is asked.
    pub order: ScriptedOrder,
    /// Where it goes in the squad's queue.
    pub queueing: Queueing,
}

impl TimedOrder {
    /// An order that replaces the squad's queue.
    pub fn new(tick: Tick, squad: usize, order: ScriptedOrder) -> Self {
        Self { tick, squad, order, queueing: Queueing::Replace }
    }
}

/// An order as a file gives it. Squads have no ids yet, so they are indices into
/// [`Scenario::squads`](crate::Scenario::squads).
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum ScriptedOrder {
    /// An order that names no squad.
    Plain(Order),
    /// Fight a squad.
    Attack(usize),
    /// Stay near a squad.
    Follow(usize),
    /// Get near a squad's commander.
    Approach {
        /// Whom to go to.
        squad: usize,
        /// The widest gap that counts as near, from edge to edge: 0 to 128 tiles.
        range: f32,
    },
    /// One of the game's own orders: see [`Loader::custom_orders`](crate::Loader::custom_orders).
    Custom {
        /// The value of the key `order`.
        name: String,
        /// The entry's other keys, as the text of a TOML table.
        arguments: String,
    },
    /// Fight a squad, even if it is neutral or a friend.
    ForcedAttack(usize),
    /// [Hunt](Order::Hunt) a squad's commander.
    Hunt(usize),
}

/// A change of terrain, timed like an order.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct TimedEdit {
    /// When it is made.
    pub tick: Tick,
    /// The tiles that change.
    pub area: Area,
    /// What they become.
    pub terrain: Terrain,
}

impl TimedEdit {
    /// An edit that paints an area.
    pub fn new(tick: Tick, area: Area, terrain: Terrain) -> Self {
        Self { tick, area, terrain }
    }
}

/// Brings new squads into play: a wave, or reinforcements.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Spawner {
    /// Each squad that it makes.
    pub squad: SquadPlan,
    /// When the first one comes.
    pub tick: Tick,
    /// Ticks from one to the next, from 1.
    pub every: u32,
    /// How many come in all, from 1.
    pub count: u32,
    /// What each is told to do.
    pub order: Option<ScriptedOrder>,
    /// Shown to the player when the first one comes.
    pub announcement: Option<String>,
}

impl Spawner {
    /// A spawner that makes one squad, with no order.
    pub fn new(squad: SquadPlan, tick: Tick) -> Self {
        Self { squad, tick, every: 1, count: 1, order: None, announcement: None }
    }

    /// When the last squad comes. After that tick the spawner is spent.
    pub fn last_tick(&self) -> Tick {
        self.tick.after(self.every.saturating_mul(self.count.saturating_sub(1)))
    }

    /// Whether a squad comes at this tick.
    pub fn is_due(&self, tick: Tick) -> bool {
        (self.tick..=self.last_tick()).contains(&tick)
            && tick.since(self.tick).is_multiple_of(self.every)
    }
}

/// A way for the game to end. When several hold at once, the first one written counts.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Ending {
    /// What it means for the player.
    pub verdict: Verdict,
    /// When it happens.
    pub condition: EndCondition,
    /// Shown to the player; it may be empty.
    pub message: String,
}

impl Ending {
    /// An ending with a message.
    pub fn new(verdict: Verdict, condition: EndCondition, message: impl Into<String>) -> Self {
        Self { verdict, condition, message: message.into() }
    }
}

/// How a game ended for the player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Verdict {
    /// The player has won.
    Victory,
    /// The player has lost.
    Defeat,
}

/// What ends a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum EndCondition {
    /// The squad at this index of [`Scenario::squads`](crate::Scenario::squads) has no members.
    SquadDead(usize),
    /// The team has no units, and its spawners are spent.
    TeamDead(Team),
    /// This tick has come.
    Tick(Tick),
    /// A unit of this kind has died.
    KindDead(KindId),
}
