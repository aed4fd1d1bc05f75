//! A host with a `bevy_ecs` world of its own drives the engine.
//!
//! The game is a resource that steps at its fixed rate, whatever the frame rate. Orders reach it as
//! messages, its events leave as messages, and each unit has an entity that is drawn between ticks.
//! In a whole Bevy app the same systems go in `Update`, with `Time` in place of [`FrameTime`].

use std::collections::HashMap;

use bevy_ecs::message::{MessageRegistry, message_update_system};
use bevy_ecs::prelude::*;
use warband::{Actor, Event, Game, Order, Scenario, StateHash, UnitId, Vec2};

const SCENARIO: &str = r#"
map.rows = """
..............................
..............@@..............
..............@@..............
..............................
..............................
"""
squads = [
    { name = "guard", team = 1, units = { footman = 4, archer = 2 }, at = [3, 2.5] },
    { team = 2, units = { grunt = 2 }, at = [24, 2.5] },
]
"#;

/// After a stall the game slows down, rather than take ever more steps to catch up.
const LONGEST_FRAME_SECONDS: f32 = 0.25;

#[derive(Resource)]
struct Engine {
    game: Game,
    /// The seconds that have passed and are yet to be stepped.
    owed: f32,
}

/// The seconds since the last frame.
#[derive(Resource)]
struct FrameTime(f32);

#[derive(Resource, Default)]
struct Entities(HashMap<UnitId, Entity>);

#[derive(Resource, Default)]
struct HasArrived(bool);

#[derive(Message)]
struct Instruction(Actor, Order);

#[derive(Message)]
struct Report(Event);

#[derive(Component)]
struct Unit(UnitId);

/// Where a unit is drawn, in tiles.
#[derive(Component, Default)]
struct Position(Vec2);

fn give_orders(mut engine: ResMut<Engine>, mut instructions: MessageReader<Instruction>) {
    for &Instruction(actor, order) in instructions.read() {
        if let Err(refusal) = engine.game.order(actor, order) {
            eprintln!("{refusal}");
        }
    }
}

fn step(mut engine: ResMut<Engine>, time: Res<FrameTime>, mut reports: MessageWriter<Report>) {
    let tick_seconds = engine.game.world().settings().tick_seconds();
    engine.owed += time.0.min(LONGEST_FRAME_SECONDS);
    while engine.owed >= tick_seconds {
        engine.owed -= tick_seconds;
        engine.game.step();
        // The next step forgets them.
        reports.write_batch(engine.game.events().iter().copied().map(Report));
    }
}

fn mirror_units(
    mut commands: Commands,
    mut entities: ResMut<Entities>,
    mut reports: MessageReader<Report>,
) {
    for Report(event) in reports.read() {
        match *event {
            Event::Spawned { unit, .. } => {
                entities.0.insert(unit, commands.spawn((Unit(unit), Position::default())).id());
            }
            Event::Died { unit, .. } | Event::Removed { unit, .. } => {
                if let Some(entity) = entities.0.remove(&unit) {
                    commands.entity(entity).despawn();
                }
            }
            _ => {}
        }
    }
}

fn interpolate(engine: Res<Engine>, mut units: Query<(&Unit, &mut Position)>) {
    let world = engine.game.world();
    let share = engine.owed / world.settings().tick_seconds();
    for (&Unit(id), mut position) in &mut units {
        if let Some(unit) = world.unit(id) {
            position.0 = unit.previous_position().lerp(unit.position(), share);
        }
    }
}

/// Any system can listen, as sound or a score would.
fn narrate(mut has_arrived: ResMut<HasArrived>, mut reports: MessageReader<Report>) {
    for Report(event) in reports.read() {
        match event {
            Event::Died { unit, at, .. } => println!("unit {unit} falls at {at:.1}"),
            Event::OrderEnded { .. } => has_arrived.0 = true,
            _ => {}
        }
    }
}

fn play(frames_a_second: f32) -> Result<StateHash, Box<dyn std::error::Error>> {
    let game = Game::new(&Scenario::parse(SCENARIO, "skirmish.toml", "")?)?;
    let guard = game.world().squad_named("guard").ok_or("there is no guard")?.id();

    let mut world = World::new();
    MessageRegistry::register_message::<Instruction>(&mut world);
    MessageRegistry::register_message::<Report>(&mut world);
    // A new game's events are the spawns of the units that it starts with.
    world.write_message_batch(game.events().iter().copied().map(Report));
    world.write_message(Instruction(guard.into(), Order::attack_move_to(Vec2::new(27.0, 2.5))));
    world.insert_resource(Engine { game, owed: 0.0 });
    world.insert_resource(FrameTime(1.0 / frames_a_second));
    world.init_resource::<Entities>();
    world.init_resource::<HasArrived>();

    let mut frame = Schedule::default();
    frame.add_systems(
        (give_orders, step, mirror_units, interpolate, narrate, message_update_system).chain(),
    );
    while !world.resource::<HasArrived>().0 {
        frame.run(&mut world);
    }

    let drawn: Vec<Vec2> = world.query::<&Position>().iter(&world).map(|at| at.0).collect();
    let game = &world.resource::<Engine>().game;
    assert_eq!(drawn.len(), game.world().unit_count());
    assert!(drawn.iter().all(|at| at.x > 23.0), "{drawn:?}");
    println!("{frames_a_second} frames a second: hash {} at tick {}", game.hash(), game.tick());
    Ok(game.hash())
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    assert_eq!(play(30.0)?, play(144.0)?, "the frame rate changes nothing");
    Ok(())
}
