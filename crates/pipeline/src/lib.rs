//! Internal to Landfall: what the command line and the library share. A [`Pipeline`] takes a module through the
//! compiler, on a [pool of threads](thread_pool).

mod batches;
mod input;
mod lines;
mod loading;
mod pipeline;
mod progress;
mod threads;

pub use landfall_codegen::OwnSections;
pub use landfall_text::MAX_SOURCE_BYTES;
pub use lines::Lines;
pub use loading::{can_load, fit_for_loading, load};
pub use pipeline::{Pipeline, Product};
pub use progress::Progress;
pub use threads::{STACK_SIZE, pool_with_this_thread, thread_pool};
