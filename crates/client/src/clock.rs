//! Pausing, stepping, and the speed of the game.

use std::time::Duration;

use bevy_app::{App, First};
use bevy_ecs::prelude::*;
use bevy_time::{Time, TimeSystems, Virtual};
use warband_bevy::Engine;

use crate::{Report, Timeline};

const SPEEDS: [f32; 6] = [0.25, 0.5, 1.0, 2.0, 4.0, 8.0];
/// A frame that takes longer than this, in real time, slows the game down.
const LONGEST_FRAME: Duration = Duration::from_millis(250);

/// Whether the game runs, and how fast.
#[derive(Resource)]
pub struct Clock {
    /// Whether the player has paused it.
    pub is_paused: bool,
    /// Whether a dialog holds it.
    pub is_held: bool,
    /// Whether the player has yet to close the briefing.
    pub is_briefing: bool,
    /// Whether the player has closed the word of victory or defeat.
    pub plays_on: bool,
    notch: usize,
}

/// What the player does to the clock.
#[derive(Event, Clone, Copy)]
pub enum Pace {
    /// Pauses or resumes, or closes the briefing.
    Toggle,
    /// Takes one tick, and pauses.
    Step,
    /// Doubles the speed so many times, or halves it.
    Faster(isize),
}

impl Clock {
    pub(crate) fn new(is_briefing: bool) -> Self {
        Self { is_paused: false, is_held: false, is_briefing, plays_on: false, notch: 2 }
    }

    /// Seconds of the game in a real one.
    pub fn speed(&self) -> f32 {
        SPEEDS[self.notch]
    }

    /// Whether the word of victory or defeat is up.
    pub fn shows_ending(&self, report: &Report) -> bool {
        report.ending.is_some() && !self.plays_on
    }
}

pub(crate) fn plug_in(app: &mut App) {
    app.add_observer(set_pace).add_systems(First, govern.before(TimeSystems));
}

fn set_pace(pace: On<Pace>, mut clock: ResMut<Clock>, mut engine: ResMut<Engine>) {
    match *pace {
        Pace::Toggle if clock.is_briefing => clock.is_briefing = false,
        Pace::Toggle => clock.is_paused ^= true,
        Pace::Step => {
            clock.is_paused = true;
            engine.step_once();
        }
        Pace::Faster(notches) => {
            clock.notch = clock.notch.saturating_add_signed(notches).min(SPEEDS.len() - 1);
        }
    }
}

fn govern(
    mut clock: ResMut<Clock>,
    (report, timeline): (Res<Report>, Option<Res<Timeline>>),
    mut engine: ResMut<Engine>,
    mut time: ResMut<Time<Virtual>>,
) {
    // In a replay the ending is no news, and would be in the way of the timeline.
    clock.plays_on |= timeline.is_some();
    engine.is_paused =
        clock.is_paused || clock.is_held || clock.is_briefing || clock.shows_ending(&report);
    time.set_relative_speed(clock.speed());
    time.set_max_delta(LONGEST_FRAME.mul_f32(clock.speed()));
}
