//! Reading debug metadata. Nothing has verified it, so a field that is missing or of the wrong kind reads as `None`,
//! and whoever follows references must allow for a cycle.

use landfall_ir::*;

/// A specialized node, such as `!DILocation(...)`.
#[derive(Clone, Copy)]
pub struct DebugNode<'m> {
    m: &'m Module,
    pub id: NodeId,
    pub kind: &'m [u8],
    pub fields: &'m [(Name, Field)],
}

impl<'m> DebugNode<'m> {
    pub fn of(m: &'m Module, id: NodeId) -> Option<DebugNode<'m>> {
        let Contents::Specialized { kind, fields } = &m[id].contents else { return None };
        Some(DebugNode { m, id, kind: &m[*kind], fields })
    }

    /// The `!dbg` attachments of a global.
    pub fn attached(m: &'m Module, global: Global) -> impl Iterator<Item = DebugNode<'m>> {
        m[m[global].attachments].iter().filter_map(move |&(kind, node)| match kind {
            AttachmentKind::Other(name) if m[name] == *b"dbg" => DebugNode::of(m, node),
            _ => None,
        })
    }

    pub fn field(self, label: &str) -> Option<&'m Field> {
        self.fields.iter().find(|field| self.m[field.0] == *label.as_bytes()).map(|field| &field.1)
    }

    fn metadata(self, label: &str) -> Option<Metadata> {
        if let Field::Metadata(metadata) = self.field(label)? { Some(*metadata) } else { None }
    }

    pub fn node(self, label: &str) -> Option<DebugNode<'m>> {
        DebugNode::of(self.m, self.metadata(label)?.node()?)
    }

    pub fn value(self, label: &str) -> Option<Value> {
        self.metadata(label)?.value()
    }

    /// The items of a tuple, with `None` for each `null`.
    pub fn list(self, label: &str) -> impl Iterator<Item = Option<DebugNode<'m>>> + Clone + use<'m> {
        let items = self.metadata(label).and_then(Metadata::node).map_or(&[][..], |tuple| self.m[tuple].operands());
        items.iter().map(move |item| DebugNode::of(self.m, item.node()?))
    }

    /// A string that is not empty, up to any null character.
    pub fn text(self, label: &str) -> Option<&'m [u8]> {
        let &Field::String(text) = self.field(label)? else { return None };
        self.m[text].split(|&byte| byte == 0).next().filter(|text| !text.is_empty())
    }

    pub fn word(self, label: &str) -> Option<&'m [u8]> {
        if let &Field::Words(words) = self.field(label)? { Some(&self.m[words]) } else { None }
    }

    /// The low 64 bits of a number.
    pub fn number(self, label: &str) -> Option<i64> {
        number(self.m, self.field(label)?)
    }

    pub fn count(self, label: &str) -> Option<u64> {
        self.number(label).map(|number| number as u64)
    }

    pub fn is(self, label: &str) -> bool {
        self.word(label) == Some(b"true")
    }

    /// The words of `flags` and `spFlags`.
    pub fn flags(self) -> impl Iterator<Item = &'m [u8]> {
        let lists = ["flags", "spFlags"].into_iter().filter_map(move |label| self.word(label));
        lists.flat_map(|list| list.split(|&byte| byte == b'|')).map(<[u8]>::trim_ascii)
    }

    pub fn has_flag(self, flag: &str) -> bool {
        self.flags().any(|own| own == flag.as_bytes())
    }
}

pub fn number(m: &Module, field: &Field) -> Option<i64> {
    match *field {
        Field::Int(number) => Some(number),
        Field::Words(digits) => str::from_utf8(&m[digits]).ok()?.parse::<u64>().ok().map(|number| number as i64),
        Field::Metadata(metadata) => m.as_signed(metadata.value()?),
        _ => None,
    }
}
