//! A record of one function's way through the back end, for those who show it.

use landfall_ir::*;
use landfall_x86::listing::{self, ListedBlock};
use landfall_x86::{self as x86, Symbol};

use crate::gc::{PlacedRecord, Whereabouts};
use crate::symbols::Referent;
use crate::{Compiler, Options};

/// What a [`Compiler`] keeps of its steps. It keeps nothing unless it is tracing.
#[derive(Default)]
pub struct Trace {
    is_on: bool,
    steps: Vec<(&'static str, Function)>,
    /// As selected, and as allocated.
    machines: Vec<x86::Function>,
}

impl Trace {
    #[inline]
    pub fn note(&mut self, step: &'static str, f: &Function) {
        if self.is_on {
            self.steps.push((step, f.clone()));
        }
    }

    #[inline]
    pub fn note_machine(&mut self, machine: &x86::Function) {
        if self.is_on {
            self.machines.push(machine.clone());
        }
    }
}

/// A tag is one more than the id of an instruction in the last step's IR.
pub struct TracedCode {
    pub selected: Vec<ListedBlock>,
    pub allocated: Vec<ListedBlock>,
    /// Without the jump tables.
    pub bytes: Vec<u8>,
    /// Each with its offset, its symbol and its addend, in order.
    pub relocations: Vec<(u32, String, i32)>,
    /// Each return address that the stack map has a record for, and the places that it lists, in order.
    pub roots: Vec<(u32, Vec<String>)>,
}

impl Compiler {
    /// Compiles a function. It gives the IR after each step that succeeded, and then the code.
    pub fn trace(
        mut self,
        m: &Module,
        mut f: Function,
        options: &Options,
    ) -> (Vec<(&'static str, Function)>, Result<TracedCode>) {
        self.trace.is_on = true;
        let code = self.function(m, &mut f, options).map(|compiled| {
            let code = &compiled.code;
            let name = |symbol| match symbol {
                Symbol::THIS_FUNCTION => describe(m, Referent::Global(f.id)),
                _ => describe(m, compiled.symbols.get(symbol)),
            };
            let records = compiled.stack_map.iter().flat_map(|map| &map.records);
            TracedCode {
                selected: listing::list(&self.trace.machines[0], &name),
                allocated: listing::list_compiled(&self.trace.machines[1], &mut self.scratch, &name),
                bytes: code.bytes[..code.code_size as usize].into(),
                relocations: code.relocations.iter().map(|it| (it.offset, name(it.symbol), it.addend)).collect(),
                roots: records.map(|record| (record.offset, places(m, record))).collect(),
            }
        });
        (self.trace.steps, code)
    }
}

fn describe(m: &Module, referent: Referent) -> String {
    let name = |global: Global| format!("@{}", m.display_name(m[global].name));
    match referent {
        Referent::Global(global) => name(global),
        Referent::Named(name) => format!("@{}", String::from_utf8_lossy(&m[name])),
        Referent::Runtime(name) => format!("@{name}"),
        Referent::Constant(value) => format!("constant({})", m.show(m.constant_type(value))),
        Referent::Label(function, label) => format!("blockaddress({}, %{})", name(function), m.display_name(label)),
        Referent::Handler(function) => format!("handler({})", name(function)),
        Referent::Scopes(function) => format!("scopes({})", name(function)),
        Referent::Frame(function, fact) => format!("frame({}, {fact:?})", name(function)),
    }
}

/// A base and the pointer derived from it often share a place, which is given once.
fn places(m: &Module, record: &PlacedRecord) -> Vec<String> {
    let registers = match m.target.arch {
        Arch::X86_64 => ["rax", "rdx", "rcx", "rbx", "rsi", "rdi", "rbp", "rsp"],
        Arch::I686 => ["eax", "ecx", "edx", "ebx", "esp", "ebp", "esi", "edi"],
    };
    let place = |location: &Whereabouts| match *location {
        Whereabouts::Constant(_) => None,
        Whereabouts::Direct { register, offset } | Whereabouts::Indirect { register, offset, .. } => {
            Some((offset, register))
        }
    };
    let places: std::collections::BTreeSet<_> = record.locations.iter().filter_map(place).collect();
    let spell = |(offset, register): (i32, u16)| {
        let register =
            registers.get(usize::from(register)).map_or_else(|| format!("r{register}"), |name| name.to_string());
        format!("[{register}{}{:#x}]", if offset < 0 { '-' } else { '+' }, offset.unsigned_abs())
    };
    places.into_iter().map(spell).collect()
}
