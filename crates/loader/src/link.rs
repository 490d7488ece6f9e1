//! Filling an image: its sections' contents, the addresses of its symbols, and its relocations.

use std::ffi::CString;
use std::sync::Arc;

use object::elf::*;
use object::read::elf::ElfSymbol64;
use object::{LittleEndian, Object, ObjectSection, ObjectSymbol, Relocation, RelocationFlags, RelocationTarget};
use object::{SymbolIndex, SymbolSection};
use rustc_hash::FxHashMap;

use crate::layout::{Layout, Segment, Slot};
use crate::threads::{self, Blocks, Variable};
use crate::{Elf, Error, Host};

type Symbol<'a> = ElfSymbol64<'a, 'a, LittleEndian>;

const JUMP_THROUGH: &[u8] = b"\xff\x25";
/// The C library has these only as static code, which passes the caller's `__dso_handle` on to another function. Each
/// has the start of such code: it ends with a `lea` into the argument's register.
const TAKE_HANDLE: [(&[u8], &[u8], &[u8]); 3] = [
    (b"atexit", b"__cxa_atexit", b"\x31\xf6\x48\x8d\x15"),
    (b"at_quick_exit", b"__cxa_at_quick_exit", b"\x48\x8d\x35"),
    (b"pthread_atfork", b"__register_atfork", b"\x48\x8d\x0d"),
];

#[derive(Default)]
pub struct Linked {
    pub exports: FxHashMap<Vec<u8>, usize>,
    /// The address of a slot, and of the resolver whose answer goes there.
    pub ifuncs: Vec<(usize, usize)>,
    /// Slots point to these.
    variables: FxHashMap<usize, Box<Variable>>,
}

struct Linker<'a> {
    elf: &'a Elf<'a>,
    layout: &'a Layout<'a>,
    memory: &'a mut [u8],
    base: usize,
    /// By symbol. That of a thread-local variable is its offset in a thread's block.
    addresses: Vec<usize>,
    /// The slots for thread-local variables that are in use. With no symbol, one stands for the start of the block.
    thread_slots: Vec<(usize, Option<SymbolIndex>)>,
    linked: Linked,
}

pub fn link(elf: &Elf, layout: &Layout, memory: &mut [u8], host: &Host) -> Result<Linked, Error> {
    let (base, addresses) = (memory.as_ptr().addr(), vec![0; elf.elf_symbol_table().len()]);
    let mut linker =
        Linker { elf, layout, memory, base, addresses, thread_slots: Vec::new(), linked: Linked::default() };
    for symbol in elf.symbols() {
        linker.bind(&symbol, host)?;
    }
    for section in elf.sections() {
        let Some(start) = layout.sections[section.index().0] else { continue };
        linker.write(start, section.data()?);
        for (offset, relocation) in section.relocations() {
            linker.relocate(start + offset as usize, &relocation)?;
        }
    }
    linker.describe_thread_locals(host)?;
    Ok(linker.linked)
}

impl Linker<'_> {
    fn write(&mut self, offset: usize, bytes: &[u8]) {
        self.memory[offset..][..bytes.len()].copy_from_slice(bytes);
    }

    fn bind(&mut self, symbol: &Symbol, host: &Host) -> Result<(), Error> {
        let (index, kind, value) = (symbol.index(), symbol.elf_symbol().st_type(), symbol.address() as usize);
        let mut address = match symbol.section() {
            SymbolSection::Undefined if kind == STT_TLS => return Ok(()),
            SymbolSection::Undefined => self.import(symbol, host)?,
            SymbolSection::Common => self.base + self.layout.commons[&index],
            SymbolSection::Section(section) => {
                let Some(start) = self.layout.sections[section.0] else { return Ok(()) };
                match kind {
                    STT_TLS => start + value - self.layout.segments[Segment::ThreadLocal as usize].start,
                    _ => (self.base + start).wrapping_add(value),
                }
            }
            _ => value,
        };
        if kind == STT_GNU_IFUNC {
            self.linked.ifuncs.push((self.base + self.layout.slot(index, Slot::Jump), address));
            address = self.add_stub(index, None, 0);
        }
        if symbol.is_global() && !symbol.is_undefined() && kind != STT_TLS {
            self.linked.exports.insert(symbol.name_bytes()?.into(), address);
        }
        self.addresses[index.0] = address;
        Ok(())
    }

    fn import(&mut self, symbol: &Symbol, host: &Host) -> Result<usize, Error> {
        let name = symbol.name_bytes()?;
        if let Some(&(_, real, code)) = TAKE_HANDLE.iter().find(|entry| entry.0 == name) {
            let real = host.find(real).ok_or_else(|| Error::Undefined(name.into()))?;
            return Ok(self.add_stub(symbol.index(), Some(code), real));
        }
        let section = |prefix: &[u8]| self.layout.names.get(name.strip_prefix(prefix)?);
        let address = match name {
            b"__dso_handle" => self.base,
            b"__tls_get_addr" => (threads::address as *const ()).expose_provenance(),
            _ if let Some(section) = section(b"__start_") => self.base + section.start,
            _ if let Some(section) = section(b"__stop_") => self.base + section.end,
            _ => host.find(name).or(symbol.is_weak().then_some(0)).ok_or_else(|| Error::Undefined(name.into()))?,
        };
        self.add_stub(symbol.index(), None, address);
        Ok(address)
    }

    /// Returns the address of code that jumps to `target`, perhaps after loading the image's handle.
    fn add_stub(&mut self, symbol: SymbolIndex, load_handle: Option<&[u8]>, target: usize) -> usize {
        let (start, slot) = (self.layout.stub(symbol), self.layout.slot(symbol, Slot::Jump));
        self.write(slot, &target.to_le_bytes());
        let mut code = Vec::new();
        for (opcode, operand) in load_handle.map(|opcode| (opcode, 0)).into_iter().chain([(JUMP_THROUGH, slot)]) {
            code.extend(opcode);
            let end = start + code.len() + 4;
            code.extend((operand.wrapping_sub(end) as u32).to_le_bytes());
        }
        self.write(start, &code);
        self.base + start
    }

    fn relocate(&mut self, field: usize, relocation: &Relocation) -> Result<(), Error> {
        let (RelocationTarget::Symbol(index), RelocationFlags::Elf { r_type }) =
            (relocation.target(), relocation.flags())
        else {
            return Err(Error::Other("a relocation has no symbol".into()));
        };
        let (address, here) = (self.addresses[index.0], self.base + field);
        let value = match r_type {
            R_X86_64_64 | R_X86_64_DTPOFF32 => address,
            R_X86_64_PC64 => address.wrapping_sub(here),
            R_X86_64_PLT32 if self.elf.symbol_by_index(index)?.is_undefined() => {
                self.layout.stub(index).wrapping_sub(field)
            }
            R_X86_64_PC32 | R_X86_64_PLT32 => address.wrapping_sub(here),
            R_X86_64_GOTPCREL | R_X86_64_GOTPCRELX | R_X86_64_REX_GOTPCRELX => {
                let slot = self.layout.slot(index, Slot::Address);
                self.write(slot, &address.to_le_bytes());
                slot.wrapping_sub(field)
            }
            R_X86_64_TLSGD | R_X86_64_TLSLD => {
                let variable = (r_type == R_X86_64_TLSGD).then_some(index);
                let slot = self.layout.slot(index, if variable.is_some() { Slot::Variable } else { Slot::Block });
                self.thread_slots.push((slot, variable));
                slot.wrapping_sub(field)
            }
            _ => return Err(self.out_of_reach(index)),
        };
        let value = (value as i64).wrapping_add(relocation.addend());
        if matches!(r_type, R_X86_64_64 | R_X86_64_PC64) {
            self.write(field, &value.to_le_bytes());
        } else {
            self.write(field, &i32::try_from(value).map_err(|_| self.out_of_reach(index))?.to_le_bytes());
        }
        Ok(())
    }

    fn out_of_reach(&self, symbol: SymbolIndex) -> Error {
        let name = self.elf.symbol_by_index(symbol).and_then(|symbol| symbol.name()).unwrap_or_default();
        let what = if name.is_empty() { "a local global".into() } else { format!("`@{name}`") };
        Error::Other(format!("the module keeps the address of {what} in 32 bits, where it does not fit once loaded"))
    }

    /// The initial values must have been relocated.
    fn describe_thread_locals(&mut self, host: &Host) -> Result<(), Error> {
        if self.thread_slots.is_empty() {
            return Ok(());
        }
        let initial = &self.memory[self.layout.segments[Segment::ThreadLocal as usize].clone()];
        let blocks = Arc::new(Blocks::new(initial, self.layout.thread_align)?);
        for (slot, symbol) in std::mem::take(&mut self.thread_slots) {
            if self.linked.variables.contains_key(&slot) {
                continue;
            }
            let variable = Box::new(match symbol.map(|index| self.elf.symbol_by_index(index)).transpose()? {
                Some(symbol) if symbol.is_undefined() => {
                    let name = CString::new(symbol.name_bytes()?).expect("a null byte ends a symbol's name");
                    let library = host.libraries().find(|library| library.find(&name).is_some());
                    Variable::Foreign(library.ok_or_else(|| Error::Undefined(name.as_bytes().into()))?, name)
                }
                symbol => Variable::Own(blocks.clone(), symbol.map_or(0, |symbol| self.addresses[symbol.index().0])),
            });
            let variable = self.linked.variables.entry(slot).or_insert(variable);
            let address = (&raw const **variable).expose_provenance();
            self.write(slot, &address.to_le_bytes());
        }
        Ok(())
    }
}
