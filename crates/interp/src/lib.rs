//! Internal to Landfall: the reference interpreter, which says what a program means.
//!
//! It runs a verified [`Program`] and stops at the first undefined behaviour. Each fact that the IR states is checked
//! where it is stated. The program's calls use no host stack, and a run depends on nothing but its input.
//!
//! [`machine`] steps through instructions, and leaves the pure ones to the evaluator that constant folding uses.
//! [`memory`] holds objects and checks every access, [`stack`] begins and ends calls, and [`library`] stands in for the
//! C and C++ runtimes.

mod address;
mod facts;
mod frame;
mod image;
mod instructions;
mod intrinsics;
mod library;
mod machine;
mod memory;
mod stack;
mod stop;
mod varargs;

use std::collections::BTreeSet;
use std::io::{Read, Write};

use landfall_ir::{Place, Program};
pub use stop::{Reason, Stop};

/// What a program sees of the world.
pub struct Environment<'a> {
    /// Its `argv`, with its own name first.
    pub arguments: Vec<Vec<u8>>,
    pub input: &'a mut dyn Read,
    pub output: &'a mut dyn Write,
    pub error: &'a mut dyn Write,
    /// How many instructions it may run.
    pub steps: u64,
    /// Whether every managed object moves at every safepoint.
    pub gc_stress: bool,
    /// For a generator that guesses flags. If it is there, an instruction whose flags would make poison runs as if it
    /// had none, and is recorded.
    pub false_flags: Option<&'a mut BTreeSet<Place>>,
}

/// Runs the constructors, `main` and the destructors, and gives the exit status.
pub fn run(program: &Program, environment: Environment) -> Result<u8, Box<Stop>> {
    machine::Machine::new(program, environment)?.run()
}
