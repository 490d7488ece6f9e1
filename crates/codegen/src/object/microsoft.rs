//! What Microsoft's tools expect of an object besides its format: decorated names, imports and directives.

use std::borrow::Cow;

use super::*;
use crate::model::is_emitted;

/// On i686 a C name gets a prefix, and where the callee pops its arguments, their size as a suffix.
pub fn decorated<'a>(m: &Module, name: &'a [u8], function: Option<&SignatureData>) -> Cow<'a, [u8]> {
    if name.starts_with(b"?") {
        return name.into();
    } else if function.is_none() && name == b"_CxxThrowException" {
        return b"__CxxThrowException@8".into();
    }
    let popping = function.filter(|signature| {
        matches!(signature.conv, CallConv::STDCALL | CallConv::FASTCALL)
            && !m.types.function_type(signature.ty).variadic
    });
    let Some(signature) = popping else { return [b"_", name].concat().into() };
    let bytes = |(index, &ty): (usize, &Type)| match &m[signature.param(index)] {
        set if set.has(Attr::SRet) => 0,
        set => m.types.size(set.pointee.filter(|_| set.has(Attr::ByVal) || set.is_in_place()).unwrap_or(ty)),
    };
    let sizes = m.types.function_type(signature.ty).params.iter().enumerate().map(bytes);
    let total = sizes.fold(0u64, |total, size| total.saturating_add(size.min(u32::MAX.into()).next_multiple_of(4)));
    let prefix = if signature.conv == CallConv::FASTCALL { b"@" } else { b"_" };
    [prefix, name, format!("@{total}").as_bytes()].concat().into()
}

/// Where the address of a global is: in the table of imports, or for one that may be missing, in this object.
pub fn table_entry(object: &mut Object, global: Global) -> Result<Destination> {
    if let Some(&entry) = object.referents.get(&Referent::Constant(global.into())) {
        return Ok(entry);
    }
    if object.m[global].dll_storage != Some(DllStorage::Import) {
        return data::resolve(object, Referent::Constant(global.into()), object.m[global].place);
    }
    let name = [b"__imp_", &*object.symbols[global.into()].name].concat();
    let entry =
        Destination::Symbol(object.symbols.push(Symbol { kind: SymbolKind::Data, ..Symbol::undefined(name.into()) }));
    object.referents.insert(Referent::Constant(global.into()), entry);
    Ok(entry)
}

/// The section of a constructor or a destructor. The linker sorts these by name, around those of the C library.
pub fn call_section(is_constructor: bool, priority: Option<u64>) -> String {
    let list = if is_constructor { 'C' } else { 'T' };
    match priority {
        None => format!(".CRT$X{list}{}", if is_constructor { 'U' } else { 'X' }),
        Some(200) => format!(".CRT$X{list}C"),
        Some(400) => format!(".CRT$X{list}L"),
        Some(priority @ ..200) => format!(".CRT$X{list}A{priority:05}"),
        Some(priority @ ..400) => format!(".CRT$X{list}C{priority:05}"),
        Some(priority) => format!(".CRT$X{list}T{priority:05}"),
    }
}

/// Tells the linker the module's own options, what to export, and what to keep.
pub fn add_directives(object: &mut Object) -> Result<()> {
    let (m, mut text) = (object.m, Vec::new());
    let options = m.find_named_metadata("llvm.linker.options").map_or(&[][..], |named| &named.nodes);
    for option in options.iter().flat_map(|&node| m[node].operands()).filter_map(|option| option.string()) {
        text.extend([b" ", &m[option]].concat());
    }
    for (global, data) in m.globals().filter(|(_, data)| is_emitted(data) && !data.linkage.is_local()) {
        let symbol = &object.symbols[global.into()];
        if data.dll_storage == Some(DllStorage::Export) {
            let suffix: &[u8] = if symbol.kind == SymbolKind::Function { b"" } else { b",DATA" };
            text.extend([b" /EXPORT:\"", &*symbol.name, b"\"", suffix].concat());
        }
        if object.retained[global] {
            text.extend([b" /INCLUDE:\"", &*symbol.name, b"\""].concat());
        }
    }
    if !text.is_empty() {
        let section = object.section(SectionKey::named(b".drectve", SectionKind::ReadOnly));
        object.append(section, &text, 1, Place::NOWHERE)?;
    }
    Ok(())
}
