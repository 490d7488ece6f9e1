//! The `llvm.x86.sse.*` and `llvm.x86.sse2.*` intrinsics. No verifier knows their types, so those are checked here.

use landfall_ir::*;

use super::lanes;
use super::sse::{self, Sse, Sse::*};
use crate::legalize::rewriter::{Rewriter, Values};

/// How an intrinsic differs from its machine operation.
#[derive(Clone, Copy)]
enum Kind {
    Plain,
    Effect,
    /// Only the lowest lane changes, to the result for the last operand.
    LowLane,
    /// The count is a scalar, which need not be a constant.
    ScalarCount,
}

/// The operation, and the types of the result and the operands, each as a letter of [`letter_type`].
fn look_up(name: &str) -> Option<(Sse, Kind, &'static str)> {
    use Kind::*;
    Some(match name {
        "sse.min.ss" => (Minss, Plain, "fff"),
        "sse.min.ps" => (Minps, Plain, "fff"),
        "sse.max.ss" => (Maxss, Plain, "fff"),
        "sse.max.ps" => (Maxps, Plain, "fff"),
        "sse.cmp.ss" => (Cmpss, Plain, "fff#"),
        "sse.cmp.ps" => (Cmpps, Plain, "fff#"),
        "sse.rcp.ss" => (Rcpss, LowLane, "ff"),
        "sse.rcp.ps" => (Rcpps, Plain, "ff"),
        "sse.rsqrt.ss" => (Rsqrtss, LowLane, "ff"),
        "sse.rsqrt.ps" => (Rsqrtps, Plain, "ff"),
        "sse.cvtss2si" => (Cvtss2si, Plain, "if"),
        "sse.cvtss2si64" => (Cvtss2si, Plain, "lf"),
        "sse.cvttss2si" => (Cvttss2si, Plain, "if"),
        "sse.cvttss2si64" => (Cvttss2si, Plain, "lf"),
        "sse.movmsk.ps" => (Movmskps, Plain, "if"),
        "sse.ldmxcsr" => (Ldmxcsr, Effect, "-p"),
        "sse.stmxcsr" => (Stmxcsr, Effect, "-p"),
        "sse.sfence" => (Sfence, Effect, "-"),
        "sse2.min.sd" => (Minsd, Plain, "ggg"),
        "sse2.min.pd" => (Minpd, Plain, "ggg"),
        "sse2.max.sd" => (Maxsd, Plain, "ggg"),
        "sse2.max.pd" => (Maxpd, Plain, "ggg"),
        "sse2.cmp.sd" => (Cmpsd, Plain, "ggg#"),
        "sse2.cmp.pd" => (Cmppd, Plain, "ggg#"),
        "sse2.cvtpd2dq" => (Cvtpd2dq, Plain, "dg"),
        "sse2.cvttpd2dq" => (Cvttpd2dq, Plain, "dg"),
        "sse2.cvtpd2ps" => (Cvtpd2ps, Plain, "fg"),
        "sse2.cvtps2dq" => (Cvtps2dq, Plain, "df"),
        "sse2.cvttps2dq" => (Cvttps2dq, Plain, "df"),
        "sse2.cvtsd2si" => (Cvtsd2si, Plain, "ig"),
        "sse2.cvtsd2si64" => (Cvtsd2si, Plain, "lg"),
        "sse2.cvttsd2si" => (Cvttsd2si, Plain, "ig"),
        "sse2.cvttsd2si64" => (Cvttsd2si, Plain, "lg"),
        "sse2.cvtsd2ss" => (Cvtsd2ss, LowLane, "ffg"),
        "sse2.movmsk.pd" => (Movmskpd, Plain, "ig"),
        "sse2.pmovmskb.128" => (Pmovmskb, Plain, "ib"),
        "sse2.packsswb.128" => (Packsswb, Plain, "bww"),
        "sse2.packuswb.128" => (Packuswb, Plain, "bww"),
        "sse2.packssdw.128" => (Packssdw, Plain, "wdd"),
        "sse2.pavg.b" => (Pavgb, Plain, "bbb"),
        "sse2.pavg.w" => (Pavgw, Plain, "www"),
        "sse2.pmadd.wd" => (Pmaddwd, Plain, "dww"),
        "sse2.pmulh.w" => (Pmulhw, Plain, "www"),
        "sse2.pmulhu.w" => (Pmulhuw, Plain, "www"),
        "sse2.psad.bw" => (Psadbw, Plain, "qbb"),
        "sse2.psll.w" => (Psllw, Plain, "www"),
        "sse2.psll.d" => (Pslld, Plain, "ddd"),
        "sse2.psll.q" => (Psllq, Plain, "qqq"),
        "sse2.psrl.w" => (Psrlw, Plain, "www"),
        "sse2.psrl.d" => (Psrld, Plain, "ddd"),
        "sse2.psrl.q" => (Psrlq, Plain, "qqq"),
        "sse2.psra.w" => (Psraw, Plain, "www"),
        "sse2.psra.d" => (Psrad, Plain, "ddd"),
        "sse2.pslli.w" => (Psllw, ScalarCount, "wwi"),
        "sse2.pslli.d" => (Pslld, ScalarCount, "ddi"),
        "sse2.pslli.q" => (Psllq, ScalarCount, "qqi"),
        "sse2.psrli.w" => (Psrlw, ScalarCount, "wwi"),
        "sse2.psrli.d" => (Psrld, ScalarCount, "ddi"),
        "sse2.psrli.q" => (Psrlq, ScalarCount, "qqi"),
        "sse2.psrai.w" => (Psraw, ScalarCount, "wwi"),
        "sse2.psrai.d" => (Psrad, ScalarCount, "ddi"),
        "sse2.maskmov.dqu" => (Maskmovdqu, Effect, "-bbp"),
        "sse2.clflush" => (Clflush, Effect, "-p"),
        "sse2.lfence" => (Lfence, Effect, "-"),
        "sse2.mfence" => (Mfence, Effect, "-"),
        "sse2.pause" => (Pause, Effect, "-"),
        _ => return None,
    })
}

fn letter_type(letter: u8) -> Type {
    match letter {
        b'b' => sse::ints(8),
        b'w' => sse::ints(16),
        b'd' => sse::ints(32),
        b'q' => sse::ints(64),
        b'f' => Type::vector(Type::FLOAT, 4),
        b'g' => Type::vector(Type::DOUBLE, 2),
        b'i' => Type::I32,
        b'l' => Type::I64,
        b'p' => Type::PTR,
        b'#' => Type::I8,
        _ => Type::VOID,
    }
}

fn has_types(r: &Rewriter, letters: &str, result: Type, args: &[Value]) -> bool {
    let types = [result].into_iter().chain(args.iter().map(|&arg| r.ty(arg)));
    r.rules.is_legal_type(result) && types.eq(letters.bytes().map(letter_type))
}

/// `name` is what follows `llvm.x86.`. `None` if there is no such intrinsic with these operands.
pub fn x86_intrinsic(r: &mut Rewriter, name: &str, ty: Type, args: &[Value]) -> Option<Value> {
    let Some((op, kind, letters)) = look_up(name) else { return ordered_comparison(r, name, ty, args) };
    if !has_types(r, letters, ty, args) {
        return None;
    }
    let mut args = Values::from_slice(args);
    if letters.ends_with('#') {
        // The predicates beyond these need AVX.
        args[2] = r.m.int(Type::I32, r.m.as_int(args[2]).filter(|&predicate| predicate < 8)?);
    }
    Some(match kind {
        Kind::Plain => sse::machine(r, op, ty, &args),
        Kind::Effect => sse::effect(r, op, ty, &args),
        Kind::LowLane => {
            let lane = sse::machine(r, op, ty, &args[args.len() - 1..]);
            sse::binary(r, MergeSs, args[0], lane)
        }
        Kind::ScalarCount => match r.m.as_int(args[1]) {
            Some(count) => sse::immediate(r, op, args[0], count.min(64) as u32),
            None => {
                let count = lanes::in_low_lane(r, args[1], ty);
                sse::binary(r, op, args[0], count)
            }
        },
    })
}

/// `comieq.ss`, `ucomilt.sd` and the like: a comparison of the lowest lanes.
fn ordered_comparison(r: &mut Rewriter, name: &str, ty: Type, args: &[Value]) -> Option<Value> {
    let (letters, name) = match name.strip_prefix("sse.") {
        Some(name) => ("iff", name.strip_suffix(".ss")?),
        None => ("igg", name.strip_prefix("sse2.")?.strip_suffix(".sd")?),
    };
    let predicate = match name.strip_prefix('u').unwrap_or(name).strip_prefix("comi")? {
        "eq" => FloatPredicate::Oeq,
        "neq" => FloatPredicate::Une,
        "lt" => FloatPredicate::Olt,
        "le" => FloatPredicate::Ole,
        "gt" => FloatPredicate::Ogt,
        "ge" => FloatPredicate::Oge,
        _ => return None,
    };
    has_types(r, letters, ty, args).then(|| {
        let [a, b] = [0, 1].map(|index| r.extract_element(args[index], 0));
        let holds = r.fcmp(predicate, a, b);
        r.resize_unsigned(holds, ty)
    })
}
