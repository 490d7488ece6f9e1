//! `landfall cc` and `landfall c++`.

use crate::case::Outcome;
use crate::command_line::{landfall, refused};
use crate::process::{LANDFALL, Scratch};

trials! {
    "clang":
    sources_are_compiled_and_linked,
    cxx_gets_its_library,
    a_build_gets_its_files,
    the_linker_can_drop_what_is_not_used,
    errors_are_clangs_own,
    what_cannot_be_compiled_goes_to_clang,
    a_missing_clang_is_explained,
}

const ASSEMBLY: &str = "int main(void) { int x; __asm__(\"mov $9, %0\" : \"=r\"(x)); return x; }\n";

/// LLVM gives every ELF object a table of the symbols whose addresses matter, and Landfall does not.
fn is_by_llvm(scratch: &Scratch, object: &str) -> Result<bool, libtest_mimic::Failed> {
    Ok(memchr::memmem::find(&scratch.read(object)?, b".llvm_addrsig").is_some())
}

fn sources_are_compiled_and_linked(scratch: &Scratch) -> Outcome {
    scratch.write("main.c", "int puts(const char *), other(void);\nint main(void) { puts(TEXT); return other(); }")?;
    scratch.write("other.c", "int other(void) { return 5; }")?;
    scratch.write("flags", "-O2 '-DTEXT=\"a $b\"' other.c")?;
    for width in ["-m64", "-m32"] {
        assert_eq!(landfall(scratch, 0, &format!("cc {width} --landfall-no-fallback @flags main.c"))?.err, "");
        assert_eq!(scratch.expect(5, "./a.out", &[""; 0])?.out, "a $b\n");
    }
    landfall(scratch, 0, "cc --landfall-no-fallback -fPIC -shared other.c -o libother.so")?;
    landfall(scratch, 0, "cc --landfall-no-fallback -DTEXT=\"\" main.c -L. -lother -Wl,-rpath,. -o shared")?;
    scratch.expect(5, "./shared", &[""; 0]).map(drop)
}

fn cxx_gets_its_library(scratch: &Scratch) -> Outcome {
    scratch.write("a.cpp", "int main() { try { throw new int(6); } catch (int *p) { return *p; } }")?;
    std::os::unix::fs::symlink(LANDFALL, scratch.path("landfall-c++"))?;
    scratch.expect(0, "./landfall-c++", &["--landfall-no-fallback", "--landfall-self-check", "-O2", "-g", "a.cpp"])?;
    scratch.expect(6, "./a.out", &[""; 0]).map(drop)
}

fn a_build_gets_its_files(scratch: &Scratch) -> Outcome {
    scratch.write("a.h", "#define VALUE 3\n")?;
    scratch.write("a.c", "#include \"a.h\"\nint value = VALUE;\n")?;
    landfall(scratch, 0, "cc -c a.c -MMD -ffunction-sections -o out.o")?;
    assert!(!is_by_llvm(scratch, "out.o")?);
    assert_eq!(scratch.read("out.d")?, b"out.o: a.c a.h\n");
    // With no `-o`, or with flags in a file, the names are clang's to choose.
    scratch.write("flags", "-o other.o")?;
    for (flags, name) in [("", "a"), ("@flags", "other"), ("-ojoined.o", "joined"), ("-o x.o -MF x.d -MT x.o", "x")] {
        landfall(scratch, 0, &format!("cc -c a.c -MMD {flags}"))?;
        assert!(!is_by_llvm(scratch, &format!("{name}.o"))?);
        assert_eq!(scratch.read(&format!("{name}.d"))?, format!("{name}.o: a.c a.h\n").as_bytes());
    }
    scratch.write("b.s", "nop\n")?;
    scratch.write("c.d.c", "int c(void) {}")?;
    landfall(scratch, 0, "cc -c b.s")?;
    assert_eq!(landfall(scratch, 0, "cc -c c.d.c")?.err.matches("warning:").count(), 1);
    assert!(scratch.read("b.o")?.starts_with(b"\x7fELF") && !is_by_llvm(scratch, "c.d.o")?);
    assert!(landfall(scratch, 0, "cc -E a.c")?.out.contains("int value = 3;"));
    let version = landfall(scratch, 0, "cc --version")?.out;
    assert!(version.starts_with("landfall ") && version.contains("clang version"), "{version}");
    Ok(())
}

fn the_linker_can_drop_what_is_not_used(scratch: &Scratch) -> Outcome {
    let source = "int missing(void), (*unused_data)(void) = missing, used = 4;
        int unused(void) { return missing(); }\nint main(void) { return used; }";
    scratch.write("a.c", source)?;
    for flag in ["-ffunction-sections", "-fdata-sections"] {
        refused(scratch, 1, &format!("cc a.c -Wl,--gc-sections {flag}"), "undefined reference to `missing'")?;
    }
    landfall(scratch, 0, "cc --landfall-no-fallback a.c -Wl,--gc-sections -ffunction-sections -fdata-sections")?;
    scratch.expect(4, "./a.out", &[""; 0]).map(drop)
}

fn errors_are_clangs_own(scratch: &Scratch) -> Outcome {
    scratch.write("a.c", "int f(void) { return nonesuch; }")?;
    refused(scratch, 1, "cc -c a.c", "a.c:1:22: error")?;
    assert!(!scratch.path("a.o").exists());
    refused(scratch, 1, "cc --nonesuch a.c", "--nonesuch")?;
    refused(scratch, 1, "cc -c missing.c", "missing.c")?;
    scratch.write("b.c", "int b;")?;
    refused(scratch, 0, "cc -c b.c -lm", "'linker' input unused")?;
    refused(scratch, 1, "cc b.c", "undefined reference to `main'")
}

fn what_cannot_be_compiled_goes_to_clang(scratch: &Scratch) -> Outcome {
    scratch.write("a.c", ASSEMBLY)?;
    scratch.write("stdin", ASSEMBLY)?;
    scratch.write("b.c", "int b(void) { return 1; }")?;
    refused(scratch, 1, "cc -c a.c --landfall-no-fallback", "--> a.c (as IR):")?;
    refused(scratch, 0, "cc -x c -", "note: compiled by clang, not Landfall: inline assembly")?;
    scratch.expect(9, "./a.out", &[""; 0])?;
    for flags in ["a.c", "-pg b.c"] {
        let line = ["LANDFALL_FALLBACK_LOG=log", LANDFALL, "cc", "-c"].into_iter().chain(flags.split(' '));
        scratch.expect(0, "env", &line.collect::<Vec<_>>())?;
    }
    assert!(is_by_llvm(scratch, "a.o")? && is_by_llvm(scratch, "b.o")?);
    assert_eq!(String::from_utf8(scratch.read("log")?)?.lines().count(), 2);
    Ok(())
}

fn a_missing_clang_is_explained(scratch: &Scratch) -> Outcome {
    let said = scratch.expect(1, "env", &["PATH=/nonesuch", LANDFALL, "cc", "a.c"])?.err;
    assert!(said.contains("apt-get install clang-22"), "{said}");
    Ok(())
}
