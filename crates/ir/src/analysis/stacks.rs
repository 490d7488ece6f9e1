//! The [areas](super::areas) that are open at each point, by one forward pass.
//!
//! The stacks of a function form a tree. Opening an area makes a child, and closing it or restoring goes back to an
//! ancestor, so a stack is one id however deep it is. Where edges bring different stacks there is a [join]: only what
//! is open on all of them can still be passed, but the memory of the rest stays, since a cleanup may yet use it.
//!
//! An `inalloca` area may be **abandoned**: left open on a path that never reaches its call. Such an area is freed by
//! an edge, and by only two kinds: one that goes round a loop, and one on which normal flow resumes after unwinding.
//! On those, the [entry](Stacks::entry) of the target is an ancestor of the stack that arrives.
//!
//! A `preallocated` area is never abandoned. Leaving one open is an error, unless the path ends in `unreachable` or
//! unwinds out.
//!
//! [join]: StackKind::Join

use cranelift_entity::entity_impl;

use super::{Areas, Cfg, StackEvent, refill};
use crate::*;

/// A stack comes after those that it is made from.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Stack(u32);
entity_impl!(Stack, "stack");

impl Stack {
    pub const EMPTY: Stack = Stack(0);
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum StackKind {
    Empty,
    Area {
        opener: Inst,
        below: Stack,
    },
    /// One of two stacks, depending on the path to a block. It is as deep as the deeper.
    Join {
        block: Block,
        sides: [Stack; 2],
        shared: Stack,
    },
}

#[derive(Clone, Copy)]
struct Node {
    kind: StackKind,
    /// What is below an area, or what both sides of a join share.
    parent: Stack,
    /// A farther ancestor, chosen so that any ancestor is a logarithmic number of steps away.
    skip: Stack,
    height: u32,
    /// The innermost area that is open on every path.
    area: Option<Inst>,
    /// The innermost `preallocated` setup that is open on some path.
    setup: Option<Inst>,
}

#[derive(Default)]
pub struct Stacks {
    pub areas: Areas,
    nodes: PrimaryMap<Stack, Node>,
    /// By block, and by instruction. They are empty if the function has no areas.
    entries: Vec<Stack>,
    afters: Vec<Stack>,
    /// By block: whether it can be reached without unwinding.
    normal: Vec<bool>,
    allows_leaks: bool,
    dynamic: bool,
    covers_areas: bool,
    buries_areas: bool,
}

impl Stacks {
    /// For a function under construction, in which setups may yet have to be ended.
    pub fn allowing_leaks() -> Stacks {
        Stacks { allows_leaks: true, ..Stacks::default() }
    }

    /// It fails if areas do not nest, which the verifier has ruled out for any function that it accepted.
    pub fn compute(&mut self, m: &Module, f: &Function, cfg: &Cfg) -> Result<()> {
        self.areas.compute(m, f, cfg);
        self.nodes.clear();
        (self.dynamic, self.covers_areas, self.buries_areas) = (false, false, false);
        if self.areas.is_empty() {
            return Ok(());
        }
        let (parent, skip) = (Stack::EMPTY, Stack::EMPTY);
        self.nodes.push(Node { kind: StackKind::Empty, parent, skip, height: 0, area: None, setup: None });
        refill(&mut self.entries, f.block_count(), Stack::EMPTY);
        refill(&mut self.afters, f.inst_count(), Stack::EMPTY);
        self.find_normal_blocks(f);
        for &block in cfg.order() {
            let mut stack = self.arrive(f, cfg, block);
            self.entries[block.index()] = stack;
            for inst in f.insts(block) {
                stack = self.step(m, f, inst, stack)?;
                self.afters[inst.index()] = stack;
            }
            for &header in f.successors(block).iter().filter(|&&target| cfg.is_retreating(block, target)) {
                self.check_loop(f, cfg, block, header)?;
            }
        }
        Ok(())
    }

    /// Whether the function has no areas. Nothing else may be asked then.
    pub fn is_empty(&self) -> bool {
        self.areas.is_empty()
    }

    /// Whether something but areas moves the stack pointer, so that a stack does not tell its depth.
    pub fn is_dynamic(&self) -> bool {
        self.dynamic
    }

    /// Whether it moves while an area is open, which is then at no fixed distance from it.
    pub fn covers_areas(&self) -> bool {
        self.covers_areas
    }

    /// Whether it moves on top of an area that may have been abandoned. Freeing that would free what is still in use.
    pub fn buries_areas(&self) -> bool {
        self.buries_areas
    }

    pub fn entry(&self, block: Block) -> Stack {
        self.entries[block.index()]
    }

    pub fn after(&self, inst: Inst) -> Stack {
        self.afters[inst.index()]
    }

    pub fn before(&self, f: &Function, inst: Inst) -> Stack {
        f.previous(inst).map_or_else(|| self.entry(f.block_of(inst)), |previous| self.after(previous))
    }

    /// Every stack, each after those that it is made from.
    pub fn all(&self) -> impl Iterator<Item = (Stack, StackKind)> {
        self.nodes.iter().map(|(stack, node)| (stack, node.kind))
    }

    /// The opener of the innermost area that is open on every path.
    pub fn innermost(&self, stack: Stack) -> Option<Inst> {
        self.nodes[stack].area
    }

    /// Whether `inner` is `outer`, or is `outer` with more on it.
    pub fn is_within(&self, inner: Stack, outer: Stack) -> bool {
        self.ancestor(inner, self.nodes[outer].height) == outer
    }

    fn ancestor(&self, mut stack: Stack, height: u32) -> Stack {
        while let node = &self.nodes[stack]
            && node.height > height
        {
            stack = if self.nodes[node.skip].height >= height { node.skip } else { node.parent };
        }
        stack
    }

    fn common(&self, a: Stack, b: Stack) -> Stack {
        let (mut a, mut b) = (self.ancestor(a, self.nodes[b].height), self.ancestor(b, self.nodes[a].height));
        while a != b {
            let (left, right) = (&self.nodes[a], &self.nodes[b]);
            (a, b) = if left.skip == right.skip { (left.parent, right.parent) } else { (left.skip, right.skip) };
        }
        a
    }

    fn add(&mut self, kind: StackKind, parent: Stack, area: Option<Inst>, setup: Option<Inst>) -> Stack {
        let above = self.nodes[parent];
        let far = self.nodes[above.skip];
        let doubles = above.height - far.height == far.height - self.nodes[far.skip].height;
        let (area, setup) = (area.or(above.area), setup.or(above.setup));
        let skip = if doubles { far.skip } else { parent };
        self.nodes.push(Node { kind, parent, skip, height: above.height + 1, area, setup })
    }

    /// A setup that may be open in `inner`, and is not in its ancestor `outer`.
    fn setup_between(&self, inner: Stack, outer: Stack) -> Option<Inst> {
        self.nodes[inner].setup.filter(|&setup| Some(setup) != self.nodes[outer].setup)
    }

    fn find_normal_blocks(&mut self, f: &Function) {
        refill(&mut self.normal, f.block_count(), false);
        let mut pending = vec![f.entry()];
        while let Some(block) = pending.pop() {
            if !f.is_pad(block) && !std::mem::replace(&mut self.normal[block.index()], true) {
                pending.extend(f.successors(block));
            }
        }
    }

    /// The stack at the start of a block, from the edges that do not close a loop.
    fn arrive(&mut self, f: &Function, cfg: &Cfg, block: Block) -> Stack {
        let resumes = self.normal[block.index()] && f[f.terminator(block)].op != Op::Unreachable;
        let mut stack = None;
        for normal in [true, false] {
            let may_free = resumes && !normal && stack.is_some();
            for &source in cfg.predecessors(block) {
                if self.normal[source.index()] != normal || cfg.is_retreating(source, block) {
                    continue;
                }
                let arriving = self.after(f.terminator(source));
                let so_far = *stack.get_or_insert(arriving);
                let common = self.common(so_far, arriving);
                let setup = self.setup_between(so_far, common).or(self.setup_between(arriving, common));
                if arriving != so_far && !(may_free && common == so_far && setup.is_none()) {
                    let join = StackKind::Join { block, sides: [so_far, arriving], shared: common };
                    stack = Some(self.add(join, common, None, setup));
                }
            }
        }
        stack.unwrap_or(Stack::EMPTY)
    }

    fn step(&mut self, m: &Module, f: &Function, inst: Inst, stack: Stack) -> Result<Stack> {
        let is_strict = !self.allows_leaks;
        let require_none = |open: Option<Inst>, rule: &str| match open.filter(|_| is_strict) {
            Some(setup) => {
                Err(Diagnostic::new(f.place(inst), rule).with_note(f.place(setup), "this setup may still be open"))
            }
            None => Ok(()),
        };
        match self.areas.event(m, f, inst) {
            Some(StackEvent::Open) => {
                let setup = matches!(f[inst].op, Op::Intrinsic(_)).then_some(inst);
                return Ok(self.add(StackKind::Area { opener: inst, below: stack }, stack, Some(inst), setup));
            }
            Some(StackEvent::Slot(opener)) => {
                let own = self.require_open(f, opener, inst, stack)?;
                require_none(self.setup_between(stack, own), "`arg` cannot be called while a later setup is open")?;
            }
            Some(StackEvent::Close(opener)) => {
                let own = self.require_open(f, opener, inst, stack)?;
                require_none(self.setup_between(stack, own), "setups must nest, but this ends an earlier one first")?;
                return Ok(self.nodes[own].parent);
            }
            Some(StackEvent::Restore(Some(save))) => {
                let restored = self.common(stack, self.after(save));
                require_none(self.setup_between(stack, restored), "`stackrestore` cannot free an open setup")?;
                return Ok(restored);
            }
            Some(StackEvent::Restore(None) | StackEvent::Allocate) => {
                self.dynamic = true;
                self.covers_areas |= stack != Stack::EMPTY;
                self.buries_areas |= match self.nodes[stack].kind {
                    StackKind::Empty => false,
                    StackKind::Area { .. } => !self.normal[f.block_of(inst).index()],
                    StackKind::Join { .. } => true,
                };
            }
            None if f[inst].op == Op::Ret => {
                require_none(self.nodes[stack].setup, "a setup must be ended by its call or a teardown before `ret`")?;
            }
            Some(StackEvent::Save) | None => {}
        }
        Ok(stack)
    }

    /// Gives the stack whose top is an area, which must still be open where `user` uses it.
    fn require_open(&self, f: &Function, opener: Inst, user: Inst, stack: Stack) -> Result<Stack> {
        let own = self.after(opener);
        if self.is_within(stack, own) {
            return Ok(own);
        }
        let error = Diagnostic::new(f.place(user), "this uses an argument area that may already have been ended");
        Err(match self.closers(f, own).next() {
            Some(closer) => error.with_note(f.place(closer), "it is ended here"),
            None => error.with_note(f.place(opener), "it is opened here"),
        })
    }

    /// The instructions so far that take the top off a stack. It searches the whole function.
    fn closers(&self, f: &Function, stack: Stack) -> impl Iterator<Item = Inst> {
        let closes = move |&inst: &Inst| {
            (f[inst].op.has_signature() && self.is_within(self.before(f, inst), stack))
                && !self.is_within(self.after(inst), stack)
        };
        f.all_insts().filter(closes)
    }

    /// Checks an edge that goes round a loop, whose header has its stack already.
    fn check_loop(&self, f: &Function, cfg: &Cfg, latch: Block, header: Block) -> Result<()> {
        let (arriving, expected) = (self.after(f.terminator(latch)), self.entry(header));
        let common = self.common(arriving, expected);
        if let Some(setup) = self.setup_between(arriving, common).filter(|_| !self.allows_leaks) {
            return Err(Diagnostic::new(f.place(setup), "this setup may be reached again while it is still open")
                .with_note(f.place(f.terminator(latch)), "the loop goes round here"));
        }
        // The loop may restore past an area that was abandoned before it, but may not use one up.
        let uses_up = |&closer: &Inst| {
            f[closer].op != Op::Intrinsic(Intrinsic::StackRestore) && cfg.is_retreating(f.block_of(closer), header)
        };
        if let Some(opener) = self.innermost(expected).filter(|&opener| Some(opener) != self.innermost(common))
            && let Some(closer) = self.closers(f, self.after(opener)).find(uses_up)
        {
            return Err(Diagnostic::new(f.place(closer), "this ends an argument area again each time round a loop")
                .with_note(f.place(opener), "it is opened only once, here"));
        }
        Ok(())
    }
}
