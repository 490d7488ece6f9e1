//! The printer.
//!
//! It writes LLVM 22's text, laid out as LLVM lays it out. A [survey](survey) first numbers what the text refers to by
//! number, in the order of use, so the bytes never depend on interned ids. Functions are then printed in parallel.

mod attributes;
mod constants;
mod function;
mod globals;
mod listing;
mod metadata;
mod names;
mod survey;
mod writer;

use landfall_ir::*;
use rayon::prelude::*;

pub use self::listing::{Listing, print_local};
pub use self::names::LocalNames;
use self::survey::Survey;
use self::writer::{Writer, put};

/// The text of a verified program.
pub fn print(program: &Program) -> Vec<u8> {
    let m = &program.module;
    let survey = Survey::of_program(program);
    let print_body = |f| {
        let mut w = Writer::new(m, &survey);
        function::definition(&mut w, f);
        w.text
    };
    let bodies: Vec<Vec<u8>> = program.functions.par_iter().map(print_body).collect();

    let w = &mut Writer::new(m, &survey);
    globals::preamble(w);
    w.text.reserve(bodies.iter().map(Vec::len).sum::<usize>() * 9 / 8);
    let mut bodies = program.functions.iter().map(|f| f.id).zip(bodies).peekable();
    for (global, _) in m.globals().filter(|(_, data)| data.function().is_some()) {
        put!(w, "\n");
        match bodies.next_if(|body| body.0 == global) {
            Some(body) => w.text.extend(body.1),
            None => globals::declaration(w, global),
        }
    }
    globals::implied_declarations(w);
    attributes::groups(w);
    metadata::definitions(w);
    let start = w.text.len() - w.text.trim_ascii_start().len();
    w.text.drain(..start);
    std::mem::take(&mut w.text)
}

/// The text of one function, to look at. Its metadata and attribute groups are numbered as if it were alone.
pub fn print_function(m: &Module, f: &Function) -> String {
    let survey = Survey::of_function(m, f);
    let mut w = Writer::new(m, &survey);
    function::definition(&mut w, f);
    w.take_string()
}
