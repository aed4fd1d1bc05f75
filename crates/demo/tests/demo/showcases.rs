//! The scenarios that are built in.

use std::collections::BTreeSet;
use std::path::Path;

use warband::{Game, Scenario};
use warband_demo::SHOWCASES;
use warband_view::{Camera, Diagram, Meaning, Overlay, Shape};

fn start(stem: &str) -> Game {
    let showcase = SHOWCASES.iter().find(|showcase| showcase.stem == stem).unwrap();
    Game::new(&showcase.scenario().unwrap()).unwrap()
}

fn diagram(game: &Game, overlay: Overlay) -> Diagram {
    let mut camera = Camera::new([1600.0, 1000.0].into());
    camera.fit(game.world().map().bounds());
    Diagram::of(game, &BTreeSet::from([overlay]), &[], &camera)
}

#[test]
fn each_is_described_and_is_the_same_game_as_its_file() {
    let maps = Path::new(env!("CARGO_MANIFEST_DIR")).join(env!("WARBAND_MAPS"));
    for showcase in SHOWCASES {
        let built_in = showcase.scenario().unwrap();
        assert!(!built_in.name.is_empty() && !built_in.description.is_empty(), "{}", showcase.stem);
        let file = Scenario::load(maps.join(showcase.stem).with_extension("toml")).unwrap();
        assert_eq!(Game::new(&built_in).unwrap().hash(), Game::new(&file).unwrap().hash());
    }
}

#[test]
fn every_shape_of_every_overlay_turns_up_in_the_showcase_made_for_it() {
    for (stem, overlay) in [
        ("shared-fields", Overlay::Field),
        ("shared-fields", Overlay::Sectors),
        ("formations", Overlay::Slots),
        ("surround", Overlay::Melee),
        ("juggernaut", Overlay::Ranges),
        ("path-storm", Overlay::Searches),
    ] {
        let (mut game, mut missing) = (start(stem), overlay.legend().to_vec());
        // Nobody shoots in the melee.
        missing.retain(|&meaning| meaning != Meaning::Shooting);
        while !missing.is_empty() {
            assert!(game.tick().number() < 400, "{stem} never shows {missing:?}");
            game.step();
            let diagram = diagram(&game, overlay);
            missing.retain(|&meaning| diagram.shapes(meaning).next().is_none());
        }
    }
}

#[test]
fn the_surround_fills_the_tiles_that_its_description_counts() {
    let mut game = start("surround");
    (0..300).for_each(|_| game.step());
    let diagram = diagram(&game, Overlay::Melee);
    for (target, strikers) in [("champion", 8), ("cornered", 5), ("hall", 20)] {
        let centre = game.world().squad_named(target).unwrap().commander().position();
        // The target holds its own tile, to strike back.
        let is_near = |shape: &Shape| matches!(shape, Shape::Tiles(tiles) if (0.5..4.0).contains(&tiles.centre().distance(centre)));
        assert_eq!(diagram.shapes(Meaning::Striking).filter(is_near).count(), strikers, "{target}");
    }
}

#[test]
fn the_great_battle_has_twenty_thousand_units() {
    let mut game = start("great-battle");
    game.step();
    assert_eq!(game.world().unit_count(), 20_000);
}

#[test]
fn the_scene_of_the_readmes_picture_is_a_fight() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/pictures/demo.toml");
    let scenario = Scenario::load(path).unwrap();
    let mut game = Game::new(&scenario).unwrap();
    let at_first = game.world().unit_count();
    (0..scenario.ticks).for_each(|_| game.step());
    assert!(game.world().unit_count() < at_first);
}
