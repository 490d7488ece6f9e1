//! The globals that code and constants mention.

use landfall_ir::*;
use rustc_hash::FxHashSet;

/// Finds the globals in constants, and looks at each compound constant once.
#[derive(Default)]
pub struct Mentions {
    seen: FxHashSet<Value>,
    stack: Vec<Value>,
}

impl Mentions {
    #[inline]
    pub fn in_value(&mut self, m: &Module, value: Value, visit: &mut impl FnMut(Global)) {
        match value.kind() {
            ValueKind::Global(global) => visit(global),
            ValueKind::Constant(_) if value != Value::NULL => self.in_constant(m, value, visit),
            _ => {}
        }
    }

    fn in_constant(&mut self, m: &Module, constant: Value, visit: &mut impl FnMut(Global)) {
        let mut next = Some(constant);
        while let Some(constant) = next {
            let start = self.stack.len();
            m.for_each_part(constant, |part| {
                if matches!(part.kind(), ValueKind::Global(_) | ValueKind::Constant(_)) {
                    self.stack.push(part);
                }
            });
            if self.stack.len() > start && !self.seen.insert(constant) {
                self.stack.truncate(start);
            }
            next = self.stack.pop();
            next.and_then(Value::global).into_iter().for_each(&mut *visit);
        }
    }

    /// Calls `visit` for each mention in a [settled](Function::settle) function, with the call if the global is called
    /// there.
    pub fn in_function(&mut self, m: &Module, f: &Function, mut visit: impl FnMut(Global, Option<Inst>)) {
        for inst in (0..f.inst_count()).map(Inst::new) {
            let operands = f.operands(inst);
            for (index, &operand) in operands.iter().enumerate().filter(|entry| entry.1.is_constant()) {
                let call =
                    (index + 1 == operands.len() && f[inst].op.is_call() && operand.global().is_some()).then_some(inst);
                self.in_value(m, operand, &mut |global| visit(global, call));
            }
        }
        if let Some(personality) = f.personality {
            self.in_value(m, personality, &mut |global| visit(global, None));
        }
    }
}
