//! The neighbour grid against brute force, and what the solver promises.

use fastrand::Rng;
use glam::Vec2;
use warband_separation::{Body, NeighbourGrid, OpenGround, Solver, Surroundings};

const STEP: f32 = 0.15;

fn point(random: &mut Rng, span: Vec2) -> Vec2 {
    Vec2::new(random.f32(), random.f32()) * span
}

/// Mostly small discs and a few large, on a patch of any shape.
fn discs(random: &mut Rng) -> Vec<(Vec2, f32)> {
    let span =
        Vec2::new(random.f32(), random.f32()) * random.choice([0.0, 8.0, 40.0, 4000.0]).unwrap();
    let disc = |random: &mut Rng| {
        (point(random, span), if random.u8(..20) == 0 { 4.0 } else { 0.5 } * (0.3 + random.f32()))
    };
    (0..random.usize(..200)).map(|_| disc(random)).collect()
}

fn overlap((one, own): (Vec2, f32), (other, theirs): (Vec2, f32)) -> bool {
    one.distance_squared(other) < (own + theirs) * (own + theirs)
}

fn worst_overlap(bodies: &[Body]) -> f32 {
    let mut bodies = bodies.to_vec();
    bodies.sort_by(|a, b| a.to.x.total_cmp(&b.to.x));
    let pairs = bodies.iter().enumerate().flat_map(|(index, one)| {
        let near = bodies[index + 1..].iter().take_while(|other| other.to.x - one.to.x < 1.0);
        near.map(move |other| 1.0 - one.to.distance(other.to) / (one.radius + other.radius))
    });
    pairs.fold(0.0, f32::max)
}

/// One tick, in which each body wishes for a step.
fn tick(bodies: &mut [Body], ground: &impl Surroundings, wish: impl Fn(usize, &Body) -> Vec2) {
    for (index, body) in bodies.iter_mut().enumerate() {
        (body.last_step, body.from) = (body.to - body.from, body.to);
        body.to = ground.slide(index, body.from, body.from + body.feasible(wish(index, body)));
    }
    Solver::default().separate(bodies, ground);
    assert!(bodies.iter().all(|body| body.from.distance(body.to) <= body.max_step + 1e-4));
}

#[test]
fn the_grid_finds_what_brute_force_finds() {
    let mut grid = NeighbourGrid::default();
    for seed in 0..200 {
        let mut random = Rng::with_seed(seed);
        let discs = discs(&mut random);
        grid.rebuild(discs.iter().copied());
        let mut found: Vec<_> =
            grid.overlapping_pairs().map(|[a, b]| [a.min(b), a.max(b)]).collect();
        found.sort_unstable();
        let count = discs.len();
        let all = (0..count).flat_map(|a| (a + 1..count).map(move |b| [a, b]));
        let expected = all.filter(|&[a, b]| overlap(discs[a], discs[b]));
        assert_eq!(found, expected.collect::<Vec<_>>(), "seed {seed}");

        let (probe, mut near) = ((point(&mut random, Vec2::splat(12.0)) - 2.0, 3.0), Vec::new());
        grid.for_each_near(probe.0, probe.1, |index| near.push(index));
        near.sort_unstable();
        let expected = (0..discs.len()).filter(|&index| overlap(probe, discs[index]));
        assert_eq!(near, expected.collect::<Vec<_>>(), "seed {seed}");
    }
}

/// A wall along x = 0.
struct Wall;

impl Surroundings for Wall {
    fn slide(&self, _body: usize, _from: Vec2, to: Vec2) -> Vec2 {
        Vec2::new(to.x.max(0.4), to.y)
    }
}

#[test]
fn a_heap_spreads_out_clear_of_the_wall_and_comes_fully_to_rest() {
    let mut bodies = [Body::new(Vec2::new(0.5, 0.0), 0.4, STEP); 40];
    for _ in 0..200 {
        tick(&mut bodies, &Wall, |_, _| Vec2::ZERO);
        assert!(bodies.iter().all(|body| body.to.x >= 0.4));
    }
    assert!(bodies.iter().all(|body| body.to == body.from));
    assert!(worst_overlap(&bodies) < 0.05);
}

#[test]
fn only_a_friend_that_is_not_anchored_is_pushed() {
    let after_a_shove = |change: fn(&mut Body)| {
        let mut bodies = [Vec2::ZERO, Vec2::X].map(|at| Body::new(at, 0.4, STEP));
        bodies[0].precedence = 1;
        change(&mut bodies[1]);
        for _ in 0..30 {
            tick(&mut bodies, &OpenGround, |index, _| [Vec2::X * STEP, Vec2::ZERO][index]);
        }
        bodies.map(|body| body.to.x)
    };
    assert!(after_a_shove(|_| {})[1] > 3.0);
    for obstacle in
        [|body: &mut Body| body.side = 1, |body: &mut Body| body.precedence = Body::ANCHORED]
    {
        let [shover, shoved] = after_a_shove(obstacle);
        assert!(shoved == 1.0 && (0.19..0.23).contains(&shover), "{shover} and {shoved}");
    }
    let [flyer, walker] = after_a_shove(|body| body.layer = Some(1));
    assert!(walker == 1.0 && flyer > 4.4);
}

#[test]
fn a_crush_stays_apart() {
    let place = |index: i32| Vec2::new((index % 30) as f32, (index / 30) as f32) * 0.85;
    let mut bodies: Vec<_> = (0..900).map(|index| Body::new(place(index), 0.4, STEP)).collect();
    for _ in 0..80 {
        tick(&mut bodies, &OpenGround, |_, body| {
            (Vec2::splat(12.0) - body.from).clamp_length_max(STEP)
        });
        assert!(worst_overlap(&bodies) < 0.35);
    }
}

#[test]
fn bodies_that_step_further_than_their_radius_do_not_pile_into_each_other() {
    for seed in 0..20 {
        let mut random = Rng::with_seed(seed);
        let body = |index: u8| {
            let at = Vec2::new(f32::from(index % 6), f32::from(index / 6));
            Body::new(at + point(&mut random, Vec2::splat(0.4)), 0.25, 0.4)
        };
        let mut bodies: Vec<Body> = (0..36).map(body).collect();
        for _ in 0..60 {
            tick(&mut bodies, &OpenGround, |_, body| Vec2::new(12.0, 3.0) - body.from);
            assert!(worst_overlap(&bodies) < 0.35, "seed {seed}");
        }
    }
}

#[test]
fn a_pile_costs_a_few_pairs_for_each_body_and_spreads_out() {
    let mut bodies = vec![Body::new(Vec2::splat(50.0), 0.4, STEP); 600];
    for _ in 0..250 {
        let mut solver = Solver::default();
        solver.separate(&mut bodies.clone(), &OpenGround);
        assert!(solver.pair_count() < 45 * bodies.len(), "{}", solver.pair_count());
        tick(&mut bodies, &OpenGround, |_, _| Vec2::ZERO);
    }
    assert!(worst_overlap(&bodies) < 0.35, "{}", worst_overlap(&bodies));
}
