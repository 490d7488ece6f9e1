//! Internal to Landfall: legalization, instruction selection and object files.

pub mod legalize;

use landfall_ir::*;

/// How functions are compiled.
#[derive(Clone, Copy)]
pub struct Options<'a> {
    /// Fold instructions into one another, and allocate registers globally.
    pub optimize: bool,
    /// Prove each register allocation right, and panic if it is not.
    pub check: bool,
    pub timings: &'a Timings,
}

/// Buffers that one thread reuses from function to function.
#[derive(Default)]
pub struct Compiler {}

/// The code of one function, with all that an object says about it.
pub struct CompiledFunction {}

impl Compiler {
    /// Compiles a function that has been verified. It is left legalized.
    pub fn function(&mut self, m: &Module, f: &mut Function, _: &Options) -> Result<CompiledFunction> {
        fail!(m[f.id].place, "code generation is not supported yet")
    }
}

/// Whether [`write_object`] needs the code of a function that has a body. A definition that is `available_externally`
/// needs none, unless it is `alwaysinline`: then the library that declares it may not export it.
pub fn needs_code(m: &Module, function: Global) -> bool {
    m[function].linkage != Linkage::AvailableExternally || m.function_attrs(function).has(Attr::AlwaysInline)
}

/// An object file with the module's data and these functions, which may be in any order.
pub fn write_object(_: &Module, _: Vec<CompiledFunction>, _: &Options) -> Result<Vec<u8>> {
    fail!(Place::NOWHERE, "object files are not supported yet")
}
