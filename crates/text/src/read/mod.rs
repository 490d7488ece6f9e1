//! The reader.
//!
//! [`read_declarations`] finds the top-level entities and parses all but the bodies of functions. Any thread may then
//! read any body, straight into a [`Function`].
//!
//! What is read has every name resolved, and every value has the type that the text states for it. Every block ends in
//! its only terminator, and every aggregate constant has its members. The verifier checks the rest. Of several errors
//! in the bodies, or in the globals and metadata, the first in the text is reported, whatever the number of threads.

mod attributes;
mod body;
mod calls;
mod constants;
mod globals;
mod instructions;
mod lexer;
mod locals;
mod metadata;
mod module;
mod numbers;
mod operators;
mod outline;
mod parser;
mod signature;
mod table;
mod types;
mod usual;

use std::sync::Arc;

use landfall_ir::*;
use rayon::prelude::*;

use self::body::{Body, Buffers};
use self::lexer::Lexer;
pub(crate) use self::lexer::is_name_byte;
use self::module::{Declarations, Definition};
use self::outline::{Scan, outline};
use self::parser::{Memo, Parser, Symbols};

/// Places are 32 bits wide, and no text of this size can run out of ids.
pub const MAX_SOURCE_BYTES: usize = 1 << 31;

/// The bodies of a module's functions, not yet read.
pub struct Bodies<'s> {
    source: &'s [u8],
    symbols: Symbols,
    definitions: Vec<Definition<'s>>,
    /// Where each function is in `definitions`.
    positions: SecondaryMap<Global, u32>,
    keep_names: bool,
    /// Tells a [`Scratch`] whether its memo is of this module.
    identity: Arc<()>,
}

/// One thread's buffers. They may be used for any module.
#[derive(Default)]
pub struct Scratch {
    buffers: Buffers,
    memo: Memo,
    memo_of: Arc<()>,
}

/// Reads a module, and its functions in parallel.
pub fn read(source: &[u8], options: &ReadOptions) -> Result<Program> {
    let (module, bodies) = read_declarations(source, options)?;
    let read_one = |scratch: &mut Scratch, definition: &Definition| {
        let mut function = Function::new(definition.function);
        bodies.read(&module, definition.function, scratch, &mut function).map(|()| function)
    };
    let functions: Vec<_> = bodies.definitions.par_iter().map_init(Scratch::default, read_one).collect();
    Ok(Program { functions: functions.into_iter().collect::<Result<_>>()?, module })
}

/// Reads all of a module but the bodies of its functions.
pub fn read_declarations<'s>(source: &'s [u8], options: &ReadOptions) -> Result<(Module, Bodies<'s>)> {
    if source.len() > MAX_SOURCE_BYTES {
        fail!(Place(0), "the file is larger than {} GiB, which is the limit", MAX_SOURCE_BYTES >> 30);
    }
    let attempt = |scan| match outline(source, scan)? {
        outline if outline.entities.is_empty() => {
            fail!(Place(0), "the file is empty: it has no definitions or declarations")
        }
        outline => module::declarations(source, &outline, options),
    };
    let Declarations { module, symbols, definitions } =
        attempt(Scan::ByLine).or_else(|_| attempt(Scan::ByToken)).map_err(|error| unless_binary(source, error))?;
    let mut positions = SecondaryMap::with_capacity(module.global_count());
    definitions.iter().zip(0..).for_each(|(definition, position)| positions[definition.function] = position);
    let (keep_names, identity) = (options.keep_names, Arc::default());
    Ok((module, Bodies { source, symbols, definitions, positions, keep_names, identity }))
}

/// An error about a token is of no help with a file that is not text at all.
fn unless_binary(source: &[u8], error: Box<Diagnostic>) -> Box<Diagnostic> {
    const SAMPLE: usize = 64;
    let is_binary = source.iter().take(SAMPLE).any(|byte| byte.is_ascii_control() && !byte.is_ascii_whitespace());
    match source {
        [0xff, 0xfe, ..] | [0xfe, 0xff, ..] => Diagnostic::new(Place(0), "the file is in UTF-16; save it as UTF-8"),
        _ if is_binary => Diagnostic::new(Place(0), "the file is binary, and is not LLVM IR"),
        _ => error,
    }
}

impl<'s> Bodies<'s> {
    /// The functions that have a body, in order.
    pub fn functions(&self) -> impl ExactSizeIterator<Item = Global> {
        self.definitions.iter().map(|definition| definition.function)
    }

    /// The bytes of text in a function's body.
    pub fn size(&self, function: Global) -> usize {
        self.definition(function).braces.len()
    }

    fn definition(&self, function: Global) -> &Definition<'s> {
        let definition = &self.definitions[self.positions[function] as usize];
        assert_eq!(definition.function, function, "a function that has a body");
        definition
    }

    /// Reads the body of `function` into `f`, whose buffers are reused. `m` is the module that came with these bodies.
    pub fn read(&self, m: &Module, function: Global, scratch: &mut Scratch, f: &mut Function) -> Result<()> {
        if !Arc::ptr_eq(&scratch.memo_of, &self.identity) {
            (scratch.memo, scratch.memo_of) = (Memo::default(), self.identity.clone());
        }
        let definition = self.definition(function);
        let lexer = Lexer::new(self.source, definition.braces.start as usize);
        let p = Parser::new(lexer, m, &self.symbols, &mut scratch.memo);
        let mut body = Body { p, f, buffers: &mut scratch.buffers, keep_names: self.keep_names };
        body.read(self.source, definition)?;
        if body.p.outdated {
            upgrade::function(m, f);
        }
        Ok(())
    }
}
