//! Rules for floating-point arithmetic. All give exactly the same number, whatever the fast-math flags allow.

use landfall_ir::*;

use super::Rewriter;

fn number(r: &Rewriter, value: Value) -> Option<f64> {
    let bits = r.m.as_float(value)?;
    match r.ty(value) {
        Type::FLOAT => Some(f32::from_bits(bits as u32).into()),
        Type::DOUBLE => Some(f64::from_bits(bits as u64)),
        _ => None,
    }
}

pub(super) fn simplify(r: &mut Rewriter, inst: Inst) -> Option<Value> {
    let (data, a) = (r.f[inst], r.f.arg(inst, 0));
    if data.op == Op::FNeg {
        return r.parts(a, Op::FNeg).map(|[x]| x);
    }
    let b = r.f.arg(inst, 1);
    let with = |op| InstData::new(op, data.ty).with_flags(data.flags);
    match (data.op, number(r, b)) {
        (Op::FMul | Op::FDiv, Some(1.0)) => Some(a),
        (Op::FAdd | Op::FSub, Some(zero @ 0.0)) => (zero.is_sign_negative() == (data.op == Op::FAdd)).then_some(a),
        (Op::FDiv, Some(divisor)) => {
            // The reciprocal of a power of two is exact, if it is a normal number.
            let (reciprocal, is_power) = (1.0 / divisor, divisor.is_normal() && divisor.to_bits() << 12 == 0);
            let bits = match data.ty {
                Type::FLOAT => {
                    Some(reciprocal as f32).filter(|single| single.is_normal()).map(|single| single.to_bits().into())
                }
                _ => reciprocal.is_normal().then(|| reciprocal.to_bits().into()),
            };
            bits.filter(|_| is_power).map(|bits| r.build(with(Op::FMul), &[a, r.m.float(data.ty, bits)]))
        }
        (Op::FAdd | Op::FSub, None) => {
            let [y] = r.parts(b, Op::FNeg)?;
            Some(r.build(with(if data.op == Op::FAdd { Op::FSub } else { Op::FAdd }), &[a, y]))
        }
        (Op::FCmp(_), _) => {
            let [x] = r.parts(a, Op::FpExt)?;
            let exact = number(r, b).filter(|&wide| r.ty(x) == Type::FLOAT && f64::from(wide as f32) == wide);
            let constant = exact.map(|wide| r.m.float(Type::FLOAT, (wide as f32).to_bits().into()));
            let y = constant.or_else(|| r.parts(b, Op::FpExt).map(|[y]| y).filter(|&y| r.ty(y) == r.ty(x)))?;
            Some(r.build(data, &[x, y]))
        }
        _ => None,
    }
}
