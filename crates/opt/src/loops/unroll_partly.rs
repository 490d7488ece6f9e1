//! Unrolls a very small loop whose number of iterations is known when it begins, to save most of its steps and tests.
//!
//! A new loop does the iterations in groups, and always leaves at least one for the old loop, which follows it. So all
//! that comes after still sees the old loop's values.

use landfall_ir::*;
use smallvec::SmallVec;

use super::copy::cost_of_copy;
use super::counter::{Counter, ExitTest, build_sum};
use super::nest::{Flow, Shape};
use crate::pass::{Context, Pass};

/// The most that a loop may cost to be unrolled twice. At half of this, it is unrolled four times.
const MAX_COST: u32 = 16;

#[derive(Default)]
pub struct UnrollPartly;

impl Pass for UnrollPartly {
    fn run(&mut self, cx: &mut Context, f: &mut Function) -> bool {
        const SMALL_CODE: AttrBits = AttrBits::of(&[Attr::OptSize, Attr::MinSize, Attr::Cold]);
        let m = cx.m;
        let Some(flow) = Flow::of(cx.analyses, f).filter(|_| !m.function_attrs(f.id).bits.intersects(SMALL_CODE))
        else {
            return false;
        };
        let mut changed = false;
        for shape in flow.innermost_shapes(f).iter().filter(|shape| shape.blocks.len() == 1) {
            let is_simple = |inst: Inst| {
                let effects = f.effects(m, inst);
                if f[inst].op.has_signature() { effects.is_pure() } else { !effects.exits() }
            };
            let forbids = |property| shape.has_property(m, f, property);
            if let Some(cost) = cost_of_copy(m, f, shape.blocks, MAX_COST)
                && shape.insts(f).all(is_simple)
                && let Some(test) = ExitTest::only(m, f, flow, shape).filter(|test| test.counter.bits >= 16)
                && !["llvm.loop.unroll.disable", "llvm.loop.unroll.runtime.disable"].into_iter().any(forbids)
            {
                let factor = if cost <= MAX_COST / 2 { 4 } else { 2 };
                cx.remarks.add(f.place(test.compare), || format!("unrolled a loop {factor} times"));
                let passes = test.build_passes(m, f, flow, shape);
                add_main_loop(m, f, shape, &test.counter, passes, factor);
                changed = true;
            }
        }
        changed
    }
}

fn add_main_loop(m: &Module, f: &mut Function, shape: &Shape, counter: &Counter, passes: Value, factor: i64) {
    let (body, counters) = (shape.header, Counter::all(m, f, shape));
    let phis: SmallVec<[Inst; 8]> = f.phis(body).collect();
    let initial: SmallVec<[Value; 8]> = phis.iter().map(|&phi| f.phi_value(phi, shape.preheader)).collect();
    let rest = f.split_edge(shape.preheader, body);
    let (before, main, origin) = (f.add_block(), f.add_block(), f.origin(f.terminator(body)));

    f.remove(f.terminator(shape.preheader));
    let mut builder = Builder::at_end(m, f, shape.preheader, origin);
    let grouped = builder.binary_imm(Op::And, passes, -factor);
    let has_group = builder.icmp(IntPredicate::Ne, grouped, m.zero(builder.ty(passes)));
    builder.branch(has_group, before, rest);
    builder.at = Position::End(before);
    let end = counter.build_value(&mut builder, grouped);
    builder.jump(main);

    let main_phis: SmallVec<[Inst; 8]> =
        phis.iter().zip(&initial).map(|(&phi, &value)| f.add_phi(main, f[phi].ty, &[before], &[value])).collect();
    let mut values: SmallVec<[Value; 8]> = main_phis.iter().map(|&phi| phi.into()).collect();
    let mut builder = Builder::at_end(m, f, main, origin);
    for done in 1..=factor {
        values = copy_iteration(builder.f, body, main, phis.iter().copied().zip(values));
        // Each counter is found from its phi in one step, which an address can absorb.
        for ((&phi, &main_phi), value) in phis.iter().zip(&main_phis).zip(&mut values) {
            if let Some(counter) = counters.iter().find(|counter| counter.phi == phi) {
                let distance = m.signed_int(Type::int(counter.bits), counter.step.wrapping_mul(done));
                *value = build_sum(&mut builder, main_phi.into(), distance);
            }
        }
    }
    for ((&phi, &main_phi), value) in phis.iter().zip(&main_phis).zip(&mut values) {
        if let (Some(operand), Some(last)) = (reduction_operand(builder.f, body, phi), value.inst()) {
            *value = regroup(&mut builder, last, main_phi, operand);
        }
    }
    let tested = values[phis.iter().position(|&phi| phi == counter.phi).expect("a counter is a phi of the header")];
    let has_more = builder.icmp(IntPredicate::Ne, tested, end);
    builder.branch(has_more, main, rest);

    for (position, &phi) in phis.iter().enumerate() {
        f.add_phi_entry(main_phis[position], main, values[position]);
        let start = f.add_phi(rest, f[phi].ty, &[shape.preheader, main], &[initial[position], values[position]]);
        f.retain_entries(phi, |from| from != rest);
        f.add_phi_entry(phi, rest, start.into());
    }
}

/// If each iteration only combines a phi with one more term, in an order that does not matter: which operand it is.
fn reduction_operand(f: &Function, body: Block, phi: Inst) -> Option<usize> {
    let is_in_body = |value: Value| value.inst().is_some_and(|inst| f.placement(inst) == Some(body));
    let next = Some(f.phi_value(phi, body)).filter(|&next| is_in_body(next))?.inst()?;
    let uses =
        |used: Inst| f.insts(body).flat_map(|inst| f.args(inst)).filter(|&operand| operand == used.into()).count();
    let is_reduction = matches!(f[next].op, Op::Add | Op::Mul | Op::And | Op::Or | Op::Xor)
        && f.args(next).all(is_in_body)
        && (uses(phi), uses(next)) == (1, 1);
    f.args(next).position(|operand| operand == phi.into()).filter(|_| is_reduction)
}

/// Turns `((phi + a) + b) + c` into `phi + ((a + b) + c)`, so that a group waits for one operation of the group before.
fn regroup(builder: &mut Builder, last: Inst, phi: Inst, operand: usize) -> Value {
    let (f, op) = (&*builder.f, builder.f[last].op);
    let links = std::iter::successors(Some(last), |&link| f.arg(link, operand).inst().filter(|&link| link != phi));
    let terms: SmallVec<[Value; 4]> = links.map(|link| f.arg(link, 1 - operand)).collect();
    let group = terms.into_iter().rev().reduce(|sum, term| builder.binary(op, sum, term));
    builder.binary(op, phi.into(), group.expect("a chain has a link"))
}

/// Appends one iteration of `body` to `target`, given the value of each phi. Returns their next values.
fn copy_iteration(
    f: &mut Function,
    body: Block,
    target: Block,
    phis: impl Iterator<Item = (Inst, Value)>,
) -> SmallVec<[Value; 8]> {
    let mut copies: SmallVec<[(Inst, Value); 32]> = phis.collect();
    let map = |copies: &[(Inst, Value)], value: Value| {
        copies.iter().find(|copy| value == copy.0.into()).map_or(value, |copy| copy.1)
    };
    let mut next = Some(f.first_after_phis(body));
    while let Some(inst) = next.filter(|&inst| !f[inst].op.is_terminator()) {
        let operands: SmallVec<[Value; 4]> = f.args(inst).map(|operand| map(&copies, operand)).collect();
        copies.push((inst, f.insert(Position::End(target), f[inst], &operands, f.origin(inst)).into()));
        next = f.next(inst);
    }
    f.phis(body).map(|phi| map(&copies, f.phi_value(phi, body))).collect()
}
