//! A 64-bit digest that also says what it cost.

use std::{
    collections::HashMap,
    hash::{BuildHasher, Hash, Hasher},
};

use foldhash::quality::{FixedState, FoldHasher};

/// A number for each digest.
pub type Table = HashMap<u64, u32, FixedState>;

pub fn mix(first: u64, second: u64) -> u64 {
    FixedState::default().hash_one((first, second))
}

/// Gives the digest, and the work that it took.
pub fn digest(value: &impl Hash) -> (u64, u64) {
    let mut counter = Counter { hasher: FixedState::default().build_hasher(), writes: 0 };
    value.hash(&mut counter);
    (counter.finish(), 1 + counter.writes / 8)
}

struct Counter<'a> {
    hasher: FoldHasher<'a>,
    writes: u64,
}

impl Hasher for Counter<'_> {
    fn finish(&self) -> u64 {
        self.hasher.finish()
    }

    fn write(&mut self, bytes: &[u8]) {
        self.writes += 1;
        self.hasher.write(bytes);
    }
}
