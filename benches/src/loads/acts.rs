//! Loads in which one ordinary thing is done on a scale that shows whether its work is bounded.

use fastrand::Rng;
use warband::minds::{MindPlan, TreeSource};
use warband::{
    Area, Order, Placement, Scenario, ScriptedOrder, Spawner, SquadPlan, Team, Terrain, Tick, Tile,
    TimedEdit, TimedOrder, Vec2,
};

use super::{empty, march, send};
use crate::maps::country;

const OWN: Team = Team::new(1);
const FOE: Team = Team::new(2);

fn field(side: i32, rock: f32, ticks: u32) -> Scenario {
    let mut random = Rng::with_seed(8);
    let mut scenario = empty(side, |_| rock > 0.0 && random.f32() < rock);
    scenario.ticks = ticks;
    scenario
}

/// The centres of squads of 100 in a block that reaches back from a `front`, `behind` apart along x.
fn block(units: u32, front: Vec2, behind: f32, files: u32) -> impl Iterator<Item = Vec2> {
    (0..units / 100).map(move |squad| {
        let (rank, file) = ((squad / files) as f32, (squad % files) as f32 - files as f32 / 2.0);
        front + Vec2::new(behind * rank, behind.abs() * file)
    })
}

fn spawn_later(scenario: &mut Scenario, tick: u32, squad: SquadPlan, goal: Option<Vec2>) {
    let mut spawner = Spawner::new(squad, Tick::from_number(tick));
    spawner.order = goal.map(|goal| ScriptedOrder::Plain(Order::move_to(goal)));
    scenario.spawners.push(spawner);
}

pub(super) fn clash(units_a_side: u32, side: i32, kinds: [&str; 2], files: u32) -> Scenario {
    let (mut scenario, middle) = (field(side, 0.0, 400), Vec2::splat(side as f32 / 2.0));
    for (team, kind, onwards) in [(OWN, kinds[0], Vec2::X), (FOE, kinds[1], Vec2::NEG_X)] {
        for at in block(units_a_side, middle - 14.0 * onwards, -11.0 * onwards.x, files) {
            let order = Order::attack_move_to(at + 200.0 * onwards);
            send(&mut scenario, SquadPlan::new(team, at).with(kind, 100), order);
        }
    }
    scenario
}

pub(super) fn late_arrivals() -> Scenario {
    let mut scenario = field(2048, 0.0005, 200);
    let first = SquadPlan::new(OWN, Vec2::splat(8.0)).with("footman", 9);
    send(&mut scenario, first, Order::move_to(Vec2::new(2039.0, 9.0)));
    for (turn, kind) in (0..).zip(["catapult", "wagon", "titan"]) {
        let squad = SquadPlan::new(OWN, Vec2::new(40.0 + 30.0 * turn as f32, 40.0)).with(kind, 1);
        spawn_later(&mut scenario, 20 + 40 * turn, squad, Some(Vec2::splat(2008.0)));
    }
    scenario
}

pub(super) fn gates() -> Scenario {
    let mut scenario = field(2048, 0.0005, 104);
    for (number, camp) in (0..).zip(Area::new(0, 0, 8, 2).tiles()) {
        let (team, at) = (Team::new(number), camp.centre() * 40.0);
        scenario.squads.push(SquadPlan::new(team, at).with("footman", 4).with("catapult", 1));
        let gate = SquadPlan::new(team, at + Vec2::new(6.5, 0.5)).with("gate", 1);
        spawn_later(&mut scenario, 10 + 4 * u32::from(number), gate, None);
    }
    scenario
}

pub(super) fn flood() -> Scenario {
    let mut scenario = field(512, 0.0, 60);
    scenario.squads.push(SquadPlan::new(OWN, Vec2::splat(256.0)).with("footman", 16_000));
    let lake = Area::new(192, 192, 128, 128);
    scenario.edits.push(TimedEdit::new(Tick::from_number(10), lake, Terrain::WATER));
    scenario
}

pub(super) fn stack() -> Scenario {
    let (mut scenario, point) = (field(256, 0.0, 200), Vec2::splat(128.0));
    let mut squad = SquadPlan::new(OWN, point).with("footman", 4000);
    squad.placement = Placement::Positions(vec![point; 4000]);
    scenario.squads.push(squad);
    scenario
}

pub(super) fn minded(tree: &str) -> Scenario {
    let (mut scenario, mut mind) = (field(512, 0.0, 100), MindPlan::default());
    mind.tree = Some(TreeSource::parse(tree).expect("the loads' trees are valid"));
    scenario.minds.insert("grunt".into(), mind);
    scenario.hero = Some(0);
    scenario.squads.push(SquadPlan::new(OWN, Vec2::new(300.0, 256.0)).with("idol", 1));
    let camps = block(10_000, Vec2::new(230.0, 256.0), -11.0, 10);
    scenario.squads.extend(camps.map(|at| SquadPlan::new(FOE, at).with("grunt", 100)));
    scenario
}

pub(super) fn scouts(units: u32, kind: &str) -> Scenario {
    let mut scenario = field(1024, 0.05, 100);
    for at in block(units, Vec2::new(500.0, 512.0), -16.0, (units / 100).isqrt()) {
        send(
            &mut scenario,
            SquadPlan::new(OWN, at).with(kind, 100),
            Order::move_to(at + 300.0 * Vec2::X),
        );
    }
    scenario
}

/// Squads all over open country, each sent somewhere of its own `every` so many ticks.
pub(super) fn errands(squads: usize, size: u32, ticks: u32, every: u32) -> Scenario {
    let mut random = Rng::with_seed(9);
    let costs = country(&mut random, 512);
    let mut scenario = empty(512, |tile| !costs.is_open(tile));
    let mut free = Vec::from_iter(costs.bounds().tiles().filter(|&tile| costs.is_open(tile)));
    random.shuffle(&mut free);
    for (index, start) in free[..squads].iter().enumerate() {
        scenario.squads.push(SquadPlan::new(OWN, start.centre()).with("footman", size));
        let first = if every < ticks { 5 * index as u32 } else { 0 };
        for tick in (first..ticks).step_by(every as usize).map(Tick::from_number) {
            let order = Order::move_to(free[random.usize(..free.len())].centre());
            scenario.orders.push(TimedOrder::new(tick, index, ScriptedOrder::Plain(order)));
        }
    }
    scenario.ticks = ticks;
    scenario
}

pub(super) fn giants() -> Scenario {
    let mut scenario = march(10_000);
    scenario.map.fill(Area::new(0, 0, 60, 30), Terrain::GROUND);
    for (kind, x) in [("titan", 12.0), ("racer", 40.0)] {
        scenario.squads.push(SquadPlan::new(OWN, Vec2::new(x, 12.0)).with(kind, 1));
    }
    scenario
}

pub(super) fn muster() -> Scenario {
    let mut scenario = field(512, 0.0, 200);
    let squad = SquadPlan::new(OWN, Vec2::splat(200.0));
    let squad = squad.with("footman", 2000).with("catapult", 1500).with("wagon", 500);
    scenario.squads.push(SquadPlan::new(OWN, Vec2::splat(8.0)).with("footman", 1));
    spawn_later(&mut scenario, 10, squad, Some(Vec2::new(215.0, 200.0)));
    scenario
}

pub(super) fn hordes() -> Scenario {
    let mut scenario = field(256, 0.0, 400);
    for (team, kind, [start, end]) in
        [(OWN, "footman", [85.0, 171.0]), (FOE, "grunt", [171.0, 85.0])]
    {
        let squad = SquadPlan::new(team, Vec2::new(start, 128.0)).with(kind, 4000);
        send(&mut scenario, squad, Order::attack_move_to(Vec2::new(end, 128.0)));
    }
    scenario
}

pub(super) fn rally() -> Scenario {
    let mut scenario = field(128, 0.02, 600);
    for at in Area::new(0, 0, 60, 50).tiles().map(|place| place.centre() * 2.0) {
        send(
            &mut scenario,
            SquadPlan::new(OWN, at).with("footman", 1),
            Order::move_to(Vec2::splat(60.0)),
        );
    }
    scenario
}

pub(super) fn walls() -> Scenario {
    let mut scenario = field(2048, 0.0005, 100);
    let camps = block(10_000, Vec2::new(1100.0, 1024.0), -10.0, 10);
    scenario.squads.extend(camps.map(|at| SquadPlan::new(OWN, at).with("footman", 100)));
    for (piece, tile) in (0..).zip(Area::new(0, 0, 100, 8).tiles()) {
        let Tile { x, y } = Tile::new(1005 + tile.x, 980 + 11 * tile.y);
        let tick = Tick::from_number(10 + piece / 10);
        scenario.edits.push(TimedEdit::new(tick, Area::new(x, y, 1, 1), Terrain::ROCK));
    }
    scenario
}
