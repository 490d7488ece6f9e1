//! What an object holds: sections, symbols and relocations, in no particular format.

use std::borrow::Cow;

use cranelift_entity::entity_impl;
use landfall_x86::RelocKind;
use rustc_hash::FxHashMap;

use super::initializer::Fixup;
use super::*;
use crate::model::Model;

/// Code reaches its data with 32-bit displacements.
pub const MAX_SECTION_BYTES: u64 = 1 << 31;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct SectionId(u32);
entity_impl!(SectionId, "section");

/// The symbol of a global has the global's number.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct SymbolId(u32);
entity_impl!(SymbolId, "symbol");

impl From<Global> for SymbolId {
    fn from(global: Global) -> SymbolId {
        SymbolId(global.as_u32())
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum SectionKind {
    Code,
    ReadOnly,
    /// Read-only once the loader has relocated it.
    Relocated,
    Data,
    Zeros,
    ThreadData,
    ThreadZeros,
    /// Strings that end with a null byte, which the linker may merge.
    Strings,
    /// Constants of this size, which the linker may merge.
    Constants(u8),
    /// What only a debugger reads, and so is not loaded.
    Debug,
    DebugStrings,
}

impl SectionKind {
    pub fn has_bytes(self) -> bool {
        !matches!(self, SectionKind::Zeros | SectionKind::ThreadZeros)
    }

    pub fn is_mergeable(self) -> bool {
        matches!(self, SectionKind::Strings | SectionKind::Constants(_))
    }
}

/// What tells one section from another.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct SectionKey<'a> {
    /// Empty for the format's usual name for such contents.
    pub name: Cow<'a, [u8]>,
    pub contents: SectionKind,
    pub comdat: Option<Comdat>,
    /// The linker must keep it even if nothing refers to it.
    pub retained: bool,
}

impl<'a> SectionKey<'a> {
    pub fn usual(contents: SectionKind) -> SectionKey<'a> {
        SectionKey::named(b"", contents)
    }

    pub fn named(name: &'a [u8], contents: SectionKind) -> SectionKey<'a> {
        SectionKey { name: name.into(), contents, comdat: None, retained: false }
    }
}

pub struct Section<'a> {
    pub key: SectionKey<'a>,
    pub align: u64,
    pub size: u64,
    /// Empty if the contents are all zeros.
    pub bytes: Vec<u8>,
    pub relocations: Vec<Relocation>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Location {
    pub section: SectionId,
    pub offset: u64,
}

impl Location {
    pub fn plus(self, bytes: impl Into<u64>) -> Location {
        Location { offset: self.offset.wrapping_add(bytes.into()), ..self }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Definition {
    Elsewhere,
    At(Location),
    /// Zeros with this alignment, which the linker allocates.
    Common(u64),
    Absolute(u64),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum SymbolKind {
    Function,
    Data,
    ThreadLocal,
    /// A function that returns the address of the real one.
    Resolver,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Binding {
    Local,
    Global,
    Weak,
}

pub struct Symbol<'a> {
    pub name: Cow<'a, [u8]>,
    pub definition: Definition,
    pub size: u64,
    pub kind: SymbolKind,
    pub binding: Binding,
    pub visibility: Visibility,
    /// References from this object mean this very definition, so they may name its section instead.
    pub is_final: bool,
    /// It goes in the symbol table. One that is private or undefined does only if something needs it.
    pub is_listed: bool,
}

impl<'a> Symbol<'a> {
    pub fn undefined(name: Cow<'a, [u8]>) -> Symbol<'a> {
        let (definition, kind, visibility) = (Definition::Elsewhere, SymbolKind::Function, Visibility::Default);
        Symbol {
            name,
            definition,
            size: 0,
            kind,
            binding: Binding::Global,
            visibility,
            is_final: false,
            is_listed: false,
        }
    }

    pub fn local(name: Cow<'a, [u8]>, kind: SymbolKind, position: Location, size: u64) -> Symbol<'a> {
        let definition = Definition::At(position);
        Symbol { definition, size, kind, binding: Binding::Local, is_final: true, ..Symbol::undefined(name) }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Destination {
    Symbol(SymbolId),
    Location(Location),
}

/// How an address fills a field.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum FieldKind {
    /// Four bytes of an instruction.
    Code(RelocKind),
    /// This many bytes hold the address.
    Absolute(u8),
    /// This many bytes hold the address less their own.
    Relative(u8),
    /// Four bytes hold its distance from the start of a Windows image.
    InImage,
}

#[derive(Clone, Copy)]
pub struct Relocation {
    pub offset: u32,
    pub field: FieldKind,
    pub target: Destination,
    pub addend: i64,
}

impl Relocation {
    /// What is added to the symbol that the file names: the target's own, or else that of its section.
    pub fn whole_addend(&self) -> i64 {
        match self.target {
            Destination::Location(at) => self.addend.wrapping_add(at.offset as i64),
            Destination::Symbol(_) => self.addend,
        }
    }
}

pub struct Object<'a> {
    pub m: &'a Module,
    pub model: Model,
    pub sections: PrimaryMap<SectionId, Section<'a>>,
    pub symbols: PrimaryMap<SymbolId, Symbol<'a>>,
    /// The globals in `llvm.used`.
    pub retained: SecondaryMap<Global, bool>,
    /// The local copies of `available_externally` functions, which calls go to.
    pub copies: SecondaryMap<Global, Option<Location>>,
    /// Where each referent is that is not a global, once it has been asked for. Labels are there from the start.
    pub referents: FxHashMap<Referent, Destination>,
    /// Fields of data that wait until everything has been placed.
    pub fixups: Vec<Fixup>,
    /// The functions that i686 Windows may call as exception handlers.
    pub safe_handlers: Vec<SymbolId>,
    own_sections: OwnSections,
    section_ids: FxHashMap<SectionKey<'a>, SectionId>,
}

impl<'a> Object<'a> {
    pub fn new(m: &'a Module, own_sections: OwnSections) -> Object<'a> {
        // Besides the globals' own, there are the usual sections, and symbols for constants.
        let (sections, symbols) = (m.comdats.len() + 16, m.global_count() + m.global_count() / 8 + 64);
        Object {
            m,
            model: Model::of(m),
            sections: PrimaryMap::with_capacity(sections),
            symbols: PrimaryMap::with_capacity(symbols),
            retained: SecondaryMap::new(),
            copies: SecondaryMap::new(),
            referents: FxHashMap::default(),
            fixups: Vec::new(),
            safe_handlers: Vec::new(),
            own_sections,
            section_ids: FxHashMap::with_capacity_and_hasher(sections, Default::default()),
        }
    }

    pub fn word_bytes(&self) -> u8 {
        self.model.mode.word().bytes() as u8
    }

    pub fn section(&mut self, key: SectionKey<'a>) -> SectionId {
        *self.section_ids.entry(key).or_insert_with_key(|key| {
            self.sections.push(Section {
                key: key.clone(),
                align: 1,
                size: 0,
                bytes: Vec::new(),
                relocations: Vec::new(),
            })
        })
    }

    /// On Windows only a comdat lets two objects define one symbol, so a global that needs one is given its own.
    pub fn comdat_of(&self, global: Global) -> Option<Comdat> {
        let data = &self.m[global];
        let needs_one =
            self.model.windows && matches!(data.linkage, Linkage::LinkOnce | Linkage::LinkOnceOdr | Linkage::WeakOdr);
        data.comdat.or(needs_one.then(|| Comdat::new(self.m.comdats.len() + global.index())))
    }

    /// The section that a global asks for, or else the usual one for such contents.
    pub fn section_for(&mut self, global: Global, contents: SectionKind) -> SectionId {
        let (m, retained) = (self.m, self.retained[global]);
        let name = m[global].section.map_or(&[][..], |name| &m[name]);
        let mut key = SectionKey { comdat: self.comdat_of(global), retained, ..SectionKey::named(name, contents) };
        let is_alone = if contents == SectionKind::Code { self.own_sections.functions } else { self.own_sections.data };
        if is_alone && name.is_empty() && !contents.is_mergeable() && !self.model.windows {
            key.name = [super::elf::section_name(&key), b".", m.global_name(global)].concat().into();
        }
        self.section(key)
    }

    /// Adds zeros to a section. Padding in code is filled with traps. `place` is blamed if there is no room.
    pub fn reserve(&mut self, section: SectionId, size: u64, align: u64, place: Place) -> Result<Location> {
        let data = &mut self.sections[section];
        let offset = data.size.next_multiple_of(align);
        let has_bytes = data.key.contents.has_bytes();
        if offset.saturating_add(size) >= MAX_SECTION_BYTES {
            fail!(place, "a section must be smaller than 2 GiB");
        }
        (data.size, data.align) = (offset + size, data.align.max(align));
        if has_bytes {
            data.bytes.resize(offset as usize, if data.key.contents == SectionKind::Code { 0xcc } else { 0 });
            data.bytes.resize(data.size as usize, 0);
        }
        Ok(Location { section, offset })
    }

    pub fn append(&mut self, section: SectionId, bytes: &[u8], align: u64, place: Place) -> Result<Location> {
        let position = self.reserve(section, bytes.len() as u64, align, place)?;
        self.write(position, bytes);
        Ok(position)
    }

    pub fn write(&mut self, position: Location, bytes: &[u8]) {
        self.sections[position.section].bytes[position.offset as usize..][..bytes.len()].copy_from_slice(bytes);
    }

    /// Where a target is, if it is in a section of this object.
    pub fn position(&self, target: Destination) -> Option<Location> {
        match target {
            Destination::Location(position) => Some(position),
            Destination::Symbol(symbol) => match self.symbols[symbol].definition {
                Definition::At(position) => Some(position),
                _ => None,
            },
        }
    }

    /// Makes a field refer to `target + addend`. Every global has been placed by now.
    #[inline]
    pub fn relocate(&mut self, at: Location, field: FieldKind, mut target: Destination, addend: i64) {
        use RelocKind::*;
        if let Destination::Symbol(id) = target {
            let symbol = &mut self.symbols[id];
            let needs_only_address =
                !matches!(field, FieldKind::Code(kind) if !matches!(kind, Absolute | Relative | Plt | GotOffset));
            match symbol.definition {
                // The linker finds what it has merged by the symbol alone, before it applies the addend.
                Definition::At(position)
                    if symbol.is_final
                        && needs_only_address
                        && !self.sections[position.section].key.contents.is_mergeable() =>
                {
                    target = Destination::Location(position);
                }
                _ => symbol.is_listed = true,
            }
        }
        match target {
            Destination::Location(to)
                if to.section == at.section && matches!(field, FieldKind::Code(Relative | Plt)) =>
            {
                self.write(at, &((to.offset as i64 + addend - at.offset as i64) as i32).to_le_bytes());
            }
            _ => self.sections[at.section].relocations.push(Relocation {
                offset: at.offset as u32,
                field,
                target,
                addend,
            }),
        }
    }
}
