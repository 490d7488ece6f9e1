//! A function's stack map: its records, now that its frame has been laid out.

use landfall_x86::{self as x86, FrameAddress, Reg};

use super::records::Entry;
use super::*;

/// Where the selector has put memory that a record speaks of.
#[derive(Clone, Copy)]
pub enum Spot {
    Slot(x86::Slot),
    /// At this offset among the function's arguments.
    Incoming(i32),
    /// At this offset from the stack pointer at depth zero: in an argument area.
    Area(i32),
}

/// A safepoint that has been selected.
pub struct Site {
    pub call: x86::CallId,
    pub record: usize,
    pub objects: Vec<Spot>,
}

/// Registers have DWARF's numbers.
#[derive(Clone, Copy)]
pub enum Whereabouts {
    Constant(i64),
    Direct { register: u16, offset: i32 },
    Indirect { register: u16, offset: i32, size: u16 },
}

pub struct PlacedRecord {
    pub id: u64,
    /// That of the return address.
    pub offset: u32,
    pub locations: Vec<Whereabouts>,
}

pub struct StackMap {
    /// In order of offset.
    pub records: Vec<PlacedRecord>,
}

impl StackMap {
    /// `sites` are in order of call. `None` if there are no safepoints.
    pub fn of(m: &Module, records: &[Record], sites: &[Site], code: &x86::Compiled) -> Option<StackMap> {
        if sites.is_empty() {
            return None;
        }
        let mut placed = Vec::with_capacity(sites.len());
        for call in &code.call_sites {
            let Ok(position) = sites.binary_search_by_key(&call.call, |site| site.call) else { continue };
            let (site, record) = (&sites[position], &records[sites[position].record]);
            let objects: Vec<_> = site.objects.iter().map(|&spot| locate(m, &code.frame, call.depth, spot)).collect();
            let place = |object: u32, offset: i32| (objects[object as usize].0, objects[object as usize].1 + offset);
            let locations = record.entries.iter().map(|&entry| match entry {
                Entry::Constant(number) => Whereabouts::Constant(number),
                Entry::Direct { object, offset } => {
                    let (register, offset) = place(object, offset);
                    Whereabouts::Direct { register, offset }
                }
                Entry::Indirect { object, offset, size } => {
                    let (register, offset) = place(object, offset);
                    Whereabouts::Indirect { register, offset, size }
                }
            });
            placed.push(PlacedRecord { id: record.id, offset: call.end, locations: locations.collect() });
        }
        Some(StackMap { records: placed })
    }
}

/// A register and an offset from it, during a call at this depth.
fn locate(m: &Module, frame: &x86::FrameLayout, depth: i32, spot: Spot) -> (u16, i32) {
    let word = m.target.word_bits() as i32 / 8;
    let FrameAddress { base, offset } = match spot {
        Spot::Slot(slot) => frame.slot(slot),
        // Only i686 has parameters that are built in place.
        Spot::Incoming(offset) if frame.frame_pointer => FrameAddress { base: Reg::RBP, offset: 2 * word + offset },
        Spot::Incoming(offset) => {
            let size = frame.size.expect("a frame without a frame pointer has a fixed size");
            FrameAddress { base: Reg::RSP, offset: size as i32 + word + offset }
        }
        Spot::Area(offset) => FrameAddress { base: Reg::RSP, offset },
    };
    let register = match (m.target.arch, base) {
        (Arch::X86_64, Reg::RSP) => 7,
        (Arch::X86_64, Reg::RBP) => 6,
        _ => base.number().into(),
    };
    (register, if base == Reg::RSP { offset + depth } else { offset })
}
