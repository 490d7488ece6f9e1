//! Variables, aliases, ifuncs and the headers of functions.

use landfall_ir::*;
use smallvec::SmallVec;

use super::attributes::{function_attrs, value_attrs};
use super::constants::{constant, typed_constant};
use super::lexer::Symbol;
use super::metadata::{AttachmentList, attachment, intern_attachments};
use super::parser::Parser;
use super::signature::{Shape, convention};
use super::types::{address_space, any_type, check_result, ellipsis, parameter_type, value_type};

/// What a function's header says that belongs to its body.
#[derive(Default)]
pub struct BodyHeader {
    pub personality: Option<Value>,
    /// Where each parameter begins, and where its name would be.
    pub params: SmallVec<[(Place, Place); 4]>,
}

/// `@name = ...`, into a global that has only its name.
pub fn variable(p: &mut Parser, data: &mut GlobalData) -> Result<()> {
    let name = p.symbol(b'@')?;
    p.expect(b'=')?;
    let declared = p.at_keyword("external") || p.at_keyword("extern_weak");
    linkage(p, data);
    if p.keyword("thread_local") {
        let model = |p: &mut Parser| p.expect_one_of("a model, such as `initialexec`", TlsModel::from_keyword);
        data.thread_local = Some(if p.peek() == b'(' { p.in_parentheses(model)? } else { TlsModel::GeneralDynamic });
    }
    data.unnamed_addr = p.one_of(UnnamedAddr::from_keyword);
    if p.at_keyword("alias") || p.at_keyword("ifunc") {
        return alias(p, data);
    }
    data.address_space = address_space(p)?;
    let externally_initialized = p.keyword("externally_initialized");
    let is_constant = p.keyword("constant");
    if !is_constant && !p.keyword("global") {
        return Err(p.expected("`global`, `constant`, `alias` or `ifunc`"));
    }
    let ty = value_type(p)?;
    let initializer = if declared { None } else { Some(constant(p, ty)?) };
    let (mut attachments, mut clauses) = (AttachmentList::new(), Vec::new());
    while p.eat(b',') {
        if p.peek() == b'!' {
            attachments.push(attachment(p)?);
        } else if !placement(p, data, &name)? {
            clauses.push(tool_clause(p)?);
        }
    }
    data.attachments = intern_attachments(p, &attachments);
    let attrs = function_attrs(p)?;
    data.kind = GlobalKind::Variable(Variable {
        ty,
        constant: is_constant,
        initializer,
        externally_initialized,
        attrs,
        clauses,
    });
    Ok(())
}

fn tool_clause(p: &mut Parser) -> Result<Name> {
    let word = p.expect_one_of("a property of a variable, such as `align`", |word| match word {
        b"no_sanitize_address" | b"no_sanitize_hwaddress" | b"sanitize_address_dyninit" | b"sanitize_memtag" => {
            Some(word)
        }
        b"code_model" => Some(word),
        _ => None,
    })?;
    if word != b"code_model" {
        return Ok(p.word(word));
    }
    let place = p.place();
    match &*p.string()? {
        model @ (b"tiny" | b"small" | b"kernel" | b"medium" | b"large") => {
            Ok(p.word(&[b"code_model \"", model, b"\""].concat()))
        }
        _ => fail!(place, "a code model is \"tiny\", \"small\", \"kernel\", \"medium\" or \"large\""),
    }
}

fn alias(p: &mut Parser, data: &mut GlobalData) -> Result<()> {
    let is_alias = p.one_of(Some) == Some(b"alias");
    let ty = any_type(p)?;
    p.expect(b',')?;
    let place = p.place();
    // The type of the target may be left out before an expression.
    let untyped = ["bitcast", "getelementptr", "addrspacecast", "inttoptr"].iter().any(|word| p.at_keyword(word));
    let (pointer, target) = if untyped { super::constants::untyped_expression(p)? } else { typed_constant(p)? };
    let TypeKind::Pointer(space) = pointer.kind() else { fail!(place, "an alias or an ifunc needs a pointer") };
    data.address_space = space;
    data.kind = if is_alias { GlobalKind::Alias { ty, target } } else { GlobalKind::IFunc { ty, resolver: target } };
    let mut attachments = AttachmentList::new();
    while p.eat(b',') {
        if p.peek() == b'!' && !is_alias {
            attachments.push(attachment(p)?);
        } else {
            p.expect_keyword("partition")?;
            data.partition = Some(p.interned_string()?);
        }
    }
    data.attachments = intern_attachments(p, &attachments);
    Ok(())
}

/// From `declare` or `define` to the end of the header, into a global that has only its name.
pub fn function(p: &mut Parser, data: &mut GlobalData, shape: &mut Shape) -> Result<BodyHeader> {
    let defined = p.one_of(Some) == Some(b"define");
    let mut attachments = AttachmentList::new();
    while !defined && p.peek() == b'!' {
        attachments.push(attachment(p)?);
    }
    linkage(p, data);
    shape.conv = convention(p)?;
    shape.result = value_attrs(p)?;
    let place = p.place();
    shape.stated = any_type(p)?;
    check_result(p, shape.stated, place)?;
    let name = p.symbol(b'@')?;
    let mut body = BodyHeader::default();
    parameters(p, shape, &mut body)?;
    data.unnamed_addr = p.one_of(UnnamedAddr::from_keyword);
    data.address_space = address_space(p)?;
    shape.function = function_attrs(p)?;
    if let Some(align) = p.m[shape.function].align {
        data.align = Some(align);
        shape.function = p.m.attrs(&AttrSet { align: None, ..p.m[shape.function].clone() });
    }
    while placement(p, data, &name)? {}
    let gc = p.keyword("gc").then(|| p.interned_string()).transpose()?;
    let mut clause = |keyword| p.keyword(keyword).then(|| typed_constant(p).map(|typed| typed.1)).transpose();
    let (prefix, prologue) = (clause("prefix")?, clause("prologue")?);
    body.personality = clause("personality")?;
    while defined && p.peek() == b'!' {
        attachments.push(attachment(p)?);
    }
    data.attachments = intern_attachments(p, &attachments);
    data.kind =
        GlobalKind::Function(FunctionHeader { signature: shape.intern(p, place)?, defined, gc, prefix, prologue });
    Ok(body)
}

fn parameters(p: &mut Parser, shape: &mut Shape, body: &mut BodyHeader) -> Result<()> {
    shape.params.clear();
    shape.variadic = false;
    p.expect(b'(')?;
    p.list(b')', |p| {
        shape.variadic = ellipsis(p)?;
        if !shape.variadic {
            let start = p.place();
            shape.params.push((parameter_type(p)?, value_attrs(p)?));
            body.params.push((start, p.place()));
            if p.peek() == b'%' {
                p.symbol(b'%')?;
            }
        }
        Ok(())
    })
}

fn linkage(p: &mut Parser, data: &mut GlobalData) {
    data.linkage = p.one_of(Linkage::from_keyword).unwrap_or_default();
    data.dso_local = !p.keyword("dso_preemptable") && p.keyword("dso_local");
    data.visibility = p.one_of(Visibility::from_keyword).unwrap_or_default();
    data.dll_storage = p.one_of(DllStorage::from_keyword);
}

/// Reads a section, partition, comdat or alignment, if one comes next.
fn placement(p: &mut Parser, data: &mut GlobalData, name: &Symbol) -> Result<bool> {
    let place = p.place();
    if p.keyword("align") {
        data.align = Some(p.alignment()?);
    } else if p.keyword("comdat") {
        let other = (p.peek() == b'(').then(|| p.in_parentheses(|p| p.symbol(b'$'))).transpose()?;
        data.comdat = match other.as_ref().map_or(data.name, |other| other.intern(p.m)) {
            Identifier::Named(name) if let Some(&comdat) = p.symbols.comdats.get(&name) => Some(comdat),
            _ => fail!(place, "the comdat `${}` is not defined", other.as_ref().unwrap_or(name)),
        };
    } else if p.keyword("section") {
        data.section = Some(p.interned_string()?);
    } else if p.keyword("partition") {
        data.partition = Some(p.interned_string()?);
    } else {
        return Ok(false);
    }
    Ok(true)
}
