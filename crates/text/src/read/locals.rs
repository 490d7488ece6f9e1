//! The names of a function's values and blocks.
//!
//! A name that is used before it is defined gets its id at that use, with the type that the use states. So operands
//! never need patching.

use std::hash::BuildHasher;

use hashbrown::HashTable;
use landfall_ir::*;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::lexer::Symbol;

#[derive(Clone, Copy)]
pub struct Local {
    /// `label` for a block, and `void` for a name that has not been seen.
    pub ty: Type,
    /// Of an [`Inst`] or a [`Block`].
    pub id: u32,
    /// Where it is defined, or until then where it is first used.
    pub place: Place,
    pub defined: bool,
}

impl Local {
    const UNSEEN: Local = Local { ty: Type::VOID, id: 0, place: Place::NOWHERE, defined: false };

    /// The result of the next instruction to be added to a function.
    #[inline(always)]
    pub fn next_in(f: &Function, ty: Type, place: Place) -> Local {
        Local { ty, id: f.inst_count() as u32, place, defined: true }
    }
}

struct Named {
    /// In `spellings`.
    start: u32,
    end: u32,
    local: Local,
}

#[derive(Default)]
pub struct Locals {
    numbered: Vec<Local>,
    /// Numbers may have gaps. Those from here on would make `numbered` far larger than the text.
    sparse_from: u32,
    sparse: FxHashMap<u32, Local>,
    named: Vec<Named>,
    /// Indices in `named`, with half of their hashes. Only this is visited at random, so it is kept small.
    index: HashTable<(u32, u32)>,
    spellings: Vec<u8>,
    /// The number of the next value or block that has no name.
    pub next_number: u32,
    /// How many are used and not yet defined.
    pub undefined: usize,
}

impl Locals {
    /// Makes ready for a body of `size` bytes, in time that does not depend on earlier ones.
    pub fn reset(&mut self, size: u32) {
        self.numbered.clear();
        self.sparse_from = size;
        self.sparse = FxHashMap::default();
        if self.index.capacity() > size as usize + 1024 {
            self.index = HashTable::new();
        }
        self.index.clear();
        self.named.clear();
        self.spellings.clear();
        (self.next_number, self.undefined) = (0, 0);
    }

    /// The id of a number that has been seen with this type.
    #[inline(always)]
    pub fn known(&self, number: u32, ty: Type) -> Option<u32> {
        self.numbered.get(number as usize).filter(|local| local.ty == ty).map(|local| local.id)
    }

    /// Defines a number if it is simply the next, and has not been used.
    #[inline(always)]
    pub fn define_next(&mut self, number: u32, local: Local) -> bool {
        let is_next = number == self.next_number && number < u32::MAX;
        let slot = self.numbered(number);
        let is_new = is_next && slot.ty == Type::VOID;
        if is_new {
            *slot = local;
            self.next_number += 1;
        }
        is_new
    }

    #[inline(always)]
    pub fn entry(&mut self, symbol: &Symbol) -> &mut Local {
        match *symbol {
            Symbol::Number(number) => self.numbered(number),
            Symbol::Name(ref name) => self.named(name),
        }
    }

    #[inline(always)]
    fn numbered(&mut self, number: u32) -> &mut Local {
        if (number as usize) < self.numbered.len() { &mut self.numbered[number as usize] } else { self.grow(number) }
    }

    #[inline(never)]
    fn grow(&mut self, number: u32) -> &mut Local {
        const AHEAD: u32 = 32;
        if number >= self.sparse_from {
            return self.sparse.entry(number).or_insert(Local::UNSEEN);
        }
        self.numbered.resize((number + AHEAD).min(self.sparse_from) as usize, Local::UNSEEN);
        &mut self.numbered[number as usize]
    }

    #[inline(never)]
    pub fn named(&mut self, name: &[u8]) -> &mut Local {
        let spelling = |named: &Named| &self.spellings[named.start as usize..named.end as usize];
        let hash = hash_of(name);
        let is_it = |&(index, other): &(u32, u32)| other == hash && spelling(&self.named[index as usize]) == name;
        let entry = self.index.entry(spread(hash), is_it, |entry| spread(entry.1));
        let new = || {
            let start = self.spellings.len() as u32;
            self.spellings.extend_from_slice(name);
            self.named.push(Named { start, end: self.spellings.len() as u32, local: Local::UNSEEN });
            (self.named.len() as u32 - 1, hash)
        };
        let index = entry.or_insert_with(new).get().0;
        &mut self.named[index as usize].local
    }

    /// The earliest use of a name that is not defined.
    pub fn first_undefined(&self) -> Option<Local> {
        let all = self.numbered.iter().chain(self.sparse.values()).chain(self.named.iter().map(|named| &named.local));
        all.filter(|local| local.ty != Type::VOID && !local.defined).min_by_key(|local| local.place).copied()
    }
}

/// Front ends make names by counting. Those that differ only in their last byte get neighbouring places in a table, so
/// that in a huge function they share a miss of the cache. The top bits, by which a table tells them apart, differ too.
#[inline]
fn hash_of(name: &[u8]) -> u32 {
    let (&last, stem) = name.split_last().expect("a name is not empty");
    (FxBuildHasher.hash_one(stem) as u32).wrapping_add(u32::from(last).wrapping_mul(1 << 25 | 1))
}
