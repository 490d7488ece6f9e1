//! `.llvm_stackmaps`, in version 3 of LLVM's format.
//!
//! The functions of a comdat have a table of their own in that comdat, so the linker drops the two together.

use rustc_hash::FxHashMap;

use super::code::PlacedFunction;
use super::*;
use crate::gc::{StackMap, Whereabouts};

const VERSION: u32 = 3;
const HEADER_BYTES: u64 = 16;
const FUNCTION_BYTES: u64 = 24;
const DIRECT: u16 = 2;
const INDIRECT: u16 = 3;
const CONSTANT: u16 = 4;
const CONSTANT_INDEX: u16 = 5;

type Mapped<'a> = (Option<Comdat>, &'a PlacedFunction<'a>, &'a StackMap);

pub fn describe(object: &mut Object, functions: &[PlacedFunction]) -> Result<()> {
    let mut mapped: Vec<Mapped> = Vec::new();
    for placed in functions {
        let comdat = || object.sections[placed.start.section].key.comdat;
        mapped.extend(placed.function.stack_map.as_ref().map(|map| (comdat(), placed, map)));
    }
    mapped.sort_by_key(|entry| entry.0);
    mapped.chunk_by(|a, b| a.0 == b.0).try_for_each(|group| write_table(object, group))
}

fn write_table(object: &mut Object, functions: &[Mapped]) -> Result<()> {
    let mut records = Records { word: object.word_bytes().into(), ..Records::default() };
    functions.iter().for_each(|(_, _, map)| records.add(map));
    let header = [VERSION, functions.len() as u32, records.constants.len() as u32, records.count];
    let mut bytes = header.map(u32::to_le_bytes).concat();
    for (_, placed, map) in functions {
        let size = placed.function.code.frame.size.map_or(u64::MAX, u64::from);
        bytes.extend([0, size, map.records.len() as u64].map(u64::to_le_bytes).as_flattened());
    }
    bytes.extend(records.constants.iter().flat_map(|constant| constant.to_le_bytes()));
    bytes.extend(records.bytes);

    // Nothing refers to the section, so the linker must be told to keep it.
    let (comdat, place) = (functions[0].0, object.m[functions[0].1.function.id].place);
    let key = SectionKey { comdat, retained: true, ..SectionKey::named(b".llvm_stackmaps", SectionKind::Relocated) };
    let section = object.section(key);
    let table = object.append(section, &bytes, 8, place)?;
    for (position, (_, placed, _)) in (0..).zip(functions) {
        let (field, kind) = (table.plus(HEADER_BYTES + position * FUNCTION_BYTES), object.word_bytes());
        object.relocate(field, FieldKind::Absolute(kind), Destination::Location(placed.start), 0);
    }
    Ok(())
}

#[derive(Default)]
struct Records {
    word: u16,
    bytes: Vec<u8>,
    count: u32,
    /// Those that do not fit 32 bits, and the position of each.
    constants: Vec<i64>,
    positions: FxHashMap<i64, i32>,
}

impl Records {
    fn add(&mut self, map: &StackMap) {
        for record in &map.records {
            self.count += 1;
            self.bytes.extend(record.id.to_le_bytes());
            self.bytes.extend(record.offset.to_le_bytes());
            self.bytes.extend([0, record.locations.len() as u16].map(u16::to_le_bytes).as_flattened());
            record.locations.iter().for_each(|&location| self.add_location(location));
            // Padding, and an empty list of live registers.
            self.bytes.resize(self.bytes.len().next_multiple_of(8) + 8, 0);
        }
    }

    fn add_location(&mut self, location: Whereabouts) {
        let (kind, size, register, number) = match location {
            Whereabouts::Direct { register, offset } => (DIRECT, self.word, register, offset),
            Whereabouts::Indirect { register, offset, size } => (INDIRECT, size, register, offset),
            Whereabouts::Constant(number) if let Ok(small) = i32::try_from(number) => (CONSTANT, 8, 0, small),
            Whereabouts::Constant(number) => {
                let position = *self.positions.entry(number).or_insert_with(|| {
                    self.constants.push(number);
                    self.constants.len() as i32 - 1
                });
                (CONSTANT_INDEX, 8, 0, position)
            }
        };
        self.bytes.extend([kind, size, register, 0].map(u16::to_le_bytes).as_flattened());
        self.bytes.extend(number.to_le_bytes());
    }
}
