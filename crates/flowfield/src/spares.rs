//! The memory that emptied fields and finished searches leave, kept for the next.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::route::RouteSearch;
use crate::sector::Sector;

/// About 6 MB.
const MOST_SECTORS: usize = 8192;
const MOST_SEARCHES: usize = 32;

/// Nothing is read from a spare, so neither what is here nor which thread takes it changes a result.
#[derive(Debug, Default)]
pub(crate) struct Spares {
    sectors: Mutex<Vec<Arc<Sector>>>,
    #[expect(clippy::vec_box, reason = "the boxes are what is reused")]
    searches: Mutex<Vec<Box<RouteSearch>>>,
}

/// A snapshot has no use for them.
impl Clone for Spares {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl Spares {
    pub fn empty_sector(&self) -> Arc<Sector> {
        let Some(mut sector) = lock(&self.sectors).pop() else { return Arc::new(Sector::EMPTY) };
        *Arc::make_mut(&mut sector) = Sector::EMPTY;
        sector
    }

    /// Keeps those that no snapshot shares.
    pub fn keep_sectors(&self, sectors: impl Iterator<Item = Arc<Sector>>) {
        let mut kept = lock(&self.sectors);
        let room = MOST_SECTORS - kept.len();
        kept.extend(sectors.filter(|sector| Arc::strong_count(sector) == 1).take(room));
    }

    /// A search that has yet to [begin](RouteSearch::begin).
    pub fn search(&self) -> Box<RouteSearch> {
        lock(&self.searches).pop().unwrap_or_default()
    }

    pub fn keep_search(&self, search: Box<RouteSearch>) {
        let mut kept = lock(&self.searches);
        if kept.len() < MOST_SEARCHES && !search.is_vast() {
            kept.push(search);
        }
    }
}

fn lock<T>(list: &Mutex<T>) -> MutexGuard<'_, T> {
    list.lock().unwrap_or_else(PoisonError::into_inner)
}
