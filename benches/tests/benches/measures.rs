//! The loads, and what is noted of them.

use warband::{Game, Scenario};
use warband_benches::loads::{Load, march};
use warband_benches::play::{Spread, Watch};

#[test]
fn percentiles_go_by_nearest_rank() {
    let times: Vec<f64> = (1..=200).rev().map(f64::from).collect();
    assert_eq!(Spread::of(&times), Spread { mean: 100.5, p50: 100.0, p99: 198.0, worst: 200.0 });
    assert_eq!(Spread::of(&[3.0]).p50, 3.0);
}

#[test]
fn generated_loads_have_the_units_that_their_names_say() {
    let units = |scenario: Scenario| -> u32 {
        let squads = scenario.squads.iter().chain(scenario.spawners.iter().map(|it| &it.squad));
        squads.flat_map(|squad| &squad.units).map(|(_, count)| count).sum()
    };
    for load in Load::ALL.iter().filter(|load| load.name().ends_with('k')) {
        let thousands = units(load.scenario(None).unwrap()) / 1000;
        assert!(load.name().ends_with(&format!("-{thousands}k")), "{load:?}");
    }
    assert_eq!(units(march(250_050)), 250_050);
}

#[test]
fn the_watch_sees_pace_and_overlap() {
    let text = r#"
        map.rows = "........................................"
        squads = [
            { name = "walks", team = 1, units = { footman = 1 }, at = [10.5, 0.5] },
            { name = "stands", team = 1, units = { footman = 1 }, at = [1.5, 0.5] },
        ]
        orders = [{ tick = 0, squad = "walks", order = "move", to = [39.5, 0.5] }]
    "#;
    let mut scenario = Scenario::parse(text, "pair", "").unwrap();
    let (mut game, mut watch) = (Game::new(&scenario).unwrap(), Watch::default());
    for _ in 0..100 {
        game.step();
        watch.note(game.world());
    }
    assert!((0.45..0.51).contains(&watch.pace()), "{}", watch.pace());
    assert_eq!(watch.worst_overlap(), 0.0);

    for (squad, x) in scenario.squads.iter_mut().zip([5.0, 5.6]) {
        squad.placement = warband::Placement::Positions(vec![warband::Vec2::new(x, 0.5)]);
    }
    watch.note(Game::new(&scenario).unwrap().world());
    assert!((watch.worst_overlap() - 0.25).abs() < 1e-4, "{}", watch.worst_overlap());
}
