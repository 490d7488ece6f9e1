//! A verified module, and all that can be done to one but loading it.

use std::fmt;
use std::num::NonZeroU16;
use std::panic::{AssertUnwindSafe, catch_unwind};

use landfall_ir::Program;
use landfall_pipeline::{Pipeline, Product, thread_pool};

use crate::{Error, Result, Target};

/// A source shorter than this is compiled sooner than a thread for each core is started.
const SMALL_SOURCE_BYTES: usize = 64 << 10;

/// A module of LLVM IR that is well formed.
pub struct Module {
    program: Box<Program>,
    /// What the places in errors refer to.
    source: Vec<u8>,
    is_optimized: bool,
}

impl Module {
    /// Reads and verifies text or bitcode. A module that names no target is for [`Target::X86_64Linux`].
    pub fn read(source: impl Into<Vec<u8>>) -> Result<Module> {
        Module::read_with(source.into(), None)
    }

    /// Like [`read`](Self::read), for a module that names this target or none.
    ///
    /// ```
    /// use landfall::{Module, Target};
    ///
    /// let module = Module::read_for(Target::I686Linux, "@answer = global i32 42")?;
    /// assert_eq!(module.target(), Target::I686Linux);
    /// assert!(module.emit_object()?.starts_with(b"\x7fELF\x01"));
    /// # Ok::<(), landfall::Error>(())
    /// ```
    pub fn read_for(target: Target, source: impl Into<Vec<u8>>) -> Result<Module> {
        Module::read_with(source.into(), Some(target))
    }

    fn read_with(source: Vec<u8>, target: Option<Target>) -> Result<Module> {
        let pipeline = Pipeline { target: target.map(Target::inner), ..Pipeline::default() };
        let (program, _) = on_threads(&source, || pipeline.whole_program(&source, true))?;
        Ok(Module { program: program.into(), source, is_optimized: false })
    }

    /// What the module is compiled for.
    pub fn target(&self) -> Target {
        Target::of(self.program.module.target)
    }

    /// Optimizes the module as `-O2` does, and has its code generated with the same care. Without this, it is compiled
    /// as by `-O0`.
    ///
    /// ```
    /// let mut module = landfall::Module::read("define i32 @f() {\n  %sum = add i32 1, 2\n  ret i32 %sum\n}")?;
    /// module.optimize()?;
    /// assert!(module.to_text()?.contains("ret i32 3"));
    /// # Ok::<(), landfall::Error>(())
    /// ```
    pub fn optimize(&mut self) -> Result<()> {
        self.is_optimized = true;
        on_threads(&self.source, || {
            Pipeline { optimize: true, ..Pipeline::default() }.improve(&mut self.program).map(drop)
        })
    }

    /// The module as text that LLVM 22 accepts. It is first given any changes that LLVM needs, which keep its meaning.
    pub fn to_text(&mut self) -> Result<String> {
        let text = on_threads(&self.source, || Pipeline::default().print(&mut self.program))?;
        Ok(String::from_utf8_lossy(&text).into())
    }

    /// The bytes of an object file: ELF for Linux, and COFF for Windows.
    pub fn emit_object(self) -> Result<Vec<u8>> {
        self.compile(false).map(|(product, _)| product.bytes)
    }

    /// Gives the source back too.
    pub(crate) fn compile(mut self, for_loading: bool) -> Result<(Product, Vec<u8>)> {
        if for_loading {
            landfall_pipeline::fit_for_loading(&mut self.program.module);
        }
        let pipeline = Pipeline { optimize: self.is_optimized, ..Pipeline::default() };
        let product = on_threads(&self.source, || pipeline.compile(*self.program))?;
        Ok((product, self.source))
    }
}

impl fmt::Debug for Module {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.debug_struct("Module").field("target", &self.target()).finish_non_exhaustive()
    }
}

/// Runs a step on threads that end with it. Even a bug in the step is only an error.
fn on_threads<T: Send>(source: &[u8], step: impl FnOnce() -> landfall_ir::Result<T> + Send) -> Result<T> {
    let pool = thread_pool((source.len() < SMALL_SOURCE_BYTES).then_some(NonZeroU16::MIN)).map_err(Error::new)?;
    let result = catch_unwind(AssertUnwindSafe(|| pool.install(step)));
    result
        .map_err(|_| Error::new("Landfall has failed, by a bug of its own"))?
        .map_err(|error| Error::at(source, &error))
}
