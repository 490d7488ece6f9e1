//! Type-based alias analysis, from `!tbaa` tags.
//!
//! A tag names an offset in a base type. Following the field at that offset leads down to the scalar that is accessed,
//! and from there up through more general scalars to a root. Two accesses under one root may alias only if the path of
//! one passes through the start of the other's. Types are told apart by name, which can only merge them.

use std::hash::BuildHasher;

use landfall_ir::*;
use rustc_hash::FxBuildHasher;

/// A decoded tag, which lasts as long as its [`Tbaa`].
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Tag(u32);

#[derive(Default)]
pub struct Tbaa {
    /// By list of attachments, once it has been looked at.
    by_attachments: Vec<Option<Option<Tag>>>,
    tags: Vec<TagData>,
}

struct TagData {
    /// Types, with the offset of the access in each. The root is last.
    path: Vec<(Name, u64)>,
    root: Name,
    /// A hash of the most general type of the access, short of the root and of the type that stands for any byte.
    family: Option<u32>,
}

const LONGEST_PATH: usize = 64;

fn decode(m: &Module, tag: NodeId) -> Option<TagData> {
    let [Metadata::Node(base), Metadata::Node(access), ..] = *m[tag].operands() else { return None };
    let (mut node, mut offset) = (base, m.node_int(tag, 2)?);
    let mut path = Vec::new();
    let mut scalar = None;
    while path.len() < LONGEST_PATH {
        let operands = m[node].operands();
        if node == access {
            (scalar, offset) = (Some(path.len()), 0);
        }
        path.push((operands.first()?.string()?, offset));
        if scalar.is_some() && operands.len() > 3 {
            return None;
        }
        if operands.len() == 1 {
            let family = path.len().checked_sub(3).filter(|&family| scalar.is_some_and(|scalar| scalar <= family));
            let family = family.map(|family| FxBuildHasher.hash_one(&m[path[family].0]) as u32);
            return scalar.map(|_| TagData { root: path[path.len() - 1].0, path, family });
        }
        let start = |field: usize| m.node_int(node, field + 1).unwrap_or(0);
        let field = (1..operands.len()).step_by(2).take_while(|&field| start(field) <= offset).last()?;
        (offset, node) = (offset - start(field), operands[field].node()?);
    }
    None
}

impl Tbaa {
    /// The tag among these attachments, if there is one of a form that is understood.
    #[inline]
    pub fn tag(&mut self, m: &Module, attachments: Attachments) -> Option<Tag> {
        self.by_attachments.get(attachments.index()).copied().flatten().unwrap_or_else(|| self.add(m, attachments))
    }

    #[cold]
    fn add(&mut self, m: &Module, attachments: Attachments) -> Option<Tag> {
        let tag = m.fact(attachments, Fact::Tbaa).and_then(|node| decode(m, node)).map(|data| {
            self.tags.push(data);
            Tag(self.tags.len() as u32 - 1)
        });
        self.by_attachments.resize(self.by_attachments.len().max(attachments.index() + 1), None);
        self.by_attachments[attachments.index()] = Some(tag);
        tag
    }

    #[inline]
    pub fn root(&self, tag: Tag) -> Name {
        self.tags[tag.0 as usize].root
    }

    /// Accesses under one root that are of different families never alias.
    #[inline]
    pub fn family(&self, tag: Tag) -> Option<u32> {
        self.tags[tag.0 as usize].family
    }

    pub fn may_alias(&self, a: Tag, b: Tag) -> bool {
        let [first, second] = [a, b].map(|tag| &self.tags[tag.0 as usize].path);
        a == b || self.root(a) != self.root(b) || first.contains(&second[0]) || second.contains(&first[0])
    }
}
