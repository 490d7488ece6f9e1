//! The `landfall` command. All of Landfall's I/O is in this crate, and none of it is in [`pipeline`].

mod arguments;
mod clang;
mod commands;
mod files;
mod input;
mod link;
mod pipeline;
mod report;

use std::process::ExitCode;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    commands::execute(&arguments::parse()).unwrap_or_else(report::Failure::report)
}
