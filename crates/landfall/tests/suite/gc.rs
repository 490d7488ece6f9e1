//! Garbage collection: what the programs of `tests/run/gc` and of Skiff need, and the runtime as its users meet it.

use std::fs;

use libtest_mimic::Failed;

use crate::case::{Case, Outcome, repository};
use crate::command_line::{landfall, refused};
use crate::process::Scratch;

trials! {
    "gc":
    the_walker_serves_another_collector,
    the_walker_follows_libraries_as_they_come_and_go,
    the_heap_grows_until_memory_runs_out,
    a_second_thread_is_refused,
    stress_revokes_old_addresses,
    run_links_the_runtime,
    a_reference_is_stored_once_for_many_safepoints,
    skiff_has_one_shape_on_every_target,
    skiff_locates_its_errors,
}

pub fn is_collected(case: &Case) -> bool {
    case.name.starts_with("run/gc/")
}

pub fn flags(case: &Case) -> &'static [&'static str] {
    if is_collected(case) { &["--gc"] } else { &[] }
}

/// The setting that a program runs with.
pub fn stress(case: &Case) -> String {
    format!("LANDFALL_GC_STRESS={}", case.directive("stress").map_or("1".into(), |words| words.concat()))
}

/// The module that gives a program its `main`, and a shorter way to allocate.
pub fn support(case: &Case) -> Option<Case> {
    let is_wanted = is_collected(case) && case.path.extension().is_some_and(|extension| extension != "skiff");
    is_wanted.then(|| Case::open(&repository().join("tests/run/gc/support.shared.ll")))
}

/// Makes clang's pointers in address space 1 references, and all its functions managed.
pub fn make_managed(ir: &str) -> String {
    let edit = |line: &str| match line.strip_suffix(" {").filter(|_| line.starts_with("define ")) {
        Some(header) if header.contains(" personality ") => line.replace(" personality ", " gc \"test\" personality "),
        Some(header) => format!("{header} gc \"test\" {{"),
        None if line.starts_with("target datalayout") => format!("{}-ni:1\"", line.trim_end_matches('"')),
        None => line.into(),
    };
    ir.lines().map(|line| edit(line) + "\n").collect()
}

pub fn skiff_programs() -> Vec<Case> {
    let entries = fs::read_dir(repository().join("examples/skiff/programs")).expect("Skiff has programs").flatten();
    let sources = entries.map(|entry| entry.path()).filter(|path| path.extension().is_some_and(|it| it == "skiff"));
    let name = |path: &std::path::Path| format!("run/gc/skiff/{}", path.file_stem().unwrap_or_default().display());
    sources.map(|path| Case { name: name(&path), ..Case::open(&path) }).collect()
}

pub fn translate_skiff(source: &Case, triple: &str) -> Result<String, Failed> {
    let target = skiff::Target::named(triple).ok_or("Skiff lacks a target")?;
    skiff::compile(&source.text, target).map_err(|error| format!("line {}: {}", error.line, error.message).into())
}

fn copy_sources(scratch: &Scratch, names: &[&str]) -> Outcome {
    names.iter().try_for_each(|name| scratch.write(name, fs::read(repository().join("tests/gc").join(name))?))
}

/// Builds `heap.c`, which does what its argument says.
fn build_heap_test(scratch: &Scratch) -> Outcome {
    copy_sources(scratch, &["heap.c"])?;
    landfall(scratch, 0, "build --gc -c -o runtime.o")?;
    scratch.expect(0, "cc", &["-O1", "-pthread", "heap.c", "runtime.o", "-o", "heap"]).map(drop)
}

fn ends_saying(scratch: &Scratch, line: &str, words: &str) -> Outcome {
    let said = scratch.expect(71, "sh", &["-c", line])?.err;
    if said.contains(words) { Ok(()) } else { Err(format!("`{line}` should say \"{words}\", but:\n{said}").into()) }
}

fn the_walker_serves_another_collector(scratch: &Scratch) -> Outcome {
    copy_sources(scratch, &["walker.c", "frames.ll"])?;
    landfall(scratch, 0, "build --gc -c frames.ll")?;
    for linking in ["-pie", "-static", "-Wl,--gc-sections", "-s"] {
        scratch.expect(0, "cc", &["walker.c", "frames.o", "landfall_gc.o", linking, "-o", "walker"])?;
        assert_eq!(scratch.expect(0, "./walker", &[""; 0])?.out, "42\n");
    }
    Ok(())
}

fn the_walker_follows_libraries_as_they_come_and_go(scratch: &Scratch) -> Outcome {
    copy_sources(scratch, &["walker.c", "frames.ll"])?;
    for level in ["0", "2"] {
        landfall(scratch, 0, &format!("build -O{level} frames.ll -o lib{level}.so -- -shared"))?;
    }
    landfall(scratch, 0, "build --gc -c")?;
    scratch.expect(0, "cc", &["-DLOADS_LIBRARIES", "walker.c", "landfall_gc.o", "-o", "walker"])?;
    assert_eq!(scratch.expect(0, "./walker", &["./lib0.so", "./lib2.so", "./lib0.so"])?.out, "42\n42\n42\n");
    Ok(())
}

fn the_heap_grows_until_memory_runs_out(scratch: &Scratch) -> Outcome {
    build_heap_test(scratch)?;
    assert_eq!(scratch.expect(0, "./heap", &["keep", "40"])?.out, "kept 40 MiB\n");
    assert_eq!(scratch.expect(0, "env", &["LANDFALL_GC_LIMIT=8", "./heap", "keep", "6"])?.out, "kept 6 MiB\n");
    ends_saying(scratch, "LANDFALL_GC_LIMIT=8 ./heap keep 12", "out of memory: the live objects would exceed")?;
    ends_saying(scratch, "ulimit -v 60000; ./heap keep 100", "out of memory: the system has no more")?;
    ends_saying(scratch, "./heap huge", "out of memory: an object is too large")?;
    ends_saying(scratch, "LANDFALL_GC_LIMIT=lots ./heap keep 1", "LANDFALL_GC_LIMIT must be a whole number")
}

fn a_second_thread_is_refused(scratch: &Scratch) -> Outcome {
    build_heap_test(scratch)?;
    ends_saying(scratch, "./heap threads", "a second thread")
}

fn stress_revokes_old_addresses(scratch: &Scratch) -> Outcome {
    build_heap_test(scratch)?;
    scratch.expect(0, "./heap", &["use-stale"])?;
    scratch.expect(139, "env", &["LANDFALL_GC_STRESS=1", "./heap", "use-stale"])?;
    ends_saying(scratch, "LANDFALL_GC_STRESS=1 ./heap store-stale", "found a stale reference")
}

fn run_links_the_runtime(scratch: &Scratch) -> Outcome {
    let source = Case::open(&repository().join("examples/skiff/programs/trees.skiff"));
    scratch.write("trees.ll", translate_skiff(&source, "x86_64-unknown-linux-gnu")?)?;
    let printed = landfall(scratch, 0, "run --gc trees.ll")?.out;
    assert_eq!(printed, fs::read_to_string(source.path.with_extension("expected"))?);
    refused(scratch, 2, "build --gc", "FILE")?;
    refused(scratch, 2, "build --gc -c trees.ll -o landfall_gc.o", "is the runtime's")
}

fn a_reference_is_stored_once_for_many_safepoints(scratch: &Scratch) -> Outcome {
    let calls = "call void @work()\n".repeat(10);
    let body =
        format!("define ptr addrspace(1) @f(ptr addrspace(1) %p) gc \"test\" {{\n{calls}ret ptr addrspace(1) %p\n}}");
    scratch.write("f.ll", format!("target datalayout = \"ni:1\"\ndeclare void @work()\n{body}"))?;
    landfall(scratch, 0, "build -c f.ll")?;
    assert_eq!(scratch.expect(0, "llvm-objdump-22", &["-d", "f.o"])?.out.matches("(%rsp)").count(), 2);
    let maps = scratch.expect(0, "llvm-readobj-22", &["--stackmap", "f.o"])?.out;
    assert!(maps.contains("Version: 3") && maps.contains("Num Records: 10"), "{maps}");
    Ok(())
}

fn skiff_has_one_shape_on_every_target(_: &Scratch) -> Outcome {
    let source = Case::open(&repository().join("examples/skiff/programs/exceptions.skiff"));
    let shape = |triple| -> Result<Vec<String>, Failed> {
        let ir = translate_skiff(&source, triple)?;
        let is_flow = |line: &&str| line.ends_with(':') || line.contains(" label ") || line.contains("landingpad");
        let functions = &ir[ir.find("define internal void @fn.").ok_or("no functions")?..];
        Ok(functions.lines().filter(is_flow).map(|line| line.replace(|c: char| c.is_ascii_digit(), "")).collect())
    };
    for triple in ["i686-unknown-linux-gnu", "x86_64-pc-windows-msvc", "i686-pc-windows-msvc"] {
        assert_eq!(shape(triple)?, shape("x86_64-unknown-linux-gnu")?);
    }
    Ok(())
}

fn skiff_locates_its_errors(_: &Scratch) -> Outcome {
    for (body, words) in [
        ("let x = ;", "expected a value"),
        ("let x: int = true;", "expected int, and found bool"),
        ("var x: Object? = null; x.y;", "may be null"),
        ("let x = 1; x = 2;", "only a `var`"),
        ("new Missing();", "no class `Missing`"),
    ] {
        let target = skiff::Target::named("i686-pc-windows-msvc").ok_or("Skiff lacks a target")?;
        let error = skiff::compile(&format!("fn main() {{\n{body}\n}}"), target).err().ok_or(body)?;
        assert!(error.line == 2 && error.message.contains(words), "{body} {}", error.message);
    }
    Ok(())
}
