//! An idle unit that was moved aside goes back once the others have passed.

use glam::Vec2;
use serde::{Deserialize, Serialize};
use warband_model::{Tick, UnitId};
use warband_units::{Row, Status, World};

use super::Lookout;
use crate::Movement;
use crate::beat::beats;
use crate::mover::Movers;

/// A unit goes back once nobody has passed for this many seconds.
const LINGER: f32 = 0.6;
/// Within this many tiles of its place, a unit that is held up stays where it is.
const NEAR_ENOUGH: f32 = 1.5;

/// Where an idle unit stood before others came by.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Home {
    point: Vec2,
    leave_at: Tick,
    /// Beats of walking since then.
    walked: u16,
}

impl Home {
    pub fn at(point: Vec2, world: &World) -> Self {
        Self { point, leave_at: world.tick().after(world.settings().ticks(LINGER)), walked: 0 }
    }
}

/// A mover is passing an idle unit, which remembers where it stands in case it is shoved.
pub(super) fn alert(movers: &mut Movers, unit: Row, world: &World) {
    let home = &mut movers.attend(unit).home;
    let point = home.map_or(world.units().position[unit], |home| home.point);
    *home = Some(Home::at(point, world));
}

pub(super) fn swap_homes(movers: &mut Movers, unit: Row, other: Row, world: &World) {
    let Some(home) = movers.of[unit].home else { return };
    let point = movers.of[other].home.map_or(world.units().position[other], |home| home.point);
    movers.attend(other).home = Some(home);
    movers.of[unit].home = Some(Home { point, ..home });
}

impl Lookout<'_> {
    /// A like squad mate in the way home. If they swap places, neither has to push past the other.
    pub(super) fn partner_for_swap(&self, index: usize, home: Home) -> Option<Row> {
        let (unit, body, units) = (self.units[index], &self.bodies[index], self.world.units());
        let mut partner = None;
        self.neighbours.for_each_near(
            body.to.move_towards(home.point, body.radius),
            body.radius,
            |other_index| {
                let (other_unit, other) = (self.units[other_index], &self.bodies[other_index]);
                let mover = &self.movers.of[other_unit];
                let other_home = mover.home.map_or(other.to, |home| home.point);
                let is_alike = units.identity[unit].squad == units.identity[other_unit].squad
                    && other.layer == body.layer
                    && (other.radius - body.radius).abs() < 0.3 * body.radius;
                if is_alike
                    && mover.is_idle()
                    && !mover.anchored
                    && units.move_override[other_unit].is_none()
                    && (body.to - other.to).dot(other_home - home.point) > 0.02
                {
                    partner = partner.max(Some(other_unit));
                }
            },
        );
        partner
    }
}

impl Movement {
    /// Once a beat: starts, interrupts or ends a unit's walk home.
    pub(crate) fn bring_home(&mut self, unit: UnitId, world: &World) {
        let mover = &self.movers.of[unit];
        let Some(home) = mover.home else { return };
        let distance = home.point.distance(world.units().position[unit]);
        let is_due = home.leave_at <= world.tick() && mover.yielding.is_none();
        let is_over = distance < 0.03
            || home.walked > if distance < NEAR_ENOUGH { beats(1.4) } else { beats(30.0) }
            || self.walks[unit].as_ref().is_some_and(|walk| {
                walk.status != Status::Underway
                    || distance < NEAR_ENOUGH && walk.stall.beats >= beats(0.4)
            });
        if is_due && !is_over {
            self.start_walk(unit, home.point);
        } else {
            self.end_walk(unit);
        }
        let mover = &mut self.movers.of[unit];
        mover.bearing.meek = mover.is_walking;
        mover.course = mover.course.filter(|_| mover.is_walking);
        mover.home = (!is_due || !is_over)
            .then_some(Home { walked: home.walked + u16::from(is_due), ..home });
    }
}
