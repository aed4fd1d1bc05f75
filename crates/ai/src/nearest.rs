//! The nearest unit of a sort, however far, at a cost that stays low when thousands ask.

use glam::Vec2;
use rstar::RTree;
use warband_model::{TeamSet, UnitId};
use warband_units::CHUNK_SIDE;

use crate::Thought;
use crate::census::{Pool, Spot};
use crate::filter::Term;

/// Up to this many units are quicker to go through than to look for on the map.
const FEW: usize = 16;
/// Sorting a unit into a tree costs about as much as looking at this many.
const SORTING_COST: usize = 8;
/// What it costs of the budget to ask that tree.
const TREE_WORK: usize = 20;

impl Thought<'_> {
    /// The nearest to meet a clause that names nobody outright. A tie goes to the lower id.
    pub(crate) fn nearest_counted(&mut self, clause: &[Term]) -> Option<UnitId> {
        let index = self.pool_of(clause);
        if let Pool::Sorted(_) = self.census.pools[index].2 {
            self.charge(TREE_WORK);
        }
        match &self.census.pools[index].2 {
            Pool::Few(all) => self.nearest_of(all.iter().copied().filter(|&unit| unit != self.id)),
            Pool::Sorted(tree) => {
                let by_distance =
                    tree.nearest_neighbor_iter_with_distance_2(self.position().into());
                let mut others = by_distance.filter(|(spot, _)| spot.data != self.id).peekable();
                let least = others.peek()?.1;
                others
                    .take_while(|&(_, distance)| distance == least)
                    .map(|(spot, _)| spot.data)
                    .min()
            }
            &Pool::Many { cost: before } => {
                let mut cost = before;
                let nearest = self.look_around(clause, &mut cost);
                self.charge(cost - before);
                self.census.pools[index].2 = if cost > SORTING_COST * self.world.units().count() {
                    let spot = |unit| Spot::new(self.world.units().position[unit].into(), unit);
                    Pool::Sorted(RTree::bulk_load(self.everyone_of(clause).map(spot).collect()))
                } else {
                    Pool::Many { cost }
                };
                nearest
            }
        }
    }

    fn pool_of(&mut self, clause: &[Term]) -> usize {
        let (team, pools) = (self.body().team, &self.census.pools);
        let known = pools.iter().position(|(asker, terms, _)| *asker == team && terms == clause);
        known.unwrap_or_else(|| {
            let some: Vec<UnitId> = self.everyone_of(clause).take(FEW + 1).collect();
            let pool = if some.len() <= FEW { Pool::Few(some) } else { Pool::Many { cost: 0 } };
            self.census.pools.push((team, clause.into(), pool));
            self.census.pools.len() - 1
        })
    }

    /// The unit itself may be among them, since its whole team shares the list.
    fn everyone_of(&self, clause: &[Term]) -> impl Iterator<Item = UnitId> {
        self.world.units().ids().filter(move |&unit| self.is_of_sort(clause, unit))
    }

    pub(crate) fn is_of_sort(&self, clause: &[Term], unit: UnitId) -> bool {
        self.world.units().body[unit].on_map && clause.iter().all(|&term| self.is(term, unit))
    }

    /// Looks in ever wider circles, and adds the chunks and the units that it saw to `cost`.
    fn look_around(&self, clause: &[Term], cost: &mut usize) -> Option<UnitId> {
        let (bounds, mut reach) = (self.world.grid().bounds(), CHUNK_SIDE as f32 / 2.0);
        let across = Vec2::new(bounds.width as f32, bounds.height as f32).length();
        loop {
            *cost += (2 * reach as usize / CHUNK_SIDE as usize + 1).pow(2);
            let near = self.world.units_near(self.position(), reach, self.teams_of(clause));
            let near = near.inspect(|_| *cost += 1);
            let nearest = self
                .nearest_of(near.filter(|&unit| unit != self.id && self.is_of_sort(clause, unit)));
            if nearest.is_some() || reach > across {
                return nearest;
            }
            reach *= 2.0;
        }
    }

    /// A tie goes to the lower id.
    pub(crate) fn nearest_of(&self, units: impl IntoIterator<Item = UnitId>) -> Option<UnitId> {
        units
            .into_iter()
            .min_by_key(|&other| (self.offset_to(other).length_squared().to_bits(), other))
    }

    /// From this unit's centre to another's.
    pub(crate) fn offset_to(&self, other: UnitId) -> Vec2 {
        self.world.units().position[other] - self.position()
    }

    /// The only teams whose units can meet a clause.
    pub(crate) fn teams_of(&self, clause: &[Term]) -> TeamSet {
        let (relations, team) = (self.world.relations(), self.body().team);
        let teams = |term: &Term| match term {
            Term::Enemy => Some(relations.enemies(team)),
            Term::Friend => Some(relations.allies(team)),
            _ => None,
        };
        clause.iter().find_map(teams).unwrap_or(TeamSet::ALL)
    }

    /// `PLAYER` takes a search, so [`Self::meets`] answers for that.
    #[inline]
    pub(crate) fn is(&self, term: Term, other: UnitId) -> bool {
        let (world, body) = (&*self.world, &self.world.units().body[other]);
        match term {
            Term::Wall | Term::Player => false,
            Term::Obstacle => body.structure && body.layer.is_some(),
            Term::Unbreakable => self.is(Term::Obstacle, other) && !self.is(Term::Enemy, other),
            Term::Unit => !body.structure,
            Term::Enemy if world.is_concealed_from(self.body().team, other) => false,
            Term::Enemy | Term::Friend => self.teams_of(&[term]).contains(body.team),
            Term::Wounded => world.units().health[other] < world.max_health_of(other),
            Term::Hero => self.commons.hero == Some(other),
            Term::Them => self.bearing.them.contains(&other),
            Term::Itself => other == self.id,
            Term::Kind(kind) => world.units().identity[other].kind == kind,
        }
    }
}
