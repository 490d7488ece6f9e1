//! `tests/invalid`: input that must be refused, at the line and with the words that its comments give.

use libtest_mimic::Trial;

use crate::case::{Case, Outcome};
use crate::process::{LANDFALL, Scratch};

const DIVIDER: &str = "\n;--- ";

pub fn trials() -> Vec<Trial> {
    let sections = Case::all_in("invalid").into_iter().flat_map(sections);
    sections.map(|case| Trial::test(case.name.clone(), move || check(&case))).collect()
}

/// The modules of a file. Each begins with what comes before the first divider, and keeps its line numbers.
fn sections(case: Case) -> Vec<Case> {
    let Some((common, rest)) = case.text.split_once(DIVIDER) else { return vec![case] };
    let mut before = format!("{common}\n");
    let section = |section: &str| {
        let (title, body) = section.split_once('\n').unwrap_or((section, ""));
        let text = format!("{before}\n{body}\n");
        before += &"\n".repeat(section.split('\n').count());
        Case { name: format!("{}/{title}", case.name), path: case.path.clone(), text }
    };
    rest.split(DIVIDER).map(section).collect()
}

fn check(case: &Case) -> Outcome {
    let scratch = Scratch::new()?;
    scratch.write("input.ll", &case.text)?;
    let command = case.directive("command").unwrap_or(vec!["check", "--strict"]);
    let said = scratch.expect(1, LANDFALL, &[&command[..], &["input.ll"]].concat())?.err;

    // Each message is followed by its place.
    let lines: Vec<&str> = said.lines().collect();
    let reported: Vec<(&str, &str)> =
        lines.windows(2).filter_map(|pair| Some((pair[0], pair[1].trim_start().strip_prefix("--> ")?))).collect();
    let mut expected = 0;
    for (number, line) in (1..).zip(case.text.lines()) {
        for (level, words) in line.split("; ").skip(1).filter_map(|comment| comment.split_once(": ")) {
            if !matches!(level, "error" | "note") {
                continue;
            }
            expected += 1;
            let here = format!("input.ll:{number}:");
            let is_it = |&(message, place): &(&str, &str)| {
                message.starts_with(level) && message.contains(words.trim()) && place.starts_with(&here)
            };
            if !reported.iter().any(is_it) {
                return Err(format!("line {number} should have the {level} \"{words}\", but:\n{said}").into());
            }
        }
    }
    if expected == 0 || expected != reported.len() {
        return Err(format!("each message needs a comment such as `; error: WORDS` on its line:\n{said}").into());
    }
    Ok(())
}
