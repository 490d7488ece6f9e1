//! `landfall cc` and `landfall c++`: clang's command line, with Landfall for its optimizer and back end.
//!
//! No flag of clang's is parsed here. Its driver is asked which jobs it would run, and each job that would compile to an
//! object is made to emit IR instead. All others, such as preprocessing, assembling and linking, run as they are.

use std::ffi::{OsStr, OsString};
use std::fs::{self, File};
use std::io::{self, Write};
use std::os::unix::ffi::{OsStrExt, OsStringExt};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode, Output, Stdio};

use landfall_ir::Timings;

use crate::commands::{exit_code, scratch_folder, thread_pool};
use crate::files::{self, Source};
use crate::pipeline::Pipeline;
use crate::report::{self, Failure};

/// In order of preference.
const NAMES: [&str; 10] = [
    "clang-22", "clang", "clang-21", "clang-20", "clang-19", "clang-18", "clang-17", "clang-16", "clang-15", "clang-14",
];
/// The beginnings of a job's flags that ask for something that only LLVM's own passes or back end would do.
const NEED_LLVM: [&str; 15] = [
    "-fsanitize",
    "-fprofile-instrument",
    "-coverage-",
    "-pg",
    "-finstrument-function",
    "-fxray-instrument",
    "-fpatchable-function-entry",
    "-fpass-plugin",
    "-fcf-protection=full",
    "-fcf-protection=branch",
    "+retpoline",
    "-fsplit-stack",
    "-mcmodel=large",
    "-mcmodel=kernel",
    "-split-dwarf-output",
];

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

    let scratch = scratch_folder()?;
    let (clang, plan) = ask_for_jobs(&passed, scratch.path())?;
    let (jobs, remarks) = parse_jobs(&plan.stderr);
    if !plan.status.success() || has("-###") || !jobs.iter().any(Job::makes_object) {
        return finish(Command::new(clang).args(passed));
    }
    for line in remarks.into_iter().filter(|line| has("-v") || line.contains(": warning: ")) {
        report::say(&line);
    }
    let session = Session { may_fall_back, self_check, verbose: has("-v"), scratch: scratch.path() };
    for job in &jobs {
        let status = session.run(job)?;
        if status != ExitCode::SUCCESS {
            return Ok(status);
        }
    }
    Ok(ExitCode::SUCCESS)
}

/// Finds clang, and has it list its jobs. Their temporary files are named in `scratch`.
fn ask_for_jobs(arguments: &[&OsStr], scratch: &Path) -> Result<(OsString, Output), Failure> {
    let chosen = std::env::var_os("LANDFALL_CLANG");
    for name in chosen.map_or_else(|| NAMES.map(OsString::from).into(), |name| vec![name]) {
        match Command::new(&name).arg("-###").args(arguments).env("TMPDIR", scratch).stdin(Stdio::null()).output() {
            Ok(output) => return Ok((name, output)),
            Err(error) if error.kind() == io::ErrorKind::NotFound => {}
            Err(error) => return Err(Failure::io(format_args!("cannot run `{}`", name.display()), &error)),
        }
    }
    let advice = "install it, as with `apt-get install clang-22`, or give its path in LANDFALL_CLANG";
    Err(Failure::new(format!("clang is the front end for C and C++, and was not found: {advice}")))
}

/// A program and its arguments.
struct Job(Vec<OsString>);

/// The jobs in what `clang -###` prints, and its other lines. Each word of a job follows a space, and is quoted.
fn parse_jobs(mut text: &[u8]) -> (Vec<Job>, Vec<String>) {
    let (mut jobs, mut others) = (Vec::new(), Vec::new());
    while !text.is_empty() {
        let mut words = Vec::new();
        while let Some(rest) = text.strip_prefix(b" \"") {
            let (mut word, mut bytes) = (Vec::new(), rest.iter());
            while let Some(byte) = bytes.next().filter(|&&byte| byte != b'"') {
                word.extend(if *byte == b'\\' { bytes.next() } else { Some(byte) });
            }
            words.push(OsString::from_vec(word));
            text = bytes.as_slice();
        }
        let (line, rest) = text.split_at(memchr::memchr(b'\n', text).map_or(text.len(), |end| end + 1));
        if words.is_empty() {
            others.push(String::from_utf8_lossy(line).trim_end().into());
        } else {
            jobs.push(Job(words));
        }
        text = rest;
    }
    (jobs, others)
}

impl Job {
    fn makes_object(&self) -> bool {
        self.0.get(1).is_some_and(|mode| mode == "-cc1") && self.0.iter().any(|word| word == "-emit-obj")
    }

    fn command(&self) -> Command {
        let mut command = Command::new(&self.0[0]);
        command.args(&self.0[1..]);
        command
    }

    fn source(&self) -> &Path {
        Path::new(&self.0[self.0.len() - 1])
    }

    fn object(&self) -> PathBuf {
        self.0.windows(2).rfind(|pair| pair[0] == "-o").map_or("-".into(), |pair| pair[1].clone().into())
    }

    fn optimizes(&self) -> bool {
        let is_level = |word: &&OsString| matches!(word.as_bytes(), [b'-', b'O', _] | b"-Ofast");
        self.0.iter().rfind(is_level).is_some_and(|level| level != "-O0")
    }

    /// The same front end with no pass of LLVM's, which prints its IR.
    fn front_end(&self) -> Command {
        let mut command = Command::new(&self.0[0]);
        command.args(self.0[1..].iter().map(|word| if word == "-emit-obj" { "-emit-llvm".as_ref() } else { &**word }));
        command.args(["-disable-llvm-passes", "-o", "-"]).stderr(Stdio::inherit());
        command
    }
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
            let words: Vec<_> = job.0[1..].iter().map(|word| word.to_string_lossy()).collect();
            report::say(&format!(" \"{}\" {}", job.0[0].display(), words.join(" ")));
        }
        if !job.makes_object() {
            return finish(&mut job.command());
        }
        let name = job.source().display();
        let begins = |word: &&OsString| NEED_LLVM.iter().any(|flag| word.as_bytes().starts_with(flag.as_bytes()));
        if let Some(flag) = job.0.iter().find(begins) {
            let reason = format!("`{}` is not supported", flag.display());
            self.give_up(job, &reason, || Failure::new(format!("{name}: {reason}")))?;
            return finish(&mut job.command());
        }

        let input = self.replayable_input(job).map_err(|error| Failure::io("cannot read standard input", &error))?;
        let open = || input.as_ref().and_then(|path| File::open(path).ok()).map_or(Stdio::inherit(), Stdio::from);
        let emitted =
            job.front_end().stdin(open()).output().map_err(|error| Failure::io("cannot run clang", &error))?;
        if !emitted.status.success() {
            return Ok(exit_code(emitted.status));
        }
        let source = Source::in_memory(format!("{name} (as IR)"), emitted.stdout);
        let pipeline = Pipeline {
            target: None,
            optimize: job.optimizes(),
            passes: None,
            remarks: None,
            self_check: self.self_check,
            timings: Timings::OFF,
        };
        match thread_pool(None)?.install(|| pipeline.object(source.text())) {
            Ok(product) => files::write(&job.object(), &product.bytes).map(|()| ExitCode::SUCCESS),
            Err(error) => {
                self.give_up(job, &error.message, || Failure::at(&source, &error))?;
                // Its warnings have been shown once already.
                finish(job.command().arg("-w").stdin(open()))
            }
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
