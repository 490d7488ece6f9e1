//! Settles the questions that were left open for inlining to answer, and drops hints that have done their work.

use landfall_ir::*;

use crate::memory::split_offset;
use crate::pass::{Context, Pass};

#[derive(Default)]
pub struct Finish;

impl Pass for Finish {
    fn run(&mut self, cx: &mut Context, f: &mut Function) -> bool {
        let m = cx.m;
        let mut answered = false;
        for inst in (0..f.inst_count()).map(Inst::new) {
            let answer = match f[inst].op {
                Op::Intrinsic(Intrinsic::IsConstant) => Value::FALSE,
                Op::Intrinsic(Intrinsic::ObjectSize) => {
                    let unknown = if f.arg(inst, 1) == Value::TRUE { 0 } else { u64::MAX };
                    m.int(f[inst].ty, bytes_left(m, f, f.arg(inst, 0)).unwrap_or(unknown))
                }
                Op::Intrinsic(Intrinsic::Assume) => Value::NONE,
                _ => continue,
            };
            if answer == Value::NONE {
                f.remove(inst)
            } else {
                f.replace(inst, answer)
            }
            answered = true;
        }
        answered
    }
}

/// The bytes from a pointer to the end of its object.
fn bytes_left(m: &Module, f: &Function, pointer: Value) -> Option<u64> {
    let (base, offset) = split_offset(m, f, pointer);
    let size = match base.kind() {
        ValueKind::Inst(alloca) if matches!(f[alloca].op, Op::Alloca(_)) => f.alloca_size(m, alloca)?,
        ValueKind::Global(global) if m[global].is_defined() && m[global].linkage.is_exact() => {
            m.types.size(m[global].variable()?.ty)
        }
        _ => return None,
    };
    Some(size.saturating_sub(offset as u64))
}
