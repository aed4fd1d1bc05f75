//! The menu, saves and recordings, the overlays, the budgets and the sandbox.

use warband::{Extensions, Team, Terrain, Tile};
use warband_view::Meaning;

use super::*;

fn open_through_the_menu(player: &mut Player, path: &std::path::Path) {
    player.press(Key::Escape, PLAIN);
    player.button("Path");
    player.window.get_by_label("Path").type_text(path.to_str().unwrap());
    player.window.step();
    player.button("Open");
}

#[test]
fn the_menu_lists_the_showcases_and_opens_one() {
    let mut player = Player::new();
    player.press(Key::Escape, PLAIN);
    for showcase in SHOWCASES {
        assert!(player.reads(&showcase.scenario().unwrap().description), "{}", showcase.stem);
    }
    player.button("Melee surround");
    assert_eq!(player.members(&["champion"]).len(), 1);
    player.press(Key::F1, PLAIN);
    assert!(player.reads("Zoom at the cursor"));
}

#[test]
fn a_quick_load_goes_back_to_the_quick_save() {
    let mut player = Player::new();
    player.select_swords();
    player.click(RIGHT, [22.0, 8.0], PLAIN);
    player.wait(1);
    player.press(Key::F5, PLAIN);
    let saved = player.ask(Game::hash);
    let file = Game::load(&player.app().quick_save, Extensions::default()).unwrap();
    assert_eq!(file.hash(), saved);
    player.wait(1);
    assert_ne!(player.ask(Game::hash), saved);
    player.press(Key::F9, PLAIN);
    assert_eq!(player.ask(Game::hash), saved);
    assert!(player.reads("Drill"));
}

#[test]
fn a_file_that_does_not_open_is_named_and_the_game_goes_on() {
    let mut player = Player::new();
    let before = player.ask(Game::hash);
    let path = player.folder.path().join("broken.toml");
    std::fs::write(&path, "format = 1\nnmae = \"Broken\"\n").unwrap();
    open_through_the_menu(&mut player, &path);
    assert!(player.reads("broken.toml:2"));
    player.button("Quick load");
    assert!(player.reads("quick.sav"));
    assert_eq!(player.ask(Game::hash), before);
}

#[test]
fn a_recording_plays_to_its_last_hash_and_takes_no_orders_meanwhile() {
    let mut player = Player::new();
    let path = player.folder.path().join("march.rec");
    let mut game = Game::from(player.ask(Game::snapshot));
    game.start_recording(1).unwrap();
    game.order(player.squad("bows"), Order::move_to(Vec2::new(40.0, 20.0))).unwrap();
    (0..80).for_each(|_| game.step());
    game.stop_recording().unwrap().save(&path).unwrap();

    open_through_the_menu(&mut player, &path);
    player.select_swords();
    player.click(RIGHT, [22.0, 8.0], PLAIN);
    assert!(player.reads("takes no orders"));
    player.window.run_steps(80);
    assert!(player.reads("The recording has ended"));
    assert_eq!(player.ask(Game::hash), game.hash());
}

#[test]
fn a_bare_map_opens_with_the_sandbox_which_spawns_and_paints() {
    let mut player = Player::new();
    let path = player.folder.path().join("meadow.map");
    let rows = format!("{}\n", ".".repeat(30)).repeat(20);
    std::fs::write(&path, format!("type octile\nheight 20\nwidth 30\nmap\n{rows}")).unwrap();
    open_through_the_menu(&mut player, &path);
    player.button("For team 2");
    player.button("Spawn");
    player.click(LEFT, [10.0, 10.0], PLAIN);
    assert_eq!(player.ask(|game| game.world().units_of(Team::new(2)).count()), 12);

    player.button("Water");
    player.drag(LEFT, [20.5, 2.5], [20.5, 17.5], PLAIN);
    let water: Vec<Tile> = player.ask(|game| {
        let map = game.world().map();
        map.bounds().tiles().filter(|&tile| map.get(tile) == Some(Terrain::WATER)).collect()
    });
    assert!(water.into_iter().eq((2..=17).map(|y| Tile::new(20, y))));
}

#[test]
fn an_overlay_is_drawn_once_it_is_switched_on() {
    let mut player = Player::new();
    player.click(LEFT, [10.0, 18.0], CTRL);
    player.click(RIGHT, [36.0, 21.0], PLAIN);
    player.press(Key::Period, PLAIN);
    player.press(Key::Period, PLAIN);
    player.press(Key::O, PLAIN);
    assert_eq!(player.diagram().shapes(Meaning::Flow).count(), 0);
    player.button("Flow field");
    assert!(player.diagram().shapes(Meaning::Flow).count() > 100);
}

#[test]
fn slicing_is_switched_off_and_on_again() {
    let mut player = Player::new();
    let budget = |player: &mut Player| player.ask(|game| game.world().settings().path_budget);
    player.press(Key::B, PLAIN);
    player.button("Slice the work over ticks");
    assert_eq!(budget(&mut player), Some(u32::MAX));
    player.button("Slice the work over ticks");
    assert_eq!(budget(&mut player), None);
}
