//! The entities say what the game does, and nothing is written that has not changed.

use warband::{Area, Effect, KindId, Modifier, Stat, Terrain, UnitId};
use warband_bevy::Plane;

use super::*;

/// Compares every entity with the game, by brute force.
#[track_caller]
fn assert_agrees(app: &mut App) {
    engine(app).is_paused = true;
    app.update();
    let counts =
        [count::<With<Unit>>(app), count::<With<Squad>>(app), count::<With<Projectile>>(app)];
    let (game, world) = (game(app), app.world());
    let (entities, space) = (world.resource::<Entities>(), world.resource::<Space>());
    assert_eq!(
        counts,
        [game.world().unit_count(), game.world().squads().count(), game.projectiles().len()]
    );
    for unit in game.world().units() {
        let entity = world.entity(entities.get(unit.id()).unwrap());
        let (kind, team, health, activity, squad, place) =
            entity
                .components::<(&UnitKind, &OnTeam, &Health, &UnitActivity, &MemberOf, &Transform)>(
                );
        let height = game.world().map().height_at(unit.position())
            + if unit.is_flying() { 2.0 } else { 0.0 };
        assert_eq!(
            (kind.name(), team.0, health.current(), health.max(), activity.get(), Some(squad.0)),
            (
                &*unit.kind().name,
                unit.team(),
                unit.health(),
                unit.max_health(),
                unit.activity(),
                entities.get(unit.squad().id())
            ),
            "{unit:?} at tick {}",
            game.tick(),
        );
        assert_eq!(place.translation, space.to_world(unit.position(), height), "{unit:?}");
        assert!(place.rotation.dot(space.rotation(unit.facing())).abs() > 0.9999, "{unit:?}");
    }
}

fn meddle(game: &mut Game, dice: &mut fastrand::Rng) -> Result<(), warband::Error> {
    let units: Vec<UnitId> = game.world().units().map(|unit| unit.id()).collect();
    let [Some(&unit), Some(&other)] = [(); 2].map(|()| dice.choice(&units)) else { return Ok(()) };
    let (at, team) = (Vec2::new(dice.f32(), dice.f32()) * 28.0 + 1.0, Team::new(dice.u8(1..3)));
    let (kind, modifier) =
        (KindId::from_number(dice.u16(..11)), Modifier::times(Stat::MaxHealth, 2.0, 0.4));
    let effect = match dice.u8(..17) {
        0 => return game.order(unit, Order::Hold).map(drop),
        1 => {
            return game
                .order_selection(
                    &units[..units.len() / 3],
                    Order::attack_move_to(at),
                    Queueing::Replace,
                )
                .map(drop);
        }
        2 => return game.form_squad("", &[unit, other]).map(drop),
        3 => {
            return game.paint(
                Area::around(game.world().centre_of(unit).unwrap_or(at), 0.6),
                Terrain::ROCK,
            );
        }
        4 => return game.spawn_unit("archer", team, at).map(drop),
        5 => Effect::Teleport { unit, to: at },
        6 => Effect::KnockBack { unit, by: Vec2::X },
        7 => Effect::Heal { unit, amount: 9.0 },
        8 => Effect::Modify { unit, modifier },
        9 => Effect::Upgrade { team, kind, modifier },
        10 => Effect::Transform { unit, kind },
        11 => Effect::ChangeTeam { unit, team },
        12 => Effect::Board { unit, carrier: other },
        13 => Effect::EnterMap { unit, near: at },
        14 => Effect::Spawn { kind, team, at, tag: 0 },
        15 => Effect::LeaveMap { unit },
        _ => Effect::Remove { unit },
    };
    game.apply(effect)
}

#[test]
fn they_agree_in_every_tick_whatever_is_done_to_the_game() {
    for (seed, name) in (0..).zip(["high-ground", "breach", "flyers", "arena"]) {
        let (mut app, mut dice) = (playing(showcase(name)), fastrand::Rng::with_seed(seed));
        app.insert_resource(Space::new([Plane::XZ, Plane::XY][seed as usize % 2], 4.0));
        let mut snapshot = game(&app).snapshot();
        for tick in 0..400 {
            let mut own_dice = dice.fork();
            engine(&mut app).change(move |game| meddle(game, &mut own_dice));
            steps(&mut app, dice.u32(..3));
            match tick % 50 {
                20 => snapshot = game(&app).snapshot(),
                40 => engine(&mut app).restore(snapshot.clone()),
                _ => {}
            }
            assert_agrees(&mut app);
        }
    }
}

#[test]
fn only_those_who_move_are_written_and_they_glide_between_ticks() {
    let mut app = empty();
    app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(10)));
    app.world_mut()
        .spawn(NewSquad(SquadPlan::new(Team::new(1), Vec2::splat(60.0)).with("footman", 400)));
    let walker =
        app.world_mut().spawn((UnitKind::new("footman"), Transform::from_xyz(5.0, 0.0, 5.0))).id();
    app.world_mut().commands().queue(GiveOrder::new(walker, Order::move_to(Vec2::new(40.0, 5.0))));
    (0..100).for_each(|_| app.update());
    assert_eq!(game(&app).world().changed_units().count(), 1);

    type Touched =
        Or<(Changed<Transform>, Changed<Health>, Changed<UnitActivity>, Changed<MemberOf>)>;
    #[derive(Resource, Default)]
    struct Seen(Vec<Vec<f32>>);
    let watch = |touched: Query<&Transform, Touched>, mut seen: ResMut<Seen>| {
        seen.0.push(touched.iter().map(|it| it.translation.x).collect());
    };
    app.init_resource::<Seen>().add_systems(bevy_app::Update, watch);
    (0..20).for_each(|_| app.update());
    let speed = game(&app).world().units().next().unwrap().speed();
    for [before, after] in app.world().resource::<Seen>().0[1..].array_windows() {
        assert!(
            after.len() == 1 && (after[0] - before[0] - speed / 100.0).abs() < 1e-3,
            "{before:?} {after:?}"
        );
    }
}

#[test]
fn an_entity_keeps_its_components_through_a_load_and_a_rollback_but_not_a_start() {
    #[derive(Component)]
    struct Painted;
    let mut app = playing(showcase("surround"));
    let all =
        Vec::from_iter(app.world_mut().query_filtered::<Entity, With<OnTeam>>().iter(app.world()));
    all.iter().for_each(|&entity| _ = app.world_mut().entity_mut(entity).insert(Painted));
    let snapshot = game(&app).snapshot();
    steps(&mut app, 10);
    engine(&mut app).restore(snapshot);
    engine(&mut app).load(showcase("surround"));
    catch_up(app.world_mut());
    assert_eq!([count::<With<Painted>>(&mut app), count::<With<OnTeam>>(&mut app)], [all.len(); 2]);
    engine(&mut app).start(showcase("surround"));
    steps(&mut app, 1);
    assert_eq!([count::<With<Painted>>(&mut app), count::<With<OnTeam>>(&mut app)], [0, all.len()]);
}

#[test]
fn clearing_away_the_last_level_leaves_the_next_alone() {
    let mut app = playing(showcase("surround"));
    let old =
        Vec::from_iter(app.world_mut().query_filtered::<Entity, With<Unit>>().iter(app.world()));
    engine(&mut app).start(showcase("formations"));
    old.into_iter().for_each(|entity| _ = app.world_mut().despawn(entity));
    steps(&mut app, 3);
    assert_eq!(count::<With<Unit>>(&mut app), showcase("formations").world().unit_count());
}

#[test]
fn a_squad_that_is_rolled_back_as_soon_as_it_is_made_leaves_no_entity() {
    for is_by_change in [false, true] {
        let mut app =
            playing(Game::new(&Scenario::parse("map.rows = '........'", "", "").unwrap()).unwrap());
        let snapshot = game(&app).snapshot();
        steps(&mut app, 1);
        app.world_mut()
            .spawn(NewSquad(SquadPlan::new(Team::new(1), Vec2::new(4.0, 0.5)).with("archer", 2)));
        if is_by_change {
            steps(&mut app, 1);
            engine(&mut app).change(move |game| {
                game.restore(&snapshot);
                Ok(())
            });
        } else {
            engine(&mut app).restore(snapshot);
        }
        catch_up(app.world_mut());
        assert_eq!(count::<Or<(With<Squad>, With<Unit>)>>(&mut app), 0);
    }
}
