//! The module's block, but for the bodies of its functions.
//!
//! One pass keeps its records and notes where its blocks are. They are then taken by kind, each after what it needs.

use landfall_ir::*;
use rustc_hash::FxHashSet;

use crate::attributes::{self, AttributeList, Groups};
use crate::codes::{block, module};
use crate::constants::{Constants, Slot, Values};
use crate::debug_info::DebugInfo;
use crate::fields::{Fields, Records, corrupt};
use crate::globals::{self, Context};
use crate::metadata::{self, Item, Items, Kinds};
use crate::stream::{BlockInfo, Entry, Span};
use crate::types::TypeTable;

/// What a record may refer to by number, apart from values and metadata.
#[derive(Default)]
pub struct Tables {
    pub info: BlockInfo,
    pub types: TypeTable,
    pub attribute_lists: Vec<AttributeList>,
    pub kinds: Kinds,
    pub bundle_tags: Vec<Name>,
    pub sync_scopes: Vec<SyncScope>,
    pub debug_info: DebugInfo,
}

/// What the reader of a body needs to know of its function.
pub struct Definition<'s> {
    pub function: Global,
    pub span: Span<'s>,
    pub personality: Option<Value>,
    /// The blocks that the module's constants name, by their index.
    pub labels: Vec<(u32, Place)>,
    /// Its own metadata, if that has been read ahead.
    pub metadata: Option<Vec<Item>>,
}

pub struct Declarations<'s> {
    pub tables: Tables,
    pub values: Vec<Slot>,
    pub metadata: Vec<Item>,
    /// By global.
    pub roles: Vec<Role>,
    pub definitions: Vec<Definition<'s>>,
    /// Whether any of the module's constants needs an [upgrade](upgrade::function).
    pub outdated: bool,
}

impl Declarations<'_> {
    pub fn position(&self, function: Global) -> Option<usize> {
        self.definitions.binary_search_by_key(&function, |definition| definition.function).ok()
    }
}

struct Contents<'s> {
    records: Records,
    spans: Vec<Span<'s>>,
}

impl<'s> Contents<'s> {
    fn records(&self, wanted: u64) -> impl Iterator<Item = Fields<'_>> {
        self.records.iter().filter(move |record| record.0 == wanted).map(|record| record.1)
    }

    fn spans(&self, kind: u64) -> impl Iterator<Item = Span<'s>> {
        self.spans.iter().copied().filter(move |span| span.kind == kind)
    }

    fn globals(&self) -> impl Iterator<Item = (u64, Fields<'_>)> {
        let kinds = [module::VARIABLE, module::FUNCTION, module::ALIAS, module::IFUNC];
        self.records.iter().filter(move |record| kinds.contains(&record.0))
    }

    fn names(&self, m: &Module, code: u64) -> Vec<Name> {
        self.records(code).map(|fields| m.name(&fields.bytes())).collect()
    }
}

pub fn read<'s>(span: Span<'s>, strings: &[u8], target: Option<Target>) -> Result<(Module, Declarations<'s>)> {
    let mut contents = Contents { records: Records::default(), spans: Vec::new() };
    let (mut block, mut buffer) = (span.enter_alone(), Vec::new());
    while let Some(entry) = block.next(&mut buffer)? {
        match entry {
            Entry::Record(code, fields) => contents.records.push(code, fields),
            Entry::Block(span) => contents.spans.push(span),
        }
    }
    if contents.records(module::VERSION).last().is_none_or(|version| version.rest() != [2]) {
        return Err(corrupt(span.place(), "the module has an unknown version"));
    }
    let mut m = empty_module(&contents, target)?;
    let tables = tables(&mut m, &contents)?;
    let mut declarations = globals(&mut m, tables, &contents, strings)?;
    for span in contents.spans(block::METADATA) {
        let values = Values { outer: &declarations.values, inner: &mut Vec::new() };
        let items = &mut Items { outer: &[], inner: &mut declarations.metadata };
        let found = metadata::read(&m, &declarations.tables, span, &values, items)?;
        m.named_metadata.extend(found.named);
        found.attachments.into_iter().for_each(|(global, attachments)| m[global].attachments = attachments);
    }
    Ok((m, declarations))
}

fn empty_module(contents: &Contents, target: Option<Target>) -> Result<Module> {
    let text = |code| {
        contents.records(code).last().map(|fields| (String::from_utf8_lossy(&fields.bytes()).into(), fields.place))
    };
    let mut m = Module::for_source(text(module::TRIPLE), text(module::DATA_LAYOUT), target)?;
    m.source_filename = contents.names(&m, module::SOURCE_FILENAME).pop();
    for fields in contents.records(module::ASSEMBLY) {
        for line in fields.bytes().split_inclusive(|&byte| byte == b'\n') {
            m.assembly.push((m.name(line.strip_suffix(b"\n").unwrap_or(line)), fields.place));
        }
    }
    Ok(m)
}

fn tables(m: &mut Module, contents: &Contents) -> Result<Tables> {
    let info = contents.spans(block::INFO).last().map(BlockInfo::read).transpose()?.unwrap_or_default();
    let (mut tables, mut groups) = (Tables::default(), Groups::default());
    let kinds = [block::TYPES, block::ATTRIBUTE_GROUPS, block::ATTRIBUTE_LISTS];
    let kinds = kinds.into_iter().chain([block::ATTACHMENT_KINDS, block::BUNDLE_TAGS, block::SYNC_SCOPES]);
    for span in kinds.flat_map(|kind| contents.spans(kind)) {
        match span.kind {
            block::TYPES => tables.types.read(m, span, &info)?,
            block::ATTRIBUTE_GROUPS => attributes::read_groups(m, &tables.types, span, &info, &mut groups)?,
            block::ATTRIBUTE_LISTS => attributes::read_lists(&groups, span, &info, &mut tables.attribute_lists)?,
            kind => span.records(&info, |_, fields| named_entry(m, &mut tables, kind, fields))?,
        }
    }
    Ok(Tables { info, ..tables })
}

/// An entry of one of the tables that hold only names.
fn named_entry(m: &Module, tables: &mut Tables, table: u64, mut fields: Fields) -> Result<()> {
    match table {
        block::BUNDLE_TAGS => tables.bundle_tags.push(m.name(&fields.bytes())),
        block::SYNC_SCOPES => {
            let scope = m.sync_scope(&fields.bytes()).ok_or_else(|| fields.corrupt("there are too many scopes"))?;
            tables.sync_scopes.push(scope);
        }
        _ => {
            let (id, name) = (fields.number()?, fields.bytes());
            let other = || AttachmentKind::Other(m.name(&name));
            tables.kinds.insert(id, Fact::from_keyword(&name).map_or_else(other, AttachmentKind::Known));
        }
    }
    Ok(())
}

fn comdats(m: &mut Module, contents: &Contents, strings: &[u8]) -> Result<Vec<Comdat>> {
    let comdat = |mut fields: Fields| {
        let name = globals::name(m, strings, &mut fields)?;
        let selection = fields.optional_index(Selection::ALL, "kind of comdat")?;
        let (name, &selection) = name.zip(selection).ok_or_else(|| fields.corrupt("a comdat is malformed"))?;
        Ok(m.comdats.push(ComdatData { name, selection }))
    };
    contents.records(module::COMDAT).map(comdat).collect()
}

/// Globals and constants refer to one another, so the records of globals are read both before and after the constants.
fn globals<'s>(m: &mut Module, tables: Tables, contents: &Contents<'s>, strings: &[u8]) -> Result<Declarations<'s>> {
    let comdats = &comdats(m, contents, strings)?;
    let (sections, strategies) = (&contents.names(m, module::SECTION), &contents.names(m, module::GC));
    let (mut values, mut roles, mut names) = (Vec::new(), Vec::new(), FxHashSet::default());
    for (number, (code, mut fields)) in (0..).zip(contents.globals()) {
        let name = globals::name(m, strings, &mut fields)?;
        if name.is_some_and(|name| !names.insert(name)) {
            return Err(fields.corrupt("two globals have the same name"));
        }
        let name = name.map_or(Identifier::Numbered(number), Identifier::Named);
        let mut data = GlobalData { place: fields.place, ..GlobalData::new(name, GlobalKind::Removed) };
        Context { m, tables: &tables, strings, sections, strategies, comdats, values: None }
            .read(code, fields, &mut data)?;
        let is_declaration = data.function().is_some_and(|header| !header.defined);
        let global = m.add_global(data);
        values.push(Slot::new(m.constant_type(global.into()), global.into()));
        roles.push(if is_declaration { Role::of(m.global_name(global)) } else { Role::Ordinary });
    }

    let mut constants = Constants::default();
    for span in contents.spans(block::CONSTANTS) {
        constants.read(m, &tables.types, span, &tables.info, &mut Values { outer: &[], inner: &mut values })?;
    }

    let (mut definitions, mut bodies) = (Vec::new(), contents.spans(block::FUNCTION));
    for (function, (code, mut fields)) in (0..).map(Global::from_u32).zip(contents.globals()) {
        let mut data = m[function].clone();
        fields.take(2)?;
        let context = Context { m, tables: &tables, strings, sections, strategies, comdats, values: Some(&values) };
        let personality = context.read(code, fields, &mut data)?;
        if data.function().is_some_and(|header| header.defined) {
            let span = bodies.next().ok_or_else(|| fields.corrupt("the body of a function is missing"))?;
            definitions.push(Definition { function, span, personality, labels: Vec::new(), metadata: None });
        }
        m[function] = data;
    }
    let mut declarations =
        Declarations { tables, values, metadata: Vec::new(), roles, definitions, outdated: constants.outdated };
    for (function, block, place) in constants.labels {
        let position = declarations.position(function).ok_or_else(|| corrupt(place, "a label is in no function"))?;
        declarations.definitions[position].labels.push((block, place));
    }
    Ok(declarations)
}
