//! The commands' flags, files and statuses.

use std::fmt::Write as _;
use std::fs;

use libtest_mimic::Failed;

use crate::case::{Outcome, repository};
use crate::process::{Ended, LANDFALL, Scratch};

trials! {
    "command_line":
    the_readme_example_runs,
    run_passes_on_arguments_input_and_status,
    interp_stops_at_undefined_behaviour,
    build_links_several_files,
    objects_get_default_names,
    a_dash_is_a_standard_stream,
    target_stands_in_for_a_triple,
    misuse_has_status_2,
    what_is_not_a_module_is_refused,
    a_diagnostic_shows_its_line,
    a_truncated_file_is_refused,
    check_judges_every_file,
    warnings_are_errors_only_when_strict,
    an_existing_output_survives_failure,
    an_unwritable_output_is_an_error,
    a_link_to_the_output_is_followed,
    threads_do_not_change_the_bytes,
    threads_do_not_change_the_error,
    the_first_error_is_reported_whatever_the_sizes,
    long_and_deep_functions_compile,
    a_huge_function_keeps_its_labels_and_handlers,
    an_object_may_have_more_sections_than_16_bits_count,
    nesting_has_a_limit,
    time_passes_names_the_steps,
    argument_areas_need_no_frame_pointer,
    argument_areas_do_not_block_optimization,
    a_shell_completes_the_commands,
    colour_is_for_those_who_want_it,
}

const MAIN: &str = "define i32 @main() {\n  ret i32 7\n}\n";
const ILL_TYPED: &str = "define i32 @main() {\n  ret i64 7\n}\n";

/// Runs `landfall` with the words of a line, and expects a status.
pub fn landfall(scratch: &Scratch, status: i32, line: &str) -> Result<Ended, Failed> {
    scratch.expect(status, LANDFALL, &line.split_whitespace().collect::<Vec<_>>())
}

/// Like [`landfall`], and expects some words on standard error too.
pub fn refused(scratch: &Scratch, status: i32, line: &str, words: &str) -> Outcome {
    let said = landfall(scratch, status, line)?.err;
    if said.contains(words) { Ok(()) } else { Err(format!("`{line}` should say \"{words}\", but:\n{said}").into()) }
}

fn the_readme_example_runs(scratch: &Scratch) -> Outcome {
    fs::copy(repository().join("examples/primes.ll"), scratch.path("primes.ll"))?;
    let printed = landfall(scratch, 0, "run primes.ll")?.out;
    assert_eq!(printed, "There are 78498 primes below 1000000.\n");
    assert!(fs::read_to_string(repository().join("README.md"))?.contains(printed.trim_end()));
    Ok(())
}

fn run_passes_on_arguments_input_and_status(scratch: &Scratch) -> Outcome {
    let text = "declare i32 @puts(ptr)\ndeclare i32 @getchar()\ndefine i32 @main(i32 %count, ptr %words) {
        %slot = getelementptr ptr, ptr %words, i32 2\n%word = load ptr, ptr %slot\ncall i32 @puts(ptr %word)
        %byte = call i32 @getchar()\nret i32 %byte\n}";
    scratch.write("echo.ll", text)?;
    scratch.write("stdin", "*")?;
    assert_eq!(landfall(scratch, 42, "run echo.ll -O0 -- one --two")?.out, "--two\n");
    scratch.write("abort.ll", "declare void @abort()\ndefine i32 @main() {\ncall void @abort()\nunreachable\n}")?;
    landfall(scratch, 134, "run abort.ll")?;
    refused(scratch, 134, "run abort.ll --link -lm", "SIGABRT")
}

fn interp_stops_at_undefined_behaviour(scratch: &Scratch) -> Outcome {
    let text = "define i32 @half(i32 %n) {\n  %q = udiv exact i32 %n, 2\n  %r = udiv i32 84, %q\n  ret i32 %r\n}
define i32 @main(i32 %count) {\n  %r = call i32 @half(i32 %count)\n  ret i32 %r\n}";
    scratch.write("half.ll", text)?;
    landfall(scratch, 42, "interp half.ll -- a b c")?;
    for words in
        ["undefined behaviour: division by poison", "half.ll:3:", "half.ll:2:", "call of `@half`", "half.ll:7:"]
    {
        refused(scratch, 70, "interp half.ll -- a b", words)?;
    }
    for (name, status, words) in [("abort", 134, "aborted"), ("fork", 1, "the external function `@fork`")] {
        let text = format!("declare i32 @{name}()\ndefine i32 @main() {{\n%r = call i32 @{name}()\nret i32 %r\n}}");
        scratch.write("call.ll", text)?;
        refused(scratch, status, "interp call.ll", words)?;
    }
    scratch.write("empty.ll", "declare void @f()")?;
    refused(scratch, 1, "interp empty.ll", "does not define `@main`")
}

fn build_links_several_files(scratch: &Scratch) -> Outcome {
    let forward =
        |from, to| format!("declare i32 @{to}()\ndefine i32 @{from}() {{\n%v = call i32 @{to}()\nret i32 %v\n}}");
    scratch.write("first.ll", forward("main", "second"))?;
    scratch.write("second.ll", forward("second", "third"))?;
    scratch.write("third.ll", MAIN.replace("main", "third"))?;
    landfall(scratch, 0, "build -c third.ll")?;
    landfall(scratch, 0, "build first.ll second.ll third.o -- -Wl,-Map=map")?;
    scratch.expect(7, "./first", &[""; 0])?;
    assert!(scratch.path("map").exists());
    refused(scratch, 1, "build first.ll", "the linker `cc` failed")?;
    scratch.write("narrow.ll", "target triple = \"i686-unknown-linux-gnu\"\n")?;
    refused(scratch, 1, "build first.ll narrow.ll", "`narrow.ll` is for i686")
}

fn objects_get_default_names(scratch: &Scratch) -> Outcome {
    fs::create_dir(scratch.path("folder"))?;
    scratch.write("folder/a.b.ll", MAIN)?;
    scratch.write("with space é.ll", MAIN.replace('\n', "\r\n"))?;
    scratch.expect(0, LANDFALL, &["build", "-c", "folder/a.b.ll", "with space é.ll"])?;
    assert!(scratch.read("a.b.o")?.starts_with(b"\x7fELF"));
    assert!(scratch.read("with space é.o")?.starts_with(b"\x7fELF"));
    let permissions = |name| fs::metadata(scratch.path(name)).map(|metadata| metadata.permissions());
    assert_eq!(permissions("a.b.o")?, permissions("folder/a.b.ll")?);
    Ok(())
}

fn a_dash_is_a_standard_stream(scratch: &Scratch) -> Outcome {
    scratch.write("stdin", MAIN)?;
    assert!(landfall(scratch, 0, "opt - -O0")?.out.contains(MAIN));
    assert!(landfall(scratch, 0, "build -c - -o -")?.out.starts_with("\x7fELF"));
    assert!(landfall(scratch, 0, "build - -o -")?.out.starts_with("\x7fELF"));
    landfall(scratch, 7, "run -")?;
    scratch.write("stdin", ILL_TYPED)?;
    refused(scratch, 1, "check -", "<stdin>:2:3")
}

fn target_stands_in_for_a_triple(scratch: &Scratch) -> Outcome {
    scratch.write("arm.ll", format!("target triple = \"aarch64-unknown-linux-gnu\"\n{MAIN}"))?;
    refused(scratch, 1, "build -c arm.ll", "arm.ll:1:")?;
    scratch.write("a.ll", MAIN)?;
    for (arch, class) in [("i686", 1), ("x86_64", 2)] {
        landfall(scratch, 0, &format!("build -c a.ll --target {arch}-unknown-linux-gnu"))?;
        assert_eq!(scratch.read("a.o")?[4], class);
    }
    Ok(())
}

fn misuse_has_status_2(scratch: &Scratch) -> Outcome {
    scratch.write("a.ll", MAIN)?;
    scratch.write("bare", MAIN)?;
    for (line, words) in [
        ("", "Getting started"),
        ("compile a.ll", "unrecognized subcommand"),
        ("build", "FILE"),
        ("build a.ll -O7", "invalid value"),
        ("build a.ll -j0", "from 1 to"),
        ("build a.ll --target riscv64", "x86_64 and i686"),
        ("build -c a.ll bare -o a.o", "only one module"),
        ("build -c a.ll ./a.ll", "the same name"),
        ("build bare", "would replace the input"),
        ("opt a.ll --passes nonesuch", "there is no pass `nonesuch`"),
        ("opt a.ll --passes dce -O0", "cannot be used with"),
    ] {
        refused(scratch, 2, line, words)?;
    }
    assert_eq!(scratch.read("bare")?, MAIN.as_bytes());
    landfall(scratch, 0, "opt a.ll -O1 -O3 -Os -Oz -O0").map(drop)
}

fn what_is_not_a_module_is_refused(scratch: &Scratch) -> Outcome {
    refused(scratch, 1, "check missing.ll", "cannot read `missing.ll`: no such file")?;
    refused(scratch, 1, "check .", "is a directory")?;
    let inputs: [(&[u8], &str); 5] = [
        (b"", "is empty"),
        (b" \n", "is empty"),
        (b"BC\xc0\xde\x35\x14\0\0", "bitcode is corrupt"),
        (b"\x7fELF\x02\x01\x01\0", "is binary"),
        (b"\xe9 int main() {}", "a.ll:1:1"),
    ];
    inputs.iter().try_for_each(|(bytes, words)| {
        scratch.write("a.ll", bytes)?;
        refused(scratch, 1, "build a.ll", words)
    })
}

fn a_diagnostic_shows_its_line(scratch: &Scratch) -> Outcome {
    scratch.write("a.ll", ILL_TYPED)?;
    let expected = "error: this function returns `i32`, not `i64`\n --> a.ll:2:3\n  |\n2 |   ret i64 7\n  |   ^^^\n";
    for command in ["check", "opt", "run", "build -O0", "build -O2"] {
        assert_eq!(landfall(scratch, 1, &format!("{command} a.ll"))?.err, expected);
    }
    Ok(())
}

fn a_truncated_file_is_refused(scratch: &Scratch) -> Outcome {
    (1..MAIN.trim_end().len()).try_for_each(|length| {
        scratch.write("a.ll", &MAIN[..length])?;
        refused(scratch, 1, "check a.ll", "--> a.ll:")
    })
}

fn check_judges_every_file(scratch: &Scratch) -> Outcome {
    scratch.write("good.ll", MAIN)?;
    scratch.write("bad.ll", ILL_TYPED)?;
    assert_eq!(landfall(scratch, 0, "check good.ll good.ll")?.err, "");
    let said = landfall(scratch, 1, "check missing.ll bad.ll good.ll")?.err;
    assert!(said.contains("missing.ll") && said.contains("bad.ll:2:3"), "{said}");
    Ok(())
}

fn warnings_are_errors_only_when_strict(scratch: &Scratch) -> Outcome {
    let cast = "define i64 @f(ptr addrspace(1) %p) {\n%i = ptrtoint ptr addrspace(1) %p to i64\nret i64 %i\n}";
    scratch.write("a.ll", format!("target datalayout = \"e-i64:64-ni:1\"\n{cast}"))?;
    refused(scratch, 0, "check a.ll", "warning: `ptrtoint` hides")?;
    refused(scratch, 1, "check a.ll --strict", "error: `ptrtoint` hides")
}

fn an_existing_output_survives_failure(scratch: &Scratch) -> Outcome {
    scratch.write("good.ll", MAIN)?;
    scratch.write("bad.ll", ILL_TYPED)?;
    scratch.write("out", "precious")?;
    for line in ["opt bad.ll", "build -c bad.ll", "build bad.ll", "build good.ll good.ll"] {
        landfall(scratch, 1, &format!("{line} -o out"))?;
    }
    refused(scratch, 1, "build good.ll -o out --linker nonesuch", "cannot run the linker `nonesuch`")?;
    assert_eq!(scratch.read("out")?, b"precious");
    assert_eq!(fs::read_dir(scratch.path(""))?.count(), 3, "a scratch file was left");
    Ok(())
}

fn an_unwritable_output_is_an_error(scratch: &Scratch) -> Outcome {
    scratch.write("a.ll", MAIN)?;
    for command in ["opt", "build -c", "build"] {
        refused(scratch, 1, &format!("{command} a.ll -o missing/out"), "cannot write `missing/out`: no such file")?;
        refused(scratch, 1, &format!("{command} a.ll -o ."), "cannot write `.`: is a directory")?;
    }
    Ok(())
}

fn a_link_to_the_output_is_followed(scratch: &Scratch) -> Outcome {
    scratch.write("a.ll", MAIN)?;
    scratch.write("real", "old")?;
    std::os::unix::fs::symlink("real", scratch.path("link"))?;
    landfall(scratch, 0, "build -c a.ll -o link")?;
    assert!(scratch.path("link").is_symlink() && scratch.read("real")?.starts_with(b"\x7fELF"));
    Ok(())
}

fn threads_do_not_change_the_bytes(scratch: &Scratch) -> Outcome {
    let source = "#include <map>\n#include <string>
        int count(std::map<std::string, double> &table, const char *key) { table[key] += 0.5; return table.erase(\"x\"); }";
    scratch.write("a.cpp", source)?;
    scratch.expect(0, "clang-22", &["-O2", "-Xclang", "-disable-llvm-passes", "-S", "-emit-llvm", "a.cpp"])?;
    for command in ["build -c -O0", "build -c -O2", "opt -O2"] {
        let output = |threads: u32| {
            landfall(scratch, 0, &format!("{command} a.ll -j{threads} -o out"))?;
            scratch.read("out")
        };
        let first = output(1)?;
        for threads in [2, 3, 16] {
            assert!(output(threads)? == first, "`{command}` differs on {threads} threads");
        }
    }
    Ok(())
}

fn threads_do_not_change_the_error(scratch: &Scratch) -> Outcome {
    // The first error takes the longest to reach.
    let mut text = format!("define i32 @slow() {{\n{}  ret i64 0\n}}\n", "  add i32 1, 2\n".repeat(50_000));
    text.extend((0..100).map(|number| format!("define void @f{number}() {{\n  nonsense\n}}\n")));
    scratch.write("a.ll", text)?;
    for command in ["check -j1", "check -j8", "build -c -O0 -j8", "opt -j8"] {
        refused(scratch, 1, &format!("{command} a.ll"), "a.ll:50002:3")?;
    }
    Ok(())
}

/// The largest function is taken first.
fn the_first_error_is_reported_whatever_the_sizes(scratch: &Scratch) -> Outcome {
    let module = |statement: &str| {
        let function = |(name, length)| {
            let filler = "  add i32 1, 2\n".repeat(length);
            format!("define void @{name}(ptr addrspace(1) %p) {{\n  {statement}\n{filler}  ret void\n}}\n")
        };
        let functions = [("small", 0), ("large", 5000), ("middling", 1000)].map(function).concat();
        scratch.write("a.ll", format!("target datalayout = \"e-i64:64-ni:1\"\n{functions}"))
    };
    for (statement, command) in [
        ("nonsense", "opt"),
        ("ptrtoint ptr addrspace(1) %p to i64", "check --strict"),
        ("call void asm sideeffect \"hlt\", \"\"()", "build -c -O0"),
        ("call void asm sideeffect \"hlt\", \"\"()", "build -c -O2"),
    ] {
        module(statement)?;
        refused(scratch, 1, &format!("{command} -j1 a.ll"), "a.ll:3:3")?;
    }
    Ok(())
}

/// Its IR and the tables of each step are freed on the way.
fn a_huge_function_keeps_its_labels_and_handlers(scratch: &Scratch) -> Outcome {
    let stores = "  store volatile i32 1, ptr @cell\n".repeat(110_000);
    let text = format!(
        "@cell = global i32 0\n@label = global ptr blockaddress(@main, %there)\n@_ZTIi = external constant ptr
        declare ptr @__cxa_allocate_exception(i64)\ndeclare void @__cxa_throw(ptr, ptr, ptr)
        declare i32 @__gxx_personality_v0(...)
        define i32 @main() personality ptr @__gxx_personality_v0 {{\n{stores}
          %thrown = call ptr @__cxa_allocate_exception(i64 4)
          invoke void @__cxa_throw(ptr %thrown, ptr @_ZTIi, ptr null) to label %wrong unwind label %caught
        caught:\nlandingpad {{ ptr, i32 }} catch ptr null\n%target = load volatile ptr, ptr @label
          indirectbr ptr %target, [label %wrong, label %there]
        wrong:\nret i32 1\nthere:\nret i32 7\n}}"
    );
    scratch.write("a.ll", text)?;
    ["run a.ll -O0", "run a.ll -O2"].iter().try_for_each(|line| landfall(scratch, 7, line).map(drop))
}

fn long_and_deep_functions_compile(scratch: &Scratch) -> Outcome {
    const DEPTH: usize = 10_000;
    let mut text = String::from("define i32 @main(i32 %v0) {\n  br label %b0\n");
    for (this, next) in (0..DEPTH).zip(1..) {
        writeln!(text, "b{this}:\n  %v{next} = add i32 %v{this}, %v0\n  %c{this} = icmp eq i32 %v{next}, 0")?;
        writeln!(text, "  br i1 %c{this}, label %out, label %b{next}")?;
    }
    writeln!(text, "b{DEPTH}:\n  ret i32 %v{DEPTH}\nout:\n  ret i32 0\n}}")?;
    scratch.write("a.ll", text)?;
    let status = (DEPTH as i32 + 1) % 256;
    ["run a.ll -O0", "run a.ll -O2"].iter().try_for_each(|line| landfall(scratch, status, line).map(drop))
}

fn an_object_may_have_more_sections_than_16_bits_count(scratch: &Scratch) -> Outcome {
    // Each function has a group, code and relocations.
    const LAST: usize = 22_000;
    let mut text = format!("define i32 @f{LAST}() {{\n  ret i32 7\n}}\n");
    for number in 0..LAST {
        writeln!(text, "$f{number} = comdat any\ndefine linkonce_odr hidden i32 @f{number}() comdat {{")?;
        writeln!(text, "  %n = call i32 @f{}()\n  ret i32 %n\n}}", number + 1)?;
    }
    scratch.write("many.ll", text + "define i32 @main() {\n  %n = call i32 @f0()\n  ret i32 %n\n}\n")?;
    for target in ["x86_64-unknown-linux-gnu", "i686-unknown-linux-gnu"] {
        landfall(scratch, 0, &format!("build -O0 --target {target} many.ll -o many"))?;
        scratch.expect(7, &scratch.path("many").to_string_lossy(), &[""; 0])?;
    }
    Ok(())
}

fn nesting_has_a_limit(scratch: &Scratch) -> Outcome {
    const DEPTH: usize = 100_000;
    let nest = |open: &str, core: &str, close: &str| format!("{}{core}{}", open.repeat(DEPTH), close.repeat(DEPTH));
    let chain: String = (0..DEPTH).map(|level| format!("%t{} = type {{ %t{level} }}\n", level + 1)).collect();
    for text in [
        format!("@g = external global {}", nest("{ ", "i8", " }")),
        format!("@g = global ptr {}", nest("getelementptr (i8, ptr ", "@g", ", i32 1)")),
        format!("!0 = {}", nest("!{", "", "}")),
        format!("%t0 = type {{ i8 }}\n{chain}@g = global %t{DEPTH} zeroinitializer"),
    ] {
        scratch.write("a.ll", text)?;
        refused(scratch, 1, "build -c a.ll", "nest")?;
    }
    Ok(())
}

fn time_passes_names_the_steps(scratch: &Scratch) -> Outcome {
    scratch.write("a.ll", MAIN)?;
    assert_eq!(landfall(scratch, 0, "build a.ll")?.err, "");
    let table = landfall(scratch, 0, "build a.ll --time-passes")?.err;
    for step in ["read bodies", "verify bodies", "object", "link", "elapsed"] {
        assert!(table.lines().any(|line| line.ends_with(step)), "no {step} in\n{table}");
    }
    Ok(())
}

fn argument_areas_need_no_frame_pointer(scratch: &Scratch) -> Outcome {
    for name in ["nested_tree_sret", "inalloca_tree", "teardown_unwind", "noreturn_merged"] {
        fs::copy(repository().join(format!("tests/run/areas/{name}.ll")), scratch.path("a.ll"))?;
        landfall(scratch, 0, "build -c a.ll")?;
        let frames = scratch.expect(0, "llvm-dwarfdump-22", &["--eh-frame", "a.o"])?.out;
        assert!(frames.contains("CFA=ESP") && !frames.contains("CFA=EBP"), "{name}:\n{frames}");
    }
    Ok(())
}

fn argument_areas_do_not_block_optimization(scratch: &Scratch) -> Outcome {
    for spelling in ["inalloca", "preallocated"] {
        for name in ["inline_internal", "inline_external", "ipo_internal"] {
            fs::copy(repository().join(format!("tests/run/areas/{name}_{spelling}.ll")), scratch.path("a.ll"))?;
            let text = landfall(scratch, 0, "opt a.ll")?.out;
            let main = text.split("@main(").nth(1).and_then(|rest| rest.split("\n}").next()).ok_or("no `main`")?;
            assert!(!main.contains("alloca") && !main.contains("store"), "{name}_{spelling}:\n{text}");
            assert_eq!(text.contains("@callee(i32 %0, i32 %1)"), name == "ipo_internal", "{name}_{spelling}:\n{text}");
        }
    }
    Ok(())
}

fn a_shell_completes_the_commands(scratch: &Scratch) -> Outcome {
    scratch.write("script", landfall(scratch, 0, "completions bash")?.out)?;
    let ask =
        ". ./script; COMP_WORDS=(landfall check --st) COMP_CWORD=2; _landfall landfall --st check; echo $COMPREPLY";
    assert_eq!(scratch.expect(0, "bash", &["-c", ask])?.out, "--strict\n");
    Ok(())
}

fn colour_is_for_those_who_want_it(scratch: &Scratch) -> Outcome {
    scratch.write("a.ll", ILL_TYPED)?;
    for (setting, is_coloured) in [("-u NO_COLOR", true), ("NO_COLOR=1", false)] {
        let line = format!("env {setting} TERM=xterm '{LANDFALL}' check a.ll");
        let shown = scratch.expect(1, "script", &["--quiet", "--return", "--command", &line, "/dev/null"])?.out;
        assert!(shown.contains("not `i64`") && shown.contains('\x1b') == is_coloured, "{shown:?}");
    }
    Ok(())
}
