//! Landfall's runtime for garbage collection, from Rust: a walker of the stack, and a copying collector on top of it.
//!
//! A language with a collector of its own needs only [`visit_stack`]. The other collector belongs to the first thread
//! that calls it. If the runtime cannot go on, it says why on standard error and ends the process with status 71.
//!
//! A reference in a Rust variable is not a root, unless it is [made one](add_root):
//!
//! ```
//! let pair = landfall_gc::allocate(c"r.", 2 * size_of::<usize>());
//! let mut root = pair.as_ptr();
//! let root = &raw mut root;
//! // SAFETY: the root outlives its use, and the object's second word is not a reference.
//! unsafe {
//!     pair.cast::<usize>().add(1).write(42);
//!     landfall_gc::add_root(root);
//!     landfall_gc::collect();
//!     assert_ne!(*root, pair.as_ptr());
//!     assert_eq!((*root).cast::<usize>().add(1).read(), 42);
//!     landfall_gc::remove_root(root);
//! }
//! ```
#![expect(unsafe_code, reason = "this is the interface to a runtime in C")]

use std::ffi::{CStr, c_void};
use std::ptr::NonNull;

/// The runtime's C header, which documents each function.
pub const HEADER: &str = include_str!("../include/landfall_gc.h");

mod c {
    use std::ffi::{c_char, c_void};
    use std::ptr::NonNull;

    pub type Visitor = unsafe extern "C" fn(NonNull<c_void>, *mut c_void) -> NonNull<c_void>;

    unsafe extern "C" {
        pub fn landfall_gc_visit_stack(visitor: Visitor, context: *mut c_void);
        pub fn landfall_gc_add_maps(start: *const u8, size: usize);
        pub fn landfall_gc_remove_maps(start: *const u8);
        pub fn landfall_gc_allocate(layout: *const c_char, bytes: usize) -> NonNull<c_void>;
        pub fn landfall_gc_collect();
        pub fn landfall_gc_add_root(root: *mut *mut c_void);
        pub fn landfall_gc_remove_root(root: *mut *mut c_void);
    }
}

/// Offers each root in this thread's frames to `visitor`, and puts the answer in its place. A derived pointer moves
/// with its base. Every root is read before any is offered, and one object may be offered many times.
///
/// # Safety
///
/// Each answer must be the object that was offered, or a copy that takes its place. Each managed frame on the stack
/// must be at a safepoint.
pub unsafe fn visit_stack<V: FnMut(NonNull<c_void>) -> NonNull<c_void>>(mut visitor: V) {
    unsafe extern "C" fn call<V: FnMut(NonNull<c_void>) -> NonNull<c_void>>(
        reference: NonNull<c_void>,
        visitor: *mut c_void,
    ) -> NonNull<c_void> {
        // SAFETY: this is the context that was passed below.
        unsafe { (*visitor.cast::<V>())(reference) }
    }
    // SAFETY: the visitor outlives the call, and the caller answers for the rest.
    unsafe { c::landfall_gc_visit_stack(call::<V>, (&raw mut visitor).cast()) }
}

/// Tells the walker of a `.llvm_stackmaps` section that the system's loader did not load.
///
/// # Safety
///
/// The section must be well formed, relocated and aligned to 8 bytes, and must stay until it is [removed](remove_maps).
pub unsafe fn add_maps(section: &[u8]) {
    // SAFETY: the caller answers for it.
    unsafe { c::landfall_gc_add_maps(section.as_ptr(), section.len()) }
}

/// Takes back [`add_maps`].
///
/// # Safety
///
/// None of the code that the section describes may be running, or run again.
pub unsafe fn remove_maps(section: &[u8]) {
    // SAFETY: the caller answers for it.
    unsafe { c::landfall_gc_remove_maps(section.as_ptr()) }
}

/// An object of zeros, aligned to 8 bytes. Any object may move during the call.
///
/// `layout` has a letter for each word: `r` for a reference, and `.` for anything else. The letters after a `*` repeat
/// to the end of the object.
pub fn allocate(layout: &'static CStr, bytes: usize) -> NonNull<c_void> {
    // SAFETY: the layout outlives the object, and only unsafe code can use an object that has moved.
    unsafe { c::landfall_gc_allocate(layout.as_ptr(), bytes) }
}

/// Collects now. Any object may move.
pub fn collect() {
    // SAFETY: only unsafe code can use an object that has moved.
    unsafe { c::landfall_gc_collect() }
}

/// Makes a word outside the heap a root.
///
/// # Safety
///
/// Until it is [removed](remove_root), the word must be writable at every collection, and must then hold null, the
/// start of an object, or an address outside the heap.
pub unsafe fn add_root(root: *mut *mut c_void) {
    // SAFETY: the caller answers for it.
    unsafe { c::landfall_gc_add_root(root) }
}

/// Takes back [`add_root`].
///
/// # Safety
///
/// Nothing may use the reference in the word after the next collection.
pub unsafe fn remove_root(root: *mut *mut c_void) {
    // SAFETY: the caller answers for it.
    unsafe { c::landfall_gc_remove_root(root) }
}

/// The address of one of the [header](HEADER)'s functions, for code that is loaded into this process.
pub fn symbol(name: &str) -> Option<*const u8> {
    Some(match name.strip_prefix("landfall_gc_")? {
        "visit_stack" => c::landfall_gc_visit_stack as *const u8,
        "add_maps" => c::landfall_gc_add_maps as *const u8,
        "remove_maps" => c::landfall_gc_remove_maps as *const u8,
        "allocate" => c::landfall_gc_allocate as *const u8,
        "collect" => c::landfall_gc_collect as *const u8,
        "add_root" => c::landfall_gc_add_root as *const u8,
        "remove_root" => c::landfall_gc_remove_root as *const u8,
        _ => return None,
    })
}

/// The runtime as IR, for the compiler to build. It is no part of this crate's stable interface.
#[doc(hidden)]
pub fn ir(triple: &str) -> Option<&'static str> {
    Some(match triple {
        "x86_64-unknown-linux-gnu" => include_str!("../ir/x86_64-unknown-linux-gnu.ll"),
        "i686-unknown-linux-gnu" => include_str!("../ir/i686-unknown-linux-gnu.ll"),
        "x86_64-pc-windows-msvc" => include_str!("../ir/x86_64-pc-windows-msvc.ll"),
        "i686-pc-windows-msvc" => include_str!("../ir/i686-pc-windows-msvc.ll"),
        _ => return None,
    })
}
