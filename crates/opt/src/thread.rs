//! Jump threading: where the way into a block decides the way out, that way gets its own copy of the block.
//!
//! A walk over the dominator tree tries each edge into a small block with the [facts](crate::facts) that hold on it,
//! and follows it on for as long as the blocks are small and their ends are decided. Nothing changes until the walk is
//! over. Then the edges with the same path share one copy of it, and SSA form is repaired once for all. No path
//! includes the header of a cycle, since that would give the cycle a second entry.

use landfall_ir::analysis::{Cfg, Users, refill};
use landfall_ir::*;
use smallvec::SmallVec;

use crate::facts::{Facts, Known};
use crate::pass::{Context, Pass, prune};
use crate::ssa::{Flow, Ssa};

/// The most instructions, and the most blocks, that are copied for one edge.
const BUDGET: u8 = 8;
const LONGEST: usize = 6;
/// The most ways into a block whose phis are searched for each.
const WIDEST: usize = 256;

type Path = SmallVec<[Block; LONGEST + 1]>;

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Thread {
    /// The blocks to copy, and then the block that they lead to.
    path: Path,
    source: Block,
}

#[derive(Default)]
pub struct JumpThreading {
    /// By block: what a copy costs, or more than the budget.
    costs: Vec<u8>,
    facts: Facts,
    threads: Vec<Thread>,
    /// The values of the phis on a path, or the copies of its instructions.
    map: Vec<(Value, Value)>,
    copies: Vec<(Inst, Block, Value)>,
    users: Users,
    ssa: Ssa,
}

impl Pass for JumpThreading {
    fn run(&mut self, cx: &mut Context, f: &mut Function) -> bool {
        let m = cx.m;
        if f.blocks().len() < 3 || !self.weigh_blocks(m, f, cx.analyses.cfg(f)) {
            return false;
        }
        let (cfg, dominators) = cx.analyses.dominators(f);
        self.facts.begin(m, f);
        for &block in dominators.preorder() {
            self.facts.enter(dominators.depth(block));
            if let &[only] = cfg.predecessors(block) {
                self.facts.follow_edge(m, f, only, block);
            }
            for inst in f.insts(block) {
                self.facts.define(m, f, inst);
                self.facts.learn_from(m, f, inst);
            }
            if matches!(f[f.terminator(block)].op, Op::Jump | Op::Branch | Op::Switch | Op::Invoke)
                && f.successors(block).len() <= WIDEST
            {
                for (position, &next) in f.successors(block).iter().enumerate() {
                    if self.costs[next.index()] <= BUDGET
                        && cfg.predecessors(next).len() > 1
                        && !f.successors(block)[..position].contains(&next)
                    {
                        self.explore(m, f, block, next);
                    }
                }
            }
        }
        if self.threads.is_empty() {
            return false;
        }
        let mut threads = std::mem::take(&mut self.threads);
        threads.sort_unstable();
        let copies: Vec<Block> =
            threads.chunk_by(|a, b| a.path == b.path).map(|group| self.copy_path(f, group)).collect();
        for (group, copy) in threads.chunk_by(|a, b| a.path == b.path).zip(copies) {
            group.iter().for_each(|thread| f.retarget(thread.source, thread.path[0], copy));
            f.retain_phi_entries(group[0].path[0], |source| {
                group.binary_search_by_key(&source, |thread| thread.source).is_err()
            });
        }
        prune(cx.m, cx.analyses, f);
        self.repair(cx, f);
        true
    }
}

fn cost(m: &Module, f: &Function, inst: Inst) -> u8 {
    match f[inst].op {
        _ if f[inst].ty == Type::TOKEN => u8::MAX,
        Op::Phi | Op::Jump | Op::Branch | Op::Switch | Op::Freeze | Op::ExtractValue => 0,
        Op::Intrinsic(Intrinsic::LifetimeStart | Intrinsic::LifetimeEnd | Intrinsic::Assume) => 0,
        Op::Intrinsic(Intrinsic::StackRestore | Intrinsic::PreallocatedTeardown) => 1,
        Op::Call if f.call_site(m, inst).is_unique() => u8::MAX,
        // It is pinned to the stack's depth, which its copy has too. One area may reach several calls.
        Op::Call if f.area_passed(m, inst).is_some() => 4,
        _ if f.effects(m, inst).control.contains(Control::PINNED) || f[inst].op.is_terminator() => u8::MAX,
        Op::Call => 4,
        _ => 1,
    }
}

impl JumpThreading {
    /// Returns whether any path could begin.
    fn weigh_blocks(&mut self, m: &Module, f: &Function, cfg: &Cfg) -> bool {
        refill(&mut self.costs, f.block_count(), u8::MAX);
        let mut any = false;
        for &block in cfg.order()[1..].iter().rev() {
            let sources = cfg.predecessors(block);
            let leads_on = match f.successors(block) {
                [] => false,
                [next] => self.costs[next.index()] <= BUDGET,
                _ => true,
            };
            if !leads_on
                || sources.len() > WIDEST
                || cfg.is_retreating(sources[sources.len() - 1], block)
                || f.is_address_taken(block)
            {
                continue;
            }
            let mut insts = f.insts(block).enumerate();
            let total = insts.try_fold(0u8, |sum, (count, inst)| {
                Some(sum.saturating_add(cost(m, f, inst))).filter(|&sum| sum <= BUDGET && count < 64)
            });
            self.costs[block.index()] = total.unwrap_or(u8::MAX);
            any |= total.is_some() && sources.len() > 1;
        }
        any
    }

    fn mapped(&self, value: Value) -> Value {
        self.map.iter().find(|entry| entry.0 == value).map_or(value, |entry| entry.1)
    }

    /// Records the longest path from an edge that ends with a decision.
    fn explore(&mut self, m: &Module, f: &Function, source: Block, first: Block) {
        let mark = self.facts.mark();
        self.map.clear();
        self.facts.follow_edge(m, f, source, first);
        let (mut path, mut from, mut spent, mut decided) = (Path::from_elem(first, 1), source, 0u8, 0);
        while let Some(&block) = path.last().filter(|_| path.len() <= LONGEST) {
            spent = spent.saturating_add(self.costs[block.index()]);
            let Some(next) = (spent <= BUDGET).then(|| self.run_through(m, f, from, block)).flatten() else { break };
            path.push(next);
            if f.successors(block).len() > 1 {
                decided = path.len();
            }
            from = block;
        }
        self.facts.roll_back(mark);
        if decided > 0 {
            path.truncate(decided);
            self.threads.push(Thread { path, source });
        }
    }

    /// Where a block goes when it is entered from `from`, if that is known.
    fn run_through(&mut self, m: &Module, f: &Function, from: Block, block: Block) -> Option<Block> {
        for inst in f.insts(block) {
            let known = match f[inst].op {
                Op::Phi => {
                    let value = f.phi_value(inst, from);
                    self.map.push((inst.into(), self.mapped(value)));
                    self.facts.get(m, f, value)
                }
                Op::ICmp(predicate) if f[inst].ty == Type::I1 => {
                    let [a, b] = f.first_args(inst).map(|operand| self.mapped(operand));
                    self.facts.compare(m, f, predicate, a, b).map(|truth| Known::exactly(1, truth.into()))
                }
                Op::Freeze => self
                    .facts
                    .get(m, f, f.arg(inst, 0))
                    .filter(|_| self.facts.is_defined(m, self.mapped(f.arg(inst, 0)))),
                _ => self.facts.evaluate(m, f, inst),
            };
            known.into_iter().for_each(|known| self.facts.suppose(inst, known));
        }
        let (terminator, targets) = (f.terminator(block), f.successors(block));
        if f[terminator].op == Op::Jump {
            return Some(targets[0]);
        }
        let known = self.facts.get(m, f, f.arg(terminator, 0)).filter(|known| !known.has_any_value())?;
        if f[terminator].op == Op::Branch {
            return Some(targets[usize::from(known.value()? == 0)]);
        }
        let mut possible = f
            .args(terminator)
            .zip(targets)
            .skip(1)
            .filter(|case| m.as_int(case.0).is_none_or(|case| known.admits(case)));
        match possible.next() {
            None => Some(targets[0]),
            Some((_, &target)) => known.value().map(|_| target),
        }
    }

    /// Makes one block that does what a path does, for the sources of a group of threads.
    fn copy_path(&mut self, f: &mut Function, group: &[Thread]) -> Block {
        let (path, copy) = (&group[0].path, f.add_block());
        let sources: SmallVec<[Block; 4]> = group.iter().map(|thread| thread.source).collect();
        let (&target, path) = path.split_last().expect("a path has a target");
        self.map.clear();
        for (position, &block) in path.iter().enumerate() {
            let mut cursor = Cursor::new(f, block);
            while let Some(inst) = cursor.next(f).filter(|&inst| !f[inst].op.is_terminator()) {
                let value = if f[inst].op != Op::Phi {
                    let operands: SmallVec<[Value; 4]> = f.args(inst).map(|operand| self.mapped(operand)).collect();
                    f.insert(Position::End(copy), f[inst], &operands, f.origin(inst)).into()
                } else {
                    let incoming =
                        |&source: &Block| f.phi_value(inst, if position == 0 { source } else { path[position - 1] });
                    let values: SmallVec<[Value; 4]> = sources.iter().map(incoming).collect();
                    // A value from before the path may have copies too. Only as an operand will it be repaired.
                    match self.mapped(values[0]) {
                        own if own != values[0] => own,
                        _ => f.add_phi(copy, f[inst].ty, &sources, &values).into(),
                    }
                };
                if f[inst].ty != Type::VOID {
                    self.map.push((inst.into(), value));
                    self.copies.push((inst, copy, value));
                }
            }
        }
        let last = path[path.len() - 1];
        let mut cursor = Cursor::new(f, target);
        while let Some(phi) = cursor.next_phi(f) {
            f.add_phi_entry(phi, copy, self.mapped(f.phi_value(phi, last)));
        }
        f.append_jump(copy, target, f.origin(f.terminator(last)));
        copy
    }

    fn repair(&mut self, cx: &mut Context, f: &mut Function) {
        let (cfg, dominators) = cx.analyses.dominators(f);
        self.users.compute(f);
        self.ssa.reset();
        self.copies.sort_unstable_by_key(|copy| (copy.0, copy.1));
        for group in self.copies.chunk_by(|a, b| a.0 == b.0) {
            let copies: SmallVec<[(Block, Value); 4]> = group.iter().map(|copy| (copy.1, copy.2)).collect();
            self.ssa.repair(Flow { m: cx.m, cfg, dominators }, f, group[0].0, &copies, self.users.of(group[0].0));
        }
        self.copies.clear();
    }
}
