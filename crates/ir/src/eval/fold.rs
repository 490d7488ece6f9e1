//! Constant folding: the evaluator on a module's constants, and what is known of addresses before they are linked.

use smallvec::SmallVec;

use super::constants::{is_small, symbolic};
use super::{Datum, Operation, evaluate, float, word};
use crate::*;

/// A constant that may replace an instruction with these operands.
///
/// `None` if an operand is not a constant, the operation is not pure, its behaviour is undefined, or its result depends
/// on the linker or on the target's mathematical library.
pub fn fold(m: &Module, data: &InstData, operands: &[Value]) -> Option<Value> {
    let (op, ty) = (data.op, data.ty);
    if operands.is_empty() || !operands.iter().all(|operand| operand.is_constant()) || !is_foldable(op) {
        return None;
    }
    let mut operation = Operation::new(data, operands.iter().map(|&operand| m.constant_type(operand)));
    if op.is_int_binary() {
        // Any number may stand for the poison of an overflow, and the one that wraps is what its author saw at -O0.
        operation.flags.remove(Flags::NSW | Flags::NUW);
    }
    match (op, operands) {
        (Op::ExtractValue, [aggregate, indices @ ..]) => {
            return indices.iter().try_fold(*aggregate, |outer, &index| m.member(outer, m.as_int(index)?));
        }
        (Op::Select, &[Value::TRUE, chosen, _] | &[Value::FALSE, _, chosen]) => return Some(chosen),
        // Either arm will do, and the one that is not poison is the more useful.
        (Op::Select, &[condition, a, b]) if m.constant_kind(condition) == Some(&ConstantKind::Undef) => {
            return Some(if m.is_undefined(a) { b } else { a });
        }
        (Op::Freeze, &[value]) if value.global().is_some() => return Some(value),
        (Op::Gep, _) => return element_address(m, data, operands),
        _ => {}
    }
    if let Some(folded) = fold_addresses(m, &operation, operands) {
        return Some(folded);
    }
    let plain = |&operand: &Value| is_small(&m.types, m.constant_type(operand)).then(|| symbolic(m, operand))?;
    let mut inputs = operands.iter().map(plain).collect::<Option<SmallVec<[Datum; 3]>>>()?;
    let is_symbolic = |input: &Datum| input.find_scalar(&|scalar| matches!(scalar, Datum::Symbolic(_))).is_some();
    // An expression may be poison, and a condition that is one is not known.
    if !is_small(&m.types, ty) || (matches!(op, Op::Freeze | Op::Select) && is_symbolic(&inputs[0])) {
        return None;
    }
    for (position, (input, &operand)) in inputs.iter_mut().zip(operands).enumerate() {
        if !keeps_undef(op, position) && input.find_scalar(&|scalar| *scalar == Datum::Undef).is_some() {
            let mut zero = |ty, a: &Datum| if *a == Datum::Undef { Datum::zero(&m.types, ty) } else { a.clone() };
            *input = input.map_scalars(&m.types, m.constant_type(operand), &mut zero);
        }
    }
    evaluate(&m.types, &operation, &inputs).ok()?.to_constant(m, ty)
}

#[rustfmt::skip]
fn is_foldable(op: Op) -> bool {
    use Op::*;
    match op {
        Intrinsic(self::Intrinsic::IsConstant | self::Intrinsic::ObjectSize | self::Intrinsic::EhTypeIdFor) => false,
        Intrinsic(intrinsic) => intrinsic.effects().is_pure() && !float::is_approximate(op),
        ICmp(_) | FCmp(_) | FNeg | Select | Freeze | Gep | ExtractValue | InsertValue | ExtractElement | InsertElement
            | ShuffleVector => true,
        _ => op.is_int_binary() || op.is_float_binary() || op.is_cast(),
    }
}

/// Whether the evaluator's result for an `undef` operand is exact. Elsewhere it may stand for more values than the
/// instruction can give, so folding chooses zero for the operand instead.
fn keeps_undef(op: Op, position: usize) -> bool {
    match op {
        Op::Add | Op::Sub | Op::Xor | Op::Trunc | Op::Bitcast | Op::FNeg | Op::InsertValue | Op::ShuffleVector => true,
        Op::Select => position > 0,
        Op::ExtractElement => position < 1,
        Op::InsertElement => position < 2,
        _ => false,
    }
}

fn element_address(m: &Module, data: &InstData, operands: &[Value]) -> Option<Value> {
    if operands.iter().any(|&operand| m.is_poison(operand)) {
        return Some(m.poison(data.ty));
    }
    if !data.ty.is_pointer() || data.element_type().is_scalable() {
        return None;
    }
    let (base, start) = m.split_constant_offset(operands[0]);
    let offset = start.wrapping_add(m.gep_offset(data.element_type(), &operands[1..])?);
    // Without flags, each address has one spelling.
    let offset = sign_extend(offset as u64, m.types.bits(data.ty));
    Some(if m.is_undefined(base) { base } else { m.offset_constant(base, offset, Flags::empty()) })
}

/// A constant pointer, or the same as an integer.
#[derive(Clone, Copy)]
struct Address {
    /// `None` for an absolute address.
    base: Option<Global>,
    offset: u64,
}

impl Address {
    fn of(m: &Module, value: Value) -> Option<Address> {
        let ty = m.constant_type(value);
        let operand = |value, op| match m.constant_kind(value) {
            Some(ConstantKind::Expression(expression)) if expression.op == op => Some(expression.operands[0]),
            _ => None,
        };
        if ty.is_int() {
            let Some(pointer) = operand(value, Op::PtrToInt) else {
                return m.as_int(value).map(|offset| Address { base: None, offset });
            };
            return Address::of(m, pointer).filter(|_| m.types.bits(m.constant_type(pointer)) == m.types.bits(ty));
        }
        if ty != Type::PTR {
            return None;
        }
        let (root, offset) = m.split_constant_offset(value);
        let (base, start) = match root.global() {
            Some(global) if m[global].thread_local.is_some() => return None,
            Some(global) => (Some(global), 0),
            None if root == Value::NULL => (None, 0),
            None => (None, m.as_int(operand(root, Op::IntToPtr)?)?),
        };
        Some(Address { base, offset: start.wrapping_add(offset as u64) & low_mask(m.types.bits(ty)) })
    }

    /// Whether this lies in its global, or with `or_at_end` just past it.
    fn is_inside(self, m: &Module, or_at_end: bool) -> bool {
        let size = match self.base.map(|global| &m[global].kind) {
            Some(GlobalKind::Variable(variable)) => m.types.size(variable.ty),
            Some(GlobalKind::Function(_)) => 1,
            _ => return false,
        };
        self.offset < size || (or_at_end && self.offset == size)
    }

    fn is_nonnull(self, m: &Module) -> bool {
        self.is_inside(m, true) && self.base.is_some_and(|global| m[global].linkage != Linkage::ExternWeak)
    }

    /// Whether no other global can have this address.
    fn is_unique(self, m: &Module) -> bool {
        let distinct =
            |data: &GlobalData| !data.linkage.is_interposable() && data.unnamed_addr != Some(UnnamedAddr::Global);
        self.is_inside(m, false) && self.base.is_some_and(|global| distinct(&m[global]))
    }
}

/// Casts, differences and comparisons of addresses.
fn fold_addresses(m: &Module, operation: &Operation, operands: &[Value]) -> Option<Value> {
    let (ty, from) = (operation.result, operation.operands[0]);
    let expression = |op| {
        let cast =
            Expression { op, flags: Flags::empty(), source: Type::VOID, in_range: None, operands: operands.into() };
        m.constant(ty, ConstantKind::Expression(Box::new(cast)))
    };
    let is_expression = |&operand: &Value| m.as_int(operand).is_none();
    match operation.op {
        Op::IntToPtr if ty == Type::PTR => {
            let address = m.as_int(operands[0])? & low_mask(m.types.bits(ty));
            Some(if address == 0 { Value::NULL } else { expression(Op::IntToPtr) })
        }
        Op::PtrToInt | Op::PtrToAddr => match Address::of(m, operands[0])? {
            Address { base: None, offset } => Some(m.int(ty, offset)),
            _ => (operation.op == Op::PtrToInt && m.types.bits(ty) == m.types.bits(from))
                .then(|| expression(Op::PtrToInt)),
        },
        Op::Sub if operands.iter().any(is_expression) => {
            let (a, b) = (Address::of(m, operands[0])?, Address::of(m, operands[1])?);
            (a.base == b.base).then(|| m.int(ty, a.offset.wrapping_sub(b.offset)))
        }
        Op::ICmp(predicate) if operands.iter().any(is_expression) => {
            let (a, b) = (Address::of(m, operands[0])?, Address::of(m, operands[1])?);
            compare_addresses(m, predicate, m.types.bits(from), a, b).map(Value::bool)
        }
        _ => None,
    }
}

fn compare_addresses(m: &Module, predicate: IntPredicate, bits: u32, a: Address, b: Address) -> Option<bool> {
    let is_null = |address: Address| address.base.is_none() && address.offset == 0;
    let ordered_as = |a, b| Some(word::compare(predicate, bits, a, b));
    if a.base == b.base {
        // No object wraps around the address space, but one may straddle its middle.
        let same_order = !predicate.is_signed() && a.is_inside(m, true) && b.is_inside(m, true);
        let known = a.base.is_none() || predicate.is_equality() || a.offset == b.offset || same_order;
        ordered_as(a.offset, b.offset).filter(|_| known)
    } else if predicate.is_signed() {
        None
    } else if is_null(a) && b.is_nonnull(m) {
        ordered_as(0, 1)
    } else if is_null(b) && a.is_nonnull(m) {
        ordered_as(1, 0)
    } else {
        ordered_as(0, 1).filter(|_| predicate.is_equality() && a.is_unique(m) && b.is_unique(m))
    }
}
