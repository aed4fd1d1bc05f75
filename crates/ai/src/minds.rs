//! The state of all minds, and their parts of the tick.

use std::collections::BTreeMap;
use std::ops::Bound::{Excluded, Included, Unbounded};
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use warband_behavior::Status;
use warband_digest::Digested;
use warband_model::{
    Actor, CueId, Error, Event, InvalidValue, Outcome, SquadId, Team, Tick, UnitId,
};
use warband_orders::Orders;
use warband_scenario::{DayCycle, FileError, Hour, Scenario, TimeOfDay};
use warband_units::facts::require;
use warband_units::{Notice, World};

use crate::book::{Book, Library, Mind, Plans};
use crate::budget::{Arrears, Budget, ThinkingWork};
use crate::census::Census;
use crate::spawners::Spawners;
use crate::thought::{Bearing, Commons};
use crate::{Controls, Cue, MindView, Thought};

/// Every mind, the day and the random spawners. After deserializing, call [`Minds::check`] and
/// [`Minds::recompile`].
#[derive(Clone, Serialize, Deserialize)]
pub struct Minds {
    plans: Digested<Arc<Plans>>,
    #[serde(skip)]
    library: Arc<Library>,
    minds: BTreeMap<UnitId, Mind>,
    commons: Commons,
    day: Option<DayCycle>,
    player: Team,
    kills: u32,
    spawners: Spawners,
    #[serde(default)]
    arrears: Arrears,
}

impl Minds {
    /// Compiles a scenario's minds and scatters what is there from the start. `squads` are the ids
    /// of its squads. A scenario with no use for any of this gets `None`.
    pub fn stage(
        scenario: &Scenario,
        world: &mut World,
        orders: &Orders,
        squads: &[SquadId],
    ) -> Result<Option<Self>, FileError> {
        let Scenario { minds, random_spawners, hero, day, player, .. } = scenario;
        if minds.is_empty() && random_spawners.is_empty() && hero.is_none() && day.is_none() {
            return Ok(None);
        }
        let hero = hero.and_then(|index| Some(world.squads().get(*squads.get(index)?)?.commander));
        let plans = Digested::new(Arc::new(Plans::of(scenario)));
        let mut minds = Self {
            library: Arc::new(Library::compile(&plans, world, orders)?),
            plans,
            minds: BTreeMap::new(),
            commons: Commons { hero, ..Commons::default() },
            day: *day,
            player: *player,
            kills: 0,
            arrears: Arrears::default(),
            spawners: Spawners::new(random_spawners, world)
                .map_err(|error| FileError::new("random_spawners", error))?,
        };
        minds.follow_up(world);
        for unit in world.units().ids() {
            minds.adopt(unit, world);
        }
        Ok(Some(minds))
    }

    /// Compiles the trees again, since code is not saved.
    pub fn recompile(&mut self, world: &World, orders: &Orders) -> Result<(), Error> {
        let library = Library::compile(&self.plans, world, orders);
        self.library = Arc::new(library.map_err(|error| Error::Unreadable(error.to_string()))?);
        Ok(())
    }

    /// Refuses minds that do not fit a world.
    pub fn check(&self, world: &World) -> Result<(), Error> {
        let has_row = |&unit: &UnitId| world.units().body.get(unit).is_some();
        let is_sound = |(&unit, Mind { bearing, .. }): (&UnitId, &Mind)| {
            let Bearing { velocity, limp, them, controls, .. } = bearing;
            has_row(&unit)
                && them.iter().all(has_row)
                && [*velocity, controls.stick]
                    .iter()
                    .chain(&controls.aim)
                    .all(|vector| vector.is_finite())
                && limp.is_finite()
        };
        require(self.minds.iter().all(is_sound) && self.commons.hero.iter().all(has_row), "minds")?;
        self.spawners.check(world)
    }

    /// The think phase: every mind on the map runs for one tick, as far as the budget for looks
    /// reaches. Plans may make so many A* `expansions`. The minds of the dead are stopped, and of units
    /// that have changed their kind.
    pub fn think(
        &mut self,
        world: &mut World,
        orders: &mut Orders,
        expansions: u32,
    ) -> ThinkingWork {
        self.adopt_newcomers(world);
        let time = self.time_of_day(world);
        let (commons, census) = (&mut self.commons, &mut Census::default());
        let (mut budget, mut gone) =
            (Budget::new(self.arrears, expansions, self.minds.len()), Vec::new());
        let first = self.arrears.first_in_line.unwrap_or(UnitId::from_number(0));
        for turns in [(Included(first), Unbounded), (Unbounded, Excluded(first))] {
            for (&id, Mind { kind, run, has_ended, agenda, bearing }) in self.minds.range_mut(turns)
            {
                let Some(&Book { ref tree, ref tasks, autonomous, reads_them }) =
                    self.library.book(*kind)
                else {
                    gone.push(id);
                    continue;
                };
                let is_alive = world.view().unit(id).is_some_and(|unit| unit.kind_id() == *kind);
                let (facing, budget) = (world.units().facing[id], &mut budget);
                let mut thought = Thought {
                    world,
                    orders,
                    commons,
                    census,
                    budget,
                    bearing,
                    reads_them,
                    time,
                    id,
                    facing,
                    stride: None,
                };
                if !is_alive {
                    agenda.stop(tasks, &mut thought);
                    tree.iter().for_each(|tree| tree.stop(run, &mut thought));
                    gone.push(id);
                } else if thought.body().on_map
                    && !thought.world.is_stunned(id)
                    && thought.budget.admits(id, *kind)
                {
                    agenda.tick(tasks, &mut thought);
                    if let Some(tree) = tree.as_ref().filter(|_| !*has_ended) {
                        *has_ended = tree.tick(run, &mut thought) != Status::Running;
                    }
                    thought.conclude(autonomous);
                }
            }
        }
        gone.iter().for_each(|id| _ = self.minds.remove(id));
        self.adopt_newcomers(world);
        let work;
        (work, self.arrears) = budget.close();
        work
    }

    /// After a step, while its events are still in the world: counts kills, tells minds which
    /// orders were carried out, and lets the random spawners work.
    pub fn follow_up(&mut self, world: &mut World) {
        for event in world.events() {
            match *event {
                Event::Died { team, killer: Some(killer), .. } => {
                    let is_players =
                        world.view().unit(killer).map(|unit| unit.team()) == Some(self.player);
                    self.kills = self.kills.saturating_add(u32::from(
                        is_players && world.relations().enemies(self.player).contains(team),
                    ));
                }
                Event::OrderEnded {
                    order,
                    actor: Actor::Unit(unit),
                    outcome: Outcome::Done,
                    ..
                } => {
                    self.minds.entry(unit).and_modify(|mind| mind.bearing.done = Some(order));
                }
                _ => {}
            }
        }
        self.spawners.work(world, self.kills, self.time_of_day(world), self.commons.hero);
    }

    /// Whether a random spawner has yet to bring units of a team.
    pub fn expects(&self, team: Team) -> bool {
        self.spawners.expects(team)
    }

    /// The latest announcement of a random spawner, and when it was made.
    pub fn announcement(&self) -> Option<(Tick, &str)> {
        self.spawners.announcement()
    }

    /// The scenario's hero, alive or not.
    pub fn hero(&self) -> Option<UnitId> {
        self.commons.hero
    }

    /// How many enemies the player's units have killed.
    pub fn kills(&self) -> u32 {
        self.kills
    }

    /// The time of day, if there are days.
    pub fn hour(&self, world: &World) -> Option<Hour> {
        self.day.map(|day| day.at(world.tick(), world.settings()))
    }

    /// What a cue asks for.
    pub fn cue(&self, cue: CueId) -> Option<&Cue> {
        self.library.cues.get(cue.number() as usize)
    }

    /// A unit's tasks and trees.
    pub fn view(&self, unit: UnitId) -> Option<MindView<'_>> {
        let mind = self.minds.get(&unit)?;
        Some(MindView { book: self.library.book(mind.kind)?, mind })
    }

    fn time_of_day(&self, world: &World) -> TimeOfDay {
        self.hour(world).map_or(TimeOfDay::Day, |hour| hour.time)
    }

    fn adopt_newcomers(&mut self, world: &World) {
        for &notice in world.notices() {
            if let Notice::Spawned(unit) = notice {
                self.adopt(unit, world);
            }
        }
    }

    /// The mind of a living unit whose kind has one, which is made if it is new.
    fn adopt(&mut self, unit: UnitId, world: &World) -> Option<&mut Mind> {
        let kind = world.view().unit(unit)?.kind_id();
        self.library.book(kind)?;
        Some(self.minds.entry(unit).or_insert_with(|| Mind { kind, ..Mind::default() }))
    }
}

/// Sets the controls that a unit's tree reads.
pub fn control(
    minds: Option<&mut Minds>,
    world: &World,
    unit: UnitId,
    controls: Controls,
) -> Result<(), Error> {
    world.check_unit(unit)?;
    if !(controls.stick.is_finite() && controls.aim.is_none_or(|aim| aim.is_finite())) {
        return Err(InvalidValue::new("controls", "must hold finite numbers").into());
    }
    let mind = minds.and_then(|minds| minds.adopt(unit, world));
    mind.ok_or_else(|| InvalidValue::new("unit", "has no mind to read controls"))?
        .bearing
        .controls = controls;
    Ok(())
}
