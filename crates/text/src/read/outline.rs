//! Finds where each top-level entity begins, without parsing it.
//!
//! This is the only part of reading that looks at the whole file on one thread, so it passes over bodies, and at first
//! over the rest of each entity's line, with `memchr`.

use std::ops::Range;

use landfall_ir::{Place, Result, fail};
use memchr::{memchr, memchr3, memmem, memrchr2};

use super::lexer::Lexer;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Triple,
    DataLayout,
    SourceFilename,
    Assembly,
    Type,
    Comdat,
    AttributeGroup,
    /// Or an alias, or an ifunc.
    Variable,
    Declaration,
    Definition,
    Node,
    NamedMetadata,
    UseListOrder,
    Summary,
}

pub struct Entity {
    pub kind: Kind,
    pub start: Place,
    /// Where the next one starts.
    pub end: Place,
    /// For a definition, its last group in braces: the body, if the definition is well formed.
    pub braces: Range<u32>,
}

#[derive(Default)]
pub struct Outline {
    pub entities: Vec<Entity>,
    /// The offset of each [`BLOCK_ADDRESS`] in the text, though it may be in a name, a string or a comment.
    pub block_addresses: Vec<usize>,
}

pub const BLOCK_ADDRESS: &str = "blockaddress";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Scan {
    /// Guesses that no two entities share a line, and that no string or comment runs on from an entity's first line.
    /// If the guess is wrong, some entity will not parse up to its `end`.
    ByLine,
    ByToken,
}

pub fn outline(source: &[u8], scan: Scan) -> Result<Outline> {
    /// So much text is still in the cache.
    const STRETCH: usize = 64 << 10;
    const BYTE_ORDER_MARK: &[u8] = b"\xef\xbb\xbf";
    let mut lexer = Lexer::new(source, if source.starts_with(BYTE_ORDER_MARK) { BYTE_ORDER_MARK.len() } else { 0 });
    let Outline { mut entities, mut block_addresses } = Outline::default();
    let (finder, mut searched) = (memmem::Finder::new(BLOCK_ADDRESS), 0);
    loop {
        // The word does not straddle the start of a token.
        if lexer.offset() - searched >= STRETCH || lexer.at_end() {
            let start = std::mem::replace(&mut searched, lexer.offset());
            block_addresses.extend(finder.find_iter(&source[start..searched]).map(|offset| start + offset));
        }
        if lexer.at_end() {
            return Ok(Outline { entities, block_addresses });
        }
        let Some(kind) = entity_at(lexer) else {
            match entities.last_mut() {
                None => return Err(not_an_entity(lexer)),
                Some(entity) if entity.kind == Kind::Definition && lexer.peek() == b'{' => {
                    let start = lexer.place().0;
                    let length = quick_braces_length(lexer.rest()).map_or_else(|| exact_braces_length(lexer), Ok)?;
                    entity.braces = start..start + length as u32;
                    lexer.advance(length);
                }
                Some(_) => lexer.skip_token()?,
            }
            continue;
        };
        if let Some(previous) = entities.last_mut() {
            previous.end = lexer.place();
        }
        entities.push(Entity { kind, start: lexer.place(), end: Place(source.len() as u32), braces: 0..0 });
        let line = || &lexer.rest()[..memchr(b'\n', lexer.rest()).unwrap_or(lexer.rest().len())];
        match (scan, kind) {
            (Scan::ByLine, Kind::Definition) if let [header @ .., b'{'] = line().trim_ascii_end() => {
                lexer.step(header.len());
            }
            (Scan::ByToken, _) | (_, Kind::Definition) => lexer.skip_token()?,
            (Scan::ByLine, _) => lexer.advance(line().len()),
        }
    }
}

#[cold]
pub fn not_an_entity(lexer: Lexer) -> Box<landfall_ir::Diagnostic> {
    lexer.expected("the start of a definition or a declaration")
}

fn entity_at(mut lexer: Lexer) -> Option<Kind> {
    let assigned = match lexer.peek() {
        b'!' if lexer.peek_at(1).is_ascii_digit() => Kind::Node,
        b'!' => return (lexer.metadata_name().is_ok() && lexer.peek() == b'=').then_some(Kind::NamedMetadata),
        b'$' => return (lexer.symbol(b'$').is_ok() && lexer.peek() == b'=').then_some(Kind::Comdat),
        b'@' => Kind::Variable,
        b'%' => Kind::Type,
        b'^' => Kind::Summary,
        _ => {
            return match lexer.one_of(Some)? {
                b"define" => Some(Kind::Definition),
                b"declare" => Some(Kind::Declaration),
                b"attributes" if lexer.peek() == b'#' => Some(Kind::AttributeGroup),
                b"target" if lexer.at_keyword("triple") => Some(Kind::Triple),
                b"target" if lexer.at_keyword("datalayout") => Some(Kind::DataLayout),
                b"source_filename" => Some(Kind::SourceFilename),
                b"module" if lexer.at_keyword("asm") => Some(Kind::Assembly),
                b"uselistorder" | b"uselistorder_bb" => Some(Kind::UseListOrder),
                _ => None,
            };
        }
    };
    (lexer.skip_token().is_ok() && lexer.peek() == b'=').then_some(assigned)
}

/// The length of the group in braces that the lexer stands at.
pub fn exact_braces_length(mut lexer: Lexer) -> Result<usize> {
    let (start, mut depth) = (lexer.place(), 0usize);
    loop {
        match lexer.peek() {
            b'{' => depth += 1,
            b'}' if depth == 1 => return Ok(lexer.since(start).len() + 1),
            b'}' => depth -= 1,
            _ if lexer.at_end() => fail!(start, "the file ends before the `}}` that would close this `{{`"),
            _ => {}
        }
        lexer.skip_token()?;
    }
}

/// Stops only at braces and quotes, and looks back along the line to see whether they are in a comment.
/// It gives up at a `/* */` comment.
fn quick_braces_length(text: &[u8]) -> Option<usize> {
    let (mut at, mut depth) = (1, 1usize);
    while depth > 0 {
        let passed = &text[at..at + memchr3(b'{', b'}', b'"', &text[at..])?];
        if memchr(b'/', passed).is_some() && memmem::find(passed, b"/*").is_some() {
            return None;
        }
        at += passed.len() + 1;
        match text[at - 1] {
            _ if memrchr2(b'\n', b';', passed).is_some_and(|last| passed[last] == b';') => {
                at += memchr(b'\n', &text[at..])?;
            }
            b'"' => at += memchr(b'"', &text[at..])? + 1,
            b'{' => depth += 1,
            _ => depth -= 1,
        }
    }
    Some(at)
}
