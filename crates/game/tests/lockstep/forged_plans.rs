//! Plans are checked on load: honest ones always hold, and forged ones break nothing.

use fastrand::Rng;
use warband::Game;
use warband_save::Container;

use crate::chaos::{PALETTE, random_game};
use crate::forger::{Forger, sealed};
use crate::mischief::{self, Mischief};
use crate::samples::describe;
use crate::setting;
use crate::skirmish::{self, extensions};
use crate::tampering::count_survivors;

fn load(file: &Container) -> Game {
    Game::from_bytes(&file.to_bytes().unwrap(), extensions()).unwrap()
}

/// Plays a random game, and shows it after the inputs of each tick.
fn play_at_random(seed: u64, ticks: u32, mut look: impl FnMut(&Game)) {
    let mut dice = Rng::with_seed(!seed);
    let mut game = random_game(&mut dice);
    let mut mischief = Mischief { dice: dice.fork(), wild_one_in: 40, palette: PALETTE };
    for tick in 0..ticks {
        for _ in 0..if tick == 0 { 60 } else { dice.u8(..3) } {
            mischief.meddle(&mut game).ok();
        }
        look(&game);
        game.step();
    }
}

#[test]
fn honest_plans_are_kept_at_every_tick() {
    for seed in 0..setting("WARBAND_SEEDS", 3) {
        play_at_random(seed.into(), 120, |game| {
            let loaded = Game::from_bytes(&game.to_bytes().unwrap(), extensions()).unwrap();
            assert_eq!(loaded.hash(), game.hash(), "seed {seed}, tick {}", game.tick());
        });
    }
}

#[test]
fn the_forgers_seal_is_true() {
    let forger = Forger::new(&skirmish::at(200).to_bytes().unwrap());
    assert!(forger.forge(0, &mut |_| 0) == Some(forger.file));
}

#[test]
fn sealed_plans_that_do_not_decode_or_are_another_games_are_made_again() {
    let game = skirmish::at(200);
    let file = Container::from_bytes(&game.to_bytes().unwrap()).unwrap();
    let earlier = Container::from_bytes(&skirmish::at(3).to_bytes().unwrap()).unwrap();
    let planned_again = load(&file.clone().with("seal", Vec::new())).hash();
    assert_ne!(planned_again, game.hash());
    for name in ["tactics", "movement"] {
        for plans in [&[][..], &[0xff; 40], earlier.require(name).unwrap()] {
            let loaded = load(&sealed(file.clone().with(name, plans.to_vec())));
            assert_eq!((loaded.hash(), describe(&loaded)), (planned_again, describe(&game)));
        }
    }
}

#[test]
fn a_save_with_forged_plans_loads_plays_on_and_can_be_saved() {
    let open = |game: &Game| Forger::new(&game.to_bytes().unwrap());
    let mut forgers = Vec::from([8, 45, 110, 150, 200].map(|tick| open(&skirmish::at(tick))));
    for seed in 0..setting("WARBAND_SEEDS", 4).isqrt() {
        let is_due = |game: &Game| game.tick().number() % 40 == 39;
        play_at_random(seed.into(), 80, |game| forgers.extend(is_due(game).then(|| open(game))));
    }
    let kept = count_survivors(|dice| {
        let (forger, count) = (dice.choice(&forgers).unwrap(), dice.choice([1, 1, 3]).unwrap());
        let mut forgeries =
            std::iter::repeat_with(|| forger.forge(count, &mut |n| dice.usize(..n)));
        let file = forgeries.find_map(|file| file.filter(|file| *file != forger.file)).unwrap();
        let mut game = load(&file);
        let saved = Container::from_bytes(&game.to_bytes().unwrap()).unwrap();
        let mut mischief = Mischief { dice: dice.fork(), wild_one_in: 40, palette: PALETTE };
        mischief::look_at_everything(&game);
        for _ in 0..if saved == file { 24 } else { 2 } {
            game.step();
            if dice.u8(..4) == 0 {
                mischief.meddle(&mut game).ok();
            }
        }
        mischief::look_at_everything(&game);
        Game::from_bytes(&game.to_bytes().unwrap(), extensions()).unwrap();
        saved == file
    });
    assert!((0.3..0.9).contains(&kept), "{kept} of the forgeries were kept");
}
