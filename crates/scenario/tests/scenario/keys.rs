//! Each key reaches its field.

use glam::vec2;
use warband_grid::{Area, Terrain, Tile};
use warband_model::{
    Destination, Formation, Hits, Kind, Layer, Order, Placement, Queueing, Relation, Rules, Stance,
    Target, Team, Tick, Trajectory,
};
use warband_scenario::{EndCondition, Entry, ScriptedOrder, Spawner, Verdict, built_in_rules};

use crate::{EVERYTHING, parse};

fn kind<'r>(rules: &'r Rules, name: &str) -> &'r Kind {
    rules.kind(rules.kind_id(name).unwrap()).unwrap()
}

#[test]
fn the_heading_the_map_and_the_settings_are_read() {
    let scenario = parse(EVERYTHING).unwrap();
    assert_eq!((scenario.ticks, scenario.seed, scenario.player), (900, 7, Team::new(2)));
    assert_eq!((scenario.map.width(), scenario.map.height()), (8, 4));
    assert_eq!(scenario.map.get(Tile::new(7, 1)), Some(Terrain::TREES));
    let settings = scenario.settings;
    assert_eq!((settings.tick_rate, settings.field_cache_mb), (30, 8));
    assert_eq!((settings.path_budget, settings.field_budget), (Some(2000), Some(5000)));
    assert_eq!(settings.path_budget_ms, Some(1.5));
    let allied = Relation::Allied { shared_sight: true };
    let pairs = [(1, 3), (1, 4), (3, 4)].map(|(a, b)| (Team::new(a), Team::new(b), allied));
    assert_eq!(scenario.relations, pairs);
}

#[test]
fn classes_extend_and_copy_others() {
    let rules = parse(EVERYTHING).unwrap().rules;
    let costs = |class: &str| {
        let costs = &rules.class(class).unwrap().costs;
        ['.', '=', 'S', 'W', '#'].map(|symbol| costs.get(symbol.try_into().unwrap()).unwrap_or(0.0))
    };
    assert_eq!(costs("ground"), [1.0, 0.5, 3.0, 0.0, 0.0]);
    assert_eq!(costs("boat"), [0.0, 0.0, 0.0, 1.0, 0.0]);
    assert_eq!(costs("ghost"), [1.0, 0.5, 0.0, 0.0, 2.0]);
    assert_eq!(rules.class("boat").unwrap().layer, Some(Layer(2)));
    assert_eq!(rules.class("ghost").unwrap().layer, None);
}

#[test]
fn kinds_and_attacks_are_read() {
    let rules = parse(EVERYTHING).unwrap().rules;
    let ferry = kind(&rules, "ferry");
    assert_eq!([ferry.hp, ferry.defense, ferry.sight, ferry.leash], [80.0, 1.0, 6.0, 4.0]);
    assert_eq!(ferry.target_priority, 2.0);
    assert_eq!((ferry.turn_rate, ferry.acceleration), (Some(90.0), Some(3.0)));
    let attack = &ferry.attacks[0];
    assert_eq!([attack.wind_up, attack.range, attack.min_range, attack.splash], [0.5, 5., 1., 0.5]);
    assert_eq!((attack.hits, attack.trajectory), (Hits::GroundAndAir, Trajectory::Straight));
    assert_eq!((attack.projectile_speed, attack.targets), (Some(12.0), 2));
    let door = kind(&rules, "door");
    assert_eq!((door.hp, door.footprint), (kind(&rules, "tower").hp, Some([1, 2])));
    assert!(door.gate && door.attacks.is_empty());
}

#[test]
fn a_kind_replaces_the_built_in_one_of_its_name_entirely() {
    let rules = parse("map.rows = '.'\nkinds.archer = { radius = 1, speed = 2, hp = 3 }");
    assert_eq!(kind(&rules.unwrap().rules, "archer"), &Kind::new("archer", 1.0, 2.0, 3.0));
}

#[test]
fn the_built_in_juggernaut_blasts_one_and_shoots_two() {
    let rules = built_in_rules();
    let attacks = kind(&rules, "juggernaut").attacks.iter();
    let volley: Vec<_> = attacks.map(|attack| (attack.splash > 0.0, attack.targets)).collect();
    assert_eq!(volley, [(true, 1), (false, 2)]);
}

#[test]
fn squads_keep_the_order_of_their_kinds() {
    let squads = parse(EVERYTHING).unwrap().squads;
    assert_eq!(squads[0].units, [("knight".into(), 1), ("archer".into(), 2)]);
    assert_eq!(squads[0].formation, Formation::Custom(vec![vec2(0.0, 0.0), vec2(-1.0, 0.5)]));
    assert_eq!(squads[0].stance, Stance::Passive);
    assert_eq!(squads[0].placement, Placement::At(vec2(1.5, 1.0)));
    assert_eq!(squads[1].placement, Placement::Area(Area::new(3, 0, 4, 3)));
}

#[test]
fn orders_and_endings_name_squads_by_index() {
    let scenario = parse(EVERYTHING).unwrap();
    let orders = scenario.orders.into_iter();
    let orders: Vec<_> = orders.map(|o| (o.tick.number(), o.squad, o.queueing, o.order)).collect();
    let there = Destination::new(vec2(7.5, 3.5)).facing(vec2(0.0, -1.0)).width(3.0);
    let bombard = Order::Attack(Target::Ground(vec2(1.0, 1.0)));
    let expected = [
        (0, 0, Queueing::Replace, ScriptedOrder::Plain(Order::Move(there))),
        (5, 0, Queueing::Append, ScriptedOrder::Approach { squad: 1, range: 2.0 }),
        (0, 1, Queueing::Interrupt, ScriptedOrder::Plain(bombard)),
        (0, 1, Queueing::Replace, ScriptedOrder::Plain(Order::Wait(1.5))),
    ];
    assert_eq!(orders, expected);
    assert_eq!(scenario.edits[0].terrain.symbol(), '=');
    let endings: Vec<_> = scenario.endings.iter().map(|end| (end.verdict, end.condition)).collect();
    let expected = [
        (Verdict::Defeat, EndCondition::SquadDead(1)),
        (Verdict::Victory, EndCondition::TeamDead(Team::new(5))),
        (Verdict::Victory, EndCondition::Tick(Tick::from_number(800))),
    ];
    assert_eq!(endings, expected);
}

#[test]
fn a_spawner_is_due_as_often_as_it_says_and_survives_a_save() {
    let spawner = &parse(EVERYTHING).unwrap().spawners[0];
    let due: Vec<u32> = (0..999).filter(|&tick| spawner.is_due(Tick::from_number(tick))).collect();
    assert_eq!(due, [100, 150, 200]);
    assert_eq!(spawner.order, Some(ScriptedOrder::Attack(0)));
    let bytes = postcard::to_stdvec(spawner).unwrap();
    assert_eq!(&postcard::from_bytes::<Spawner>(&bytes).unwrap(), spawner);
}

#[test]
fn a_later_stage_can_point_at_an_entry() {
    let error = parse(EVERYTHING).unwrap().error_at(Entry::Squad(1), "no room");
    let mut from_there = EVERYTHING.lines().skip(error.line().unwrap() - 1);
    assert_eq!(from_there.next(), Some("[[squads]]"));
    assert_eq!(from_there.next(), Some(r#"name = "fleet""#));
}

#[test]
fn an_attack_may_be_forced_or_go_by_sight_and_an_approach_may_be_to_a_tile() {
    let order = |keys: &str| {
        let squads = ["a", "b"]
            .map(|name| format!("{{ name = '{name}', team = 1, units.grunt = 1, at = [1, 0] }}"));
        let text = format!(
            "map.rows = '....'\nsquads = [{}]\norders = [{{ squad = 'a', {keys} }}]",
            squads.join(",")
        );
        parse(&text).ok().map(|scenario| scenario.orders[0].order.clone())
    };
    assert_eq!(
        order("order = 'attack', target = 'b', force = true"),
        Some(ScriptedOrder::ForcedAttack(1))
    );
    assert_eq!(
        order("order = 'attack', target = 'b', last_seen = true"),
        Some(ScriptedOrder::Hunt(1))
    );
    assert_eq!(order("order = 'attack', to = [1, 0], force = true"), None);
    let to_tile = Order::ApproachArea { area: Area::new(3, 0, 1, 1), range: 0.75 };
    assert_eq!(order("order = 'approach', to = [3.2, 0.9]"), Some(ScriptedOrder::Plain(to_tile)));
}
