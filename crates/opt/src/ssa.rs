//! Static single assignment for a variable that is defined in several blocks.
//!
//! A phi may be needed on the iterated dominance frontier of the definitions, but is made only when a use reaches it.
//! The definition that reaches a block is found by binary search in the preorder of the dominator tree, so a variable
//! costs time in its own definitions and uses, and not in the size of the function.

use landfall_ir::analysis::{Cfg, Dominators, Lists, refill};
use landfall_ir::*;

#[derive(Default)]
pub struct Ssa {
    frontiers: Lists<Block>,
    has_frontiers: bool,
    /// By block: the last variable with a point there, and that point.
    marks: Vec<(u32, u32)>,
    variable: u32,
    /// By block: the last search that found a variable live there.
    live: Vec<u32>,
    search: u32,
    points: Vec<Point>,
    /// Each stretch of the preorder that one point rules, by its first number.
    stretches: Vec<(u32, u32)>,
    open: Vec<(u32, u32)>,
    unfilled: Vec<Inst>,
    reaching: Vec<Value>,
    definitions: Vec<(Block, Value)>,
    uses: Vec<Block>,
    operands: Vec<(Inst, usize)>,
}

/// A block that defines the variable, may need a phi for it, or both.
#[derive(Clone, Copy)]
struct Point {
    block: Block,
    joins: bool,
    phi: Value,
    definition: Value,
}

const NO_POINT: u32 = u32::MAX;

/// The control flow that variables are solved on. No unreachable block may have a successor.
#[derive(Clone, Copy)]
pub struct Flow<'a> {
    pub m: &'a Module,
    pub cfg: &'a Cfg,
    pub dominators: &'a Dominators,
}

impl Ssa {
    /// Call this first, and again whenever control flow has changed.
    pub fn reset(&mut self) {
        self.has_frontiers = false;
    }

    /// The value of a variable at the start of each block in `uses`, given its value at the end of each block in
    /// `definitions`. It is `undef` where no definition reaches.
    pub fn solve(
        &mut self,
        flow: Flow,
        f: &mut Function,
        ty: Type,
        definitions: &[(Block, Value)],
        uses: &[Block],
    ) -> &[Value] {
        let dominators = flow.dominators;
        self.reaching.clear();
        // Nothing flows in from above a definition that dominates every use.
        let top = definitions.iter().min_by_key(|definition| dominators.number(definition.0));
        let top = top.filter(|top| uses.iter().all(|&block| block != top.0 && dominators.dominates(top.0, block)));
        if let (Some(top), [_]) = (top, definitions) {
            self.reaching.resize(uses.len(), top.1);
            return &self.reaching;
        }
        self.place_points(flow, f, definitions, uses, top.map_or(f.entry(), |top| top.0));
        self.divide_preorder(dominators);
        for &block in uses {
            let value = self.at_start(flow, f, ty, block);
            self.reaching.push(value);
        }
        while let Some(phi) = self.unfilled.pop() {
            for index in 0..f[phi].operand_count() {
                let value = self.at_end(flow, f, ty, f.phi_blocks(phi)[index]);
                f.set_arg(phi, index, value);
            }
        }
        &self.reaching
    }

    /// Makes the `users` of `original` use whichever of it and its copies reaches them. Each copy is the value at the
    /// end of its block, and users in those blocks already use it, but for phis. A user may be listed twice, or may
    /// have stopped being one.
    pub fn repair(&mut self, flow: Flow, f: &mut Function, original: Inst, copies: &[(Block, Value)], users: &[Inst]) {
        let (mut definitions, mut uses) = (std::mem::take(&mut self.definitions), std::mem::take(&mut self.uses));
        let (home, ty) = (f.placement(original), f[original].ty);
        definitions.clear();
        definitions.extend(home.map(|home| (home, Value::from(original))).iter().chain(copies));
        definitions.retain(|definition| flow.cfg.is_reachable(definition.0));
        definitions.sort_unstable_by_key(|definition| definition.0);
        uses.clear();
        self.operands.clear();
        for (position, &user) in users.iter().enumerate() {
            let Some(block) = f.placement(user).filter(|_| position == 0 || users[position - 1] != user) else {
                continue;
            };
            for index in 0..f[user].operand_count() {
                if f.arg(user, index) != original.into() {
                    continue;
                }
                let is_phi = f[user].op == Op::Phi;
                let block = if is_phi { f.phi_blocks(user)[index] } else { block };
                match definitions.binary_search_by_key(&block, |definition| definition.0) {
                    Ok(found) if is_phi || Some(block) == home => f.set_arg(user, index, definitions[found].1),
                    _ => {
                        uses.push(block);
                        self.operands.push((user, index));
                    }
                }
            }
        }
        if !uses.is_empty() {
            self.solve(flow, f, ty, &definitions, &uses);
            self.operands.iter().zip(&self.reaching).for_each(|(&(user, index), &value)| f.set_arg(user, index, value));
        }
        (self.definitions, self.uses) = (definitions, uses);
    }

    fn find_frontiers(&mut self, Flow { cfg, dominators, .. }: Flow, f: &Function) {
        let mut sweep = |lists: &mut Lists<Block>, visit: fn(&mut Lists<Block>, Block, Block)| {
            refill(&mut self.marks, f.block_count(), (0, NO_POINT));
            for &join in cfg.order().iter().filter(|&&join| cfg.predecessors(join).len() > 1) {
                for &predecessor in cfg.predecessors(join) {
                    let mut runner = Some(predecessor);
                    while let Some(block) = runner.filter(|_| runner != dominators.parent(join))
                        && std::mem::replace(&mut self.marks[block.index()].1, join.as_u32()) != join.as_u32()
                    {
                        visit(lists, block, join);
                        runner = dominators.parent(block);
                    }
                }
            }
        };
        self.frontiers.reset(f.block_count());
        sweep(&mut self.frontiers, |lists, block, _| lists.count(block.index()));
        self.frontiers.allocate(f.entry());
        sweep(&mut self.frontiers, |lists, block, join| lists.add(block.index(), join));
        (self.has_frontiers, self.variable) = (true, 0);
    }

    /// Finds the points at and below `top`. A frontier may run on far beyond the last use, so once it has grown long,
    /// as much time again goes into finding where the variable is live.
    fn place_points(&mut self, flow: Flow, f: &Function, definitions: &[(Block, Value)], uses: &[Block], top: Block) {
        if !self.has_frontiers {
            self.find_frontiers(flow, f);
        }
        self.variable += 1;
        self.points.clear();
        for &(block, definition) in definitions.iter().filter(|entry| flow.dominators.dominates(top, entry.0)) {
            self.marks[block.index()] = (self.variable, self.points.len() as u32);
            self.points.push(Point { block, joins: false, phi: Value::NONE, definition });
        }
        let (mut next, mut patience, mut knows_live) = (0, 2 * (definitions.len() + uses.len()) + 16, false);
        while let Some(&point) = self.points.get(next) {
            next += 1;
            if next == patience && !knows_live {
                knows_live = self.find_live(flow.cfg, f, uses, patience);
                patience *= 2;
            }
            for &block in self.frontiers.get(point.block.index()) {
                let mark = &mut self.marks[block.index()];
                if mark.0 == self.variable {
                    self.points[mark.1 as usize].joins = block != top;
                } else if flow.dominators.dominates(top, block)
                    && (!knows_live || self.live[block.index()] == self.search)
                {
                    *mark = (self.variable, self.points.len() as u32);
                    self.points.push(Point { block, joins: true, phi: Value::NONE, definition: Value::NONE });
                }
            }
        }
    }

    /// Marks the blocks at whose start the variable is live, unless that takes more steps than `budget`.
    fn find_live(&mut self, cfg: &Cfg, f: &Function, uses: &[Block], mut budget: usize) -> bool {
        self.search += 1;
        self.live.resize(f.block_count().max(self.live.len()), 0);
        let mut pending = uses.to_vec();
        while let Some(block) = pending.pop() {
            if std::mem::replace(&mut self.live[block.index()], self.search) == self.search {
                continue;
            }
            let Some(left) = budget.checked_sub(cfg.predecessors(block).len()) else { return false };
            budget = left;
            pending.extend(cfg.predecessors(block).iter().filter(|predecessor| {
                let (variable, point) = self.marks[predecessor.index()];
                variable != self.variable || self.points[point as usize].definition == Value::NONE
            }));
        }
        true
    }

    fn divide_preorder(&mut self, dominators: &Dominators) {
        self.points.sort_unstable_by_key(|point| dominators.number(point.block));
        self.stretches.clear();
        self.stretches.push((0, NO_POINT));
        for index in 0..=self.points.len() {
            let block = self.points.get(index).map(|point| point.block);
            let start = block.map_or(u32::MAX, |block| dominators.number(block));
            while let Some((end, _)) = self.open.pop_if(|open| open.0 <= start) {
                self.stretches.push((end, self.open.last().map_or(NO_POINT, |outer| outer.1)));
            }
            if let Some(block) = block {
                self.marks[block.index()].1 = index as u32;
                self.stretches.push((start, index as u32));
                self.open.push((start + dominators.subtree(block).len() as u32, index as u32));
            }
        }
    }

    fn at_start(&mut self, flow: Flow, f: &mut Function, ty: Type, block: Block) -> Value {
        match (self.marks[block.index()], flow.dominators.parent(block)) {
            ((variable, point), _) if variable == self.variable && self.points[point as usize].joins => {
                self.phi(flow, f, ty, point)
            }
            (_, Some(parent)) => self.at_end(flow, f, ty, parent),
            (_, None) => flow.m.undef(ty),
        }
    }

    fn at_end(&mut self, flow: Flow, f: &mut Function, ty: Type, block: Block) -> Value {
        let number = flow.dominators.number(block);
        match self.stretches[self.stretches.partition_point(|stretch| stretch.0 <= number) - 1].1 {
            NO_POINT => flow.m.undef(ty),
            point if self.points[point as usize].definition == Value::NONE => self.phi(flow, f, ty, point),
            point => self.points[point as usize].definition,
        }
    }

    fn phi(&mut self, flow: Flow, f: &mut Function, ty: Type, point: u32) -> Value {
        let point = &mut self.points[point as usize];
        if point.phi == Value::NONE {
            let predecessors = flow.cfg.predecessors(point.block);
            let operands = smallvec::SmallVec::<[Value; 8]>::from_elem(Value::NONE, predecessors.len());
            let phi = f.add_phi(point.block, ty, predecessors, &operands);
            self.unfilled.push(phi);
            point.phi = phi.into();
        }
        point.phi
    }
}
