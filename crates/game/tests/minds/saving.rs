//! Minds are saved with the game.

use warband::{Extensions, Game};

use crate::arena::play_a_tick;
use crate::{Play, shipped, start};

/// Plays two games side by side, one of which is saved and loaded again and again.
fn survives_loading(name: &str, ticks: u32, play: fn(&mut Game)) -> Game {
    let (mut kept, mut loaded) = (start(&shipped(name)), start(&shipped(name)));
    for tick in 0..ticks {
        if tick % 53 == 0 {
            assert_eq!(kept.hash(), loaded.hash(), "{name} by tick {tick}");
            loaded = Game::from_bytes(&loaded.to_bytes().unwrap(), Extensions::default()).unwrap();
        }
        play(&mut kept);
        play(&mut loaded);
        assert_eq!(kept.events(), loaded.events(), "{name} at tick {tick}");
    }
    assert_eq!(kept.hash(), loaded.hash());
    loaded
}

#[test]
fn the_siege_has_the_same_hash_across_save_and_load() {
    let game = survives_loading("siege.toml", 1800, |game| {
        let tick = game.tick().number();
        if tick % 7 == 0 && game.health(game.hero().unwrap()) > 0.0 {
            game.steer(
                [[1.0, 0.0], [0.0, 1.0], [-1.0, 0.0], [0.0, -1.0]][tick as usize / 7 % 4],
                None,
            );
        }
        if tick == 900 {
            game.add("watchtower", 1, [20.5, 20.5]);
        }
        game.step();
    });
    assert!(game.kills() > Some(3));
}

#[test]
fn the_arena_has_the_same_hash_across_save_and_load() {
    assert!(survives_loading("arena.toml", 1800, play_a_tick).kills() > Some(3));
}

#[test]
fn trees_from_files_are_in_the_save() {
    let game = survives_loading("trees/yard.toml", 200, Game::step);
    assert!(game.mind(game.all("pacer")[0]).unwrap().rows().any(|row| row.is_running));
}
