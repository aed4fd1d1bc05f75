//! Behaviour in data: priority tasks and behaviour trees, and the means to add nodes and tasks.
//!
//! ```
//! use warband::minds::{Condition, Vocabulary};
//! use warband::{Extensions, Game, Scenario};
//!
//! let text = r#"
//! map.rows = "................"
//! squads = [{ team = 1, units = { grunt = 1 }, at = [0.5, 0.5] }]
//! minds.grunt.tree = "(PARALLEL (UNTIL (IF-EAST-OF 9)) (REPEAT (MOVE RIGHT)))"
//! "#;
//! let vocabulary = Vocabulary::default().condition("IF-EAST-OF", |node| {
//!     let x = node.number("a column", 0.0..=4096.0)?;
//!     Ok(Condition::new(move |thought| thought.position().x > x))
//! });
//! let scenario = Scenario::parse(text, "east.toml", "")?;
//! let mut game = Game::with_extensions(&scenario, Extensions::default().vocabulary(vocabulary))?;
//! (0..200).for_each(|_| game.step());
//! assert!(game.world().units().all(|unit| (9.0..9.5).contains(&unit.position().x)));
//! # Ok::<(), warband::FileError>(())
//! ```

pub use warband_ai::{
    Action, Condition, Controls, Cue, Memory, MindView, Reading, Task, TaskView, Thought,
    Vocabulary,
};
pub use warband_behavior::{Arguments, Expression, Position, Row, Status, TreeError};
use warband_model::{CueId, UnitId};
pub use warband_scenario::{
    DayCycle, Hour, MindPlan, RandomSpawner, TaskPlan, TimeOfDay, TreeSource,
};

use crate::Game;

/// What minds know and do.
impl Game {
    /// A unit's tasks and trees, if it has a mind and has been through a step.
    pub fn mind(&self, unit: UnitId) -> Option<MindView<'_>> {
        self.state.minds.as_ref()?.view(unit).filter(|_| self.state.world.units().contains(unit))
    }

    /// The scenario's hero, alive or not.
    pub fn hero(&self) -> Option<UnitId> {
        self.state.minds.as_ref()?.hero()
    }

    /// The time of day, if the scenario has days.
    pub fn hour(&self) -> Option<Hour> {
        self.state.minds.as_ref()?.hour(&self.state.world)
    }

    /// How many enemies the player's units have killed. Only a scenario with minds, days, a hero
    /// or random spawners counts them.
    pub fn kills(&self) -> Option<u32> {
        self.state.minds.as_ref().map(warband_ai::Minds::kills)
    }

    /// What an [`Event::Cue`](crate::Event::Cue) asks for.
    pub fn cue(&self, cue: CueId) -> Option<&Cue> {
        self.state.minds.as_ref()?.cue(cue)
    }
}
