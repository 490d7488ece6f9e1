//! The jobs that clang's driver makes of a command line: the programs that it runs, each with all its arguments.

use std::ffi::OsString;
use std::os::unix::ffi::{OsStrExt, OsStringExt};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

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

/// A program and its arguments.
pub struct Job(Vec<OsString>);

/// The jobs in what `clang -###` prints, and its other lines. Each word of a job follows a space, and is quoted.
pub fn parse_jobs(mut text: &[u8]) -> (Vec<Job>, Vec<String>) {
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
    pub fn makes_object(&self) -> bool {
        self.0.get(1).is_some_and(|mode| mode == "-cc1") && self.has("-emit-obj")
    }

    pub fn has(&self, flag: &str) -> bool {
        self.0.iter().any(|word| word == flag)
    }

    pub fn command(&self) -> Command {
        let mut command = Command::new(&self.0[0]);
        command.args(&self.0[1..]);
        command
    }

    pub fn source(&self) -> &Path {
        Path::new(&self.0[self.0.len() - 1])
    }

    pub fn object(&self) -> PathBuf {
        self.0.windows(2).rfind(|pair| pair[0] == "-o").map_or("-".into(), |pair| pair[1].clone().into())
    }

    pub fn optimizes(&self) -> bool {
        let is_level = |word: &&OsString| matches!(word.as_bytes(), [b'-', b'O', _] | b"-Ofast");
        self.0.iter().rfind(is_level).is_some_and(|level| level != "-O0")
    }

    /// The same front end with no pass of LLVM's, which prints its IR.
    pub fn front_end(&self) -> Command {
        let mut command = Command::new(&self.0[0]);
        command.args(self.0[1..].iter().map(|word| if word == "-emit-obj" { "-emit-llvm".as_ref() } else { &**word }));
        command.args(["-disable-llvm-passes", "-o", "-"]).stderr(Stdio::inherit());
        command
    }

    /// A flag that only LLVM can obey.
    pub fn need_for_llvm(&self) -> Option<&OsString> {
        self.0.iter().find(|word| NEED_LLVM.iter().any(|flag| word.as_bytes().starts_with(flag.as_bytes())))
    }

    /// How many of its words name something in a folder.
    pub fn mentions(&self, folder: &Path) -> usize {
        self.0
            .iter()
            .filter(|word| memchr::memmem::find(word.as_bytes(), folder.as_os_str().as_bytes()).is_some())
            .count()
    }

    /// As clang shows it for `-v`.
    pub fn line(&self) -> String {
        let words: Vec<_> = self.0[1..].iter().map(|word| word.to_string_lossy()).collect();
        format!(" \"{}\" {}", self.0[0].display(), words.join(" "))
    }
}
