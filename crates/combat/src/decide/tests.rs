//! Single decisions, in a world that nothing moves.

use glam::Vec2;
use warband_grid::{Area, Terrain, TileMap};
use warband_model::{Attack, Hits, Kind, Rules, Settings, Team, UnitId, report};
use warband_units::{Intent, MoveOverride, Status, World};

use super::*;
use crate::battle::Battle;
use crate::fighter::{Duty, Obstacle, State};
use crate::lookout::Lookout;
use crate::reasons::Cause;
use crate::roster::Roster;
use crate::target::{Reach, Target};

const RED: Team = Team::new(1);
const BLUE: Team = Team::new(2);

struct Scene {
    world: World,
    battle: Battle,
    roster: Roster,
    lookout: Lookout,
    /// In the order they were listed. The first is the one who decides.
    units: Vec<UnitId>,
}

fn rules() -> Rules {
    let kind = |name: &str, speed, sight, attack: Option<Attack>| {
        let mut kind = Kind::new(name, 0.4, speed, 100.0);
        (kind.sight, kind.attacks) = (sight, Vec::from_iter(attack));
        kind
    };
    let shot = |range| Attack::ranged("shot", 10.0, 1.0, range);
    let (mut flak, mut mortar, mut wall) = (shot(5.0), shot(9.0), kind("wall", 0.0, 0.0, None));
    (flak.hits, mortar.min_range, wall.target_priority) = (Hits::Air, 3.0, 0.0);
    let mut rules = Rules::default();
    for kind in [
        kind("sword", 3.0, 8.0, Some(Attack::melee("sword", 10.0, 1.0))),
        kind("bow", 3.0, 8.0, Some(shot(5.0))),
        kind("mortar", 1.0, 6.0, Some(mortar)),
        kind("scout", 3.0, 8.0, None),
        kind("post", 0.0, 0.0, None),
        kind("tower", 0.0, 8.0, Some(shot(5.0))),
        kind("flak", 0.0, 8.0, Some(flak)),
        wall,
    ] {
        rules.add_kind(kind).unwrap();
    }
    rules
}

impl Scene {
    fn new(units: &[(&str, Team, i32, i32)]) -> Self {
        let mut world = World::new(
            TileMap::filled(40, 20, Terrain::GROUND).unwrap(),
            rules(),
            Settings::default(),
            0,
        )
        .unwrap();
        let (mut roster, mut lookout) = (Roster::default(), Lookout::default());
        let spawn = |&(kind, team, x, y): &(&str, Team, i32, i32)| {
            let (kind, at) =
                (world.rules().kind_id(kind).unwrap(), Vec2::new(x as f32, y as f32) + 0.5);
            let unit = world.spawn_unit(kind, team, at, 0).unwrap();
            roster.enrol(unit);
            roster.fighters[unit].duty = Duty::of(&world, unit);
            lookout.note_sight(&world, &mut roster, unit);
            unit
        };
        let units = units.iter().map(spawn).collect();
        Self { battle: Battle::new(&world), world, roster, lookout, units }
    }

    fn decide_for(&self, index: usize, notes: &mut Notes) -> Decision {
        review(&Situation::of(&self.world, &self.battle, &self.roster, self.units[index]), notes)
    }

    fn decide(&self) -> Decision {
        self.decide_for(0, &mut Notes::default())
    }

    /// Decides and applies.
    fn act(&mut self) -> State {
        let decision = self.decide();
        self.roster.apply(&mut self.world, &self.battle, self.units[0], &decision);
        self.roster.fighters[self.units[0]].state
    }

    #[track_caller]
    fn choice(&self) -> Choice {
        let Decision::Engage(choice) = self.decide() else { panic!("{:?}", self.decide()) };
        choice
    }

    fn target(&self) -> Option<usize> {
        let Decision::Engage(choice) = self.decide() else { return None };
        self.units.iter().position(|&unit| Some(unit) == choice.target)
    }

    fn direct(&mut self, intent: Intent) {
        self.world.direct(self.units[0].into(), Some(intent));
        self.roster.refresh_duty(&mut self.world, self.units[0]);
    }

    fn hit(&mut self, from: usize, to: usize) {
        let (from, to) = (self.units[from], self.units[to]);
        let blow =
            report::blow(from, to, BLUE, self.world.units().identity[from].kind, 0, 1.0, 0.0);
        self.lookout.answer(&self.world, &mut self.roster, &blow);
    }

    fn put(&mut self, index: usize, x: f32) {
        let (poses, row) = (self.world.poses_mut(), index);
        (poses.positions[row].x, poses.previous[row].x) = (x, x);
        self.world.rebuild_indexes();
    }

    fn wait(&mut self, ticks: u32) {
        (0..ticks).for_each(|_| self.world.end_tick());
    }
}

#[test]
fn what_can_hit_back_comes_before_what_is_nearer() {
    let scene = Scene::new(&[
        ("sword", RED, 5, 5),
        ("post", BLUE, 6, 5),
        ("flak", BLUE, 4, 5),
        ("tower", BLUE, 12, 5),
    ]);
    assert_eq!(scene.target(), Some(3));
}

#[test]
fn a_wall_is_struck_only_on_an_order_or_as_a_barrier() {
    let mut scene = Scene::new(&[("sword", RED, 5, 5), ("wall", BLUE, 6, 5)]);
    assert_eq!(scene.decide(), Decision::Rest);
    scene.roster.set_barrier(&scene.world, scene.units[0], Some(scene.units[1]));
    assert_eq!(scene.choice().cause, Cause::Barred);
    scene.direct(Intent::Attack(warband_model::Target::Unit(scene.units[1])));
    assert_eq!(scene.choice().cause, Cause::Ordered);
}

#[test]
fn shooters_side_by_side_pick_the_same_target() {
    let scene = Scene::new(&[
        ("bow", RED, 5, 4),
        ("bow", RED, 5, 6),
        ("post", BLUE, 9, 4),
        ("post", BLUE, 9, 6),
    ]);
    let target = |index| match scene.decide_for(index, &mut Notes::default()) {
        Decision::Engage(choice) => choice.target,
        _ => None,
    };
    assert_eq!([target(0), target(1)], [Some(scene.units[2]); 2]);
}

#[test]
fn a_gun_fires_beyond_its_sight_only_with_a_spotter() {
    let units = [("mortar", RED, 5, 5), ("post", BLUE, 14, 5), ("scout", RED, 14, 12)];
    assert_eq!(Scene::new(&units[..2]).decide(), Decision::Rest);
    assert_eq!(Scene::new(&units).choice().cause, Cause::Spotted);
}

#[test]
fn a_gun_with_a_pest_at_its_wheels_shoots_at_what_it_can() {
    let mut scene =
        Scene::new(&[("mortar", RED, 5, 5), ("sword", BLUE, 4, 5), ("post", BLUE, 11, 5)]);
    scene.hit(1, 0);
    assert_eq!((scene.target(), scene.choice().plan.state), (Some(2), State::InReach));
}

#[test]
fn a_gun_steps_out_of_the_reach_of_a_tower_but_not_of_a_bowman() {
    let plan = |enemy| Scene::new(&[("mortar", RED, 10, 10), (enemy, BLUE, 15, 10)]).choice().plan;
    assert!(plan("tower").slot.unwrap().spot.distance(Vec2::new(15.5, 10.5)) > 5.9);
    assert_eq!(plan("bow").movement, MoveOverride::Anchor);
}

#[test]
fn holders_and_walkers_have_one_rule_for_seams() {
    for (walls, reaches) in [(1, true), (2, false)] {
        let units =
            [("sword", RED, 5, 5), ("scout", BLUE, 6, 6), ("post", RED, 6, 5), ("post", RED, 5, 6)];
        let mut scene = Scene::new(&units[..2 + walls]);
        let (unit, target) = (scene.units[0], Target::unit(&scene.world, scene.units[1]));
        let reach = Reach::against(&scene.world, unit, &target).unwrap();
        assert_eq!(reach.extends(&scene.world, unit, Vec2::splat(5.5), &target), reaches);
        assert_eq!(scene.act() == State::InReach, reaches);
        scene.direct(Intent::Hold);
        assert_eq!(scene.act() == State::InReach, reaches);
    }
}

#[test]
fn a_guard_closes_strikes_and_walks_back() {
    let mut scene = Scene::new(&[("sword", RED, 5, 5), ("scout", BLUE, 10, 5)]);
    assert_eq!(scene.act(), State::Closing);
    scene.put(0, 9.5);
    assert_eq!(scene.act(), State::InReach);
    scene.world.set_relation(RED, BLUE, warband_model::Relation::Neutral).unwrap();
    assert_eq!(scene.act(), State::Returning);
    scene.put(0, 5.5);
    assert_eq!(scene.decide(), Decision::Rest);
}

#[test]
fn the_leash_ends_a_chase_unless_the_target_has_hit_the_squad() {
    for (has_hit, state) in [(false, State::BreakingOff), (true, State::Closing)] {
        let mut scene = Scene::new(&[("sword", RED, 5, 5), ("bow", BLUE, 10, 5)]);
        scene.act();
        if has_hit {
            scene.hit(1, 0);
        }
        scene.put(1, 24.5);
        scene.put(0, 18.5);
        assert_eq!(scene.act(), state);
    }
}

#[test]
fn a_unit_that_fails_to_get_to_its_slots_is_blocked_and_later_tries_again() {
    let mut scene = Scene::new(&[("sword", RED, 5, 5), ("post", BLUE, 10, 5)]);
    scene.direct(Intent::Attack(warband_model::Target::Unit(scene.units[1])));
    scene.act();
    let states = [(); 2].map(|()| {
        scene.world.report_move(scene.units[0], Status::Blocked);
        scene.act()
    });
    assert_eq!(states, [State::Closing, State::Waiting(Obstacle::Blocked)]);
    scene.wait(120);
    assert_eq!(scene.act(), State::Closing);
}

#[test]
fn a_guard_answers_a_shot_or_else_steps_out_of_reach() {
    let mut scene = Scene::new(&[("sword", RED, 10, 10), ("bow", BLUE, 14, 10)]);
    scene.hit(1, 0);
    assert_eq!(scene.choice().cause, Cause::Provoked);
    scene.world.paint(Area::new(12, 0, 1, 20), Terrain::WATER).unwrap();
    let Decision::Retreat(refuge) = scene.decide() else { panic!("{:?}", scene.decide()) };
    assert!((5.9..8.0).contains(&refuge.spot.distance(Vec2::new(14.5, 10.5))));
    assert_eq!(scene.act(), State::Retreating);
}

#[test]
fn the_order_in_which_units_decide_changes_nothing() {
    for seed in 0..20 {
        let mut random = fastrand::Rng::with_seed(seed);
        let any = |index: usize| {
            (
                ["sword", "sword", "bow"][index % 3],
                [RED, BLUE][index % 2],
                random.i32(10..24),
                random.i32(4..16),
            )
        };
        let scene = Scene::new(&(0..60).map(any).collect::<Vec<_>>());
        let (mut shared, mut backwards) = (Notes::default(), Vec::new());
        backwards.extend((0..60).rev().map(|index| scene.decide_for(index, &mut shared)));
        assert!(
            (0..60)
                .map(|index| scene.decide_for(index, &mut Notes::default()))
                .eq(backwards.into_iter().rev()),
            "seed {seed}"
        );
    }
}
