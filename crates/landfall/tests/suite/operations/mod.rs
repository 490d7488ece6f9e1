//! Every pure operation, at many widths and in many shapes, run natively and compared with the evaluator.
//!
//! Each sample is a function, so its operands and its result also cross a call and a phi. `LANDFALL_SEED` chooses
//! other inputs, constants and shuffles.

mod catalog;
mod random;

use std::fmt::Write;

use landfall_ir::eval::{Bits, Datum, Operation, evaluate};
use landfall_ir::*;
use libtest_mimic::Trial;

use self::catalog::{FAMILIES, Sample};
use self::random::Random;
use crate::case::Outcome;
use crate::process::{LANDFALL, Scratch};

const ROUNDS: usize = 12;
/// The bytes that the program reads for each operand, and writes for each result.
const CELL: usize = 512;
/// What fills a result's cell beforehand, and must still lie beyond the result afterwards.
const FILLER: u8 = 0xa5;

pub fn trials() -> Vec<Trial> {
    let seed = std::env::var("LANDFALL_SEED").ok().and_then(|seed| seed.parse().ok()).unwrap_or(0);
    let mut trials = Vec::new();
    for &(name, family) in FAMILIES {
        for arch in ["x86_64", "i686"] {
            trials.push(Trial::test(format!("operations/{name}@{arch}"), move || {
                let mut random = Random::new(seed);
                check(&catalog::samples(family, &mut random), arch, &mut random)
            }));
        }
    }
    trials
}

fn check(samples: &[Sample], arch: &str, random: &mut Random) -> Outcome {
    let source = program(samples, arch);
    let scratch = Scratch::new()?;
    scratch.write("samples.ll", &source)?;
    let program = landfall_text::read(source.as_bytes(), &Default::default()).map_err(|error| {
        format!("{}: {}", error.message, source[error.place.0 as usize..].lines().next().unwrap_or_default())
    })?;
    let m = &program.module;

    // The samples' functions come first, in order.
    let mut input = Vec::new();
    let mut rounds = Vec::new();
    for (sample, f) in samples.iter().zip(&program.functions) {
        let defined = (0..8 * ROUNDS).filter_map(|attempt| {
            let operands: Vec<Datum> =
                f.params().map(|param| random.datum(m, f[param].ty, attempt >= ROUNDS)).collect();
            interpret(m, f, &operands).map(|result| (operands, result))
        });
        let defined: Vec<_> = defined.take(ROUNDS).collect();
        input.push(defined.len() as u8);
        for (operands, result) in defined {
            let start = input.len();
            for (param, operand) in f.params().zip(&operands) {
                input.extend(
                    Bits::of(&m.types, f[param].ty, operand).ok_or("an operand has no bits")?.value.to_bytes_le(),
                );
                input.resize(start + (param.index() + 1) * CELL, 0);
            }
            input.resize(start + 3 * CELL, 0);
            rounds.push((sample, m.types.function_type(m.signature_of(f.id).ty).result, operands, result));
        }
    }
    scratch.write("stdin", input)?;

    for level in ["-O0", "-O2"] {
        scratch.expect(0, LANDFALL, &["build", level, "--self-check", "samples.ll", "-o", "samples", "--", "-lm"])?;
        let status = scratch.run("sh", &["-c", "./samples > results"])?.status;
        let results = scratch.read("results")?;
        let mut failures: Vec<(&Sample, String)> = Vec::new();
        for ((sample, ty, operands, expected), cell) in rounds.iter().zip(results.chunks(CELL)) {
            let beyond = &cell[m.types.store_size(*ty) as usize..];
            if !agrees(m, *ty, expected, cell) || beyond.iter().any(|&byte| byte != FILLER) {
                let actual = &cell[..m.types.size(*ty) as usize];
                failures.push((sample, format!("of {operands:x?}\nis {expected:x?},\nnot the bytes {actual:x?}")));
            }
        }
        if let Some(round) = rounds.get(results.len() / CELL) {
            failures.push((round.0, format!("ended the program with status {status}")));
        }
        failures.dedup_by(|a, b| std::ptr::eq(a.0, b.0));
        if !failures.is_empty() {
            let shown = failures.iter().take(8).map(|(sample, why)| format!("{}{why}\n\n", sample.body));
            return Err(format!("{} fail at {level}:\n{}", failures.len(), shown.collect::<String>()).into());
        }
    }
    Ok(())
}

/// The result of a function of one block. `None` if its behaviour is undefined, or its whole result is poison.
fn interpret(m: &Module, f: &Function, operands: &[Datum]) -> Option<Datum> {
    let mut values = operands.to_vec();
    values.resize(f.inst_count(), Datum::POISON);
    for inst in f.insts(f.entry()) {
        let datum = |arg: Value| arg.inst().map_or_else(|| constant(m, arg), |inst| values[inst.index()].clone());
        let args: Vec<Datum> = f.args(inst).map(datum).collect();
        if f[inst].op == Op::Ret {
            return args[0].find_scalar(&Datum::is_known_scalar).map(|_| args[0].clone());
        }
        let operation = Operation::new(&f[inst], f.args(inst).map(|arg| f.ty(m, arg)));
        values[inst.index()] = match evaluate(&m.types, &operation, &args) {
            Err(eval::Fault::Undefined(_)) => return None,
            result => result.unwrap_or_else(|_| panic!("the evaluator does not know {operation:?}")),
        };
    }
    None
}

fn constant(m: &Module, value: Value) -> Datum {
    let ty = m.constant_type(value);
    match m.as_big_int(value) {
        Some(number) => Datum::from_big(ty, number),
        None if ty.is_scalar() => Datum::POISON,
        None => (0..m.types.member_count(ty)).filter_map(|at| m.member(value, at)).map(|at| constant(m, at)).collect(),
    }
}

/// Whether memory holds the expected value. Poison stands for anything, and a NaN for any other.
fn agrees(m: &Module, ty: Type, expected: &Datum, bytes: &[u8]) -> bool {
    if ty.is_aggregate() {
        return (0..).zip(expected.members()).all(|(index, member)| {
            let bytes = &bytes[m.types.member_offset(ty, index) as usize..];
            m.types.member(ty, index).is_some_and(|ty| agrees(m, ty, member, bytes))
        });
    }
    let value = num_bigint::BigUint::from_bytes_le(&bytes[..m.types.store_size(ty) as usize]);
    let actual = Bits { value, ..Bits::default() }.read(&m.types, ty);
    let is_nan = |datum: &Datum| {
        let operands = [ty.scalar(); 2];
        let test = Operation { op: Op::FCmp(FloatPredicate::Uno), flags: Flags::empty(), result: Type::I1, operands };
        ty.scalar().is_float() && evaluate(&m.types, &test, &[datum.clone(), datum.clone()]) == Ok(Datum::Int(1))
    };
    (0..ty.lanes() as usize).map(|lane| (expected.lane(lane), actual.lane(lane))).all(|(expected, actual)| {
        !expected.is_known_scalar() || expected == actual || (is_nan(expected) && is_nan(actual))
    })
}

/// For each sample, the program reads a number of rounds; in each it reads three cells and writes one.
fn program(samples: &[Sample], arch: &str) -> String {
    let word = if arch == "i686" { "i32" } else { "i64" };
    let (mut functions, mut runners, mut main) = (String::new(), String::new(), String::new());
    for (index, Sample { result, params, body }) in samples.iter().enumerate() {
        let params = params.iter().zip(["%a", "%b", "%c"]);
        let list = params.clone().map(|(ty, name)| format!("{ty} {name}")).collect::<Vec<_>>().join(", ");
        let cell = |cell: usize| format!("getelementptr (i8, ptr @in, i32 {})", cell * CELL);
        let loads =
            params.enumerate().map(|(at, (ty, name))| format!("  {name} = load {ty}, ptr {}, align 1\n", cell(at)));
        let loads: String = loads.collect();
        _ = writeln!(functions, "define {result} @sample{index}({list}) noinline {{\n{body}  ret {result} %r\n}}");
        _ = writeln!(
            runners,
            "define void @run{index}() {{
entry:
{loads}  br label %loop
loop:
  %last = phi {result} [ poison, %entry ], [ %r, %loop ]
  %again = phi i1 [ true, %entry ], [ false, %loop ]
  %r = call {result} @sample{index}({list})
  br i1 %again, label %loop, label %done
done:
  store {result} %last, ptr @out, align 1
  ret void
}}"
        );
        _ = writeln!(main, "  call void @drive(ptr @run{index})");
    }
    format!(
        "target triple = \"{arch}-unknown-linux-gnu\"
{functions}{runners}
@in = global [{size} x i8] zeroinitializer
@out = global [{CELL} x i8] zeroinitializer
declare {word} @read(i32, ptr, {word})
declare {word} @write(i32, ptr, {word})
define void @drive(ptr %run) noinline {{
entry:
  call {word} @read(i32 0, ptr @in, {word} 1)
  %rounds = load i8, ptr @in
  br label %test
test:
  %done = phi i8 [ 0, %entry ], [ %next, %round ]
  %more = icmp ult i8 %done, %rounds
  br i1 %more, label %round, label %end
round:
  call {word} @read(i32 0, ptr @in, {word} {size})
  call void @llvm.memset.p0.i32(ptr @out, i8 {FILLER}, i32 {CELL}, i1 false)
  call void %run()
  call {word} @write(i32 1, ptr @out, {word} {CELL})
  %next = add i8 %done, 1
  br label %test
end:
  ret void
}}
define i32 @main() {{
{main}  ret i32 0
}}
",
        size = 3 * CELL
    )
}
