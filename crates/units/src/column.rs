//! Struct-of-arrays storage, indexed by id.
//!
//! An id is a row number in its low bits, and above them a count of the row's earlier occupants.
//! So a look-up is one index, rows are reused, and ids are not.

use std::num::NonZeroU64;
use std::ops::{Index, IndexMut};

use prefetch_index::prefetch_index;
use serde::{Deserialize, Serialize};
use warband_model::limits::MAX_UNITS;
use warband_model::{SquadId, UnitId};

use crate::facts::can_count_on;

const ROWS: u64 = MAX_UNITS.next_power_of_two() as u64;

/// A loop over scattered rows has the memory of its item this far on fetched, which is about as long
/// as that takes. See [`Column::prefetch`].
pub const LOOK_AHEAD: usize = 6;

/// Has the processor start to fetch a value that will soon be read. It changes nothing.
#[inline(always)]
pub fn prefetch<T>(value: &T) {
    prefetch_row(std::slice::from_ref(value), 0);
}

#[inline(always)]
fn prefetch_row<T>(rows: &[T], row: usize) {
    const CACHE_LINE: usize = 64;
    // Seen from an empty slice of bytes, an address is an index.
    let (origin, size): (&[u8], _) = (&[], size_of::<T>());
    let start = rows.as_ptr().wrapping_add(row).addr().wrapping_sub(origin.as_ptr().addr());
    let last = (size > CACHE_LINE / 2).then(|| size - 1);
    for offset in (0..size).step_by(CACHE_LINE).chain(last) {
        prefetch_index(origin, start.wrapping_add(offset));
    }
}

/// An id that names a row.
pub trait Key: Copy {
    /// Its place in every column.
    fn row(self) -> usize;
}

/// A unit's row alone. It is half the size of an id, but good only until the unit is gone.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Row(u32);

impl Row {
    /// The row that a key names.
    #[inline]
    pub fn of(key: impl Key) -> Self {
        Self(key.row() as u32)
    }
}

impl Key for Row {
    #[inline]
    fn row(self) -> usize {
        self.0 as usize
    }
}

impl Key for UnitId {
    #[inline]
    fn row(self) -> usize {
        self.index()
    }
}

impl Key for SquadId {
    #[inline]
    fn row(self) -> usize {
        (self.number() % ROWS) as usize
    }
}

impl Key for usize {
    #[inline]
    fn row(self) -> usize {
        self
    }
}

/// One value for each row. A row keeps its last value after its unit is gone.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Column<T>(Vec<T>);

impl<T> Default for Column<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T: Clone> Column<T> {
    /// Sets a row, which may be new.
    pub fn put(&mut self, key: impl Key, value: T) {
        if self.0.len() <= key.row() {
            self.0.resize(key.row() + 1, value);
        } else {
            self[key] = value;
        }
    }
}

impl<T> Column<T> {
    /// A row, unless the column has not grown to it yet.
    #[inline]
    pub fn get(&self, key: impl Key) -> Option<&T> {
        self.0.get(key.row())
    }

    /// Has the processor start to fetch a row that will soon be read. Large games do not fit the
    /// cache, and would otherwise wait for one row after another.
    #[inline(always)]
    pub fn prefetch(&self, key: impl Key) {
        prefetch_row(&self.0, key.row());
    }

    /// Every row, to write to.
    #[inline]
    pub fn rows_mut(&mut self) -> &mut [T] {
        &mut self.0
    }

    /// Every row.
    #[inline]
    pub fn rows(&self) -> &[T] {
        &self.0
    }
}

impl<T, K: Key> Index<K> for Column<T> {
    type Output = T;

    #[inline]
    fn index(&self, key: K) -> &T {
        &self.0[key.row()]
    }
}

impl<T, K: Key> IndexMut<K> for Column<T> {
    #[inline]
    fn index_mut(&mut self, key: K) -> &mut T {
        &mut self.0[key.row()]
    }
}

/// Hands out the numbers of ids.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Roster {
    /// One more than the number of each row's occupant, which halves their size.
    rows: Vec<Option<NonZeroU64>>,
    /// The next number of each vacant row.
    vacant: Vec<u64>,
}

impl Roster {
    pub fn len(&self) -> usize {
        self.rows.len() - self.vacant.len()
    }

    /// The number of rows, unless one is not either filled or vacant, once and by its own number.
    pub fn sound_rows(&self) -> Option<usize> {
        let mut is_claimed = vec![false; self.rows.len()];
        for number in self.iter().chain(self.vacant.iter().copied()) {
            let was_claimed =
                std::mem::replace(is_claimed.get_mut((number % ROWS) as usize)?, true);
            (!was_claimed && can_count_on(number)).then_some(())?;
        }
        let is_sound = !is_claimed.contains(&false)
            && self.iter().all(|number| self.contains(number))
            && self.len() <= MAX_UNITS;
        is_sound.then_some(self.rows.len())
    }

    pub fn enrol(&mut self) -> u64 {
        let number = self.vacant.pop().unwrap_or_else(|| {
            self.rows.push(None);
            self.rows.len() as u64 - 1
        });
        self.rows[(number % ROWS) as usize] = NonZeroU64::new(number + 1);
        number
    }

    pub fn retire(&mut self, number: u64) {
        self.rows[(number % ROWS) as usize] = None;
        self.vacant.push(number + ROWS);
    }

    #[inline]
    pub fn contains(&self, number: u64) -> bool {
        self.in_row((number % ROWS) as usize) == Some(number)
    }

    #[inline]
    pub fn in_row(&self, row: usize) -> Option<u64> {
        self.rows.get(row)?.map(|number| number.get() - 1)
    }

    #[inline(always)]
    pub fn prefetch(&self, key: impl Key) {
        prefetch_row(&self.rows, key.row());
    }

    pub fn iter(&self) -> impl Iterator<Item = u64> + '_ {
        self.rows.iter().flatten().map(|number| number.get() - 1)
    }
}
