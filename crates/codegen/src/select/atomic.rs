//! Atomic updates and fences. Plain moves already acquire and release on x86, and a locked instruction is a full fence.

use super::*;

pub fn update(s: &mut Selector, inst: Inst, operation: RmwOp) {
    let [pointer, value] = s.f.first_args(inst);
    let machine = match operation {
        RmwOp::Xchg => return exchange(s, pointer, value, Some(inst)),
        RmwOp::Add => X86::Add,
        RmwOp::Sub => X86::Sub,
        _ => return s.refuse(format!("`atomicrmw {}` is not supported", operation.keyword())),
    };
    let (size, address) = (s.size(s.f[inst].ty), memory::accessed(s, pointer));
    if s.optimize && s.tables.usage[inst].count == 0 {
        let source = s.operand(value);
        s.emit(x86::Inst::memory(machine, size, address, source).locked());
    } else {
        let addend = match (operation, s.integer(value)) {
            (RmwOp::Add, _) => s.reg(value),
            (_, Some(known)) => s.number(size, known.wrapping_neg()),
            (_, None) => {
                let subtrahend = s.reg(value);
                s.unary(X86::Neg, size.max(Size::B32), subtrahend)
            }
        };
        let old = s.result(size);
        s.emit(x86::Inst::binary(X86::Xadd, size, old, addend, address).locked());
        s.define(inst, old);
    }
    s.tables.usage.pass_barrier();
}

/// `xchg`, which is locked without saying so. The old value becomes that of `result`.
pub fn exchange(s: &mut Selector, pointer: Value, value: Value, result: Option<Inst>) {
    let (address, new) = (memory::accessed(s, pointer), s.reg(value));
    let old = s.binary(X86::Xchg, s.size(s.ty(value)), new, address);
    if let Some(inst) = result {
        s.define(inst, old);
    }
    s.tables.usage.pass_barrier();
}

pub fn compare_exchange(s: &mut Selector, inst: Inst) {
    let [pointer, expected, new] = s.f.first_args(inst);
    let size = s.size(s.ty(new));
    let (address, expected, new) = (memory::accessed(s, pointer), s.reg(expected), s.reg(new));
    let old = s.out.new_reg(Class::gpr(size));
    let exchange = x86::Inst::memory(X86::Cmpxchg, size, address, new).locked();
    s.out.emit_fixed(exchange, &[(Reg::RAX, expected)], &[(Reg::RAX, old)]);
    let succeeded = compare::set(s, Cond::Equal);
    s.define_pair(inst, old, succeeded);
    s.tables.usage.pass_barrier();
}

/// Compares and exchanges two words at once.
pub fn compare_exchange_pair(s: &mut Selector, inst: Inst) {
    let [pointer, expected_low, expected_high, new_low, new_high] = s.f.first_args(inst).map(|value| s.reg(value));
    let (low, high) = (s.result(s.word), s.result(s.word));
    s.out.emit_fixed(
        x86::Inst::consume(X86::CmpxchgPair, s.word, Address::base(pointer)).locked(),
        &[(Reg::RAX, expected_low), (Reg::RDX, expected_high), (Reg::RBX, new_low), (Reg::RCX, new_high)],
        &[(Reg::RAX, low), (Reg::RDX, high)],
    );
    s.define_pair(inst, low, high);
}

pub fn fence(s: &mut Selector, inst: Inst) {
    let Access { ordering, scope, .. } = s.f[inst].access();
    if ordering == Ordering::SeqCst && scope != SyncScope::SINGLE_THREAD {
        // A locked instruction that changes nothing is faster than `mfence`.
        s.emit(x86::Inst::memory(X86::Or, Size::B32, Address::outgoing(0), 0).locked());
    }
    s.tables.usage.pass_barrier();
}
