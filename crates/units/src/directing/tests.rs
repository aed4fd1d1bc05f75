//! Each wish has one writer, and its answer goes to whoever asked.

use glam::Vec2;
use warband_grid::{Terrain, TileMap};
use warband_model::{Actor, Destination, Effect, Kind, Rules, Settings, Team, TeamSet, UnitId};

use crate::{Intent, MarchGoal, MoveOverride, Status, World};

fn world_with(speed: f32) -> (World, UnitId, Actor) {
    let mut rules = Rules::default();
    let kind = rules.add_kind(Kind::new("unit", 0.4, speed, 10.0)).unwrap();
    let mut world =
        World::new(TileMap::filled(9, 9, Terrain::GROUND).unwrap(), rules, Settings::default(), 0)
            .unwrap();
    let unit = world.spawn_unit(kind, Team::new(1), Vec2::splat(4.5), 0).unwrap();
    (world, unit, unit.into())
}

#[test]
fn a_march_answers_its_override_if_there_is_one_and_else_the_intent() {
    let (mut world, _, actor) = world_with(3.0);
    let [far, near] = [8.0, 6.0].map(|at| Destination::new(Vec2::splat(at)));
    world.direct(actor, Some(Intent::AttackMove(far)));
    assert!(world.override_march(actor, Some(MarchGoal::Reach(near))));
    assert_eq!(world.march_goal(actor), Some(MarchGoal::Reach(near)));
    world.report_march(actor, Status::Arrived);
    assert!(!world.override_march(actor, Some(MarchGoal::Reach(near))));
    assert_eq!(
        (world.march_goal(actor), world.directive(actor).unwrap().status),
        (None, Status::Underway)
    );

    world.override_march(actor, None);
    assert_eq!(world.march_goal(actor), Some(MarchGoal::Reach(far)));
    world.report_march(actor, Status::Blocked);
    assert_eq!(
        (world.march_goal(actor), world.directive(actor).unwrap().status),
        (None, Status::Blocked)
    );
}

#[test]
fn only_a_new_move_override_is_news_and_starts_afresh() {
    let (mut world, unit, _) = world_with(3.0);
    for (x, status, news) in
        [(1.0, Status::Underway, 1), (1.0, Status::Blocked, 0), (2.0, Status::Underway, 1)]
    {
        world.override_move(unit, Some(MoveOverride::Go(Vec2::splat(x))));
        assert_eq!(
            (world.units().override_status[unit], world.new_overrides().len()),
            (status, news)
        );
        world.forget_new_overrides();
        world.report_move(unit, Status::Blocked);
    }
}

#[test]
fn a_structure_counts_for_the_team_that_has_it_now() {
    let (mut world, unit, _) = world_with(0.0);
    let only = |team| TeamSet::NONE.with(Team::new(team), true);
    assert_eq!(world.structure_owners(), only(1));
    for (effect, owners) in [
        (Effect::ChangeTeam { unit, team: Team::new(2) }, only(2)),
        (Effect::Remove { unit }, TeamSet::NONE),
    ] {
        world.queue(effect).unwrap();
        world.apply_effects();
        assert_eq!(world.structure_owners(), owners);
    }
}
