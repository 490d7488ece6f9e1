//! Versions of memory, built during a walk over the dominator tree.
//!
//! Each write makes a version from the one before it. A block with several predecessors makes one from the last version
//! of its immediate dominator, which stands for all that is written on the way. So versions form a tree, and the
//! version at a dominating point is an ancestor. Each knows the classes that it writes, and has a pointer that skips up
//! the tree with the union of the classes skipped. Writes that cannot interfere are thus passed in logarithmic time,
//! however many there are; only exact tests are rationed.

use landfall_ir::analysis::{Cfg, Dominators, Lists, Loop, Loops, refill};
use landfall_ir::*;

use super::{Aliases, Classes, Location};

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct Version(u32);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Cause {
    /// Anything at all may have been written.
    Unknown,
    Write(Inst),
    Join(Block),
}

#[derive(Clone, Copy)]
struct Node {
    cause: Cause,
    previous: Version,
    depth: u32,
    classes: Classes,
    skip: Version,
    /// The classes of the versions from this one up to, but not including, `skip`.
    skipped: Classes,
}

/// The function that is being walked.
#[derive(Clone, Copy)]
pub struct Graph<'a> {
    pub m: &'a Module,
    pub cfg: &'a Cfg,
    pub dominators: &'a Dominators,
    pub loops: &'a Loops,
}

#[derive(Default)]
pub struct Versions {
    pub aliases: Aliases,
    nodes: Vec<Node>,
    /// By block, once it has been walked.
    exits: Vec<Option<Version>>,
    /// By block in a loop: its writes, with their classes.
    loop_writes: Lists<(Inst, Classes)>,
    found_writes: Vec<(Block, Inst, Classes)>,
    loop_classes: Vec<Classes>,
    budget: u32,
}

impl Version {
    pub const ENTRY: Version = Version(0);
}

impl Versions {
    /// Begins a walk in the preorder of the dominator tree.
    pub fn begin(&mut self, Graph { m, cfg, loops, .. }: Graph, f: &Function) {
        self.aliases.compute(m, f, cfg);
        let entry = Version::ENTRY;
        self.nodes.clear();
        self.nodes.reserve(f.inst_count());
        self.nodes.push(Node {
            cause: Cause::Unknown,
            previous: entry,
            depth: 0,
            classes: !0,
            skip: entry,
            skipped: 0,
        });
        refill(&mut self.exits, f.block_count(), None);
        if loops.is_empty() {
            return;
        }
        refill(&mut self.loop_classes, loops.all().len(), 0);
        self.loop_writes.reset(f.block_count());
        for &block in cfg.order() {
            let Some(id) = loops.innermost(block) else { continue };
            for inst in f.insts(block) {
                let classes = self.aliases.written_classes(m, f, inst);
                if classes != 0 {
                    self.loop_classes[id.index()] |= classes;
                    self.loop_writes.count(block.index());
                    self.found_writes.push((block, inst, classes));
                }
            }
        }
        self.loop_writes.allocate((Inst::new(0), 0));
        for (block, inst, classes) in self.found_writes.drain(..) {
            self.loop_writes.add(block.index(), (inst, classes));
        }
        for id in loops.all() {
            if let Some(parent) = loops.parent(id) {
                self.loop_classes[parent.index()] |= self.loop_classes[id.index()];
            }
        }
    }

    /// The version at the start of a block. A predecessor that the walk passed over is taken never to run.
    pub fn enter(&mut self, graph: Graph, block: Block) -> Version {
        let Graph { cfg, dominators, .. } = graph;
        let Some(above) = dominators.parent(block).and_then(|parent| self.exit(parent)) else { return Version::ENTRY };
        let predecessors = cfg.predecessors(block);
        if predecessors.len() == 1 {
            return above;
        }
        let mut classes = headed_loop(graph, block).map_or(0, |id| self.loop_classes[id.index()]);
        for &predecessor in predecessors {
            match self.exit(predecessor) {
                Some(exit) => classes |= self.classes_between(exit, above),
                None if dominators.number(predecessor) < dominators.number(block) => {}
                None if dominators.dominates(block, predecessor) => {}
                None => return self.add(above, Cause::Unknown, !0),
            }
        }
        self.add(above, Cause::Join(block), classes)
    }

    pub fn leave(&mut self, block: Block, version: Version) {
        self.exits[block.index()] = Some(version);
    }

    /// The version at the end of a block that has been walked.
    #[inline]
    pub fn exit(&self, block: Block) -> Option<Version> {
        self.exits[block.index()]
    }

    #[inline]
    pub fn add(&mut self, previous: Version, cause: Cause, classes: Classes) -> Version {
        if classes == 0 {
            return previous;
        }
        let parent = self.node(previous);
        let far = self.node(parent.skip);
        // Two skips of equal length are joined into one, as in a skew binary number.
        let (skip, skipped) = if parent.depth - far.depth == far.depth - self.node(far.skip).depth {
            (far.skip, classes | parent.skipped | far.skipped)
        } else {
            (previous, classes)
        };
        self.nodes.push(Node { cause, previous, depth: parent.depth + 1, classes, skip, skipped });
        Version(self.nodes.len() as u32 - 1)
    }

    #[inline]
    fn node(&self, version: Version) -> &Node {
        &self.nodes[version.0 as usize]
    }

    #[inline]
    pub fn cause(&self, version: Version) -> Cause {
        self.node(version).cause
    }

    fn classes_between(&self, mut from: Version, until: Version) -> Classes {
        let mut classes = 0;
        while from.0 > until.0 {
            let node = self.node(from);
            (from, classes) = match node.skip.0 >= until.0 {
                true => (node.skip, classes | node.skipped),
                false => (node.previous, classes | node.classes),
            };
        }
        classes
    }

    /// The latest version that writes any of these classes, going back from `from` to its ancestor `until`; or `until`.
    #[inline]
    pub fn last_write_to(&self, classes: Classes, mut from: Version, until: Version) -> Version {
        while from.0 > until.0 {
            let node = self.node(from);
            if node.classes & classes != 0 {
                return from;
            }
            from = if node.skipped & classes == 0 { node.skip } else { node.previous };
        }
        until
    }

    /// The latest version that may write a location, going back from `from` to its ancestor `until`; or `until`. After
    /// `budget` exact tests, any write to its classes counts.
    #[inline]
    pub fn last_write(
        &mut self,
        graph: Graph,
        f: &Function,
        location: &Location,
        (from, until): (Version, Version),
        budget: u32,
    ) -> Version {
        self.budget = budget;
        self.search(graph, f, location, from, until)
    }

    fn search(
        &mut self,
        graph: Graph,
        f: &Function,
        location: &Location,
        mut from: Version,
        until: Version,
    ) -> Version {
        loop {
            from = self.last_write_to(location.classes, from, until);
            if from == until || !self.spend() {
                return from;
            }
            let Node { cause, previous, .. } = *self.node(from);
            let writes = match cause {
                Cause::Unknown => true,
                Cause::Write(inst) => self.aliases.may_write(graph.m, f, inst, location),
                Cause::Join(block) => {
                    headed_loop(graph, block).is_some_and(|id| self.loop_writes(graph, f, id, location))
                        || graph.cfg.predecessors(block).iter().any(|&predecessor| {
                            let exit = self.exit(predecessor).filter(|exit| exit.0 < from.0);
                            exit.is_some_and(|exit| {
                                !self.spend() || self.search(graph, f, location, exit, previous) != previous
                            })
                        })
                }
            };
            if writes {
                return from;
            }
            from = previous;
        }
    }

    fn spend(&mut self) -> bool {
        self.budget = self.budget.saturating_sub(1);
        self.budget > 0
    }

    fn loop_writes(&mut self, graph: Graph, f: &Function, id: Loop, location: &Location) -> bool {
        if self.loop_classes[id.index()] & location.classes == 0 {
            return false;
        }
        let varies = |value: Value| {
            value.inst().and_then(|inst| f.placement(inst)).is_some_and(|block| graph.loops.contains(id, block))
        };
        varies(location.base)
            || graph.loops.blocks(id).iter().any(|block| {
                !self.spend()
                    || (0..self.loop_writes.get(block.index()).len()).any(|position| {
                        let (inst, classes) = self.loop_writes.get(block.index())[position];
                        classes & location.classes != 0
                            && (!self.spend()
                                || f.placement(inst).is_none()
                                || self.aliases.may_write(graph.m, f, inst, location))
                    })
            })
    }
}

fn headed_loop(graph: Graph, block: Block) -> Option<Loop> {
    graph.loops.innermost(block).filter(|&id| graph.loops.header(id) == block)
}
