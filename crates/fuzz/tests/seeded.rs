//! Damaged copies of the modules in `tests/formats`, made from fixed seeds, and modules at the limit of nesting.
//!
//! `MUTANTS` sets how many copies there are of each module, for a longer search.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};

use fastrand::Rng;
use landfall_fuzz::{compile, damage, read, verified};
use landfall_ir::MAX_NESTING;
use libtest_mimic::{Failed, Trial};

type Outcome = Result<(), Failed>;

fn main() -> ExitCode {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/formats");
    let paths = fs::read_dir(folder).expect("the folder exists").flatten().map(|entry| entry.path());
    let both = |path: PathBuf| {
        let (name, text) = (path.file_stem().unwrap_or_default().display().to_string(), path.clone());
        [
            Trial::test(format!("mutation/{name}/text"), move || survives(&fs::read(text)?, damage::text)),
            Trial::test(format!("mutation/{name}/bitcode"), move || survives(&assemble(&path)?, damage::bitcode)),
        ]
    };
    let mut trials: Vec<_> =
        paths.filter(|path| path.extension().is_some_and(|end| end == "ll")).flat_map(both).collect();
    trials.push(Trial::test("mutation/deep nesting", deep_nesting));
    libtest_mimic::run(&libtest_mimic::Arguments::from_args(), trials).exit_code()
}

fn assemble(path: &Path) -> Result<Vec<u8>, Failed> {
    let output = Command::new("llvm-as-22").stdin(fs::File::open(path)?).output()?;
    if output.status.success() { Ok(output.stdout) } else { Err(String::from_utf8_lossy(&output.stderr).into()) }
}

fn survives(original: &[u8], damage: fn(&mut Rng, &mut Vec<u8>)) -> Outcome {
    let count = std::env::var("MUTANTS").map_or(Ok(500), |count| count.parse())?;
    let mut refused = 0;
    for seed in 0..count {
        let (rng, mut source) = (&mut Rng::with_seed(seed), original.to_vec());
        (0..rng.u8(1..=2)).for_each(|_| damage(rng, &mut source));
        let outcome = std::panic::catch_unwind(|| read(&source).map(compile));
        refused += u64::from(outcome.map_err(|_| format!("it panics with seed {seed}"))?.is_none());
    }
    if (1..count).contains(&refused) { Ok(()) } else { Err(format!("{refused} of {count} are refused").into()) }
}

/// What is within the limit fits the stack of any thread, and what is beyond it is refused.
fn deep_nesting() -> Outcome {
    let nest =
        |open: &str, inside: &str, close: &str, depth| [&open.repeat(depth), inside, &close.repeat(depth)].concat();
    let chain = |depth| (0..depth).map(|n| format!("%t{n} = type {{ %t{} }}\n", n + 1)).collect::<String>();
    for (depth, is_allowed) in [(MAX_NESTING as usize - 10, true), (100_000, false)] {
        for text in [
            format!("@g = external global {}", nest("[1 x ", "i8", "]", depth)),
            format!("@g = external global {}", nest("{", "i8", "}", depth)),
            format!("@g = global ptr {}", nest("getelementptr (i8, ptr ", "@g", ", i64 1)", depth)),
            format!("!a = !{{!0}} !0 = {}", nest("!{", "", "}", depth)),
            format!("{}%t{depth} = type {{}}\n@g = global %t0 zeroinitializer", chain(depth)),
        ] {
            let thread = std::thread::Builder::new().stack_size(2 << 20);
            let summary = text[..40].to_string();
            let run = move || verified(text.as_bytes()).map(|program| landfall_text::print(&program));
            match (thread.spawn(run)?.join().map_err(|_| "it panics")?, is_allowed) {
                (Ok(_), true) => {}
                (Err(error), false) if error.message.contains("which is the limit") => {}
                (result, _) => return Err(format!("{summary}, {depth} deep: {:?}", result.err()).into()),
            }
        }
    }
    Ok(())
}
