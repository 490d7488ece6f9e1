//! `tests/inspect`: what other tools make of an object. A case's comments are a script: see `docs/testing.md`.

use libtest_mimic::Trial;

use crate::case::{self, Case, Outcome};
use crate::process::{LANDFALL, Scratch};
use crate::programs::Program;

pub fn trials() -> Vec<Trial> {
    let mut trials = Vec::new();
    for case in Case::all_in("inspect") {
        for target in case.directive("targets").unwrap_or(vec!["x86_64", "i686"]) {
            let program = Program::new(&case, target);
            trials.push(Trial::test(format!("{}@{target}", case.name), move || check(&program)));
        }
    }
    trials
}

fn check(program: &Program) -> Outcome {
    let (scratch, case) = (Scratch::new()?, &program.case);
    program.emit_ir(&scratch, case, "input.ll".into())?;
    for level in case.directive("levels").unwrap_or(vec!["-O0", "-O2"]) {
        let build = format!("'{LANDFALL}' build {level} {} --self-check", program.target);
        let variables = [format!("BUILD={build}"), format!("SCRIPTS={}", case::repository().join("scripts").display())];
        let shell = |command: &str| {
            let command = format!("build() {{ eval \"$BUILD\" '\"$@\"'; }}; exec 2>&1; {command}");
            let words = ["bash", "-e", "-o", "pipefail", "-c", &command].map(String::from);
            scratch.expect(0, "env", &[&variables[..], &words].concat()).map(|ended| ended.out)
        };
        shell("build -c input.ll -o input.o")?;
        let debugger: String =
            script(case).filter(|line| line.0 == "gdb").map(|line| format!("{}\n", line.1)).collect();
        scratch.write("commands.gdb", format!("set debuginfod enabled off\nset breakpoint pending on\n{debugger}"))?;
        let (mut printed, mut seen) = (String::new(), 0);
        for (key, words) in script(case) {
            match (key, printed[seen..].find(words)) {
                ("run", _) => (printed, seen) = (shell(words)?, 0),
                ("sees", Some(position)) => seen += position + words.len(),
                ("sees", None) => return Err(format!("at {level}, `{words}` should come next in:\n{printed}").into()),
                ("lacks", _) if printed.contains(words) => {
                    return Err(format!("at {level}, `{words}` is in:\n{printed}").into());
                }
                _ => {}
            }
        }
    }
    Ok(())
}

/// The key and the words of each directive.
fn script(case: &Case) -> impl Iterator<Item = (&str, &str)> {
    case.text.lines().filter_map(|line| line.strip_prefix("; ").or(line.strip_prefix("// "))?.split_once(": "))
}
