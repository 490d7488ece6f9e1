//! Constants in registers, and the addresses of symbols under each model of linking.

use super::*;

/// Larger offsets stay out of relocations, which must reach the symbol and the offset together.
const MAX_SYMBOL_OFFSET: i64 = 1 << 24;

/// A constant in a new register. What is undefined is zero, so that every use sees one value.
pub fn materialize(s: &mut Selector, value: Value) -> Reg {
    let ty = s.ty(value);
    if let Some(number) = s.m.as_int(value) {
        return s.number(s.size(ty), number as i64);
    }
    let class = s.class(ty);
    let is_zero = s.m.is_zero(value) || s.m.is_undefined(value);
    if !class.is_xmm() {
        let address = if is_zero { return s.number(s.size(ty), 0) } else { address(s, value) };
        return s.lea(address);
    }
    let dst = s.out.new_reg(class);
    if is_zero {
        s.emit(x86::Inst::define(X86::Zero, Size::B32, dst));
    } else if s.m.as_splat(value).and_then(|lane| s.m.as_signed(lane)) == Some(-1) {
        s.emit(x86::Inst::define(X86::Ones, Size::B32, dst));
    } else {
        let source = pooled(s, value);
        s.emit(x86::Inst::unary(memory::xmm_move(class, true), Size::B32, dst, source).invariant());
    }
    dst
}

/// A read-only copy of a constant.
pub fn pooled(s: &mut Selector, value: Value) -> Address {
    near(s, Referent::Constant(value))
}

/// The memory that a constant pointer points to.
pub fn address(s: &mut Selector, pointer: Value) -> Address {
    let (base, offset) = s.m.split_constant_offset(pointer);
    let start = match Referent::of(s.m, base) {
        Some(referent) => symbol_address(s, referent),
        None if s.m.is_zero(base) || s.m.is_undefined(base) => Address::absolute(0),
        None => {
            s.refuse("this operand is not supported");
            Address::absolute(0)
        }
    };
    address::displaced(s, start, offset)
}

/// Whether an offset may be added to the displacement of an address.
#[inline]
pub fn may_displace(address: &Address, offset: i64) -> bool {
    let limit = if matches!(address.anchor, Anchor::Symbol(..)) { MAX_SYMBOL_OFFSET } else { 1 << 29 };
    (-limit..limit).contains(&offset.wrapping_add(address.displacement.into()))
}

pub fn symbol_address(s: &mut Selector, referent: Referent) -> Address {
    match referent {
        Referent::Global(global) if s.m[global].thread_local.is_some() => thread_local(s, global),
        Referent::Label(function, label) if function == s.f.id && s.f.labels.len() <= 16 => {
            match s.f.labels.iter().find(|entry| entry.0 == label) {
                Some(&(_, block)) => {
                    Address { base: s.pic_base, ..Address::anchored(Anchor::Block(phi::label(block))) }
                }
                None => near(s, referent),
            }
        }
        _ if is_near(s, referent) => near(s, referent),
        _ => {
            let entry = table_entry(s, referent);
            Address::base(load_invariant(s, entry))
        }
    }
}

/// Whether the linker knows the distance from the code to the referent.
#[inline]
pub fn is_near(s: &Selector, referent: Referent) -> bool {
    match referent {
        Referent::Global(global) => s.model.is_near(&s.m[global]),
        Referent::Named(_) | Referent::Runtime(_) => s.model.windows || (s.model.mode == Mode::I686 && !s.model.pic),
        _ => true,
    }
}

fn near(s: &mut Selector, referent: Referent) -> Address {
    let kind = match s.model.mode {
        Mode::X64 => RelocKind::Relative,
        Mode::I686 if s.model.pic => RelocKind::GotOffset,
        Mode::I686 => RelocKind::Absolute,
    };
    Address { base: s.pic_base, ..Address::symbol(s.symbols.add(referent), kind) }
}

/// Where the loader puts the address of a referent that is not near: in the GOT, or in the table of imports.
pub fn table_entry(s: &mut Selector, referent: Referent) -> Address {
    Address { base: s.pic_base, ..Address::symbol(s.symbols.add(referent), RelocKind::Got) }
}

fn load_invariant(s: &mut Selector, address: Address) -> Reg {
    let dst = s.result(s.word);
    s.emit(x86::Inst::unary(X86::Mov, s.word, dst, address).invariant());
    dst
}

/// A word of the thread's control block.
pub fn thread_word(s: &Selector, offset: i32) -> Address {
    let in_fs = (s.model.mode == Mode::X64) != s.model.windows;
    Address::absolute(offset).in_segment(if in_fs { x86::Segment::Fs } else { x86::Segment::Gs })
}

fn thread_local(s: &mut Selector, global: Global) -> Address {
    let (variable, word) = (s.symbols.add(Referent::Global(global)), s.word);
    let (base, kind) = match s.model.tls_model(&s.m[global]) {
        _ if s.model.windows => {
            let index = near(s, Referent::Runtime("_tls_index"));
            let index = s.unary(X86::Mov, Size::B32, index);
            let blocks = s.unary(X86::Mov, word, thread_word(s, 11 * word.bytes() as i32));
            (s.unary(X86::Mov, word, Address::base(blocks).indexed(index, word as u8)), RelocKind::SectionOffset)
        }
        TlsModel::LocalExec => (s.unary(X86::Mov, word, thread_word(s, 0)), RelocKind::ThreadOffset),
        TlsModel::InitialExec => {
            let absolute = s.model.mode == Mode::I686 && !s.model.pic;
            let kind = if absolute { RelocKind::AbsoluteGotThreadOffset } else { RelocKind::GotThreadOffset };
            let offset = load_invariant(s, Address { base: s.pic_base, ..Address::symbol(variable, kind) });
            return Address::base(s.unary(X86::Mov, word, thread_word(s, 0))).indexed(offset, 0);
        }
        TlsModel::LocalDynamic => (resolve(s, variable, RelocKind::LocalDynamic), RelocKind::ModuleOffset),
        TlsModel::GeneralDynamic => return Address::base(resolve(s, variable, RelocKind::GeneralDynamic)),
    };
    Address { base, ..Address::symbol(variable, kind) }
}

/// Asks the dynamic loader for the address of a variable, or of its module's block.
fn resolve(s: &mut Selector, variable: x86::Symbol, kind: RelocKind) -> Reg {
    let name = if s.model.mode == Mode::X64 { "__tls_get_addr" } else { "___tls_get_addr" };
    let callee = x86::Callee::Tls { variable, kind, resolver: s.symbols.add(Referent::Runtime(name)) };
    let address = s.result(s.word);
    let got = [(Reg::RBX, s.pic_base)];
    s.out.call(&x86::Call {
        arguments: if s.pic_base.is_some() { &got } else { &[] },
        results: &[(Reg::RAX, address)],
        ..x86::Call::new(callee, x86::Convention::c(s.model.mode, false).callee_saved)
    });
    address
}
