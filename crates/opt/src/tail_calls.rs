//! Calls after which a function only returns. A recursive one becomes a loop, and any other is marked for the back end.

use landfall_ir::*;
use smallvec::SmallVec;

use crate::memory::Objects;
use crate::pass::{Context, Pass};

/// A call whose result is returned, perhaps once it is combined with another value.
struct Tail {
    call: Inst,
    combination: Option<Inst>,
}

fn is_idle(f: &Function, inst: Inst) -> bool {
    f[inst].op == Op::Intrinsic(Intrinsic::LifetimeEnd)
}

/// What a block returns, if it does so at once or through a block that does nothing else. `NONE` is nothing.
fn returned(f: &Function, block: Block) -> Option<Value> {
    let operand = |ret: Inst| f.args(ret).next().unwrap_or(Value::NONE);
    let last = f.terminator(block);
    if f[last].op != Op::Jump {
        return (f[last].op == Op::Ret).then(|| operand(last));
    }
    let next = f.successors(block)[0];
    let ret = f
        .insts(next)
        .take(32)
        .find(|&inst| f[inst].op != Op::Phi && !is_idle(f, inst))
        .filter(|&inst| f[inst].op == Op::Ret)?;
    match f.defined_by(operand(ret), Op::Phi).filter(|&phi| f.block_of(phi) == next) {
        Some(phi) => (f[phi].operand_count() <= 256).then(|| f.phi_value(phi, block)),
        None => Some(operand(ret)),
    }
}

fn tail_of(f: &Function, block: Block) -> Option<Tail> {
    let mut earlier = f.insts_reversed(block).skip(1).filter(|&inst| !is_idle(f, inst));
    let last = earlier.next()?;
    let combination = Some(last).filter(|&last| matches!(f[last].op, Op::Add | Op::Mul) && f[last].ty.is_int());
    let call =
        Some(if combination.is_some() { earlier.next()? } else { last }).filter(|&call| f[call].op == Op::Call)?;
    let uses_call_once = |inst: Inst| f.args(inst).filter(|&operand| operand == call.into()).count() == 1;
    let result = returned(f, block)?;
    let is_returned = result == last.into() || (result == Value::NONE && combination.is_none());
    (is_returned
        && combination.is_none_or(uses_call_once)
        && !f[call].flags.intersects(Flags::NOTAIL | Flags::MUSTTAIL))
    .then_some(Tail { call, combination })
}

/// The tails that `accepts` wants, and that cannot reach the function's frame.
fn find_tails(cx: &mut Context, f: &Function, objects: &mut Objects, accepts: impl Fn(&Tail) -> bool) -> Vec<Tail> {
    let m = cx.m;
    let mut tails: Vec<Tail> = f.blocks().iter().filter_map(|&block| tail_of(f, block)).filter(accepts).collect();
    let is_plain = |signature: &SignatureData| {
        signature.bundles.is_empty()
            && signature.params.iter().all(|&attrs| m[attrs].pointee.is_none() || m[attrs].has(Attr::SRet))
    };
    tails.retain(|tail| is_plain(&m[f[tail.call].signature()]) && is_plain(m.signature_of(f.id)));
    if tails.is_empty() {
        return tails;
    }
    let mut locals = Vec::new();
    for inst in f.all_insts() {
        match f[inst].op {
            Op::Alloca(_) if f.is_static_alloca(m, inst) => locals.push(Value::from(inst)),
            Op::Alloca(_)
            | Op::Intrinsic(
                Intrinsic::VaStart
                | Intrinsic::FrameAddress
                | Intrinsic::LocalEscape
                | Intrinsic::AddressOfReturnAddress,
            ) => return Vec::new(),
            Op::Call | Op::Invoke if f.call_site(m, inst).has(Attr::ReturnsTwice) => return Vec::new(),
            _ => {}
        }
    }
    if !locals.is_empty() {
        objects.compute(m, f, cx.analyses.cfg(f));
        let is_passed = |call: Inst| {
            f.args(call).any(|arg| objects.of(m, f, arg).inst().is_some_and(|object| f.is_static_alloca(m, object)))
        };
        let few = locals.len() <= 64;
        tails.retain(|tail| {
            few && !is_passed(tail.call)
                && locals.iter().all(|&local| objects.is_hidden_from(local, tail.call.into(), false))
        });
    }
    tails
}

/// Removes all that follows a call in its block, and the block's edge.
fn cut_after(f: &mut Function, call: Inst) {
    f.keep_only_edge(f.block_of(call), None);
    while let Some(next) = f.next(call) {
        f.remove(next);
    }
}

#[derive(Default)]
pub struct TailCalls(Objects);

impl Pass for TailCalls {
    fn run(&mut self, cx: &mut Context, f: &mut Function) -> bool {
        let tails = find_tails(cx, f, &mut self.0, |tail| tail.combination.is_none());
        for &Tail { call, .. } in &tails {
            let block = f.block_of(call);
            let result = returned(f, block).filter(|&result| result != Value::NONE);
            let origin = f.origin(f.terminator(block));
            cut_after(f, call);
            f[call].flags |= Flags::TAIL;
            Builder::at_end(cx.m, f, block, origin).terminate(Op::Ret, result.as_slice(), &[]);
        }
        !tails.is_empty()
    }
}

#[derive(Default)]
pub struct TailRecursion(Objects);

impl Pass for TailRecursion {
    fn run(&mut self, cx: &mut Context, f: &mut Function) -> bool {
        let m = cx.m;
        let is_variadic = m.types.function_type(m.signature_of(f.id).ty).variadic;
        let mut tails =
            find_tails(cx, f, &mut self.0, |tail| f.call_site(m, tail.call).target == Some(f.id) && !is_variadic);
        let op = tails.iter().find_map(|tail| tail.combination).map(|inst| f[inst].op);
        tails.retain(|tail| tail.combination.is_none_or(|inst| Some(f[inst].op) == op));
        if tails.is_empty()
            || crate::program::infer::is_interposable(m, f.id)
            || f.all_insts().any(|inst| f[inst].op == Op::Call && f[inst].flags.contains(Flags::MUSTTAIL))
        {
            return false;
        }
        let (entry, header) = (f.entry(), make_header(m, f));
        let phis: SmallVec<[Inst; 8]> =
            f.params().map(|param| f.add_phi(header, f[param].ty, &[entry], &[Value::NONE])).collect();
        for inst in (phis.len()..f.inst_count()).map(Inst::new) {
            f.map_args(inst, |arg| arg.inst().and_then(|param| phis.get(param.index())).map_or(arg, |&phi| phi.into()));
        }
        f.params().zip(&phis).for_each(|(param, &phi)| f.set_arg(phi, 0, param.into()));
        // The sum or product of all that the calls so far would have combined with their results.
        let ty = f[tails[0].call].ty;
        let total = op.map(|op| (op, f.add_phi(header, ty, &[entry], &[m.int(ty, u64::from(op == Op::Mul))])));
        for Tail { call, combination } in tails {
            let block = f.block_of(call);
            phis.iter().enumerate().for_each(|(index, &phi)| f.add_phi_entry(phi, block, f.arg(call, index)));
            if let Some((op, total)) = total {
                let other = combination.and_then(|inst| f.args(inst).find(|&operand| operand != call.into()));
                let next =
                    other.map_or(total.into(), |other| Builder::before(m, f, call).binary(op, total.into(), other));
                f.add_phi_entry(total, block, next);
            }
            cut_after(f, call);
            f.append_jump(block, header, f.origin(call));
            f.remove(call);
        }
        for position in 0..f.blocks().len() {
            let ret = f.terminator(f.blocks()[position]);
            if let (Op::Ret, Some((op, total))) = (f[ret].op, total) {
                let result = f.arg(ret, 0);
                let result = Builder::before(m, f, ret).binary(op, total.into(), result);
                f.set_arg(ret, 0, result);
            }
        }
        true
    }
}

/// Hands all the entry's code to a new block, and leaves it the static allocas.
fn make_header(m: &Module, f: &mut Function) -> Block {
    let entry = f.entry();
    let header = f.split_block(f.first(entry).expect("a block ends in a terminator"));
    let mut cursor = Cursor::new(f, header);
    while let Some(inst) = cursor.next(f) {
        if matches!(f[inst].op, Op::Alloca(_)) {
            let copy = f.insert(Position::End(entry), f[inst], &[f.arg(inst, 0)], f.origin(inst));
            f.replace(inst, copy.into());
        }
    }
    Builder::at_end(m, f, entry, Origin::default()).jump(header);
    header
}
