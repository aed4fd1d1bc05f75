//! [Warband](warband) as a Bevy plugin. Each unit, squad and projectile is an entity, and the
//! simulation keeps its own columns behind them.
//!
//! ```
//! use bevy_app::App;
//! use bevy_transform::components::Transform;
//! use warband_bevy::prelude::*;
//!
//! let mut app = App::new();
//! let world = app.add_plugins(WarbandPlugin).world_mut();
//! let knight = world.spawn((UnitKind::new("knight"), Transform::from_xyz(2.0, 0.0, 2.0))).id();
//! world.commands().queue(GiveOrder::new(knight, Order::move_to([9.0, 2.0].into())));
//! (0..60).for_each(|_| warband_bevy::step(world));
//! assert_eq!(world.get::<Transform>(knight).unwrap().translation.round().x, 9.0);
//! ```
//!
//! | To | Start at |
//! |---|---|
//! | Start, load, roll back, pause, or change anything | [`Engine`] |
//! | Make units, and order them | [`UnitKind`], [`NewSquad`], [`GiveOrder`] |
//! | Hear what happens, and what was refused | [`GameEvent`], [`Died`], [`OrderEnded`], [`Refused`] |
//! | Run with each tick | [`BeforeTick`], [`AfterTick`], [`WarbandSystems`] |
//! | Choose the plane and the scale | [`Space`] |
//!
//! The feature `assets` loads scenarios through the asset server, and `gizmos` draws the overlays.
#![forbid(unsafe_code)]
#![allow(clippy::disallowed_methods)]

#[cfg(feature = "assets")]
mod assets;
mod components;
mod driver;
mod engine;
mod entities;
mod events;
#[cfg(feature = "gizmos")]
mod gizmos;
mod mirror;
mod motion;
mod orders;
mod space;
mod spawning;

use bevy_app::{App, FixedUpdate, Plugin, RunFixedMainLoop, RunFixedMainLoopSystems};
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::ScheduleLabel;
use bevy_time::TimePlugin;
pub use warband;

#[cfg(feature = "assets")]
pub use self::assets::{PlayScenario, ScenarioAsset};
pub use self::components::{
    Health, MemberOf, Members, OnTeam, Projectile, Squad, Unit, UnitActivity, UnitKind,
};
pub use self::driver::{catch_up, step};
pub use self::engine::{Engine, Replay, Stepping};
pub use self::entities::Entities;
pub use self::events::{Died, Fault, GameEvent, OrderEnded, Refused, ReplayEnded};
#[cfg(feature = "gizmos")]
pub use self::gizmos::{Overlay, Overlays};
pub use self::orders::{EntityOrder, GiveOrder};
pub use self::space::{Plane, Space};
pub use self::spawning::NewSquad;

/// What most games need, with no name that Bevy's own prelude has.
pub mod prelude {
    pub use warband::{Game, Order, Queueing, Scenario, SquadPlan, Team};

    pub use crate::{
        AfterTick, BeforeTick, Died, Engine, EntityOrder, GameEvent, GiveOrder, Health, MemberOf,
        Members, NewSquad, OnTeam, OrderEnded, Projectile, Refused, Space, Squad, Unit,
        UnitActivity, UnitKind, WarbandPlugin,
    };
}

/// All the set-up. Until a game is [started](Engine::start), there is an open field of 128 by 128
/// tiles. It sets the fixed timestep to the game's tick.
#[derive(Debug, Default)]
pub struct WarbandPlugin;

/// The plugin's systems, for a game's own to run before or after.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum WarbandSystems {
    /// In `FixedUpdate`: takes the inputs, steps, and brings the entities up to date. In the
    /// [background](Stepping::Background) it may only begin the tick.
    Tick,
    /// Once a frame, in `RunFixedMainLoop`: moves each `Transform` to its place between two ticks.
    Interpolate,
}

/// A schedule that runs once before every tick, however the game is stepped. [`Engine::game`] is
/// there, and the inputs given in it are in time for that tick.
#[derive(ScheduleLabel, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct BeforeTick;

/// A schedule that runs once after every tick, with the entities and [`Engine::game`] as it left them.
#[derive(ScheduleLabel, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct AfterTick;

impl Plugin for WarbandPlugin {
    fn build(&self, app: &mut App) {
        if !app.is_plugin_added::<TimePlugin>() {
            app.add_plugins(TimePlugin);
        }
        let each_frame = (catch_up, motion::interpolate.in_set(WarbandSystems::Interpolate));
        app.init_resource::<Engine>()
            .init_resource::<Entities>()
            .init_resource::<Space>()
            .init_resource::<motion::Glides>()
            .add_message::<GameEvent>()
            .add_message::<Refused>()
            .add_message::<ReplayEnded>()
            .init_schedule(BeforeTick)
            .init_schedule(AfterTick)
            .add_schedule(mirror::schedule())
            .add_systems(FixedUpdate, driver::tick.in_set(WarbandSystems::Tick))
            .add_systems(
                RunFixedMainLoop,
                each_frame.chain().in_set(RunFixedMainLoopSystems::AfterFixedMainLoop),
            );
        driver::keep_time(app.world_mut());
    }

    /// Only now is it known which of Bevy's own plugins the app has.
    #[cfg(any(feature = "assets", feature = "gizmos"))]
    fn finish(&self, app: &mut App) {
        #[cfg(feature = "assets")]
        assets::plug_in(app);
        #[cfg(feature = "gizmos")]
        gizmos::plug_in(app);
    }
}
