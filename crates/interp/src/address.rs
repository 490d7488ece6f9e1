//! The operations that need to know about objects, though they touch none: `getelementptr` and the casts of pointers.

use landfall_ir::eval::{self, Datum, Operation, Pointer};
use landfall_ir::*;

use crate::Stop;
use crate::memory::provenance::{self, NONE};
use crate::memory::{Kind, Memory};
use crate::stop::Result;

/// Any operation that is pure, in an instruction or in a constant. `operands` are what `data` were worked out from.
pub fn evaluate(
    memory: &mut Memory,
    operation: &Operation,
    source: Type,
    operands: impl Iterator<Item = (Value, Type)> + Clone,
    data: &[Datum],
) -> Result<Datum> {
    let (types, result) = (&memory.m.types, operation.result);
    Ok(match operation.op {
        Op::Gep => {
            let lane = |lane| element_address(memory, operation, source, operands.clone(), data, lane);
            if result.is_vector() { (0..result.lanes() as usize).map(lane).collect() } else { lane(0) }
        }
        op @ (Op::PtrToInt | Op::PtrToAddr | Op::IntToPtr | Op::AddrSpaceCast) => {
            let bits = types.bits(result.scalar());
            data[0].map_scalars(types, result, &mut |_, scalar| match *scalar {
                Datum::Pointer(pointer) if op == Op::AddrSpaceCast => {
                    Datum::Pointer(Pointer { address: pointer.address & low_mask(bits), ..pointer })
                }
                Datum::Pointer(pointer) => {
                    if op == Op::PtrToInt {
                        memory.expose(pointer.provenance);
                    }
                    Datum::int(bits, pointer.address)
                }
                Datum::Int(_) | Datum::Wide(_) => {
                    Datum::Pointer(provenance::from_integer(low_word(scalar) & low_mask(bits)))
                }
                Datum::Partial(_) => Datum::Undef,
                _ => scalar.clone(),
            })
        }
        op => eval::evaluate(types, operation, data).map_err(|fault| {
            let name = if let Op::Intrinsic(intrinsic) = op { intrinsic.name() } else { op.mnemonic() };
            data.iter().fold(Stop::of_fault(fault, name), Stop::blaming)
        })?,
    })
}

fn low_word(integer: &Datum) -> u64 {
    if let Datum::Wide(wide) = integer { wide.iter_u64_digits().next().unwrap_or(0) } else { integer.word() }
}

fn element_address(
    memory: &Memory,
    operation: &Operation,
    source: Type,
    operands: impl Iterator<Item = (Value, Type)> + Clone,
    data: &[Datum],
    lane: usize,
) -> Datum {
    let scalars = data.iter().map(|datum| datum.lane(lane));
    if let Some(poison) = scalars.clone().find(|scalar| matches!(scalar, Datum::Poison(_))) {
        return poison.clone();
    }
    let (&Datum::Pointer(base), true) = (data[0].lane(lane), scalars.clone().all(Datum::is_known_scalar)) else {
        return Datum::Undef;
    };
    let bits = memory.m.types.bits(operation.result.scalar());
    let (signed_range, unsigned_range) = (-(1i128 << (bits - 1))..1 << (bits - 1), 0..1i128 << bits);
    let steps = memory.m.gep_steps(source, operands.clone().skip(1).map(|(value, _)| value));
    let (mut address, mut total) = (base.address, 0i128);
    for (step, (index, (_, ty))) in steps.zip(scalars.zip(operands).skip(1)) {
        let (index, stride) = match step {
            GepStep::Offset(offset) => (offset, 1),
            GepStep::Scaled { stride, .. } => {
                (sign_extend(low_word(index), memory.m.types.bits(ty.scalar()).min(64)), stride)
            }
        };
        let offset = i128::from(index) * i128::from(stride);
        let unsigned_offset = i128::from(index as u64 & low_mask(bits)).saturating_mul(stride.into());
        total = total.saturating_add(offset);
        let next = address.wrapping_add(offset as u64) & low_mask(bits);
        let fits_signed = signed_range.contains(&offset)
            && signed_range.contains(&total)
            && unsigned_range.contains(&(i128::from(address) + offset));
        let holds = (fits_signed || !operation.flags.contains(Flags::NUSW))
            && (!operation.flags.contains(Flags::NUW)
                || unsigned_range.contains(&unsigned_offset.saturating_add(address.into())))
            && (!operation.flags.contains(Flags::INBOUNDS)
                || offset == 0
                || stays_in_bounds(memory, base, [address, next]));
        if !holds {
            return Datum::POISON;
        }
        address = next;
    }
    Datum::Pointer(Pointer { address, ..base })
}

/// The bounds of an object that is dead, or external, or known only by an integer, are taken on trust.
fn stays_in_bounds(memory: &Memory, base: Pointer, addresses: [u64; 2]) -> bool {
    match memory.object(base) {
        Some(object) if !memory.is_wild(base) && !matches!(object.kind, Kind::External(_)) => {
            addresses.iter().all(|address| address.wrapping_sub(object.address) <= object.bytes.len() as u64)
        }
        _ => memory.provenances.node(base.provenance).root != NONE,
    }
}
