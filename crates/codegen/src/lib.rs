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
use crate::model::Model;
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
#[derive(Default)]
pub struct Compiler {
    legalizer: Legalizer,
    selection: select::Buffers,
    /// Those that no [`Draft`] holds.
    #[expect(clippy::vec_box, reason = "they are moved in and out, and are large")]
    machines: Vec<Box<x86::Function>>,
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

/// A function between selection and register allocation.
struct Draft {
    machine: Box<x86::Function>,
    selected: select::Selected,
    records: Vec<gc::Record>,
}

impl Compiler {
    /// Compiles a function that has been verified. It is left legalized.
    pub fn function(&mut self, m: &Module, f: &mut Function, options: &Options) -> Result<CompiledFunction> {
        let lowered = self.lower(m, f, options)?;
        let draft = self.select(m, Model::of(m), f, lowered, options)?;
        Ok(self.finish(m, f, draft, options))
    }

    /// Compiles those of some functions that [need code](needs_code), and uses up their bodies. Each step takes them
    /// all before the next begins. The error is that of the first that has one.
    pub fn functions(&mut self, m: &Module, all: &mut [Function], options: &Options) -> Result<Vec<CompiledFunction>> {
        let (mut compiled, mut drafts) = (Vec::with_capacity(all.len()), Vec::with_capacity(all.len()));
        let (mut lowered, mut failure) = (Vec::with_capacity(all.len()), Ok(()));
        for f in all.iter_mut().filter(|f| needs_code(m, f.id)) {
            match self.lower(m, f, options) {
                Ok(result) => lowered.push((f, result)),
                Err(error) => {
                    failure = Err(error);
                    break;
                }
            }
        }
        let model = Model::of(m);
        for (f, lowered) in lowered {
            let draft = self.select(m, model, f, lowered, options)?;
            // Debug information is read off the selector's tables, which the next function overwrites.
            if debug::subprogram(m, f).is_some() {
                compiled.push(self.finish(m, f, draft, options));
                continue;
            }
            if f.is_huge() {
                // Their memory serves for the allocator's tables.
                f.drop_body();
                (self.legalizer, self.selection) = Default::default();
            }
            drafts.push((f, draft));
        }
        failure?;
        // The first one's buffers go back last. They have served the largest function, and will serve the next.
        compiled.extend(drafts.into_iter().rev().map(|(f, draft)| self.finish(m, f, draft, options)));
        Ok(compiled)
    }

    /// The steps from IR to IR. Gives the function's flat signature, and its safepoints.
    fn lower(&mut self, m: &Module, f: &mut Function, options: &Options) -> Result<(Signature, Vec<gc::Record>)> {
        landfall_funclets::prepare(m, f, options.check)?;
        self.trace.note("funclets", f);
        let records = gc::rewrite(m, f, options.poll, options.timings)?;
        self.trace.note("gc", f);
        let signature = options.timings.time("legalize", || self.legalizer.run(m, f))?;
        self.trace.note("legalize", f);
        Ok((signature, records))
    }

    fn select(
        &mut self,
        m: &Module,
        model: Model,
        f: &Function,
        (signature, records): (Signature, Vec<gc::Record>),
        options: &Options,
    ) -> Result<Draft> {
        let new = || Box::new(x86::Function::new(x86::Convention::c(x86::Mode::X64, false)));
        let mut machine = self.machines.pop().unwrap_or_else(new);
        let select = || select::select(m, model, f, signature, options.optimize, &mut self.selection, &mut machine);
        let selected = options.timings.time("select", select)?;
        self.trace.note_machine(&machine);
        Ok(Draft { machine, selected, records })
    }

    fn finish(&mut self, m: &Module, f: &Function, draft: Draft, options: &Options) -> CompiledFunction {
        let Draft { mut machine, selected, records } = draft;
        let select::Selected { symbols, handlers, windows_handlers, escaped, safepoints } = selected;
        let subprogram = debug::subprogram(m, f);
        let effort = x86::Options { optimize: options.optimize, check: options.check, locate: subprogram.is_some() };
        let compile = || x86::compile(&mut machine, &effort, &mut self.scratch);
        let mut code = options.timings.time("allocate and encode", compile);
        self.trace.note_machine(&machine);
        self.machines.push(machine);
        let offset_of = |block: Block| code.label(x86::Block::new(block.index())).expect("its address is taken");
        let labels = f.labels.iter().map(|&(label, block)| (label, offset_of(block))).collect();
        let exceptions = handlers.encode(f.personality, &code);
        let stack_map = gc::StackMap::of(m, &records, &safepoints, &code);
        let traces = Traces { selection: &self.selection, allocation: &self.scratch, code: &code };
        let debug = subprogram.map(|subprogram| Box::new(DebugInfo::of(m, f, subprogram, traces)));
        if m.target.os != Os::Windows {
            // Every function waits for the object, which needs these only on Windows.
            (code.call_sites, code.frame.slots) = Default::default();
        }
        CompiledFunction { id: f.id, code, debug, symbols, labels, exceptions, windows_handlers, escaped, stack_map }
    }
}

/// Whether [`write_object`] needs the code of a function that has a body. A definition that is `available_externally`
/// needs none, unless it is `alwaysinline`: then the library that declares it may not export it.
pub fn needs_code(m: &Module, function: Global) -> bool {
    m[function].linkage != Linkage::AvailableExternally || m.function_attrs(function).has(Attr::AlwaysInline)
}

/// An object file with the module's data and these functions, which may be in any order.
pub fn write_object<'a>(
    m: &Module,
    functions: impl IntoIterator<Item = &'a CompiledFunction>,
    options: &Options,
) -> Result<Vec<u8>> {
    options.timings.time("write object", || {
        let mut functions: Vec<_> = functions.into_iter().collect();
        functions.sort_by_key(|function| function.id);
        object::write(m, &functions, options.own_sections)
    })
}
