//! A line on a terminal that shows how long work is going. Short work, and any other standard error, gets none.

use std::io::IsTerminal;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};
use landfall_pipeline::Progress;

const PATIENCE: Duration = Duration::from_secs(1);
const FRAME: Duration = Duration::from_millis(100);

/// The line is gone when this returns.
pub fn show_during<T>(name: &str, work: impl FnOnce(Option<&Progress>) -> T) -> T {
    if !std::io::stderr().is_terminal() {
        return work(None);
    }
    let progress = &Progress::default();
    std::thread::scope(|scope| {
        let (_working, ended) = mpsc::channel::<()>();
        scope.spawn(move || {
            let style = ProgressStyle::with_template("{spinner} {wide_msg}").expect("a valid template");
            let (line, mut wait) = (ProgressBar::new_spinner().with_style(style), PATIENCE);
            while ended.recv_timeout(wait) == Err(RecvTimeoutError::Timeout) {
                line.set_message(match progress.now() {
                    (step, _, 0) => format!("{name}: {step}"),
                    (step, done, total) => format!("{name}: {step}, {done} of {total} functions"),
                });
                line.tick();
                wait = FRAME;
            }
            if wait == FRAME {
                line.finish_and_clear();
            }
        });
        work(Some(progress))
    })
}
