//! What teams see and have seen.

use fastrand::Rng;
use warband::{Area, Effect, Extensions, Game, Order, Relation, Tile};

use crate::field::*;

#[test]
fn the_fog_is_what_sight_lines_say_through_moves_edits_deaths_and_loads() {
    for seed in 0..4 {
        let (mut field, mut random) = (Field::new(), Rng::with_seed(seed));
        let tiles = Area::new(0, 0, WIDTH, HEIGHT).tiles();
        let mut explored = vec![false; (WIDTH * HEIGHT) as usize];
        field.game.track_fog(RED, true).unwrap();
        for _ in 0..120 {
            let (x, y) = (random.i32(0..WIDTH - 2), random.i32(0..HEIGHT - 2));
            let anyone =
                random.choice(field.game.world().units().map(|unit| unit.id()).collect::<Vec<_>>());
            match (random.u8(0..12), anyone) {
                (0, _) => drop(field.spawn("scout", [RED, BLUE][random.usize(..2)], at(x, y))),
                (1, _) => drop(field.spawn("bird", RED, at(x, y))),
                (2..6, _) => {
                    field.paint([x, y, 2, 2], random.choice(['T', '@', 'W', '.']).unwrap())
                }
                (6..9, Some(unit)) => drop(field.order(unit, Order::move_to(at(x, y)))),
                (9, Some(unit)) => field.game.apply(Effect::Remove { unit }).unwrap(),
                (10, _) => {
                    let bytes = field.game.to_bytes().unwrap();
                    field.game = Game::from_bytes(&bytes, Extensions::default()).unwrap();
                }
                _ => {}
            }
            field.step();
            let (world, fog) = (field.game.world(), field.game.fog(RED).unwrap());
            for (tile, explored) in tiles.clone().zip(&mut explored) {
                let is_visible = world.units_of(RED).any(|unit| {
                    let eye = Tile::containing(unit.position()).centre();
                    eye.distance(tile.centre()) <= unit.sight()
                        && (unit.is_flying() || world.has_line_of_sight(eye, tile.centre()))
                });
                *explored |= is_visible;
                let said = (fog.is_visible(tile), fog.is_explored(tile));
                assert_eq!(said, (is_visible, *explored), "seed {seed}, {tile:?}");
            }
        }
        assert!(explored.iter().filter(|&&explored| explored).count() > 300);
    }
}

#[test]
fn only_tracked_teams_have_fog_and_only_shared_sight_lifts_it() {
    let mut field = Field::new();
    field.spawn("scout", GREEN, at(30, 5));
    assert!(field.game.fog(RED).is_none());
    field.game.track_fog(RED, true).unwrap();
    for (relation, seen) in [
        (Relation::Allied { shared_sight: false }, (false, false)),
        (Relation::Allied { shared_sight: true }, (true, true)),
        (Relation::Neutral, (false, true)),
    ] {
        field.game.set_relation(RED, GREEN, relation).unwrap();
        field.step();
        let (fog, tile) = (field.game.fog(RED).unwrap(), Tile::new(32, 5));
        assert_eq!((fog.is_visible(tile), fog.is_explored(tile)), seen, "{relation:?}");
        assert!(!fog.is_visible(Tile::new(-1, 5)) && !fog.is_explored(Tile::new(5, HEIGHT)));
    }
}
