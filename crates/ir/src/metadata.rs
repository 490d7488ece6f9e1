//! Metadata: a graph of nodes that only grows, and what is attached to instructions.

use std::sync::OnceLock;

use cranelift_entity::entity_impl;

use crate::{Inst, Name, Value, keywords};

/// Nodes are not interned: two with the same contents may have different ids.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct NodeId(u32);
entity_impl!(NodeId, "!");

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum Metadata {
    Null,
    Node(NodeId),
    String(Name),
    /// A constant; in a [`DebugRecord`], any value.
    Value(Value),
}

impl Metadata {
    pub fn node(self) -> Option<NodeId> {
        if let Metadata::Node(node) = self { Some(node) } else { None }
    }

    pub fn string(self) -> Option<Name> {
        if let Metadata::String(name) = self { Some(name) } else { None }
    }

    pub fn value(self) -> Option<Value> {
        if let Metadata::Value(value) = self { Some(value) } else { None }
    }
}

#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Node {
    pub distinct: bool,
    pub contents: Contents,
}

#[derive(Clone, PartialEq, Eq, Debug)]
pub enum Contents {
    Tuple(Box<[Metadata]>),
    /// `!DILocation(line: 1, scope: !2)` and its kin. The operands of a `DIExpression` have empty labels.
    Specialized {
        kind: Name,
        fields: Box<[(Name, Field)]>,
    },
}

#[derive(Clone, PartialEq, Eq, Debug)]
pub enum Field {
    Metadata(Metadata),
    /// A quoted string.
    String(Name),
    Int(i64),
    /// Anything else, as it was written: `true`, `DW_TAG_member`, `DIFlagA | DIFlagB`, or a number beyond `Int`.
    Words(Name),
    /// Operands in braces.
    List(Box<[Metadata]>),
}

impl Node {
    /// A tuple's operands; none for other nodes.
    pub fn operands(&self) -> &[Metadata] {
        match &self.contents {
            Contents::Tuple(operands) => operands,
            Contents::Specialized { .. } => &[],
        }
    }
}

/// A module's nodes. Threads add to them through a shared reference.
#[derive(Default)]
pub struct Nodes(boxcar::Vec<OnceLock<Node>>);

impl Nodes {
    /// An id for a node that is defined later, so that nodes can form cycles.
    pub fn reserve(&self) -> NodeId {
        NodeId(self.0.push(OnceLock::new()) as u32)
    }

    /// Returns false if the node was already defined.
    pub fn define(&self, id: NodeId, node: Node) -> bool {
        self.0[id.0 as usize].set(node).is_ok()
    }

    pub fn add(&self, node: Node) -> NodeId {
        NodeId(self.0.push(node.into()) as u32)
    }

    /// `None` until the node is defined.
    pub fn get(&self, id: NodeId) -> Option<&Node> {
        self.0[id.0 as usize].get()
    }

    /// One more than the greatest id so far.
    pub fn count(&self) -> usize {
        self.0.count()
    }
}

keywords! {
    /// The attachments that mean something to Landfall.
    pub enum Fact {
        Tbaa = "tbaa",
        TbaaStruct = "tbaa.struct",
        Prof = "prof",
        Range = "range",
        InvariantLoad = "invariant.load",
        AliasScope = "alias.scope",
        NoAlias = "noalias",
        NonTemporal = "nontemporal",
        NonNull = "nonnull",
        Dereferenceable = "dereferenceable",
        DereferenceableOrNull = "dereferenceable_or_null",
        Unpredictable = "unpredictable",
        InvariantGroup = "invariant.group",
        Align = "align",
        Loop = "llvm.loop",
        NoUndef = "noundef",
        ObjectType = "landfall.type",
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum AttachmentKind {
    Known(Fact),
    /// Any other, which for a global includes `dbg`. An instruction's `dbg` is in its [`Origin`](crate::Origin).
    Other(Name),
}

pub type Attachment = (AttachmentKind, NodeId);

/// An interned list of [`Attachment`]s. The top bits of the id say which groups of facts it has any of, so that asking
/// for a fact that is not there seldom needs the list.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug, Default)]
pub struct Attachments(pub(crate) u32);

impl Attachments {
    pub const NONE: Attachments = Attachments(0);

    /// Its place among the module's lists: an index for a side table.
    #[inline]
    pub fn index(self) -> usize {
        (self.0 << 4 >> 4) as usize
    }

    #[inline]
    pub(crate) const fn group(fact: Fact) -> u32 {
        match fact {
            Fact::Tbaa => 1 << 28,
            Fact::InvariantLoad | Fact::InvariantGroup => 1 << 29,
            Fact::ObjectType => 1 << 30,
            _ => 1 << 31,
        }
    }
}

keywords! {
    pub enum RecordKind {
        Value = "dbg_value",
        Declare = "dbg_declare",
        DeclareValue = "dbg_declare_value",
        Assign = "dbg_assign",
        Label = "dbg_label",
    }
}

/// A `#dbg_` line. Records stay out of the instruction stream, so they can never change the code.
#[derive(Clone, Debug)]
pub struct DebugRecord {
    /// The instruction that follows it.
    pub before: Inst,
    pub kind: RecordKind,
    pub operands: Vec<RecordOperand>,
}

#[derive(Clone, Debug)]
pub enum RecordOperand {
    Metadata(Metadata),
    /// `!DIArgList(...)`
    Values(Vec<Value>),
}
