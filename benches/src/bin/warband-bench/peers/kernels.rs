//! The rows that time one kernel against its peer.

use std::hint::black_box;

use indicatif::ProgressBar;
use warband_astar::{PathFinder, PathPool, PathRequest, Tile, path_length};
use warband_benches::crowd::{AGENTS, Crowd, Orca, Separation, TICKS};
use warband_benches::maps::{BenchMap, Pair};
use warband_benches::peer;
use warband_benches::routes::Router;
use warband_flowfield::{Field, PortalGraph};

use super::{Finding, Options, Row};
use crate::table::{Table, figure};

/// A route of fewer tiles than this is not long.
const LONG: usize = 100;
/// How much longer than the shortest a map's long routes may be on average.
const MOST_EXCESS: f64 = 0.03;

/// A kernel that is timed on every map.
pub struct Contest {
    row: Row,
    work: &'static str,
    heading: &'static str,
    /// `None` for a row that is there only to inform.
    target: Option<f64>,
}

pub fn contests(options: &Options) -> Vec<Contest> {
    let all = [
        (Row::AstarShort, "A*, pairs up to 32 apart", "A* short", Some(12.0)),
        (Row::AstarDetour, "A*, such pairs with a detour", "A* detour", Some(5.0)),
        (Row::AstarAll, "A*, queries of all lengths", "A* all", Some(6.0)),
        (Row::AstarPenalties, "the same, asking each tile for its penalty", "A* penalties", None),
        (Row::LongRoute, "long route by the portal graph, within 3%", "long route", Some(50.0)),
        (Row::SquadRoute, "the same, with a field for a squad", "squad route", None),
        (Row::Field, "whole-map field with directions", "field", Some(50.0)),
    ];
    let wanted = all.into_iter().filter(|&(row, ..)| options.wants(row));
    wanted.map(|(row, work, heading, target)| Contest { row, work, heading, target }).collect()
}

/// How a kernel did on one map.
struct Score {
    ratio: f64,
    /// By what share each route is longer than the shortest. Empty for exact kernels.
    excesses: Vec<f64>,
}

/// A finding for each contest, and the table of ratios by map.
pub fn measure(
    options: &Options,
    contests: &[Contest],
    maps: &[BenchMap],
    bar: &ProgressBar,
) -> (Vec<Finding>, Table) {
    let mut table = Table::new(["map"].into_iter().chain(contests.iter().map(|one| one.heading)));
    let mut scores: Vec<Vec<Score>> = contests.iter().map(|_| Vec::new()).collect();
    // Fields have a target on StarCraft and Warcraft maps, which Moving AI keeps in these sets.
    let is_strategy = |map: &BenchMap| ["sc1", "wc3maps512"].contains(&map.set.as_str());
    let has_strategy = maps.iter().any(is_strategy);
    for map in maps {
        let mut cells = vec![map.name.clone()];
        for (contest, scores) in contests.iter().zip(&mut scores) {
            bar.set_message(format!("{} on {}", contest.heading, map.name));
            let applies = contest.row != Row::Field || is_strategy(map) || !has_strategy;
            let score = applies.then(|| score(options, contest.row, map)).flatten();
            cells.push(score.as_ref().map_or("-".into(), |one| format!("{}x", figure(one.ratio))));
            scores.extend(score);
            bar.inc(1);
        }
        table.push(cells);
    }
    (contests.iter().zip(&scores).map(|(contest, scores)| contest.finding(scores)).collect(), table)
}

/// `None` if the map has no such pairs.
fn score(options: &Options, row: Row, map: &BenchMap) -> Option<Score> {
    let (costs, queries, mut finder) =
        (&map.costs, options.queries as usize, PathFinder::default());
    let mut find = |(start, goal)| finder.find(costs, start, [goal]).unwrap_or_default();
    let peer_astar = |(start, goal)| peer::astar_length(&map.flat, start, goal);
    let mut excesses = Vec::new();
    let ratio = match row {
        Row::AstarShort => race(options, &map.short_pairs(2000), find, peer_astar),
        Row::AstarDetour => race(options, &map.detour_pairs(200), find, peer_astar),
        Row::AstarAll => race(options, &map.sampled_queries(queries), find, peer_astar),
        Row::AstarPenalties => {
            let (mut pool, penalties) = (PathPool::default(), vec![0; map.flat.weights.len()]);
            let penalties: &[u8] = black_box(&penalties);
            let ours = |(start, goal): Pair| {
                let ticket = pool.request(PathRequest::new(0, start, [goal]));
                pool.work(u32::MAX, &|_| costs, &|_, tile: Tile| penalties[map.flat.index(tile)]);
                pool.poll(ticket)
            };
            race(options, &map.sampled_queries(queries), ours, peer_astar)
        }
        Row::LongRoute | Row::SquadRoute => {
            let (mut router, graph) = (Router::new(costs), PortalGraph::new(costs));
            let mut route = |(start, goal)| match row {
                Row::LongRoute => graph.route(costs, start, goal).unwrap_or_default(),
                _ => router.route((start, goal)),
            };
            let mut pairs = Vec::new();
            for pair in map.long_queries(queries.div_ceil(2)) {
                let shortest = find(pair);
                if shortest.len() >= LONG {
                    excesses.push(path_length(&route(pair)) / path_length(&shortest) - 1.0);
                    pairs.push(pair);
                }
            }
            race(options, &pairs, route, peer_astar)
        }
        _ => {
            let ours = |(_, goal)| Field::whole(costs, goal);
            race(options, &map.long_queries(4), ours, |(_, goal)| {
                peer::dijkstra_field(&map.flat, goal)
            })
        }
    };
    Some(Score { ratio: ratio?, excesses })
}

/// How many times as long the peer takes. The two take turns, so that both meet the same machine.
fn race<A, B>(
    options: &Options,
    pairs: &[Pair],
    mut ours: impl FnMut(Pair) -> A,
    mut peer: impl FnMut(Pair) -> B,
) -> Option<f64> {
    fn time<T>(options: &Options, pairs: &[Pair], plan: &mut impl FnMut(Pair) -> T) -> f64 {
        options.clock.time(|| pairs.iter().for_each(|&pair| drop(black_box(plan(pair)))))
    }
    let (mut our_best, mut peer_best) = (f64::INFINITY, f64::INFINITY);
    for _ in 0..options.runs {
        our_best = our_best.min(time(options, pairs, &mut ours));
        peer_best = peer_best.min(time(options, pairs, &mut peer));
    }
    (!pairs.is_empty()).then_some(peer_best / our_best)
}

fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len().max(1) as f64
}

impl Contest {
    /// The figure is the geometric mean, but the target is met only if it is met on every map.
    fn finding(&self, scores: &[Score]) -> Finding {
        let peer = if self.row == Row::Field { "dijkstra_all" } else { "astar" };
        let ratios = || scores.iter().map(|score| score.ratio);
        let typical = mean(&ratios().map(f64::ln).collect::<Vec<_>>()).exp();
        let target = self.target.unwrap_or(0.0);
        let mut finding =
            Finding::at_least(self.work, &format!("`pathfinding` {peer}"), target, typical);
        finding.target = finding.target.filter(|_| self.target.is_some());
        let (Some(least), Some(most)) = (ratios().reduce(f64::min), ratios().reduce(f64::max))
        else {
            let shortfall = Some("not measured".into());
            return Finding {
                measured: "no such pairs on these maps".into(),
                shortfall,
                ..finding
            };
        };
        finding.measured += &format!(" ({}-{})", figure(least), figure(most));
        let misses = |score: &&Score| score.ratio < target || mean(&score.excesses) > MOST_EXCESS;
        let missed = scores.iter().filter(misses).count();
        finding.shortfall =
            (missed > 0).then(|| format!("short on {missed} of {} maps", scores.len()));
        let excesses: Vec<f64> = scores.iter().flat_map(|score| score.excesses.clone()).collect();
        match excesses.iter().copied().reduce(f64::max) {
            Some(worst) => finding.noting(&format!(
                "{:.1}% longer, at worst {:.1}%",
                mean(&excesses) * 100.0,
                worst * 100.0
            )),
            None => finding,
        }
    }
}

/// The counterflow under both solvers.
pub struct Crowds {
    ours: Walk,
    orca: Walk,
}

struct Walk {
    seconds_a_step: f64,
    worst_overlap: f32,
    pace: f32,
}

impl Crowds {
    pub fn measure(options: &Options) -> Self {
        Self { ours: walk::<Separation>(options), orca: walk::<Orca>(options) }
    }

    pub fn finding(&self) -> Finding {
        let Self { ours, orca } = self;
        let ratio = orca.seconds_a_step / ours.seconds_a_step;
        Finding::at_least("separation step, ORCA's workload", "ORCA", 10.0, ratio).noting(&format!(
            "overlap {:.2} tiles (ORCA {:.2}), pace {:.2} ({:.2})",
            ours.worst_overlap, orca.worst_overlap, ours.pace, orca.pace
        ))
    }
}

fn walk<C: Crowd>(options: &Options) -> Walk {
    let (mut crowd, mut worst_overlap) = (C::new(AGENTS), 0_f32);
    for _ in 0..TICKS {
        crowd.step();
        worst_overlap = worst_overlap.max(crowd.worst_overlap());
    }
    let time = |_| {
        let mut crowd = C::new(AGENTS);
        options.clock.time(|| (0..TICKS).for_each(|_| crowd.step()))
    };
    let best = (0..options.runs).map(time).fold(f64::INFINITY, f64::min);
    Walk { seconds_a_step: best / f64::from(TICKS), worst_overlap, pace: crowd.pace(TICKS) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_target_is_met_only_on_every_map_and_with_routes_short_enough() {
        let contest = Contest { row: Row::LongRoute, work: "", heading: "", target: Some(50.0) };
        let judge = |scores: [(f64, f64); 2]| {
            contest.finding(&scores.map(|(ratio, excess)| Score { ratio, excesses: vec![excess] }))
        };
        let met = judge([(50.0, 0.0), (400.0, 0.02)]);
        assert_eq!(met.measured, "141x (50.0-400); 1.0% longer, at worst 2.0%");
        assert_eq!(met.shortfall, None);
        assert_eq!(judge([(49.0, 0.0), (200.0, 0.0)]).shortfall.unwrap(), "short on 1 of 2 maps");
        assert_eq!(judge([(60.0, 0.04), (60.0, 0.0)]).shortfall.unwrap(), "short on 1 of 2 maps");
        assert_eq!(contest.finding(&[]).shortfall.unwrap(), "not measured");
    }
}
