//! The numbers of one record, taken in order, each checked as it is taken.

use std::fmt::Display;
use std::ops::Range;

use landfall_ir::*;
use num_bigint::BigUint;

#[cold]
pub fn corrupt(place: Place, what: impl Display) -> Box<Diagnostic> {
    Diagnostic::new(place, format!("the bitcode is corrupt at byte {}: {what}", place.0))
}

#[derive(Clone, Copy)]
pub struct Fields<'r> {
    rest: &'r [u64],
    pub place: Place,
}

impl<'r> Fields<'r> {
    #[inline]
    pub fn new(numbers: &'r [u64], place: Place) -> Fields<'r> {
        Fields { rest: numbers, place }
    }

    #[inline]
    pub fn rest(&self) -> &'r [u64] {
        self.rest
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.rest.is_empty()
    }

    #[cold]
    pub fn corrupt(&self, what: impl Display) -> Box<Diagnostic> {
        corrupt(self.place, what)
    }

    #[inline]
    pub fn number(&mut self) -> Result<u64> {
        self.rest.split_off_first().copied().ok_or_else(|| self.corrupt("a record is too short"))
    }

    /// A number that older versions leave out. It is then zero.
    #[inline]
    pub fn optional(&mut self) -> u64 {
        self.rest.split_off_first().copied().unwrap_or(0)
    }

    pub fn narrow<T: TryFrom<u64>>(&mut self) -> Result<T> {
        self.number()?.try_into().map_err(|_| self.corrupt("a number is too large"))
    }

    pub fn signed(&mut self) -> Result<i64> {
        self.number().map(unrotate)
    }

    /// An entry of a table, by its index.
    #[inline]
    pub fn index<'t, T>(&mut self, table: &'t [T], what: &str) -> Result<&'t T> {
        let index = self.number()?;
        self.entry(table, index, what)
    }

    /// An entry of a table, by its index plus one. Zero stands for none.
    #[inline]
    pub fn optional_index<'t, T>(&mut self, table: &'t [T], what: &str) -> Result<Option<&'t T>> {
        self.optional().checked_sub(1).map(|index| self.entry(table, index, what)).transpose()
    }

    #[inline]
    pub fn entry<'t, T>(&self, table: &'t [T], index: u64, what: &str) -> Result<&'t T> {
        table.get(index as usize).ok_or_else(|| self.corrupt(format_args!("there is no {what} {index}")))
    }

    /// `count` numbers.
    pub fn take(&mut self, count: u64) -> Result<Fields<'r>> {
        let taken = self.rest.split_off(..count as usize).ok_or_else(|| self.corrupt("a record is too short"))?;
        Ok(Fields::new(taken, self.place))
    }

    /// All that is left, as characters.
    pub fn bytes(self) -> Vec<u8> {
        self.rest.iter().map(|&character| character as u8).collect()
    }

    /// All that is left, as the words of a wide integer.
    pub fn wide(self) -> BigUint {
        BigUint::from_bytes_le(&self.rest.iter().flat_map(|&word| unrotate(word).to_le_bytes()).collect::<Vec<_>>())
    }

    #[inline]
    pub fn alignment(&mut self) -> Result<Option<Align>> {
        let code = self.number()?;
        self.decode_alignment(code)
    }

    /// An alignment is its logarithm plus one, and zero if it is not stated.
    #[inline]
    pub fn decode_alignment(&self, code: u64) -> Result<Option<Align>> {
        let decode = |logarithm: u64| {
            Align::new(1 << logarithm.min(63)).ok_or_else(|| self.corrupt("an alignment is too large"))
        };
        code.checked_sub(1).map(decode).transpose()
    }

    pub fn address_space(&self, code: u64) -> Result<u32> {
        let space = u32::try_from(code).ok().filter(|&space| space <= Type::MAX_ADDRESS_SPACE);
        space.ok_or_else(|| self.corrupt("an address space is too large"))
    }
}

/// The sign is in the lowest bit.
fn unrotate(code: u64) -> i64 {
    match code {
        1 => i64::MIN,
        _ if code & 1 == 0 => (code >> 1) as i64,
        _ => -((code >> 1) as i64),
    }
}

/// Records that are kept for a second pass.
#[derive(Default)]
pub struct Records {
    numbers: Vec<u64>,
    records: Vec<(u64, Range<usize>, Place)>,
}

impl Records {
    pub fn clear(&mut self) {
        self.numbers.clear();
        self.records.clear();
    }

    pub fn count(&self) -> usize {
        self.records.len()
    }

    pub fn push(&mut self, code: u64, fields: Fields) {
        let start = self.numbers.len();
        self.numbers.extend_from_slice(fields.rest);
        self.records.push((code, start..self.numbers.len(), fields.place));
    }

    pub fn get(&self, index: usize) -> (u64, Fields<'_>) {
        let (code, range, place) = &self.records[index];
        (*code, Fields::new(&self.numbers[range.clone()], *place))
    }

    pub fn iter(&self) -> impl Iterator<Item = (u64, Fields<'_>)> {
        (0..self.count()).map(|index| self.get(index))
    }
}

/// A table whose numbering goes on from the module's entries to those of one function.
pub struct Layered<'a, T> {
    pub outer: &'a [T],
    pub inner: &'a mut Vec<T>,
}

impl<T> Layered<'_, T> {
    #[inline]
    pub fn next_id(&self) -> u32 {
        (self.outer.len() + self.inner.len()) as u32
    }

    #[inline]
    pub fn get(&self, id: u64) -> Option<&T> {
        match (id as usize).checked_sub(self.outer.len()) {
            Some(index) => self.inner.get(index),
            None => self.outer.get(id as usize),
        }
    }
}
