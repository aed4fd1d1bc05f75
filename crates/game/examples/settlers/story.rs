//! The player's part: it gives orders, waits for them and checks what came of them.

use warband::{
    Area, Event, Extensions, Game, Order, OrderId, Outcome, Queueing, Relation, Scenario, SquadId,
    Team, Tile, UnitId, UnitView, Vec2,
};

use super::economy::{BARRACKS_PRICE, Build, Gather, Treasury};
use super::ferry::{Board, Holds, Unload, drown_passengers};
use super::magic::{self, FrostNova};

pub type Fallible<T = ()> = Result<T, Box<dyn std::error::Error>>;

const SETTLERS: Team = Team::new(1);
const NATIVES: Team = Team::new(2);
const EAST_BANK: f32 = 34.0;
const CLIFF: f32 = 49.0;

pub fn extensions() -> Extensions {
    Extensions::default()
        .state::<Treasury>()
        .state::<Holds>()
        .command::<Gather>()
        .command::<Build>()
        .command::<Board>()
        .command::<Unload>()
        .command::<FrostNova>()
        .hook(drown_passengers)
}

/// Plays the whole story. `before_step` gets the game before every step, and `tell` each line.
pub fn play(before_step: &mut dyn FnMut(&mut Game), tell: &mut dyn FnMut(String)) -> Fallible {
    let scenario = Scenario::parse(include_str!("island.toml"), "island.toml", "")?;
    let mut game = Game::with_extensions(&scenario, extensions())?;
    game.set_state(&Treasury::default())?;
    game.set_state(&Holds::default())?;
    game.track_fog(SETTLERS, true)?;
    let mut story = Story { game, before_step, tell };
    story.gather()?;
    story.build()?;
    story.cross()?;
    story.parley()?;
    story.cast()
}

struct Story<'a> {
    game: Game,
    before_step: &'a mut dyn FnMut(&mut Game),
    tell: &'a mut dyn FnMut(String),
}

impl Story<'_> {
    fn gather(&mut self) -> Fallible {
        let (mine, hall) = (self.members("mine")?[0], self.members("hall")?[0]);
        let workers = self.members("workers")?;
        for &worker in &workers {
            self.game.command(worker, Gather::new(mine, hall), Queueing::Replace)?;
        }
        self.until("a worker went into the mine", |game| {
            game.world().units().any(|unit| !unit.is_on_map())
        })?;
        self.until("the workers gathered the price of a barracks", |game| {
            gold(game) >= BARRACKS_PRICE
        })?;
        self.game.order(self.squad("workers")?, Order::Stop)?;
        self.until("they all came out and stopped", |game| {
            let rests =
                |unit: UnitView<'_>| unit.is_on_map() && game.current_order(unit.id()).is_none();
            game.world().units().all(rests)
        })
    }

    fn build(&mut self) -> Fallible {
        let (builder, savings) = (self.members("workers")?[0], gold(&self.game));
        let (at, plot) = (Vec2::new(18.0, 15.5), Area::new(17, 14, 2, 3));
        let stands = |game: &Game, kind: &str| {
            let mut structures = game.world().structures_in(plot);
            structures.any(|unit| unit.kind().name == kind && unit.footprint() == Some(plot))
        };
        let order = self.game.command(builder, Build::at(at), Queueing::Replace)?;
        self.until("a site was laid out and paid for", |game| {
            stands(game, "site") && gold(game) == savings - BARRACKS_PRICE
        })?;
        self.game.cancel(builder, order)?;
        self.until("it was cancelled and refunded", |game| {
            !stands(game, "site") && gold(game) == savings
        })?;

        let order = self.game.command(builder, Build::at(at), Queueing::Replace)?;
        self.until_done("the builder finished a second site", order)?;
        let is_built =
            stands(&self.game, "barracks") && gold(&self.game) == savings - BARRACKS_PRICE;
        self.check("a barracks of 2 x 3 tiles stands there", is_built)
    }

    fn cross(&mut self) -> Fallible {
        let (company, boat) = (self.squad("company")?, self.members("boat")?[0]);
        let (soldiers, landing) = (self.members("company")?, Vec2::new(EAST_BANK + 1.5, 10.0));
        self.check(
            "the company cannot walk to the east bank",
            !self.unit(soldiers[0])?.can_reach(landing),
        )?;
        let order = self.game.command(company, Board(boat), Queueing::Replace)?;
        self.until_done("it walked to the boat", order)?;
        self.check("all five are aboard", self.all(&soldiers, |unit| !unit.is_on_map()))?;

        self.game.order(boat, Order::move_to(Vec2::new(EAST_BANK - 1.0, 10.0)))?;
        let order = self.game.command(boat, Unload(landing), Queueing::Append)?;
        self.until_done("the boat crossed", order)?;
        let is_ashore = |unit: UnitView<'_>| unit.is_on_map() && unit.position().x > EAST_BANK;
        self.check("the same five stand on the east bank", self.all(&soldiers, is_ashore))
    }

    fn parley(&mut self) -> Fallible {
        let (company, natives) = (self.squad("company")?, self.members("natives")?);
        let beyond = Tile::new(47, 17);
        let sees_beyond =
            |game: &Game| game.fog(SETTLERS).is_some_and(|fog| fog.is_visible(beyond));
        self.check("the natives' land is in fog", !sees_beyond(&self.game))?;
        self.game.set_relation(SETTLERS, NATIVES, Relation::Allied { shared_sight: true })?;
        self.until("an alliance lifted the fog", sees_beyond)?;

        let order = self.game.order(company, Order::attack_move_to(Vec2::new(43.0, 10.5)))?;
        self.until_done("the company marched up to the natives", order)?;
        let is_whole = |unit: UnitView<'_>| unit.health() == unit.kind().hp;
        let is_peace =
            self.all(&natives, is_whole) && self.all(&self.members("company")?, is_whole);
        self.check("nobody was hurt", is_peace)?;

        self.game.set_relation(SETTLERS, NATIVES, Relation::Hostile)?;
        self.until("the alliance was broken, and blows fell", |game| {
            game.events().iter().any(|event| matches!(event, Event::Hit { .. }))
        })
    }

    fn cast(&mut self) -> Fallible {
        let (mage, victim) = (self.members("company")?[4], self.members("natives")?[0]);
        let (stood, speed) = (self.unit(victim)?.position(), self.unit(victim)?.speed());
        let order = self.game.command(mage, FrostNova, Queueing::Interrupt)?;
        self.until_done("the mage cast a frost nova", order)?;

        let (lies, slowed) = (self.unit(victim)?.position(), self.unit(victim)?.speed());
        self.check("a grunt was slowed", slowed == speed * magic::SLOWED_TO)?;
        let thrown = lies.distance(stood);
        let line =
            format!("it was thrown {thrown:.1} tiles of {}, as far as the cliff", magic::THROW);
        self.check(
            &line,
            (1.0..magic::THROW).contains(&thrown) && (CLIFF - 0.5..CLIFF).contains(&lies.x),
        )?;
        self.until("the frost wore off", |game| {
            game.world().unit(victim).is_some_and(|victim| victim.speed() == speed)
        })
    }

    fn check(&mut self, what: &str, happened: bool) -> Fallible {
        let (tick, gold) = (self.game.tick(), gold(&self.game));
        if !happened {
            return Err(format!("at tick {tick} it was not so that {what}").into());
        }
        (self.tell)(format!("tick {tick:>4}, {gold:>3} gold: {what}"));
        Ok(())
    }

    fn until(&mut self, what: &str, has_happened: impl Fn(&Game) -> bool) -> Fallible {
        const PATIENCE: u32 = 2000;
        let happened = (0..PATIENCE).any(|_| {
            (self.before_step)(&mut self.game);
            self.game.step();
            has_happened(&self.game)
        });
        self.check(what, happened)
    }

    fn until_done(&mut self, what: &str, awaited: OrderId) -> Fallible {
        let is_done = |event: &Event| matches!(*event, Event::OrderEnded { order, outcome: Outcome::Done, .. } if order == awaited);
        self.until(what, |game| game.events().iter().any(is_done))
    }

    fn squad(&self, name: &str) -> Fallible<SquadId> {
        Ok(self.game.world().squad_named(name).ok_or(format!("`{name}` is gone"))?.id())
    }

    fn members(&self, name: &str) -> Fallible<Vec<UnitId>> {
        let squad = self.game.world().squad(self.squad(name)?);
        Ok(squad.into_iter().flat_map(|squad| squad.members()).map(UnitView::id).collect())
    }

    fn unit(&self, unit: UnitId) -> Fallible<UnitView<'_>> {
        Ok(self.game.world().unit(unit).ok_or(format!("unit {unit} is gone"))?)
    }

    fn all(&self, units: &[UnitId], holds: impl Fn(UnitView<'_>) -> bool) -> bool {
        units.iter().all(|&unit| self.game.world().unit(unit).is_some_and(&holds))
    }
}

fn gold(game: &Game) -> u32 {
    game.state::<Treasury>().map_or(0, |treasury| treasury.gold)
}
