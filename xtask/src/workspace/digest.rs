//! Short hashes, for the names and keys of caches.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};

/// A short hash of `value`. It may differ between Rust versions.
pub fn digest(value: impl Hash) -> String {
    format!("{:016x}", BuildHasherDefault::<DefaultHasher>::default().hash_one(value))
}
