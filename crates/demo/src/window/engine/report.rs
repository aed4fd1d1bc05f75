//! What the window is told about a game.

use warband::insight::Doing;
use warband::{
    Actor, Ending, Formation, Game, KindId, Order, Relation, Settings, SquadId, Stance, Target,
    Team, Tick, TickStats, UnitView, limits,
};
use warband_view::{Diagram, Scene};

use super::Watch;
use super::minds::MindReport;

pub struct Report {
    pub scene: Scene,
    pub diagram: Diagram,
    /// The player's squads that can move, each with its commander's kind and its size.
    pub roster: Vec<(SquadId, KindId, usize)>,
    /// The teams that the player is at war with.
    pub enemies: Vec<Team>,
    /// About the first selected unit.
    pub inspection: Option<Inspection>,
    pub minds: MindReport,
    pub unit_count: usize,
    pub settings: Settings,
    pub announcement: Option<(Tick, String)>,
    pub ending: Option<Ending>,
    pub is_replaying: bool,
    /// Since the last report.
    pub samples: Vec<Sample>,
    pub notices: Vec<String>,
}

#[derive(Clone, Copy)]
pub struct Sample {
    pub tick: Tick,
    pub stats: TickStats,
}

pub struct Inspection {
    pub kind: KindId,
    pub team: Team,
    pub health: f32,
    /// What it is doing and why, in words.
    pub reasons: Vec<String>,
    pub own_queue: Vec<String>,
    pub squad_name: String,
    pub squad_queue: Vec<String>,
    pub formation: Formation,
    pub stance: Stance,
}

impl Report {
    pub(super) fn new(game: &Game, watch: &Watch, scene: Scene, diagram: Diagram) -> Self {
        let world = game.world();
        let own = world.squads().filter(|squad| {
            squad.team() == watch.player && !squad.commander().kind().is_structure()
        });
        let is_enemy = |&team: &Team| {
            team != watch.player && world.relation(watch.player, team) == Relation::Hostile
        };
        Self {
            scene,
            diagram,
            roster: own
                .map(|squad| (squad.id(), squad.commander().kind_id(), squad.members().len()))
                .collect(),
            enemies: (0..limits::MAX_TEAMS).map(Team::new).filter(is_enemy).collect(),
            inspection: watch
                .selection
                .iter()
                .find_map(|&unit| world.unit(unit))
                .map(|unit| inspect(game, unit)),
            minds: MindReport::new(game, &watch.selection),
            unit_count: world.unit_count(),
            settings: *world.settings(),
            announcement: game.announcement().map(|(tick, text)| (tick, text.into())),
            ending: game.ending().cloned(),
            is_replaying: false,
            samples: Vec::new(),
            notices: Vec::new(),
        }
    }
}

fn inspect(game: &Game, unit: UnitView<'_>) -> Inspection {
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
    Inspection {
        kind: unit.kind_id(),
        team: unit.team(),
        health: unit.health(),
        reasons: fight.into_iter().chain(motion.map(|doing| explain(doing).into())).collect(),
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
