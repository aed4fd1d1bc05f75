//! Files with true checksums and false contents.

use std::panic::catch_unwind;

use rmpv::Value;
use warband::{Game, Recording};
use warband_save::Container;

use crate::skirmish::{self, extensions};
use crate::{forger, mischief, setting, tamper};

fn saved_at(tick: u32) -> Container {
    Container::from_bytes(&skirmish::at(tick).to_bytes().unwrap()).unwrap()
}

/// A save of the skirmish, with the value at a path of field names and list places replaced.
fn load_with(path: &str, new: impl Into<Value>) -> Result<Game, String> {
    let (file, mut steps) = (saved_at(200), path.split('.'));
    let name = steps.next().unwrap();
    let mut section = tamper::section(&file, name);
    *steps.fold(&mut section, |value, step| match value {
        Value::Array(items) => &mut items[step.parse::<usize>().unwrap()],
        Value::Map(entries) => {
            &mut entries.iter_mut().find(|(key, _)| key.as_str() == Some(step)).expect(step).1
        }
        _ => panic!("there is no `{step}`"),
    }) = new.into();
    let bytes = tamper::with_section(&file, name, &section).to_bytes().unwrap();
    Game::from_bytes(&bytes, extensions()).map_err(|error| error.to_string())
}

#[test]
fn facts_that_cannot_be_are_refused_by_name() {
    let cases: [(&str, Value, &str); 9] = [
        ("world.settings.tick_rate", 0.into(), "`tick_rate` must be"),
        ("world.rules.kinds.0.radius", 900.0_f32.into(), "`radius` must be"),
        ("world.units.position.0.0", f32::NAN.into(), "units are inconsistent"),
        ("world.units.identity.0.kind", 999.into(), "units are inconsistent"),
        ("world.units.health", Value::Array(Vec::new()), "units are inconsistent"),
        ("world.squads.squads.0.commander", 5000.into(), "squads are inconsistent"),
        ("world.relations", Value::Array(Vec::new()), "relations are inconsistent"),
        ("battle.weapons", Value::Array(Vec::new()), "weapons are inconsistent"),
        ("world.tick", "soon".into(), "`world`: "),
    ];
    for (path, value, cause) in cases {
        let error = load_with(path, value).expect_err(path);
        assert!(error.contains(cause), "{path}: {error}");
    }
}

#[test]
fn an_edited_fact_is_taken_and_the_plans_are_made_again() {
    let mut game = load_with("world.units.health.0", 12.5_f32).unwrap();
    assert_eq!(game.world().units().next().unwrap().health(), 12.5);
    assert_eq!(game.insight().melee_tiles().count(), 0);
    skirmish::play(&mut game, 220);
    assert!(game.insight().melee_tiles().count() > 0);
}

#[test]
fn nesting_beyond_the_limit_is_refused() {
    let nested = [b"\x81\xa5added".as_slice(), &[0x91; 100_000], b"\0"].concat();
    let bytes = saved_at(0).with("world", nested).to_bytes().unwrap();
    let error = Game::from_bytes(&bytes, extensions()).err().unwrap();
    assert!(error.to_string().contains("depth"), "{error}");
}

#[test]
fn a_spoilt_save_is_refused_or_plays_on() {
    let files = [saved_at(150), saved_at(200)];
    let loaded = count_survivors(|dice| {
        let file = tamper::spoilt(&files[dice.usize(..2)], &mut |count| dice.usize(..count));
        let file = if dice.bool() { forger::sealed(file) } else { file };
        let Ok(mut game) = Game::from_bytes(&file.to_bytes().unwrap(), extensions()) else {
            return false;
        };
        (0..6).for_each(|_| game.step());
        mischief::look_at_everything(&game);
        game.to_bytes().is_ok()
    });
    assert!(loaded > 0.2, "only {loaded} of them got as far as playing");
}

#[test]
fn spoilt_inputs_diverge_or_play_on() {
    let mut game = skirmish::at(108);
    game.start_recording(1000).unwrap();
    skirmish::play(&mut game, 112);
    let file = Container::from_bytes(&game.stop_recording().unwrap().to_bytes().unwrap()).unwrap();
    let replayed = count_survivors(|dice| {
        let mut log = tamper::section(&file, "log");
        tamper::spoil(&mut log, &mut |count| dice.usize(..count));
        let bytes = tamper::with_section(&file, "log", &log).to_bytes().unwrap();
        Recording::from_bytes(&bytes).is_ok_and(|recording| recording.replay(extensions()).is_ok())
    });
    assert!(replayed < 0.5, "{replayed} of them passed for the original");
}

/// Runs a trial for each seed, none of which may panic, and returns the share that came to `true`.
pub fn count_survivors(
    trial: impl Fn(&mut fastrand::Rng) -> bool + std::panic::RefUnwindSafe,
) -> f32 {
    let seeds = 0..u64::from(100 * setting("WARBAND_SEEDS", 4));
    let results: Vec<_> = seeds
        .map(|seed| (seed, catch_unwind(|| trial(&mut fastrand::Rng::with_seed(seed)))))
        .collect();
    let panicked: Vec<_> =
        results.iter().filter(|(_, end)| end.is_err()).map(|end| end.0).collect();
    assert_eq!(panicked, [0_u64; 0], "these seeds panicked");
    results.iter().filter(|(_, end)| matches!(end, Ok(true))).count() as f32 / results.len() as f32
}
