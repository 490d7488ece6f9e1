//! Branches, `select`, and the edges of exceptions.

use super::*;

/// How deep a tree of `and` and `or` becomes separate branches.
const MAX_SPLIT_DEPTH: u32 = 3;
/// The weights of an edge that is nearly always taken, and of the other.
const LIKELY: [u32; 2] = [2000, 1];

/// Receives what comes into a block other than the entry.
#[inline]
pub fn enter(s: &mut Selector, block: Block) {
    let first = s.f.first_after_phis(block);
    if s.f[first].op == Op::LandingPad {
        let (exception, selector) = (s.out.new_reg(Class::gpr(s.word)), s.out.new_reg(Class::Gpr32));
        s.out.receive(&[(Reg::RAX, exception), (Reg::RDX, selector)]);
        s.define_pair(first, exception, selector);
    }
    if s.f.first(block) != Some(first) {
        phi::define_all(s, block);
    }
}

pub fn jump(s: &mut Selector, target: Block) {
    let edge = phi::edge(s, target);
    s.out.jump(edge);
}

/// One side of a branch.
#[derive(Clone, Copy)]
struct Arm<'a> {
    target: x86::Block,
    args: &'a [Reg],
    weight: u32,
}

pub fn branch(s: &mut Selector, inst: Inst, block: Block) {
    let &[yes, no] = s.f.successors(block) else { unreachable!("a branch has two successors") };
    if yes == no {
        return jump(s, yes);
    }
    let args = [phi::arguments(s, yes), phi::arguments(s, no)];
    let weights = if s.optimize { weights(s, inst) } else { [0, 0] };
    let arms =
        [(yes, 0), (no, 1)].map(|(to, side)| Arm { target: phi::label(to), args: &args[side], weight: weights[side] });
    let splits = s.optimize && s.f.fact(s.m, inst, Fact::Unpredictable).is_none();
    branch_on(s, s.f.arg(inst, 0), arms, if splits { MAX_SPLIT_DEPTH } else { 0 });
}

fn weights(s: &Selector, inst: Inst) -> [u32; 2] {
    let flags = s.f[inst].flags;
    match stated_weights(s, inst)[..] {
        [yes, no] => [yes, no],
        _ if flags.contains(Flags::LIKELY) => LIKELY,
        _ if flags.contains(Flags::UNLIKELY) => [LIKELY[1], LIKELY[0]],
        _ => [0, 0],
    }
}

/// The numbers of a terminator's `branch_weights`.
pub fn stated_weights(s: &Selector, inst: Inst) -> SmallVec<[u32; 2]> {
    let operands = s.f.fact(s.m, inst, Fact::Prof).map_or(&[][..], |node| s.m[node].operands());
    operands.iter().filter_map(|operand| Some(s.m.as_int(operand.value()?)?.clamp(1, 1 << 28) as u32)).collect()
}

/// The operands of a conjunction or a disjunction, and whether it is the first.
fn as_junction(s: &Selector, value: Value) -> Option<(Value, Value, bool)> {
    let inst = s.sole_use(value)?;
    match (s.f[inst].op, s.f.operands(inst)) {
        (Op::And, &[a, b]) | (Op::Select, &[a, b, Value::FALSE]) => Some((a, b, true)),
        (Op::Or, &[a, b]) | (Op::Select, &[a, Value::TRUE, b]) => Some((a, b, false)),
        _ => None,
    }
}

fn branch_on(s: &mut Selector, value: Value, [yes, no]: [Arm; 2], depth: u32) {
    if depth > 0 {
        if let Some(inner) = s.sole_use(value).and_then(|_| compare::negation_of(s, value)) {
            return branch_on(s, inner, [no, yes], depth - 1);
        }
        if let Some((first, second, is_conjunction)) = as_junction(s, value) {
            let middle = s.out.new_block_here();
            let weight = if is_conjunction { yes.weight + no.weight / 2 } else { no.weight + yes.weight / 2 };
            let undecided = Arm { target: middle, args: &[], weight };
            branch_on(s, first, if is_conjunction { [undecided, no] } else { [yes, undecided] }, depth - 1);
            s.out.begin(middle);
            return branch_on(s, second, [yes, no], depth - 1);
        }
    }
    let cond = compare::condition(s, value);
    let [yes, no] = [yes, no].map(|arm| s.out.edge(arm.target, arm.args).weighted(arm.weight));
    s.out.branch(cond, yes, no);
}

pub fn jump_indirect(s: &mut Selector, inst: Inst, block: Block) {
    let mut targets = s.f.successors(block).to_vec();
    targets.sort_unstable();
    targets.dedup();
    if targets.is_empty() {
        return s.out.unreachable();
    }
    let edges: Vec<_> = targets.into_iter().map(|target| phi::edge(s, target)).collect();
    let address = memory::source(s, s.f.arg(inst, 0));
    s.out.jump_indirect(address, &edges);
}

pub fn invoke(s: &mut Selector, inst: Inst, block: Block) {
    let &[normal, pad] = s.f.successors(block) else { unreachable!("an invoke has two successors") };
    if s.model.windows && s.f[s.f.first_after_phis(pad)].op == Op::LandingPad {
        return s.refuse("on Windows a `landingpad` needs the personality `__CxxFrameHandler3`");
    }
    if s.scopes.is_none() && s.f[s.f.first_after_phis(pad)].op != Op::LandingPad {
        return s.refuse(funclet::NEEDS_PERSONALITY);
    }
    call::call(s, inst, Some(pad));
    if s.error.is_none() {
        jump(s, normal);
    }
}

pub fn select(s: &mut Selector, inst: Inst) {
    let ([condition, yes, no], ty) = (s.f.first_args(inst), s.f[inst].ty);
    if !ty.is_int() && !ty.is_pointer() {
        let home = float::extremum(s, condition, yes, no).map(Home::Reg);
        let home = home.unwrap_or_else(|| select_by_branch(s, condition, yes, no));
        return s.set_home(inst, home);
    }
    let size = s.full_size(ty);
    let result = match (yes, no) {
        (_, Value::FALSE) | (Value::TRUE, _) => {
            let (op, other) = if no == Value::FALSE { (X86::And, yes) } else { (X86::Or, no) };
            let (a, b) = (s.reg(condition), s.operand(other));
            s.binary(op, size, a, b)
        }
        _ => {
            let (yes, no) = (s.reg(yes), s.reg(no));
            let (cond, result) = (compare::simple_condition(s, condition), s.result(size));
            s.emit(x86::Inst::binary(X86::Cmov, size, result, no, yes).with_cond(cond));
            s.narrowed(result, s.width(yes).max(s.width(no)).min(size.bits()))
        }
    };
    s.define(inst, result);
}

/// Only general registers have a conditional move.
fn select_by_branch(s: &mut Selector, condition: Value, yes: Value, no: Value) -> Home {
    let [mut if_true, mut if_false, mut params] = [(); 3].map(|_| phi::Args::new());
    phi::send(s, yes, &mut if_true);
    phi::send(s, no, &mut if_false);
    let cond = compare::condition(s, condition);
    let (other, join) = (s.out.new_block_here(), s.out.new_block_here());
    let (taken, otherwise) = (s.out.edge(join, &if_true), s.out.edge(other, &[]));
    s.out.branch(cond, taken, otherwise);
    s.out.begin(other);
    s.jump(join, &if_false);
    s.out.begin(join);
    let home = phi::receive(s, s.ty(yes), &mut params);
    s.out.set_params(join, &params);
    home
}
