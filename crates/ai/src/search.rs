//! Finding the units that a mask means.

use smallvec::SmallVec;
use warband_grid::Area;
use warband_model::UnitId;

use crate::Thought;
use crate::filter::{Filter, Term};
use crate::thought::Group;

/// To pass a unit over costs 1, and one that is in range this much more.
const FOUND_WORK: usize = 8;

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

    /// All that a mask names outright, as THEM does; of any other clause, the nearest. They are in the
    /// order of their ids.
    pub(crate) fn everyone(&mut self, filter: &Filter) -> Group {
        let mut found = Group::new();
        for clause in &filter.0 {
            let named = self.named_and_meeting(clause);
            found.extend(
                named.unwrap_or_else(|| self.nearest_counted(clause).into_iter().collect()),
            );
        }
        found.sort_unstable();
        found.dedup();
        found
    }

    /// All that a mask takes in whose edge is within `gap` of this unit's, the nearest first.
    pub(crate) fn within(&mut self, filter: &Filter, gap: f32) -> Group {
        self.search(filter, gap, usize::MAX, 0, |_, _| true)
    }

    /// Whether any of those passes a test, which costs `work` each time. All who do become `THEM`.
    pub(crate) fn look(
        &mut self,
        filter: &Filter,
        gap: f32,
        work: usize,
        passes: impl Fn(&Self, UnitId) -> bool,
    ) -> bool {
        let found =
            self.search(filter, gap, if self.reads_them { usize::MAX } else { 1 }, work, passes);
        self.notice(found)
    }

    /// Stops once it has found `most`.
    fn search(
        &mut self,
        filter: &Filter,
        gap: f32,
        most: usize,
        work: usize,
        passes: impl Fn(&Self, UnitId) -> bool,
    ) -> Group {
        let (mut found, mut spent) = (SmallVec::<[(f32, UnitId); 16]>::new(), 0);
        for clause in &filter.0 {
            let (named, mut looked_at) = (self.named_and_meeting(clause), 0);
            let test = |other| {
                let distance = Some(self.gap_to(other)).filter(|&distance| distance <= gap)?;
                spent += FOUND_WORK + work;
                passes(self, other).then_some((distance, other))
            };
            let room = most - found.len();
            match named {
                Some(named) => found.extend(named.into_iter().filter_map(test).take(room)),
                None => {
                    found.extend(self.near(clause, gap, &mut looked_at).filter_map(test).take(room))
                }
            }
            spent += looked_at;
        }
        self.charge(spent);
        found.sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
        found.dedup();
        found.into_iter().map(|(_, other)| other).collect()
    }

    /// Those who meet a clause that names nobody and may be within `gap`, from the unit's own chunk on.
    fn near(
        &self,
        clause: &[Term],
        gap: f32,
        looked_at: &mut usize,
    ) -> impl Iterator<Item = UnitId> {
        let (world, here, teams) = (&*self.world, self.position(), self.teams_of(clause));
        // A round structure covers whole tiles, whose corners lie beyond its disc.
        let reach = gap + self.body().radius + 1.5;
        let (index, reach) = (world.index(), reach + world.largest_near(here, reach).extent());
        let own = index.chunk_at(here);
        let others = index.chunks_in(Area::around(here, reach)).filter(move |&chunk| chunk != own);
        let chunks = std::iter::once(own).chain(others);
        let chunks = chunks.filter(move |&chunk| index.teams(chunk).intersects(teams));
        let residents =
            chunks.flat_map(|chunk| index.residents(chunk)).inspect(|_| *looked_at += 1);
        let residents = residents.filter(move |resident| teams.contains(resident.team));
        residents.map(|resident| resident.unit).filter(move |&other| {
            world.units().position[other].distance_squared(here) <= reach * reach
                && other != self.id
                && self.is_of_sort(clause, other)
        })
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
        match self.named_and_meeting(clause) {
            Some(named) => self.nearest_of(named),
            None => self.nearest_counted(clause),
        }
    }

    fn named_and_meeting(&mut self, clause: &[Term]) -> Option<Candidates> {
        let mut named = self.named(clause)?;
        named.retain(|other| self.meets(clause, *other));
        Some(named)
    }
}
