//! Every unit's berth, in one table of tiles for each layer.

use serde::{Deserialize, Serialize};
use warband_grid::{Area, Tile};
use warband_melee::{Table, outbids};
use warband_model::{Layer, UnitId};
use warband_units::{Column, Key, World};

use crate::fighter::{Berth, TilePurpose};

/// Units without a layer pass through each other, but still work from a tile each.
fn table_of(layer: Option<Layer>) -> usize {
    layer.map_or(0, |layer| usize::from(layer.0) + 1)
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Entry {
    holder: UnitId,
    layer: Option<Layer>,
    berth: Berth,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Berths {
    entries: Column<Option<Entry>>,
    /// A copy that stays in the cache.
    #[serde(skip)]
    purposes: Column<Option<TilePurpose>>,
    #[serde(skip)]
    tables: Vec<Table<UnitId>>,
}

impl Berths {
    pub fn rebuild_tables(&mut self) {
        self.tables.clear();
        (0..self.entries.rows().len()).for_each(|row| self.purposes.put(row, None));
        let entries: Vec<Entry> = self.entries.rows().iter().flatten().copied().collect();
        entries.into_iter().for_each(|entry| self.enter(entry));
    }

    /// Makes a row for a new unit. Its last occupant must have been released.
    pub fn enrol(&mut self, unit: UnitId) {
        self.entries.put(unit, None);
        self.purposes.put(unit, None);
    }

    #[inline]
    pub fn of(&self, unit: UnitId) -> Option<&Berth> {
        self.entries[unit].as_ref().map(|entry| &entry.berth)
    }

    #[inline]
    pub fn purpose_of(&self, unit: UnitId) -> Option<TilePurpose> {
        self.purposes[unit]
    }

    pub fn iter(&self) -> impl Iterator<Item = (UnitId, &Berth)> {
        self.entries.rows().iter().flatten().map(|entry| (entry.holder, &entry.berth))
    }

    /// Who holds a tile on a unit's layer.
    #[inline]
    pub fn holder(&self, world: &World, unit: UnitId, tile: Tile) -> Option<UnitId> {
        self.tables.get(table_of(world.units().body[unit].layer))?.holder(tile)
    }

    /// Whether nobody else holds any of a place.
    #[inline]
    pub fn is_free(&self, world: &World, unit: UnitId, place: Area) -> bool {
        let table = self.tables.get(table_of(world.units().body[unit].layer));
        table.is_none_or(|table| table.can_take(unit, place, |_| false))
    }

    /// Whether a unit that is `distance` tiles from a place can have it to strike from. One that
    /// stands on it has a distance of `None`, and beats anyone who does not.
    #[inline]
    pub fn can_win(&self, world: &World, unit: UnitId, place: Area, distance: Option<f32>) -> bool {
        let body = &world.units().body[unit];
        let gives_way = |holder: UnitId| {
            let (Some(berth), position) = (self.of(holder), world.units().position[holder]) else {
                return true;
            };
            let is_ally =
                || world.relations().allies(body.team).contains(world.units().body[holder].team);
            berth.purpose == TilePurpose::Wait && is_ally()
                || !berth.holds(position)
                    && distance.is_none_or(|own| outbids(own, position.distance(berth.spot)))
        };
        self.tables
            .get(table_of(body.layer))
            .is_none_or(|table| table.can_take(unit, place, gives_way))
    }

    /// Gives a unit a berth. Those who lose theirs to it find out at their next review.
    #[inline]
    pub fn take(&mut self, world: &World, holder: UnitId, berth: Berth) {
        match &mut self.entries[holder] {
            Some(entry) if entry.berth.place == berth.place => {
                (entry.berth, self.purposes[holder]) = (berth, Some(berth.purpose))
            }
            _ => self.enter(Entry { holder, layer: world.units().body[holder].layer, berth }),
        }
    }

    #[inline]
    pub fn release(&mut self, unit: impl Key) {
        if self.purposes.get(unit).is_some_and(Option::is_some)
            && let Some(entry) = self.entries[unit].take()
        {
            self.purposes[unit] = None;
            self.tables[table_of(entry.layer)].release(entry.holder);
        }
    }

    fn enter(&mut self, entry: Entry) {
        let table = table_of(entry.layer);
        self.tables.resize_with(self.tables.len().max(table + 1), Table::default);
        self.tables[table].take(entry.holder, entry.berth.place, |loser| {
            (self.entries[loser], self.purposes[loser]) = (None, None)
        });
        self.entries[entry.holder] = Some(entry);
        self.purposes[entry.holder] = Some(entry.berth.purpose);
    }
}
