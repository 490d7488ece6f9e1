//! C programs from csmith, by way of clang, which also says what each should print.
//!
//! Starting clang costs as much as compiling a program, so a batch shares one front end, one back end and one link.
//! That is still most of a campaign's time, so the programs are kept for the next.

use std::ops::Range;
use std::path::Path;
use std::process::Command;
use std::{fs, io};

use landfall_ir::{Arch, Target};

use crate::native::{self, tool};
use crate::stages::Behaviour;

/// Packed structures are left out, because csmith takes misaligned pointers into them. Arrays are short, because it
/// spends most of its time on their initializers.
const OPTIONS: &str = "--no-packed-struct --no-argc --concise --max-funcs 4 --max-array-len-per-dim 3";
const HEADERS: &str =
    "/usr/include/csmith /usr/lib/llvm-22/lib/clang/22/include /usr/include/x86_64-linux-gnu /usr/include";
/// One program in ten never ends. Nearly all the others need less than a millisecond.
const MICROSECONDS_OF_CPU: u32 = 10_000;
/// How the timer ends a program: by `SIGVTALRM`.
const OUT_OF_TIME: &str = "signal 26";

const CACHE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../target/csmith");
/// Comes between a program and its output, in the cache. One that runs for long has an empty file.
const PRINTS: &str = "; It prints: ";

/// Each program's IR and what clang's code for it does; or `None` if it runs for long.
pub fn programs(seeds: Range<u64>, target: Target) -> io::Result<Vec<Option<(String, Behaviour)>>> {
    let folder = Path::new(CACHE).join(target.triple());
    let files = seeds.clone().map(|seed| folder.join(format!("{seed}.ll")));
    if !files.clone().all(|file| file.exists()) {
        fs::create_dir_all(&folder)?;
        for (file, program) in files.clone().zip(make(seeds, target)?) {
            let text = match program {
                None => String::new(),
                Some((text, ran)) if ran.ending == Behaviour::exited(&[], 0).ending => text + PRINTS + &ran.output,
                Some((_, ran)) => return Err(io::Error::other(format!("clang's {}: {}", file.display(), ran.ending))),
            };
            fs::write(file.with_extension("new"), text).and_then(|()| fs::rename(file.with_extension("new"), file))?;
        }
    }
    let parse = |text: String| {
        let witness = Behaviour::exited(text.rsplit_once(PRINTS)?.1.as_bytes(), 0);
        Some((text, witness))
    };
    files.map(|file| fs::read_to_string(file).map(parse)).collect()
}

fn make(seeds: Range<u64>, target: Target) -> io::Result<Vec<Option<(String, Behaviour)>>> {
    let scratch = tempfile::tempdir()?;
    let (folder, tags) = (scratch.path(), 0..seeds.clone().count());
    let files = |extension: &'static str| tags.clone().map(move |tag| folder.join(format!("{tag}.{extension}")));
    for (seed, file) in seeds.zip(files("c")) {
        let mut csmith = Command::new("csmith");
        tool(csmith.args(OPTIONS.split(' ')).args(["--seed", &seed.to_string(), "-o"]).arg(file).current_dir(folder))?;
    }
    let headers = HEADERS.split(' ').flat_map(|folder| ["-isystem", folder]);
    tool(clang(folder, target).args(["-O2", "-disable-llvm-passes", "-emit-llvm"]).args(headers).args(files("c")))?;
    let texts = files("ll").map(fs::read_to_string).collect::<io::Result<Vec<_>>>()?;

    for ((tag, text), file) in texts.iter().enumerate().zip(files("ll")) {
        fs::write(file, with_time_limit(text, tag, target))?;
    }
    tool(clang(folder, target).args(["-O0", "-emit-obj"]).args(files("ll")))?;
    let objects = files("o").map(fs::read).collect::<io::Result<Vec<_>>>()?;
    let objects: Vec<_> = objects.iter().map(Vec::as_slice).enumerate().collect();
    let witnessed = texts.into_iter().zip(native::run(target, &objects, 60)?);
    Ok(witnessed.map(|program| Some(program).filter(|(_, ran)| ran.ending != OUT_OF_TIME)).collect())
}

/// The compiler without its driver, which would start a process for each file.
fn clang(folder: &Path, target: Target) -> Command {
    let mut command = Command::new("clang-22");
    command.args(["-cc1", "-w", "-fgnuc-version=4.2.1", "-triple", target.triple()]).current_dir(folder);
    match target.arch {
        Arch::I686 => command.args(["-target-cpu", "pentium4", "-mrelocation-model", "static"]),
        Arch::X86_64 => command.args(["-target-cpu", "x86-64", "-pic-level", "2", "-pic-is-pie"]),
    };
    command
}

/// The program with the entry that [`native::run`] calls, which starts a timer.
fn with_time_limit(text: &str, tag: usize, target: Target) -> String {
    let long = if target.arch == Arch::I686 { "i32" } else { "i64" };
    let program = text.replace("dso_local i32 @main(", "i32 @main(").replace("i32 @main(", "internal i32 @program(");
    format!(
        "{program}
        @limit = private constant [4 x {long}] [{long} 0, {long} 0, {long} 0, {long} {MICROSECONDS_OF_CPU}]
        declare i32 @setitimer(i32, ptr, ptr)
        define i32 @program{tag}() {{
          call i32 @setitimer(i32 1, ptr @limit, ptr null)
          %status = call i32 @program()
          ret i32 %status
        }}"
    )
}
