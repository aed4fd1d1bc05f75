//! However it is stepped, it is the game that the library plays.

use std::sync::{Mutex, mpsc};

use warband::Extensions;
use warband_bevy::{Fault, Replay, ReplayEnded};

use super::*;

const END: u32 = 240;

fn play_to(app: &mut App, end: u32) {
    #[derive(Resource)]
    struct End(u32);
    let stop = |end: Res<End>, mut engine: ResMut<Engine>| {
        engine.is_paused |= engine.game().unwrap().tick().number() == end.0;
    };
    if !app.world().contains_resource::<End>() {
        app.add_systems(AfterTick, stop);
    }
    app.insert_resource(End(end));
    engine(app).is_paused = false;
    while !engine(app).is_paused {
        app.update();
    }
}

#[test]
fn the_hash_is_the_librarys_at_any_frame_rate_and_through_a_save_and_a_rollback() {
    let order = |game: &mut Game| {
        let squad = game.world().squads().next().unwrap().id();
        game.order(squad, Order::move_to(Vec2::splat(9.0))).map(drop)
    };
    let mut plain = showcase("breach");
    for tick in 0..END {
        (tick == 30).then(|| order(&mut plain).unwrap());
        plain.step();
    }
    let background = |milliseconds| Stepping::Background(Duration::from_millis(milliseconds));
    for (rate, stepping) in
        [(7, Stepping::Fixed), (144, Stepping::Fixed), (9, background(50)), (60, background(0))]
    {
        let mut app = playing(showcase("breach"));
        app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs(1) / rate));
        app.add_systems(BeforeTick, move |mut engine: ResMut<Engine>| {
            (engine.game().unwrap().tick().number() == 30).then(|| engine.change(order));
        });
        engine(&mut app).stepping = stepping;
        play_to(&mut app, 20);
        let (snapshot, save) = (game(&app).snapshot(), game(&app).to_bytes().unwrap());
        play_to(&mut app, 90);
        engine(&mut app).restore(snapshot);
        play_to(&mut app, 60);
        engine(&mut app).load(Game::from_bytes(&save, Extensions::default()).unwrap());
        play_to(&mut app, END);
        assert_eq!(game(&app).hash(), plain.hash(), "{rate} frames a second");
    }
}

#[test]
fn frames_go_on_while_a_tick_is_held_up_and_a_crash_is_reported() {
    let (release, gate) = mpsc::channel::<()>();
    let gate = Mutex::new(gate);
    let extensions = Extensions::default().hook(move |_, _| gate.lock().unwrap().recv().unwrap());
    let scenario = Scenario::parse("map.rows = '........'", "", "").unwrap();
    let mut app = playing(Game::with_extensions(&scenario, extensions).unwrap());
    engine(&mut app).stepping = Stepping::Background(Duration::ZERO);
    app.update();
    let knight =
        app.world_mut().spawn((UnitKind::new("knight"), Transform::from_xyz(1.5, 0.0, 0.5))).id();
    (0..20).for_each(|_| app.update());
    assert!(engine(&mut app).game().is_none() && app.world().get::<Unit>(knight).is_none());

    release.send(()).unwrap();
    drop(release);
    engine(&mut app).stepping = Stepping::Background(Duration::MAX);
    app.update();
    assert!(app.world().get::<Health>(knight).is_some());
    assert!(matches!(heard(&mut app)[..], [Refused { fault: Fault::Crashed, .. }]));
    engine(&mut app).start(showcase("surround"));
    (0..2).for_each(|_| app.update());
    assert!(game(&app).tick().number() > 0);
}

#[test]
fn a_replay_refuses_inputs_and_pauses_at_its_end() {
    let mut recorded = showcase("pursuit");
    recorded.start_recording(1).unwrap();
    (0..30).for_each(|_| recorded.step());
    let recording = recorded.stop_recording().unwrap();
    let mut app = playing(recording.start(Extensions::default()).unwrap());
    engine(&mut app).play(Replay::new(recording, warband::Tick::ZERO));
    let units = count::<With<Unit>>(&mut app);
    let first =
        app.world_mut().query_filtered::<Entity, With<Unit>>().iter(app.world()).next().unwrap();
    app.world_mut().despawn(first);
    app.update();
    assert!(matches!(heard(&mut app)[..], [Refused { fault: Fault::Replaying, .. }]));
    assert_eq!(count::<With<Unit>>(&mut app), units);
    play_to(&mut app, 30);
    assert!(matches!(heard(&mut app)[..], [ReplayEnded(Ok(()))]));
    (0..10).for_each(|_| app.update());
    assert_eq!(game(&app).hash(), recorded.hash());
}
