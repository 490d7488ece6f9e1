//! Thread-local variables. The system's loader knows nothing of an image, so its calls of `__tls_get_addr` come here.

use std::ffi::{CString, c_void};
use std::sync::Arc;

use crate::Error;
use crate::host::Library;

pub enum Variable {
    /// At an offset in the calling thread's block.
    Own(Arc<Blocks>, usize),
    Foreign(Library, CString),
}

/// An image's variables: a block for each thread, made on its first use and freed when the thread ends.
pub struct Blocks {
    key: libc::pthread_key_t,
    initial: Box<[u8]>,
    align: usize,
}

impl Blocks {
    pub fn new(initial: &[u8], align: usize) -> Result<Blocks, Error> {
        let mut key = 0;
        // SAFETY: the key's values come from `aligned_alloc`.
        if unsafe { libc::pthread_key_create(&mut key, Some(libc::free)) } != 0 {
            return Err(Error::Other("too many loaded modules have thread-local variables".into()));
        }
        Ok(Blocks { key, initial: initial.into(), align })
    }

    fn current(&self) -> *mut c_void {
        // SAFETY: the key is alive, and a new block has room for the initial values.
        unsafe {
            let mut block = libc::pthread_getspecific(self.key);
            if block.is_null() {
                block = libc::aligned_alloc(self.align, self.initial.len().max(1).next_multiple_of(self.align));
                assert!(!block.is_null(), "there is no memory for a thread's variables");
                block.copy_from_nonoverlapping(self.initial.as_ptr().cast(), self.initial.len());
                libc::pthread_setspecific(self.key, block);
            }
            block
        }
    }
}

impl Drop for Blocks {
    /// The blocks of other threads that are still running are lost.
    fn drop(&mut self) {
        // SAFETY: no code is left that could ask for a block.
        unsafe {
            libc::free(libc::pthread_getspecific(self.key));
            libc::pthread_key_delete(self.key);
        }
    }
}

pub extern "C" fn address(slot: &&Variable) -> usize {
    match slot {
        Variable::Own(blocks, offset) => blocks.current().expose_provenance() + offset,
        Variable::Foreign(library, name) => library.find(name).expect("it was found when the image was loaded"),
    }
}
