//! The bytes of a constant. Whatever depends on an address is left as a [`Fixup`].

use num_bigint::BigUint;

use super::*;

/// `plus - minus + offset`: all that a linker can compute.
#[derive(Clone, Copy)]
pub struct Sum {
    pub plus: Option<Referent>,
    pub minus: Option<Referent>,
    pub offset: i64,
}

pub struct Fixup {
    pub at: Location,
    pub bytes: u8,
    pub sum: Sum,
    pub place: Place,
}

impl Sum {
    /// A scalar constant of at most 64 bits. The reader limits how deeply expressions nest.
    pub fn of(m: &Module, value: Value) -> Option<Sum> {
        let number = |offset| Sum { plus: None, minus: None, offset };
        if let Some(referent) = Referent::of(m, value) {
            return Some(Sum { plus: Some(referent), ..number(0) });
        }
        let bits = Some(m.types.bits(m.constant_type(value))).filter(|bits| (1..=64).contains(bits))?;
        let Some(ConstantKind::Expression(expression)) = m.constant_kind(value) else {
            let is_zero = m.is_zero(value) || m.is_undefined(value);
            let known = m.as_int(value).or(m.as_float(value).map(|bits| bits as u64)).or(is_zero.then_some(0))?;
            return Some(number(known as i64));
        };
        let operand = |position: usize| Sum::of(m, expression.operands[position]);
        let sum = match expression.op {
            Op::Gep => operand(0)?.add(number(m.gep_offset(expression.source, &expression.operands[1..])?))?,
            Op::Add => operand(0)?.add(operand(1)?)?,
            Op::Sub => operand(0)?.add(operand(1)?.negated())?,
            Op::Xor => number(operand(0)?.as_number()? ^ operand(1)?.as_number()?),
            Op::Trunc | Op::PtrToInt | Op::PtrToAddr | Op::IntToPtr | Op::Bitcast | Op::AddrSpaceCast => operand(0)?,
            _ => return None,
        };
        Some(sum.as_number().map_or(sum, |known| number(known & low_mask(bits) as i64)))
    }

    fn as_number(self) -> Option<i64> {
        (self.plus == self.minus).then_some(self.offset)
    }

    fn negated(self) -> Sum {
        Sum { plus: self.minus, minus: self.plus, offset: self.offset.wrapping_neg() }
    }

    fn add(self, other: Sum) -> Option<Sum> {
        let either = |a: Option<Referent>, b: Option<Referent>| (a.is_none() || b.is_none()).then(|| a.or(b));
        let (plus, minus) = (either(self.plus, other.plus)?, either(self.minus, other.minus)?);
        Some(Sum { plus, minus, offset: self.offset.wrapping_add(other.offset) })
    }
}

/// Whether a constant holds an address. The reader limits how deeply constants nest.
pub fn has_address(m: &Module, value: Value) -> bool {
    match m.constant_kind(value) {
        Some(ConstantKind::Aggregate(members)) => members.iter().any(|&member| has_address(m, member)),
        Some(ConstantKind::Expression(expression)) => {
            expression.operands.iter().any(|&operand| has_address(m, operand))
        }
        _ => Referent::of(m, value).is_some(),
    }
}

/// Writes a constant over zeros.
pub fn write(object: &mut Object, at: Location, value: Value, place: Place) -> Result<()> {
    let m = object.m;
    let ty = m.constant_type(value);
    let size = m.types.store_size(ty) as usize;
    if let Some(number) = m.as_int(value) {
        object.write(at, &number.to_le_bytes()[..size]);
        return Ok(());
    }
    match m.constant_kind(value) {
        Some(ConstantKind::Zero | ConstantKind::Undef | ConstantKind::Poison) => {}
        Some(ConstantKind::Float(bits)) => object.write(at, &bits.to_le_bytes()[..size]),
        Some(ConstantKind::WideInt(number)) => object.write(at, &number.to_bytes_le()),
        Some(ConstantKind::Bytes(bytes)) => object.write(at, bytes),
        Some(ConstantKind::Aggregate(members)) => return write_members(object, at, ty, members, place),
        _ => match Sum::of(m, value) {
            Some(sum) if sum.as_number().is_some() => object.write(at, &sum.offset.to_le_bytes()[..size]),
            Some(sum) => object.fixups.push(Fixup { at, bytes: size as u8, sum, place }),
            None => fail!(place, "an object file cannot hold this constant expression"),
        },
    }
    Ok(())
}

fn write_members(object: &mut Object, at: Location, ty: Type, members: &[Value], place: Place) -> Result<()> {
    let m = object.m;
    let lane_bits = m.types.bits(ty.scalar());
    if ty.is_vector() && !lane_bits.is_multiple_of(8) {
        let mut packed = BigUint::ZERO;
        for &lane in members.iter().rev() {
            let Some(bits) = m.as_big_int(lane).or(m.is_undefined(lane).then_some(BigUint::ZERO)) else {
                fail!(place, "an object file cannot hold this constant expression");
            };
            packed = packed << lane_bits | bits;
        }
        object.write(at, &packed.to_bytes_le());
        return Ok(());
    }
    let fields = m.types.field_offsets(ty);
    let stride =
        if ty.is_vector() { u64::from(lane_bits / 8) } else { m.types.member(ty, 0).map_or(0, |ty| m.types.size(ty)) };
    for (index, &member) in members.iter().enumerate() {
        write(object, at.plus(fields.get(index).copied().unwrap_or(index as u64 * stride)), member, place)?;
    }
    Ok(())
}
