//! Polls: a copy of `@gc.safepoint_poll` as a function begins, and in each cycle that might go round with no safepoint.

use smallvec::SmallVec;

use super::*;

pub fn place(m: &Module, f: &mut Function, poll: &Function) -> Result<()> {
    let header = m[poll.id].function().expect("a body belongs to a function");
    if m[header.signature].ty != m.types.function(Type::VOID, &[], false) {
        fail!(m[poll.id].place, "`@gc.safepoint_poll` must take nothing and return nothing");
    }
    if !is_polled(m, f.id) {
        return Ok(());
    }
    let needs_frame = |inst: Inst| {
        matches!(poll[inst].op, Op::Alloca(_))
            || (poll[inst].op == Op::Call && poll[inst].flags.contains(Flags::MUSTTAIL))
    };
    let is_copied = poll.personality.is_none() && poll.labels.is_empty() && !poll.all_insts().any(needs_frame);
    for before in [start_of_code(m, f)].into_iter().chain(unguarded_cycles(m, f)) {
        if is_copied {
            copy(m, f, poll, before);
        } else {
            Builder::before(m, f, before).call(header.signature, poll.id.into(), &[]);
        }
    }
    Ok(())
}

/// The start of each block that an edge goes back to, unless every way round passes a safepoint.
fn unguarded_cycles(m: &Module, f: &Function) -> Vec<Inst> {
    let cfg = Cfg::of(f);
    let dominators = Dominators::of(f, &cfg);
    // By block: the nearest that dominates it and has a safepoint.
    let mut guards = SecondaryMap::<Block, Option<Block>>::new();
    for &block in cfg.order() {
        let has_own = f.insts(block).any(|inst| f[inst].op.is_call() && is_safepoint(m, f, inst));
        guards[block] = if has_own { Some(block) } else { dominators.parent(block).and_then(|parent| guards[parent]) };
    }
    let is_unguarded = |header: Block| {
        let mut latches = cfg.predecessors(header).iter().filter(|&&latch| cfg.is_retreating(latch, header));
        latches.any(|&latch| guards[latch].is_none_or(|guard| !dominators.dominates(header, guard)))
    };
    cfg.order().iter().filter(|&&block| is_unguarded(block)).filter_map(|&block| f.insertion_point(block)).collect()
}

fn copy(m: &Module, f: &mut Function, poll: &Function, before: Inst) {
    let (origin, head, tail) = (f.origin(before), f.block_of(before), f.split_block(before));
    let (mut blocks, mut values) = (SecondaryMap::with_default(tail), SecondaryMap::with_default(before));
    poll.blocks().iter().for_each(|&block| blocks[block] = f.add_block());
    poll.all_insts().for_each(|inst| values[inst] = f.reserve(poll[inst].ty));
    let copies = |list: &[Block]| list.iter().map(|&block| blocks[block]).collect::<SmallVec<[Block; 4]>>();
    f.append_jump(head, blocks[poll.entry()], origin);
    for &block in poll.blocks() {
        f.set_successors(blocks[block], &copies(poll.successors(block)));
        for inst in poll.insts(block) {
            let data = match poll[inst].op {
                Op::Ret => {
                    f.append_jump(blocks[block], tail, origin);
                    break;
                }
                Op::Call if block != poll.entry() => as_cold(m, poll[inst]),
                _ => poll[inst],
            };
            let operands: SmallVec<[Value; 4]> =
                poll.args(inst).map(|value| value.inst().map_or(value, |used| values[used].into())).collect();
            f.fill(values[inst], Position::End(blocks[block]), data, &operands, origin);
            if data.op == Op::Phi {
                f.set_phi_blocks(values[inst], &copies(poll.phi_blocks(inst)));
            }
        }
    }
}

/// A call on a poll's slow path. It is no longer at the end of a function.
fn as_cold(m: &Module, call: InstData) -> InstData {
    let mut signature = m[call.signature()].clone();
    let attrs = &m[signature.function];
    signature.function = m.attrs(&AttrSet { bits: attrs.bits.with(Attr::Cold), ..attrs.clone() });
    call.with_signature(m.signature(&signature)).with_flags(call.flags - Flags::TAIL)
}
