//! Skiff, a small language that is compiled to LLVM IR for Landfall. `docs/tutorial.md` walks through it.
//!
//! The source is [parsed](parser) to a [tree](syntax), its [declarations](program) are laid out, and then each
//! [function] is checked and emitted in one pass. Nothing here knows where a reference is at a safepoint, or what a
//! funclet is.

mod expression;
mod function;
mod lexer;
mod parser;
mod program;
mod statement;
mod syntax;
mod target;

pub use target::Target;

pub struct Error {
    pub line: u32,
    pub message: String,
}

type Result<T> = std::result::Result<T, Error>;

fn fail<T>(line: u32, message: impl Into<String>) -> Result<T> {
    Err(Error { line, message: message.into() })
}

pub fn compile(source: &str, target: &'static Target) -> Result<String> {
    let mut module = syntax::Module::default();
    for text in [include_str!("../support/prelude.skiff"), source] {
        parser::parse(text, &mut module)?;
    }
    let program = program::Program::declare(&module, target)?;
    let mut ir = target.support() + &program.emit_classes();
    for routine in program.routines() {
        ir += &function::emit(&program, routine)?;
    }
    Ok(ir)
}
