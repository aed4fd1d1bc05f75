//! A game: starting one, and reading it.

use std::fmt;

use glam::Vec2;
use warband_ai::Minds;
use warband_combat::{Battle, Projectile, Tactics};
use warband_model::{Event, Tick, UnitId};
use warband_movement::Movement;
use warband_orders::{Extensions, Orders};
use warband_scenario::{Ending, FileError, Scenario};
use warband_script::Script;
use warband_units::{World, WorldView};

use crate::TickStats;
use crate::recorder::{Mark, Recorder};

/// All that can change a later tick.
#[derive(Clone)]
pub(crate) struct State {
    pub world: World,
    pub orders: Orders,
    pub script: Script,
    /// `None` for a scenario that has no use for them.
    pub minds: Option<Minds>,
    pub battle: Battle,
    pub tactics: Tactics,
    pub movement: Movement,
}

/// A running game. Change it through its inputs, advance it with [`Game::step`], and read it
/// through [`Game::world`] and [`Game::events`].
pub struct Game {
    pub(crate) state: State,
    pub(crate) events: Vec<Event>,
    pub(crate) stats: TickStats,
    pub(crate) recording: Option<Recorder>,
}

/// A game as it was at one moment, kept in memory. Terrain and flow fields are shared, not copied.
#[derive(Clone)]
pub struct Snapshot(State, Option<Mark>);

impl Game {
    /// Starts a scenario, which may be loaded from a file or built in code.
    pub fn new(scenario: &Scenario) -> Result<Self, FileError> {
        Self::with_extensions(scenario, Extensions::default())
    }

    /// Starts a scenario with the game's own commands, state and hooks.
    pub fn with_extensions(scenario: &Scenario, extensions: Extensions) -> Result<Self, FileError> {
        let whole = |error| {
            FileError::new(
                if scenario.name.is_empty() { "scenario" } else { &scenario.name },
                error,
            )
        };
        let mut world = World::new(
            scenario.map.clone(),
            scenario.rules.clone(),
            scenario.settings,
            scenario.seed,
        )
        .map_err(whole)?;
        let orders = Orders::new(extensions).map_err(whole)?;
        let script =
            Script::stage(scenario, &mut world, &orders).map_err(|(entry, error)| match entry {
                Some(entry) => scenario.error_at(entry, error),
                None => whole(error),
            })?;
        let minds = Minds::stage(scenario, &mut world, &orders, script.squads())?;
        // The systems start from the world as it stands, so what led up to that is no news to them.
        world.forget_changes();
        let mut events = Vec::new();
        world.hand_over_events(&mut events);
        let (battle, tactics) = (Battle::new(&world), Tactics::new(&world));
        let movement = Movement::new(&world);
        let state = State { world, orders, script, minds, battle, tactics, movement };
        Ok(Self { events, ..Self::from_state(state) })
    }

    pub(crate) fn from_state(state: State) -> Self {
        Self { state, events: Vec::new(), stats: TickStats::default(), recording: None }
    }

    /// The map, the units and the squads.
    pub fn world(&self) -> WorldView<'_> {
        self.state.world.view()
    }

    /// The number of steps taken.
    pub fn tick(&self) -> Tick {
        self.state.world.tick()
    }

    /// What happened in the last step and through the inputs before it, in order.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// The shots in flight, oldest first.
    pub fn projectiles(&self) -> impl ExactSizeIterator<Item = &Projectile> {
        self.state.battle.projectiles().iter()
    }

    /// The seconds until a unit can next start one of its attacks, counted from 0.
    pub fn reload(&self, unit: UnitId, attack: u8) -> Option<f32> {
        self.state.battle.reload(&self.state.world, unit, attack)
    }

    /// The way that one of a unit's attacks points, if it is a [turret](crate::Attack::turret).
    pub fn turret(&self, unit: UnitId, attack: u8) -> Option<Vec2> {
        self.world().unit(unit)?.kind().attacks.get(usize::from(attack))?.turret?;
        Some(self.state.battle.turret(&self.state.world, unit, attack))
    }

    /// The time and the work that the last step took.
    pub fn stats(&self) -> &TickStats {
        &self.stats
    }

    /// The first of the scenario's endings to have come about. The game can be stepped on regardless.
    pub fn ending(&self) -> Option<&Ending> {
        self.state.script.ending()
    }

    /// The latest announcement of the scenario's spawners, and when it was made.
    pub fn announcement(&self) -> Option<(Tick, &str)> {
        self.state
            .script
            .announcement()
            .max(self.state.minds.as_ref().and_then(Minds::announcement))
    }

    /// The game as it is now, for [`Self::restore`].
    pub fn snapshot(&self) -> Snapshot {
        Snapshot(self.state.clone(), self.recording.as_ref().map(Recorder::mark))
    }

    /// Goes back to a snapshot. With the same inputs, every later tick is then as it was the first
    /// time. A recording in progress is rewound, or starts again here if it never held this moment.
    pub fn restore(&mut self, snapshot: &Snapshot) {
        let recording = self.recording.take().map(|it| it.rewound(snapshot.1, &snapshot.0));
        *self = Self { recording, ..Self::from_state(snapshot.0.clone()) };
    }
}

impl fmt::Debug for Game {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = formatter.debug_struct("Game");
        fields.field("tick", &self.tick()).field("units", &self.world().unit_count());
        fields.finish_non_exhaustive()
    }
}

impl fmt::Debug for Snapshot {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("Snapshot")
            .field("tick", &self.0.world.tick())
            .finish_non_exhaustive()
    }
}

impl From<Snapshot> for Game {
    fn from(snapshot: Snapshot) -> Self {
        Self::from_state(snapshot.0)
    }
}
