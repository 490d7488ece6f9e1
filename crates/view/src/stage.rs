//! A function as one step left it, in the form that the page draws. IR and machine code share it.

/// An instruction, a parameter or a block. It keeps its identity through every step, whatever becomes of its id.
pub type Identity = u32;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Form {
    /// A line is an instruction, and its depth counts open argument areas.
    Ir,
    /// A line has the identity of the instruction that it was made for, and its depth counts bytes.
    Machine,
}

pub struct Stage {
    pub name: &'static str,
    pub form: Form,
    pub header: String,
    pub blocks: Vec<Node>,
    /// Each with the instruction that it is about, if that is known.
    pub remarks: Vec<(Option<Identity>, String)>,
    /// What the step has put in place of a value: its text, and its identity unless it is a constant.
    pub replaced: Vec<(Identity, String, Option<Identity>)>,
}

/// A block.
#[derive(PartialEq)]
pub struct Node {
    pub name: String,
    pub identity: Option<Identity>,
    pub funclet: Option<Funclet>,
    /// It begins a loop that may never end, which is an implicit exit.
    pub is_endless: bool,
    /// Each successor's position in the stage, and whether the edge unwinds.
    pub edges: Vec<(usize, bool)>,
    pub lines: Vec<Line>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Funclet {
    /// The one that begins with the block at this position in the stage.
    At(usize),
    Several,
}

#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Line {
    pub identity: Option<Identity>,
    pub text: String,
    /// How it may leave, if it is an implicit exit.
    pub exit: Option<&'static str>,
    pub depth: i32,
    /// The openers of the argument areas that are open, the outermost first.
    pub areas: Vec<Identity>,
    /// At a safepoint, the references that are live, or the places that hold them.
    pub roots: Option<Vec<String>>,
    /// The offset and the bytes of machine code.
    pub encoding: Option<(u32, Vec<u8>)>,
}
