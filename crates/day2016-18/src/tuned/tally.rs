//! Counts the set bits of many vectors, in the way that suits the instruction set.
//!
//! - AVX-512 counts a vector in one instruction, so each is simply counted.
//! - NEON counts each byte in one instruction, so bytes are summed before they are widened.
//! - Elsewhere a count takes eight instructions. So vectors are first added up like binary numbers,
//!   one number at each bit position, and only what is carried past the fours is counted.
//!
//! An adder takes two bits and a digit. It leaves their sum in the digit, and carries the rest on:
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
//! The adders rest on two identities. Add the bits `x` and `y` to the digit `d`, which gives the sum
//! `x ^ y ^ d`:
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
//! No bit is lost, so the total is always `counts`, plus the set bits of each digit times its worth.

use fearless_simd::prelude::*;

enum Method {
    Words,
    Bytes,
    Carries,
}

pub struct Tally<S: Simd> {
    /// A count in each word.
    counts: S::u64s,
    /// The three digits of the binary numbers, which are not counted yet.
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

    #[inline(always)]
    pub fn add(&mut self, vectors: [S::u64s; 4]) {
        if const { matches!(Self::METHOD, Method::Carries) } {
            let carries = self.add_to_ones(vectors).add_to(&mut self.twos);
            self.counts += carries.count_ones() << 2;
        } else {
            self.count(&vectors);
        }
    }

    /// Quicker than two calls of [`add`](Self::add).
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

    #[inline(always)]
    fn add_to_ones(&mut self, [a, b, c, d]: [S::u64s; 4]) -> Pair<S> {
        Pair::add_both_to(Pair::of([a, b]), Pair::of([c, d]), &mut self.ones)
    }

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

/// Two bits at each position, as one of them and whether they differ. Adders that take and give
/// this form need fewer instructions.
struct Pair<S: Simd> {
    first: S::u64s,
    differ: S::u64s,
}

impl<S: Simd> Pair<S> {
    #[inline(always)]
    fn of([first, second]: [S::u64s; 2]) -> Self {
        Self { first, differ: first ^ second }
    }

    /// Gives the carry, by identity 1.
    #[inline(always)]
    fn add_to(self, digit: &mut S::u64s) -> S::u64s {
        let unlike_carry = self.differ | (self.first ^ *digit);
        *digit ^= self.differ;
        *digit ^ unlike_carry
    }

    /// Gives both carries. `between` is the first adder's sum and the second's digit, so identities 1
    /// and 2 give each carry XOR `between`. That cancels when the two are compared.
    #[inline(always)]
    fn add_both_to(a: Self, b: Self, digit: &mut S::u64s) -> Self {
        let between = *digit ^ a.differ;
        let unlike_a = a.differ | (a.first ^ *digit);
        let unlike_b = !b.differ & (b.first ^ between);
        *digit = between ^ b.differ;
        Self { first: between ^ unlike_a, differ: unlike_a ^ unlike_b }
    }
}

/// The sum of the bytes of each word, none of which is over 127.
#[inline(always)]
fn sum_of_bytes<S: Simd>(bytes: S::u64s) -> S::u64s {
    let twos = (bytes + (bytes >> 8)) & 0x00FF_00FF_00FF_00FF;
    let fours = twos + (twos >> 16);
    (fours + (fours >> 32)) & 0xFFFF
}
