//! A walk through a body that passes over its instructions, for the little that matters outside it.

use landfall_ir::*;

use crate::codes::{block, function};
use crate::constants::{Constants, Slot, Values};
use crate::metadata::{self, Item, Items};
use crate::module::{Declarations, Definition};
use crate::stream::Entry;

#[derive(Default)]
pub struct Preview {
    /// The function's own, such as `!dbg`.
    pub attachments: Attachments,
    pub metadata: Vec<Item>,
    /// The blocks that its constants name, in any function.
    pub labels: Vec<(Global, u32, Place)>,
    /// Whether it says that other functions name its blocks.
    pub has_label_users: bool,
}

/// Metadata is read only if that is asked for, since each reading makes new nodes.
pub fn preview(
    m: &Module,
    declarations: &Declarations,
    definition: &Definition,
    with_metadata: bool,
) -> Result<Preview> {
    let (tables, mut preview, mut constants) = (&declarations.tables, Preview::default(), Constants::default());
    let params = &m.types.function_type(m.signature_of(definition.function).ty).params;
    let mut locals = (0..).zip(params).map(|(id, &ty)| Slot::new(ty, Inst::from_u32(id).into())).collect();
    let values = &mut Values { outer: &declarations.values, inner: &mut locals };
    let items = &mut Items { outer: &declarations.metadata, inner: &mut preview.metadata };
    let (mut body, mut buffer) = (definition.span.enter(&tables.info), Vec::new());
    while let Some(entry) = body.next(&mut buffer)? {
        match entry {
            Entry::Record(code, _) => preview.has_label_users |= code == function::LABEL_USERS,
            Entry::Block(span) => match span.kind {
                block::CONSTANTS => constants.read(m, &tables.types, span, &tables.info, values)?,
                block::METADATA if with_metadata => _ = metadata::read(m, tables, span, values, items)?,
                block::ATTACHMENTS if with_metadata => span.records(&tables.info, |_, fields| {
                    // One that begins with the number of an instruction has an odd length.
                    if fields.rest().len() % 2 == 0 {
                        preview.attachments = m.attachments(&items.attachments(&tables.kinds, fields)?);
                    }
                    Ok(())
                })?,
                _ => {}
            },
        }
    }
    Ok(Preview { labels: constants.labels, ..preview })
}
