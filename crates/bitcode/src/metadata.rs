//! A block of metadata, in two passes: the first numbers everything, and the second builds the nodes.

use landfall_ir::*;
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::codes::metadata;
use crate::constants::Values;
use crate::fields::{Fields, Layered, Records};
use crate::module::Tables;
use crate::stream::{Bits, Entry, Span};

/// An entry of the table of metadata.
#[derive(Clone)]
pub enum Item {
    Metadata(Metadata),
    /// A value of the function, which may not be defined yet.
    Local(Type, u32),
    /// `!DIArgList`, with the ids of its items.
    List(Box<[u64]>),
}

pub type Items<'a> = Layered<'a, Item>;

/// What only the module's block has.
#[derive(Default)]
pub struct ModuleMetadata {
    pub named: Vec<NamedMetadata>,
    pub attachments: Vec<(Global, Attachments)>,
}

impl Items<'_> {
    pub fn operand(&self, fields: &Fields, id: u64) -> Result<Metadata> {
        match self.get(id) {
            Some(&Item::Metadata(operand)) => Ok(operand),
            _ => Err(fields.corrupt(format_args!("there is no metadata {id}"))),
        }
    }

    /// By its id plus one. Zero stands for null.
    pub fn optional(&self, fields: &mut Fields) -> Result<Metadata> {
        fields.optional().checked_sub(1).map_or(Ok(Metadata::Null), |id| self.operand(fields, id))
    }

    pub fn node(&self, fields: &mut Fields) -> Result<NodeId> {
        let id = fields.number()?;
        self.operand(fields, id)?.node().ok_or_else(|| fields.corrupt(format_args!("metadata {id} is not a node")))
    }

    /// Pairs of a kind and a node, up to the end of a record.
    pub fn attachments(&self, kinds: &Kinds, mut fields: Fields) -> Result<SmallVec<[Attachment; 4]>> {
        let mut list = SmallVec::new();
        while !fields.is_empty() {
            let kind = kinds.get(&fields.number()?).ok_or_else(|| fields.corrupt("an attachment has no kind"))?;
            list.push((*kind, self.node(&mut fields)?));
        }
        Ok(list)
    }
}

pub type Kinds = FxHashMap<u64, AttachmentKind>;

pub fn read(m: &Module, tables: &Tables, span: Span, values: &Values, items: &mut Items) -> Result<ModuleMetadata> {
    let (mut nodes, mut ids, mut others) = (Records::default(), Vec::new(), Records::default());
    let (mut block, mut buffer) = (span.enter(&tables.info), Vec::new());
    while let Some(entry) = block.next(&mut buffer)? {
        let Entry::Record(code, mut fields) = entry else { continue };
        match code {
            metadata::INDEX | metadata::INDEX_OFFSET => {}
            metadata::NAME | metadata::NAMED | metadata::GLOBAL_ATTACHMENTS => others.push(code, fields),
            metadata::STRINGS => strings(m, fields, block.blob, items)?,
            metadata::ARGUMENT_LIST => items.inner.push(Item::List(fields.rest().into())),
            metadata::VALUE => {
                let (ty, id) = (tables.types.value(&mut fields)?, fields.narrow::<u32>()?);
                let constant = values.get(id.into()).map(|slot| slot.value).filter(|value| value.is_constant());
                items.inner.push(constant.map_or(Item::Local(ty, id), |value| Item::Metadata(Metadata::Value(value))));
            }
            _ => {
                let id = m.nodes.reserve();
                nodes.push(code, fields);
                ids.push(id);
                items.inner.push(Item::Metadata(Metadata::Node(id)));
            }
        }
    }

    const NODES_IN_A_RUN: usize = 4096;
    let items = &*items;
    let define_run = |(run, ids): (usize, &[NodeId])| {
        (run * NODES_IN_A_RUN..).zip(ids).try_for_each(|(index, &id)| {
            let (code, fields) = nodes.get(index);
            node(m, tables, items, code, fields).map(|node| _ = m.nodes.define(id, node))
        })
    };
    if ids.len() <= NODES_IN_A_RUN {
        define_run((0, &ids))?;
    } else {
        ids.par_chunks(NODES_IN_A_RUN).enumerate().map(define_run).find_first(Result::is_err).transpose()?;
    }
    module_metadata(m, tables, &others, values, items)
}

/// The blob holds their lengths as bits, and then their characters.
fn strings(m: &Module, mut fields: Fields, blob: &[u8], items: &mut Items) -> Result<()> {
    let (count, offset) = (fields.number()?, fields.narrow()?);
    let malformed = || fields.corrupt("the strings of the metadata are malformed");
    let (lengths, mut characters) = blob.split_at_checked(offset).ok_or_else(malformed)?;
    let mut lengths = Bits::new(lengths, 0);
    for _ in 0..count {
        let string = characters.split_off(..lengths.variable(6) as usize).filter(|_| lengths.left().is_some());
        items.inner.push(Item::Metadata(Metadata::String(m.name(string.ok_or_else(malformed)?))));
    }
    Ok(())
}

fn node(m: &Module, tables: &Tables, items: &Items, code: u64, mut fields: Fields) -> Result<Node> {
    if !matches!(code, metadata::TUPLE | metadata::DISTINCT_TUPLE) {
        return tables.debug_info.node(m, items, code, fields);
    }
    let operands = (0..fields.rest().len()).map(|_| items.optional(&mut fields)).collect::<Result<_>>()?;
    Ok(Node { distinct: code == metadata::DISTINCT_TUPLE, contents: Contents::Tuple(operands) })
}

fn module_metadata(
    m: &Module,
    tables: &Tables,
    records: &Records,
    values: &Values,
    items: &Items,
) -> Result<ModuleMetadata> {
    let (mut found, mut name) = (ModuleMetadata::default(), None);
    for (code, mut fields) in records.iter() {
        match code {
            metadata::NAME => name = (!fields.is_empty()).then(|| m.name(&fields.bytes())),
            metadata::NAMED => {
                let name = name.take().ok_or_else(|| fields.corrupt("named metadata has no name"))?;
                let nodes = (0..fields.rest().len()).map(|_| items.node(&mut fields)).collect::<Result<_>>()?;
                found.named.push(NamedMetadata { name, nodes, place: fields.place });
            }
            _ => {
                let global = values.get(fields.number()?).and_then(|slot| slot.value.global());
                let global = global.ok_or_else(|| fields.corrupt("metadata is attached to what is not a global"))?;
                found.attachments.push((global, m.attachments(&items.attachments(&tables.kinds, fields)?)));
            }
        }
    }
    Ok(found)
}
