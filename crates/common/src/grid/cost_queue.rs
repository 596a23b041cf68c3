//! The priority queue for Dijkstra's algorithm.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::Point;

const BUCKETS: u64 = 64;

/// Most steps in a puzzle are cheap, and a bucket for each of the next 64 costs is several times
/// faster than a heap. Points that cost more than that go in a heap.
pub struct CostQueue {
    /// The cost of the last point popped. No cheaper point is pushed afterwards.
    now: u64,
    /// A point is in bucket `cost % BUCKETS`.
    buckets: [Vec<Point>; BUCKETS as usize],
    /// A bit for each bucket that is not empty.
    filled: u64,
    expensive: BinaryHeap<Reverse<(u64, Point)>>,
}

impl CostQueue {
    #[inline]
    pub fn new() -> Self {
        Self { now: 0, buckets: [const { Vec::new() }; _], filled: 0, expensive: BinaryHeap::new() }
    }

    #[inline]
    pub fn push(&mut self, cost: u64, point: Point) {
        if cost - self.now < BUCKETS {
            self.buckets[(cost % BUCKETS) as usize].push(point);
            self.filled |= 1 << (cost % BUCKETS);
        } else {
            self.expensive.push(Reverse((cost, point)));
        }
    }

    #[inline]
    pub fn pop(&mut self) -> Option<(u64, Point)> {
        let ahead = self.filled.rotate_right((self.now % BUCKETS) as u32).trailing_zeros();
        // With every bucket empty, any point of the heap comes first.
        let cheap = if self.filled == 0 { u64::MAX } else { self.now + u64::from(ahead) };
        if self.expensive.peek().is_some_and(|&Reverse((expensive, _))| expensive < cheap) {
            let Reverse((cost, point)) = self.expensive.pop()?;
            self.now = cost;
            return Some((cost, point));
        }
        self.now = cheap;
        let bucket = &mut self.buckets[(cheap % BUCKETS) as usize];
        let point = bucket.pop()?;
        self.filled &= !(u64::from(bucket.is_empty()) << (cheap % BUCKETS));
        Some((cheap, point))
    }
}
