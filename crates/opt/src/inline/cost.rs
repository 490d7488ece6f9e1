//! How many machine instructions a callee would add.

use landfall_ir::analysis::refill;
use landfall_ir::*;
use smallvec::SmallVec;

use crate::cleanup::terminators::chosen_successor;
use crate::memory::split_offset;

#[inline]
pub fn of(m: &Module, f: &Function, inst: Inst) -> u32 {
    use Op::*;
    use landfall_ir::Intrinsic::*;
    let count = f[inst].operand_count() as u32;
    match f[inst].op {
        Phi
        | Alloca(_)
        | Jump
        | Ret
        | Unreachable
        | Op::Trunc
        | Freeze
        | Bitcast
        | PtrToInt
        | IntToPtr
        | ExtractValue
        | InsertValue => 0,
        Op::Intrinsic(
            LifetimeStart
            | LifetimeEnd
            | Assume
            | IsConstant
            | ObjectSize
            | LaunderInvariantGroup
            | StripInvariantGroup,
        ) => 0,
        Gep if m.as_int(f.arg(inst, count as usize - 1)).is_some() => 0,
        Call | Invoke => 5 + count,
        Op::Intrinsic(MemCpy | MemMove | MemSet) => 4,
        Switch => (2 * count).min(4 + count),
        _ => 1,
    }
}

/// What a callee's value is, given the arguments.
#[derive(Clone, Copy, PartialEq)]
enum Guess {
    Unknown,
    Constant(Value),
    /// It points into a local of the caller, which may then be replaced by registers.
    Local,
}

#[derive(Default)]
pub struct Estimator {
    guesses: Vec<Guess>,
    reached: Vec<bool>,
    stack: Vec<Block>,
}

/// The largest callee in which it is worth looking for code that the arguments rule out.
const LARGEST: usize = 2000;

impl Estimator {
    /// Whether what is left of a callee, given the arguments of a call, costs no more than `limit`.
    pub fn fits(&mut self, m: &Module, f: &Function, call: Inst, callee: &Function, limit: u32) -> bool {
        let guess = |arg: Value| match arg.is_constant() {
            true => Guess::Constant(arg),
            false
                if f.ty(m, arg).is_pointer()
                    && split_offset(m, f, arg).0.inst().is_some_and(|base| f.is_static_alloca(m, base)) =>
            {
                Guess::Local
            }
            false => Guess::Unknown,
        };
        self.guesses.clear();
        self.guesses.extend(f.args(call).take(callee.params().len()).map(guess));
        if callee.inst_count() > LARGEST || self.guesses.iter().all(|&guess| guess == Guess::Unknown) {
            return false;
        }
        self.guesses.resize(callee.inst_count(), Guess::Unknown);
        refill(&mut self.reached, callee.block_count(), false);
        self.stack.clear();
        self.stack.push(callee.entry());
        let (mut cost, mut saved, mut escapes) = (0, 0, false);
        while let Some(block) = self.stack.pop() {
            let mut chosen = None;
            for inst in callee.insts(block) {
                let is_guessed = |arg: Inst| self.guesses[arg.index()] != Guess::Unknown;
                if !callee.args(inst).any(|arg| arg.inst().is_some_and(is_guessed)) {
                    cost += of(m, callee, inst);
                    continue;
                }
                let guesses: SmallVec<[Guess; 4]> = callee
                    .args(inst)
                    .map(|arg| arg.inst().map_or(Guess::Constant(arg), |arg| self.guesses[arg.index()]))
                    .collect();
                let constants =
                    guesses.iter().map(|guess| if let Guess::Constant(value) = guess { Some(*value) } else { None });
                let constants: Option<SmallVec<[Value; 4]>> = constants.collect();
                let guess = match (callee[inst].op, &guesses[..]) {
                    (Op::Branch | Op::Switch, &[Guess::Constant(value), ..]) => {
                        chosen = chosen_successor(m, callee, block, value);
                        continue;
                    }
                    (Op::Gep, [Guess::Local, Guess::Constant(_)]) => Guess::Local,
                    (Op::ICmp(predicate), [Guess::Local, Guess::Constant(Value::NULL)]) => {
                        Guess::Constant(Value::bool(predicate != IntPredicate::Eq))
                    }
                    (Op::Load | Op::Store, [Guess::Local, ..])
                    | (Op::Intrinsic(Intrinsic::MemCpy), [Guess::Local, Guess::Local, ..]) => {
                        saved += of(m, callee, inst);
                        continue;
                    }
                    (op, _) => {
                        escapes |= guesses.contains(&Guess::Local) && !matches!(op, Op::Intrinsic(_));
                        constants
                            .filter(|_| op != Op::Phi)
                            .and_then(|constants| eval::fold(m, &callee[inst], &constants))
                            .map_or(Guess::Unknown, Guess::Constant)
                    }
                };
                self.guesses[inst.index()] = guess;
                cost += if guess == Guess::Unknown { of(m, callee, inst) } else { 0 };
            }
            if cost > limit {
                return false;
            }
            for &next in callee.successors(block).iter().filter(|&&next| chosen.is_none_or(|chosen| chosen == next)) {
                self.stack.extend((!std::mem::replace(&mut self.reached[next.index()], true)).then_some(next));
            }
        }
        cost + if escapes { saved } else { 0 } <= limit
    }
}
