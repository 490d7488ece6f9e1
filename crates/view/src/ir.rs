//! A stage of IR, with what the compiler's own analyses say about each instruction and block.

use landfall_ir::analysis::{self, Cfg, Dominators, Funclets, Loops, StackKind, Stacks};
use landfall_ir::*;
use landfall_opt::Remark;
use landfall_text::Listing;
use rustc_hash::FxHashMap;

use crate::identity::Identities;
use crate::stage::{Form, Funclet, Identity, Line, Node, Stage};

pub fn stage(
    name: &'static str,
    m: &Module,
    f: &Function,
    remarks: &[Remark],
    identities: &mut Identities,
    listing: &mut Listing,
) -> Stage {
    let remarks = remarks.iter().flat_map(|remark| {
        let note = remark.note.map(|(place, note)| (place, note.to_string()));
        [(remark.place, remark.message.clone())].into_iter().chain(note)
    });
    // A remark is about an instruction as the pass found it, which may be gone by now.
    let remarks = remarks.map(|(place, message)| (identities.at(place).next(), message)).collect();

    let replaced = identities.advance(m, f);
    let names = identities.local_names(f);
    let (header, mut texts) = listing.function(m, f, &names);
    let describe = |(identity, value): (Identity, Value)| match value.inst() {
        // What took its place may have been removed in its turn.
        Some(inst) => identities.of_inst(inst).map(|other| (identity, identities.spelling(other).into(), Some(other))),
        None => Some((identity, listing.constant(m, value), None)),
    };
    let replaced = replaced.into_iter().filter_map(describe).collect();

    let facts = Facts::of(m, f, identities);
    let mut line = |inst: Inst| Line { text: std::mem::take(&mut texts[inst.index()]), ..facts.line(inst) };
    let blocks = f.blocks().iter().map(|&block| facts.node(block, f.insts(block).map(&mut line).collect())).collect();
    Stage { name, form: Form::Ir, header, blocks, remarks, replaced }
}

struct Facts<'a> {
    m: &'a Module,
    f: &'a Function,
    identities: &'a Identities,
    positions: SecondaryMap<Block, usize>,
    endless: SecondaryMap<Block, bool>,
    funclets: Funclets,
    stacks: Stacks,
    /// By stack: its areas. It is empty if the function has none.
    areas: Vec<Vec<Identity>>,
    roots: FxHashMap<Inst, Vec<Inst>>,
}

impl<'a> Facts<'a> {
    fn of(m: &'a Module, f: &'a Function, identities: &'a Identities) -> Facts<'a> {
        let (mut positions, mut endless) = (SecondaryMap::new(), SecondaryMap::new());
        f.blocks().iter().enumerate().for_each(|(position, &block)| positions[block] = position);
        let cfg = Cfg::of(f);
        let (dominators, mut loops) = (Dominators::of(f, &cfg), Loops::default());
        loops.compute(f, &cfg, &dominators);
        loops
            .all()
            .for_each(|id| endless[loops.header(id)] = !analysis::is_finite(m, f, &cfg, &dominators, &loops, id));
        let (mut funclets, mut stacks) = (Funclets::default(), Stacks::default());
        funclets.compute(f, &cfg);
        stacks.compute(m, f, &cfg).expect("the areas of a valid function nest");
        let areas = open_areas(&stacks, identities);
        let roots = landfall_codegen::gc_roots(m, f).into_iter().collect();
        Facts { m, f, identities, positions, endless, funclets, stacks, areas, roots }
    }

    fn node(&self, block: Block, lines: Vec<Line>) -> Node {
        let (f, identity) = (self.f, self.identities.of_block(block));
        Node {
            name: identity.map(|identity| self.identities.spelling(identity).into()).unwrap_or_default(),
            identity,
            funclet: match self.funclets.of(block) {
                analysis::Funclet::Body => None,
                analysis::Funclet::Pad(pad) => Some(Funclet::At(self.positions[f.block_of(pad)])),
                analysis::Funclet::Several => Some(Funclet::Several),
            },
            is_endless: self.endless[block],
            edges: f.successors(block).iter().map(|&to| (self.positions[to], f.is_pad(to))).collect(),
            lines,
        }
    }

    /// All of a line but its text.
    fn line(&self, inst: Inst) -> Line {
        let control = self.f.effects(self.m, inst).control;
        // An `invoke` unwinds by an edge, and the other terminators say that they leave.
        let unwinds = control.contains(Control::UNWINDS) && !self.f[inst].op.is_terminator();
        let exit = match (unwinds, control.contains(Control::DIVERGES)) {
            (true, true) => Some("may unwind, or never return"),
            (true, false) => Some("may unwind"),
            (false, true) => Some("may never return"),
            (false, false) => None,
        };
        let mut areas = Vec::new();
        if !self.stacks.is_empty() {
            // An area counts at both of its ends.
            let [before, after] = [self.stacks.before(self.f, inst), self.stacks.after(inst)].map(EntityRef::index);
            areas = std::cmp::max_by_key(&self.areas[before], &self.areas[after], |areas| areas.len()).clone();
        }
        let spell = |&root: &Inst| self.identities.of_inst(root).map(|root| self.identities.spelling(root).into());
        let roots = self.roots.get(&inst).map(|roots| roots.iter().filter_map(spell).collect());
        Line {
            identity: self.identities.of_inst(inst),
            exit,
            depth: areas.len() as i32,
            areas,
            roots,
            ..Line::default()
        }
    }
}

/// By stack, the openers of its areas. Where paths join it is those of the deeper.
fn open_areas(stacks: &Stacks, identities: &Identities) -> Vec<Vec<Identity>> {
    let mut all: Vec<Vec<Identity>> = Vec::new();
    for (_, kind) in stacks.all() {
        all.push(match kind {
            StackKind::Empty => Vec::new(),
            StackKind::Area { opener, below } => {
                all[below.index()].iter().copied().chain(identities.of_inst(opener)).collect()
            }
            StackKind::Join { sides: [a, b], .. } => {
                std::cmp::max_by_key(&all[a.index()], &all[b.index()], |areas| areas.len()).clone()
            }
        });
    }
    all
}
