//! Follows instructions and blocks from step to step, and gives each a name that it keeps.
//!
//! A pass leaves ids as they are, but for two things. Compaction renumbers all in the order of the text, and says so.
//! New parameters move every other id up, which is seen from the places of the instructions.

use landfall_ir::*;
use landfall_text::LocalNames;

use crate::stage::Identity;

#[derive(Default)]
pub struct Identities {
    /// By identity. An instruction that gives no value has none.
    names: Vec<Option<Identifier>>,
    /// Those names as the text spells them.
    spellings: Vec<Option<String>>,
    next_number: u32,
    /// The parameters and instructions of the last stage, and its blocks, in the order of the text.
    insts: Vec<(Inst, Identity, Place)>,
    blocks: Vec<(Block, Identity)>,
    by_inst: SecondaryMap<Inst, Option<Identity>>,
    by_block: SecondaryMap<Block, Option<Identity>>,
}

impl Identities {
    pub fn of_inst(&self, inst: Inst) -> Option<Identity> {
        self.by_inst[inst]
    }

    pub fn of_block(&self, block: Block) -> Option<Identity> {
        self.by_block[block]
    }

    pub fn names(&self) -> &[Option<String>] {
        &self.spellings
    }

    pub fn spelling(&self, identity: Identity) -> &str {
        self.spellings[identity as usize].as_deref().unwrap_or_default()
    }

    /// The instructions of the last stage that came from a place.
    pub fn at(&self, place: Place) -> impl Iterator<Item = Identity> {
        self.insts.iter().filter(move |known| known.2 == place).map(|known| known.1)
    }

    /// Follows a compaction of the last stage.
    pub fn renumber(&mut self, f: &Function) {
        self.insts.iter_mut().zip(f.params().chain(f.all_insts())).for_each(|(known, inst)| known.0 = inst);
        self.blocks.iter_mut().zip(f.blocks()).for_each(|(known, &block)| known.0 = block);
    }

    /// Moves on to the next stage, and gives the values that it has replaced, each with what took its place.
    pub fn advance(&mut self, m: &Module, f: &Function) -> Vec<(Identity, Value)> {
        let moved = |inst: Inst, by: usize| Some(Inst::new(inst.index() + by)).filter(|it| it.index() < f.inst_count());
        let agreeing = |by| {
            let agrees = |known: &&(Inst, _, Place)| moved(known.0, by).is_some_and(|inst| f.place(inst) == known.2);
            self.insts.iter().filter(agrees).count()
        };
        let shift = if agreeing(f.params().len()) > agreeing(0) { f.params().len() } else { 0 };
        let mut replaced = Vec::new();
        self.by_inst.clear();
        for (inst, identity) in self.insts.iter().filter_map(|known| Some((moved(known.0, shift)?, known.1))) {
            self.by_inst[inst] = Some(identity);
            replaced.extend((f[inst].op == Op::Alias).then(|| (identity, f.resolve(inst.into()))));
        }
        self.by_block.clear();
        self.blocks.iter().for_each(|&(block, identity)| self.by_block[block] = Some(identity));
        self.adopt(m, f);
        replaced
    }

    /// Gives identities and names to what is new. In the first stage those are the names of the source.
    fn adopt(&mut self, m: &Module, f: &Function) {
        let source = self.names.is_empty().then(|| LocalNames::of(f));
        self.insts.clear();
        self.blocks.clear();
        for inst in f.params().chain(f.all_insts()) {
            let identity = self.by_inst[inst].unwrap_or_else(|| self.add());
            if f[inst].ty != Type::VOID {
                self.christen(m, identity, source.as_ref().map(|names| names.insts[inst.index()]));
            }
            self.by_inst[inst] = Some(identity);
            self.insts.push((inst, identity, f.place(inst)));
        }
        for &block in f.blocks() {
            let identity = self.by_block[block].unwrap_or_else(|| self.add());
            self.christen(m, identity, source.as_ref().map(|names| names.blocks[block.index()]));
            self.by_block[block] = Some(identity);
            self.blocks.push((block, identity));
        }
    }

    fn add(&mut self) -> Identity {
        self.names.push(None);
        self.spellings.push(None);
        self.names.len() as Identity - 1
    }

    fn christen(&mut self, m: &Module, identity: Identity, wanted: Option<Identifier>) {
        if self.names[identity as usize].is_some() {
            return;
        }
        let name = wanted.unwrap_or(Identifier::Numbered(self.next_number));
        if let Identifier::Numbered(number) = name {
            self.next_number = self.next_number.max(number + 1);
        }
        self.names[identity as usize] = Some(name);
        self.spellings[identity as usize] = Some(landfall_text::print_local(m, name));
    }

    /// The names of the last stage, by id.
    pub fn local_names(&self, f: &Function) -> LocalNames {
        let name = |identity: Option<Identity>| {
            identity.and_then(|identity| self.names[identity as usize]).unwrap_or(LocalNames::NONE)
        };
        LocalNames {
            insts: (0..f.inst_count()).map(|id| name(self.by_inst[Inst::new(id)])).collect(),
            blocks: (0..f.block_count()).map(|id| name(self.by_block[Block::new(id)])).collect(),
        }
    }
}
