//! The top of a module, its variables and aliases, and the headers of its functions.

use landfall_ir::*;

use super::attributes::Group;
use super::constants::{Typed, constant};
use super::metadata::attachments;
use super::names::LocalNames;
use super::writer::{AddressSpace, Quoted, Spelled, Writer, ellipsis, put, structure};

/// All that comes before the functions.
pub fn preamble(w: &mut Writer) {
    let m = w.m;
    // LLVM would give a module that states neither a layout that is not the one that Landfall assumed.
    let layout = m.data_layout.as_deref().unwrap_or(m.target.data_layout());
    let triple = m.triple.as_deref().unwrap_or(m.target.triple());
    put!(w, m.source_filename.map(|name| (("source_filename = ", Quoted(&m[name])), "\n")));
    put!(w, "target datalayout = ", Quoted(layout.as_bytes()), "\ntarget triple = ", Quoted(triple.as_bytes()), "\n");
    paragraph(w, &m.assembly, |w, line| put!(w, "module asm ", Quoted(&m[line.0])));
    paragraph(w, &m.named_types, |w, &ty| {
        put!(w, ty, " = type ");
        match m.types.composite(ty) {
            Some(Composite::Struct { fields, packed, opaque: false, .. }) => {
                structure(w, fields, *packed, |w, &field| put!(w, field));
            }
            _ => put!(w, "opaque"),
        }
    });
    let mut used = vec![false; m.comdats.len()];
    m.globals().filter_map(|(_, data)| data.comdat).for_each(|comdat| used[comdat.index()] = true);
    paragraph(w, m.comdats.iter().filter(|comdat| used[comdat.0.index()]), |w, (_, comdat)| {
        put!(w, "$", Spelled(&m[comdat.name]), " = comdat ", comdat.selection.keyword());
    });
    paragraph(w, (0u32..).zip(&w.survey.copies.items), |w, (number, &address)| {
        if let Some(&ConstantKind::AddressOf(value)) = m.constant_kind(address) {
            let align = m.types.preferred_align(m.constant_type(value));
            put!(w, "@", number, " = private unnamed_addr constant ", Typed(value), ", align ", align.bytes());
        }
    });
    let of_kind = |is_kind: fn(&GlobalKind) -> bool| m.globals().filter(move |(_, data)| is_kind(&data.kind));
    paragraph(w, of_kind(|kind| matches!(kind, GlobalKind::Variable(_))), data_global);
    paragraph(w, of_kind(|kind| matches!(kind, GlobalKind::Alias { .. })), data_global);
    paragraph(w, of_kind(|kind| matches!(kind, GlobalKind::IFunc { .. })), data_global);
}

/// A line for each item, after a blank line.
fn paragraph<T>(w: &mut Writer, items: impl IntoIterator<Item = T>, mut print: impl FnMut(&mut Writer, T)) {
    for (index, item) in items.into_iter().enumerate() {
        put!(w, (index == 0).then_some("\n"));
        print(w, item);
        put!(w, "\n");
    }
}

fn linkage(w: &mut Writer, data: &GlobalData) {
    let is_stated = data.linkage != Linkage::External || (data.variable().is_some() && !data.is_defined());
    put!(w, is_stated.then_some((" ", data.linkage.keyword())), data.dso_local.then_some(" dso_local"));
    put!(w, (data.visibility != Visibility::Default).then_some((" ", data.visibility.keyword())));
    put!(w, data.dll_storage.map(|storage| (" ", storage.keyword())));
}

/// The section, partition, comdat and alignment, each after `separator`.
fn placement(w: &mut Writer, data: &GlobalData, separator: &str) {
    let m = w.m;
    put!(w, data.section.map(|name| ((separator, "section "), Quoted(&m[name]))));
    put!(w, data.partition.map(|name| ((separator, "partition "), Quoted(&m[name]))));
    if let Some(name) = data.comdat.map(|comdat| m.comdats[comdat].name) {
        put!(
            w,
            separator,
            "comdat",
            (data.name != Identifier::Named(name)).then_some((("($", Spelled(&m[name])), ")"))
        );
    }
    put!(w, data.align.map(|align| ((separator, "align "), align.bytes())));
}

/// A variable, an alias or an ifunc.
fn data_global(w: &mut Writer, (global, data): (Global, &GlobalData)) {
    put!(w, global, " =");
    linkage(w, data);
    if let Some(model) = data.thread_local {
        put!(w, " thread_local", (model != TlsModel::GeneralDynamic).then_some((("(", model.keyword()), ")")));
    }
    put!(w, data.unnamed_addr.map(|unnamed| (" ", unnamed.keyword())));
    match &data.kind {
        GlobalKind::Variable(variable) => {
            put!(
                w,
                AddressSpace(data.address_space),
                variable.externally_initialized.then_some(" externally_initialized")
            );
            put!(w, if variable.constant { " constant " } else { " global " }, variable.ty);
            if let Some(initializer) = variable.initializer {
                put!(w, " ");
                constant(w, initializer);
            }
            variable.clauses.iter().for_each(|&clause| put!(w, ", ", clause));
        }
        GlobalKind::Alias { ty, target } => pointer_global(w, "alias", *ty, *target),
        GlobalKind::IFunc { ty, resolver } => pointer_global(w, "ifunc", *ty, *resolver),
        GlobalKind::Function(_) | GlobalKind::Removed => unreachable!("only data is printed here"),
    }
    placement(w, data, ", ");
    attachments(w, data.attachments, ", ");
    put!(w, data.variable().map(|variable| Group(variable.attrs)));
}

fn pointer_global(w: &mut Writer, keyword: &str, ty: Type, target: Value) {
    put!(w, " ", keyword, " ", ty, ", ");
    if let Some(ConstantKind::Expression(_)) = w.m.constant_kind(target) {
        constant(w, target)
    } else {
        put!(w, Typed(target))
    }
}

pub fn declaration(w: &mut Writer, function: Global) {
    put!(w, "declare");
    attachments(w, w.m[function].attachments, " ");
    header(w, function, None);
    put!(w, "\n");
}

/// What follows `declare` or `define`, up to the personality.
pub fn header(w: &mut Writer, function: Global, body: Option<(&Function, &LocalNames)>) {
    let (m, data) = (w.m, &w.m[function]);
    let header = data.function().expect("a function");
    let signature = &m[header.signature];
    let ty = m.types.function_type(signature.ty);
    linkage(w, data);
    put!(w, signature.conv, signature.result, " ", ty.result, " ", function, "(");
    match body {
        None => w.list(ty.params.iter().enumerate(), |w, (index, &param)| put!(w, param, signature.param(index))),
        Some((f, names)) => w.list(f.params(), |w, param| {
            put!(w, f[param].ty, signature.param(param.index()), " %", names.insts[param.index()]);
        }),
    }
    put!(w, ellipsis(ty), ")", data.unnamed_addr.map(|unnamed| (" ", unnamed.keyword())));
    put!(w, AddressSpace(data.address_space), Group(signature.function));
    placement(w, data, " ");
    put!(w, header.gc.map(|strategy| (" gc ", Quoted(&m[strategy]))));
    put!(
        w,
        header.prefix.map(|value| (" prefix ", Typed(value))),
        header.prologue.map(|value| (" prologue ", Typed(value)))
    );
}

/// The intrinsics and the functions of the runtime that the module uses and does not declare.
pub fn implied_declarations(w: &mut Writer) {
    for (name, &ty) in &w.survey.undeclared {
        let ty = w.m.types.function_type(ty);
        put!(w, "\ndeclare ", ty.result, " @", Spelled(name), "(");
        w.list(&ty.params, |w, &param| put!(w, param));
        put!(w, ellipsis(ty), ")\n");
    }
}
