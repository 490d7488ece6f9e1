//! The metadata that passes and the back end read has the shape that they expect.
//!
//! Alias analysis may rely on this: a `!tbaa` tag names two type nodes and an offset, or is itself a type node, and
//! no type node contains itself.

use super::{Memo, Site, at};
use crate::*;

#[derive(Clone, Copy, PartialEq, Eq, Default)]
enum List {
    #[default]
    Unchecked,
    FitsAnything,
    /// Its nodes are well formed, but it suits only some instructions.
    Particular,
}

#[derive(Clone, Copy, PartialEq, Eq, Default)]
enum Visit {
    #[default]
    New,
    Open,
    Done,
}

/// What has been accepted so far.
#[derive(Default)]
pub(super) struct Attached {
    lists: Memo<List>,
    type_nodes: Memo<Visit>,
}

impl Attached {
    #[inline]
    pub fn check(&mut self, site: Site) -> Result<()> {
        let list = site.data.attachments;
        if self.fits_anything(list) { Ok(()) } else { self.check_list(site, list) }
    }

    /// Whether a list is known to be right on any instruction.
    #[inline(always)]
    pub fn fits_anything(&self, list: Attachments) -> bool {
        list == Attachments::NONE || self.lists.get(list.index() as u32) == List::FitsAnything
    }

    fn check_list(&mut self, site: Site, list: Attachments) -> Result<()> {
        let m = site.m;
        let is_new = self.lists.get(list.index() as u32) == List::Unchecked;
        let mut state = List::FitsAnything;
        for &(kind, node) in &m[list] {
            let AttachmentKind::Known(fact) = kind else { continue };
            if is_new {
                self.check_shape(m, fact, node)?;
            }
            if let Some(suits) = suits(site, fact, node) {
                require!(suits, "this `!{}` does not suit this `{}`", fact.keyword(), site.data.op.mnemonic());
                state = List::Particular;
            }
        }
        self.lists.set(list.index() as u32, state);
        Ok(())
    }

    fn check_shape(&mut self, m: &Module, fact: Fact, node: NodeId) -> Result<()> {
        let operands = m[node].operands();
        let (valid, wanted) = match fact {
            Fact::Tbaa => return self.check_tag(m, node),
            Fact::AliasScope | Fact::NoAlias => return check_scopes(m, node),
            Fact::TbaaStruct => {
                let (fields, rest) = operands.as_chunks();
                let is_field = |&[offset, size, tag]: &[Metadata; 3]| {
                    number(m, offset).and(number(m, size)).is_some()
                        && matches!(tag, Metadata::Node(_) | Metadata::Null)
                };
                fields.iter().filter_map(|field| field[2].node()).try_for_each(|tag| self.check_tag(m, tag))?;
                (rest.is_empty() && fields.iter().all(is_field), "an offset, a size and a tag for each field")
            }
            Fact::Range => {
                let (pairs, rest) = operands.as_chunks();
                let is_bound = |bound: Metadata| bound.value().is_some_and(|value| m.as_big_int(value).is_some());
                let is_range = |&[low, high]: &[Metadata; 2]| is_bound(low) && is_bound(high) && low != high;
                (rest.is_empty() && !pairs.is_empty() && pairs.iter().all(is_range), "pairs of different integers")
            }
            Fact::Align => {
                (operands.len() == 1 && m.node_int(node, 0).and_then(Align::new).is_some(), "one power of two")
            }
            Fact::Dereferenceable | Fact::DereferenceableOrNull => {
                (operands.len() == 1 && m.node_int(node, 0).is_some(), "one integer")
            }
            Fact::Prof => {
                let weighs = branch_weights(m, node).is_none_or(|all| all.iter().all(|&one| number(m, one).is_some()));
                (matches!(operands, [Metadata::String(_), ..]) && weighs, "a name, and then integers for any weights")
            }
            Fact::ObjectType => (matches!(operands, [Metadata::String(_), ..]), "the name of a type"),
            _ => return Ok(()),
        };
        require!(valid, "`!{}` must hold {wanted}", fact.keyword());
        Ok(())
    }

    fn check_tag(&mut self, m: &Module, tag: NodeId) -> Result<()> {
        match *m[tag].operands() {
            [Metadata::Node(base), Metadata::Node(access), ref numbers @ ..]
                if (1..=3).contains(&numbers.len()) && numbers.iter().all(|&item| number(m, item).is_some()) =>
            {
                self.check_type_node(m, base)?;
                self.check_type_node(m, access)
            }
            [Metadata::String(_), ..] => self.check_type_node(m, tag),
            _ => fail!(Place::NOWHERE, "a `!tbaa` tag must hold a base type, an access type and an offset"),
        }
    }

    fn check_type_node(&mut self, m: &Module, root: NodeId) -> Result<()> {
        if self.type_nodes.get(root.as_u32()) == Visit::Done {
            return Ok(());
        }
        // Each node is met twice: to be opened, and to be closed once all that it contains is.
        let mut stack = vec![(root, false)];
        while let Some((node, closing)) = stack.pop() {
            let state = self.type_nodes.get(node.as_u32());
            require!(closing || state != Visit::Open, "a `!tbaa` type contains itself");
            if closing {
                self.type_nodes.set(node.as_u32(), Visit::Done);
            } else if state == Visit::New {
                let operands = m[node].operands();
                // A root may have anything for a name, itself included.
                let members = if operands.len() < 2 { &[] } else { operands };
                let is_part =
                    |&item: &Metadata| item.node().is_some() || item.string().is_some() || number(m, item).is_some();
                require!(members.iter().all(is_part), "a `!tbaa` type must hold only names, types and integers");
                self.type_nodes.set(node.as_u32(), Visit::Open);
                stack.push((node, true));
                stack.extend(members.iter().filter_map(|item| Some((item.node()?, false))));
            }
        }
        Ok(())
    }
}

fn number(m: &Module, item: Metadata) -> Option<u64> {
    m.as_int(item.value()?)
}

fn branch_weights(m: &Module, node: NodeId) -> Option<&[Metadata]> {
    match m[node].operands() {
        &[Metadata::String(kind), ..] if m[kind] != *b"branch_weights" => None,
        [Metadata::String(_), Metadata::String(_), weights @ ..] | [Metadata::String(_), weights @ ..] => Some(weights),
        _ => None,
    }
}

/// Whether a well-formed fact suits an instruction; `None` if it suits all.
fn suits(Site { m, f, inst, data, .. }: Site, fact: Fact, node: NodeId) -> Option<bool> {
    let loads_pointer = data.op == Op::Load && data.ty.is_pointer();
    Some(match fact {
        Fact::NonNull | Fact::Align => loads_pointer,
        Fact::Dereferenceable | Fact::DereferenceableOrNull => loads_pointer || data.op == Op::IntToPtr,
        Fact::InvariantGroup => matches!(data.op, Op::Load | Op::Store),
        Fact::ObjectType => data.ty.is_pointer(),
        Fact::Range => {
            let typed = |bound: &Metadata| bound.value().map(|value| m.constant_type(value)) == Some(data.ty.scalar());
            (data.op == Op::Load || data.op.has_signature()) && m[node].operands().iter().all(typed)
        }
        Fact::Prof => {
            let count = branch_weights(m, node)?.len();
            match data.op {
                Op::Select => count == 2,
                Op::Invoke => count == 1 || count == 2,
                Op::Call | Op::Intrinsic(_) => count == 1,
                op => op.is_terminator() && count == f.successors(f.block_of(inst)).len(),
            }
        }
        _ => return None,
    })
}

pub(super) fn check_scopes(m: &Module, list: NodeId) -> Result<()> {
    let is_scope =
        |item: &Metadata| item.node().is_some_and(|scope| matches!(m[scope].operands(), [_, Metadata::Node(_), ..]));
    require!(m[list].operands().iter().all(is_scope), "each alias scope must be a node with a name and a domain");
    Ok(())
}

/// Checks the named metadata that means something here.
pub(super) fn check_named(m: &Module) -> Result<()> {
    if let Some(flags) = m.find_named_metadata("llvm.module.flags") {
        let checked = flags.nodes.iter().try_for_each(|&node| check_flag(m, m[node].operands()));
        checked.map_err(|error| at(flags.place, error))?;
    }
    motion::ObjectTypes::read(m).map(drop)
}

fn check_flag(m: &Module, operands: &[Metadata]) -> Result<()> {
    let &[behaviour, Metadata::String(key), value] = operands else {
        fail!(Place::NOWHERE, "a module flag must hold a behaviour, a name and a value");
    };
    require!(matches!(number(m, behaviour), Some(1..=8)), "the behaviour of a module flag must be from 1 to 8");
    let is_numeric = matches!(&m[key], b"PIC Level" | b"PIE Level" | b"Code Model" | b"uwtable" | b"frame-pointer");
    let name = || String::from_utf8_lossy(&m[key]);
    require!(!is_numeric || number(m, value).is_some(), "the module flag {:?} must be an integer", name());
    Ok(())
}
