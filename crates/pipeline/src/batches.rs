//! The order in which threads take functions, and which of them take each step together.
//!
//! The largest go first. So no thread is left with a long one at the end, and a buffer that has served one batch is
//! large enough for the rest. Small ones go in batches, because the steps together have more code than a processor's
//! nearest cache holds, and one small function would use little of it twice.

use std::cmp::Reverse;

/// The most functions in a batch, and the most instructions in one that has several.
const MOST_FUNCTIONS: usize = 16;
const MOST_INSTRUCTIONS: usize = 2048;

/// Sorts functions by size, and cuts them into batches. Those of one batch keep their order.
pub fn batches<T>(functions: &mut [T], instructions: impl Fn(&T) -> usize) -> Vec<&mut [T]> {
    let size = |function: &T| instructions(function).max(MOST_INSTRUCTIONS / MOST_FUNCTIONS).next_power_of_two();
    functions.sort_by_cached_key(|function| Reverse(size(function)));
    let classes = functions.chunk_by_mut(|a, b| size(a) == size(b));
    classes.flat_map(|class| class.chunks_mut(MOST_INSTRUCTIONS.div_ceil(size(&class[0])))).collect()
}
