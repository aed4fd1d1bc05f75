//! What commands and hooks can do that a host can, and what a host can read.

use serde::{Deserialize, Serialize};
use warband::{
    Area, Command, CommandContext, Effect, Extensions, Obstruction, Order, Outcome, Persistent,
    Progress, Queueing, Relation, Target, Terrain, Tile, UnitId,
};

use crate::field::*;

/// Counts its ticks, and on the third changes all that it can.
#[derive(Clone, Serialize, Deserialize)]
struct Decree {
    ticks: u32,
    subject: UnitId,
}

impl Persistent for Decree {
    const NAME: &'static str = "decree";
}

impl Command for Decree {
    fn update(&mut self, context: &mut CommandContext<'_>) -> Progress {
        self.ticks += 1;
        if self.ticks < 3 {
            return Progress::Running;
        }
        let running = context.current_order(self.subject).unwrap();
        context.cancel(self.subject, running.id).unwrap();
        context.paint(Area::new(4, 4, 3, 3), Terrain::ROCK).unwrap();
        context.set_relation(RED, BLUE, Relation::Neutral).unwrap();
        context.track_fog(RED, true).unwrap();
        let units = [context.unit().unwrap().id(), self.subject];
        context.form_squad("court", &units).unwrap();
        context.order_selection(&units, Order::move_to(at(20, 5)), Queueing::Append).unwrap();
        Progress::Finished(Outcome::Done)
    }
}

#[derive(Clone, Serialize, Deserialize)]
struct Score(u32);

impl Persistent for Score {
    const NAME: &'static str = "score";
}

fn extensions() -> Extensions {
    Extensions::default().command::<Decree>().state::<Score>()
}

#[test]
fn a_command_changes_the_game_as_a_host_does_and_that_replays() {
    let mut field = Field::with(extensions());
    field.game.start_recording(1).unwrap();
    let [king, subject] = [at(5, 5), at(8, 8)].map(|point| field.spawn("scout", RED, point));
    let hold = field.order(subject, Order::Hold);
    field.game.command(king, Decree { ticks: 0, subject }, Queueing::Replace).unwrap();
    field.run(2);
    assert_eq!(
        field.game.commands::<Decree>(king).map(|(_, it)| it.ticks).collect::<Vec<_>>(),
        [2]
    );
    field.run(10 * SECOND);
    let world = field.game.world();
    assert_eq!(
        (field.outcome(hold), world.relation(RED, BLUE)),
        (Some(Outcome::Cancelled), Relation::Neutral)
    );
    assert_eq!(world.map().get(Tile::new(5, 5)), Some(Terrain::ROCK));
    assert!(
        world.centre_of(world.squad_named("court").unwrap().id()).unwrap().distance(at(20, 5))
            < 1.0
    );
    assert!(world.fog(RED).unwrap().is_visible(Tile::new(20, 5)));
    field.game.stop_recording().unwrap().replay(extensions()).unwrap();
}

#[test]
fn a_recording_is_rewound_with_the_game_and_starts_again_from_an_abandoned_past() {
    let mut field = Field::with(extensions());
    let play = |field: &mut Field| {
        field.game.update_state(|Score(score)| *score += 1).unwrap();
        field.run(10);
        field.game.update_state(|Score(score)| *score += 1).unwrap();
        field.game.snapshot()
    };
    field.game.set_state(&Score(0)).unwrap();
    for (back_to, steps, score) in [(0, 20, 4), (1, 10, 10)] {
        field.game.start_recording(1).unwrap();
        let snapshots = [play(&mut field), play(&mut field)];
        field.game.restore(&snapshots[0]);
        play(&mut field);
        field.game.restore(&snapshots[back_to]);
        play(&mut field);
        let recording = field.game.stop_recording().unwrap();
        let replayed = recording.replay(extensions()).unwrap();
        assert_eq!((recording.steps(), replayed.state::<Score>().unwrap().0), (steps, score));
        assert_eq!(replayed.hash(), field.game.hash());
    }
}

#[test]
fn woodcutters_share_out_the_tiles_round_a_tree_and_cannot_reach_one_deep_in_a_wood() {
    let mut field = Field::new();
    field.paint([30, 4, 5, 5], 'T');
    let squad = field.squad("dummy", 3, RED, at(5, 6));
    for (x, outcome) in [(32, Outcome::Unreachable), (30, Outcome::Done)] {
        let order =
            field.order(squad, Order::ApproachArea { area: Area::new(x, 6, 1, 1), range: 0.5 });
        assert_eq!(field.finish(order), outcome);
    }
    let mut tiles: Vec<Tile> =
        field.members(squad).iter().map(|&it| Tile::containing(field.position(it))).collect();
    tiles.sort();
    assert_eq!(tiles, [5, 6, 7].map(|y| Tile::new(29, y)));
}

#[test]
fn a_site_is_obstructed_by_ground_structures_and_strangers_but_not_by_friends() {
    let mut field = Field::new();
    field.paint([5, 5, 1, 1], 'W');
    let [post, enemy, _] = [("post", RED, 10), ("dummy", BLUE, 15), ("dummy", RED, 20)]
        .map(|(kind, team, x)| field.spawn(kind, team, at(x, 5)));
    let found = [5, 10, 15, 20]
        .map(|x| field.game.world().obstruction(field.kind("barracks"), RED, at(x, 5)));
    let ground = Obstruction::Ground(Tile::new(5, 5));
    assert_eq!(
        found,
        [Some(ground), Some(Obstruction::Structure(post)), Some(Obstruction::Unit(enemy)), None]
    );
}

#[test]
fn a_damage_rule_can_strike_back() {
    let mut field = Field::with(Extensions::default().damage_rule(|context, blow| {
        let riposte = Effect::Strike { unit: blow.to, attack: 0, target: Target::Unit(blow.from) };
        if blow.team == RED {
            context.apply(riposte).unwrap();
        }
        1.0
    }));
    let (archer, fencer) =
        (field.spawn("bowman", RED, at(5, 5)), field.passive("thorn", BLUE, at(9, 5)));
    field.until(|field| field.is_hurt(archer));
    assert_eq!(field.hits_on(archer)[0].0, field.hits_on(fencer)[0].0 + 1);
}

#[test]
fn a_command_that_only_shares_its_name_with_a_registered_one_is_refused() {
    #[derive(Clone, Serialize, Deserialize)]
    struct Impostor;
    impl Persistent for Impostor {
        const NAME: &'static str = "hold";
    }
    impl Command for Impostor {
        fn update(&mut self, _: &mut CommandContext<'_>) -> Progress {
            Progress::Running
        }
    }
    let mut field = Field::with(Extensions::default().hook(|context, _| {
        let unit = context.world().units().next().unwrap().id();
        context.command(unit, Impostor, Queueing::Replace).ok();
    }));
    let unit = field.spawn("dummy", RED, at(5, 5));
    field.step();
    assert_eq!(field.game.current_order(unit), None);
}
