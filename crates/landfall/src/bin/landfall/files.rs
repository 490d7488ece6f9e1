//! Input and output. An output file is replaced whole, or not at all.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::ops::Deref;
use std::path::{Path, PathBuf};

use tempfile::{NamedTempFile, TempPath};

use crate::report::Failure;

const MAX_SOURCE_SIZE: u64 = landfall_pipeline::MAX_SOURCE_BYTES as u64;

pub fn is_standard_stream(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// The text of a module, and the name that messages give it.
pub struct Source {
    pub name: String,
    text: Box<dyn Deref<Target = [u8]> + Send + Sync>,
}

impl Source {
    pub fn open(path: &Path) -> Result<Source, Failure> {
        let name = if is_standard_stream(path) { "<stdin>".into() } else { path.display().to_string() };
        let text = load(path).map_err(|error| Failure::io(format_args!("cannot read `{name}`"), &error))?;
        Ok(Source { name, text })
    }

    pub fn in_memory(name: String, text: Vec<u8>) -> Source {
        Source { name, text: Box::new(text) }
    }

    pub fn text(&self) -> &[u8] {
        &self.text
    }
}

fn load(path: &Path) -> io::Result<Box<dyn Deref<Target = [u8]> + Send + Sync>> {
    let stream: Box<dyn Read> = if is_standard_stream(path) {
        Box::new(io::stdin())
    } else {
        let file = File::open(path)?;
        if let Some(map) = map(&file) {
            return Ok(Box::new(map));
        }
        Box::new(file)
    };
    let mut bytes = Vec::new();
    stream.take(MAX_SOURCE_SIZE + 1).read_to_end(&mut bytes)?;
    Ok(Box::new(bytes))
}

/// `None` for what cannot be mapped, such as a pipe.
#[expect(unsafe_code, reason = "mapping a file saves copying it")]
fn map(file: &File) -> Option<memmap2::Mmap> {
    let size = file.metadata().ok().filter(fs::Metadata::is_file)?.len();
    let mut options = memmap2::MmapOptions::new();
    if size <= MAX_SOURCE_SIZE {
        options.populate();
    }
    // SAFETY: like every compiler, we rely on nobody changing an input while it is compiled.
    unsafe { options.map(file) }.ok().filter(|map| !map.is_empty())
}

/// A file that is being written. It takes the place of its destination only when it is [finished](Self::finish).
pub struct Output {
    destination: PathBuf,
    /// `None` when the destination is a stream or a device, which cannot be replaced.
    target: Option<PathBuf>,
    scratch: TempPath,
}

impl Output {
    /// Makes the scratch file, and so finds out whether the destination can be written.
    pub fn create(destination: &Path) -> Result<Output, Failure> {
        let target = replaceable(destination);
        let scratch = match &target {
            Some(target) => scratch_beside(target),
            None => NamedTempFile::new(),
        };
        let scratch = scratch.map_err(|error| cannot_write(destination, &error))?.into_temp_path();
        Ok(Output { destination: destination.into(), target, scratch })
    }

    /// Where another program should write.
    pub fn scratch(&self) -> &Path {
        &self.scratch
    }

    pub fn finish(self) -> Result<(), Failure> {
        let result = match self.target {
            Some(target) => self.scratch.persist(target).map_err(|error| error.error),
            None => fs::read(&self.scratch).and_then(|bytes| write_stream(&self.destination, &bytes)),
        };
        result.map_err(|error| cannot_write(&self.destination, &error))
    }
}

pub fn write(destination: &Path, bytes: &[u8]) -> Result<(), Failure> {
    let replace = |target: PathBuf| {
        let mut scratch = scratch_beside(&target)?;
        scratch.as_file_mut().write_all(bytes)?;
        scratch.persist(target).map(drop).map_err(|error| error.error)
    };
    let result = replaceable(destination).map_or_else(|| write_stream(destination, bytes), replace);
    result.map_err(|error| cannot_write(destination, &error))
}

/// The regular file that a path names or would name, with links followed.
fn replaceable(path: &Path) -> Option<PathBuf> {
    match fs::metadata(path) {
        _ if is_standard_stream(path) => None,
        // `/dev/stdout` may lead to a regular file that the caller holds open.
        Ok(metadata) if !metadata.is_file() || path.starts_with("/dev") && path.is_symlink() => None,
        _ => Some(fs::canonicalize(path).unwrap_or_else(|_| path.into())),
    }
}

fn scratch_beside(target: &Path) -> io::Result<NamedTempFile> {
    let folder = target.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    // Unlike a private temporary file, it gets the permissions of any new file.
    tempfile::Builder::new().prefix(".landfall").make_in(folder, |path| File::create_new(path))
}

fn write_stream(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let result = if is_standard_stream(path) {
        io::stdout().write_all(bytes).and_then(|()| io::stdout().flush())
    } else {
        fs::write(path, bytes)
    };
    // A reader such as `head` may stop when it has seen enough.
    result.or_else(|error| if error.kind() == io::ErrorKind::BrokenPipe { Ok(()) } else { Err(error) })
}

fn cannot_write(path: &Path, error: &io::Error) -> Failure {
    Failure::io(format_args!("cannot write `{}`", path.display()), error)
}

/// Whether two paths name one file that exists.
pub fn is_same_file(a: &Path, b: &Path) -> bool {
    matches!((fs::canonicalize(a), fs::canonicalize(b)), (Ok(a), Ok(b)) if a == b && a.is_file())
}
