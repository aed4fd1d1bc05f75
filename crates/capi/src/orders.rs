//! Orders.

use warband::{Actor, Destination, Error, Game, Order, OrderId, Queueing, Target, Vec2};

use crate::boundary::{Result, answer_id, array, choose, fill, given, guard, invalid, lent};
use crate::types::unit_ids;
use crate::{WarbandActor, WarbandArea, WarbandGame, WarbandStatus, WarbandVec2};

/// What an order asks for, and which fields of a WarbandOrder it reads.
#[repr(u32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WarbandOrderType {
    /// Go to `point` and ignore enemies. It also reads `facing` and `width`.
    Move,
    /// The same, fighting what is met.
    AttackMove,
    /// Fight `target`, seen or not.
    Attack,
    /// Shoot at `point` until replaced.
    AttackGround,
    /// Fight `target`, even if that is neutral or a friend.
    ForceAttack,
    /// Attack the unit `target` while it is seen, and else seek it.
    Hunt,
    /// Attack-move between here and `point` until replaced.
    Patrol,
    /// Stay near `target`.
    Follow,
    /// Get within `amount` tiles of the unit `target`.
    Approach,
    /// Get within `amount` tiles of `area`.
    ApproachArea,
    /// Stand, never be pushed, and strike what is in reach.
    Hold,
    /// Cancel every order.
    Stop,
    /// Pause the queue for `amount` seconds.
    Wait,
}

/// Where an order goes in a queue.
#[repr(u32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WarbandQueueing {
    /// In place of all others.
    Replace,
    /// At the end.
    Append,
    /// In front. The running order resumes afterwards.
    Interrupt,
}

/// An order. Start from all zeros, and set what its type reads.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct WarbandOrder {
    /// A WarbandOrderType.
    pub order_type: u32,
    /// A WarbandQueueing.
    pub queueing: u32,
    /// Whom it is about.
    pub target: WarbandActor,
    /// Where to.
    pub point: WarbandVec2,
    /// The way to face at the end; zero for the way it came.
    pub facing: WarbandVec2,
    /// The width of the front rank; 0 for the formation's own.
    pub width: f32,
    /// A range or a time.
    pub amount: f32,
    /// What to approach.
    pub area: WarbandArea,
}

impl WarbandOrder {
    fn meaning(&self, game: &Game) -> Result<(Order, Queueing)> {
        let (point, target, range) = (self.point.into(), Actor::from(self.target), self.amount);
        let mut place = Destination::new(point);
        place.facing = Some(self.facing.into()).filter(|&facing| facing != Vec2::ZERO);
        place.width = Some(self.width).filter(|&width| width != 0.0);
        let target = || living(game, target);
        let unit = || match target()? {
            Actor::Unit(unit) => Ok(unit),
            Actor::Squad(_) => Err(invalid("the target of this order is a unit, not a squad")),
        };
        let order = choose!(self.order_type, WarbandOrderType {
            Move => Order::Move(place),
            AttackMove => Order::AttackMove(place),
            Attack => Order::Attack(aim_at(target()?)),
            AttackGround => Order::Attack(Target::Ground(point)),
            ForceAttack => Order::Attack(Target::Forced(target()?)),
            Hunt => Order::Hunt(unit()?),
            Patrol => Order::Patrol(point),
            Follow => Order::Follow(target()?),
            Approach => Order::Approach { target: unit()?, range },
            ApproachArea => Order::ApproachArea { area: self.area.checked()?, range },
            Hold => Order::Hold,
            Stop => Order::Stop,
            Wait => Order::Wait(self.amount),
        });
        let queueing = choose!(self.queueing, WarbandQueueing {
            Replace => Queueing::Replace,
            Append => Queueing::Append,
            Interrupt => Queueing::Interrupt,
        });
        Ok((order, queueing))
    }
}

fn living(game: &Game, actor: Actor) -> Result<Actor> {
    match actor {
        Actor::Unit(unit) if game.world().unit(unit).is_none() => Err(Error::NoSuchUnit(unit))?,
        Actor::Squad(squad) if game.world().squad(squad).is_none() => {
            Err(Error::NoSuchSquad(squad))?
        }
        _ => Ok(actor),
    }
}

pub(crate) fn aim_at(target: Actor) -> Target {
    match target {
        Actor::Unit(unit) => Target::Unit(unit),
        Actor::Squad(squad) => Target::Squad(squad),
    }
}

/// Gives a unit or a squad an order. Its id comes back in the one event that reports its end.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn warband_order(
    game: *mut WarbandGame,
    actor: WarbandActor,
    order: *const WarbandOrder,
    id: *mut u64,
) -> WarbandStatus {
    answer_id(id, || {
        let game = &mut lent(game)?.0;
        let (order, queueing) = given(order)?.meaning(game)?;
        Ok(game.queue_order(actor, order, queueing)?.number())
    })
}

/// Gives any units an order, as a player does: squads are split where they must be, and stand side by
/// side. Units that are gone or cannot obey are left out.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn warband_order_selection(
    game: *mut WarbandGame,
    units: *const u64,
    length: usize,
    order: *const WarbandOrder,
) -> WarbandStatus {
    guard(|| {
        let (game, units) = (&mut lent(game)?.0, unit_ids(array(units, length)?));
        let (order, queueing) = given(order)?.meaning(game)?;
        Ok(game.order_selection(&units, order, queueing).map(drop)?)
    })
}

/// Takes one order out of a queue.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn warband_cancel(
    game: *mut WarbandGame,
    actor: WarbandActor,
    order: u64,
) -> WarbandStatus {
    guard(|| Ok(lent(game)?.0.cancel(actor, OrderId::from_number(order))?))
}

/// The ids of the orders of a unit or a squad, the running one first.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn warband_read_orders(
    game: *const WarbandGame,
    actor: WarbandActor,
    orders: *mut u64,
    capacity: usize,
    count: *mut usize,
) -> WarbandStatus {
    fill((orders, capacity, count), || {
        let game = &given(game)?.0;
        Ok(game.orders(living(game, actor.into())?).map(|order| order.id.number()))
    })
}
