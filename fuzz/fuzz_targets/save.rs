//! Saves and recordings, behind true checksums. One that loads must play on.
//!
//! Random bytes seldom get past the names of fields, so most inputs are taken as directions for
//! spoiling the facts of a real file.
#![no_main]

#[path = "../../crates/game/tests/lockstep/skirmish.rs"]
mod skirmish;
#[path = "../../crates/game/tests/lockstep/tamper.rs"]
mod tamper;

use std::sync::LazyLock;

use skirmish::extensions;
use warband::{Game, Recording};
use warband_save::Container;

static FILES: LazyLock<[Container; 2]> = LazyLock::new(|| {
    let mut game = skirmish::at(108);
    game.start_recording(1000).unwrap();
    skirmish::play(&mut game, 112);
    let recording = game.stop_recording().unwrap().to_bytes().unwrap();
    skirmish::play(&mut game, 200);
    [game.to_bytes().unwrap(), recording].map(|bytes| Container::from_bytes(&bytes).unwrap())
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let [choice, rest @ ..] = bytes else { return };
    let file = &FILES[usize::from(choice % 2)];
    let mut directions = rest.iter();
    let bytes = match choice / 2 % 8 {
        0 => with_body(file, rest),
        1 => {
            let names = tamper::facts(file);
            let name = names[usize::from(choice / 16) % names.len()];
            file.clone().with(name, rest.to_vec()).to_bytes().unwrap()
        }
        _ => {
            let mut file = file.clone();
            for _ in 0..=choice / 64 {
                file = tamper::spoilt(&file, &mut |count| {
                    directions.next().map_or(0, |&byte| usize::from(byte) % count)
                });
            }
            file.to_bytes().unwrap()
        }
    };
    if let Ok(mut game) = Game::from_bytes(&bytes, extensions()) {
        (0..6).for_each(|_| game.step());
        game.to_bytes().unwrap();
    }
    Recording::from_bytes(&bytes).map(|recording| recording.replay(extensions())).ok();
});

/// A file's header, made true for another body.
fn with_body(file: &Container, body: &[u8]) -> Vec<u8> {
    use xxhash_rust::xxh3::xxh3_64;
    let mut bytes = file.to_bytes().unwrap()[..20].to_vec();
    bytes.extend((body.len() as u64).to_le_bytes());
    bytes.extend(xxh3_64(body).to_le_bytes());
    bytes.extend((xxh3_64(&bytes) as u32).to_le_bytes());
    bytes.extend(body);
    bytes
}
