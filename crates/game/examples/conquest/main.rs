//! A whole RTS on the public face: two computer players mine, fell trees, build, wall in, upgrade,
//! scout through fog and besiege each other on high ground, until one wins.
//!
//! Read `war.rs`, then `work.rs` and `player.rs`. The argument is how many seeds to play.

mod land;
mod player;
mod realm;
mod war;
mod work;

use warband::{Event, Game};

type Fallible<T = ()> = Result<T, Box<dyn std::error::Error>>;

fn main() -> Fallible {
    let seeds: u64 = std::env::args().nth(1).map_or(Ok(1), |count| count.parse())?;
    (0..seeds)
        .try_for_each(|seed| play(seed).map_err(|error| format!("seed {seed}: {error}").into()))
}

/// Plays a match, then again from a save after two minutes, and then from its recording.
fn play(seed: u64) -> Fallible {
    let (mut game, mut save, mut fallen) = (war::start(seed)?, None, 0);
    game.start_recording(200)?;
    let winner = war::finish(&mut game, |game| {
        fallen += game.events().iter().filter(|event| matches!(event, Event::Died { .. })).count();
        if game.tick().number() == 20 * 120 {
            save = Some(game.to_bytes());
        }
    })?;
    let minutes = game.tick().number() as f32 / 1200.0;
    println!("seed {seed}: team {winner} won after {minutes:.1} minutes, in which {fallen} fell");

    let mut resumed = Game::from_bytes(&save.ok_or("it ended too soon")??, war::extensions())?;
    war::finish(&mut resumed, |_| {})?;
    let replayed = game.stop_recording().ok_or("no recording")?.replay(war::extensions())?;
    let is_exact = [resumed.hash(), replayed.hash()] == [game.hash(); 2];
    is_exact.then_some(()).ok_or_else(|| "it went another way the second time".into())
}
