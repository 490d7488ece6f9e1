//! What a debugger must know of one function's code: the source location of each stretch, and where variables are.
//!
//! It is read off the finished code, and so cannot change it. Every machine instruction is tagged with the id of the
//! instruction that it came from, whether or not there is debug information.

mod node;

use landfall_ir::*;
use landfall_x86::{self as x86, Anchor, FrameAddress, Reg};
use rustc_hash::FxHashMap;

pub use self::node::*;
use crate::select;

pub struct DebugInfo {
    pub subprogram: NodeId,
    /// The offset at which each `DILocation` begins.
    pub locations: Vec<(u32, NodeId)>,
    pub variables: Vec<Local>,
}

/// A variable of the function, or of one call that was inlined into it.
pub struct Local {
    pub variable: NodeId,
    pub inlined_at: Option<NodeId>,
    /// What its records say, each once.
    pub claims: Vec<Claim>,
}

#[derive(Clone, Copy, PartialEq)]
pub struct Claim {
    /// `None` if the code does not keep it anywhere.
    pub operand: Option<Operand>,
    pub expression: NodeId,
    /// Whether the operand is the variable's address, and not its value.
    pub is_address: bool,
}

/// A value that a debugger can compute anywhere in the function.
#[derive(Clone, Copy, PartialEq)]
pub enum Operand {
    Number(i64),
    Global(Global),
    Address(Stored),
    /// What is at a place, plus a number.
    Loaded(Stored, i32),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Stored {
    Frame(FrameAddress),
    /// Among the arguments on the stack.
    Incoming(i32),
}

/// What compiling a function has left behind.
#[derive(Clone, Copy)]
pub struct Traces<'a> {
    pub selection: &'a select::Buffers,
    pub allocation: &'a x86::Scratch,
    pub code: &'a x86::Compiled,
}

/// `None` if the function has no debug information, or its object could hold none.
pub fn subprogram(m: &Module, f: &Function) -> Option<NodeId> {
    Some(DebugNode::attached(m, f.id).next().filter(|_| m.target.os != Os::Windows)?.id)
}

impl DebugInfo {
    pub fn of(m: &Module, f: &Function, subprogram: NodeId, traces: Traces) -> DebugInfo {
        let location =
            |&(offset, tag): &(u32, u32)| Some((offset, f.origin(Inst::from_u32(tag - 1)).location.expand()?));
        let mut locations: Vec<_> = traces.code.tags.iter().filter_map(location).collect();
        locations.dedup_by_key(|location| location.1);
        DebugInfo { subprogram, locations, variables: variables(m, f, traces) }
    }
}

fn variables(m: &Module, f: &Function, traces: Traces) -> Vec<Local> {
    /// More claims than this are not for fragments, but for a variable that moves.
    const MOST_CLAIMS: usize = 64;
    let (mut locals, mut positions) = (Vec::<Local>::new(), FxHashMap::default());
    for record in &f.debug_records {
        let item = |position: usize| match record.operands.get(position) {
            Some(RecordOperand::Metadata(metadata)) => *metadata,
            _ => Metadata::Null,
        };
        let (operand, expression, is_address) = match record.kind {
            RecordKind::Declare => (item(0), item(2), true),
            RecordKind::Value | RecordKind::DeclareValue => (item(0), item(2), false),
            RecordKind::Assign => (item(4), item(5), true),
            RecordKind::Label => continue,
        };
        let (Some(variable), Some(expression)) = (item(1).node(), expression.node()) else { continue };
        let location = item(record.operands.len() - 1).node().and_then(|location| DebugNode::of(m, location));
        let inlined_at = location.and_then(|location| location.node("inlinedAt")).map(|call| call.id);
        let position = *positions.entry((variable, inlined_at)).or_insert_with(|| {
            locals.push(Local { variable, inlined_at, claims: Vec::new() });
            locals.len() - 1
        });
        let operand = operand.value().and_then(|value| traces.find(m, f.resolve(value)));
        let (claim, claims) = (Claim { operand, expression, is_address }, &mut locals[position].claims);
        if claims.len() < MOST_CLAIMS && !claims.contains(&claim) {
            claims.push(claim);
        }
    }
    locals
}

impl Traces<'_> {
    fn find(self, m: &Module, value: Value) -> Option<Operand> {
        let Some(inst) = value.inst() else {
            let bits = || m.as_float(value)?.try_into().ok().map(|bits: u64| bits as i64);
            let number = m.as_signed(value).filter(|_| value != Value::TRUE).or_else(bits);
            let number = number.or((value == Value::TRUE).then_some(1)).or((value == Value::NULL).then_some(0));
            return number.map(Operand::Number).or(value.global().map(Operand::Global));
        };
        if let Some(offset) = self.selection.offset_of_argument(inst) {
            return Some(Operand::Loaded(Stored::Incoming(offset), 0));
        }
        let address = self.selection.as_address(inst).filter(|address| address.index == Reg::NONE)?;
        let in_frame = |slot: x86::Slot, extra: i32| {
            let place = self.code.frame.slot(slot);
            Stored::Frame(FrameAddress { offset: place.offset.wrapping_add(extra), ..place })
        };
        match (address.anchor, address.base) {
            (Anchor::Slot(slot), Reg::NONE) => Some(Operand::Address(in_frame(slot, address.displacement))),
            (Anchor::Incoming, Reg::NONE) => Some(Operand::Address(Stored::Incoming(address.displacement))),
            (Anchor::None, base) => {
                Some(Operand::Loaded(in_frame(self.allocation.own_slot(base)?, 0), address.displacement))
            }
            _ => None,
        }
    }
}
