//! From a selection and a click to the engine's orders.

use std::collections::BTreeMap;

use warband::{
    Actor, Destination, Error, Formation, Game, Order, Queueing, SquadId, Stance, Team, UnitId,
    UnitView, Vec2,
};

/// Tiles between squads that are sent to one place.
const GAP: f32 = 1.0;

/// An order that needs a click to say where.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Verb {
    Move,
    Attack,
    Patrol,
    Follow,
    Bombard,
}

#[derive(Clone)]
pub enum Command {
    /// A move, an attack-move or a patrol, with each squad given a place of its own.
    March(Verb, Destination),
    /// The same order for all.
    Order(Order),
    Formation(Formation),
    Stance(Stance),
    /// One squad of them all.
    Merge,
}

/// A squad or a lone unit, as it is to be deployed.
struct Troop {
    actor: Actor,
    centre: Vec2,
    /// The side of the square that it would fill.
    side: f32,
    shoots: bool,
}

impl Command {
    /// Gives it to those of the units that are alive and the player's.
    pub fn give(
        self,
        game: &mut Game,
        player: Team,
        units: &[UnitId],
        queueing: Queueing,
    ) -> Result<(), Error> {
        let takes_structures =
            matches!(self, Self::Stance(_) | Self::Order(Order::Attack(_) | Order::Stop));
        let obeys = |unit: &UnitView<'_>| {
            unit.team() == player && (takes_structures || !unit.kind().is_structure())
        };
        let mut by_squad: BTreeMap<SquadId, Vec<UnitId>> = BTreeMap::new();
        for unit in units.iter().filter_map(|&unit| game.world().unit(unit)).filter(obeys) {
            by_squad.entry(unit.squad().id()).or_default().push(unit.id());
        }
        match self {
            Self::Formation(shape) => {
                by_squad.keys().try_for_each(|&squad| game.set_formation(squad, shape.clone()))
            }
            Self::Stance(stance) => {
                by_squad.keys().try_for_each(|&squad| game.set_stance(squad, stance))
            }
            Self::Merge if by_squad.is_empty() => Ok(()),
            Self::Merge => {
                game.form_squad("", &by_squad.into_values().flatten().collect::<Vec<_>>()).map(drop)
            }
            Self::Order(order) => {
                muster(game, by_squad)?.iter().try_for_each(|troop| match order {
                    Order::Follow(leader) if leader == troop.actor => Ok(()),
                    _ => game.queue_order(troop.actor, order, queueing).map(drop),
                })
            }
            Self::March(verb, destination) => {
                let map = game.world().map().bounds();
                for (actor, mut place) in deploy(muster(game, by_squad)?, destination) {
                    place.point = place.point.clamp(map.first().centre(), map.last().centre());
                    let order = match verb {
                        Verb::Attack => Order::AttackMove(place),
                        Verb::Patrol => Order::Patrol(place.point),
                        _ => Order::Move(place),
                    };
                    game.queue_order(actor, order, queueing)?;
                }
                Ok(())
            }
        }
    }
}

/// A whole squad is ordered as it is, and one member of it alone. Several members become a squad of
/// their own, so that they march in formation.
fn muster(game: &mut Game, by_squad: BTreeMap<SquadId, Vec<UnitId>>) -> Result<Vec<Troop>, Error> {
    let troop = |(squad, units): (SquadId, Vec<UnitId>)| {
        let members = || units.iter().filter_map(|&unit| game.world().unit(unit));
        let centre = members().map(UnitView::position).sum::<Vec2>() / units.len() as f32;
        let side = members().map(|unit| (2.5 * unit.kind().radius).powi(2)).sum::<f32>().sqrt();
        let shoots = members().all(|unit| unit.kind().attacks.iter().all(|attack| !attack.melee));
        let is_whole =
            game.world().squad(squad).is_some_and(|squad| squad.members().len() == units.len());
        let actor = match units[..] {
            _ if is_whole => squad.into(),
            [unit] => unit.into(),
            _ => game.form_squad("", &units)?.into(),
        };
        Ok(Troop { actor, centre, side, shoots })
    };
    by_squad.into_iter().map(troop).collect()
}

/// Stands troops side by side in the order they are in now, with those that shoot behind.
fn deploy(mut troops: Vec<Troop>, destination: Destination) -> Vec<(Actor, Destination)> {
    if let [troop] = &troops[..] {
        return vec![(troop.actor, destination)];
    }
    let centre = troops.iter().map(|troop| troop.centre).sum::<Vec2>() / troops.len() as f32;
    let forwards = destination.facing.unwrap_or(destination.point - centre).normalize_or(Vec2::X);
    let across = forwards.perp();
    let abreast = ((troops.len() as f32).sqrt() * 1.5).ceil().max(3.0) as usize;
    troops.sort_by(|a, b| {
        a.shoots.cmp(&b.shoots).then(b.centre.dot(forwards).total_cmp(&a.centre.dot(forwards)))
    });
    let (mut places, mut front) = (Vec::new(), None);
    for rank in
        troops.chunk_by_mut(|a, b| a.shoots == b.shoots).flat_map(|arm| arm.chunks_mut(abreast))
    {
        rank.sort_by(|a, b| a.centre.dot(across).total_cmp(&b.centre.dot(across)));
        let (natural, gaps) =
            (rank.iter().map(|troop| troop.side).sum::<f32>(), GAP * (rank.len() - 1) as f32);
        let stretch = destination.width.map_or(1.0, |width| ((width - gaps) / natural).max(0.2));
        let depth = rank.iter().map(|troop| troop.side / stretch).fold(1.0, f32::max);
        let front = front.get_or_insert(destination.point + forwards * depth / 2.0);
        let mut left = -(natural * stretch + gaps) / 2.0;
        for troop in rank {
            let width = troop.side * stretch;
            let mut place =
                Destination::new(*front - forwards * depth / 2.0 + across * (left + width / 2.0))
                    .facing(forwards);
            place.width = destination.width.map(|_| width);
            places.push((troop.actor, place));
            left += width + GAP;
        }
        *front -= forwards * (depth + GAP);
    }
    places
}
