//! Tokens, read on demand.
//!
//! There is no token type. The grammar says what may come next and asks for just that, so nothing is classified twice.
//! A [`Lexer`] always stands at the first byte of a token, or at the end; copy it to look ahead.

use std::borrow::Cow;
use std::fmt;

use landfall_ir::{Diagnostic, Identifier, Module, Place, Result, fail};
use memchr::{memchr, memmem};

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
    at: usize,
}

impl<'s> Lexer<'s> {
    /// Stands at the first token from `at` on.
    pub fn new(source: &'s [u8], at: usize) -> Lexer<'s> {
        let mut lexer = Lexer { source, at };
        lexer.advance(0);
        lexer
    }

    #[inline(always)]
    pub fn offset(&self) -> usize {
        self.at
    }

    #[inline(always)]
    pub fn place(&self) -> Place {
        Place(self.at as u32)
    }

    pub fn at_end(&self) -> bool {
        self.at >= self.source.len()
    }

    #[inline(always)]
    pub fn rest(&self) -> &'s [u8] {
        self.source.get(self.at..).unwrap_or_default()
    }

    /// The text from an earlier place up to the next token.
    #[inline]
    pub fn since(&self, start: Place) -> &'s [u8] {
        &self.source[start.0 as usize..self.at]
    }

    /// The next byte, or zero at the end.
    #[inline(always)]
    pub fn peek(&self) -> u8 {
        self.peek_at(0)
    }

    #[inline(always)]
    pub fn peek_at(&self, distance: usize) -> u8 {
        self.source.get(self.at + distance).copied().unwrap_or(0)
    }

    #[inline(always)]
    pub fn looking_at(&self, text: &str) -> bool {
        self.source.get(self.at..self.at + text.len()) == Some(text.as_bytes())
    }

    /// Passes `length` bytes, which the caller knows to be followed directly by a token.
    #[inline(always)]
    pub fn step(&mut self, length: usize) {
        self.at += length;
    }

    /// Passes `length` bytes, and the blanks and comments after them.
    #[inline(always)]
    pub fn advance(&mut self, length: usize) {
        let blank = |at| self.source.get(at).is_some_and(|&byte| is(BLANK, byte));
        let mut at = self.at + length;
        if blank(at) {
            at = if self.source[at] == b' ' && !blank(at + 1) { at + 1 } else { skip_blanks(self.source, at) };
        }
        self.at = at;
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
        &rest[..rest.iter().position(|&byte| !is(WORD, byte)).unwrap_or(rest.len())]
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

    /// The number of at most nine digits that begins `distance` bytes on, and the distance to its end.
    #[inline(always)]
    pub fn peek_short_number(&self, distance: usize) -> Option<(u32, usize)> {
        let window: &[u8; 10] = self.source.get(self.at + distance..)?.first_chunk()?;
        let mut number = 0u32;
        for (length, &byte) in window.iter().enumerate() {
            if !byte.is_ascii_digit() {
                return (length > 0 && !is(NAME, byte)).then_some((number, distance + length));
            }
            number = number.wrapping_mul(10).wrapping_add(u32::from(byte - b'0'));
        }
        None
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
        if name.iter().all(u8::is_ascii_digit) {
            return self.number().map(Symbol::Number);
        }
        self.advance(name.len());
        Ok(Symbol::Name(name.into()))
    }

    /// The unquoted name that begins `distance` bytes on, if any.
    #[inline]
    pub fn peek_name(&self, distance: usize) -> &'s [u8] {
        let rest = self.source.get(self.at + distance..).unwrap_or_default();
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
        if self.looking_at("/*") {
            fail!(self.place(), "the file ends inside this comment");
        }
        let sigil = usize::from(b"%@!#^".contains(&self.peek()));
        if self.peek_at(sigil) == b'"' {
            self.step(sigil);
            return self.string().map(drop);
        }
        self.advance((sigil + self.peek_name(sigil).len()).max(1));
        Ok(())
    }

    /// Passes a group in parentheses, and gives the text inside.
    pub fn parenthesized(&mut self) -> Result<&'s [u8]> {
        self.expect(b'(')?;
        let (start, mut depth) = (self.place(), 0usize);
        while depth > 0 || self.peek() != b')' {
            match self.peek() {
                b'(' => depth += 1,
                b')' => depth -= 1,
                _ if self.at_end() => return Err(self.missing(b")")),
                _ => {}
            }
            self.skip_token()?;
        }
        let inside = self.since(start);
        self.advance(1);
        Ok(inside)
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
        let place = if self.at_end() { self.source.trim_ascii_end().len() } else { self.at };
        Diagnostic::new(Place(place as u32), format!("expected {what}, found {found}"))
    }
}

/// The offset of the first token from `at` on. A comment that never ends counts as a token.
#[inline(never)]
fn skip_blanks(source: &[u8], mut at: usize) -> usize {
    loop {
        at += match source[at..] {
            [b'\n', b' ', b' ', next, ..] if !is(BLANK, next) => return at + 3,
            [b' ', ref rest @ ..] if rest.starts_with(b"       ") => 8,
            [b' ' | b'\n' | b'\t' | b'\r', ..] => 1,
            [b';', ref rest @ ..] => 1 + memchr(b'\n', rest).unwrap_or(rest.len()),
            [b'/', b'*', ref rest @ ..] if let Some(length) = memmem::find(rest, b"*/") => length + 4,
            _ => return at,
        };
    }
}

#[inline]
fn name_length(text: &[u8]) -> usize {
    const STRIDE: usize = 16;
    let bytewise = |text: &[u8]| text.iter().position(|&byte| !is(NAME, byte));
    if let Some(length) = bytewise(&text[..text.len().min(STRIDE)]) {
        return length;
    }
    // Mangled names run to hundreds of bytes. With no table and no early exit, this test becomes vector code.
    let is_word = |byte: u8| ((byte | 0x20).wrapping_sub(b'a') < 26) | (byte.wrapping_sub(b'0') < 10) | (byte == b'_');
    let all_word = |chunk: &&[u8; STRIDE]| chunk.iter().fold(true, |all, &byte| all & is_word(byte));
    let known = text.as_chunks().0.iter().take_while(all_word).count() * STRIDE;
    bytewise(&text[known..]).map_or(text.len(), |length| known + length)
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
