//! `tests/formats`: a module means the same to LLVM after Landfall has read it, as text or as bitcode, and printed it.

use libtest_mimic::{Failed, Trial};

use crate::case::{Case, Outcome};
use crate::process::{LANDFALL, Scratch};

pub fn trials() -> Vec<Trial> {
    let mut trials = Vec::new();
    for case in Case::all_in("formats") {
        if case.path.extension().is_some_and(|extension| extension == "ll") {
            trials.push(Trial::test(case.name.clone(), move || round_trip(&case)));
            continue;
        }
        for version in [14, 19, 22] {
            let (case, clang) = (case.clone(), format!("clang-{version}"));
            // Only the newest is installed for the tests.
            let is_missing = version < 22 && std::process::Command::new(&clang).arg("--version").output().is_err();
            let trial = Trial::test(format!("{}/{clang}", case.name), move || front_end(&case, &clang));
            trials.push(trial.with_ignored_flag(is_missing));
        }
    }
    trials
}

fn printed(scratch: &Scratch, input: &str) -> Result<String, Failed> {
    Ok(scratch.expect(0, LANDFALL, &["opt", "-O0", input])?.out)
}

/// LLVM's own text for a file, without its comments.
fn canonical(scratch: &Scratch, input: &str) -> Result<String, Failed> {
    scratch.write("stdin", scratch.read(input)?)?;
    Ok(without_comments(&scratch.expect(0, "opt-22", &["-S", "-passes=strip-dead-prototypes"])?.out))
}

fn reprinted(scratch: &Scratch, input: &str) -> Result<String, Failed> {
    scratch.write("printed.ll", printed(scratch, input)?)?;
    canonical(scratch, "printed.ll")
}

fn without_comments(text: &str) -> String {
    let lines = text.lines().filter(|line| !line.is_empty() && !line.starts_with(';'));
    lines.map(|line| format!("{}\n", line.split("  ; preds").next().unwrap_or(line).trim_end())).collect()
}

fn same(what: &str, expected: &str, actual: &str) -> Outcome {
    if expected == actual {
        return Ok(());
    }
    Err(similar::TextDiff::from_lines(expected, actual).unified_diff().header("expected", what).into())
}

fn round_trip(case: &Case) -> Outcome {
    let scratch = Scratch::new()?;
    scratch.write("stdin", &case.text)?;
    scratch.expect(0, "llvm-as-22", &["-o", "input.bc"])?;
    scratch.write("input.ll", &case.text)?;
    let output = printed(&scratch, "input.ll")?;
    same("from text", &canonical(&scratch, "input.ll")?, &reprinted(&scratch, "input.ll")?)?;
    same("from bitcode", &canonical(&scratch, "input.bc")?, &reprinted(&scratch, "input.bc")?)?;

    // These take the reader off the paths that it has for LLVM's own layout.
    let code = without_comments(&case.text);
    let respaced = |blank: &str| -> String {
        let outside_strings = |(index, part): (usize, &str)| match index % 2 {
            0 => part.replace('\n', " ").replace(' ', blank),
            _ => part.into(),
        };
        code.split('"').enumerate().map(outside_strings).collect::<Vec<_>>().join("\"")
    };
    let layouts = [
        ("as it is printed", output.clone()),
        ("as Windows saves it", format!("\u{feff}{}", case.text.replace('\n', "\r\n").trim_end())),
        ("on one line", respaced(" ")),
        ("a word on each line", respaced("\n")),
        ("with comments", respaced("\t; } \" blockaddress(@a, %b) {\n")),
        ("with block comments", respaced(" /* } \" \n} ; */")),
    ];
    for (layout, text) in layouts {
        scratch.write("layout.ll", text)?;
        same(layout, &output, &printed(&scratch, "layout.ll")?)?;
    }
    Ok(())
}

/// LLVM 22 cannot read all the text of older versions, but their text and their bitcode must agree.
fn front_end(case: &Case, clang: &str) -> Outcome {
    let scratch = Scratch::new()?;
    let path = case.path.to_string_lossy();
    let flags = case.directive("clang").unwrap_or_default();
    for (stage, output) in [("-S", "input.ll"), ("-c", "input.bc")] {
        let common = ["-w", "-emit-llvm", "-fno-discard-value-names", "-gno-record-command-line", stage, &path];
        scratch.expect(0, clang, &[&common[..], &flags, &["-o", output]].concat())?;
    }
    let from_text = reprinted(&scratch, "input.ll")?;
    if clang == "clang-22" {
        same("from text", &canonical(&scratch, "input.ll")?, &from_text)?;
    }
    same("from bitcode", &from_text, &reprinted(&scratch, "input.bc")?)
}
