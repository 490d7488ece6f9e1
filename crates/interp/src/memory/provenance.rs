//! What each pointer is based on.
//!
//! A pointer's provenance is a node in a tree whose root is an object. Passing a pointer to a parameter that makes a
//! promise gives the callee a new child, so an access is "based on" a parameter when its node descends from that one.

use landfall_ir::Place;
use landfall_ir::eval::Pointer;

use super::Mode;
use crate::stop::{Result, undefined};

/// The provenance of null.
pub const NONE: u32 = 0;
/// The provenance of a pointer that was made from an integer: any object whose address has been exposed.
pub const WILD: u32 = 1;

pub fn from_integer(address: u64) -> Pointer {
    Pointer { address, provenance: if address == 0 { NONE } else { WILD } }
}

/// The accesses that a parameter's attributes rule out.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Forbidden {
    pub reads: bool,
    pub writes: bool,
}

#[derive(Clone, Copy)]
pub struct Node {
    /// The root. Roots are numbered in the order in which their objects were made.
    pub root: u32,
    /// Where the object is kept, for as long as it lives.
    pub slot: u32,
    /// The nearest ancestor that `llvm.launder.invariant.group` made, or the root.
    pub group: u32,
    parent: u32,
    /// Whether this is a parameter of a call that has not ended.
    in_call: bool,
    during_call: Forbidden,
    after_call: Forbidden,
    place: Place,
}

pub struct Provenances(Vec<Node>);

impl Provenances {
    pub fn new() -> Provenances {
        let mut provenances = Provenances(Vec::new());
        for _ in [NONE, WILD] {
            provenances.add_root(u32::MAX);
        }
        provenances
    }

    /// The number of the next node.
    pub fn next(&self) -> u32 {
        self.0.len() as u32
    }

    #[inline]
    pub fn node(&self, provenance: u32) -> &Node {
        &self.0[provenance as usize]
    }

    fn add(&mut self, node: Node) -> u32 {
        self.0.push(node);
        self.next() - 1
    }

    pub fn add_root(&mut self, slot: u32) -> u32 {
        let (root, free) = (self.next(), Forbidden::default());
        let place = Place::NOWHERE;
        self.add(Node {
            root,
            slot,
            group: root,
            parent: NONE,
            in_call: false,
            during_call: free,
            after_call: free,
            place,
        })
    }

    /// A child that promises nothing. It skips the ancestors that no longer matter, so that chains stay short.
    fn child(&self, parent: u32) -> Node {
        let free = Forbidden::default();
        let matters = |&id: &u32| self.node(id).in_call || self.node(id).after_call != free;
        let nearest = self.chain(parent).find(matters).unwrap_or(NONE);
        Node { parent: nearest, in_call: false, during_call: free, after_call: free, ..*self.node(parent) }
    }

    pub fn launder(&mut self, parent: u32) -> u32 {
        self.add(Node { group: self.next(), ..self.child(parent) })
    }

    pub fn add_parameter(&mut self, parent: u32, during_call: Forbidden, after_call: Forbidden, place: Place) -> u32 {
        self.add(Node { in_call: true, during_call, after_call, place, ..self.child(parent) })
    }

    pub fn end_call(&mut self, parameter: u32) {
        self.0[parameter as usize].in_call = false;
    }

    /// A node, and those of its ancestors that are parameters.
    #[inline]
    pub fn chain(&self, provenance: u32) -> impl Iterator<Item = u32> {
        std::iter::successors(Some(provenance), |&id| Some(self.node(id).parent)).take_while(|&id| id != NONE)
    }

    /// Checks an access against the attributes of each parameter that it is based on.
    #[inline]
    pub fn check(&self, provenance: u32, mode: Mode) -> Result<()> {
        for node in self.chain(provenance).map(|id| self.node(id)) {
            let forbidden = if node.in_call { node.during_call } else { node.after_call };
            if if mode == Mode::Read { forbidden.reads } else { forbidden.writes } {
                let rule = match (node.in_call, forbidden.reads) {
                    (true, true) => "a `readnone` parameter",
                    (true, false) => "a `readonly` parameter",
                    (false, _) => "a pointer that a call kept, though `captures` says that it does not",
                };
                return Err(undefined!("{mode} through {rule}").promised_at(node.place));
            }
        }
        Ok(())
    }
}
