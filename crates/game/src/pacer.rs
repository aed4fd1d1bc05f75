//! A path budget in milliseconds, turned into one in expansions.

use crate::{Game, Phase};

/// Keeps [`Settings::path_budget`](crate::Settings::path_budget) at what this machine can do in
/// [`Settings::path_budget_ms`](crate::Settings::path_budget_ms).
///
/// Call [`Self::adjust`] after every step. The clock stays outside the simulation: each change is an
/// input, so a recording replays exactly. In multiplayer one peer runs this and sends the budget.
#[derive(Clone, Copy, Debug, Default)]
pub struct PathPacer {
    milliseconds: f32,
    expansions: f32,
}

impl PathPacer {
    /// Measures the last step, and changes the budget if it is more than a fifth out.
    /// Without a budget in milliseconds it does nothing.
    pub fn adjust(&mut self, game: &mut Game) {
        let settings = *game.world().settings();
        let Some(allowed) = settings.path_budget_ms else { return };
        let stats = game.stats();
        self.observe(stats.planning.path_work, stats.time(Phase::Search).as_secs_f32() * 1000.0);
        let wanted = self.expansions_in(allowed);
        if settings.path_budget.is_none_or(|budget| budget.abs_diff(wanted) > budget / 5) {
            // It is at least 1, and the field budget is as it was, so this cannot be refused.
            let _ = game.set_budgets(Some(wanted), settings.field_budget);
        }
    }

    /// Notes that some expansions took that long. Older measurements fade as new ones come.
    pub fn observe(&mut self, expansions: u32, milliseconds: f32) {
        const KEPT: f32 = 0.9;
        if expansions > 0 && milliseconds.is_finite() && milliseconds > 0.0 {
            self.expansions = KEPT * self.expansions + expansions as f32;
            self.milliseconds = KEPT * self.milliseconds + milliseconds;
        }
    }

    /// How many expansions fit in that time, at least 1. Before any measurement it is a low guess.
    pub fn expansions_in(&self, milliseconds: f32) -> u32 {
        const GUESS_A_MILLISECOND: f32 = 5000.0;
        let speed = if self.expansions > 0.0 {
            self.expansions / self.milliseconds
        } else {
            GUESS_A_MILLISECOND
        };
        ((speed * milliseconds) as u32).max(1)
    }
}
