//! Interleaved counterflow, stepped by Warband's separation and by `dodgy_2d`'s ORCA.

use std::borrow::Cow;

use dodgy_2d::{Agent, AvoidanceOptions};
use glam::Vec2;
use warband_separation::{Body, NeighbourGrid, OpenGround, Solver};

/// How many agents are timed.
pub const AGENTS: usize = 10_000;
/// For how many ticks they are timed.
pub const TICKS: u32 = 20;

const RADIUS: f32 = 0.4;
const SPACING: f32 = 1.2;
/// In tiles a second.
const SPEED: f32 = 2.0;
const TICK_SECONDS: f32 = 0.05;
/// ORCA avoids this many of the nearest agents within this range.
const NEIGHBOURS: usize = 10;
const RANGE: f32 = 2.5;

/// Something that moves the crowd.
pub trait Crowd: Clone {
    /// Agents of radius 0.4 in a square, 1.2 apart. Each heads east or west, against its neighbours.
    fn new(count: usize) -> Self;

    /// One tick of 50 ms, the search for neighbours included.
    fn step(&mut self);

    /// Where the agents are.
    fn positions(&self) -> Vec<Vec2>;

    /// The deepest overlap of two agents, in tiles.
    fn worst_overlap(&self) -> f32 {
        let (positions, mut grid) = (self.positions(), NeighbourGrid::default());
        grid.rebuild(positions.iter().map(|&position| (position, RADIUS)));
        let gap = |[one, other]: [usize; 2]| positions[one].distance(positions[other]);
        grid.overlapping_pairs().map(|pair| 2.0 * RADIUS - gap(pair)).fold(0.0, f32::max)
    }

    /// The mean headway since the start, as a share of what `ticks` of free walking would give.
    fn pace(&self, ticks: u32) -> f32 {
        let positions = self.positions();
        let headway = layout(positions.len())
            .zip(&positions)
            .map(|((start, wish), &now)| (now - start).dot(wish) / SPEED);
        headway.sum::<f32>() / (positions.len() as f32 * ticks as f32 * SPEED * TICK_SECONDS)
    }
}

/// Each agent's start and wished velocity. A little jitter keeps meetings from being dead ahead.
fn layout(count: usize) -> impl Iterator<Item = (Vec2, Vec2)> {
    let (side, mut random) = (count.isqrt().max(1), fastrand::Rng::with_seed(3));
    (0..count).map(move |index| {
        let (column, row) = (index % side, index / side);
        let jitter = (Vec2::new(random.f32(), random.f32()) - 0.5) * 0.1;
        let heading = if (column + row) % 2 == 0 { Vec2::X } else { Vec2::NEG_X };
        (Vec2::new(column as f32, row as f32) * SPACING + jitter + 50.0, heading * SPEED)
    })
}

/// The crowd under Warband's contact solver.
#[derive(Clone, Debug)]
pub struct Separation {
    bodies: Vec<Body>,
    wishes: Vec<Vec2>,
    solver: Solver,
}

impl Crowd for Separation {
    fn new(count: usize) -> Self {
        let body = |(start, wish)| (Body::new(start, RADIUS, SPEED * TICK_SECONDS), wish);
        let (bodies, wishes) = layout(count).map(body).unzip();
        Self { bodies, wishes, solver: Solver::default() }
    }

    fn step(&mut self) {
        for (body, &wish) in self.bodies.iter_mut().zip(&self.wishes) {
            (body.from, body.last_step) = (body.to, body.to - body.from);
            body.to += body.feasible(wish * TICK_SECONDS);
        }
        self.solver.separate(&mut self.bodies, &OpenGround);
    }

    fn positions(&self) -> Vec<Vec2> {
        self.bodies.iter().map(|body| body.to).collect()
    }
}

/// The crowd under `dodgy_2d`. It is lent Warband's neighbour grid, as its own simulator compares
/// every pair.
#[derive(Clone, Debug)]
pub struct Orca {
    agents: Vec<Agent>,
    wishes: Vec<dodgy_2d::Vec2>,
    velocities: Vec<dodgy_2d::Vec2>,
    grid: NeighbourGrid,
}

fn position(agent: &Agent) -> Vec2 {
    agent.position.to_array().into()
}

impl Crowd for Orca {
    fn new(count: usize) -> Self {
        let agent = |(start, wish): (Vec2, Vec2)| {
            let (position, velocity) = (start.to_array().into(), wish.to_array().into());
            (Agent { position, velocity, radius: RADIUS, avoidance_responsibility: 1.0 }, velocity)
        };
        let (agents, wishes) = layout(count).map(agent).unzip();
        Self { agents, wishes, velocities: Vec::new(), grid: NeighbourGrid::default() }
    }

    fn step(&mut self) {
        let Self { agents, wishes, velocities, grid } = self;
        let options = AvoidanceOptions {
            obstacle_margin: 0.0,
            time_horizon: 1.0,
            obstacle_time_horizon: 1.0,
        };
        grid.rebuild(agents.iter().map(|agent| (position(agent), RADIUS)));
        let (mut near, mut neighbours) = (Vec::new(), Vec::new());
        for (index, (agent, &wish)) in agents.iter().zip(&*wishes).enumerate() {
            grid.for_each_near(position(agent), RANGE - RADIUS, |other| {
                if other != index {
                    near.push((agent.position.distance_squared(agents[other].position), other));
                }
            });
            if near.len() > NEIGHBOURS {
                near.select_nth_unstable_by(NEIGHBOURS, |one, other| one.0.total_cmp(&other.0));
            }
            neighbours.clear();
            neighbours.extend(
                near.drain(..).take(NEIGHBOURS).map(|(_, other)| Cow::Borrowed(&agents[other])),
            );
            velocities.push(agent.compute_avoiding_velocity(
                &neighbours,
                &[],
                wish,
                SPEED,
                TICK_SECONDS,
                &options,
            ));
        }
        for (agent, velocity) in agents.iter_mut().zip(velocities.drain(..)) {
            (agent.position, agent.velocity) = (agent.position + velocity * TICK_SECONDS, velocity);
        }
    }

    fn positions(&self) -> Vec<Vec2> {
        self.agents.iter().map(position).collect()
    }
}
