//! Saving and resuming.

use rmpv::Value;
use serde::{Deserialize, Serialize};
use warband::{
    Error, Event, Extensions, FileKind, Game, Order, Outcome, Persistent, RULES_VERSION, SaveError,
    Saved, Scenario, SquadPlan, StorageError, Team, Terrain, TileMap, Vec2,
};
use warband_save::Container;

use crate::samples::describe;
use crate::skirmish::{self, Tally, extensions};
use crate::tamper;

/// The same file, as if other rules had made it.
pub fn under_rules(bytes: &[u8], version: u32) -> Container {
    let file = Container::from_bytes(bytes).unwrap();
    let empty = Container::new(file.kind(), version);
    file.sections().fold(empty, |copy, (name, bytes)| copy.with(name, bytes.to_vec()))
}

fn load(file: &Container) -> Result<Game, StorageError> {
    Game::from_bytes(&file.to_bytes().unwrap(), extensions())
}

#[test]
fn a_game_that_is_resumed_after_every_tick_is_the_one_never_interrupted() {
    let (mut whole, mut resumed) = (skirmish::start(), skirmish::start());
    let mut was_saved = [false; 4];
    for tick in 1..=360 {
        resumed = Game::from_bytes(&resumed.to_bytes().unwrap(), extensions()).unwrap();
        skirmish::play(&mut whole, tick);
        skirmish::play(&mut resumed, tick);
        assert_eq!(resumed.events(), whole.events(), "at tick {tick}");
        assert_eq!(resumed.hash(), whole.hash(), "at tick {tick}");

        let in_progress = [
            whole.insight().frontiers().count(),
            whole.stats().planning.routes_pending as usize,
            whole.insight().melee_tiles().count(),
            whole.projectiles().len(),
        ];
        was_saved.iter_mut().zip(in_progress).for_each(|(seen, count)| *seen |= count > 0);
    }
    assert_eq!(was_saved, [true; 4], "paused searches, half-built fields, reservations, shots");
    assert!(resumed.state::<Tally>().is_some_and(|tally| tally.births >= 9 && tally.deaths > 0));
}

#[test]
fn a_save_from_older_rules_loads_whole_and_plans_again() {
    for tick in [3, 45, 110, 200] {
        let game = skirmish::at(tick);
        let old = under_rules(&game.to_bytes().unwrap(), RULES_VERSION - 1)
            .with("tactics", b"of another layout".into())
            .with("movement", Vec::new());
        let mut loaded = load(&old).unwrap();
        assert_eq!(describe(&loaded), describe(&game), "at tick {tick}");

        let mut strikes = 0;
        for tick in tick..400 {
            skirmish::play(&mut loaded, tick);
            strikes +=
                loaded.events().iter().filter(|event| matches!(event, Event::Hit { .. })).count();
        }
        assert!(strikes > 20, "from tick {tick} there were {strikes} hits");
    }
}

#[test]
fn a_march_under_older_rules_still_arrives() {
    let rows =
        format!("{}{}", "..........@.........\n".repeat(8), "....................\n".repeat(3));
    let mut game = Game::new(&Scenario::new(TileMap::from_rows(&rows).unwrap())).unwrap();
    let plan = SquadPlan::new(Team::new(1), Vec2::new(3.0, 3.0)).with("footman", 4);
    let (squad, goal) = (game.spawn_squad(&plan).unwrap(), Vec2::new(17.0, 3.0));
    let given = game.order(squad, Order::move_to(goal)).unwrap();
    (0..40).for_each(|_| game.step());

    let mut game = load(&under_rules(&game.to_bytes().unwrap(), RULES_VERSION - 1)).unwrap();
    let is_done = |event: &Event| matches!(*event, Event::OrderEnded { order, outcome: Outcome::Done, .. } if order == given);
    assert!((0..400).any(|_| {
        game.step();
        game.events().iter().any(is_done)
    }));
    assert!(game.world().centre_of(squad).unwrap().distance(goal) < 0.5);
}

#[test]
fn facts_are_read_by_name_whatever_their_order_and_whatever_else_is_there() {
    fn rearrange(value: &mut Value) {
        tamper::parts(value).into_iter().for_each(rearrange);
        // The keys of other maps are terrains, or the names of kinds.
        let is_field = |(key, _): &(Value, Value)| {
            key.as_str().is_some_and(|name| name != "rat" && name != ".")
        };
        if let Value::Map(fields) = value
            && fields.len() > 1
            && fields.iter().all(is_field)
        {
            fields.reverse();
            fields.push(("since_removed".into(), Value::Array(vec![1.into()])));
        }
    }
    let game = skirmish::at(200);
    let file = Container::from_bytes(&game.to_bytes().unwrap()).unwrap();
    let rearranged = tamper::facts(&file).into_iter().fold(file.clone(), |copy, name| {
        let mut section = tamper::section(&file, name);
        rearrange(&mut section);
        tamper::with_section(&copy, name, &section)
    });
    assert!(rearranged != file);
    assert_eq!(describe(&load(&rearranged).unwrap()), describe(&game));
}

#[test]
fn a_games_own_type_can_grow_a_field_or_be_migrated() {
    #[derive(Clone, Serialize, Deserialize)]
    struct Grown {
        #[serde(default)]
        heals: u16,
        deaths: u16,
    }
    impl Persistent for Grown {
        const NAME: &'static str = Tally::NAME;
    }
    #[derive(Clone, Serialize, Deserialize)]
    struct Balance<const CAN_MIGRATE: bool>(i32);
    impl<const CAN_MIGRATE: bool> Persistent for Balance<CAN_MIGRATE> {
        const NAME: &'static str = Tally::NAME;
        const VERSION: u32 = 2;

        fn migrate(version: u32, old: Saved<'_>) -> Option<Self> {
            let Tally { births, deaths } = old.read().filter(|_| CAN_MIGRATE && version == 1)?;
            Some(Self(i32::from(births) - i32::from(deaths)))
        }
    }
    fn resumed<T: Persistent>(bytes: &[u8]) -> Result<T, StorageError> {
        let extensions = Extensions::default().command::<skirmish::Wander>().state::<T>();
        Game::from_bytes(bytes, extensions).map(|game| game.state::<T>().unwrap().clone())
    }

    let mut game = skirmish::start();
    game.set_state(&Tally { births: 9, deaths: 4 }).unwrap();
    let bytes = game.to_bytes().unwrap();
    assert!(matches!(resumed(&bytes), Ok(Grown { heals: 0, deaths: 4 })));
    assert!(matches!(resumed(&bytes), Ok(Balance::<true>(5))));
    let error = resumed::<Balance<false>>(&bytes).err().unwrap().to_string();
    assert!(error.ends_with("version 2 of `tally` cannot read version 1"), "{error}");
}

#[test]
fn the_deepest_tree_that_can_be_read_can_be_saved() {
    let scenario = |depth: usize| {
        let tree = format!("{}(WAIT 1){}", "(SEQUENCE ".repeat(depth), ")".repeat(depth));
        let task =
            format!("minds.grunt.tasks = [{{ name = 'deep', priority = 1, tree = '{tree}' }}]");
        Scenario::parse(&format!("map.rows = '..'\n{task}"), "deep.toml", "").ok()
    };
    let game = Game::new(&(90..200).map_while(scenario).last().unwrap()).unwrap();
    assert_eq!(
        Game::from_bytes(&game.to_bytes().unwrap(), extensions()).unwrap().hash(),
        game.hash()
    );
}

#[test]
fn each_file_that_cannot_be_resumed_has_its_error() {
    let mut game = skirmish::at(10);
    let bytes = game.to_bytes().unwrap();
    let error = |bytes: &[u8]| Game::from_bytes(bytes, extensions()).err().unwrap();
    assert!(matches!(
        error(&bytes[..bytes.len() - 1]),
        StorageError::File(SaveError::CutShort { .. })
    ));
    assert!(matches!(error(b"[map]"), StorageError::File(SaveError::Foreign)));

    let mut flipped = bytes.clone();
    flipped[bytes.len() / 2] ^= 4;
    assert!(matches!(error(&flipped), StorageError::File(SaveError::Damaged(_))));

    let newer = load(&under_rules(&bytes, RULES_VERSION + 1));
    assert!(
        matches!(newer, Err(StorageError::NewerRules(version)) if version == RULES_VERSION + 1)
    );

    game.start_recording(1).unwrap();
    let wrong = error(&game.stop_recording().unwrap().to_bytes().unwrap());
    assert!(matches!(
        wrong,
        StorageError::File(SaveError::WrongKind { found: FileKind::Recording, .. })
    ));

    let bare = Game::from_bytes(&bytes, Extensions::default().state::<Tally>());
    assert!(
        matches!(bare, Err(StorageError::Contents(Error::NoSuchCommand(name))) if name == "wander")
    );
}

#[test]
fn a_save_that_fails_leaves_the_old_file_whole() {
    #[derive(Clone, Deserialize)]
    struct Fickle(bool);
    impl Serialize for Fickle {
        fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            if self.0 {
                Err(serde::ser::Error::custom("not now"))
            } else {
                false.serialize(serializer)
            }
        }
    }
    impl Persistent for Fickle {
        const NAME: &'static str = "fickle";
    }
    let extensions = Extensions::default().state::<Fickle>().hook(|context, _| {
        context.state_mut::<Fickle>().unwrap().0 = true;
    });
    let scenario = Scenario::new(TileMap::filled(4, 4, Terrain::GROUND).unwrap());
    let mut game = Game::with_extensions(&scenario, extensions.clone()).unwrap();
    game.set_state(&Fickle(false)).unwrap();
    let folder = tempfile::tempdir().unwrap();
    let (path, saved) = (folder.path().join("quick.save"), game.hash());
    game.save(&path).unwrap();

    game.step();
    assert!(
        game.save(&path)
            .unwrap_err()
            .to_string()
            .contains("`fickle` cannot be serialized: not now")
    );
    assert_eq!(Game::load(&path, extensions).unwrap().hash(), saved);
    assert!(game.try_hash().is_err());
}
