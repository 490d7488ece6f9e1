//! The bitstream container: nested blocks of records, each record a code and a list of numbers.
//!
//! Nothing is trusted. Every length is checked against the bits that are left before anything is allocated for it.

use std::sync::Arc;

use landfall_ir::{Place, Result};
use rustc_hash::FxHashMap;

use crate::fields::{Fields, corrupt};

/// A cursor that reads zeros past the end, so that a record needs only one check, after it.
#[derive(Clone, Copy)]
pub struct Bits<'s> {
    bytes: &'s [u8],
    at: u64,
}

impl<'s> Bits<'s> {
    pub fn new(bytes: &'s [u8], start: usize) -> Bits<'s> {
        Bits { bytes, at: start as u64 * 8 }
    }

    #[inline]
    pub fn place(&self) -> Place {
        Place((self.at / 8).min(self.bytes.len() as u64) as u32)
    }

    /// `None` once it is past the end.
    #[inline]
    pub fn left(&self) -> Option<u64> {
        (self.bytes.len() as u64 * 8).checked_sub(self.at)
    }

    /// A number of at most 32 bits.
    #[inline(always)]
    fn fixed(&mut self, width: u8) -> u64 {
        let start = (self.at / 8) as usize;
        let word = match self.bytes.get(start..start + 8).and_then(<[u8]>::first_chunk) {
            Some(bytes) => u64::from_le_bytes(*bytes),
            None => self.bytes.iter().skip(start).rev().fold(0, |word, &byte| word << 8 | u64::from(byte)),
        };
        let number = word >> (self.at % 8) & ((1 << width) - 1);
        self.at += u64::from(width);
        number
    }

    /// A number in chunks of `width` bits, whose top bit says that another follows.
    #[inline(always)]
    pub fn variable(&mut self, width: u8) -> u64 {
        let more = 1 << (width - 1);
        let mut chunk = self.fixed(width);
        let (mut number, mut shift) = (chunk & (more - 1), width - 1);
        while chunk & more != 0 && shift < 64 {
            chunk = self.fixed(width);
            number |= (chunk & (more - 1)) << shift;
            shift += width - 1;
        }
        number
    }

    fn align(&mut self) {
        self.at = self.at.next_multiple_of(32);
    }

    /// The length of something whose items take at least `item_bits` each.
    #[inline]
    fn length(&mut self, width: u8, item_bits: u64) -> Result<usize> {
        let length = self.variable(width);
        let fits = self.left().is_some_and(|left| length <= left && length * item_bits <= left);
        if fits { Ok(length as usize) } else { Err(corrupt(self.place(), "a list runs past the end of its block")) }
    }
}

#[derive(Clone, Copy)]
enum Encoding {
    Literal(u64),
    Fixed(u8),
    Variable(u8),
    Char6,
}

impl Encoding {
    #[inline(always)]
    fn read(self, bits: &mut Bits) -> u64 {
        const CHARACTERS: &[u8; 64] = b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789._";
        match self {
            Encoding::Literal(number) => number,
            Encoding::Fixed(width) => bits.fixed(width),
            Encoding::Variable(width) => bits.variable(width),
            Encoding::Char6 => CHARACTERS[bits.fixed(6) as usize].into(),
        }
    }
}

#[derive(Clone, Copy)]
enum Tail {
    None,
    Array(Encoding),
    Blob,
}

/// The layout of a record.
#[derive(Clone)]
struct Abbreviation {
    head: Arc<[Encoding]>,
    tail: Tail,
}

impl Abbreviation {
    fn read(bits: &mut Bits) -> Result<Abbreviation> {
        /// A literal takes no bits in a record, so this bounds how much a small file can unfold.
        const MOST_FIELDS: usize = 256;
        let place = bits.place();
        let malformed = || corrupt(place, "an abbreviation is malformed");
        let count = bits.length(5, 1)?;
        let (mut head, mut array_at, mut tail) = (Vec::new(), None, Tail::None);
        for index in 0..Some(count).filter(|&count| count <= MOST_FIELDS).ok_or_else(malformed)? {
            if bits.fixed(1) == 1 {
                head.push(Encoding::Literal(bits.variable(8)));
                continue;
            }
            match bits.fixed(3) {
                kind @ (1 | 2) => head.push(match (kind, bits.variable(5)) {
                    (_, 0) => Encoding::Literal(0),
                    (1, width @ 1..=32) => Encoding::Fixed(width as u8),
                    (2, width @ 2..=32) => Encoding::Variable(width as u8),
                    _ => return Err(malformed()),
                }),
                3 if index + 2 == count => array_at = Some(head.len()),
                4 => head.push(Encoding::Char6),
                5 if index + 1 == count => tail = Tail::Blob,
                _ => return Err(malformed()),
            }
        }
        if let Some(position) = array_at {
            match head.split_off(position)[..] {
                [] | [Encoding::Literal(_)] => return Err(malformed()),
                [element, ..] => tail = Tail::Array(element),
            }
        }
        if head.is_empty() { Err(malformed()) } else { Ok(Abbreviation { head: head.into(), tail }) }
    }
}

/// The abbreviations that every block of a kind begins with.
#[derive(Default)]
pub struct BlockInfo(FxHashMap<u64, Vec<Abbreviation>>);

impl BlockInfo {
    pub fn read(span: Span) -> Result<BlockInfo> {
        const SET_KIND: u64 = 1;
        let mut info = BlockInfo::default();
        let (mut block, mut buffer, mut kind) = (span.enter_alone(), Vec::new(), None);
        loop {
            let next_kind = match block.next(&mut buffer)? {
                Some(Entry::Record(SET_KIND, mut fields)) => Some(fields.number()?),
                Some(_) => continue,
                None => None,
            };
            info.0.entry(kind.unwrap_or(u64::MAX)).or_default().append(&mut block.own);
            if next_kind.is_none() {
                return Ok(info);
            }
            kind = next_kind;
        }
    }
}

/// Where a block is. Its length is known, so it can be passed over, and read later or on another thread.
#[derive(Clone, Copy)]
pub struct Span<'s> {
    pub kind: u64,
    width: u8,
    /// They end where the block does.
    bits: Bits<'s>,
}

impl<'s> Span<'s> {
    fn read(bits: &mut Bits<'s>) -> Result<Span<'s>> {
        let (place, kind, width) = (bits.place(), bits.variable(8), bits.variable(4));
        bits.align();
        let length = bits.fixed(32) * 32;
        if bits.left().is_none_or(|left| left < length) {
            return Err(corrupt(place, "a block runs past the end, as it would in a truncated file"));
        } else if !(1..=32).contains(&width) {
            return Err(corrupt(place, "the header of a block is malformed"));
        }
        let inside = Bits { bytes: &bits.bytes[..((bits.at + length) / 8) as usize], at: bits.at };
        bits.at += length;
        Ok(Span { kind, width: width as u8, bits: inside })
    }

    /// The next block that is in no other. Whatever follows the last is padding.
    pub fn outermost(bits: &mut Bits<'s>) -> Result<Option<Span<'s>>> {
        (bits.fixed(2) == ENTER_BLOCK).then(|| Span::read(bits)).transpose()
    }

    pub fn place(&self) -> Place {
        self.bits.place()
    }

    pub fn size(&self) -> usize {
        self.bits.bytes.len() - self.place().0 as usize
    }

    pub fn enter(self, info: &'s BlockInfo) -> Block<'s> {
        Block { inherited: info.0.get(&self.kind).map_or(&[], Vec::as_slice), ..self.enter_alone() }
    }

    /// For a block that has no abbreviations but its own.
    pub fn enter_alone(self) -> Block<'s> {
        Block { bits: self.bits, width: self.width, inherited: &[], own: Vec::new(), blob: &[] }
    }

    /// Calls `visit` on the code and the fields of each record.
    pub fn records(self, info: &BlockInfo, mut visit: impl FnMut(u64, Fields) -> Result<()>) -> Result<()> {
        let (mut block, mut buffer) = (self.enter(info), Vec::new());
        while let Some(entry) = block.next(&mut buffer)? {
            if let Entry::Record(code, fields) = entry {
                visit(code, fields)?;
            }
        }
        Ok(())
    }
}

const END_BLOCK: u64 = 0;
const ENTER_BLOCK: u64 = 1;
const DEFINE_ABBREVIATION: u64 = 2;
const UNABBREVIATED: u64 = 3;

pub enum Entry<'s, 'r> {
    Record(u64, Fields<'r>),
    Block(Span<'s>),
}

/// A block that is being read.
pub struct Block<'s> {
    bits: Bits<'s>,
    width: u8,
    inherited: &'s [Abbreviation],
    own: Vec<Abbreviation>,
    /// The bytes of the last record that had some.
    pub blob: &'s [u8],
}

impl<'s> Block<'s> {
    /// A record's fields are left in `buffer`.
    #[inline]
    pub fn next<'r>(&mut self, buffer: &'r mut Vec<u64>) -> Result<Option<Entry<'s, 'r>>> {
        buffer.clear();
        let mut bits = self.bits;
        let place = bits.place();
        let mut id = bits.fixed(self.width);
        while id == DEFINE_ABBREVIATION {
            self.own.push(Abbreviation::read(&mut bits)?);
            id = bits.fixed(self.width);
        }
        let entry = match id {
            END_BLOCK => None,
            ENTER_BLOCK => Some(Entry::Block(Span::read(&mut bits)?)),
            UNABBREVIATED => {
                let (code, length) = (bits.variable(6), bits.length(6, 6)?);
                buffer.extend((0..length).map(|_| bits.variable(6)));
                Some(Entry::Record(code, Fields::new(buffer, place)))
            }
            _ => {
                let index = (id - UNABBREVIATED - 1) as usize;
                let Some(layout) = self.inherited.get(index).or_else(|| self.own.get(index - self.inherited.len()))
                else {
                    return Err(corrupt(place, "a record has an abbreviation that is not defined"));
                };
                buffer.extend(layout.head.iter().map(|encoding| encoding.read(&mut bits)));
                match layout.tail {
                    Tail::None => {}
                    Tail::Array(element) => buffer.extend((0..bits.length(6, 1)?).map(|_| element.read(&mut bits))),
                    Tail::Blob => self.blob = blob(&mut bits)?,
                }
                Some(Entry::Record(buffer[0], Fields::new(&buffer[1..], place)))
            }
        };
        self.bits = bits;
        if bits.left().is_some() { Ok(entry) } else { Err(corrupt(place, "a record runs past the end of its block")) }
    }
}

fn blob<'s>(bits: &mut Bits<'s>) -> Result<&'s [u8]> {
    let length = bits.length(6, 8)?;
    bits.align();
    let start = (bits.at / 8) as usize;
    bits.at += length as u64 * 8;
    bits.align();
    Ok(bits.bytes.get(start..start + length).unwrap_or_default())
}
