//! Many short lists in one vector.

use super::refill;

/// A list for each key from zero up, built in two passes: count, then add.
pub struct Lists<T> {
    /// Once the lists are full, key `k` has the items from `bounds[k]` to `bounds[k + 1]`.
    bounds: Vec<u32>,
    items: Vec<T>,
}

impl<T> Default for Lists<T> {
    fn default() -> Self {
        Lists { bounds: Vec::new(), items: Vec::new() }
    }
}

impl<T: Copy> Lists<T> {
    /// Begins the pass that counts.
    #[inline]
    pub fn reset(&mut self, keys: usize) {
        refill(&mut self.bounds, keys + 2, 0);
    }

    #[inline]
    pub fn count(&mut self, key: usize) {
        self.bounds[key + 2] += 1;
    }

    /// Begins the pass that adds exactly what was counted.
    #[inline]
    pub fn allocate(&mut self, filler: T) {
        let mut total = 0;
        for bound in &mut self.bounds {
            total += *bound;
            *bound = total;
        }
        self.items.resize(total as usize, filler);
    }

    #[inline]
    pub fn add(&mut self, key: usize, item: T) {
        let next = &mut self.bounds[key + 1];
        self.items[*next as usize] = item;
        *next += 1;
    }

    /// The items of a key, in the order in which they were added. A key beyond the last has none.
    #[inline]
    pub fn get(&self, key: usize) -> &[T] {
        match self.bounds.get(key..key + 2) {
            Some(&[start, end]) => &self.items[start as usize..end as usize],
            _ => &[],
        }
    }
}
