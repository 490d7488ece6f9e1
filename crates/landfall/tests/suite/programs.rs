//! `tests/run`: programs that must print the right thing at both levels.

use libtest_mimic::{Failed, Trial};

use crate::case::{self, Case, Outcome};
use crate::process::{LANDFALL, Scratch};

pub fn trials() -> Vec<Trial> {
    let mut trials = Vec::new();
    for case in Case::all_in("run") {
        let own = if case.text.contains("target triple = \"i686") { "i686" } else { "x86_64" };
        for arch in case.directive("targets").unwrap_or(vec![own]) {
            let program = Program { case: case.clone(), target: format!("--target={arch}-unknown-linux-gnu") };
            trials.push(Trial::test(format!("{}@{arch}", case.name), move || program.check()));
        }
    }
    trials
}

struct Program {
    case: Case,
    target: String,
}

impl Program {
    fn check(&self) -> Outcome {
        let scratch = Scratch::new()?;
        let mut inputs = Vec::new();
        for part in [self.case.clone()].into_iter().chain(self.case.companions("part")) {
            inputs.push(self.emit_ir(&scratch, &part, format!("{}.ll", inputs.len()))?);
        }
        for part in self.case.companions("clang") {
            let object = format!("{}.o", inputs.len());
            self.clang(&scratch, &part, &["-O2", "-c", "-o", &object])?;
            inputs.push(object);
        }
        let inputs: Vec<&str> = inputs.iter().map(String::as_str).collect();
        let link = self.case.directive("link").unwrap_or_default();
        let status = self.case.directive("status").map_or(Ok(0), |words| words.concat().parse())?;
        let expected = self.case.path.with_extension("expected");

        // The witness says what is right. Landfall's own output never becomes the expectation.
        if case::is_updating() && !expected.exists() {
            let flags = [&self.target, "-msse2", "-w", "-no-pie", "-o", "witness"];
            scratch.expect(0, "clang++-22", &[&flags, &inputs[..], &link].concat())?;
            std::fs::write(&expected, scratch.expect(status, "./witness", &[""; 0])?.out)?;
        }
        for level in ["-O0", "-O2"] {
            let executable = format!("./program{level}");
            let flags = ["build", level, "--self-check", &self.target, "-o", &executable];
            scratch.expect(0, LANDFALL, &[&flags, &inputs[..], &["--"], &link].concat())?;
            let printed = scratch.expect(status, &executable, &[""; 0])?.out;
            let explain = |failed: Failed| format!("at {level}:\n{}", failed.message().unwrap_or_default());
            case::expect_file(&expected, &printed).map_err(explain)?;
        }
        Ok(())
    }

    /// The path of a source as IR. No pass of LLVM's has been over it, unless the source asks for that.
    fn emit_ir(&self, scratch: &Scratch, source: &Case, output: String) -> Result<String, Failed> {
        let path = source.path.display().to_string();
        if path.ends_with(".ll") {
            return Ok(path);
        } else if path.ends_with(".rs") {
            let emit = format!("--emit=llvm-ir={output}");
            let flags = ["--edition=2024", "-O", "-Cno-prepopulate-passes", "-Ccodegen-units=1", "-Cprefer-dynamic"];
            scratch.expect(0, "rustc", &[&flags[..], &[&self.target, &emit, &path]].concat())?;
        } else {
            let chooses_level = source.directive("clang").into_iter().flatten().any(|flag| flag.starts_with("-O"));
            let level: &[&str] = if chooses_level { &[] } else { &["-O2", "-Xclang", "-disable-llvm-passes"] };
            self.clang(scratch, source, &[level, &["-S", "-emit-llvm", "-o", &output]].concat())?;
        }
        Ok(output)
    }

    fn clang(&self, scratch: &Scratch, source: &Case, flags: &[&str]) -> Outcome {
        let (path, own) = (source.path.display().to_string(), source.directive("clang").unwrap_or_default());
        scratch.expect(0, "clang-22", &[&[&self.target, "-msse2", "-w", &path], flags, &own].concat()).map(drop)
    }
}
