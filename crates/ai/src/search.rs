//! Finding the units that a mask means.

use smallvec::SmallVec;
use warband_grid::Area;
use warband_model::UnitId;

use crate::Thought;
use crate::filter::{Filter, Term};
use crate::thought::Group;

type Candidates = SmallVec<[UnitId; 16]>;

impl Thought<'_> {
    pub(crate) fn admits(&mut self, filter: &Filter, other: UnitId) -> bool {
        filter.0.iter().any(|clause| self.meets(clause, other))
    }

    /// Only `SELF` ever means the unit itself.
    pub(crate) fn meets(&mut self, clause: &[Term], other: UnitId) -> bool {
        self.world.units().is_present(other)
            && (other != self.id || clause.contains(&Term::Itself))
            && clause.iter().all(|&term| match term {
                Term::Player => self.player() == Some(other),
                _ => self.is(term, other),
            })
    }

    /// Whom trees call `PLAYER`: the hero, or else the nearest enemy, however far.
    pub fn player(&mut self) -> Option<UnitId> {
        let is_other = |&hero: &UnitId| hero != self.id && self.world.units().is_present(hero);
        self.commons.hero.filter(is_other).or_else(|| match self.census.nearest_enemy {
            Some((asker, enemy)) if asker == self.id => enemy,
            _ => {
                let enemy = self.nearest_meeting(&[Term::Enemy]);
                self.census.nearest_enemy = Some((self.id, enemy));
                enemy
            }
        })
    }

    /// The nearest that a mask takes in, however far.
    pub(crate) fn nearest(&mut self, filter: &Filter) -> Option<UnitId> {
        let each: Group =
            filter.0.iter().filter_map(|clause| self.nearest_meeting(clause)).collect();
        self.nearest_of(each)
    }

    /// All that a mask names outright, as THEM does; of any other clause, the nearest.
    pub(crate) fn everyone(&mut self, filter: &Filter) -> Group {
        self.gather(filter, |thought, clause| thought.nearest_meeting(clause).into_iter().collect())
    }

    /// All that a mask takes in whose edge is within `gap` of this unit's, the nearest first.
    pub(crate) fn within(&mut self, filter: &Filter, gap: f32) -> Group {
        // A round structure covers whole tiles, whose corners lie beyond its disc.
        let reach = gap + self.body().radius + self.world.largest_extent() + 1.5;
        let area = Area::around(self.position(), reach);
        let mut found = self.gather(filter, |thought, clause| {
            let near = thought.world.index().candidates(area, thought.teams_of(clause));
            let (here, positions) = (thought.position(), &thought.world.units().position);
            near.filter(|&other| positions[other].distance_squared(here) <= reach * reach).collect()
        });
        found.retain(|other| self.gap_to(*other) <= gap);
        found.sort_by(|one, other| self.gap_to(*one).total_cmp(&self.gap_to(*other)));
        found
    }

    /// From edge to edge. A structure that blocks the way ends where its tiles do.
    fn gap_to(&self, other: UnitId) -> f32 {
        let (here, body) = (self.position(), &self.world.units().body[other]);
        let distance = if body.structure && body.layer.is_some() {
            let tiles = self.world.tiles_under(other);
            tiles.map(|tile| tile.nearest_point(here).distance(here)).fold(f32::MAX, f32::min)
        } else {
            self.world.distance_to_edge(here, other)
        };
        distance - self.body().radius
    }

    /// Those who meet a clause, in the order of their ids. `look` finds them unless it names them.
    fn gather(
        &mut self,
        filter: &Filter,
        look: impl Fn(&mut Self, &[Term]) -> Candidates,
    ) -> Group {
        let mut found = Group::new();
        for clause in &filter.0 {
            let candidates = self.named(clause).unwrap_or_else(|| look(self, clause));
            found.extend(candidates.into_iter().filter(|&other| self.meets(clause, other)));
        }
        found.sort_unstable();
        found.dedup();
        found
    }

    fn named(&mut self, clause: &[Term]) -> Option<Candidates> {
        clause.iter().find_map(|term| match term {
            Term::Itself => Some([self.id].into_iter().collect()),
            Term::Hero => Some(self.commons.hero.into_iter().collect()),
            Term::Player => Some(self.player().into_iter().collect()),
            Term::Them => Some(Candidates::from_slice(&self.bearing.them)),
            Term::Wall => Some(Candidates::new()),
            _ => None,
        })
    }

    fn nearest_meeting(&mut self, clause: &[Term]) -> Option<UnitId> {
        let Some(mut named) = self.named(clause) else { return self.nearest_counted(clause) };
        named.retain(|other| self.meets(clause, *other));
        self.nearest_of(named)
    }
}
