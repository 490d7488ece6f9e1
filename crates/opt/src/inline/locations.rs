//! Source locations of inlined code, which say where it was inlined.

use landfall_ir::*;
use rustc_hash::FxHashMap;

#[derive(Default)]
pub struct Locations {
    call: Option<NodeId>,
    /// A distinct copy of the call's location, once it is needed.
    site: Option<NodeId>,
    copies: FxHashMap<NodeId, NodeId>,
}

const INLINED_AT: &str = "inlinedAt";

/// A copy of a location with another `inlinedAt`.
fn copy(m: &Module, location: NodeId, inlined_at: NodeId) -> NodeId {
    let mut node = m[location].clone();
    if let Contents::Specialized { fields, .. } = &mut node.contents {
        let label = m.name(INLINED_AT.as_bytes());
        let others = fields.iter().filter(|field| field.0 != label).cloned();
        *fields = others.chain([(label, Field::Metadata(Metadata::Node(inlined_at)))]).collect();
    }
    m.nodes.add(node)
}

impl Locations {
    pub fn begin(&mut self, call: Origin) {
        (self.call, self.site) = (call.location.expand(), None);
        if !self.copies.is_empty() {
            self.copies = FxHashMap::default();
        }
    }

    #[inline]
    pub fn inlined(&mut self, m: &Module, origin: Origin) -> Origin {
        let location = self.call.map(|call| origin.location.expand().map_or(call, |own| self.nest(m, call, own)));
        Origin { location: location.into(), ..origin }
    }

    fn nest(&mut self, m: &Module, call: NodeId, location: NodeId) -> NodeId {
        const DEEPEST: usize = 1 << 12;
        let outer = |&node: &NodeId| match m.node_field(node, INLINED_AT) {
            Some(Field::Metadata(outer)) => outer.node(),
            _ => None,
        };
        let mut nested = *self.site.get_or_insert_with(|| m.nodes.add(Node { distinct: true, ..m[call].clone() }));
        let mut chain = Vec::new();
        for node in std::iter::successors(Some(location), outer).take(DEEPEST) {
            if let Some(&known) = self.copies.get(&node) {
                nested = known;
                break;
            }
            chain.push(node);
        }
        chain.into_iter().rev().fold(nested, |outer, node| *self.copies.entry(node).or_insert(copy(m, node, outer)))
    }
}
