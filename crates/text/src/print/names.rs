//! The names and numbers of a function's values and blocks.

use landfall_ir::*;
use rustc_hash::FxHashSet;

/// By id.
pub struct LocalNames {
    pub insts: Vec<Identifier>,
    pub blocks: Vec<Identifier>,
}

impl LocalNames {
    /// For what gives no value, or is not in the function.
    pub const NONE: Identifier = Identifier::Numbered(u32::MAX);

    /// Whatever has no name, or one that is already taken, gets the next number.
    pub fn of(f: &Function) -> LocalNames {
        let (mut taken, mut next) = (FxHashSet::default(), 0..);
        let mut assign = |name: Option<Name>| match name.filter(|&name| taken.insert(name)) {
            Some(name) => Identifier::Named(name),
            None => Identifier::Numbered(next.next().expect("numbers to spare")),
        };
        let mut names =
            LocalNames { insts: vec![Self::NONE; f.inst_count()], blocks: vec![Self::NONE; f.block_count()] };
        f.params().for_each(|param| names.insts[param.index()] = assign(f.inst_names[param]));
        for &block in f.blocks() {
            names.blocks[block.index()] = assign(f.block_names[block]);
            for inst in f.insts(block).filter(|&inst| f[inst].ty != Type::VOID) {
                names.insts[inst.index()] = assign(f.inst_names[inst]);
            }
        }
        names
    }
}
