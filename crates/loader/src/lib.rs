//! Internal to Landfall: loads an object into the running process, on x86-64 Linux.
//!
//! The object is one that Landfall wrote as for a shared library, so it reaches all that it does not define through a
//! table, and may lie at any distance from the host. It then behaves as a library would: exceptions cross it, each
//! thread has its own variables, and its destructors run when it is dropped or the process exits.

#![expect(unsafe_code, reason = "loading code is beyond what the compiler can check")]

mod host;
mod layout;
mod link;
mod threads;

use std::ffi::{c_char, c_int, c_void};
use std::mem::transmute;
use std::ops::Range;
use std::ptr;

use memmap2::MmapMut;
use object::read::elf::ElfFile64;
use rustc_hash::FxHashMap;

pub use crate::host::Host;
use crate::layout::{Layout, Segment};
use crate::link::Linked;

/// Whether this process is one that can load code.
pub const IS_SUPPORTED: bool = cfg!(all(target_arch = "x86_64", target_os = "linux"));

const STACK_MAPS: &[u8] = b".llvm_stackmaps";

type Elf<'a> = ElfFile64<'a, object::LittleEndian>;

#[derive(Debug)]
pub enum Error {
    /// Nothing defines this symbol.
    Undefined(Vec<u8>),
    Other(String),
}

impl std::fmt::Display for Error {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Error::Undefined(name) => write!(out, "nothing defines `@{}`", String::from_utf8_lossy(name)),
            Error::Other(message) => out.write_str(message),
        }
    }
}

impl From<object::Error> for Error {
    fn from(error: object::Error) -> Error {
        Error::Other(format!("the object is malformed: {error}"))
    }
}

impl From<std::io::Error> for Error {
    fn from(error: std::io::Error) -> Error {
        Error::Other(format!("there is no memory for the code: {error}"))
    }
}

unsafe extern "C" {
    fn __register_frame(table: *const u8);
    fn __deregister_frame(table: *const u8);
    fn __cxa_atexit(function: usize, argument: *mut c_void, handle: usize) -> c_int;
    fn __cxa_finalize(handle: usize);
    static environ: *const *const c_char;
}

/// An object in memory, relocated and known to the unwinder.
pub struct Image {
    memory: MmapMut,
    /// The address of the first section. It is the object's `__dso_handle` too.
    base: usize,
    /// The addresses of the sections of each name.
    sections: FxHashMap<Vec<u8>, Range<usize>>,
    linked: Linked,
    /// If it has stack maps, and the host has a walker that wants them.
    walker: Option<Walker>,
}

/// Two functions of the runtime for garbage collection.
struct Walker {
    add_maps: extern "C" fn(*const u8, usize),
    remove_maps: extern "C" fn(*const u8),
    is_told: bool,
}

impl Walker {
    fn of(host: &Host) -> Option<Walker> {
        let (add, remove) = (host.find(b"landfall_gc_add_maps")?, host.find(b"landfall_gc_remove_maps")?);
        // SAFETY: the runtime's header gives functions of these names these types.
        let (add_maps, remove_maps) = unsafe {
            (
                transmute::<usize, extern "C" fn(*const u8, usize)>(add),
                transmute::<usize, extern "C" fn(*const u8)>(remove),
            )
        };
        Some(Walker { add_maps, remove_maps, is_told: false })
    }
}

impl Image {
    /// Runs none of the object's code.
    pub fn new(object: &[u8], host: &Host) -> Result<Image, Error> {
        if !IS_SUPPORTED {
            return Err(Error::Other("code can be loaded only on x86-64 Linux".into()));
        }
        let elf = Elf::parse(object)?;
        let layout = Layout::of(&elf)?;
        let mut memory = MmapMut::map_anon(layout.size + layout.align)?;
        let skipped = memory.as_ptr().align_offset(layout.align);
        let base = memory[skipped..].as_mut_ptr().expose_provenance();
        let linked = link::link(&elf, &layout, &mut memory[skipped..], host)?;
        for (segment, protection) in
            [(Segment::Code, libc::PROT_READ | libc::PROT_EXEC), (Segment::ReadOnly, libc::PROT_READ)]
        {
            let pages = &layout.segments[segment as usize];
            // SAFETY: the pages are part of `memory`, and are not written again.
            if unsafe { libc::mprotect((base + pages.start) as *mut c_void, pages.len(), protection) } != 0 {
                return Err(std::io::Error::last_os_error().into());
            }
        }
        let sections = layout.names.iter().map(|(name, at)| (name.to_vec(), base + at.start..base + at.end)).collect();
        let walker = layout.names.contains_key(STACK_MAPS).then(|| Walker::of(host)).flatten();
        let image = Image { memory, base, sections, linked, walker };
        if let frames @ [_, ..] = image.section(b".eh_frame") {
            // SAFETY: the table is relocated and ends with a zero, and is taken back before it is unmapped.
            unsafe { __register_frame(frames.as_ptr()) };
        }
        Ok(image)
    }

    /// Registers the stack maps, runs the resolvers of ifuncs and the constructors, and arranges for the destructors to
    /// run.
    ///
    /// # Safety
    ///
    /// The object's code must be sound, and this must be called once. `arguments` ends with a null pointer.
    pub unsafe fn start(&mut self, arguments: &[*const c_char]) {
        let (maps, size) = (self.stack_maps().as_ptr(), self.stack_maps().len());
        if let Some(walker) = &mut self.walker {
            (walker.add_maps)(maps, size);
            walker.is_told = true;
        }
        let functions = |section| self.section(section).as_chunks().0.iter().copied().map(usize::from_le_bytes);
        // SAFETY: these are the addresses of functions of such types, and the slots are writable.
        unsafe {
            for &(slot, resolver) in &self.linked.ifuncs {
                *(slot as *mut usize) = transmute::<usize, extern "C" fn() -> usize>(resolver)();
            }
            // The last to be registered runs first.
            functions(b".fini_array").for_each(|destructor| _ = __cxa_atexit(destructor, ptr::null_mut(), self.base));
            functions(b".init_array").for_each(|constructor| _ = call_as_main(constructor, arguments));
        }
    }

    /// The address of a function or a variable that the object defines for others.
    pub fn address(&self, name: &[u8]) -> Option<usize> {
        self.linked.exports.get(name).copied()
    }

    /// The tables of `.llvm_stackmaps`, one after another.
    pub fn stack_maps(&self) -> &[u8] {
        self.section(STACK_MAPS)
    }

    fn section(&self, name: &[u8]) -> &[u8] {
        let start = self.memory.as_ptr().addr();
        self.sections.get(name).map_or(&[], |at| &self.memory[at.start - start..at.end - start])
    }
}

/// Calls a function with the three arguments of C's `main`.
///
/// # Safety
///
/// The function must be sound, and take those arguments or the first few. `arguments` ends with a null pointer.
pub unsafe fn call_as_main(function: usize, arguments: &[*const c_char]) -> c_int {
    type Main = extern "C" fn(c_int, *const *const c_char, *const *const c_char) -> c_int;
    // SAFETY: as the caller promises.
    unsafe { transmute::<usize, Main>(function)(arguments.len() as c_int - 1, arguments.as_ptr(), environ) }
}

impl Drop for Image {
    fn drop(&mut self) {
        // SAFETY: whoever started the image vouched for its destructors, and the table was registered by `new`.
        unsafe {
            __cxa_finalize(self.base);
            if let Some(walker) = self.walker.as_ref().filter(|walker| walker.is_told) {
                (walker.remove_maps)(self.stack_maps().as_ptr());
            }
            if let frames @ [_, ..] = self.section(b".eh_frame") {
                __deregister_frame(frames.as_ptr());
            }
        }
    }
}
