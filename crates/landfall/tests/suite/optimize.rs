//! `tests/opt`: what passes make of a module. LLVM must accept the result.

use libtest_mimic::Trial;

use crate::case::{self, Case, Outcome};
use crate::process::{LANDFALL, Scratch};

pub fn trials() -> Vec<Trial> {
    Case::all_in("opt").into_iter().map(|case| Trial::test(case.name.clone(), move || check(&case))).collect()
}

fn check(case: &Case) -> Outcome {
    let scratch = Scratch::new()?;
    scratch.write("input.ll", &case.text)?;
    let flags = case.directive("opt").ok_or("the case needs a line such as `; opt: --passes sroa` or `; opt: -O2`")?;
    let ended = scratch.expect(0, LANDFALL, &[&["opt", "--self-check", "input.ll"], &flags[..]].concat())?;
    scratch.write("output.ll", &ended.out)?;
    scratch.expect(0, "llvm-as-22", &["--disable-output", "output.ll"])?;

    let remarks = ended.err.lines().map(|remark| format!("; {remark}\n"));
    let actual: String = remarks.chain([ended.out]).collect();
    let expected = case.path.with_extension("expected");
    if case::is_updating() {
        std::fs::write(&expected, &actual)?;
    }
    case::expect_file(&expected, &actual)
}
