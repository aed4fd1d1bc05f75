//! Many short sorted lists in one allocation.
//!
//! A list that outgrows its shelf moves to one twice as long, and leaves the old one to the next
//! list that needs it. So an army that marches over new ground allocates nothing.

const SHORTEST: u32 = 4;

#[derive(Clone, Copy, Debug, Default)]
struct Shelf {
    start: u32,
    len: u32,
    /// 0, or a power of two.
    capacity: u32,
}

#[derive(Clone, Debug)]
pub(crate) struct Shelves<T> {
    lists: Vec<Shelf>,
    items: Vec<T>,
    /// For each power of two, the start of the first vacant shelf that long.
    vacant: [Option<u32>; u32::BITS as usize],
    /// For each start of a vacant shelf, over [`SHORTEST`], the next of its length.
    next_vacant: Vec<Option<u32>>,
}

impl<T: Copy> Default for Shelves<T> {
    fn default() -> Self {
        Self::new(0)
    }
}

impl<T: Copy> Shelves<T> {
    pub fn new(lists: usize) -> Self {
        let lists = vec![Shelf::default(); lists];
        Self { lists, items: Vec::new(), vacant: [None; _], next_vacant: Vec::new() }
    }

    #[inline]
    pub fn get(&self, list: usize) -> &[T] {
        let Shelf { start, len, .. } = self.lists[list];
        &self.items[start as usize..][..len as usize]
    }

    #[inline]
    pub fn prefetch(&self, list: usize) {
        self.get(list).iter().step_by(4).for_each(crate::prefetch);
    }

    /// Makes room for about this many items in all, however they come to be spread.
    pub fn reserve(&mut self, items: usize) {
        const SLACK: usize = 8;
        self.items.reserve((SLACK * items).saturating_sub(self.items.len()));
        let starts = self.items.capacity() / SHORTEST as usize;
        self.next_vacant.reserve(starts - self.next_vacant.len());
    }

    /// Puts an item behind all that `go_before` it.
    pub fn insert(&mut self, list: usize, item: T, go_before: impl Fn(&T) -> bool) {
        let mut shelf = self.lists[list];
        if shelf.len == shelf.capacity {
            let capacity = (2 * shelf.capacity).max(SHORTEST);
            let start = self.occupy(capacity, item);
            let old = shelf.start as usize;
            self.items.copy_within(old..old + shelf.len as usize, start as usize);
            self.vacate(shelf);
            (shelf.start, shelf.capacity) = (start, capacity);
        }
        let items = &mut self.items[shelf.start as usize..][..=shelf.len as usize];
        let place = items[..shelf.len as usize].partition_point(go_before);
        items.copy_within(place..shelf.len as usize, place + 1);
        items[place] = item;
        self.lists[list] = Shelf { len: shelf.len + 1, ..shelf };
    }

    pub fn remove(&mut self, list: usize, place: usize) -> T {
        let shelf = &mut self.lists[list];
        let items = &mut self.items[shelf.start as usize..][..shelf.len as usize];
        let item = items[place];
        items.copy_within(place + 1.., place);
        shelf.len -= 1;
        if shelf.len == 0 {
            let shelf = std::mem::take(shelf);
            self.vacate(shelf);
        }
        item
    }

    fn occupy(&mut self, capacity: u32, filler: T) -> u32 {
        let vacant = &mut self.vacant[capacity.ilog2() as usize];
        if let Some(start) = *vacant {
            *vacant = self.next_vacant[(start / SHORTEST) as usize];
            return start;
        }
        let start = self.items.len();
        self.items.resize(start + capacity as usize, filler);
        self.next_vacant.resize(self.items.len() / SHORTEST as usize, None);
        start as u32
    }

    fn vacate(&mut self, Shelf { start, capacity, .. }: Shelf) {
        if let Some(power) = capacity.checked_ilog2() {
            self.next_vacant[(start / SHORTEST) as usize] =
                self.vacant[power as usize].replace(start);
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn a_crowd_that_moves_from_list_to_list_stays_sorted_and_takes_no_more_room() {
        const CROWD: usize = 97;
        let (mut shelves, mut expected) = (Shelves::new(40), vec![BTreeSet::new(); 40]);
        let mut room = Vec::new();
        for list in 0..40_usize {
            for item in (0..CROWD).map(|item| item * 31 % CROWD) {
                shelves.insert(list, item, |&other| other < item);
                expected[list].insert(item);
                if let Some(last) = list.checked_sub(1) {
                    let place = shelves.get(last).binary_search(&item).unwrap();
                    assert_eq!(shelves.remove(last, place), item);
                    expected[last].remove(&item);
                }
                assert!((0..40).all(|list| shelves.get(list).iter().eq(&expected[list])));
            }
            room.push(shelves.items.len());
        }
        assert_eq!(room[1], room[39]);
    }
}
