//! Accepts the plainest instructions at a glance. They are most of any function, and the general rules would spend far
//! longer on gathering their operands than on judging them. All that is accepted here, those rules accept too.

use super::Verifier;
use super::dominance::Dominance;
use crate::*;

/// A scalar that every rule allows wherever it allows any.
#[inline(always)]
fn is_common(ty: Type) -> bool {
    ty == Type::PTR || ty.is_int()
}

/// The type of an operand that needs no check of its own, or else `void`.
#[inline(always)]
fn use_of(value: Value, f: &Function, user: Inst, dominance: &mut Dominance) -> Type {
    match value.kind() {
        ValueKind::Inst(definition) if f[definition].op != Op::Alias => {
            dominance.note_use(definition, user);
            f[definition].ty
        }
        ValueKind::SmallInt(ty, _) => ty,
        _ if value == Value::NULL => Type::PTR,
        _ => Type::VOID,
    }
}

impl Verifier {
    /// If this accepts an instruction, it has noted its uses. Otherwise it may have noted some.
    #[inline(always)]
    pub(super) fn is_routine(&mut self, m: &Module, f: &Function, inst: Inst) -> bool {
        use Op::*;
        let data @ &InstData { op, ty, .. } = &f[inst];
        let mut type_of = |value: Value| use_of(value, f, inst, &mut self.dominance);
        let fits = match (op, f.operands(inst)) {
            (Load, &[pointer]) => type_of(pointer) == Type::PTR && is_common(ty) && data.is_plain_access(),
            (Store, &[pointer, value]) => {
                type_of(pointer) == Type::PTR && is_common(type_of(value)) && data.is_plain_access() && ty == Type::VOID
            }
            (Jump, []) => ty == Type::VOID,
            (Branch, &[condition]) => type_of(condition) == Type::I1 && ty == Type::VOID,
            (ICmp(_), &[a, b]) => {
                let compared = type_of(a);
                is_common(compared) && type_of(b) == compared && ty == Type::I1
            }
            (Add | Sub | Mul | Shl | LShr | AShr | And | Or | Xor, &[a, b]) => {
                ty.is_int() && type_of(a) == ty && type_of(b) == ty
            }
            (ZExt | SExt, &[from]) => type_of(from).int_bits().zip(ty.int_bits()).is_some_and(|(from, to)| from < to),
            (Alloca(_), &[count]) => is_common(data.element_type()) && type_of(count).is_int() && ty == Type::PTR,
            (Gep, &[base, index]) if is_common(data.element_type()) => {
                type_of(base) == Type::PTR && type_of(index).is_int() && ty == Type::PTR
            }
            (Gep, &[base, index, field]) if let ValueKind::SmallInt(Type::I32, field) = field.kind() => {
                let has_field = m.types.field(data.element_type(), field as usize).is_some();
                let is_accepted = has_field && self.values.extent(data.element_type()).is_some();
                is_accepted && type_of(base) == Type::PTR && type_of(index).is_int() && ty == Type::PTR
            }
            (Intrinsic(self::Intrinsic::LifetimeStart | self::Intrinsic::LifetimeEnd), &[pointer]) => {
                type_of(pointer) == Type::PTR && self.calls.last_marker == Some((data.signature(), data.flags, ty))
            }
            _ => false,
        };
        fits && self.metadata.fits_anything(data.attachments)
    }
}
