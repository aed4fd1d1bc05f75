//! The commands that only read.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::Args;
use serde_json::{Value, json};
use warband_model::MovementClass;
use warband_scenario::{Scenario, Source, moving_ai, named_terrains};

use super::{Context, print};
use crate::lengths::{Method, lengths};
use crate::{Problem, Result, Severity, Survey, chokepoints, regions};

#[derive(Args)]
pub(super) struct Report {
    /// A scenario, a .map or a Tiled map
    file: PathBuf,
    /// Print one JSON object instead
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    tiled: warband_tiled::Options,
}

impl Report {
    pub fn check(self, context: &Context) -> Result<ExitCode> {
        let scenario = context.load_any(&self.file, &self.tiled)?;
        let survey = Survey::new(&scenario)?;
        let Context { custom_nodes, custom_orders, .. } = context;
        warband_ai::check(&scenario, &survey.world, custom_nodes, custom_orders)?;
        let problems = survey.problems();
        let errors = problems.iter().filter(|problem| problem.severity == Severity::Error).count();
        let warnings = problems.len() - errors;
        let file = self.file.display().to_string();
        let line = |problem: &Problem| scenario.error_at(problem.entry?, "").line();
        if self.json {
            let listed = |problem: &Problem| {
                let Problem { severity, fault, place, message, .. } = problem;
                json!({ "severity": severity, "type": fault, "at": place, "line": line(problem), "message": message })
            };
            let problems: Vec<Value> = problems.iter().map(listed).collect();
            print([
                json!({ "file": file, "errors": errors, "warnings": warnings, "problems": problems }),
            ])?;
        } else {
            let listed = problems.iter().map(|problem| match line(problem) {
                Some(line) => format!("{file}:{line}: {problem}"),
                None => format!("{file}: {problem}"),
            });
            print(listed.chain([format!("errors: {errors}, warnings: {warnings}")]))?;
        }
        Ok(if errors == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE })
    }

    pub fn info(self, context: &Context) -> Result<()> {
        let facts = facts(&context.load_any(&self.file, &self.tiled)?)?;
        if self.json {
            return print([Value::from_iter(facts)]);
        }
        let plain = |value: &Value| value.as_str().map_or_else(|| value.to_string(), String::from);
        print(facts.iter().map(|(name, value)| {
            let counts = value.as_object().map(|counts| {
                counts.iter().map(|(name, count)| format!("{name} {count}")).collect::<Vec<_>>()
            });
            let value = counts.map_or_else(|| plain(value), |counts| counts.join(", "));
            format!("{name:12}{}", if value.is_empty() { "none" } else { &value })
        }))
    }
}

fn facts(scenario: &Scenario) -> Result<Vec<(&'static str, Value)>> {
    let Scenario { map, rules, .. } = scenario;
    let mut census = BTreeMap::new();
    map.rows().flatten().for_each(|&terrain| *census.entry(terrain).or_insert(0) += 1);
    let terrains = census.into_iter().map(|(terrain, tiles)| {
        let named = named_terrains(rules).find(|named| named.1 == terrain);
        (named.map_or(terrain.symbol().into(), |named| named.0.to_owned()), tiles)
    });
    let mut units = BTreeMap::new();
    for (kind, count) in scenario.squads.iter().flat_map(|squad| &squad.units) {
        *units.entry(kind.as_str()).or_insert(0) += count;
    }
    let mut survey = Survey::new(scenario)?;
    let walking = survey.nav_layer(MovementClass::GROUND, 1);
    Ok(vec![
        ("name", scenario.name.as_str().into()),
        ("width", map.width().into()),
        ("height", map.height().into()),
        ("terrain", terrains.collect()),
        ("blocked", map.bounds().tiles().filter(|&tile| !walking.is_open(tile)).count().into()),
        ("regions", regions(walking.nodes()).len().into()),
        ("chokepoints", chokepoints(walking).len().into()),
        ("squads", scenario.squads.len().into()),
        ("units", units.into_iter().collect()),
        ("orders", scenario.orders.len().into()),
        ("edits", scenario.edits.len().into()),
        ("spawners", scenario.spawners.len().into()),
        ("endings", scenario.endings.len().into()),
    ])
}

#[derive(Args)]
pub(super) struct Lengths {
    /// A Moving AI .map
    map: PathBuf,
    /// Its queries
    scen: PathBuf,
    /// Which planner finds the paths
    #[arg(long, value_enum, default_value_t)]
    method: Method,
}

impl Lengths {
    pub fn run(self, context: &Context) -> Result<()> {
        let map = context.load(&self.map)?.map;
        let queries = moving_ai::read_queries(&Source::read(&self.scen)?, &map)?;
        let queries = queries.iter().map(|query| (query.start, query.goal));
        print(lengths(&map, queries, self.method).map(|length| format!("{length:.8}")))
    }
}
