//! All that a unit's step needs of its mover and its body, in less than one cache line.
//!
//! A mover changes about once a beat but is stepped in every tick, so its gait is kept, and worked
//! out again only after the mover has been written to. Gaits are scratch: they follow from the state.

use glam::Vec2;
use rayon::prelude::*;
use warband_grid::NavLayerId;
use warband_separation::Body;
use warband_units::{Key, LOOK_AHEAD, World, prefetch};
use wide::f32x4;

use crate::mover::{Course, Mover, Movers};

/// Pushed or not, a unit never covers more than this multiple of its own step.
const HASTE: f32 = 1.08;
/// One thread renews this many rows at a time.
const ROWS_A_TASK: usize = 4096;

/// The precedence of bodies, lowest first. A place in a queue adds to the last.
const ASLEEP: u8 = 0;
const AT_EASE: u8 = 1;
const MAKING_WAY: u8 = 2;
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
pub(crate) struct Gait {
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
    pub quirk: Option<Quirk>,
}

/// A structure on the ground is a wall rather than a body.
#[inline]
pub(crate) fn collides(world: &World, unit: impl Key) -> bool {
    let body = &world.units().body[unit];
    body.layer.is_some() && (!body.structure || body.flying)
}

impl Gait {
    #[inline(always)]
    fn of(unit: impl Key, mover: &Mover, is_awake: bool, world: &World) -> Self {
        let (body, seconds) = (&world.units().body[unit], world.settings().tick_seconds());
        let is_anchored = mover.anchored || body.speed == 0.0;
        let is_shuffling = mover.yielding.is_some() || mover.home.is_some();
        let Course { aim, then, speed } = mover
            .present_course()
            .filter(|_| is_awake && !is_anchored && !mover.is_driven)
            .unwrap_or(Course::stopping_at(Vec2::ZERO, 0.0));
        let veer = if is_shuffling { 0.0 } else { mover.outlook.veer };
        let standing = match (is_anchored, is_awake) {
            (true, _) => Body::ANCHORED,
            (false, true) => AT_EASE,
            (false, false) => ASLEEP,
        };
        let stepping = match mover.yielding {
            Some(_) => MAKING_WAY,
            None if mover.bearing.meek => standing,
            None => UNDERWAY + mover.bearing.queue_rank,
        };
        let quirk = match mover {
            _ if !is_awake => None,
            Mover { is_driven: true, .. } => Some(Quirk::Driven),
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
            layer: body.layer.filter(|_| collides(world, unit)).map(|layer| layer.0),
            side: body.team.number(),
            precedence: [standing, stepping],
            manner: Manner {
                is_routine: mover.yielding.is_none()
                    & mover.stamp.is_none()
                    & !mover.bearing.stalled,
                is_wary: is_shuffling | !mover.outlook.is_blank(),
                is_stalled: mover.bearing.stalled,
                is_traffic: !is_shuffling & !mover.bearing.meek,
            },
            is_shuffling,
            is_fighting: mover.is_fighting,
            quirk,
        }
    }
}

/// Every unit's gait.
#[derive(Debug, Default)]
pub(crate) struct Gaits(Vec<Gait>);

impl Gaits {
    pub fn new(movers: &mut Movers, world: &World) -> Self {
        let mut gaits = Self(vec![Gait::default(); movers.of.rows().len()]);
        for unit in world.units().ids() {
            gaits.0[unit.row()] = Gait::of(unit, &movers.of[unit], movers.is_awake(unit), world);
        }
        movers.of.touched.clear();
        gaits
    }

    #[inline]
    pub fn rows(&self) -> &[Gait] {
        &self.0
    }

    /// Catches up with the movers that have been written to, or with all after a load.
    pub fn renew(&mut self, movers: &mut Movers, world: &World) {
        let known = self.0.len();
        self.0.resize(movers.of.rows().len(), Gait::default());
        (known..self.0.len()).for_each(|row| movers.of.touched.set(row, true));
        let renew = |(task, gaits): (usize, &mut [Gait])| {
            let (first, end) = (task * ROWS_A_TASK, task * ROWS_A_TASK + gaits.len());
            let mut later = movers.of.touched.rows_in(first..end).skip(2 * LOOK_AHEAD);
            for row in movers.of.touched.rows_in(first..end) {
                if let Some(later) = later.next() {
                    movers.prefetch(later);
                    world.units().body.prefetch(later);
                    prefetch(&gaits[later - first]);
                }
                gaits[row - first] = Gait::of(row, &movers.of[row], movers.is_awake(row), world);
            }
        };
        if movers.of.touched.count() > ROWS_A_TASK {
            self.0.par_chunks_mut(ROWS_A_TASK).enumerate().for_each(renew);
        } else {
            self.0.chunks_mut(ROWS_A_TASK).enumerate().for_each(renew);
        }
        movers.of.touched.clear();
    }
}
