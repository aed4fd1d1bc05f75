//! One unit's mind during one tick: what its nodes may read and do.

use std::collections::BTreeMap;

use glam::Vec2;
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;
use warband_model::limits::MAX_SPEED;
use warband_model::{
    Controls, Effect, Error, KindId, Order, OrderId, Queueing, Team, Tick, UnitId,
};
use warband_orders::{Orders, Persistent};
use warband_scenario::TimeOfDay;
use warband_units::{Body, Intent, UnitView, World, WorldView};

use crate::budget::Budget;
use crate::census::Census;

pub(crate) type Group = SmallVec<[UnitId; 2]>;

/// What all the trees and tasks of one unit share.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Bearing {
    /// It lasts until it is changed.
    pub velocity: Vec2,
    /// The share of its speed that it has lost when its health is gone.
    pub limp: f32,
    /// Whom the last condition that found anyone found, the nearest first.
    pub them: Group,
    pub controls: Controls,
    /// The last of its orders that was carried out.
    pub done: Option<OrderId>,
}

/// What all minds share.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Commons {
    pub hero: Option<UnitId>,
    pub rallies: BTreeMap<(Team, KindId), Rally>,
}

/// Where those who roam together are bound.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Rally {
    pub point: Vec2,
    pub until: Tick,
}

/// A unit thinking. It changes nothing in the world itself: it gives orders, queues effects and
/// chooses a velocity, so every unit decides from the same state.
pub struct Thought<'a> {
    pub(crate) world: &'a mut World,
    pub(crate) orders: &'a mut Orders,
    pub(crate) commons: &'a mut Commons,
    pub(crate) census: &'a mut Census,
    pub(crate) budget: &'a mut Budget,
    pub(crate) bearing: &'a mut Bearing,
    /// Whether any of its nodes may ask who `THEM` are. If not, a look can end with the first it finds.
    pub(crate) reads_them: bool,
    pub(crate) time: TimeOfDay,
    pub(crate) id: UnitId,
    pub(crate) facing: Vec2,
    /// A velocity for this tick alone, in place of the lasting one.
    pub(crate) stride: Option<Vec2>,
}

impl Thought<'_> {
    /// The world as it stands.
    pub fn world(&self) -> WorldView<'_> {
        self.world.view()
    }

    /// Who is thinking.
    pub fn id(&self) -> UnitId {
        self.id
    }

    /// The unit; `None` only while its tasks and trees are stopped after it is gone.
    pub fn unit(&self) -> Option<UnitView<'_>> {
        self.world().unit(self.id)
    }

    /// The unit's centre.
    pub fn position(&self) -> Vec2 {
        self.world.units().position[self.id]
    }

    /// The part of the day.
    pub fn time_of_day(&self) -> TimeOfDay {
        self.time
    }

    /// What the host last set for this unit.
    pub fn controls(&self) -> Controls {
        self.bearing.controls
    }

    /// The game's own state of this type, if it has been set.
    pub fn state<T: Persistent>(&self) -> Option<&T> {
        self.orders.state()
    }

    /// Whom trees call `THEM`. Some may be gone by now.
    pub fn them(&self) -> &[UnitId] {
        &self.bearing.them
    }

    /// Makes these `THEM` unless there are none, and says whether there are any.
    pub fn notice(&mut self, units: impl IntoIterator<Item = UnitId>) -> bool {
        let units: Group = units.into_iter().collect();
        let any = !units.is_empty();
        if any {
            self.bearing.them = units;
        }
        any
    }

    /// The next number of the game's one seeded random sequence. All 64 bits are uniform.
    pub fn random(&mut self) -> u64 {
        self.world.random()
    }

    /// A number from 0 up to but not including 1, from the same sequence.
    pub fn random_fraction(&mut self) -> f32 {
        self.world.random_fraction()
    }

    /// Queues an effect for this tick's effect phase.
    pub fn apply(&mut self, effect: Effect) -> Result<(), Error> {
        self.world.queue(effect)
    }

    /// Gives the unit an order in place of its own queue. While it has one, its velocity is ignored.
    pub fn order(&mut self, order: Order) -> Result<OrderId, Error> {
        self.orders.give(self.world, self.id.into(), order, Queueing::Replace)
    }

    /// Takes one of the unit's orders back, if it has not ended.
    pub fn cancel(&mut self, order: OrderId) {
        self.orders.cancel(self.id.into(), order).ok();
    }

    /// Turns the unit to a direction of any length but 0.
    pub fn face(&mut self, direction: Vec2) {
        self.facing = direction.normalize_or(self.facing);
    }

    /// Sets a velocity in tiles a second, which lasts until it is set again or the task changes.
    pub fn set_velocity(&mut self, velocity: Vec2) {
        self.bearing.velocity = if velocity.is_finite() { velocity } else { Vec2::ZERO };
    }

    /// Faces a direction, and goes that way for this tick at the unit's own speed.
    pub fn walk(&mut self, direction: Vec2) {
        self.face(direction);
        self.stride = Some(direction.normalize_or_zero() * self.pace());
    }

    /// Counts units and tiles that it has looked at.
    pub(crate) fn charge(&mut self, work: usize) {
        self.budget.charge_look(self.world.units().identity[self.id].kind, work);
    }

    pub(crate) fn body(&self) -> &Body {
        &self.world.units().body[self.id]
    }

    /// Tiles a second, for its wounds and the ground under it.
    pub(crate) fn pace(&self) -> f32 {
        let mut pace = self.body().speed;
        if self.bearing.limp > 0.0 {
            let whole = self.world.max_health_of(self.id);
            pace *= 1.0 - self.bearing.limp * (1.0 - self.world.units().health[self.id] / whole);
        }
        pace / self.world.grid().nav_layer(self.body().nav_layer).cost_at(self.position())
    }

    /// The velocity that it tried to have in the last tick.
    pub(crate) fn effort(&self) -> Vec2 {
        match *self.world.intent_of(self.id) {
            Intent::Drive { velocity, .. } => velocity,
            Intent::Idle | Intent::Hold => Vec2::ZERO,
            _ => self.world.units().facing[self.id] * self.pace(),
        }
    }

    /// Turns the velocity that was chosen into the unit's intent, unless an order rules it.
    pub(crate) fn conclude(self, autonomous: bool) {
        let actor = self.id.into();
        if self.orders.queue(actor).next().is_some() {
            return;
        }
        let velocity = self.stride.unwrap_or(self.bearing.velocity).clamp_length_max(MAX_SPEED);
        let is_restless =
            velocity != Vec2::ZERO || self.facing != self.world.units().facing[self.id];
        let intent = (autonomous || is_restless && !self.body().structure)
            .then_some(Intent::Drive { velocity, facing: self.facing });
        if intent != self.world.directive(actor).map(|directive| directive.intent) {
            self.world.direct(actor, intent);
        }
    }
}
