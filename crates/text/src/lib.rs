//! Internal to Landfall: the reader and the printer of LLVM's text format.

mod flags;
mod float;
mod print;
mod read;

pub use landfall_ir::ReadOptions;
pub use print::{Listing, LocalNames, print, print_function, print_local};
pub use read::{Bodies, MAX_SOURCE_BYTES, Scratch, read, read_declarations};
