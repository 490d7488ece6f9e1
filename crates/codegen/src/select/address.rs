//! `getelementptr`, as an addressing mode.

use super::*;

pub fn element_pointer(s: &mut Selector, gep: Inst) {
    let (m, f) = (s.m, s.f);
    let mut address = s.address(f.arg(gep, 0));
    let mut offset = 0i64;
    for step in f.gep_steps(m, gep) {
        match step {
            GepStep::Offset(bytes) => offset = offset.wrapping_add(bytes),
            GepStep::Scaled { stride: 0, .. } => {}
            GepStep::Scaled { index, stride } => {
                let term = fold_index(s, Term { index, stride: stride as i64, offset: 0 });
                offset = offset.wrapping_add(term.offset);
                address = add_scaled(s, address, term.index, term.stride);
            }
        }
    }
    let address = displaced(s, address, offset);
    if is_worth_a_register(s, gep, &address) {
        let reg = s.lea(address);
        s.define(gep, reg);
    } else {
        s.define_address(gep, address);
    }
}

/// An address that stays unevaluated keeps its registers alive until its last use. That is no loss if there is only
/// one, unless the address replaces it in a loop.
#[inline]
fn is_worth_a_register(s: &Selector, gep: Inst, address: &Address) -> bool {
    if !s.optimize {
        return false;
    }
    let usage = &s.tables.usage[gep];
    match (address.base.is_some(), address.index.is_some()) {
        (false, false) => false,
        (true, false) => usage.roles.contains(Roles::CARRIED),
        _ => usage.roles.contains(Roles::ELSEWHERE) || (usage.roles.contains(Roles::VALUE) && usage.count > 1),
    }
}

/// `index * stride + offset`.
struct Term {
    index: Value,
    stride: i64,
    offset: i64,
}

/// Moves known factors and addends out of an index as wide as a pointer.
fn fold_index(s: &Selector, mut term: Term) -> Term {
    for _ in 0..3 {
        let Some(inst) = term.index.inst().filter(|&inst| s.optimize && s.f[inst].op.is_int_binary()) else { break };
        let [a, b] = s.f.first_args(inst);
        let Some(known) = s.integer(b).filter(|_| s.size(s.f[inst].ty) == s.word) else { break };
        let usage = &s.tables.usage[inst];
        // What another block computed may have been hoisted out of a loop, and is as cheap to keep as its operand.
        if s.current.and_then(|user| s.f.placement(user)) != s.f.placement(inst) || usage.roles.contains(Roles::CARRIED)
        {
            break;
        }
        let scaled = |factor: i64| {
            let stride = term.stride.wrapping_mul(factor);
            (usage.count == 1 || matches!(stride, 2 | 4 | 8)).then_some(Term { index: a, stride, ..term })
        };
        let next = match s.f[inst].op {
            Op::Shl if (0..32).contains(&known) => scaled(1 << known),
            Op::Mul => scaled(known),
            _ if integer::is_addition(&s.f[inst]) && i16::try_from(known).is_ok() => {
                Some(Term { index: a, offset: term.offset.wrapping_add(known.wrapping_mul(term.stride)), ..term })
            }
            _ => None,
        };
        let Some(next) = next else { break };
        term = next;
    }
    term
}

fn add_scaled(s: &mut Selector, address: Address, index: Value, stride: i64) -> Address {
    let index = cast::sign_extended(s, index, s.word);
    // The machine scales by up to 8. A larger power of two is one shift, whatever is left to the address.
    let shift = if stride > 8 && stride.count_ones() == 1 { 0 } else { stride.trailing_zeros().min(3) };
    let index = integer::multiply_by(s, s.word, index, stride >> shift);
    indexed(s, address, index, shift as u8)
}

/// `address + (index << shift)`.
pub fn indexed(s: &mut Selector, address: Address, index: Reg, shift: u8) -> Address {
    let takes_index = match address.anchor {
        Anchor::Symbol(_, RelocKind::Relative) | Anchor::Block(_) => false,
        _ => address.index.is_none(),
    };
    if takes_index {
        return address.indexed(index, shift);
    }
    let base = s.lea(Address { displacement: 0, ..address });
    Address::base(base).offset(address.displacement).indexed(index, shift)
}

/// `address + offset`.
#[inline]
pub fn displaced(s: &mut Selector, address: Address, offset: i64) -> Address {
    if constant::may_displace(&address, offset) {
        return address.offset(offset as i32);
    }
    let offset = s.number(s.word, offset);
    indexed(s, address, offset, 0)
}
