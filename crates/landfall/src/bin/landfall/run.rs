//! `landfall run`: in this process where that gives the program what a linker would, and otherwise as an executable.

use std::ffi::{CString, OsString};
use std::path::Path;
use std::process::ExitCode;

use landfall_ir::Os;
use landfall_loader::{Host, Image};
use landfall_pipeline::{Pipeline, Product};

use crate::arguments::Run;
use crate::commands::{exit_code, gc_runtime, on_threads, process, scratch_folder};
use crate::files::{self, Source};
use crate::link::{self, Link, Needs};
use crate::report::Failure;

enum Runnable {
    /// The program comes last, after its runtime.
    Loaded(Vec<Image>),
    /// An executable, in a folder of its own.
    Linked(tempfile::TempDir),
}

const EXECUTABLE: &str = "program";

impl Run {
    pub fn run(&self) -> Result<ExitCode, Failure> {
        match on_threads(&self.common, Some(&self.optimization), |pipeline| self.prepare(pipeline))? {
            Runnable::Loaded(images) => self.enter(images),
            Runnable::Linked(scratch) => {
                let child = std::process::Command::new(scratch.path().join(EXECUTABLE)).args(&self.arguments).spawn();
                // It goes now, so that an interrupt leaves nothing behind.
                drop(scratch);
                let status = child.and_then(|mut child| child.wait());
                status.map(exit_code).map_err(|error| Failure::io("cannot run the program", &error))
            }
        }
    }

    fn prepare(&self, pipeline: &Pipeline) -> Result<Runnable, Failure> {
        let pipeline = &Pipeline { for_loading: self.link_arguments.is_empty(), ..*pipeline };
        let (source, product) = process(&self.file, pipeline, |pipeline, text| pipeline.object(text))?;
        let needs = Needs::of(&product.program.module);
        if needs.target.os != Os::Linux {
            return Err(Failure::new("`run` takes only modules for Linux: use `build`, or --target".into()));
        }
        let runtime = self.gc.then(|| gc_runtime(pipeline, needs.target));
        if pipeline.for_loading && landfall_pipeline::can_load(needs.target) && !needs.replaces_allocator {
            return pipeline.timings.time("load", || load(&source, &product, runtime, needs));
        }
        let scratch = scratch_folder()?;
        let object = scratch.path().join(self.file.file_name().unwrap_or_default()).with_added_extension("o");
        files::write(&object, &product.bytes)?;
        let mut inputs = vec![object];
        if let Some(runtime) = runtime {
            inputs.push(scratch.path().join("runtime"));
            files::write(&inputs[1], &runtime)?;
        }
        let link = Link { needs, linker: None, inputs, arguments: &self.link_arguments };
        pipeline.timings.time("link", || link.write(&scratch.path().join(EXECUTABLE)))?;
        Ok(Runnable::Linked(scratch))
    }

    /// Makes this process the program, on its first thread. It ends as the program does.
    #[expect(unsafe_code, reason = "running the program is what the user asked for")]
    fn enter(&self, mut images: Vec<Image>) -> ! {
        let words = [self.file.as_os_str()].into_iter().chain(self.arguments.iter().map(OsString::as_os_str));
        let words = words.map(|word| CString::new(word.as_encoded_bytes()).expect("an argument has no null byte"));
        let arguments: Vec<_> = words.map(|word| word.into_raw().cast_const()).chain([std::ptr::null()]).collect();
        let main =
            images.last().and_then(|image| image.address(b"main")).expect("it was there when the image was loaded");
        // SAFETY: no other thread is at work, and the program is the user's to vouch for.
        unsafe {
            // Rust's runtime took these over, and a C program expects their usual effects.
            for signal in [libc::SIGPIPE, libc::SIGSEGV, libc::SIGBUS] {
                libc::signal(signal, libc::SIG_DFL);
            }
            images.iter_mut().for_each(|image| image.start(&arguments));
            libc::exit(landfall_loader::call_as_main(main, &arguments))
        }
    }
}

fn load(source: &Source, product: &Product, runtime: Option<Vec<u8>>, needs: Needs) -> Result<Runnable, Failure> {
    let mut host = Host::default();
    if let Some(library) = needs.rust_library.then(|| link::rust_std(needs.target)).flatten() {
        open(&mut host, &library)?;
    }
    let runtime = runtime.map(|object| Image::new(&object, &host)).transpose();
    let runtime = runtime.map_err(|error| Failure::new(error.to_string()))?;
    runtime.iter().for_each(|runtime| host.include(runtime));
    let image = landfall_pipeline::load(&product.program.module, &product.bytes, &host);
    let image = image.map_err(|error| Failure::at(source, &error))?;
    match image.address(b"main") {
        Some(_) => Ok(Runnable::Loaded(runtime.into_iter().chain([image]).collect())),
        None => Err(Failure::new(format!("`{}` does not define `@main`", source.name))),
    }
}

#[expect(unsafe_code, reason = "a library's constructors run")]
fn open(host: &mut Host, library: &Path) -> Result<(), Failure> {
    // SAFETY: the program would have been linked with it.
    unsafe { host.open(library) }.map_err(|error| Failure::new(error.to_string()))
}
