//! What the field budget leaves for routes in a busy tick.

use warband::{Area, Order, Vec2};

use crate::field_day::{game, plan};

#[test]
fn the_tick_that_musters_an_army_draws_fewer_routes() {
    const BUDGET: u32 = 80_000;
    let mut game = game(256, 256, &[Area::new(126, 20, 4, 216)]);
    game.set_budgets(None, Some(BUDGET)).unwrap();
    for camp in Area::new(0, 0, 4, 12).tiles() {
        let at = camp.centre() * 20.0 + 8.0;
        let squad = game.spawn_squad(&plan(at.into(), &[("footman", 50)])).unwrap();
        game.order(squad, Order::move_to(Vec2::splat(256.0) - at)).unwrap();
    }
    let [first, second] = [(); 2].map(|()| {
        game.step();
        game.stats().planning.field_work
    });
    let forming_up = 48 * (360 + 50 * 30);
    assert!(
        (BUDGET / 8..BUDGET / 2).contains(&(first - forming_up)) && second >= BUDGET,
        "{first}, {second}"
    );
}
