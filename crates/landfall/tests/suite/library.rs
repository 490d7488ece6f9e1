//! The library, beyond its documentation's examples, and the loader under `landfall run`.

#![expect(unsafe_code, reason = "these tests load code")]

use std::sync::atomic::{AtomicI32, Ordering::SeqCst};

use landfall::*;

use crate::case::Outcome;
use crate::command_line::{landfall, refused};
use crate::process::{LANDFALL, Scratch};

trials! {
    "library":
    every_kind_of_instruction_is_built,
    a_builders_mistakes_are_errors,
    each_target_gets_its_object,
    a_panic_crosses_loaded_code,
    dropping_runs_destructors,
    a_module_uses_an_earlier_one,
    what_cannot_be_loaded_is_an_error,
    run_needs_no_linker,
    run_links_a_program_that_replaces_the_allocator,
}

fn begin(b: &mut Builder, name: &str, signature: Signature) -> Value {
    let function = b.function(name, signature);
    let entry = b.block(function);
    b.switch_to(entry);
    function
}

fn every_kind_of_instruction_is_built(_: &Scratch) -> Outcome {
    let mut b = Builder::new(Target::X86_64Linux);
    let pair = Type::structure([Type::I8, Type::F32]);
    let members = [b.int(Type::I8, 0x1fe), b.float(Type::F32, 0.1)];
    let (table, initial) = (b.constant("a \"pair\"", pair.clone()), b.aggregate(pair.clone(), &members));
    b.initialize(table, initial);
    b.set_linkage(table, Linkage::Internal);
    let text = b.bytes(b"%d \"%.1f\"\0");
    let format = b.constant("format", b.type_of(text));
    b.initialize(format, text);
    let sprintf = b.function("sprintf", Signature::new(Type::I32, [Type::PTR, Type::PTR]).variadic());

    let f =
        begin(&mut b, "f", Signature::new(Type::VOID, [Type::PTR, Type::I8]).with_parameter_attributes(1, "signext"));
    let [buffer, choice] = [0, 1].map(|index| b.parameter(f, index));
    let ([replace, print], local, whole) =
        ([b.block(f), b.block(f)], b.local(pair.clone()), b.load(pair.clone(), table));
    b.store(local, whole);
    let one = b.int(Type::I8, 1);
    b.switch(choice, &[(one, replace)], print);
    b.switch_to(replace);
    let changed = b.insert(whole, 0, choice);
    b.store(local, changed);
    b.jump(print);
    b.switch_to(print);
    let (byte, field) = (b.load(Type::I8, local), b.field_address(pair, table, 1));
    let (first, second) = (b.load(Type::F32, field), b.extract(whole, 1));
    b.attach("!note !{}");
    let is_same = b.compare(Compare::FEq, first, second);
    let sum = b.binary(Binary::FAdd, first, second);
    let chosen = b.select(is_same, sum, first);
    let start = b.element_address(Type::I8, buffer, one);
    let arguments = [start, format, b.cast(Cast::SExt, byte, Type::I32), b.cast(Cast::FpExt, chosen, Type::F64)];
    b.call(sprintf, &arguments);
    b.ret(None);

    // SAFETY: the buffer has room for what is printed.
    let loaded = unsafe { Loader::new().load(b.finish()?)? };
    let f: extern "C" fn(*mut u8, i8) = unsafe { loaded.function("f")? };
    for (choice, expected) in [(0, c">-2 \"0.2\""), (1, c">1 \"0.2\"")] {
        let mut buffer = [b'>'; 32];
        f(buffer.as_mut_ptr(), choice);
        assert_eq!(std::ffi::CStr::from_bytes_until_nul(&buffer)?, expected);
    }
    Ok(())
}

fn a_builders_mistakes_are_errors(_: &Scratch) -> Outcome {
    type Mistake = fn(&mut Builder, Value);
    let mistakes: [(Mistake, &str); 9] = [
        (|b, f| _ = b.parameter(f, 1), "has no parameter 1"),
        (|b, f| _ = b.extract(f, 0), "`ptr` has no member 0"),
        (|b, f| b.initialize(f, f), "is not a variable"),
        (|b, f| _ = b.call(f, &[f]), "i32"),
        (|b, _| b.ret(Some(Builder::new(Target::I686Linux).zero(Type::I32))), "another builder"),
        (|b, f| _ = b.instruction(Type::I32, "add $, $", &[f]), "one `$` for each"),
        (|b, _| _ = b.local(Type::int(0)), "i0"),
        (
            |b, f| {
                let operands = (b.parameter(f, 0), b.int(Type::I64, 1));
                b.binary(Binary::Add, operands.0, operands.1);
            },
            "must have one type",
        ),
        (
            |b, _| {
                let other = b.function("other", Signature::new(Type::VOID, [Type::I32]));
                let foreign = b.parameter(other, 0);
                b.binary(Binary::Add, foreign, foreign);
            },
            "= add i32",
        ),
    ];
    for (mistake, words) in mistakes {
        let mut b = Builder::new(Target::X86_64Linux);
        let f = begin(&mut b, "f", Signature::new(Type::VOID, [Type::I32]));
        mistake(&mut b, f);
        b.ret(None);
        let error = b.finish().err().ok_or(words)?.to_string();
        assert!(error.contains(words), "{error}");
    }
    let mut b = Builder::new(Target::X86_64Linux);
    b.unreachable();
    assert!(b.finish().is_err_and(|error| error.message().contains("switch_to")));
    Ok(())
}

fn each_target_gets_its_object(_: &Scratch) -> Outcome {
    let starts: [(Target, &[u8]); 4] = [
        (Target::X86_64Linux, b"\x7fELF\x02"),
        (Target::I686Linux, b"\x7fELF\x01"),
        (Target::X86_64Windows, b"\x64\x86"),
        (Target::I686Windows, b"\x4c\x01"),
    ];
    for (target, start) in starts {
        let mut b = Builder::new(target);
        let f = begin(&mut b, "f", Signature::new(Type::REFERENCE, [Type::REFERENCE]));
        let same = b.parameter(f, 0);
        b.ret(Some(same));
        let module = b.finish()?;
        assert!(module.target() == target && module.emit_object()?.starts_with(start));
    }
    Ok(())
}

fn a_panic_crosses_loaded_code(_: &Scratch) -> Outcome {
    extern "C-unwind" fn fail() {
        std::panic::resume_unwind(Box::new(7));
    }
    let (mut b, nothing) = (Builder::new(Target::X86_64Linux), Signature::new(Type::VOID, []));
    b.function("__gcc_personality_v0", Signature::new(Type::I32, []).variadic());
    let callee = b.function("fail", nothing.clone());
    let f = begin(&mut b, "f", Signature::new(Type::VOID, [Type::PTR]));
    b.add_attributes(f, "personality ptr @__gcc_personality_v0");
    let [normal, pad] = [b.block(f), b.block(f)];
    b.invoke(&nothing, callee, &[], normal, pad);
    b.switch_to(normal);
    b.ret(None);
    b.switch_to(pad);
    let (exception, flag, one) = (b.landing_pad(true, &[]), b.parameter(f, 0), b.int(Type::I32, 1));
    b.store(flag, one);
    b.resume(exception);

    // SAFETY: these are the functions' types.
    let loaded = unsafe { Loader::new().define("fail", fail as *const _).load(b.finish()?)? };
    let f: extern "C-unwind" fn(&AtomicI32) = unsafe { loaded.function("f")? };
    let cleaned = AtomicI32::new(0);
    let thrown = std::panic::catch_unwind(|| f(&cleaned)).err().ok_or("nothing was thrown")?;
    assert_eq!((thrown.downcast_ref(), cleaned.load(SeqCst)), (Some(&7), 1));
    Ok(())
}

fn dropping_runs_destructors(_: &Scratch) -> Outcome {
    let step = |name: &str, digit: u8, more: &str| {
        format!(
            "define internal void @{name}() {{\n%old = load i32, ptr @log\n%moved = mul i32 %old, 10
            %new = add i32 %moved, {digit}\nstore i32 %new, ptr @log\n{more}\nret void\n}}\n"
        )
    };
    let list = |name, function| {
        format!(
            "@llvm.global_{name} = appending global [1 x {{ i32, ptr, ptr }}] [{{ i32, ptr, ptr }} {{ i32 65535, ptr @{function}, ptr null }}]\n"
        )
    };
    let text = [
        "@log = external dso_local global i32\ndeclare i32 @atexit(ptr)\n".into(),
        step("first", 1, "call i32 @atexit(ptr @second)"),
        step("second", 2, ""),
        step("third", 3, ""),
        list("ctors", "first"),
        list("dtors", "third"),
    ];
    let log = AtomicI32::new(0);
    // SAFETY: the variable outlives the module.
    let loaded = unsafe { Loader::new().define("log", log.as_ptr().cast()).load(Module::read(text.concat())?)? };
    assert_eq!(log.load(SeqCst), 1);
    drop(loaded);
    assert_eq!(log.load(SeqCst), 123);
    Ok(())
}

fn a_module_uses_an_earlier_one(scratch: &Scratch) -> Outcome {
    scratch.write("a.c", "int six(void) { return 6; }")?;
    scratch.expect(0, "cc", &["-shared", "-fPIC", "a.c", "-o", "liba.so"])?;
    let forward = |from, to| {
        Module::read(format!("declare i32 @{to}()\ndefine i32 @{from}() {{\n%v = call i32 @{to}()\nret i32 %v\n}}"))
    };
    let mut loader = Loader::new();
    // SAFETY: all three functions have this type, and each module outlives its users.
    unsafe {
        let first = loader.open(scratch.path("liba.so"))?.load(forward("first", "six")?)?;
        let second = loader.define("first", first.address("first")?).load(forward("second", "first")?)?;
        assert_eq!(second.function::<extern "C" fn() -> i32>("second")?(), 6);
        assert!(second.address("first").is_err());
    }
    Ok(())
}

fn what_cannot_be_loaded_is_an_error(scratch: &Scratch) -> Outcome {
    let missing = "\n@nonesuch = external global i8\n@p = global ptr @nonesuch";
    for (text, words) in [
        (missing, "nothing defines `@nonesuch`\n  2:1: @nonesuch"),
        ("@g = global i32 ptrtoint (ptr @g to i32)", "in 32 bits"),
        ("target triple = \"i686-unknown-linux-gnu\"", "cannot be loaded"),
    ] {
        // SAFETY: none of them has any code.
        let error = unsafe { Loader::new().load(Module::read(text)?) }.err().ok_or(words)?.to_string();
        assert!(error.contains(words), "{error}");
    }
    // SAFETY: there is no such library.
    let opened = unsafe { Loader::new().open("libnonesuch.so").map(drop) };
    assert!(opened.is_err_and(|error| error.message().contains("nonesuch")));
    scratch.write("a.ll", missing)?;
    refused(scratch, 1, "run a.ll", "a.ll:2:1")?;
    scratch.write("a.ll", "@g = global i8 0")?;
    refused(scratch, 1, "run a.ll", "does not define `@main`")
}

fn run_needs_no_linker(scratch: &Scratch) -> Outcome {
    scratch.write("a.ll", "define i32 @main() {\n  ret i32 7\n}")?;
    scratch.expect(7, "env", &["PATH=/nonesuch", LANDFALL, "run", "a.ll"]).map(drop)
}

fn run_links_a_program_that_replaces_the_allocator(scratch: &Scratch) -> Outcome {
    let source = "#include <cstdlib>\n#include <stdexcept>\nint count;
        void *operator new(std::size_t size) { count++; return malloc(size); }
        int main() { std::runtime_error made_by_the_library(\"text\"); return count; }";
    scratch.write("a.cpp", source)?;
    scratch.expect(0, "clang-22", &["-S", "-emit-llvm", "a.cpp"])?;
    landfall(scratch, 1, "run a.ll").map(drop)
}
