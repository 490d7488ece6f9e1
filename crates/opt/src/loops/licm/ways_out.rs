//! The blocks in which a promoted location is stored: one for each way out of its loop, reached from that loop only.
//!
//! They are all planned first and made afterwards, so that the analyses stay true while promotions are sought.

use std::ops::Range;

use landfall_ir::motion::always_lands;
use landfall_ir::*;
use smallvec::SmallVec;

use super::Nest;
use crate::loops::form::{can_split, gather_edges};
use crate::loops::nest::Shape;

/// Each way out gets a store for each location.
const MAX_EDGES: usize = 16;
/// The most calls of a loop that are made into invokes.
const MAX_CALLS: usize = 4;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stores {
    OnEdges,
    OnUnwindingToo,
}

enum Way {
    /// A block that only the loop leads to.
    Own(Block),
    /// A new block, on the edges from these to that.
    Shared(SmallVec<[Block; 2]>, Block),
    /// A new cleanup for these calls, under this personality.
    Unwinding(SmallVec<[Inst; 2]>, Value),
}

#[derive(Default)]
pub struct WaysOut {
    ways: Vec<Way>,
    blocks: Vec<Block>,
    /// The ways of the loop at hand for each kind of [`Stores`], once they have been sought.
    edges: Option<Option<Range<usize>>>,
    with_unwinding: Option<Option<Range<usize>>>,
    /// The edges that are to be split. One that leaves two loops can serve only the first.
    claimed: rustc_hash::FxHashSet<(Block, Block)>,
}

impl WaysOut {
    pub fn clear(&mut self) {
        self.ways.clear();
        self.claimed.clear();
    }

    pub fn begin_loop(&mut self) {
        (self.edges, self.with_unwinding) = (None, None);
    }

    /// The part of [`blocks`](Self::blocks) that will be for the loop at hand, if all its ways out can take a store.
    pub(super) fn find(&mut self, nest: &Nest, f: &Function, shape: &Shape, stores: Stores) -> Option<Range<usize>> {
        if self.edges.is_none() {
            self.edges = Some(self.plan_edges(nest, f, shape));
        }
        let edges = self.edges.clone().flatten()?;
        if stores == Stores::OnEdges {
            return Some(edges);
        }
        if self.with_unwinding.is_none() {
            self.with_unwinding = Some(self.plan_unwinding(nest, f, shape).map(|()| edges.start..self.ways.len()));
        }
        self.with_unwinding.clone().flatten()
    }

    fn plan_edges(&mut self, nest: &Nest, f: &Function, shape: &Shape) -> Option<Range<usize>> {
        let mut edges: SmallVec<[_; 4]> = shape.exits(f).take(MAX_EDGES + 1).collect();
        if edges.len() > MAX_EDGES {
            return None;
        }
        edges.sort_unstable_by_key(|&(source, target)| (target, source));
        edges.dedup();
        let way_to = |edges: &[(Block, Block)]| {
            let target = edges[0].1;
            if nest.flow.cfg.predecessors(target).len() == edges.len() {
                return (!f.is_pad(target) || f[f.first_after_phis(target)].op == Op::LandingPad)
                    .then_some(Way::Own(target));
            }
            let is_free = |edge: &(Block, Block)| can_split(f, edge.0, target) && !self.claimed.contains(edge);
            edges.iter().all(is_free).then(|| Way::Shared(edges.iter().map(|edge| edge.0).collect(), target))
        };
        let ways: SmallVec<[Way; 4]> = edges.chunk_by(|a, b| a.1 == b.1).map(way_to).collect::<Option<_>>()?;
        let first = self.ways.len();
        self.ways.extend(ways);
        self.claimed.extend(edges);
        Some(first..self.ways.len())
    }

    fn plan_unwinding(&mut self, nest: &Nest, f: &Function, shape: &Shape) -> Option<()> {
        let (m, mut calls) = (nest.m, SmallVec::<[Inst; 2]>::new());
        for access in nest.accesses.of(shape.id).iter().filter(|access| access.effects.exits()) {
            if shape.contains(f.block_of(access.inst)) && !always_lands(f, access.inst) {
                let is_ordinary = f[access.inst].op == Op::Call
                    && !access.effects.control.contains(Control::PINNED)
                    && f.callee(access.inst)
                        .global()
                        .is_some_and(|callee| !m.global_name(callee).starts_with(b"llvm."));
                calls.push(is_ordinary.then_some(access.inst)?);
            }
        }
        if !calls.is_empty() {
            // In an outer loop, a call might be wanted for an inner loop's cleanup too.
            let is_possible = calls.len() <= MAX_CALLS && nest.flow.loops.is_innermost(shape.id);
            self.ways.push(Way::Unwinding(calls, cleanup_personality(m, f).filter(|_| is_possible)?));
        }
        Some(())
    }

    pub fn make_blocks(&mut self, m: &Module, f: &mut Function) {
        self.blocks.clear();
        self.blocks.extend(self.ways.iter().map(|way| match way {
            Way::Own(block) => *block,
            Way::Shared(sources, target) => gather_edges(f, sources, *target, |block| sources.contains(&block)),
            Way::Unwinding(..) => f.add_block(),
        }));
        let mut exception = None;
        // This splits blocks, so it comes after all that names them.
        for (way, &pad) in self.ways.iter().zip(&self.blocks) {
            if let Way::Unwinding(calls, personality) = way {
                f.personality = Some(*personality);
                let ty = *exception.get_or_insert_with(|| exception_type(m, f));
                make_cleanup(m, f, pad, ty, calls);
            }
        }
    }

    pub fn blocks(&self) -> &[Block] {
        &self.blocks
    }
}

/// A personality that runs landing pads, if the function has one or the module is C++.
fn cleanup_personality(m: &Module, f: &Function) -> Option<Value> {
    let personality = f.personality.or_else(|| m.find_global(m.name(b"__gxx_personality_v0")).map(Value::from))?;
    let is_known = matches!(
        m.callee_name(personality)?,
        b"__gxx_personality_v0" | b"__gcc_personality_v0" | b"rust_eh_personality"
    );
    is_known.then_some(personality)
}

/// All the landing pads of a function have one type.
fn exception_type(m: &Module, f: &Function) -> Type {
    let known = f.all_insts().find(|&inst| f[inst].op == Op::LandingPad).map(|inst| f[inst].ty);
    known.unwrap_or_else(|| m.types.structure(&[Type::PTR, Type::I32]))
}

/// Makes `calls` unwind to the empty block `pad`, which resumes.
fn make_cleanup(m: &Module, f: &mut Function, pad: Block, ty: Type, calls: &[Inst]) {
    let mut builder = Builder::at_end(m, f, pad, f.origin(calls[0]));
    let exception = builder.insert(InstData::new(Op::LandingPad, ty).with_flags(Flags::CLEANUP), &[]);
    builder.terminate(Op::Resume, &[exception.into()], &[]);
    for &call in calls {
        let block = f.block_of(call);
        let rest = f.split_block(f.next(call).expect("a call is not a terminator"));
        (f[call].op, f[call].flags) = (Op::Invoke, Flags::empty());
        f.set_successors(block, &[rest, pad]);
    }
}
