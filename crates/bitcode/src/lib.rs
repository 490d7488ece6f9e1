//! Internal to Landfall: the reader of LLVM's bitcode, from version 14 to version 22.
//!
//! It has the interface of the text reader, and gives the same IR. [`read_declarations`] passes over the bodies of
//! functions by their lengths; any thread may then read any body. A [`Place`] is the offset of a record, in bytes.
//!
//! No number in the file is trusted: what is read is safe to verify, and all else is an error.

mod attributes;
mod body;
mod calls;
mod codes;
mod constants;
mod debug_info;
mod debug_layouts;
mod fields;
mod globals;
mod instructions;
mod metadata;
mod module;
mod preview;
mod stream;
mod types;

use std::ops::RangeInclusive;
use std::sync::{Arc, OnceLock};

use landfall_ir::*;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use self::body::{Body, Buffers, Memo, Progress};
use self::codes::block;
use self::constants::{Slot, Values};
use self::fields::corrupt;
use self::metadata::{Item, Items};
use self::module::{Declarations, Definition};
use self::preview::preview;
use self::stream::{Bits, Entry, Span};

const MAGIC: &[u8] = b"BC\xc0\xde";
/// It begins a header that says where in the file the bitcode is.
const WRAPPER_MAGIC: &[u8] = b"\xde\xc0\x17\x0b";
const VERSIONS: RangeInclusive<u32> = 14..=22;
/// A value takes a few bits, and its id must fit an operand.
const MAX_BYTES: usize = 1 << 29;

pub fn is_bitcode(source: &[u8]) -> bool {
    source.starts_with(MAGIC) || source.starts_with(WRAPPER_MAGIC)
}

/// By function: the blocks that other functions' constants name.
type ForeignLabels = FxHashMap<Global, Vec<(u32, Place)>>;

/// The bodies of a module's functions, not yet read.
pub struct Bodies<'s> {
    module: Declarations<'s>,
    producer: Option<String>,
    keep_names: bool,
    /// Found only once some body needs them, which is very rare.
    foreign_labels: OnceLock<Result<ForeignLabels>>,
    /// Tells a [`Scratch`] whether its memo is of this module.
    identity: Arc<()>,
}

/// One thread's buffers. They may be used for any module.
#[derive(Default)]
pub struct Scratch {
    buffers: Buffers,
    record: Vec<u64>,
    values: Vec<Slot>,
    items: Vec<Item>,
    memo: Memo,
    memo_of: Arc<()>,
}

/// Reads all of a module but the bodies of its functions.
///
/// A definition's attachments are at the end of its body. Finding them takes a walk through every body, so that is done
/// only if the module has debug information or is going to be printed.
pub fn read_declarations<'s>(source: &'s [u8], options: &ReadOptions) -> Result<(Module, Bodies<'s>)> {
    let mut producer = None;
    let read = outermost_blocks(source, &mut producer).and_then(|(span, strings)| {
        let (mut m, mut declarations) = module::read(span, strings, options.target)?;
        if options.keep_names || m.find_named_metadata("llvm.dbg.cu").is_some() {
            attach_to_definitions(&mut m, &mut declarations)?;
        }
        upgrade::module(&mut m);
        Ok((m, declarations))
    });
    let (m, module) = read.map_err(|error| name_producer(error, producer.as_deref()))?;
    let (foreign_labels, identity) = Default::default();
    Ok((m, Bodies { module, producer, keep_names: options.keep_names, foreign_labels, identity }))
}

/// The name of the global whose record or body is at a place, for a message. It reads the declarations again.
pub fn global_at(source: &[u8], place: Place) -> Option<String> {
    let (span, strings) = outermost_blocks(source, &mut None).ok()?;
    let (m, declarations) = module::read(span, strings, None).ok()?;
    let holds_place =
        |span: Span| place.0.checked_sub(span.place().0).is_some_and(|into| (into as usize) < span.size());
    let defined = declarations.definitions.iter().find(|body| holds_place(body.span)).map(|body| body.function);
    let global = defined.or_else(|| m.globals().find(|(_, data)| data.place == place).map(|(global, _)| global))?;
    Some(m.display_name(m[global].name).into())
}

fn name_producer(mut error: Box<Diagnostic>, producer: Option<&str>) -> Box<Diagnostic> {
    error.message.extend(producer.map(|producer| format!(" (the file was written by {producer})")));
    error
}

/// The module's block, and the table of strings.
fn outermost_blocks<'s>(source: &'s [u8], producer: &mut Option<String>) -> Result<(Span<'s>, &'s [u8])> {
    if source.len() > MAX_BYTES {
        fail!(Place(0), "the bitcode is larger than {} MiB, which is the limit", MAX_BYTES >> 20);
    }
    let wrapped = source.strip_prefix(WRAPPER_MAGIC).and_then(|header| header.get(4..)?.first_chunk());
    let start = wrapped.map_or(0, |&offset| u32::from_le_bytes(offset) as usize);
    if !start.is_multiple_of(4) || !source.get(start..).is_some_and(|rest| rest.starts_with(MAGIC)) {
        return Err(corrupt(Place(0), "it does not begin as bitcode does"));
    }
    let (mut bits, mut module, mut strings) = (Bits::new(source, start + MAGIC.len()), None, None);
    while let Some(span) = Span::outermost(&mut bits)? {
        match span.kind {
            block::IDENTIFICATION => identify(span, producer)?,
            block::MODULE if module.replace(span).is_some() => {
                fail!(span.place(), "a file of bitcode that holds several modules is not supported")
            }
            block::STRINGS => {
                let mut table = span.enter_alone();
                table.next(&mut Vec::new())?;
                strings = Some(table.blob);
            }
            _ => {}
        }
    }
    module
        .zip(strings)
        .ok_or_else(|| corrupt(bits.place(), "the module or its names are missing, as in a truncated file"))
}

fn identify(span: Span, producer: &mut Option<String>) -> Result<()> {
    const PRODUCER: u64 = 1;
    let (mut block, mut buffer) = (span.enter_alone(), Vec::new());
    while let Some(Entry::Record(code, fields)) = block.next(&mut buffer)? {
        let mut is_known = fields.rest() == [0];
        if code == PRODUCER {
            let text = fields.bytes().escape_ascii().to_string();
            let version = text.strip_prefix("LLVM").and_then(|version| version.split('.').next()?.parse().ok());
            is_known = version.is_none_or(|version| VERSIONS.contains(&version));
            *producer = Some(text.replacen("LLVM", "LLVM ", 1));
        }
        if !is_known {
            fail!(fields.place, "only bitcode from LLVM {} to {} is supported", VERSIONS.start(), VERSIONS.end());
        }
    }
    Ok(())
}

fn attach_to_definitions(m: &mut Module, declarations: &mut Declarations) -> Result<()> {
    let previews: Vec<_> =
        declarations.definitions.par_iter().map(|body| preview(m, declarations, body, true)).collect();
    for (definition, preview) in declarations.definitions.iter_mut().zip(previews) {
        let preview = preview?;
        m[definition.function].attachments = preview.attachments;
        definition.metadata = Some(preview.metadata);
    }
    Ok(())
}

impl Bodies<'_> {
    /// The functions that have a body, in order.
    pub fn functions(&self) -> impl ExactSizeIterator<Item = Global> {
        self.module.definitions.iter().map(|definition| definition.function)
    }

    /// The bytes of a function's body.
    pub fn size(&self, function: Global) -> usize {
        self.definition(function).span.size()
    }

    fn definition(&self, function: Global) -> &Definition<'_> {
        &self.module.definitions[self.module.position(function).expect("a function that has a body")]
    }

    /// Reads the body of `function` into `f`, whose buffers are reused. `m` is the module that came with these bodies.
    pub fn read(&self, m: &Module, function: Global, scratch: &mut Scratch, f: &mut Function) -> Result<()> {
        if !Arc::ptr_eq(&scratch.memo_of, &self.identity) {
            (scratch.memo, scratch.memo_of) = (Memo::default(), self.identity.clone());
        }
        let (module, definition) = (&self.module, self.definition(function));
        let Scratch { buffers, record, values, items, memo, .. } = scratch;
        let values = Values { outer: &module.values, inner: values };
        let items = Items { outer: &module.metadata, inner: items };
        let mut body = Body { m, module, f, buffers, memo, values, items, progress: Progress::default() };
        let read =
            body.read(definition, record, self.keep_names).and_then(|()| self.find_labels(&mut body, definition));
        read.map_err(|error| name_producer(error, self.producer.as_deref()))?;
        if module.outdated || body.progress.outdated || body.buffers.constants.outdated {
            upgrade::function(m, f);
        }
        Ok(())
    }

    fn find_labels(&self, body: &mut Body, definition: &Definition) -> Result<()> {
        let (own, foreign): (Vec<_>, Vec<_>) =
            body.buffers.constants.labels.iter().partition(|label| label.0 == definition.function);
        let mut labels = definition.labels.clone();
        labels.extend(own.into_iter().map(|&(_, block, place)| (block, place)));
        if body.progress.has_label_users || !foreign.is_empty() {
            let all =
                self.foreign_labels.get_or_init(|| self.find_foreign_labels(body.m)).as_ref().map_err(Box::clone)?;
            labels.extend(all.get(&definition.function).into_iter().flatten());
        }
        labels.sort_unstable();
        labels.dedup_by_key(|label| label.0);
        for (index, place) in labels {
            let block = *body.f.blocks().get(index as usize).ok_or_else(|| corrupt(place, "a label names no block"))?;
            body.f.labels.push((Identifier::Numbered(index), block));
        }
        Ok(())
    }

    fn find_foreign_labels(&self, m: &Module) -> Result<ForeignLabels> {
        let definitions = &self.module.definitions;
        let previews: Vec<_> =
            definitions.iter().map(|body| preview(m, &self.module, body, false)).collect::<Result<_>>()?;
        let mut found = ForeignLabels::default();
        for (user, preview) in definitions.iter().zip(&previews) {
            for &(owner, block, place) in preview.labels.iter().filter(|label| label.0 != user.function) {
                if !self.module.position(owner).is_some_and(|position| previews[position].has_label_users) {
                    fail!(place, "a `blockaddress` of another function needs bitcode from LLVM 15 or later");
                }
                found.entry(owner).or_default().push((block, place));
            }
        }
        Ok(found)
    }
}
