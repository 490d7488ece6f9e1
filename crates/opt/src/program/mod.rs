//! Passes and analyses that look at the whole program.

pub mod arguments;
pub mod call_graph;
pub mod constants;
pub mod dead_globals;
pub mod infer;
pub mod library;
pub mod mentions;
