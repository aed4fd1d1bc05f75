//! One unit, at (18, 20.5) and heading east, looks at another.

use warband_avoidance::{
    Agent, Bearing, Conduct, Disc, Encounter, Gauge, Look, Outlook, Party, Seniority, Vec2,
    Yielding,
};

use crate::{GAUGE, ground, passage};

const HERE: Vec2 = Vec2::new(18.0, 20.5);

#[derive(Clone, Copy)]
struct Unit {
    disc: Disc,
    conduct: Conduct,
    bearing: Bearing,
    yielding: Option<Yielding>,
}

fn unit(offset: [f32; 2], heading: Vec2, conduct: Conduct) -> Unit {
    let disc = Disc { centre: HERE + Vec2::from(offset), radius: 0.4, heading };
    Unit { disc, conduct, bearing: Bearing::default(), yielding: None }
}

fn walker() -> Unit {
    unit([0.0; 2], Vec2::X, Conduct::Moving)
}

fn idler(offset: [f32; 2]) -> Unit {
    unit(offset, Vec2::ZERO, Conduct::Idle)
}

impl Unit {
    fn agent(&self, id: u32) -> Agent<'_> {
        Agent {
            id,
            conduct: self.conduct,
            bearing: &self.bearing,
            yielding: self.yielding.as_ref(),
        }
    }

    fn look(&self) -> Look<'_> {
        Look::new(self.disc, self.agent(0), GAUGE, f32::MAX)
    }

    fn meets(self, other: Self) -> (Encounter, Outlook) {
        let mut look = self.look();
        (look.at_friend(other.disc, false, || other.agent(1)), look.outlook(0.0, |_| true))
    }

    fn asks(self, other: Self) -> bool {
        self.meets(other).0.request.is_some()
    }

    fn with(mut self, change: impl Fn(&mut Bearing)) -> Self {
        change(&mut self.bearing);
        self
    }
}

#[test]
fn it_keeps_right_of_the_oncoming_only() {
    let veer = |offset, heading| walker().meets(unit(offset, heading, Conduct::Moving)).1.veer;
    assert!(veer([1.5, 0.0], Vec2::NEG_X) > veer([3.0, 0.0], Vec2::NEG_X));
    assert!(veer([3.0, 0.0], Vec2::NEG_X) > 0.0);
    assert_eq!([veer([2.0, 1.5], Vec2::NEG_X), veer([2.0, 0.0], Vec2::Y)], [0.0; 2]);
}

#[test]
fn it_does_not_dodge_its_own_march() {
    let of_march = |unit: Unit| unit.with(|bearing| bearing.party = Party::March(7));
    let oncoming = unit([0.9, 0.0], Vec2::NEG_X, Conduct::Moving);
    assert!(of_march(walker()).meets(of_march(oncoming)).1.is_blank());
    assert!(of_march(walker()).meets(oncoming).1.is_crowded);
}

#[test]
fn its_veer_just_clears_an_obstacle_on_the_nearer_side() {
    let (mut random, walker) = (fastrand::Rng::with_seed(1), walker());
    for _ in 0..200 {
        let offset = Vec2::new(1.0 + 0.6 * random.f32(), 1.2 * random.f32() - 0.6);
        let mut look = walker.look();
        look.at_obstacle(idler(offset.into()).disc);
        let veer = look.outlook(0.0, |_| true).veer;
        let miss = Vec2::new((1.0 - veer * veer).sqrt(), veer).perp_dot(offset).abs();
        assert!((0.8..0.9).contains(&miss) && veer * offset.y <= 0.0, "{offset}");
    }
}

#[test]
fn it_veers_neither_into_a_wall_nor_for_what_is_beyond_its_goal() {
    let walker = walker();
    let veers = |to_go, has_room| {
        let mut look = Look::new(walker.disc, walker.agent(0), GAUGE, to_go);
        look.at_obstacle(idler([1.5, 0.0]).disc);
        look.outlook(0.0, |_| has_room).veer != 0.0
    };
    assert_eq!([veers(9.0, true), veers(9.0, false), veers(0.5, true)], [true, false, false]);
}

#[test]
fn it_asks_the_idle_in_its_path_and_warns_those_beside_it() {
    let cases = [([1.5, 0.0], true, true), ([0.5, 1.2], false, true), ([3.0, 0.0], false, false)];
    for (offset, is_asked, is_passed) in cases {
        let (met, _) = walker().meets(idler(offset));
        assert_eq!((met.request.is_some(), met.is_passed), (is_asked, is_passed), "{offset:?}");
    }
}

#[test]
fn a_fast_unit_asks_from_further_off() {
    let (walker, idler) = (walker(), idler([3.0, 0.0]));
    let mut look = Look::new(walker.disc, walker.agent(0), Gauge { stride: 3.0, ..GAUGE }, 99.0);
    assert!(look.at_friend(idler.disc, false, || idler.agent(1)).request.is_some());
}

#[test]
fn one_that_waits_its_turn_is_asked_but_never_asks() {
    assert!(walker().asks(unit([1.5, 0.0], Vec2::NEG_X, Conduct::Waiting)));
    assert!(!unit([0.0; 2], Vec2::X, Conduct::Waiting).asks(idler([1.5, 0.0])));
}

#[test]
fn in_a_jam_exactly_the_junior_is_asked() {
    let ranks =
        [Seniority::Ticket(1), Seniority::Ticket(9), Seniority::DeadEnd(2), Seniority::Underway(0)];
    let stuck = |x, heading, rank: usize| {
        unit([x, 0.0], heading, Conduct::Stalled).with(|bearing| bearing.seniority = ranks[rank])
    };
    for (one, other) in (0..4).flat_map(|a| (0..4).map(move |b| (a, b))).filter(|(a, b)| a != b) {
        assert_eq!(stuck(0.0, Vec2::X, one).asks(stuck(0.85, Vec2::NEG_X, other)), one < other);
    }
}

#[test]
fn it_stops_against_one_who_has_its_goal_rather_than_ask() {
    let sent_to =
        |unit: Unit, x| unit.with(|bearing| bearing.destination = Some(HERE + Vec2::X * x));
    for (goal, has_arrived) in [(3.5, true), (9.0, false)] {
        let (met, outlook) = sent_to(walker(), 3.0).meets(sent_to(idler([0.85, 0.0]), goal));
        assert_eq!((outlook.meets_arrived, met.request.is_none()), (has_arrived, has_arrived));
    }
}

#[test]
fn one_who_is_asked_steps_clear_on_its_own_side() {
    for aside in [-0.5, -0.1, 0.1, 0.7] {
        let idler = idler([1.2, aside]);
        let request = walker().meets(idler).0.request.unwrap();
        let to = request.answer(idler.disc.centre, 0.4, GAUGE, &ground(&[], 0.4)).to - HERE;
        assert!(to.y * aside.signum() > 0.8 && (to.x - 1.2).abs() < 1e-4, "{to}");
    }
}

#[test]
fn in_a_corridor_a_request_is_passed_on_but_not_for_ever() {
    let (corridor, mut asker, mut relays) = (passage(1, 0.4), walker(), 0);
    while let Some(request) = asker.meets(idler([0.85, 0.0])).0.request {
        let answer = request.answer(HERE + Vec2::X * 0.85, 0.4, GAUGE, &corridor);
        assert!(answer.to.x > HERE.x + 1.5 && relays < 20);
        (asker.yielding, relays) = (Some(answer), relays + 1);
    }
    assert_eq!(relays, 5);
}

#[test]
fn a_seniors_request_overrides_a_juniors() {
    let [senior, junior] = [1, 2].map(|ticket| {
        let asker = walker().with(|bearing| bearing.seniority = Seniority::Ticket(ticket));
        let request = asker.meets(idler([1.2, 0.0])).0.request.unwrap();
        (request, request.answer(HERE + Vec2::X, 0.4, GAUGE, &ground(&[], 0.4)))
    });
    assert!(senior.0.overrides(&junior.1) && !junior.0.overrides(&senior.1));
}

#[test]
fn it_veers_away_from_the_side_on_which_its_company_presses() {
    let lone = walker();
    let veer = |company: &[[f32; 2]]| {
        let mut look = lone.look();
        company.iter().for_each(|&at| look.at_company(unit(at, Vec2::X, Conduct::Moving).disc));
        look.outlook(0.0, |_| true).veer
    };
    let mut in_a_lane = lone.look();
    in_a_lane.at_company(unit([0.3, -0.8], Vec2::X, Conduct::Moving).disc);
    assert_eq!(in_a_lane.outlook(0.0, |at| at.y < HERE.y + 1.0).veer, 0.0);
    assert!(veer(&[[0.3, -0.8]]) > 0.0 && veer(&[[0.3, 0.8]]) < 0.0);
    assert_eq!([veer(&[[0.3, -0.8], [0.3, 0.8]]), veer(&[[0.0, 4.0]])], [0.0; 2]);
}
