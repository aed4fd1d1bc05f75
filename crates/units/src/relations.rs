//! The one table that says who is whose friend.

use serde::{Deserialize, Serialize};
use warband_model::{Relation, Team, TeamSet};

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Standing {
    allies: TeamSet,
    enemies: TeamSet,
    sight: TeamSet,
}

/// How every team stands to every other. A team is always its own ally.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Relations(Vec<Standing>);

impl Default for Relations {
    fn default() -> Self {
        let alone = |team| TeamSet::NONE.with(team, true);
        let standing = |team| Standing {
            allies: alone(team),
            enemies: TeamSet::ALL.with(team, false),
            sight: alone(team),
        };
        Self(TeamSet::ALL.iter().map(standing).collect())
    }
}

impl Relations {
    /// The team and those allied with it.
    #[inline]
    pub fn allies(&self, team: Team) -> TeamSet {
        self.of(team).allies
    }

    /// The teams hostile to it.
    #[inline]
    pub fn enemies(&self, team: Team) -> TeamSet {
        self.of(team).enemies
    }

    /// The team and those that share their sight with it.
    pub fn sharing_sight(&self, team: Team) -> TeamSet {
        self.of(team).sight
    }

    /// How two teams stand to each other.
    pub fn between(&self, one: Team, other: Team) -> Relation {
        match self.of(one) {
            standing if standing.allies.contains(other) => {
                Relation::Allied { shared_sight: standing.sight.contains(other) }
            }
            standing if standing.enemies.contains(other) => Relation::Hostile,
            _ => Relation::Neutral,
        }
    }

    /// Whether there is a row for each team, which is its own ally and not its own enemy.
    pub(crate) fn is_whole(&self) -> bool {
        let is_at_peace =
            |team| self.allies(team).contains(team) && !self.enemies(team).contains(team);
        self.0.len() == TeamSet::ALL.iter().count() && TeamSet::ALL.iter().all(is_at_peace)
    }

    pub(crate) fn set(&mut self, one: Team, other: Team, relation: Relation) {
        for (team, towards) in [(one, other), (other, one)] {
            let standing = &mut self.0[usize::from(team.number())];
            standing.allies =
                standing.allies.with(towards, matches!(relation, Relation::Allied { .. }));
            standing.enemies = standing.enemies.with(towards, relation == Relation::Hostile);
            standing.sight =
                standing.sight.with(towards, relation == Relation::Allied { shared_sight: true });
        }
    }

    #[inline]
    fn of(&self, team: Team) -> &Standing {
        &self.0[usize::from(team.number())]
    }
}
