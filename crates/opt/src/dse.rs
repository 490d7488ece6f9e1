//! Dead store elimination, in one backward sweep.
//!
//! At each point it knows a few locations that are certain to be overwritten before they are read, and the classes of
//! memory that may be read before the function ends. An implicit exit lets others see memory, so only the function's
//! own locals stay dead across one. Nothing is known across an edge that closes a cycle.

use landfall_ir::analysis::refill;
use landfall_ir::*;

use crate::memory::{Aliases, Classes, Location};
use crate::pass::{Context, Pass};

/// How many overwritten locations are remembered.
const MOST: usize = 24;

#[derive(Clone, Default)]
struct BlockStart {
    overwritten: std::ops::Range<usize>,
    read_later: Classes,
}

#[derive(Default)]
pub struct Dse {
    aliases: Aliases,
    starts: Vec<BlockStart>,
    pool: Vec<Location>,
    overwritten: Vec<Location>,
    read_later: Classes,
    /// By instruction: whether anything reads through a pointer to this object.
    is_read: Vec<bool>,
}

/// What a write does, if that is all that it does.
fn written(aliases: &mut Aliases, m: &Module, f: &Function, inst: Inst) -> Option<Location> {
    use Intrinsic::*;
    match f[inst].op {
        Op::Store if f[inst].is_plain_access() => Some(aliases.location(m, f, inst)),
        Op::Intrinsic(MemCpy | MemMove | MemSet) if f.arg(inst, 3) == Value::FALSE => {
            Some(aliases.transferred(m, f, inst, 0))
        }
        _ => None,
    }
}

impl Pass for Dse {
    fn run(&mut self, cx: &mut Context, f: &mut Function) -> bool {
        let m = cx.m;
        let is_write = |inst: Inst| {
            matches!(f[inst].op, Op::Store | Op::Intrinsic(Intrinsic::MemCpy | Intrinsic::MemMove | Intrinsic::MemSet))
        };
        if !(0..f.inst_count()).map(Inst::new).any(is_write) {
            return false;
        }
        let cfg = cx.analyses.cfg(f);
        self.aliases.compute(m, f, cfg);
        self.find_reads(m, f);
        refill(&mut self.starts, f.block_count(), BlockStart { overwritten: 0..0, read_later: !0 });
        self.pool.clear();
        let mut changed = false;
        for &block in cfg.order().iter().rev() {
            self.meet_successors(f, block);
            let mut next = f.last(block);
            while let Some(inst) = next {
                next = f.previous(inst);
                if self.step(m, f, inst) {
                    f.remove(inst);
                    changed = true;
                }
            }
            let start = self.pool.len();
            self.pool.extend_from_slice(&self.overwritten);
            self.starts[block.index()] =
                BlockStart { overwritten: start..self.pool.len(), read_later: self.read_later };
        }
        changed
    }
}

impl Dse {
    /// Only of objects that never escape is the answer wanted.
    fn find_reads(&mut self, m: &Module, f: &Function) {
        refill(&mut self.is_read, f.inst_count(), false);
        if !self.aliases.objects.may_be_private() {
            return;
        }
        for inst in f.all_insts().filter(|&inst| f.effects(m, inst).reads()) {
            let is_copy = matches!(f[inst].op, Op::Intrinsic(Intrinsic::MemCpy | Intrinsic::MemMove));
            for pointer in f.args(inst).skip(is_copy.into()).filter(|&operand| f.ty(m, operand).is_pointer()) {
                self.aliases
                    .objects
                    .of(m, f, pointer)
                    .inst()
                    .into_iter()
                    .for_each(|object| self.is_read[object.index()] = true);
            }
        }
    }

    fn meet_successors(&mut self, f: &Function, block: Block) {
        self.overwritten.clear();
        self.read_later = if self.aliases.objects.returns_twice() { !0 } else { 0 };
        for (position, successor) in f.successors(block).iter().enumerate() {
            let start = &self.starts[successor.index()];
            let theirs = &self.pool[start.overwritten.clone()];
            if position == 0 {
                self.overwritten.extend_from_slice(theirs);
            } else {
                self.overwritten.retain(|ours| theirs.iter().any(|theirs| theirs.offset_of(ours).is_some()));
            }
            self.read_later |= start.read_later;
        }
    }

    /// Whether an object ends with the function's frame.
    fn is_own(m: &Module, f: &Function, object: Value) -> bool {
        object.inst().is_some_and(|object| match f[object].op {
            Op::Alloca(_) => !f[object].flags.contains(Flags::INALLOCA),
            Op::Param => m[m.signature_of(f.id).param(object.index())].has(Attr::ByVal),
            _ => false,
        })
    }

    /// Steps back over an instruction, and returns whether it is dead.
    fn step(&mut self, m: &Module, f: &Function, inst: Inst) -> bool {
        let effects = f.effects(m, inst);
        if effects.memory.is_empty() && !effects.exits() {
            return false;
        }
        if let Some(location) = written(&mut self.aliases, m, f, inst) {
            let object = location.object;
            let is_unread = self.aliases.objects.never_escapes(object)
                && object.inst().is_some_and(|object| !self.is_read[object.index()]);
            if (Self::is_own(m, f, object)
                && (is_unread || (location.classes & self.read_later == 0 && location.classes != 0)))
                || self.overwritten.iter().any(|later| later.offset_of(&location).is_some())
            {
                return true;
            }
            // What is read as the earlier store's type must not be excused by the later one's.
            self.remember(location.untyped());
        } else if let Op::Intrinsic(Intrinsic::LifetimeStart | Intrinsic::LifetimeEnd) = f[inst].op
            && let Some(alloca) = f.arg(inst, 0).inst().filter(|&alloca| f.is_static_alloca(m, alloca))
        {
            let whole = self.aliases.bytes_at(m, f, alloca.into(), f.alloca_size(m, alloca).unwrap_or(0));
            self.remember(whole);
        }
        if effects.exits() {
            let unwinds_only = !effects.control.contains(Control::DIVERGES);
            let (objects, returns_twice) = (&self.aliases.objects, self.aliases.objects.returns_twice());
            self.overwritten.retain(|location| {
                let is_own = Self::is_own(m, f, location.object);
                let is_given_up = || {
                    let param = f.defined_by(location.object, Op::Param);
                    param.is_some_and(|param| m[m.signature_of(f.id).param(param.index())].has(Attr::DeadOnUnwind))
                };
                if unwinds_only {
                    is_own || f[inst].op == Op::Invoke || is_given_up()
                } else {
                    is_own && !returns_twice && objects.never_escapes(location.object)
                }
            });
        }
        if effects.reads() {
            let classes = self.aliases.classes(m, f, inst, effects.memory & Memory::READS);
            self.read_later |= classes;
            self.overwritten
                .retain(|location| location.classes & classes == 0 || !self.aliases.may_read(m, f, inst, location));
        }
        false
    }

    fn remember(&mut self, location: Location) {
        if location.size < Location::UNBOUNDED && location.classes != 0 {
            if self.overwritten.len() == MOST {
                self.overwritten.remove(0);
            }
            self.overwritten.push(location);
        }
    }
}
