//! The shared fields: who holds them, which to build next and which to forget.

use std::collections::BTreeMap;
use std::sync::Arc;

use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;
use warband_digest::Digested;
use warband_grid::{Area, CostMap, Tile};

use crate::builder::{Breadth, Builder, Request};
use crate::chart::{Chart, Survey};
use crate::ground::Place;
use crate::indexes::{ByGoal, Unheld};
use crate::spares::Spares;
use crate::{Field, PortalGraph};

/// A budget is split between fields only in shares of at least this, which is worth a thread.
const SMALLEST_SHARE: u32 = 30_000;
/// The most fields that are built side by side.
const MOST_SHARES: usize = 32;
/// The most fields that die of age at a time.
const MOST_EXPIRING: usize = 64;

/// Names a field of a [`FlowFields`]. Once the field is evicted, its id names nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct FieldId {
    slot: u32,
    generation: u32,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Entry {
    map: usize,
    holders: u32,
    /// Its key in `unheld`, while it has no holders.
    released: u64,
    /// The `age` of the pool then.
    released_at: u32,
    /// Whether the map has eased since it was begun.
    outdated: bool,
    builder: Arc<Digested<Builder>>,
}

/// A field that is being worked on, and where it has found new rooms.
type Job = (FieldId, Entry, Vec<Place>);

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
struct Slot {
    generation: u32,
    entry: Option<Entry>,
}

/// Flow fields over any number of maps, shared by goal and built under a budget.
///
/// The caller numbers its maps from 0. Clones share their fields until one of them changes.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct FlowFields {
    cache_bytes: u64,
    bytes: usize,
    slots: Vec<Slot>,
    free_slots: Vec<u32>,
    by_goal: ByGoal,
    /// Numbers requests and releases in the order they came.
    clock: u64,
    /// The fields that have requests, by their oldest.
    busy: BTreeMap<u64, FieldId>,
    unheld: Unheld,
    /// How often it has [grown older](Self::grow_older).
    age: u32,
    charts: BTreeMap<usize, Digested<Chart>>,
    #[serde(skip)]
    graphs: BTreeMap<usize, Arc<PortalGraph>>,
    #[serde(skip)]
    spares: Spares,
}

impl FlowFields {
    /// Fields that nobody holds are kept while all fields together take at most `cache_bytes`.
    pub fn new(cache_bytes: usize) -> Self {
        Self::with_cache_of(cache_bytes as u64)
    }

    /// The same with a limit that is one number on every platform, however large.
    pub fn with_cache_of(cache_bytes: u64) -> Self {
        Self {
            cache_bytes,
            bytes: 0,
            slots: Vec::new(),
            free_slots: Vec::new(),
            by_goal: ByGoal::default(),
            clock: 0,
            busy: BTreeMap::new(),
            unheld: Unheld::default(),
            age: 0,
            charts: BTreeMap::new(),
            graphs: BTreeMap::new(),
            spares: Spares::default(),
        }
    }

    /// Builds all of a map's portal graph. Otherwise [`Self::work`] builds the parts that routes come
    /// to, within its budget. Graphs are not serialized, so call this again after deserializing.
    pub fn prepare(&mut self, map: usize, costs: &CostMap) {
        self.charts.insert(map, Digested::new(Chart::Whole));
        self.rebuild_graph(map, costs);
    }

    /// After deserializing, builds as much of a map's portal graph as there was.
    #[doc(hidden)]
    pub fn rebuild_graph(&mut self, map: usize, costs: &CostMap) {
        let (Some(chart), bounds) = (self.charts.get(&map), costs.bounds()) else { return };
        let graph = self.graphs.entry(map).or_insert_with(|| PortalGraph::blank(bounds).into());
        let charted = Place::under(bounds).filter(|&place| chart.holds(bounds, place));
        charted.for_each(|place| _ = graph.room(costs, place));
    }

    /// The portal graph of a prepared map.
    pub fn portal_graph(&self, map: usize) -> Option<&PortalGraph> {
        self.graphs.get(&map).map(Arc::as_ref)
    }

    /// Holds the field to a goal until [`Self::release`]. A new field has no tile ready.
    pub fn acquire(&mut self, map: usize, goal: Tile) -> FieldId {
        let id =
            self.by_goal.0.get(&(map, goal)).copied().unwrap_or_else(|| self.insert(map, goal));
        if let Some(entry) = self.entry_mut(id) {
            entry.holders += 1;
            if let (1, released) = (entry.holders, entry.released) {
                self.unheld.remove(released);
                self.refresh(id);
            }
        }
        id
    }

    /// Undoes one [`Self::acquire`]. With the last holder go the field's requests, and the field
    /// too if nothing of it is built.
    pub fn release(&mut self, id: FieldId) {
        let (now, age) = (self.tick(), self.age);
        let Some(entry) = self.entry_mut(id).filter(|entry| entry.holders > 0) else { return };
        entry.holders -= 1;
        if entry.holders > 0 {
            return;
        }
        (entry.released, entry.released_at) = (now, age);
        let is_blank = entry.builder.field.is_blank();
        self.edit(id, Builder::drop_requests);
        if is_blank {
            self.forget(id);
        } else {
            self.unheld.push(now, id);
        }
        self.evict();
    }

    /// As [`Self::release`], for a field that is not worth keeping once nobody holds it.
    #[doc(hidden)]
    pub fn discard(&mut self, id: FieldId) {
        self.release(id);
        if let Some(released) = self.entry(id).filter(|it| it.holders == 0).map(|it| it.released) {
            self.unheld.remove(released);
            self.forget(id);
        }
    }

    /// Asks that a held field have a short way from a tile. It costs little if the tile
    /// [is covered](Field::is_covered) or was asked for.
    /// A tile with no way to the goal is dropped without a search.
    pub fn cover(&mut self, id: FieldId, from: Tile) {
        self.cover_with(id, from, Breadth::Broad);
    }

    /// As [`Self::cover`], with less of a margin.
    #[doc(hidden)]
    pub fn cover_with(&mut self, id: FieldId, start: Tile, breadth: Breadth) {
        if self.entry(id).is_some_and(|entry| entry.holders > 0 && entry.builder.lacks(start)) {
            let number = self.tick();
            self.edit(id, |builder, spares| {
                builder.ask(Request { number, start, breadth }, spares)
            });
        }
    }

    /// Counts a tick, and forgets the fields that nobody has held for more than `lifetime` of them.
    /// The state then follows what is in use, and not how long a game has run.
    pub fn grow_older(&mut self, lifetime: u32) {
        self.age = self.age.wrapping_add(1);
        for _ in 0..MOST_EXPIRING {
            let oldest = self.unheld.oldest().and_then(|id| self.entry(id));
            if oldest.is_none_or(|entry| self.age.wrapping_sub(entry.released_at) <= lifetime) {
                break;
            }
            self.unheld.pop_oldest().into_iter().for_each(|id| self.forget(id));
        }
    }

    /// Whether a request to [cover](Self::cover) this very tile waits or is in progress.
    pub fn is_pending(&self, id: FieldId, from: Tile) -> bool {
        self.entry(id).is_some_and(|entry| entry.builder.is_asked(from))
    }

    /// Builds for the oldest requests, and returns the work spent.
    ///
    /// A unit of work is about one tile of a sweep, or 7 ns. A step that has begun is finished, so
    /// any budget above 0 makes progress, and a field can overrun its share by one step: the sweep
    /// of a sector, or the laying out of a route. A request that edits have sent back three
    /// times gets twice its share, and twice that after each further setback, so that none starves.
    /// Large budgets use the current rayon pool.
    pub fn work<'a>(&mut self, budget: u32, maps: &(impl Fn(usize) -> &'a CostMap + Sync)) -> u32 {
        let mut spent = 0u32;
        while spent < budget && !self.busy.is_empty() {
            spent = spent.saturating_add(self.share_out(budget - spent, maps));
        }
        self.evict();
        spent
    }

    /// How many requests wait or are in progress.
    pub fn pending(&self) -> usize {
        let busy = self.busy.values().filter_map(|&id| self.entry(id));
        busy.map(|entry| entry.builder.pending()).sum()
    }

    /// The bytes that all fields take, held or not.
    pub fn memory(&self) -> usize {
        self.bytes
    }

    /// A field that is held or still cached.
    #[inline]
    pub fn get(&self, id: FieldId) -> Option<&Field> {
        self.entry(id).map(|entry| &entry.builder.field)
    }

    /// Reports that the weights within `nodes` are now those of `costs`. Call it for every edit
    /// before the next [`Self::work`].
    ///
    /// A field with a step that is now blocked or dearer is emptied, and its holders must cover
    /// again. If the edit `eased` anything, the map's other fields stay usable but are outdated:
    /// see [`Self::refresh`].
    pub fn terrain_changed(&mut self, map: usize, costs: &CostMap, nodes: Area, eased: bool) {
        let nodes = nodes.intersection(costs.bounds());
        if let Some(graph) = self.graphs.get_mut(&map) {
            Arc::make_mut(graph).update(costs, nodes);
        }
        for slot in 0..self.slots.len() {
            let id = FieldId { slot: slot as u32, generation: self.slots[slot].generation };
            let Some(entry) = self.entry_mut(id).filter(|entry| entry.map == map) else { continue };
            entry.outdated |= eased && !entry.builder.field.is_blank();
            if entry.builder.field.is_broken_by(costs, nodes) {
                self.empty(id);
            } else if entry.builder.pending() > 0 {
                self.edit(id, |builder, spares| builder.reconsider(nodes, spares));
            }
        }
    }

    /// Empties a field if it is outdated, so that the next cover finds any better way. Acquiring a
    /// field that nobody holds does the same.
    pub fn refresh(&mut self, id: FieldId) {
        if self.entry(id).is_some_and(|entry| entry.outdated) {
            self.empty(id);
        }
    }

    /// Whether fields that were deserialized can go on over these maps without a panic or an endless
    /// loop. All that were only ever used on them can, but sound ones may lead the wrong way if they
    /// were tampered with. `maps` gives `None` for a number that names no map.
    ///
    /// It takes time in proportion to the fields' size.
    pub fn is_sound<'a>(&self, maps: &impl Fn(usize) -> Option<&'a CostMap>) -> bool {
        let is_sound = |Entry { map, holders, builder, .. }: &Entry| {
            *holders < u32::MAX / 2
                && (*holders > 0 || builder.pending() == 0)
                && maps(*map).is_some_and(|costs| builder.is_sound(costs.bounds()))
        };
        let mut free_slots = self.free_slots.clone();
        free_slots.sort_unstable();
        let vacant = (0..).zip(&self.slots).filter(|(_, slot)| slot.entry.is_none());
        let goal_of = |id| self.entry(id).map(|entry| (entry.map, entry.builder.field.goal()));
        self.clock < u64::MAX / 2
            && self.bytes < usize::MAX / 2
            && self.slots.iter().flat_map(|slot| &slot.entry).all(is_sound)
            && vacant.map(|(number, _)| number).eq(free_slots)
            && self.by_goal.0.iter().all(|(&goal, &id)| goal_of(id) == Some(goal))
            && self.unheld.ids().all(|id| self.entry(id).is_some_and(|entry| entry.holders == 0))
    }

    /// Grants equal shares to the fields with the oldest requests. The shares depend on the budget
    /// alone, never on the number of threads.
    fn share_out<'a>(&mut self, budget: u32, maps: &(impl Fn(usize) -> &'a CostMap + Sync)) -> u32 {
        let mut jobs = SmallVec::<[_; MOST_SHARES]>::new();
        for _ in 0..((budget / SMALLEST_SHARE) as usize).clamp(1, MOST_SHARES) {
            let Some((_, id)) = self.busy.pop_first() else { break };
            let Some(map) = self.entry(id).map(|entry| entry.map) else { continue };
            self.charts.entry(map).or_default();
            self.graphs.entry(map).or_insert_with(|| PortalGraph::blank(maps(map).bounds()).into());
            jobs.extend(
                self.slots[id.slot as usize].entry.take().map(|entry| (id, entry, Vec::new())),
            );
        }
        let bytes = |jobs: &[Job]| -> usize {
            jobs.iter().map(|(_, entry, _)| entry.builder.field.bytes()).sum()
        };
        let (bytes_before, share) = (bytes(&jobs), budget / jobs.len().max(1) as u32);
        let advance = |(_, Entry { map, builder, .. }, found): &mut Job| {
            let survey = Survey::new(maps(*map), &self.graphs[map], &self.charts[map]);
            let work = Arc::make_mut(builder).advance(&survey, &self.spares, share);
            *found = survey.into_found();
            u64::from(work)
        };
        let spent: u64 = if jobs.len() > 1 && rayon::current_num_threads() > 1 {
            jobs.par_iter_mut().map(advance).sum()
        } else {
            jobs.iter_mut().map(advance).sum()
        };
        self.bytes = (self.bytes + bytes(&jobs)).saturating_sub(bytes_before);
        for (id, entry, found) in jobs {
            for place in found {
                self.charts.entry(entry.map).or_default().add(maps(entry.map).bounds(), place);
            }
            self.busy.extend(entry.builder.oldest_request().map(|number| (number, id)));
            self.slots[id.slot as usize].entry = Some(entry);
        }
        spent.try_into().unwrap_or(u32::MAX)
    }

    fn tick(&mut self) -> u64 {
        self.clock += 1;
        self.clock
    }

    #[inline]
    fn entry(&self, id: FieldId) -> Option<&Entry> {
        let slot = self.slots.get(id.slot as usize)?;
        slot.entry.as_ref().filter(|_| slot.generation == id.generation)
    }

    fn entry_mut(&mut self, id: FieldId) -> Option<&mut Entry> {
        entry_in(&mut self.slots, id)
    }

    fn insert(&mut self, map: usize, goal: Tile) -> FieldId {
        let reused = self.free_slots.pop().filter(|&slot| (slot as usize) < self.slots.len());
        let number = reused.unwrap_or_else(|| {
            self.slots.push(Slot::default());
            self.slots.len() as u32 - 1
        });
        let (slot, builder) = (&mut self.slots[number as usize], self.spares.blank_builder(goal));
        self.bytes += builder.field.bytes();
        slot.entry =
            Some(Entry { map, holders: 0, released: 0, released_at: 0, outdated: false, builder });
        let id = FieldId { slot: number, generation: slot.generation };
        self.by_goal.0.insert((map, goal), id);
        id
    }

    /// Changes a builder, and keeps the queue and the count of bytes in step with it.
    fn edit(&mut self, id: FieldId, change: impl FnOnce(&mut Builder, &Spares)) {
        let Some(entry) = entry_in(&mut self.slots, id) else { return };
        let builder = Arc::make_mut(&mut entry.builder);
        let (bytes_before, oldest_before) = (builder.field.bytes(), builder.oldest_request());
        change(builder, &self.spares);
        let (bytes, oldest) = (builder.field.bytes(), builder.oldest_request());
        self.bytes = (self.bytes + bytes).saturating_sub(bytes_before);
        if oldest != oldest_before {
            oldest_before.and_then(|number| self.busy.remove(&number));
            self.busy.extend(oldest.map(|number| (number, id)));
        }
    }

    fn empty(&mut self, id: FieldId) {
        self.edit(id, Builder::empty);
        if let Some(entry) = self.entry_mut(id) {
            entry.outdated = false;
        }
    }

    fn evict(&mut self) {
        while self.bytes as u64 > self.cache_bytes
            && let Some(id) = self.unheld.pop_oldest()
        {
            self.forget(id);
        }
    }

    fn forget(&mut self, id: FieldId) {
        let Some(slot) = self.slots.get_mut(id.slot as usize) else { return };
        let Some(Entry { map, builder, .. }) = slot.entry.take() else { return };
        slot.generation = slot.generation.wrapping_add(1);
        self.free_slots.push(id.slot);
        self.by_goal.0.remove(&(map, builder.field.goal()));
        self.bytes = self.bytes.saturating_sub(builder.field.bytes());
        self.spares.keep_builder(builder);
    }
}

fn entry_in(slots: &mut [Slot], id: FieldId) -> Option<&mut Entry> {
    let slot = slots.get_mut(id.slot as usize)?;
    slot.entry.as_mut().filter(|_| slot.generation == id.generation)
}
