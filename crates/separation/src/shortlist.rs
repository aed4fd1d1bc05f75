//! Picking items out without a branch, for where the processor could not predict one.

use std::ops::{Deref, DerefMut};

use wide::u32x4;

use crate::points::LANES;

/// For each mask of four bits, the lanes that are set, and how many those are.
const SET_LANES: ([u32x4; 16], [u8; 16]) = {
    let (mut lanes, mut counts, mut mask) = ([u32x4::ZERO; 16], [0; 16], 0);
    while mask < 16 {
        let (mut set, mut rest) = ([0; LANES], mask as u32);
        while rest != 0 {
            set[counts[mask] as usize] = rest.trailing_zeros();
            counts[mask] += 1;
            rest &= rest - 1;
        }
        lanes[mask] = u32x4::from_array(set);
        mask += 1;
    }
    (lanes, counts)
};

/// A list to which every candidate is written, though only some are counted.
#[derive(Clone, Debug, Default)]
pub struct Shortlist<T> {
    slots: Vec<T>,
    count: usize,
}

/// Appends to a [`Shortlist`], with the count in a register until it is dropped.
pub struct Writer<'a, T> {
    slots: &'a mut [T],
    count: usize,
    total: &'a mut usize,
}

impl<T: Copy + Default> Shortlist<T> {
    /// Empties it, and makes room for `most` items.
    #[inline]
    pub fn refill(&mut self, most: usize) -> Writer<'_, T> {
        self.count = 0;
        self.append(most)
    }

    /// Makes room for `most` more items.
    #[inline]
    pub fn append(&mut self, most: usize) -> Writer<'_, T> {
        if self.slots.len() < self.count + most + LANES {
            self.grow(self.count + most + LANES);
        }
        Writer { slots: &mut self.slots, count: self.count, total: &mut self.count }
    }

    /// The items four at a time, with `filler` in the spare lanes.
    #[inline]
    pub fn fours(&mut self, filler: T) -> &[[T; LANES]] {
        self.append(0);
        self.slots[self.count..][..LANES].fill(filler);
        self.slots[..self.count.next_multiple_of(LANES)].as_chunks().0
    }

    /// Keeps the items that pass a test, which may change them.
    #[inline(always)]
    pub fn retain(&mut self, mut is_kept: impl FnMut(&mut T) -> bool) {
        let (slots, mut count) = (&mut self.slots[..self.count], 0);
        for index in 0..slots.len() {
            let mut item = slots[index];
            let is_kept = is_kept(&mut item);
            slots[count] = item;
            count += usize::from(is_kept);
        }
        self.count = count;
    }

    #[cold]
    fn grow(&mut self, slots: usize) {
        self.slots.resize(slots.next_power_of_two(), T::default());
    }
}

impl<T> Deref for Shortlist<T> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        &self.slots[..self.count]
    }
}

impl<T> DerefMut for Shortlist<T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.slots[..self.count]
    }
}

impl<T> Writer<'_, T> {
    /// How many items the list has.
    #[inline(always)]
    pub(crate) fn len(&self) -> usize {
        self.count
    }

    /// Adds an item, if it is to be kept.
    #[inline(always)]
    pub fn push_if(&mut self, is_kept: bool, item: T) {
        self.slots[self.count] = item;
        self.count += usize::from(is_kept);
    }
}

impl Writer<'_, u32> {
    /// Adds those of four numbers from `first` on that have a bit in `mask`.
    #[inline(always)]
    pub fn push_lanes(&mut self, first: u32, mask: u32) {
        let ((lanes, counts), mask) = (&SET_LANES, mask as usize % 16);
        let numbers = lanes[mask] + u32x4::splat(first);
        self.slots[self.count..self.count + LANES].copy_from_slice(numbers.as_array());
        self.count += usize::from(counts[mask]);
    }
}

impl<T> Drop for Writer<'_, T> {
    #[inline]
    fn drop(&mut self) {
        *self.total = self.count;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_holds_what_a_plain_filter_keeps() {
        let (mut list, mut random) = (Shortlist::default(), fastrand::Rng::with_seed(1));
        for fours in (0..40).chain((0..40).rev()) {
            let masks: Vec<u32> = (0..fours).map(|_| random.u32(..16)).collect();
            let mut writer = list.refill(LANES * fours);
            (0..).zip(&masks).for_each(|(four, &mask)| writer.push_lanes(4 * four, mask));
            drop(writer);
            let is_set = |&number: &u32| masks[number as usize / 4] >> (number % 4) & 1 == 1;
            let mut expected: Vec<u32> = (0..4 * fours as u32).filter(is_set).collect();
            assert_eq!(*list, expected);

            list.retain(|number| *number % 3 > 0);
            expected.retain(|number| number % 3 > 0);
            expected.resize(expected.len().next_multiple_of(LANES), u32::MAX);
            assert_eq!(list.fours(u32::MAX).as_flattened(), expected);
        }
    }
}
