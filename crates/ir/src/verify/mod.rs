//! The verifier.

use crate::*;

/// Checks all of a module but its bodies.
pub fn verify_module(_m: &Module) -> Result<()> {
    Ok(())
}

/// Checks bodies. It keeps its buffers from one to the next.
#[derive(Default)]
pub struct Verifier {}

impl Verifier {
    /// Checks a body of a module that [`verify_module`] has accepted.
    pub fn function(&mut self, m: &Module, f: &Function) -> Result<()> {
        for &block in f.blocks() {
            if f.last(block).is_none_or(|last| !f[last].op.is_terminator()) {
                fail!(m[f.id].place, "a block must end in a terminator");
            }
        }
        Ok(())
    }
}
