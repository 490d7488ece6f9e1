//! Variables that are read and written in the order of the blocks, and then put into SSA form.

use landfall_ir::*;

use crate::ssa::{Flow, Ssa};

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Variable(u32);

struct State {
    ty: Type,
    /// The last block that touched it, and its value there so far.
    block: Option<Block>,
    value: Value,
    /// The heads of its lists of events.
    last_write: u32,
    last_read: u32,
}

/// The last write in a block; or a read of what came into it, whose value is a placeholder.
struct Event {
    block: Block,
    value: Value,
    previous: u32,
}

const END: u32 = u32::MAX;

#[derive(Default)]
pub struct Variables {
    states: Vec<State>,
    writes: Vec<Event>,
    reads: Vec<Event>,
    ssa: Ssa,
    definitions: Vec<(Block, Value)>,
    uses: Vec<Block>,
}

fn events(list: &[Event], head: u32) -> impl Iterator<Item = &Event> {
    std::iter::successors(list.get(head as usize), |event| list.get(event.previous as usize))
}

impl Variables {
    pub fn clear(&mut self) {
        self.states.clear();
        self.writes.clear();
        self.reads.clear();
    }

    pub fn add(&mut self, ty: Type) -> Variable {
        self.states.push(State { ty, block: None, value: Value::NONE, last_write: END, last_read: END });
        Variable(self.states.len() as u32 - 1)
    }

    #[inline]
    pub fn read(&mut self, m: &Module, f: &mut Function, variable: Variable, block: Block) -> Value {
        let state = &mut self.states[variable.0 as usize];
        if state.block.replace(block) != Some(block) {
            state.value = Value::NONE;
            if block != f.entry() {
                state.value = f.reserve(state.ty).into();
                let previous = std::mem::replace(&mut state.last_read, self.reads.len() as u32);
                self.reads.push(Event { block, value: state.value, previous });
            }
        }
        if state.value == Value::NONE { m.undef(state.ty) } else { state.value }
    }

    /// `NONE` stands for `undef`, which is seldom read and takes time to intern.
    #[inline]
    pub fn write(&mut self, variable: Variable, block: Block, value: Value) {
        let state = &mut self.states[variable.0 as usize];
        (state.block, state.value) = (Some(block), value);
        match self.writes.get_mut(state.last_write as usize) {
            Some(last) if last.block == block => last.value = value,
            _ => {
                let previous = std::mem::replace(&mut state.last_write, self.writes.len() as u32);
                self.writes.push(Event { block, value, previous });
            }
        }
    }

    /// Whether any value flows from one block to another, so that there is something to [`solve`](Self::solve).
    pub fn cross_blocks(&self) -> bool {
        !self.reads.is_empty()
    }

    pub fn solve(&mut self, flow: Flow, f: &mut Function) {
        self.ssa.reset();
        for state in self.states.iter().filter(|state| state.last_read != END) {
            let defined = |value| if value == Value::NONE { flow.m.undef(state.ty) } else { value };
            self.definitions.clear();
            self.definitions
                .extend(events(&self.writes, state.last_write).map(|write| (write.block, defined(write.value))));
            self.uses.clear();
            self.uses.extend(events(&self.reads, state.last_read).map(|read| read.block));
            let values = self.ssa.solve(flow, f, state.ty, &self.definitions, &self.uses);
            for (read, &value) in events(&self.reads, state.last_read).zip(values) {
                f.replace(read.value.inst().expect("a placeholder"), value);
            }
        }
    }
}
