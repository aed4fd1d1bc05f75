//! Separation alone: a crowd of discs presses through a door, with no map and no units.

use warband_separation::{Body, Solver, Surroundings, Vec2};

const RADIUS: f32 = 0.4;
const STEP: f32 = 0.15;
/// The door is in a thin wall along x = 0, and reaches this far to either side of y = 0.
const DOORPOST: f32 = 1.2;

struct Wall;

impl Surroundings for Wall {
    fn slide(&self, _body: usize, _from: Vec2, to: Vec2) -> Vec2 {
        let nearest = Vec2::new(0.0, to.y.abs().max(DOORPOST).copysign(to.y));
        nearest + (to - nearest).clamp_length_min(RADIUS)
    }
}

fn main() {
    let start = |index: i32| Vec2::new(-3.0 - (index / 10) as f32, (index % 10) as f32 - 4.5);
    let mut bodies: Vec<Body> =
        (0..100).map(|index| Body::new(start(index), RADIUS, STEP)).collect();
    let mut solver = Solver::default();
    for tick in 1..=400 {
        for (index, body) in bodies.iter_mut().enumerate() {
            (body.last_step, body.from) = (body.to - body.from, body.to);
            let is_astray = body.from.x < 0.0 && body.from.y.abs() > DOORPOST - RADIUS;
            let heading = if is_astray { -body.from.normalize() } else { Vec2::X };
            body.to = Wall.slide(index, body.from, body.from + body.feasible(heading * STEP));
        }
        solver.separate(&mut bodies, &Wall);
        if tick % 50 == 0 {
            let through = bodies.iter().filter(|body| body.to.x > 0.0).count();
            println!("tick {tick}: {through} of {} are through", bodies.len());
        }
    }
}
