//! Metadata.

use landfall_ir::*;

use super::constants::Typed;
use super::writer::{Print, Quoted, Writer, put};
use crate::read::is_name_byte;

impl Print for NodeId {
    fn print(self, w: &mut Writer) {
        match w.survey.nodes.number(self) {
            Some(number) => put!(w, "!", number),
            None => contents(w, &w.m[self].contents),
        }
    }
}

impl Print for Metadata {
    fn print(self, w: &mut Writer) {
        match self {
            Metadata::Node(node) => put!(w, node),
            Metadata::String(text) => put!(w, "!", Quoted(&w.m[text])),
            Metadata::Value(value) if !mentions_removed(w.m, value) => put!(w, Typed(value)),
            Metadata::Value(_) | Metadata::Null => put!(w, "null"),
        }
    }
}

/// Metadata does not keep a global alive.
fn mentions_removed(m: &Module, value: Value) -> bool {
    let mut found = value.global().is_some_and(|global| matches!(m[global].kind, GlobalKind::Removed));
    m.for_each_part(value, |part| found = found || mentions_removed(m, part));
    found
}

fn name(w: &mut Writer, name: &[u8]) {
    put!(w, "!");
    w.escaped(name, |index, byte| is_name_byte(byte) && (index > 0 || !byte.is_ascii_digit()));
}

/// Each attachment, after `separator`.
pub fn attachments(w: &mut Writer, attachments: Attachments, separator: &str) {
    for &(kind, node) in &w.m[attachments] {
        put!(w, separator);
        match kind {
            AttachmentKind::Known(fact) => put!(w, "!", fact.keyword()),
            AttachmentKind::Other(other) => name(w, &w.m[other]),
        }
        put!(w, " ", node);
    }
}

/// The named metadata, and then the numbered nodes.
pub fn definitions(w: &mut Writer) {
    for (index, named) in w.m.named_metadata.iter().enumerate() {
        put!(w, (index == 0).then_some("\n"));
        name(w, &w.m[named.name]);
        put!(w, " = !{");
        w.list(&named.nodes, |w, &node| put!(w, node));
        put!(w, "}\n");
    }
    for (number, &node) in (0u32..).zip(&w.survey.nodes.items) {
        put!(w, (number == 0).then_some("\n"), "!", number, " = ", w.m[node].distinct.then_some("distinct "));
        contents(w, &w.m[node].contents);
        put!(w, "\n");
    }
}

fn operands(w: &mut Writer, operands: &[Metadata]) {
    put!(w, "{");
    w.list(operands, |w, &operand| put!(w, operand));
    put!(w, "}");
}

pub fn contents(w: &mut Writer, contents: &Contents) {
    put!(w, "!");
    let (kind, fields) = match contents {
        Contents::Tuple(tuple) => return operands(w, tuple),
        Contents::Specialized { kind, fields } => (*kind, fields),
    };
    put!(w, kind, "(");
    w.list(fields, |w, (label, field)| {
        put!(w, (!w.m[*label].is_empty()).then_some((*label, ": ")));
        match field {
            Field::Metadata(operand) => put!(w, *operand),
            Field::String(text) => put!(w, Quoted(&w.m[*text])),
            Field::Int(number) => put!(w, *number),
            Field::Words(words) => put!(w, *words),
            Field::List(list) => operands(w, list),
        }
    });
    put!(w, ")");
}
