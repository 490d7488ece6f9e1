//! Each file in these folders is a test.
//!
//! - `undefined/*.ll` runs twice. With no argument it is well defined, and returns 0. With one, it must stop at the line
//!   that ends in `; stops: TEXT`, with `TEXT` in the message, and with a note at the line that ends in `; note`.
//! - `library/*` is C or C++. At both widths, it must print in the interpreter what it prints when clang compiles it.
//! - Some programs of the project's `tests/run/windows` must print their `.expected` files on both Windows targets.

use std::path::Path;
use std::process::Command;

use landfall_interp::{Environment, Reason, Stop};
use landfall_ir::Place;
use libtest_mimic::{Arguments, Trial};

fn main() {
    let mut trials = Vec::new();
    for (folder, test) in [("undefined", undefined as fn(&Path)), ("library", library)] {
        for entry in Path::new(env!("CARGO_MANIFEST_DIR")).join("tests").join(folder).read_dir().unwrap() {
            let path = entry.unwrap().path();
            if path.extension().is_some_and(|extension| extension == "expected") {
                continue;
            }
            trials.push(Trial::test(format!("{folder}/{}", path.file_name().unwrap().display()), move || {
                test(&path);
                Ok(())
            }));
        }
    }
    for name in ["catch_kinds", "cleanup_flow", "rethrow", "try_in_catch"] {
        trials.push(Trial::test(format!("microsoft/{name}"), move || {
            microsoft(&Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("../../tests/run/windows/cxxeh_{name}.cpp")));
            Ok(())
        }));
    }
    libtest_mimic::run(&Arguments::from_args(), trials).exit();
}

/// The status and the output.
fn interpret(source: &[u8], argument_count: usize) -> Result<(u8, String), Box<Stop>> {
    let program = landfall_text::read(source, &Default::default()).unwrap();
    landfall_ir::verify_program(&program).unwrap();
    let mut output = Vec::new();
    let environment = Environment {
        arguments: vec![b"word".to_vec(); argument_count],
        input: &mut std::io::empty(),
        output: &mut output,
        error: &mut std::io::sink(),
        steps: 10_000_000,
        gc_stress: true,
        false_flags: None,
    };
    landfall_interp::run(&program, environment).map(|status| (status, String::from_utf8(output).unwrap()))
}

fn undefined(path: &Path) {
    let source = std::fs::read_to_string(path).unwrap();
    assert_eq!(interpret(source.as_bytes(), 1).unwrap().0, 0);

    let Stop { reason, diagnostic } = *interpret(source.as_bytes(), 2).unwrap_err();
    let line = |place: Place| source[place.0 as usize..].lines().next().unwrap();
    assert_eq!(reason, Reason::UndefinedBehaviour, "{diagnostic:?}");
    let expected = line(diagnostic.place).split_once("; stops: ");
    assert!(expected.is_some_and(|(_, text)| diagnostic.message.contains(text)), "{diagnostic:?}");
    let is_noted = diagnostic.notes.iter().any(|note| line(note.0).ends_with("; note"));
    assert_eq!(is_noted, source.contains("; note"), "{diagnostic:?}");
}

fn clang(path: &Path, arguments: &[&str]) -> Vec<u8> {
    let output = Command::new("clang-22").args(["-w", "-msse2"]).arg(path).args(arguments).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    output.stdout
}

fn microsoft(path: &Path) {
    let expected = std::fs::read_to_string(path.with_extension("expected")).unwrap();
    for target in ["--target=x86_64-pc-windows-msvc", "--target=i686-pc-windows-msvc"] {
        let module = clang(path, &[target, "-O2", "-Xclang", "-disable-llvm-passes", "-S", "-emit-llvm", "-o", "-"]);
        assert_eq!(interpret(&module, 1).unwrap(), (0, expected.clone()), "{target}");
    }
}

fn library(path: &Path) {
    let folder = tempfile::tempdir().unwrap();
    let executable = folder.path().join("program");
    clang(path, &["-lstdc++", "-lm", "-o", executable.to_str().unwrap()]);
    let native = Command::new(&executable).output().unwrap();
    let expected = (native.status.code().unwrap() as u8, String::from_utf8(native.stdout).unwrap());
    // With optimization on, clang states many more facts.
    for flags in [&["-m64", "-O2", "-Xclang", "-disable-llvm-passes"][..], &["-m32", "-O0"]] {
        let (status, output) = interpret(&clang(path, &[flags, &["-S", "-emit-llvm", "-o", "-"]].concat()), 1).unwrap();
        output.lines().zip(expected.1.lines()).for_each(|(ours, theirs)| assert_eq!(ours, theirs, "{flags:?}"));
        assert_eq!((status, output), expected, "{flags:?}");
    }
}
