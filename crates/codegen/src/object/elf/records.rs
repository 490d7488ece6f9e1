//! The bytes of ELF's records, at either width.

use std::ops::Range;

use ::object::elf::*;
use landfall_x86::Mode;

#[derive(Default)]
pub struct SectionHeader {
    pub name: u32,
    pub kind: u32,
    pub flags: u32,
    /// Its place in the file. A section of zeros takes no room there.
    pub contents: Range<usize>,
    pub link: u32,
    pub info: u32,
    pub align: u64,
    pub entry_size: u8,
}

impl SectionHeader {
    pub fn of(kind: u32, contents: Range<usize>) -> SectionHeader {
        SectionHeader { kind, contents, align: 1, ..Default::default() }
    }
}

#[derive(Clone, Copy)]
pub struct SymbolEntry {
    pub home: Home,
    pub info: u8,
    pub other: u8,
    pub value: u64,
    pub size: u64,
}

/// A section's index, or one of the numbers that stand in for one. Most fields have only 16 bits for it.
#[derive(Clone, Copy)]
pub enum Home {
    Section(u32),
    Special(u16),
}

impl Home {
    fn short_index(self) -> u16 {
        match self {
            Home::Section(index) if index >= SHN_LORESERVE.into() => SHN_XINDEX,
            Home::Section(index) => index as u16,
            Home::Special(number) => number,
        }
    }

    /// The index if it does not fit such a field, and otherwise zero.
    pub fn long_index(self) -> u32 {
        match self {
            Home::Section(index) if index >= SHN_LORESERVE.into() => index,
            _ => 0,
        }
    }
}

/// A file that is being written.
pub struct Records {
    bytes: Vec<u8>,
    mode: Mode,
}

impl Records {
    /// Leaves room for the file's header.
    pub fn new(mode: Mode, capacity: usize) -> Records {
        let mut records = Records { bytes: Vec::with_capacity(capacity), mode };
        records.bytes.resize(records.header_sizes().0.into(), 0);
        records
    }

    pub fn into_bytes(self) -> Vec<u8> {
        self.bytes
    }

    /// The size of the file's header, and of a section's.
    fn header_sizes(&self) -> (u16, u16) {
        if self.mode == Mode::X64 { (64, 64) } else { (52, 40) }
    }

    /// Pads the file to a power of two, and returns where it has what `write` then adds.
    pub fn part(&mut self, align: usize, write: impl FnOnce(&mut Records)) -> Range<usize> {
        let start = self.bytes.len().next_multiple_of(align);
        self.bytes.resize(start, 0);
        write(self);
        start..self.bytes.len()
    }

    #[inline]
    pub fn append(&mut self, bytes: &[u8]) {
        self.bytes.extend_from_slice(bytes);
    }

    #[inline]
    fn u16(&mut self, number: u16) {
        self.append(&number.to_le_bytes());
    }

    #[inline]
    pub fn u32(&mut self, number: u32) {
        self.append(&number.to_le_bytes());
    }

    #[inline]
    fn word(&mut self, number: u64) {
        if self.mode == Mode::X64 { self.append(&number.to_le_bytes()) } else { self.u32(number as u32) }
    }

    /// On i686 the addend is left out.
    #[inline]
    pub fn relocation(&mut self, offset: u32, symbol: u32, kind: u32, addend: i64) {
        self.word(offset.into());
        if self.mode == Mode::X64 {
            self.word(u64::from(symbol) << 32 | u64::from(kind));
            self.word(addend as u64);
        } else {
            self.u32(symbol << 8 | kind);
        }
    }

    pub fn symbol(&mut self, name: u32, SymbolEntry { home, info, other, value, size }: SymbolEntry) {
        let [low, high] = home.short_index().to_le_bytes();
        self.u32(name);
        if self.mode == Mode::X64 {
            self.append(&[info, other, low, high]);
        }
        self.word(value);
        self.word(size);
        if self.mode == Mode::I686 {
            self.append(&[info, other, low, high]);
        }
    }

    /// Fills in the file's header, and writes the null section's. `count` includes that one, and the last section is
    /// the table of their names.
    pub fn begin_section_headers(&mut self, count: u32, is_gnu: bool) {
        // What does not fit the file's header is in the null section's.
        let (long_count, names) = (Home::Section(count).long_index(), Home::Section(count - 1));
        let null = SectionHeader { contents: 0..long_count as usize, link: names.long_index(), ..Default::default() };
        let start = self.part(8, |records| records.section_header(null)).start;

        let (class, machine) = if self.mode == Mode::X64 { (ELFCLASS64, EM_X86_64) } else { (ELFCLASS32, EM_386) };
        let (own_size, section_size) = self.header_sizes();
        let mut header = Records { bytes: ELFMAG.to_vec(), mode: self.mode };
        header.append(&[class, ELFDATA2LSB, EV_CURRENT, if is_gnu { ELFOSABI_GNU } else { ELFOSABI_NONE }]);
        header.append(&[0; 8]);
        header.u16(ET_REL);
        header.u16(machine);
        header.u32(EV_CURRENT.into());
        // There is no entry point, and there are no segments and no flags.
        [0, 0, start as u64].into_iter().for_each(|field| header.word(field));
        header.u32(0);
        let short_count = if long_count == 0 { count as u16 } else { 0 };
        [own_size, 0, 0, section_size, short_count, names.short_index()]
            .into_iter()
            .for_each(|field| header.u16(field));
        self.bytes[..own_size.into()].copy_from_slice(&header.bytes);
    }

    pub fn section_header(&mut self, header: SectionHeader) {
        self.u32(header.name);
        self.u32(header.kind);
        self.word(header.flags.into());
        // It has no address yet.
        self.word(0);
        self.word(header.contents.start as u64);
        self.word(header.contents.len() as u64);
        self.u32(header.link);
        self.u32(header.info);
        self.word(header.align);
        self.word(header.entry_size.into());
    }
}
