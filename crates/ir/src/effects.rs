//! What an instruction does besides giving a value. Passes ask here, and never guess from an opcode.

use crate::*;

bitflags::bitflags! {
    /// Which memory may be read and which written: the `memory` attribute.
    #[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
    pub struct Memory: u16 {
        const READS = 0x555;
        const WRITES = 0xaaa;
        /// What the pointer operands point to.
        const ARGUMENTS = 3;
        /// What no code in the module can reach.
        const INACCESSIBLE = 3 << 2;
        const ERRNO = 3 << 4;
        const OTHER = 3 << 6;
        const TARGET0 = 3 << 8;
        const TARGET1 = 3 << 10;
    }
}

impl Memory {
    /// The locations that have a keyword. `OTHER` has none.
    pub const KEYWORDS: [(Memory, &str); 5] = [
        (Memory::ARGUMENTS, "argmem"),
        (Memory::INACCESSIBLE, "inaccessiblemem"),
        (Memory::ERRNO, "errnomem"),
        (Memory::TARGET0, "target_mem0"),
        (Memory::TARGET1, "target_mem1"),
    ];
}

bitflags::bitflags! {
    /// Effects on control, which are apart from those on memory.
    #[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
    pub struct Control: u8 {
        /// It may leave by unwinding.
        const UNWINDS = 1;
        /// It may neither return nor unwind: by exiting, by `longjmp`, or by running for ever.
        const DIVERGES = 2;
        /// Its behaviour is undefined for some operands or some states of memory, so speculation needs a proof.
        const TRAPS = 4;
        /// It is volatile, or orders the accesses of other threads.
        const SYNCHRONIZES = 8;
        /// Its meaning depends on where it is, so it is neither moved nor merged with another.
        const PINNED = 16;
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Effects {
    pub memory: Memory,
    pub control: Control,
}

impl Effects {
    pub const PURE: Effects = Effects::new(Memory::empty(), Control::empty());
    pub const ANYTHING: Effects = Effects::new(Memory::all(), Control::all().difference(Control::PINNED));
    pub(crate) const UNIQUE: Effects = Effects::new(Memory::empty(), Control::PINNED);
    /// It stays where it is, and is no obstacle to anything else.
    pub(crate) const MARKER: Effects = Effects::new(Memory::INACCESSIBLE, Control::PINNED);
    pub(crate) const READS_ARGUMENTS: Effects = Effects::touching(Memory::ARGUMENTS.intersection(Memory::READS));
    pub(crate) const WRITES_ARGUMENTS: Effects = Effects::touching(Memory::ARGUMENTS.intersection(Memory::WRITES));
    pub(crate) const UPDATES_ARGUMENTS: Effects = Effects::touching(Memory::ARGUMENTS);
    pub(crate) const READS_ANYTHING: Effects = Effects::touching(Memory::READS);
    pub(crate) const UPDATES_ANYTHING: Effects = Effects::new(Memory::all(), Control::TRAPS.union(Control::PINNED));
    /// Whatever handles a trap or a failed guard sees all memory as it is at that point.
    pub(crate) const STOPS: Effects =
        Effects::new(Memory::READS.union(Memory::INACCESSIBLE), Control::DIVERGES.union(Control::PINNED));
    pub(crate) const GUARD: Effects =
        Effects::new(Effects::STOPS.memory, Effects::STOPS.control.union(Control::UNWINDS));

    const fn new(memory: Memory, control: Control) -> Effects {
        Effects { memory, control }
    }

    const fn touching(memory: Memory) -> Effects {
        Effects::new(memory, Control::TRAPS)
    }

    const fn volatile(self) -> Effects {
        let control = self.control.union(Control::DIVERGES).union(Control::SYNCHRONIZES);
        Effects::new(self.memory.union(Memory::INACCESSIBLE), control)
    }

    #[inline]
    pub fn reads(self) -> bool {
        self.memory.intersects(Memory::READS)
    }

    #[inline]
    pub fn writes(self) -> bool {
        self.memory.intersects(Memory::WRITES)
    }

    /// Whether it is an implicit exit: the next instruction may not run.
    #[inline]
    pub fn exits(self) -> bool {
        self.control.intersects(Control::UNWINDS | Control::DIVERGES)
    }

    /// Whether it must run even if nothing uses its result.
    #[inline]
    pub fn is_observable(self) -> bool {
        self.writes() || self.exits() || self.control.contains(Control::SYNCHRONIZES)
    }

    /// Whether it may run anywhere that its operands are available, once it has lost its facts.
    #[inline]
    pub fn is_pure(self) -> bool {
        self == Effects::PURE
    }
}

impl Function {
    /// The effects of an instruction. A terminator that has no others is `PINNED`.
    #[inline(always)]
    pub fn effects(&self, m: &Module, inst: Inst) -> Effects {
        use Op::*;
        let data = &self[inst];
        match data.op {
            Add | Sub | Mul | Shl | LShr | AShr | And | Or | Xor | Trunc | ZExt | SExt | ICmp(_) | Select | Gep => {
                Effects::PURE
            }
            Alloca(_) | Phi | LandingPad | CleanupPad | Param | Ret | Jump | Branch | Switch | IndirectBr
            | Unreachable => Effects::UNIQUE,
            Load if data.is_plain_access() => Effects::READS_ARGUMENTS,
            Store if data.is_plain_access() => Effects::WRITES_ARGUMENTS,
            Call | Invoke | CallBr => self.call_effects(m, inst),
            _ => self.rarer_effects(m, inst),
        }
    }

    fn rarer_effects(&self, m: &Module, inst: Inst) -> Effects {
        use Op::*;
        let data = &self[inst];
        match data.op {
            UDiv | URem | SDiv | SRem => {
                let divisor = self.arg(inst, 1);
                let safe = |divisor: i64| divisor != 0 && (divisor != -1 || matches!(data.op, UDiv | URem));
                let known = m.as_signed(m.as_splat(divisor).unwrap_or(divisor));
                if known.is_some_and(safe) { Effects::PURE } else { Effects::touching(Memory::empty()) }
            }
            Load | Store | AtomicRmw(_) | CmpXchg | Fence => atomic_effects(data),
            VaArg => Effects::UPDATES_ANYTHING,
            Intrinsic(intrinsic) => {
                use crate::Intrinsic::*;
                let transfer = matches!(intrinsic, MemCpy | MemCpyInline | MemMove | MemSet | MemSetInline);
                if transfer && self.arg(inst, 3) != Value::FALSE {
                    intrinsic.effects().volatile()
                } else {
                    intrinsic.effects()
                }
            }
            // The runtime copies the exception into the catch object, and later destroys it.
            CatchPad | CatchRet => Effects::UPDATES_ANYTHING,
            Resume => Effects::new(Memory::empty(), Control::UNWINDS | Control::PINNED),
            CleanupRet | CatchSwitch => {
                let stays = data.flags.contains(Flags::UNWINDS_TO_BLOCK)
                    || (data.op == CleanupRet && !self.successors(self.block_of(inst)).is_empty());
                Effects::new(Memory::empty(), if stays { Control::PINNED } else { Control::UNWINDS | Control::PINNED })
            }
            // The collector may move a reference, so its address is good only where it was taken.
            PtrToInt | PtrToAddr | IntToPtr | AddrSpaceCast
                if m.types.is_non_integral(data.ty) || m.types.is_non_integral(self.ty(m, self.arg(inst, 0))) =>
            {
                Effects::UNIQUE
            }
            _ => Effects::PURE,
        }
    }

    fn call_effects(&self, m: &Module, inst: Inst) -> Effects {
        let signature = &m[self[inst].signature()];
        let site = &m[signature.function];
        let mut bits = site.bits;
        let mut memory = site.memory.unwrap_or(Memory::all());
        let callee = self.callee(inst);
        if let Some(header) = callee.global().and_then(|global| m[global].function()) {
            let declared = &m[m[header.signature].function];
            bits = bits.union(declared.bits);
            memory &= declared.memory.unwrap_or(Memory::all());
        }
        let mut control = Control::empty();
        control.set(Control::UNWINDS, !bits.has(Attr::NoUnwind));
        control.set(Control::DIVERGES, !bits.has(Attr::WillReturn));
        control.set(Control::TRAPS, !bits.has(Attr::Speculatable));
        control.set(Control::SYNCHRONIZES, !bits.has(Attr::NoSync) && memory.intersects(Memory::WRITES));
        const PINNING: AttrBits = AttrBits::of(&[Attr::Convergent, Attr::ReturnsTwice, Attr::StrictFp]);
        control.set(Control::PINNED, bits.intersects(PINNING) || self[inst].flags.contains(Flags::MUSTTAIL));
        if let Some(ConstantKind::InlineAsm(asm)) = m.constant_kind(callee) {
            control.set(Control::UNWINDS, asm.unwinds);
            if asm.side_effects {
                memory |= Memory::INACCESSIBLE;
                control |= Control::PINNED;
            }
        }
        for &(tag, _) in &signature.bundles {
            control |= Control::PINNED;
            memory |= match &m[tag] {
                b"funclet" | b"kcfi" | b"cfguardtarget" => Memory::empty(),
                b"deopt" => Memory::READS,
                _ => Memory::all(),
            };
        }
        // A call uses up the area that its arguments were built in, which nothing may cross.
        if m.target.arch == Arch::I686 && signature.slots(m).next().is_some() {
            memory |= Memory::ARGUMENTS;
            control |= Control::PINNED;
        }
        // The copy of a `byval` argument is a read, whatever the callee does.
        if !memory.contains(Effects::READS_ARGUMENTS.memory) && signature.params.iter().any(|&p| m[p].pointee.is_some())
        {
            memory |= Effects::READS_ARGUMENTS.memory;
        }
        let effects = Effects { memory, control };
        if m.types.layout.non_integral.is_empty() { effects } else { self.under_collector(m, inst, effects) }
    }

    /// An address is good until the next safepoint, whatever attributes say. So neither moves past the other, and no
    /// store that a barrier makes is delayed past a collection.
    #[inline(never)]
    fn under_collector(&self, m: &Module, call: Inst, effects: Effects) -> Effects {
        if m.callee_name(self.callee(call)) == Some(gc::ADDRESS) {
            Effects::UNIQUE
        } else if effects.memory != Memory::all() && gc::takes_addresses(m) && gc::is_safepoint(m, self, call) {
            Effects::new(effects.memory | Memory::READS, effects.control | Control::PINNED)
        } else {
            effects
        }
    }
}

fn atomic_effects(data: &InstData) -> Effects {
    let Access { ordering, failure, .. } = data.access();
    let effects = match (data.op, ordering.max(failure)) {
        (Op::Load, Ordering::NotAtomic | Ordering::Unordered) => Effects::READS_ARGUMENTS,
        (Op::Store, Ordering::NotAtomic | Ordering::Unordered) => Effects::WRITES_ARGUMENTS,
        (_, Ordering::Monotonic) => Effects::new(Memory::ARGUMENTS, Control::TRAPS | Control::SYNCHRONIZES),
        _ => Effects::new(Memory::all(), Control::TRAPS | Control::SYNCHRONIZES),
    };
    if data.flags.contains(Flags::VOLATILE) { effects.volatile() } else { effects }
}
