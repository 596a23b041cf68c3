//! Counts the set bits of many vectors.

use fearless_simd::prelude::*;

/// Where a population count takes several instructions, a carry-save adder halves their number.
pub struct Tally<S: Simd> {
    /// A count in each word.
    counts: S::u64s,
    /// Bits that are not counted yet, since they wait for a partner.
    unpaired: S::u64s,
}

impl<S: Simd> Tally<S> {
    #[inline(always)]
    pub fn new(simd: S) -> Self {
        Self { counts: S::u64s::splat(simd, 0), unpaired: S::u64s::splat(simd, 0) }
    }

    #[inline(always)]
    pub fn add(&mut self, a: S::u64s, b: S::u64s) {
        if Self::COUNTS_DIRECTLY {
            self.counts += a.count_ones() + b.count_ones();
        } else {
            let pairs = (a & b) | (self.unpaired & (a ^ b));
            self.unpaired ^= a ^ b;
            self.counts += pairs.count_ones();
        }
    }

    #[inline(always)]
    pub fn total(&self) -> u64 {
        let weight = if Self::COUNTS_DIRECTLY { 1 } else { 2 };
        weight * self.counts.reduce_sum() + self.unpaired.count_ones().reduce_sum()
    }

    /// Only AVX-512 has vectors this wide, and it counts one in a single instruction.
    const COUNTS_DIRECTLY: bool = S::u64s::LEN == 8;
}
