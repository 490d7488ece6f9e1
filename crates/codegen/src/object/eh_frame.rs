//! `.eh_frame`, which says how to unwind each function, and `.gcc_except_table`, which says what it catches.
//!
//! Both refer to other symbols only by their distance from a pointer in `.data.rel.ro`, so the loader never has to
//! write to them.

use landfall_x86::unwind;
use rustc_hash::FxHashMap;

use super::code::PlacedFunction;
use super::*;
use crate::handlers::{ExceptionTable, INDIRECT, RELATIVE, write_sleb128};

struct Writer<'o, 'a> {
    object: &'o mut Object<'a>,
    section: SectionId,
    /// By personality: the entry with what its functions have in common.
    common_entries: FxHashMap<Option<Value>, Location>,
    /// Where the address of each personality and type is.
    pointers: FxHashMap<Value, Location>,
    /// The entry being built.
    entry: Vec<u8>,
}

pub fn describe(object: &mut Object, functions: &[PlacedFunction]) -> Result<()> {
    if functions.is_empty() {
        return Ok(());
    }
    let section = object.section(SectionKey::named(b".eh_frame", SectionKind::ReadOnly));
    let (common_entries, pointers, entry) = Default::default();
    let mut writer = Writer { object, section, common_entries, pointers, entry };
    functions.iter().try_for_each(|function| writer.describe_function(function))
}

impl Writer<'_, '_> {
    fn describe_function(&mut self, &PlacedFunction { function, start }: &PlacedFunction) -> Result<()> {
        const CODE_FIELD: u32 = 8;
        const TABLE_FIELD: u32 = 17;
        let place = self.object.m[function.id].place;
        let common = self.common_entry(function.exceptions.as_ref().map(|table| table.personality), place)?;
        let distance = self.object.sections[self.section].size + 4 - common.offset;
        self.entry.extend([0, distance as u32, 0, function.code.code_size].map(u32::to_le_bytes).as_flattened());
        self.entry.extend(if function.exceptions.is_some() { &[4, 0, 0, 0, 0][..] } else { &[0] });
        unwind::write_instructions(self.object.model.mode, &function.code.unwind, &mut self.entry);
        let entry = self.finish_entry(place)?;
        self.refer(entry.plus(CODE_FIELD), start);
        if let Some(table) = &function.exceptions {
            let table = self.place_table(table, place)?;
            self.refer(entry.plus(TABLE_FIELD), table);
        }
        Ok(())
    }

    fn common_entry(&mut self, personality: Option<Value>, place: Place) -> Result<Location> {
        const VERSION: u8 = 1;
        if let Some(&position) = self.common_entries.get(&personality) {
            return Ok(position);
        }
        let mode = self.object.model.mode;
        self.entry.extend([0, 0, 0, 0, 0, 0, 0, 0, VERSION]);
        self.entry.extend(if personality.is_some() { &b"zPLR\0"[..] } else { b"zR\0" });
        self.entry.push(1);
        write_sleb128(&mut self.entry, -i64::from(self.object.word_bytes()));
        self.entry.push(unwind::return_address_column(mode));
        let personality_field = self.entry.len() as u32 + 2;
        self.entry.extend(if personality.is_some() {
            &[7, INDIRECT, 0, 0, 0, 0, RELATIVE, RELATIVE][..]
        } else {
            &[1, RELATIVE]
        });
        self.entry.extend(unwind::initial_instructions(mode));
        let entry = self.finish_entry(place)?;
        if let Some(personality) = personality {
            let pointer = self.pointer_to(personality, place)?;
            self.refer(entry.plus(personality_field), pointer);
        }
        self.common_entries.insert(personality, entry);
        Ok(entry)
    }

    /// Pads the entry with instructions that do nothing, fills in its length, and appends it.
    fn finish_entry(&mut self, place: Place) -> Result<Location> {
        let word = self.object.word_bytes();
        let length = self.entry.len().next_multiple_of(word.into());
        self.entry.resize(length, 0);
        self.entry[..4].copy_from_slice(&(length as u32 - 4).to_le_bytes());
        let position = self.object.append(self.section, &self.entry, word.into(), place);
        self.entry.clear();
        position
    }

    fn place_table(&mut self, table: &ExceptionTable, place: Place) -> Result<Location> {
        let section = self.object.section(SectionKey::named(b".gcc_except_table", SectionKind::ReadOnly));
        let start = self.object.append(section, &table.bytes, 1, place)?;
        for &(offset, ty) in &table.types {
            let pointer = self.pointer_to(ty, place)?;
            self.refer(start.plus(offset), pointer);
        }
        Ok(start)
    }

    fn pointer_to(&mut self, constant: Value, place: Place) -> Result<Location> {
        if let Some(&position) = self.pointers.get(&constant) {
            return Ok(position);
        }
        if !constant.is_constant() || self.object.m.constant_type(constant) != Type::PTR {
            fail!(place, "a personality, and the type that a `landingpad` catches, must be constant pointers");
        }
        let (section, word) =
            (self.object.section(SectionKey::usual(SectionKind::Relocated)), self.object.word_bytes().into());
        let position = self.object.reserve(section, word, word, place)?;
        initializer::write(self.object, position, constant, place)?;
        self.pointers.insert(constant, position);
        Ok(position)
    }

    fn refer(&mut self, field: Location, to: Location) {
        self.object.relocate(field, FieldKind::Relative(4), Destination::Location(to), 0);
    }
}
