//! The three trees in `maps/trees`.

use warband::minds::Cue;
use warband::{Event, Game, UnitId};

use crate::{Play, assert_near, legs, shipped, start};

fn yard(kind: &str) -> (Game, UnitId) {
    let game = start(&shipped("trees/yard.toml"));
    let unit = game.all(kind)[0];
    (game, unit)
}

#[test]
fn the_pacer_turns_at_walls_and_at_structures() {
    let (mut game, pacer) = yard("pacer");
    let span = |game: &mut Game| {
        let trail = game.trail(pacer, 300);
        assert!(trail.iter().all(|at| at.y == 2.5));
        assert!(legs(&trail).iter().filter(|(way, _)| *way != [0, 0]).count() >= 4);
        let along = || trail.iter().map(|at| at.x);
        [along().fold(f32::MAX, f32::min), along().fold(f32::MIN, f32::max)].into()
    };
    assert_near(span(&mut game), [1.4, 7.6], 0.03);
    game.until(200, |game| game.at(pacer).x < 2.0);
    game.add("tower", 2, [6.0, 2.0]);
    assert_near(span(&mut game), [1.4, 4.6], 0.03);
}

#[test]
fn the_chaser_picks_its_greater_axis_once_a_second() {
    let (mut game, chaser) = yard("chaser");
    let player = game.at(game.hero().unwrap());
    let mut ways = Vec::new();
    for _ in 0..8 {
        let (from, offset) = (game.at(chaser), player - game.at(chaser));
        let way = if offset.x > offset.y { [1.5, 0.0] } else { [0.0, 1.5] };
        game.run(20);
        assert_near(game.at(chaser) - from, way, 0.01);
        ways.push(way);
    }
    ways.dedup();
    assert!(ways.len() >= 5, "it zig-zags: {ways:?}");
}

#[test]
fn the_leaper_waits_shielded_then_leaps_four_tiles_at_the_player() {
    let (mut game, leaper) = yard("leaper");
    let mut events = game.run(10);
    game.hurt(leaper, 7.0);
    events.extend(game.run(30));
    assert_eq!((game.health(leaper), game.at(leaper)), (30.0, [4.5, 12.5].into()));

    events.extend(game.run(2));
    game.hurt(leaper, 7.0);
    events.extend(game.run(12));
    assert_eq!(game.health(leaper), 23.0);
    assert_near(game.at(leaper), [8.5, 12.5], 0.01);

    let cue = |event: &Event| match event {
        Event::Cue { unit, cue, .. } if *unit == leaper => game.cue(*cue).cloned(),
        _ => None,
    };
    let (guard, leap) = (String::from("guard"), String::from("leap"));
    let wanted = [Cue::Animation(guard), Cue::Animation(leap.clone()), Cue::Sample(leap)];
    assert_eq!(events.iter().filter_map(cue).collect::<Vec<_>>(), wanted);
}
