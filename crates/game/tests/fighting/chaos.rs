//! What must hold in every tick of a battle in which the host does anything at all.

use std::collections::{BTreeMap, BTreeSet};

use fastrand::Rng;
use serde::{Deserialize, Serialize};
use warband::{
    Actor, Command, CommandContext, Effect, Event, Extensions, Game, Intent, Modifier, Order,
    OrderId, Outcome, Persistent, Progress, Queueing, Relation, Stat, Status, StopReason, Target,
    Tile, UnitId, Vec2,
};

use crate::field::*;

/// For each probe, its `init`s and its `stop`s.
#[derive(Clone, Default, Serialize, Deserialize)]
struct Ledger(BTreeMap<u64, (u32, u32)>);

impl Persistent for Ledger {
    const NAME: &'static str = "ledger";
}

/// Attacks, and keeps the ledger.
#[derive(Clone, Serialize, Deserialize)]
struct Probe {
    number: u64,
    target: UnitId,
}

impl Persistent for Probe {
    const NAME: &'static str = "probe";
}

impl Probe {
    fn calls<'a>(&self, context: &'a mut CommandContext<'_>) -> &'a mut (u32, u32) {
        context.state_mut::<Ledger>().unwrap().0.entry(self.number).or_default()
    }
}

impl Command for Probe {
    fn init(&mut self, context: &mut CommandContext<'_>) {
        let (inits, stops) = self.calls(context);
        assert_eq!(inits, stops);
        *inits += 1;
        context.intend(Intent::Attack(Target::Unit(self.target))).ok();
    }

    fn update(&mut self, context: &mut CommandContext<'_>) -> Progress {
        let (inits, stops) = *self.calls(context);
        assert!(inits == stops + 1 && context.unit().is_some());
        match context.status() {
            Status::Underway => Progress::Running,
            _ => Progress::Finished(Outcome::Done),
        }
    }

    fn stop(&mut self, context: &mut CommandContext<'_>, _why: StopReason) {
        let (inits, stops) = self.calls(context);
        *stops += 1;
        assert_eq!(inits, stops);
    }
}

fn extensions() -> Extensions {
    Extensions::default().state::<Ledger>().command::<Probe>()
}

const TEAMS: [warband::Team; 3] = [RED, BLUE, GREEN];
const KINDS: [&str; 12] = [
    "swordsman",
    "swordsman",
    "swordsman",
    "giant",
    "bowman",
    "hawk",
    "mortar",
    "gunner",
    "worker",
    "weakling",
    "juggernaut",
    "ballista",
];

/// Makes one input at random, and returns its id if that is an order.
fn meddle(game: &mut Game, random: &mut Rng) -> Option<OrderId> {
    let point = Vec2::new(8.0 + 30.0 * random.f32(), HEIGHT as f32 * random.f32());
    let team = random.choice(TEAMS)?;
    if game.world().unit_count() < 50 {
        let plan = warband::SquadPlan::new(team, point);
        game.spawn_squad(&plan.with(random.choice(KINDS)?, random.u32(1..9))).ok();
    }
    let units: Vec<_> = game.world().units().map(|unit| (unit.id(), unit.squad().id())).collect();
    let (&(unit, squad), &(target, enemies)) = (random.choice(&units)?, random.choice(&units)?);
    let actor: Actor = if random.bool() { unit.into() } else { squad.into() };
    let queueing = random.choice([Queueing::Replace, Queueing::Append, Queueing::Interrupt])?;
    let orders = [
        Order::Attack(Target::Unit(target)),
        Order::Attack(Target::Squad(enemies)),
        Order::Attack(Target::Ground(point)),
        Order::Approach { target, range: 2.0 * random.f32() },
        Order::attack_move_to(point),
        Order::Patrol(point),
        Order::Follow(enemies.into()),
        Order::Hold,
        Order::Stop,
    ];
    let stat = random.choice([Stat::Speed, Stat::Sight, Stat::Range, Stat::Damage])?;
    let structure = game.world().rules().kind_id(random.choice(["gate", "barracks", "tower"])?)?;
    let effects = [
        Effect::Damage { unit, amount: 5000.0, source: None },
        Effect::Remove { unit },
        Effect::Teleport { unit, to: point },
        Effect::KnockBack { unit, by: point - at(22, 12) },
        Effect::Modify { unit, modifier: Modifier::times(stat, random.u8(0..3).into(), 1.0) },
        Effect::LeaveMap { unit },
        Effect::EnterMap { unit, near: point },
        Effect::ChangeTeam { unit, team },
        Effect::Spawn { kind: structure, team, at: point, tag: 0 },
    ];
    let relations = [Relation::Hostile, Relation::Hostile, Relation::Allied { shared_sight: true }];
    let (tile, probe) = (Tile::containing(point), Probe { number: random.u64(..), target });
    let area = warband::Area::new(tile.x, tile.y, 2, 1);
    let terrain = warband::Terrain::from_symbol(random.choice(['@', 'W', 'S', '.'])?)?;
    match random.u8(0..40) {
        0..6 => return game.queue_order(actor, random.choice(orders)?, queueing).ok(),
        6..10 => return game.command(actor, probe, queueing).ok(),
        10..16 => game.apply(random.choice(effects)?).ok(),
        16 => game.set_relation(team, random.choice(TEAMS)?, random.choice(relations)?).ok(),
        17 => game.join_squad(squad, &[target]).ok(),
        18 => game.paint(area, terrain).ok(),
        19 => {
            let first = game.orders(actor).next()?;
            game.cancel(actor, first.id).ok()
        }
        _ => None,
    };
    None
}

/// Returns how many reservations there are.
fn check_reservations(game: &Game, seed: u64) -> usize {
    let (world, mut held) = (game.world(), BTreeSet::new());
    let present = |unit| world.unit(unit).filter(|unit| unit.is_on_map());
    for reservation in game.insight().melee_tiles() {
        let place = format!("seed {seed}, tick {}: {reservation:?}", game.tick());
        let holder = present(reservation.holder).unwrap_or_else(|| panic!("no holder, {place}"));
        assert!(
            reservation.target.is_none_or(|unit| present(unit).is_some()),
            "no target, {place}"
        );
        let is_shelling = matches!(holder.intent(), Intent::Attack(Target::Ground(_)));
        let is_fleeing = game
            .insight()
            .fighting(holder.id())
            .is_some_and(|fight| fight.effort == warband::insight::Effort::Retreating);
        let is_just_stopped = game
            .events()
            .iter()
            .any(|event| matches!(event, Event::OrderEnded { .. } | Event::TeamChanged { .. }));
        assert!(
            reservation.target.is_some() || is_shelling || is_fleeing || is_just_stopped,
            "no purpose, {place}"
        );
        let layer = world.rules().class(&holder.kind().class).unwrap().layer;
        assert!(reservation.area.tiles().all(|tile| held.insert((layer, tile))), "shared, {place}");
    }
    held.len()
}

#[test]
fn tiles_have_one_living_holder_inits_have_one_stop_and_orders_end_once() {
    let (mut reservations, mut deaths, mut resumed) = (0, 0, 0);
    for seed in 0..12 {
        let (mut field, mut random) = (Field::with(extensions()), Rng::with_seed(seed));
        field.game.set_state(&Ledger::default()).unwrap();
        let mut given = Vec::new();
        for _ in 0..600 {
            given.extend(meddle(&mut field.game, &mut random));
            field.step();
            reservations += check_reservations(&field.game, seed);
        }
        for unit in field.game.world().units().map(|unit| unit.id()).collect::<Vec<_>>() {
            field.game.apply(Effect::Damage { unit, amount: 1e9, source: None }).unwrap();
        }
        field.step();
        assert_eq!(
            (field.game.world().unit_count(), check_reservations(&field.game, seed)),
            (0, 0)
        );

        let ledger = &field.game.state::<Ledger>().unwrap().0;
        assert!(ledger.values().all(|(inits, stops)| inits == stops), "seed {seed}");
        resumed += ledger.values().filter(|&&(inits, _)| inits > 1).count();
        let mut ended = Vec::new();
        for (_, event) in &field.log {
            match *event {
                Event::OrderEnded { order, .. } => ended.push(order),
                Event::Died { killer: Some(_), .. } => deaths += 1,
                _ => {}
            }
        }
        ended.sort();
        assert_eq!(ended, given, "seed {seed}");
        field.run(2);
        assert_eq!(field.game.stats().planning.paths_pending, 0, "no search outlives its unit");
    }
    assert!(
        reservations > 50_000 && deaths > 200 && resumed > 5,
        "{reservations} {deaths} {resumed}"
    );
}

#[test]
fn a_battle_that_is_saved_and_loaded_again_and_again_goes_as_one_that_is_not() {
    for seed in 100..104 {
        let mut games = [(); 2].map(|()| (Field::with(extensions()).game, Rng::with_seed(seed)));
        games.iter_mut().for_each(|(game, _)| game.set_state(&Ledger::default()).unwrap());
        for tick in 0..400 {
            games.iter_mut().for_each(|(game, random)| _ = meddle(game, random));
            if tick % 9 == 0 {
                games[1].0 =
                    Game::from_bytes(&games[1].0.to_bytes().unwrap(), extensions()).unwrap();
            }
            games.iter_mut().for_each(|(game, _)| game.step());
            assert_eq!(games[0].0.hash(), games[1].0.hash(), "seed {seed}, tick {tick}");
        }
    }
}
