//! Puts a function in the form that all other passes expect.
//!
//! Metadata that the optimizer does not maintain is dropped, since copying or moving an instruction could make it
//! false. Hints about branches become flags.

use landfall_ir::*;
use rustc_hash::FxHashMap;

use crate::pass::{Context, Pass};

#[derive(Default)]
pub struct Prepare {
    kept: FxHashMap<Attachments, Attachments>,
    expectations: Vec<Inst>,
}

/// How much heavier one side of a branch must be to count as nearly always taken.
const LOPSIDED: u64 = 16;

impl Pass for Prepare {
    fn run(&mut self, cx: &mut Context, f: &mut Function) -> bool {
        let m = cx.m;
        let mut changed = false;
        for inst in (0..f.inst_count()).map(Inst::new) {
            match f[inst].op {
                Op::Branch | Op::Select => {
                    if let Some(likely) = weighted(m, f, inst).or_else(|| expected(m, f, f.arg(inst, 0))) {
                        f[inst].flags |= if likely { Flags::LIKELY } else { Flags::UNLIKELY };
                    }
                }
                Op::Intrinsic(Intrinsic::Expect | Intrinsic::ExpectWithProbability) => self.expectations.push(inst),
                Op::Intrinsic(Intrinsic::NoAliasScopeDecl | Intrinsic::DoNothing) => {
                    f.remove(inst);
                    changed = true;
                }
                _ => {}
            }
            let attachments = f[inst].attachments;
            if attachments != Attachments::NONE {
                let kept = self.kept.entry(attachments).or_insert_with(|| maintained(m, attachments));
                f[inst].attachments = *kept;
            }
        }
        changed |= !self.expectations.is_empty();
        for inst in self.expectations.drain(..) {
            f.replace(inst, f.arg(inst, 0));
        }
        changed
    }
}

fn maintained(m: &Module, attachments: Attachments) -> Attachments {
    let kept = m[attachments].iter().filter(|attachment| is_kept(attachment)).map(|&(kind, node)| match kind {
        AttachmentKind::Known(Fact::Loop) => (kind, without_locations(m, node)),
        _ => (kind, node),
    });
    m.attachments(&kept.collect::<Vec<_>>())
}

/// A loop's node names its source lines, which would be in the wrong function once it is inlined.
fn without_locations(m: &Module, node: NodeId) -> NodeId {
    let is_location =
        |operand: &Metadata| operand.node().is_some_and(|node| !matches!(m[node].contents, Contents::Tuple(_)));
    if !m[node].operands().iter().any(is_location) {
        return node;
    }
    let copy = m.nodes.reserve();
    let properties = m[node].operands().iter().skip(1).filter(|operand| !is_location(operand)).copied();
    m.nodes.define(
        copy,
        Node {
            distinct: true,
            contents: Contents::Tuple([Metadata::Node(copy)].into_iter().chain(properties).collect()),
        },
    );
    copy
}

fn is_kept(attachment: &Attachment) -> bool {
    matches!(attachment.0, AttachmentKind::Known(fact) if !matches!(fact, Fact::AliasScope | Fact::NoAlias | Fact::Prof))
}

fn weighted(m: &Module, f: &Function, branch: Inst) -> Option<bool> {
    let weights = f.fact(m, branch, Fact::Prof)?;
    let last = m[weights].operands().len().checked_sub(1).filter(|&last| last >= 2)?;
    let (taken, not_taken) = (m.node_int(weights, last - 1)?, m.node_int(weights, last)?);
    (taken.max(not_taken) / LOPSIDED > taken.min(not_taken)).then_some(taken > not_taken)
}

/// What `llvm.expect` says that a condition will be.
fn expected(m: &Module, f: &Function, condition: Value) -> Option<bool> {
    let expectation = |value: Value| {
        let inst = value.inst()?;
        match f[inst].op {
            Op::Intrinsic(Intrinsic::Expect) => m.as_int(f.arg(inst, 1)),
            Op::Intrinsic(Intrinsic::ExpectWithProbability) => {
                let probability = f64::from_bits(m.as_float(f.arg(inst, 2))? as u64);
                m.as_int(f.arg(inst, 1)).filter(|_| probability > 1.0 - 1.0 / LOPSIDED as f64)
            }
            _ => None,
        }
    };
    let inst = condition.inst()?;
    match f[inst].op {
        Op::ICmp(predicate) if predicate.is_equality() => {
            let equal = expectation(f.arg(inst, 0))? == m.as_int(f.arg(inst, 1))?;
            Some(equal == (predicate == IntPredicate::Eq))
        }
        _ => expectation(condition).map(|value| value != 0),
    }
}
