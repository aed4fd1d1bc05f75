//! From a selection and a click to the engine's orders.

use std::collections::BTreeSet;

use bevy_app::{App, Update};
use bevy_ecs::prelude::*;
use bevy_time::{Real, Time};
use warband::{Destination, Error, Formation, Game, Order, Queueing, Stance, UnitId, Vec2};
use warband_bevy::{Engine, Entities, EntityOrder, GiveOrder};

use crate::{Outlook, Tool};

const PING_SECONDS: f32 = 0.5;

/// An order that needs a click to say where.
#[derive(Clone, Copy, Debug, PartialEq)]
#[expect(missing_docs, reason = "each is its order")]
pub enum Verb {
    Move,
    Attack,
    Patrol,
    Follow,
    Bombard,
}

/// Takes up a verb as the [`Tool`], if there is anyone to obey it.
#[derive(Event, Clone, Copy)]
pub struct TakeAim(pub Verb);

/// What a selection can be told.
#[derive(Clone)]
pub enum Directive {
    /// An order, and the point of the map that it is about.
    Order(EntityOrder, Option<Vec2>),
    /// A shape for their squads.
    Formation(Formation),
    /// When to fight.
    Stance(Stance),
    /// To be one squad.
    Merge,
}

/// Gives a directive to those of the selection that are the player's.
#[derive(Event, Clone)]
pub struct Issue {
    /// Which.
    pub directive: Directive,
    /// Whether an order goes behind those that they have.
    pub is_queued: bool,
}

/// Where the last order pointed.
#[derive(Resource, Default)]
pub struct Ping {
    /// The point of the map.
    pub point: Vec2,
    /// Whether it was to fight.
    pub fights: bool,
    /// It fades from 1 to 0.
    pub strength: f32,
}

impl Directive {
    /// An order that points nowhere.
    pub const fn plain(order: Order) -> Self {
        Self::Order(EntityOrder::Plain(order), None)
    }

    /// What a verb means at a place. Following needs a unit, so there it is a move.
    pub fn at(verb: Verb, place: Destination) -> Self {
        let order = match verb {
            Verb::Attack => Order::AttackMove(place),
            Verb::Patrol => Order::Patrol(place.point),
            Verb::Bombard => Order::Attack(warband::Target::Ground(place.point)),
            Verb::Move | Verb::Follow => Order::Move(place),
        };
        Self::Order(order.into(), Some(place.point))
    }
}

pub(crate) fn plug_in(app: &mut App) {
    app.init_resource::<Ping>()
        .add_observer(take_aim)
        .add_observer(issue)
        .add_systems(Update, fade);
}

fn take_aim(aim: On<TakeAim>, outlook: Outlook, mut tool: ResMut<Tool>) {
    if outlook.can_command() {
        *tool = Tool::Aim(aim.0);
    }
}

fn issue(
    issue: On<Issue>,
    (outlook, entities): (Outlook, Res<Entities>),
    mut engine: ResMut<Engine>,
    mut ping: ResMut<Ping>,
    mut commands: Commands,
) {
    let units = Vec::from_iter(outlook.selected().filter(|it| outlook.is_own(it)).map(|it| it.id));
    match issue.directive.clone() {
        _ if units.is_empty() => {}
        Directive::Order(order, point) => {
            let is_peaceful =
                matches!(order, EntityOrder::Plain(Order::Move(_)) | EntityOrder::Follow(_));
            point.inspect(|&point| *ping = Ping { point, fights: !is_peaceful, strength: 1.0 });
            let queueing = if issue.is_queued { Queueing::Append } else { Queueing::Replace };
            let receivers = units.into_iter().filter_map(|unit| entities.get(unit));
            commands.queue(GiveOrder::selection(receivers, order).queueing(queueing));
        }
        Directive::Formation(shape) => engine.change(move |game| {
            let squad = |&unit: &UnitId| Some(game.world().unit(unit)?.squad().id());
            let squads = BTreeSet::from_iter(troops(game, units).iter().filter_map(squad));
            squads.into_iter().try_for_each(|squad| game.set_formation(squad, shape.clone()))
        }),
        Directive::Stance(stance) => engine.change(move |game| set_stance(game, units, stance)),
        Directive::Merge => engine.change(move |game| match troops(game, units) {
            troops if troops.is_empty() => Ok(()),
            troops => game.form_squad("", &troops).map(drop),
        }),
    }
}

/// Those that are alive, and can move.
fn troops(game: &Game, mut units: Vec<UnitId>) -> Vec<UnitId> {
    units.retain(|&unit| game.world().unit(unit).is_some_and(|it| !it.kind().is_structure()));
    units
}

/// A squad that is there whole gets it as a squad, so that those who join it later do too.
fn set_stance(game: &mut Game, units: Vec<UnitId>, stance: Stance) -> Result<(), Error> {
    let world = game.world();
    let living = BTreeSet::from_iter(units.into_iter().filter(|&unit| world.unit(unit).is_some()));
    let whole = world.squads().filter(|it| it.members().all(|unit| living.contains(&unit.id())));
    let whole = Vec::from_iter(whole.map(|squad| squad.id()));
    living.into_iter().try_for_each(|unit| game.set_unit_stance(unit, stance))?;
    whole.into_iter().try_for_each(|squad| game.set_stance(squad, stance))
}

fn fade(time: Res<Time<Real>>, mut ping: ResMut<Ping>) {
    ping.strength = (ping.strength - time.delta_secs() / PING_SECONDS).max(0.0);
}
