//! Costs and directions towards one goal.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use serde::{Deserialize, Serialize};
use warband_grid::{Area, CostMap, Tile, TileSet};

use crate::ground::{Place, STEPS, STRAIGHT, step_cost, within_sector};
use crate::lanes;
use crate::sector::{Sector, UNREACHED};
use crate::spares::Spares;
use crate::table::Table;
use crate::wave::Wave;

/// What a field takes besides its table and its sectors.
const FIELD_BYTES: usize = 120;

/// The way to one goal from every tile that is *ready*.
///
/// Costs only ever fall while a field grows, and each step leads to a cheaper tile. So a tile that
/// is ready stays ready, and leads to the goal, even in the middle of a build.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Field {
    goal: Tile,
    sectors: Table,
    /// Sectors to sweep, cheapest first. An entry counts only if it matches its slot's `due`.
    waiting: BinaryHeap<Reverse<(u64, Place)>>,
    sector_bytes: usize,
}

impl Field {
    /// The field over the whole map, built at once. Nothing is ready if the goal is blocked.
    pub fn whole(costs: &CostMap, goal: Tile) -> Self {
        let mut field = Self::new(goal);
        if costs.is_open(goal) {
            let spares = Spares::default();
            for place in Place::under(costs.bounds()) {
                if costs.open_in_sector(place.area().first()) != TileSet::default()
                    && let Some(sector) = field.sector_mut(costs.bounds(), place, &spares)
                {
                    (sector.admitted, sector.routed) = (TileSet::ALL, TileSet::ALL);
                }
            }
            field.wake(Place::of(goal), 0);
            while field.sweep_next(costs).is_some() {}
        }
        field
    }

    /// Where it leads.
    #[inline]
    pub fn goal(&self) -> Tile {
        self.goal
    }

    /// Whether it knows the way from a tile.
    #[inline]
    pub fn is_ready(&self, tile: Tile) -> bool {
        self.direction(tile) != 0
    }

    /// Whether a tile is ready, and on ground that a route was sought from or leads through.
    ///
    /// The other ready tiles are the margin of such a route. They lead to it, even where there is a
    /// shorter way round the other side of an obstacle; [`cover`](crate::FlowFields::cover) looks for that.
    #[inline]
    pub fn is_covered(&self, tile: Tile) -> bool {
        let sector = self.sectors.get(Place::of(tile));
        sector
            .is_some_and(|sector| sector.routed.contains(tile) && sector.directions.code(tile) != 0)
    }

    /// The cost from a ready tile to the goal, in tiles times their weights. A diagonal step counts
    /// as 17/12 of a tile.
    #[inline]
    pub fn cost(&self, tile: Tile) -> Option<f32> {
        Some(self.exact_cost(tile)? as f32 / f32::from(STRAIGHT))
    }

    /// The neighbour to step to, or `None` at the goal and where the field is not ready.
    ///
    /// Among equally good steps it keeps near the straight line to the goal. It never names a tile
    /// that `costs` has blocked since the field was built.
    #[inline]
    pub fn next(&self, costs: &CostMap, tile: Tile) -> Option<Tile> {
        self.step_from(tile).filter(|&next| costs.is_open(next))
    }

    /// `start`, and every tile that [`Self::next`] leads to from there.
    pub fn route(&self, costs: &CostMap, start: Tile) -> impl Iterator<Item = Tile> {
        // Most steps stay in their sector, which is then not looked up again.
        let mut known = (Place::of(start), self.sectors.get(Place::of(start)));
        std::iter::successors(Some(start), move |&tile| {
            if Place::of(tile) != known.0 {
                known = (Place::of(tile), self.sectors.get(Place::of(tile)));
            }
            step_by_code(tile, known.1?.directions.code(tile)).filter(|&next| costs.is_open(next))
        })
    }

    /// The sectors in which some tile is ready. Those at the map's edge may reach beyond it.
    pub fn sectors(&self) -> impl Iterator<Item = Area> {
        let reached = self.sectors.slots().iter().filter(|slot| slot.sector.lowest != UNREACHED);
        reached.map(|slot| slot.place.area())
    }

    pub(crate) fn new(goal: Tile) -> Self {
        Self { goal, sectors: Table::default(), waiting: BinaryHeap::new(), sector_bytes: 0 }
    }

    pub(crate) fn bytes(&self) -> usize {
        FIELD_BYTES + self.sectors.bytes() + self.sector_bytes
    }

    /// Forgets all that was built.
    pub(crate) fn clear(&mut self, spares: &Spares) {
        self.sectors.clear(spares);
        self.waiting.clear();
        self.sector_bytes = 0;
    }

    /// Takes over the memory of another field. Both are [blank](Self::is_blank).
    pub(crate) fn take_lists(&mut self, spare: Self) {
        (self.sectors, self.waiting) = (spare.sectors, spare.waiting);
    }

    /// Whether its lists are worth handing on. Were all kept, each would end up as long as the
    /// longest, beyond what the cache counts.
    pub(crate) fn is_snug(&self) -> bool {
        self.sectors.is_snug()
    }

    pub(crate) fn is_blank(&self) -> bool {
        self.sectors.slots().is_empty()
    }

    pub(crate) fn is_settled(&self) -> bool {
        self.waiting.is_empty()
    }

    #[inline]
    fn direction(&self, tile: Tile) -> u16 {
        self.sectors.get(Place::of(tile)).map_or(0, |sector| sector.directions.code(tile))
    }

    #[inline]
    fn step_from(&self, tile: Tile) -> Option<Tile> {
        step_by_code(tile, self.direction(tile))
    }

    /// The exact cost from a tile that [is covered](Self::is_covered).
    #[inline]
    pub(crate) fn covered_cost(&self, tile: Tile) -> Option<u64> {
        self.is_covered(tile).then(|| self.exact_cost(tile))?
    }

    #[inline]
    fn exact_cost(&self, tile: Tile) -> Option<u64> {
        let (x, y) = within_sector(tile);
        Some(self.sectors.get(Place::of(tile))?.cost(x, y)).filter(|&cost| cost != UNREACHED)
    }

    /// Lets the field spread over a piece of a sector, given with one of its tiles.
    pub(crate) fn admit(&mut self, bounds: Area, tile: Tile, piece: TileSet, spares: &Spares) {
        let place = Place::of(tile);
        let known = self.sectors.get(place).map_or(TileSet::default(), |sector| sector.admitted);
        if known.union(piece) != known {
            if let Some(sector) = self.sector_mut(bounds, place, spares) {
                sector.admitted = known.union(piece);
            }
        } else if self.is_ready(tile) {
            return;
        }
        let beside = STEPS[..4].iter().map(|&step| place.beside(step)).chain([place]);
        let lowest = beside.filter_map(|place| self.sectors.get(place)).map(|near| near.lowest);
        let due = if place == Place::of(self.goal) { Some(0) } else { lowest.min() };
        self.wake(place, due.unwrap_or(UNREACHED));
    }

    /// Notes that a route leads through a piece that has been admitted.
    pub(crate) fn mark_routed(&mut self, tile: Tile, piece: TileSet) {
        if let Some(sector) = self.sectors.get_mut(Place::of(tile)) {
            sector.routed = sector.routed.union(piece);
        }
    }

    /// The sector at a place, which is added if need be.
    fn sector_mut(&mut self, bounds: Area, place: Place, spares: &Spares) -> Option<&mut Sector> {
        if self.sectors.get(place).is_none() {
            self.sectors.insert(bounds, place, spares);
            self.sector_bytes += self.sectors.get(place)?.bytes();
        }
        self.sectors.get_mut(place)
    }

    fn wake(&mut self, place: Place, due: u64) {
        if due != UNREACHED
            && let Some(slot) = self.sectors.slot_mut(place).filter(|slot| due < slot.due)
        {
            slot.due = due;
            self.waiting.push(Reverse((due, place)));
        }
    }

    /// Sweeps the cheapest waiting sector, if there is one, and returns the work that took.
    pub(crate) fn sweep_next(&mut self, costs: &CostMap) -> Option<u32> {
        let (place, bytes_before) = loop {
            let Reverse((due, place)) = self.waiting.pop()?;
            if let Some(slot) = self.sectors.slot_mut(place).filter(|slot| slot.due == due) {
                slot.due = UNREACHED;
                break (place, slot.sector.bytes());
            }
        };
        let swept = lanes::run(Wave { costs, sectors: &mut self.sectors, place, goal: self.goal });
        let bytes = self.sectors.get(place).map_or(0, Sector::bytes);
        self.sector_bytes = (self.sector_bytes + bytes).saturating_sub(bytes_before);
        // One mask for all eight, as a branch for each would be mispredicted often.
        let gains = swept.gains.iter().rev();
        let mut gaining = gains.fold(0, |bits, &gain| bits + bits + u8::from(gain != UNREACHED));
        while gaining != 0 {
            let step = gaining.trailing_zeros() as usize;
            gaining &= gaining - 1;
            self.wake(place.beside(STEPS[step]), swept.gains[step]);
        }
        Some(swept.work)
    }

    /// Whether its sectors lie within `bounds`, and every step leads to a cheaper tile, so that no
    /// route goes round in a circle. Edits may have outdated it, so it is not compared with the map.
    pub(crate) fn is_sound(&self, bounds: Area) -> bool {
        let descends = |tile: Tile| match (self.exact_cost(tile), self.step_from(tile)) {
            (Some(0), None) => tile == self.goal,
            (cost, Some(next)) => self.exact_cost(next).is_some_and(|rest| Some(rest) < cost),
            (_, None) => true,
        };
        let slots = self.sectors.slots();
        self.sectors.is_sound(bounds)
            && self.sector_bytes < usize::MAX / 4
            && slots.iter().all(|slot| slot.sector.is_sound())
            && slots.iter().all(|slot| slot.place.area().tiles().all(descends))
    }

    /// Whether an edit within `area` is in or beside one of its sectors.
    pub(crate) fn is_touched_by(&self, area: Area) -> bool {
        Place::under(area.grown(1)).any(|place| self.sectors.get(place).is_some())
    }

    /// Whether an edit within `area` has blocked one of the field's steps, or made one dearer.
    pub(crate) fn is_broken_by(&self, costs: &CostMap, area: Area) -> bool {
        let is_wrong = |tile: Tile| {
            let Some(cost) = self.exact_cost(tile) else { return false };
            let Some(next) = self.step_from(tile) else { return !costs.is_open(tile) };
            let onwards = step_cost(costs, tile, next).zip(self.exact_cost(next));
            onwards.is_none_or(|(step, rest)| step + rest > cost)
        };
        let reach = area.grown(1).intersection(costs.bounds());
        Place::under(reach)
            .filter(|&place| self.sectors.get(place).is_some())
            .any(|place| place.area().intersection(reach).tiles().any(is_wrong))
    }
}

#[inline]
fn step_by_code(tile: Tile, code: u16) -> Option<Tile> {
    let &(across, down) = STEPS.get(usize::from(code).wrapping_sub(1))?;
    Some(tile.offset(across, down))
}
