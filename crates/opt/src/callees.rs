//! The functions that a pass may read while it changes another.

use std::sync::OnceLock;

use landfall_ir::*;

use crate::inline::Summary;
use crate::program::call_graph::CallGraph;

pub struct Body {
    pub function: Function,
    /// Whether it has had its turn in this stage. Only within a cycle of calls has a callee not.
    pub is_finished: bool,
    summary: OnceLock<Summary>,
}

impl Body {
    pub fn new(function: Function, is_finished: bool) -> Body {
        Body { function, is_finished, summary: OnceLock::new() }
    }

    pub fn summary(&self, m: &Module) -> &Summary {
        self.summary.get_or_init(|| Summary::of(m, &self.function))
    }
}

pub struct Callees<'a> {
    /// By global.
    bodies: &'a [Option<Box<Body>>],
    graph: Option<&'a CallGraph>,
}

impl<'a> Callees<'a> {
    pub const NONE: Callees<'static> = Callees { bodies: &[], graph: None };

    pub fn new(bodies: &'a [Option<Box<Body>>], graph: &'a CallGraph) -> Callees<'a> {
        Callees { bodies, graph: Some(graph) }
    }

    /// The body of a function that is not being changed just now.
    pub fn body(&self, function: Global) -> Option<&'a Body> {
        self.bodies.get(function.index())?.as_deref()
    }

    /// Whether the program mentioned the function just once, in a call, when this stage began.
    pub fn has_one_call(&self, function: Global) -> bool {
        self.graph.is_some_and(|graph| graph.has_one_call(function))
    }
}
