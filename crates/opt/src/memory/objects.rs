//! The object that each pointer is based on, and the point at which each local object escapes.
//!
//! A *local* object is one that nothing else can reach unless the function lets it: an `alloca`, a `noalias` or `byval`
//! parameter, the `noalias` result of a call. Instructions are numbered in reverse postorder. An escape within a cycle
//! counts from the cycle's start, so whatever has a smaller number than an escape never runs after it.
//!
//! The answers are about values, so they stay true while a pass changes the function without changing its meaning.

use landfall_ir::analysis::{Cfg, refill};
use landfall_ir::*;

const NEVER: u32 = u32::MAX;

/// The attributes that make a parameter a local object.
pub(super) const OWNED: AttrBits = AttrBits::of(&[Attr::NoAlias, Attr::ByVal]);

#[derive(Clone, Copy)]
struct Entry {
    number: u32,
    /// `NONE` for what is not a pointer.
    object: Value,
    /// For a local object, the number from which others may read it, and may write it. Zero for anything else.
    readable_from: u32,
    writable_from: u32,
}

#[derive(Default)]
pub struct Objects {
    entries: Vec<Entry>,
    /// By position in reverse postorder: the last position with an edge back to it, or zero.
    cycle_ends: Vec<u32>,
    /// Phis whose operands were not all numbered when they were.
    cyclic_phis: Vec<Inst>,
    /// Phis that were wrongly hoped to stay within one object.
    mixed_phis: Vec<Inst>,
    /// How many of the local objects so far have not escaped. While there is none, no operand need be looked at.
    unescaped: u32,
    returns_twice: bool,
}

/// The pointer that `inst` only offsets or relabels.
#[inline]
pub fn derived_from(f: &Function, inst: Inst) -> Option<Value> {
    use Intrinsic::*;
    let derives = matches!(
        f[inst].op,
        Op::Gep | Op::Intrinsic(LaunderInvariantGroup | StripInvariantGroup | PtrMask | ThreadLocalAddress)
    );
    (derives && f[inst].ty.is_pointer()).then(|| f.arg(inst, 0))
}

fn constant_object(m: &Module, mut pointer: Value) -> Value {
    while let Some(ConstantKind::Expression(expression)) = m.constant_kind(pointer)
        && expression.op == Op::Gep
    {
        pointer = expression.operands[0];
    }
    pointer
}

impl Objects {
    pub fn compute(&mut self, m: &Module, f: &Function, cfg: &Cfg) {
        refill(&mut self.cycle_ends, cfg.order().len(), 0);
        for (position, &block) in cfg.order().iter().enumerate() {
            if let Some(&last) = cfg.predecessors(block).last().filter(|&&last| cfg.is_retreating(last, block)) {
                self.cycle_ends[position] = cfg.number(last);
            }
        }
        self.mixed_phis.clear();
        for attempt in 0.. {
            self.sweep(m, f, cfg, attempt < 2);
            if self.check_cyclic_phis(m, f) {
                break;
            }
        }
    }

    fn sweep(&mut self, m: &Module, f: &Function, cfg: &Cfg, hopeful: bool) {
        let blank = Entry { number: NEVER, object: Value::NONE, readable_from: 0, writable_from: 0 };
        refill(&mut self.entries, f.inst_count(), blank);
        self.cyclic_phis.clear();
        self.unescaped = 0;
        let signature = m.signature_of(f.id);
        for param in f.params().filter(|&param| f[param].ty.is_pointer()) {
            let from = if m[signature.param(param.index())].bits.intersects(OWNED) { NEVER } else { 0 };
            self.unescaped += u32::from(from == NEVER);
            self.entries[param.index()] =
                Entry { number: 0, object: param.into(), readable_from: from, writable_from: from };
        }
        // After a second return, any escape may be in the past.
        let mut returns_twice = false;
        let (mut number, mut cycle_start, mut cycle_end) = (0, 1, 0);
        for (position, &block) in cfg.order().iter().enumerate() {
            if position as u32 > cycle_end {
                cycle_start = number + 1;
            }
            cycle_end = cycle_end.max(self.cycle_ends[position]);
            let in_cycle = position > 0 && position as u32 <= cycle_end;
            for inst in f.insts(block) {
                number += 1;
                let InstData { op, ty, .. } = f[inst];
                let entry = &mut self.entries[inst.index()];
                entry.number = number;
                // The commonest instructions let nothing escape.
                match op {
                    Op::Load if f[inst].is_plain_access() => {
                        entry.object = if ty.is_pointer() { inst.into() } else { Value::NONE }
                    }
                    Op::Gep if ty.is_pointer() => {
                        self.entries[inst.index()].object = self.numbered_object(m, f.arg(inst, 0))
                    }
                    Op::ICmp(_) | Op::Ret | Op::PtrToAddr | Op::Jump | Op::Branch | Op::ZExt | Op::SExt | Op::Trunc => {
                    }
                    _ if op.is_int_binary() => {}
                    _ => {
                        if ty.is_pointer() {
                            self.find_object(m, f, inst, hopeful);
                        }
                        if self.unescaped > 0 {
                            self.note_escapes(m, f, inst, if in_cycle { cycle_start } else { number });
                        }
                        returns_twice |= op.is_call() && f.call_site(m, inst).has(Attr::ReturnsTwice);
                    }
                }
            }
        }
        self.returns_twice = returns_twice;
        if returns_twice {
            for entry in &mut self.entries {
                for from in [&mut entry.readable_from, &mut entry.writable_from] {
                    *from = if *from == NEVER { NEVER } else { (*from).min(1) };
                }
            }
        }
    }

    fn find_object(&mut self, m: &Module, f: &Function, inst: Inst, hopeful: bool) {
        let mut object = inst.into();
        let mut from = 0;
        match f[inst].op {
            Op::Alloca(_) => from = NEVER,
            Op::Call | Op::Invoke if f.call_site(m, inst).result_has(Attr::NoAlias) => from = NEVER,
            Op::Phi | Op::Select => {
                let sources = f.args(inst).skip(usize::from(f[inst].op == Op::Select));
                let (mut common, mut agree, mut cyclic) = (Value::NONE, true, false);
                for source in sources.filter(|&source| !m.is_undefined(source)) {
                    match self.numbered_object(m, source) {
                        Value::NONE => cyclic = true,
                        found => agree &= [Value::NONE, found].contains(&std::mem::replace(&mut common, found)),
                    }
                }
                let trusted = !cyclic || (hopeful && self.mixed_phis.binary_search(&inst).is_err());
                if agree && trusted && self.is_identified(m, common) {
                    object = common;
                }
                self.cyclic_phis.extend(cyclic.then_some(inst));
            }
            _ => object = derived_from(f, inst).map_or(object, |source| self.numbered_object(m, source)),
        }
        self.unescaped += u32::from(from == NEVER);
        let entry = &mut self.entries[inst.index()];
        (entry.object, entry.readable_from, entry.writable_from) = (object, from, from);
    }

    #[inline]
    fn numbered_object(&self, m: &Module, pointer: Value) -> Value {
        pointer.inst().map_or_else(|| constant_object(m, pointer), |inst| self.entries[inst.index()].object)
    }

    #[inline]
    fn note_escapes(&mut self, m: &Module, f: &Function, user: Inst, number: u32) {
        let data = &f[user];
        let first = match data.op {
            Op::Load | Op::Store | Op::AtomicRmw(_) | Op::CmpXchg => usize::from(!data.flags.contains(Flags::VOLATILE)),
            _ => 0,
        };
        for (index, operand) in f.args(user).enumerate().skip(first) {
            let Some(object) = operand.inst().and_then(|operand| self.entries[operand.index()].object.inst()) else {
                continue;
            };
            if self.entries[object.index()].writable_from <= number
                || self.entries[user.index()].object == object.into()
            {
                continue;
            }
            let mut kept = Components::all();
            if data.op.has_signature() {
                let site = f.call_site(m, user);
                if index < site.arg_count() {
                    let captures = site.captures(index);
                    kept = captures.elsewhere | captures.result;
                }
            }
            self.escape(object, kept, number);
        }
    }

    fn escape(&mut self, object: Inst, kept: Components, number: u32) {
        let entry = &mut self.entries[object.index()];
        if kept.contains(Components::READ_PROVENANCE) {
            entry.readable_from = entry.readable_from.min(number);
        }
        if kept.contains(Components::PROVENANCE) {
            self.unescaped -= u32::from(entry.writable_from == NEVER);
            entry.writable_from = entry.writable_from.min(number);
        }
    }

    /// Returns whether every hope held. What flows round a cycle into a mixed phi escapes from the start.
    fn check_cyclic_phis(&mut self, m: &Module, f: &Function) -> bool {
        let known = self.mixed_phis.len();
        while let Some(phi) = self.cyclic_phis.pop() {
            let assumed = self.entries[phi.index()].object;
            for source in f.args(phi).filter(|&source| !m.is_undefined(source)) {
                match self.numbered_object(m, source) {
                    found if found == assumed => {}
                    _ if assumed != phi.into() => self.mixed_phis.push(phi),
                    found => found.inst().into_iter().for_each(|object| self.escape(object, Components::all(), 1)),
                }
            }
        }
        self.mixed_phis.sort_unstable();
        self.mixed_phis.len() == known
    }

    /// What a pointer is based on: an object, or a pointer from elsewhere such as a load's result. `NONE` if it may be
    /// based on anything, even on a local object that has not escaped.
    #[inline]
    pub fn of(&self, m: &Module, f: &Function, mut pointer: Value) -> Value {
        loop {
            let Some(inst) = pointer.inst() else { return constant_object(m, pointer) };
            let known = self.entries.get(inst.index()).map_or(Value::NONE, |entry| entry.object);
            // A pointer of unknown descent may since have been rewritten into one whose object is known.
            if known != Value::NONE && !self.is_outdated(f, known) {
                return known;
            }
            match derived_from(f, inst) {
                Some(source) => pointer = source,
                None => return if known == pointer { known } else { Value::NONE },
            }
        }
    }

    #[inline]
    fn is_outdated(&self, f: &Function, object: Value) -> bool {
        object.inst().is_some_and(|inst| matches!(f[inst].op, Op::Alias | Op::Removed | Op::Gep))
    }

    #[inline]
    fn entry(&self, object: Value) -> Option<&Entry> {
        self.entries.get(object.inst()?.index())
    }

    /// Whether any local object may be one that [never escapes](Self::never_escapes).
    #[inline]
    pub fn may_be_private(&self) -> bool {
        self.unescaped > 0
    }

    /// Whether the function calls something like `setjmp`.
    pub fn returns_twice(&self) -> bool {
        self.returns_twice
    }

    #[inline]
    pub fn is_local(&self, object: Value) -> bool {
        self.entry(object).is_some_and(|entry| entry.readable_from != 0)
    }

    /// Whether this is an object of its own, which overlaps no other such.
    #[inline]
    pub fn is_identified(&self, m: &Module, object: Value) -> bool {
        self.is_local(object) || object.global().is_some_and(|global| m[global].variable().is_some())
    }

    /// Whether this is a local object that nothing else can ever read or write. It may still be returned.
    #[inline]
    pub fn never_escapes(&self, object: Value) -> bool {
        self.entry(object).is_some_and(|entry| entry.readable_from == NEVER)
    }

    /// Whether the instruction or the pointer `other` comes too early to read, or to write, a local object other than
    /// through the function's own pointers to it.
    #[inline]
    pub fn is_hidden_from(&self, object: Value, other: Value, writing: bool) -> bool {
        let Some(entry) = self.entry(object) else { return false };
        let from = if writing { entry.writable_from } else { entry.readable_from };
        let number = if other.is_constant() { 0 } else { self.entry(other).map_or(NEVER, |other| other.number) };
        from == NEVER || number < from
    }
}
