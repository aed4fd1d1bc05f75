//! The floor of `maps/arena.toml`, and the knight's weapons.

use warband::minds::Controls;
use warband::{Event, Game, Vec2};

use crate::arena::{AXE, HAMMER, empty_arena};
use crate::{Play, assert_near, shipped, start};

#[test]
fn each_seed_scatters_one_tile_in_a_hundred_anew() {
    let layout = |seed| {
        let mut scenario = shipped("arena.toml");
        scenario.seed = seed;
        let game = start(&scenario);
        let places =
            |kind| game.all(kind).into_iter().map(|unit| game.at(unit)).collect::<Vec<_>>();
        ["brick", "spikes", "remains"].map(places)
    };
    assert_eq!(layout(1).map(|places| places.len()), [8; 3], "of 36 x 23 tiles");
    assert_eq!(layout(1), layout(1));
    assert!(layout(1).iter().zip(layout(2)).all(|(one, other)| *one != other));
}

#[test]
fn the_knight_walks_with_the_stick_until_a_brick_stops_him() {
    let (mut game, knight) = empty_arena();
    assert_eq!(game.health(knight), 5.0);
    let brick = game.add("brick", 4, [24.5, 12.5]);
    game.steer([1.0, 0.0], None);
    assert_near(game.trail(knight, 20)[19], [22.5, 12.5], 0.01);
    game.run(20);
    assert_near(game.at(knight), [23.6, 12.5], 0.01);
    assert_eq!(game.health(brick), 1.0);
}

#[test]
fn enemies_smash_bricks_and_find_no_potion() {
    for kind in ["demon", "skeleton", "ogre"] {
        let (mut game, _) = empty_arena();
        let brick = game.add("brick", 4, [5.5, 5.5]);
        let radius = game.world().rules().kinds().iter().find(|it| it.name == kind).unwrap().radius;
        game.add(kind, 2, [4.95 - radius, 5.5]);
        game.until(100, |game| game.health(brick) == 0.0);
        assert!(game.all("potion").is_empty());
    }
}

#[test]
fn one_hammered_brick_in_six_drops_a_potion() {
    let (mut game, _) = empty_arena();
    game.steer([0.0; 2], Some(HAMMER));
    let mut potions = 0;
    for _ in 0..300 {
        for at in [[17.5, 12.5], [19.5, 12.5]] {
            game.add("brick", 4, at);
        }
        game.until(15, |game| game.all("brick").is_empty());
        for potion in game.all("potion") {
            assert_eq!((game.at(potion) - Vec2::new(18.5, 12.5)).abs(), Vec2::X);
            game.hurt(potion, 1.0);
            potions += 1;
        }
    }
    assert!((75..=125).contains(&potions), "{potions} of 600");
}

#[test]
fn spikes_hurt_anyone_once_for_each_entry_until_they_are_hammered() {
    let (mut game, knight) = empty_arena();
    let spikes = game.add("spikes", 4, [20.5, 12.5]);
    for (stick, ticks, health) in [(1.0, 10, 4.0), (0.0, 40, 4.0), (1.0, 10, 4.0), (-1.0, 20, 3.0)]
    {
        game.steer([stick, 0.0], None);
        game.run(ticks);
        assert_eq!(game.health(knight), health);
    }
    game.steer([0.0; 2], None);
    let zombie = game.add("zombie", 2, [23.5, 12.5]);
    game.until(20, |game| game.health(zombie) == 5.0);
    game.hurt(zombie, 5.0);
    game.steer([1.0, 0.0], Some(HAMMER));
    game.until(15, |game| game.health(spikes) == 0.0);
}

#[test]
fn a_skeleton_rises_from_remains_for_the_knight_alone() {
    let (mut game, _) = empty_arena();
    let remains = game.add("remains", 4, [20.5, 12.5]);
    game.add("zombie", 2, [23.5, 12.5]);
    game.run(40);
    assert!(game.all("skeleton").is_empty());
    game.steer([1.0, 0.0], None);
    game.until(12, |game| game.all("skeleton").len() == 1);
    let skeleton = game.world().unit(game.all("skeleton")[0]).unwrap();
    assert_eq!((skeleton.team().number(), game.health(remains)), (2, 0.0));
    assert_near(skeleton.position(), [20.5, 12.5], 1.5);
}

#[test]
fn a_potion_heals_one_heart_and_waits_for_a_wound() {
    let (mut game, knight) = empty_arena();
    let potion = game.add("potion", 4, [18.5, 12.5]);
    game.run(5);
    assert_eq!(game.health(potion), 1.0);
    game.hurt(knight, 3.0);
    game.run(5);
    assert_eq!((game.health(knight), game.health(potion)), (3.0, 0.0));
}

#[test]
fn the_hammer_hits_all_enemies_in_reach() {
    let (mut game, _) = empty_arena();
    let demons = [[17.0, 12.5], [20.0, 12.5], [18.5, 16.5]].map(|at| game.add("demon", 2, at));
    game.steer([0.0; 2], Some(HAMMER));
    game.step();
    assert_eq!(demons.map(|demon| game.health(demon)), [1.0, 1.0, 4.0]);
}

#[test]
fn one_axe_in_ten_is_faster_wider_and_stronger() {
    let (mut game, knight) = empty_arena();
    // The edge of this target lies 0.3 tiles beside the line of the throws.
    game.add("town_hall", 2, [27.0, 15.0]);
    let mut controls = Controls::default();
    (controls.aim, controls.buttons[AXE - 1]) = (Some(Vec2::new(99.0, 12.7)), true);
    let line = warband::Effect::Teleport { unit: knight, to: Vec2::new(18.5, 12.7) };
    game.apply(line).unwrap();
    game.step();
    game.set_controls(knight, controls).unwrap();

    let (mut thrown, mut hits, mut speeds) = ([0; 3], [0; 3], [0.0_f32; 3]);
    let mut watch = |game: &mut Game| {
        for event in game.run(1) {
            match event {
                Event::Attack { attack, .. } => thrown[usize::from(attack)] += 1,
                Event::Hit { attack, .. } => hits[usize::from(attack)] += 1,
                _ => {}
            }
        }
        for shot in game.projectiles() {
            let fastest = &mut speeds[usize::from(shot.attack)];
            *fastest = fastest.max(shot.position.distance(shot.previous_position));
        }
    };
    (0..3000).for_each(|_| watch(&mut game));
    game.steer([0.0; 2], None);
    (0..30).for_each(|_| watch(&mut game));
    assert_eq!(thrown[1] + thrown[2], 600);
    assert!((40..=80).contains(&thrown[2]), "{thrown:?}");
    assert_eq!(hits, [0, 0, thrown[2]], "only the wide ones graze it");
    assert!(speeds[2] > 1.4 * speeds[1]);
    let attacks = &game.world().unit(knight).unwrap().kind().attacks;
    assert!(attacks[2].damage > attacks[1].damage);
}
