//! Phis become the parameters of blocks, and edges give them arguments.

use super::*;

const END: u32 = u32::MAX;

/// The entries of all phis, listed by predecessor, so that no edge has to search for its own.
#[derive(Default)]
pub struct Phis {
    /// By block: its latest entry.
    latest: Vec<u32>,
    /// A phi, its value, and the entry before this for the same predecessor.
    entries: Vec<(Inst, Value, u32)>,
    /// By phi: its value on the edges from the block being selected.
    incoming: SecondaryMap<Inst, Value>,
    /// By block: whether an edge to it has been made.
    reached: Vec<bool>,
}

impl Phis {
    pub fn compute(&mut self, f: &Function, blocks: &[Block]) {
        refill(&mut self.latest, f.block_count(), END);
        refill(&mut self.reached, f.block_count(), false);
        self.entries.clear();
        for phi in blocks.iter().flat_map(|&block| f.phis(block)) {
            for (predecessor, value) in f.phi_entries(phi) {
                let before = std::mem::replace(&mut self.latest[predecessor.index()], self.entries.len() as u32);
                self.entries.push((phi, value, before));
            }
        }
    }

    #[inline]
    pub fn enter(&mut self, block: Block) {
        let mut position = self.latest[block.index()];
        while let Some(&(phi, value, before)) = self.entries.get(position as usize) {
            self.incoming[phi] = value;
            position = before;
        }
    }

    /// The value of a phi on the edge from the block being selected.
    pub fn incoming(&self, phi: Inst) -> Value {
        self.incoming[phi]
    }

    pub fn is_reached(&self, block: Block) -> bool {
        self.reached[block.index()]
    }
}

pub type Args = SmallVec<[Reg; 8]>;

/// The machine block in which a block begins.
#[inline]
pub fn label(block: Block) -> x86::Block {
    x86::Block::new(block.index())
}

/// Whether a phi's register is kept clear above its 32 bits, so that extending it is free.
fn is_kept_clear(s: &Selector, phi: Inst) -> bool {
    s.optimize && s.f[phi].ty == Type::I32 && s.tables.usage[phi].roles.contains(Roles::EXTENDED)
}

/// Gives the current machine block parameters for the phis of `block`.
pub fn define_all(s: &mut Selector, block: Block) {
    let mut params = Args::new();
    for phi in s.f.phis(block) {
        let home = receive(s, s.f[phi].ty, &mut params);
        s.set_home(phi, home);
        if let Home::Reg(reg) = home
            && is_kept_clear(s, phi)
        {
            s.narrowed(reg, 32);
        }
    }
    s.out.set_params(label(block), &params);
}

/// Adds to `params` what carries a value of this type into the current block.
pub fn receive(s: &mut Selector, ty: Type, params: &mut Args) -> Home {
    if ty == Type::X86_FP80 {
        return Home::Extended(x87::receive_pieces(s, params));
    }
    let reg = s.out.new_reg(s.class(ty));
    params.push(reg);
    Home::Reg(reg)
}

/// Adds to `args` what carries a value along an edge.
pub fn send(s: &mut Selector, value: Value, args: &mut Args) {
    match s.ty(value) {
        Type::X86_FP80 => x87::send_pieces(s, value, args),
        _ => args.push(s.reg(value)),
    }
}

/// The arguments of an edge from the block being selected.
#[inline]
pub fn arguments(s: &mut Selector, target: Block) -> Args {
    s.tables.phis.reached[target.index()] = true;
    let mut args = Args::new();
    for phi in s.f.phis(target) {
        let value = s.tables.phis.incoming(phi);
        if is_kept_clear(s, phi) {
            args.push(cast::zero_extended(s, value, Size::B64));
        } else if s.m.is_undefined(value) && !matches!(s.f[phi].ty, Type::I1 | Type::X86_FP80) {
            args.push(Reg::NONE);
        } else {
            send(s, value, &mut args);
        }
    }
    args
}

/// An edge from the block being selected. Making it may change the flags.
#[inline]
pub fn edge(s: &mut Selector, target: Block) -> x86::Edge {
    let args = arguments(s, target);
    s.out.edge(label(target), &args)
}
