//! Loading a module into this process.

#![expect(unsafe_code, reason = "the caller vouches for the code that is loaded")]

use std::ffi::c_void;
use std::fmt;
use std::path::Path;

use landfall_loader::{Host, Image};

use crate::{Error, Module, Result, Target};

/// Loads modules into this process, on x86-64 Linux, with no linker and no files.
///
/// A symbol that a module lacks is sought among those [defined](Self::define) here, then by the
/// [resolvers](Self::resolve_with), in the process, in the libraries that were [opened](Self::open), and last in the
/// system's runtimes for C and C++.
///
/// ```
/// use landfall::{Loader, Module};
///
/// extern "C" fn double(x: i32) -> i32 {
///     2 * x
/// }
///
/// let module = Module::read(
///     "declare i32 @double(i32)
///      declare i32 @abs(i32)
///      define i32 @f(i32 %x) {
///        %magnitude = call i32 @abs(i32 %x)
///        %doubled = call i32 @double(i32 %magnitude)
///        ret i32 %doubled
///      }",
/// )?;
/// let mut loader = Loader::new();
/// loader.define("double", double as *const _);
/// // SAFETY: the module is sound, and `f` has this type.
/// let loaded = unsafe { loader.load(module)? };
/// let f: extern "C" fn(i32) -> i32 = unsafe { loaded.function("f")? };
/// assert_eq!(f(-21), 42);
/// # Ok::<(), landfall::Error>(())
/// ```
#[derive(Clone, Default, Debug)]
pub struct Loader(Host);

impl Loader {
    /// A loader with no symbols of its own.
    pub fn new() -> Loader {
        Loader::default()
    }

    /// Gives modules a function or a variable of the host's, or [one of an earlier module's](Loaded::address).
    pub fn define(&mut self, name: &str, address: *const c_void) -> &mut Loader {
        self.0.define(name.as_bytes(), address.expose_provenance());
        self
    }

    /// Has a function find symbols by their names. Give it `landfall_gc::symbol`, from the crate `landfall-gc`, to let
    /// modules use that runtime, and to have their stack maps registered with it.
    pub fn resolve_with(&mut self, resolver: fn(&str) -> Option<*const u8>) -> &mut Loader {
        self.0.add_resolver(resolver);
        self
    }

    /// Gives modules the symbols of a shared library, which is found as `dlopen` finds it, and stays open.
    ///
    /// # Safety
    ///
    /// The library's constructors run, and must be sound.
    pub unsafe fn open(&mut self, library: impl AsRef<Path>) -> Result<&mut Loader> {
        // SAFETY: as the caller promises.
        unsafe { self.0.open(library.as_ref()) }.map_err(|error| Error::new(error.to_string()))?;
        Ok(self)
    }

    /// Compiles a module, puts it in memory, registers its unwind tables and stack maps, and runs its constructors.
    ///
    /// # Safety
    ///
    /// The module's constructors and destructors must be sound, and each symbol must be what the module declares it as.
    /// When the result is dropped, no thread may be running the module's code or be due to, as by the destructor of a
    /// thread-local variable.
    pub unsafe fn load(&self, module: Module) -> Result<Loaded> {
        if module.target() != Target::X86_64Linux {
            return Err(Error::new(format!("a module for {} cannot be loaded", module.target().triple())));
        }
        let (product, source) = module.compile(true)?;
        let image = landfall_pipeline::load(&product.program.module, &product.bytes, &self.0);
        let mut image = image.map_err(|error| Error::at(&source, &error))?;
        // SAFETY: as the caller promises.
        unsafe { image.start(&[std::ptr::null()]) };
        Ok(Loaded(image))
    }
}

/// A module in memory. Dropping it runs its destructors and frees it.
pub struct Loaded(Image);

impl Loaded {
    /// The address of a function or a variable that the module defines, and that is neither local nor thread-local.
    pub fn address(&self, name: &str) -> Result<*mut c_void> {
        let address = self.0.address(name.as_bytes()).map(std::ptr::with_exposed_provenance_mut);
        address.ok_or_else(|| Error::new(format!("the module does not export `@{name}`")))
    }

    /// The [address](Self::address) of a function, as a type such as `extern "C" fn(i32) -> i32`.
    ///
    /// # Safety
    ///
    /// `F` must be a pointer to a function of the right type, `extern "C-unwind"` if it may throw. The function must be
    /// sound, and must not be called once this is dropped.
    pub unsafe fn function<F: Copy>(&self, name: &str) -> Result<F> {
        const { assert!(size_of::<F>() == size_of::<*mut c_void>(), "this is not a pointer to a function") };
        // SAFETY: as the caller promises.
        self.address(name).map(|address| unsafe { std::mem::transmute_copy(&address) })
    }

    /// The module's stack maps, for a collector of your own: tables in version 3 of LLVM's format, one after another.
    pub fn stack_maps(&self) -> &[u8] {
        self.0.stack_maps()
    }
}

impl fmt::Debug for Loaded {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.debug_struct("Loaded").finish_non_exhaustive()
    }
}
