//! One order for any list of units, as a player gives it by a box and a click.

use std::collections::{BTreeMap, BTreeSet};

use glam::Vec2;
use warband_formation::SPACING;
use warband_model::{Actor, Destination, Error, Order, OrderId, Queueing, SquadId, UnitId};
use warband_units::World;

use crate::Orders;
use crate::deployment::{Block, deploy};
use crate::validation::check_order;

/// The selected members of one squad.
struct Group {
    squad: SquadId,
    units: Vec<UnitId>,
    /// Who has the order; `None` for a squad that is yet to be formed.
    actor: Option<Actor>,
    /// Whose queue holds what they are doing now.
    director: Actor,
}

impl Orders {
    /// Gives an order to each group of a selection, or if it is refused to none.
    pub fn give_to_selection(
        &mut self,
        world: &mut World,
        units: &[UnitId],
        order: Order,
        queueing: Queueing,
    ) -> Result<Vec<(Actor, OrderId)>, Error> {
        check_order(world, None, order)?;
        let queueing = if order == Order::Stop { Queueing::Replace } else { queueing };
        let groups = self.groups_of(world, units, order);
        groups.iter().try_for_each(|group| self.check_room(group.director, queueing))?;
        let blocks: Vec<Block> =
            groups.iter().map(|group| self.block(world, group, queueing)).collect();
        let places = destination_of(order)
            .map(|destination| (destination.point, deploy(&blocks, destination)));
        let give = |(index, group): (usize, &Group)| {
            let actor = group
                .actor
                .map_or_else(|| world.form_squad("", &group.units).map(Actor::from), Ok)?;
            // A unit goes back to its squad's orders by itself, once it has been interrupted.
            if actor != group.director
                && (queueing == Queueing::Append
                    || queueing == Queueing::Interrupt && group.actor.is_none())
            {
                self.copy_queue(world, group.director, actor);
            }
            let order = places.as_ref().map_or(order, |(point, places)| {
                let mut place = places[index];
                place.point = in_view_of(world, group.units[0], *point, place.point);
                with_destination(order, place)
            });
            self.give(world, actor, order, queueing).map(|id| (actor, id))
        };
        groups.iter().enumerate().map(give).collect()
    }

    /// Those who are gone, structures that would have to move, and the order's own target are left out.
    fn groups_of(&self, world: &World, units: &[UnitId], order: Order) -> Vec<Group> {
        let moves = destination_of(order).is_some() || matches!(order, Order::Follow(_));
        let can_obey = |&unit: &UnitId| {
            world.units().contains(unit)
                && !(moves && world.units().body[unit].structure)
                && check_order(world, Some(unit.into()), order).is_ok()
        };
        let mut by_squad: BTreeMap<SquadId, Vec<UnitId>> = BTreeMap::new();
        for unit in units.iter().copied().filter(can_obey).collect::<BTreeSet<_>>() {
            by_squad.entry(world.units().identity[unit].squad).or_default().push(unit);
        }
        let group = |(squad, units): (SquadId, Vec<UnitId>)| {
            let actor = match units[..] {
                _ if units.len() == world.members_of(&squad.into()).len() => Some(squad.into()),
                [unit] => Some(unit.into()),
                _ => None,
            };
            let director =
                actor.filter(|&actor| self.queue(actor).next().is_some()).unwrap_or(squad.into());
            Group { squad, units, actor, director }
        };
        let is_another = |group: &Group| {
            group.actor != Some(group.squad.into())
                || check_order(world, group.actor, order).is_ok()
        };
        by_squad.into_iter().map(group).filter(is_another).collect()
    }

    fn block(&self, world: &World, group: &Group, queueing: Queueing) -> Block {
        let kinds = || group.units.iter().map(|&unit| world.kind_of(unit));
        let centre = group.units.iter().map(|&unit| world.units().position[unit]).sum::<Vec2>()
            / group.units.len() as f32;
        let earlier = self.queue(group.director).filter(|_| queueing == Queueing::Append);
        Block {
            from: earlier
                .filter_map(|queued| destination_of(queued.order?))
                .last()
                .map_or(centre, |last| last.point),
            side: SPACING * kinds().map(|kind| kind.radius * kind.radius).sum::<f32>().sqrt(),
            room: SPACING * kinds().map(|kind| kind.radius).fold(0.0, f32::max),
            has_melee: kinds().flat_map(|kind| &kind.attacks).any(|attack| attack.melee),
        }
    }

    /// Gives an actor that leaves a squad's orders a copy of each, under an id of its own.
    fn copy_queue(&mut self, world: &mut World, from: Actor, to: Actor) {
        for entry in self.queues.get(&from).into_iter().flat_map(|queue| queue.iter()) {
            self.pending.file(to, Queueing::Append, entry.order, entry.command.clone());
        }
        self.enqueue(world);
    }
}

/// A group's place, drawn in towards the point that was asked for until no wall is between them.
fn in_view_of(world: &World, unit: UnitId, asked: Vec2, place: Vec2) -> Vec2 {
    let (nav_layer, radius) = (world.nav_layer_of(unit), world.units().body[unit].radius);
    let is_in_view = |&point: &Vec2| {
        world.check_point(point).is_ok() && nav_layer.is_clear(asked, point, radius / 8.0)
    };
    [1.0, 0.75, 0.5, 0.25]
        .map(|share| asked.lerp(place, share))
        .into_iter()
        .find(is_in_view)
        .unwrap_or(asked)
}

fn destination_of(order: Order) -> Option<Destination> {
    match order {
        Order::Move(destination) | Order::AttackMove(destination) => Some(destination),
        Order::Patrol(point) => Some(Destination::new(point)),
        _ => None,
    }
}

fn with_destination(order: Order, destination: Destination) -> Order {
    match order {
        Order::AttackMove(_) => Order::AttackMove(destination),
        Order::Patrol(_) => Order::Patrol(destination.point),
        _ => Order::Move(destination),
    }
}
