//! Each call does what the same call in Rust does, and bad ones are refused.

use std::ffi::CStr;
use std::ptr::{null, null_mut};

use WarbandStatus::{Invalid, NotFound, NullPointer, ShortBuffer};
use warband::{
    Actor, Area, Destination, Effect, Game, KindId, Modifier, ModifierKey, Order, Queueing,
    Scenario, SquadId, Stat, Target, Team, UnitId, Vec2,
};
use warband_capi::*;

const OK: WarbandStatus = WarbandStatus::Ok;
const TEXT: &CStr = cr#"
map.rows = """
....................
....................
..........@.........
....................
"""
squads = [
    { name = "red", team = 1, units = { archer = 2 }, at = [2, 2] },
    { name = "blue", team = 2, units = { grunt = 2 }, at = [17, 2] },
]"#;

/// What a call writes to its last argument.
#[track_caller]
fn out<T>(call: impl FnOnce(*mut T) -> WarbandStatus) -> T {
    let mut value = std::mem::MaybeUninit::uninit();
    assert_eq!(call(value.as_mut_ptr()), OK, "{}", last_error());
    unsafe { value.assume_init() }
}

fn all<T>(read: impl Fn(*mut T, usize, *mut usize) -> WarbandStatus) -> Vec<T> {
    let mut count = 0;
    assert_eq!(read(null_mut(), 0, &mut count), if count > 0 { ShortBuffer } else { OK });
    let mut items = Vec::with_capacity(count);
    assert_eq!(read(items.as_mut_ptr(), count, &mut count), OK);
    unsafe { items.set_len(count) };
    items
}

fn last_error() -> String {
    unsafe { CStr::from_ptr(warband_last_error()) }.to_str().unwrap().into()
}

/// The same game, through C and in Rust.
struct Twins(*mut WarbandGame, Game);

impl Twins {
    fn new() -> Self {
        let scenario = out(|it| unsafe { warband_scenario_parse(TEXT.as_ptr(), c"".as_ptr(), it) });
        let game = out(|it| unsafe { warband_game_new(scenario, it) });
        unsafe { warband_scenario_free(scenario) };
        Self(game, Game::new(&Scenario::parse(TEXT.to_str().unwrap(), "", "").unwrap()).unwrap())
    }

    #[track_caller]
    fn agree_after(&mut self, ticks: u32) {
        for _ in 0..ticks {
            assert_eq!(unsafe { warband_step(self.0) }, OK);
            self.1.step();
        }
        assert_eq!(out(|it| unsafe { warband_hash(self.0, it) }), self.1.hash().0);
    }
}

impl Drop for Twins {
    fn drop(&mut self) {
        unsafe { warband_game_free(self.0) };
    }
}

const RED: WarbandActor = WarbandActor { id: 0, is_squad: 1 };
const GRUNT: WarbandActor = WarbandActor { id: 2, is_squad: 0 };
const POINT: WarbandVec2 = WarbandVec2 { x: 6.0, y: 1.0 };

#[test]
fn every_order_is_the_one_that_it_names() {
    let (point, grunt) = (Vec2::from(POINT), UnitId::from_number(2));
    let place = Destination::new(point).facing(Vec2::Y).width(3.0);
    use WarbandOrderType::*;
    for (order_type, order) in [
        (Move, Order::Move(place)),
        (AttackMove, Order::AttackMove(place)),
        (Attack, Order::Attack(Target::Unit(grunt))),
        (AttackGround, Order::Attack(Target::Ground(point))),
        (ForceAttack, Order::Attack(Target::Forced(grunt.into()))),
        (Hunt, Order::Hunt(grunt)),
        (Patrol, Order::Patrol(point)),
        (Follow, Order::Follow(grunt.into())),
        (Approach, Order::Approach { target: grunt, range: 2.0 }),
        (ApproachArea, Order::ApproachArea { area: Area::new(10, 2, 1, 1), range: 2.0 }),
        (Hold, Order::Hold),
        (Stop, Order::Stop),
        (Wait, Order::Wait(2.0)),
    ] {
        let (mut twins, facing) = (Twins::new(), Vec2::Y.into());
        let (order_type, area) =
            (order_type as u32, WarbandArea { x: 10, y: 2, width: 1, height: 1 });
        let plain = WarbandOrder {
            order_type,
            queueing: 1,
            target: GRUNT,
            point: POINT,
            facing,
            width: 3.0,
            amount: 2.0,
            area,
        };
        let id = out(|id| unsafe { warband_order(twins.0, RED, &plain, id) });
        assert_eq!(
            twins.1.queue_order(Actor::from(RED), order, Queueing::Append).unwrap().number(),
            id
        );
        twins.agree_after(5);
        assert_eq!(unsafe { warband_order_selection(twins.0, [1, 99].as_ptr(), 2, &plain) }, OK);
        twins
            .1
            .order_selection(&[1, 99].map(UnitId::from_number), order, Queueing::Append)
            .unwrap();
        twins.agree_after(5);
    }
}

#[test]
fn every_effect_is_the_one_that_it_names() {
    let (mut twins, [unit, other]) = (Twins::new(), [0, 2].map(UnitId::from_number));
    let (point, amount, team, kind, key) =
        (Vec2::from(POINT), 5.0, Team::new(3), KindId::from_number(2), ModifierKey(7));
    let mut modifier = Modifier::times(Stat::Range, 2.0, Modifier::FOREVER).stacking(key, 2);
    modifier.bonus = 1.0;
    use WarbandEffectType::*;
    for (effect_type, effect) in [
        (Damage, Effect::Damage { unit, amount, source: Some(other) }),
        (Heal, Effect::Heal { unit, amount }),
        (Shield, Effect::Shield { unit, amount, seconds: 9.0 }),
        (Teleport, Effect::Teleport { unit, to: point }),
        (KnockBack, Effect::KnockBack { unit, by: point }),
        (Strike, Effect::Strike { unit, attack: 0, target: Target::Unit(other) }),
        (Modify, Effect::Modify { unit, modifier }),
        (Unmodify, Effect::Unmodify { unit, key }),
        (Upgrade, Effect::Upgrade { team, kind, modifier }),
        (Downgrade, Effect::Downgrade { team, kind, key }),
        (LeaveMap, Effect::LeaveMap { unit }),
        (EnterMap, Effect::EnterMapWithin { unit, near: point, distance: amount }),
        (ChangeTeam, Effect::ChangeTeam { unit, team }),
        (Transform, Effect::Transform { unit, kind }),
        (Board, Effect::Board { unit, carrier: other }),
        (Remove, Effect::Remove { unit }),
    ] {
        let stat = WarbandStat::Range as u32;
        let modifier = WarbandModifier {
            stat,
            factor: 2.0,
            bonus: 1.0,
            seconds: f32::INFINITY,
            key: 7,
            stacks: 2,
        };
        let effect_type = effect_type as u32;
        let plain = WarbandEffect {
            effect_type,
            kind: 2,
            team: 3,
            attack: 0,
            unit: 0,
            other: GRUNT,
            point: POINT,
            amount,
            seconds: 9.0,
            modifier,
        };
        assert_eq!(unsafe { warband_apply(twins.0, &plain) }, OK, "{}", last_error());
        twins.1.apply(effect).unwrap();
        twins.agree_after(1);
    }
}

#[test]
fn a_fight_is_read_in_bulk_and_comes_back_from_a_save_a_snapshot_and_a_recording() {
    let mut twins = Twins::new();
    let game = twins.0;
    let attack = WarbandOrder {
        order_type: WarbandOrderType::Attack as u32,
        target: GRUNT,
        ..Default::default()
    };
    assert_eq!(
        unsafe {
            [warband_start_recording(game, 1), warband_order(game, RED, &attack, null_mut())]
        },
        [OK; 2]
    );
    twins
        .1
        .order(SquadId::from_number(0), Order::Attack(Target::Unit(UnitId::from_number(2))))
        .unwrap();
    let (mut shots, mut damage) = (0, 0.0);
    for _ in 0..100 {
        twins.agree_after(1);
        let units = all(|to, room, count| unsafe { warband_read_units(game, to, room, count) });
        let read = units.iter().map(|it| (it.id, it.position.into(), it.health));
        assert!(read.eq(twins.1.world().units().map(|it| (
            it.id().number(),
            it.position(),
            it.health()
        ))));
        shots +=
            all(|to, room, count| unsafe { warband_read_projectiles(game, to, room, count) }).len();
        let events = all(|to, room, count| unsafe { warband_read_events(game, to, room, count) });
        damage += events
            .iter()
            .filter(|it| it.event_type == WarbandEventType::Hit)
            .map(|it| it.amount)
            .sum::<f32>();
    }
    let lost: f32 = twins.1.world().units().map(|unit| unit.max_health() - unit.health()).sum();
    assert!(shots > 0 && damage > 0.0 && damage == lost);

    let snapshot = out(|it| unsafe { warband_snapshot(game, it) });
    assert_eq!(unsafe { [warband_step(game), warband_restore(game, snapshot)] }, [OK; 2]);
    twins.agree_after(0);
    let files = [
        out(|it| unsafe { warband_save(game, it) }),
        out(|it| unsafe { warband_stop_recording(game, it) }),
    ];
    for (file, open) in files.into_iter().zip([warband_load, warband_replay]) {
        let bytes = all(|to, room, count| unsafe { warband_read_bytes(file, to, room, count) });
        let again = out(|it| unsafe { open(bytes.as_ptr(), bytes.len(), it) });
        Twins(again, Game::from(twins.1.snapshot())).agree_after(3);
        unsafe { warband_bytes_free(file) };
    }
    unsafe { warband_snapshot_free(snapshot) };
}

#[test]
fn bad_calls_get_a_status_and_a_message_and_change_nothing() {
    let mut twins = Twins::new();
    let (game, nan) = (twins.0, WarbandVec2 { x: f32::NAN, y: 1.0 });
    let order = |order_type, point| WarbandOrder { order_type, point, ..Default::default() };
    let (vast, gone) = (
        WarbandArea { x: i32::MAX, y: 0, width: i32::MAX, height: 1 },
        WarbandActor { id: 77, is_squad: 0 },
    );
    let refuses = |status, expected, words: &str| {
        assert!(status == expected && last_error().contains(words), "{status:?}: {}", last_error());
    };
    let (mut one, mut count, mut handle) = ([0_u64], 0, game);
    unsafe {
        refuses(warband_step(null_mut()), NullPointer, "WarbandGame");
        refuses(warband_hash(game, null_mut()), NullPointer, "u64");
        refuses(warband_order(game, RED, null(), null_mut()), NullPointer, "WarbandOrder");
        refuses(warband_order_selection(game, null(), 3, &order(0, POINT)), NullPointer, "u64");
        refuses(warband_read_members(game, 0, null_mut(), 3, &mut count), NullPointer, "u64");
        refuses(warband_squad_named(game, null(), one.as_mut_ptr()), NullPointer, "null");
        refuses(warband_order(game, gone, &order(0, POINT), null_mut()), NotFound, "77");
        let attack = WarbandOrder { target: gone, ..order(2, POINT) };
        refuses(warband_order(game, RED, &attack, null_mut()), NotFound, "77");
        refuses(warband_load([0].as_ptr(), usize::MAX, &mut null_mut()), Invalid, "no array");
        refuses(warband_tag(game, 77, one.as_mut_ptr()), NotFound, "77");
        refuses(warband_spawn_unit(game, 1 << 16, 1, POINT, null_mut()), NotFound, "65536");
        refuses(warband_order(game, RED, &order(0, nan), null_mut()), Invalid, "NaN");
        refuses(warband_can_reach(game, 0, nan, &mut false), Invalid, "NaN");
        refuses(
            warband_order(game, RED, &order(13, POINT), null_mut()),
            Invalid,
            "13 is no WarbandOrderType",
        );
        refuses(warband_spawn_unit(game, 0, 257, POINT, null_mut()), Invalid, "team");
        refuses(warband_paint(game, vast, b'@'), Invalid, "no area");
        refuses(warband_squad_named(game, c"\xff".as_ptr(), one.as_mut_ptr()), Invalid, "UTF-8");
        refuses(
            warband_read_members(game, 1, one.as_mut_ptr(), 1, &mut count),
            ShortBuffer,
            "there are 2",
        );
        refuses(warband_load(b"text".as_ptr(), 4, &mut handle), WarbandStatus::File, "Warband");
        warband_game_free(handle);
    }
    assert_eq!((one, count, handle), ([2], 2, null_mut()));
    twins.agree_after(2);
}
