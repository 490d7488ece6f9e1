//! Attributes. Those that older versions of LLVM spelled otherwise are read as what replaced them.

use landfall_ir::*;

use super::lexer::is_name_byte;
use super::numbers;
use super::parser::Parser;
use super::types::{any_type, value_type};

/// Attributes that Landfall keeps as text. Each has something in parentheses.
const OTHERS: [&str; 6] = ["alignstack", "allockind", "allocsize", "initializes", "nofpclass", "vscale_range"];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Site {
    Value,
    Function,
    Group,
}

/// The attributes of a parameter, an argument or a result.
#[inline(always)]
pub fn value_attrs(p: &mut Parser) -> Result<Attrs> {
    if may_be_attribute(p.peek()) { some_value_attrs(p) } else { Ok(Attrs::EMPTY) }
}

#[inline(always)]
fn may_be_attribute(first: u8) -> bool {
    matches!(first, b'a'..=b'z' | b'"')
}

/// Reads the commonest list.
#[inline(always)]
fn lone_noundef(p: &mut Parser) -> Option<Attrs> {
    let mut after = p.lexer;
    after.keyword("noundef").then_some(())?;
    let is_type = after.at_keyword("ptr") || (after.peek() == b'i' && after.peek_at(1).is_ascii_digit());
    if may_be_attribute(after.peek()) && !is_type && !after.at_keyword("null") {
        return None;
    }
    p.lexer = after;
    let new = || p.m.attrs(&AttrSet { bits: AttrBits::of(&[Attr::NoUndef]), ..AttrSet::default() });
    Some(*p.memo.noundef.get_or_insert_with(new))
}

#[inline(never)]
fn some_value_attrs(p: &mut Parser) -> Result<Attrs> {
    const LONGEST_GUESS: usize = 160;
    if let Some(attrs) = lone_noundef(p) {
        return Ok(attrs);
    }
    // A program has few different lists, and most are followed by a name. The same text then means the same.
    let (start, rest) = (p.place(), p.rest());
    let window = &rest[..rest.len().min(LONGEST_GUESS)];
    if let Some(length) = memchr::memchr2(b'%', b'@', window)
        && let Some(&attrs) = p.memo.attrs.get(&window[..length])
    {
        p.advance(length);
        return Ok(attrs);
    }
    let mut set = AttrSet::default();
    while attribute(p, &mut set, Site::Value)? {}
    let text = p.since(start);
    if text.is_empty() {
        return Ok(Attrs::EMPTY);
    }
    if let Some(&attrs) = p.memo.attrs.get(text) {
        return Ok(attrs);
    }
    Ok(*p.memo.attrs.entry(text.into()).or_insert(p.m.sorted_attrs(set)))
}

/// The attributes of a function, a call or a variable, with their groups.
#[inline]
pub fn function_attrs(p: &mut Parser) -> Result<Attrs> {
    let first = group_reference(p)?.unwrap_or_default();
    let mut set = AttrSet::default();
    let more = match p.peek() {
        b'#' => p.peek_at(1).is_ascii_digit(),
        // These follow most calls.
        _ if ["call ", "store ", "br ", "ret "].iter().any(|word| p.looking_at(word)) => false,
        first => may_be_attribute(first) && attribute(p, &mut set, Site::Function)?,
    };
    if !more {
        return Ok(first);
    }
    merge(&mut set, &p.m[first]);
    loop {
        if let Some(group) = group_reference(p)? {
            merge(&mut set, &p.m[group]);
        } else if !attribute(p, &mut set, Site::Function)? {
            return Ok(p.m.sorted_attrs(set));
        }
    }
}

/// As in LLVM, a group that is never defined is empty.
#[inline]
fn group_reference(p: &mut Parser) -> Result<Option<Attrs>> {
    if p.peek() != b'#' || !p.peek_at(1).is_ascii_digit() {
        return Ok(None);
    }
    p.step(1);
    let number = p.number()?;
    Ok(Some(p.symbols.groups.get(number).unwrap_or_default()))
}

/// `attributes #N = { ... }`
pub fn group(p: &mut Parser) -> Result<(u32, Attrs)> {
    p.expect_keyword("attributes")?;
    p.expect(b'#')?;
    let number = p.number()?;
    p.expect(b'=')?;
    p.expect(b'{')?;
    let mut set = AttrSet::default();
    while !p.eat(b'}') {
        if !attribute(p, &mut set, Site::Group)? {
            return Err(p.expected("an attribute or `}`"));
        }
    }
    Ok((number, p.m.sorted_attrs(set)))
}

fn merge(set: &mut AttrSet, group: &AttrSet) {
    set.bits = set.bits.union(group.bits);
    set.pointee = group.pointee.or(set.pointee);
    set.align = group.align.or(set.align);
    set.memory = group.memory.or(set.memory);
    set.others.extend(&group.others);
    set.strings.extend(&group.strings);
}

/// Adds one attribute to `set`, if one comes next.
fn attribute(p: &mut Parser, set: &mut AttrSet, site: Site) -> Result<bool> {
    if p.peek() == b'"' {
        let key = p.interned_string()?;
        set.strings.push((key, if p.eat(b'=') { p.interned_string()? } else { p.word(b"") }));
        return Ok(true);
    }
    let (start, word) = (p.lexer, p.peek_word());
    p.advance(word.len());
    match word {
        b"align" if site == Site::Group => set.align = Some(p.expect(b'=').and_then(|()| p.alignment())?),
        b"align" if p.peek() == b'(' => set.align = Some(p.in_parentheses(Parser::alignment)?),
        b"align" => set.align = Some(p.alignment()?),
        b"dereferenceable" => set.dereferenceable = p.in_parentheses(|p| p.number())?,
        b"dereferenceable_or_null" => set.dereferenceable_or_null = p.in_parentheses(|p| p.number())?,
        b"captures" => set.captures = Some(captures(p)?),
        b"nocapture" => set.captures = Some(Captures::NONE),
        b"memory" => set.memory = Some(memory(p)?),
        b"range" => set.range = Some(p.in_parentheses(range)?),
        b"alignstack" if site == Site::Group && p.eat(b'=') => {
            let bytes = p.alignment()?.bytes().to_string();
            set.others.push((p.word(word), p.word(bytes.as_bytes())));
        }
        _ if site != Site::Value
            && let Some(memory) = upgrade::memory_attribute(word) =>
        {
            set.memory = Some(set.memory.unwrap_or(Memory::all()) & memory);
        }
        _ if let Some(attr) = Attr::from_keyword(word) => {
            set.bits = set.bits.with(attr);
            if attr.has_type() && set.pointee.replace(p.in_parentheses(any_type)?).is_some() {
                fail!(start.place(), "`{}` cannot go with another attribute that has a type", attr.keyword());
            }
            if attr == Attr::UwTable && p.peek() == b'(' {
                other(p, set, word)?;
            }
        }
        _ if OTHERS.iter().any(|other| other.as_bytes() == word) => other(p, set, word)?,
        _ => {
            p.lexer = start;
            return Ok(false);
        }
    }
    Ok(true)
}

fn other(p: &mut Parser, set: &mut AttrSet, keyword: &[u8]) -> Result<()> {
    // It is spaced as LLVM would print it, so that equal attributes have equal texts.
    let mut text = Vec::new();
    p.parenthesized(|token| {
        if text.last().is_some_and(|&last| last == b',' || (is_name_byte(last) && is_name_byte(token[0]))) {
            text.push(b' ');
        }
        text.extend(token);
    })?;
    set.others.push((p.word(keyword), p.word(&text)));
    Ok(())
}

fn range(p: &mut Parser) -> Result<(Value, Value)> {
    let place = p.place();
    let ty = value_type(p)?;
    if !ty.is_int() {
        fail!(place, "a range needs an integer type");
    }
    let first = numbers::integer(p, ty)?;
    p.expect(b',')?;
    let end = numbers::integer(p, ty)?;
    if first == end && !p.m.is_zero(first) {
        fail!(place, "the bounds of a range must differ, unless both are zero");
    }
    Ok((first, end))
}

fn captures(p: &mut Parser) -> Result<Captures> {
    let (mut elsewhere, mut result) = (Components::empty(), None);
    p.expect(b'(')?;
    p.list(b')', |p| {
        if p.keyword("ret") {
            p.expect(b':')?;
            result = Some(Components::empty());
        }
        *result.as_mut().unwrap_or(&mut elsewhere) |=
            p.expect_one_of("a part of a pointer, such as `address`", |word| match word {
                b"none" => Some(Components::empty()),
                b"address_is_null" => Some(Components::ADDRESS_IS_NULL),
                b"address" => Some(Components::ADDRESS),
                b"read_provenance" => Some(Components::READ_PROVENANCE),
                b"provenance" => Some(Components::PROVENANCE),
                _ => None,
            })?;
        Ok(())
    })?;
    Ok(Captures { result: result.unwrap_or(elsewhere), elsewhere })
}

fn memory(p: &mut Parser) -> Result<Memory> {
    let mut memory = Memory::empty();
    p.expect(b'(')?;
    p.list(b')', |p| {
        let location = Memory::KEYWORDS.iter().find(|location| p.keyword(location.1)).map(|location| location.0);
        if location.is_some() {
            p.expect(b':')?;
        }
        let access = p.expect_one_of("`none`, `read`, `write` or `readwrite`", |word| match word {
            b"none" => Some(Memory::empty()),
            b"read" => Some(Memory::READS),
            b"write" => Some(Memory::WRITES),
            b"readwrite" => Some(Memory::all()),
            _ => None,
        })?;
        let location = location.unwrap_or(Memory::all());
        memory = (memory - location) | (access & location);
        Ok(())
    })?;
    Ok(memory)
}
