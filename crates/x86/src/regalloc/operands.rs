//! What an instruction asks of the places of its operands, read from the table of operations.

use crate::mir::*;

/// On i686 only these have a low byte.
pub(super) const BYTE_REGISTERS: RegSet = RegSet::of(&[Reg::RAX, Reg::RCX, Reg::RDX, Reg::RBX]);

/// Whether the machine overwrites `a` with the result.
#[inline(always)]
pub(super) fn is_tied(inst: &Inst) -> bool {
    inst.dst.is_some() && matches!(inst.op.info().shape, Shape::Modify | Shape::Binary)
}

/// Whether `a` and `b` of an instruction with a virtual result may be exchanged.
#[inline]
pub(crate) fn commutes(function: &Function, inst: &Inst) -> bool {
    inst.form == Form::Reg
        && (inst.op.has(Traits::COMMUTES)
            || (inst.op == Op::Cmov && inst.size >= Size::B32)
            || (inst.op.has(Traits::COMMUTES_LOW) && function.class(inst.dst) != Class::Xmm128))
}

/// The registers allowed for the result and for each use.
#[inline(always)]
pub(super) fn byte_operands(mode: Mode, inst: &Inst) -> [RegSet; 4] {
    const BYTE: RegSet = BYTE_REGISTERS;
    const ANY: RegSet = RegSet::ALL;
    if mode == Mode::X64 {
        return [ANY; 4];
    }
    let b = if inst.has_address() { ANY } else { BYTE };
    match inst.op.info().encoding {
        Encoding::Extend(_, 1) => [ANY, ANY, b, ANY],
        Encoding::Arithmetic(_)
        | Encoding::Group(_)
        | Encoding::Shift(_)
        | Encoding::Exchange(_)
        | Encoding::Special
            if inst.op == Op::Set || (inst.size == Size::B8 && inst.op != Op::Lea) =>
        {
            [BYTE, BYTE, b, ANY]
        }
        _ => [ANY; 4],
    }
}

/// Where an operand of this many bytes can be read in place of the register that a constant would be loaded to.
pub(super) fn memory_of_constant(constant: &Inst, bytes: u32) -> Option<Address> {
    let is_plain_load =
        constant.form == Form::Mem && matches!(constant.op, Op::Mov | Op::Movss | Op::Movsd | Op::Movaps);
    // A linker rewrites only some of the instructions that read the GOT for a thread-local variable.
    let is_rewritten =
        matches!(constant.anchor, Anchor::Symbol(_, RelocKind::GotThreadOffset | RelocKind::AbsoluteGotThreadOffset));
    (is_plain_load && !is_rewritten && constant.source_bytes() >= Some(bytes)).then(|| constant.address())
}
