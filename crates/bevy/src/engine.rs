//! The game, as a resource.

use std::sync::mpsc::Receiver;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use bevy_ecs::prelude::*;
use warband::{Error, Game, PathPacer, Recording, Scenario, Snapshot, Terrain, Tick, TileMap};

use crate::driver::{Landing, keep_time};
use crate::events::{Fault, refuse};
use crate::mirror::{Scope, mirror};
use crate::{Entities, entities};

/// Where the ticks are worked out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stepping {
    /// In `FixedUpdate`, which waits for them.
    #[default]
    Fixed,
    /// On another thread. A frame waits this long for them at most, and when they take longer the
    /// game slows down. Without threads, a frame begins no tick once it has spent this long.
    Background(Duration),
}

/// A recording that gives the game its inputs.
#[derive(Clone, Debug)]
pub struct Replay {
    pub(crate) recording: Arc<Recording>,
    pub(crate) start: Tick,
}

/// Something to do between two ticks.
pub(crate) type Job = Box<dyn FnOnce(&mut World) + Send + Sync>;

pub(crate) enum Whereabouts {
    Here(Box<Game>),
    Stepping(Mutex<Receiver<Landing>>),
    /// A tick panicked.
    Lost,
}

/// Owns the game.
///
/// Whatever is asked of it is done between two ticks, in the order asked, and in that order too with
/// spawns, despawns and [orders](crate::GiveOrder). A refusal comes back as a [`Refused`](crate::Refused).
#[derive(Resource)]
pub struct Engine {
    /// Where the ticks are worked out.
    pub stepping: Stepping,
    /// While this is set, no tick begins unless it is [asked for](Self::step_once).
    pub is_paused: bool,
    pub(crate) game: Whereabouts,
    pub(crate) jobs: Vec<Job>,
    pub(crate) replay: Option<Replay>,
    pub(crate) pacer: PathPacer,
    /// What the entities have yet to be told.
    pub(crate) news: Option<Scope>,
    /// The ticks that the clock has made due, and those that were asked for.
    pub(crate) due: u32,
    pub(crate) asked: u32,
    /// How long this frame has spent on ticks.
    pub(crate) spent: Duration,
    /// When the last tick reached the entities, by the virtual clock.
    pub(crate) landed: Duration,
    pub(crate) between: f32,
    pub(crate) revision: u64,
}

impl Default for Engine {
    fn default() -> Self {
        let field = TileMap::filled(128, 128, Terrain::GROUND).expect("it is within the limits");
        let game = Game::new(&Scenario::new(field)).expect("nothing is on it");
        Self {
            stepping: Stepping::Fixed,
            is_paused: false,
            game: Whereabouts::Here(game.into()),
            jobs: Vec::new(),
            replay: None,
            pacer: PathPacer::default(),
            news: None,
            due: 0,
            asked: 0,
            spent: Duration::ZERO,
            landed: Duration::ZERO,
            between: 1.0,
            revision: 0,
        }
    }
}

impl Engine {
    /// The game, unless a tick is running in the [background](Stepping::Background) or has panicked there.
    pub fn game(&self) -> Option<&Game> {
        match &self.game {
            Whereabouts::Here(game) => Some(game),
            _ => None,
        }
    }

    /// Begins another game. The entities of the last are despawned.
    pub fn start(&mut self, game: Game) {
        self.later(entities::despawn_all);
        self.load(game);
    }

    /// Goes on with a save of the same match. A unit that is in both keeps its entity, and with that
    /// the components that it has been given.
    pub fn load(&mut self, game: Game) {
        self.later(|world| {
            let mut engine = world.resource_mut::<Self>();
            (engine.game, engine.replay) = (Whereabouts::Here(game.into()), None);
            engine.news = Some(Scope::All);
            keep_time(world);
            mirror(world);
        });
    }

    /// Rolls back to a snapshot. Entities are kept as by [`Self::load`], and a replay goes on from there.
    pub fn restore(&mut self, snapshot: Snapshot) {
        self.later(move |world| {
            let mut engine = world.resource_mut::<Self>();
            match &mut engine.game {
                Whereabouts::Here(game) => game.restore(&snapshot),
                lost => *lost = Whereabouts::Here(Game::from(snapshot).into()),
            }
            engine.news = Some(Scope::All);
            mirror(world);
        });
    }

    /// Has a recording give the inputs, and refuses all others until it [ends](crate::ReplayEnded).
    /// The game must be one from its `start`, or from later in its course.
    pub fn play(&mut self, replay: Replay) {
        self.later(|world| world.resource_mut::<Self>().replay = Some(replay));
    }

    /// Gives the game any of its own inputs. To step, load or roll back, use this type's methods.
    pub fn change(
        &mut self,
        change: impl FnOnce(&mut Game) -> Result<(), Error> + Send + Sync + 'static,
    ) {
        self.later(|world| {
            let tick = |world: &World| world.resource::<Self>().game().map(Game::tick);
            let before = tick(world);
            input(world, None, |game, _| Ok(change(game)?));
            if tick(world) != before {
                world.resource_mut::<Self>().news = Some(Scope::All);
                mirror(world);
            }
        });
    }

    /// Runs a function once all that was asked before is done, and [`Self::game`] is there.
    pub fn later(&mut self, job: impl FnOnce(&mut World) + Send + Sync + 'static) {
        self.jobs.push(Box::new(job));
    }

    /// Takes one more tick, even when paused.
    pub fn step_once(&mut self) {
        self.asked += 1;
    }

    /// Whether a tick is running, or anything that was asked is yet to be done.
    pub fn is_busy(&self) -> bool {
        matches!(self.game, Whereabouts::Stepping(_)) || !self.jobs.is_empty() || self.asked > 0
    }

    /// Whether a recording is giving the inputs.
    pub fn is_replaying(&self) -> bool {
        self.replay.is_some()
    }

    /// How far this frame is through the last tick, from 0 to 1.
    pub fn between(&self) -> f32 {
        self.between
    }

    /// A number that grows with every tick, input, load and rollback.
    pub fn revision(&self) -> u64 {
        self.revision
    }
}

impl Replay {
    /// A recording, and the tick of the game that its `start` returns.
    pub fn new(recording: impl Into<Arc<Recording>>, start: Tick) -> Self {
        Self { recording: recording.into(), start }
    }

    /// The recording.
    pub fn recording(&self) -> &Recording {
        &self.recording
    }

    /// Its first tick and its last.
    pub fn span(&self) -> [Tick; 2] {
        [self.start, self.start.after(self.recording.steps() as u32)]
    }
}

/// Gives the game an input now. If it is refused, that is reported about an entity.
pub(crate) fn input<T>(
    world: &mut World,
    about: Option<Entity>,
    input: impl FnOnce(&mut Game, &mut Entities) -> Result<T, Fault>,
) -> Option<T> {
    let outcome = world.resource_scope(|world, mut engine: Mut<Engine>| {
        engine.news = engine.news.max(Some(Scope::Changed));
        let is_replaying = engine.is_replaying();
        match &mut engine.game {
            _ if is_replaying => Err(Fault::Replaying),
            Whereabouts::Here(game) => input(game, &mut world.resource_mut()),
            _ => Err(Fault::Crashed),
        }
    });
    outcome.map_err(|fault| refuse(world, about, fault)).ok()
}
