//! Recording and replaying.

use warband::{
    Effect, Game, PathPacer, RULES_VERSION, Recording, ReplayError, SquadPlan, Team, Vec2,
};

use crate::saves::under_rules;
use crate::skirmish::{self, extensions};

/// The skirmish from one tick to another, and its recording as read back from its bytes.
pub fn recorded(from: u32, to: u32, check_every: u32) -> (Game, Recording) {
    let mut game = skirmish::at(from);
    game.start_recording(check_every).unwrap();
    skirmish::play(&mut game, to);
    let bytes = game.stop_recording().unwrap().to_bytes().unwrap();
    (game, Recording::from_bytes(&bytes).unwrap())
}

#[test]
fn a_replay_ends_as_the_game_did_wherever_it_starts_and_stops() {
    // The player gives inputs at ticks 110, 150 and 200.
    for (from, to) in [(0, 260), (110, 200), (150, 150)] {
        let (game, recording) = recorded(from, to, 1);
        assert_eq!(recording.steps(), (to - from) as usize);
        assert_eq!(recording.replay(extensions()).unwrap().hash(), game.hash());
    }
}

#[test]
fn a_run_under_a_budget_in_milliseconds_replays_exactly() {
    let mut scenario = skirmish::scenario();
    scenario.settings.path_budget_ms = Some(0.01);
    let mut game = Game::with_extensions(&scenario, extensions()).unwrap();
    game.start_recording(1).unwrap();
    let (mut pacer, mut budgets) = (PathPacer::default(), Vec::new());
    for _ in 0..250 {
        game.step();
        pacer.adjust(&mut game);
        budgets.push(game.world().settings().path_budget);
    }
    budgets.dedup();
    assert!(budgets.len() > 1, "the clock changed nothing");
    assert_eq!(game.stop_recording().unwrap().replay(extensions()).unwrap().hash(), game.hash());
}

#[test]
fn a_refused_spawn_leaves_nothing_for_a_replay_to_miss() {
    let mut game = skirmish::start();
    game.start_recording(1).unwrap();
    let crowd = SquadPlan::new(Team::new(9), Vec2::new(3.0, 3.0)).with("dragon", 5000);
    assert!(game.spawn_squad(&crowd).is_err());
    game.step();
    assert_eq!(game.stop_recording().unwrap().replay(extensions()).unwrap().hash(), game.hash());
}

#[test]
fn a_divergence_names_the_first_checked_tick_and_the_part() {
    let divergence =
        |check_every, extensions| match recorded(0, 45, check_every).1.replay(extensions) {
            Err(ReplayError::Diverged(at)) => (at.tick.number(), at.part),
            _ => panic!("it did not diverge"),
        };
    let miscounting = extensions().hook(|context, _| {
        if context.world().tick().number() == 37 {
            context.state_mut::<skirmish::Tally>().unwrap().deaths += 1;
        }
    });
    assert_eq!(divergence(1, miscounting.clone()), (37, "orders"));
    assert_eq!(divergence(10, miscounting.clone()), (40, "orders"));
    assert_eq!(divergence(1000, miscounting), (45, "orders"));

    let wounding = extensions().hook(|context, _| {
        let unit = context.world().units().next().unwrap().id();
        if context.world().tick().number() == 12 {
            context.apply(Effect::Damage { unit, amount: 1.0, source: None }).unwrap();
        }
    });
    assert_eq!(divergence(1, wounding), (12, "world"));
    assert_eq!(
        divergence(1, warband::Extensions::default().command::<skirmish::Wander>()),
        (1, "inputs")
    );
}

#[test]
fn a_recording_from_other_rules_opens_and_plays_and_says_so() {
    let bytes = recorded(100, 160, 1).1.to_bytes().unwrap();
    for version in [RULES_VERSION - 1, RULES_VERSION + 1] {
        let other =
            Recording::from_bytes(&under_rules(&bytes, version).to_bytes().unwrap()).unwrap();
        assert_eq!((other.rules_version(), other.is_checked()), (version, false));
        let error = other.replay(extensions()).err().unwrap();
        assert!(matches!(error, ReplayError::OtherRules(found) if found == version));

        let mut game = other.start(extensions()).unwrap();
        (0..other.steps()).for_each(|step| other.play_step(step, &mut game).unwrap());
        other.play_end(&mut game).unwrap();
        assert_eq!(game.tick().number(), 160);
        assert!(game.world().units().any(|unit| unit.kind().name == "knight"));
    }
}

#[test]
fn a_replay_can_itself_be_recorded() {
    let (game, recording) = recorded(100, 120, 1);
    let mut again = recording.start(extensions()).unwrap();
    again.start_recording(1).unwrap();
    (0..recording.steps()).for_each(|step| recording.play_step(step, &mut again).unwrap());
    assert_eq!(again.stop_recording().unwrap().replay(extensions()).unwrap().hash(), game.hash());
}
