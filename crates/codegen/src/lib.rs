//! Internal to Landfall: legalization, instruction selection and object files.
//!
//! A [`Compiler`] takes one function through [`legalize`], selection and the x86 back end, on any thread.
//! [`write_object`] then gathers the functions and the module's data into one file.

mod abi;
mod debug;
mod funclets;
mod gc;
mod handlers;
pub mod legalize;
mod model;
mod object;
mod select;
mod symbols;
mod trace;

use landfall_ir::*;
use landfall_x86 as x86;
pub use landfall_x86::listing::{ListedBlock, ListedInst};

use crate::debug::{DebugInfo, Traces};
use crate::funclets::WindowsHandlers;
pub use crate::gc::roots as gc_roots;
use crate::handlers::ExceptionTable;
use crate::legalize::Legalizer;
use crate::symbols::Symbols;
use crate::trace::Trace;
pub use crate::trace::TracedCode;

/// How functions are compiled.
#[derive(Clone, Copy)]
pub struct Options<'a> {
    /// Fold instructions into one another, and allocate registers globally.
    pub optimize: bool,
    /// Prove each register allocation right, and panic if it is not.
    pub check: bool,
    pub own_sections: OwnSections,
    /// The body of the module's [poll](landfall_ir::gc::poll_function), if it has one.
    pub poll: Option<&'a Function>,
    pub timings: &'a Timings,
}

/// On ELF, what gets a section to itself, so that the linker can drop it if nothing uses it.
#[derive(Clone, Copy, Default)]
pub struct OwnSections {
    pub functions: bool,
    pub data: bool,
}

/// Buffers that one thread reuses from function to function.
pub struct Compiler {
    legalizer: Legalizer,
    selection: select::Buffers,
    machine: x86::Function,
    scratch: x86::Scratch,
    trace: Trace,
}

/// The code of one function, with all that an object says about it.
pub struct CompiledFunction {
    id: Global,
    code: x86::Compiled,
    symbols: Symbols,
    /// The offset of each block that a `blockaddress` may name.
    labels: Vec<(Identifier, u32)>,
    exceptions: Option<ExceptionTable>,
    windows_handlers: Option<Box<WindowsHandlers>>,
    /// The slots given to `llvm.localescape`.
    escaped: Vec<x86::Slot>,
    debug: Option<Box<DebugInfo>>,
    stack_map: Option<gc::StackMap>,
}

impl Default for Compiler {
    fn default() -> Compiler {
        Compiler {
            legalizer: Legalizer::default(),
            selection: select::Buffers::default(),
            machine: x86::Function::new(x86::Convention::c(x86::Mode::X64, false)),
            scratch: x86::Scratch::default(),
            trace: Trace::default(),
        }
    }
}

impl Compiler {
    /// Compiles a function that has been verified. It is left legalized.
    pub fn function(&mut self, m: &Module, f: &mut Function, options: &Options) -> Result<CompiledFunction> {
        let Options { optimize, check, poll, timings, .. } = *options;
        landfall_funclets::prepare(m, f, check)?;
        self.trace.note("funclets", f);
        let records = gc::rewrite(m, f, poll, timings)?;
        self.trace.note("gc", f);
        let signature = timings.time("legalize", || self.legalizer.run(m, f))?;
        self.trace.note("legalize", f);
        let select = || select::select(m, f, signature, optimize, &mut self.selection, &mut self.machine);
        let select::Selected { symbols, handlers, windows_handlers, escaped, safepoints } =
            timings.time("select", select)?;
        self.trace.note_selected(&self.machine);
        let compile = || x86::compile(&mut self.machine, &x86::Options { optimize, check }, &mut self.scratch);
        let code = timings.time("allocate and encode", compile);
        let offset_of = |block: Block| code.label(x86::Block::new(block.index())).expect("its address is taken");
        let labels = f.labels.iter().map(|&(label, block)| (label, offset_of(block))).collect();
        let exceptions = handlers.encode(f.personality, &code);
        let stack_map = gc::StackMap::of(m, &records, &safepoints, &code);
        let debug = DebugInfo::of(m, f, Traces { selection: &self.selection, allocation: &self.scratch, code: &code });
        Ok(CompiledFunction {
            id: f.id,
            code,
            debug,
            symbols,
            labels,
            exceptions,
            windows_handlers,
            escaped,
            stack_map,
        })
    }
}

/// Whether [`write_object`] needs the code of a function that has a body. A definition that is `available_externally`
/// needs none, unless it is `alwaysinline`: then the library that declares it may not export it.
pub fn needs_code(m: &Module, function: Global) -> bool {
    m[function].linkage != Linkage::AvailableExternally || m.function_attrs(function).has(Attr::AlwaysInline)
}

/// An object file with the module's data and these functions, which may be in any order.
pub fn write_object(m: &Module, mut functions: Vec<CompiledFunction>, options: &Options) -> Result<Vec<u8>> {
    options.timings.time("write object", || {
        functions.sort_by_cached_key(|function| function.id);
        object::write(m, &functions, options.own_sections)
    })
}
