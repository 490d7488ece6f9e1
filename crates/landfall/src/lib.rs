//! An optimizing compiler for LLVM IR, for a language that embeds it.
//!
//! A [`Module`] is [read](Module::read) from text or bitcode, or made by a [`Builder`]. Either way it has been
//! verified. It can be [optimized](Module::optimize), and then [printed](Module::to_text),
//! [emitted](Module::emit_object) as an object file, or loaded into this process by a [`Loader`].
//!
//! ```
//! use landfall::{Loader, Module};
//!
//! let mut module = Module::read(
//!     "define i64 @square(i64 %x) {
//!        %product = mul i64 %x, %x
//!        ret i64 %product
//!      }",
//! )?;
//! module.optimize()?;
//! // SAFETY: the module is sound, and `square` has this type.
//! let loaded = unsafe { Loader::new().load(module)? };
//! let square: extern "C" fn(i64) -> i64 = unsafe { loaded.function("square")? };
//! assert_eq!(square(12), 144);
//! # Ok::<(), landfall::Error>(())
//! ```
//!
//! Nothing here panics or prints: what goes wrong is an [`Error`]. The work is done on threads of its own, so it needs
//! little of the caller's stack. Depend on this crate with `default-features = false` to leave out the command line.

#![warn(missing_docs)]

mod builder;
mod error;
mod loader;
mod module;
mod target;

pub use builder::{Binary, Block, Builder, Cast, Compare, Linkage, Signature, Type, Value};
pub use error::{Error, Result};
pub use loader::{Loaded, Loader};
pub use module::Module;
pub use target::Target;

#[cfg(doctest)]
#[doc = include_str!("../../../docs/library.md")]
struct Manual;
