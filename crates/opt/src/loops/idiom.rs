//! Turns a loop that fills an array into `memset`, and one that copies an array into `memcpy`.
//!
//! Only the store is taken out. If that was all that the loop did, it is [deleted](super::dead) later.

use landfall_ir::*;
use smallvec::SmallVec;

use super::counter::{ExitTest, build_first_value, stride};
use super::nest::{Flow, Shape};
use crate::memory::{Aliases, Location};
use crate::pass::{Context, Pass};

/// A loop with more accesses gains little, and each is compared with all the others.
const MAX_ACCESSES: usize = 8;

#[derive(Default)]
pub struct Idioms {
    aliases: Aliases,
}

enum Source {
    Byte(Value),
    Load(Inst),
}

impl Pass for Idioms {
    fn run(&mut self, cx: &mut Context, f: &mut Function) -> bool {
        let m = cx.m;
        let Some(flow) = Flow::of(cx.analyses, f).filter(|_| may_call_library(m, f)) else { return false };
        let (mut has_aliases, mut changed) = (false, false);
        for shape in flow.innermost_shapes(f) {
            // With one block, every instruction runs once more than the test passes.
            let &[block] = shape.blocks else { continue };
            let is_access = |&inst: &Inst| f.effects(m, inst).reads() || f.effects(m, inst).is_observable();
            let accesses: SmallVec<[Inst; 8]> = f.insts(block).filter(is_access).take(MAX_ACCESSES + 1).collect();
            let is_plain = |&inst: &Inst| matches!(f[inst].op, Op::Load | Op::Store) && f[inst].is_plain_access();
            if accesses.len() > MAX_ACCESSES || !accesses.iter().all(is_plain) {
                continue;
            }
            let Some(test) = ExitTest::only(m, f, flow, &shape) else { continue };
            for &store in &accesses {
                let Some(source) = source_of(m, f, &shape, store) else { continue };
                if !std::mem::replace(&mut has_aliases, true) {
                    self.aliases.compute(m, f, flow.cfg);
                }
                if self.is_independent(m, f, &accesses, store, &source) {
                    cx.remarks.add(f.place(store), || "made one call of all the stores of this loop".into());
                    let passes = test.build_passes(m, f, flow, &shape);
                    replace_store(m, f, &shape, passes, store, source);
                    changed = true;
                }
            }
        }
        changed
    }
}

/// The library's own `memset` may be such a loop.
fn may_call_library(m: &Module, f: &Function) -> bool {
    let forbids = |key| m.string_attr(m.signature_of(f.id).function, key).is_some();
    !matches!(m.global_name(f.id), b"memset" | b"memcpy" | b"memmove")
        && !["no-builtins", "no-builtin-memset", "no-builtin-memcpy"].into_iter().any(forbids)
}

/// What a store puts in each element, if it goes through an array from its start.
fn source_of(m: &Module, f: &Function, shape: &Shape, store: Inst) -> Option<Source> {
    let [_, value] = (f[store].op == Op::Store).then(|| f.first_args(store))?;
    let ty = f.ty(m, value);
    if ty.is_aggregate() || m.types.is_non_integral(ty) || u64::from(m.types.bits(ty)) != m.types.store_size(ty) * 8 {
        return None;
    }
    let is_consecutive = |access: Inst| {
        f.ty(m, f.arg(access, 0)) == Type::PTR
            && stride(m, f, shape, f.arg(access, 0)) == Some(m.types.store_size(ty) as i64)
    };
    let source = match f.defined_by(value, Op::Load) {
        Some(load) if !shape.is_invariant(f, value) => Source::Load(Some(load).filter(|&load| is_consecutive(load))?),
        _ if ty == Type::I8 && shape.is_invariant(f, value) => Source::Byte(value),
        _ if m.is_zero(value) => Source::Byte(m.zero(Type::I8)),
        _ => {
            let (word, size) = (m.as_int(value)?, m.types.store_size(ty) as usize);
            let bytes = word.to_le_bytes();
            Source::Byte(bytes[..size].iter().all(|&byte| byte == bytes[0]).then(|| m.int(Type::I8, word))?)
        }
    };
    is_consecutive(store).then_some(source)
}

impl Idioms {
    /// Whether all the stores can be done before all else in the loop.
    fn is_independent(&mut self, m: &Module, f: &Function, accesses: &[Inst], store: Inst, source: &Source) -> bool {
        let mut whole = |access: Inst| {
            let mut location = self.aliases.location(m, f, access);
            (location.base, location.size) = (Value::NONE, Location::UNBOUNDED);
            (access, location)
        };
        let written = whole(store).1;
        let read = if let Source::Load(load) = *source { Some(whole(load).1) } else { None };
        let others: SmallVec<[_; 8]> =
            accesses.iter().copied().filter(|&other| other != store && f[other].op != Op::Removed).map(whole).collect();
        others.iter().all(|(other, location)| {
            let spoils = |read: &Location| f[*other].op == Op::Store && self.aliases.overlap(m, location, read);
            !self.aliases.overlap(m, &written, location) && !read.as_ref().is_some_and(spoils)
        })
    }
}

fn replace_store(m: &Module, f: &mut Function, shape: &Shape, passes: Value, store: Inst, source: Source) {
    let size = m.types.store_size(f.ty(m, f.arg(store, 1)));
    let mut builder = shape.before(m, f);
    builder.origin = builder.f.origin(store);
    let passes = builder.resize(Op::ZExt, passes, m.types.index_type(Type::PTR));
    let count = builder.binary_imm(Op::Add, passes, 1);
    let length = builder.binary_imm(Op::Mul, count, size as i64);
    let mut first_address = |access: Inst| {
        let pointer = builder.f.arg(access, 0);
        build_first_value(&mut builder, shape, pointer)
    };
    let (intrinsic, operand) = match source {
        Source::Byte(byte) => (Intrinsic::MemSet, byte),
        Source::Load(load) => (Intrinsic::MemCpy, first_address(load)),
    };
    let destination = first_address(store);
    builder.intrinsic(intrinsic, Type::VOID, &[destination, operand, length, Value::FALSE]);
    f.remove(store);
}
