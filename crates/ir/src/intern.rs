//! A set that many threads add to, and read without locking.

use std::borrow::Borrow;
use std::hash::{BuildHasher, Hash};
use std::sync::Mutex;

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

const SHARDS: usize = 16;

/// For a table that keeps half of each hash, and so grows without hashing again: a hash that varies at both ends.
#[inline]
pub fn spread(hash: u32) -> u64 {
    u64::from(hash) << 32 | u64::from(hash)
}

/// Gives equal items the same id. Ids count from zero.
pub(crate) struct Interner<T> {
    /// The items up to the last [`settle`](Self::settle), which are quicker to reach than those since.
    settled: Vec<T>,
    recent: boxcar::Vec<T>,
    /// Ids with the low half of their hashes.
    shards: [Mutex<HashTable<(u32, u32)>>; SHARDS],
}

impl<T> Default for Interner<T> {
    fn default() -> Self {
        Interner { settled: Vec::new(), recent: boxcar::Vec::new(), shards: Default::default() }
    }
}

impl<T> Interner<T> {
    /// The id of the item that equals `key`. If there is none, `make` gives it.
    pub fn intern_with<K>(&self, key: &K, make: impl FnOnce() -> T) -> u32
    where
        K: Hash + Eq + ?Sized,
        T: Borrow<K>,
    {
        let full = FxBuildHasher.hash_one(key);
        let hash = full as u32;
        let mut shard = self.shards[(full >> 32) as usize % SHARDS].lock().expect("no thread panics while interning");
        if let Some(&(id, _)) = shard.find(spread(hash), |&(id, other)| other == hash && self.get(id).borrow() == key) {
            return id;
        }
        let id = (self.settled.len() + self.recent.push(make())) as u32;
        shard.insert_unique(spread(hash), (id, hash), |entry| spread(entry.1));
        id
    }

    pub fn intern(&self, item: &T) -> u32
    where
        T: Hash + Eq + Clone,
    {
        self.intern_with(item, || item.clone())
    }

    #[inline]
    pub fn get(&self, id: u32) -> &T {
        self.settled.get(id as usize).unwrap_or_else(|| self.get_recent(id))
    }

    #[inline(never)]
    fn get_recent(&self, id: u32) -> &T {
        &self.recent[id as usize - self.settled.len()]
    }

    pub fn settle(&mut self) {
        self.settled.extend(std::mem::take(&mut self.recent));
    }
}
