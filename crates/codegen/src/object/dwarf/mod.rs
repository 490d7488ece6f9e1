//! DWARF 5, with a unit for each `DICompileUnit`.
//!
//! A unit holds its functions and globals, and whatever those refer to. Entries are made in the order in which they are
//! first needed, so the bytes do not depend on the ids of nodes.

mod entries;
mod functions;
mod locations;
mod unit;

use gimli::write::{self as dw, EndianVec, RelocateWriter, RelocationTarget, Sections};
use gimli::{LittleEndian, constants::*};
use landfall_x86::RelocKind;
use rustc_hash::{FxHashMap, FxHashSet};

use self::unit::{Entry, Unit};
use super::code::PlacedFunction;
use super::*;
use crate::debug::{Claim, DebugInfo, DebugNode, Operand};

/// What goes in one unit.
struct Contents<'a> {
    node: DebugNode<'a>,
    functions: Vec<(&'a PlacedFunction<'a>, &'a DebugInfo)>,
    /// Each `DIGlobalVariable`, with where its parts are.
    globals: Vec<(DebugNode<'a>, Vec<Claim>)>,
}

pub fn describe(object: &mut Object, functions: &[PlacedFunction]) -> Result<()> {
    let units = contents(object, functions);
    if units.is_empty() {
        return Ok(());
    }
    let (mut dwarf, mut targets) = (dw::Dwarf::new(), Vec::new());
    for contents in units {
        let mut unit = Unit::new(object, contents.node, &mut dwarf, &mut targets);
        functions::describe(&mut unit, &contents.functions);
        contents.globals.iter().for_each(|(variable, claims)| locations::place_global(&mut unit, *variable, claims));
        for label in ["enums", "retainedTypes", "imports"] {
            contents.node.list(label).flatten().for_each(|node| _ = unit.entry(node));
        }
        entries::fill_all(&mut unit);
        unit.finish();
    }
    let mut sections = Sections::new(Output { bytes: EndianVec::new(LittleEndian), relocations: Vec::new() });
    if let Err(error) = dwarf.write(&mut sections) {
        fail!(Place::NOWHERE, "the debug information cannot be written as DWARF: {error}");
    }
    place_sections(object, &sections, &targets)
}

fn contents<'a>(object: &Object<'a>, functions: &'a [PlacedFunction]) -> Vec<Contents<'a>> {
    let m = object.m;
    let listed = m.find_named_metadata("llvm.dbg.cu").map_or(&[][..], |named| &named.nodes);
    let nodes = listed
        .iter()
        .filter_map(|&id| DebugNode::of(m, id))
        .filter(|node| node.word("emissionKind") != Some(b"NoDebug"));
    let mut units: Vec<_> = nodes.map(|node| Contents { node, functions: Vec::new(), globals: Vec::new() }).collect();
    if units.is_empty() {
        return units;
    }
    let positions: FxHashMap<NodeId, usize> =
        units.iter().enumerate().map(|(position, unit)| (unit.node.id, position)).collect();
    for placed in functions {
        if let Some(debug) = placed.function.debug.as_deref()
            && let Some(unit) = DebugNode::of(m, debug.subprogram).and_then(|subprogram| subprogram.node("unit"))
            && let Some(&position) = positions.get(&unit.id)
        {
            units[position].functions.push((placed, debug));
        }
    }

    // A unit lists its globals, even those that are gone, and a global that is left names its descriptions.
    let mut holders = FxHashMap::default();
    for (global, _) in m.globals().filter(|(_, data)| data.variable().is_some() && crate::model::is_emitted(data)) {
        holders.extend(DebugNode::attached(m, global).map(|pair| (pair.id, global)));
    }
    for unit in &mut units {
        let mut positions = FxHashMap::default();
        for pair in unit.node.list("globals").flatten() {
            let (Some(variable), Some(expression)) = (pair.node("var"), pair.node("expr")) else { continue };
            let position = *positions.entry(variable.id).or_insert_with(|| {
                unit.globals.push((variable, Vec::new()));
                unit.globals.len() - 1
            });
            let operand = holders.get(&pair.id).copied().map(Operand::Global);
            unit.globals[position].1.push(Claim { operand, expression: expression.id, is_address: true });
        }
    }
    units
}

#[derive(Clone)]
struct Output {
    bytes: EndianVec<LittleEndian>,
    relocations: Vec<dw::Relocation>,
}

impl RelocateWriter for Output {
    type Writer = EndianVec<LittleEndian>;

    fn writer(&self) -> &Self::Writer {
        &self.bytes
    }

    fn writer_mut(&mut self) -> &mut Self::Writer {
        &mut self.bytes
    }

    fn relocate(&mut self, relocation: dw::Relocation) {
        self.relocations.push(relocation);
    }
}

fn place_sections(object: &mut Object, sections: &Sections<Output>, targets: &[Destination]) -> Result<()> {
    let mut starts = FxHashMap::default();
    sections.for_each(|id, output| -> Result<()> {
        if !output.bytes.slice().is_empty() {
            let has_strings = matches!(id, gimli::SectionId::DebugStr | gimli::SectionId::DebugLineStr);
            let kind = if has_strings { SectionKind::DebugStrings } else { SectionKind::Debug };
            let section = object.section(SectionKey::named(id.name().as_bytes(), kind));
            starts.insert(id, object.append(section, output.bytes.slice(), 1, Place::NOWHERE)?);
        }
        Ok(())
    })?;
    sections.for_each(|id, output| {
        for &dw::Relocation { offset, size, target, addend, .. } in &output.relocations {
            let (at, mut field) = (starts[&id].plus(offset as u64), FieldKind::Absolute(size));
            let target = match target {
                RelocationTarget::Symbol(index) => targets[index],
                RelocationTarget::Section(section) => Destination::Location(starts[&section]),
            };
            // `gimli` relocates only `DW_OP_addr`, but a thread's variable has an offset, which is a plain constant.
            if matches!(target, Destination::Symbol(symbol) if object.symbols[symbol].kind == SymbolKind::ThreadLocal) {
                let constant = if size == 8 { DW_OP_const8u } else { DW_OP_const4u };
                object.write(Location { offset: at.offset - 1, ..at }, &[constant.0]);
                field = FieldKind::Code(RelocKind::ModuleOffset);
            }
            object.relocate(at, field, target, addend);
        }
        Ok(())
    })
}
