//! The step itself: every awake unit's wish, corrected by the contact solver.

mod patches;
mod sleepers;
mod workbench;

use std::sync::{Mutex, PoisonError};

use glam::Vec2;
use rayon::prelude::*;
use warband_flight::Handling;
use warband_model::{Kind, UnitId};
use warband_units::World;

use self::patches::Patches;
use self::sleepers::Sleepers;
use self::workbench::{Results, Step, Workbench};
use crate::gait::Gaits;
use crate::mover::Movers;
use crate::standing::{Standing, restamp};
use crate::stride::Strider;

/// A patch sees this many tiles further than two bodies can touch. Pushes from beyond that fade.
const HALO: f32 = 1.5;

/// Working memory for the step. All of it follows from the state.
#[derive(Debug, Default)]
pub(crate) struct Crowd {
    /// For each kind.
    handlings: Vec<Handling>,
    gaits: Gaits,
    /// The awake, then the sleepers near them.
    units: Vec<UnitId>,
    sleepers: Sleepers,
    patches: Patches,
    /// One for each thread.
    workbenches: Vec<Mutex<Workbench>>,
}

impl Crowd {
    /// Rehearses one patch of a step, so that a game's first tick does not wait for fresh memory.
    pub fn warmed_up(world: &World, movers: &mut Movers) -> Self {
        let mut crowd = Self { gaits: Gaits::new(movers, world), ..Self::default() };
        crowd.learn_handlings(world);
        crowd.units.extend(world.units.ids().filter(|&unit| movers.solid.contains(unit)));
        let mut workbench = Workbench::default();
        if !crowd.units.is_empty() {
            let patch = &mut crowd.patches.deal(&crowd.units, &world.units.position, HALO)[0];
            let strider = Strider::new(world, movers, &crowd.gaits, &crowd.handlings);
            workbench.work(patch, world, movers, strider);
        }
        crowd.workbenches.push(workbench.into());
        crowd.patches.clear();
        crowd.units.clear();
        crowd
    }

    /// How many units took part in the last step.
    pub fn len(&self) -> usize {
        self.units.len()
    }

    /// Works out every step, with bodies kept apart, and what those whose turn it is see around them.
    pub fn steer(&mut self, world: &World, movers: &mut Movers) {
        self.units.clear();
        movers.awake(world).for_each(|unit| self.units.push(unit));
        if self.units.is_empty() {
            return;
        }
        self.gaits.renew(movers, world);
        let movers = &*movers;
        if self.units.len() < world.units.count() {
            self.sleepers.gather(&mut self.units, world, movers);
        }
        self.learn_handlings(world);
        let halo = HALO + 2.0 * movers.largest_radius;
        let patches = self.patches.deal(&self.units, &world.units.position, halo);
        let threads = if patches.len() == 1 { 1 } else { rayon::current_num_threads() };
        self.workbenches.resize_with(self.workbenches.len().max(threads), Mutex::default);
        let work = |patch| {
            let workbench = &self.workbenches[rayon::current_thread_index().unwrap_or(0) % threads];
            let mut workbench = workbench.lock().unwrap_or_else(PoisonError::into_inner);
            workbench.work(
                patch,
                world,
                movers,
                Strider::new(world, movers, &self.gaits, &self.handlings),
            );
        };
        if threads == 1 {
            patches.iter_mut().for_each(work);
        } else {
            patches.par_iter_mut().with_max_len(1).for_each(work);
        }
    }

    fn learn_handlings(&mut self, world: &World) {
        if self.handlings.len() != world.rules.kinds().len() {
            let seconds = world.settings.tick_seconds();
            let handling = |kind: &Kind| Handling::new(kind.turn_rate, kind.acceleration, seconds);
            self.handlings = world.rules.kinds().iter().map(handling).collect();
        }
    }

    /// Takes those steps, and acts on what was seen.
    pub fn advance(&mut self, world: &mut World, movers: &mut Movers, standing: &mut Standing) {
        let mut index = std::mem::take(&mut world.index);
        let results = || self.patches.iter().map(|patch| &patch.results);
        let mut relocate = || {
            for &(resident, from, to) in results().flat_map(|results| &results.crossings) {
                index.relocate(resident, from, to);
            }
        };
        let mut step = || {
            results().for_each(|results| take_steps(results, world, movers, standing));
            results().for_each(|results| results.findings.apply(movers, world));
        };
        if results().nth(1).is_some() {
            rayon::join(step, relocate);
        } else {
            step();
            relocate();
        }
        world.index = index;
        self.patches.clear();
    }
}

fn take_steps(results: &Results, world: &mut World, movers: &mut Movers, standing: &mut Standing) {
    let units = &mut world.units;
    for &Step { unit, to, facing } in &results.steps {
        units.previous[unit] = std::mem::replace(&mut units.position[unit], to);
        if facing != Vec2::ZERO {
            units.facing[unit] = facing;
        }
    }
    for &(unit, is_still) in &results.unsettled {
        after_step(unit, is_still, world, movers, standing);
    }
}

/// Lets lapse what is over, and puts a unit to sleep if it neither moved nor wants to.
fn after_step(
    unit: UnitId,
    is_still: bool,
    world: &World,
    movers: &mut Movers,
    standing: &mut Standing,
) {
    let mover = &movers.of[unit];
    let stands = is_still || mover.anchored || mover.bearing.stalled;
    // Most are only being jostled, and to write to their movers would mean new gaits.
    let is_unchanged = !stands
        && mover.stamp.is_none()
        && mover.yielding.is_none_or(|yielding| world.tick < yielding.until);
    if is_unchanged && movers.is_awake(unit) {
        return;
    }
    let mover = movers.wake(unit);
    mover.yielding.take_if(|yielding| yielding.until <= world.tick);
    mover.face.take_if(|face| is_still && *face == world.units.facing[unit]);
    restamp(unit, mover, stands, world, standing);
    if is_still && mover.yielding.is_none() && mover.face.is_none() {
        movers.put_to_sleep(unit);
    }
}
