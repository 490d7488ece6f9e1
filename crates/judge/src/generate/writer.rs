//! The text of one function while it is being written.
//!
//! A function has a few variables that live in SSA values. Each edge records their values, and each join makes phis of
//! them, so that any shape of control flow can be written straight down.

use std::fmt;

use landfall_ir::Type;

use super::handlers::Handler;
use super::places::Region;
use super::plan::Plan;

/// It is displayed with its type, and by `{:#}` without.
#[derive(Clone)]
pub struct Operand {
    pub ty: Type,
    pub spelled_type: String,
    pub name: String,
}

impl fmt::Display for Operand {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        if out.alternate() { out.write_str(&self.name) } else { write!(out, "{} {}", self.spelled_type, self.name) }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Label(usize);

impl fmt::Display for Label {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "%b{}", self.0)
    }
}

#[derive(Default)]
struct Block {
    variable_count: usize,
    /// Each edge into it, with the variables' values.
    edges: Vec<(Label, Vec<Operand>)>,
    /// Each phi, with the position of its variable.
    phis: Vec<(usize, Operand)>,
    /// The values that edges bring besides the variables.
    carried: Vec<(Label, Operand)>,
    text: String,
}

/// What statements may use. It all dominates the current block.
#[derive(Clone, Default)]
pub struct Scope {
    pub values: Vec<Operand>,
    /// Integers that are known to lie from zero to below a bound.
    pub indices: Vec<(Operand, u64)>,
    pub regions: Vec<Region>,
    /// Where a `break` or a `continue` may go, with how many of the `catches` are open there.
    pub exits: Vec<(Label, usize)>,
    pub handlers: Vec<Handler>,
    /// Each `catch` that has begun, with its token if it is a funclet.
    pub catches: Vec<Option<Operand>>,
    pub funclet: Option<Operand>,
    /// Nothing may throw here.
    pub is_cleanup: bool,
    pub is_sealed: bool,
    pub depth: u32,
    /// At most how many times the current block runs in one call.
    pub repeats: u64,
}

impl Scope {
    /// Rules out a `break` to an outer loop, and a return.
    pub fn seal(&mut self) {
        self.exits.clear();
        self.is_sealed = true;
    }
}

pub struct Writer<'a> {
    pub plan: &'a mut Plan,
    pub name: String,
    pub result: Type,
    /// The first is a hash of all that the function has observed.
    pub variables: Vec<Operand>,
    pub scope: Scope,
    /// At most how many instructions one call runs.
    pub cost: u64,
    /// How many more statements to write.
    pub fuel: u32,
    pub current: Label,
    pub has_pads: bool,
    /// A block that ends the program, and that any other may go to.
    pub last_words: Option<Label>,
    blocks: Vec<Block>,
    layout: Vec<Label>,
    allocas: String,
    names: u32,
    objects: u32,
}

/// Writes an instruction that has a result of a type, and gives the result.
macro_rules! op {
    ($writer:expr, $ty:expr, $($text:tt)*) => {{
        let (ty, text) = ($ty, format!($($text)*));
        $writer.define(ty, &text)
    }};
}

/// Writes an instruction that has no result.
macro_rules! emit {
    ($writer:expr, $($text:tt)*) => {{
        let text = format!($($text)*);
        $writer.line(&text)
    }};
}

/// Writes a call that cannot throw, with the bundle of its funclet. It is given a type if it has a result.
macro_rules! call {
    ($writer:expr, $format:literal $($text:tt)*) => {{
        let text = format!("call {}{}", format!($format $($text)*), $writer.bundles(None));
        $writer.line(&text)
    }};
    ($writer:expr, $ty:expr, $($text:tt)*) => {{
        let (ty, text) = ($ty, format!("call {}{}", format!($($text)*), $writer.bundles(None)));
        $writer.define(ty, &text)
    }};
}

pub(super) use {call, emit, op};

impl<'a> Writer<'a> {
    pub fn new(plan: &'a mut Plan, name: &str, result: Type) -> Writer<'a> {
        let scope = Scope { regions: plan.globals.clone(), repeats: 1, ..Scope::default() };
        let mut writer = Writer {
            plan,
            name: name.into(),
            result,
            variables: Vec::new(),
            scope,
            cost: 0,
            fuel: 0,
            current: Label(0),
            has_pads: false,
            last_words: None,
            blocks: vec![Block::default()],
            layout: vec![Label(0)],
            allocas: String::new(),
            names: 0,
            objects: 0,
        };
        writer.variables.push(writer.operand(Type::I64, "1"));
        writer
    }

    pub fn operand(&self, ty: Type, name: impl ToString) -> Operand {
        Operand { ty, spelled_type: self.plan.spell(ty), name: name.to_string() }
    }

    /// An integer, or a vector with it in every lane.
    pub fn int(&self, ty: Type, number: i128) -> Operand {
        let scalar = match super::plan::bits(ty) {
            1 => (number & 1 == 1).to_string(),
            bits => (number << 128u32.saturating_sub(bits) >> 128u32.saturating_sub(bits)).to_string(),
        };
        self.operand(
            ty,
            if ty.is_vector() { format!("splat ({} {scalar})", self.plan.spell(ty.scalar())) } else { scalar },
        )
    }

    /// A value that is yet to be defined.
    pub fn fresh(&mut self, ty: Type) -> Operand {
        self.names += 1;
        self.operand(ty, format_args!("%v{}", self.names))
    }

    /// A bit for [`Region::roots`] that no other object has, until they run out.
    pub fn new_root(&mut self) -> u128 {
        self.objects += 1;
        1u128.checked_shl(self.objects).unwrap_or(Region::SHARED)
    }

    pub fn line(&mut self, text: &str) {
        self.cost += self.scope.repeats;
        self.blocks[self.current.0].text.extend(["  ", text, "\n"]);
    }

    pub fn define(&mut self, ty: Type, text: &str) -> Operand {
        let result = self.fresh(ty);
        self.line(&format!("{result:#} = {text}"));
        result
    }

    /// The operand bundles of a call that is made here, and has `other` too.
    pub fn bundles(&self, other: Option<String>) -> String {
        let all: Vec<_> = self.scope.funclet.iter().map(|token| format!("\"funclet\"({token})")).chain(other).collect();
        if all.is_empty() { String::new() } else { format!(" [{}]", all.join(", ")) }
    }

    /// An `alloca` in the entry block.
    pub fn alloca(&mut self, text: &str) -> Operand {
        let result = self.fresh(Type::PTR);
        self.allocas += &format!("  {result:#} = alloca {text}\n");
        result
    }

    /// A block that will have the variables that exist now.
    pub fn label(&mut self) -> Label {
        self.blocks.push(Block { variable_count: self.variables.len(), ..Block::default() });
        Label(self.blocks.len() - 1)
    }

    /// Records an edge from the current block, and gives the operand that a terminator names it by.
    pub fn edge(&mut self, to: Label) -> String {
        let block = &mut self.blocks[to.0];
        block.edges.push((self.current, self.variables[..block.variable_count].to_vec()));
        format!("label {to}")
    }

    pub fn jump(&mut self, to: Label) {
        emit!(self, "br {}", self.edge(to));
    }

    /// Has the edge from the current block to another bring a value, for [`receive`](Self::receive).
    pub fn carry(&mut self, to: Label, value: &Operand) {
        self.blocks[to.0].carried.push((self.current, value.clone()));
    }

    pub fn jump_with(&mut self, to: Label, value: &Operand) {
        self.carry(to, value);
        self.jump(to);
    }

    /// The value that the edges bring to a block that has just begun.
    pub fn receive(&mut self) -> Operand {
        let carried = std::mem::take(&mut self.blocks[self.current.0].carried);
        let entries: Vec<_> = carried.iter().map(|(from, value)| format!("[{value:#}, {from}]")).collect();
        op!(self, carried[0].1.ty, "phi {} {}", carried[0].1.spelled_type, entries.join(", "))
    }

    pub fn branch(&mut self, condition: &Operand, if_true: Label, if_false: Label) {
        emit!(self, "br {condition}, {}, {}", self.edge(if_true), self.edge(if_false));
    }

    pub fn is_reached(&self, label: Label) -> bool {
        !self.blocks[label.0].edges.is_empty()
    }

    /// Goes on in a block that has all its edges, and at least one.
    pub fn begin(&mut self, label: Label) {
        let edges = &self.blocks[label.0].edges;
        let first = edges[0].1.clone();
        let differs = |index: usize| edges.iter().any(|edge| edge.1[index].name != first[index].name);
        let changed: Vec<_> = (0..first.len()).filter(|&index| differs(index)).collect();
        self.variables = first;
        self.begin_with_phis(label, changed);
    }

    /// Goes on in a block that is still to get edges. The current variables say only what types it has.
    pub fn begin_open(&mut self, label: Label) {
        self.variables.truncate(self.blocks[label.0].variable_count);
        self.begin_with_phis(label, (0..self.variables.len()).collect());
    }

    fn begin_with_phis(&mut self, label: Label, variables: Vec<usize>) {
        for index in variables {
            self.variables[index] = self.fresh(self.variables[index].ty);
            self.blocks[label.0].phis.push((index, self.variables[index].clone()));
        }
        self.current = label;
        self.layout.push(label);
    }

    /// Forgets afterwards all that `write` adds to the scope.
    pub fn nested<T>(&mut self, write: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.scope.clone();
        self.scope.depth += 1;
        let result = write(self);
        self.scope = outer;
        result
    }

    /// Writes an arm that runs if a condition holds. It ends its own last block, or else gives true to rejoin.
    pub fn when(&mut self, condition: &Operand, write: impl FnOnce(&mut Self) -> bool) {
        let (arm, join) = (self.label(), self.label());
        self.branch(condition, arm, join);
        self.begin(arm);
        if self.nested(write) {
            self.jump(join);
        }
        self.begin(join);
    }

    /// The body, in its braces.
    pub fn finish(self) -> String {
        let mut text = String::from("{\n");
        for label in self.layout {
            let block = &self.blocks[label.0];
            text += &format!("b{}:\n{}", label.0, if label.0 == 0 { &self.allocas } else { "" });
            for (index, phi) in &block.phis {
                let entries: Vec<_> =
                    block.edges.iter().map(|(from, all)| format!("[{:#}, {from}]", all[*index])).collect();
                text += &format!("  {phi:#} = phi {} {}\n", phi.spelled_type, entries.join(", "));
            }
            text += &block.text;
        }
        text + "}\n\n"
    }
}
