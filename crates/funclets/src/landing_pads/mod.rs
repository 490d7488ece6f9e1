//! Rewriting landing pads as funclets, with the meaning that they have on any other target.
//!
//! A landing pad is ordinary code that runs in its function's frame, and tests a selector. Windows instead wants to be
//! told beforehand which cleanups and handlers an exception will meet, in order. So the code is read as such a list:
//!
//! 1. [`selectors`] finds each test of a selector, and removes all that carries an exception from place to place.
//! 2. [`shape`] gives each test, marker and `resume` a block of its own. What lies between two of these is a cleanup.
//! 3. [`build`] walks the function from its entry, and copies each block into every funclet that it turns out to run
//!    in. Where paths from several pads meet, one funclet ends and another begins, so shared code stays shared.
//!    [`nesting`] says which handlers are open on the way, and where an exception goes when it leaves one.
//! 4. [`values`] connects each use to the copies of its definition.

mod build;
mod nesting;
mod selectors;
mod setups;
mod shape;
mod values;

use landfall_ir::*;

use crate::prune;

const BEGIN_CATCH: &[u8] = b"landfall.eh.begincatch";
const END_CATCH: &[u8] = b"landfall.eh.endcatch";

/// A step in the handling of an exception.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Event {
    /// A branch whose first edge is taken if this clause is the one that matches.
    Dispatch(Value),
    /// With the object to fill, or null.
    BeginCatch(Value),
    EndCatch,
    Resume,
}

type Events = SecondaryMap<Inst, Option<Event>>;

/// The name of the marker that an instruction calls.
fn marker<'m>(m: &'m Module, f: &Function, inst: Inst) -> Option<&'m [u8]> {
    let name = f[inst].op.is_call().then(|| m.callee_name(f.callee(inst)))??;
    [BEGIN_CATCH, END_CATCH].contains(&name).then_some(name)
}

pub fn rewrite(m: &Module, f: &mut Function) -> Result<()> {
    let has_form =
        |&block: &Block| f[f.first_after_phis(block)].op == Op::LandingPad || f[f.terminator(block)].op == Op::Resume;
    if !f.blocks().iter().any(has_form) {
        return Ok(());
    }
    for block in f.blocks().to_vec() {
        if f[f.terminator(block)].op == Op::Invoke && marker(m, f, f.terminator(block)).is_some() {
            f.drop_unwind_edge(block);
        }
    }
    prune::unreachable_blocks(f);
    let events = selectors::remove(m, f)?;
    let shape = shape::Shape::give(m, f, &events);
    let (copies, leaving) = build::funclets(m, f, &shape)?;
    values::connect(m, f, &copies);
    prune::unreachable_blocks(f);
    // Funclets have rules that landing pads do not, such as that no two handle each other's exceptions.
    setups::tear_down(m, f, &leaving).and_then(|()| Verifier::default().function(m, f)).map_err(|mut error| {
        error.message = format!("these landing pads cannot become funclets: {}", error.message);
        error
    })
}
