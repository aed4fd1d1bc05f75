//! One unit in words: its queues, and why it does what it does.

use warband::insight::Doing;
use warband::{Actor, Formation, Game, Kind, KindId, Order, Stance, Target, Team, UnitView};

/// What the inspector shows.
pub struct Inspection {
    /// Its kind's id.
    pub kind: KindId,
    /// Its kind, with its own modifiers worked into the figures.
    pub figures: Kind,
    /// Whose it is.
    pub team: Team,
    /// What it has left.
    pub health: f32,
    /// What it is doing and why.
    pub reasons: Vec<String>,
    /// Its own orders.
    pub own_queue: Vec<String>,
    /// Its squad's name.
    pub squad_name: String,
    /// Its squad's orders.
    pub squad_queue: Vec<String>,
    /// Its squad's shape.
    pub formation: Formation,
    /// When it fights.
    pub stance: Stance,
}

pub(crate) fn inspect(game: &Game, unit: UnitView<'_>) -> Inspection {
    let (insight, squad) = (game.insight(), unit.squad());
    let queue = |actor: Actor| {
        let words = |queued: warband::QueuedOrder| {
            let object = queued.order.and_then(|order| object_of(game, order)).unwrap_or_default();
            format!("{} {object}", queued.name.replace('_', "-")).trim_end().into()
        };
        game.orders(actor).map(words).collect()
    };
    let fight = insight.fighting(unit.id()).map(|fight| {
        let target = fight.target.and_then(|target| name_of(game, target.into()));
        let target =
            target.map_or(String::new(), |name| format!(". Target: {name} ({})", fight.reason));
        format!("Fighting ({}): {}{target}", fight.cause, fight.effort)
    });
    let motion =
        insight.doing(unit.id()).filter(|&doing| doing != Doing::Standing || fight.is_none());
    // Until a tick has run, what it is doing is what it was told before.
    let reasons = match game.current_order(unit.id()) {
        Some(order) if !order.is_running => {
            vec!["It takes up its new order in the next tick".into()]
        }
        _ => fight.into_iter().chain(motion.map(|doing| explain(doing).into())).collect(),
    };
    let mut figures = unit.kind().clone();
    (figures.hp, figures.defense, figures.speed) =
        (unit.max_health(), unit.defense(), unit.speed());
    figures.attacks = (0..).map_while(|attack| unit.attack(attack)).collect();
    Inspection {
        figures,
        kind: unit.kind_id(),
        team: unit.team(),
        health: unit.health(),
        reasons,
        own_queue: queue(unit.id().into()),
        squad_name: squad.name().into(),
        squad_queue: queue(squad.id().into()),
        formation: squad.formation().clone(),
        stance: unit.stance(),
    }
}

fn object_of(game: &Game, order: Order) -> Option<String> {
    let place = |point: warband::Vec2| Some(format!("to {:.0}, {:.0}", point.x, point.y));
    match order {
        Order::Move(to) | Order::AttackMove(to) => place(to.point),
        Order::Patrol(point) => place(point),
        Order::Attack(Target::Ground(point)) => {
            Some(format!("the ground at {:.0}, {:.0}", point.x, point.y))
        }
        Order::Attack(Target::Unit(target))
        | Order::Approach { target, .. }
        | Order::Hunt(target) => name_of(game, target.into()),
        Order::Attack(Target::Squad(squad)) => name_of(game, squad.into()),
        Order::ApproachArea { area, .. } => place(area.centre()),
        Order::Follow(actor) | Order::Attack(Target::Forced(actor)) => name_of(game, actor),
        Order::Wait(seconds) => Some(format!("{seconds} s")),
        _ => None,
    }
}

fn name_of(game: &Game, actor: Actor) -> Option<String> {
    Some(match actor {
        Actor::Unit(unit) => game.world().unit(unit)?.kind().name.replace('_', " "),
        Actor::Squad(squad) => match game.world().squad(squad)? {
            squad if squad.name().is_empty() => format!("a squad of {}", squad.members().len()),
            squad => squad.name().into(),
        },
    })
}

fn explain(doing: Doing) -> &'static str {
    match doing {
        Doing::Standing => "It has nowhere to go",
        Doing::MakingWay => "It steps aside for a friend",
        Doing::AwaitingRoute => "It heads for the goal while its flow field is built",
        Doing::Marching => "It keeps its slot in the formation",
        Doing::FollowingField => "It has lost sight of the route, and follows the flow field",
        Doing::AwaitingTurn => "It waits for others to come through the narrows",
        Doing::Arriving => "It makes for its final spot",
        Doing::LeftBehind => "Terrain leaves it no way to its squad's goal",
        Doing::AwaitingPath => "It walks the best path so far while its A* search goes on",
        Doing::Walking => "It walks a path of its own",
        Doing::Driven => "Its tree steers it",
        _ => "It is on the move",
    }
}
