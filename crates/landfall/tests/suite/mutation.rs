//! Damaged copies of the modules in `tests/formats`, made from fixed seeds. Each is either refused, at a place within
//! it, or else prints as text that is read and verified again. Nothing panics.
//!
//! `MUTANTS` sets how many copies there are of each module, for a longer search.

use fastrand::Rng;
use landfall_ir::*;
use libtest_mimic::Trial;

use crate::case::{Case, Outcome};
use crate::process::Scratch;

const OPTIONS: ReadOptions = ReadOptions { keep_names: true, target: None };

pub fn trials() -> Vec<Trial> {
    let modules =
        Case::all_in("formats").into_iter().filter(|case| case.path.extension().is_some_and(|end| end == "ll"));
    let both = |case: Case| {
        let (text, name) = (case.text.clone(), format!("mutation/{}", case.name));
        [
            Trial::test(format!("{name}/text"), move || survives(text.as_bytes(), damage_text)),
            Trial::test(format!("{name}/bitcode"), move || survives(&assemble(&case)?, damage_bitcode)),
        ]
    };
    modules.flat_map(both).chain([Trial::test("mutation/deep nesting", deep_nesting)]).collect()
}

fn assemble(case: &Case) -> std::result::Result<Vec<u8>, libtest_mimic::Failed> {
    let scratch = Scratch::new()?;
    scratch.write("stdin", &case.text)?;
    scratch.expect(0, "llvm-as-22", &["-o", "input.bc"])?;
    scratch.read("input.bc")
}

fn read(source: &[u8]) -> Result<Program> {
    if !landfall_bitcode::is_bitcode(source) {
        return landfall_text::read(source, &OPTIONS);
    }
    let (module, bodies) = landfall_bitcode::read_declarations(source, &OPTIONS)?;
    let mut scratch = landfall_bitcode::Scratch::default();
    let body = |function| {
        let mut f = Function::new(function);
        bodies.read(&module, function, &mut scratch, &mut f).map(|()| f)
    };
    Ok(Program { functions: bodies.functions().map(body).collect::<Result<_>>()?, module })
}

fn verified(source: &[u8]) -> Result<Program> {
    read(source).and_then(|program| verify_program(&program).map(|()| program))
}

fn survives(original: &[u8], damage: fn(&mut Rng, &mut Vec<u8>)) -> Outcome {
    let count = std::env::var("MUTANTS").map_or(Ok(500), |count| count.parse())?;
    let mut refused = 0;
    for seed in 0..count {
        let (rng, mut source) = (&mut Rng::with_seed(seed), original.to_vec());
        (0..rng.u8(1..=2)).for_each(|_| damage(rng, &mut source));
        let judge = || match verified(&source) {
            Ok(program) => verified(&landfall_text::print(&program)).map(|_| false).map_err(|error| error.message),
            Err(error) if error.place.0 as usize <= source.len() => Ok(true),
            Err(error) => Err(format!("this has no place: {}", error.message)),
        };
        let outcome = std::panic::catch_unwind(judge).unwrap_or_else(|_| Err("it panics".into()));
        refused += u64::from(outcome.map_err(|fault| format!("with seed {seed}: {fault}"))?);
    }
    if (1..count).contains(&refused) { Ok(()) } else { Err(format!("{refused} of {count} are refused").into()) }
}

fn damage_text(rng: &mut Rng, text: &mut Vec<u8>) {
    const PIECES: &str = "0 1 -1 4294967295 99999999999999999999 i1 i65 i8388608 ptr void label token metadata {} \
        [ ] ( ) { } < > , \" ; * ! % @ # ... undef poison null none zeroinitializer <2 x \0 \\";
    let word = |rng: &mut Rng| {
        let at = rng.usize(..=text.len());
        let is_break = |byte: &u8| b" \n,()[]".contains(byte);
        let start = text[..at].iter().rposition(is_break).map_or(0, |before| before + 1);
        start..text[at..].iter().position(is_break).map_or(text.len(), |length| at + length)
    };
    let line = |at: usize| {
        let start = text[..at].iter().rposition(|&byte| byte == b'\n').map_or(0, |before| before + 1);
        start..text[at..].iter().position(|&byte| byte == b'\n').map_or(text.len(), |length| at + length + 1)
    };
    let (target, other) = (word(rng), word(rng));
    let (range, replacement) = match rng.u8(..16) {
        0 => (target.start..text.len(), Vec::new()),
        1 => (target, Vec::new()),
        2 => (target.start..target.start, vec![rng.u8(..)]),
        3 | 4 => (line(target.start), Vec::new()),
        5 | 6 => (line(target.start), text[line(other.start)].to_vec()),
        7..=9 => (target, rng.choice(PIECES.split(' ').collect::<Vec<_>>()).unwrap_or_default().into()),
        _ => {
            // A word that begins alike is far more likely to get past the reader.
            let alike = (0..64).map(|_| word(rng)).find(|word| text.get(word.start) == text.get(target.start));
            (target, text[alike.unwrap_or(other)].to_vec())
        }
    };
    text.splice(range, replacement);
}

fn damage_bitcode(rng: &mut Rng, bytes: &mut Vec<u8>) {
    let at = rng.usize(..bytes.len());
    match rng.u8(..16) {
        0 => bytes.truncate(at + 1),
        1 | 2 => bytes[at] = rng.u8(..),
        _ => bytes[at] ^= 1 << rng.u8(..8),
    }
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
