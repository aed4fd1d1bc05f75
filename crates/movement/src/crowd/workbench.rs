//! Works out the steps of one patch, from wishes to contacts to looks, while it is in the cache.

use glam::Vec2;
use warband_flight::Handling;
use warband_model::{Team, UnitId};
use warband_separation::{Body, Solver, Surroundings};
use warband_units::{Key, World};

use super::patches::Patch;
use crate::beat::Turns;
use crate::mover::Movers;
use crate::stride::{Wish, standing_body, stride};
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
    solver: Solver,
    currents: Currents,
    lookers: Vec<usize>,
}

impl Workbench {
    /// `handlings` has an entry for each kind.
    pub fn work(
        &mut self,
        patch: &mut Patch,
        world: &World,
        movers: &Movers,
        handlings: &[Option<Handling>],
    ) {
        let Self { units, bodies, wishes, solver, currents, lookers } = self;
        let seconds = world.settings.tick_seconds();
        units.clear();
        units.extend(patch.own.iter().chain(&patch.border));
        bodies.resize(units.len(), Body::new(Vec2::ZERO, 0.0, 0.0));
        wishes.resize(units.len(), Wish::default());
        for ((&unit, body), wish) in units.iter().zip(bodies.iter_mut()).zip(wishes.iter_mut()) {
            let mover = &movers.of[unit];
            (*body, *wish) = if movers.is_awake(unit) {
                stride(
                    unit,
                    mover,
                    world,
                    handlings[usize::from(mover.kind.number())].as_ref(),
                    seconds,
                )
            } else {
                standing_body(unit, mover, false, world, seconds)
            };
        }
        solver.separate(bodies, &Walls { world, units, wishes });

        currents
            .survey(bodies.iter().zip(wishes.iter()).map(|(body, wish)| (body.to, wish.current)));
        let (turns, results) = (Turns::now(world), &mut patch.results);
        lookers.resize(patch.own.len() + 1, 0);
        let mut looker_count = 0;
        for (index, ((&unit, body), wish)) in
            patch.own.iter().zip(bodies.iter()).zip(wishes.iter()).enumerate()
        {
            if !wish.is_routine {
                if body.to == body.from && !movers.is_awake(unit) {
                    continue;
                }
                results.unsettled.push((unit, body.to == body.from && wish.heading == Vec2::ZERO));
            }
            results.steps.push(Step { unit, to: body.to, facing: wish.facing });
            // Whose turn it is cannot be predicted, so this has no branch.
            lookers[looker_count] = index;
            looker_count += usize::from(turns.include(unit.row() as u32));
        }
        let lookout = Lookout {
            world,
            movers,
            units,
            bodies,
            wishes,
            neighbours: solver.neighbours(),
            currents,
        };
        lookers[..looker_count]
            .iter()
            .for_each(|&looker| lookout.look_around(looker, &mut results.findings));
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
