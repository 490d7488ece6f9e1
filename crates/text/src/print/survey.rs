//! One walk over all that will be printed, which numbers metadata nodes, attribute groups and unnamed globals, and
//! finds what the text must declare though the module does not.

use std::collections::BTreeMap;

use landfall_ir::*;
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::names::LocalNames;

/// Things in the order of their first use.
pub struct Numbering<T> {
    pub items: Vec<T>,
    numbers: FxHashMap<T, u32>,
}

impl<T> Default for Numbering<T> {
    fn default() -> Self {
        Numbering { items: Vec::new(), numbers: FxHashMap::default() }
    }
}

impl<T: Copy + Eq + std::hash::Hash> Numbering<T> {
    /// Says whether the item is new.
    fn add(&mut self, item: T) -> bool {
        let is_new = *self.numbers.entry(item).or_insert(self.items.len() as u32) as usize == self.items.len();
        self.items.extend(is_new.then_some(item));
        is_new
    }

    pub fn number(&self, item: T) -> Option<u32> {
        self.numbers.get(&item).copied()
    }
}

/// An intrinsic with the types of its result and its fixed arguments.
pub type Instance = (Intrinsic, SmallVec<[Type; 6]>);

pub fn instance(m: &Module, f: &Function, call: Inst, intrinsic: Intrinsic) -> Instance {
    let fixed = if intrinsic.pattern().ends_with("...") { intrinsic.parameters().0.count() } else { usize::MAX };
    let arguments = f.call_site(m, call).args().take(fixed).map(|argument| f.ty(m, argument));
    (intrinsic, [f[call].ty].into_iter().chain(arguments).collect())
}

#[derive(Default)]
pub struct Survey {
    pub nodes: Numbering<NodeId>,
    pub groups: Numbering<Attrs>,
    /// The [`ConstantKind::AddressOf`]s. They are printed as the first unnamed variables.
    pub copies: Numbering<Value>,
    unnamed: Numbering<Global>,
    /// The name and the function type of each.
    pub intrinsics: FxHashMap<Instance, (Vec<u8>, Type)>,
    /// The functions that are used and not declared, with their types.
    pub undeclared: BTreeMap<Vec<u8>, Type>,
    /// What the label in a `blockaddress` is printed as.
    pub labels: FxHashMap<(Global, Identifier), Identifier>,
    seen_values: FxHashSet<Value>,
    seen_attachments: FxHashSet<Attachments>,
    pending: Vec<Metadata>,
}

/// The globals in the order in which they are printed.
fn in_print_order(m: &Module) -> Vec<(Global, &GlobalData)> {
    let mut globals: Vec<_> = m.globals().collect();
    globals.sort_by_key(|(_, data)| match data.kind {
        GlobalKind::Variable(_) => 0,
        GlobalKind::Alias { .. } => 1,
        GlobalKind::IFunc { .. } => 2,
        _ => 3,
    });
    globals
}

/// An expression has no identity, and LLVM writes it wherever it is used.
pub fn is_printed_in_place(m: &Module, node: NodeId) -> bool {
    matches!(m[node].contents, Contents::Specialized { kind, .. } if m[kind] == *b"DIExpression")
}

impl Survey {
    pub fn of_program(program: &Program) -> Survey {
        let (m, mut survey) = (&program.module, Survey::default());
        let globals = in_print_order(m);
        let (others, functions) = globals.split_at(globals.partition_point(|(_, data)| data.function().is_none()));
        others.iter().for_each(|&(global, _)| survey.global(m, global));
        m.named_metadata.iter().flat_map(|named| &named.nodes).for_each(|&node| survey.visit(m, Metadata::Node(node)));
        for &(global, _) in functions {
            survey.global(m, global);
            if let Ok(position) = program.functions.binary_search_by_key(&global, |f| f.id) {
                survey.body(m, &program.functions[position]);
            }
        }
        for (global, _) in globals.iter().filter(|(_, data)| matches!(data.name, Identifier::Numbered(_))) {
            survey.unnamed.add(*global);
        }
        survey
    }

    pub fn of_function(m: &Module, f: &Function) -> Survey {
        let mut survey = Survey::default();
        survey.global(m, f.id);
        survey.body(m, f);
        survey
    }

    pub fn name_of(&self, m: &Module, global: Global) -> Identifier {
        let renumbered = || Some(self.unnamed.number(global)? + self.copies.items.len() as u32);
        match m[global].name {
            Identifier::Numbered(number) => Identifier::Numbered(renumbered().unwrap_or(number)),
            named => named,
        }
    }

    pub fn global(&mut self, m: &Module, global: Global) {
        m[global].constants().for_each(|value| self.visit(m, Metadata::Value(value)));
        self.attachments(m, m[global].attachments);
        match &m[global].kind {
            GlobalKind::Function(header) => self.group(m[header.signature].function),
            GlobalKind::Variable(variable) => self.group(variable.attrs),
            _ => {}
        }
    }

    fn group(&mut self, attrs: Attrs) {
        if attrs != Attrs::EMPTY {
            self.groups.add(attrs);
        }
    }

    fn attachments(&mut self, m: &Module, attachments: Attachments) {
        if attachments != Attachments::NONE && self.seen_attachments.insert(attachments) {
            m[attachments].iter().for_each(|attachment| self.visit(m, Metadata::Node(attachment.1)));
        }
    }

    pub fn body(&mut self, m: &Module, f: &Function) {
        if !f.labels.is_empty() {
            let names = LocalNames::of(f);
            self.labels.extend(f.labels.iter().map(|&(label, block)| ((f.id, label), names.blocks[block.index()])));
        }
        f.personality.into_iter().for_each(|personality| self.visit(m, Metadata::Value(personality)));
        let mut records = f.debug_records.iter().peekable();
        for inst in f.all_insts() {
            while let Some(record) = records.next_if(|record| record.before == inst) {
                for operand in &record.operands {
                    match operand {
                        RecordOperand::Metadata(metadata) => self.visit(m, *metadata),
                        RecordOperand::Values(values) => values.iter().for_each(|&v| self.visit(m, Metadata::Value(v))),
                    }
                }
            }
            if f[inst].op.has_signature() {
                self.call(m, f, inst);
            }
            for operand in f.args(inst).filter(|operand| matches!(operand.kind(), ValueKind::Constant(_))) {
                self.visit(m, Metadata::Value(operand));
            }
            f.origin(inst).location.expand().into_iter().for_each(|location| self.visit(m, Metadata::Node(location)));
            self.attachments(m, f[inst].attachments);
        }
    }

    fn call(&mut self, m: &Module, f: &Function, call: Inst) {
        let signature = &m[f[call].signature()];
        self.group(signature.function);
        let Op::Intrinsic(intrinsic) = f[call].op else {
            if let Some(&ConstantKind::Symbol(name)) = m.constant_kind(f.callee(call)) {
                self.declare(m, &m[name], Some(signature.ty));
            }
            return;
        };
        let instance = instance(m, f, call, intrinsic);
        if !self.intrinsics.contains_key(&instance) {
            let (result, arguments) = (instance.1[0], &instance.1[1..]);
            let name = m.mangled_name(intrinsic, result, arguments);
            let ty = m.types.function(result, arguments, intrinsic.parameters().1);
            self.declare(m, &name, Some(ty));
            self.intrinsics.insert(instance, (name, ty));
        }
    }

    /// A function that is never called may be declared with any type.
    fn declare(&mut self, m: &Module, name: &[u8], ty: Option<Type>) {
        if m.find_global(m.name(name)).is_none() {
            self.undeclared
                .entry(name.into())
                .or_insert(ty.unwrap_or_else(|| m.types.function(Type::VOID, &[], false)));
        }
    }

    /// Visits all that can be reached from a node or a constant, each before its parts.
    fn visit(&mut self, m: &Module, root: Metadata) {
        self.pending.push(root);
        while let Some(next) = self.pending.pop() {
            let first_part = self.pending.len();
            match next {
                Metadata::Node(node) if !is_printed_in_place(m, node) && self.nodes.add(node) => self.node(&m[node]),
                Metadata::Value(value)
                    if let Some(kind) = m.constant_kind(value)
                        && self.seen_values.insert(value) =>
                {
                    match *kind {
                        ConstantKind::Metadata(inner) => self.pending.push(inner),
                        ConstantKind::Symbol(name) => self.declare(m, &m[name], None),
                        ConstantKind::AddressOf(_) => _ = self.copies.add(value),
                        _ => {}
                    }
                    m.for_each_part(value, |part| self.pending.push(Metadata::Value(part)));
                }
                _ => {}
            }
            self.pending[first_part..].reverse();
        }
    }

    fn node(&mut self, node: &Node) {
        self.pending.extend(node.operands());
        let Contents::Specialized { fields, .. } = &node.contents else { return };
        for (_, field) in fields {
            match field {
                Field::Metadata(operand) => self.pending.push(*operand),
                Field::List(operands) => self.pending.extend(operands),
                _ => {}
            }
        }
    }
}
