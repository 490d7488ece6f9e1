//! Text or bitcode, told apart by the first bytes, behind one interface.

use landfall_ir::*;

/// The bodies of a module's functions, not yet read.
pub enum Bodies<'s> {
    Text(Box<landfall_text::Bodies<'s>>),
    Bitcode(Box<landfall_bitcode::Bodies<'s>>),
}

/// One thread's buffers.
#[derive(Default)]
pub struct Scratch(landfall_text::Scratch, landfall_bitcode::Scratch);

pub fn read_declarations<'s>(source: &'s [u8], options: &ReadOptions) -> Result<(Module, Bodies<'s>)> {
    if landfall_bitcode::is_bitcode(source) {
        landfall_bitcode::read_declarations(source, options).map(|(m, bodies)| (m, Bodies::Bitcode(bodies.into())))
    } else {
        landfall_text::read_declarations(source, options).map(|(m, bodies)| (m, Bodies::Text(bodies.into())))
    }
}

impl Bodies<'_> {
    /// The functions that have a body, in order.
    pub fn functions(&self) -> Vec<Global> {
        match self {
            Bodies::Text(bodies) => bodies.functions().collect(),
            Bodies::Bitcode(bodies) => bodies.functions().collect(),
        }
    }

    /// A guess at the number of instructions in a body.
    pub fn size(&self, function: Global) -> usize {
        match self {
            Bodies::Text(bodies) => bodies.size(function) / 64,
            Bodies::Bitcode(bodies) => bodies.size(function) / 8,
        }
    }

    pub fn read(&self, m: &Module, function: Global, scratch: &mut Scratch, f: &mut Function) -> Result<()> {
        f.make_room(2 * self.size(function));
        match self {
            Bodies::Text(bodies) => bodies.read(m, function, &mut scratch.0, f),
            Bodies::Bitcode(bodies) => bodies.read(m, function, &mut scratch.1, f),
        }
    }
}
