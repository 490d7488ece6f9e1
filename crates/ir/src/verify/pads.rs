//! Pads are reached only by the edges that are meant for them, and refer to pads of the right kinds.

use super::at;
use crate::*;

/// Checks a function whose instructions are well typed and whose blocks are terminated.
pub(super) fn check(m: &Module, f: &Function) -> Result<()> {
    let mut first = None;
    for &block in f.blocks() {
        let (head, terminator) = (f.first_after_phis(block), f.terminator(block));
        check_edges(f, block).map_err(|error| at(f.place(terminator), error))?;
        let returns = matches!(f[terminator].op, Op::Resume | Op::CatchRet | Op::CleanupRet);
        for inst in f[head].op.is_pad().then_some(head).into_iter().chain(returns.then_some(terminator)) {
            check_one(m, f, inst).map_err(|error| at(f.place(inst), error))?;
            let first = *first.get_or_insert(inst);
            let (ours, theirs) = (exception_type(m, f, inst), exception_type(m, f, first));
            if ours != theirs {
                let rule = match ours.and(theirs) {
                    Some(_) => "a function's landing pads and `resume`s must all have one type",
                    None => "a function cannot have both landing pads and funclets",
                };
                return Err(Diagnostic::new(f.place(inst), rule).with_note(f.place(first), "this comes first"));
            }
        }
    }
    Ok(())
}

/// `None` for the instructions of funclets.
fn exception_type(m: &Module, f: &Function, inst: Inst) -> Option<Type> {
    match f[inst].op {
        Op::LandingPad => Some(f[inst].ty),
        Op::Resume => Some(f.ty(m, f.arg(inst, 0))),
        _ => None,
    }
}

fn check_edges(f: &Function, block: Block) -> Result<()> {
    let terminator = f.terminator(block);
    let (data, successors) = (&f[terminator], f.successors(block));
    let unwinds = match data.op {
        Op::Invoke | Op::CleanupRet => true,
        Op::CatchSwitch => data.flags.contains(Flags::UNWINDS_TO_BLOCK),
        _ => false,
    };
    for (position, &successor) in successors.iter().enumerate() {
        let head = f.first_after_phis(successor);
        let op = f[head].op;
        let (valid, rule) = if unwinds && position + 1 == successors.len() {
            (
                op.is_pad() && op != Op::CatchPad,
                "an unwind edge must lead to a `landingpad`, `cleanuppad` or `catchswitch`",
            )
        } else if data.op == Op::CatchSwitch {
            let own = op == Op::CatchPad && f.arg(head, 0) == terminator.into();
            (own, "each handler of a `catchswitch` must begin with a `catchpad` within it")
        } else {
            (!op.is_pad(), "a pad can only be reached by unwinding")
        };
        if !valid {
            return Err(Diagnostic::new(f.place(terminator), rule).with_note(f.place(head), "the edge leads here"));
        }
    }
    Ok(())
}

fn check_one(m: &Module, f: &Function, inst: Inst) -> Result<()> {
    let data = &f[inst];
    let name = data.op.mnemonic();
    require!(f.personality.is_some(), "a function with a `{name}` needs a personality");
    require!(!data.op.is_pad() || f.block_of(inst) != f.entry(), "the entry block cannot begin with a `{name}`");
    let parent = f.args(inst).next().and_then(|value| value.inst()).map(|parent| f[parent].op);
    match data.op {
        Op::LandingPad => {
            require!(m.types.is_sized(data.ty) || data.ty == Type::TOKEN, "a `landingpad` must give a value");
            let handles = data.operand_count() > 0 || data.flags.contains(Flags::CLEANUP);
            require!(handles, "a `landingpad` needs a clause or `cleanup`");
            for clause in f.args(inst) {
                let ty = f.ty(m, clause);
                let item = if ty.kind() == TypeKind::Array { m.types.member(ty, 0) } else { Some(ty) };
                let valid = clause.is_constant() && item.is_some_and(Type::is_pointer);
                require!(valid, "a clause must be a constant pointer, or for a filter an array of them");
            }
        }
        Op::CatchPad => {
            require!(parent == Some(Op::CatchSwitch), "a `catchpad` must be within a `catchswitch`");
            check_catch_operands(m, f, inst)?;
        }
        Op::CleanupPad | Op::CatchSwitch => {
            let valid = m.is_zero(f.arg(inst, 0)) || matches!(parent, Some(Op::CatchPad | Op::CleanupPad));
            require!(valid, "a `{name}` must be within `none`, a `catchpad` or a `cleanuppad`");
        }
        Op::CatchRet => require!(parent == Some(Op::CatchPad), "`catchret` must be from a `catchpad`"),
        Op::CleanupRet => require!(parent == Some(Op::CleanupPad), "`cleanupret` must be from a `cleanuppad`"),
        _ => {}
    }
    Ok(())
}

/// Checks that a `catchpad` has what its personality's tables are made from.
fn check_catch_operands(m: &Module, f: &Function, pad: Inst) -> Result<()> {
    let operands: smallvec::SmallVec<[Value; 3]> = f.args(pad).skip(1).collect();
    let is_address = |value: Value| value.is_constant() && f.ty(m, value).is_pointer();
    match f.personality.and_then(|personality| m.callee_name(personality)) {
        Some(b"__CxxFrameHandler3") => {
            let valid = matches!(*operands, [descriptor, flags, object]
                if is_address(descriptor) && m.as_int(flags).is_some() && f.ty(m, object).is_pointer());
            require!(valid, "under `__CxxFrameHandler3` a `catchpad` takes a type descriptor, flags and an object");
        }
        Some(name @ (b"__C_specific_handler" | b"_except_handler3" | b"_except_handler4")) => {
            let valid = matches!(*operands, [filter] if is_address(filter));
            require!(valid, "under `{}` a `catchpad` takes one filter, or `null`", String::from_utf8_lossy(name));
        }
        _ => {}
    }
    Ok(())
}
