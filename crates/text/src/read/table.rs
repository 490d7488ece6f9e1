//! A map from the names in a module to what they stand for.

use std::hash::BuildHasher;

use hashbrown::HashTable;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::lexer::Symbol;

/// It keeps its own copy of each spelling. The one in the source would be far from the others, and out of the cache.
pub struct Table<T> {
    /// With where the spelling starts and ends.
    named: HashTable<(u32, u32, T)>,
    spellings: Vec<u8>,
    numbered: FxHashMap<u32, T>,
}

impl<T> Default for Table<T> {
    fn default() -> Self {
        Table { named: HashTable::new(), spellings: Vec::new(), numbered: FxHashMap::default() }
    }
}

#[inline(always)]
fn spelling<'a, T>(spellings: &'a [u8], entry: &(u32, u32, T)) -> &'a [u8] {
    &spellings[entry.0 as usize..entry.1 as usize]
}

impl<T: Copy> Table<T> {
    pub fn with_capacity(names: usize) -> Table<T> {
        Table { named: HashTable::with_capacity(names), ..Table::default() }
    }

    #[inline]
    pub fn get(&self, symbol: &Symbol) -> Option<T> {
        match symbol {
            Symbol::Number(number) => self.numbered.get(number).copied(),
            Symbol::Name(name) => {
                let is_it = |entry: &_| spelling(&self.spellings, entry) == &**name;
                self.named.find(FxBuildHasher.hash_one(&**name), is_it).map(|entry| entry.2)
            }
        }
    }

    /// Gives what the symbol stood for before.
    pub fn insert(&mut self, symbol: &Symbol, meaning: T) -> Option<T> {
        let name = match symbol {
            Symbol::Number(number) => return self.numbered.insert(*number, meaning),
            Symbol::Name(name) => &**name,
        };
        let (hash, spellings) = (FxBuildHasher.hash_one(name), &mut self.spellings);
        if let Some(entry) = self.named.find_mut(hash, |entry| spelling(spellings, entry) == name) {
            return Some(std::mem::replace(&mut entry.2, meaning));
        }
        spellings.extend_from_slice(name);
        let entry = ((spellings.len() - name.len()) as u32, spellings.len() as u32, meaning);
        self.named.insert_unique(hash, entry, |entry| FxBuildHasher.hash_one(spelling(spellings, entry)));
        None
    }
}
