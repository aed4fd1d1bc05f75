//! `[[relations]]`.

use schemars::JsonSchema;
use serde::Deserialize;
use warband_model::{self as model, Team};

use crate::node::{Node, Result};
use crate::values::TeamNumber;

/// Different teams are enemies unless a relation says otherwise.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct Relation {
    /// It holds between every two of these.
    #[schemars(length(min = 2), extend("uniqueItems" = true))]
    teams: Vec<TeamNumber>,
    /// How they stand to each other.
    relation: Standing,
    /// Whether allies see what the others see.
    #[serde(default)]
    shared_sight: bool,
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum Standing {
    Allied,
    Neutral,
    Hostile,
}

pub(super) fn pairs(
    list: Node,
    entries: &[Relation],
) -> Result<Vec<(Team, Team, model::Relation)>> {
    let mut pairs: Vec<(Team, Team, model::Relation)> = Vec::new();
    for (table, Relation { teams, relation, shared_sight }) in list.with_each(entries) {
        let relation = match (relation, *shared_sight) {
            (Standing::Allied, shared_sight) => model::Relation::Allied { shared_sight },
            (_, true) => {
                return Err(table.at("shared_sight").error("only allies can share their sight"));
            }
            (Standing::Neutral, _) => model::Relation::Neutral,
            (Standing::Hostile, _) => model::Relation::Hostile,
        };
        let node = table.at("teams");
        let teams: Vec<Team> = teams.iter().map(|number| number.team()).collect();
        if teams.len() < 2 || (1..teams.len()).any(|index| teams[..index].contains(&teams[index])) {
            return Err(node.expected("two or more different teams"));
        }
        for (index, &other) in teams.iter().enumerate() {
            for &one in &teams[..index] {
                if pairs.iter().any(|&(a, b, _)| [(a, b), (b, a)].contains(&(one, other))) {
                    return Err(
                        node.error(format!("teams {one} and {other} already have a relation"))
                    );
                }
                pairs.push((one, other, relation));
            }
        }
    }
    Ok(pairs)
}
