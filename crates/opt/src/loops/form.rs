//! Gives each loop a preheader: one block outside it that jumps to its header, where code can be put to run once.

use landfall_ir::*;
use smallvec::SmallVec;

use super::nest::Flow;
use crate::pass::{Context, Pass};

#[derive(Default)]
pub struct LoopForm;

impl Pass for LoopForm {
    fn run(&mut self, cx: &mut Context, f: &mut Function) -> bool {
        let Some(Flow { cfg, loops, .. }) = Flow::of(cx.analyses, f) else { return false };
        let mut changed = false;
        for id in loops.all() {
            let header = loops.header(id);
            let outside = cfg.predecessors(header).iter().copied().filter(|&block| !loops.contains(id, block));
            let ways_in = &outside.collect::<SmallVec<[Block; 4]>>()[..];
            let has_preheader = matches!(ways_in, &[only] if f[f.terminator(only)].op == Op::Jump);
            if !has_preheader && ways_in.iter().all(|&from| can_split(f, from, header)) {
                gather_edges(f, ways_in, header, |block| !loops.contains(id, block));
                changed = true;
            }
        }
        changed
    }
}

pub fn can_split(f: &Function, from: Block, to: Block) -> bool {
    !f.is_pad(to) && !matches!(f[f.terminator(from)].op, Op::IndirectBr | Op::CallBr)
}

/// Sends the edges from `sources` to `target` through one new block. `is_source` tells them from other predecessors.
pub fn gather_edges(f: &mut Function, sources: &[Block], target: Block, is_source: impl Fn(Block) -> bool) -> Block {
    let middle = f.add_block();
    f.append_jump(middle, target, f.origin(f.terminator(sources[0])));
    sources.iter().for_each(|&source| f.retarget(source, target, middle));
    let mut cursor = Cursor::new(f, target);
    while let Some(phi) = cursor.next_phi(f) {
        let (blocks, values): (SmallVec<[Block; 4]>, SmallVec<[Value; 4]>) =
            f.phi_entries(phi).filter(|entry| is_source(entry.0)).unzip();
        let agree = values.iter().all(|&value| value == values[0]);
        let value = if agree { values[0] } else { f.add_phi(middle, f[phi].ty, &blocks, &values).into() };
        f.retain_entries(phi, |block| !is_source(block));
        f.add_phi_entry(phi, middle, value);
    }
    middle
}
