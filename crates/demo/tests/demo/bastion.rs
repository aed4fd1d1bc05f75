//! The default game can be won with sensible orders, and is lost with none.

use warband::{Game, Order, SquadId, Team, UnitView, Vec2, Verdict};
use warband_demo::SHOWCASES;

const DEFENDERS: Team = Team::new(1);
const HORDE: Team = Team::new(2);
const TEN_MINUTES: u32 = 12_000;

/// Plays to the end, and lets a player act once a second.
fn play(mut player: impl FnMut(&mut Game)) -> (Game, Verdict) {
    let mut game = Game::new(&SHOWCASES[0].scenario().unwrap()).unwrap();
    for tick in 0..TEN_MINUTES {
        if tick % 20 == 0 {
            player(&mut game);
        }
        game.step();
        if let Some(verdict) = game.ending().map(|ending| ending.verdict) {
            return (game, verdict);
        }
    }
    panic!("undecided after ten minutes");
}

/// Gathers every squad in the keep, and sends those that have nothing to do at whoever comes near.
fn defend(game: &mut Game) {
    let (world, courtyard) = (game.world(), Vec2::new(24.0, 34.0));
    let distance = |point: &Vec2| point.distance(courtyard);
    let enemies = world.units_of(HORDE).map(UnitView::position);
    let threat = enemies.min_by(|a, b| distance(a).total_cmp(&distance(b)));
    let goal = threat.filter(|threat| distance(threat) < 14.0).unwrap_or(courtyard);
    let idle: Vec<SquadId> = world
        .squads()
        .filter(|squad| squad.team() == DEFENDERS && !squad.commander().kind().is_structure())
        .filter(|squad| squad.commander().position().distance(goal) > 7.0)
        .map(|squad| squad.id())
        .filter(|&squad| game.orders(squad).next().is_none())
        .collect();
    for squad in idle {
        game.order(squad, Order::attack_move_to(goal)).unwrap();
    }
}

#[test]
fn gathering_the_army_in_the_keep_wins() {
    let (game, verdict) = play(defend);
    assert_eq!(verdict, Verdict::Victory, "at tick {}", game.tick());
    assert!(game.announcement().unwrap().1.contains("Juggernaut"));
}

#[test]
fn giving_no_orders_loses() {
    let (game, verdict) = play(|_| {});
    assert_eq!(verdict, Verdict::Defeat, "at tick {}", game.tick());
    assert!(game.world().squad_named("the hall").is_none());
}
