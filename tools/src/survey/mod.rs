//! A scenario set up by the engine's own code, and looked over for problems.

mod chokepoints;
mod placement;
mod problem;
mod ramps;
mod reach;
mod regions;

use warband_grid::{Grid, Mobility, NavLayer};
use warband_model::{Kind, MovementClass, SquadId};
use warband_scenario::{Entry, Scenario};
use warband_units::World;
use warband_view::Look;

pub use self::chokepoints::{Chokepoint, chokepoints};

pub use self::problem::{Fault, Problem, Severity};
use self::reach::Reach;
pub use self::regions::{Region, regions};
use crate::{Error, Result};

/// A scenario's squads where the engine puts them, and what is wrong with the whole.
pub struct Survey {
    pub(crate) world: World,
    /// For each of the scenario's squads its id, unless it found no room.
    pub(crate) squads: Vec<Option<SquadId>>,
    /// The terrain with no structures on it.
    bare: Grid,
    problems: Vec<Problem>,
}

impl Survey {
    /// Sets a scenario up and checks it, in time proportional to the map.
    pub fn new(scenario: &Scenario) -> Result<Self> {
        let Scenario { map, rules, settings, seed, .. } = scenario;
        let mut world =
            World::new(map.clone(), rules.clone(), *settings, *seed).map_err(Error::refused)?;
        for &(one, other, relation) in &scenario.relations {
            world.set_relation(one, other, relation).map_err(Error::refused)?;
        }
        let bare = world.grid().clone();
        let mut problems = Vec::new();
        let squads: Vec<Option<SquadId>> = (scenario.squads.iter().enumerate())
            .map(|(index, plan)| {
                placement::spawn(&mut world, plan, Entry::Squad(index), &mut problems)
            })
            .collect();
        for (index, squad) in squads.iter().enumerate() {
            let check =
                |id| placement::check(&world, id, &scenario.squads[index], Entry::Squad(index));
            problems.extend(squad.and_then(check));
        }
        for spawner in &scenario.random_spawners {
            problems.extend(placement::check_scatter(&mut world, spawner));
        }
        let mut survey = Self { world, squads, bare, problems };
        survey.check_ways(scenario);
        let cut_off = regions::cut_off(survey.nav_layer(MovementClass::GROUND, 1).nodes());
        survey.problems.extend(cut_off);
        survey.problems.extend(ramps::flat_ramps(map));
        survey.problems.extend(rules.kinds().iter().filter_map(check_look));
        survey.problems.sort_by_key(|problem| problem.severity);
        Ok(survey)
    }

    /// Errors first, then warnings.
    pub fn problems(&self) -> &[Problem] {
        &self.problems
    }

    /// The terrain, without structures, as a body `size` tiles wide meets it. For a class that
    /// does not exist, everything is blocked.
    pub fn nav_layer(&mut self, class: &str, size: u8) -> &NavLayer {
        let (class, radius) = (self.world.rules().class(class), f32::from(size) / 2.0);
        let nowhere = || Mobility::new(Default::default(), radius);
        nav_layer_of(&mut self.bare, &class.map_or_else(nowhere, |class| mobility(class, radius)))
    }

    fn check_ways(&mut self, scenario: &Scenario) {
        let mut reach = Reach::new(scenario, &self.world, &self.squads, &mut self.bare);
        for (index, timed) in scenario.orders.iter().enumerate() {
            if let Some(squad) = self.squads.get(timed.squad).copied().flatten() {
                self.problems.extend(reach.order(
                    &self.world,
                    squad,
                    &timed.order,
                    Entry::Order(index),
                ));
            }
        }
        for (index, spawner) in scenario.spawners.iter().enumerate() {
            let (entry, mut later) = (Entry::Spawner(index), self.world.clone());
            for edit in scenario.edits.iter().filter(|edit| edit.tick <= spawner.tick) {
                // An edit that the game would refuse changes nothing.
                later.paint(edit.area, edit.terrain).ok();
            }
            let Some(squad) =
                placement::spawn(&mut later, &spawner.squad, entry, &mut self.problems)
            else {
                continue;
            };
            self.problems.extend(placement::check(&later, squad, &spawner.squad, entry));
            self.problems.extend(match &spawner.order {
                Some(order) => reach.order(&later, squad, order, entry),
                None => reach.anyone(&later, squad, entry),
            });
        }
    }
}

fn check_look(kind: &Kind) -> Option<Problem> {
    let look = kind.look.as_deref().filter(|&look| Look::names().all(|name| name != look))?;
    let known = Vec::from_iter(Look::names()).join(", ");
    let message = format!("`{}` asks for the look `{look}`, which is none of {known}", kind.name);
    Some(Problem::new(Fault::UnknownLook, glam::Vec2::ZERO, None, message))
}

fn mobility(class: &MovementClass, radius: f32) -> Mobility {
    let mut mobility = Mobility::new(class.costs.clone(), radius);
    mobility.airborne = class.flying;
    mobility
}

fn nav_layer_of<'g>(grid: &'g mut Grid, mobility: &Mobility) -> &'g NavLayer {
    let id = grid.nav_layer_for(mobility);
    grid.nav_layer(id)
}
