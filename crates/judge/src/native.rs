//! Running machine code. Linking costs more than all else, so many programs share one executable, whose `main` is
//! `runner.c`. Windows programs run under Wine.

use std::io;
use std::path::Path;
use std::process::{Command, Output};

use landfall_ir::{Arch, Os, Target};

use crate::stages::{self, Behaviour};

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

/// Runs objects that [`compile`](crate::stages::compile) made, each with its tag.
pub fn run(target: Target, objects: &[(usize, &[u8])], seconds: u32) -> io::Result<Vec<Behaviour>> {
    let folder = tempfile::tempdir()?;
    let executable = folder.path().join("programs.exe");
    let failed = |ending: String| Behaviour { output: String::new(), ending };
    match link(target, objects, seconds, &executable) {
        Err(error) if error.kind() == io::ErrorKind::InvalidData => {
            if let [_] = objects {
                return Ok(vec![failed(error.to_string())]);
            }
            let (first, second) = objects.split_at(objects.len() / 2);
            return Ok([run(target, first, seconds)?, run(target, second, seconds)?].concat());
        }
        result => result?,
    }
    let mut behaviours = Vec::new();
    while behaviours.len() < objects.len() {
        let mut runner = if target.os == Os::Windows { script("run") } else { Command::new("env") };
        let ran = runner.env("LANDFALL_GC_STRESS", "1").arg(&executable).arg(behaviours.len().to_string()).output()?;
        let output = String::from_utf8_lossy(&ran.stdout);
        let (mut rest, before) = (&output[..], behaviours.len());
        while let Some((printed, after)) = rest.split_once('\x0c')
            && let Some((status, after)) = after.split_once('\n')
        {
            let ending =
                status.strip_prefix('-').map_or(format!("status {status}"), |signal| format!("signal {signal}"));
            behaviours.push(Behaviour { output: printed.into(), ending });
            rest = after;
        }
        // On Windows a crash takes the runner with it, and may not show in the status.
        if behaviours.len() == before || (!ran.status.success() && behaviours.len() < objects.len()) {
            behaviours.push(failed(format!("it crashes, with {}", ran.status)));
        }
    }
    Ok(behaviours)
}

fn script(name: &str) -> Command {
    Command::new(Path::new(env!("CARGO_MANIFEST_DIR")).join("../../scripts/windows").join(name))
}

fn link(target: Target, objects: &[(usize, &[u8])], seconds: u32, executable: &Path) -> io::Result<()> {
    let mut paths: Vec<_> = objects.iter().map(|(tag, _)| executable.with_file_name(format!("{tag}.o"))).collect();
    paths.iter().zip(objects).try_for_each(|(path, (_, object))| std::fs::write(path, object))?;
    let collects = objects.iter().any(|(_, object)| memchr::memmem::find(object, b"landfall_gc_").is_some());
    if collects {
        let runtime = stages::gc_runtime(target).map_err(|fault| io::Error::other(fault.to_string()))?;
        paths.push(executable.with_file_name("gc.o"));
        std::fs::write(&paths[objects.len()], runtime)?;
    }
    let list: String = objects.iter().map(|(tag, _)| format!(" X({tag})")).collect();
    let (source, runner) = (executable.with_extension("c"), executable.with_extension("o"));
    let settings =
        format!("#define PROGRAMS{list}\n#define SECONDS {seconds}\n#define COLLECTS {}\n", u8::from(collects));
    std::fs::write(&source, settings + include_str!("runner.c"))?;
    if target.os == Os::Linux {
        let libraries = ["-fuse-ld=gold", "-lstdc++", "-lm", "-latomic", "-Wl,-z,now", "-o"];
        return tool(
            Command::new("cc").args(target_flags(target)).arg(source).args(paths).args(libraries).arg(executable),
        )
        .map(drop);
    }
    tool(Command::new("clang-22").args(["-w", "-c", "-target", target.triple(), "-o"]).args([&runner, &source]))?;
    let arch = if target.arch == Arch::I686 { "i686" } else { "x86_64" };
    tool(script("link").args([arch, "-o"]).args([executable, &runner]).args(paths)).map(drop)
}
