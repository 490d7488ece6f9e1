//! Running programs, each in a scratch folder and with a limit on its time.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;

use libtest_mimic::Failed;
use tempfile::TempDir;

pub const LANDFALL: &str = env!("CARGO_BIN_EXE_landfall");
/// Only what hangs should reach it, however busy the machine is.
const TIME_LIMIT: &str = "120";

pub struct Ended {
    /// As a shell gives it: a signal is 128 and its number.
    pub status: i32,
    pub out: String,
    pub err: String,
}

pub struct Scratch(TempDir);

impl Scratch {
    pub fn new() -> Result<Scratch, Failed> {
        Ok(Scratch(TempDir::with_prefix("landfall-test")?))
    }

    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> Result<(), Failed> {
        Ok(fs::write(self.path(name), contents)?)
    }

    pub fn read(&self, name: &str) -> Result<Vec<u8>, Failed> {
        fs::read(self.path(name)).map_err(|error| format!("{name}: {error}").into())
    }

    /// Runs a program. Its standard input is the file `stdin`, if the folder has one.
    pub fn run(&self, program: &str, arguments: &[impl AsRef<OsStr>]) -> Result<Ended, Failed> {
        let mut command = Command::new("timeout");
        command.args([TIME_LIMIT, program]).args(arguments).current_dir(self.0.path());
        command.env_remove("CLICOLOR_FORCE");
        if let Ok(input) = File::open(self.path("stdin")) {
            command.stdin(input);
        }
        let output = command.output()?;
        let signal = std::os::unix::process::ExitStatusExt::signal(&output.status).map(|signal| 128 + signal);
        let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
        Ok(Ended { status: output.status.code().or(signal).expect("a status or a signal"), out, err })
    }

    /// Like [`run`](Self::run), but any other status is a failure.
    pub fn expect(&self, status: i32, program: &str, arguments: &[impl AsRef<OsStr>]) -> Result<Ended, Failed> {
        let ended = self.run(program, arguments)?;
        if ended.status == status {
            return Ok(ended);
        }
        let words: Vec<_> = arguments.iter().map(|word| word.as_ref().to_string_lossy()).collect();
        let Ended { status: actual, out, err } = ended;
        Err(format!("`{program} {}` ended with {actual}, not {status}\n{out}{err}", words.join(" ")).into())
    }
}
