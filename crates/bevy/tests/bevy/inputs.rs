//! Spawns, despawns and orders on the way in, and events and refusals on the way out.

use warband::{Error, Event, Outcome};
use warband_bevy::Fault;

use super::*;

fn spawn(app: &mut App, kind: &str, team: u8, x: f32) -> Entity {
    let place = Transform::from_xyz(x, 0.0, 5.0).with_scale([3.0; 3].into());
    app.world_mut().spawn((UnitKind::new(kind), OnTeam(Team::new(team)), place)).id()
}

#[test]
fn entities_become_units_and_squads_and_take_them_along_when_despawned() {
    let mut app = empty();
    let plan = SquadPlan::new(Team::new(2), Vec2::splat(50.0)).with("grunt", 3);
    let (squad, lone) =
        (app.world_mut().spawn(NewSquad(plan)).id(), spawn(&mut app, "knight", 1, 5.0));
    app.world_mut().spawn((
        UnitKind::new("archer"),
        MemberOf(squad),
        Transform::from_xyz(45.0, 0.0, 50.0),
    ));
    app.update();
    assert_eq!(app.world().get::<Members>(squad).unwrap().len(), 4);
    assert_eq!(game(&app).world().units_of(Team::new(2)).count(), 4);
    assert_eq!(app.world().get::<Transform>(lone).unwrap().scale.x, 3.0);
    for (entity, left) in [(lone, 4), (squad, 0)] {
        app.world_mut().despawn(entity);
        (0..2).for_each(|_| app.update());
        assert_eq!([game(&app).world().unit_count(), count::<With<Unit>>(&mut app)], [left; 2]);
    }
    assert!(count::<With<Squad>>(&mut app) == 0 && heard::<Refused>(&mut app).is_empty());
}

#[test]
fn a_fight_is_ordered_and_told_of_in_entities() {
    #[derive(Resource, Default)]
    struct Log(Vec<String>);
    let mut app = empty();
    let (archer, prey) = (spawn(&mut app, "archer", 1, 5.0), spawn(&mut app, "wall", 2, 20.0));
    app.init_resource::<Log>();
    app.add_observer(move |died: On<Died>, kinds: Query<&UnitKind>, mut log: ResMut<Log>| {
        log.0.push(format!(
            "{} {}",
            kinds.get(died.entity).unwrap().name(),
            died.killer == Some(archer)
        ));
    });
    app.world_mut().entity_mut(archer).observe(|ended: On<OrderEnded>, mut log: ResMut<Log>| {
        log.0.push(format!("{} {}", ended.name, ended.outcome == Outcome::Done));
    });
    app.world_mut().commands().queue(GiveOrder::new(archer, EntityOrder::Attack(prey)));
    steps(&mut app, 4000);
    assert_eq!(app.world().resource::<Log>().0, ["wall true", "attack true"]);
    let events = heard::<GameEvent>(&mut app);
    let hits = Vec::from_iter(events.iter().filter(|it| matches!(it.event, Event::Hit { .. })));
    assert!(
        hits.len() > 9 && hits.iter().all(|it| (it.entity, it.other) == (Some(archer), Some(prey)))
    );
    assert!(events.iter().all(|it| it.entity.is_some()) && app.world().get_entity(prey).is_err());
}

#[test]
fn every_refusal_comes_back_with_its_entity() {
    let mut app = empty();
    let [unknown, outside, knight] = [("elf", 5.0), ("knight", -9.0), ("knight", 5.0)]
        .map(|(kind, x)| spawn(&mut app, kind, 1, x));
    for order in [EntityOrder::Follow(unknown), Order::move_to(Vec2::NAN).into()] {
        app.world_mut().commands().queue(GiveOrder::new(knight, order));
    }
    app.world_mut().flush();
    engine(&mut app).change(|game| game.set_budgets(Some(0), None));
    app.update();
    let refusals = heard::<Refused>(&mut app);
    let entities = [Some(unknown), Some(outside), Some(knight), Some(knight), None];
    assert!(refusals.iter().map(|it| it.entity).eq(entities), "{refusals:?}");
    assert!(matches!(&refusals[0].fault, Fault::Game(Error::NoSuchKind(name)) if name == "elf"));
    assert!(matches!(refusals[2].fault, Fault::Unfit(entity) if entity == unknown));
    assert_eq!(count::<With<UnitKind>>(&mut app), 1);
}
