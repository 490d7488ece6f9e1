//! Internal to Landfall: the IR, its effects, evaluator, analyses and verifier.
//!
//! A [`Module`] holds what functions share: globals, and interned types, constants, attributes and metadata. Threads
//! read it and intern into it through a shared reference. Each body is a separate [`Function`], which one thread owns.
//!
//! Interned ids depend on the timing of threads. Compare and hash them, but never let one decide an order.

pub mod analysis;
mod attributes;
mod builder;
mod constant;
mod diagnostic;
mod effects;
pub mod eval;
mod function;
pub mod gc;
mod global;
mod inst;
mod intern;
mod intrinsic;
mod layout;
mod mangling;
mod metadata;
mod module;
pub mod motion;
mod reading;
mod signature;
mod target;
mod timing;
mod types;
pub mod upgrade;
mod value;
mod verify;

pub use attributes::*;
pub use builder::*;
pub use constant::*;
pub use cranelift_entity::{EntityRef, PrimaryMap, SecondaryMap};
pub use diagnostic::*;
pub use effects::*;
pub use function::*;
pub use global::*;
pub use inst::*;
pub use intern::spread;
pub use intrinsic::*;
pub use layout::*;
pub use metadata::*;
pub use module::*;
pub use reading::*;
pub use signature::*;
pub use target::*;
pub use timing::*;
pub use types::*;
pub use value::*;
pub use verify::*;

/// Declares an enum whose variants are keywords of the text format.
macro_rules! keywords {
    ($(#[$meta:meta])* pub enum $name:ident { $($(#[$doc:meta])* $variant:ident = $text:literal,)* }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Debug)]
        pub enum $name { $($(#[$doc])* $variant,)* }

        impl $name {
            pub const ALL: &[$name] = &[$($name::$variant,)*];

            pub const fn keyword(self) -> &'static str {
                match self { $($name::$variant => $text,)* }
            }

            #[allow(non_upper_case_globals, reason = "as patterns, the keywords compile to a tree of tests")]
            pub fn from_keyword(text: &[u8]) -> Option<$name> {
                $(const $variant: &[u8] = $text.as_bytes();)*
                match text {
                    $($variant => Some($name::$variant),)*
                    _ => None,
                }
            }
        }
    };
}
use keywords;
