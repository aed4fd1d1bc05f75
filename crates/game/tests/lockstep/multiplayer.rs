//! The `ggrs` example, under rollbacks.

#[path = "../../examples/multiplayer/battle.rs"]
mod battle;
#[path = "../../examples/multiplayer/peer.rs"]
mod peer;
#[path = "../../examples/multiplayer/spectator.rs"]
mod spectator;

use battle::{Battle, Click, Config};
use peer::Loopback;
use spectator::Spectator;

#[test]
fn a_game_that_is_rolled_back_in_every_tick_comes_out_the_same() {
    let play = |rollback| {
        let builder = ggrs::SessionBuilder::<Config>::new().with_check_distance(rollback);
        let mut session = builder.start_synctest_session().unwrap();
        let (mut battle, mut dice) = (Battle::new().unwrap(), fastrand::Rng::with_seed(3));
        for _ in 0..400 {
            for player in 0..2 {
                session.add_local_input(player, Click::random(&mut dice)).unwrap();
            }
            battle.answer(session.advance_frame().unwrap());
        }
        battle
    };
    let (straight, rolled_back) = (play(0), play(4));
    assert!(straight.rollbacks == 0 && rolled_back.rollbacks > 390);
    assert!(straight.game.world().unit_count() < 54, "nobody fell");
    assert_eq!(rolled_back.game.hash(), straight.game.hash());
}

#[test]
fn two_peers_and_a_spectator_on_loopback_agree_on_every_tick() {
    const TICKS: usize = 200;
    let [(one, first), (other, second)] = [(); 2].map(|()| Loopback::open().unwrap());
    let guest =
        std::thread::spawn(move || peer::play(1, other, first, TICKS, None).unwrap().hashes);
    let mut spectator = Spectator::of(first).unwrap();
    let host = peer::play(0, one, second, TICKS, Some(&mut spectator)).unwrap().hashes;
    assert_eq!(host[..=TICKS], guest.join().unwrap()[..=TICKS]);
    assert_eq!(host[..=TICKS], spectator.hashes[..=TICKS]);
}
