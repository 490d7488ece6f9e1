//! Machine IR as text, for people. Nothing reads it back.

use std::fmt::{Debug, Display, Formatter, Result};

use super::*;

impl Debug for Reg {
    fn fmt(&self, f: &mut Formatter) -> Result {
        const NAMES: [&str; 8] = ["rax", "rcx", "rdx", "rbx", "rsp", "rbp", "rsi", "rdi"];
        match self.0 {
            0..8 => f.write_str(NAMES[self.index()]),
            8..16 => write!(f, "r{}", self.0),
            16..32 => write!(f, "xmm{}", self.number()),
            32 => f.write_str("_"),
            _ => write!(f, "v{}", self.0),
        }
    }
}

impl Debug for RegSet {
    fn fmt(&self, f: &mut Formatter) -> Result {
        f.debug_set().entries(self.iter()).finish()
    }
}

impl Display for Address {
    fn fmt(&self, f: &mut Formatter) -> Result {
        let mut terms = Vec::new();
        match self.anchor {
            Anchor::None => {}
            Anchor::Symbol(symbol, kind) => terms.push(format!("symbol{}@{kind:?}", symbol.0)),
            Anchor::Slot(slot) => terms.push(slot.to_string()),
            other => terms.push(format!("{other:?}").to_lowercase()),
        }
        if self.base.is_some() {
            terms.push(format!("{:?}", self.base));
        }
        if self.index.is_some() {
            terms.push(format!("{:?}*{}", self.index, 1 << self.shift));
        }
        if self.displacement != 0 || terms.is_empty() {
            terms.push(self.displacement.to_string());
        }
        let segment = ["", "fs:", "gs:"][self.segment as usize];
        write!(f, "{segment}[{}]", terms.join(" + "))
    }
}

impl Debug for Inst {
    fn fmt(&self, f: &mut Formatter) -> Result {
        if self.dst.is_some() {
            write!(f, "{:?} = ", self.dst)?;
        }
        let lock = if self.marks.contains(Marks::LOCKED) { "lock " } else { "" };
        write!(f, "{lock}{}", format!("{:?}", self.op).to_lowercase())?;
        if matches!(self.op, Op::Set | Op::Cmov | Op::Branch) {
            write!(f, ".{:?}", self.cond)?;
        }
        if self.op.info().encoding != Encoding::Pseudo {
            write!(f, ".{}", self.size.bits())?;
        }
        let [a, b] = [self.uses[0], self.uses[1]].map(|reg| reg.is_some().then(|| format!("{reg:?}")));
        let (address, imm) = (Some(self.address().to_string()), Some(self.imm.to_string()));
        let operands = match self.form {
            Form::Reg => [a, b],
            Form::Imm if self.op.has(Traits::CALLS) => [address, None],
            Form::Imm if self.op == Op::MovWide => [Some(format!("{:#x}{:08x}", self.displacement, self.imm)), None],
            Form::Imm => [a, imm.clone()],
            Form::Mem => [a, address],
            Form::MemReg => [address, a],
            Form::MemImm => [address, imm.clone()],
        };
        let extra = imm.filter(|_| self.op.has(Traits::IMM8) || matches!(self.op, Op::ImulImm | Op::Alloca));
        for (position, operand) in operands.into_iter().chain([extra]).flatten().enumerate() {
            write!(f, "{} {operand}", if position == 0 { "" } else { "," })?;
        }
        Ok(())
    }
}

impl Function {
    /// An instruction of a block, with its registers if it calls and its edges if it ends the block.
    pub(crate) fn show(&self, block: Block, inst: &Inst) -> impl Display {
        std::fmt::from_fn(move |f| {
            write!(f, "{inst:?}")?;
            if inst.op.has(Traits::CALLS) {
                let call = self.call_of(inst);
                write!(f, " {:?} -> {:?}", call.arguments, call.results)?;
            }
            if inst.op.has(Traits::ENDS) {
                for edge in self.successors(block) {
                    write!(f, " {}{:?}", edge.target, self.args(edge))?;
                }
            }
            Ok(())
        })
    }
}

impl Display for Function {
    fn fmt(&self, f: &mut Formatter) -> Result {
        for &block in &self.order {
            let data = &self.blocks[block];
            writeln!(f, "{block}{:?}:{}", self.params(block), if data.cold { " cold" } else { "" })?;
            for inst in self.block_insts(block) {
                writeln!(f, "    {}", self.show(block, inst))?;
            }
        }
        Ok(())
    }
}
