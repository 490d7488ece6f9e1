//! Moves each counter's step to the end of its loop, so that its old and its new value can share a register.

use landfall_ir::motion::Move;
use landfall_ir::*;

use super::counter::Counter;
use super::nest::{Flow, Shape, end_of_work};
use crate::pass::{Context, Pass};

/// In a longer loop, one more copy does not matter.
const MAX_BLOCKS: usize = 12;

#[derive(Default)]
pub struct LateSteps;

impl Pass for LateSteps {
    fn run(&mut self, cx: &mut Context, f: &mut Function) -> bool {
        let m = cx.m;
        let Some(flow) = Flow::of(cx.analyses, f) else { return false };
        let mut changed = false;
        for shape in flow.innermost_shapes(f).iter().filter(|shape| shape.blocks.len() <= MAX_BLOCKS) {
            for counter in Counter::all(m, f, shape) {
                changed |= delay_step(m, f, shape, &counter).is_some();
            }
        }
        changed
    }
}

fn delay_step(m: &Module, f: &mut Function, shape: &Shape, &Counter { phi, next, .. }: &Counter) -> Option<()> {
    let latch = shape.latch?;
    let end = end_of_work(f, latch);
    let uses = |inst: Inst, value: Inst| f.args(inst).any(|operand| operand == value.into());
    let later = || shape.insts(f).skip_while(|&inst| inst != next).skip(1).filter(|&inst| inst != end);
    if !later().any(|inst| uses(inst, phi)) || later().any(|inst| uses(inst, next)) {
        return None;
    }
    let proof = Move::speculative(m, f, next, end)?;
    if shape.exits(f).all(|edge| edge.0 == latch) {
        proof.apply(m, f);
        return Some(());
    }
    // The old one may be used after another way out.
    let copy = Value::from(proof.apply_to_copy(m, f));
    for user in [phi, end] {
        f.map_args(user, |operand| if operand == next.into() { copy } else { operand });
    }
    Some(())
}
