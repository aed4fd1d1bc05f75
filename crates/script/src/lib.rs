//! What a scenario makes happen as time passes: orders, edits, spawners and endings.
//!
//! This crate is internal and may change in any release. Games use the `warband` crate.
#![forbid(unsafe_code)]

mod check;

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use warband_digest::Digested;
use warband_model::{Error, Event, Order, Queueing, Refusal, SquadId, Target, Team, Tick, report};
use warband_orders::Orders;
use warband_scenario::{
    EndCondition, Ending, Entry, Scenario, ScriptedOrder, Spawner, TimedEdit, TimedOrder,
};
use warband_units::World;

#[derive(Debug, Default, Serialize, Deserialize)]
struct Lines {
    /// The scenario's squads, which its orders name by index.
    squads: Vec<SquadId>,
    /// Both sorted by tick, and otherwise as written.
    orders: Vec<TimedOrder>,
    edits: Vec<TimedEdit>,
    spawners: Vec<Spawner>,
    endings: Vec<Ending>,
}

/// A scenario in play.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Script {
    lines: Digested<Arc<Lines>>,
    /// When which spawner last announced itself.
    announced: Option<(Tick, usize)>,
    ended: Option<usize>,
}

impl Script {
    /// Puts a scenario's squads into a world, and checks what it plans for later.
    pub fn stage(
        scenario: &Scenario,
        world: &mut World,
        orders: &Orders,
    ) -> Result<Self, (Option<Entry>, Error)> {
        for &(one, other, relation) in &scenario.relations {
            world.set_relation(one, other, relation).map_err(|error| (None, error))?;
        }
        check::check_room(scenario, world).map_err(|(entry, error)| (Some(entry), error))?;
        let spawn = |(index, plan)| {
            world.spawn_squad(plan).map_err(|error| (Some(Entry::Squad(index)), error))
        };
        let squads: Vec<SquadId> =
            scenario.squads.iter().enumerate().map(spawn).collect::<Result<_, _>>()?;
        let stage = check::Stage { world, orders, squads: &squads };
        stage.check(scenario).map_err(|(entry, error)| (Some(entry), error))?;

        let mut lines = Lines {
            squads,
            orders: scenario.orders.clone(),
            edits: scenario.edits.clone(),
            spawners: scenario.spawners.clone(),
            endings: scenario.endings.clone(),
        };
        lines.orders.sort_by_key(|order| order.tick);
        lines.edits.sort_by_key(|edit| edit.tick);
        Ok(Self { lines: Digested::new(Arc::new(lines)), announced: None, ended: None })
    }

    /// Does what is due before the step from this tick to the next. What cannot be done is reported
    /// as an event, except that the orders of a squad fall with it.
    pub fn play(&mut self, world: &mut World, orders: &mut Orders) {
        let now = world.tick();
        for edit in due(&self.lines.edits, now, |edit| edit.tick) {
            world.paint(edit.area, edit.terrain).ok();
        }
        for timed in due(&self.lines.orders, now, |order| order.tick) {
            let squad = self.lines.squads.get(timed.squad);
            if let Some(&squad) = squad.filter(|&&squad| world.view().squad(squad).is_some()) {
                self.give(squad, &timed.order, timed.queueing, world, orders);
            }
        }
        for (index, spawner) in
            self.lines.spawners.iter().enumerate().filter(|(_, spawner)| spawner.is_due(now))
        {
            let Ok(squad) = world.spawn_squad(&spawner.squad) else {
                let counts = spawner.squad.units.iter().map(|&(_, count)| count);
                let missing = counts.fold(0, u32::saturating_add);
                world.emit(report::spawner_blocked(index as u32, false, missing));
                continue;
            };
            if let Some(order) = &spawner.order {
                self.give(squad, order, Queueing::Replace, world, orders);
            }
            if spawner.announcement.is_some() {
                self.announced = Some((now, index));
            }
        }
    }

    /// After a step: notes the first ending whose condition holds. The game can go on regardless.
    /// `is_expected` says whether units of a team are still to come from elsewhere.
    pub fn judge(&mut self, world: &World, is_expected: impl Fn(Team) -> bool) {
        let holds = |ending: &Ending| match ending.condition {
            EndCondition::SquadDead(index) => self
                .lines
                .squads
                .get(index)
                .is_some_and(|&squad| world.squads().get(squad).is_none()),
            EndCondition::TeamDead(team) => {
                let is_to_come = |spawner: &Spawner| {
                    spawner.squad.team == team && spawner.last_tick() >= world.tick()
                };
                !self.lines.spawners.iter().any(is_to_come)
                    && !is_expected(team)
                    && world.squads().iter().all(|(_, squad)| squad.team != team)
            }
            EndCondition::Tick(tick) => world.tick() >= tick,
            EndCondition::KindDead(dead) => world
                .events()
                .iter()
                .any(|event| matches!(event, Event::Died { kind, .. } if *kind == dead)),
            _ => false,
        };
        self.ended = self.ended.or_else(|| self.lines.endings.iter().position(holds));
    }

    /// The ids of the scenario's squads, in its order.
    pub fn squads(&self) -> &[SquadId] {
        &self.lines.squads
    }

    /// The first of the scenario's endings to have come about.
    pub fn ending(&self) -> Option<&Ending> {
        self.lines.endings.get(self.ended?)
    }

    /// The latest announcement, and when it was made.
    pub fn announcement(&self) -> Option<(Tick, &str)> {
        let (tick, spawner) = self.announced?;
        Some((tick, self.lines.spawners.get(spawner)?.announcement.as_deref()?))
    }

    fn give(
        &self,
        squad: SquadId,
        order: &ScriptedOrder,
        queueing: Queueing,
        world: &mut World,
        orders: &mut Orders,
    ) {
        let given = match order {
            ScriptedOrder::Custom { name, arguments } => {
                Some((orders.parse(name, arguments)).and_then(|command| {
                    orders.give_stored(world, squad.into(), &command, queueing)
                }))
            }
            _ => built_in(order, &self.lines.squads, world)
                .map(|order| orders.give(world, squad.into(), order, queueing)),
        };
        let reason = match given {
            Some(Ok(_)) => return,
            Some(Err(Error::TooMany { .. })) => Refusal::QueueFull,
            Some(Err(_)) => Refusal::Invalid,
            None => Refusal::TargetGone,
        };
        world.emit(report::order_refused(squad, reason));
    }
}

/// The engine's order for a scenario's, unless it is a custom one or its target is nowhere.
fn built_in(order: &ScriptedOrder, squads: &[SquadId], world: &World) -> Option<Order> {
    Some(match *order {
        ScriptedOrder::Plain(order) => order,
        ScriptedOrder::Attack(target) => Order::Attack(Target::Squad(*squads.get(target)?)),
        ScriptedOrder::ForcedAttack(target) => {
            Order::Attack(Target::Forced((*squads.get(target)?).into()))
        }
        ScriptedOrder::Hunt(target) => {
            Order::Hunt(world.squads().get(*squads.get(target)?)?.commander)
        }
        ScriptedOrder::Follow(target) => Order::Follow((*squads.get(target)?).into()),
        ScriptedOrder::Approach { squad, range } => {
            Order::Approach { target: world.squads().get(*squads.get(squad)?)?.commander, range }
        }
        _ => return None,
    })
}

fn due<T>(sorted: &[T], now: Tick, tick: impl Fn(&T) -> Tick) -> &[T] {
    &sorted[sorted.partition_point(|item| tick(item) < now)
        ..sorted.partition_point(|item| tick(item) <= now)]
}
