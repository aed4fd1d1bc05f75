//! Who stands where in a squad, and how squads change.

use warband::{Area, Destination, Effect, Formation, Game, Order, SquadId, UnitId, Vec2};

use crate::field_day::{carry_out, extent, game, plan, positions};

fn march(game: &mut Game, squad: SquadId, to: Destination, watch: impl FnMut(&Game)) {
    let order = game.order(squad, Order::Move(to)).unwrap();
    carry_out(game, &[order], watch);
}

fn to(x: f32, y: f32) -> Destination {
    Destination::new(Vec2::new(x, y))
}

fn members(game: &Game, squad: SquadId) -> Vec<UnitId> {
    game.world().squad(squad).unwrap().members().map(|unit| unit.id()).collect()
}

#[test]
fn another_takes_over_when_the_commander_dies() {
    let mut game = game(60, 30, &[Area::new(30, 0, 2, 20)]);
    let squad = game.spawn_squad(&plan([8.0, 8.0], &[("footman", 9)])).unwrap();
    let order = game.order(squad, Order::move_to(Vec2::new(50.0, 8.0))).unwrap();
    for _ in 0..3 {
        (0..40).for_each(|_| game.step());
        let commander = game.world().squad(squad).unwrap().commander().id();
        game.apply(Effect::Damage { unit: commander, amount: 1e6, source: None }).unwrap();
        game.step();
        assert!(game.world().unit(commander).is_none());
        assert!(
            members(&game, squad).contains(&game.world().squad(squad).unwrap().commander().id())
        );
    }
    carry_out(&mut game, &[order], |_| {});
    assert!(game.world().centre_of(squad).unwrap().distance(Vec2::new(50.0, 8.0)) < 0.2);
}

#[test]
fn a_move_can_name_a_facing_and_a_width() {
    let mut game = game(50, 30, &[]);
    let squad = game.spawn_squad(&plan([6.0, 15.0], &[("footman", 16)])).unwrap();
    march(&mut game, squad, to(35.0, 15.0).facing(Vec2::NEG_Y).width(8.0), |_| {});
    game.step();
    // Eight bodies a tile apart fill the width, in two ranks.
    assert!(extent(&positions(&game, squad)).abs_diff_eq(Vec2::new(7.0, 1.0), 0.15));
    assert!(game.world().units().all(|unit| unit.facing().abs_diff_eq(Vec2::NEG_Y, 1e-3)));
}

#[test]
fn melee_stands_in_front_of_ranged_whichever_way_the_squad_went() {
    let mut game = game(60, 60, &[]);
    let squad = game.spawn_squad(&plan([30.0, 30.0], &[("archer", 8), ("footman", 8)])).unwrap();
    for goal in [to(52.0, 30.0), to(10.0, 30.0), to(10.0, 55.0)] {
        let heading = (goal.point - game.world().centre_of(squad).unwrap()).normalize();
        march(&mut game, squad, goal, |_| {});
        let fronts = |kind| {
            let units = game.world().units().filter(move |unit| unit.kind().name == kind);
            units.map(move |unit| unit.position().dot(heading))
        };
        let last_footman = fronts("footman").fold(f32::MAX, f32::min);
        assert!(fronts("archer").all(|archer| archer < last_footman), "on the way to {goal:?}");
    }
}

#[test]
fn a_users_offsets_turn_with_the_squad() {
    let offsets = [Vec2::new(3.0, 0.0), Vec2::new(-1.0, 2.0), Vec2::new(-2.0, -2.0)];
    let mut game = game(30, 50, &[]);
    let squad = game.spawn_squad(&plan([15.0, 6.0], &[("footman", 3)])).unwrap();
    game.set_formation(squad, Formation::Custom(offsets.into())).unwrap();
    march(&mut game, squad, to(15.0, 40.0), |_| {});
    // Heading down the map, forwards is +y and right is -x.
    for spot in offsets.map(|offset| Vec2::new(15.0 - offset.y, 40.0 + offset.x)) {
        assert!(
            positions(&game, squad).iter().any(|at| at.distance(spot) < 0.1),
            "nobody at {spot}"
        );
    }
}

#[test]
fn mixed_sizes_and_speeds_march_together_through_the_gap_that_fits_all() {
    let walls = [Area::new(30, 0, 2, 10), Area::new(30, 11, 2, 14), Area::new(30, 28, 2, 12)];
    let mut game = game(64, 40, &walls);
    let units = [("knight", 4), ("archer", 4), ("ballista", 2), ("juggernaut", 1)];
    let squad = game.spawn_squad(&plan([8.0, 10.5], &units)).unwrap();
    march(&mut game, squad, to(55.0, 10.5), |game| {
        assert!(extent(&positions(game, squad)).length() < 16.0, "strung out at {}", game.tick());
    });
    assert!(positions(&game, squad).iter().all(|at| at.distance(Vec2::new(55.0, 10.5)) < 5.0));
}

#[test]
fn squads_split_and_merge_on_the_march() {
    let mut game = game(70, 40, &[]);
    let squad = game.spawn_squad(&plan([8.0, 20.0], &[("footman", 12)])).unwrap();
    let order = game.order(squad, Order::move_to(Vec2::new(60.0, 20.0))).unwrap();
    (0..60).for_each(|_| game.step());

    let leavers = members(&game, squad)[..5].to_vec();
    let scouts = game.form_squad("scouts", &leavers).unwrap();
    march(&mut game, scouts, to(20.0, 5.0), |_| {});
    assert!(game.world().centre_of(scouts).unwrap().distance(Vec2::new(20.0, 5.0)) < 0.2);
    assert_eq!(members(&game, squad).len(), 7);

    game.join_squad(squad, &leavers).unwrap();
    carry_out(&mut game, &[order], |_| {});
    assert!(game.world().squad(scouts).is_none());
    let stands = positions(&game, squad);
    assert!(stands.len() == 12 && stands.iter().all(|at| at.distance(Vec2::new(60.0, 20.0)) < 3.0));
}

#[test]
fn a_heavy_unit_turns_and_gathers_speed_no_faster_than_its_kind_allows() {
    let mut game = game(60, 40, &[]);
    let squad = game.spawn_squad(&plan([40.0, 20.0], &[("dragon", 1)])).unwrap();
    let dragon = members(&game, squad)[0];
    let kind = game.world().unit(dragon).unwrap().kind().clone();
    let (turn, gain) = (kind.turn_rate.unwrap() / 20.0, kind.acceleration.unwrap() / 400.0);
    let (mut facing, mut step) = (Vec2::X, 0.0);
    march(&mut game, squad, to(10.0, 20.0), |game| {
        let dragon = game.world().unit(dragon).unwrap();
        let length = dragon.position().distance(dragon.previous_position());
        // Two unit vectors are less far apart than the arc between them.
        assert!(dragon.facing().distance(facing) <= turn.to_radians(), "at {}", game.tick());
        assert!(length <= step + gain + 1e-4 || dragon.position().x < 10.5, "at {}", game.tick());
        (facing, step) = (dragon.facing(), length);
    });
    assert!(positions(&game, squad)[0].distance(Vec2::new(10.0, 20.0)) < 0.05);
}
