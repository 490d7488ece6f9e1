//! An object as ELF, for either width.
//!
//! Sections are numbered: the groups, then each section followed by its relocations, then the tables.

use ::object::Endianness;
use ::object::elf::*;
use ::object::write::StringId;
use ::object::write::elf::{FileHeader, Rel, SectionHeader, SectionIndex, Sym, SymbolIndex, Writer};
use landfall_x86::{Mode, RelocKind};

use super::*;

/// The sections of a comdat, which the linker keeps or drops together.
struct Group {
    signature: SymbolId,
    members: Vec<SectionId>,
    offset: usize,
}

/// Where a section goes in the file.
#[derive(Clone, Default)]
struct Slot {
    index: SectionIndex,
    name: Option<StringId>,
    offset: usize,
    relocations_name: Option<StringId>,
    relocations_offset: usize,
    /// A relocation names the section, so it has a symbol.
    is_named: bool,
    symbol: SymbolIndex,
    is_grouped: bool,
}

pub fn write(mut object: Object) -> Result<Vec<u8>> {
    // Without this note, linkers make the stack executable.
    object.section(SectionKey::named(b".note.GNU-stack", SectionKind::ReadOnly));
    let mut groups = groups(&mut object)?;
    if object.model.mode == Mode::I686 {
        store_addends(&mut object);
    }
    let prefix: &[u8] = if object.model.mode == Mode::X64 { b".rela" } else { b".rel" };
    let names: Vec<_> = object.sections.values().map(|section| [prefix, section_name(&section.key)].concat()).collect();
    let mut bytes = Vec::new();
    let mut file = File {
        object: &object,
        writer: Writer::new(Endianness::Little, object.model.mode == Mode::X64, &mut bytes),
        slots: SecondaryMap::with_capacity(object.sections.len()),
        symbols: Vec::with_capacity(object.symbols.len() + object.sections.len()),
        indices: SecondaryMap::with_capacity(object.symbols.len()),
    };
    file.write(&mut groups, &names);
    Ok(bytes)
}

/// A group is known by the name of a symbol, which is made up if no global has the comdat's name.
fn groups(object: &mut Object) -> Result<Vec<Group>> {
    let m = object.m;
    let (mut groups, mut positions) = (Vec::<Group>::new(), SecondaryMap::<Comdat, Option<usize>>::new());
    for section in object.sections.keys() {
        let comdat = object.sections[section].key.comdat;
        let Some(comdat) = comdat.filter(|&comdat| m.comdats[comdat].selection != Selection::NoDeduplicate) else {
            continue;
        };
        if let Some(position) = positions[comdat] {
            groups[position].members.push(section);
            continue;
        }
        let name = m.comdats[comdat].name;
        if m[name].contains(&0) {
            fail!(Place::NOWHERE, "the name of a comdat cannot hold a null character");
        }
        let namesake = m.find_global(name).filter(|&global| m[global].comdat == Some(comdat));
        let signature = namesake.map(SymbolId::from).unwrap_or_else(|| {
            let start = Location { section, offset: 0 };
            object.symbols.push(Symbol::local(m[name].into(), SymbolKind::Data, start, 0))
        });
        object.symbols[signature].is_listed = true;
        positions[comdat] = Some(groups.len());
        groups.push(Group { signature, members: vec![section], offset: 0 });
    }
    Ok(groups)
}

/// On i686 a relocation's addend is in the field that it fills.
fn store_addends(object: &mut Object) {
    for section in object.sections.values_mut() {
        for relocation in &section.relocations {
            section.bytes[relocation.offset as usize..][..4]
                .copy_from_slice(&(relocation.whole_addend() as i32).to_le_bytes());
        }
    }
}

struct File<'a> {
    object: &'a Object<'a>,
    writer: Writer<'a>,
    slots: SecondaryMap<SectionId, Slot>,
    /// The symbol table, after its null entry.
    symbols: Vec<Sym>,
    indices: SecondaryMap<SymbolId, SymbolIndex>,
}

impl<'a> File<'a> {
    /// `names` has, for each section, the name for its relocations.
    fn write(&mut self, groups: &mut [Group], names: &'a [Vec<u8>]) {
        let is_64 = self.object.model.mode == Mode::X64;
        self.writer.reserve_file_header();
        let group_name = self.writer.add_section_name(b".group");
        for group in groups.iter_mut() {
            self.writer.reserve_section_index();
            group.offset = self.writer.reserve_comdat(self.member_count(group));
            group.members.iter().for_each(|&member| self.slots[member].is_grouped = true);
        }
        self.reserve_sections(names);
        let first_global = self.reserve_symbols();
        let symbol_table = self.reserve_tables();

        let is_gnu = self.symbols.iter().any(|symbol| symbol.st_info & 0xf == STT_GNU_IFUNC)
            || self.object.sections.values().any(|section| section.key.retained);
        let header = FileHeader {
            os_abi: if is_gnu { ELFOSABI_GNU } else { ELFOSABI_NONE },
            abi_version: 0,
            e_type: ET_REL,
            e_machine: if is_64 { EM_X86_64 } else { EM_386 },
            e_entry: 0,
            e_flags: 0,
        };
        self.writer.write_file_header(&header).expect("a vector can grow");
        self.write_contents(groups);

        self.writer.write_null_section_header();
        for group in groups.iter() {
            let (signature, count) = (self.indices[group.signature], self.member_count(group));
            self.writer.write_comdat_section_header(group_name, symbol_table, signature, group.offset, count);
        }
        self.object.sections.keys().for_each(|section| self.write_section_headers(section, symbol_table));
        self.writer.write_symtab_section_header(first_global);
        self.writer.write_symtab_shndx_section_header();
        self.writer.write_strtab_section_header();
        self.writer.write_shstrtab_section_header();
    }

    fn member_count(&self, group: &Group) -> usize {
        group.members.iter().map(|&member| 1 + usize::from(!self.object.sections[member].relocations.is_empty())).sum()
    }

    fn reserve_sections(&mut self, names: &'a [Vec<u8>]) {
        let is_64 = self.object.model.mode == Mode::X64;
        for ((id, section), relocations_name) in self.object.sections.iter().zip(names) {
            let slot = &mut self.slots[id];
            slot.index = self.writer.reserve_section_index();
            slot.name = Some(self.writer.add_section_name(section_name(&section.key)));
            slot.offset = self.writer.reserve(section.bytes.len(), file_align(section));
            if !section.relocations.is_empty() {
                self.writer.reserve_section_index();
                slot.relocations_name = Some(self.writer.add_section_name(relocations_name));
                slot.relocations_offset = self.writer.reserve_relocations(section.relocations.len(), is_64);
            }
            for relocation in &section.relocations {
                if let Destination::Location(position) = relocation.target {
                    self.slots[position.section].is_named = true;
                }
            }
        }
    }

    /// Returns the index of the first symbol that is not local.
    fn reserve_symbols(&mut self) -> u32 {
        let object = self.object;
        let blank = Sym { name: None, section: None, st_info: 0, st_other: 0, st_shndx: 0, st_value: 0, st_size: 0 };
        self.writer.reserve_null_symbol_index();
        if let Some(name) = object.m.source_filename.map(|name| &object.m[name]).filter(|name| !name.contains(&0)) {
            let name = self.string(name);
            self.add_symbol(Sym { name, st_info: STT_FILE, st_shndx: SHN_ABS, ..blank });
        }
        for id in object.sections.keys() {
            if self.slots[id].is_named {
                self.slots[id].symbol =
                    self.add_symbol(Sym { section: Some(self.slots[id].index), st_info: STT_SECTION, ..blank });
            }
        }
        let mut first_global = 0;
        for locals in [true, false] {
            first_global = self.writer.symbol_count();
            let listed = object
                .symbols
                .iter()
                .filter(|(_, symbol)| symbol.is_listed && (symbol.binding == Binding::Local) == locals);
            for (id, symbol) in listed {
                let entry = self.describe(symbol);
                self.indices[id] = self.add_symbol(entry);
            }
        }
        first_global
    }

    fn string(&mut self, text: &'a [u8]) -> Option<StringId> {
        (!text.is_empty()).then(|| self.writer.add_string(text))
    }

    fn add_symbol(&mut self, symbol: Sym) -> SymbolIndex {
        let index = self.writer.reserve_symbol_index(symbol.section);
        self.symbols.push(symbol);
        index
    }

    fn describe(&mut self, symbol: &'a Symbol) -> Sym {
        let (section, st_shndx, st_value) = match symbol.definition {
            Definition::Elsewhere => (None, SHN_UNDEF, 0),
            Definition::At(position) => (Some(self.slots[position.section].index), 0, position.offset),
            Definition::Common(align) => (None, SHN_COMMON, align),
            Definition::Absolute(value) => (None, SHN_ABS, value),
        };
        let kind = match symbol.kind {
            SymbolKind::ThreadLocal => STT_TLS,
            _ if symbol.definition == Definition::Elsewhere => STT_NOTYPE,
            SymbolKind::Function => STT_FUNC,
            SymbolKind::Data => STT_OBJECT,
            SymbolKind::Resolver => STT_GNU_IFUNC,
        };
        let binding = match symbol.binding {
            Binding::Local => STB_LOCAL,
            Binding::Global => STB_GLOBAL,
            Binding::Weak => STB_WEAK,
        };
        let st_other = match symbol.visibility {
            Visibility::Default => STV_DEFAULT,
            Visibility::Hidden => STV_HIDDEN,
            Visibility::Protected => STV_PROTECTED,
        };
        let name = self.string(&symbol.name);
        Sym { name, section, st_info: binding << 4 | kind, st_other, st_shndx, st_value, st_size: symbol.size }
    }

    /// Returns the index of the symbol table.
    fn reserve_tables(&mut self) -> SectionIndex {
        let writer = &mut self.writer;
        let symbol_table = writer.reserve_symtab_section_index();
        writer.reserve_symtab();
        if writer.symtab_shndx_needed() {
            writer.reserve_symtab_shndx_section_index();
        }
        writer.reserve_symtab_shndx();
        writer.reserve_strtab_section_index();
        writer.reserve_strtab();
        writer.reserve_shstrtab_section_index();
        writer.reserve_shstrtab();
        writer.reserve_section_headers();
        symbol_table
    }

    fn write_contents(&mut self, groups: &[Group]) {
        let (object, mode) = (self.object, self.object.model.mode);
        for group in groups {
            self.writer.write_comdat_header();
            for &member in &group.members {
                let index = self.slots[member].index;
                self.writer.write_comdat_entry(index);
                if !object.sections[member].relocations.is_empty() {
                    self.writer.write_comdat_entry(SectionIndex(index.0 + 1));
                }
            }
        }
        for (id, section) in object.sections.iter() {
            self.writer.pad_until(self.slots[id].offset);
            self.writer.write(&section.bytes);
            if !section.relocations.is_empty() {
                self.writer.write_align_relocation();
            }
            for relocation in &section.relocations {
                let symbol = match relocation.target {
                    Destination::Symbol(symbol) => self.indices[symbol],
                    Destination::Location(position) => self.slots[position.section].symbol,
                };
                let (r_offset, r_type) = (relocation.offset.into(), relocation_type(mode, relocation));
                self.writer.write_relocation(
                    mode == Mode::X64,
                    &Rel { r_offset, r_sym: symbol.0, r_type, r_addend: relocation.whole_addend() },
                );
            }
        }
        self.writer.write_null_symbol();
        self.symbols.iter().for_each(|symbol| self.writer.write_symbol(symbol));
        self.writer.write_symtab_shndx();
        self.writer.write_strtab();
        self.writer.write_shstrtab();
    }

    fn write_section_headers(&mut self, id: SectionId, symbol_table: SectionIndex) {
        let (section, slot) = (&self.object.sections[id], &self.slots[id]);
        let (sh_type, flags, entry_size) = section_kind(&section.key);
        let grouped = if slot.is_grouped { SHF_GROUP } else { 0 };
        let header = SectionHeader {
            name: slot.name,
            sh_type,
            sh_flags: (flags | grouped | if section.key.retained { SHF_GNU_RETAIN } else { 0 }).into(),
            sh_addr: 0,
            sh_offset: slot.offset as u64,
            sh_size: section.size,
            sh_link: 0,
            sh_info: 0,
            sh_addralign: section.align,
            sh_entsize: entry_size.into(),
        };
        self.writer.write_section_header(&header);
        if !section.relocations.is_empty() {
            let word = u64::from(self.object.word_bytes());
            let (sh_type, sh_entsize) = if word == 8 { (SHT_RELA, 3 * word) } else { (SHT_REL, 2 * word) };
            self.writer.write_section_header(&SectionHeader {
                name: slot.relocations_name,
                sh_type,
                sh_flags: (SHF_INFO_LINK | grouped).into(),
                sh_offset: slot.relocations_offset as u64,
                sh_size: section.relocations.len() as u64 * sh_entsize,
                sh_link: symbol_table.0,
                sh_info: slot.index.0,
                sh_addralign: word,
                sh_entsize,
                ..header
            });
        }
    }
}

/// A section's place in a relocatable file need not be aligned as its address is.
fn file_align(section: &Section) -> usize {
    section.align.min(16) as usize
}

pub fn section_name<'a>(key: &'a SectionKey) -> &'a [u8] {
    match key.contents {
        _ if !key.name.is_empty() => &key.name,
        SectionKind::Code => b".text",
        SectionKind::ReadOnly => b".rodata",
        SectionKind::Relocated => b".data.rel.ro",
        SectionKind::Data => b".data",
        SectionKind::Zeros => b".bss",
        SectionKind::ThreadData => b".tdata",
        SectionKind::ThreadZeros => b".tbss",
        SectionKind::Strings => b".rodata.str1.1",
        SectionKind::Constants(4) => b".rodata.cst4",
        SectionKind::Constants(8) => b".rodata.cst8",
        SectionKind::Constants(16) => b".rodata.cst16",
        SectionKind::Constants(_) => b".rodata.cst32",
        SectionKind::Debug | SectionKind::DebugStrings => unreachable!("each has a name of its own"),
    }
}

/// A section's type, its flags, and the size of its entries. Some names have a meaning of their own.
fn section_kind(key: &SectionKey) -> (u32, u32, u8) {
    const WRITABLE: u32 = SHF_ALLOC | SHF_WRITE;
    let is_named = |prefix: &[u8]| key.name.strip_prefix(prefix).is_some_and(|rest| matches!(rest, [] | [b'.', ..]));
    match key.contents {
        SectionKind::Code => (SHT_PROGBITS, SHF_ALLOC | SHF_EXECINSTR, 0),
        SectionKind::Zeros => (SHT_NOBITS, WRITABLE, 0),
        SectionKind::ThreadData => (SHT_PROGBITS, WRITABLE | SHF_TLS, 0),
        SectionKind::ThreadZeros => (SHT_NOBITS, WRITABLE | SHF_TLS, 0),
        SectionKind::Strings => (SHT_PROGBITS, SHF_ALLOC | SHF_MERGE | SHF_STRINGS, 1),
        SectionKind::Constants(size) => (SHT_PROGBITS, SHF_ALLOC | SHF_MERGE, size),
        SectionKind::Debug => (SHT_PROGBITS, 0, 0),
        SectionKind::DebugStrings => (SHT_PROGBITS, SHF_MERGE | SHF_STRINGS, 1),
        _ if is_named(b".init_array") => (SHT_INIT_ARRAY, WRITABLE, 0),
        _ if is_named(b".fini_array") => (SHT_FINI_ARRAY, WRITABLE, 0),
        _ if is_named(b".preinit_array") => (SHT_PREINIT_ARRAY, WRITABLE, 0),
        _ if is_named(b".note.GNU-stack") => (SHT_PROGBITS, 0, 0),
        _ if is_named(b".note") => (SHT_NOTE, SHF_ALLOC, 0),
        SectionKind::ReadOnly => (SHT_PROGBITS, SHF_ALLOC, 0),
        SectionKind::Relocated | SectionKind::Data => (SHT_PROGBITS, WRITABLE, 0),
    }
}

fn relocation_type(mode: Mode, relocation: &Relocation) -> u32 {
    use RelocKind::*;
    let (on_x86_64, on_i686) = match relocation.field {
        FieldKind::Absolute(8) => (R_X86_64_64, R_386_NONE),
        FieldKind::Absolute(_) => (R_X86_64_32, R_386_32),
        FieldKind::Relative(8) => (R_X86_64_PC64, R_386_NONE),
        FieldKind::Relative(_) | FieldKind::Code(Relative) => (R_X86_64_PC32, R_386_PC32),
        FieldKind::Code(Absolute) => (R_X86_64_32S, R_386_32),
        FieldKind::Code(Plt) if matches!(relocation.target, Destination::Location(_)) => (R_X86_64_PC32, R_386_PC32),
        FieldKind::Code(Plt) => (R_X86_64_PLT32, R_386_PLT32),
        FieldKind::Code(Got) => (R_X86_64_GOTPCREL, R_386_GOT32),
        FieldKind::Code(GotRelaxable) => (R_X86_64_GOTPCRELX, R_386_GOT32X),
        FieldKind::Code(GotRelaxableRex) => (R_X86_64_REX_GOTPCRELX, R_386_NONE),
        FieldKind::Code(GotOffset) => (R_X86_64_NONE, R_386_GOTOFF),
        FieldKind::Code(GotBase) => (R_X86_64_NONE, R_386_GOTPC),
        FieldKind::Code(ThreadOffset) => (R_X86_64_TPOFF32, R_386_TLS_LE),
        FieldKind::Code(GotThreadOffset) => (R_X86_64_GOTTPOFF, R_386_TLS_GOTIE),
        FieldKind::Code(AbsoluteGotThreadOffset) => (R_X86_64_NONE, R_386_TLS_IE),
        FieldKind::Code(GeneralDynamic) => (R_X86_64_TLSGD, R_386_TLS_GD),
        FieldKind::Code(LocalDynamic) => (R_X86_64_TLSLD, R_386_TLS_LDM),
        FieldKind::Code(ModuleOffset) => (R_X86_64_DTPOFF32, R_386_TLS_LDO_32),
        FieldKind::Code(SectionOffset) | FieldKind::InImage => unreachable!("only COFF has such offsets"),
    };
    if mode == Mode::X64 { on_x86_64 } else { on_i686 }
}
