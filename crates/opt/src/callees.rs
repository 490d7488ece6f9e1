//! The functions that a pass may read while it changes another.

use landfall_ir::*;

use crate::program::call_graph::CallGraph;

pub struct Body {
    pub function: Function,
}

impl Body {
    pub fn new(function: Function) -> Body {
        Body { function }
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
