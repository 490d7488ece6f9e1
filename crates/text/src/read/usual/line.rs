//! The tokens of a line that is spaced exactly as LLVM prints it. Whatever is not as expected gives `None`.

use landfall_ir::*;

use crate::read::lexer::{Lexer, is_name_byte, name_length, short_number, word_length};
use crate::read::types::common_keyword;

/// More than a line needs, unless its names are long.
pub const WINDOW: usize = 256;

/// A place in a stretch of text whose length is fixed, so that few reads need their bounds checked.
#[derive(Clone, Copy)]
pub struct Line<'s> {
    bytes: &'s [u8; WINDOW],
    /// Where the stretch is in the source.
    start: u32,
    at: usize,
}

impl<'s> Line<'s> {
    /// `None` near the end of the file.
    #[inline(always)]
    pub fn new(lexer: &Lexer<'s>, start: Place) -> Option<Line<'s>> {
        Some(Line { bytes: lexer.window(start)?, start: start.0, at: 0 })
    }

    #[inline(always)]
    pub fn place(&self) -> Place {
        Place(self.start + self.at as u32)
    }

    #[inline(always)]
    pub fn peek<const N: usize>(&self) -> Option<&'s [u8; N]> {
        self.bytes.get(self.at..)?.first_chunk()
    }

    #[inline(always)]
    pub fn eat<const N: usize>(&mut self, text: &[u8; N]) -> bool {
        self.expect(text).is_some()
    }

    #[inline(always)]
    pub fn expect<const N: usize>(&mut self, text: &[u8; N]) -> Option<()> {
        (self.peek()? == text).then(|| self.at += N)
    }

    #[inline(always)]
    pub fn number(&mut self) -> Option<u32> {
        let (number, length) = short_number(u64::from_le_bytes(*self.peek()?))?;
        self.at += length % 8;
        Some(number)
    }

    /// A number of one digit, which is quicker to read.
    #[inline(always)]
    pub fn digit(&mut self) -> Option<u32> {
        let &[digit @ b'0'..=b'9', next] = self.peek()? else { return None };
        self.at += usize::from(!is_name_byte(next));
        (!is_name_byte(next)).then_some((digit - b'0').into())
    }

    /// One that is neither a number, nor quoted, nor long.
    #[inline(always)]
    pub fn name(&mut self) -> Option<&'s [u8]> {
        let text = self.peek::<48>().filter(|text| !text[0].is_ascii_digit())?;
        let name = text.get(..name_length(text)).filter(|name| (1..text.len()).contains(&name.len()))?;
        self.at += name.len();
        Some(name)
    }

    /// A short word, and the space after it.
    #[inline(always)]
    pub fn word(&mut self) -> Option<&'s [u8]> {
        let text = self.peek::<16>()?;
        let word = text.get(..word_length(text))?;
        self.at += word.len();
        self.expect(b" ").map(|()| word)
    }

    /// The caller must see to what follows, which could make it another type.
    #[inline(always)]
    pub fn common_type(&mut self) -> Option<Type> {
        let (ty, length) = common_keyword(u64::from_le_bytes(*self.peek()?))?;
        self.at += length;
        Some(ty)
    }

    /// Passes the end of a line and the indentation of the next, if that begins as a statement does.
    #[inline(always)]
    pub fn next_statement(&mut self) -> bool {
        let found = matches!(self.peek(), Some([b'\n', b' ', b' ', b'%' | b'a'..=b'z']));
        self.at += if found { 3 } else { 0 };
        found
    }
}
