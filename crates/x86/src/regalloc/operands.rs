//! What an instruction asks of the places of its operands, read from the table of operations.

use crate::mir::*;

/// Whether the machine overwrites `a` with the result.
#[inline(always)]
pub(super) fn is_tied(inst: &Inst) -> bool {
    inst.dst.is_some() && matches!(inst.op.info().shape, Shape::Modify | Shape::Binary)
}

/// Whether `a` and `b` of an instruction with a virtual result may be exchanged.
#[inline]
pub(super) fn commutes(function: &Function, inst: &Inst) -> bool {
    inst.form == Form::Reg
        && (inst.op.has(Traits::COMMUTES)
            || (inst.op == Op::Cmov && inst.size >= Size::B32)
            || (inst.op.has(Traits::COMMUTES_LOW) && function.class(inst.dst) != Class::Xmm128))
}

/// The registers allowed for the result and for each use. On i686 only four have a low byte.
#[inline(always)]
pub(super) fn byte_operands(mode: Mode, inst: &Inst) -> [RegSet; 4] {
    const BYTE: RegSet = RegSet::of(&[Reg::RAX, Reg::RCX, Reg::RDX, Reg::RBX]);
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
