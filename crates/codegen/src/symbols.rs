//! What the symbols in a function's machine code stand for.

use landfall_ir::*;
use landfall_x86::Symbol;

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum Referent {
    Global(Global),
    /// A symbol that the module need not declare.
    Named(Name),
    /// Such a symbol that the selector itself asks for.
    Runtime(&'static str),
    /// A read-only copy of a constant.
    Constant(Value),
    /// A block of a function.
    Label(Global, Identifier),
    /// The stub that an i686 function with C++ funclets registers as its handler.
    Handler(Global),
    /// The table of an i686 function's structured scopes.
    Scopes(Global),
    /// A number, rather than an address.
    Frame(Global, FrameFact),
}

/// What is known of a function's frame only once it has been compiled. An escaped slot, given by its position, is at
/// `(frame pointer + Base) & !Misalignment`, plus `Offset`.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum FrameFact {
    /// The distance to the frame pointer from the address that the runtime gives a filter.
    FromRuntime,
    Base(u32),
    Misalignment(u32),
    Offset(u32),
}

/// One function's numbering. A global's symbol is its own number, and other referents follow in the order of use.
#[derive(Default)]
pub struct Symbols {
    others: Vec<Referent>,
}

const FIRST_OTHER: u32 = 1 << 30;

impl Symbols {
    #[inline]
    pub fn add(&mut self, referent: Referent) -> Symbol {
        if let Referent::Global(global) = referent {
            return Symbol(global.as_u32());
        }
        self.others.push(referent);
        Symbol(FIRST_OTHER + self.others.len() as u32 - 1)
    }

    #[inline]
    pub fn get(&self, symbol: Symbol) -> Referent {
        match symbol.0.checked_sub(FIRST_OTHER) {
            None => Referent::Global(Global::from_u32(symbol.0)),
            Some(_) if symbol == Symbol::GLOBAL_OFFSET_TABLE => Referent::Runtime("_GLOBAL_OFFSET_TABLE_"),
            Some(position) => self.others[position as usize],
        }
    }
}

impl Referent {
    /// What a constant pointer with no offset is the address of.
    #[inline]
    pub fn of(m: &Module, pointer: Value) -> Option<Referent> {
        if let Some(global) = pointer.global() {
            return Some(Referent::Global(global));
        }
        Some(match *m.constant_kind(pointer)? {
            ConstantKind::DsoLocalEquivalent(global) | ConstantKind::NoCfi(global) => Referent::Global(global),
            ConstantKind::Symbol(name) => m.find_global(name).map_or(Referent::Named(name), Referent::Global),
            ConstantKind::AddressOf(constant) => Referent::Constant(constant),
            ConstantKind::BlockAddress { function, label } => Referent::Label(function, label),
            _ => return None,
        })
    }
}
