//! `qsort` and `bsearch`, which stop at each comparison so that the program can run it.

use landfall_ir::Align;
use landfall_ir::eval::Pointer;

use super::{Arguments, Reply, Task};
use crate::memory::{Memory, advance};
use crate::stop::{Result, undefined};
use crate::varargs::Argument;

#[derive(Clone, Copy)]
struct Array {
    start: Pointer,
    count: u64,
    size: u64,
    compare: Pointer,
}

impl Array {
    fn element(self, index: u64) -> Pointer {
        advance(self.start, index * self.size)
    }

    fn ask(self, a: Pointer, b: Pointer, then: Task) -> Reply {
        Reply::Call { callee: self.compare, arguments: vec![Argument::pointer(a), Argument::pointer(b)], then }
    }
}

pub(super) fn call(memory: &mut Memory, name: &str, arguments: Arguments) -> Result<Option<Reply>> {
    let array = |first: usize| {
        let (start, compare) = (arguments.pointer(first)?, arguments.pointer(first + 3)?);
        let (count, size) = (arguments.word(first + 1)?, arguments.word(first + 2)?);
        if count > 0 && !memory.is_dereferenceable(start, count.saturating_mul(size.max(1))) {
            return Err(undefined!("the array of `{name}` is outside the bounds of its object"));
        }
        Ok(Array { start, count, size, compare })
    };
    Ok(Some(match name {
        "qsort" => Box::new(Sort { array: array(0)?, order: Vec::new(), low: 0, high: 0 }).proceed(memory)?,
        "bsearch" => {
            let array = array(1)?;
            Box::new(Search { array, key: arguments.pointer(0)?, low: 0, high: array.count }).proceed()
        }
        _ => return Ok(None),
    }))
}

/// A stable sort by binary insertion. Nothing moves until the order is known.
pub struct Sort {
    array: Array,
    /// The first elements, sorted. The next belongs somewhere from `low` to `high`.
    order: Vec<u64>,
    low: usize,
    high: usize,
}

impl Sort {
    fn proceed(mut self: Box<Self>, memory: &mut Memory) -> Result<Reply> {
        let array = self.array;
        while (self.order.len() as u64) < array.count {
            let next = self.order.len() as u64;
            if self.low < self.high {
                let middle = self.order[self.low.midpoint(self.high)];
                return Ok(array.ask(array.element(middle), array.element(next), Task::Sort(self)));
            }
            self.order.insert(self.low, next);
            (self.low, self.high) = (0, self.order.len());
        }
        let mut sorted = Vec::new();
        for &index in &self.order {
            sorted.extend_from_slice(memory.read(array.element(index), array.size, Align::ONE)?);
        }
        memory.write(array.start, &sorted, Align::ONE).map(|()| Reply::NOTHING)
    }

    pub(super) fn resume(mut self: Box<Self>, memory: &mut Memory, order: i32) -> Result<Reply> {
        let middle = self.low.midpoint(self.high);
        (self.low, self.high) = if order <= 0 { (middle + 1, self.high) } else { (self.low, middle) };
        self.proceed(memory)
    }
}

pub struct Search {
    array: Array,
    key: Pointer,
    low: u64,
    high: u64,
}

impl Search {
    fn proceed(self: Box<Self>) -> Reply {
        if self.low == self.high {
            return Reply::pointer(Pointer::NULL);
        }
        self.array.ask(self.key, self.array.element(self.low.midpoint(self.high)), Task::Search(self))
    }

    pub(super) fn resume(mut self: Box<Self>, order: i32) -> Reply {
        let middle = self.low.midpoint(self.high);
        match order {
            0 => return Reply::pointer(self.array.element(middle)),
            ..0 => self.high = middle,
            1.. => self.low = middle + 1,
        }
        self.proceed()
    }
}
