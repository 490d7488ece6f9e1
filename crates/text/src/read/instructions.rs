//! Instructions, from the name of the operation up to the attachments.
//!
//! Each function leaves operands and blocks in the body's buffers, in the order that [`Op`] gives. It checks only what
//! it needs to work out the type of the result; the verifier checks the rest.

use landfall_ir::*;

use super::body::{Body, label_length};
use super::calls::call;
use super::constants::typed_constant;
use super::operators::{flags, float_comparison, int_comparison, simple_op};
use super::parser::Parser;
use super::types::{address_space, any_type, value_type};

/// An [`Op::Removed`] is a call that became a debug record.
pub fn instruction(b: &mut Body) -> Result<InstData> {
    let start = b.p.lexer;
    let word = b.p.one_of(Some).unwrap_or_default();
    let mut tail_call = |kind| b.p.expect_keyword("call").and_then(|()| call(b, Op::Call, kind));
    match word {
        b"tail" => tail_call(Flags::TAIL),
        b"musttail" => tail_call(Flags::MUSTTAIL),
        b"notail" => tail_call(Flags::NOTAIL),
        b"load" => load(b),
        b"store" => store(b),
        b"br" => branch(b),
        b"getelementptr" => gep(b),
        b"alloca" => alloca(b),
        b"call" => call(b, Op::Call, Flags::empty()),
        b"invoke" => call(b, Op::Invoke, Flags::empty()),
        b"callbr" => call(b, Op::CallBr, Flags::empty()),
        b"icmp" => int_comparison(&mut b.p).and_then(|(op, flags)| compare(b, op, flags)),
        b"fcmp" => float_comparison(&mut b.p).and_then(|(op, flags)| compare(b, op, flags)),
        b"fneg" => unary(b, Op::FNeg),
        b"freeze" => unary(b, Op::Freeze),
        b"select" => select(b),
        b"phi" => phi(b),
        b"extractvalue" => aggregate_access(b, Op::ExtractValue),
        b"insertvalue" => aggregate_access(b, Op::InsertValue),
        b"extractelement" => vector_access(b, Op::ExtractElement),
        b"insertelement" => vector_access(b, Op::InsertElement),
        b"shufflevector" => vector_access(b, Op::ShuffleVector),
        b"atomicrmw" => atomic_rmw(b),
        b"cmpxchg" => compare_exchange(b),
        b"fence" => Ok(no_value(Op::Fence).with_access(atomicity(&mut b.p)?)),
        b"va_arg" => b.typed_operand().and_then(|_| b.p.expect(b',')).and_then(|()| typed(b, Op::VaArg)),
        b"ret" => ret(b),
        b"switch" => switch(b),
        b"indirectbr" => indirect_branch(b),
        b"unreachable" => Ok(no_value(Op::Unreachable)),
        b"resume" => b.typed_operand().map(|_| no_value(Op::Resume)),
        b"landingpad" => landing_pad(b),
        b"catchpad" => funclet_pad(b, Op::CatchPad),
        b"cleanuppad" => funclet_pad(b, Op::CleanupPad),
        b"catchswitch" => catch_switch(b),
        b"catchret" => funclet_return(b, Op::CatchRet),
        b"cleanupret" => funclet_return(b, Op::CleanupRet),
        _ => match simple_op(word) {
            Some(op) if op.is_cast() => cast(b, op),
            Some(op) => binary(b, op),
            None if start.peek() == b'}' || label_length(&start).is_some() => {
                fail!(start.place(), "the block before this does not end in a terminator, such as `br` or `ret`")
            }
            None => Err(start.expected("an instruction")),
        },
    }
}

#[inline(always)]
fn no_value(op: Op) -> InstData {
    InstData::new(op, Type::VOID)
}

/// Reads the type of the result.
fn typed(b: &mut Body, op: Op) -> Result<InstData> {
    Ok(InstData::new(op, value_type(&mut b.p)?))
}

#[inline(always)]
fn flag(p: &mut Parser, keyword: &str, flag: Flags) -> Flags {
    if p.keyword(keyword) { flag } else { Flags::empty() }
}

/// Passes a comma, unless attachments follow it.
#[inline(always)]
fn more_operands(p: &mut Parser) -> bool {
    let mut after = p.lexer;
    let more = after.eat(b',') && after.peek() != b'!';
    if more {
        p.lexer = after;
    }
    more
}

/// Passes a comma if `keyword` follows it.
#[inline]
fn clause(p: &mut Parser, keyword: &str) -> bool {
    let mut after = p.lexer;
    let found = after.eat(b',') && after.at_keyword(keyword);
    if found {
        p.lexer = after;
    }
    found
}

fn alignment(p: &mut Parser) -> Result<Option<Align>> {
    (clause(p, "align") && p.keyword("align")).then(|| p.alignment()).transpose()
}

fn unary(b: &mut Body, op: Op) -> Result<InstData> {
    let flags = flags(&mut b.p, op);
    Ok(InstData::new(op, b.typed_operand()?).with_flags(flags))
}

/// Two operands that share a type.
fn pair(b: &mut Body) -> Result<Type> {
    let ty = b.typed_operand()?;
    b.p.expect(b',')?;
    b.operand(ty)?;
    Ok(ty)
}

fn binary(b: &mut Body, op: Op) -> Result<InstData> {
    let flags = flags(&mut b.p, op);
    Ok(InstData::new(op, pair(b)?).with_flags(flags))
}

fn compare(b: &mut Body, op: Op, flags: Flags) -> Result<InstData> {
    Ok(InstData::new(op, pair(b)?.with_scalar(Type::I1)).with_flags(flags))
}

fn cast(b: &mut Body, op: Op) -> Result<InstData> {
    let flags = flags(&mut b.p, op);
    b.typed_operand()?;
    b.p.expect_keyword("to")?;
    Ok(typed(b, op)?.with_flags(flags))
}

fn select(b: &mut Body) -> Result<InstData> {
    let flags = flags(&mut b.p, Op::Select);
    b.typed_operand()?;
    let ty = b.next_operand()?;
    b.next_operand()?;
    Ok(InstData::new(Op::Select, ty).with_flags(flags))
}

fn phi(b: &mut Body) -> Result<InstData> {
    let flags = flags(&mut b.p, Op::Phi);
    let ty = value_type(&mut b.p)?;
    let mut more = b.p.peek() == b'[';
    while more {
        b.p.expect(b'[')?;
        b.operand(ty)?;
        b.p.expect(b',')?;
        b.block_name()?;
        b.p.expect(b']')?;
        more = more_operands(&mut b.p);
    }
    Ok(InstData::new(Op::Phi, ty).with_flags(flags))
}

fn gep(b: &mut Body) -> Result<InstData> {
    let flags = flags(&mut b.p, Op::Gep);
    let place = b.p.place();
    let source = any_type(&mut b.p)?;
    let mut ty = b.next_operand()?;
    while more_operands(&mut b.p) {
        ty = ty.indexed_by(b.typed_operand()?).map_err(|rule| Diagnostic::new(place, rule))?;
    }
    Ok(InstData::new(Op::Gep, ty).with_flags(flags).with_element_type(source))
}

fn aggregate_access(b: &mut Body, op: Op) -> Result<InstData> {
    let whole = b.typed_operand()?;
    if op == Op::InsertValue {
        b.next_operand()?;
    }
    b.p.expect(b',')?;
    let mut part = whole;
    loop {
        let (place, index) = (b.p.place(), b.p.number::<u32>()?);
        let Some(member) = b.p.m.types.aggregate_member(part, index) else {
            fail!(place, "`{}` is not a structure or an array with a member {index}", b.p.m.show(part))
        };
        part = member;
        b.buffers.operands.push(b.p.m.int(Type::I32, index.into()));
        if !more_operands(&mut b.p) {
            return Ok(InstData::new(op, if op == Op::InsertValue { whole } else { part }));
        }
    }
}

fn vector_access(b: &mut Body, op: Op) -> Result<InstData> {
    let place = b.p.place();
    let vector = b.typed_operand()?;
    b.next_operand()?;
    let last = if op == Op::ExtractElement { vector } else { b.next_operand()? };
    let ty = match op {
        _ if !vector.is_vector() => fail!(place, "`{}` needs a vector here", op.mnemonic()),
        Op::ExtractElement => vector.scalar(),
        Op::InsertElement => vector,
        _ => last.with_scalar(vector.scalar()),
    };
    Ok(InstData::new(op, ty))
}

fn alloca(b: &mut Body) -> Result<InstData> {
    let flags = flag(&mut b.p, "inalloca", Flags::INALLOCA) | flag(&mut b.p, "swifterror", Flags::SWIFTERROR);
    let element = value_type(&mut b.p)?;
    let mut align = alignment(&mut b.p)?;
    let mut at_space = clause(&mut b.p, "addrspace");
    if align.is_none() && !at_space && more_operands(&mut b.p) {
        b.typed_operand()?;
        align = alignment(&mut b.p)?;
        at_space = clause(&mut b.p, "addrspace");
    } else {
        b.buffers.operands.push(b.p.m.int(Type::I32, 1));
    }
    let space = if at_space { address_space(&mut b.p)? } else { 0 };
    let op = Op::Alloca(align.unwrap_or_else(|| b.p.m.types.preferred_align(element)));
    Ok(InstData::new(op, Type::pointer(space)).with_flags(flags).with_element_type(element))
}

fn load(b: &mut Body) -> Result<InstData> {
    let (atomic, flags) = qualifiers(&mut b.p);
    let ty = value_type(&mut b.p)?;
    b.next_operand()?;
    Ok(InstData::new(Op::Load, ty).with_flags(flags).with_access(access(&mut b.p, atomic, ty)?))
}

fn store(b: &mut Body) -> Result<InstData> {
    let (atomic, flags) = qualifiers(&mut b.p);
    let ty = b.typed_operand()?;
    b.next_operand()?;
    b.buffers.operands.swap(0, 1);
    Ok(no_value(Op::Store).with_flags(flags).with_access(access(&mut b.p, atomic, ty)?))
}

/// `atomic` and `volatile`.
fn qualifiers(p: &mut Parser) -> (bool, Flags) {
    (p.keyword("atomic"), flag(p, "volatile", Flags::VOLATILE))
}

/// What follows the pointer of a load or a store.
fn access(p: &mut Parser, atomic: bool, ty: Type) -> Result<Access> {
    let access = if atomic { atomicity(p)? } else { Access::plain(Align::ONE) };
    match alignment(p)? {
        Some(align) => Ok(Access { align, ..access }),
        None if atomic => Err(p.expected("`, align`, which an atomic access must have")),
        None => Ok(Access::plain(p.m.types.align(ty))),
    }
}

/// A scope, if there is one, and an ordering.
fn atomicity(p: &mut Parser) -> Result<Access> {
    let (place, mut scope) = (p.place(), SyncScope::SYSTEM);
    if p.keyword("syncscope") {
        let name = p.in_parentheses(|p| p.string())?;
        let Some(named) = p.m.sync_scope(&name) else {
            fail!(place, "a module may have at most 256 kinds of `syncscope`")
        };
        scope = named;
    }
    Ok(Access { ordering: ordering(p)?, scope, ..Access::plain(Align::ONE) })
}

fn ordering(p: &mut Parser) -> Result<Ordering> {
    let atomic = |word| Ordering::from_keyword(word).filter(|&ordering| ordering != Ordering::NotAtomic);
    p.expect_one_of("an ordering, such as `seq_cst`", atomic)
}

/// An atomic update that states no alignment is aligned to its size.
fn update_alignment(p: &mut Parser, ty: Type) -> Result<Align> {
    Ok(alignment(p)?.or(Align::new(p.m.types.store_size(ty))).unwrap_or(Align::ONE))
}

fn atomic_rmw(b: &mut Body) -> Result<InstData> {
    let flags = flag(&mut b.p, "volatile", Flags::VOLATILE);
    let operation = b.p.expect_one_of("an operation, such as `add` or `xchg`", RmwOp::from_keyword)?;
    b.typed_operand()?;
    let ty = b.next_operand()?;
    let mut access = atomicity(&mut b.p)?;
    access.align = update_alignment(&mut b.p, ty)?;
    Ok(InstData::new(Op::AtomicRmw(operation), ty).with_flags(flags).with_access(access))
}

fn compare_exchange(b: &mut Body) -> Result<InstData> {
    let flags = flag(&mut b.p, "weak", Flags::WEAK) | flag(&mut b.p, "volatile", Flags::VOLATILE);
    b.typed_operand()?;
    let ty = b.next_operand()?;
    b.next_operand()?;
    let mut access = atomicity(&mut b.p)?;
    access.failure = ordering(&mut b.p)?;
    access.align = update_alignment(&mut b.p, ty)?;
    Ok(InstData::new(Op::CmpXchg, b.p.m.types.structure(&[ty, Type::I1])).with_flags(flags).with_access(access))
}

fn ret(b: &mut Body) -> Result<InstData> {
    let mut after = b.p.lexer;
    // `void` may also begin the type of a typed pointer to a function.
    if after.keyword("void") && after.peek() != b'(' {
        b.p.lexer = after;
    } else {
        b.typed_operand()?;
    }
    Ok(no_value(Op::Ret))
}

fn branch(b: &mut Body) -> Result<InstData> {
    if b.p.keyword("label") {
        return b.block_name().map(|()| no_value(Op::Jump));
    }
    b.typed_operand()?;
    for _ in 0..2 {
        b.p.expect(b',')?;
        b.successor()?;
    }
    Ok(no_value(Op::Branch))
}

fn switch(b: &mut Body) -> Result<InstData> {
    let ty = b.typed_operand()?;
    b.p.expect(b',')?;
    b.successor()?;
    b.p.expect(b'[')?;
    while !b.p.eat(b']') {
        let place = b.p.place();
        let (stated, case) = typed_constant(&mut b.p)?;
        if stated != ty {
            return Err(b.p.mismatch(place, stated, ty));
        }
        b.buffers.operands.push(case);
        b.p.expect(b',')?;
        b.successor()?;
    }
    Ok(no_value(Op::Switch))
}

fn indirect_branch(b: &mut Body) -> Result<InstData> {
    b.typed_operand()?;
    b.p.expect(b',')?;
    b.list(*b"[]", Body::successor)?;
    Ok(no_value(Op::IndirectBr))
}

fn landing_pad(b: &mut Body) -> Result<InstData> {
    let data = typed(b, Op::LandingPad)?.with_flags(flag(&mut b.p, "cleanup", Flags::CLEANUP));
    while b.p.at_keyword("catch") || b.p.at_keyword("filter") {
        let (place, is_filter) = (b.p.place(), b.p.one_of(Some) == Some(b"filter"));
        let (ty, clause) = typed_constant(&mut b.p)?;
        if is_filter != (ty.kind() == TypeKind::Array) {
            fail!(place, "a `filter` needs an array, and a `catch` cannot have one");
        }
        b.buffers.operands.push(clause);
    }
    Ok(data)
}

fn funclet_pad(b: &mut Body, op: Op) -> Result<InstData> {
    b.p.expect_keyword("within")?;
    b.operand(Type::TOKEN)?;
    b.list(*b"[]", |b| b.typed_operand().map(drop))?;
    Ok(InstData::new(op, Type::TOKEN))
}

fn catch_switch(b: &mut Body) -> Result<InstData> {
    b.p.expect_keyword("within")?;
    b.operand(Type::TOKEN)?;
    b.list(*b"[]", Body::successor)?;
    let flags = if unwind_target(b)? { Flags::UNWINDS_TO_BLOCK } else { Flags::empty() };
    Ok(InstData::new(Op::CatchSwitch, Type::TOKEN).with_flags(flags))
}

fn funclet_return(b: &mut Body, op: Op) -> Result<InstData> {
    b.p.expect_keyword("from")?;
    b.operand(Type::TOKEN)?;
    if op == Op::CatchRet {
        b.p.expect_keyword("to")?;
        b.successor()?;
    } else {
        unwind_target(b)?;
    }
    Ok(no_value(op))
}

/// `unwind label %block`, which gives true, or `unwind to caller`.
fn unwind_target(b: &mut Body) -> Result<bool> {
    b.p.expect_keyword("unwind")?;
    if b.p.keyword("to") { b.p.expect_keyword("caller").map(|()| false) } else { b.successor().map(|()| true) }
}
