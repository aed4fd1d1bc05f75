//! The `settlers` example, across snapshots and saves.

#[path = "../../examples/settlers/economy.rs"]
mod economy;
#[path = "../../examples/settlers/ferry.rs"]
mod ferry;
#[path = "../../examples/settlers/magic.rs"]
mod magic;
#[path = "../../examples/settlers/story.rs"]
mod story;

use warband::{Game, StateHash};

/// The hash before every step of the story, with `meddle` at work on the game.
fn hashes(mut meddle: impl FnMut(&mut Game)) -> Vec<StateHash> {
    let mut hashes = Vec::new();
    let mut before_step = |game: &mut Game| {
        meddle(game);
        hashes.push(game.hash());
    };
    story::play(&mut before_step, &mut |_line| {}).unwrap();
    hashes
}

#[test]
fn the_story_has_the_same_hashes_across_snapshots_and_saves() {
    let plain = hashes(|_| {});
    assert!(plain.len() > 500);
    let rolled_back = hashes(|game| {
        let snapshot = game.snapshot();
        (0..3).for_each(|_| game.step());
        game.restore(&snapshot);
    });
    assert!(rolled_back == plain);
    let reloaded = hashes(|game| {
        if game.tick().number() % 7 == 0 {
            *game = Game::from_bytes(&game.to_bytes().unwrap(), story::extensions()).unwrap();
        }
    });
    assert!(reloaded == plain);
}
