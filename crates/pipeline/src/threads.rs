//! The threads that a pipeline runs on. By default there is one for each core.

use std::num::NonZeroU16;

use rayon::{ThreadPool, ThreadPoolBuilder};

/// Far more than the limits on nesting need. Pages that are never touched cost nothing.
pub const STACK_SIZE: usize = 64 << 20;

/// A pool of new threads.
pub fn thread_pool(threads: Option<NonZeroU16>) -> Result<ThreadPool, String> {
    start(ThreadPoolBuilder::new(), threads)
}

/// A pool that has the calling thread as a member, which spares a process one thread and the pages of its heap. The
/// caller must see to its own [stack](STACK_SIZE), and can never join another pool or do parallel work outside one.
pub fn pool_with_this_thread(threads: Option<NonZeroU16>) -> Result<ThreadPool, String> {
    start(ThreadPoolBuilder::new().use_current_thread(), threads)
}

fn start(builder: ThreadPoolBuilder, threads: Option<NonZeroU16>) -> Result<ThreadPool, String> {
    let builder = builder.num_threads(threads.map_or(0, |count| count.get().into())).stack_size(STACK_SIZE);
    builder.build().map_err(|error| format!("cannot start threads: {error}"))
}
