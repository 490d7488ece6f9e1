//! One program through the compiler, in this process, with every self-check on. A panic is a fault like any other.

use std::cell::Cell;
use std::collections::BTreeSet;
use std::fmt;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

use landfall_interp::{Environment, Reason};
use landfall_ir::{Diagnostic, Identifier, Linkage, Os, Place, Program, Target, Timings};
use landfall_text::ReadOptions;

/// How many instructions the interpreter runs, unless it is told otherwise.
pub const STEPS: u64 = 20_000_000;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Debug)]
pub enum Level {
    O0,
    O2,
}

/// Where a program first goes wrong.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Debug)]
pub enum Stage {
    /// It is ill-formed, or the interpreter cannot run it to its end.
    Input,
    /// On Windows, the preparation of its handlers fails, or changes what it does in the interpreter.
    Prepared,
    /// The optimizer panics, or makes IR that is ill-formed.
    Optimizing,
    /// In the interpreter, the optimized program does something else.
    Optimized,
    /// The back end panics, refuses it, or fails its own check.
    Compiling(Level),
    /// The machine code does not link, or does something else.
    Native(Level),
}

#[derive(Clone, Debug)]
pub struct Fault {
    pub stage: Stage,
    /// Its first line says what went wrong.
    pub detail: String,
}

impl fmt::Display for Fault {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self.stage {
            Stage::Input => out.write_str("the input is at fault")?,
            Stage::Prepared => out.write_str("the preparation of funclets is wrong")?,
            Stage::Optimizing => out.write_str("the optimizer fails")?,
            Stage::Optimized => out.write_str("the optimizer changes the meaning")?,
            Stage::Compiling(level) => write!(out, "the back end fails at -{level:?}")?,
            Stage::Native(level) => write!(out, "the machine code is wrong at -{level:?}")?,
        }
        write!(out, ": {}", self.detail)
    }
}

/// All that a run shows.
#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Behaviour {
    pub output: String,
    pub ending: String,
}

impl Behaviour {
    pub fn exited(output: &[u8], status: i32) -> Behaviour {
        Behaviour { output: String::from_utf8_lossy(output).into(), ending: format!("status {status}") }
    }

    pub fn must_equal(&self, expected: &Behaviour, stage: Stage) -> Result<(), Fault> {
        let detail = match self.output.lines().zip(expected.output.lines()).find(|(ours, theirs)| ours != theirs) {
            _ if self == expected => return Ok(()),
            _ if !self.ending.starts_with("status") => self.ending.clone(),
            Some((ours, theirs)) => format!("it does something else\n  it prints `{ours}`, not `{theirs}`"),
            None => format!("it does something else\n  it ends early, late, or with {}", self.ending),
        };
        Err(Fault { stage, detail })
    }
}

/// Which part of the optimizer runs.
#[derive(Clone, Default)]
pub struct Pipeline {
    pub passes: Option<Vec<String>>,
    pub step_limit: Option<usize>,
    /// Verify only the result, and not the work of each pass.
    pub is_quick: bool,
}

impl Pipeline {
    pub fn of(passes: &[&str]) -> Pipeline {
        Pipeline { passes: Some(passes.iter().map(ToString::to_string).collect()), ..Pipeline::default() }
    }

    pub fn limited(steps: usize) -> Pipeline {
        Pipeline { step_limit: Some(steps), ..Pipeline::default() }
    }
}

/// The passes that get handlers ready for Windows.
pub const PREPARATION: &[&str] = &["landing-pads", "funclet-demote", "funclet-clone", "funclet-prune"];

thread_local! {
    /// Whether a panic is expected, and what the last one said.
    static IS_GUARDED: Cell<bool> = const { Cell::new(false) };
    static PANIC: Cell<String> = const { Cell::new(String::new()) };
}

/// Runs part of the compiler. It uses this thread alone, so the message of a panic is caught here too.
fn guarded<T>(stage: Stage, source: &str, work: impl FnOnce() -> landfall_ir::Result<T>) -> Result<T, Fault> {
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let loud = panic::take_hook();
        panic::set_hook(Box::new(move |info| match IS_GUARDED.get() {
            true => PANIC.set(info.to_string().replace('\n', "\n  ")),
            false => loud(info),
        }));
    });
    IS_GUARDED.set(true);
    let result = panic::catch_unwind(AssertUnwindSafe(work));
    IS_GUARDED.set(false);
    let result = result.map_err(|_| PANIC.take()).and_then(|result| result.map_err(|error| describe(source, &error)));
    result.map_err(|detail| Fault { stage, detail })
}

/// Does some work on a thread that is a whole pool by itself, and has a stack like those of `landfall`.
pub fn on_one_thread<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(1).stack_size(64 << 20).build();
    pool.expect("a thread can be started").install(work)
}

fn describe(source: &str, diagnostic: &Diagnostic) -> String {
    let quote = |place: Place| {
        let (before, after) = source.split_at_checked(place.0 as usize)?;
        let line = before.rsplit('\n').next()?.to_string() + after.lines().next()?;
        Some(format!("\n  line {}: {}", before.matches('\n').count() + 1, line.trim()))
    };
    let notes =
        diagnostic.notes.iter().take(2).filter_map(|(place, note)| Some(format!("{} ({note})", quote(*place)?)));
    [diagnostic.message.clone()].into_iter().chain(quote(diagnostic.place)).chain(notes).collect()
}

pub fn read(source: &str) -> Result<Program, Fault> {
    guarded(Stage::Input, source, || {
        let program = landfall_text::read(source.as_bytes(), &ReadOptions::default())?;
        landfall_ir::verify_program(&program).map(|()| program)
    })
}

pub fn print(program: &Program) -> String {
    String::from_utf8_lossy(&landfall_text::print(program)).into()
}

fn run(
    program: &Program,
    source: &str,
    steps: u64,
    false_flags: Option<&mut BTreeSet<Place>>,
) -> Result<Behaviour, String> {
    let (mut input, mut output, mut error) = (std::io::empty(), Vec::new(), std::io::sink());
    let arguments = vec![b"program".to_vec()];
    let environment = Environment {
        arguments,
        input: &mut input,
        output: &mut output,
        error: &mut error,
        steps,
        gc_stress: true,
        false_flags,
    };
    match landfall_interp::run(program, environment) {
        Ok(status) => Ok(Behaviour::exited(&output, status.into())),
        Err(stop) if stop.reason == Reason::OutOfSteps => Err(stop.diagnostic.message),
        Err(stop) => Err(describe(source, &stop.diagnostic)),
    }
}

/// A run that the interpreter stops is a fault of `stage`.
pub fn interpret(program: &Program, source: &str, steps: u64, stage: Stage) -> Result<Behaviour, Fault> {
    guarded(stage, source, || Ok(run(program, source, steps, None)))?.map_err(|detail| Fault { stage, detail })
}

/// The places of the instructions whose flags make poison in a run, and what the program does without those flags. If
/// it is at fault, a later stage says so.
pub fn false_flags(source: &str) -> (BTreeSet<Place>, Option<Behaviour>) {
    let mut places = BTreeSet::new();
    let ran = read(source)
        .and_then(|program| guarded(Stage::Input, source, || Ok(run(&program, source, STEPS, Some(&mut places)))));
    (places, ran.ok().and_then(Result::ok))
}

pub fn optimize(program: &mut Program, source: &str, pipeline: &Pipeline) -> Result<(), Fault> {
    let (passes, step_limit) = (pipeline.passes.as_deref(), pipeline.step_limit);
    let options = landfall_opt::Options { passes, step_limit, verify_each: !pipeline.is_quick, ..Default::default() };
    guarded(Stage::Optimizing, source, || {
        landfall_opt::optimize(program, &options)?;
        landfall_ir::verify_program(program)
    })
}

/// An object in which `main` is `program` and `tag`, and all else that it exports ends in `.` and `tag`, so that many
/// programs link together.
pub fn compile(mut program: Program, source: &str, level: Level, tag: usize) -> Result<Vec<u8>, Fault> {
    let m = &mut program.module;
    let is_exported = |linkage: Linkage| !linkage.is_local() && linkage != Linkage::Appending;
    let exported = m.globals().filter(|(_, data)| data.is_defined() && is_exported(data.linkage));
    for global in exported.map(|(global, _)| global).collect::<Vec<_>>() {
        let old = m.display_name(m[global].name);
        let new = if old == "main" { format!("program{tag}") } else { format!("{old}.{tag}") };
        m[global].name = Identifier::Named(m.name(new.as_bytes()));
    }
    if let Some(exit) = m.find_global(m.name(b"exit")).filter(|_| m.target.os == Os::Windows) {
        m[exit].name = Identifier::Named(m.name(b"exit_program"));
    }
    object(program, source, level)
}

/// The runtime for garbage collection, as an object.
pub fn gc_runtime(target: Target) -> Result<Vec<u8>, Fault> {
    let source = landfall_gc::ir(target.triple()).expect("every target has a runtime");
    let mut program = read(source)?;
    optimize(&mut program, source, &Pipeline { is_quick: true, ..Pipeline::default() })?;
    object(program, source, Level::O2)
}

fn object(mut program: Program, source: &str, level: Level) -> Result<Vec<u8>, Fault> {
    let m = &program.module;
    let poll = landfall_ir::gc::poll_function(m).and_then(|id| program.functions.iter().find(|f| f.id == id)).cloned();
    let options = landfall_codegen::Options {
        optimize: level == Level::O2,
        check: true,
        own_sections: Default::default(),
        poll: poll.as_ref(),
        timings: Timings::OFF,
    };
    guarded(Stage::Compiling(level), source, || {
        let code = landfall_codegen::Compiler::default().functions(m, &mut program.functions, &options)?;
        landfall_codegen::write_object(m, &code, &options)
    })
}

pub fn check_preparation(source: &str, expected: &Behaviour, steps: u64) -> Result<(), Fault> {
    let (mut program, stage) = (read(source)?, Stage::Prepared);
    optimize(&mut program, source, &Pipeline::of(PREPARATION)).map_err(|fault| Fault { stage, ..fault })?;
    interpret(&program, source, 2 * steps, stage)?.must_equal(expected, stage)
}

/// A program that is right as far as the interpreter can tell, and is yet to run natively.
pub struct Examined {
    pub target: Target,
    pub expected: Behaviour,
    /// At each level.
    pub objects: Vec<(Level, Result<Vec<u8>, Fault>)>,
}

/// Interprets a program before and after optimization, and compiles it at these levels. The tag of each object is
/// twice `tag`, plus its level.
///
/// If its behaviour is `known` already, the first run is left out, and so is the verifier between passes.
pub fn examine(source: &str, levels: &[Level], tag: usize, known: Option<Behaviour>) -> Result<Examined, Fault> {
    let mut program = read(source)?;
    let (target, is_quick) = (program.module.target, known.is_some());
    let expected = known.map_or_else(|| interpret(&program, source, STEPS, Stage::Input), Ok)?;
    if target.os == Os::Windows {
        check_preparation(source, &expected, STEPS)?;
    }
    optimize(&mut program, source, &Pipeline { is_quick, ..Pipeline::default() })?;
    interpret(&program, source, 2 * STEPS, Stage::Optimized)?.must_equal(&expected, Stage::Optimized)?;
    let mut objects = Vec::new();
    if levels.contains(&Level::O0) {
        objects.push((Level::O0, compile(read(source)?, source, Level::O0, 2 * tag)));
    }
    if levels.contains(&Level::O2) {
        objects.push((Level::O2, compile(program, source, Level::O2, 2 * tag + 1)));
    }
    Ok(Examined { target, expected, objects })
}
