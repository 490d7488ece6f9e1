//! The allocator for optimized code: a plan that sees the whole of a loop, and a walk that follows it where it can.
//!
//! 1. [`liveness`] numbers the instructions and finds where each value is live and where it is next used, with the
//!    help of [`live_sets`].
//! 2. [`webs`] joins the values that would like one register: a parameter and its arguments, a result and the operand
//!    that it overwrites. The members of a web are never live together, so they also share a slot.
//! 3. [`plan`] gives *homes* to the webs that outlive a block or a call, most profitable first. A home may be
//!    unavailable in places, if those are cold enough. Each loop may plan again for itself, so a value can be in a
//!    register in one loop and in memory around it.
//! 4. [`walk`] visits each block once, after its forward predecessors, and decides everything. A value goes to its
//!    home if that is free. When registers run out, it evicts the value least likely to be needed soon, which
//!    [`heat`] estimates. A reload happens only at a use, and is folded into it if that is cheaper.
//! 5. [`joins`] chooses what is in registers where paths meet, so that the repairs fall on the colder edges.
//! 6. [`spills`] stores a value either at each eviction or once at its definition, whichever runs less often.
//!
//! A constant is computed where it is needed, and never stored; [`constants`] lets a loop keep it in a register.
//!
//! Only the walk and the joins have to be right. The plan and the heat are advice: any homes give correct code.

mod constants;
mod early_exit;
mod heat;
mod joins;
mod live_sets;
mod liveness;
mod plan;
mod registers;
mod spills;
mod walk;
mod webs;

use self::registers::Registers;
use super::moves::Output;
use crate::flow::Flow;
use crate::mir::*;

#[derive(Default)]
pub(super) struct Buffers {
    liveness: liveness::Liveness,
    webs: webs::Webs,
    plan: plan::Plan,
    early_exit: early_exit::EarlyExit,
    heat: heat::Heat,
    values: Vec<registers::Value>,
    joins: joins::Joins,
    spills: spills::Spills,
}

/// Returns false, and allocates nothing, if so much is live for so long that the time would not be linear.
pub(super) fn allocate(
    function: &mut Function,
    flow: &Flow,
    allocatable: RegSet,
    buffers: &mut Buffers,
    out: &mut Output,
) -> bool {
    let Buffers { liveness, webs, plan, early_exit, heat, values, joins, spills } = buffers;
    if !liveness.compute(function, flow, &mut out.insts) {
        return false;
    }
    webs.coalesce(function, liveness);
    plan.start(function, flow, liveness, webs, allocatable);
    heat.reset();
    joins.reset(function);
    spills.reset(function);
    values.clear();
    values.resize(function.classes.len(), registers::Value::ABSENT);

    let (blocks, callee_saved) = (function.order.len(), function.convention.callee_saved);
    let facts = registers::Facts { flow, liveness, webs };
    early_exit.find(function, facts);
    let mut registers = Registers::new(function, facts, plan, heat, values, spills, out);
    for rank in 0..blocks {
        let block = registers.function.order[rank];
        registers.plan.enter(registers.function, facts, block);
        registers.shunned = if early_exit.contains(block) { callee_saved } else { RegSet::EMPTY };
        joins.enter(&mut registers, block);
        if !early_exit.contains(block) && flow.predecessors(block).iter().any(|from| early_exit.contains(from.block)) {
            registers.send_home(RegSet::ALL);
        }
        walk::block(&mut registers, block);
        joins.leave(&mut registers, block);
    }
    joins.repair_edges(&mut registers);
    spills.place(function, out);
    true
}
