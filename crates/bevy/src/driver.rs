//! The host loop: when ticks begin, where they run, and what follows each.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use bevy_ecs::prelude::*;
use bevy_time::{Fixed, Time};
use warband::{Game, ReplayError};
use web_time::Instant;

use crate::engine::Whereabouts;
use crate::events::{Fault, refuse};
use crate::mirror::{Scope, mirror};
use crate::{AfterTick, BeforeTick, Engine, Replay, ReplayEnded, Stepping};

/// Ticks that are overdue beyond this many are dropped: the game slows down, and does not rush later.
const MOST_DUE: u32 = 4;
const HAS_THREADS: bool = cfg!(not(target_family = "wasm"));

/// A game after its tick, and how its replay has ended, if it has.
pub(crate) type Landing = (Box<Game>, Option<Result<(), ReplayError>>);

/// Takes one tick now, paused or not, and waits for it. This is how a game steps by a clock of its
/// own, as for rollback networking: pause the [`Engine`], and call this.
pub fn step(world: &mut World) {
    world.flush();
    world.resource_mut::<Engine>().step_once();
    drive(world, Stepping::Fixed);
}

/// Does what has been asked of the [`Engine`], and takes up a tick that has finished. The plugin runs
/// it once a frame.
pub fn catch_up(world: &mut World) {
    world.flush();
    drive(world, world.resource::<Engine>().stepping);
    world.resource_mut::<Engine>().spent = Duration::ZERO;
}

pub(crate) fn tick(world: &mut World) {
    let mut engine = world.resource_mut::<Engine>();
    engine.due = (engine.due + 1).min(MOST_DUE);
    let stepping = engine.stepping;
    drive(world, stepping);
}

pub(crate) fn keep_time(world: &mut World) {
    let rate = world.resource::<Engine>().game().map(|game| game.world().settings().tick_rate);
    rate.inspect(|&rate| world.resource_mut::<Time<Fixed>>().set_timestep_hz(rate.into()));
}

fn drive(world: &mut World, stepping: Stepping) {
    let patience = match stepping {
        Stepping::Fixed => Duration::MAX,
        Stepping::Background(patience) => patience,
    };
    while wait_for_tick(world, patience) {
        do_jobs(world);
        let mut engine = world.resource_mut::<Engine>();
        if engine.game().is_none() {
            engine.asked = 0;
        }
        if engine.is_paused || engine.game().is_none() {
            engine.due = 0;
        }
        if engine.due + engine.asked == 0 || !HAS_THREADS && engine.spent > patience {
            return;
        }
        *if engine.asked > 0 { &mut engine.asked } else { &mut engine.due } -= 1;
        world.run_schedule(BeforeTick);
        do_jobs(world);
        begin_tick(world, HAS_THREADS && stepping != Stepping::Fixed);
    }
}

fn do_jobs(world: &mut World) {
    while !world.resource::<Engine>().jobs.is_empty() {
        for job in std::mem::take(&mut world.resource_mut::<Engine>().jobs) {
            job(world);
            world.flush();
        }
        mirror(world);
    }
}

fn begin_tick(world: &mut World, is_in_background: bool) {
    let mut engine = world.resource_mut::<Engine>();
    let Whereabouts::Here(game) = std::mem::replace(&mut engine.game, Whereabouts::Lost) else {
        return;
    };
    let replay = engine.replay.clone();
    if is_in_background {
        let (sender, receiver) = mpsc::channel();
        engine.game = Whereabouts::Stepping(receiver.into());
        // A panic drops the sender, which is how it becomes known.
        let work = AssertUnwindSafe(move || sender.send(advance(game, replay)).ok());
        rayon::spawn(|| drop(catch_unwind(work)));
    } else {
        let began = Instant::now();
        let landing = advance(game, replay);
        engine.spent += began.elapsed();
        end_tick(world, landing);
    }
}

fn advance(mut game: Box<Game>, replay: Option<Replay>) -> Landing {
    let Some(Replay { recording, start }) = replay else {
        game.step();
        return (game, None);
    };
    let step = game.tick().since(start) as usize;
    let ending = match recording.play_step(step, &mut game) {
        Ok(()) if step + 1 < recording.steps() => None,
        played => Some(played.and_then(|()| recording.play_end(&mut game))),
    };
    (game, ending)
}

/// Says whether no tick is running any more.
fn wait_for_tick(world: &mut World, patience: Duration) -> bool {
    let engine = world.resource_mut::<Engine>().into_inner();
    let Whereabouts::Stepping(receiver) = &mut engine.game else { return true };
    let (began, receiver) = (Instant::now(), receiver.get_mut().expect("it is never locked"));
    let landing = receiver.recv_timeout(patience.saturating_sub(engine.spent));
    engine.spent += began.elapsed();
    match landing {
        Ok(landing) => end_tick(world, landing),
        Err(RecvTimeoutError::Timeout) => return false,
        Err(RecvTimeoutError::Disconnected) => {
            engine.game = Whereabouts::Lost;
            refuse(world, None, Fault::Crashed);
        }
    }
    true
}

fn end_tick(world: &mut World, (mut game, ending): Landing) {
    let now = world.resource::<Time>().elapsed();
    let mut engine = world.resource_mut::<Engine>();
    if !engine.is_replaying() {
        engine.pacer.adjust(&mut game);
    }
    (engine.game, engine.landed, engine.news) = (Whereabouts::Here(game), now, Some(Scope::Tick));
    if let Some(outcome) = ending {
        (engine.replay, engine.is_paused, engine.asked) = (None, true, 0);
        world.write_message(ReplayEnded(outcome));
    }
    mirror(world);
    world.run_schedule(AfterTick);
}
