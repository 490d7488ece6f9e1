//! Sends each intrinsic to its rule, and lowers those that are hints or about addresses.

use landfall_ir::*;
use landfall_x86::mir::Op as MachineOp;

use super::rewriter::{Operation, Rewriter, TypeList};
use super::{constants, integer, math, variadic, vector};

pub fn lower(r: &mut Rewriter, intrinsic: Intrinsic, operation: &Operation) -> Result<Value> {
    use Intrinsic::*;
    let (m, ty, args) = (r.m, operation.ty, &operation.args[..]);
    Ok(match intrinsic {
        Expect | ExpectWithProbability | LaunderInvariantGroup | StripInvariantGroup | Annotation | PtrAnnotation => {
            args[0]
        }
        InvariantEnd | DoNothing | SideEffect | FakeUse | VarAnnotation | ClearCache => Value::NONE,
        InvariantStart => Value::NULL,
        WidenableCondition => Value::TRUE,
        IsConstant => Value::bool(constants::is_number(m, args[0])),
        ObjectSize => m.signed_int(ty, if args[1] == Value::TRUE { 0 } else { -1 }),
        MemCpy | MemCpyInline | MemMove | MemSet | MemSetInline => {
            let mut args = operation.args.clone();
            args[2] = r.resize_unsigned(args[2], r.rules.word);
            r.insert(operation.data, &args).into()
        }
        PtrMask => {
            let integer = r.ty(args[1]);
            let address = r.cast(Op::PtrToInt, args[0], integer);
            let masked = r.binary(Op::And, address, args[1]);
            r.cast(Op::IntToPtr, masked, ty)
        }
        LoadRelative => {
            let entry = r.gep(Flags::empty(), Type::I8, args[0], args[1]);
            let distance = r.load(Type::I32, entry, Align::ONE);
            r.gep(Flags::empty(), Type::I8, args[0], distance)
        }
        VaCopy => {
            variadic::copy_list(r, args[0], args[1]);
            Value::NONE
        }
        Deoptimize => {
            deoptimize(r, operation, 0);
            r.intrinsic(Trap, Type::VOID, &[]);
            if ty == Type::VOID { Value::NONE } else { m.poison(ty) }
        }
        GetRounding => {
            // The two bits of the x87 control word pick from a table of C's numbers.
            let (slot, align) = r.slot(Type::I16);
            vector::effect(r, MachineOp::Fnstcw, Type::VOID, &[slot]);
            let control = r.load(Type::I16, slot, align);
            let control = r.resize_unsigned(control, ty);
            let mode = r.binary_imm(Op::LShr, control, 9);
            let mode = r.binary_imm(Op::And, mode, 6);
            let entry = r.binary(Op::LShr, m.int(ty, 0b00_10_11_01), mode);
            r.binary_imm(Op::And, entry, 3)
        }
        ReadCycleCounter => read_cycle_counter(r),
        _ => {
            let is_vector = args.iter().any(|&arg| r.ty(arg).is_vector());
            let special = if is_vector { vector::intrinsic(r, intrinsic, operation) } else { None };
            let expanded = special.or_else(|| integer::expand(r, intrinsic, operation));
            match expanded.or_else(|| math::expand(r, intrinsic, operation)) {
                Some(result) => result,
                None if is_vector => vector::unroll(r, operation),
                None if args.first().is_some_and(|&arg| r.ty(arg).is_float()) => {
                    math::call_library(r, intrinsic, operation)
                }
                None => return Err(r.unsupported(&format!("`{}` with these types", intrinsic.name()))),
            }
        }
    })
}

pub fn read_cycle_counter(r: &mut Rewriter) -> Value {
    let halves = vector::effect(r, MachineOp::Rdtsc, r.m.types.structure(&[Type::I32; 2]), &[]);
    let [low, high] = [0, 1].map(|field| {
        let half = r.extract_value(halves, field);
        r.resize_unsigned(half, Type::I64)
    });
    let high = r.binary_imm(Op::Shl, high, 32);
    r.binary(Op::Or, low, high)
}

/// Calls the runtime with an intrinsic's arguments, from the `first`, and its bundles. The call does not return.
pub fn deoptimize(r: &mut Rewriter, operation: &Operation, first: usize) {
    let (m, site) = (r.m, r.f.call_site(r.m, operation.inst));
    let types: TypeList = site.args().skip(first).map(|arg| r.ty(arg)).collect();
    let signature = SignatureData {
        ty: m.types.function(Type::VOID, &types, false),
        result: Attrs::EMPTY,
        params: site.signature.params.iter().skip(first).copied().collect(),
        ..site.signature.clone()
    };
    r.call(m.signature(&signature), m.symbol("__llvm_deoptimize"), &operation.args[first..]);
}
