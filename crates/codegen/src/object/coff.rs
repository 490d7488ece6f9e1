//! An object as COFF, for either width.
//!
//! One section of a comdat leads it, and is known by the symbol that follows its own. The others are associated with
//! it.

use ::object::pe::*;
use ::object::write::coff::{self, AuxSymbolSection, AuxSymbolWeak, FileHeader, SectionHeader, Writer};
use landfall_x86::{Mode, RelocKind};

use super::*;

/// Greater numbers have special meanings.
const MAX_SECTIONS: usize = 65_279;
const MAX_ALIGN: u64 = 8192;

/// An entry of the symbol table.
#[derive(Clone, Copy)]
enum Entry {
    Features,
    Section(SectionId),
    Symbol(SymbolId),
    /// What a weak symbol is if no other object defines it. The weak symbol itself comes next.
    Default(SymbolId),
    Weak(SymbolId),
}

/// The symbol table, and what it says of comdats.
#[derive(Default)]
struct Table {
    entries: Vec<Entry>,
    count: u32,
    sections: SecondaryMap<SectionId, u32>,
    symbols: SecondaryMap<SymbolId, u32>,
    /// By comdat: the symbol that it is known by, and the section of that symbol.
    leaders: SecondaryMap<Comdat, Option<(SymbolId, SectionId)>>,
}

pub fn write(mut object: Object) -> Result<Vec<u8>> {
    microsoft::add_directives(&mut object)?;
    object.safe_handlers.sort_unstable_by_key(|handler| handler.index());
    object.safe_handlers.dedup();
    let safe_list = (!object.safe_handlers.is_empty())
        .then(|| object.section(SectionKey::named(b".sxdata", SectionKind::ReadOnly)));
    if object.sections.len() > MAX_SECTIONS {
        fail!(Place::NOWHERE, "a COFF object may have at most {MAX_SECTIONS} sections");
    }
    let table = Table::of(&object);
    if let Some(section) = safe_list {
        let indices: Vec<_> =
            object.safe_handlers.iter().flat_map(|&handler| table.symbols[handler].to_le_bytes()).collect();
        object.append(section, &indices, 4, Place::NOWHERE)?;
    }
    store_addends(&mut object)?;
    Ok(serialize(&object, &table))
}

impl Table {
    fn of(object: &Object) -> Table {
        let mut table = Table::default();
        table.find_leaders(object);
        table.add(Entry::Features);
        for (id, section) in object.sections.iter() {
            table.sections[id] = table.add(Entry::Section(id));
            if let Some((leader, _)) = table.leader(section).filter(|leader| leader.1 == id) {
                table.symbols[leader] = table.add(Entry::Symbol(leader));
            }
        }
        for (id, symbol) in object.symbols.iter() {
            if !symbol.is_listed || table.symbols[id] != 0 {
                continue;
            }
            let section = object.position(Destination::Symbol(id)).map(|at| &object.sections[at.section]);
            table.symbols[id] =
                if symbol.binding == Binding::Weak && section.is_none_or(|section| section.key.comdat.is_none()) {
                    table.add(Entry::Default(id));
                    table.add(Entry::Weak(id))
                } else {
                    table.add(Entry::Symbol(id))
                };
        }
        table
    }

    /// A comdat is led by its namesake, or failing that by its first member that other objects can see.
    fn find_leaders(&mut self, object: &Object) {
        let m = object.m;
        for (global, data) in m.globals() {
            let Some(at) = object.position(Destination::Symbol(global.into())) else { continue };
            let Some(comdat) = object.sections[at.section].key.comdat else { continue };
            let is_namesake = m.comdats.get(comdat).is_some_and(|comdat| data.name == Identifier::Named(comdat.name));
            if is_namesake || (self.leaders[comdat].is_none() && !data.linkage.is_local()) {
                self.leaders[comdat] = Some((global.into(), at.section));
            }
        }
    }

    fn leader(&self, section: &Section) -> Option<(SymbolId, SectionId)> {
        self.leaders[section.key.comdat?]
    }

    fn add(&mut self, entry: Entry) -> u32 {
        let index = self.count;
        self.count += 1 + u32::from(matches!(entry, Entry::Section(_) | Entry::Weak(_)));
        self.entries.push(entry);
        index
    }
}

/// A relocation's addend is in the field that it fills. A distance counts from the end of that.
fn store_addends(object: &mut Object) -> Result<()> {
    let mode = object.model.mode;
    for section in object.sections.values_mut() {
        if section.align > MAX_ALIGN {
            fail!(Place::NOWHERE, "in a COFF object nothing may be aligned to more than {MAX_ALIGN} bytes");
        }
        for relocation in &section.relocations {
            let (length, bias) = match relocation.field {
                FieldKind::Relative(8) => fail!(Place::NOWHERE, "a COFF object cannot hold a distance in 8 bytes"),
                FieldKind::Absolute(bytes) => (bytes.into(), 0),
                _ => (4, if relocation_type(mode, relocation.field).1 { 4 } else { 0 }),
            };
            let addend = relocation.whole_addend().wrapping_add(bias).to_le_bytes();
            section.bytes[relocation.offset as usize..][..length].copy_from_slice(&addend[..length]);
        }
    }
    Ok(())
}

/// The type, and whether it is relative to its field.
fn relocation_type(mode: Mode, field: FieldKind) -> (u16, bool) {
    let (on_x86_64, on_i686) = match field {
        FieldKind::Absolute(8) => (IMAGE_REL_AMD64_ADDR64, IMAGE_REL_I386_ABSOLUTE),
        FieldKind::Absolute(_) | FieldKind::Code(RelocKind::Absolute) => (IMAGE_REL_AMD64_ADDR32, IMAGE_REL_I386_DIR32),
        FieldKind::InImage => (IMAGE_REL_AMD64_ADDR32NB, IMAGE_REL_I386_DIR32NB),
        FieldKind::Code(RelocKind::SectionOffset) => (IMAGE_REL_AMD64_SECREL, IMAGE_REL_I386_SECREL),
        FieldKind::Relative(_) | FieldKind::Code(_) => (IMAGE_REL_AMD64_REL32, IMAGE_REL_I386_REL32),
    };
    (if mode == Mode::X64 { on_x86_64 } else { on_i686 }, on_x86_64 == IMAGE_REL_AMD64_REL32)
}

fn serialize(object: &Object, table: &Table) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut writer = Writer::new(&mut bytes);
    writer.reserve_file_header();
    writer.reserve_section_headers(object.sections.len() as u16);
    let headers: Vec<_> =
        object.sections.values().map(|section| reserve_section(&mut writer, section, table)).collect();
    let name = |entry: &Entry| match *entry {
        Entry::Features => b"@feat.00".into(),
        Entry::Section(section) => headers[section.index()].name,
        Entry::Symbol(symbol) | Entry::Weak(symbol) => writer.add_name(&object.symbols[symbol].name),
        Entry::Default(_) => b".default".into(),
    };
    let names: Vec<coff::Name> = table.entries.iter().map(name).collect();
    writer.reserve_symbol_indices(table.count);
    writer.reserve_symtab_strtab();

    let machine = if object.model.mode == Mode::X64 { IMAGE_FILE_MACHINE_AMD64 } else { IMAGE_FILE_MACHINE_I386 };
    writer.write_file_header(FileHeader { machine, ..FileHeader::default() }).expect("a vector can grow");
    headers.iter().for_each(|header| writer.write_section_header(header.clone()));
    for section in object.sections.values() {
        writer.write_section(&section.bytes);
        writer.write_relocations_count(section.relocations.len());
        for relocation in &section.relocations {
            let symbol = match relocation.target {
                Destination::Symbol(symbol) => table.symbols[symbol],
                Destination::Location(at) => table.sections[at.section],
            };
            let (typ, _) = relocation_type(object.model.mode, relocation.field);
            writer.write_relocation(coff::Relocation { virtual_address: relocation.offset, symbol, typ });
        }
    }
    table.entries.iter().zip(names).for_each(|(&entry, name)| write_entry(&mut writer, object, table, entry, name));
    writer.write_strtab();
    bytes
}

fn reserve_section<'a>(writer: &mut Writer<'a>, section: &'a Section, table: &Table) -> SectionHeader {
    const READ_ONLY: u32 = IMAGE_SCN_CNT_INITIALIZED_DATA | IMAGE_SCN_MEM_READ;
    let (usual, flags): (&[u8], _) = match section.key.contents {
        _ if *section.key.name == *b".drectve" => (b"", IMAGE_SCN_LNK_INFO | IMAGE_SCN_LNK_REMOVE),
        _ if *section.key.name == *b".sxdata" => (b"", IMAGE_SCN_LNK_INFO),
        SectionKind::Code => (b".text", IMAGE_SCN_CNT_CODE | IMAGE_SCN_MEM_EXECUTE | IMAGE_SCN_MEM_READ),
        SectionKind::Data => (b".data", READ_ONLY | IMAGE_SCN_MEM_WRITE),
        SectionKind::Zeros => (b".bss", IMAGE_SCN_CNT_UNINITIALIZED_DATA | IMAGE_SCN_MEM_READ | IMAGE_SCN_MEM_WRITE),
        SectionKind::ThreadData | SectionKind::ThreadZeros => (b".tls$", READ_ONLY | IMAGE_SCN_MEM_WRITE),
        _ => (b".rdata", READ_ONLY),
    };
    let grouped = if table.leader(section).is_some() { IMAGE_SCN_LNK_COMDAT } else { 0 };
    let overflows = if section.relocations.len() > 0xffff { IMAGE_SCN_LNK_NRELOC_OVFL } else { 0 };
    SectionHeader {
        name: writer.add_name(if section.key.name.is_empty() { usual } else { &section.key.name }),
        size_of_raw_data: section.size as u32,
        pointer_to_raw_data: writer.reserve_section(section.bytes.len()),
        pointer_to_relocations: writer.reserve_relocations(section.relocations.len()),
        number_of_relocations: section.relocations.len() as u32,
        characteristics: flags | grouped | overflows | (IMAGE_SCN_ALIGN_1BYTES * (1 + section.align.ilog2())),
        ..SectionHeader::default()
    }
}

fn number(section: SectionId) -> u16 {
    section.index() as u16 + 1
}

fn write_entry(writer: &mut Writer, object: &Object, table: &Table, entry: Entry, name: coff::Name) {
    const ABSOLUTE: u16 = IMAGE_SYM_ABSOLUTE as u16;
    let local = coff::Symbol { name, storage_class: IMAGE_SYM_CLASS_STATIC, ..coff::Symbol::default() };
    match entry {
        // On i686 the lowest bit says that every exception handler is listed in `.sxdata`.
        Entry::Features => {
            writer.write_symbol(coff::Symbol {
                value: (object.model.mode == Mode::I686).into(),
                section_number: ABSOLUTE,
                ..local
            });
        }
        Entry::Section(id) => {
            writer.write_symbol(coff::Symbol { section_number: number(id), number_of_aux_symbols: 1, ..local });
            writer.write_aux_section(section_details(object, table, id));
        }
        Entry::Weak(id) => {
            writer.write_symbol(coff::Symbol {
                storage_class: IMAGE_SYM_CLASS_WEAK_EXTERNAL,
                number_of_aux_symbols: 1,
                ..local
            });
            let weak_default_sym_index = table.symbols[id] - 1;
            writer.write_aux_weak_external(AuxSymbolWeak {
                weak_default_sym_index,
                weak_search_type: IMAGE_WEAK_EXTERN_SEARCH_ALIAS,
            });
        }
        Entry::Symbol(id) | Entry::Default(id) => {
            let (symbol, is_default) = (&object.symbols[id], matches!(entry, Entry::Default(_)));
            let (section_number, value) = match symbol.definition {
                Definition::Elsewhere => (if is_default { ABSOLUTE } else { 0 }, 0),
                Definition::At(at) => (number(at.section), at.offset),
                Definition::Common(align) => (0, symbol.size.max(align)),
                Definition::Absolute(value) => (ABSOLUTE, value),
            };
            let typ =
                if symbol.kind == SymbolKind::Function { IMAGE_SYM_DTYPE_FUNCTION << IMAGE_SYM_DTYPE_SHIFT } else { 0 };
            let storage_class = if is_default || symbol.binding == Binding::Local {
                local.storage_class
            } else {
                IMAGE_SYM_CLASS_EXTERNAL
            };
            writer.write_symbol(coff::Symbol { value: value as u32, section_number, typ, storage_class, ..local });
        }
    }
}

fn section_details(object: &Object, table: &Table, id: SectionId) -> AuxSymbolSection {
    let section = &object.sections[id];
    let stated = section.key.comdat.and_then(|comdat| object.m.comdats.get(comdat)).map(|comdat| comdat.selection);
    let (selection, associate) = match (table.leader(section), stated) {
        (None, _) => (0, 0),
        (Some((_, leading)), _) if leading != id => (IMAGE_COMDAT_SELECT_ASSOCIATIVE, number(leading)),
        (_, None | Some(Selection::Any)) => (IMAGE_COMDAT_SELECT_ANY, 0),
        (_, Some(Selection::ExactMatch)) => (IMAGE_COMDAT_SELECT_EXACT_MATCH, 0),
        (_, Some(Selection::Largest)) => (IMAGE_COMDAT_SELECT_LARGEST, 0),
        (_, Some(Selection::NoDeduplicate)) => (IMAGE_COMDAT_SELECT_NODUPLICATES, 0),
        (_, Some(Selection::SameSize)) => (IMAGE_COMDAT_SELECT_SAME_SIZE, 0),
    };
    AuxSymbolSection {
        length: section.size as u32,
        number_of_relocations: section.relocations.len() as u32,
        number: associate.into(),
        selection,
        ..AuxSymbolSection::default()
    }
}
