//! Internal to Landfall: what the command line and the library share. A [`Pipeline`] takes a module through the
//! compiler, on a [pool of threads](thread_pool).

mod input;
mod lines;
mod loading;
mod pipeline;
mod progress;

use std::num::NonZeroU16;

pub use landfall_codegen::OwnSections;
pub use landfall_text::MAX_SOURCE_BYTES;
pub use lines::Lines;
pub use loading::{can_load, fit_for_loading, load};
pub use pipeline::{Pipeline, Product};
pub use progress::Progress;

/// Far more than the limits on nesting need. Pages that are never touched cost nothing.
const STACK_SIZE: usize = 64 << 20;

/// The default is a thread for each core.
pub fn thread_pool(threads: Option<NonZeroU16>) -> Result<rayon::ThreadPool, String> {
    let threads = threads.map_or(0, |count| count.get().into());
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).stack_size(STACK_SIZE).build();
    pool.map_err(|error| format!("cannot start threads: {error}"))
}
