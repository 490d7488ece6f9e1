//! What each command does, from its arguments to its status.

use std::ffi::{OsStr, OsString};
use std::io::{self, Write};
use std::mem::ManuallyDrop;
use std::path::{Path, PathBuf};
use std::process::{ExitCode, ExitStatus};
use std::time::Instant;

use landfall_interp::{Environment, Reason};
use landfall_ir::{Os, Target, Timings};
use landfall_pipeline::{Pipeline, Product, STACK_SIZE, pool_with_this_thread};
use tempfile::TempDir;

use crate::arguments::{self, Build, Check, Command, Common, Interp, Level, Opt, Optimization, View};
use crate::clang::{self, Language};
use crate::files::{self, Source};
use crate::link::{Link, Needs};
use crate::progress;
use crate::report::{self, Failure};

/// The name of the object and of the header that `--gc -c` writes.
const GC_RUNTIME: &str = "landfall_gc";

pub fn execute(command: &Command) -> Result<ExitCode, Failure> {
    match command {
        Command::Build(build) => on_threads(&build.common, Some(&build.optimization), |pipeline| build.run(pipeline))?,
        Command::Opt(opt) => on_threads(&opt.common, Some(&opt.optimization), |pipeline| opt.run(pipeline))?,
        Command::View(view) => on_threads(&view.common, Some(&view.optimization), |pipeline| view.run(pipeline))?,
        Command::Check(check) => return on_threads(&check.common, None, |pipeline| Ok(check.run(pipeline))),
        Command::Interp(interp) => return on_threads(&interp.common, None, |pipeline| interp.run(pipeline)),
        Command::Cc(cc) => return clang::run(Language::C, &cc.arguments),
        Command::Cxx(cxx) => return clang::run(Language::Cxx, &cxx.arguments),
        Command::Completions { shell } => files::write("-".as_ref(), &arguments::completions(*shell))?,
        Command::Run(run) => return run.run(),
    }
    Ok(ExitCode::SUCCESS)
}

/// Starts the threads, does some work on them, and says where the time went. A process does this once.
pub fn on_threads<T: Send>(
    common: &Common,
    optimization: Option<&Optimization>,
    work: impl FnOnce(&Pipeline) -> Result<T, Failure> + Send,
) -> Result<T, Failure> {
    let start = Instant::now();
    let timings = Timings::new(common.time_passes);
    let pipeline = Pipeline {
        target: common.target,
        optimize: optimization.is_some_and(|chosen| chosen.level == Level::Optimized),
        passes: optimization.and_then(|chosen| chosen.passes.as_deref()),
        remarks: optimization.and_then(|chosen| chosen.remarks.as_deref()),
        self_check: optimization.is_some_and(|chosen| chosen.self_check),
        timings: &timings,
        ..Pipeline::default()
    };
    pipeline.check_pass_names().map_err(Failure::usage)?;
    let pool = pool_with_this_thread(common.threads).map_err(Failure::new)?;
    let result = stacker::grow(STACK_SIZE, || pool.install(|| work(&pipeline)))?;
    if common.time_passes {
        report::times(timings.into_steps(), start.elapsed());
    }
    Ok(result)
}

/// Reads a file, takes it through part of the pipeline, and reports what there is to say.
pub fn process(
    path: &Path,
    pipeline: &Pipeline,
    step: impl FnOnce(&Pipeline, &[u8]) -> landfall_ir::Result<Product>,
) -> Result<(Source, Product), Failure> {
    let source = pipeline.timings.time("open", || Source::open(path))?;
    let product = with_progress(&source, pipeline, step)?;
    report::remarks(&source, &product.remarks);
    Ok((source, product))
}

fn with_progress<T>(
    source: &Source,
    pipeline: &Pipeline,
    step: impl FnOnce(&Pipeline, &[u8]) -> landfall_ir::Result<T>,
) -> Result<T, Failure> {
    progress::show_during(&source.name, |progress| step(&Pipeline { progress, ..*pipeline }, source.text()))
        .map_err(|error| Failure::at(source, &error))
}

fn compile(path: &Path, is_last: bool, pipeline: &Pipeline) -> Result<(Vec<u8>, Needs), Failure> {
    let (source, product) = process(path, pipeline, |pipeline, text| pipeline.object(text))?;
    let needs = Needs::of(&product.program.module);
    if is_last {
        // The process is about to end, which frees memory faster than we can.
        std::mem::forget((source, product.program));
    }
    Ok((product.bytes, needs))
}

impl Build {
    fn run(&self, pipeline: &Pipeline) -> Result<(), Failure> {
        if self.objects_only {
            return self.write_objects(pipeline);
        }
        let scratch = scratch_folder()?;
        let link = compile_all(pipeline, &self.files, self.gc, &scratch, self.linker.as_deref(), &self.link_arguments)?;
        let extension = if link.needs.target.os == Os::Windows { "exe" } else { "" };
        let destination = self.destination(&self.files[0], extension)?;
        pipeline.timings.time("link", || link.write(&destination))
    }

    fn write_objects(&self, pipeline: &Pipeline) -> Result<(), Failure> {
        let mut names: Vec<_> = self.files.iter().map(|path| path.file_stem()).collect();
        names.sort();
        if names.len() > 1 && self.output.is_some() {
            return Err(Failure::usage("with -c, -o names one object, so it takes only one module".into()));
        } else if names.windows(2).any(|pair| pair[0] == pair[1]) {
            return Err(Failure::usage("two of these modules would get objects of the same name".into()));
        }
        let mut target = pipeline.target.unwrap_or(Target::DEFAULT);
        for (number, path) in (1..).zip(&self.files) {
            let (object, needs) = compile(path, number == names.len(), pipeline)?;
            target = needs.target;
            let destination = self.destination(path, object_extension(target))?;
            if self.gc && destination.file_stem() == Some(GC_RUNTIME.as_ref()) {
                return Err(Failure::usage(format!("with --gc, the name `{GC_RUNTIME}` is the runtime's")));
            }
            pipeline.timings.time("write", || files::write(&destination, &object))?;
        }
        if self.gc { self.write_gc_runtime(pipeline, target) } else { Ok(()) }
    }

    /// It goes beside the modules' objects. If there are none, it is what -o names.
    fn write_gc_runtime(&self, pipeline: &Pipeline, target: Target) -> Result<(), Failure> {
        let beside =
            |extension| self.output.clone().unwrap_or_default().with_file_name(GC_RUNTIME).with_extension(extension);
        let object = self.output.clone().filter(|_| self.files.is_empty()).unwrap_or(beside(object_extension(target)));
        files::write(&object, &gc_runtime(pipeline, target))?;
        files::write(&beside("h"), landfall_gc::HEADER.as_bytes())
    }

    fn destination(&self, input: &Path, extension: &str) -> Result<PathBuf, Failure> {
        let destination = match (&self.output, input.file_name().filter(|_| !files::is_standard_stream(input))) {
            (Some(output), _) => output.clone(),
            (None, Some(name)) => Path::new(name).with_extension(extension),
            (None, None) => Path::new("a").with_extension(if extension.is_empty() { "out" } else { extension }),
        };
        if self.files.iter().any(|input| files::is_same_file(input, &destination)) {
            let name = destination.display();
            return Err(Failure::usage(format!("the output would replace the input `{name}`: name another with -o")));
        }
        Ok(destination)
    }
}

pub fn scratch_folder() -> Result<TempDir, Failure> {
    TempDir::with_prefix("landfall").map_err(|error| Failure::io("cannot make a temporary folder", &error))
}

/// Compiles the modules among `paths` into a scratch folder, ready to be linked with the rest.
fn compile_all<'a>(
    pipeline: &Pipeline,
    paths: &[PathBuf],
    gc: bool,
    scratch: &TempDir,
    linker: Option<&'a OsStr>,
    arguments: &'a [OsString],
) -> Result<Link<'a>, Failure> {
    let mut needs: Option<Needs> = None;
    let mut inputs = Vec::new();
    for (number, path) in (1..).zip(paths) {
        if path.extension().is_some_and(|ending| ["o", "obj", "a", "lib", "so"].iter().any(|known| ending == *known)) {
            inputs.push(path.clone());
            continue;
        }
        let (object, own) = compile(path, number == paths.len(), pipeline)?;
        let earlier = needs.unwrap_or(own);
        needs = Some(earlier.merge(own).ok_or_else(|| {
            let (name, ours, theirs) = (path.display(), own.target.triple(), earlier.target.triple());
            Failure::new(format!("`{name}` is for {ours}, but the modules before it are for {theirs}"))
        })?);
        // The linker's messages name the object, so it is named for its module.
        let name = format!("{number}-{}.o", path.file_stem().unwrap_or_default().display());
        inputs.push(scratch.path().join(name));
        files::write(&inputs[inputs.len() - 1], &object)?;
    }
    let needs =
        needs.unwrap_or_else(|| Needs::of(&landfall_ir::Module::new(pipeline.target.unwrap_or(Target::DEFAULT))));
    if gc {
        inputs.push(scratch.path().join("landfall_gc.o"));
        files::write(&inputs[inputs.len() - 1], &gc_runtime(pipeline, needs.target))?;
    }
    Ok(Link { needs, linker, inputs, arguments })
}

/// The runtime for garbage collection, as an object. It is shipped as IR, so no target needs anything installed.
pub fn gc_runtime(pipeline: &Pipeline, target: Target) -> Vec<u8> {
    let pipeline = Pipeline { target: Some(target), optimize: true, passes: None, remarks: None, ..*pipeline };
    let ir = landfall_gc::ir(target.triple()).expect("every target has a runtime");
    pipeline.object(ir.as_bytes()).expect("the runtime compiles").bytes
}

fn object_extension(target: Target) -> &'static str {
    if target.os == Os::Windows { "obj" } else { "o" }
}

/// A program's status as a shell gives it.
pub fn exit_code(status: ExitStatus) -> ExitCode {
    if let Some(signal) = std::os::unix::process::ExitStatusExt::signal(&status) {
        return Failure::new(format!("the program was ended by {status}")).with_status(128 + signal as u8).report();
    }
    (status.code().unwrap_or(1) as u8).into()
}

impl Opt {
    fn run(&self, pipeline: &Pipeline) -> Result<(), Failure> {
        let done = ManuallyDrop::new(process(&self.file, pipeline, |pipeline, text| pipeline.text(text))?);
        pipeline.timings.time("write", || files::write(&self.output, &done.1.bytes))
    }
}

impl View {
    fn run(&self, pipeline: &Pipeline) -> Result<(), Failure> {
        if files::is_same_file(&self.file, &self.output) {
            let name = self.output.display();
            return Err(Failure::usage(format!("the output would replace the input `{name}`: name another with -o")));
        }
        let source = Source::open(&self.file)?;
        let view = pipeline.view(source.text(), &self.function).map_err(|error| Failure::at(&source, &error))?;
        report::warnings(&source, view.refusal.as_slice());
        files::write(&self.output, view.html.as_bytes())
    }
}

impl Check {
    /// Checks every file, whatever becomes of those before it.
    fn run(&self, pipeline: &Pipeline) -> ExitCode {
        let failures = self.files.iter().filter_map(|path| self.check_one(pipeline, path).err());
        failures.fold(ExitCode::SUCCESS, |_, failure| failure.report())
    }

    fn check_one(&self, pipeline: &Pipeline, path: &Path) -> Result<(), Failure> {
        let source = Source::open(path)?;
        let warnings = with_progress(&source, pipeline, |pipeline, text| pipeline.check(text))?;
        match warnings.first() {
            Some(first) if self.strict => return Err(Failure::at(&source, first)),
            _ => report::warnings(&source, &warnings),
        }
        Ok(())
    }
}

impl Interp {
    fn run(&self, pipeline: &Pipeline) -> Result<ExitCode, Failure> {
        let source = Source::open(&self.file)?;
        let (program, _) =
            pipeline.whole_program(source.text(), false).map_err(|error| Failure::at(&source, &error))?;
        let words = [self.file.as_os_str()].into_iter().chain(self.arguments.iter().map(OsString::as_os_str));
        let mut output = io::stdout().lock();
        let environment = Environment {
            arguments: words.map(|word| word.as_encoded_bytes().to_vec()).collect(),
            input: &mut io::stdin().lock(),
            output: &mut output,
            error: &mut io::stderr(),
            steps: u64::MAX,
            gc_stress: self.gc_stress,
            false_flags: None,
        };
        let ending = pipeline.timings.time("interpret", || landfall_interp::run(&program, environment));
        // As in C, output that cannot be written at the end does not change the status.
        _ = output.flush();
        ending.map(ExitCode::from).map_err(|stop| {
            Failure::at(&source, &stop.diagnostic).with_status(match stop.reason {
                Reason::UndefinedBehaviour => 70,
                // What a shell reports for SIGABRT.
                Reason::Aborted => 134,
                Reason::Unsupported | Reason::OutOfSteps => 1,
            })
        })
    }
}
