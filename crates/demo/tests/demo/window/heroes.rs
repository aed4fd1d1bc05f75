//! The siege and the arena: a hero's keys, building, and minds in the inspector.

use egui::{Event, Key};
use warband::{Game, Vec2};
use warband_demo::Source;

use super::{LEFT, PLAIN, Player, assert_near};

impl Player {
    /// Plays so many ticks with keys held down.
    fn hold(&mut self, keys: &[Key], ticks: usize) {
        for pressed in [true, false] {
            let event = |&key| Event::Key {
                key,
                physical_key: None,
                pressed,
                repeat: false,
                modifiers: PLAIN,
            };
            self.window.input_mut().events.extend(keys.iter().map(event));
            self.window.step();
            (0..if pressed { ticks } else { 5 }).for_each(|_| self.press(Key::Period, PLAIN));
        }
    }

    fn hero_position(&mut self) -> Vec2 {
        self.ask(|game| game.world().centre_of(game.hero().unwrap()).unwrap())
    }

    fn places_of(&mut self, kind: &'static str) -> Vec<Vec2> {
        self.ask(move |game| {
            let units = game.world().units().filter(|unit| unit.kind().name == kind);
            units.map(|unit| unit.position()).collect()
        })
    }
}

#[test]
fn the_keeper_steps_four_ways_and_opposite_keys_cancel() {
    let mut player = Player::showcase("siege");
    for (keys, end) in [
        (vec![Key::D], [23.5, 25.5]),
        (vec![Key::S], [23.5, 26.5]),
        (vec![Key::A, Key::D], [23.5, 26.5]),
        (vec![Key::A], [22.5, 26.5]),
        (vec![Key::W, Key::S], [22.5, 26.5]),
        (vec![Key::W], [22.5, 25.5]),
    ] {
        player.hold(&keys, 3);
        assert_near(player.hero_position(), end, 0.01);
    }
    // Down and up again between two ticks.
    player.press(Key::D, PLAIN);
    player.hold(&[], 1);
    assert_near(player.hero_position(), [23.5, 25.5], 0.01);
}

#[test]
fn walls_are_dragged_and_towers_run_out() {
    let mut player = Player::showcase("siege");
    player.press(Key::Q, PLAIN);
    let ends = [[19.5, 25.5], [25.5, 25.5]].map(|end| player.app().hud.position_of(end.into()));
    player.stroke(LEFT, ends, PLAIN);
    let columns: Vec<f32> = player.places_of("wall").iter().map(|at| at.x).collect();
    assert_eq!(columns, [19.5, 20.5, 21.5, 23.5, 24.5, 25.5], "the keeper's tile stays free");

    player.button("Watchtower (E): 2 left");
    for x in [19.5, 20.5, 21.5] {
        player.click(LEFT, [x, 19.5], PLAIN);
    }
    assert_eq!(player.places_of("watchtower").len(), 2);
    assert!(player.reads("Wall (Q): 18 left") && player.reads("until tomorrow"));
}

#[test]
fn the_inspector_shows_priorities_and_the_running_tree() {
    let text = "map.rows = '.........'
        squads = [{ team = 1, units = { grunt = 1 }, at = [4.5, 0.5] }]
        [minds.grunt]
        tree = '(REPEAT (HEAL SELF 1))'
        tasks = [
            { name = 'rest', priority = 1, tree = '(WAIT 99)' },
            { name = 'prowl', priority = 2, when = '(IF-TIME NIGHT)', tree = '(MOVE LEFT)' },
        ]";
    let folder = tempfile::TempDir::new().unwrap();
    std::fs::write(folder.path().join("rest.toml"), text).unwrap();
    let mut player = Player::open(Source::File(folder.path().join("rest.toml")));
    player.hold(&[], 0);
    player.click(LEFT, [4.5, 0.5], PLAIN);
    for words in [" 1  rest", "-1  prowl", "WAIT 99", "HEAL SELF 1"] {
        assert!(player.reads(words), "{words}");
    }
    assert!(!player.reads("MOVE LEFT"));
}

#[test]
fn the_knight_walks_and_throws_at_the_pointer_in_a_new_arena_each_try() {
    let mut player = Player::showcase("arena");
    assert!(player.reads("Health 5 of 5"));
    player.hold(&[Key::A], 4);
    assert_near(player.hero_position(), [17.7, 12.5], 0.01);

    player.press(Key::Space, PLAIN);
    let target = player.app().hud.position_of(Vec2::new(17.7, 3.0));
    player.stroke(LEFT, [target; 2], PLAIN);
    player.window.run_steps(3);
    let flight = |game: &Game| game.projectiles().map(|shot| shot.position).next();
    let axe = player.ask(flight).expect("an axe is in the air");
    assert!((axe.x - 17.7).abs() < 0.05 && axe.y < 12.0, "{axe}");

    let bricks = player.places_of("brick");
    player.press(Key::Escape, PLAIN);
    player.button("Restart");
    assert_ne!(player.places_of("brick"), bricks);
}
