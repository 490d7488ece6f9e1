//! The analysis against a walk over every path, on generated functions.

use super::*;
use crate::*;

struct Random(u64);

impl Random {
    fn below(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (self.0 >> 33) as usize % bound
    }
}

fn declare(m: &mut Module, number: u32, attrs: &[Attr]) -> Global {
    let function = m.attrs(&AttrSet { bits: AttrBits::of(attrs), ..AttrSet::default() });
    let signature =
        m.signature(&SignatureData { function, ..SignatureData::new(m.types.function(Type::VOID, &[], false)) });
    let header = FunctionHeader { signature, defined: false, gc: None, prefix: None, prologue: None };
    m.add_global(GlobalData::new(Identifier::Numbered(number), GlobalKind::Function(header)))
}

/// Blocks of harmless instructions and calls, joined at random but mostly forwards. Some branch on a phi.
fn generate(m: &Module, id: Global, callee: Global, random: &mut Random) -> Function {
    let mut f = Function::new(id);
    let unknown: Value = f.add_param(Type::I1, Place::NOWHERE).into();
    let blocks: Vec<Block> = (0..2 + random.below(9)).map(|_| f.add_block()).collect();
    for (position, &block) in blocks.iter().enumerate() {
        let mut builder = Builder::at_end(m, &mut f, block, Origin::default());
        for _ in 0..random.below(3) {
            if random.below(6) == 0 {
                builder.call(m[callee].function().unwrap().signature, callee.into(), &[]);
            } else {
                builder.not(unknown);
            }
        }
        let ahead = blocks.len() - position - 1;
        let count = if ahead == 0 { 0 } else { 1 + random.below(2) };
        let targets: Vec<Block> = (0..count)
            .map(|_| match random.below(4) {
                0 => blocks[1 + random.below(blocks.len() - 1)],
                _ => blocks[position + 1 + random.below(ahead.min(2))],
            })
            .collect();
        builder.terminate([Op::Ret, Op::Jump, Op::Branch][count], &[unknown][..count / 2], &targets);
    }
    let cfg = Cfg::of(&f);
    let dominators = Dominators::of(&f, &cfg);
    for &block in &cfg.order()[1..] {
        if f[f.terminator(block)].op == Op::Branch && random.below(2) == 0 {
            let predecessors = cfg.predecessors(block);
            let values: Vec<Value> = predecessors
                .iter()
                .map(|&from| if dominators.dominates(block, from) { unknown } else { Value::TRUE })
                .collect();
            let phi = f.add_phi(block, Type::I1, predecessors, &values);
            f.set_arg(f.terminator(block), 0, phi.into());
        }
    }
    f
}

struct Walk<'a> {
    m: &'a Module,
    f: &'a Function,
    cfg: &'a Cfg,
    loops: &'a Loops,
    loops_are_finite: bool,
}

impl Walk<'_> {
    /// Whether a loop has an exit in it, or is one.
    fn is_exit(&self, id: Loop) -> bool {
        let Walk { m, f, cfg, loops, .. } = *self;
        let is_natural = |from, to| loops.is_header(to) && loops.contains(loops.innermost(to).unwrap(), from);
        !self.loops_are_finite
            || loops.blocks(id).iter().any(|&block| {
                f.insts(block).any(|inst| f.effects(m, inst).exits())
                    || f.successors(block).iter().any(|&to| cfg.is_retreating(block, to) && !is_natural(block, to))
            })
    }

    /// Whether every path from the start of `from` meets `goal`. With `first_time`, loops are on their first iteration.
    fn reaches(&self, from: Inst, goal: Inst, first_time: bool) -> bool {
        let Walk { m, f, loops, .. } = *self;
        let block = f.block_of(from);
        if from == goal || f.effects(m, from).exits() {
            return from == goal;
        }
        if let Some(next) = f.next(from) {
            return self.reaches(next, goal, first_time);
        }
        let tests_phi = f[from].op == Op::Branch && f.defined_by(f.arg(from, 0), Op::Phi).is_some();
        let count = if first_time && tests_phi && loops.is_header(block) { 1 } else { f.successors(block).len() };
        count > 0 && f.successors(block)[..count].iter().all(|&to| self.edge_reaches(block, to, goal, first_time))
    }

    fn edge_reaches(&self, from: Block, to: Block, goal: Inst, first_time: bool) -> bool {
        let Walk { f, cfg, loops, .. } = *self;
        if !cfg.is_retreating(from, to) {
            return self.reaches(f.first(to).unwrap(), goal, first_time);
        }
        let Some(id) = loops.innermost(to).filter(|&id| loops.is_header(to) && loops.contains(id, from)) else {
            return false;
        };
        let edges = loops.blocks(id).iter().flat_map(|&block| f.successors(block).iter().map(move |&to| (block, to)));
        let mut ways_out = edges.filter(|edge| !loops.contains(id, edge.1)).peekable();
        !self.is_exit(id)
            && ways_out.peek().is_some()
            && ways_out.all(|(from, to)| self.edge_reaches(from, to, goal, first_time))
    }
}

#[test]
fn every_answer_agrees_with_a_walk_over_all_paths() {
    let mut m = Module::new(Target::DEFAULT);
    let (endless, finite) = (declare(&mut m, 0, &[]), declare(&mut m, 1, &[Attr::WillReturn]));
    let mut random = Random(1);
    let (mut loops, mut exits) = (Loops::default(), Exits::default());
    for round in 0..4000 {
        let f = &generate(&m, [endless, finite][round % 2], endless, &mut random);
        let cfg = Cfg::of(f);
        let dominators = Dominators::of(f, &cfg);
        loops.compute(f, &cfg, &dominators);
        exits.compute(&m, f, &cfg, &dominators, &loops);
        let walk = Walk { m: &m, f, cfg: &cfg, loops: &loops, loops_are_finite: f.id == finite };

        let insts: Vec<Inst> = cfg.order().iter().flat_map(|&block| f.insts(block)).collect();
        for (position, &b) in insts.iter().enumerate() {
            let dominates = |a: Inst| dominators.dominates(f.block_of(a), f.block_of(b));
            let nearest = insts[..position].iter().copied().rfind(|&a| f.effects(&m, a).exits() && dominates(a));
            assert_eq!(exits.nearest(b), nearest, "round {round}");
            for &a in &insts {
                assert_eq!(exits.implies(f, a, b), walk.reaches(a, b, false), "round {round}: {a} and {b}");
            }
            for id in loops.all().filter(|&id| loops.contains(id, f.block_of(b))) {
                let expected = walk.reaches(f.first(loops.header(id)).unwrap(), b, true);
                assert_eq!(exits.runs_on_first_iteration(f, &loops, id, b), expected, "round {round}: {b}");
            }
        }
    }
}
