//! The plugin in an app with no window.

#[cfg(all(feature = "assets", feature = "gizmos"))]
mod features;
mod inputs;
mod mirror;
mod stepping;

use std::time::Duration;

use bevy_app::App;
use bevy_ecs::prelude::*;
use bevy_time::TimeUpdateStrategy;
use bevy_transform::components::Transform;
use warband::Vec2;
use warband_bevy::prelude::*;
use warband_bevy::{Entities, Stepping, catch_up, step};

const MAPS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../maps");

fn showcase(name: &str) -> Game {
    Game::new(&Scenario::load(format!("{MAPS}/{name}.toml")).unwrap()).unwrap()
}

fn empty() -> App {
    let mut app = App::new();
    app.add_plugins(WarbandPlugin).insert_resource(TimeUpdateStrategy::FixedTimesteps(1));
    app
}

fn playing(game: Game) -> App {
    let mut app = empty();
    engine(&mut app).start(game);
    app.update();
    app
}

fn engine(app: &mut App) -> Mut<'_, Engine> {
    app.world_mut().resource_mut()
}

fn game(app: &App) -> &Game {
    app.world().resource::<Engine>().game().unwrap()
}

fn steps(app: &mut App, count: u32) {
    (0..count).for_each(|_| step(app.world_mut()));
}

fn heard<M: Message>(app: &mut App) -> Vec<M> {
    app.world_mut().resource_mut::<Messages<M>>().drain().collect()
}

fn count<F: bevy_ecs::query::QueryFilter>(app: &mut App) -> usize {
    app.world_mut().query_filtered::<(), F>().iter(app.world()).count()
}
