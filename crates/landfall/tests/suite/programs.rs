//! `tests/run`: programs that must print the right thing at both levels.

use libtest_mimic::{Failed, Trial};

use crate::case::{self, Case, Outcome};
use crate::gc;
use crate::process::{LANDFALL, Scratch};

pub fn trials() -> Vec<Trial> {
    let mut trials = Vec::new();
    for case in Case::all_in("run").into_iter().chain(gc::skiff_programs()) {
        let usual = match &case.text {
            _ if gc::is_collected(&case) => vec!["x86_64", "i686", "x86_64-windows", "i686-windows"],
            _ if case.name.starts_with("run/windows/") => vec!["i686-windows", "x86_64-windows"],
            text if text.contains("target triple = \"i686") => vec!["i686"],
            _ => vec!["x86_64"],
        };
        for name in case.directive("targets").unwrap_or(usual) {
            let program = Program::new(&case, name);
            trials.push(Trial::test(format!("{}@{name}", case.name), move || program.check()));
        }
    }
    trials
}

pub struct Program {
    pub case: Case,
    /// The flag that clang, rustc and Landfall all take.
    pub target: String,
    /// The architecture, if the target is Windows.
    windows: Option<String>,
}

impl Program {
    /// `target` is a word of the directive `targets`.
    pub fn new(case: &Case, target: &str) -> Program {
        let windows = target.strip_suffix("-windows").map(String::from);
        let triple =
            windows.as_ref().map_or(format!("{target}-unknown-linux-gnu"), |arch| format!("{arch}-pc-windows-msvc"));
        Program { case: case.clone(), target: format!("--target={triple}"), windows }
    }

    fn check(&self) -> Outcome {
        let scratch = Scratch::new()?;
        let mut inputs = Vec::new();
        for part in [self.case.clone()].into_iter().chain(self.case.companions("part")).chain(gc::support(&self.case)) {
            inputs.push(self.emit_ir(&scratch, &part, format!("{}.ll", inputs.len()))?);
        }
        for part in self.case.companions("clang") {
            let object = format!("{}.o", inputs.len());
            self.clang(&scratch, &part, &["-O2", "-c", "-o", &object])?;
            inputs.push(object);
        }
        let inputs: Vec<&str> = inputs.iter().map(String::as_str).collect();
        let expected = self.case.path.with_extension("expected");

        // The witness says what is right. Landfall's own output never becomes the expectation.
        if case::is_updating() && !expected.exists() {
            let printed = self.output(&scratch, "clang++-22", &["-msse2", "-w", "-no-pie"], &inputs)?;
            std::fs::write(&expected, printed)?;
        }
        for level in ["-O0", "-O2"] {
            let flags = [&["build", level, "--self-check"][..], gc::flags(&self.case)].concat();
            let printed = self.output(&scratch, LANDFALL, &flags, &inputs);
            let explain = |failed: Failed| format!("at {level}:\n{}", failed.message().unwrap_or_default());
            printed.and_then(|printed| case::expect_file(&expected, &printed)).map_err(explain)?;
        }
        // The loader has to do all that the linker does.
        if self.target.contains("x86_64-unknown-linux") && inputs.len() == 1 && self.case.directive("link").is_none() {
            let stress = gc::stress(&self.case);
            let line = [&[&stress, LANDFALL, "run", "-O0", inputs[0]][..], gc::flags(&self.case)].concat();
            let printed = scratch.expect(self.status()?, "env", &line)?.out;
            case::expect_file(&expected, &printed)?;
        }
        Ok(())
    }

    fn status(&self) -> Result<i32, Failed> {
        Ok(self.case.directive("status").map_or(Ok(0), |words| words.concat().parse())?)
    }

    /// What the program prints when a compiler builds it.
    fn output(&self, scratch: &Scratch, compiler: &str, flags: &[&str], inputs: &[&str]) -> Result<String, Failed> {
        let link = self.case.directive("link").unwrap_or_default();
        let status = self.status()?;
        let (flags, stress) = ([flags, &[&self.target]].concat(), gc::stress(&self.case));
        let Some(arch) = &self.windows else {
            let divider: &[&str] = if compiler == LANDFALL { &["--"] } else { &[] };
            scratch.expect(0, compiler, &[&flags, inputs, &["-o", "program"], divider, &link].concat())?;
            return Ok(scratch.expect(status, "env", &[&stress, "./program"])?.out);
        };
        let mut objects = Vec::new();
        for input in inputs {
            objects.push(input.replace(".ll", ".o"));
            if input.ends_with(".ll") {
                scratch.expect(
                    0,
                    compiler,
                    &[&flags[..], &["-c", input, "-o", &objects[objects.len() - 1]]].concat(),
                )?;
            }
        }
        objects.extend(flags.contains(&"--gc").then(|| "landfall_gc.obj".into()));
        let script = |name: &str| case::repository().join("scripts/windows").join(name).display().to_string();
        let objects: Vec<&str> = objects.iter().map(String::as_str).collect();
        scratch.expect(0, &script("link"), &[&[arch, "-o", "program.exe"], &objects[..], &link].concat())?;
        Ok(scratch.expect(status, "env", &[&stress, &script("run"), "program.exe"])?.out)
    }

    /// The name of a source as IR in the scratch folder. No pass of LLVM's has been over it, unless the source asks for
    /// that.
    pub fn emit_ir(&self, scratch: &Scratch, source: &Case, output: String) -> Result<String, Failed> {
        let path = source.path.display().to_string();
        if path.ends_with(".ll") {
            scratch.write(&output, &source.text)?;
        } else if path.ends_with(".skiff") {
            scratch.write(&output, gc::translate_skiff(source, self.target.trim_start_matches("--target="))?)?;
        } else if path.ends_with(".rs") {
            let emit = format!("--emit=llvm-ir={output}");
            let flags = ["--edition=2024", "-Cno-prepopulate-passes", "-Ccodegen-units=1", "-Cprefer-dynamic"];
            let own = source.directive("rustc").unwrap_or(vec!["-O"]);
            scratch.expect(0, "rustc", &[&flags[..], &own, &[&self.target, &emit, &path]].concat())?;
        } else {
            let chooses_level = source.directive("clang").into_iter().flatten().any(|flag| flag.starts_with("-O"));
            let level: &[&str] = if chooses_level { &[] } else { &["-O2", "-Xclang", "-disable-llvm-passes"] };
            self.clang(scratch, source, &[level, &["-S", "-emit-llvm", "-o", &output]].concat())?;
            if gc::is_collected(source) {
                scratch.write(&output, gc::make_managed(&String::from_utf8(scratch.read(&output)?)?))?;
            }
        }
        Ok(output)
    }

    fn clang(&self, scratch: &Scratch, source: &Case, flags: &[&str]) -> Outcome {
        let (path, own) = (source.path.display().to_string(), source.directive("clang").unwrap_or_default());
        scratch.expect(0, "clang-22", &[&[&self.target, "-msse2", "-w", &path], flags, &own].concat()).map(drop)
    }
}
