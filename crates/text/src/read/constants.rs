//! Constants. Each is checked against the type that the text gives it.

use landfall_ir::*;
use smallvec::SmallVec;

use super::lexer::{Lexer, Symbol};
use super::parser::{Parser, Symbols};
use super::types::{any_type, at_structure, value_type};
use super::{numbers, operators};

pub fn typed_constant(p: &mut Parser) -> Result<(Type, Value)> {
    let ty = value_type(p)?;
    Ok((ty, constant(p, ty)?))
}

#[inline(always)]
pub fn constant(p: &mut Parser, ty: Type) -> Result<Value> {
    if ty.is_int()
        && let Some((number, length)) = p.peek_short_number(0)
    {
        p.advance(length);
        return Ok(p.m.int(ty, number.into()));
    }
    uncommon_constant(p, ty)
}

#[inline(never)]
fn uncommon_constant(p: &mut Parser, ty: Type) -> Result<Value> {
    let place = p.place();
    match p.peek() {
        b'@' => {
            let global = global(&mut p.lexer, p.symbols)?;
            global_value(p, global, ty, place)
        }
        b'0'..=b'9' | b'-' | b'+' => match ty.kind() {
            TypeKind::Int(_) => numbers::integer(p, ty),
            TypeKind::Float(kind) => numbers::float(p, kind),
            _ => fail!(place, "a number cannot have type `{}`", p.m.show(ty)),
        },
        b'u' | b's' if ty.is_int() && p.peek_at(1) == b'0' => numbers::integer(p, ty),
        b'[' | b'{' | b'<' => p.nested(|p| aggregate(p, ty)),
        b'%' => fail!(place, "a constant is needed here, and this is a local value"),
        _ => keyword_constant(p, ty),
    }
}

fn keyword_constant(p: &mut Parser, ty: Type) -> Result<Value> {
    let (start, place) = (p.lexer, p.place());
    let word = p.one_of(Some).unwrap_or_default();
    let (actual, value) = match word {
        b"null" if ty.is_pointer() => (ty, p.m.zero(ty)),
        b"null" => (Type::PTR, Value::NULL),
        b"true" | b"false" => (Type::I1, Value::bool(word == b"true")),
        b"none" => (Type::TOKEN, p.m.zero(Type::TOKEN)),
        b"zeroinitializer" => (ty, p.m.zero(ty)),
        b"undef" => (ty, p.m.undef(ty)),
        b"poison" => (ty, p.m.poison(ty)),
        b"c" => {
            let bytes = p.m.bytes(&p.string()?);
            (p.m.constant_type(bytes), bytes)
        }
        b"splat" if ty.is_vector() => {
            let lane = p.nested(|p| p.in_parentheses(|p| member(p, ty.scalar())))?;
            (ty, p.m.splat(ty, lane))
        }
        b"blockaddress" => {
            let (function, label) = block_address(&mut p.lexer, p.symbols)?;
            global_value(p, function, ty, place)?;
            (ty, p.m.constant(ty, ConstantKind::BlockAddress { function, label: label.intern(p.m) }))
        }
        b"dso_local_equivalent" | b"no_cfi" => {
            let target = global(&mut p.lexer, p.symbols)?;
            global_value(p, target, ty, place)?;
            let kind = if word == b"no_cfi" { ConstantKind::NoCfi } else { ConstantKind::DsoLocalEquivalent };
            (ty, p.m.constant(ty, kind(target)))
        }
        b"ptrauth" => fail!(place, "`ptrauth` constants are not supported"),
        _ => match p.nested(|p| expression(p, word, place))? {
            Some(typed) => typed,
            None => return Err(start.expected(&format!("a value of type `{}`", p.m.show(ty)))),
        },
    };
    if actual == ty { Ok(value) } else { Err(p.mismatch(place, actual, ty)) }
}

#[inline]
pub fn global(lexer: &mut Lexer, symbols: &Symbols) -> Result<Global> {
    let place = lexer.place();
    let symbol = lexer.symbol(b'@')?;
    symbols.globals.get(&symbol).map(|known| known.0).ok_or_else(|| undeclared(&symbol, place))
}

#[cold]
pub fn undeclared(symbol: &Symbol, place: Place) -> Box<Diagnostic> {
    Diagnostic::new(place, format!("`@{symbol}` is not declared or defined"))
}

/// The address of a global, which the text says has type `ty`.
#[inline]
pub fn global_value(p: &mut Parser, global: Global, ty: Type, place: Place) -> Result<Value> {
    match &mut p.unchecked_uses {
        Some(uses) => uses.push((global, ty, place)),
        None if p.m.constant_type(global.into()) == ty => {}
        None => return Err(p.mismatch(place, p.m.constant_type(global.into()), ty)),
    }
    Ok(global.into())
}

/// What follows `blockaddress`.
pub fn block_address<'s>(lexer: &mut Lexer<'s>, symbols: &Symbols) -> Result<(Global, Symbol<'s>)> {
    lexer.expect(b'(')?;
    let function = global(lexer, symbols)?;
    lexer.expect(b',')?;
    let label = lexer.symbol(b'%')?;
    lexer.expect(b')')?;
    Ok((function, label))
}

/// A typed constant whose type must be `expected`.
#[inline]
fn member(p: &mut Parser, expected: Type) -> Result<Value> {
    let place = p.place();
    let ty = value_type(p)?;
    if ty == expected { constant(p, ty) } else { Err(p.mismatch(place, ty, expected)) }
}

fn aggregate(p: &mut Parser, ty: Type) -> Result<Value> {
    let place = p.place();
    let (open, close): (&[u8], &[u8]) = match p.m.types.composite(ty) {
        Some(Composite::Struct { packed: true, .. }) => (b"<{", b"}>"),
        Some(Composite::Struct { opaque: false, .. }) => (b"{", b"}"),
        Some(Composite::Array { .. }) => (b"[", b"]"),
        _ if ty.is_vector() && !ty.is_scalable() && !at_structure(p) => (b"<", b">"),
        _ => fail!(place, "a constant of type `{}` cannot be a list like this", p.m.show(ty)),
    };
    open.iter().try_for_each(|&bracket| p.expect(bracket))?;
    let count = p.m.types.member_count(ty);
    let wrong_count = |p: &Parser, place, found: &str| {
        Diagnostic::new(place, format!("`{}` has {count} members, but this constant has {found}", p.m.show(ty)))
    };
    let mut members = SmallVec::<[Value; 16]>::new();
    p.list(close[0], |p| {
        let index = members.len() as u64;
        let expected = p.m.types.member(ty, index).filter(|_| index < count);
        members.push(member(p, expected.ok_or_else(|| wrong_count(p, p.place(), "more"))?)?);
        Ok(())
    })?;
    close[1..].iter().try_for_each(|&bracket| p.expect(bracket))?;
    if (members.len() as u64) < count {
        return Err(wrong_count(p, place, &members.len().to_string()));
    }
    Ok(p.m.aggregate(ty, &members))
}

/// What follows the name of an operation. `None` if `word` is not one.
fn expression(p: &mut Parser, word: &[u8], place: Place) -> Result<Option<(Type, Value)>> {
    let mut flagged = |op| (op, operators::flags(p, op));
    let (op, flags) = match word {
        b"getelementptr" => flagged(Op::Gep),
        b"extractelement" => flagged(Op::ExtractElement),
        b"insertelement" => flagged(Op::InsertElement),
        b"shufflevector" => flagged(Op::ShuffleVector),
        b"select" => flagged(Op::Select),
        b"fneg" => flagged(Op::FNeg),
        b"icmp" => operators::int_comparison(p)?,
        b"fcmp" => operators::float_comparison(p)?,
        _ if let Some(op) = operators::simple_op(word) => flagged(op),
        _ => return Ok(None),
    };
    let in_range = if op == Op::Gep && p.keyword("inrange") { Some(p.in_parentheses(signed_pair)?) } else { None };
    p.expect(b'(')?;
    let mut stated = Type::VOID;
    if op == Op::Gep {
        stated = any_type(p)?;
        p.expect(b',')?;
    }
    let mut operands = SmallVec::<[(Type, Value); 4]>::new();
    p.list(b')', |p| {
        // Up to LLVM 18 this marked an index. It was only a promise, so it may be dropped.
        p.keyword("inrange");
        operands.push(typed_constant(p)?);
        if op.is_cast() {
            p.expect_keyword("to")?;
            stated = value_type(p)?;
        }
        Ok(())
    })?;
    let built = p.m.expression(op, flags, stated, in_range, &operands).map_err(|rule| Diagnostic::new(place, rule))?;
    p.outdated |= upgrade::is_outdated_constant(p.m, built.1);
    Ok(Some(built))
}

fn signed_pair(p: &mut Parser) -> Result<(i64, i64)> {
    let signed = |p: &mut Parser| numbers::integer(p, Type::I64).map(|value| p.m.as_signed(value).unwrap_or(0));
    let first = signed(p)?;
    p.expect(b',')?;
    Ok((first, signed(p)?))
}

/// An expression with no type before it.
pub fn untyped_expression(p: &mut Parser) -> Result<(Type, Value)> {
    let start = p.lexer;
    let word = p.one_of(Some).unwrap_or_default();
    expression(p, word, start.place())?.ok_or_else(|| start.expected("a constant expression"))
}
