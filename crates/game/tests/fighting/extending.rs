//! A game's own commands, state and hooks.

use serde::{Deserialize, Serialize};
use warband::{
    Command, CommandContext, Context, Effect, Error, Event, Extensions, Game, Outcome, Persistent,
    Progress, Queueing, StorageError,
};

use crate::field::*;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Census {
    born: u32,
    luck: u64,
}

impl Persistent for Census {
    const NAME: &'static str = "census";
}

/// Each tick it takes a little health from its unit.
#[derive(Clone, Serialize, Deserialize)]
struct Bleed {
    ticks: u32,
}

impl Persistent for Bleed {
    const NAME: &'static str = "bleed";
}

impl Command for Bleed {
    fn update(&mut self, context: &mut CommandContext<'_>) -> Progress {
        let unit = context.unit().unwrap().id();
        context.apply(Effect::Damage { unit, amount: 1.0, source: None }).unwrap();
        self.ticks -= 1;
        if self.ticks == 0 { Progress::Finished(Outcome::Done) } else { Progress::Running }
    }
}

/// Counts births, and makes every newborn bleed.
fn midwife(context: &mut Context<'_>, events: &[Event]) {
    for event in events {
        if let Event::Spawned { unit, .. } = *event {
            let luck = context.random();
            let census = context.state_mut::<Census>().unwrap();
            *census = Census { born: census.born + 1, luck };
            context.command(unit, Bleed { ticks: 5 }, Queueing::Append).unwrap();
        }
    }
}

fn extensions() -> Extensions {
    Extensions::default().state::<Census>().command::<Bleed>().hook(midwife)
}

fn start() -> Field {
    let mut field = Field::with(extensions());
    field.game.set_state(&Census::default()).unwrap();
    field
}

#[test]
fn a_hook_hears_events_keeps_state_and_gives_commands() {
    let mut field = start();
    let unit = field.spawn("dummy", RED, at(5, 5));
    field.run(3);
    assert_eq!(field.game.current_order(unit).map(|order| order.name), Some("bleed"));
    field.run(SECOND);
    assert_eq!((field.game.state::<Census>().unwrap().born, field.unit(unit).health()), (1, 995.0));
}

#[test]
fn a_games_state_is_hashed_and_rolled_back() {
    let mut field = start();
    let (snapshot, hash) = (field.game.snapshot(), field.game.hash());
    field.game.set_state(&Census { born: 9, luck: 0 }).unwrap();
    assert_ne!(field.game.hash(), hash);
    field.game.restore(&snapshot);
    assert_eq!((field.game.hash(), field.game.state()), (hash, Some(&Census::default())));
}

#[test]
fn a_save_keeps_running_commands_and_the_events_that_hooks_have_yet_to_hear() {
    let mut field = start();
    field.spawn("dummy", RED, at(5, 5));
    field.run(3);
    field.spawn("dummy", RED, at(9, 5));
    let bytes = field.game.to_bytes().unwrap();
    let mut loaded = Game::from_bytes(&bytes, extensions()).unwrap();
    for _ in 0..10 {
        field.step();
        loaded.step();
        assert_eq!((loaded.hash(), loaded.events()), (field.game.hash(), field.game.events()));
    }
    let bare = Game::from_bytes(&bytes, Extensions::default().state::<Census>());
    assert!(
        matches!(bare, Err(StorageError::Contents(Error::NoSuchCommand(name))) if name == "bleed")
    );
}

#[test]
fn a_later_version_of_a_type_reads_the_old_one_only_if_it_can_migrate() {
    #[derive(Clone, Serialize, Deserialize)]
    struct Later<const MIGRATES: bool>(u32);

    impl<const MIGRATES: bool> Persistent for Later<MIGRATES> {
        const NAME: &'static str = "census";
        const VERSION: u32 = 2;

        fn migrate(version: u32, old: warband::Saved<'_>) -> Option<Self> {
            let old: Census = old.read()?;
            (MIGRATES && version == 1).then_some(Self(old.born))
        }
    }

    let mut field = start();
    field.game.set_state(&Census { born: 9, luck: 0 }).unwrap();
    let bytes = field.game.to_bytes().unwrap();
    let loaded = Game::from_bytes(&bytes, Extensions::default().state::<Later<true>>()).unwrap();
    assert_eq!(loaded.state::<Later<true>>().unwrap().0, 9);
    let refused = Game::from_bytes(&bytes, Extensions::default().state::<Later<false>>());
    assert!(matches!(refused, Err(StorageError::Contents(Error::Unreadable(_)))));
}

#[test]
fn a_type_that_is_not_registered_or_takes_anothers_name_is_refused() {
    #[derive(Clone, Serialize, Deserialize)]
    struct Impostor;

    impl Persistent for Impostor {
        const NAME: &'static str = "move";
    }

    impl Command for Impostor {
        fn update(&mut self, _context: &mut CommandContext<'_>) -> Progress {
            Progress::Running
        }
    }

    let mut field = Field::new();
    let unit = field.spawn("dummy", RED, at(5, 5));
    let given = field.game.command(unit, Bleed { ticks: 1 }, Queueing::Replace);
    assert_eq!(given, Err(Error::NoSuchCommand("bleed".into())));
    assert_eq!(field.game.set_state(&Census::default()), Err(Error::NoSuchState("census".into())));

    let clash = Game::with_extensions(&Field::scenario(), extensions().command::<Impostor>());
    assert!(
        clash.err().unwrap().to_string().contains("two types are registered under the name `move`")
    );
    assert!(Game::with_extensions(&Field::scenario(), extensions().command::<Bleed>()).is_ok());
}
