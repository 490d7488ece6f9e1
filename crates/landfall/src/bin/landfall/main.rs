//! The `landfall` command. All of Landfall's files, messages and child processes are here.

mod arguments;
mod clang;
mod commands;
mod files;
mod link;
mod progress;
mod report;
mod run;

use std::process::ExitCode;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    commands::execute(&arguments::parse()).unwrap_or_else(report::Failure::report)
}
