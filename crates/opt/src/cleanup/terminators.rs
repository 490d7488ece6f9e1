//! Simplifies how a block ends, from the block itself and the start of its successors.

use landfall_ir::*;
use smallvec::SmallVec;

pub(super) fn simplify(m: &Module, f: &mut Function, block: Block) -> bool {
    let terminator = f.terminator(block);
    let simplified = match f[terminator].op {
        Op::Jump if is_dead_end(f, f.successors(block)[0]) => {
            f.keep_only_edge(block, None);
            true
        }
        Op::Branch => branch(m, f, block),
        Op::Switch => switch(m, f, block),
        Op::Invoke => invoke(m, f, block),
        _ => false,
    };
    simplified | (f[f.terminator(block)].op == Op::Unreachable && drop_doomed_code(m, f, block))
}

pub fn is_dead_end(f: &Function, block: Block) -> bool {
    f.first(block).is_some_and(|first| f[first].op == Op::Unreachable)
}

/// What is certain to lead to `unreachable` never runs.
fn drop_doomed_code(m: &Module, f: &mut Function, block: Block) -> bool {
    let mut changed = false;
    while let Some(last) = f.previous(f.terminator(block))
        && !(f[last].op.is_pad() || f[last].ty == Type::TOKEN || f.effects(m, last).exits())
    {
        f.remove(last);
        changed = true;
    }
    changed
}

fn branch(m: &Module, f: &mut Function, block: Block) -> bool {
    let (condition, &[taken, other]) = (f.arg(f.terminator(block), 0), f.successors(block)) else { return false };
    let target = match condition {
        _ if m.is_undefined(condition) => None,
        Value::TRUE => Some(taken),
        Value::FALSE => Some(other),
        _ if taken == other || is_dead_end(f, other) => Some(taken),
        _ if is_dead_end(f, taken) => Some(other),
        _ => return false,
    };
    f.keep_only_edge(block, target);
    true
}

/// Gives a block a new terminator with some of its old successors, and drops it from the phis of the others.
pub fn narrow(f: &mut Function, block: Block, data: InstData, operands: &[Value], targets: &[Block]) {
    let mut kept: SmallVec<[Block; 8]> = targets.into();
    kept.sort_unstable();
    for position in 0..f.successors(block).len() {
        let old = f.successors(block)[position];
        if kept.binary_search(&old).is_err() {
            f.retain_phi_entries(old, |source| source != block);
        }
    }
    f.rewrite(f.terminator(block), data, operands);
    f.set_successors(block, targets);
}

/// The one successor of a block that a constant operand chooses.
pub fn chosen_successor(m: &Module, f: &Function, block: Block, operand: Value) -> Option<Block> {
    let constant = m.as_int(operand)?;
    match f[f.terminator(block)].op {
        Op::Branch => Some(f.successors(block)[usize::from(constant == 0)]),
        Op::Switch => Some(case_target(f, block, operand)),
        _ => None,
    }
}

/// Where a switch goes for a constant.
fn case_target(f: &Function, block: Block, constant: Value) -> Block {
    let case = f.args(f.terminator(block)).skip(1).position(|case| case == constant);
    f.successors(block)[case.map_or(0, |case| case + 1)]
}

fn switch(m: &Module, f: &mut Function, block: Block) -> bool {
    let switch = f.terminator(block);
    let (value, default) = (f.arg(switch, 0), f.successors(block)[0]);
    if m.as_int(value).is_some() {
        f.keep_only_edge(block, Some(case_target(f, block, value)));
        return true;
    }
    let branch = InstData::new(Op::Branch, Type::VOID);
    if let Some([condition, a, b]) = f.defined_by(value, Op::Select).map(|select| f.first_args(select))
        && m.as_int(a).and(m.as_int(b)).is_some()
    {
        narrow(f, block, branch, &[condition], &[a, b].map(|constant| case_target(f, block, constant)));
        return true;
    }
    let all = f.args(switch).zip(f.successors(block).iter().copied()).skip(1);
    let mut cases: SmallVec<[(Value, Block); 8]> =
        all.filter(|case| case.1 != default && !is_dead_end(f, case.1)).collect();
    let mut default = default;
    if is_dead_end(f, default)
        && let Some(&(_, first)) = cases.first()
    {
        // With two targets a comparison will do, so the one with more cases becomes the default.
        let (own, rest): (SmallVec<[_; 8]>, SmallVec<[_; 8]>) = cases.iter().copied().partition(|case| case.1 == first);
        if rest.iter().all(|case| case.1 == rest[0].1) {
            (default, cases) = if own.len() > rest.len() { (first, rest) } else { (rest[0].1, own) };
        }
    }
    let Some(&(first, target)) = cases.first() else {
        f.keep_only_edge(block, Some(default));
        return true;
    };
    let bounds = cases.iter().try_fold((u64::MAX, 0), |(least, greatest), case| {
        m.as_int(case.0).filter(|_| case.1 == target).map(|case| (case.min(least), case.max(greatest)))
    });
    let mut b = Builder::before(m, f, switch);
    let condition = match bounds {
        _ if cases.len() == 1 => b.icmp(IntPredicate::Eq, value, first),
        Some((least, greatest)) if greatest - least == cases.len() as u64 - 1 => {
            let offset = b.binary(Op::Sub, value, m.int(b.ty(value), least));
            b.icmp(IntPredicate::Ule, offset, m.int(b.ty(value), greatest - least))
        }
        _ if cases.len() + 1 == f.successors(block).len() => return false,
        _ => {
            let (operands, targets): (SmallVec<[_; 8]>, SmallVec<[_; 8]>) =
                [(value, default)].into_iter().chain(cases).unzip();
            narrow(f, block, f[switch], &operands, &targets);
            return true;
        }
    };
    narrow(f, block, branch, &[condition], &[target, default]);
    true
}

fn invoke(m: &Module, f: &mut Function, block: Block) -> bool {
    let (invoke, &[normal, pad]) = (f.terminator(block), f.successors(block)) else { return false };
    let may_unwind = f.effects(m, invoke).control.contains(Control::UNWINDS) || catches_faults(m, f);
    if !may_unwind || only_resumes(f, pad) {
        f.drop_unwind_edge(block);
        return true;
    }
    if !f.call_site(m, invoke).has(Attr::NoReturn) || is_dead_end(f, normal) {
        return false;
    }
    let dead_end = f.add_block();
    f.insert(Position::End(dead_end), InstData::new(Op::Unreachable, Type::VOID), &[], f.origin(invoke));
    f.retain_phi_entries(normal, |source| source != block);
    f.successors_mut(block)[0] = dead_end;
    true
}

/// Whether the function's handlers also see hardware faults, which `nounwind` does not rule out.
pub fn catches_faults(m: &Module, f: &Function) -> bool {
    let name = f.personality.and_then(|personality| m.callee_name(personality));
    matches!(name, Some(b"__C_specific_handler" | b"_except_handler3" | b"_except_handler4"))
}

/// Whether a landing pad catches nothing, and does nothing before the exception leaves the function.
fn only_resumes(f: &Function, mut block: Block) -> bool {
    let pad = f.first_after_phis(block);
    if f[pad].op != Op::LandingPad || f[pad].operand_count() > 0 {
        return false;
    }
    let mut exception = Value::from(pad);
    for _ in 0..4 {
        let is_idle =
            |&inst: &Inst| matches!(f[inst].op, Op::Phi | Op::LandingPad | Op::Intrinsic(Intrinsic::LifetimeEnd));
        let last = f.insts(block).find(|inst| !is_idle(inst)).expect("a block ends in a terminator");
        match (f[last].op, f.successors(block)) {
            (Op::Resume, _) => return f.arg(last, 0) == exception,
            (Op::Jump, &[next]) => {
                let carries = |&phi: &Inst| f[phi].operand_count() <= 64 && f.phi_value(phi, block) == exception;
                (exception, block) = (f.phis(next).find(carries).map_or(exception, Value::from), next);
            }
            _ => break,
        }
    }
    false
}
