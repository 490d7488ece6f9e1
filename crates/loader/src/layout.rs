//! Where each part of an object goes, as an offset from the start of its image.
//!
//! Sections of one name lie together, as a linker would put them, and constructors are in order of priority.

use std::ops::Range;

use object::elf::{SHF_ALLOC, SHF_EXECINSTR, SHF_TLS, SHF_WRITE};
use object::{LittleEndian, Object, ObjectSection, ObjectSymbol, SymbolIndex};
use rustc_hash::FxHashMap;

use crate::{Elf, Error};

const PAGE: usize = 4096;
const STUB_BYTES: usize = 16;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Segment {
    Code,
    ReadOnly,
    Writable,
    /// What each thread's variables begin as.
    ThreadLocal,
}

/// The words that a symbol has in the image's table.
#[derive(Clone, Copy)]
pub enum Slot {
    Address,
    /// Where its stub jumps.
    Jump,
    /// What `__tls_get_addr` is asked for the variable, and for the start of its block.
    Variable,
    Block,
}

const SLOTS_BYTES: usize = 4 * size_of::<usize>();

#[derive(Default)]
pub struct Layout<'a> {
    pub size: usize,
    pub align: usize,
    pub segments: [Range<usize>; 4],
    /// By section, if it is loaded.
    pub sections: Vec<Option<usize>>,
    pub names: FxHashMap<&'a [u8], Range<usize>>,
    /// The symbols that leave it to the linker to find them room.
    pub commons: FxHashMap<SymbolIndex, usize>,
    /// What a thread's block is aligned to.
    pub thread_align: usize,
    stubs: usize,
    slots: usize,
}

impl<'a> Layout<'a> {
    pub fn of(elf: &Elf<'a>) -> Result<Layout<'a>, Error> {
        let mut loaded = Vec::new();
        for section in elf.sections() {
            if let Some(segment) = segment_of(section.elf_section_header().sh_flags.get(LittleEndian) as u32) {
                loaded.push((segment, without_priority(section.name_bytes()?), section));
            }
        }
        loaded.sort_by_key(|entry| (entry.0, entry.1));

        let symbol_count = elf.elf_symbol_table().len();
        let sections = vec![None; elf.elf_section_table().len()];
        let mut layout = Layout { align: PAGE, thread_align: 1, sections, ..Layout::default() };
        for segment in [Segment::Code, Segment::ReadOnly, Segment::Writable, Segment::ThreadLocal] {
            let members = || loaded.iter().filter(|entry| entry.0 == segment);
            let align = members().map(|entry| entry.2.align() as usize).fold(1, usize::max);
            let start = layout.reserve(0, align.max(PAGE));
            for (_, (name, _), section) in members() {
                // The unwinder reads until it meets an entry of length zero.
                let size = section.size() as usize + if *name == b".eh_frame" { 4 } else { 0 };
                let offset = layout.reserve(size, section.align() as usize);
                layout.sections[section.index().0] = Some(offset);
                layout.names.entry(name).or_insert(offset..offset).end = offset + size;
            }
            match segment {
                Segment::Code => layout.stubs = layout.reserve(symbol_count * STUB_BYTES, STUB_BYTES),
                Segment::ReadOnly => {}
                Segment::Writable => {
                    layout.slots = layout.reserve(symbol_count * SLOTS_BYTES, SLOTS_BYTES);
                    for symbol in elf.symbols().filter(ObjectSymbol::is_common) {
                        let align = symbol.elf_symbol().st_value.get(LittleEndian);
                        let offset = layout.reserve(symbol.size() as usize, align as usize);
                        layout.commons.insert(symbol.index(), offset);
                    }
                }
                Segment::ThreadLocal => layout.thread_align = align,
            }
            layout.segments[segment as usize] = start..layout.size;
        }
        Ok(layout)
    }

    fn reserve(&mut self, size: usize, align: usize) -> usize {
        let offset = self.size.next_multiple_of(align.max(1));
        (self.size, self.align) = (offset + size, self.align.max(align));
        offset
    }

    /// Room for a jump to a symbol that may be too far to call.
    pub fn stub(&self, symbol: SymbolIndex) -> usize {
        self.stubs + symbol.0 * STUB_BYTES
    }

    pub fn slot(&self, symbol: SymbolIndex, slot: Slot) -> usize {
        self.slots + symbol.0 * SLOTS_BYTES + slot as usize * size_of::<usize>()
    }
}

fn segment_of(flags: u32) -> Option<Segment> {
    let kinds = [
        (SHF_TLS, Segment::ThreadLocal),
        (SHF_EXECINSTR, Segment::Code),
        (SHF_WRITE, Segment::Writable),
        (SHF_ALLOC, Segment::ReadOnly),
    ];
    kinds.into_iter().find(|kind| flags & kind.0 != 0).map(|kind| kind.1)
}

/// A section's name, and its rank among those of that name.
fn without_priority(name: &[u8]) -> (&[u8], u32) {
    let ranked = [&b".init_array"[..], b".fini_array"].into_iter().find_map(|list| {
        Some((list, str::from_utf8(name.strip_prefix(list)?.strip_prefix(b".")?).ok()?.parse().ok()?))
    });
    ranked.unwrap_or((name, u32::MAX))
}
