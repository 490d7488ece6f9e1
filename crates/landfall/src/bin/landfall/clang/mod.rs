//! `landfall cc` and `landfall c++`: clang's command line, with Landfall for its optimizer and back end.
//!
//! Clang's driver is asked which [jobs] it would run, and each job that would compile to an object is made to emit IR
//! instead. All others, such as preprocessing, assembling and linking, run as they are.

mod jobs;
mod shortcut;

use std::ffi::{OsStr, OsString};
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode, Stdio};

use landfall_pipeline::{OwnSections, Pipeline, thread_pool};

use self::jobs::{Job, parse_jobs};
use crate::commands::{exit_code, scratch_folder};
use crate::files::{self, Source};
use crate::report::{self, Failure};

/// In order of preference.
const NAMES: [&str; 10] = [
    "clang-22", "clang", "clang-21", "clang-20", "clang-19", "clang-18", "clang-17", "clang-16", "clang-15", "clang-14",
];
/// For clang, when it compiles a file whose warnings have been shown once already.
const NO_MORE_WARNINGS: &str = "-w";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Language {
    C,
    Cxx,
}

pub fn run(language: Language, arguments: &[OsString]) -> Result<ExitCode, Failure> {
    let has = |flag: &str| arguments.iter().any(|argument| argument == flag);
    let (may_fall_back, self_check) = (!has("--landfall-no-fallback"), has("--landfall-self-check"));
    let is_own = |argument: &&OsString| *argument == "--landfall-no-fallback" || *argument == "--landfall-self-check";
    let mode = (language == Language::Cxx).then_some(OsStr::new("--driver-mode=g++"));
    let passed: Vec<&OsStr> =
        mode.into_iter().chain(arguments.iter().filter(|it| !is_own(it)).map(|it| &**it)).collect();
    if has("--version") {
        _ = writeln!(io::stdout(), "landfall {}, with this front end:", env!("CARGO_PKG_VERSION"));
    }

    let leave_to_clang =
        |added: Option<&str>| with_clang(|clang| clang.args(added).args(&passed).status()).map(exit_code);
    let is_linker_flag = |pair: &[&OsStr]| pair[0] == "-Xlinker" && pair[1] == "-E";
    if has("-###") || (has("-E") && !passed.windows(2).any(is_linker_flag)) {
        return leave_to_clang(None);
    }

    let scratch = scratch_folder()?;
    let session = Session { may_fall_back, self_check, verbose: has("-v"), scratch: scratch.path() };
    if let Some(shortcut::Emitted { job, text, object }) = shortcut::emit(&passed, scratch.path()) {
        let is_done = session.can_obey(&job)? && session.compile(&job, text, &object)?;
        return if is_done { Ok(ExitCode::SUCCESS) } else { leave_to_clang(Some(NO_MORE_WARNINGS)) };
    }
    // The jobs' temporary files are named in the scratch folder.
    let ask = |clang: &mut Command| {
        clang.arg("-###").args(&passed).env("TMPDIR", scratch.path()).stdin(Stdio::null()).output()
    };
    let plan = with_clang(ask)?;
    let (jobs, remarks) = parse_jobs(&plan.stderr);
    if !plan.status.success() || !jobs.iter().any(Job::makes_object) {
        return leave_to_clang(None);
    }
    for line in remarks.into_iter().filter(|line| has("-v") || line.contains(": warning: ")) {
        report::say(&line);
    }
    for job in &jobs {
        let status = session.run(job)?;
        if status != ExitCode::SUCCESS {
            return Ok(status);
        }
    }
    Ok(ExitCode::SUCCESS)
}

/// Runs the first clang that is installed.
fn with_clang<T>(run: impl Fn(&mut Command) -> io::Result<T>) -> Result<T, Failure> {
    let chosen = std::env::var_os("LANDFALL_CLANG");
    for name in chosen.map_or_else(|| NAMES.map(OsString::from).into(), |name| vec![name]) {
        match run(&mut Command::new(&name)) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => {}
            result => {
                return result.map_err(|error| Failure::io(format_args!("cannot run `{}`", name.display()), &error));
            }
        }
    }
    let advice = "install it, as with `apt-get install clang-22`, or give its path in LANDFALL_CLANG";
    Err(Failure::new(format!("clang is the front end for C and C++, and was not found: {advice}")))
}

struct Session<'a> {
    may_fall_back: bool,
    self_check: bool,
    verbose: bool,
    scratch: &'a Path,
}

impl Session<'_> {
    fn run(&self, job: &Job) -> Result<ExitCode, Failure> {
        if self.verbose {
            // Build systems read the linker's line to learn which libraries the compiler adds.
            report::say(&job.line());
        }
        if !job.makes_object() || !self.can_obey(job)? {
            return finish(&mut job.command());
        }
        let input = self.replayable_input(job).map_err(|error| Failure::io("cannot read standard input", &error))?;
        let open = || input.as_ref().and_then(|path| File::open(path).ok()).map_or(Stdio::inherit(), Stdio::from);
        let emitted =
            job.front_end().stdin(open()).output().map_err(|error| Failure::io("cannot run clang", &error))?;
        if !emitted.status.success() || self.compile(job, emitted.stdout, &job.object())? {
            return Ok(exit_code(emitted.status));
        }
        finish(job.command().arg(NO_MORE_WARNINGS).stdin(open()))
    }

    /// If not, the file has been [given up](Self::give_up).
    fn can_obey(&self, job: &Job) -> Result<bool, Failure> {
        let Some(flag) = job.need_for_llvm() else { return Ok(true) };
        let reason = format!("`{}` is not supported", flag.display());
        self.give_up(job, &reason, || Failure::new(format!("{}: {reason}", job.source().display()))).map(|()| false)
    }

    /// Returns whether it has written the object. If not, the file has been [given up](Self::give_up).
    fn compile(&self, job: &Job, text: Vec<u8>, object: &Path) -> Result<bool, Failure> {
        let source = Source::in_memory(format!("{} (as IR)", job.source().display()), text);
        let own_sections = OwnSections { functions: job.has("-ffunction-sections"), data: job.has("-fdata-sections") };
        let pipeline =
            Pipeline { optimize: job.optimizes(), own_sections, self_check: self.self_check, ..Pipeline::default() };
        match thread_pool(None).map_err(Failure::new)?.install(|| pipeline.object(source.text())) {
            Ok(product) => files::write(object, &product.bytes).map(|()| true),
            Err(error) => self.give_up(job, &error.message, || Failure::at(&source, &error)).map(|()| false),
        }
    }

    /// A copy of standard input, if that is the source, since clang may have to read it twice.
    fn replayable_input(&self, job: &Job) -> io::Result<Option<PathBuf>> {
        if !files::is_standard_stream(job.source()) {
            return Ok(None);
        }
        let path = self.scratch.join("stdin");
        io::copy(&mut io::stdin(), &mut File::create(&path)?)?;
        Ok(Some(path))
    }

    /// Says that a file is left to clang, or fails if that is forbidden.
    fn give_up(&self, job: &Job, reason: &str, failure: impl FnOnce() -> Failure) -> Result<(), Failure> {
        if !self.may_fall_back {
            return Err(failure());
        }
        let name = job.source().display();
        report::say(&format!("{name}: note: compiled by clang, not Landfall: {reason}"));
        let Some(log) = std::env::var_os("LANDFALL_FALLBACK_LOG") else { return Ok(()) };
        let file = fs::OpenOptions::new().create(true).append(true).open(&log);
        // One write, so that the lines of a parallel build do not mix.
        let written = file.and_then(|mut file| file.write_all(format!("{name}: {reason}\n").as_bytes()));
        written.map_err(|error| Failure::io(format_args!("cannot write `{}`", log.display()), &error))
    }
}

fn finish(command: &mut Command) -> Result<ExitCode, Failure> {
    let status = command.status();
    let name = command.get_program().display();
    status.map(exit_code).map_err(|error| Failure::io(format_args!("cannot run `{name}`"), &error))
}
