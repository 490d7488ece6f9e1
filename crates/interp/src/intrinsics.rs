//! The intrinsics that the evaluator leaves alone: those that touch memory or the stack, or only state a fact.

use landfall_ir::eval::{Datum, Operation, Pointer};
use landfall_ir::*;

use crate::facts::Facts;
use crate::frame::Frame;
use crate::memory::bytes::{self, Byte};
use crate::memory::{Memory, advance, provenance};
use crate::stop::{Result, aborted, require_pointer, require_word, undefined, unsupported};
use crate::{address, varargs};

/// `operands` are the arguments, and then the operands of the bundles.
pub fn run(memory: &mut Memory, frame: &mut Frame, intrinsic: Intrinsic, operands: &[Datum]) -> Result<Datum> {
    use Intrinsic::*;
    let (m, f, inst) = (memory.m, frame.f, frame.inst);
    let (site, ty) = (f.call_site(m, inst), f[inst].ty);
    let pointer = |index: usize| require_pointer(&operands[index], "the address that an intrinsic is given");
    let word = |index: usize| require_word(&operands[index], "the number that an intrinsic is given");
    match intrinsic {
        MemCpy | MemCpyInline | MemMove | MemSet | MemSetInline if word(2)? == 0 => {}
        MemCpy | MemCpyInline => memory.copy_disjoint(pointer(0)?, pointer(1)?, word(2)?)?,
        MemMove => memory.copy(pointer(0)?, pointer(1)?, word(2)?)?,
        MemSet | MemSetInline => {
            let mut byte = [Byte::UNDEF];
            bytes::encode(&m.types, Type::I8, &operands[1], &mut byte);
            memory.fill(pointer(0)?, byte[0], word(2)?)?;
        }
        LifetimeStart | LifetimeEnd => {
            if let Datum::Pointer(object) = operands[0] {
                memory.set_alive(object, intrinsic == LifetimeStart);
            }
        }
        InvariantStart => {
            memory.set_invariant(pointer(1)?, word(0)?, Some("llvm.invariant.start"));
            return Ok(Datum::Pointer(Pointer::NULL));
        }
        InvariantEnd => memory.set_invariant(pointer(2)?, word(1)?, None),
        LaunderInvariantGroup | StripInvariantGroup => {
            let Datum::Pointer(old) = operands[0] else { return Ok(operands[0].clone()) };
            return Ok(Datum::Pointer(Pointer { provenance: memory.provenances.launder(old.provenance), ..old }));
        }
        MaskedLoad | MaskedGather | MaskedStore | MaskedScatter => return masked(memory, frame, intrinsic, operands),
        LoadRelative => {
            let offset = sign_extend(word(1)?, m.types.bits(f.ty(m, f.arg(inst, 1))).min(64));
            let distance = memory.load_word(advance(pointer(0)?, offset as u64), Type::I32)?;
            let address = pointer(0)?.address.wrapping_add(distance as i32 as u64) & low_mask(m.types.bits(ty));
            return Ok(Datum::Pointer(provenance::from_integer(address)));
        }
        Assume => assume(memory, &site, operands)?,
        VaStart => {
            let area =
                frame.variadic.ok_or_else(|| undefined!("`llvm.va_start` in a function that is not variadic"))?;
            varargs::start(memory, pointer(0)?, area)?;
        }
        VaCopy => varargs::copy(memory, pointer(0)?, pointer(1)?)?,
        StackSave => return Ok(Datum::Pointer(Pointer { address: frame.scopes.mark(), ..Pointer::NULL })),
        StackRestore => frame.scopes.restore(memory, pointer(0)?.address),
        PreallocatedSetup => return Ok(Datum::Int(frame.scopes.open(vec![None; word(0)?.min(1 << 16) as usize]))),
        PreallocatedArg => {
            let ty = m[site.signature.function].pointee.ok_or_else(|| unsupported!("a slot with no type"))?;
            return frame.scopes.slot(memory, word(0)?, word(1)? as usize, ty).map(Datum::Pointer);
        }
        PreallocatedTeardown => frame.scopes.tear_down(memory, word(0)?)?,
        ThreadLocalAddress | Annotation | PtrAnnotation => return Ok(operands[0].clone()),
        // Inlining gives the optimizer more constants to see, so "unknown" is the one answer that is always right.
        IsConstant => return Ok(false.into()),
        ObjectSize => return Ok(Datum::wrapped(m.types.bits(ty), &(i64::from(word(1)? == 1) - 1).into())),
        WidenableCondition | GetRounding => return Ok(Datum::Int(1)),
        ReadCycleCounter | ReturnAddress => return Ok(Datum::zero(&m.types, ty)),
        Trap | DebugTrap | UbsanTrap => return Err(aborted!("`{}`", intrinsic.name())),
        DoNothing | SideEffect | FakeUse | VarAnnotation | Prefetch | NoAliasScopeDecl | VaEnd | ClearCache => {}
        _ if operands.is_empty() => return Err(unsupported!("`{}`", intrinsic.name())),
        _ => {
            let types = f.args(inst).map(|operand| f.ty(m, operand));
            let operation = Operation { op: Op::Intrinsic(intrinsic), ..Operation::new(&f[inst], types) };
            return address::evaluate(
                memory,
                &operation,
                Type::VOID,
                std::iter::empty(),
                &operands[..site.arg_count()],
            );
        }
    }
    Ok(Datum::Undef)
}

fn assume(memory: &mut Memory, site: &CallSite, operands: &[Datum]) -> Result<()> {
    if require_word(&operands[0], "the condition of `llvm.assume`")? == 0 {
        return Err(undefined!("the condition of `llvm.assume` is false"));
    }
    for (tag, range) in site.bundles() {
        let (mut subject, number) = match &operands[range] {
            [Datum::Pointer(pointer), align, offset] => {
                (Datum::Pointer(advance(*pointer, offset.word().wrapping_neg())), align.word())
            }
            [subject, number] => (subject.clone(), number.word()),
            [subject] => (subject.clone(), 0),
            _ => continue,
        };
        if subject.members().is_empty() {
            Facts::of_assumption(&memory.m[tag], number).apply(memory, Type::PTR, &mut subject)?;
        }
    }
    Ok(())
}

/// The alignment of these is that of their pointer's attribute, which has been applied.
fn masked(memory: &mut Memory, frame: &Frame, intrinsic: Intrinsic, operands: &[Datum]) -> Result<Datum> {
    let (m, f) = (memory.m, frame.f);
    let stores = matches!(intrinsic, Intrinsic::MaskedStore | Intrinsic::MaskedScatter);
    let [addresses, mask, values] = if stores { [1, 2, 0] } else { [0, 1, 2] };
    let element = f.ty(m, f.arg(frame.inst, values)).scalar();
    if !m.types.bits(element).is_multiple_of(8) {
        return Err(unsupported!("`{}` on lanes that are not whole bytes", intrinsic.name()));
    }
    let stride = if operands[addresses].members().is_empty() { m.types.store_size(element) } else { 0 };
    let mut lanes = operands[values].members().to_vec();
    for (index, lane) in lanes.iter_mut().enumerate() {
        if require_word(operands[mask].lane(index), "a mask")? == 0 {
            continue;
        }
        let base = require_pointer(operands[addresses].lane(index), "the address of an access")?;
        let pointer = advance(base, index as u64 * stride);
        if stores {
            memory.store(pointer, element, lane, Align::ONE)?;
        } else {
            *lane = memory.load(pointer, element, Align::ONE)?;
        }
    }
    Ok(lanes.into_iter().collect())
}

/// Inline assembly that is empty, and so only hands each input to the output that it is tied to.
pub fn inline_assembly(m: &Module, asm: &InlineAsm, ty: Type, arguments: &[Datum]) -> Result<Datum> {
    let constraints: Vec<_> = asm.constraints.split(|&byte| byte == b',').collect();
    let is_direct_output = |constraint: &[u8]| constraint.starts_with(b"=") && !constraint.contains(&b'*');
    let inputs = || constraints.iter().filter(|constraint| !is_direct_output(constraint)).zip(arguments);
    if !asm.text.trim_ascii().is_empty() {
        return Err(unsupported!("inline assembly that is not empty"));
    }
    let outputs = constraints.iter().enumerate().filter(|(_, constraint)| is_direct_output(constraint));
    let mut results = outputs.zip(0..).map(|((position, _), index)| {
        let tied = inputs().find(|(constraint, _)| **constraint == position.to_string().as_bytes());
        let ty = if ty.is_aggregate() { m.types.member(ty, index).unwrap_or(ty) } else { ty };
        tied.map_or_else(|| Datum::filled(&m.types, ty, &Datum::Undef), |(_, input)| input.clone())
    });
    Ok(if ty.is_aggregate() { results.collect() } else { results.next().unwrap_or(Datum::Undef) })
}
