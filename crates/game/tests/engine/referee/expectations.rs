//! What a scenario's `[[meta.expect]]` tables can ask for.

use serde::Deserialize;
use warband::{Area, Tile, Vec2};

use super::{Life, Match};

#[derive(Clone, Debug, Deserialize)]
#[serde(untagged)]
pub enum Squads {
    One(String),
    Several(Vec<String>),
}

#[derive(Clone, Debug, Deserialize)]
#[serde(tag = "check", rename_all = "snake_case", deny_unknown_fields)]
pub enum Expectation {
    /// From `by` on, all members, or `count` of them, are idle near the point.
    Arrive {
        squad: String,
        near: Vec2,
        within: f32,
        by: usize,
        count: Option<usize>,
    },
    /// Nothing moves, searches or overlaps in the last two seconds.
    Rest,
    Distance {
        squad: String,
        most: f32,
        start: Option<usize>,
    },
    Stay {
        squad: String,
        within: f32,
    },
    Avoid {
        squad: String,
        area: [i32; 4],
    },
    Visit {
        squad: String,
        points: Vec<Vec2>,
        within: f32,
    },
    Together {
        squad: Squads,
        within: f32,
        start: Option<usize>,
    },
    Shape {
        squad: String,
        tick: usize,
        wide: [f32; 2],
        tall: [f32; 2],
    },
    /// Nobody gives back more ground than `most`.
    Onward {
        squad: String,
        to: Vec2,
        most: f32,
    },
    Outcomes {
        squad: String,
        are: Vec<String>,
    },
    Centred {
        squad: String,
        on: Vec2,
    },
    Lasts {
        squad: String,
        index: usize,
        ticks: [usize; 2],
    },
}

impl Expectation {
    pub fn fault(&self, played: &Match) -> Option<String> {
        let (held, found) = self.measure(played);
        (!held).then(|| format!("{self:?}, but found {found}"))
    }

    fn measure(&self, played: &Match) -> (bool, String) {
        let members = |names: &[String]| {
            played.lives.values().filter(|life| names.contains(&life.squad)).collect::<Vec<_>>()
        };
        let of = |name: &String| members(std::slice::from_ref(name));
        let worst = |lives: &[&Life], figure: &dyn Fn(&Life) -> f32| {
            lives.iter().map(|life| figure(life)).reduce(f32::max).unwrap()
        };
        let at_most = |found: f32, limit: &f32| (found <= *limit, found.to_string());
        let centre = |lives: &[&Life], tick: usize| {
            lives.iter().map(|life| life.path[tick]).sum::<Vec2>() / lives.len() as f32
        };
        let endings = |name: &String| played.endings.get(name).cloned().unwrap_or_default();
        match self {
            Self::Arrive { squad, near, within, by, count } => {
                let is_away = |life: &Life, tick: usize| {
                    life.has_order[tick] || life.path[tick].distance(*near) > *within
                };
                let mut since: Vec<usize> = of(squad)
                    .iter()
                    .map(|life| {
                        (0..=played.ticks)
                            .rfind(|&tick| is_away(life, tick))
                            .map_or(0, |tick| tick + 1)
                    })
                    .collect();
                since.sort_unstable();
                at_most(since[count.unwrap_or(since.len()) - 1] as f32, &(*by as f32))
            }
            Self::Rest => {
                let moved = played
                    .lives
                    .values()
                    .map(|life| life.walked(played.ticks - 40))
                    .fold(0.0, f32::max);
                let rests = moved <= 0.001
                    && played.last_overlap <= 0.05
                    && played.last_path_work + 40 < played.ticks;
                (
                    rests,
                    format!(
                        "a walk of {moved}, an overlap of {} and a search at {}",
                        played.last_overlap, played.last_path_work
                    ),
                )
            }
            Self::Distance { squad, most, start } => {
                at_most(worst(&of(squad), &|life| life.walked(start.unwrap_or(0))), most)
            }
            Self::Stay { squad, within } => at_most(
                worst(&of(squad), &|life| {
                    life.path.iter().map(|at| at.distance(life.path[0])).fold(0.0, f32::max)
                }),
                within,
            ),
            Self::Avoid { squad, area: [x, y, width, height] } => {
                let enters = |life: &&Life| {
                    life.path.iter().any(|&at| {
                        Area::new(*x, *y, *width, *height).contains(Tile::containing(at))
                    })
                };
                at_most(of(squad).into_iter().filter(enters).count() as f32, &0.0)
            }
            Self::Visit { squad, points, within } => {
                let missed = |life: &Life| {
                    let mut path = life.path.iter();
                    points
                        .iter()
                        .filter(|point| !path.any(|at| at.distance(**point) <= *within))
                        .count() as f32
                };
                at_most(worst(&of(squad), &missed), &0.0)
            }
            Self::Together { squad, within, start } => {
                let lives = match squad {
                    Squads::One(name) => of(name),
                    Squads::Several(names) => members(names),
                };
                let spread = |tick: usize| {
                    worst(&lives, &|life| life.path[tick].distance(centre(&lives, tick)))
                };
                at_most((start.unwrap_or(0)..=played.ticks).map(spread).fold(0.0, f32::max), within)
            }
            Self::Shape { squad, tick, wide, tall } => {
                let span = |axis: usize| {
                    worst(&of(squad), &|life| life.path[*tick][axis])
                        + worst(&of(squad), &|life| -life.path[*tick][axis])
                };
                (
                    (wide[0]..=wide[1]).contains(&span(0))
                        && (tall[0]..=tall[1]).contains(&span(1)),
                    format!("{} x {}", span(0), span(1)),
                )
            }
            Self::Onward { squad, to, most } => {
                let given_back = |life: &Life| {
                    life.path
                        .iter()
                        .map(|at| at.distance(*to))
                        .fold((f32::MAX, 0.0_f32), |(best, worst), now| {
                            (best.min(now), worst.max(now - best))
                        })
                        .1
                };
                at_most(worst(&of(squad), &given_back), most)
            }
            Self::Outcomes { squad, are } => (
                endings(squad).iter().map(|(_, outcome)| outcome.name()).eq(are),
                format!("{:?}", endings(squad)),
            ),
            Self::Centred { squad, on } => {
                at_most(centre(&of(squad), played.ticks).distance(*on), &0.75)
            }
            Self::Lasts { squad, index, ticks } => {
                let ends: Vec<usize> =
                    [0].into_iter().chain(endings(squad).iter().map(|&(tick, _)| tick)).collect();
                let took = ends.get(index + 1).map(|end| end - ends[*index]);
                (
                    took.is_some_and(|took| (ticks[0]..=ticks[1]).contains(&took)),
                    format!("{took:?}"),
                )
            }
        }
    }
}
