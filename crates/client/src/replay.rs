//! Recording the match, and going to and fro in a recording.

use std::collections::BTreeMap;

use bevy_app::{App, Update};
use bevy_ecs::prelude::*;
use warband::{Recording, Snapshot, Tick, UnitId};
use warband_bevy::{AfterTick, Engine, Replay, ReplayEnded};

use crate::report::Watcher;
use crate::{Clock, ControlGroups, Tally, Tell, progress, selection};

/// A recording of the match has a hash every so many ticks, which a large game can afford.
const CHECK_EVERY: u32 = 100;
/// A replay keeps about this many snapshots to go back to, and no more than one in so many ticks.
const KEYFRAMES: (u32, u32) = (32, 100);
const OTHER_RULES: &str =
    "Another version of the rules made this recording, so it may play out differently.";

/// It is there while a recording is watched, and until the player goes on from its end.
#[derive(Resource)]
pub struct Timeline {
    replay: Replay,
    keyframes: BTreeMap<Tick, (Snapshot, Tally)>,
    goal: Option<Tick>,
    /// The player's control groups at its end.
    pub(crate) groups: Vec<(UnitId, ControlGroups)>,
}

/// What had been tallied when the recording began.
#[derive(Resource)]
pub(crate) struct FirstTally(pub Tally);

/// Goes to a tick of the recording, forwards or back.
#[derive(Event, Clone, Copy)]
pub struct Seek(pub Tick);

impl Timeline {
    /// Its first tick and its last.
    pub fn span(&self) -> [Tick; 2] {
        self.replay.span()
    }

    /// The tick that the game is hurrying to.
    pub fn goal(&self) -> Option<Tick> {
        self.goal
    }

    pub(crate) fn recording(&self) -> &Recording {
        self.replay.recording()
    }
}

pub(crate) fn plug_in(app: &mut App) {
    let follow = (keep_frame, hurry, take_over)
        .chain()
        .run_if(resource_exists::<Timeline>)
        .after(progress::count);
    app.add_observer(seek).add_systems(AfterTick, follow).add_systems(Update, announce_end);
}

pub(crate) fn begin(
    world: &mut World,
    recording: Option<Recording>,
    start: Tick,
    groups: Vec<(UnitId, ControlGroups)>,
) {
    world.insert_resource(FirstTally(*world.resource()));
    let Some(recording) = recording else {
        world.resource_mut::<Engine>().later(move |world| selection::regroup(world, &groups));
        return world.resource_mut::<Engine>().change(|game| game.start_recording(CHECK_EVERY));
    };
    if !recording.is_checked() {
        world.trigger(Tell(OTHER_RULES.into()));
    }
    let replay = Replay::new(recording, start);
    let mut engine = world.resource_mut::<Engine>();
    engine.play(replay.clone());
    engine.later(|world| world.run_system_cached(keep_frame).expect("the timeline is there"));
    world.insert_resource(Timeline { replay, keyframes: BTreeMap::new(), goal: None, groups });
}

fn keep_frame(engine: Res<Engine>, mut timeline: ResMut<Timeline>, tally: Res<Tally>) {
    let Some(game) = engine.game().filter(|_| engine.is_replaying()) else { return };
    let [start, end] = timeline.span();
    let every = (end.since(start) / KEYFRAMES.0).max(KEYFRAMES.1);
    if game.tick().since(start).is_multiple_of(every) {
        timeline.keyframes.entry(game.tick()).or_insert_with(|| (game.snapshot(), *tally));
    }
}

/// At the end of a replay the player may go on, and so does the recording. The timeline stays until
/// the first tick of that.
fn take_over(
    mut endings: MessageReader<ReplayEnded>,
    (mut engine, timeline): (ResMut<Engine>, Res<Timeline>),
    mut commands: Commands,
) {
    if endings.read().count() > 0 {
        let (recording, groups) = (timeline.recording().clone(), timeline.groups.clone());
        engine.later(move |world| selection::regroup(world, &groups));
        engine.change(|game| {
            // One that has gone another way cannot be added to.
            game.resume_recording(recording, CHECK_EVERY)
                .or_else(|_| game.start_recording(CHECK_EVERY))
        });
        engine.later(|world| {
            let recorded = world.resource::<Engine>().game().and_then(warband::Game::recording);
            if recorded.is_some_and(|recording| recording.steps() == 0) {
                world.insert_resource(FirstTally(*world.resource()));
            }
        });
    } else if !engine.is_replaying() {
        commands.remove_resource::<Timeline>();
    }
}

fn seek(seek: On<Seek>, timeline: Option<ResMut<Timeline>>, mut engine: ResMut<Engine>) {
    let Some(mut timeline) = timeline else { return };
    let [start, end] = timeline.span();
    timeline.goal = Some(seek.0.clamp(start, end));
    engine.later(|world| _ = world.run_system_cached(rewind));
}

/// Takes up the last keyframe before the goal, unless the game is nearer as it is.
fn rewind(
    timeline: Res<Timeline>,
    mut engine: ResMut<Engine>,
    (mut tally, mut watcher): (ResMut<Tally>, ResMut<Watcher>),
) {
    let (Some(goal), now) = (timeline.goal, engine.game().map(warband::Game::tick)) else { return };
    if let Some((&tick, (snapshot, then))) = timeline.keyframes.range(..=goal).next_back()
        && now.is_none_or(|now| now > goal || now < tick)
    {
        engine.restore(snapshot.clone());
        engine.play(timeline.replay.clone());
        (*tally, *watcher) = (*then, Watcher::default());
    }
    engine.later(|world| _ = world.run_system_cached(hurry));
}

fn hurry(mut timeline: ResMut<Timeline>, mut engine: ResMut<Engine>) {
    let now = engine.game().map(warband::Game::tick).filter(|_| engine.is_replaying());
    timeline.goal = timeline.goal.filter(|&goal| now.is_some_and(|now| now < goal));
    if timeline.goal.is_some() && !engine.is_busy() {
        engine.step_once();
    }
}

fn announce_end(
    mut endings: MessageReader<ReplayEnded>,
    mut clock: ResMut<Clock>,
    mut commands: Commands,
) {
    for ReplayEnded(outcome) in endings.read() {
        clock.is_paused = true;
        commands.trigger(Tell(match outcome {
            Ok(()) => "The recording has ended. Resume to play on from here.".into(),
            Err(error) => format!("The recording was stopped: {error}."),
        }));
    }
}
