//! How each value is used, which decides what may be folded into what. Only optimized selection looks.

use std::ops::Index;

use super::*;

bitflags::bitflags! {
    #[derive(Clone, Copy, Default)]
    pub struct Roles: u8 {
        /// By an instruction of another block, or by a phi.
        const ELSEWHERE = 1;
        /// As anything but an address or a condition.
        const VALUE = 2;
        /// By a phi or a comparison, as the pointers that drive loops are.
        const CARRIED = 4;
        /// By a `zext`.
        const EXTENDED = 8;
        /// As anything but an operand of a test for equality with zero.
        const MAGNITUDE = 16;
    }
}

#[derive(Clone, Copy, Default)]
pub struct Usage {
    /// It saturates.
    pub count: u8,
    pub roles: Roles,
    /// For a load that has been selected, the state of memory that it read.
    epoch: u32,
}

impl Usage {
    #[inline]
    pub fn is_single_and_local(&self) -> bool {
        self.count == 1 && !self.roles.contains(Roles::ELSEWHERE)
    }
}

#[derive(Default)]
pub struct Usages {
    table: Vec<Usage>,
    /// It changes with each block, and with each instruction that a load may not be moved past.
    epoch: u32,
}

impl Usages {
    pub fn compute(&mut self, m: &Module, f: &Function, blocks: &[Block]) {
        refill(&mut self.table, f.inst_count(), Usage::default());
        self.epoch = 0;
        // Backwards, so that an instruction whose users are all dead is seen to be dead. A phi may use what follows it.
        for &block in blocks {
            f.phis(block).for_each(|phi| self.count_operands(m, f, phi, block));
        }
        for &block in blocks.iter().rev() {
            for inst in f.insts_reversed(block).take_while(|&inst| f[inst].op != Op::Phi) {
                if !self.is_dead(m, f, inst) && !intrinsic::has_no_code(f[inst].op) {
                    self.count_operands(m, f, inst, block);
                }
            }
        }
    }

    #[inline]
    pub fn is_dead(&self, m: &Module, f: &Function, inst: Inst) -> bool {
        self[inst].count == 0 && f[inst].ty != Type::VOID && !f[inst].op.is_call() && f.effects(m, inst).is_pure()
    }

    fn count_operands(&mut self, m: &Module, f: &Function, user: Inst, block: Block) {
        let (op, operands) = (f[user].op, f.operands(user));
        let value = Roles::VALUE | Roles::MAGNITUDE;
        let (first, rest) = match op {
            Op::Load | Op::Store | Op::Gep | Op::AtomicRmw(_) | Op::CmpXchg | Op::Branch | Op::Select => {
                (Roles::MAGNITUDE, value)
            }
            Op::Phi => (value | Roles::CARRIED | Roles::ELSEWHERE, value | Roles::CARRIED | Roles::ELSEWHERE),
            Op::ICmp(predicate) if predicate.is_equality() && m.is_zero(operands[1]) => (Roles::VALUE, value),
            Op::ICmp(_) => (value | Roles::CARRIED, value | Roles::CARRIED),
            Op::ZExt => (value | Roles::EXTENDED, value),
            _ => (value, value),
        };
        for (position, operand) in operands.iter().enumerate() {
            let Some(used) = operand.inst() else { continue };
            let usage = &mut self.table[used.index()];
            usage.count = usage.count.saturating_add(1);
            usage.roles |= if position == 0 { first } else { rest };
            if f.placement(used) != Some(block) {
                usage.roles |= Roles::ELSEWHERE;
            }
        }
    }

    /// Notes that no load selected so far may be folded into what follows.
    #[inline]
    pub fn pass_barrier(&mut self) {
        self.epoch = self.epoch.wrapping_add(1);
    }

    pub fn note_load(&mut self, load: Inst) {
        self.table[load.index()].epoch = self.epoch;
    }

    /// Whether this is a plain load that would read the same if it were done now.
    #[inline]
    pub fn is_fresh_load(&self, inst: Inst) -> bool {
        self[inst].epoch == self.epoch
    }
}

impl Index<Inst> for Usages {
    type Output = Usage;

    #[inline]
    fn index(&self, inst: Inst) -> &Usage {
        &self.table[inst.index()]
    }
}
