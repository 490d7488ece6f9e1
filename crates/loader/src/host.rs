//! Where the symbols that an object lacks are found.

use std::ffi::{CStr, CString, c_void};
use std::os::unix::ffi::OsStrExt;
use std::path::Path;

use rustc_hash::FxHashMap;

use crate::{Error, Image};

/// What compiled code may call without asking for it. Each is opened only when a symbol is still missing.
const RUNTIMES: [&CStr; 4] = [c"libm.so.6", c"libgcc_s.so.1", c"libstdc++.so.6", c"libatomic.so.1"];

/// A handle of the system's loader. A library is never closed, since threads may still run its destructors.
#[derive(Clone, Copy, Debug)]
pub struct Library(usize);

impl Library {
    const PROCESS: Library = Library(0);

    /// # Safety
    ///
    /// The library's constructors must be sound.
    unsafe fn open(name: &CStr) -> Option<Library> {
        // SAFETY: as the caller promises.
        let handle = unsafe { libc::dlopen(name.as_ptr(), libc::RTLD_NOW) };
        (!handle.is_null()).then(|| Library(handle.expose_provenance()))
    }

    /// For a thread-local variable, the address is that of the calling thread's.
    pub fn find(self, name: &CStr) -> Option<usize> {
        // SAFETY: the handle is open, or is the null one that stands for the whole process.
        let address = unsafe { libc::dlsym(self.0 as *mut c_void, name.as_ptr()) };
        (!address.is_null()).then(|| address.expose_provenance())
    }
}

/// A symbol is sought among those defined here, then by the resolvers, in the process, the libraries, and the
/// languages' runtimes.
#[derive(Clone, Default, Debug)]
pub struct Host {
    symbols: FxHashMap<Vec<u8>, usize>,
    resolvers: Vec<fn(&str) -> Option<*const u8>>,
    libraries: Vec<Library>,
}

impl Host {
    pub fn define(&mut self, name: &[u8], address: usize) {
        self.symbols.insert(name.into(), address);
    }

    pub fn add_resolver(&mut self, resolver: fn(&str) -> Option<*const u8>) {
        self.resolvers.push(resolver);
    }

    /// Defines all that an image exports.
    pub fn include(&mut self, image: &Image) {
        self.symbols.extend(image.linked.exports.clone());
    }

    /// # Safety
    ///
    /// The library's constructors must be sound.
    pub unsafe fn open(&mut self, path: &Path) -> Result<(), Error> {
        let name = CString::new(path.as_os_str().as_bytes()).map_err(|error| Error::Other(error.to_string()))?;
        // SAFETY: as the caller promises. After a failure there is a message, which lasts until this thread's next.
        let library = unsafe {
            Library::open(&name).ok_or_else(|| Error::Other(CStr::from_ptr(libc::dlerror()).to_string_lossy().into()))
        };
        self.libraries.push(library?);
        Ok(())
    }

    pub(crate) fn find(&self, name: &[u8]) -> Option<usize> {
        let resolve = || self.resolvers.iter().find_map(|resolver| resolver(str::from_utf8(name).ok()?));
        self.symbols.get(name).copied().or_else(|| resolve().map(<*const u8>::expose_provenance)).or_else(|| {
            let name = CString::new(name).ok()?;
            self.libraries().find_map(|library| library.find(&name))
        })
    }

    pub(crate) fn libraries(&self) -> impl Iterator<Item = Library> {
        // SAFETY: they are the system's own.
        let runtimes = RUNTIMES.into_iter().filter_map(|name| unsafe { Library::open(name) });
        [Library::PROCESS].into_iter().chain(self.libraries.iter().copied()).chain(runtimes)
    }
}
