//! Saves and recordings, behind true checksums and seals. One that loads must play on.
//!
//! Random bytes seldom get past the names of fields, so most inputs are taken as directions for
//! spoiling the facts or the plans of a real file.
#![no_main]

#[path = "../../crates/game/tests/lockstep/forger.rs"]
mod forger;
#[path = "../../crates/game/tests/lockstep/skirmish.rs"]
mod skirmish;
#[path = "../../crates/game/tests/lockstep/tamper.rs"]
mod tamper;

use std::sync::LazyLock;

use forger::{Forger, sealed};
use skirmish::extensions;
use warband::{Game, Recording};
use warband_save::Container;

static FORGERS: LazyLock<[Forger; 4]> = LazyLock::new(|| {
    let mut game = skirmish::at(108);
    game.start_recording(1000).unwrap();
    skirmish::play(&mut game, 112);
    let recording = game.stop_recording().unwrap().to_bytes().unwrap();
    let [early, middle, late] = [8, 150, 200].map(|tick| skirmish::at(tick).to_bytes().unwrap());
    [recording, early, middle, late].map(|bytes| Forger::new(&bytes))
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let [file, way, rest @ ..] = bytes else { return };
    let forger = &FORGERS[usize::from(file % 4)];
    let (file, count) = (&forger.file, usize::from(way / 64) + 1);
    let mut directions = rest.as_chunks().0.iter().map(|&pair| u16::from_le_bytes(pair));
    let mut roll = |count| directions.next().map_or(0, |number| usize::from(number) % count);
    let bytes = match way % 8 {
        0 => with_body(file, rest),
        1 => {
            let names = Vec::from_iter(file.sections().map(|(name, _)| name));
            let name = names[usize::from(way / 8) % names.len()];
            sealed(file.clone().with(name, rest.to_vec())).to_bytes().unwrap()
        }
        2..=4 => {
            let file = (0..count).fold(file.clone(), |file, _| tamper::spoilt(&file, &mut roll));
            if way % 8 == 2 { file } else { sealed(file) }.to_bytes().unwrap()
        }
        _ => match forger.forge(count, &mut roll) {
            Some(file) => file.to_bytes().unwrap(),
            None => return,
        },
    };
    if let Ok(mut game) = Game::from_bytes(&bytes, extensions()) {
        (0..8).for_each(|_| game.step());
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
