//! The worst ticks, and what made them so.

use serde::Serialize;
use warband::Phase;

use super::subject::Sample;
use crate::table::count;

const NAMED: usize = 3;
/// Ticks nearer to each other than this belong to one burst, of which only the worst is named.
const BURST: u32 = 10;

#[derive(Debug, Serialize)]
pub struct WorstTick {
    pub tick: u32,
    pub ms: f64,
    pub cause: String,
}

pub fn worst_ticks(samples: &[Sample]) -> Vec<WorstTick> {
    let mut sorted = Vec::from_iter(samples);
    sorted.sort_by(|one, other| other.ms.total_cmp(&one.ms));
    let mut worst = Vec::<WorstTick>::new();
    for sample in sorted {
        let tick = sample.tick.number();
        if worst.len() < NAMED && worst.iter().all(|it| it.tick.abs_diff(tick) >= BURST) {
            worst.push(WorstTick { tick, ms: sample.ms, cause: cause(sample) });
        }
    }
    worst
}

/// Its heaviest phase, the work done in that, and whatever was new in the tick.
fn cause(sample: &Sample) -> String {
    let (stats, planning) = (&sample.stats, sample.stats.planning);
    let phases = Phase::ALL.iter().copied();
    let phase = phases.max_by_key(|&phase| stats.time(phase)).unwrap_or(Phase::Inputs);
    let (amount, work) = match phase {
        Phase::Search => (planning.path_work.into(), "expansions of A*"),
        Phase::Plan => (planning.field_work.into(), "cells of fields and routes"),
        Phase::Think => (stats.look_work.into(), "looks by trees"),
        Phase::Report if stats.fog_work > 0 => (stats.fog_work.into(), "tiles of fog"),
        Phase::Fight | Phase::Report => (sample.events as u64, "events"),
        _ => (stats.awake_units as u64, "units awake"),
    };
    let news = [
        (sample.inputs as u64, "inputs"),
        (sample.spawned as u64, "units spawned"),
        (planning.paths_requested.into(), "paths asked for"),
        (planning.routes_answered.into(), "routes drawn"),
    ];
    let news = news.into_iter().filter(|&(amount, _)| amount > 0);
    let news = String::from_iter(news.map(|(amount, what)| format!("; {what}: {}", count(amount))));
    format!("most in {}, with {} {work}{news}", format!("{phase:?}").to_lowercase(), count(amount))
}
