//! The same bits after a restore, and on any number of threads.

use serde::{Deserialize, Serialize};
use warband::{
    Area, Command, CommandContext, Destination, Extensions, Game, Intent, Order, Outcome,
    Persistent, Progress, Queueing, Scenario, StateHash, Status, Vec2,
};

use crate::field_day::{carry_out, game, map, plan};
use crate::referee::worst_overlap;

/// Visits its points from the last to the first.
#[derive(Clone, Serialize, Deserialize)]
struct Tour(Vec<Vec2>);

impl Persistent for Tour {
    const NAME: &'static str = "tour";
}

impl Command for Tour {
    fn init(&mut self, context: &mut CommandContext<'_>) {
        context.intend(Intent::Move(Destination::new(*self.0.last().unwrap()))).unwrap();
    }

    fn update(&mut self, context: &mut CommandContext<'_>) -> Progress {
        if context.status() == Status::Arrived {
            self.0.pop();
            if self.0.is_empty() {
                return Progress::Finished(Outcome::Done);
            }
            self.init(context);
        }
        Progress::Running
    }
}

#[test]
fn a_snapshot_in_mid_march_with_a_users_command_queued_goes_on_the_same() {
    let scenario = Scenario::new(map(60, 40, &[Area::new(28, 0, 2, 30)]));
    let mut game =
        Game::with_extensions(&scenario, Extensions::default().command::<Tour>()).unwrap();
    let squad = game.spawn_squad(&plan([8.0, 8.0], &[("footman", 12), ("archer", 4)])).unwrap();
    let last_stop = Vec2::new(10.0, 30.0);
    game.order(squad, Order::move_to(Vec2::new(50.0, 8.0))).unwrap();
    let tour = Tour(vec![last_stop, Vec2::new(50.0, 30.0)]);
    let tour = game.command(squad, tour, Queueing::Append).unwrap();
    (0..150).for_each(|_| game.step());
    assert_eq!(game.orders(squad).count(), 2);

    let snapshot = game.snapshot();
    let hashes = |game: &mut Game| {
        let mut hashes = Vec::new();
        carry_out(game, &[tour], |game| hashes.push(game.hash()));
        hashes
    };
    let original = hashes(&mut game);
    assert!(game.world().centre_of(squad).unwrap().distance(last_stop) < 0.75);
    game.restore(&snapshot);
    assert_eq!(hashes(&mut game), original);
    assert!(original.windows(2).all(|pair| pair[0] != pair[1]));
}

/// Enough units that every phase which can use threads does.
fn hash_of_an_army(threads: usize) -> StateHash {
    let mut game = game(256, 256, &[Area::new(126, 20, 4, 90), Area::new(126, 140, 4, 90)]);
    for camp in Area::new(0, 0, 12, 12).tiles() {
        let at = camp.centre() * 20.0 + 8.0;
        let squad = game.spawn_squad(&plan(at.into(), &[("footman", 100)])).unwrap();
        game.order(squad, Order::move_to(Vec2::splat(256.0) - at)).unwrap();
    }
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
    pool.install(|| (0..80).for_each(|_| game.step()));
    // Nor may bodies sink into each other where the parts of two threads meet.
    assert!(worst_overlap(&game) < 0.35);
    game.hash()
}

#[test]
fn an_army_marches_the_same_on_any_number_of_threads() {
    assert_eq!([hash_of_an_army(2), hash_of_an_army(7)], [hash_of_an_army(1); 2]);
}
