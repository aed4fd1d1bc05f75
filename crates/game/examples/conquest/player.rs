//! A computer player. It is a hook, so it is saved and replayed with the game, and it learns of its
//! enemy only through `seen_by`.

use std::collections::BTreeSet;

use warband::{
    Context, Effect, Error, Event, Modifier, ModifierKey, Order, Queueing, Relation, Stat, Terrain,
    Tile, UnitId, UnitView, Vec2,
};

use super::land::{BOUNDS, BUILDINGS, HALL, MUSTER, for_player};
use super::realm::{Realm, Realms, price};
use super::work::{Build, Fetch, Source};

const SOLDIERS: [&str; 7] =
    ["pikeman", "pikeman", "archer", "archer", "knight", "catapult", "priest"];
const PRIESTS: usize = 3;
const WOODCUTTERS: usize = 2;
const FORGING: ModifierKey = ModifierKey(1);
const FORGINGS: u8 = 3;
/// Soldiers this many tiles from their hall are in the field.
const HOME: f32 = 18.0;

/// Each player has a turn once a second.
pub fn think(context: &mut Context<'_>, _events: &[Event]) {
    let index = context.world().tick().number() as usize % 20;
    let Some(&realm) = context.state::<Realms>().and_then(|realms| realms.0.get(index)) else {
        return;
    };
    let mut player = Player { context, index, realm };
    // Whatever is refused is tried again in the next turn.
    for task in [Player::employ, Player::recruit, Player::upgrade, Player::scout, Player::attack] {
        task(&mut player).ok();
    }
    let realm = player.realm;
    context.state_mut::<Realms>().into_iter().for_each(|realms| realms.0[index] = realm);
}

struct Player<'a, 'b> {
    context: &'a mut Context<'b>,
    index: usize,
    realm: Realm,
}

impl Player<'_, '_> {
    fn employ(&mut self) -> Result<(), Error> {
        self.idle(&["peasant"]).into_iter().try_for_each(|peasant| self.find_work(peasant))
    }

    /// Gives a peasant a building to put up, or a load to fetch.
    fn find_work(&mut self, peasant: UnitId) -> Result<(), Error> {
        let (context, world) = (&*self.context, self.context.world());
        let peasants = || self.own(&["peasant"]).map(UnitView::id);
        let is_wanted = |&(kind, at): &(&str, Vec2)| {
            let mut works = peasants().flat_map(|it| context.commands::<Build>(it));
            world.rules().kind_id(kind).is_some_and(|kind| world.can_place(kind, at))
                && works.all(|(_, build)| build.at != at)
        };
        let site = BUILDINGS.map(|(kind, at)| (kind, self.place(at))).into_iter().find(is_wanted);
        if let Some((kind, at)) = site.filter(|&(kind, _)| { self.realm }.pay(price(kind))) {
            return self
                .context
                .command(peasant, Build::new(kind, at), Queueing::Replace)
                .map(drop);
        }
        let sources =
            peasants().flat_map(|it| context.commands::<Fetch>(it)).map(|(_, it)| it.source);
        let felling: Vec<Source> = sources.filter(|it| matches!(it, Source::Tree(_))).collect();
        let is_free_tree = |&tile: &Tile| {
            world.map().get(tile) == Some(Terrain::TREES) && !felling.contains(&Source::Tree(tile))
        };
        let distance = |tile: &Tile| (10.0 * tile.centre().distance(self.place(HALL))) as u32;
        let tree = BOUNDS.tiles().filter(is_free_tree).min_by_key(distance);
        let tree = tree.filter(|_| felling.len() < WOODCUTTERS && self.realm.wood < 150);
        let source = tree.map_or(Source::Mine(self.realm.mine), Source::Tree);
        self.context.command(peasant, Fetch::from(source), Queueing::Replace).map(drop)
    }

    fn recruit(&mut self) -> Result<(), Error> {
        let roll = self.context.random() as usize % SOLDIERS.len();
        let count = |kind| self.own(&[kind]).count();
        let (kind, at) = match (count("peasant"), count("owl"), count("barracks")) {
            (peasants, ..) if peasants < self.realm.workforce => ("peasant", HALL + 3.0),
            (_, 0, _) => ("owl", HALL),
            (_, _, 0) => return Ok(()),
            _ if self.realm.gold < price("knight")[0] => return Ok(()),
            _ if SOLDIERS[roll] == "priest" && count("priest") >= PRIESTS => return Ok(()),
            _ => (SOLDIERS[roll], MUSTER),
        };
        if self.realm.pay(price(kind)) {
            self.context.spawn_unit(kind, self.realm.team, self.place(at))?;
        }
        Ok(())
    }

    /// Makes the hall a castle, and then forges better weapons for all soldiers, present and future.
    fn upgrade(&mut self) -> Result<(), Error> {
        let Realm { team, hall: unit, .. } = self.realm;
        let kind_id = |context: &Context<'_>, name: &str| {
            context.world().rules().kind_id(name).ok_or_else(|| Error::NoSuchKind(name.into()))
        };
        let can_improve = self.own(&SOLDIERS).any(|it| it.modifiers().count() < FORGINGS.into());
        if !(can_improve && self.own(&["tower"]).count() > 0 && self.realm.pay(price("upgrade"))) {
            return Ok(());
        }
        if self.own(&["castle"]).count() == 0 {
            let kind = kind_id(self.context, "castle")?;
            return self.context.apply(Effect::Transform { unit, kind });
        }
        let modifier =
            Modifier::times(Stat::Damage, 1.2, Modifier::FOREVER).stacking(FORGING, FORGINGS);
        for name in BTreeSet::from(SOLDIERS) {
            let kind = kind_id(self.context, name)?;
            self.context.apply(Effect::Upgrade { team, kind, modifier })?;
        }
        Ok(())
    }

    /// The owl explores until the enemy's base is found. Then it spots for the foremost soldier, who
    /// could not see up a cliff.
    fn scout(&mut self) -> Result<(), Error> {
        let Some(&owl) = self.idle(&["owl"]).first() else { return Ok(()) };
        let roll = Vec2::new(self.context.random_fraction(), self.context.random_fraction());
        let anywhere = roll * BOUNDS.last().centre();
        let is_new = self
            .context
            .fog(self.realm.team)
            .is_some_and(|fog| !fog.is_explored(Tile::containing(anywhere)));
        let goal = match self.nearest_objective(self.place(HALL)) {
            Some(objective) => nearest(self.own(&SOLDIERS).map(UnitView::position), objective),
            None => is_new.then_some(anywhere),
        };
        goal.map_or(Ok(()), |goal| self.context.order(owl, Order::move_to(goal)).map(drop))
    }

    /// Sends those in the field on to the next building, and those at home once they are a wave.
    fn attack(&mut self) -> Result<(), Error> {
        let (world, hall) = (self.context.world(), self.place(HALL));
        let is_home =
            |&unit: &UnitId| world.centre_of(unit).is_some_and(|at| at.distance(hall) < HOME);
        let (home, mut army): (Vec<_>, Vec<_>) =
            self.idle(&SOLDIERS).into_iter().partition(is_home);
        let from = army.first().and_then(|&unit| world.centre_of(unit)).unwrap_or(hall);
        let Some(objective) = self.nearest_objective(from) else { return Ok(()) };
        if home.len() >= self.realm.wave {
            self.realm.wave += 2 + self.context.random() as usize % 8;
            army = home;
        }
        let squad = self.context.form_squad("", &army)?;
        self.context.order(squad, Order::attack_move_to(objective)).map(drop)
    }

    /// Where an enemy's building was last seen. The engine sees to any walls on the way there.
    fn nearest_objective(&self, from: Vec2) -> Option<Vec2> {
        let (world, team) = (self.context.world(), self.realm.team);
        let worthwhile = world.seen_by(team).landmarks().filter(|it| {
            world.relation(team, it.team) == Relation::Hostile
                && world.rules().kind(it.kind).is_some_and(|kind| kind.target_priority > 0.0)
        });
        nearest(worthwhile.map(|it| it.position), from)
    }

    fn own<'s>(&'s self, kinds: &'s [&str]) -> impl Iterator<Item = UnitView<'s>> {
        let all = self.context.world().units_of(self.realm.team);
        all.filter(|unit| kinds.contains(&unit.kind().name.as_str()))
    }

    fn idle(&self, kinds: &[&str]) -> Vec<UnitId> {
        let ids = self.own(kinds).map(UnitView::id);
        ids.filter(|&unit| self.context.current_order(unit).is_none()).collect()
    }

    fn place(&self, place: Vec2) -> Vec2 {
        for_player(self.index, place)
    }
}

fn nearest(points: impl Iterator<Item = Vec2>, to: Vec2) -> Option<Vec2> {
    points.min_by(|a, b| a.distance(to).total_cmp(&b.distance(to)))
}
