//! State that cannot be serialized is an error, and never a hash.

use serde::{Deserialize, Serialize};
use warband::{Extensions, Game, Persistent, ReplayError, Scenario};

#[derive(Clone, Serialize, Deserialize)]
enum Purse {
    Sound,
    #[serde(skip)]
    Torn,
}

impl Persistent for Purse {
    const NAME: &'static str = "purse";
}

/// The purse cannot be stored after the step from this tick, and is sound again after the next.
fn tearing_at(tick: u32) -> Extensions {
    Extensions::default().state::<Purse>().hook(move |context, _| {
        let is_torn = context.world().tick().number() == tick + 1;
        *context.state_mut().unwrap() = if is_torn { Purse::Torn } else { Purse::Sound };
    })
}

fn recording_game(extensions: Extensions) -> Game {
    let scenario = Scenario::parse("map.rows = '..'", "purse.toml", "").unwrap();
    let mut game = Game::with_extensions(&scenario, extensions).unwrap();
    game.set_state(&Purse::Sound).unwrap();
    game.start_recording(1).unwrap();
    game
}

#[test]
fn the_hash_and_the_recording_name_the_type() {
    let mut game = recording_game(tearing_at(0));
    assert_eq!(game.try_hash(), Ok(game.hash()));
    game.step();
    assert!(game.try_hash().unwrap_err().to_string().contains("`purse` cannot be serialized"));
    game.step();
    assert!(game.try_hash().is_ok());
    let recording = game.stop_recording().unwrap();
    assert!(recording.to_bytes().unwrap_err().to_string().contains("`purse`"));
    assert!(matches!(recording.replay(tearing_at(9)), Err(ReplayError::Storage(_))));
}

#[test]
#[should_panic(expected = "`purse` cannot be serialized")]
fn the_plain_hash_does_not_pretend() {
    let mut game = recording_game(tearing_at(0));
    game.step();
    game.hash();
}

#[test]
fn a_replay_whose_state_cannot_be_hashed_fails() {
    let mut game = recording_game(tearing_at(9));
    game.step();
    let error = game.stop_recording().unwrap().replay(tearing_at(0)).unwrap_err();
    assert!(error.to_string().contains("`purse`"), "{error}");
}
