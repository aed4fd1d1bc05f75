//! All that a unit's step needs of its mover and its body, in less than one cache line.
//!
//! A mover changes about once an interval but is stepped in every tick, so its steering input is
//! kept, and worked out again only after the mover has been written to. It follows from the state.

use glam::Vec2;
use rayon::prelude::*;
use warband_avoidance::Party;
use warband_grid::NavLayerId;
use warband_separation::Body;
use warband_units::{Key, LOOK_AHEAD, World, prefetch};
use wide::f32x4;

use crate::mover::Mover;
use crate::movers::Movers;
use crate::standing::solid_layer;
use crate::state::{Course, State, Task};
use crate::tuning::HASTE;

/// One thread renews this many rows at a time.
const ROWS_A_TASK: usize = 4096;

/// The precedence of bodies, lowest first. A place in a queue adds to the last.
const ASLEEP: u8 = 0;
const AT_EASE: u8 = 1;
const YIELDING: u8 = 2;
pub(crate) const UNDERWAY: u8 = 3;

/// What the rest of the tick needs to know of a unit that has a step to take.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(4))]
pub(crate) struct Manner {
    /// It just walks on, so its mover needs no attention after the step.
    pub is_routine: bool,
    /// It must look around even if everyone near goes its way.
    pub is_wary: bool,
    pub is_stalled: bool,
    /// Others count it as going its way, rather than as standing about.
    pub is_traffic: bool,
}

impl Manner {
    /// That of a unit with no step to take.
    pub const STANDING: Self =
        Self { is_routine: false, is_wary: false, is_stalled: false, is_traffic: false };
}

/// A way of moving that the common step does not cover.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Quirk {
    /// It does not turn and start at once.
    Heavy,
    Driven,
    /// It has a way to turn once it stands.
    Turning,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct SteeringInput {
    /// The course's aim, and the point after it.
    pub course: f32x4,
    /// The step that it wants on plain ground, or 0; its veer; its radius; its longest step.
    pub figures: f32x4,
    pub nav_layer: NavLayerId,
    /// On a tile with this clearance, no step of its own length can bring it to a wall.
    pub clearance: u8,
    pub layer: Option<u8>,
    pub side: u8,
    /// When it stands, and when it steps.
    pub precedence: [u8; 2],
    pub manner: Manner,
    /// It goes aside or back, which it does without turning.
    pub is_shuffling: bool,
    pub is_fighting: bool,
    /// It has no lane, no place in a queue and a corner to get round.
    pub may_spread: bool,
    pub quirk: Option<Quirk>,
}

impl SteeringInput {
    #[inline(always)]
    fn of(unit: impl Key, mover: &Mover, is_awake: bool, world: &World) -> Self {
        let (body, seconds) = (&world.units().body[unit], world.settings().tick_seconds());
        let (state, is_stalled) = (&mover.state, mover.state.headway().is_stalled);
        let (is_yielding, is_anchored) =
            (state.yielding().is_some(), state.is_anchored() || body.speed == 0.0);
        let is_shuffling = is_yielding || state.home().is_some();
        let gives_way = matches!(state.task(), Task::Waiting(_) | Task::Returning(..));
        let course = state.course().filter(|_| is_awake && !is_anchored);
        let Course { aim, then, speed } = course.unwrap_or(Course::stopping_at(Vec2::ZERO, 0.0));
        let veer = if is_shuffling { 0.0 } else { mover.outlook.veer };
        let standing = match (is_anchored, is_awake) {
            (true, _) => Body::ANCHORED,
            (false, true) => AT_EASE,
            (false, false) => ASLEEP,
        };
        let stepping = match state {
            State::Yielding(..) => YIELDING,
            _ if gives_way => standing,
            _ => UNDERWAY + mover.bearing.queue_rank.min(Body::ANCHORED - UNDERWAY - 1),
        };
        let quirk = match mover {
            _ if !is_awake => None,
            Mover { state: State::Driven, .. } => Some(Quirk::Driven),
            Mover { is_heavy: true, .. } => Some(Quirk::Heavy),
            _ => mover.face.map(|_| Quirk::Turning),
        };
        let max_step = HASTE * body.speed * seconds;
        let stride = if speed < body.speed { speed } else { body.speed } * seconds;
        Self {
            course: [aim.x, aim.y, then.x, then.y].into(),
            figures: [stride, veer, body.radius, max_step].into(),
            nav_layer: body.nav_layer,
            clearance: (body.radius + max_step + 2.0) as u8,
            layer: solid_layer(body).map(|layer| layer.0),
            side: body.team.number(),
            precedence: [standing, stepping],
            manner: Manner {
                is_routine: !is_yielding & mover.stamp.is_none() & !is_stalled,
                is_wary: is_shuffling | !mover.outlook.is_blank(),
                is_stalled,
                is_traffic: !is_shuffling & !gives_way,
            },
            is_shuffling,
            is_fighting: mover.bearing.party == Party::Fight,
            may_spread: !matches!(mover.bearing.party, Party::March(_))
                & (mover.bearing.queue_rank == 0)
                & (aim != then)
                & !gives_way,
            quirk,
        }
    }
}

/// Every unit's steering input.
#[derive(Debug, Default)]
pub(crate) struct SteeringInputs(Vec<SteeringInput>);

impl SteeringInputs {
    pub fn new(movers: &mut Movers, world: &World) -> Self {
        let mut inputs = Self(vec![SteeringInput::default(); movers.rows().len()]);
        for unit in world.units().ids() {
            inputs.0[unit.row()] =
                SteeringInput::of(unit, &movers[unit], movers.awake.contains(unit), world);
        }
        movers.touched.clear();
        inputs
    }

    #[inline]
    pub fn rows(&self) -> &[SteeringInput] {
        &self.0
    }

    /// Catches up with the movers that have been written to, or with all after a load.
    pub fn renew(&mut self, movers: &mut Movers, world: &World) {
        let known = self.0.len();
        self.0.resize(movers.rows().len(), SteeringInput::default());
        (known..self.0.len()).for_each(|row| movers.touched.set(row, true));
        let renew = |(task, inputs): (usize, &mut [SteeringInput])| {
            let (first, end) = (task * ROWS_A_TASK, task * ROWS_A_TASK + inputs.len());
            let mut later = movers.touched.rows_in(first..end).skip(2 * LOOK_AHEAD);
            for row in movers.touched.rows_in(first..end) {
                if let Some(later) = later.next() {
                    movers.prefetch(later);
                    world.units().body.prefetch(later);
                    prefetch(&inputs[later - first]);
                }
                inputs[row - first] =
                    SteeringInput::of(row, &movers[row], movers.awake.contains(row), world);
            }
        };
        if movers.touched.count() > ROWS_A_TASK {
            self.0.par_chunks_mut(ROWS_A_TASK).enumerate().for_each(renew);
        } else {
            self.0.chunks_mut(ROWS_A_TASK).enumerate().for_each(renew);
        }
        movers.touched.clear();
    }
}
