//! Widening: an induction variable that is extended to index memory is kept at the width of a pointer all along.
//!
//! That is right because its step does not wrap. The narrow variable becomes a truncation of the wide one, and
//! extensions and comparisons of it are rewritten so that the truncation is seldom needed.

use landfall_ir::*;
use smallvec::SmallVec;

use super::nest::Shape;
use super::order::Sign;

/// The most operations between a variable and an extension.
const MAX_DEPTH: u32 = 3;
/// Each variable costs a walk over the loop.
const MAX_VARIABLES: usize = 8;

/// `phi = phi + step`, where the step is invariant.
struct Variable {
    phi: Inst,
    next: Inst,
    step: Value,
    /// Both extensions of the phi and of the sum agree.
    is_non_negative: bool,
}

struct Widening<'a> {
    m: &'a Module,
    shape: &'a Shape<'a>,
    narrow: Variable,
    sign: Sign,
    ty: Type,
    phi: Value,
    next: Value,
}

pub fn widen(m: &Module, f: &mut Function, shape: &Shape, is_non_negative: impl Fn(Inst) -> bool) -> bool {
    let (ty, Some(latch)) = (m.types.index_type(Type::PTR), shape.latch) else { return false };
    let as_variable = |phi: Inst| {
        let next = f.defined_by(f.phi_value(phi, latch), Op::Add)?;
        let [a, b] = f.first_args(next);
        let step = if a == phi.into() { b } else { Some(a).filter(|_| b == phi.into())? };
        let is_narrow = f[phi].ty.word_bits().is_some_and(|bits| bits >= 8 && Some(bits) < ty.word_bits());
        (is_narrow && shape.is_invariant(f, step)).then(|| Variable {
            phi,
            next,
            step,
            is_non_negative: is_non_negative(phi),
        })
    };
    let variables: SmallVec<[Variable; 4]> = f.phis(shape.header).filter_map(as_variable).take(MAX_VARIABLES).collect();
    let mut changed = false;
    for narrow in variables {
        let serves = |inst: Inst, sign: Sign| {
            f[inst].ty == ty && narrow.can_widen(f, sign) && narrow.extension_sign(f, shape, inst, sign).is_some()
        };
        let mut extensions = shape.insts(f).filter(|&inst| matches!(f[inst].op, Op::SExt | Op::ZExt));
        let sign =
            extensions.find_map(|inst| [Sign::Signed, Sign::Unsigned].into_iter().find(|&sign| serves(inst, sign)));
        drop(extensions);
        if let Some(sign) = sign {
            Widening::begin(m, f, shape, narrow, sign, ty).finish(f);
            changed = true;
        }
    }
    changed
}

impl Variable {
    fn can_widen(&self, f: &Function, sign: Sign) -> bool {
        f[self.next].flags.contains(sign.flag())
    }

    fn is_itself(&self, value: Value) -> bool {
        value == self.phi.into() || value == self.next.into()
    }

    /// The sign with which an extension can be pushed down to the variable, if that is widened with `widened`.
    fn extension_sign(&self, f: &Function, shape: &Shape, extension: Inst, widened: Sign) -> Option<Sign> {
        let signs: &[Sign] = match f[extension].op {
            Op::SExt => &[Sign::Signed],
            Op::ZExt if f[extension].flags.contains(Flags::NNEG) => &[Sign::Signed, Sign::Unsigned],
            Op::ZExt => &[Sign::Unsigned],
            _ => &[],
        };
        let fits = |&sign: &Sign| {
            (sign == widened || self.is_non_negative) && self.leads_to(f, shape, f.arg(extension, 0), sign, MAX_DEPTH)
        };
        signs.iter().copied().find(fits)
    }

    /// Whether a value comes from the variable and invariants, by operations that do not wrap.
    fn leads_to(&self, f: &Function, shape: &Shape, value: Value, sign: Sign, depth: u32) -> bool {
        if self.is_itself(value) {
            return true;
        }
        let Some(inst) = value.inst().filter(|_| depth > 0 && !shape.is_invariant(f, value)) else { return false };
        matches!(f[inst].op, Op::Add | Op::Sub | Op::Mul | Op::Shl)
            && f[inst].flags.contains(sign.flag())
            && f.args(inst).any(|operand| !shape.is_invariant(f, operand))
            && f.args(inst)
                .all(|operand| shape.is_invariant(f, operand) || self.leads_to(f, shape, operand, sign, depth - 1))
    }
}

/// An invariant, extended in the preheader.
fn extend(m: &Module, f: &mut Function, shape: &Shape, value: Value, sign: Sign, ty: Type) -> Value {
    let data = InstData::new(sign.extension(), ty);
    eval::fold(m, &data, &[value]).unwrap_or_else(|| shape.before(m, f).insert(data, &[value]).into())
}

impl<'a> Widening<'a> {
    fn begin(
        m: &'a Module,
        f: &mut Function,
        shape: &'a Shape,
        narrow: Variable,
        sign: Sign,
        ty: Type,
    ) -> Widening<'a> {
        let [start, step] =
            [f.phi_value(narrow.phi, shape.preheader), narrow.step].map(|value| extend(m, f, shape, value, sign, ty));
        let phi = f.add_phi(shape.header, ty, &[shape.preheader], &[start]);
        let flags = if narrow.is_non_negative || sign == Sign::Unsigned { Flags::NUW | Flags::NSW } else { Flags::NSW };
        let next = Builder::before(m, f, narrow.next).flagged(Op::Add, flags, phi.into(), step);
        f.add_phi_entry(phi, shape.latches[0], next);
        Widening { m, shape, narrow, sign, ty, phi: phi.into(), next }
    }

    fn finish(self, f: &mut Function) {
        let (m, shape) = (self.m, self.shape);
        for &block in shape.blocks {
            let mut cursor = Cursor::new(f, block);
            while let Some(inst) = cursor.next(f) {
                if let Op::ICmp(predicate) = f[inst].op {
                    self.widen_comparison(f, inst, predicate);
                } else if f[inst].ty == self.ty
                    && let Some(sign) = self.narrow.extension_sign(f, shape, inst, self.sign)
                {
                    let wide = self.build(f, f.arg(inst, 0), sign, inst);
                    f.replace(inst, wide);
                }
            }
        }
        let Variable { phi, next, .. } = self.narrow;
        let truncation = InstData::new(Op::Trunc, f[phi].ty).with_flags(self.sign.flag());
        f.rewrite(next, truncation, &[self.next]);
        let point = f.insertion_point(shape.header).expect("a block that is jumped to is not a pad");
        let narrowed = Builder::before(m, f, point).insert(truncation, &[self.phi]);
        f.replace(phi, narrowed.into());
    }

    /// The extension of a value that [leads to](Variable::leads_to) the variable, or of an invariant.
    fn build(&self, f: &mut Function, value: Value, sign: Sign, before: Inst) -> Value {
        match value.inst() {
            Some(inst) if inst == self.narrow.phi => self.phi,
            Some(inst) if inst == self.narrow.next => self.next,
            Some(inst) if !self.shape.is_invariant(f, value) => {
                let (op, [a, b]) = (f[inst].op, f.first_args(inst).map(|operand| self.build(f, operand, sign, before)));
                Builder::before(self.m, f, before).flagged(op, sign.flag(), a, b)
            }
            _ => extend(self.m, f, self.shape, value, sign, self.ty),
        }
    }

    fn widen_comparison(&self, f: &mut Function, compare: Inst, predicate: IntPredicate) {
        let sides: [Value; 2] = f.first_args(compare);
        let is_between = |[a, b]: [Value; 2]| self.narrow.is_itself(a) && self.shape.is_invariant(f, b);
        // Sign extension keeps both orders.
        let sign = match Sign::of(predicate) {
            Sign::Signed if self.sign == Sign::Unsigned && !self.narrow.is_non_negative => return,
            Sign::Unsigned if self.narrow.is_non_negative && !predicate.is_equality() => Sign::Unsigned,
            Sign::Unsigned => self.sign,
            Sign::Signed => Sign::Signed,
        };
        if is_between(sides) || is_between([sides[1], sides[0]]) {
            let wide = sides.map(|side| self.build(f, side, sign, compare));
            f.rewrite(compare, InstData::new(f[compare].op, Type::I1), &wide);
        }
    }
}
