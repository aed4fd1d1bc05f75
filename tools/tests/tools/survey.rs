//! Problems and chokepoints.

use glam::{Vec2, vec2};
use warband_grid::{Area, Terrain, TileMap};
use warband_scenario::{Loader, Scenario};
use warband_tools::{Fault, Survey, chokepoints};

/// A door one tile wide in the first wall, and none in the second.
const MAP: &str = r#"map.rows = """
.....@.....@..
.....@.....@..
...........@..
.....@.....@..
.....@.....@..
"""
"#;

fn faults(entries: &str) -> Vec<(Fault, Vec2)> {
    let text = format!("{MAP}{entries}");
    let scenario = Loader::new().allow_crowded_areas().parse(&text, "test.toml", "").unwrap();
    let survey = Survey::new(&scenario).unwrap();
    let problems = survey.problems().iter().filter(|problem| problem.entry.is_some());
    problems.map(|problem| (problem.fault, problem.place)).collect()
}

fn march(kind: &str, to: &str, others: &str) -> String {
    format!(
        "squads = [{{ name = 'a', team = 1, units.{kind} = 1, at = [2, 2] }}, {others}]
         orders = [{{ squad = 'a', order = 'move', to = {to} }}]\n"
    )
}

#[test]
fn a_goal_is_judged_for_the_kind_that_is_sent() {
    assert_eq!(faults(&march("footman", "[8, 2]", "")), []);
    assert_eq!(faults(&march("catapult", "[8, 2]", "")), [(Fault::NarrowGap, vec2(5.5, 2.5))]);
    assert_eq!(faults(&march("footman", "[13, 2]", "")), [(Fault::UnreachableGoal, vec2(13., 2.))]);
    assert_eq!(faults(&march("footman", "[5.5, 0.5]", "")), [(Fault::BlockedGoal, vec2(5.5, 0.5))]);
    assert_eq!(faults(&march("gryphon", "[13, 2]", "")), []);
}

#[test]
fn structures_bar_a_way_but_gates_and_later_edits_open_it() {
    let kinds = "kinds.gate = { radius = 0.5, speed = 0, hp = 9, gate = true }\n";
    let gate = |team| format!("{{ team = {team}, units.gate = 1, at = [5.5, 2.5] }}");
    assert_eq!(faults(&(march("footman", "[8, 2]", &gate(1)) + kinds)), []);
    let barred = faults(&(march("footman", "[8, 2]", &gate(2)) + kinds));
    assert_eq!(barred, [(Fault::BarredWay, vec2(8.0, 2.0))]);
    let breach = "edits = [{ tick = 9, area = [11, 2, 1, 1], terrain = '.' }]";
    assert_eq!(faults(&(march("footman", "[13, 2]", "") + breach)), []);
}

#[test]
fn units_and_structures_in_walls_are_found() {
    let placed = |squad: &str| faults(&format!("squads = [{{ team = 1, {squad} }}]"));
    assert_eq!(placed("units.grunt = 1, at = [5.5, 0.5]"), [(Fault::InWall, vec2(5.5, 0.5))]);
    assert_eq!(placed("units.tower = 1, at = [5, 1]"), [(Fault::InWall, vec2(5.0, 1.0))]);
    assert_eq!(placed("units.grunt = 4, at = [5.5, 0.5]"), [(Fault::Displaced, vec2(5.5, 0.5))]);
    assert_eq!(placed("units.grunt = 2, area = [4, 0, 2, 1]"), [(Fault::NoRoom, vec2(5.0, 0.5))]);
}

#[test]
fn a_spawner_must_be_able_to_reach_someone() {
    let spawner = |at: &str| {
        let spawners = format!("spawners = [{{ team = 2, units.grunt = 1, at = {at} }}]");
        faults(&(march("footman", "[3, 3]", "") + &spawners))
    };
    assert_eq!(spawner("[8, 2]"), []);
    assert_eq!(spawner("[13, 2]"), [(Fault::UnreachableSpawner, vec2(13.0, 2.0))]);
}

#[test]
fn the_smaller_region_is_the_one_cut_off() {
    let survey = Survey::new(&Scenario::parse(MAP, "test.toml", "").unwrap()).unwrap();
    let expected = "warning at (12.5, 0.5): 10 open tiles are cut off from the largest region";
    assert_eq!(survey.problems().iter().map(ToString::to_string).collect::<Vec<_>>(), [expected]);
}

#[test]
fn each_bridge_is_one_chokepoint_and_open_ground_has_none() {
    let gaps = |map: &TileMap| {
        let mut survey = Survey::new(&Scenario::new(map.clone())).unwrap();
        let found = chokepoints(survey.nav_layer("ground", 1));
        assert!(found.iter().all(|gap| (27.0..33.0).contains(&gap.centre().x)), "{found:?}");
        found.iter().map(|gap| (gap.centre().y, gap.width())).collect::<Vec<_>>()
    };
    let mut map = TileMap::filled(60, 40, Terrain::GROUND).unwrap();
    assert_eq!(gaps(&map), []);
    map.fill(Area::new(27, 0, 6, 40), Terrain::WATER);
    for (y, width) in [(6, 1), (18, 4), (30, 2)] {
        map.fill(Area::new(27, y, 6, width), Terrain::GROUND);
    }
    assert_eq!(gaps(&map), [(20.0, 4.0), (6.5, 1.0), (31.0, 2.0)]);
}

#[test]
fn cliffs_cut_ground_off_and_a_ramp_must_climb() {
    let found = |levels: &str| {
        let text = format!("map = {{ rows = '......', levels = '{levels}' }}");
        let survey = Survey::new(&Scenario::parse(&text, "test.toml", "").unwrap()).unwrap();
        survey.problems().iter().map(|it| (it.fault, it.place.x)).collect::<Vec<_>>()
    };
    assert_eq!(found("00//11"), []);
    assert_eq!(found("0/0111"), [(Fault::CutOff, 4.5), (Fault::FlatRamp, 1.5)]);
}
