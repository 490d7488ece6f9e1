//! Placing variables, the constants that code reads, and the lists of constructors and destructors.

use super::initializer::{Fixup, Sum};
use super::*;
use crate::model::is_emitted;

/// The priority of a constructor that asks for none.
const USUAL_PRIORITY: u64 = 65535;

pub fn place_variables(object: &mut Object) -> Result<()> {
    let m = object.m;
    for (global, data) in m.globals().filter(|(_, data)| is_emitted(data)) {
        let Some(variable) = data.variable().filter(|_| !globals::is_special(m, global)) else { continue };
        let value = variable.initializer.expect("it is defined");
        let size = m.types.size(variable.ty);
        let usual =
            m.types.preferred_align(variable.ty).bytes().max(if size > 16 && data.section.is_none() { 16 } else { 1 });
        let align = data.align.map_or(usual, Align::bytes);
        object.symbols[global.into()].size = size;
        if data.linkage == Linkage::Common && data.thread_local.is_none() {
            object.symbols[global.into()].size = size.max(1);
            object.symbols[global.into()].definition = Definition::Common(align);
            continue;
        }
        let contents = contents_of(object, global, variable, align);
        let section = object.section_for(global, contents);
        // Two variables never have one address, unless a section is laid out by hand.
        let position = object.reserve(section, size.max(data.section.is_none().into()), align, data.place)?;
        object.symbols[global.into()].definition = Definition::At(position);
        if contents.has_bytes() {
            initializer::write(object, position, value, data.place)?;
        }
    }
    place_calls(object, true)?;
    place_calls(object, false)
}

fn contents_of(object: &Object, global: Global, variable: &Variable, align: u64) -> SectionKind {
    let (m, data) = (object.m, &object.m[global]);
    let value = variable.initializer.expect("it is defined");
    let may_be_zeros = data.section.is_none_or(|name| m[name].starts_with(b".bss") || m[name].starts_with(b".tbss"));
    let is_zeros = may_be_zeros && (m.is_zero(value) || m.is_undefined(value));
    let is_anonymous = data.unnamed_addr == Some(UnnamedAddr::Global) && data.linkage.is_local();
    match (data.thread_local.is_some(), variable.constant) {
        (true, _) if is_zeros && !object.model.windows => SectionKind::ThreadZeros,
        (true, _) => SectionKind::ThreadData,
        (_, false) if is_zeros => SectionKind::Zeros,
        (_, false) => SectionKind::Data,
        _ => read_only(object, value, align, is_anonymous && data.section.is_none() && data.comdat.is_none()),
    }
}

fn read_only(object: &Object, value: Value, align: u64, may_merge: bool) -> SectionKind {
    let m = object.m;
    let size = m.types.size(m.constant_type(value));
    let is_string = |bytes: &[u8]| bytes.iter().position(|&byte| byte == 0) == Some(bytes.len() - 1);
    match m.constant_kind(value) {
        _ if object.model.windows => SectionKind::ReadOnly,
        _ if initializer::has_address(m, value) => SectionKind::Relocated,
        _ if !may_merge => SectionKind::ReadOnly,
        Some(ConstantKind::Bytes(bytes)) if align == 1 && is_string(bytes) => SectionKind::Strings,
        _ if matches!(size, 4 | 8 | 16 | 32) && align <= size => SectionKind::Constants(size as u8),
        _ => SectionKind::ReadOnly,
    }
}

/// Each entry of the list has a priority, a function, and perhaps a global without which it is dropped.
fn place_calls(object: &mut Object, are_constructors: bool) -> Result<()> {
    let (m, word) = (object.m, object.word_bytes().into());
    let (list, array) =
        if are_constructors { ("llvm.global_ctors", ".init_array") } else { ("llvm.global_dtors", ".fini_array") };
    for entry in globals::listed(m, list) {
        let Some(function) = m.member(entry, 1).filter(|&function| function != Value::NULL) else { continue };
        let owner = m.member(entry, 2).and_then(Value::global);
        if !m.constant_type(function).is_pointer() || owner.is_some_and(|owner| !is_emitted(&m[owner])) {
            continue;
        }
        let priority =
            m.member(entry, 0).and_then(|priority| m.as_int(priority)).filter(|&priority| priority < USUAL_PRIORITY);
        let (name, contents) = match priority {
            _ if object.model.windows => (microsoft::call_section(are_constructors, priority), SectionKind::ReadOnly),
            Some(priority) => (format!("{array}.{priority:05}"), SectionKind::Data),
            None => (array.to_owned(), SectionKind::Data),
        };
        let comdat = owner.and_then(|owner| object.comdat_of(owner));
        let section = object.section(SectionKey { name: name.into_bytes().into(), contents, comdat, retained: false });
        let position = object.reserve(section, word, word, Place::NOWHERE)?;
        initializer::write(object, position, function, Place::NOWHERE)?;
    }
    Ok(())
}

/// Where a referent is. A constant is placed when it is first asked for.
pub fn resolve(object: &mut Object, referent: Referent, place: Place) -> Result<Destination> {
    let m = object.m;
    let target = match referent {
        Referent::Global(global) => return Ok(Destination::Symbol(global.into())),
        _ if let Some(&target) = object.referents.get(&referent) => return Ok(target),
        Referent::Named(name) => Destination::Symbol(globals::named(object, name)),
        Referent::Runtime(name) => Destination::Symbol(globals::named(object, m.name(name.as_bytes()))),
        Referent::Constant(value) => {
            let ty = m.constant_type(value);
            let (size, align) = (m.types.size(ty), m.types.preferred_align(ty).bytes());
            let contents = read_only(object, value, align, true);
            let section = object.section(SectionKey::usual(contents));
            let position = object.reserve(section, size, align, place)?;
            initializer::write(object, position, value, place)?;
            Destination::Symbol(object.symbols.push(Symbol::local(
                globals::PRIVATE_NAME.into(),
                SymbolKind::Data,
                position,
                size,
            )))
        }
        Referent::Handler(_) | Referent::Scopes(_) | Referent::Frame(..) => {
            unreachable!("{referent:?} belongs to its function")
        }
        Referent::Label(..) => fail!(place, "a `blockaddress` must name a function that this object defines"),
    };
    object.referents.insert(referent, target);
    Ok(target)
}

pub fn resolve_fixups(object: &mut Object) -> Result<()> {
    // Resolving one may place a constant that has more.
    while !object.fixups.is_empty() {
        std::mem::take(&mut object.fixups).into_iter().try_for_each(|fixup| resolve_fixup(object, fixup))?;
    }
    Ok(())
}

fn resolve_fixup(object: &mut Object, Fixup { at, bytes, sum, place }: Fixup) -> Result<()> {
    let Sum { plus: Some(plus), minus, offset } = sum else {
        fail!(place, "an object file cannot hold a negated address")
    };
    let target = resolve(object, plus, place)?;
    let (field, addend) = match minus {
        None => (FieldKind::Absolute(bytes), offset),
        Some(Referent::Global(base))
            if object.model.windows && bytes == 4 && object.m.global_name(base) == b"__ImageBase" =>
        {
            (FieldKind::InImage, offset)
        }
        Some(minus) => {
            let origin = resolve(object, minus, place)?;
            let is_rigid = |position: &Location| !object.sections[position.section].key.contents.is_mergeable();
            match (object.position(target), object.position(origin).filter(is_rigid)) {
                (Some(to), Some(from)) if to.section == from.section => {
                    let distance = offset.wrapping_add(to.offset.wrapping_sub(from.offset) as i64);
                    object.write(at, &distance.to_le_bytes()[..bytes.into()]);
                    return Ok(());
                }
                (_, Some(from)) if from.section == at.section => {
                    (FieldKind::Relative(bytes), offset.wrapping_add(at.offset.wrapping_sub(from.offset) as i64))
                }
                _ => fail!(place, "an object file cannot hold the distance between these two addresses"),
            }
        }
    };
    if !matches!(bytes, 4 | 8) {
        fail!(place, "an object file cannot hold an address in {bytes} bytes");
    }
    // The upper half of an address that was widened is zero.
    let field = match field {
        FieldKind::Absolute(bytes) => FieldKind::Absolute(bytes.min(object.word_bytes())),
        FieldKind::Relative(bytes) if bytes > object.word_bytes() => fail!(place, "a distance must fit in a word"),
        field => field,
    };
    object.relocate(at, field, target, addend);
    Ok(())
}
