//! Each order, from the click to the queue.

use warband::{Formation, Stance, Target};
use warband_view::{Meaning, Shape};

use super::*;

fn with_swords() -> Player {
    let mut player = Player::new();
    player.select_swords();
    player
}

#[test]
fn a_right_click_moves_the_squad_there_in_either_view() {
    for is_isometric in [false, true] {
        let mut player = with_swords();
        if is_isometric {
            player.press(Key::I, PLAIN);
        }
        player.click(RIGHT, [22.0, 8.0], PLAIN);
        player.wait(8);
        let swords = player.squad("swords");
        let centre = player.ask(move |game| game.world().centre_of(swords).unwrap());
        assert_near(centre, [22.0, 8.0], 0.6);
    }
}

#[test]
fn a_right_drag_gives_the_front_its_width_and_facing() {
    let mut player = with_swords();
    player.drag(RIGHT, [24.0, 3.0], [24.0, 11.0], PLAIN);
    let [Order::Move(front)] = player.queue_of("swords")[..] else { panic!("no move") };
    assert_near(front.point, [24.0, 7.0], 0.01);
    assert_near(front.facing.unwrap(), [1.0, 0.0], 0.01);
    assert!((front.width.unwrap() - 8.0).abs() < 0.01);
}

#[test]
fn several_squads_get_places_of_their_own_with_the_archers_behind() {
    let mut player = Player::new();
    player.drag(LEFT, [6.0, 2.0], [14.0, 21.0], PLAIN);
    player.click(RIGHT, [25.0, 10.0], PLAIN);
    let [swords, spears, bows] = ["swords", "spears", "bows"].map(|name| {
        let [Order::Move(place)] = player.queue_of(name)[..] else { panic!("{name} stay") };
        place.point
    });
    assert!(swords.y + 2.0 < spears.y && bows.x + 2.0 < swords.x.min(spears.x));
}

#[test]
fn a_right_click_on_an_enemy_attacks_it_until_the_game_is_won_and_played_again() {
    let mut player = with_swords();
    player.click(RIGHT, [42.0, 5.0], CTRL);
    let one = Target::Unit(player.unit_at([42.0, 5.0]));
    assert_eq!(player.queue_of("swords"), [Order::Attack(one)]);
    player.click(RIGHT, [42.0, 5.0], PLAIN);
    let all = Target::Squad(player.squad("foes"));
    assert_eq!(player.queue_of("swords"), [Order::Attack(all)]);
    player.wait(25);
    assert!(player.reads("Victory") && player.reads("The drill is over."));
    player.button("Play again");
    assert_eq!(player.members(&["foes"]).len(), 2);
    assert!(!player.reads("Victory"));
}

#[test]
fn each_key_and_each_button_gives_its_order() {
    let mut player = with_swords();
    let (point, archer) = ([22.0, 8.0], [10.0, 18.0]);
    for (key, button, target, name) in [
        (Key::M, "Move", Some(point), "move"),
        (Key::A, "Attack", Some(point), "attack_move"),
        (Key::P, "Patrol", Some(point), "patrol"),
        (Key::F, "Follow", Some(archer), "follow"),
        (Key::G, "Bombard", Some(point), "attack"),
        (Key::H, "Hold", None, "hold"),
    ] {
        for by_key in [true, false] {
            let mut choose = |key, button| match by_key {
                true => player.press(key, PLAIN),
                false => player.button(button),
            };
            choose(Key::S, "Stop");
            choose(key, button);
            target.into_iter().for_each(|target| player.click(LEFT, target, PLAIN));
            let swords = player.squad("swords");
            let names: Vec<_> =
                player.ask(move |game| game.orders(swords).map(|queued| queued.name).collect());
            assert_eq!(names, [name], "{button}");
        }
    }
}

#[test]
fn stop_clears_the_queue_and_escape_gives_no_order() {
    let mut player = with_swords();
    player.click(RIGHT, [22.0, 8.0], PLAIN);
    player.press(Key::S, PLAIN);
    player.press(Key::Period, PLAIN);
    assert_eq!(player.queue_of("swords"), []);
    player.press(Key::A, PLAIN);
    player.press(Key::Escape, PLAIN);
    player.click(LEFT, [22.0, 8.0], PLAIN);
    assert_eq!(player.queue_of("swords"), []);
}

#[test]
fn shift_queues_orders_and_the_queue_is_drawn_and_listed() {
    let mut player = with_swords();
    player.click(RIGHT, [20.0, 4.0], PLAIN);
    player.click(RIGHT, [24.0, 10.0], SHIFT);
    player.press(Key::H, SHIFT);
    assert!(matches!(player.queue_of("swords")[..], [Order::Move(_), Order::Move(_), Order::Hold]));
    let is_second_leg = |shape| matches!(shape, Shape::Line(from, to) if [from.round(), to.round()] == [[20.0, 4.0].into(), [24.0, 10.0].into()]);
    assert!(player.diagram().shapes(Meaning::March).any(is_second_leg));
    assert!(player.reads("2. move to 24, 10") && player.reads("3. hold"));
}

#[test]
fn one_unit_is_ordered_out_of_its_squad_and_several_become_a_squad() {
    let mut player = Player::new();
    player.click(LEFT, [9.0, 4.0], PLAIN);
    player.click(RIGHT, [22.0, 8.0], PLAIN);
    assert!(matches!(player.queue(player.unit_at([9.0, 4.0]))[..], [Order::Move(_)]));
    assert_eq!((player.queue_of("swords"), player.members(&["swords"]).len()), (vec![], 4));

    player.drag(LEFT, [7.0, 16.0], [11.0, 20.0], PLAIN);
    player.click(RIGHT, [22.0, 14.0], PLAIN);
    assert_eq!(player.members(&["bows"]), [player.unit_at([12.0, 18.0])]);
    player.press(Key::F2, PLAIN);
    player.press(Key::J, PLAIN);
    assert!(player.reads("squad of 10"));
}

#[test]
fn buttons_set_the_formation_and_the_stance() {
    let mut player = with_swords();
    player.button("Wedge");
    player.button("Passive");
    let chosen = player.ask(|game| {
        let swords = game.world().squad_named("swords").unwrap();
        (swords.formation().clone(), swords.stance())
    });
    assert_eq!(chosen, (Formation::Wedge, Stance::Passive));
}

#[test]
fn after_a_queued_attack_move_the_cursor_lasts_only_while_shift_is_down() {
    let mut player = with_swords();
    player.press(Key::A, PLAIN);
    for point in [[22.0, 8.0], [26.0, 8.0]] {
        player.stroke(LEFT, [player.app().hud.position_of(point.into()); 2], SHIFT);
    }
    player.click(LEFT, [28.0, 8.0], SHIFT);
    player.click(LEFT, [25.0, 14.0], PLAIN);
    assert!(matches!(player.queue_of("swords")[..], [Order::AttackMove(_), _, _]));
    assert_eq!(player.selection(), []);
}

#[test]
fn while_paused_the_inspector_agrees_with_an_order_just_given() {
    let mut player = with_swords();
    assert!(player.reads("nowhere to go"));
    player.click(RIGHT, [22.0, 8.0], PLAIN);
    assert!(player.reads("1. move to 22, 8") && player.reads("takes up its new order"));
    assert!(!player.reads("nowhere to go"));
    player.press(Key::Period, PLAIN);
    assert!(!player.reads("takes up its new order"));
    player.press(Key::S, PLAIN);
    assert!(player.reads("takes up its new order"));
}
