//! A small map as bits, split like a chessboard.
//!
//! The summit is black, and a step always changes colour, so each level of the search needs only
//! half of the squares. Those of one colour in one column fit a `u32`. Column `x` is lane `x / 4`
//! of plane `x % 4`, so that the column beside it is mostly the same lane of another plane.

use common::Point;
use fearless_simd::prelude::*;
use fearless_simd::{u8x64, u32x16};

use super::walled_letters;
use crate::Heightmap;

pub const PLANES: usize = 4;
pub const LANES: usize = 64;

/// A bit for each lane.
pub type Lanes = u64;

/// The index of a colour.
pub const BLACK: usize = 0;
pub const WHITE: usize = 1;

/// One column is spare, for moving the summit onto black.
pub fn fit(map: &Heightmap) -> bool {
    map.width < PLANES * LANES && map.rows() <= 64
}

/// Sixteen lanes of each plane: 64 columns, in registers.
pub type Window<S> = [u32x16<S>; PLANES];

/// A set of squares of one colour.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Squares([[u32; LANES]; PLANES]);

impl Squares {
    pub const NONE: Self = Self([[0; LANES]; PLANES]);

    #[inline(always)]
    pub fn window<S: Simd>(&self, simd: S, lane: usize) -> Window<S> {
        let mut window = [u32x16::splat(simd, 0); PLANES];
        for (vector, plane) in window.iter_mut().zip(&self.0) {
            *vector = u32x16::from_slice(simd, &plane[lane..lane + 16]);
        }
        window
    }

    #[inline(always)]
    pub fn add_window<S: Simd>(&mut self, simd: S, lane: usize, window: Window<S>) {
        for (vector, plane) in window.into_iter().zip(&mut self.0) {
            let lanes = &mut plane[lane..lane + 16];
            (vector | u32x16::from_slice(simd, lanes)).store_slice(lanes);
        }
    }

    pub fn add(&mut self, square: Point) {
        let (x, y) = (square.x as usize, square.y as usize);
        self.0[x % PLANES][x / PLANES] |= 1 << (y / 2);
    }
}

pub fn colour(square: Point) -> usize {
    (square.x + square.y) as usize % 2
}

/// What a mask says of a square: that it can step left, right, up or down, or is of height `a`.
pub const LEFT: usize = 0;
pub const RIGHT: usize = 1;
pub const UP: usize = 2;
pub const DOWN: usize = 3;
pub const LOWEST: usize = 4;
const KINDS: usize = 5;

/// Each kind of mask, for each colour.
pub type Masks = [[Squares; 2]; KINDS];
pub const NO_MASKS: Masks = [[Squares::NONE; 2]; KINDS];

/// Fills `masks` with the map, moved `shift` columns to the right. What lies past a wall is
/// garbage, which the search never reaches.
#[inline(always)]
pub fn build<S: Simd>(simd: S, map: &Heightmap, shift: usize, masks: &mut Masks) {
    let (stride, rows) = (map.stride(), map.rows());
    let letters = walled_letters(map, stride + shift, stride + 66);
    for strip in (0..map.width + shift).step_by(64) {
        for parity in 0..2 {
            // Every other row, eight to a byte.
            let mut bytes = [[u32x16::splat(simd, 0); 4]; KINDS];
            for (byte, top) in (parity..rows).step_by(16).enumerate() {
                let mut bits = [u8x64::splat(simd, 0); KINDS];
                let mut bit = u8x64::splat(simd, 1);
                for row in (top..rows.min(top + 16)).step_by(2) {
                    let around = &letters[row * stride + strip..][..2 * stride + 64];
                    compare(simd, around, stride, bit, &mut bits);
                    bit += bit;
                }
                for kind in 0..KINDS {
                    bytes[kind][byte] = bits[kind].bitcast();
                }
            }
            for (mask, bytes) in masks.iter_mut().zip(bytes) {
                for (plane, columns) in transpose(bytes).into_iter().enumerate() {
                    let lanes = &mut mask[(plane + parity) % 2].0[plane];
                    columns.store_slice(&mut lanes[strip / PLANES..][..16]);
                }
            }
        }
    }
}

/// Sets `bit` for each of 64 squares where a kind holds. `around` starts a row above them.
#[inline(always)]
fn compare<S: Simd>(
    simd: S,
    around: &[u8],
    stride: usize,
    bit: u8x64<S>,
    bits: &mut [u8x64<S>; KINDS],
) {
    let here = u8x64::from_slice(simd, &around[stride..][..64]);
    for (kind, at) in [(LEFT, stride - 1), (RIGHT, stride + 1), (UP, 0), (DOWN, 2 * stride)] {
        let there = u8x64::from_slice(simd, &around[at..][..64]);
        bits[kind] = there.simd_le(here + 1).select(bits[kind] + bit, bits[kind]);
    }
    bits[LOWEST] = here.simd_eq(b'a').select(bits[LOWEST] + bit, bits[LOWEST]);
}

/// Within each lane, turns four bytes of four columns into four columns of four bytes.
#[inline(always)]
fn transpose<S: Simd>([a, b, c, d]: Window<S>) -> Window<S> {
    let (a, b) = swap_halves(a, b, 8, 0x00FF_00FF);
    let (c, d) = swap_halves(c, d, 8, 0x00FF_00FF);
    let (a, c) = swap_halves(a, c, 16, 0x0000_FFFF);
    let (b, d) = swap_halves(b, d, 16, 0x0000_FFFF);
    if cfg!(target_endian = "little") { [a, b, c, d] } else { [d, c, b, a] }
}

/// Trades the high halves of `a` for the `low` halves of `b`.
#[inline(always)]
fn swap_halves<S: Simd>(a: u32x16<S>, b: u32x16<S>, bits: u32, low: u32) -> (u32x16<S>, u32x16<S>) {
    ((a & low) | ((b << bits) & !low), ((a >> bits) & low) | (b & !low))
}
