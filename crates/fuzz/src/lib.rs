//! What must hold for any input at all. Each function here panics if it does not.
//!
//! `tests/seeded.rs` tries a fixed sample of inputs, and `targets/` holds the programs that `scripts/fuzz` runs.

pub mod damage;

use landfall_codegen::Compiler;
use landfall_ir::*;

const OPTIONS: ReadOptions = ReadOptions { keep_names: true, target: None };

/// Text or bitcode that has been read and verified.
pub fn verified(source: &[u8]) -> Result<Program> {
    let program = if landfall_bitcode::is_bitcode(source) {
        from_bitcode(source)
    } else {
        landfall_text::read(source, &OPTIONS)
    }?;
    verify_program(&program).map(|()| program)
}

fn from_bitcode(source: &[u8]) -> Result<Program> {
    let (module, bodies) = landfall_bitcode::read_declarations(source, &OPTIONS)?;
    let mut scratch = landfall_bitcode::Scratch::default();
    let body = |function| {
        let mut f = Function::new(function);
        bodies.read(&module, function, &mut scratch, &mut f).map(|()| f)
    };
    Ok(Program { functions: bodies.functions().map(body).collect::<Result<_>>()?, module })
}

/// An input is either refused at a place within it, or else prints as text that is read and verified again.
pub fn read(source: &[u8]) -> Option<Program> {
    let has_place = |error: &Diagnostic| error.place.0 as usize <= source.len();
    let program =
        verified(source).inspect_err(|error| assert!(has_place(error), "this has no place: {}", error.message)).ok()?;
    if let Err(error) = verified(&landfall_text::print(&program)) {
        panic!("what was printed is refused: {}", error.message);
    }
    Some(program)
}

/// What the verifier accepts, every pass leaves valid, and the back end compiles or refuses at both levels.
pub fn compile(mut program: Program) {
    _ = object(&program, false);
    let options = landfall_opt::Options { verify_each: true, ..Default::default() };
    if let Err(error) = landfall_opt::optimize(&mut program, &options) {
        panic!("{}", error.message);
    }
    _ = object(&program, true);
}

fn object(Program { module, functions }: &Program, optimize: bool) -> Result<Vec<u8>> {
    let poll = gc::poll_function(module).and_then(|poll| functions.iter().find(|f| f.id == poll));
    let options = landfall_codegen::Options {
        optimize,
        check: true,
        own_sections: Default::default(),
        poll,
        timings: Timings::OFF,
    };
    let needed = functions.iter().filter(|f| landfall_codegen::needs_code(module, f.id));
    // One function that is not supported does not keep the others from being tried.
    let compiled: Vec<_> = needed.map(|f| Compiler::default().function(module, &mut f.clone(), &options)).collect();
    landfall_codegen::write_object(module, &compiled.into_iter().collect::<Result<Vec<_>>>()?, &options)
}
