//! Loop rotation: `while (test) body` becomes `if (test) do body while (test)`.
//!
//! An iteration then takes one branch and not two, and the body is certain to run once the loop is entered, which is
//! what lets its loads be hoisted.

use landfall_ir::*;

use super::copy::{BackEdges, Copier, cost_of_copy};
use super::nest::{Flow, Shape, is_failure};
use crate::pass::{Context, Pass};

const MAX_HEADER_COST: u32 = 20;

#[derive(Default)]
pub struct Rotate {
    copier: Copier,
}

impl Pass for Rotate {
    fn run(&mut self, cx: &mut Context, f: &mut Function) -> bool {
        let Some(flow) = Flow::of(cx.analyses, f) else { return false };
        for shape in flow.shapes(f) {
            let Some((body, exit)) = shape.exiting_branch(f, shape.header) else { continue };
            if is_tested_at_end(f, flow, &shape, exit)
                || flow.cfg.predecessors(body).len() > 1
                || cost_of_copy(cx.m, f, &[shape.header], MAX_HEADER_COST).is_none()
            {
                continue;
            }
            self.copier.add_region(&[shape.header]);
            self.copier.copy(f, shape.preheader, &[shape.header], BackEdges::ToOriginal);
            f.split_edge(self.copier.block(shape.header), body);
            // The loop's properties belong to whatever branch goes round.
            if let Some(latch) = shape.latch.filter(|&latch| f[f.terminator(latch)].op == Op::Jump) {
                let (old, new) = (f.terminator(latch), f.terminator(shape.header));
                f[new].attachments = std::mem::take(&mut f[old].attachments);
            }
        }
        self.copier.finish(cx.m, f, cx.analyses)
    }
}

/// Whether the loop already ends with a test that is as good as the header's, which leads to `exit`.
fn is_tested_at_end(f: &Function, flow: Flow, shape: &Shape, exit: Block) -> bool {
    let Some(latch) = shape.latch else { return shape.latches.contains(&shape.header) };
    let last = match flow.cfg.predecessors(latch) {
        &[only] if f[f.first_after_phis(latch)].op == Op::Jump => only,
        _ => latch,
    };
    shape.exiting_branch(f, last).is_some_and(|(_, other)| !is_failure(f, other) || is_failure(f, exit))
}
