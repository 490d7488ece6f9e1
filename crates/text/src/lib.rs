//! Internal to Landfall: the reader and the printer of LLVM's text format.

mod flags;
mod float;
mod print;
mod read;

pub use landfall_ir::ReadOptions;
pub use print::{print, print_function};
pub use read::{Bodies, MAX_SOURCE_BYTES, Scratch, read, read_declarations};
