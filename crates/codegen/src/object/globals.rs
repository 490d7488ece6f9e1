//! The symbols of globals: their names and bindings, aliases, and what `llvm.used` asks for.

use std::borrow::Cow;

use landfall_x86::Mode;

use super::initializer::Sum;
use super::*;
use crate::model::is_emitted;

/// How many aliases may lead one to the next.
const MAX_ALIAS_CHAIN: usize = 1024;

/// Gives each global a symbol, as yet undefined.
pub fn declare(object: &mut Object) -> Result<()> {
    let m = object.m;
    for global in (0..m.global_count()).map(Global::new) {
        let data = &m[global];
        if data.section.is_some_and(|section| m[section].contains(&0)) || m.global_name(global).contains(&0) {
            fail!(data.place, "the name of a symbol or a section cannot hold a null character");
        }
        let kind = match &data.kind {
            _ if data.thread_local.is_some() => SymbolKind::ThreadLocal,
            GlobalKind::Function(_) => SymbolKind::Function,
            GlobalKind::Alias { ty, .. } if ty.kind() == TypeKind::Function => SymbolKind::Function,
            GlobalKind::IFunc { .. } => SymbolKind::Resolver,
            _ => SymbolKind::Data,
        };
        let binding = match data.linkage {
            Linkage::Private | Linkage::Internal => Binding::Local,
            Linkage::External | Linkage::AvailableExternally | Linkage::Common | Linkage::Appending => Binding::Global,
            _ => Binding::Weak,
        };
        let binds_here =
            object.model.shared && data.linkage == Linkage::External && data.dso_local && data.comdat.is_none();
        let name = symbol_name(object, global);
        object.symbols.push(Symbol {
            kind,
            binding,
            visibility: data.visibility,
            is_final: (binding == Binding::Local || binds_here) && kind != SymbolKind::Resolver,
            is_listed: is_emitted(data) && data.linkage != Linkage::Private && !is_special(m, global),
            ..Symbol::undefined(name)
        });
    }
    for used in listed(m, "llvm.used") {
        if let Some(global) = m.split_constant_offset(used).0.global() {
            object.retained[global] = true;
        }
    }
    assembly::apply(object)
}

/// Whether a variable only speaks to the compiler.
pub fn is_special(m: &Module, global: Global) -> bool {
    m.global_name(global).starts_with(b"llvm.") || m[global].section.is_some_and(|name| m[name] == *b"llvm.metadata")
}

/// The elements of a special array.
pub fn listed<'a>(m: &'a Module, name: &str) -> impl Iterator<Item = Value> + use<'a> {
    let array = m.find_global(m.name(name.as_bytes())).and_then(|global| m[global].variable()?.initializer);
    let members = match array.and_then(|array| m.constant_kind(array)) {
        Some(ConstantKind::Aggregate(members)) => &members[..],
        _ => &[],
    };
    members.iter().copied()
}

fn symbol_name<'a>(object: &Object<'a>, global: Global) -> Cow<'a, [u8]> {
    let (m, data) = (object.m, &object.m[global]);
    let function = match data.kind {
        GlobalKind::Alias { target, .. } => target.global().and_then(|target| m[target].function()),
        _ => data.function(),
    };
    match data.name {
        _ if data.linkage == Linkage::Private && data.comdat.is_none() => PRIVATE_NAME.into(),
        Identifier::Named(name) => external_name(object, &m[name], function.map(|header| &m[header.signature])),
        Identifier::Numbered(number) => format!("__unnamed_{number}").into_bytes().into(),
    }
}

/// Linkers leave names that begin like this out of an executable.
pub const PRIVATE_NAME: &[u8] = b".Lprivate";

/// What the linker knows a name as. A first byte of 1 asks for no decoration.
fn external_name<'a>(object: &Object, name: &'a [u8], function: Option<&SignatureData>) -> Cow<'a, [u8]> {
    match name {
        [1, rest @ ..] => rest.into(),
        _ if object.model.windows && object.model.mode == Mode::I686 => microsoft::decorated(object.m, name, function),
        _ => name.into(),
    }
}

/// The symbol with this name, which the module need not declare.
pub fn named<'a>(object: &mut Object<'a>, name: Name) -> SymbolId {
    let m = object.m;
    if let Some(global) = m.find_global(name) {
        return global.into();
    }
    let (external, symbols) = (external_name(object, &m[name], None), &mut object.symbols);
    let add = || Destination::Symbol(symbols.push(Symbol::undefined(external)));
    match *object.referents.entry(Referent::Named(name)).or_insert_with(add) {
        Destination::Symbol(symbol) => symbol,
        Destination::Location(_) => unreachable!("a name stands for a symbol"),
    }
}

/// Gives each alias and ifunc the place of its target.
pub fn define_aliases(object: &mut Object) -> Result<()> {
    let m = object.m;
    for (global, data) in m.globals().filter(|(_, data)| is_emitted(data)) {
        let (GlobalKind::Alias { ty, target } | GlobalKind::IFunc { ty, resolver: target }) = data.kind else {
            continue;
        };
        if object.model.windows && matches!(data.kind, GlobalKind::IFunc { .. }) {
            fail!(data.place, "Windows has no ifuncs");
        }
        let Some((base, offset)) = aliasee(m, target) else {
            fail!(data.place, "an alias must be at a known distance from one global");
        };
        let Some(base) = base else {
            object.symbols[global.into()].definition = Definition::Absolute(offset as u64);
            continue;
        };
        let Some(position) = object.position(Destination::Symbol(base.into())) else {
            fail!(data.place, "an alias or an ifunc must lead to a function or a variable that the module defines");
        };
        let base_size = object.symbols[base.into()].size;
        let symbol = &mut object.symbols[global.into()];
        symbol.definition = Definition::At(position.plus(offset as u64));
        symbol.size = if m.types.is_sized(ty) { m.types.size(ty) } else { base_size };
    }
    Ok(())
}

/// Follows aliases to a global, if there is one, and an offset from it.
fn aliasee(m: &Module, mut target: Value) -> Option<(Option<Global>, i64)> {
    let mut total = 0i64;
    for _ in 0..MAX_ALIAS_CHAIN {
        let Sum { plus, minus: None, offset } = Sum::of(m, target)? else { return None };
        total = total.wrapping_add(offset);
        match plus {
            None => return Some((None, total)),
            Some(Referent::Global(global)) => match m[global].kind {
                GlobalKind::Alias { target: next, .. } => target = next,
                GlobalKind::IFunc { .. } => return None,
                _ => return Some((Some(global), total)),
            },
            Some(_) => return None,
        }
    }
    None
}
