//! The files of every released version, and the pinned hash of this one.
//!
//! `WARBAND_RENEW=1 cargo test -p warband --test lockstep samples` writes those of the current
//! format and rules. The files of a version that has been released are never written again.

use std::fmt::Write;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use warband::{Game, RULES_VERSION, Recording, Team};
use warband_save::FORMAT_VERSION;

use crate::on_threads;
use crate::recordings::recorded;
use crate::skirmish::{self, Tally, extensions};

const SAVED_AT: u32 = 200;
const PINNED_AT: u32 = 400;

/// The folder of the current version's files.
static CURRENT: LazyLock<PathBuf> = LazyLock::new(|| {
    let version = format!("tests/lockstep/samples/format-{FORMAT_VERSION}-rules-{RULES_VERSION}");
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join(version);
    if std::env::var_os("WARBAND_RENEW").is_some() {
        let (game, recording) = recorded(0, SAVED_AT, 50);
        fs::create_dir_all(&folder).unwrap();
        game.save(folder.join("skirmish.save")).unwrap();
        recording.save(folder.join("skirmish.rec")).unwrap();
        fs::write(folder.join("facts.txt"), describe(&game)).unwrap();
        fs::write(folder.join("hash.txt"), format!("{}\n", skirmish::at(PINNED_AT).hash()))
            .unwrap();
    }
    folder
});

fn every_version() -> impl Iterator<Item = PathBuf> {
    assert!(CURRENT.is_dir(), "this version has no samples yet: see docs/determinism.md");
    fs::read_dir(CURRENT.parent().unwrap()).unwrap().map(|entry| entry.unwrap().path())
}

/// A game's lasting facts, one a line. Released samples hold this text, so lines may be added to
/// it but not reworded.
pub fn describe(game: &Game) -> String {
    let (world, mut text) = (game.world(), String::new());
    let mut line = |line: String| writeln!(text, "{line}").unwrap();
    let orders = |actor: warband::Actor| {
        let names = game.orders(actor).map(|order| format!("{} {}", order.name, order.id));
        names.collect::<Vec<_>>().join(", ")
    };
    line(format!("tick {}, path budget {:?}", game.tick(), world.settings().path_budget));
    line(format!("announced {:?}", game.announcement().map(|(tick, text)| (tick.number(), text))));
    line(format!("tally {:?}", game.state::<Tally>().map(|tally| (tally.births, tally.deaths))));
    line(format!("teams 1 and 3: {:?}", world.relation(Team::new(1), Team::new(3))));
    for (y, row) in world.map().rows().enumerate() {
        line(format!("row {y:2} {}", row.iter().map(|tile| tile.symbol()).collect::<String>()));
    }
    let is_explored = |&tile: &_| game.fog(Team::new(1)).is_some_and(|fog| fog.is_explored(tile));
    line(format!("explored {}", world.map().bounds().tiles().filter(is_explored).count()));
    for squad in world.squads() {
        let (id, name, team, shape) = (squad.id(), squad.name(), squad.team(), squad.formation());
        line(format!("squad {id} `{name}` of team {team}, {shape:?}: {}", orders(id.into())));
        for unit in squad.members() {
            let (id, kind, at, tag) = (unit.id(), &unit.kind().name, unit.position(), unit.tag());
            let figures = [at.x, at.y, unit.health(), unit.shield(), unit.speed()];
            line(format!("unit {id} {kind}, tag {tag}, {figures:?}: {}", orders(id.into())));
        }
    }
    let minds = world.units().filter(|unit| game.mind(unit.id()).is_some()).count();
    line(format!("{minds} minds, {:?} kills", game.kills()));
    for shot in game.projectiles() {
        line(format!("shot {} at {:?}", shot.id, shot.position.to_array()));
    }
    text
}

#[test]
fn the_hash_is_pinned_on_any_number_of_threads() {
    let pinned = fs::read_to_string(CURRENT.join("hash.txt")).unwrap();
    for threads in [1, 2, 7] {
        let hash = on_threads(threads).install(|| skirmish::at(PINNED_AT).hash());
        assert_eq!(hash.to_string(), pinned.trim(), "the rules changed: see docs/determinism.md");
    }
}

#[test]
fn every_versions_save_loads_whole_and_plays_on() {
    for folder in every_version() {
        let mut game = Game::load(folder.join("skirmish.save"), extensions()).unwrap();
        let (found, deaths) = (describe(&game), game.state::<Tally>().unwrap().deaths);
        for fact in fs::read_to_string(folder.join("facts.txt")).unwrap().lines() {
            assert!(found.lines().any(|line| line == fact), "{folder:?} lost `{fact}`");
        }
        skirmish::play(&mut game, PINNED_AT);
        assert!(game.state::<Tally>().unwrap().deaths > deaths, "{folder:?} stands still");
        if folder == *CURRENT {
            assert_eq!(game.hash(), skirmish::at(PINNED_AT).hash());
        }
    }
}

#[test]
fn every_versions_recording_plays_to_its_end() {
    for folder in every_version() {
        let recording = Recording::load(folder.join("skirmish.rec")).unwrap();
        let mut game = recording.start(extensions()).unwrap();
        (0..recording.steps()).for_each(|step| recording.play_step(step, &mut game).unwrap());
        recording.play_end(&mut game).unwrap();
        assert_eq!(game.tick().number(), SAVED_AT);
        assert!(game.world().units().any(|unit| unit.kind().name == "knight"), "{folder:?}");
    }
}
