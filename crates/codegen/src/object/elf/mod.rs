//! An object as ELF, for either width.
//!
//! Sections are numbered: the groups, then each section followed by its relocations, then the tables. Once sections and
//! symbols have their numbers, the file is written from front to back. C++ has thousands of both, with long names, so
//! a symbol's name is copied once, into the file, and is never hashed or compared.

mod kinds;
mod records;

use std::ops::Range;

use ::object::elf::*;
use landfall_x86::Mode;
use rustc_hash::FxHashMap;
use smallvec::{SmallVec, smallvec};

pub use self::kinds::section_name;
use self::kinds::{relocation_type, section_kind, symbol_kind};
use self::records::{Home, Records, SectionHeader, SymbolEntry};
use super::*;

/// The sections of a comdat, which the linker keeps or drops together.
struct Group {
    signature: SymbolId,
    members: SmallVec<[SectionId; 4]>,
    contents: Range<usize>,
}

/// What the file knows of a section.
#[derive(Clone, Default)]
struct Slot {
    /// Its relocations, if it has any, have the next.
    index: u32,
    /// A relocation names the section, so it has a symbol.
    is_named: bool,
    symbol: u32,
    is_grouped: bool,
    offset: usize,
    relocations: Range<usize>,
}

pub fn write(mut object: Object) -> Result<Vec<u8>> {
    // Without this note, linkers make the stack executable.
    object.section(SectionKey::named(b".note.GNU-stack", SectionKind::ReadOnly));
    let mut groups = groups(&mut object)?;
    if object.model.mode == Mode::I686 {
        store_addends(&mut object);
    }
    File::numbered(&object, &groups).write(&mut groups)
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
        groups.push(Group { signature, members: smallvec![section], contents: 0..0 });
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

/// What an entry of the symbol table stands for.
#[derive(Clone, Copy)]
enum Listed {
    Null,
    SourceFile(Name),
    Section(SectionId),
    Symbol(SymbolId),
}

struct File<'a> {
    object: &'a Object<'a>,
    slots: SecondaryMap<SectionId, Slot>,
    /// The index of the symbol table's section. The other tables follow it.
    symbol_table: u32,
    listed: Vec<Listed>,
    /// How many of those are local.
    locals: u32,
    indices: SecondaryMap<SymbolId, u32>,
}

impl<'a> File<'a> {
    fn numbered(object: &'a Object<'a>, groups: &[Group]) -> File<'a> {
        let mut slots = SecondaryMap::<SectionId, Slot>::with_capacity(object.sections.len());
        let mut next = 1 + groups.len() as u32;
        for (id, section) in object.sections.iter() {
            slots[id].index = next;
            next += 1 + u32::from(!section.relocations.is_empty());
            for relocation in &section.relocations {
                if let Destination::Location(position) = relocation.target {
                    slots[position.section].is_named = true;
                }
            }
        }
        groups.iter().flat_map(|group| &group.members).for_each(|&member| slots[member].is_grouped = true);

        let mut listed = Vec::with_capacity(2 + object.sections.len() + object.symbols.len());
        listed.push(Listed::Null);
        listed.extend(object.m.source_filename.filter(|&name| !object.m[name].contains(&0)).map(Listed::SourceFile));
        for (id, slot) in slots.iter_mut().filter(|(_, slot)| slot.is_named) {
            slot.symbol = listed.len() as u32;
            listed.push(Listed::Section(id));
        }
        let (mut indices, mut locals) = (SecondaryMap::with_capacity(object.symbols.len()), 0);
        for is_local in [true, false] {
            locals = listed.len() as u32;
            for (id, symbol) in object.symbols.iter() {
                if symbol.is_listed && (symbol.binding == Binding::Local) == is_local {
                    indices[id] = listed.len() as u32;
                    listed.push(Listed::Symbol(id));
                }
            }
        }
        File { object, slots, symbol_table: next, listed, locals, indices }
    }

    fn write(mut self, groups: &mut [Group]) -> Result<Vec<u8>> {
        let object = self.object;
        let symbol_names: usize = self.symbols().map(|(name, _)| name.len() + 1).sum();
        let (section_names, names) = self.section_names();
        if u32::try_from(symbol_names + section_names.len()).is_err() {
            fail!(Place::NOWHERE, "the names in an object must take less than 4 GiB");
        }
        let mut out = Records::new(object.model.mode, self.most_bytes() + symbol_names + section_names.len());
        self.write_contents(&mut out, groups);
        let mut tables = self.write_symbols(&mut out);
        let contents = out.part(1, |out| out.append(&section_names));
        tables.push(SectionHeader { name: name_in_table(".shstrtab"), ..SectionHeader::of(SHT_STRTAB, contents) });

        let is_gnu = self.symbols().any(|(_, entry)| entry.info & 0xf == STT_GNU_IFUNC)
            || object.sections.values().any(|section| section.key.retained);
        out.begin_section_headers(self.symbol_table + tables.len() as u32, is_gnu);
        let (name, link) = (name_in_table(".group"), self.symbol_table);
        for group in groups {
            let (info, header) = (self.indices[group.signature], SectionHeader::of(SHT_GROUP, group.contents.clone()));
            out.section_header(SectionHeader { name, link, info, align: 4, entry_size: 4, ..header });
        }
        object.sections.keys().zip(names).for_each(|(id, name)| self.write_section_headers(&mut out, id, name));
        tables.into_iter().for_each(|header| out.section_header(header));
        Ok(out.into_bytes())
    }

    /// Room for all but the names. What is not used is never touched, and so costs nothing.
    fn most_bytes(&self) -> usize {
        let contents = self.object.sections.values().map(|it| it.bytes.len() + 24 * it.relocations.len() + 256);
        contents.sum::<usize>() + 28 * self.listed.len() + 512
    }

    fn relocations_prefix(&self) -> &'static [u8] {
        if self.object.model.mode == Mode::X64 { b".rela" } else { b".rel" }
    }

    /// Their table, and where each section has the name for its relocations. Its own is the end of that.
    fn section_names(&self) -> (Vec<u8>, Vec<u32>) {
        let (mut table, mut offsets) = (FIXED_NAMES.as_bytes().to_vec(), FxHashMap::default());
        let names = self.object.sections.values().map(|section| {
            *offsets.entry(section_name(&section.key)).or_insert_with_key(|name| {
                let offset = table.len() as u32;
                table.extend([self.relocations_prefix(), name, b"\0"].concat());
                offset
            })
        });
        let names = names.collect();
        (table, names)
    }

    fn write_contents(&mut self, out: &mut Records, groups: &mut [Group]) {
        let (object, word) = (self.object, self.object.word_bytes().into());
        for group in groups {
            group.contents = out.part(4, |out| {
                out.u32(GRP_COMDAT);
                for &member in &group.members {
                    out.u32(self.slots[member].index);
                    if !object.sections[member].relocations.is_empty() {
                        out.u32(self.slots[member].index + 1);
                    }
                }
            });
        }
        for (id, section) in object.sections.iter() {
            // A section's place in a relocatable file need not be aligned as its address is.
            self.slots[id].offset = out.part(section.align.min(16) as usize, |out| out.append(&section.bytes)).start;
            if section.relocations.is_empty() {
                continue;
            }
            self.slots[id].relocations = out.part(word, |out| {
                for relocation in &section.relocations {
                    let symbol = match relocation.target {
                        Destination::Symbol(symbol) => self.indices[symbol],
                        Destination::Location(position) => self.slots[position.section].symbol,
                    };
                    let kind = relocation_type(object.model.mode, relocation);
                    out.relocation(relocation.offset, symbol, kind, relocation.whole_addend());
                }
            });
        }
    }

    /// Writes the symbol table and those that it needs, and returns their headers.
    fn write_symbols(&self, out: &mut Records) -> Vec<SectionHeader> {
        let (word, mut next_name) = (self.object.word_bytes(), 1);
        let entries = out.part(word.into(), |out| {
            for (name, entry) in self.symbols() {
                let (offset, size) = if name.is_empty() { (0, 0) } else { (next_name, name.len() as u32 + 1) };
                out.symbol(offset, entry);
                next_name += size;
            }
        });
        let names = out.part(1, |out| {
            out.append(b"\0");
            for (name, _) in self.symbols().filter(|(name, _)| !name.is_empty()) {
                out.append(name);
                out.append(b"\0");
            }
        });
        let mut headers = vec![
            SectionHeader {
                name: name_in_table(".symtab"),
                link: self.symbol_table + 1,
                info: self.locals,
                align: word.into(),
                entry_size: 8 + 2 * word,
                ..SectionHeader::of(SHT_SYMTAB, entries)
            },
            SectionHeader { name: name_in_table(".strtab"), ..SectionHeader::of(SHT_STRTAB, names) },
        ];
        if self.symbol_table > SHN_LORESERVE.into() {
            let indices = out.part(4, |out| self.symbols().for_each(|(_, entry)| out.u32(entry.home.long_index())));
            let (name, header) = (name_in_table(".symtab_shndx"), SectionHeader::of(SHT_SYMTAB_SHNDX, indices));
            headers.push(SectionHeader { name, link: self.symbol_table, align: 4, entry_size: 4, ..header });
        }
        headers
    }

    /// The name and the entry of each symbol in the table.
    fn symbols(&self) -> impl Iterator<Item = (&'a [u8], SymbolEntry)> {
        self.listed.iter().map(|&listed| self.describe(listed))
    }

    #[inline]
    fn describe(&self, listed: Listed) -> (&'a [u8], SymbolEntry) {
        let blank = SymbolEntry { home: Home::Special(SHN_UNDEF), info: 0, other: 0, value: 0, size: 0 };
        let home_in = |section: SectionId| Home::Section(self.slots[section].index);
        match listed {
            Listed::Null => (b"", blank),
            Listed::SourceFile(name) => {
                (&self.object.m[name], SymbolEntry { home: Home::Special(SHN_ABS), info: STT_FILE, ..blank })
            }
            Listed::Section(id) => (b"", SymbolEntry { home: home_in(id), info: STT_SECTION, ..blank }),
            Listed::Symbol(id) => {
                let symbol = &self.object.symbols[id];
                let (home, value) = match symbol.definition {
                    Definition::Elsewhere => (Home::Special(SHN_UNDEF), 0),
                    Definition::At(position) => (home_in(position.section), position.offset),
                    Definition::Common(align) => (Home::Special(SHN_COMMON), align),
                    Definition::Absolute(value) => (Home::Special(SHN_ABS), value),
                };
                let (info, other) = symbol_kind(symbol);
                (&symbol.name, SymbolEntry { home, info, other, value, size: symbol.size })
            }
        }
    }

    fn write_section_headers(&self, out: &mut Records, id: SectionId, relocations_name: u32) {
        let (section, slot) = (&self.object.sections[id], &self.slots[id]);
        let (kind, flags, entry_size) = section_kind(&section.key);
        let grouped = if slot.is_grouped { SHF_GROUP } else { 0 };
        out.section_header(SectionHeader {
            name: relocations_name + self.relocations_prefix().len() as u32,
            flags: flags | grouped | if section.key.retained { SHF_GNU_RETAIN } else { 0 },
            align: section.align,
            entry_size,
            ..SectionHeader::of(kind, slot.offset..slot.offset + section.size as usize)
        });
        if !section.relocations.is_empty() {
            let word = self.object.word_bytes();
            let (kind, entry_size) = if word == 8 { (SHT_RELA, 3 * word) } else { (SHT_REL, 2 * word) };
            out.section_header(SectionHeader {
                name: relocations_name,
                flags: SHF_INFO_LINK | grouped,
                link: self.symbol_table,
                info: slot.index,
                align: word.into(),
                entry_size,
                ..SectionHeader::of(kind, slot.relocations.clone())
            });
        }
    }
}

/// How the table of sections' names begins.
const FIXED_NAMES: &str = "\0.group\0.symtab\0.strtab\0.shstrtab\0.symtab_shndx\0";

fn name_in_table(name: &str) -> u32 {
    FIXED_NAMES.find(name).expect("it is one of the fixed names") as u32
}
