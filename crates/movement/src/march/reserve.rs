//! An attack-move halts behind the ranks of friends who wait for their turn to fight. To march on
//! into them would bring nobody to the enemy, and crush them all.

use glam::Vec2;
use warband_avoidance::Gauge;
use warband_model::UnitId;
use warband_units::Intent;

use super::group::{Group, Member, Scene};
use crate::mover::Mover;
use crate::route::Route;
use crate::state::Task;
use crate::tuning::{DEEPEST_RESERVE, RESERVE_FRONT, RESERVE_GAP, STANDS_IN_RANK};

/// In which line of reserves a march is, from 1 just behind a fight; 0 if its way is not barred.
pub(super) fn line_of(group: &Group, route: &Route, gauge: Gauge, scene: Scene<'_>) -> u8 {
    let is_attacking = |it| matches!(scene.world.directive(it), Some(it) if matches!(it.intent, Intent::AttackMove(_)));
    let line = is_attacking(group.actor).then(|| line_ahead(group, route, gauge, scene)).flatten();
    line.map(|line| line + 1).filter(|&line| line <= DEEPEST_RESERVE).unwrap_or(0)
}

/// The line of those who fill all the width before a march.
fn line_ahead(group: &Group, route: &Route, gauge: Gauge, scene: Scene<'_>) -> Option<u8> {
    let (mut first, mut flank): (Option<&Member>, _) = (None, RESERVE_FRONT.of(gauge));
    for member in
        group.members.iter().filter(|member| member.is_underway() && member.place.is_some())
    {
        flank = flank.max(member.slot.offset.y.abs() - 2.0 * gauge.radius);
        first = first.filter(|it| it.slot.offset.x >= member.slot.offset.x).or(Some(member));
    }
    let (first, world) = (first?, scene.world);
    let (body, place, gap) = (first.body(world), first.place?, RESERVE_GAP.of(gauge));
    let (position, onwards) = (first.position(world), route.station(place).tangent);
    let middle = position + onwards * gap - onwards.perp() * route.offset_of(position, place);
    let line_at = |point: Vec2| {
        let mut nearest = None;
        world.for_each_near(point, gap, world.relations().allies(body.team), |other, _| {
            if body.layer.is_some() && world.units().body[other].layer == body.layer {
                nearest = line_of_unit(other, group, scene).into_iter().chain(nearest).min();
            }
        });
        nearest
    };
    let ground = world.grid().nav_layer(body.nav_layer);
    let is_barred =
        |side: Vec2| !ground.is_clear(middle, side, body.radius) || line_at(side).is_some();
    line_at(middle)
        .filter(|_| [flank, -flank].into_iter().all(|it| is_barred(middle + onwards.perp() * it)))
}

/// The line of a friend who is in the way. Shooters are not, since they make room.
fn line_of_unit(
    unit: UnitId,
    own: &Group,
    Scene { world, movers, interval, .. }: Scene<'_>,
) -> Option<u8> {
    let units = world.units();
    if units.move_override[unit].is_none() {
        let Mover { state, reserve_line, .. } = &movers[unit];
        let is_reserve = *reserve_line > 0 && matches!(state.task(), Task::Waiting(_));
        return (is_reserve && world.director_of(unit) != own.actor).then_some(*reserve_line);
    }
    let step = units.position[unit].distance(units.previous[unit]);
    let stands = step < STANDS_IN_RANK * interval.step(units.body[unit].speed);
    (stands && world.kind_of(unit).attacks.iter().any(|attack| attack.melee)).then_some(0)
}
