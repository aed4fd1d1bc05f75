//! Works out the steps of one patch, from wishes to contacts to looks, while it is in the cache.

use glam::Vec2;

use warband_model::{Team, UnitId};
use warband_separation::{Body, Solver, Surroundings};
use warband_units::{CHUNK_SIDE, Key, Resident, World};
use wide::f32x4;

use super::patches::Patch;
use crate::beat::Turns;
use crate::mover::Movers;
use crate::points::LANES;
use crate::stride::{Strider, Wish};
use crate::traffic::{Current, Currents, Findings, Lookout};

#[derive(Clone, Copy, Debug)]
pub(super) struct Step {
    pub unit: UnitId,
    pub to: Vec2,
    /// Zero if as before.
    pub facing: Vec2,
}

/// What is to be applied once every patch has been worked out.
#[derive(Debug, Default)]
pub(super) struct Results {
    pub steps: Vec<Step>,
    /// Those who do more than walk on, and whether each neither moved nor wants to.
    pub unsettled: Vec<(UnitId, bool)>,
    /// Those who step into another chunk of the area index, from where and to where.
    pub crossings: Vec<(Resident, Vec2, Vec2)>,
    pub findings: Findings,
}

impl Results {
    pub fn clear(&mut self) {
        self.steps.clear();
        self.unsettled.clear();
        self.crossings.clear();
        self.findings.clear();
    }
}

/// One thread's memory to reuse.
#[derive(Debug, Default)]
pub(super) struct Workbench {
    /// The patch's own, and then those on its border.
    units: Vec<UnitId>,
    bodies: Vec<Body>,
    wishes: Vec<Wish>,
    solver: Solver,
    currents: Currents,
    lookers: Vec<usize>,
}

impl Workbench {
    pub fn work(
        &mut self,
        patch: &mut Patch,
        world: &World,
        movers: &Movers,
        strider: Strider<'_>,
    ) {
        self.units.clear();
        self.units.extend(patch.own.iter().chain(&patch.border));
        self.wish(strider);
        self.solver
            .separate(&mut self.bodies, &Walls { world, units: &self.units, wishes: &self.wishes });
        self.note_steps(&patch.own, &mut patch.results, Turns::now(world), movers);
        self.look_around(world, movers, &mut patch.results.findings);
    }

    #[inline(never)]
    fn wish(&mut self, strider: Strider<'_>) {
        let Self { units, bodies, wishes, .. } = self;
        let Some(&last) = units.last() else { return bodies.clear() };
        // The last unit fills the spare lanes.
        let count = units.len();
        units.resize(count.next_multiple_of(LANES), last);
        bodies.resize(units.len(), Body::new(Vec2::ZERO, 0.0, 0.0));
        wishes.resize(units.len(), Wish::default());
        let outputs = bodies.as_chunks_mut().0.iter_mut().zip(wishes.as_chunks_mut().0);
        for (units, (bodies, wishes)) in units.as_chunks().0.iter().zip(outputs) {
            strider.stride(units, bodies, wishes);
        }
        bodies.truncate(count);
        for (&unit, (body, wish)) in units.iter().zip(bodies.iter_mut().zip(wishes)) {
            strider.mind_walls(unit, body, wish);
        }
    }

    /// Also lists those whose turn it is to look around.
    fn note_steps(&mut self, own: &[UnitId], results: &mut Results, turns: Turns, movers: &Movers) {
        self.lookers.resize(own.len() + 1, 0);
        let mut lookers = 0;
        for (index, ((&unit, body), wish)) in
            own.iter().zip(&self.bodies).zip(&self.wishes).enumerate()
        {
            if !wish.manner.is_routine {
                if body.to == body.from && !movers.is_awake(unit) {
                    continue;
                }
                results.unsettled.push((unit, body.to == body.from && wish.heading == Vec2::ZERO));
            }
            results.steps.push(Step { unit, to: body.to, facing: wish.facing });
            if leaves_chunk(body) {
                results.crossings.push((
                    Resident { unit, team: Team::new(body.side) },
                    body.from,
                    body.to,
                ));
            }
            // Whose turn it is cannot be predicted, so this has no branch.
            self.lookers[lookers] = index;
            lookers += usize::from(turns.include(unit.row() as u32));
        }
        self.lookers.truncate(lookers);
    }

    fn look_around(&mut self, world: &World, movers: &Movers, findings: &mut Findings) {
        let Self { units, bodies, wishes, solver, currents, lookers, .. } = self;
        currents.survey(
            bodies.iter().zip(wishes.iter()).map(|(body, wish)| (body.to, Current::of(body, wish))),
        );
        let lookout = Lookout {
            world,
            movers,
            units,
            bodies,
            wishes,
            neighbours: solver.neighbours(),
            currents,
        };
        lookers.iter().for_each(|&looker| lookout.look_around(looker, findings));
    }
}

#[inline]
fn leaves_chunk(body: &Body) -> bool {
    let ends = f32x4::from([body.from.x, body.from.y, body.to.x, body.to.y]);
    let [x, y, next_x, next_y] = ends.fast_trunc_int().to_array();
    ((x ^ next_x) | (y ^ next_y)) >> CHUNK_SIDE.ilog2() != 0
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
