//! A game on a small map, with a log of its events.

use warband::{
    Actor, Area, Effect, Event, Extensions, Game, KindId, Level, Modifier, Order, OrderId, Outcome,
    Queueing, Scenario, SquadId, SquadPlan, Stance, Team, Terrain, UnitId, UnitView, Vec2,
};

pub const RED: Team = Team::new(1);
pub const BLUE: Team = Team::new(2);
pub const GREEN: Team = Team::new(3);
pub const WIDTH: i32 = 48;
pub const HEIGHT: i32 = 24;
pub const SECOND: u32 = 20;

/// The centre of a tile.
pub fn at(x: i32, y: i32) -> Vec2 {
    Vec2::new(x as f32 + 0.5, y as f32 + 0.5)
}

pub struct Field {
    pub game: Game,
    /// Every event, with the tick that it ended.
    pub log: Vec<(u32, Event)>,
}

impl Field {
    pub fn new() -> Self {
        Self::with(Extensions::default())
    }

    pub fn scenario() -> Scenario {
        let rows = format!("{}\n", ".".repeat(WIDTH as usize)).repeat(HEIGHT as usize);
        let text = format!("{}\n[map]\nrows = '''\n{rows}'''", include_str!("rules.toml"));
        Scenario::parse(&text, "rules.toml", "").unwrap()
    }

    pub fn with(extensions: Extensions) -> Self {
        Self { game: Game::with_extensions(&Self::scenario(), extensions).unwrap(), log: vec![] }
    }

    /// Level 1 from column 24 on, with a ramp in the rows 20 to 22.
    pub fn with_plateau(extensions: Extensions) -> Self {
        let mut scenario = Self::scenario();
        scenario.map.fill_level(Area::new(24, 0, WIDTH, HEIGHT), Level::new(1).unwrap());
        scenario.map.fill_level(Area::new(22, 20, 4, 3), Level::RAMP);
        Self { game: Game::with_extensions(&scenario, extensions).unwrap(), log: vec![] }
    }

    pub fn kind(&self, name: &str) -> KindId {
        self.game.world().rules().kind_id(name).unwrap()
    }

    pub fn modify(&mut self, unit: UnitId, modifier: Modifier) {
        self.apply(Effect::Modify { unit, modifier });
    }

    /// Checks that a save of this moment goes on as the game does.
    #[track_caller]
    pub fn resumes_exactly(&mut self) {
        let bytes = self.game.to_bytes().unwrap();
        let mut resumed = Game::from_bytes(&bytes, Extensions::default()).unwrap();
        (0..2 * SECOND).for_each(|_| resumed.step());
        self.run(2 * SECOND);
        assert_eq!(resumed.hash(), self.game.hash());
    }

    pub fn paint(&mut self, [x, y, width, height]: [i32; 4], symbol: char) {
        let terrain = Terrain::from_symbol(symbol).unwrap();
        self.game.paint(Area::new(x, y, width, height), terrain).unwrap();
    }

    /// The unarmed are passive, so that they stand still to be hit.
    pub fn spawn(&mut self, kind: &str, team: Team, point: Vec2) -> UnitId {
        let unit = self.game.spawn_unit(kind, team, point).unwrap();
        if self.unit(unit).kind().attacks.is_empty() {
            self.game.set_stance(self.unit(unit).squad().id(), Stance::Passive).unwrap();
        }
        unit
    }

    /// A unit that fights only when it is told to.
    pub fn passive(&mut self, kind: &str, team: Team, point: Vec2) -> UnitId {
        let unit = self.spawn(kind, team, point);
        self.game.set_stance(self.unit(unit).squad().id(), Stance::Passive).unwrap();
        unit
    }

    pub fn squad(&mut self, kind: &str, count: u32, team: Team, point: Vec2) -> SquadId {
        self.game.spawn_squad(&SquadPlan::new(team, point).with(kind, count)).unwrap()
    }

    pub fn members(&self, squad: SquadId) -> Vec<UnitId> {
        self.game.world().squad(squad).unwrap().members().map(UnitView::id).collect()
    }

    pub fn order(&mut self, actor: impl Into<Actor>, order: Order) -> OrderId {
        self.game.order(actor, order).unwrap()
    }

    pub fn append(&mut self, actor: impl Into<Actor>, order: Order) -> OrderId {
        self.game.queue_order(actor, order, Queueing::Append).unwrap()
    }

    /// Applies an effect, which takes a step.
    pub fn apply(&mut self, effect: Effect) {
        self.game.apply(effect).unwrap();
        self.step();
    }

    pub fn step(&mut self) {
        self.game.step();
        let tick = self.now();
        self.log.extend(self.game.events().iter().map(|&event| (tick, event)));
    }

    pub fn run(&mut self, ticks: u32) {
        (0..ticks).for_each(|_| self.step());
    }

    /// Steps until something is so, which must be within a minute.
    #[track_caller]
    pub fn until(&mut self, mut is_so: impl FnMut(&Self) -> bool) {
        for _ in 0..60 * SECOND {
            if is_so(self) {
                return;
            }
            self.step();
        }
        panic!("it never came about: {:#?}", self.game.world().units().collect::<Vec<_>>());
    }

    #[track_caller]
    pub fn finish(&mut self, order: OrderId) -> Outcome {
        self.until(|field| field.outcome(order).is_some());
        self.outcome(order).unwrap()
    }

    pub fn outcome(&self, wanted: OrderId) -> Option<Outcome> {
        self.log.iter().rev().find_map(|(_, event)| match *event {
            Event::OrderEnded { order, outcome, .. } if order == wanted => Some(outcome),
            _ => None,
        })
    }

    pub fn now(&self) -> u32 {
        self.game.tick().number()
    }

    #[track_caller]
    pub fn unit(&self, unit: UnitId) -> UnitView<'_> {
        self.game.world().unit(unit).expect("the unit is alive")
    }

    pub fn is_alive(&self, unit: UnitId) -> bool {
        self.game.world().unit(unit).is_some()
    }

    #[track_caller]
    pub fn position(&self, unit: UnitId) -> Vec2 {
        self.unit(unit).position()
    }

    /// From edge to edge.
    pub fn gap(&self, one: UnitId, other: UnitId) -> f32 {
        let (one, other) = (self.unit(one), self.unit(other));
        let to_edge = match other.footprint().filter(|_| other.kind().footprint.is_some()) {
            Some(area) => area.nearest_point(one.position()).distance(one.position()),
            None => one.position().distance(other.position()) - other.kind().radius,
        };
        to_edge - one.kind().radius
    }

    /// When a unit was hit, by whom and how hard.
    pub fn hits_on(&self, victim: UnitId) -> Vec<(u32, UnitId, f32)> {
        let hit = |&(tick, event): &(u32, Event)| match event {
            Event::Hit { from, to, damage, .. } if to == victim => Some((tick, from, damage)),
            _ => None,
        };
        self.log.iter().filter_map(hit).collect()
    }

    pub fn is_hurt(&self, unit: UnitId) -> bool {
        !self.hits_on(unit).is_empty()
    }

    /// When a unit struck or shot, and at whom.
    pub fn attacks_by(&self, attacker: UnitId) -> Vec<(u32, Option<UnitId>)> {
        let attack = |&(tick, event): &(u32, Event)| match event {
            Event::Attack { from, to, .. } if from == attacker => Some((tick, to)),
            _ => None,
        };
        self.log.iter().filter_map(attack).collect()
    }

    /// How many different units hit a unit in the next `ticks`.
    pub fn strikers_on(&mut self, victim: UnitId, ticks: u32) -> usize {
        self.log.clear();
        self.run(ticks);
        let strikers = self.hits_on(victim).into_iter().map(|(_, from, _)| from);
        strikers.collect::<std::collections::BTreeSet<_>>().len()
    }

    /// The deepest overlap among some units, in tiles.
    pub fn worst_overlap(&self, units: &[UnitId]) -> f32 {
        let pairs = units.iter().flat_map(|&one| units.iter().map(move |&other| (one, other)));
        pairs.filter(|(a, b)| a < b).map(|(a, b)| -self.gap(a, b)).fold(0.0, f32::max)
    }
}
