//! From a selection and a click to the engine's orders.

use std::collections::BTreeSet;

use warband::{
    Destination, Error, Formation, Game, Order, Queueing, SquadView, Stance, Team, UnitId, UnitView,
};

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

impl Command {
    /// Gives it to those of the units that are alive and the player's.
    pub fn give(
        self,
        game: &mut Game,
        player: Team,
        units: &[UnitId],
        queueing: Queueing,
    ) -> Result<(), Error> {
        let world = game.world();
        let own = || {
            units.iter().filter_map(|&unit| world.unit(unit)).filter(|unit| unit.team() == player)
        };
        let troops = || own().filter(|unit| !unit.kind().is_structure());
        let units: Vec<UnitId> = own().map(UnitView::id).collect();
        let order = match self {
            Self::Formation(shape) => {
                let squads: BTreeSet<_> = troops().map(|unit| unit.squad().id()).collect();
                return squads
                    .into_iter()
                    .try_for_each(|squad| game.set_formation(squad, shape.clone()));
            }
            Self::Stance(stance) => {
                let selected: BTreeSet<&UnitId> = units.iter().collect();
                let is_whole = |squad: &SquadView<'_>| {
                    squad.members().all(|member| selected.contains(&member.id()))
                };
                let squads: BTreeSet<_> = own().map(|unit| unit.squad().id()).collect();
                let whole: Vec<_> = squads
                    .into_iter()
                    .filter(|&squad| world.squad(squad).as_ref().is_some_and(is_whole))
                    .collect();
                units.into_iter().try_for_each(|unit| game.set_unit_stance(unit, stance))?;
                return whole.into_iter().try_for_each(|squad| game.set_stance(squad, stance));
            }
            Self::Merge => {
                let troops: Vec<UnitId> = troops().map(UnitView::id).collect();
                return if troops.is_empty() {
                    Ok(())
                } else {
                    game.form_squad("", &troops).map(drop)
                };
            }
            Self::Order(order) => order,
            Self::March(verb, mut place) => {
                let map = world.map().bounds();
                place.point = place.point.clamp(map.first().centre(), map.last().centre());
                match verb {
                    Verb::Attack => Order::AttackMove(place),
                    Verb::Patrol => Order::Patrol(place.point),
                    _ => Order::Move(place),
                }
            }
        };
        game.order_selection(&units, order, queueing).map(drop)
    }
}
