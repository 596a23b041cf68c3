//! Counts the set bits of many vectors, in the way that suits the instruction set.
//!
//! - AVX-512 has an instruction that counts the bits of each word, so every vector is simply
//!   counted.
//! - NEON has one that counts the bits of each byte. The byte counts of several vectors are added
//!   together before they are widened to words.
//! - Elsewhere, counting one vector takes eight instructions. So vectors first go through
//!   carry-save adders, which keep a separate three-digit binary counter at each bit position. Only
//!   the carry out of the top digit has to be counted, which is one vector for every eight.
//!
//! Each `+` below is an adder. It adds two bits to a digit, leaves the sum in that digit, and
//! passes the carry down to the next:
//!
//! ```text
//! vectors    a b   c d   e f   g h
//!            └┬┘   └┬┘   └┬┘   └┬┘
//! ones ───────+─────+─────+─────+──► ones       the four carries are worth 2 each
//!             └──┬──┘     └──┬──┘
//! twos ──────────+───────────+─────► twos       the two are worth 4
//!                └─────┬─────┘
//! fours ───────────────+───────────► fours
//!                      ▼
//!                   counted                     worth 8
//! ```
//!
//! The adders use two identities. This table shows them for adding the bits `x` and `y` to the
//! digit `d`, where the sum is `x ^ y ^ d`:
//!
//! ```text
//! x y d      sum  carry    carry ^ sum   carry ^ d
//! 0 0 0       0     0           0            0
//! 0 0 1       1     0           1            1
//! 0 1 0       1     0           1            0        (1)  carry ^ sum =  (x ^ y) | (x ^ d)
//! 0 1 1       0     1           1            0        (2)  carry ^ d   = !(x ^ y) & (x ^ d)
//! 1 0 0       1     0           1            0
//! 1 0 1       0     1           1            0
//! 1 1 0       0     1           1            1
//! 1 1 1       1     1           0            0
//! ```
//!
//! No bit is lost. So the total is always the sum of `counts`, plus the set bits of `ones`, `twos`
//! and `fours`, multiplied by 1, 2 and 4.

use fearless_simd::prelude::*;

/// The three ways to count, in the order of the list above.
enum Method {
    Words,
    Bytes,
    Carries,
}

/// A running total of set bits.
pub struct Tally<S: Simd> {
    /// The bits that have been counted so far. Each word holds a part of that number.
    counts: S::u64s,
    /// The three digits of the binary counters. Their bits are not included in `counts`.
    ones: S::u64s,
    twos: S::u64s,
    fours: S::u64s,
}

impl<S: Simd> Tally<S> {
    const METHOD: Method = match S::u64s::LEN {
        8 => Method::Words,
        _ if cfg!(target_arch = "aarch64") => Method::Bytes,
        _ => Method::Carries,
    };

    #[inline(always)]
    pub fn new(simd: S) -> Self {
        let zero = S::u64s::splat(simd, 0);
        Self { counts: zero, ones: zero, twos: zero, fours: zero }
    }

    /// Adds the set bits of four vectors to the total.
    #[inline(always)]
    pub fn add(&mut self, vectors: [S::u64s; 4]) {
        if const { matches!(Self::METHOD, Method::Carries) } {
            let carries = self.add_to_ones(vectors).add_to(&mut self.twos);
            self.counts += carries.count_ones() << 2;
        } else {
            self.count(&vectors);
        }
    }

    /// Adds the set bits of eight vectors, which is quicker than calling [`add`](Self::add) twice.
    #[inline(always)]
    pub fn add_both(&mut self, first: [S::u64s; 4], second: [S::u64s; 4]) {
        if const { matches!(Self::METHOD, Method::Carries) } {
            let (first, second) = (self.add_to_ones(first), self.add_to_ones(second));
            let carries = Pair::add_both_to(first, second, &mut self.twos).add_to(&mut self.fours);
            self.counts += carries.count_ones() << 3;
        } else {
            self.count([first, second].as_flattened());
        }
    }

    /// Adds four vectors to the lowest digit. Returns the two carries, whose bits are each worth 2.
    #[inline(always)]
    fn add_to_ones(&mut self, [a, b, c, d]: [S::u64s; 4]) -> Pair<S> {
        Pair::add_both_to(Pair::of([a, b]), Pair::of([c, d]), &mut self.ones)
    }

    /// Counts up to eight vectors directly. A byte can then total at most 64, so it cannot
    /// overflow.
    #[inline(always)]
    fn count(&mut self, vectors: &[S::u64s]) {
        if const { matches!(Self::METHOD, Method::Bytes) } {
            let mut bytes = S::u8s::splat(self.counts.token(), 0);
            for vector in vectors {
                bytes += vector.to_bytes().count_ones();
            }
            self.counts += sum_of_bytes::<S>(bytes.bitcast());
        } else {
            for vector in vectors {
                self.counts += vector.count_ones();
            }
        }
    }

    #[inline(always)]
    pub fn total(mut self) -> u64 {
        if const { matches!(Self::METHOD, Method::Carries) } {
            for (place, digit) in (0..).zip([self.ones, self.twos, self.fours]) {
                self.counts += digit.count_ones() << place;
            }
        }
        self.counts.reduce_sum()
    }
}

/// Two vectors `x` and `y`, stored as `x` and `x ^ y`.
///
/// Both identities need `x ^ y` and never `y` itself. An adder that takes and returns pairs in this
/// form therefore needs fewer instructions.
struct Pair<S: Simd> {
    first: S::u64s,
    differ: S::u64s,
}

impl<S: Simd> Pair<S> {
    #[inline(always)]
    fn of([first, second]: [S::u64s; 2]) -> Self {
        Self { first, differ: first ^ second }
    }

    /// Adds both vectors to `digit`, and returns the carry. Identity 1 gives `carry ^ sum`, so XOR
    /// with the new digit leaves the carry.
    #[inline(always)]
    fn add_to(self, digit: &mut S::u64s) -> S::u64s {
        let unlike_carry = self.differ | (self.first ^ *digit);
        *digit ^= self.differ;
        *digit ^ unlike_carry
    }

    /// Adds the pair `a` and then the pair `b` to `digit`, and returns the two carries as a pair.
    ///
    /// `between` is the digit after adding `a`, and so also the digit that `b` is added to:
    ///
    /// ```text
    /// unlike_a            = carry_a ^ between      by identity 1
    /// unlike_b            = carry_b ^ between      by identity 2
    /// unlike_a ^ unlike_b = carry_a ^ carry_b      which is the new pair's `differ`
    /// ```
    #[inline(always)]
    fn add_both_to(a: Self, b: Self, digit: &mut S::u64s) -> Self {
        let between = *digit ^ a.differ;
        let unlike_a = a.differ | (a.first ^ *digit);
        let unlike_b = !b.differ & (b.first ^ between);
        *digit = between ^ b.differ;
        Self { first: between ^ unlike_a, differ: unlike_a ^ unlike_b }
    }
}

/// Adds up the eight bytes of each word. No byte may be over 127, so that the sum of two fits in a
/// byte.
#[inline(always)]
fn sum_of_bytes<S: Simd>(bytes: S::u64s) -> S::u64s {
    let twos = (bytes + (bytes >> 8)) & 0x00FF_00FF_00FF_00FF;
    let fours = twos + (twos >> 16);
    (fours + (fours >> 32)) & 0xFFFF
}
