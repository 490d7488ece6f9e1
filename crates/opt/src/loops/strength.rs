//! Puts the addresses in an innermost loop into the form that x86 computes for nothing: an invariant base, plus one
//! value times 1, 2, 4 or 8, plus a constant.
//!
//! The invariant terms of an address are summed before the loop. A counter that is multiplied by anything else gives
//! way to a new variable that steps by the product. Sums wrap at the width of a pointer, so all this is exact.

use landfall_ir::*;
use smallvec::SmallVec;

use super::counter::{Counter, build_sum};
use super::nest::{Flow, Shape, end_of_work};
use crate::pass::{Context, Pass};

/// The most operations that are looked through in one address.
const MAX_DEPTH: u32 = 6;
/// Each base and each new variable takes a register throughout the loop.
const MAX_BASES: usize = 6;
const MAX_VARIABLES: usize = 3;
const MAX_BLOCKS: usize = 12;

#[derive(Default)]
pub struct Strength;

/// A value and its coefficient.
type Term = (Value, i64);

/// An address as a sum.
#[derive(Default)]
struct Sum {
    pointer: Value,
    invariants: SmallVec<[Term; 2]>,
    variable: Option<Term>,
    constant: i64,
    /// How many operations of the loop it took, other than the adding of constants to the pointer.
    operations: u32,
}

/// What has been built for one loop.
#[derive(Default)]
struct Built {
    bases: SmallVec<[(Sum, Value); MAX_BASES]>,
    variables: SmallVec<[(Term, Value); MAX_VARIABLES]>,
}

impl Pass for Strength {
    fn run(&mut self, cx: &mut Context, f: &mut Function) -> bool {
        let m = cx.m;
        let Some(flow) = Flow::of(cx.analyses, f) else { return false };
        let mut changed = false;
        for shape in flow.innermost_shapes(f).iter().filter(|shape| shape.blocks.len() <= MAX_BLOCKS) {
            // Across a call, a register costs more than the arithmetic that it saves.
            if shape.insts(f).any(|inst| f[inst].op.is_call()) {
                continue;
            }
            let mut built = Built::default();
            for &block in shape.blocks {
                let mut cursor = Cursor::new(f, block);
                while let Some(inst) = cursor.next(f) {
                    if matches!(f[inst].op, Op::Load | Op::Store)
                        && let Some(address) = built.rebuild_address(m, f, shape, inst)
                    {
                        f.set_arg(inst, 0, address);
                        changed = true;
                    }
                }
            }
        }
        changed
    }
}

impl Sum {
    fn of(m: &Module, f: &Function, shape: &Shape, mut pointer: Value) -> Option<Sum> {
        let mut sum = Sum::default();
        for _ in 0..MAX_DEPTH {
            if shape.is_invariant(f, pointer) {
                return Some(Sum { pointer, ..sum });
            }
            let gep = f.defined_by(pointer, Op::Gep).filter(|&gep| f[gep].ty == Type::PTR)?;
            for step in f.gep_steps(m, gep) {
                match step {
                    GepStep::Offset(offset) => sum.constant = sum.constant.wrapping_add(offset),
                    GepStep::Scaled { index, .. } if f.ty(m, index) != m.types.index_type(Type::PTR) => return None,
                    GepStep::Scaled { index, stride } => {
                        sum.operations += 1;
                        sum.add(m, f, shape, (index, stride as i64), MAX_DEPTH)?;
                    }
                }
            }
            pointer = f.arg(gep, 0);
        }
        None
    }

    /// Fails if that would make two variables.
    fn add(&mut self, m: &Module, f: &Function, shape: &Shape, (value, scale): Term, depth: u32) -> Option<()> {
        if let Some(constant) = m.as_signed(value) {
            self.constant = self.constant.wrapping_add(constant.wrapping_mul(scale));
            return Some(());
        }
        let Some(inst) = value.inst().filter(|_| !shape.is_invariant(f, value)) else {
            self.invariants.push((value, scale));
            return Some(());
        };
        let parts: SmallVec<[Term; 2]> = match f[inst].op {
            op @ (Op::Add | Op::Sub) if f.args(inst).any(|operand| shape.is_invariant(f, operand)) => {
                let sign = if op == Op::Add { 1 } else { -1 };
                [(f.arg(inst, 0), scale), (f.arg(inst, 1), scale.wrapping_mul(sign))].into()
            }
            Op::Mul if let Some(factor) = m.as_signed(f.arg(inst, 1)) => {
                smallvec::smallvec![(f.arg(inst, 0), scale.wrapping_mul(factor))]
            }
            Op::Shl if let Some(amount @ 0..32) = m.as_int(f.arg(inst, 1)) => {
                smallvec::smallvec![(f.arg(inst, 0), scale << amount)]
            }
            _ => SmallVec::new(),
        };
        if parts.is_empty() || depth == 0 {
            return self.variable.replace((value, scale)).is_none().then_some(());
        }
        self.operations += 1;
        parts.into_iter().try_for_each(|part| self.add(m, f, shape, part, depth - 1))
    }
}

/// A counter, and the invariant that it is multiplied by to give `value`, if any.
fn as_product(m: &Module, f: &Function, shape: &Shape, value: Value) -> Option<(Counter, Option<Value>)> {
    let Some(product) = f.defined_by(value, Op::Mul) else { return Some((Counter::of(m, f, shape, value)?, None)) };
    let [a, b] = f.first_args(product);
    let (counter, factor) = if shape.is_invariant(f, b) { (a, b) } else { (b, a) };
    Some((Counter::of(m, f, shape, counter)?, Some(factor))).filter(|_| shape.is_invariant(f, factor))
}

fn build_product(builder: &mut Builder, a: Value, b: Value) -> Value {
    let data = InstData::new(Op::Mul, builder.ty(a));
    match eval::fold(builder.m, &data, &[a, b]) {
        Some(constant) => constant,
        None if builder.m.is_zero(a) || builder.m.as_int(b) == Some(1) => a,
        None if builder.m.as_int(a) == Some(1) => b,
        None => builder.insert(data, &[a, b]).into(),
    }
}

impl Built {
    /// A cheaper address for an access, if there is one.
    fn rebuild_address(&mut self, m: &Module, f: &mut Function, shape: &Shape, access: Inst) -> Option<Value> {
        let sum = Sum::of(m, f, shape, f.arg(access, 0))?;
        let (variable, scale) = sum.variable?;
        let product = as_product(m, f, shape, variable);
        let is_free = matches!(scale, 1 | 2 | 4 | 8) && product.is_none_or(|product| product.1.is_none());
        let base =
            self.bases.iter().find(|(known, _)| (known.pointer, &known.invariants) == (sum.pointer, &sum.invariants));
        let base = base.map(|known| known.1).or(sum.invariants.is_empty().then_some(sum.pointer));
        if (is_free && sum.operations == 1) || (base.is_none() && self.bases.len() == MAX_BASES) {
            return None;
        }
        let (index, scale) =
            if is_free { (variable, scale) } else { (self.stepped(m, f, shape, (variable, scale), product?)?, 1) };
        let constant = sum.constant;
        let base = base.unwrap_or_else(|| self.add_base(&mut shape.before(m, f), sum));
        let mut builder = Builder::before(m, f, access);
        let element = builder.gep(Flags::empty(), Type::int(scale as u32 * 8), base, index);
        Some(builder.offset(Flags::empty(), element, constant))
    }

    fn add_base(&mut self, builder: &mut Builder, sum: Sum) -> Value {
        let base = sum.invariants.iter().fold(sum.pointer, |pointer, &(value, scale)| {
            let scale = builder.m.signed_int(builder.ty(value), scale);
            let offset = build_product(builder, value, scale);
            build_sum(builder, pointer, offset)
        });
        self.bases.push((sum, base));
        base
    }

    /// A phi that is always equal to a term, which is a multiple of a counter.
    fn stepped(
        &mut self,
        m: &Module,
        f: &mut Function,
        shape: &Shape,
        term: Term,
        (counter, factor): (Counter, Option<Value>),
    ) -> Option<Value> {
        let known = self.variables.iter().find(|known| known.0 == term).map(|known| known.1);
        if known.is_some() || self.variables.len() == MAX_VARIABLES {
            return known;
        }
        let (ty, latch) = (f[counter.phi].ty, shape.latch?);
        let builder = &mut shape.before(m, f);
        let scale = m.signed_int(ty, term.1);
        let scale = factor.map_or(scale, |factor| build_product(builder, factor, scale));
        let [start, step] =
            [counter.start, m.signed_int(ty, counter.step)].map(|value| build_product(builder, value, scale));
        let phi = f.add_phi(shape.header, ty, &[shape.preheader], &[start]);
        let next = Builder::before(m, f, end_of_work(f, latch)).binary(Op::Add, phi.into(), step);
        f.add_phi_entry(phi, latch, next);
        self.variables.push((term, phi.into()));
        Some(phi.into())
    }
}
