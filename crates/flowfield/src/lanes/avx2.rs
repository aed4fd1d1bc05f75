//! Sixteen 16-bit lanes in one AVX2 register.
#![allow(unsafe_code)]

use std::arch::x86_64::*;
use std::mem::transmute;
use std::sync::LazyLock;

use super::{Kernel, Lanes};
use crate::ground::SIDE;

/// Proof that the processor has AVX2.
#[derive(Clone, Copy)]
pub(super) struct Support(());

impl Support {
    pub fn detect() -> Option<Self> {
        static USABLE: LazyLock<bool> = LazyLock::new(|| {
            is_x86_feature_detected!("avx2")
                && std::env::var_os("WARBAND_SIMD").is_none_or(|choice| choice != "baseline")
        });
        USABLE.then_some(Self(()))
    }

    pub fn run<K: Kernel>(self, kernel: &mut K) -> Option<K::Output> {
        #[target_feature(enable = "avx2")]
        fn run<K: Kernel>(kernel: &mut K) -> Option<K::Output> {
            kernel.run::<Avx2>()
        }
        // SAFETY: a `Support` is made only where AVX2 was detected.
        unsafe { run(kernel) }
    }
}

/// Private, so that [`Support::run`] is the only way to its methods.
#[derive(Clone, Copy)]
struct Avx2(__m256i);

macro_rules! avx2 {
    ($body:expr) => {
        // SAFETY: `Avx2` is reached only through `Support`. No body touches memory, and the
        // transmutes are between plain integers of equal size.
        unsafe { $body }
    };
}

macro_rules! lane_by_lane {
    ($($name:ident = $intrinsic:ident),*) => {$(
        #[inline(always)]
        fn $name(self, other: Self) -> Self {
            Self(avx2!($intrinsic(other.0, self.0)))
        }
    )*};
}

impl Lanes for Avx2 {
    type Word = u16;

    lane_by_lane!(
        plus = _mm256_adds_epu16,
        times = _mm256_mullo_epi16,
        min = _mm256_min_epu16,
        max = _mm256_max_epu16,
        or = _mm256_or_si256,
        and = _mm256_and_si256,
        unless = _mm256_andnot_si256,
        equals = _mm256_cmpeq_epi16
    );

    #[inline(always)]
    fn minus(self, other: Self) -> Self {
        Self(avx2!(_mm256_subs_epu16(self.0, other.0)))
    }
    #[inline(always)]
    fn splat(word: u16) -> Self {
        Self(avx2!(_mm256_set1_epi16(word as i16)))
    }
    #[inline(always)]
    fn load(words: [u16; SIDE]) -> Self {
        Self(avx2!(transmute::<[u16; SIDE], __m256i>(words)))
    }
    #[inline(always)]
    fn widen(bytes: &[u8; SIDE]) -> Self {
        Self(avx2!(_mm256_cvtepu8_epi16(transmute::<[u8; SIDE], __m128i>(*bytes))))
    }
    #[inline(always)]
    fn clear_bits(bits: u16) -> Self {
        Self::splat(bits).and(Self::load(std::array::from_fn(|lane| 1 << lane))).equals(Self::of(0))
    }
    #[inline(always)]
    fn words(self) -> [u16; SIDE] {
        avx2!(transmute::<__m256i, [u16; SIDE]>(self.0))
    }
    #[inline(always)]
    fn is_same(self, other: Self) -> bool {
        avx2!(_mm256_movemask_epi8(self.equals(other).0)) == -1
    }
    #[inline(always)]
    fn lowest(self) -> u16 {
        avx2!({
            let (low, high) =
                (_mm256_castsi256_si128(self.0), _mm256_extracti128_si256::<1>(self.0));
            _mm_cvtsi128_si32(_mm_minpos_epu16(_mm_min_epu16(low, high))) as u16
        })
    }
    #[inline(always)]
    fn west<const N: usize>(self, beyond: u16) -> Self {
        Self(avx2!({
            let by_eight = _mm256_permute2x128_si256::<0x02>(self.0, Self::splat(beyond).0);
            match N {
                1 => _mm256_alignr_epi8::<14>(self.0, by_eight),
                2 => _mm256_alignr_epi8::<12>(self.0, by_eight),
                4 => _mm256_alignr_epi8::<8>(self.0, by_eight),
                _ => by_eight,
            }
        }))
    }
    #[inline(always)]
    fn east<const N: usize>(self, beyond: u16) -> Self {
        Self(avx2!({
            let by_eight = _mm256_permute2x128_si256::<0x31>(self.0, Self::splat(beyond).0);
            match N {
                1 => _mm256_alignr_epi8::<2>(by_eight, self.0),
                2 => _mm256_alignr_epi8::<4>(by_eight, self.0),
                4 => _mm256_alignr_epi8::<8>(by_eight, self.0),
                _ => by_eight,
            }
        }))
    }
}
