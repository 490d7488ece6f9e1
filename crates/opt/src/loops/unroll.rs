//! Full unrolling of small loops that run a known number of times.
//!
//! The gain is less in the branches than in what follows: each copy has constants for its counters, so an array that
//! they index can become scalars.

use landfall_ir::*;
use smallvec::SmallVec;

use super::copy::{BackEdges, Copier, cost_of, cost_of_copy};
use super::counter::{Counter, ExitTest};
use super::nest::{Flow, Shape, decide_branch};
use crate::pass::{Context, Pass};

const MAX_PASSES: u64 = 32;
/// The most that all the copies may cost.
const MAX_COST: u32 = 192;
/// A loop that may end early gains less.
const MAX_COST_WITH_EXITS: u32 = 64;
/// The step, the comparison and the branch, which no copy keeps.
const OVERHEAD: u32 = 3;

#[derive(Default)]
pub struct Unroll {
    copier: Copier,
}

impl Pass for Unroll {
    fn run(&mut self, cx: &mut Context, f: &mut Function) -> bool {
        let m = cx.m;
        let Some(flow) = Flow::of(cx.analyses, f) else { return false };
        let mut changed = false;
        for shape in flow.innermost_shapes(f) {
            let counted = ExitTest::all(m, f, flow, &shape)
                .filter_map(|test| Some((test, test.constant_passes(m, f, MAX_PASSES)?)))
                .min_by_key(|counted| counted.1);
            let (Some((test, passes)), Some(latch)) = (counted, shape.latch) else { continue };
            if passes > 0 && !is_worth_unrolling(m, f, &shape, passes as u32) {
                continue;
            }
            cx.remarks.add(f.place(test.compare), || format!("unrolled a loop of {} iterations", passes + 1));
            self.copier.add_region(shape.blocks);
            let mut source = shape.preheader;
            for _ in 0..passes {
                self.copier.copy(f, source, shape.blocks, BackEdges::ToOriginal);
                let copy = self.copier.block(test.block);
                let stay = f.successors(copy)[usize::from(f.successors(test.block)[0] != test.stay)];
                f.keep_only_edge(copy, Some(stay));
                source = self.copier.block(latch);
            }
            decide_branch(f, test.block, test.exit);
            changed = true;
        }
        self.copier.finish(m, f, cx.analyses) || changed
    }
}

fn is_worth_unrolling(m: &Module, f: &Function, shape: &Shape, copies: u32) -> bool {
    let Some(cost) = cost_of_copy(m, f, shape.blocks, MAX_COST) else { return false };
    let has_other_exits = shape.exits(f).filter(|edge| f[f.terminator(edge.1)].op != Op::Unreachable).nth(1).is_some();
    let limit = if has_other_exits { MAX_COST_WITH_EXITS } else { MAX_COST };
    cost.saturating_sub(savings(m, f, shape)) * (copies + 1) <= limit
        && !shape.has_property(m, f, "llvm.loop.unroll.disable")
}

/// How many instructions fold away in each copy, where the counters are constants or constant offsets.
fn savings(m: &Module, f: &Function, shape: &Shape) -> u32 {
    let counters = Counter::all(m, f, shape);
    let mut known: SmallVec<[Value; 16]> =
        counters.iter().filter(|counter| counter.start.is_constant()).map(|counter| counter.phi.into()).collect();
    let mut saved = 0;
    for inst in shape.insts(f) {
        let cost = cost_of(m, f, inst).unwrap_or(0);
        let is_known = |value: Value| value.is_constant() || known.contains(&value);
        if f[inst].op == Op::Gep {
            saved += if f.args(inst).skip(1).all(is_known) { cost } else { 0 };
        } else if (f[inst].op == Op::Branch || f.effects(m, inst).is_pure()) && f.args(inst).all(is_known) {
            known.push(inst.into());
            saved += cost;
        }
    }
    saved.max(OVERHEAD)
}
