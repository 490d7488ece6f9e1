//! Facts about one function. Each analysis is a value that is computed again in place, so that its buffers are reused.
//! None notices a change to the function: whoever makes one computes again what it spoils.

mod areas;
mod cfg;
mod dominators;
mod exits;
mod funclets;
mod lists;
mod loops;
mod stacks;
mod users;

pub use areas::*;
pub use cfg::*;
pub use dominators::*;
pub use exits::*;
pub use funclets::*;
pub use lists::*;
pub use loops::*;
pub use stacks::*;
pub use users::*;

/// Makes `table` hold `length` copies of `value`.
#[inline]
pub fn refill<T: Clone>(table: &mut Vec<T>, length: usize, value: T) {
    table.clear();
    table.resize(length, value);
}
