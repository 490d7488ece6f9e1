//! Placing the code of functions, and relocating it.

use landfall_x86::{self as x86, RelocKind};

use super::*;

/// Decoders fetch this many bytes at a time.
const FUNCTION_ALIGN: u64 = 16;

pub struct PlacedFunction<'f> {
    pub function: &'f CompiledFunction,
    /// Where its first instruction is.
    pub start: Location,
}

pub fn place<'f>(object: &mut Object, functions: &[&'f CompiledFunction]) -> Result<Vec<PlacedFunction<'f>>> {
    let is_wanted = wanted(object.m, functions);
    let functions = functions.iter().filter(|function| is_wanted[function.id]);
    let functions: Vec<_> = functions.map(|&it| (it, object.section_for(it.id, SectionKind::Code))).collect();
    make_room(object, &functions);
    let place =
        |(function, section)| Ok(PlacedFunction { function, start: place_function(object, function, section)? });
    functions.into_iter().map(place).collect()
}

/// A section that grew by steps would leave its own size in garbage.
fn make_room(object: &mut Object, functions: &[(&CompiledFunction, SectionId)]) {
    let mut needs = vec![(0, 0); object.sections.len()];
    for (function, section) in functions {
        let (bytes, relocations) = &mut needs[section.index()];
        *bytes += function.code.bytes.len().next_multiple_of(FUNCTION_ALIGN as usize);
        *relocations += function.code.relocations.len();
    }
    for (section, (bytes, relocations)) in object.sections.values_mut().zip(needs) {
        section.bytes.reserve_exact(bytes);
        section.relocations.reserve_exact(relocations);
    }
}

/// The functions that the module defines, and the `available_externally` ones that those call.
fn wanted(m: &Module, functions: &[&CompiledFunction]) -> SecondaryMap<Global, bool> {
    let mut is_wanted = SecondaryMap::new();
    let mut pending: Vec<_> = functions.iter().filter(|function| !is_copy(m, function.id)).collect();
    pending.iter().for_each(|function| is_wanted[function.id] = true);
    if pending.len() == functions.len() {
        return is_wanted;
    }
    while let Some(caller) = pending.pop() {
        for call in caller.code.relocations.iter().filter(|relocation| relocation.kind == RelocKind::Plt) {
            if let Referent::Global(callee) = caller.symbols.get(call.symbol)
                && !std::mem::replace(&mut is_wanted[callee], true)
                && let Ok(position) = functions.binary_search_by_key(&callee, |function| function.id)
            {
                pending.push(&functions[position]);
            }
        }
    }
    is_wanted
}

fn is_copy(m: &Module, function: Global) -> bool {
    m[function].linkage == Linkage::AvailableExternally
}

fn place_function(object: &mut Object, function: &CompiledFunction, section: SectionId) -> Result<Location> {
    let (m, id) = (object.m, function.id);
    let (data, attrs) = (&m[id], m.function_attrs(id));
    let is_small = attrs.has(Attr::OptSize) || attrs.has(Attr::MinSize);
    let usual = if is_small { function.code.align.into() } else { FUNCTION_ALIGN.max(function.code.align.into()) };
    object.reserve(section, 0, data.align.map_or(usual, |align| align.bytes().max(usual)), data.place)?;

    let header = data.function().expect("a body belongs to a function");
    let append_data = |object: &mut Object, constant: Option<Value>| -> Result<Location> {
        let size = constant.map_or(0, |constant| m.types.size(m.constant_type(constant)));
        let position = object.reserve(section, size, 1, data.place)?;
        constant.map_or(Ok(()), |constant| initializer::write(object, position, constant, data.place))?;
        Ok(position)
    };
    append_data(object, header.prefix)?;
    let entry = append_data(object, header.prologue)?;
    let start = object.append(section, &function.code.bytes, 1, data.place)?;

    let size = start.offset - entry.offset + function.code.bytes.len() as u64;
    if is_copy(m, id) {
        object.copies[id] = Some(entry);
    } else {
        let symbol = &mut object.symbols[id.into()];
        (symbol.definition, symbol.size) = (Definition::At(entry), size);
    }
    for &(label, offset) in &function.labels {
        object.referents.insert(Referent::Label(id, label), Destination::Location(start.plus(offset)));
    }
    Ok(start)
}

pub fn relocate(
    object: &mut Object,
    &PlacedFunction { function, start }: &PlacedFunction,
    all: &[&CompiledFunction],
) -> Result<()> {
    for &x86::Relocation { offset, kind, symbol, addend } in &function.code.relocations {
        let referent = (symbol != x86::Symbol::THIS_FUNCTION).then(|| function.symbols.get(symbol));
        let is_entry = matches!(kind, RelocKind::Got | RelocKind::GotRelaxable | RelocKind::GotRelaxableRex);
        let target = match referent {
            None => Destination::Location(start),
            Some(Referent::Global(callee))
                if kind == RelocKind::Plt
                    && let Some(copy) = object.copies[callee] =>
            {
                Destination::Location(copy)
            }
            Some(Referent::Global(global)) if object.model.windows && is_entry => {
                let kind = if object.model.mode == x86::Mode::X64 { RelocKind::Relative } else { RelocKind::Absolute };
                let entry = microsoft::table_entry(object, global)?;
                object.relocate(start.plus(offset), FieldKind::Code(kind), entry, addend.into());
                continue;
            }
            Some(Referent::Global(global)) => Destination::Symbol(global.into()),
            Some(Referent::Frame(parent, fact)) => {
                let parent = all.binary_search_by_key(&parent, |function| function.id).ok();
                let Some(number) = parent.and_then(|parent| seh::frame_fact(all[parent], object.model.mode, fact))
                else {
                    fail!(
                        object.m[function.id].place,
                        "a local can be recovered only from a function here that lets it escape"
                    );
                };
                object.write(start.plus(offset), &number.wrapping_add(addend).to_le_bytes());
                continue;
            }
            Some(other) => data::resolve(object, other, object.m[function.id].place)?,
        };
        object.relocate(start.plus(offset), FieldKind::Code(kind), target, addend.into());
    }
    Ok(())
}
