//! Every unit's attack slot, in one table of tiles for each layer.

use serde::{Deserialize, Serialize};
use warband_melee::{Slot, Table, Tile};
use warband_model::{Layer, UnitId};
use warband_units::{Column, Key, Row, RowSet};

/// Units without a layer pass through each other, but still work from a tile each.
fn table_of(layer: Option<Layer>) -> usize {
    layer.map_or(0, |layer| usize::from(layer.0) + 1)
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Entry {
    holder: UnitId,
    layer: Option<Layer>,
    slot: Slot,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Slots {
    entries: Column<Option<Entry>>,
    /// Those who have an entry. It stays in the cache, where the entries do not.
    #[serde(skip)]
    holders: RowSet,
    #[serde(skip)]
    tables: Vec<Table<Row>>,
}

impl Slots {
    pub fn rebuild_tables(&mut self) {
        let entries: Vec<Entry> = self.entries.rows().iter().flatten().copied().collect();
        entries.into_iter().for_each(|entry| self.enter(entry));
    }

    /// Clears a row, whoever had it.
    pub fn enrol(&mut self, unit: UnitId) {
        self.release(unit);
        self.entries.put(unit, None);
    }

    #[inline]
    pub fn of(&self, unit: impl Key) -> Option<&Slot> {
        self.has_one(unit).then(|| self.entries[unit].as_ref().map(|entry| &entry.slot))?
    }

    #[inline]
    pub fn has_one(&self, unit: impl Key) -> bool {
        self.holders.contains(unit)
    }

    #[inline(always)]
    pub fn prefetch(&self, unit: UnitId) {
        self.entries.prefetch(unit);
    }

    pub fn iter(&self) -> impl Iterator<Item = (UnitId, &Slot)> {
        self.entries.rows().iter().flatten().map(|entry| (entry.holder, &entry.slot))
    }

    /// The rows that have an entry, whether or not the tables are built.
    pub fn filled_rows(&self) -> impl Iterator<Item = usize> {
        (0..self.entries.rows().len()).filter(|&row| self.entries[row].is_some())
    }

    #[inline]
    pub fn holder(&self, layer: Option<Layer>, tile: Tile) -> Option<Row> {
        self.table(layer)?.holder(tile)
    }

    #[inline]
    pub fn table(&self, layer: Option<Layer>) -> Option<&Table<Row>> {
        self.tables.get(table_of(layer))
    }

    /// Gives a unit a slot. Those who lose theirs to it find out at their next review.
    #[inline]
    pub fn take(&mut self, holder: UnitId, layer: Option<Layer>, slot: Slot) {
        match &mut self.entries[holder] {
            Some(entry) if entry.slot.place == slot.place => entry.slot = slot,
            _ => self.enter(Entry { holder, layer, slot }),
        }
    }

    #[inline]
    pub fn release(&mut self, unit: impl Key) {
        if self.has_one(unit)
            && let Some(entry) = self.entries[unit].take()
        {
            self.holders.set(unit, false);
            self.tables[table_of(entry.layer)].release(Row::of(entry.holder));
        }
    }

    fn enter(&mut self, entry: Entry) {
        let table = table_of(entry.layer);
        self.tables.resize_with(self.tables.len().max(table + 1), Table::default);
        self.tables[table].take(Row::of(entry.holder), entry.slot.place, |loser| {
            self.entries[loser] = None;
            self.holders.set(loser, false);
        });
        self.entries[entry.holder] = Some(entry);
        self.holders.set(entry.holder, true);
    }
}
