//! C programs from csmith, by way of clang, which also says what each should print.

use std::io;
use std::process::Command;

use landfall_ir::Target;

use crate::native::{behaviour, target_flags, tool};
use crate::stages::Behaviour;

/// The program's IR and what clang's code for it does; or `None` if it runs for long, as some never end.
pub fn program(seed: u64, target: Target) -> io::Result<Option<(String, Behaviour)>> {
    let folder = tempfile::tempdir()?;
    let run = |name: &str, arguments: &[&str]| tool(Command::new(name).args(arguments).current_dir(&folder));
    // Packed structures are left out, because csmith takes misaligned pointers into them.
    let options = ["--no-packed-struct", "--no-argc", "--max-funcs", "5"];
    run("csmith", &[&options[..], &["--seed", &seed.to_string(), "-o", "program.c"]].concat())?;
    let front_end = ["-w", "-O2", "-Xclang", "-disable-llvm-passes", "-I/usr/include/csmith", "-S", "-emit-llvm"];
    run("clang-22", &[&front_end[..], target_flags(target), &["program.c"]].concat())?;
    run("clang-22", &[target_flags(target), &["-w", "-O0", "program.ll", "-o", "program"]].concat())?;
    let Ok(output) = run("timeout", &["0.5", "./program"]) else { return Ok(None) };
    Ok(Some((std::fs::read_to_string(folder.path().join("program.ll"))?, behaviour(&output))))
}
