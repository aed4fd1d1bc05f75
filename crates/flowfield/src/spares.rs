//! The memory that emptied fields and finished searches leave, kept for the next.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use warband_digest::Digested;
use warband_grid::Tile;

use crate::builder::Builder;
use crate::route::RouteSearch;
use crate::sector::Sector;

/// About 6 MB.
const MOST_SECTORS: usize = 8192;
const MOST_BUILDERS: usize = 256;
const MOST_SEARCHES: usize = 32;

/// Nothing is read from a spare, so neither what is here nor which thread takes it changes a result.
#[derive(Debug, Default)]
pub(crate) struct Spares {
    sectors: Mutex<Vec<Arc<Digested<Sector>>>>,
    /// With no lists.
    blank_builders: Mutex<Vec<Arc<Digested<Builder>>>>,
    /// With nothing in their lists.
    emptied_builders: Mutex<Vec<Builder>>,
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
    pub fn empty_sector(&self) -> Arc<Digested<Sector>> {
        let Some(mut sector) = lock(&self.sectors).pop() else {
            return Arc::new(Digested::new(Sector::EMPTY));
        };
        **Arc::make_mut(&mut sector) = Sector::EMPTY;
        sector
    }

    /// Keeps those that no snapshot shares.
    pub fn keep_sectors(&self, sectors: impl Iterator<Item = Arc<Digested<Sector>>>) {
        let mut kept = lock(&self.sectors);
        let room = MOST_SECTORS - kept.len();
        kept.extend(sectors.filter(|sector| Arc::strong_count(sector) == 1).take(room));
    }

    pub fn blank_builder(&self, goal: Tile) -> Arc<Digested<Builder>> {
        let Some(mut builder) = lock(&self.blank_builders).pop() else {
            return Arc::new(Digested::new(Builder::new(goal)));
        };
        **Arc::make_mut(&mut builder) = Builder::new(goal);
        builder
    }

    pub fn emptied_builder(&self) -> Option<Builder> {
        lock(&self.emptied_builders).pop()
    }

    /// Takes apart a builder that has no requests, unless a snapshot shares it.
    pub fn keep_builder(&self, mut builder: Arc<Digested<Builder>>) {
        let Some(unshared) = Arc::get_mut(&mut builder) else { return };
        let mut used = std::mem::replace(&mut **unshared, Builder::new(Tile::default()));
        let is_snug = used.field.is_snug();
        used.empty(self);
        if is_snug {
            keep(&self.emptied_builders, used, MOST_BUILDERS);
        }
        keep(&self.blank_builders, builder, MOST_BUILDERS);
    }

    /// A search that has yet to [begin](RouteSearch::begin).
    pub fn search(&self) -> Box<RouteSearch> {
        lock(&self.searches).pop().unwrap_or_default()
    }

    pub fn keep_search(&self, search: Box<RouteSearch>) {
        if !search.is_vast() {
            keep(&self.searches, search, MOST_SEARCHES);
        }
    }
}

fn keep<T>(list: &Mutex<Vec<T>>, spare: T, most: usize) {
    let mut kept = lock(list);
    if kept.len() < most {
        kept.push(spare);
    }
}

fn lock<T>(list: &Mutex<T>) -> MutexGuard<'_, T> {
    list.lock().unwrap_or_else(PoisonError::into_inner)
}
