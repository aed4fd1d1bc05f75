//! Faults in what a scenario plans. All that can be known at the start is refused then.

use std::collections::BTreeMap;

use warband_model::limits::MAX_QUEUE;
use warband_model::{Actor, Error, InvalidValue, Order, Queueing, SquadId};
use warband_orders::{Orders, check_order};
use warband_scenario::{EndCondition, Ending, Entry, Scenario, ScriptedOrder, Spawner, TimedOrder};
use warband_units::World;

use crate::built_in;

/// What a scenario's plans are held against, once its squads are in the world.
pub(crate) struct Stage<'a> {
    pub world: &'a World,
    pub orders: &'a Orders,
    pub squads: &'a [SquadId],
}

impl Stage<'_> {
    pub fn check(&self, scenario: &Scenario) -> Result<(), (Entry, Error)> {
        each(&scenario.orders, Entry::Order, |timed| self.timed_order(timed))?;
        check_queues(&scenario.orders)?;
        each(&scenario.edits, Entry::Edit, |edit| self.world.check_paint(edit.area, edit.terrain))?;
        each(&scenario.spawners, Entry::Spawner, |spawner| self.spawner(spawner))?;
        each(&scenario.endings, Entry::Ending, |ending| self.ending(ending))
    }

    fn timed_order(&self, timed: &TimedOrder) -> Result<(), Error> {
        self.order(Some(self.squad(timed.squad)?.into()), &timed.order)
    }

    fn spawner(&self, spawner: &Spawner) -> Result<(), Error> {
        for (name, value) in [("every", spawner.every), ("count", spawner.count)] {
            if value == 0 {
                return Err(InvalidValue::new(name, "must be at least 1").into());
            }
        }
        self.world.kinds_in(&spawner.squad)?;
        spawner.order.as_ref().map_or(Ok(()), |order| self.order(None, order))
    }

    fn ending(&self, ending: &Ending) -> Result<(), Error> {
        match ending.condition {
            EndCondition::SquadDead(index) => self.squad(index).map(drop),
            EndCondition::KindDead(kind) => self.world.check_kind(kind).map(drop),
            _ => Ok(()),
        }
    }

    fn order(&self, actor: Option<Actor>, order: &ScriptedOrder) -> Result<(), Error> {
        if let ScriptedOrder::Custom { name, arguments } = order {
            return self.orders.parse(name, arguments).map(drop);
        }
        // Every squad is still alive, so only an index can be at fault here.
        let order = built_in(order, self.squads, self.world).ok_or_else(no_such_squad)?;
        check_order(self.world, actor, order)
    }

    fn squad(&self, index: usize) -> Result<SquadId, Error> {
        self.squads.get(index).copied().ok_or_else(no_such_squad)
    }
}

/// Refuses a spawner for which the terrain has no room, in a world that has no units yet. One that
/// an edit comes before may have room by then.
pub(crate) fn check_room(scenario: &Scenario, empty: &World) -> Result<(), (Entry, Error)> {
    let first_edit = scenario.edits.iter().map(|edit| edit.tick).min();
    // Looking for room leaves traces, which must not become part of the game.
    let mut trial = None;
    each(&scenario.spawners, Entry::Spawner, |spawner| match first_edit {
        Some(edit) if edit <= spawner.last_tick() => Ok(()),
        _ => trial.get_or_insert_with(|| empty.clone()).check_squad(&spawner.squad),
    })
}

/// Refuses more orders for one squad at one tick than even an empty queue holds.
fn check_queues(orders: &[TimedOrder]) -> Result<(), (Entry, Error)> {
    let mut lengths = BTreeMap::new();
    each(orders, Entry::Order, |timed| {
        let length: &mut usize = lengths.entry((timed.tick, timed.squad)).or_default();
        let replaces =
            timed.queueing == Queueing::Replace || timed.order == ScriptedOrder::Plain(Order::Stop);
        *length = if replaces { 1 } else { *length + 1 };
        let too_many = Error::TooMany { what: "orders in one queue", limit: MAX_QUEUE };
        if *length > MAX_QUEUE { Err(too_many) } else { Ok(()) }
    })
}

fn each<T>(
    list: &[T],
    entry: fn(usize) -> Entry,
    mut check: impl FnMut(&T) -> Result<(), Error>,
) -> Result<(), (Entry, Error)> {
    let placed = |(index, item)| check(item).map_err(|error| (entry(index), error));
    list.iter().enumerate().try_for_each(placed)
}

fn no_such_squad() -> Error {
    InvalidValue::new("squad", "must be an index into the scenario's squads").into()
}
