//! Types. A typed pointer, as LLVM had up to version 16, is read as `ptr`.

use landfall_ir::*;
use smallvec::SmallVec;

use super::lexer::decimal;
use super::parser::{NamedType, Parser};

/// The type of a value: not `void`, `label`, `metadata` or a function.
#[inline(always)]
pub fn value_type(p: &mut Parser) -> Result<Type> {
    match common_type(p) {
        Some(ty) => Ok(ty),
        None => uncommon_value_type(p),
    }
}

#[inline(always)]
pub fn any_type(p: &mut Parser) -> Result<Type> {
    match common_type(p) {
        Some(ty) => Ok(ty),
        None => uncommon_type(p),
    }
}

/// Reads most types of real programs, when it is plain that no suffix follows.
#[inline(always)]
fn common_type(p: &mut Parser) -> Option<Type> {
    let bytes = p.peek_eight(0);
    let (ty, length) = common_keyword(bytes)?;
    match ((bytes >> (8 * length)) as u16).to_le_bytes() {
        [b',', _] => p.step(length),
        [b' ', b'%' | b'-' | b'0'..=b'9' | b'@' | b'[' | b'n' | b't'] => p.step(length + 1),
        [b'\n', _] => return without_suffix(p, length).then_some(ty),
        _ => return None,
    }
    Some(ty)
}

fn without_suffix(p: &mut Parser, length: usize) -> bool {
    let mut after = p.lexer;
    after.advance(length);
    let is_plain = !matches!(after.peek(), b'(' | b'*' | b'a');
    if is_plain {
        p.lexer = after;
    }
    is_plain
}

/// The common type whose keyword these bytes begin with, the first lowest, and its length. Which type it is cannot be
/// predicted, so it is looked up rather than branched on.
#[inline(always)]
pub fn common_keyword(bytes: u64) -> Option<(Type, usize)> {
    const fn slot(second: u8, third: u8) -> usize {
        (second as usize + (third == b'6') as usize) % 8
    }
    /// A keyword, and a mask of its bytes.
    const TABLE: [(u32, u32, Type); 8] = {
        let keywords = [
            (b"ptr", Type::PTR),
            (b"i64", Type::I64),
            (b"i32", Type::I32),
            (b"i16", Type::I16),
            (b"i8\0", Type::I8),
            (b"i1\0", Type::I1),
        ];
        let (mut table, mut index) = ([(u32::MAX, 0, Type::VOID); 8], 0);
        while index < keywords.len() {
            let (&[a, b, c], ty) = keywords[index];
            table[slot(b, c)] = (u32::from_le_bytes([a, b, c, 0]), if c == 0 { 0xffff } else { 0xff_ffff }, ty);
            index += 1;
        }
        table
    };
    let (keyword, mask, ty) = TABLE[slot((bytes >> 8) as u8, (bytes >> 16) as u8)];
    (bytes as u32 & mask == keyword).then_some((ty, 2 + (mask >> 16 & 1) as usize))
}

#[inline(never)]
fn uncommon_value_type(p: &mut Parser) -> Result<Type> {
    let place = p.place();
    let ty = uncommon_type(p)?;
    if !ty.is_value() {
        fail!(place, "`{}` is not the type of a value", p.m.show(ty));
    }
    Ok(ty)
}

#[inline(never)]
fn uncommon_type(p: &mut Parser) -> Result<Type> {
    let (place, missing, deepest) = (p.place(), p.missing_types.len(), p.deepest);
    let mut ty = match p.peek() {
        b'%' => named(p)?,
        b'{' | b'[' | b'<' => p.nested(bracketed)?,
        _ => keyword_type(p)?,
    };
    loop {
        let space = match p.peek() {
            b'(' => {
                ty = p.nested(|p| function(p, ty, place))?;
                continue;
            }
            b'*' => 0,
            b'a' if p.at_keyword("addrspace") => address_space(p)?,
            _ => return Ok(ty),
        };
        p.expect(b'*')?;
        // What a pointer points to is of no account, so it may be the very type that is being defined.
        p.missing_types.truncate(missing);
        p.deepest = deepest;
        ty = Type::pointer(space);
    }
}

/// `addrspace(N)`, or else zero.
#[inline]
pub fn address_space(p: &mut Parser) -> Result<u32> {
    if !p.keyword("addrspace") {
        return Ok(0);
    }
    p.in_parentheses(|p| {
        let place = p.place();
        if p.peek() == b'"' {
            // These stand for spaces of the data layout, which are zero in every layout that is supported.
            let known = matches!(*p.string()?, [b'A' | b'G' | b'P']);
            return if known { Ok(0) } else { fail!(place, "a symbolic address space is \"A\", \"G\" or \"P\"") };
        }
        match p.number()? {
            space @ 0..=Type::MAX_ADDRESS_SPACE => Ok(space),
            _ => fail!(place, "an address space is at most {}", Type::MAX_ADDRESS_SPACE),
        }
    })
}

fn named(p: &mut Parser) -> Result<Type> {
    let place = p.place();
    let symbol = p.symbol(b'%')?;
    match p.symbols.types.get(&symbol) {
        Some(NamedType::Known { ty, depth }) => p.reach(depth, place).map(|()| ty),
        Some(NamedType::Waiting(position)) => {
            p.missing_types.push((position, place));
            Ok(Type::I8)
        }
        None => fail!(place, "the type `%{symbol}` is not defined"),
    }
}

fn keyword_type(p: &mut Parser) -> Result<Type> {
    let (place, word) = (p.place(), p.peek_word());
    let ty = match word {
        b"void" => Type::VOID,
        b"ptr" => {
            p.advance(word.len());
            return address_space(p).map(Type::pointer);
        }
        [b'i', digits @ ..] if !digits.is_empty() && digits.iter().all(u8::is_ascii_digit) => {
            match decimal(digits).and_then(|bits| bits.try_into().ok()) {
                Some(bits @ 1..=Type::MAX_INT_BITS) => Type::int(bits),
                _ => fail!(place, "an integer type has from 1 to {} bits", Type::MAX_INT_BITS),
            }
        }
        b"label" => Type::LABEL,
        b"metadata" => Type::METADATA,
        b"token" => Type::TOKEN,
        b"x86_amx" => Type::X86_AMX,
        b"x86_mmx" => Type::vector(Type::I64, 1),
        b"target" => return p.nested(target_extension),
        _ => Type::float(FloatKind::from_keyword(word).ok_or_else(|| p.expected("a type"))?),
    };
    p.advance(word.len());
    Ok(ty)
}

fn bracketed(p: &mut Parser) -> Result<Type> {
    if at_structure(p) {
        return structure(p, None);
    }
    let place = p.place();
    if p.eat(b'[') {
        let length = p.number()?;
        p.expect_keyword("x")?;
        let element = value_type(p)?;
        p.expect(b']')?;
        return Ok(*p.memo.arrays.entry((element, length)).or_insert_with(|| p.m.types.array(element, length)));
    }
    p.expect(b'<')?;
    let scalable = p.keyword("vscale");
    if scalable {
        p.expect_keyword("x")?;
    }
    let lanes = p.number()?;
    p.expect_keyword("x")?;
    let element = value_type(p)?;
    p.expect(b'>')?;
    Type::checked_vector(element, lanes, scalable).map_err(|rule| Diagnostic::new(place, rule))
}

pub fn at_structure(p: &Parser) -> bool {
    let mut ahead = p.lexer;
    ahead.eat(b'<');
    ahead.peek() == b'{'
}

/// `{ ... }` or `<{ ... }>`.
pub fn structure(p: &mut Parser, name: Option<Identifier>) -> Result<Type> {
    let packed = p.eat(b'<');
    p.expect(b'{')?;
    let mut fields = SmallVec::<[Type; 8]>::new();
    p.list(b'}', |p| value_type(p).map(|field| fields.push(field)))?;
    if packed {
        p.expect(b'>')?;
    }
    let intern = || p.m.types.intern(&Composite::Struct { name, fields: fields[..].into(), packed, opaque: false });
    if name.is_some() || packed {
        return Ok(intern());
    }
    let known = p.memo.structures.get(&fields[..]).copied();
    Ok(known.unwrap_or_else(|| *p.memo.structures.entry(fields[..].into()).or_insert(intern())))
}

fn function(p: &mut Parser, result: Type, place: Place) -> Result<Type> {
    check_result(p, result, place)?;
    p.expect(b'(')?;
    let (mut params, mut variadic) = (SmallVec::<[Type; 8]>::new(), false);
    p.list(b')', |p| {
        variadic = ellipsis(p)?;
        if !variadic {
            params.push(parameter_type(p)?);
        }
        Ok(())
    })?;
    Ok(p.m.types.function(result, &params, variadic))
}

/// Passes the `...` that may end a list of parameters.
#[inline]
pub fn ellipsis(p: &mut Parser) -> Result<bool> {
    if !p.looking_at("...") {
        return Ok(false);
    }
    p.advance(3);
    if p.peek() == b')' { Ok(true) } else { Err(p.expected("`)` after `...`")) }
}

#[inline(always)]
pub fn parameter_type(p: &mut Parser) -> Result<Type> {
    if p.keyword("metadata") { Ok(Type::METADATA) } else { value_type(p) }
}

#[inline]
pub fn check_result(p: &Parser, result: Type, place: Place) -> Result<()> {
    if result != Type::VOID && !result.is_value() {
        fail!(place, "a function cannot return `{}`", p.m.show(result));
    }
    Ok(())
}

fn target_extension(p: &mut Parser) -> Result<Type> {
    p.expect_keyword("target")?;
    p.in_parentheses(|p| {
        let name = p.interned_string()?;
        let (mut types, mut ints) = (Vec::new(), Vec::new());
        while p.eat(b',') {
            if p.peek().is_ascii_digit() || !ints.is_empty() {
                ints.push(p.number()?);
            } else {
                types.push(any_type(p)?);
            }
        }
        Ok(p.m.types.intern(&Composite::TargetExtension { name, types: types.into(), ints: ints.into() }))
    })
}
