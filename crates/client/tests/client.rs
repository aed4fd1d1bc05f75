//! A player, with no window.

use std::time::Duration;

use warband::{Order, Scenario, Tick, UnitId, Vec2};
use warband_client::{
    Client, Directive, Group, Issue, Match, Pace, Seek, Select, Selection, Tally, View, Which,
};

const LEVEL: &str = r#"
map.rows = """
........................................
........................................
........................................
........................................
"""
squads = [
    { name = "bows", team = 1, units = { archer = 2 }, at = [3, 2] },
    { name = "horse", team = 1, units = { knight = 3 }, at = [9, 2] },
    { name = "tower", team = 1, units = { tower = 1 }, at = [13, 1] },
    { name = "foe", team = 2, units = { grunt = 1 }, at = [38, 2] },
]"#;

fn playing(game: Match) -> Client {
    let mut client = Client::new(game);
    client.set_patience(Duration::MAX);
    client.frame(Duration::ZERO);
    client
}

fn level() -> Client {
    playing(Match::start(Scenario::parse(LEVEL, "level.toml", "").unwrap(), LEVEL, None).unwrap())
}

fn wait(client: &mut Client, ticks: u32) {
    (0..ticks).for_each(|_| client.frame(Duration::from_millis(50)));
}

fn members(client: &mut Client, squad: &str) -> Vec<UnitId> {
    let squad = client.game().unwrap().world().squad_named(squad).unwrap();
    squad.members().map(|unit| unit.id()).collect()
}

fn selected(client: &Client) -> Vec<UnitId> {
    client.get::<Selection>().units().collect()
}

/// Draws a box over the map, between two columns.
fn select(client: &mut Client, columns: [f32; 2]) {
    let camera = client.get::<View>().camera;
    let [from, to] = [(columns[0], 0.0), (columns[1], 4.0)].map(|it| camera.to_screen(it.into()));
    client.send(Select { which: Which::Box(from, to), adds: false });
}

fn order(client: &mut Client, order: Order, is_queued: bool) {
    client.send(Issue { directive: Directive::Order(order.into(), None), is_queued });
}

#[test]
fn a_box_takes_the_players_troops_and_their_orders_queue_up() {
    let mut client = level();
    select(&mut client, [6.0, 40.0]);
    assert_eq!(selected(&client), members(&mut client, "horse"));
    order(&mut client, Order::move_to(Vec2::new(22.0, 2.0)), false);
    order(&mut client, Order::move_to(Vec2::new(17.0, 2.0)), true);
    let mut furthest = 0.0_f32;
    let mut x = 0.0;
    for _ in 0..200 {
        wait(&mut client, 1);
        let world = client.game().unwrap().world();
        x = world.centre_of(world.squad_named("horse").unwrap().id()).unwrap().x;
        furthest = furthest.max(x);
    }
    assert!(furthest > 20.5 && (x - 17.0).abs() < 1.0, "{furthest}, {x}");
}

#[test]
fn control_groups_and_the_tally_come_back_with_a_save() {
    let mut client = level();
    select(&mut client, [6.0, 12.0]);
    client.send(Group::Set(4));
    order(&mut client, Order::attack_move_to(Vec2::new(38.0, 2.0)), false);
    wait(&mut client, 300);

    let mut loaded = playing(Match::from_bytes(&client.save().unwrap(), "").unwrap());
    assert_eq!((selected(&loaded), loaded.get::<Tally>().slain), (vec![], 1));
    loaded.send(Group::Recall(4));
    assert_eq!(selected(&loaded), members(&mut client, "horse"));
}

#[test]
fn a_match_is_recorded_and_its_replay_goes_to_any_tick() {
    let mut client = level();
    client.send(Select { which: Which::Army, adds: false });
    order(&mut client, Order::attack_move_to(Vec2::new(38.0, 2.0)), false);
    let mut moments = Vec::<(Tick, _)>::new();
    for _ in 0..3 {
        wait(&mut client, 70);
        moments.push(client.game().map(|game| (game.tick(), game.hash())).unwrap());
    }

    let mut replay = playing(Match::from_bytes(&client.recording().unwrap(), "").unwrap());
    replay.send(Pace::Toggle);
    for (tick, hash) in [moments[1], moments[0], moments[2], moments[1]] {
        replay.send(Seek(tick));
        wait(&mut replay, 20);
        assert_eq!(replay.game().map(|game| (game.tick(), game.hash())).unwrap(), (tick, hash));
    }
}

#[test]
fn playing_on_from_a_replay_keeps_the_whole_match_and_the_control_groups() {
    let mut client = level();
    select(&mut client, [6.0, 12.0]);
    client.send(Group::Set(1));
    order(&mut client, Order::move_to(Vec2::new(25.0, 2.0)), false);
    wait(&mut client, 150);

    let mut client = playing(Match::from_bytes(&client.recording().unwrap(), "").unwrap());
    for goal in [150, 20, 150] {
        client.send(Seek(Tick::from_number(goal)));
        wait(&mut client, 3);
    }
    client.send(Group::Recall(1));
    assert_eq!(selected(&client), members(&mut client, "horse"));
    order(&mut client, Order::move_to(Vec2::new(5.0, 2.0)), false);
    client.send(Pace::Toggle);
    wait(&mut client, 30);

    let recording = warband::Recording::from_bytes(&client.recording().unwrap()).unwrap();
    assert_eq!(recording.steps(), 180);
    assert_eq!(recording.replay(Default::default()).unwrap().hash(), client.game().unwrap().hash());
}
