//! The statements that are nine in ten of a front end's output, each read at a glance from its [`Line`].
//!
//! Nothing here reports an error. Whatever is not exactly as expected gives `None`, and the general grammar then reads
//! the statement from its start. All that is read here, that grammar reads alike.

mod line;
#[cfg(test)]
mod tests;

use landfall_ir::*;

use self::line::Line;
use super::attributes::function_attrs;
use super::body::{Body, attachments};
use super::lexer::Symbol;
use super::locals::Local;
use super::operators::simple_op;
use super::parser::Parser;
use super::types::value_type;

/// What comes before the name of an operation.
#[derive(Clone, Copy)]
struct Head {
    block: Block,
    place: Place,
    result: Naming,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Naming {
    Absent,
    Number(u32),
    /// With the length of the name.
    Name(u32),
}

/// Reads a statement, and says whether it ends the block. If it gives `None`, the lexer may stand anywhere.
#[inline(always)]
pub fn statement(b: &mut Body, block: Block) -> Option<bool> {
    let place = b.p.place();
    let mut line = Line::new(&b.p, place)?;
    if !line.eat(b"%") {
        let head = Head { block, place, result: Naming::Absent };
        return match line.peek()? {
            b"st" => store(b, head).map(|()| false),
            b"br" => branch(b, head).map(|()| true),
            b"ca" => lifetime_marker(b, head).map(|()| false),
            _ => None,
        };
    }
    let result = line.number().map(Naming::Number).or_else(|| Some(Naming::Name(line.name()?.len() as u32)))?;
    line.expect(b" = ")?;
    let (head, rest) = (Head { block, place, result }, line.place());
    match line.peek()? {
        b"lo" => load(b, head, rest),
        b"ge" => gep(b, head, rest),
        b"al" => alloca(b, head, rest),
        b"ic" => comparison(b, head, rest),
        b"ca" | b"in" => None,
        _ => simple(b, head, rest),
    }
    .map(|()| false)
}

#[inline(never)]
fn load(b: &mut Body, head: Head, rest: Place) -> Option<()> {
    let line = &mut Line::new(&b.p, rest)?;
    line.expect(b"load ")?;
    let ty = line.common_type()?;
    line.expect(b", ptr %")?;
    let pointer = local(b, line, Type::PTR)?;
    let access = Access::plain(alignment(line)?);
    finish(b, head, line, InstData::new(Op::Load, ty).with_access(access), &[pointer])
}

#[inline(never)]
fn store(b: &mut Body, head: Head) -> Option<()> {
    let line = &mut Line::new(&b.p, head.place)?;
    line.expect(b"store ")?;
    let (_, stored) = typed_value(b, line)?;
    line.expect(b", ptr %")?;
    let pointer = local(b, line, Type::PTR)?;
    let access = Access::plain(alignment(line)?);
    finish(b, head, line, InstData::new(Op::Store, Type::VOID).with_access(access), &[pointer, stored])
}

#[inline(never)]
fn branch(b: &mut Body, head: Head) -> Option<()> {
    let line = &mut Line::new(&b.p, head.place)?;
    if line.eat(b"br label ") {
        let target = label(b, line)?;
        finish(b, head, line, InstData::new(Op::Jump, Type::VOID), &[])?;
        b.f.set_successors(head.block, &[target]);
    } else {
        line.expect(b"br i1 %")?;
        let condition = local(b, line, Type::I1)?;
        let taken = line.expect(b", label ").and_then(|()| label(b, line))?;
        let otherwise = line.expect(b", label ").and_then(|()| label(b, line))?;
        finish(b, head, line, InstData::new(Op::Branch, Type::VOID), &[condition])?;
        b.f.set_successors(head.block, &[taken, otherwise]);
    }
    Some(())
}

#[inline(never)]
fn gep(b: &mut Body, head: Head, rest: Place) -> Option<()> {
    let mut line = Line::new(&b.p, rest)?;
    line.expect(b"getelementptr inbounds ")?;
    let flags = if line.eat(b"nuw ") { Flags::INBOUNDS | Flags::NUW } else { Flags::INBOUNDS };
    let (source, after) = type_before_comma(&mut b.p, line)?;
    let data = InstData::new(Op::Gep, Type::PTR).with_flags(flags).with_element_type(source);
    let line = &mut Line::new(&b.p, after)?;
    line.expect(b", ptr %")?;
    let mut operands = [local(b, line, Type::PTR)?; 3];
    let mut count = 1;
    while count < operands.len() && line.peek()? == b", i" {
        line.expect(b", ")?;
        (operands[count], count) = (typed_value(b, line)?.1, count + 1);
    }
    finish(b, head, line, data, &operands[..count])
}

#[inline(never)]
fn alloca(b: &mut Body, head: Head, rest: Place) -> Option<()> {
    let mut line = Line::new(&b.p, rest)?;
    line.expect(b"alloca ")?;
    let (element, after) = type_before_comma(&mut b.p, line)?;
    let line = &mut Line::new(&b.p, after)?;
    let data = InstData::new(Op::Alloca(alignment(line)?), Type::PTR).with_element_type(element);
    finish(b, head, line, data, &[b.p.m.int(Type::I32, 1)])
}

#[inline(never)]
fn comparison(b: &mut Body, head: Head, rest: Place) -> Option<()> {
    let line = &mut Line::new(&b.p, rest)?;
    line.expect(b"icmp ")?;
    let predicate = IntPredicate::from_keyword(line.word()?)?;
    let (ty, first) = typed_value(b, line)?;
    let second = line.expect(b",").and_then(|()| value(b, line, ty))?;
    finish(b, head, line, InstData::new(Op::ICmp(predicate), Type::I1), &[first, second])
}

/// A binary operation or a cast.
#[inline(never)]
fn simple(b: &mut Body, head: Head, rest: Place) -> Option<()> {
    let line = &mut Line::new(&b.p, rest)?;
    let op = simple_op(line.word()?)?;
    let is_signed = matches!(op, Op::Add | Op::Sub | Op::Mul) && line.eat(b"nsw ");
    let flags = if is_signed { Flags::NSW } else { Flags::empty() };
    let (ty, first) = typed_value(b, line)?;
    let (ty, second, count) = if op.is_cast() {
        let target = line.expect(b" to ").and_then(|()| line.common_type())?;
        // Nothing else shows that the type has ended: `addrspace` could follow it.
        let ends = matches!(line.peek::<4>()?, [b',', ..] | [b'\n', b' ', b' ', b'%' | b'b'..=b'z']);
        ends.then_some((target, first, 1))?
    } else {
        (ty, line.expect(b",").and_then(|()| value(b, line, ty))?, 2)
    };
    finish(b, head, line, InstData::new(op, ty).with_flags(flags), &[first, second][..count])
}

#[inline(never)]
fn lifetime_marker(b: &mut Body, head: Head) -> Option<()> {
    let line = &mut Line::new(&b.p, head.place)?;
    line.expect(b"call void @llvm.lifetime.")?;
    let marker = if line.eat(b"end.p0(ptr %") {
        Intrinsic::LifetimeEnd
    } else {
        line.expect(b"start.p0(ptr %").map(|()| Intrinsic::LifetimeStart)?
    };
    let pointer = local(b, line, Type::PTR)?;
    line.expect(b")")?;
    let p = &mut b.p;
    p.resume(line.place());
    let attrs = function_attrs(p).ok().filter(|_| p.peek() != b'[')?;
    if p.memo.marker.is_none_or(|known| known.0 != attrs) {
        let signature = p.m.signature(&SignatureData { function: attrs, ..SignatureData::new(Type::VOID) });
        p.memo.marker = Some((attrs, signature));
    }
    let data = InstData::new(Op::Intrinsic(marker), Type::VOID).with_signature(p.memo.marker?.1);
    let line = &mut Line::new(p, p.place())?;
    finish(b, head, line, data, &[pointer])
}

/// Any type of a value, and where it ends.
#[inline(always)]
fn type_before_comma(p: &mut Parser, mut line: Line) -> Option<(Type, Place)> {
    let start = line.place();
    if let Some(ty) = line.common_type().filter(|_| line.peek() == Some(b",")) {
        return Some((ty, line.place()));
    }
    p.resume(start);
    Some((value_type(p).ok()?, p.place()))
}

#[inline(always)]
fn typed_value(b: &mut Body, line: &mut Line) -> Option<(Type, Value)> {
    let ty = line.common_type()?;
    Some((ty, value(b, line, ty)?))
}

/// A space, and a value of a common type.
#[inline(always)]
fn value(b: &mut Body, line: &mut Line, ty: Type) -> Option<Value> {
    if line.eat(b" %") {
        local(b, line, ty)
    } else if ty == Type::PTR {
        line.expect(b" null").filter(|()| matches!(line.peek(), Some(b"," | b"\n"))).map(|()| Value::NULL)
    } else {
        line.expect(b" ").and_then(|()| line.number()).map(|number| b.p.m.int(ty, number.into()))
    }
}

/// What follows the `%` of a value that has been seen.
#[inline(always)]
fn local(b: &mut Body, line: &mut Line, ty: Type) -> Option<Value> {
    let id = match line.number() {
        Some(number) => b.buffers.locals.known(number, ty)?,
        None => Some(b.buffers.locals.named(line.name()?)).filter(|local| local.ty == ty)?.id,
    };
    Some(Inst::from_u32(id).into())
}

#[inline(always)]
fn label(b: &mut Body, line: &mut Line) -> Option<Block> {
    let place = line.place();
    line.expect(b"%")?;
    let id = match line.number() {
        Some(number) => b.use_local(&Symbol::Number(number), Type::LABEL, place),
        None => b.use_local(&Symbol::Name(line.name()?.into()), Type::LABEL, place),
    };
    id.ok().map(Block::from_u32)
}

#[inline(always)]
fn alignment(line: &mut Line) -> Option<Align> {
    line.expect(b", align ")?;
    Align::new(line.digit().or_else(|| line.number())?.into())
}

/// Reads the attachments, defines the result, and adds the instruction to its block.
#[inline(always)]
fn finish(b: &mut Body, head: Head, line: &mut Line, mut data: InstData, operands: &[Value]) -> Option<()> {
    let (p, end) = (&mut b.p, line.place());
    let mut origin = Origin { place: head.place, ..Origin::default() };
    if line.eat(b", !dbg !") {
        origin.location = p.symbols.nodes.get(line.number()?)?.into();
    }
    if line.eat(b", !tbaa !") {
        data.attachments = lone_tbaa(p, line.number()?)?;
    }
    if line.next_statement() {
        p.stand_at(line.place());
    } else {
        p.resume(line.place());
        if p.peek() == b',' {
            (data.attachments, origin) = any_attachments(p, head.place, end)?;
        }
    }
    let is_new = match head.result {
        Naming::Absent => true,
        Naming::Number(number) => b.buffers.locals.define_next(number, Local::next_in(b.f, data.ty, head.place)),
        Naming::Name(length) => define_name(b, head.place, length, data.ty),
    };
    is_new.then_some(())?;
    b.f.append(head.block, data, operands, origin);
    Some(())
}

#[inline(never)]
fn any_attachments(p: &mut Parser, statement: Place, start: Place) -> Option<(Attachments, Origin)> {
    p.resume(start);
    let mut origin = Origin { place: statement, ..Origin::default() };
    p.looking_at(", !").then(|| attachments(p, &mut origin).ok())?.map(|list| (list, origin))
}

/// Defines the name that a statement begins with, unless it has been seen.
#[inline(never)]
fn define_name(b: &mut Body, statement: Place, length: u32, ty: Type) -> bool {
    let (name, local) = (&b.p.since(statement)[1..=length as usize], Local::next_in(b.f, ty, statement));
    let entry = b.buffers.locals.named(name);
    let is_new = entry.ty == Type::VOID;
    if is_new {
        *entry = local;
        b.name_value(Inst::from_u32(local.id), Some(&Symbol::Name(name.into())));
    }
    is_new
}

#[inline(always)]
fn lone_tbaa(p: &mut Parser, number: u32) -> Option<Attachments> {
    match p.memo.lone_tbaa.get(number as usize) {
        Some(&known) if known != Attachments::NONE => Some(known),
        _ => new_lone_tbaa(p, number),
    }
}

#[inline(never)]
fn new_lone_tbaa(p: &mut Parser, number: u32) -> Option<Attachments> {
    let tag = p.symbols.nodes.get(number)?;
    p.memo.lone_tbaa.resize(p.symbols.nodes.count(), Attachments::NONE);
    let known = p.memo.lone_tbaa.get_mut(number as usize)?;
    *known = p.m.attachments(&[(AttachmentKind::Known(Fact::Tbaa), tag)]);
    Some(*known)
}
