//! Numbering the states of a function: the runtime's name for "what happens to an exception here".
//!
//! Each pad that can be unwound to is a state, whose parent is the state that it unwinds to in turn. They form a tree,
//! numbered in preorder, so that the states within a `try` are a range. A C++ `try` has a second state for its
//! handlers.

use super::*;

/// The state outside every scope.
pub const OUTSIDE: i32 = -1;

#[derive(Clone, Copy)]
pub struct State {
    pub parent: i32,
    pub action: Action,
}

/// What the runtime does in a state, on its way to the parent.
#[derive(Clone, Copy)]
pub enum Action {
    Nothing,
    Cleanup(Block),
    /// An `__except`, whose filter is null if it takes everything.
    Except {
        filter: Value,
        handler: Block,
    },
}

/// A C++ `try`. Its body has the states from `first` up to `handling`, and its handlers those from there to `last`.
pub struct Try {
    pub first: i32,
    pub handling: i32,
    pub last: i32,
    pub handlers: Vec<Block>,
}

#[derive(Default)]
pub struct States {
    pub states: Vec<State>,
    /// In the order in which the runtime must try them.
    pub tries: Vec<Try>,
    /// For a `catchswitch` or a cleanup, the state of the calls that unwind to it. For a handler, the state within it.
    pub of_pad: SecondaryMap<Block, i32>,
}

enum Step {
    /// Number a pad, whose parent state is given, and all that unwind to it.
    Enter(Block, i32),
    /// The body of a `try`, which began at the second state, has been numbered.
    Handle(Block, i32, i32),
    /// So have its handlers.
    Close(Try, Option<usize>),
}

impl States {
    pub fn of(m: &Module, f: &Function, cfg: &Cfg, personality: Personality) -> Result<States> {
        let (inner, roots) = nesting(f, cfg);
        let mut states = States::default();
        let enter =
            |pads: &[Block], parent| pads.iter().rev().map(move |&pad| Step::Enter(pad, parent)).collect::<Vec<_>>();
        let mut steps = enter(&roots, OUTSIDE);
        while let Some(step) = steps.pop() {
            match step {
                Step::Enter(block, parent) => {
                    let state = states.add(parent, action(f, block, personality)?);
                    states.of_pad[block] = state;
                    if f[f.first_after_phis(block)].op == Op::CatchSwitch {
                        steps.push(Step::Handle(block, parent, state));
                    }
                    steps.extend(enter(&inner[block], state));
                }
                Step::Handle(block, parent, first) => {
                    let handling =
                        if personality == Personality::Cxx { states.add(parent, Action::Nothing) } else { parent };
                    let handlers = handlers(f, block);
                    if personality == Personality::Cxx {
                        // The 64-bit runtime wants a `try` before those in its handlers, and the 32-bit one after.
                        let position = (m.target.arch == Arch::X86_64).then(|| {
                            states.tries.push(Try { first, handling, last: handling, handlers: Vec::new() });
                            states.tries.len() - 1
                        });
                        steps.push(Step::Close(
                            Try { first, handling, last: handling, handlers: handlers.to_vec() },
                            position,
                        ));
                    }
                    for &handler in handlers.iter().rev() {
                        states.of_pad[handler] = handling;
                        steps.extend(enter(&inner[handler], handling));
                    }
                }
                Step::Close(entry, position) => {
                    let entry = Try { last: states.states.len() as i32 - 1, ..entry };
                    match position {
                        Some(position) => states.tries[position] = entry,
                        None => states.tries.push(entry),
                    }
                }
            }
        }
        Ok(states)
    }

    fn add(&mut self, parent: i32, action: Action) -> i32 {
        self.states.push(State { parent, action });
        self.states.len() as i32 - 1
    }

    /// The state of a call in the body or in a handler, which unwinds to `pad` or else to the caller.
    pub fn of_call(&self, f: &Function, funclet: Funclet, pad: Option<Block>) -> i32 {
        match (pad, funclet) {
            (Some(pad), _) if Funclet::around(f, f.first_after_phis(pad)) == funclet => self.of_pad[pad],
            (_, Funclet::Pad(handler)) if f[handler].op == Op::CatchPad => self.of_pad[f.block_of(handler)],
            _ => OUTSIDE,
        }
    }
}

fn handlers(f: &Function, switch: Block) -> &[Block] {
    let (successors, unwinds) = (f.successors(switch), f[f.terminator(switch)].flags.contains(Flags::UNWINDS_TO_BLOCK));
    &successors[..successors.len() - usize::from(unwinds)]
}

fn action(f: &Function, block: Block, personality: Personality) -> Result<Action> {
    let pad = f.first_after_phis(block);
    match f[pad].op {
        Op::CleanupPad => Ok(Action::Cleanup(block)),
        _ if personality == Personality::Cxx => Ok(Action::Nothing),
        _ => match *handlers(f, block) {
            [handler]
                if let &[_, filter] = f.operands(f.first_after_phis(handler))
                    && filter.is_constant() =>
            {
                Ok(Action::Except { filter, handler })
            }
            _ => fail!(f.place(pad), "under this personality a `catchswitch` has one handler, with one filter"),
        },
    }
}

/// By pad, those that unwind to it from the same funclet; by handler, those that unwind out of it. And those that
/// unwind out of the function.
fn nesting(f: &Function, cfg: &Cfg) -> (SecondaryMap<Block, Vec<Block>>, Vec<Block>) {
    let mut unwinds_to = SecondaryMap::<Block, Option<Block>>::new();
    for &block in cfg.order() {
        let (terminator, last) = (f.terminator(block), f.successors(block).last().copied());
        match (f[terminator].op, f.args(terminator).next().and_then(Value::inst)) {
            (Op::CleanupRet, Some(pad)) => unwinds_to[f.block_of(pad)] = last,
            (Op::CatchSwitch, _) if f[terminator].flags.contains(Flags::UNWINDS_TO_BLOCK) => unwinds_to[block] = last,
            _ => {}
        }
    }
    let (mut inner, mut roots) = (SecondaryMap::<Block, Vec<Block>>::new(), Vec::new());
    for &block in cfg.order() {
        let pad = f.first_after_phis(block);
        if matches!(f[pad].op, Op::CleanupPad | Op::CatchSwitch) {
            let around = Funclet::around(f, pad);
            match (unwinds_to[block].filter(|&next| Funclet::around(f, f.first_after_phis(next)) == around), around) {
                (Some(next), _) => inner[next].push(block),
                (None, Funclet::Pad(handler)) => inner[f.block_of(handler)].push(block),
                (None, _) => roots.push(block),
            }
        }
    }
    (inner, roots)
}
