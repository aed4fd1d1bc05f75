//! The step itself: every awake unit's wish, corrected by the contact solver.

use glam::Vec2;
use rayon::prelude::*;
use warband_flight::Handling;
use warband_model::UnitId;
use warband_separation::{Body, Solver, Surroundings};
use warband_units::{Key, World};

use crate::beat::is_turn;
use crate::mover::{Mover, Movers};
use crate::standing::{Stamp, Standing};
use crate::stride::{Stride, standing_body, stride};
use crate::traffic::{Lookout, Outlook, look_around};

/// Units in one job for a thread.
const BATCH: usize = 2048;
/// Sleepers this many tiles beyond reach of an awake unit's chunk are left out of the tick.
const MARGIN: i32 = 4;

/// Who is in one chunk of the area index in this tick.
#[derive(Clone, Copy, Debug, Default)]
struct Chunk {
    awake: u32,
    /// The march that all its awake units are underway in, if there is such a one.
    march: Option<u32>,
    /// Whether its sleepers are among the bodies.
    is_gathered: bool,
    /// Whether nobody but that march is in it or near it.
    is_calm: bool,
}

/// Working memory for the step. Nothing in it outlasts a tick.
#[derive(Debug, Default)]
pub(crate) struct Crowd {
    /// For each kind that does not turn and start at once.
    handlings: Vec<Option<Handling>>,
    strides: Vec<Stride>,
    /// The awake that have a layer, then the sleepers near them.
    units: Vec<UnitId>,
    bodies: Vec<Body>,
    headings: Vec<Vec2>,
    chunks: Vec<Chunk>,
    occupied: Vec<usize>,
    gathered: Vec<usize>,
    lookers: Vec<u32>,
    solver: Solver,
}

impl Clone for Crowd {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl Crowd {
    /// The steer phase: works out what every awake unit wants.
    pub fn steer(&mut self, world: &World, movers: &mut Movers) {
        if self.handlings.len() != world.rules.kinds().len() {
            let handling = |kind: &warband_model::Kind| {
                kind.turn_rate.or(kind.acceleration).map(|_| {
                    Handling::new(kind.turn_rate, kind.acceleration, world.settings.tick_seconds())
                })
            };
            self.handlings = world.rules.kinds().iter().map(handling).collect();
        }
        movers.tidy(|unit| world.units.is_present(unit));
        let wish = |&unit: &UnitId| {
            let handling = &self.handlings[usize::from(world.units.identity[unit].kind.number())];
            stride(unit, &movers.of[unit], world, handling.as_ref())
        };
        if movers.awake().len() > BATCH && rayon::current_num_threads() > 1 {
            movers
                .awake()
                .par_iter()
                .with_min_len(BATCH)
                .map(wish)
                .collect_into_vec(&mut self.strides);
        } else {
            self.strides.clear();
            self.strides.extend(movers.awake().iter().map(wish));
        }
    }

    /// The separate phase: keeps bodies apart, moves the units and lets them look around.
    pub fn separate(&mut self, world: &mut World, movers: &mut Movers, standing: &mut Standing) {
        self.gather_awake(world, movers, standing);
        let awake = self.units.len();
        self.gather_sleepers(world, movers);
        self.solver.separate(&mut self.bodies, &Walls { world, units: &self.units });

        self.lookers.clear();
        for (index, (&unit, body)) in self.units.iter().zip(&self.bodies).enumerate() {
            if index < awake && is_turn(world, unit.row() as u32) {
                if self.chunks[world.index.chunk_at(body.from)].is_calm {
                    movers.of[unit].outlook = Outlook::default();
                } else {
                    self.lookers.push(index as u32);
                }
            }
            if index < awake || body.to != body.from {
                take_step(unit, body, self.headings[index], world, movers, standing);
            }
        }
        let lookout = Lookout {
            world,
            units: &self.units,
            bodies: &self.bodies,
            headings: &self.headings,
            neighbours: self.solver.neighbours(),
        };
        look_around(lookout, &self.lookers, movers);
        for chunk in self.occupied.drain(..).chain(self.gathered.drain(..)) {
            self.chunks[chunk] = Chunk::default();
        }
    }

    fn gather_awake(&mut self, world: &mut World, movers: &mut Movers, standing: &mut Standing) {
        self.chunks.resize(world.index.chunk_count(), Chunk::default());
        self.units.clear();
        self.bodies.clear();
        self.headings.clear();
        for (index, stride) in self.strides.iter().enumerate() {
            let unit = movers.awake()[index];
            world.units.facing[unit] = stride.facing;
            if !collides(world, unit) {
                take_step(unit, &stride.body, stride.heading, world, movers, standing);
                continue;
            }
            self.units.push(unit);
            self.bodies.push(stride.body);
            self.headings.push(stride.heading);
            let (mover, chunk) = (&movers.of[unit], world.index.chunk_at(stride.body.from));
            let march = mover.bearing.march.filter(|_| {
                stride.heading != Vec2::ZERO
                    && mover.yielding.is_none()
                    && mover.home.is_none()
                    && !mover.bearing.stalled
            });
            let tally = &mut self.chunks[chunk];
            if tally.awake == 0 {
                self.occupied.push(chunk);
            }
            tally.march = march.filter(|_| tally.awake == 0 || tally.march == march);
            tally.awake += 1;
        }
    }

    fn gather_sleepers(&mut self, world: &World, movers: &Movers) {
        let margin = MARGIN + (2.0 * world.largest_radius) as i32;
        for &home in &self.occupied {
            let march = self.chunks[home].march;
            let mut is_calm = march.is_some();
            for chunk in world.index.chunks_in(world.index.tiles_of(home).grown(margin)) {
                let (tally, residents) = (&mut self.chunks[chunk], world.index.residents(chunk));
                let has_others = residents.len() > tally.awake as usize;
                is_calm &= !has_others && (tally.awake == 0 || tally.march == march);
                if has_others && !std::mem::replace(&mut tally.is_gathered, true) {
                    self.gathered.push(chunk);
                    let sleepers = residents
                        .iter()
                        .map(|resident| resident.unit)
                        .filter(|&unit| !movers.of[unit].awake && collides(world, unit));
                    self.units.extend(sleepers);
                }
            }
            self.chunks[home].is_calm = is_calm;
        }
        self.bodies.extend(
            self.units[self.bodies.len()..]
                .iter()
                .map(|&unit| standing_body(unit, &movers.of[unit], world)),
        );
        self.headings.resize(self.units.len(), Vec2::ZERO);
    }
}

/// A structure on the ground is a wall rather than a body.
#[inline]
fn collides(world: &World, unit: UnitId) -> bool {
    let body = &world.units.body[unit];
    body.layer.is_some() && (!body.structure || body.flying)
}

/// Moves a unit, and puts it to sleep if it neither moved nor wants to.
#[inline]
fn take_step(
    unit: UnitId,
    body: &Body,
    heading: Vec2,
    world: &mut World,
    movers: &mut Movers,
    standing: &mut Standing,
) {
    world.step_to(unit, body.to);
    let mover = movers.wake(unit);
    mover.yielding.take_if(|yielding| yielding.until <= world.tick);
    let is_still = body.to == body.from && heading == Vec2::ZERO;
    if is_still {
        mover.face.take_if(|face| *face == world.units.facing[unit]);
        mover.awake = mover.yielding.is_some()
            || mover.home.is_some()
            || mover.face.is_some()
            || mover.is_walking;
    }
    if is_still || mover.stamp.is_some() || mover.bearing.stalled {
        restamp(unit, mover, is_still || mover.anchored || mover.bearing.stalled, world, standing);
    }
}

/// Brings the mark that a unit leaves for path searches up to date.
pub(crate) fn restamp(
    unit: UnitId,
    mover: &mut Mover,
    stands: bool,
    world: &World,
    standing: &mut Standing,
) {
    let (position, body) = (world.units.position[unit], &world.units.body[unit]);
    let stamp =
        body.layer.filter(|_| stands && body.on_map && collides(world, unit)).map(|layer| {
            // A unit that is only being jostled keeps its mark.
            let centre = mover
                .stamp
                .map(|stamp| stamp.centre)
                .filter(|centre| centre.distance_squared(position) < 0.01)
                .unwrap_or(position);
            Stamp {
                centre,
                radius: body.radius,
                layer,
                team: body.team,
                anchored: mover.anchored || body.speed == 0.0,
            }
        });
    standing.restamp(&mut mover.stamp, stamp);
}

struct Walls<'a> {
    world: &'a World,
    units: &'a [UnitId],
}

impl Surroundings for Walls<'_> {
    #[inline]
    fn slide(&self, body: usize, from: Vec2, to: Vec2) -> Vec2 {
        let body = &self.world.units.body[self.units[body]];
        self.world.grid.footing(body.footing).slide(from, to, body.radius)
    }

    #[inline]
    fn are_friends(&self, one: u8, other: u8) -> bool {
        one == other
            || self.world.relations.allies(warband_model::Team::new(one)).bits() >> other & 1 == 1
    }
}
