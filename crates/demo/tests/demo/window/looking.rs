//! The camera, the minimap, the clock and the fog.

use super::*;

#[test]
fn keys_and_the_middle_button_pan_and_the_wheel_zooms_at_the_cursor() {
    let mut player = Player::new();
    player.drag(PointerButton::Middle, [25.0, 10.0], [28.0, 14.0], PLAIN);
    assert_near(player.camera().centre, [21.0, 8.0], 0.01);
    player.press(Key::ArrowRight, PLAIN);
    let before = player.camera();
    assert!(before.centre.x > 22.0 && (before.centre.y - 8.0).abs() < 0.01);

    let spot = Vec2::new(30.0, 12.0);
    let cursor = player.app().hud.position_of(spot);
    player.window.hover_at(cursor);
    player.window.event(Event::MouseWheel {
        unit: egui::MouseWheelUnit::Line,
        delta: egui::vec2(0.0, 3.0),
        phase: egui::TouchPhase::Move,
        source: egui::MouseWheelSource::Wheel,
        modifiers: PLAIN,
    });
    player.window.run_steps(10);
    assert!(player.camera().zoom > before.zoom * 1.2);
    assert!(player.app().hud.position_of(spot).distance(cursor) < 0.5);
}

#[test]
fn the_minimap_moves_the_view_and_sends_the_selection() {
    let mut player = Player::new();
    player.select_swords();
    let minimap = player.window.get_by_label("Minimap").rect();
    let spot = minimap.lerp_inside([0.75, 0.5]);
    player.stroke(LEFT, [spot; 2], PLAIN);
    assert_near(player.camera().centre, [36.0, 12.0], 0.1);
    player.stroke(RIGHT, [spot; 2], PLAIN);
    let [Order::Move(to)] = player.queue_of("swords")[..] else { panic!("no move") };
    assert_near(to.point, [36.0, 12.0], 0.1);
}

#[test]
fn the_game_pauses_steps_and_changes_speed() {
    let mut player = Player::new();
    let ticks_in_20_frames = |player: &mut Player| {
        let before = player.tick();
        player.window.run_steps(20);
        player.tick() - before
    };
    assert_eq!(ticks_in_20_frames(&mut player), 0);
    let paused_at = player.tick();
    player.press(Key::Period, PLAIN);
    player.button("Step");
    assert_eq!(player.tick(), paused_at + 2);
    player.press(Key::Space, PLAIN);
    assert!(ticks_in_20_frames(&mut player).abs_diff(20) <= 1);
    player.button("Faster");
    assert!(ticks_in_20_frames(&mut player).abs_diff(40) <= 1);
    player.press(Key::Escape, PLAIN);
    assert_eq!(ticks_in_20_frames(&mut player), 0);
}

#[test]
fn plus_counts_each_time_though_shift_is_let_go_first() {
    let mut player = Player::new();
    for _ in 0..2 {
        player.window.key_down_modifiers(SHIFT, Key::Plus);
        player.window.key_up(Key::Equals);
    }
    player.window.run_steps(2);
    assert!(player.reads("4×"));
}

#[test]
fn fog_hides_the_enemies_that_nobody_sees() {
    let mut player = Player::new();
    player.button("Fog");
    player.press(Key::Period, PLAIN);
    assert_eq!((player.members(&["foes"]).len(), player.members(&["bows"]).len()), (0, 3));
    player.button("Fog");
    assert_eq!(player.members(&["foes"]).len(), 2);
}

#[test]
fn the_view_scrolls_while_the_pointer_is_at_an_edge_of_the_window() {
    let mut player = Player::new();
    for (edge, way) in
        [([1278.0, 400.0], Vec2::X), ([640.0, 1.0], Vec2::NEG_Y), ([640.0, 400.0], Vec2::ZERO)]
    {
        let before = player.camera().centre;
        player.window.hover_at(edge.into());
        player.window.run_steps(2);
        assert_near((player.camera().centre - before).normalize_or_zero(), way.into(), 1e-3);
    }
}
