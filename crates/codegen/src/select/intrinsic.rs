//! The intrinsics that legalization leaves.

use super::*;

/// Whether an operation only tells the optimizer something.
#[inline]
pub fn has_no_code(op: Op) -> bool {
    use Intrinsic::*;
    matches!(op, Op::Intrinsic(LifetimeStart | LifetimeEnd | Assume | NoAliasScopeDecl | VaEnd))
}

#[inline]
pub fn intrinsic(s: &mut Selector, inst: Inst, intrinsic: Intrinsic) {
    if !has_no_code(Op::Intrinsic(intrinsic)) {
        with_code(s, inst, intrinsic);
    }
}

fn with_code(s: &mut Selector, inst: Inst, intrinsic: Intrinsic) {
    use Intrinsic::*;
    match intrinsic {
        MemCpy | MemCpyInline | MemMove => transfer::copy(s, inst, intrinsic),
        MemSet | MemSetInline => transfer::fill(s, inst, intrinsic),
        Ctlz | Cttz | CtPop | BSwap => bits::count(s, inst, intrinsic),
        FShl | FShr => bits::funnel_shift(s, inst, intrinsic == FShl),
        SAddWithOverflow | UAddWithOverflow | SSubWithOverflow | USubWithOverflow | SMulWithOverflow
        | UMulWithOverflow => wide::with_overflow(s, inst, intrinsic),
        WideAdd => wide::carried(s, inst, X86::Add, X86::Adc),
        WideSub => wide::carried(s, inst, X86::Sub, X86::Sbb),
        WideUMul => wide::product(s, inst, X86::MulWide),
        WideSMul => wide::product(s, inst, X86::ImulWide),
        WideULess => wide::less(s, inst, Cond::Below),
        WideSLess => wide::less(s, inst, Cond::Less),
        WideCmpXchg => atomic::compare_exchange_pair(s, inst),
        Machine | MachineEffect => machine::operation(s, inst),
        Sqrt => float::square_root(s, inst),
        FAbs => float::change_sign(s, inst),

        ThreadLocalAddress => {
            let address = s.address(s.f.arg(inst, 0));
            s.define_address(inst, address);
        }
        ThreadPointer if !s.model.windows => {
            let pointer = s.unary(X86::Mov, s.word, constant::thread_word(s, 0));
            s.define(inst, pointer);
        }
        EhTypeIdFor => {
            let id = s.handlers.type_id(s.f.arg(inst, 0));
            let result = s.number(Size::B32, id.into());
            s.define(inst, result);
        }
        Prefetch => prefetch(s, inst),
        Trap | UbsanTrap => s.emit(x86::Inst::new(X86::Ud2, Size::B32)),
        DebugTrap => s.emit(x86::Inst::new(X86::Int3, Size::B32)),
        VaStart => entry::start_variadic(s, inst),
        StackSave => stack::save(s, inst),
        StackRestore => areas::restore(s, inst),
        PreallocatedSetup => areas::open(s, inst),
        PreallocatedArg => areas::slot(s, inst),
        PreallocatedTeardown => areas::tear_down(s, inst),
        FrameAddress | ReturnAddress | AddressOfReturnAddress => stack::inspect_frame(s, inst, intrinsic),
        LocalEscape | LocalRecover | LocalAddress | EhRecoverFp | EhExceptionCode => {
            funclet::intrinsic(s, inst, intrinsic)
        }
        _ => s.refuse(format!("`{}` is not supported here", intrinsic.name())),
    }
    if s.optimize && !s.f.effects(s.m, inst).is_pure() {
        s.tables.usage.pass_barrier();
    }
}

fn prefetch(s: &mut Selector, inst: Inst) {
    const BY_LOCALITY: [X86; 4] = [X86::Prefetchnta, X86::Prefetcht2, X86::Prefetcht1, X86::Prefetcht0];
    let [pointer, _, locality, is_data] = s.f.first_args(inst);
    if !s.m.is_zero(is_data) {
        let (op, address) = (BY_LOCALITY[s.integer(locality).unwrap_or(3) as usize % 4], memory::accessed(s, pointer));
        s.emit(x86::Inst::consume(op, Size::B32, address));
    }
}
