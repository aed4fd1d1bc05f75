//! Random inputs, sensible and not.

use fastrand::Rng;
use warband::{
    Actor, Area, Destination, Effect, Error, Formation, Game, KindId, Modifier, ModifierKey, Order,
    OrderId, Placement, Queueing, Relation, SquadId, SquadPlan, Stance, Stat, Target, Team,
    Terrain, UnitId, Vec2,
};

use crate::skirmish::Wander;

/// A player who does anything at all.
#[derive(Clone)]
pub struct Mischief {
    pub dice: Rng,
    /// One value in this many is out of all range, or names what is not there.
    pub wild_one_in: u32,
    /// The terrains that it paints.
    pub palette: &'static [Terrain],
}

impl Mischief {
    /// Gives one input, and returns the id if that was an order.
    pub fn meddle(&mut self, game: &mut Game) -> Result<Option<OrderId>, Error> {
        let (unit, squad, team) = (self.unit(game), self.squad(game), self.team());
        let queueing = self.pick([Queueing::Replace, Queueing::Append, Queueing::Interrupt]);
        let kind =
            game.world().rules().kind(self.kind(game)).map_or("", |kind| &kind.name).to_owned();
        match self.dice.u8(..40) {
            0..12 => {
                return game.queue_order(self.actor(game), self.order(game), queueing).map(Some);
            }
            12 => return game.command(self.actor(game), Wander { legs: 2 }, queueing).map(Some),
            13 => {
                let running = game.orders(squad).next();
                game.cancel(squad, running.map_or(OrderId::from_number(u64::MAX), |order| order.id))
            }
            14..18 => game.spawn_squad(&self.plan(game, kind)).map(drop),
            18..20 => game.spawn_unit(&kind, team, self.point(game)).map(drop),
            20..30 => game.apply(self.effect(game)),
            30..33 => game.paint(self.area(game), *self.dice.choice(self.palette).unwrap()),
            33 => {
                let allied = Relation::Allied { shared_sight: self.dice.bool() };
                let relation =
                    self.pick([allied, Relation::Neutral, Relation::Hostile, Relation::Hostile]);
                game.set_relation(team, self.team(), relation)
            }
            34 => game
                .form_squad("", &[unit, unit, self.unit(game)][..self.dice.usize(..4)])
                .map(drop),
            35 => game.join_squad(squad, &[unit, self.unit(game)][..self.dice.usize(..3)]),
            36 => game.set_formation(squad, self.formation()),
            37 => game.set_stance(
                squad,
                self.pick([
                    Stance::Aggressive,
                    Stance::Passive,
                    Stance::ReturnFire,
                    Stance::StandGround,
                ]),
            ),
            38 if self.dice.bool() => {
                let mut controls = warband::minds::Controls::default();
                (controls.stick, controls.aim) = (self.offset(1.0), Some(self.point(game)));
                controls.buttons = [self.dice.bool(); 4];
                game.set_controls(unit, controls)
            }
            38 => game.track_fog(team, self.dice.bool()),
            _ => {
                let budgets = [None, Some(0), Some(1), Some(40), Some(900), Some(u32::MAX)];
                game.set_budgets(self.pick(budgets), self.pick(budgets))
            }
        }
        .map(|()| None)
    }

    /// Asks about things and places that may not exist.
    pub fn pry(&mut self, game: &Game) -> usize {
        let (world, insight) = (game.world(), game.insight());
        let (unit, actor, area) = (self.unit(game), self.actor(game), self.area(game));
        let (here, there) = (self.point(game), self.point(game));
        let answers = [
            world.can_place(self.kind(game), here),
            world.obstruction(self.kind(game), self.team(), here).is_some(),
            world.has_line_of_sight(here, there),
            world.map().height_at(here) > 0.0,
            world.seen_by(self.team()).unit(unit).is_some(),
            game.reload(unit, self.dice.u8(..3)).is_some(),
            game.turret(unit, self.dice.u8(..3)).is_some(),
            world.centre_of(actor).is_some(),
            world.unit(unit).is_some_and(|unit| unit.can_reach(here)),
            world.unit(unit).and_then(|unit| unit.nearest_free_spot(here)).is_some(),
            world.map().get(area.first()).is_some(),
            game.fog(self.team()).is_some_and(|fog| fog.is_visible(area.first())),
            game.current_order(unit).is_some(),
            insight.doing(unit).is_some(),
            insight.fighting(unit).is_some(),
        ];
        answers.into_iter().filter(|&answer| answer).count()
            + world.units_in(area).chain(world.structures_in(area)).count()
            + world.units_near(here, self.number(6.0)).count()
            + insight.route(actor).chain(insight.path(unit)).count()
            + insight.field_arrows(actor, area).count()
            + insight.slots(actor).count()
    }

    fn order(&mut self, game: &Game) -> Order {
        let mut destination = Destination::new(self.point(game));
        if self.dice.u8(..4) == 0 {
            destination = destination.facing(self.offset(1.0)).width(self.number(12.0));
        }
        match self.dice.u8(..19) {
            0..4 => Order::Move(destination),
            4..8 => Order::AttackMove(destination),
            8 => Order::Attack(Target::Unit(self.unit(game))),
            9 => Order::Attack(Target::Squad(self.squad(game))),
            10 => Order::Attack(Target::Ground(destination.point)),
            11 => Order::Patrol(destination.point),
            12 => Order::Follow(self.actor(game)),
            13 => Order::Approach { target: self.unit(game), range: self.number(3.0) },
            14 => Order::Wait(self.number(1.0)),
            15 => Order::Hunt(self.unit(game)),
            16 => Order::Attack(Target::Forced(self.actor(game))),
            17 => Order::ApproachArea { area: self.area(game), range: self.number(3.0) },
            _ => self.pick([Order::Hold, Order::Stop]),
        }
    }

    fn effect(&mut self, game: &Game) -> Effect {
        let (unit, at, team) = (self.unit(game), self.point(game), self.team());
        let (amount, seconds) = (self.number(200.0), self.number(3.0));
        let (kind, key) = (self.kind(game), ModifierKey(self.dice.u32(..2)));
        let stat = self.pick([
            Stat::Speed,
            Stat::Speed,
            Stat::Sight,
            Stat::Range,
            Stat::Damage,
            Stat::MaxHealth,
            Stat::Cooldown,
        ]);
        let condition = self.pick([Stat::Stunned, Stat::Disarmed, Stat::Hidden, Stat::Detection]);
        let lasting = Modifier::times(stat, self.number(2.0), Modifier::FOREVER)
            .stacking(key, self.dice.u8(..3));
        let absent = game.world().units().find(|unit| !unit.is_on_map());
        let effects = [
            Effect::Damage { unit, amount, source: Some(self.unit(game)) },
            Effect::Heal { unit, amount },
            Effect::Strike { unit, attack: self.dice.u8(..3), target: Target::Ground(at) },
            Effect::Strike { unit, attack: 0, target: Target::Unit(self.unit(game)) },
            Effect::Shield { unit, amount, seconds },
            Effect::Teleport { unit, to: at },
            Effect::KnockBack { unit, by: self.offset(4.0) },
            Effect::Spawn { kind: self.kind(game), team, at, tag: 1 },
            Effect::Remove { unit },
            Effect::Modify { unit, modifier: Modifier::times(stat, self.number(2.0), seconds) },
            Effect::Modify { unit, modifier: Modifier::plus(stat, -self.number(6.0), seconds) },
            Effect::LeaveMap { unit },
            Effect::EnterMap { unit: absent.map_or(unit, |unit| unit.id()), near: at },
            Effect::ChangeTeam { unit, team },
            Effect::Modify { unit, modifier: Modifier::plus(condition, self.number(9.0), seconds) },
            Effect::Modify { unit, modifier: lasting },
            Effect::Unmodify { unit, key },
            Effect::Upgrade { team, kind, modifier: lasting },
            Effect::Downgrade { team, kind, key },
            Effect::Transform { unit, kind },
            Effect::Board { unit, carrier: self.unit(game) },
            Effect::EnterMapWithin {
                unit: absent.map_or(unit, |unit| unit.id()),
                near: at,
                distance: self.number(4.0),
            },
            Effect::Strike { unit, attack: 0, target: Target::Forced(self.actor(game)) },
        ];
        self.pick(effects)
    }

    fn plan(&mut self, game: &Game, kind: String) -> SquadPlan {
        let count = if self.is_wild() { self.pick([0, u32::MAX]) } else { self.dice.u32(1..4) };
        let mut plan = SquadPlan::new(self.team(), self.point(game)).with(kind, count);
        plan = plan.with(self.pick(["footman", "archer"]), self.dice.u32(..6));
        plan.formation = self.formation();
        let count = plan.units.iter().map(|(_, count)| count % 8).sum::<u32>() as usize;
        match self.dice.u8(..6) {
            0 => plan.placement = Placement::Area(self.area(game)),
            1 => plan.placement = Placement::Positions(vec![self.point(game); count]),
            _ => {}
        }
        plan
    }

    fn formation(&mut self) -> Formation {
        use Formation::{Box, Column, Custom, Line, None, Wedge};
        let offsets = (0..self.dice.u8(..4)).map(|_| self.offset(3.0)).collect();
        self.pick([Box, Line, Column, Wedge, None, Custom(offsets)])
    }

    fn actor(&mut self, game: &Game) -> Actor {
        if self.dice.u8(..4) == 0 { self.unit(game).into() } else { self.squad(game).into() }
    }

    fn unit(&mut self, game: &Game) -> UnitId {
        UnitId::from_number(self.id(game.world().units().map(|unit| unit.id().number()).collect()))
    }

    fn squad(&mut self, game: &Game) -> SquadId {
        SquadId::from_number(
            self.id(game.world().squads().map(|squad| squad.id().number()).collect()),
        )
    }

    fn kind(&mut self, game: &Game) -> KindId {
        KindId::from_number(self.id((0..game.world().rules().kinds().len() as u64).collect()) as u16)
    }

    fn id(&mut self, living: Vec<u64>) -> u64 {
        let stale = [self.dice.u64(..40), self.dice.u64(..), u64::MAX];
        self.dice.choice(living).filter(|_| !self.is_wild()).unwrap_or_else(|| self.pick(stale))
    }

    fn team(&mut self) -> Team {
        Team::new(self.pick([0, 1, 2, 63]))
    }

    fn area(&mut self, game: &Game) -> Area {
        let map = game.world().map();
        let [x, y, width, height] = [map.width(), map.height(), 4, 4].map(|below| {
            let wild = [i32::MIN, i32::MAX, -1, 5000];
            if self.is_wild() { self.pick(wild) } else { self.dice.i32(0..below) }
        });
        Area::new(x, y, width, height)
    }

    fn point(&mut self, game: &Game) -> Vec2 {
        let map = game.world().map();
        let point = Vec2::new(self.number(map.width() as f32), self.number(map.height() as f32));
        // Corners of tiles are where ties and divisions by zero are.
        if self.dice.u8(..4) == 0 { point.floor() } else { point }
    }

    fn offset(&mut self, most: f32) -> Vec2 {
        Vec2::new(self.number(2.0 * most) - most, self.number(2.0 * most) - most)
    }

    fn number(&mut self, most: f32) -> f32 {
        let wild = [f32::NAN, f32::INFINITY, f32::MIN, -1.0, -0.0, 1e-40, most, 127.0, 1e6, 1e9];
        if self.is_wild() { self.pick(wild) } else { most * self.dice.f32() }
    }

    fn is_wild(&mut self) -> bool {
        self.dice.u32(..self.wild_one_in) == 0
    }

    fn pick<T, const N: usize>(&mut self, choices: [T; N]) -> T {
        self.dice.choice(choices).unwrap()
    }
}

/// Reads all that a host would draw.
pub fn look_at_everything(game: &Game) {
    let mut mischief = Mischief { dice: Rng::with_seed(0), wild_one_in: 20, palette: &[] };
    let seen: usize = (0..4).map(|_| mischief.pry(game)).sum();
    std::hint::black_box((seen, crate::samples::describe(game), game.hash()));
}
