//! Lanes as plain arrays, for any processor and for costs too large for 16 bits.

use super::{Lanes, Word};
use crate::ground::SIDE;

#[derive(Clone, Copy)]
pub(crate) struct Portable<W>([W; SIDE]);

impl<W: Word> Portable<W> {
    #[inline(always)]
    fn from_fn(lane: impl Fn(usize) -> W) -> Self {
        let mut words = [W::NONE; SIDE];
        for (index, word) in words.iter_mut().enumerate() {
            *word = lane(index);
        }
        Self(words)
    }

    #[inline(always)]
    fn mask(is_set: impl Fn(usize) -> bool) -> Self {
        Self::from_fn(|lane| if is_set(lane) { W::NONE } else { 0.into() })
    }

    #[inline(always)]
    fn zip(self, other: Self, combine: impl Fn(W, W) -> W) -> Self {
        Self::from_fn(|lane| combine(self.0[lane], other.0[lane]))
    }

    #[inline(always)]
    fn zip_bits(self, other: Self, combine: impl Fn(u64, u64) -> u64) -> Self {
        self.zip(other, |one, other| W::truncating_from(combine(one.into(), other.into())))
    }
}

impl<W: Word> Lanes for Portable<W> {
    type Word = W;

    #[inline(always)]
    fn splat(word: W) -> Self {
        Self([word; SIDE])
    }
    #[inline(always)]
    fn load(words: [W; SIDE]) -> Self {
        Self(words)
    }
    #[inline(always)]
    fn widen(bytes: &[u8; SIDE]) -> Self {
        Self::from_fn(|lane| u16::from(bytes[lane]).into())
    }
    #[inline(always)]
    fn clear_bits(bits: u16) -> Self {
        Self::mask(|lane| bits & (1 << lane) == 0)
    }
    #[inline(always)]
    fn words(self) -> [W; SIDE] {
        self.0
    }
    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        self.zip(other, W::plus)
    }
    #[inline(always)]
    fn minus(self, other: Self) -> Self {
        self.zip(other, W::minus)
    }
    #[inline(always)]
    fn times(self, other: Self) -> Self {
        self.zip_bits(other, u64::wrapping_mul)
    }
    #[inline(always)]
    fn min(self, other: Self) -> Self {
        self.zip(other, W::min)
    }
    #[inline(always)]
    fn max(self, other: Self) -> Self {
        self.zip(other, W::max)
    }
    #[inline(always)]
    fn or(self, other: Self) -> Self {
        self.zip_bits(other, |one, other| one | other)
    }
    #[inline(always)]
    fn and(self, other: Self) -> Self {
        self.zip_bits(other, |one, other| one & other)
    }
    #[inline(always)]
    fn unless(self, mask: Self) -> Self {
        self.zip_bits(mask, |word, mask| word & !mask)
    }
    #[inline(always)]
    fn equals(self, other: Self) -> Self {
        Self::mask(|lane| self.0[lane] == other.0[lane])
    }
    #[inline(always)]
    fn is_same(self, other: Self) -> bool {
        self.0 == other.0
    }
    #[inline(always)]
    fn lowest(self) -> W {
        self.0.into_iter().fold(W::NONE, W::min)
    }
    #[inline(always)]
    fn west<const N: usize>(self, beyond: W) -> Self {
        Self::from_fn(|lane| if lane >= N { self.0[lane - N] } else { beyond })
    }
    #[inline(always)]
    fn east<const N: usize>(self, beyond: W) -> Self {
        Self::from_fn(|lane| if lane + N < SIDE { self.0[lane + N] } else { beyond })
    }
}
