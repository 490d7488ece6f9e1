//! Shorter or faster forms of allocated instructions, which depend on the registers chosen and on unread flags.

use crate::mir::*;

/// Which flags a later instruction reads.
#[derive(Clone, Copy, PartialEq)]
enum Flags {
    None,
    /// Only the zero and sign flags.
    Result,
    Any,
}

pub(crate) fn improve(function: &mut Function) {
    for &block in &function.order {
        let span = &mut function.blocks[block].insts;
        let (removed, has_partial_write) = improve_block(&mut function.insts[span.range()]);
        span.start += removed as u32;
        if has_partial_write {
            *span = clear_before_partial_writes(&mut function.insts, *span);
        }
    }
}

/// What is kept moves to the end. Returns how many instructions fewer there are, and whether one writes in part.
fn improve_block(insts: &mut [Inst]) -> (usize, bool) {
    let (mut flags, mut has_partial_write) = (Flags::None, false);
    let (mut unread, mut kept) = (insts.len(), insts.len());
    while let Some((inst, earlier)) = insts[..unread].split_last_mut() {
        unread -= 1;
        let is_plain_sum = || inst.shift == 0 && inst.displacement == 0 && inst.anchor == Anchor::None;
        // As a base these two need a displacement.
        if inst.uses[2].is_some() && matches!(inst.uses[1], Reg::RBP | Reg::R13) && is_plain_sum() {
            inst.uses.swap(1, 2);
        }
        let (tag, mut before) = (inst.tag, flags_before(inst, flags));
        let tagged = |new: Inst| Inst { tag, ..new };
        match inst.op {
            Op::Undefined | Op::Keep => continue,
            Op::Mov if inst.form == Form::Imm && inst.imm == 0 && flags == Flags::None => {
                *inst = tagged(clear(inst.dst));
            }
            Op::Add | Op::Sub | Op::Shl => match earlier.last().and_then(|copy| as_lea(copy, inst)) {
                Some(lea) if flags == Flags::None => {
                    kept -= 1;
                    unread -= 1;
                    insts[kept] = lea;
                    continue;
                }
                _ => *inst = shortened(inst, flags),
            },
            Op::Lea if flags == Flags::None => {
                if let Some(sum) = as_addition(inst) {
                    *inst = shortened(&sum, flags);
                }
            }
            Op::Cmp | Op::Test if is_test_of_zero(inst) => {
                if flags == Flags::Result && is_tested_already(inst, earlier) {
                    continue;
                }
                *inst = tagged(Inst::compare(Op::Test, inst.size, inst.uses[0], inst.uses[0]));
            }
            Op::Movzx8
                if let [.., test, set] = earlier
                    && may_clear_first(test, set, inst) =>
            {
                (*test, *set, *inst) = (Inst { tag: test.tag, ..clear(inst.dst) }, *test, *set);
                before = flags_before(inst, flags);
            }
            _ => has_partial_write |= writes_in_part(inst),
        }
        flags = before;
        kept -= 1;
        if kept != unread {
            insts[kept] = insts[unread];
        }
    }
    (kept, has_partial_write)
}

/// These keep part of their destination, and so would wait for whatever last wrote it.
#[inline(always)]
fn writes_in_part(inst: &Inst) -> bool {
    matches!(inst.op, Op::Cvtsi2ss | Op::Cvtsi2sd | Op::Cvtss2sd | Op::Cvtsd2ss | Op::Sqrtss | Op::Sqrtsd)
        && inst.dst != inst.uses[1]
}

/// Returns where the block now is.
fn clear_before_partial_writes(insts: &mut Vec<Inst>, block: Span) -> Span {
    let start = insts.len();
    for index in block.range() {
        let inst = insts[index];
        if writes_in_part(&inst) {
            insts.push(Inst { tag: inst.tag, ..Inst::define(Op::Zero, Size::B32, inst.dst) });
        }
        insts.push(inst);
    }
    Span::new(start, insts.len())
}

fn clear(reg: Reg) -> Inst {
    Inst::binary(Op::Xor, Size::B32, reg, reg, reg)
}

fn is_test_of_zero(inst: &Inst) -> bool {
    match (inst.op, inst.form) {
        (Op::Cmp, Form::Imm) => inst.imm == 0,
        (Op::Test, Form::Reg) => inst.uses[0] == inst.uses[1],
        _ => false,
    }
}

/// Whether the zero and sign flags are still those of the operation that computed the tested register.
fn is_tested_already(test: &Inst, earlier: &[Inst]) -> bool {
    let matters = |inst: &&Inst| inst.dst == test.uses[0] || inst.op.has(Traits::WRITES_FLAGS | Traits::IMPLICIT);
    earlier.iter().rev().take(8).find(matters).is_some_and(|last| {
        let sets_them = matches!(last.op, Op::Add | Op::Sub | Op::And | Op::Or | Op::Xor | Op::Neg)
            || (matches!(last.op, Op::Shl | Op::Shr | Op::Sar)
                && last.form == Form::Imm
                && (1..32).contains(&last.imm));
        sets_them && last.dst == test.uses[0] && last.size == test.size
    })
}

/// Whether a register that is set from a comparison and then extended can be cleared before that instead.
fn may_clear_first(test: &Inst, set: &Inst, extension: &Inst) -> bool {
    let reg = extension.dst;
    set.op == Op::Set
        && (set.dst, extension.uses[1], extension.form) == (reg, reg, Form::Reg)
        && extension.size >= Size::B32
        && test.op.info().shape == Shape::Compare
        && test.op.has(Traits::WRITES_FLAGS)
        && !test.uses.contains(&reg)
}

/// The addition that does what a `Lea` does, if that overwrites one of its two terms.
fn as_addition(lea: &Inst) -> Option<Inst> {
    let Address { anchor: Anchor::None, base, index, displacement, shift: 0, .. } = lea.address() else { return None };
    let other = match (index, displacement) {
        (Reg::NONE, 0) => return None,
        (Reg::NONE, _) if base == lea.dst => Operand::Imm(displacement),
        (_, 0) if base == lea.dst => Operand::Reg(index),
        (_, 0) if index == lea.dst && base.is_some() => Operand::Reg(base),
        _ => return None,
    };
    Some(Inst { tag: lea.tag, ..Inst::binary(Op::Add, lea.size.max(Size::B32), lea.dst, lea.dst, other) })
}

#[inline(always)]
fn flags_before(inst: &Inst, after: Flags) -> Flags {
    if inst.op.has(Traits::READS_FLAGS) {
        let tests_result = matches!(inst.op, Op::Branch | Op::Set | Op::Cmov)
            && matches!(inst.cond, Cond::Equal | Cond::NotEqual | Cond::Sign | Cond::NoSign);
        if tests_result && after != Flags::Any { Flags::Result } else { Flags::Any }
    } else if inst.op.has(Traits::WRITES_FLAGS) {
        Flags::None
    } else {
        after
    }
}

/// The one `Lea` that does what a copy and an update of its result do.
fn as_lea(copy: &Inst, inst: &Inst) -> Option<Inst> {
    let source = copy.uses[1];
    if copy.op != Op::Copy || copy.dst != inst.dst || copy.size < inst.size || source == Reg::RSP {
        return None;
    }
    let base = Address::base(source);
    let address = match (inst.op, inst.form) {
        (Op::Add, Form::Imm) => base.offset(inst.imm),
        (Op::Sub, Form::Imm) => base.offset(inst.imm.checked_neg()?),
        (Op::Add, Form::Reg) if inst.uses[1] == inst.dst => base.indexed(source, 0),
        // As a base these two need a displacement.
        (Op::Add, Form::Reg) if matches!(source, Reg::RBP | Reg::R13) || inst.uses[1] == Reg::RSP => {
            Address::base(inst.uses[1]).indexed(source, 0)
        }
        (Op::Add, Form::Reg) => base.indexed(inst.uses[1], 0),
        (Op::Shl, Form::Imm) if inst.imm == 1 => base.indexed(source, 0),
        (Op::Shl, Form::Imm) if matches!(inst.imm, 2 | 3) => Address::absolute(0).indexed(source, inst.imm as u8),
        _ => return None,
    };
    Some(Inst { tag: inst.tag, ..Inst::unary(Op::Lea, inst.size.max(Size::B32), inst.dst, address) })
}

fn shortened(inst: &Inst, flags: Flags) -> Inst {
    let form = match inst.form {
        Form::Imm if flags != Flags::Any => Form::Reg,
        Form::MemImm if flags != Flags::Any => Form::MemImm,
        _ => return *inst,
    };
    match (inst.op, inst.imm) {
        (Op::Add, 1) | (Op::Sub, -1) => Inst { op: Op::Inc, form, imm: 0, ..*inst },
        (Op::Add, -1) | (Op::Sub, 1) => Inst { op: Op::Dec, form, imm: 0, ..*inst },
        (Op::Add, 128) if inst.size != Size::B8 => Inst { op: Op::Sub, imm: -128, ..*inst },
        (Op::Shl, 1) if form == Form::Reg => {
            Inst { tag: inst.tag, ..Inst::binary(Op::Add, inst.size, inst.dst, inst.dst, inst.dst) }
        }
        _ => *inst,
    }
}
