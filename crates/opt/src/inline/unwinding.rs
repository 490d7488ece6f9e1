//! Sends the exceptions that leave inlined code to the pad of the `invoke` that it replaces.

use landfall_ir::*;
use smallvec::SmallVec;

#[derive(Default)]
pub struct Unwinding {
    pub pad: Option<Block>,
    /// What the pad's phis took from the `invoke`.
    values: Vec<Value>,
    /// By pad: the block that has been split off after its `landingpad`. Its phis match the pad's, and then the
    /// exception.
    bodies: SecondaryMap<Block, Option<Block>>,
}

impl Unwinding {
    /// Prepares for another caller.
    pub fn forget(&mut self) {
        self.bodies.clear();
    }

    /// Takes the unwind edge, if there is one, away from a call.
    pub fn detach(&mut self, f: &mut Function, call: Inst) {
        let block = f.block_of(call);
        self.pad = (f[call].op == Op::Invoke).then(|| f.successors(block)[1]);
        self.values.clear();
        if let Some(pad) = self.pad {
            self.values.extend(f.phis(pad).map(|phi| f.phi_value(phi, block)));
            f.retain_phi_entries(pad, |source| source != block);
        }
    }

    /// Makes the call that ends a block into an `invoke`, and returns the block that follows it.
    pub fn protect(&self, f: &mut Function, call: Inst, pad: Block) -> Block {
        let (block, next) = (f.block_of(call), f.add_block());
        f[call].op = Op::Invoke;
        f[call].flags &= Flags::OPTIONAL;
        f.set_successors(block, &[next, pad]);
        add_entries(f, pad, block, self.values.iter().copied());
        next
    }

    /// Makes the `cleanupret` or the `catchswitch` that ends a block unwind to the pad.
    pub fn add_edge(&self, f: &mut Function, block: Block, pad: Block) {
        let terminator = f.terminator(block);
        if f[terminator].op == Op::CatchSwitch {
            f[terminator].flags |= Flags::UNWINDS_TO_BLOCK;
        }
        f.set_successors(block, &[f.successors(block), &[pad]].concat());
        add_entries(f, pad, block, self.values.iter().copied());
    }

    /// An inner landing pad must also stop the search for all that the outer one would.
    pub fn extend_clauses(&self, f: &mut Function, inner: Inst, pad: Block) {
        let outer = f.first_after_phis(pad);
        let mut clauses: SmallVec<[Value; 4]> = f.args(inner).collect();
        for clause in f.args(outer) {
            // Nothing gets past a clause that catches everything.
            if !clauses.contains(&clause) && !clauses.contains(&Value::NULL) {
                clauses.push(clause);
            }
        }
        f.rewrite(inner, f[inner].with_flags(f[inner].flags | f[outer].flags), &clauses);
    }

    /// Ends a block as a `resume` of `exception` would.
    pub fn resume(&mut self, f: &mut Function, block: Block, exception: Value, pad: Block, origin: Origin) {
        let body = *self.bodies[pad].get_or_insert_with(|| split_pad(f, pad));
        add_entries(f, body, block, self.values.iter().copied().chain([exception]));
        f.append_jump(block, body, origin);
    }
}

fn add_entries(f: &mut Function, block: Block, source: Block, values: impl Iterator<Item = Value>) {
    let mut cursor = Cursor::new(f, block);
    for value in values {
        let phi = cursor.next_phi(f).expect("a phi for each value");
        f.add_phi_entry(phi, source, value);
    }
}

/// The pad's instructions all go to the new block, so that their users need not change, and the pad gets copies.
fn split_pad(f: &mut Function, pad: Block) -> Block {
    let landing = f.first_after_phis(pad);
    let body = f.split_block(f.first(pad).expect("a pad is not empty"));
    let originals: SmallVec<[Inst; 4]> = f.phis(body).chain([landing]).collect();
    for original in originals {
        let operands: SmallVec<[Value; 8]> = f.args(original).collect();
        let copy = f.insert(Position::End(pad), f[original], &operands, f.origin(original));
        if original != landing {
            let blocks: SmallVec<[Block; 8]> = f.phi_blocks(original).into();
            f.set_phi_blocks(copy, &blocks);
        }
        f.rewrite(original, InstData::new(Op::Phi, f[original].ty), &[copy.into()]);
        f.set_phi_blocks(original, &[pad]);
    }
    f.append_jump(pad, body, f.origin(landing));
    body
}
