//! Running machine code. Linking costs more than all else, so many programs share one executable.

use std::fmt::Write;
use std::io;
use std::path::Path;
use std::process::{Command, Output};

use landfall_ir::{Arch, Target};

use crate::stages::Behaviour;

/// Runs a tool to its end. Its failure is an error that holds what it said.
pub fn tool(command: &mut Command) -> io::Result<Output> {
    let name = command.get_program().display().to_string();
    let output = command.output().map_err(|error| io::Error::other(format!("cannot run `{name}`: {error}")))?;
    if output.status.success() {
        return Ok(output);
    }
    let said: Vec<_> = String::from_utf8_lossy(&output.stderr).lines().take(4).map(String::from).collect();
    Err(io::Error::new(io::ErrorKind::InvalidData, format!("`{name}` fails\n  {}", said.join("\n  "))))
}

pub fn target_flags(target: Target) -> &'static [&'static str] {
    if target.arch == Arch::I686 { &["-m32", "-msse2", "-no-pie"] } else { &[] }
}

pub fn behaviour(output: &Output) -> Behaviour {
    let ended = Behaviour::exited(&output.stdout, output.status.code().unwrap_or_default());
    if output.status.code().is_some() { ended } else { Behaviour { ending: output.status.to_string(), ..ended } }
}

/// Runs objects that [`compile`](crate::stages::compile) made, each with its tag and in a process of its own.
pub fn run(target: Target, objects: &[(usize, &[u8])], seconds: u32) -> io::Result<Vec<Behaviour>> {
    let folder = tempfile::tempdir()?;
    let executable = folder.path().join("programs");
    match link(target, objects, seconds, &executable) {
        Err(error) if error.kind() == io::ErrorKind::InvalidData => {
            if let [_] = objects {
                return Ok(vec![Behaviour { output: String::new(), ending: error.to_string() }]);
            }
            let (first, second) = objects.split_at(objects.len() / 2);
            return Ok([run(target, first, seconds)?, run(target, second, seconds)?].concat());
        }
        result => result?,
    }
    let one = |(tag, _): &(usize, &[u8])| Command::new(&executable).arg(tag.to_string()).output();
    objects.iter().map(|object| one(object).map(|output| behaviour(&output))).collect()
}

fn link(target: Target, objects: &[(usize, &[u8])], seconds: u32, executable: &Path) -> io::Result<()> {
    let mut linker = Command::new("cc");
    let mut cases = String::new();
    for (tag, object) in objects {
        let path = executable.with_file_name(format!("{tag}.o"));
        std::fs::write(&path, object)?;
        linker.arg(path);
        _ = writeln!(cases, "case {tag}: {{ int m{tag}(int, char **) __asm__(\"main.{tag}\"); return m{tag}(1, v); }}");
    }
    let main = executable.with_extension("c");
    let start = format!("int main(int c, char **v) {{ alarm({seconds}); switch (atoi(v[1])) {{\n");
    std::fs::write(&main, format!("int atoi(const char *); unsigned alarm(unsigned);\n{start}{cases}}} }}\n"))?;
    tool(linker.args(target_flags(target)).arg(main).args(["-lstdc++", "-lm", "-latomic", "-o"]).arg(executable))
        .map(drop)
}
