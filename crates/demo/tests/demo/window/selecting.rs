//! Selection and control groups.

use super::*;

#[test]
fn a_click_selects_one_unit_and_shift_adds_or_takes_away() {
    let mut player = Player::new();
    let [first, second] = [[9.0, 4.0], [10.0, 18.0]].map(|point| player.unit_at(point));
    player.click(LEFT, [9.0, 4.0], PLAIN);
    assert_eq!(player.selection(), [first]);
    player.click(LEFT, [10.0, 18.0], SHIFT);
    assert_eq!(player.selection(), [first, second]);
    player.click(LEFT, [9.0, 4.0], SHIFT);
    assert_eq!(player.selection(), [second]);
    player.click(LEFT, [25.0, 10.0], PLAIN);
    assert_eq!(player.selection(), []);
}

#[test]
fn a_box_takes_the_players_troops_but_no_building_and_no_enemy() {
    let mut player = Player::new();
    player.select_swords();
    assert_eq!(player.selection(), player.members(&["swords"]));
    player.drag(LEFT, [14.0, 20.0], [6.0, 16.0], SHIFT);
    assert_eq!(player.selection(), player.members(&["swords", "bows"]));
    player.drag(LEFT, [14.5, 1.0], [47.0, 23.0], PLAIN);
    assert_eq!(player.selection(), player.members(&["engine"]));
}

#[test]
fn a_double_click_takes_a_kind_and_ctrl_or_a_card_takes_a_squad() {
    let mut player = Player::new();
    let footman = player.app().hud.position_of(Vec2::new(9.0, 4.0));
    (0..2).for_each(|_| player.stroke(LEFT, [footman; 2], PLAIN));
    assert_eq!(player.selection(), player.members(&["swords", "spears"]));
    player.click(LEFT, [9.0, 12.0], CTRL);
    assert_eq!(player.selection(), player.members(&["spears"]));
    player.button("Archer squad of 3, 100% health");
    assert_eq!(player.selection(), player.members(&["bows"]));
    player.press(Key::F2, PLAIN);
    assert_eq!(player.selection(), player.members(&["swords", "spears", "bows", "engine"]));
}

#[test]
fn an_enemy_can_be_inspected_but_not_commanded() {
    let mut player = Player::new();
    player.click(LEFT, [42.0, 5.0], PLAIN);
    assert!(player.reads("Grunt") && player.reads("Health 105 of 105"));
    player.click(RIGHT, [35.0, 10.0], PLAIN);
    assert_eq!(player.queue(player.unit_at([42.0, 5.0])), []);
    assert_eq!(player.queue_of("foes"), []);
}

#[test]
fn control_groups_are_set_added_to_recalled_and_looked_at() {
    let mut player = Player::new();
    player.select_swords();
    player.press(Key::Num1, CTRL);
    player.click(LEFT, [10.0, 18.0], CTRL);
    player.press(Key::Num2, CTRL);
    player.click(LEFT, [17.0, 12.0], PLAIN);
    player.press(Key::Num2, SHIFT);

    player.press(Key::Num2, PLAIN);
    assert_eq!(player.selection(), player.members(&["bows", "engine"]));
    player.press(Key::Num1, PLAIN);
    assert_eq!(player.selection(), player.members(&["swords"]));
    assert_near(player.camera().centre, [24.0, 12.0], 0.01);
    player.press(Key::Num1, PLAIN);
    assert_near(player.camera().centre, [10.0, 5.0], 0.01);
}

#[test]
fn the_grid_of_the_selected_picks_one_out_or_takes_it_out() {
    let mut player = Player::new();
    player.press(Key::F2, PLAIN);
    assert_eq!(player.window.get_all_by_label("Selected Footman").count(), 6);
    player.window.get_by_label("Selected Catapult").click_modifiers(SHIFT);
    player.window.run_steps(3);
    assert_eq!(player.selection(), player.members(&["swords", "spears", "bows"]));
    player.window.get_all_by_label("Selected Archer").next().unwrap().click();
    player.window.run_steps(3);
    assert_eq!(player.selection(), [player.unit_at([8.0, 18.0])]);
}
