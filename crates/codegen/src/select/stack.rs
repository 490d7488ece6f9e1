//! The stack: allocas, the stack protector, and intrinsics that look at the frame.

use super::*;
use crate::abi::{HOME_AREA, MAX_STACK_BYTES};

#[inline]
pub fn alloca(s: &mut Selector, inst: Inst, align: Align) {
    if align.bytes() > MAX_STACK_BYTES.into() {
        return s.refuse("an `alloca` may be aligned to at most 1 GiB");
    }
    if !s.f.is_static_alloca(s.m, inst) {
        return dynamic_alloca(s, inst, align);
    }
    let size = s.f.alloca_size(s.m, inst).unwrap_or(u64::MAX).clamp(1, MAX_STACK_BYTES.into()) as u32;
    let slot = s.tables.slots.slot_for(s.out, inst, size, align.bytes() as u32);
    s.define_address(inst, Address::slot(slot));
}

fn dynamic_alloca(s: &mut Selector, inst: Inst, align: Align) {
    if areas::is_opener(s, inst) {
        return areas::open(s, inst);
    }
    if funclet::is_inside(s) {
        return s.refuse("a funclet cannot have an `alloca` of its own");
    }
    let (count, element) = (s.f.arg(inst, 0), s.m.types.size(s.f[inst].element_type()));
    let bytes = match s.m.as_int(count) {
        Some(count) => s.number(s.word, count.wrapping_mul(element) as i64),
        None => {
            let count = s.reg(count);
            integer::multiply_by(s, s.word, count, element as i64)
        }
    };
    let pointer = s.result(s.word);
    s.emit(x86::Inst::unary(X86::Alloca, s.word, pointer, bytes).with_imm(align.bytes() as i32));
    s.out.kept.push(pointer);
    s.define(inst, pointer);
}

/// Every offset in the frame must fit a displacement.
pub fn check_frame_size(s: &mut Selector) {
    let slots: u64 = s.out.slots.values().map(|slot| u64::from(slot.size) + u64::from(slot.align)).sum();
    if slots + u64::from(s.out.outgoing_bytes) >= MAX_STACK_BYTES.into() {
        s.refuse("a function's frame must be smaller than 1 GiB");
    }
}

pub fn save(s: &mut Selector, inst: Inst) {
    let pointer = s.unary(X86::Lea, s.word, Address::outgoing(0));
    s.define(inst, pointer);
}

/// `frameaddress`, `returnaddress` or `addressofreturnaddress`.
pub fn inspect_frame(s: &mut Selector, inst: Inst, intrinsic: Intrinsic) {
    const MAX_LEVELS: u64 = 1 << 16;
    let word = s.word.bytes() as i32;
    let levels = s.f.args(inst).next().and_then(|levels| s.m.as_int(levels)).unwrap_or(0);
    if levels > MAX_LEVELS {
        return s.refuse(format!("`{}` may go up at most {MAX_LEVELS} frames", intrinsic.name()));
    }
    s.out.convention.frame_pointer |= intrinsic == Intrinsic::FrameAddress || levels > 0;
    // A frame's address is where the caller's frame pointer is saved, just below the return address.
    let mut frame = Address::incoming(-2 * word);
    for _ in 0..levels {
        frame = Address::base(s.unary(X86::Mov, s.word, frame));
    }
    let result = match intrinsic {
        Intrinsic::FrameAddress => s.lea(frame),
        Intrinsic::ReturnAddress => s.unary(X86::Mov, s.word, frame.offset(word)),
        _ => s.lea(frame.offset(word)),
    };
    s.define(inst, result);
}

/// Whether the function asks for a protector, and has what its kind of protector is for.
fn needs_protector(m: &Module, f: &Function, attrs: &AttrSet) -> bool {
    const SMALLEST_BUFFER: u64 = 8;
    let strong = attrs.has(Attr::SspStrong);
    if !strong && !attrs.has(Attr::Ssp) {
        return attrs.has(Attr::SspReq);
    }
    let is_alloca = |value: Value| value.inst().is_some_and(|inst| matches!(f[inst].op, Op::Alloca(_)));
    f.all_insts().any(|inst| match f[inst].op {
        Op::Alloca(_) => {
            let ty = f[inst].element_type();
            m.as_int(f.arg(inst, 0)) != Some(1)
                || (ty.is_aggregate() && (strong || m.types.size(ty) >= SMALLEST_BUFFER))
        }
        // The strong kind also guards any local whose address is taken.
        Op::Store => strong && is_alloca(f.arg(inst, 1)),
        op => strong && op != Op::Load && !intrinsic::has_no_code(op) && f.args(inst).any(is_alloca),
    })
}

pub fn guard_value(s: &mut Selector) -> Reg {
    let m = s.m;
    let kind = m.flag("stack-protector-guard").and_then(|kind| kind.string());
    let details = ["stack-protector-guard-reg", "stack-protector-guard-offset", "stack-protector-guard-symbol"];
    if let Some(detail) = details.into_iter().find(|detail| m.flag(detail).is_some()) {
        s.refuse(format!("the module flag `{detail}` is not supported"));
    }
    let address = match s.model.mode {
        _ if s.model.windows => constant::symbol_address(s, Referent::Runtime("__security_cookie")),
        _ if kind.is_some_and(|kind| m[kind] == *b"global") => constant::address(s, m.symbol("__stack_chk_guard")),
        Mode::X64 => constant::thread_word(s, 0x28),
        Mode::I686 => constant::thread_word(s, 0x14),
    };
    s.unary(X86::Mov, s.word, address)
}

/// Puts the protector's guard in the frame, if the function needs one.
pub fn place_guard(s: &mut Selector) -> Option<x86::Slot> {
    if !needs_protector(s.m, s.f, s.m.function_attrs(s.f.id)) {
        return None;
    }
    let (slot, value) = (s.temporary(s.word.bytes()), guard_value(s));
    s.out.slots[slot].topmost = true;
    s.emit(x86::Inst::memory(X86::Mov, s.word, Address::slot(slot), value));
    Some(slot)
}

/// Checks the guard, if there is one, before the frame is left.
#[inline]
pub fn check_guard(s: &mut Selector) {
    let Some(slot) = s.frame.guard else { return };
    let expected = guard_value(s);
    s.emit(x86::Inst::compare(X86::Cmp, s.word, expected, Address::slot(slot)));
    let (smashed, intact) = (s.out.new_block_here(), s.out.new_block_here());
    s.branch(Cond::NotEqual, smashed, intact);
    s.out.begin(smashed);
    if s.model.windows {
        // The runtime's check reports the failure. It takes the cookie in `rcx` on both widths.
        let (found, check) = (
            s.unary(X86::Mov, s.word, Address::slot(slot)),
            match s.model.mode {
                Mode::X64 => "__security_check_cookie",
                Mode::I686 => "\u{1}@__security_check_cookie@4",
            },
        );
        let callee = x86::Callee::Direct(s.symbols.add(Referent::Runtime(check)), RelocKind::Plt);
        s.out.outgoing_bytes = s.out.outgoing_bytes.max(if s.model.mode == Mode::X64 { HOME_AREA } else { 0 });
        s.out.call(&x86::Call { arguments: &[(Reg::RCX, found)], ..x86::Call::new(callee, x86::RegSet::ALL) });
    } else {
        call::runtime(s, "__stack_chk_fail", &[]);
    }
    s.out.unreachable();
    s.out.begin(intact);
}
