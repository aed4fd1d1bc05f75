//! Shots in flight.

use glam::Vec2;
use serde::{Deserialize, Serialize};
use warband_grid::{Tile, line_passes};
use warband_model::limits::MAX_SPEED;
use warband_model::{KindId, ProjectileId, Team, Trajectory, UnitId};
use warband_units::World;

use crate::strike::Strike;
use crate::target::{Reach, Target};
use crate::tuning::{RISE, SHOT_STEP};

/// A shot in flight.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Projectile {
    /// As in [`Event::Attack`](warband_model::Event::Attack) and its `Impact`.
    pub id: ProjectileId,
    /// The point on the ground under it.
    pub position: Vec2,
    /// The same before the last tick, for drawing between ticks.
    pub previous_position: Vec2,
    /// Tiles above the line from its shooter to its target; 0 for a straight shot.
    pub height: f32,
    /// The same before the last tick.
    pub previous_height: f32,
    /// The shooter, which may have died since.
    pub from: UnitId,
    /// The shooter's kind.
    pub kind: KindId,
    /// Which of that kind's attacks, counted from 0.
    pub attack: u8,
    /// The shooter's team.
    pub team: Team,
    pub(crate) strike: Strike,
    course: Course,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
enum Course {
    /// It takes a time that is fixed at the launch, so no target outruns it.
    Arc { from: Vec2, to: Vec2, target: Option<(UnitId, f32)>, flown: u32, ticks: u32 },
    Straight {
        direction: Vec2,
        step: f32,
        left: f32,
        at_air: bool,
        is_overhead: bool,
        /// The level at which it passes.
        #[serde(default)]
        level: u8,
    },
}

pub(crate) enum Flight {
    Flying,
    /// On a unit, or on nobody.
    Landed(Option<UnitId>),
}

impl Projectile {
    pub(crate) fn launch(
        world: &World,
        id: ProjectileId,
        strike: Strike,
        target: &Target,
        speed: f32,
    ) -> Self {
        let platform = world.carrier_of(strike.from).unwrap_or(strike.from);
        let (from, body) = (world.units().position[platform], &world.units().body[platform]);
        let (details, distance) = (strike.details(world), from.distance(target.centre()));
        let course = if details.trajectory == Trajectory::Straight {
            let range = Reach::of(world, strike.from, details).range.most + distance
                - target.gap_to(world, platform);
            Course::Straight {
                direction: (target.centre() - from).normalize_or(world.units().facing[strike.from]),
                step: speed * world.settings().tick_seconds(),
                left: range.max(distance),
                at_air: target.flying,
                is_overhead: target.flying || body.flying,
                level: world.grid().level_of_fire(from, target.centre()),
            }
        } else {
            let promise = strike.promise(world, target.unit);
            let ticks = world.settings().ticks(distance / speed).max(1);
            Course::Arc { from, to: target.centre(), target: promise, flown: 0, ticks }
        };
        Self {
            id,
            position: from,
            previous_position: from,
            height: 0.0,
            previous_height: 0.0,
            from: strike.from,
            kind: strike.kind,
            attack: strike.attack,
            team: strike.team,
            strike,
            course,
        }
    }

    /// Whether a shot that was read from a file can fly on in this world.
    pub(crate) fn is_sound(&self, world: &World) -> bool {
        let exists = |kind, attack: u8| {
            world.rules().kind(kind).is_some_and(|kind| kind.attacks.len() > attack.into())
        };
        let can_fly = match self.course {
            Course::Arc { from, to, flown, ticks, .. } => {
                world.is_near_map(from) && world.is_near_map(to) && flown < ticks
            }
            Course::Straight { direction, step, left, .. } => {
                direction.length() < 2.0 && (0.0..=MAX_SPEED).contains(&step) && left >= 0.0
            }
        };
        can_fly
            && self.strike.height.is_finite()
            && world.is_near_map(self.position)
            && exists(self.kind, self.attack)
            && exists(self.strike.kind, self.strike.attack)
    }

    /// The unit that it cannot miss, and the damage that it should do there.
    pub(crate) fn promise(&self) -> Option<(UnitId, f32)> {
        match self.course {
            Course::Arc { target, .. } => target,
            Course::Straight { .. } => None,
        }
    }

    pub(crate) fn fly(&mut self, world: &World) -> Flight {
        (self.previous_position, self.previous_height) = (self.position, self.height);
        match &mut self.course {
            Course::Arc { from, to, target, flown, ticks } => {
                let followed =
                    target.map(|(unit, _)| unit).filter(|&unit| world.units().is_present(unit));
                *to = followed.map_or(*to, |unit| world.units().position[unit]);
                *flown += 1;
                let share = *flown as f32 / *ticks as f32;
                self.position = from.lerp(*to, share);
                self.height = 4.0 * RISE * from.distance(*to) * share * (1.0 - share);
                match target {
                    _ if flown < ticks => Flight::Flying,
                    Some(_) => Flight::Landed(followed),
                    None => Flight::Landed(self.strike.prey_near(world, *to, 0.0).find(|&unit| {
                        !world.units().body[unit].flying && world.distance_to_edge(*to, unit) <= 0.0
                    })),
                }
            }
            Course::Straight { direction, step, left, at_air, is_overhead, level } => {
                let length = step.min(*left);
                *left -= length;
                let (end, at_air, is_spent) =
                    (self.position + *direction * length, *at_air, *left <= 0.0);
                let level = (!*is_overhead).then_some(*level);
                match self.sweep(world, end, at_air, level) {
                    Flight::Flying if is_spent => Flight::Landed(None),
                    flight => flight,
                }
            }
        }
    }

    /// Moves a straight shot to a point, or to the first enemy or obstacle on the way. One that has no
    /// `level` passes overhead.
    fn sweep(&mut self, world: &World, end: Vec2, at_air: bool, level: Option<u8>) -> Flight {
        let (start, length) = (self.position, self.position.distance(end));
        let (middle, girth) = (start.midpoint(end), self.strike.details(world).width / 2.0);
        let prey: smallvec::SmallVec<[UnitId; 8]> =
            (self.strike.prey_near(world, middle, length / 2.0 + girth))
                .filter(|&unit| world.units().body[unit].flying == at_air)
                .filter(|&unit| world.distance_to_edge(middle, unit) <= length / 2.0 + girth)
                .collect();
        let is_obstacle = |tile| match level {
            Some(level) => world.grid().obstructs(tile, level),
            None => !world.grid().bounds().contains(tile),
        };
        let strides = (length / SHOT_STEP) as u32 + 1;
        for stride in 1..=strides {
            let point = start.lerp(end, stride as f32 / strides as f32);
            if is_obstacle(Tile::containing(point))
                || !line_passes(self.position, point, is_obstacle)
            {
                return Flight::Landed(None);
            }
            self.position = point;
            if let Some(&unit) =
                prey.iter().find(|&&unit| world.distance_to_edge(point, unit) <= girth)
            {
                return Flight::Landed(Some(unit));
            }
        }
        Flight::Flying
    }
}
