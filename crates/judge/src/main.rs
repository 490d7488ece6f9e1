//! The `landfall-judge` command. The comments on its arguments are the text of `--help`.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use clap::{Args, Parser};
use indicatif::{ProgressBar, ProgressStyle};
use landfall_ir::Target;
use landfall_judge::campaign::{Campaign, Source, Verdict};
use landfall_judge::generate::{Feature, Recipe};
use landfall_judge::stages::{Level, on_one_thread};
use landfall_judge::{find, generate, rules};

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// How many programs share one executable.
const BATCH: u64 = 100;
/// A program that takes this long has hung the compiler.
const PATIENCE: Duration = Duration::from_secs(180);
/// How many faults that look alike are shown.
const SHOWN: u32 = 3;

/// Finds wrong code in Landfall. The status is 1 if it finds any
#[derive(Parser)]
enum Command {
    /// Run many programs in the interpreter before and after optimization, and natively at both levels
    Campaign(Programs),
    /// Print one generated program
    Generate {
        seed: u64,
        #[command(flatten)]
        kind: Kind,
    },
    /// Name the first guilty pass for a program that goes wrong, and print a small module with the same fault
    Reduce {
        file: PathBuf,
        /// Only name the pass, and print the module as it is before it
        #[arg(long)]
        no_shrink: bool,
    },
    /// Check the simplifier on every expression of one or two instructions, and on a sample of larger ones
    Rules {
        /// How many expressions to sample at each size and width
        #[arg(long, default_value_t = 100_000)]
        count: u64,
        #[arg(long, default_value_t = 0)]
        seed: u64,
        /// Sample the expressions of two instructions too
        #[arg(long)]
        quick: bool,
    },
}

#[derive(Args)]
struct Programs {
    #[arg(long, default_value_t = 20_000)]
    count: u64,
    /// The first seed
    #[arg(long, default_value_t = 0)]
    seed: u64,
    #[arg(long, value_enum, default_value = "generator")]
    source: Source,
    #[command(flatten)]
    kind: Kind,
    /// Judge the optimizer alone, in the interpreter
    #[arg(long)]
    no_native: bool,
    /// Stop after the first batch with a fault
    #[arg(long)]
    first: bool,
    /// Where the programs that go wrong are written
    #[arg(long, default_value = "target/faults")]
    faults: PathBuf,
    /// The number of threads [default: one for each core]
    #[arg(short)]
    jobs: Option<std::num::NonZeroUsize>,
}

#[derive(Args)]
struct Kind {
    #[arg(long, default_value = "x86_64-linux", value_parser = parse_target)]
    target: Target,
    /// What every generated program has
    #[arg(long, value_enum, value_delimiter = ',')]
    with: Vec<Feature>,
}

impl Kind {
    fn recipe(&self) -> Recipe<'_> {
        Recipe { target: self.target, features: &self.with }
    }
}

fn parse_target(triple: &str) -> Result<Target, &'static str> {
    Target::from_triple(triple).ok_or("the targets are x86_64 and i686, each with -linux or -windows-msvc")
}

fn main() -> ExitCode {
    let is_clean = match Command::parse() {
        Command::Campaign(programs) => programs.run(),
        Command::Generate { seed, kind } => {
            io::stdout().write_all(generate::program(seed, kind.recipe()).0.as_bytes()).map(|()| true)
        }
        Command::Reduce { file, no_shrink } => on_one_thread(|| reduce(&file, !no_shrink)),
        Command::Rules { count, seed, quick } => Ok(on_one_thread(|| check_rules(count, seed, quick))),
    };
    is_clean.map(|is_clean| ExitCode::from(u8::from(!is_clean))).unwrap_or_else(|error| {
        eprintln!("error: {error}");
        ExitCode::from(2)
    })
}

#[derive(Default)]
struct Tally {
    right: u64,
    skipped: u64,
    /// How many faults there are of each look.
    faults: BTreeMap<String, u32>,
}

impl Programs {
    fn run(&self) -> io::Result<bool> {
        let style = ProgressStyle::with_template("{wide_bar} {pos}/{len}, {eta} left").map_err(io::Error::other)?;
        let (bar, start) = (ProgressBar::new(self.count).with_style(style), Instant::now());
        let (next, tally) = (AtomicU64::new(self.seed), Mutex::new(Tally::default()));
        let jobs = self.jobs.map_or_else(std::thread::available_parallelism, Ok)?.get();
        let running: Vec<_> = (0..jobs).map(|_| Mutex::new(None::<(u64, Instant)>)).collect();
        std::thread::scope(|scope| {
            let work = |slot| on_one_thread(|| self.work(&next, &tally, slot, &bar));
            let workers: Vec<_> = running.iter().map(|slot| scope.spawn(move || work(slot))).collect();
            while !workers.iter().all(|worker| worker.is_finished()) {
                std::thread::sleep(Duration::from_millis(100));
                for (seed, since) in running.iter().filter_map(|slot| *slot.lock().expect("no worker panics")) {
                    if since.elapsed() > PATIENCE {
                        bar.suspend(|| println!("seed {seed}: the compiler hangs"));
                        std::process::exit(1);
                    }
                }
            }
            workers.into_iter().try_for_each(|worker| worker.join().expect("no worker panics"))
        })?;
        bar.finish_and_clear();
        let Tally { right, skipped, faults } = tally.into_inner().expect("no worker panics");
        faults.iter().for_each(|(look, count)| println!("{count:6} × {look}"));
        let (wrong, seconds) = (faults.values().sum::<u32>(), start.elapsed().as_secs_f64());
        println!("{right} programs right, {wrong} wrong, {skipped} skipped as too slow, in {seconds:.1} s");
        Ok(wrong == 0)
    }

    /// Takes batches until there are none left. `running` says which program it is compiling, and since when.
    fn work(
        &self,
        next: &AtomicU64,
        tally: &Mutex<Tally>,
        running: &Mutex<Option<(u64, Instant)>>,
        bar: &ProgressBar,
    ) -> io::Result<()> {
        let levels: &[Level] = if self.no_native { &[] } else { &[Level::O0, Level::O2] };
        let (campaign, end) =
            (Campaign { source: self.source, recipe: self.kind.recipe(), levels }, self.seed + self.count);
        loop {
            let first = next.fetch_add(BATCH, Relaxed);
            if first >= end {
                return Ok(());
            }
            let verdicts = campaign.batch(first..end.min(first + BATCH), |seed| {
                *running.lock().expect("no worker panics") = Some((seed, Instant::now()));
                bar.inc(1);
            });
            *running.lock().expect("no worker panics") = None;
            let verdicts = verdicts?;
            let mut tally = tally.lock().expect("no worker panics");
            for (verdict, seed) in verdicts.into_iter().zip(first..) {
                match verdict {
                    Verdict::Right => tally.right += 1,
                    Verdict::Skipped => tally.skipped += 1,
                    Verdict::Wrong(fault, text) => {
                        let (path, report) = (self.faults.join(format!("{seed}.ll")), fault.to_string());
                        std::fs::create_dir_all(&self.faults).and_then(|()| std::fs::write(&path, text))?;
                        let count = tally.faults.entry(report.lines().take(1).collect()).or_default();
                        *count += 1;
                        if *count <= SHOWN {
                            bar.suspend(|| {
                                println!(
                                    "{}: {}",
                                    path.display(),
                                    report.lines().take(4).collect::<Vec<_>>().join("\n")
                                )
                            });
                        }
                    }
                }
            }
            if self.first && !tally.faults.is_empty() {
                next.store(end, Relaxed);
            }
        }
    }
}

fn reduce(file: &Path, shrinks: bool) -> io::Result<bool> {
    let text =
        std::fs::read_to_string(file).map_err(|error| io::Error::other(format!("{}: {error}", file.display())))?;
    let Some(finding) = find::investigate(&text, shrinks)? else {
        eprintln!("the program is compiled right");
        return Ok(true);
    };
    let heading = format!("landfall {}\n{}", finding.command, finding.fault);
    eprintln!("{heading}");
    write!(io::stdout(), "{}\n; {}\n", finding.text, heading.replace('\n', "\n; ")).map(|()| false)
}

fn check_rules(count: u64, seed: u64, quick: bool) -> bool {
    let style = ProgressStyle::with_template("{spinner} {human_pos} expressions, now {msg}").expect("a valid template");
    let (bar, mut report) = (ProgressBar::no_length().with_style(style), rules::Report::default());
    let sampled = [(3, 2), (4, 2), (8, 2), (2, 3), (3, 3), (4, 3), (3, 4), (3, 5)].map(|shape| (shape, false));
    let whole = [(2, 1), (3, 1), (4, 1), (8, 1)].map(|shape| (shape, true));
    let long = [((2, 2), true), ((3, 2), true)].into_iter().filter(|_| !quick);
    for ((bits, size), is_whole) in whole.into_iter().chain(sampled).chain(long) {
        bar.set_message(format!("of {size} instructions on i{bits}"));
        if is_whole {
            rules::exhaustive(bits, size, &mut report, |done| bar.inc(done));
        } else {
            rules::sample(bits, size, seed, count, &mut report, |done| bar.inc(done));
        }
        if !report.counterexamples.is_empty() {
            break;
        }
    }
    bar.finish_and_clear();
    let rules::Report { expressions, rewritten, counterexamples } = report;
    counterexamples.iter().step_by(counterexamples.len().div_ceil(10).max(1)).for_each(|example| println!("{example}"));
    println!("{expressions} expressions, {rewritten} rewritten, {} wrongly", counterexamples.len());
    counterexamples.is_empty()
}
