//! Each state's exits.

use warband_avoidance::{Agent, Bearing, Disc, Gauge, Look};
use warband_grid::{Grid, Mobility, Terrain, TerrainCosts, TileMap};

use super::*;

const HOME: Home = Home { point: Vec2::ONE, leave_at: Tick::ZERO, walked: 0 };
const COURSE: Course = Course { aim: Vec2::X, then: Vec2::Y, speed: 3.0 };
const GOING: Headway = Headway { course: Some(COURSE), is_stalled: false };
const TASKS: [Task; 6] = [
    Task::Idle,
    Task::Displaced(HOME),
    Task::Returning(HOME, GOING),
    Task::Marching(GOING),
    Task::Waiting(GOING),
    Task::Walking(GOING),
];

/// What becomes of each task.
fn after(change: impl Fn(&mut State)) -> [Task; 6] {
    TASKS.map(|task| {
        let mut state = State::Doing(task);
        change(&mut state);
        *state.task()
    })
}

fn a_step_aside() -> Yielding {
    let mut grid = Grid::new(TileMap::filled(9, 9, Terrain::GROUND).unwrap());
    let ground = grid.nav_layer_for(&Mobility::new(TerrainCosts::walking(), 0.4));
    let (bearing, gauge) = (Bearing::default(), Gauge { radius: 0.4, stride: 0.6 });
    let agent = |conduct| Agent { id: 0, conduct, bearing: &bearing, yielding: None };
    let disc = |x, heading| Disc { centre: Vec2::new(x, 4.0), radius: 0.4, heading };
    let mut look = Look::new(disc(3.0, Vec2::X), agent(Conduct::Moving), gauge, f32::MAX);
    let met = look.at_friend(disc(4.0, Vec2::ZERO), false, || agent(Conduct::Idle));
    met.request.unwrap().answer(Vec2::splat(4.0), 0.4, gauge, grid.nav_layer(ground))
}

#[test]
fn a_halt_ends_every_task_but_keeps_the_position_to_return_to() {
    let (idle, displaced) = (Task::Idle, Task::Displaced(HOME));
    assert_eq!(after(State::halt), [idle, displaced, displaced, idle, idle, idle]);
}

#[test]
fn only_the_idle_take_a_position_to_return_to() {
    let new = Home { point: Vec2::NEG_ONE, ..HOME };
    let tasks = after(|state| state.set_home(Some(new)));
    assert_eq!(
        tasks[..3],
        [Task::Displaced(new), Task::Displaced(new), Task::Returning(new, GOING)]
    );
    assert_eq!(tasks[3..], TASKS[3..]);
}

#[test]
fn losing_that_position_ends_only_the_way_back() {
    let tasks = after(|state| state.set_home(None));
    assert_eq!((&tasks[..3], &tasks[3..]), (&[Task::Idle; 3][..], &TASKS[3..]));
}

#[test]
fn a_course_is_taken_only_by_those_who_are_going_somewhere() {
    let new = Some(Course::stopping_at(Vec2::ONE, 1.0));
    let courses = after(|state| state.steer(new)).map(|task| State::Doing(task).course());
    assert_eq!(courses, [None, None, new, new, new, new]);
}

#[test]
fn yielding_lapses_on_time_and_leaves_the_task_as_it_was() {
    let (step, until) = (a_step_aside(), Tick::ZERO.after(9));
    for task in TASKS {
        let mut state = State::Doing(task);
        state.start_yielding(step, until);
        assert_eq!(state.course().map(|course| course.aim), Some(step.to));
        assert!(!state.has_yielded(Tick::ZERO.after(8)) && state.has_yielded(until));
        assert_eq!(*state.task(), task);
    }
}

#[test]
fn a_new_task_does_not_cut_yielding_short() {
    let (step, until) = (a_step_aside(), Tick::ZERO.after(9));
    let mut state = State::Yielding(step, until, Task::Idle);
    state.assign(Task::Marching(GOING));
    assert_eq!(state, State::Yielding(step, until, Task::Marching(GOING)));
}

#[test]
fn traffic_moves_neither_the_anchored_nor_the_driven() {
    for before in [State::Anchored, State::Driven] {
        let mut state = before;
        state.assign(Task::Marching(GOING));
        state.set_home(Some(HOME));
        state.start_yielding(a_step_aside(), Tick::ZERO);
        assert_eq!((state, state.course()), (before, None));
    }
}

#[test]
fn others_see_who_is_idle_waiting_or_stuck() {
    use Conduct::{Idle, Moving, Stalled, Standing, Waiting};
    let conduct = |task| State::Doing(task).conduct();
    assert_eq!(TASKS.map(conduct), [Idle, Idle, Idle, Moving, Waiting, Moving]);
    assert_eq!(conduct(Task::Marching(Headway { is_stalled: true, ..GOING })), Stalled);
    assert_eq!(
        [conduct(Task::Walking(Headway::default())), State::Driven.conduct()],
        [Standing; 2]
    );
}
