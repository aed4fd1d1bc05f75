//! A whole match: its briefing, how it stands, its end, and its replay.

use warband::{Extensions, Recording};

use super::*;

#[test]
fn the_last_bastion_waits_on_its_briefing_and_then_says_how_it_stands() {
    let mut player = Player::new();
    player.press(Key::Escape, PLAIN);
    player.button("The Last Bastion");
    player.window.run_steps(10);
    assert!(player.reads("You lose when the hall falls.") && player.tick() == 0);
    player.button("Begin");
    player.press(Key::Space, PLAIN);
    for words in ["Wave 1 of 5", "The next comes in 0:32", "Attack from the east", "The hall: 100%"]
    {
        assert!(player.reads(words), "{words}");
    }
    player.wait(15);
    assert!(player.reads("Attack from the east and north-east"));
}

#[test]
fn a_match_ends_with_its_figures_and_its_replay_is_dragged_to_and_fro() {
    let mut player = Player::new();
    player.select_swords();
    player.click(RIGHT, [42.0, 5.0], PLAIN);
    player.wait(25);
    assert!(player.reads("Enemies slain") && player.window.query_by_label("2").is_some());
    let (end, hash) = (player.tick(), player.ask(Game::hash));
    player.button("Watch replay");
    player.press(Key::Space, PLAIN);

    let timeline = player.window.get_by_label("Timeline").rect();
    let mut drag_to = |share: f32| {
        player.stroke(LEFT, [timeline.center(), timeline.lerp_inside([share, 0.5])], PLAIN);
        player.window.run_steps(2);
        (player.tick(), player.ask(Game::hash))
    };
    let [early, late, again] = [0.3, 0.8, 0.3].map(&mut drag_to);
    assert!(
        early == again && early.0.abs_diff(end * 3 / 10) < 5 && late.0.abs_diff(end * 8 / 10) < 5
    );
    assert_eq!([drag_to(1.0), drag_to(0.3)], [(end, hash), early]);
}

#[test]
fn the_menu_writes_recordings_that_replay_and_replace_no_other() {
    let mut player = Player::new();
    player.select_swords();
    player.click(RIGHT, [22.0, 8.0], PLAIN);
    for number in 1..=2 {
        player.wait(1);
        player.press(Key::Escape, PLAIN);
        player.button("Save recording");
        let recording =
            Recording::load(player.folder.path().join(format!("warband-drill-{number}.rec")));
        let replayed = recording.unwrap().replay(Extensions::default()).unwrap();
        assert_eq!(replayed.hash(), player.ask(Game::hash));
    }
}

#[test]
fn a_quick_load_brings_back_the_control_groups() {
    let mut player = Player::new();
    player.select_swords();
    player.press(Key::Num3, CTRL);
    player.press(Key::F5, PLAIN);
    player.press(Key::F9, PLAIN);
    player.press(Key::Num3, PLAIN);
    assert_eq!(player.selection(), player.members(&["swords"]));
}
