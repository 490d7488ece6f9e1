//! Tokens, read on demand.
//!
//! There is no token type. The grammar says what may come next and asks for just that, so nothing is classified twice.
//! A [`Lexer`] always stands at the first byte of a token, or at the end; copy it to look ahead.

use std::borrow::Cow;
use std::fmt;

use landfall_ir::{Diagnostic, Identifier, Module, Place, Result, fail};
use memchr::{memchr, memmem};
use wide::u8x16;

const WORD: u8 = 1;
const NAME: u8 = 2;
/// White space, or what may begin a comment.
const BLANK: u8 = 4;

const CLASSES: [u8; 256] = {
    let mut table = [0; 256];
    let mut byte = 0;
    while byte < table.len() {
        table[byte] = match byte as u8 {
            b'0'..=b'9' | b'a'..=b'z' | b'A'..=b'Z' | b'_' => WORD | NAME,
            b'-' | b'$' | b'.' => NAME,
            b' ' | b'\t' | b'\r' | b'\n' | b';' | b'/' => BLANK,
            _ => 0,
        };
        byte += 1;
    }
    table
};

#[inline(always)]
fn is(class: u8, byte: u8) -> bool {
    CLASSES[byte as usize] & class != 0
}

/// Whether a name may hold the byte without being quoted.
#[inline(always)]
pub fn is_name_byte(byte: u8) -> bool {
    is(NAME, byte)
}

/// What follows a sigil.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Symbol<'s> {
    Number(u32),
    Name(Cow<'s, [u8]>),
}

impl Symbol<'_> {
    pub fn intern(&self, m: &Module) -> Identifier {
        match self {
            Symbol::Number(number) => Identifier::Numbered(*number),
            Symbol::Name(name) => Identifier::Named(m.name(name)),
        }
    }
}

impl fmt::Display for Symbol<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Symbol::Number(number) => number.fmt(out),
            Symbol::Name(name) => String::from_utf8_lossy(name).escape_debug().fmt(out),
        }
    }
}

#[derive(Clone, Copy)]
pub struct Lexer<'s> {
    source: &'s [u8],
    /// So narrow that adding to it cannot overflow, which halves the cost of each check of bounds.
    at: u32,
}

impl<'s> Lexer<'s> {
    /// Stands at the first token from `at` on.
    pub fn new(source: &'s [u8], at: usize) -> Lexer<'s> {
        let mut lexer = Lexer { source, at: at as u32 };
        lexer.advance(0);
        lexer
    }

    #[inline(always)]
    pub fn offset(&self) -> usize {
        self.at as usize
    }

    #[inline(always)]
    pub fn place(&self) -> Place {
        Place(self.at)
    }

    pub fn at_end(&self) -> bool {
        self.offset() >= self.source.len()
    }

    #[inline(always)]
    pub fn rest(&self) -> &'s [u8] {
        self.source.get(self.offset()..).unwrap_or_default()
    }

    /// So many bytes from a place on, if the source has them.
    #[inline(always)]
    pub fn window<const N: usize>(&self, start: Place) -> Option<&'s [u8; N]> {
        self.source.get(start.0 as usize..start.0 as usize + N)?.first_chunk()
    }

    /// Goes to a place where a token is known to begin.
    #[inline(always)]
    pub fn stand_at(&mut self, place: Place) {
        self.at = place.0;
    }

    /// Goes to the first token from a place on.
    #[inline(always)]
    pub fn resume(&mut self, place: Place) {
        self.stand_at(place);
        self.advance(0);
    }

    /// The text from an earlier place up to the next token.
    #[inline]
    pub fn since(&self, start: Place) -> &'s [u8] {
        &self.source[start.0 as usize..self.offset()]
    }

    /// The next byte, or zero at the end.
    #[inline(always)]
    pub fn peek(&self) -> u8 {
        self.peek_at(0)
    }

    #[inline(always)]
    pub fn peek_at(&self, distance: usize) -> u8 {
        self.source.get(self.offset() + distance).copied().unwrap_or(0)
    }

    #[inline(always)]
    pub fn looking_at(&self, text: &str) -> bool {
        self.source.get(self.offset()..self.offset() + text.len()) == Some(text.as_bytes())
    }

    /// Passes `length` bytes, which the caller knows to be followed directly by a token.
    #[inline(always)]
    pub fn step(&mut self, length: usize) {
        self.at += length as u32;
    }

    /// Passes `length` bytes, and the blanks and comments after them.
    #[inline(always)]
    pub fn advance(&mut self, length: usize) {
        let at = (self.at + length as u32) as usize;
        self.at = match self.source.get(at..at + 4) {
            Some(&[next, ..]) if !is(BLANK, next) => at,
            Some(&[b' ', next, ..]) if !is(BLANK, next) => at + 1,
            Some(&[b'\n', b' ', b' ', next]) if !is(BLANK, next) => at + 3,
            _ => skip_blanks(self.source, at),
        } as u32;
    }

    #[inline(always)]
    pub fn eat(&mut self, punctuation: u8) -> bool {
        let found = self.peek() == punctuation;
        if found {
            self.advance(1);
        }
        found
    }

    #[inline(always)]
    pub fn expect(&mut self, punctuation: u8) -> Result<()> {
        if self.eat(punctuation) { Ok(()) } else { Err(self.missing(&[punctuation])) }
    }

    #[inline(always)]
    pub fn at_keyword(&self, keyword: &str) -> bool {
        self.looking_at(keyword) && !is(WORD, self.peek_at(keyword.len()))
    }

    #[inline(always)]
    pub fn keyword(&mut self, keyword: &str) -> bool {
        let found = self.at_keyword(keyword);
        if found {
            self.advance(keyword.len());
        }
        found
    }

    #[inline(always)]
    pub fn expect_keyword(&mut self, keyword: &str) -> Result<()> {
        if self.keyword(keyword) { Ok(()) } else { Err(self.missing(keyword.as_bytes())) }
    }

    /// The letters, digits and underscores that come next, if any.
    #[inline(always)]
    pub fn peek_word(&self) -> &'s [u8] {
        let rest = self.rest();
        &rest[..word_length(rest)]
    }

    /// Passes the next word if `recognise` knows it.
    #[inline(always)]
    pub fn one_of<T>(&mut self, recognise: impl FnOnce(&'s [u8]) -> Option<T>) -> Option<T> {
        let word = self.peek_word();
        let meaning = recognise(word)?;
        self.advance(word.len());
        Some(meaning)
    }

    #[inline]
    pub fn expect_one_of<T>(&mut self, what: &str, recognise: impl FnOnce(&'s [u8]) -> Option<T>) -> Result<T> {
        self.one_of(recognise).ok_or_else(|| self.expected(what))
    }

    /// The eight bytes that begin `distance` bytes on, the first lowest. Zero near the end.
    #[inline(always)]
    pub fn peek_eight(&self, distance: usize) -> u64 {
        eight(self.source, (self.at + distance as u32) as usize)
    }

    /// The [short number](short_number) that begins `distance` bytes on, and the distance to its end.
    #[inline(always)]
    pub fn peek_short_number(&self, distance: usize) -> Option<(u32, usize)> {
        short_number(self.peek_eight(distance)).map(|(number, length)| (number, distance + length))
    }

    #[inline(always)]
    pub fn number<T: TryFrom<u64>>(&mut self) -> Result<T> {
        if let Some((number, length)) = self.peek_short_number(0)
            && let Ok(number) = u64::from(number).try_into()
        {
            self.advance(length);
            return Ok(number);
        }
        self.long_number()
    }

    #[inline(never)]
    fn long_number<T: TryFrom<u64>>(&mut self) -> Result<T> {
        let digits = self.peek_word();
        if digits.is_empty() || !digits.iter().all(u8::is_ascii_digit) {
            return Err(self.expected("a number"));
        }
        let Some(number) = decimal(digits).and_then(|number| number.try_into().ok()) else {
            fail!(self.place(), "this number is too large")
        };
        self.advance(digits.len());
        Ok(number)
    }

    /// A quoted string, with its escapes undone.
    pub fn string(&mut self) -> Result<Cow<'s, [u8]>> {
        let Some(text) = self.rest().strip_prefix(b"\"") else { return Err(self.expected("a string")) };
        let Some(length) = memchr(b'"', text) else { fail!(self.place(), "the file ends inside this string") };
        self.advance(length + 2);
        Ok(unescape(&text[..length]))
    }

    /// `sigil`, and a name or a number.
    #[inline]
    pub fn symbol(&mut self, sigil: u8) -> Result<Symbol<'s>> {
        if self.peek() != sigil {
            return Err(self.expected(&format!("a name that begins with `{}`", sigil as char)));
        }
        self.step(1);
        self.bare_symbol()
    }

    /// A name or a number that has no sigil.
    #[inline]
    pub fn bare_symbol(&mut self) -> Result<Symbol<'s>> {
        if self.peek().is_ascii_digit()
            && let Some((number, length)) = self.peek_short_number(0)
        {
            self.advance(length);
            return Ok(Symbol::Number(number));
        }
        self.long_symbol()
    }

    #[inline(never)]
    fn long_symbol(&mut self) -> Result<Symbol<'s>> {
        let place = self.place();
        let name = self.peek_name(0);
        if name.is_empty() {
            if self.peek() != b'"' {
                return Err(self.expected("a name"));
            }
            let name = self.string()?;
            if name.is_empty() || memchr(0, &name).is_some() {
                fail!(place, "a name cannot be empty, or hold a zero byte");
            }
            return Ok(Symbol::Name(name));
        }
        if name[0].is_ascii_digit() && name.iter().all(u8::is_ascii_digit) {
            return self.number().map(Symbol::Number);
        }
        self.advance(name.len());
        Ok(Symbol::Name(name.into()))
    }

    /// The unquoted name that begins `distance` bytes on, if any.
    #[inline]
    pub fn peek_name(&self, distance: usize) -> &'s [u8] {
        let rest = self.source.get(self.offset() + distance..).unwrap_or_default();
        &rest[..name_length(rest)]
    }

    /// `!name`, which has escapes and no quotes.
    pub fn metadata_name(&mut self) -> Result<Cow<'s, [u8]>> {
        let rest = self.rest().strip_prefix(b"!").unwrap_or_default();
        let length = rest.iter().position(|&byte| !is(NAME, byte) && byte != b'\\').unwrap_or(rest.len());
        if length == 0 || rest[0].is_ascii_digit() {
            return Err(self.expected("a metadata name, such as `!tbaa`"));
        }
        self.advance(1 + length);
        Ok(unescape(&rest[..length]))
    }

    /// Passes one token of any kind, with its sigil.
    pub fn skip_token(&mut self) -> Result<()> {
        self.token_length().map(|length| self.advance(length))
    }

    #[inline]
    fn token_length(&self) -> Result<usize> {
        if self.looking_at("/*") {
            fail!(self.place(), "the file ends inside this comment");
        }
        let sigil = usize::from(b"%@!#^".contains(&self.peek()));
        if self.peek_at(sigil) != b'"' {
            return Ok((sigil + self.peek_name(sigil).len()).max(1));
        }
        match memchr(b'"', &self.rest()[sigil + 1..]) {
            Some(length) => Ok(sigil + length + 2),
            None => fail!(Place(self.at + sigil as u32), "the file ends inside this string"),
        }
    }

    /// Passes a group in parentheses, and shows each token inside.
    pub fn parenthesized(&mut self, mut show: impl FnMut(&[u8])) -> Result<()> {
        self.expect(b'(')?;
        let mut depth = 0usize;
        while depth > 0 || self.peek() != b')' {
            match self.peek() {
                b'(' => depth += 1,
                b')' => depth -= 1,
                _ if self.at_end() => return Err(self.missing(b")")),
                _ => {}
            }
            let length = self.token_length()?;
            show(&self.rest()[..length]);
            self.advance(length);
        }
        self.advance(1);
        Ok(())
    }

    #[cold]
    fn missing(&self, token: &[u8]) -> Box<Diagnostic> {
        self.expected(&format!("`{}`", token.escape_ascii()))
    }

    /// The error for a token that is not `what`.
    #[cold]
    pub fn expected(&self, what: &str) -> Box<Diagnostic> {
        const SHOWN: usize = 40;
        let sigil = usize::from(b"%@!#".contains(&self.peek()));
        let found = match self.peek() {
            _ if self.at_end() => "the end of the file".into(),
            b'"' => "a string".into(),
            byte if !byte.is_ascii_graphic() => format!("the byte 0x{byte:02x}"),
            _ => {
                let length = (sigil + self.peek_name(sigil).len()).clamp(1, SHOWN);
                format!("`{}`", String::from_utf8_lossy(&self.rest()[..length]))
            }
        };
        let place = if self.at_end() { self.source.trim_ascii_end().len() } else { self.offset() };
        Diagnostic::new(Place(place as u32), format!("expected {what}, found {found}"))
    }
}

/// The number of at most seven digits that these bytes begin with, the first lowest, and its length. It takes no branch
/// for each digit, since how many there are is hard to predict.
#[inline(always)]
pub fn short_number(bytes: u64) -> Option<(u32, usize)> {
    let digits = bytes as u32 ^ splat(b'0') as u32;
    let length = ((digits | digits.wrapping_add(splat(0x7f - 9) as u32)) & splat(0x80) as u32).trailing_zeros() / 8;
    if length == 0 {
        return None;
    } else if is(NAME, (bytes >> (8 * length)) as u8) {
        return longer_number(bytes).map(|(number, length)| (number, length as usize));
    }
    // Join neighbours: into pairs of digits, then all four.
    let pairs = (digits << (32 - 8 * length)).wrapping_mul(10 << 8 | 1) >> 8 & 0x00ff_00ff;
    Some((pairs.wrapping_mul(100 << 16 | 1) >> 16, length as usize))
}

/// The same, by wider arithmetic, which few numbers need.
#[inline(never)]
fn longer_number(bytes: u64) -> Option<(u32, u32)> {
    let digits = bytes ^ splat(b'0');
    let others = (digits | digits.wrapping_add(splat(0x7f - 9))) & splat(0x80);
    let length = others.trailing_zeros() / 8;
    if !(1..8).contains(&length) || is(NAME, (bytes >> (8 * length)) as u8) {
        return None;
    }
    let pairs = (digits << (64 - 8 * length)).wrapping_mul(10 << 8 | 1) >> 8 & 0x00ff_00ff_00ff_00ff;
    let fours = pairs.wrapping_mul(100 << 16 | 1) >> 16 & 0x0000_ffff_0000_ffff;
    Some(((fours.wrapping_mul(10_000 << 32 | 1) >> 32) as u32, length))
}

const fn splat(byte: u8) -> u64 {
    u64::from_le_bytes([byte; 8])
}

#[inline(always)]
fn eight(source: &[u8], at: usize) -> u64 {
    source.get(at..at + 8).and_then(<[u8]>::first_chunk).map_or(0, |bytes| u64::from_le_bytes(*bytes))
}

/// The offset of the first token from `at` on. A comment that never ends counts as a token.
#[inline(never)]
fn skip_blanks(source: &[u8], mut at: usize) -> usize {
    loop {
        at += match source[at..] {
            [b'\n', b' ', b' ', next, ..] if !is(BLANK, next) => return at + 3,
            [b'\n', b'\n', next, ..] if !is(BLANK, next) => return at + 2,
            // A label is followed by many spaces and a short comment.
            [b' ', ref rest @ ..] => 1 + positions(b' ', rest).trailing_ones() as usize,
            [b'\n' | b'\t' | b'\r', ..] => 1,
            [b';', ref rest @ ..] => match positions(b'\n', rest) {
                0 => 1 + memchr(b'\n', rest).unwrap_or(rest.len()),
                ends => 1 + ends.trailing_zeros() as usize,
            },
            [b'/', b'*', ref rest @ ..] if let Some(length) = memmem::find(rest, b"*/") => length + 4,
            _ => return at,
        };
    }
}

/// A bit for each of the first 48 bytes that is `byte`. A shorter text has none.
#[inline(always)]
fn positions(byte: u8, text: &[u8]) -> u64 {
    let chunks = text.first_chunk::<48>().map_or(&[][..], |window| window.as_chunks().0);
    let bits = |&chunk| u64::from(u8x16::from_array(chunk).simd_eq(u8x16::splat(byte)).to_bitmask());
    chunks.iter().rev().fold(0, |later, chunk| later << 16 | bits(chunk))
}

#[inline(always)]
pub fn word_length(text: &[u8]) -> usize {
    span::<WORD>(text)
}

#[inline(always)]
pub fn name_length(text: &[u8]) -> usize {
    span::<NAME>(text)
}

/// How many bytes of a class, `WORD` or `NAME`, the text begins with.
#[inline]
fn span<const CLASS: u8>(text: &[u8]) -> usize {
    let within = |first: u8, last: u8, bytes: u8x16| {
        (bytes - u8x16::splat(first)).saturating_sub(u8x16::splat(last - first)).simd_eq(u8x16::splat(0))
    };
    let (chunks, rest) = text.as_chunks();
    for (index, &chunk) in chunks.iter().enumerate() {
        let bytes = u8x16::from_array(chunk);
        let alphanumeric = within(b'a', b'z', bytes | u8x16::splat(0x20)) | within(b'0', b'9', bytes);
        let word = alphanumeric | bytes.simd_eq(u8x16::splat(b'_'));
        let name = word | within(b'-', b'.', bytes) | bytes.simd_eq(u8x16::splat(b'$'));
        let length = if CLASS == WORD { word } else { name }.to_bitmask().trailing_ones() as usize;
        if length < chunk.len() {
            return index * 16 + length;
        }
    }
    chunks.len() * 16 + rest.iter().take_while(|&&byte| is(CLASS, byte)).count()
}

/// The value of decimal digits, if it fits.
pub fn decimal(digits: &[u8]) -> Option<u64> {
    digits.iter().try_fold(0u64, |sum, &digit| sum.checked_mul(10)?.checked_add((digit as char).to_digit(10)?.into()))
}

fn unescape(text: &[u8]) -> Cow<'_, [u8]> {
    if memchr(b'\\', text).is_none() {
        return text.into();
    }
    let hex = |digit: u8| (digit as char).to_digit(16);
    let (mut bytes, mut rest) = (Vec::with_capacity(text.len()), text);
    loop {
        let (byte, length) = match *rest {
            [] => return bytes.into(),
            [b'\\', b'\\', ..] => (b'\\', 2),
            [b'\\', high, low, ..] if let Some((high, low)) = hex(high).zip(hex(low)) => ((high << 4 | low) as u8, 3),
            [byte, ..] => (byte, 1),
        };
        bytes.push(byte);
        rest = &rest[length..];
    }
}
