//! Works out the steps of one patch, from wishes to contacts to looks, while it is in the cache.

use glam::Vec2;

use warband_model::{Team, UnitId};
use warband_separation::{Body, Solver, Surroundings};
use warband_units::{Key, World};

use super::patches::Patch;
use crate::beat::Turns;
use crate::mover::Movers;
use crate::stride::{Aim, Strider, Wish};
use crate::traffic::{Currents, Findings, Lookout};

#[derive(Clone, Copy, Debug)]
pub(super) struct Step {
    pub unit: UnitId,
    pub to: Vec2,
    pub facing: Vec2,
}

/// What is to be applied once every patch has been worked out.
#[derive(Debug, Default)]
pub(super) struct Results {
    pub steps: Vec<Step>,
    /// Those who do more than walk on, and whether each neither moved nor wants to.
    pub unsettled: Vec<(UnitId, bool)>,
    pub findings: Findings,
}

/// One thread's memory to reuse.
#[derive(Debug, Default)]
pub(super) struct Workbench {
    /// The patch's own, and then those on its border.
    units: Vec<UnitId>,
    bodies: Vec<Body>,
    wishes: Vec<Wish>,
    aims: Vec<Aim>,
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
        self.wish(movers, strider);
        self.solver
            .separate(&mut self.bodies, &Walls { world, units: &self.units, wishes: &self.wishes });
        self.note_steps(&patch.own, &mut patch.results, Turns::now(world), movers);
        self.look_around(world, movers, &mut patch.results.findings);
    }

    fn wish(&mut self, movers: &Movers, strider: Strider<'_>) {
        let Self { units, bodies, wishes, aims, .. } = self;
        bodies.resize(units.len(), Body::new(Vec2::ZERO, 0.0, 0.0));
        wishes.resize(units.len(), Wish::default());
        aims.resize(units.len(), Aim::default());
        let (bodies, wishes) = (&mut bodies[..units.len()], &mut wishes[..units.len()]);
        for (index, (&unit, aim)) in units.iter().zip(aims.iter_mut()).enumerate() {
            *aim = strider.aim(
                unit,
                &movers.of[unit],
                movers.is_awake(unit),
                &mut bodies[index],
                &mut wishes[index],
            );
        }
        for (aim, (body, wish)) in aims.iter().zip(bodies.iter_mut().zip(wishes.iter_mut())) {
            strider.step(aim, body, wish);
        }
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
            if !wish.is_routine {
                if body.to == body.from && !movers.is_awake(unit) {
                    continue;
                }
                results.unsettled.push((unit, body.to == body.from && wish.heading == Vec2::ZERO));
            }
            results.steps.push(Step { unit, to: body.to, facing: wish.facing });
            // Whose turn it is cannot be predicted, so this has no branch.
            self.lookers[lookers] = index;
            lookers += usize::from(turns.include(unit.row() as u32));
        }
        self.lookers.truncate(lookers);
    }

    fn look_around(&mut self, world: &World, movers: &Movers, findings: &mut Findings) {
        let Self { units, bodies, wishes, solver, currents, lookers, .. } = self;
        currents
            .survey(bodies.iter().zip(wishes.iter()).map(|(body, wish)| (body.to, wish.current)));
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
