//! The step itself: every awake unit's wish, corrected by the contact solver.

mod heading_grid;
mod input;
mod lookout;
mod patches;
mod results;
mod sleepers;
mod squares;
mod stride;
mod workbench;

use std::sync::{Mutex, PoisonError};

use rayon::prelude::*;
use warband_flight::Handling;
use warband_model::Kind;
use warband_units::{LOOK_AHEAD, Row, RowSet, World};

use self::input::SteeringInputs;
use self::patches::Patches;
use self::results::{Results, take_steps};
use self::sleepers::Sleepers;
use self::stride::Strider;
use self::workbench::Workbench;
use crate::interval::Interval;
use crate::movers::Movers;
use crate::standing::Standing;
use crate::state::State;

/// Working memory for the step. All of it follows from the state.
#[derive(Debug, Default)]
pub(crate) struct Crowd {
    /// For each kind.
    handlings: Vec<Handling>,
    inputs: SteeringInputs,
    /// Those who are awake and on the map.
    awake: RowSet,
    sleepers: Sleepers,
    /// How many of both took part in the last step.
    count: usize,
    patches: Patches,
    /// For each patch.
    results: Vec<Results>,
    /// One for each thread.
    workbenches: Vec<Mutex<Workbench>>,
}

impl Crowd {
    /// Rehearses a step, so that a game's first tick does not wait for fresh memory.
    pub fn warmed_up(world: &World, movers: &mut Movers) -> Self {
        let mut crowd = Self { inputs: SteeringInputs::new(movers, world), ..Self::default() };
        crowd.steer(world, movers);
        crowd.count = 0;
        crowd
    }

    /// How many units took part in the last step.
    pub fn len(&self) -> usize {
        self.count
    }

    /// Works out every step, with bodies kept apart, and what those whose turn it is see around them.
    pub fn steer(&mut self, world: &World, movers: &mut Movers) {
        self.awake.copy(&movers.awake);
        self.awake.keep_those_in(&movers.on_map);
        self.count = self.awake.count();
        if self.count == 0 {
            return;
        }
        self.inputs.renew(movers, world);
        self.learn_handlings(world);
        let movers = &*movers;
        self.sleepers.gather(&self.awake, world, movers);
        let asleep = &self.sleepers.near;
        self.count += asleep.count();
        self.patches.deal([&self.awake, asleep], self.count, world);
        let patches = self.patches.len();
        let threads = if patches == 1 { 1 } else { rayon::current_num_threads() };
        self.workbenches.resize_with(self.workbenches.len().max(threads), Mutex::default);
        self.results.resize_with(self.results.len().max(patches), Results::default);
        let strider = Strider::new(world, movers, &self.inputs, &self.handlings);
        let work = |(patch, results)| {
            let workbench = &self.workbenches[rayon::current_thread_index().unwrap_or(0) % threads];
            let mut workbench = workbench.lock().unwrap_or_else(PoisonError::into_inner);
            workbench.work(self.patches.get(patch), &self.sleepers.fringe, strider, results);
        };
        if threads == 1 {
            self.results[..patches].iter_mut().enumerate().for_each(work);
        } else {
            self.results[..patches].par_iter_mut().enumerate().with_max_len(1).for_each(work);
        }
    }

    fn learn_handlings(&mut self, world: &World) {
        if self.handlings.len() != world.rules().kinds().len() {
            let seconds = world.settings().tick_seconds();
            let handling = |kind: &Kind| Handling::new(kind.turn_rate, kind.acceleration, seconds);
            self.handlings = world.rules().kinds().iter().map(handling).collect();
        }
    }

    /// Takes those steps, and acts on what was seen.
    pub fn advance(&mut self, world: &mut World, movers: &mut Movers, standing: &mut Standing) {
        if self.count == 0 {
            return;
        }
        let results = &self.results[..self.patches.len()];
        take_steps(results, world.poses_mut());
        let shoved = results.iter().flat_map(|results| &results.shoves);
        world.note_steps(&movers.awake, shoved.map(|step| step.unit));
        for results in results {
            for (place, &(unit, is_still)) in results.unsettled.iter().enumerate() {
                if let Some(&(later, _)) = results.unsettled.get(place + 2 * LOOK_AHEAD) {
                    movers.prefetch(later);
                }
                after_step(unit, is_still, world, movers, standing);
            }
        }
        let interval = Interval::now(world);
        for &(unit, finding) in results.iter().flat_map(|results| &results.findings) {
            finding.apply(unit, movers, world, interval);
        }
    }
}

/// Lets lapse what is over, and puts a unit to sleep if it neither moved nor wants to.
fn after_step(unit: Row, is_still: bool, world: &World, movers: &mut Movers, map: &mut Standing) {
    let mover = &movers[unit];
    let stands = is_still || mover.state.is_anchored() || mover.state.headway().is_stalled;
    let has_yielded = mover.state.has_yielded(world.tick());
    // Most are only being jostled, and to write to their movers would mean new steering inputs.
    if !stands && mover.stamp.is_none() && !has_yielded && movers.awake.contains(unit) {
        return;
    }
    let mover = &mut movers[unit];
    if has_yielded {
        mover.state = State::Doing(*mover.state.task());
    }
    mover.face.take_if(|face| is_still && *face == world.units().facing[unit]);
    mover.restamp(unit, stands, world, map);
    let sleeps = is_still && mover.state.yielding().is_none() && mover.face.is_none();
    movers.awake.set(unit, !sleeps);
}
