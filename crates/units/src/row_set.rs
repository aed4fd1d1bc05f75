//! Sets of rows, as bits.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::Key;

const WORD: usize = u64::BITS as usize;

/// A set of rows, read in their order.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct RowSet(Vec<u64>);

impl RowSet {
    /// Puts a row in or takes it out.
    #[inline]
    pub fn set(&mut self, key: impl Key, present: bool) {
        let (word, bit) = (key.row() / WORD, key.row() % WORD);
        if self.0.len() <= word {
            self.grow_to(word);
        }
        self.0[word] = self.0[word] & !(1 << bit) | u64::from(present) << bit;
    }

    /// Keeps the rows for which the first answer is yes, and gives those with a second yes to `others`.
    #[inline]
    pub fn sort_out(&mut self, others: &mut Self, ask: impl Fn(usize) -> [bool; 2]) {
        others.0.resize(self.0.len(), 0);
        for (index, (own, other)) in self.0.iter_mut().zip(&mut others.0).enumerate() {
            let mut words = [0; 2];
            for row in (Rows { index, word: *own }) {
                let [first, second] = ask(row).map(|answer| u64::from(answer) << (row % WORD));
                words = [words[0] | first, words[1] | second];
            }
            [*own, *other] = words;
        }
    }

    /// Whether it has a row.
    #[inline]
    pub fn contains(&self, key: impl Key) -> bool {
        self.0.get(key.row() / WORD).is_some_and(|word| word >> (key.row() % WORD) & 1 == 1)
    }

    /// How many rows it has.
    pub fn count(&self) -> usize {
        self.0.iter().filter(|&&word| word != 0).map(|word| word.count_ones() as usize).sum()
    }

    /// Takes out every row.
    pub fn clear(&mut self) {
        self.0.fill(0);
    }

    /// Makes it hold the rows of another set.
    pub fn copy(&mut self, other: &Self) {
        self.0.clone_from(&other.0);
    }

    /// Puts in the rows of another set.
    pub fn unite(&mut self, other: &Self) {
        self.0.resize(self.0.len().max(other.0.len()), 0);
        self.0.iter_mut().zip(&other.0).for_each(|(own, other)| *own |= other);
    }

    /// Takes out the rows that another set lacks.
    pub fn keep_those_in(&mut self, other: &Self) {
        self.0.truncate(other.0.len());
        self.0.iter_mut().zip(&other.0).for_each(|(own, other)| *own &= other);
    }

    /// Takes out the rows of another set.
    pub fn subtract(&mut self, other: &Self) {
        self.0.iter_mut().zip(&other.0).for_each(|(own, other)| *own &= !other);
    }

    /// Its rows in one of several parts, which follow each other and span about as many rows each.
    #[inline]
    pub fn rows_of_part(&self, part: usize, parts: usize) -> impl Iterator<Item = usize> + '_ {
        let [first, end] = [part, part + 1].map(|part| self.0.len() * part / parts);
        self.rows_of_words(first..end)
    }

    /// About one in every 64 of its rows, evenly spread.
    pub fn sample(&self) -> impl Iterator<Item = usize> + '_ {
        let mut seen = 0;
        self.0.iter().enumerate().filter_map(move |(index, &word)| {
            seen += word.count_ones() as usize;
            seen = seen.checked_sub(WORD)?;
            Rows { index, word }.next()
        })
    }

    /// Its rows.
    #[inline]
    pub fn rows(&self) -> impl Iterator<Item = usize> + '_ {
        self.rows_of_words(0..self.0.len())
    }

    /// Its rows within a range.
    #[inline]
    pub fn rows_in(&self, range: Range<usize>) -> impl Iterator<Item = usize> + '_ {
        let end = range.end.div_ceil(WORD).min(self.0.len());
        self.rows_of_words((range.start / WORD).min(end)..end)
            .filter(move |row| range.contains(row))
    }

    /// Those of its rows whose values in a column pass a test. The test is no branch, so this is the
    /// quick way when it cannot be predicted. It may be asked of other rows too.
    #[inline]
    pub fn rows_that<'a, T>(
        &'a self,
        column: &'a [T],
        passes: impl Fn(&T) -> bool + 'a,
    ) -> impl Iterator<Item = usize> + 'a {
        let words = self.0.iter().zip(column.chunks(WORD)).enumerate();
        words.filter(|&(_, (&word, _))| word != 0).flat_map(move |(index, (word, values))| {
            let passed = values.iter().rfold(0, |bits, value| 2 * bits + u64::from(passes(value)));
            Rows { index, word: word & passed }
        })
    }

    /// Written out, as the compiler makes a slower loop of `flat_map`.
    #[inline(always)]
    fn rows_of_words(&self, words: Range<usize>) -> impl Iterator<Item = usize> + '_ {
        let (mut rows, mut words) = (Rows { index: 0, word: 0 }, words.clone().zip(&self.0[words]));
        std::iter::from_fn(
            #[inline(always)]
            move || {
                while rows.word == 0 {
                    let (index, &word) = words.next()?;
                    rows = Rows { index, word };
                }
                rows.next()
            },
        )
    }

    #[cold]
    fn grow_to(&mut self, word: usize) {
        self.0.resize(word + 1, 0);
    }
}

/// The rows of the word with this index.
struct Rows {
    index: usize,
    word: u64,
}

impl Iterator for Rows {
    type Item = usize;

    #[inline]
    fn next(&mut self) -> Option<usize> {
        let bit = (self.word != 0).then(|| self.word.trailing_zeros())?;
        self.word &= self.word - 1;
        Some(self.index * WORD + bit as usize)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn it_agrees_with_an_ordered_set() {
        let (mut set, mut expected) = (RowSet::default(), BTreeSet::new());
        for step in 0..2000_usize {
            let (row, present) = (step * step % 301, step % 3 != 0);
            set.set(row, present);
            if present {
                expected.insert(row)
            } else {
                expected.remove(&row)
            };
            assert_eq!(set.count(), expected.len());
            let range = step % 200..step % 200 + step % 170;
            assert!(set.rows_in(range.clone()).eq(expected.range(range).copied()));
            let (mut with, mut without) = (RowSet::default(), RowSet::default());
            (0..250_usize).for_each(|row| with.set(row, row % 2 == 0));
            (0..100_usize).for_each(|row| without.set(row, row % 3 == 0));
            let is_left = |&row: &usize| with.contains(row) && !without.contains(row);
            let mut left = RowSet::default();
            left.copy(&set);
            left.keep_those_in(&with);
            left.subtract(&without);
            assert!(left.rows().eq(expected.iter().copied().filter(is_left)));
            assert!((0..3).flat_map(|part| set.rows_of_part(part, 3)).eq(set.rows()));
            assert_eq!(
                set.sample().filter(|row| expected.contains(row)).count(),
                expected.len() / 64
            );
            let is_kept = |row: usize| row % 5 < 2;
            assert!(
                set.rows_that(&Vec::from_iter(0..301), |&row| is_kept(row))
                    .eq(expected.iter().copied().filter(|&row| is_kept(row)))
            );
        }
    }
}
