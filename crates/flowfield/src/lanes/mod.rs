//! A row of a sector as one vector, and the choice of instructions.

#[cfg(target_arch = "x86_64")]
mod avx2;
mod portable;

pub(crate) use portable::Portable;

use crate::ground::SIDE;

/// The number in a lane. All bits set means "no way".
pub(crate) trait Word: Copy + Ord + Into<u64> + From<u16> {
    const NONE: Self;
    /// Any one step can be added to a cost below this without saturating.
    const LIMIT: u64;

    fn saturating_from(value: u64) -> Self;
    fn truncating_from(value: u64) -> Self;
    fn plus(self, other: Self) -> Self;
    fn minus(self, other: Self) -> Self;
}

macro_rules! word {
    ($type:ty) => {
        impl Word for $type {
            const NONE: Self = Self::MAX;
            const LIMIT: u64 = (Self::MAX - 255 * crate::ground::DIAGONAL as Self) as u64;

            #[inline(always)]
            fn saturating_from(value: u64) -> Self {
                Self::try_from(value).unwrap_or(Self::MAX)
            }
            #[inline(always)]
            fn truncating_from(value: u64) -> Self {
                value as Self
            }
            #[inline(always)]
            fn plus(self, other: Self) -> Self {
                self.saturating_add(other)
            }
            #[inline(always)]
            fn minus(self, other: Self) -> Self {
                self.saturating_sub(other)
            }
        }
    };
}
word!(u16);
word!(u64);

/// Sixteen words, west to east. A *mask* has all bits of a lane set or none.
pub(crate) trait Lanes: Copy {
    type Word: Word;

    fn splat(word: Self::Word) -> Self;
    fn load(words: [Self::Word; SIDE]) -> Self;
    fn widen(bytes: &[u8; SIDE]) -> Self;
    /// The mask of the lanes whose bit is clear.
    fn clear_bits(bits: u16) -> Self;
    fn words(self) -> [Self::Word; SIDE];

    /// Saturating.
    fn plus(self, other: Self) -> Self;
    /// Saturating.
    fn minus(self, other: Self) -> Self;
    /// Only the lowest 16 bits of the product are sure.
    fn times(self, other: Self) -> Self;
    fn min(self, other: Self) -> Self;
    fn max(self, other: Self) -> Self;
    fn or(self, other: Self) -> Self;
    fn and(self, other: Self) -> Self;
    /// These lanes, with zero where the mask is set.
    fn unless(self, mask: Self) -> Self;
    /// The mask of equal lanes.
    fn equals(self, other: Self) -> Self;
    fn is_same(self, other: Self) -> bool;
    fn lowest(self) -> Self::Word;

    /// Each lane's neighbour `N` to the west, or `beyond` past the end. `N` is 1, 2, 4 or 8.
    fn west<const N: usize>(self, beyond: Self::Word) -> Self;
    /// As [`Self::west`], to the east.
    fn east<const N: usize>(self, beyond: Self::Word) -> Self;

    #[inline(always)]
    fn of(value: u16) -> Self {
        Self::splat(value.into())
    }

    #[inline(always)]
    fn none() -> Self {
        Self::splat(Self::Word::NONE)
    }

    /// The highest lane that is not [`Word::NONE`], or 0.
    #[inline(always)]
    fn highest_reached(self) -> u64 {
        let reached = self.unless(self.equals(Self::none()));
        Self::Word::NONE.minus(Self::none().minus(reached).lowest()).into()
    }
}

/// A computation that gives the same answer on any lanes that are wide enough.
///
/// All that `run` calls with lanes must be `#[inline(always)]` and no closure, or it is compiled
/// without the wider instructions.
pub(crate) trait Kernel {
    type Output;

    /// Returns `None`, having changed nothing, if the costs do not fit the lanes.
    fn run<L: Lanes>(&mut self) -> Option<Self::Output>;
}

/// Runs a kernel on 16-bit lanes, and again on 64-bit lanes if it overflowed.
pub(crate) fn run<K: Kernel>(mut kernel: K) -> K::Output {
    run_narrow(&mut kernel)
        .or_else(|| kernel.run::<Portable<u64>>())
        .expect("the costs of any map fit 64 bits")
}

fn run_narrow<K: Kernel>(kernel: &mut K) -> Option<K::Output> {
    #[cfg(target_arch = "x86_64")]
    if let Some(support) = avx2::Support::detect() {
        return support.run(kernel);
    }
    kernel.run::<Portable<u16>>()
}

/// The instructions that fields are built with in this process: `"avx2"` or `"baseline"`.
pub fn simd_name() -> &'static str {
    #[cfg(target_arch = "x86_64")]
    if avx2::Support::detect().is_some() {
        return "avx2";
    }
    "baseline"
}
