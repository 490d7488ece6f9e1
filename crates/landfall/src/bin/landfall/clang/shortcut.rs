//! The usual step of a build, `-c` with one source, in one run of clang and not two.
//!
//! Starting clang takes longer than compiling a small file. So it is sent straight to emit IR into a scratch folder,
//! and to log its jobs. If they turn out to be anything but the one that was hoped for, all of that is dropped.

use std::ffi::{OsStr, OsString};
use std::fs;
use std::io::{self, IsTerminal, Write};
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::process::Stdio;

use super::jobs::{Job, parse_jobs};
use super::with_clang;

pub struct Emitted {
    pub job: Job,
    pub text: Vec<u8>,
    pub object: PathBuf,
}

pub fn emit(arguments: &[&OsStr], scratch: &Path) -> Option<Emitted> {
    let has = |flag: &str| arguments.contains(&flag.as_ref());
    let begins = |flag: &str| arguments.iter().any(|word| word.as_bytes().starts_with(flag.as_bytes()));
    // Standard input can be read only once, and the rest could hide an output's name.
    let hides_output =
        |word: &&OsStr| matches!(word.as_bytes(), [b'@', ..] | [b'-', b'o', _, ..] | [b'-', b'-', b'o', ..]);
    if !has("-c") || ["-", "--", "-v", "-###"].into_iter().any(has) || arguments.iter().any(hides_output) {
        return None;
    }
    let object = arguments.windows(2).rfind(|pair| pair[0] == "-o").map(|pair| Path::new(pair[1]));

    let (text, log) = (scratch.join("module.ll"), scratch.join("jobs"));
    let mut added: Vec<OsString> =
        ["-Xclang", "-emit-llvm", "-Xclang", "-disable-llvm-passes", "-o"].map(From::from).into();
    added.push(text.clone().into());
    // A list of dependencies, and its target, are named for the output.
    if has("-MD") || has("-MMD") {
        if !begins("-MF") {
            added.extend(["-MF".into(), object?.with_extension("d").into()]);
        }
        if !begins("-MT") && !begins("-MQ") {
            added.extend(["-MQ".into(), object?.into()]);
        }
    }
    let is_coloured =
        io::stderr().is_terminal() && anstream::AutoStream::choice(&io::stderr()) != anstream::ColorChoice::Never;
    let ended = with_clang(|clang| {
        clang.args(is_coloured.then_some("-fcolor-diagnostics")).args(arguments).args(&added).stdin(Stdio::null());
        clang.env("CC_PRINT_OPTIONS", "1").env("CC_PRINT_OPTIONS_FILE", &log).output()
    })
    .ok()?;

    let [job] = <[Job; 1]>::try_from(parse_jobs(&fs::read(&log).ok()?).0).ok()?;
    if !ended.status.success() || !job.makes_object() || job.mentions(scratch) != 1 {
        return None;
    }
    let object =
        object.map(Path::to_owned).or_else(|| Some(Path::new(job.source().file_name()?).with_extension("o")))?;
    let text = fs::read(text).ok()?;
    _ = io::stderr().write_all(&ended.stderr);
    Some(Emitted { job, text, object })
}
