//! The step itself: every awake unit's wish, corrected by the contact solver.

use glam::Vec2;
use rayon::prelude::*;
use warband_flight::Handling;
use warband_model::{Kind, Team, UnitId};
use warband_separation::{Body, Solver, Surroundings};
use warband_units::{Key, World};

use crate::beat::Turns;
use crate::mover::{Mover, Movers};
use crate::standing::{Stamp, Standing};
use crate::stride::{Wish, standing_body, stride};
use crate::traffic::{Currents, Findings, Lookout};

/// Units in one job for a thread.
const BATCH: usize = 2048;
/// Sleepers this many tiles beyond reach of an awake unit's chunk are left out of the tick.
const MARGIN: i32 = 4;

/// Who is in one chunk of the area index in this tick.
#[derive(Clone, Copy, Debug, Default)]
struct Chunk {
    awake: u32,
    /// Whether its sleepers are among the bodies.
    is_gathered: bool,
}

/// Working memory for the step. Nothing in it outlasts a tick.
#[derive(Debug, Default)]
pub(crate) struct Crowd {
    /// For each kind that does not turn and start at once.
    handlings: Vec<Option<Handling>>,
    /// The awake, then the sleepers near them.
    units: Vec<UnitId>,
    bodies: Vec<Body>,
    wishes: Vec<Wish>,
    chunks: Vec<Chunk>,
    occupied: Vec<usize>,
    gathered: Vec<usize>,
    currents: Currents,
    lookers: Vec<u32>,
    findings: Findings,
    solver: Solver,
}

impl Crowd {
    /// How many units took part in the last step.
    pub fn len(&self) -> usize {
        self.units.len()
    }

    /// The steer phase: works out what every awake unit wants.
    pub fn steer(&mut self, world: &World, movers: &mut Movers) {
        let seconds = world.settings.tick_seconds();
        if self.handlings.len() != world.rules.kinds().len() {
            let handling = |kind: &Kind| {
                kind.turn_rate
                    .or(kind.acceleration)
                    .map(|_| Handling::new(kind.turn_rate, kind.acceleration, seconds))
            };
            self.handlings = world.rules.kinds().iter().map(handling).collect();
        }
        self.units.clear();
        self.units.extend(movers.awake(world));
        self.bodies.resize(self.units.len(), Body::new(Vec2::ZERO, 0.0, 0.0));
        self.wishes.resize(self.units.len(), Wish::default());
        let steer = |((units, bodies), wishes): ((&[UnitId], &mut [Body]), &mut [Wish])| {
            for ((&unit, body), wish) in units.iter().zip(bodies).zip(wishes) {
                let handling =
                    &self.handlings[usize::from(world.units.identity[unit].kind.number())];
                (*body, *wish) = stride(unit, &movers.of[unit], world, handling.as_ref(), seconds);
            }
        };
        if self.units.len() > BATCH {
            self.units
                .par_chunks(BATCH)
                .zip(self.bodies.par_chunks_mut(BATCH))
                .zip(self.wishes.par_chunks_mut(BATCH))
                .for_each(steer);
        } else {
            steer(((&self.units, &mut self.bodies), &mut self.wishes));
        }
    }

    /// The separate phase: keeps bodies apart, moves the units and lets them look around.
    pub fn separate(&mut self, world: &mut World, movers: &mut Movers, standing: &mut Standing) {
        let awake = self.units.len();
        if awake == 0 {
            return;
        }
        if awake < world.units.count() {
            self.gather_sleepers(world, movers);
        }
        self.solver
            .separate(&mut self.bodies, &Walls { world, units: &self.units, wishes: &self.wishes });

        let turns = Turns::now(world);
        self.currents.clear(world.grid.bounds());
        self.lookers.clear();
        for (index, ((&unit, body), wish)) in
            self.units.iter().zip(&self.bodies).zip(&self.wishes).enumerate()
        {
            self.currents.add(body.to, wish.current);
            if index >= awake && body.to == body.from {
                continue;
            }
            world.step_to(unit, body.to);
            world.units.facing[unit] = wish.facing;
            if wish.heading != Vec2::ZERO
                && body.layer.is_some()
                && turns.include(unit.row() as u32)
            {
                self.lookers.push(index as u32);
            }
            if !wish.is_routine {
                after_step(
                    unit,
                    body.to == body.from && wish.heading == Vec2::ZERO,
                    world,
                    movers,
                    standing,
                );
            }
        }
        let lookout = Lookout {
            world,
            units: &self.units,
            bodies: &self.bodies,
            wishes: &self.wishes,
            neighbours: &self.solver,
            currents: &self.currents,
        };
        self.findings.look_around(lookout, &self.lookers, movers);
    }

    fn gather_sleepers(&mut self, world: &World, movers: &Movers) {
        self.chunks.resize(world.index.chunk_count(), Chunk::default());
        for chunk in self.bodies.iter().map(|body| world.index.chunk_at(body.from)) {
            if self.chunks[chunk].awake == 0 {
                self.occupied.push(chunk);
            }
            self.chunks[chunk].awake += 1;
        }
        let margin = MARGIN + (2.0 * world.largest_radius) as i32;
        for chunk in self
            .occupied
            .iter()
            .flat_map(|&home| world.index.chunks_in(world.index.tiles_of(home).grown(margin)))
        {
            let (tally, residents) = (&mut self.chunks[chunk], world.index.residents(chunk));
            if residents.len() > tally.awake as usize
                && !std::mem::replace(&mut tally.is_gathered, true)
            {
                self.gathered.push(chunk);
                for unit in residents
                    .iter()
                    .map(|resident| resident.unit)
                    .filter(|&unit| !movers.is_awake(unit) && collides(world, unit))
                {
                    let (body, wish) = standing_body(
                        unit,
                        &movers.of[unit],
                        false,
                        world,
                        world.settings.tick_seconds(),
                    );
                    self.units.push(unit);
                    self.bodies.push(body);
                    self.wishes.push(wish);
                }
            }
        }
        for chunk in self.occupied.drain(..).chain(self.gathered.drain(..)) {
            self.chunks[chunk] = Chunk::default();
        }
    }
}

/// A structure on the ground is a wall rather than a body.
#[inline]
pub(crate) fn collides(world: &World, unit: UnitId) -> bool {
    let body = &world.units.body[unit];
    body.layer.is_some() && (!body.structure || body.flying)
}

/// Lets lapse what is over, and puts a unit to sleep if it neither moved nor wants to.
fn after_step(
    unit: UnitId,
    is_still: bool,
    world: &World,
    movers: &mut Movers,
    standing: &mut Standing,
) {
    let mover = movers.wake(unit);
    mover.yielding.take_if(|yielding| yielding.until <= world.tick);
    mover.face.take_if(|face| is_still && *face == world.units.facing[unit]);
    restamp(unit, mover, is_still || mover.anchored || mover.bearing.stalled, world, standing);
    if is_still && mover.yielding.is_none() && mover.face.is_none() {
        movers.put_to_sleep(unit);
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
                .filter(|centre| centre.distance_squared(position) < 0.04)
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
    wishes: &'a [Wish],
}

impl Surroundings for Walls<'_> {
    #[inline]
    fn slide(&self, body: usize, from: Vec2, to: Vec2) -> Vec2 {
        if self.wishes[body].is_in_the_open {
            return to;
        }
        let body = &self.world.units.body[self.units[body]];
        self.world.grid.footing(body.footing).slide(from, to, body.radius)
    }

    #[inline]
    fn are_friends(&self, one: u8, other: u8) -> bool {
        one == other || self.world.relations.allies(Team::new(one)).contains(Team::new(other))
    }
}
