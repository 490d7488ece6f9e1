//! The definition of a function.

use landfall_ir::*;

use super::attributes::Group;
use super::constants::{Typed, constant, predicate};
use super::globals::header;
use super::metadata::attachments;
use super::names::LocalNames;
use super::survey::instance;
use super::writer::{AddressSpace, Print, Quoted, Spelled, Writer, put};

/// What LLVM puts before the second line of an instruction.
const CONTINUATION: &str = "\n          ";

pub fn definition(w: &mut Writer, f: &Function) {
    let body = Body { f, names: &LocalNames::of(f) };
    body.header(w);
    attachments(w, w.m[f.id].attachments, " ");
    put!(w, " {\n");
    let mut edges = Edges::new(f);
    let mut records = f.debug_records.iter().peekable();
    for (position, &block) in f.blocks().iter().enumerate() {
        let name = body.names.blocks[block.index()];
        if position > 0 || matches!(name, Identifier::Named(_)) {
            put!(w, (position > 0).then_some("\n"), name, ":\n");
        }
        for inst in f.insts(block) {
            while let Some(record) = records.next_if(|record| record.before == inst) {
                body.debug_record(w, record);
            }
            put!(w, "  ");
            body.instruction(w, block, inst, &mut edges);
            put!(w, f.origin(inst).location.expand().map(|location| (", !dbg ", location)));
            attachments(w, f[inst].attachments, ", ");
            put!(w, "\n");
        }
    }
    put!(w, "}\n");
}

/// LLVM wants an entry in a phi for each edge. Landfall has any number for each predecessor.
pub struct Edges {
    /// The source of each edge, by its target.
    incoming: Vec<(Block, Block)>,
    /// By block, how many of its edges the current phi has yet to print.
    unprinted: Vec<u32>,
}

impl Edges {
    pub fn new(f: &Function) -> Edges {
        let edges = f.blocks().iter().flat_map(|&from| f.successors(from).iter().map(move |&to| (to, from)));
        let mut incoming: Vec<_> = edges.filter(|edge| f.phis(edge.0).next().is_some()).collect();
        incoming.sort_unstable();
        Edges { incoming, unprinted: vec![0; f.block_count()] }
    }

    /// Calls `print` once for each edge, and keeps the order of the entries if they already match the edges.
    fn entries(&mut self, f: &Function, phi: Inst, mut print: impl FnMut(Block, Value)) {
        let block = f.block_of(phi);
        let first = self.incoming.partition_point(|edge| edge.0 < block);
        for edge in self.incoming[first..].iter().take_while(|edge| edge.0 == block) {
            self.unprinted[edge.1.index()] += 1;
        }
        for most in [1, u32::MAX] {
            for (from, value) in f.phi_entries(phi) {
                let count = self.unprinted[from.index()].min(most);
                self.unprinted[from.index()] -= count;
                (0..count).for_each(|_| print(from, value));
            }
        }
    }
}

#[derive(Clone, Copy)]
pub struct Body<'a> {
    pub f: &'a Function,
    pub names: &'a LocalNames,
}

struct Operand<'a> {
    body: Body<'a>,
    value: Value,
    typed: bool,
}

impl Print for Operand<'_> {
    fn print(self, w: &mut Writer) {
        put!(w, self.typed.then(|| (self.body.f.ty(w.m, self.value), " ")));
        match self.value.inst() {
            Some(inst) => put!(w, "%", self.body.names.insts[inst.index()]),
            None => constant(w, self.value),
        }
    }
}

fn flag(data: &InstData, flag: Flags, keyword: &'static str) -> Option<&'static str> {
    data.flags.contains(flag).then_some(keyword)
}

impl<'a> Body<'a> {
    fn value(self, value: Value) -> Operand<'a> {
        Operand { body: self, value, typed: false }
    }

    fn typed(self, value: Value) -> Operand<'a> {
        Operand { body: self, value, typed: true }
    }

    fn label(self, block: Block) -> (&'static str, Identifier) {
        ("label %", self.names.blocks[block.index()])
    }

    fn typed_list(self, w: &mut Writer, values: impl IntoIterator<Item = Value>) {
        w.list(values, |w, value| put!(w, self.typed(value)));
    }

    fn label_list(self, w: &mut Writer, blocks: &[Block]) {
        put!(w, "[");
        w.list(blocks, |w, &block| put!(w, self.label(block)));
        put!(w, "]");
    }

    /// Up to the attachments.
    pub fn header(self, w: &mut Writer) {
        put!(w, "define");
        header(w, self.f.id, Some((self.f, self.names)));
        put!(w, self.f.personality.map(|personality| (" personality ", Typed(personality))));
    }

    /// Up to the attachments.
    pub fn instruction(self, w: &mut Writer, block: Block, inst: Inst, edges: &mut Edges) {
        let (m, f) = (w.m, self.f);
        let (data, op) = (&f[inst], f[inst].op);
        put!(w, (data.ty != Type::VOID).then_some((self.value(inst.into()), " = ")));
        if op.has_signature() {
            return self.call(w, block, inst);
        }
        put!(w, op.mnemonic());
        let is_exact = matches!(op, Op::Select | Op::Phi) && !data.ty.scalar().is_float();
        w.flags(op, if is_exact { Flags::empty() } else { data.flags });
        predicate(w, op);
        let arg = |index| f.arg(inst, index);
        match op {
            _ if op.is_terminator() => self.terminator(w, block, inst),
            _ if op.is_cast() => put!(w, " ", self.typed(arg(0)), " to ", data.ty),
            _ if op.is_int_binary() || op.is_float_binary() || matches!(op, Op::ICmp(_) | Op::FCmp(_)) => {
                put!(w, " ", self.typed(arg(0)), ", ", self.value(arg(1)));
            }
            Op::Alloca(_) | Op::Load | Op::Store | Op::AtomicRmw(_) | Op::CmpXchg | Op::Fence => self.memory(w, inst),
            Op::VaArg => put!(w, " ", self.typed(arg(0)), ", ", data.ty),
            Op::ExtractValue | Op::InsertValue => {
                let values = if op == Op::InsertValue { 2 } else { 1 };
                put!(w, " ");
                self.typed_list(w, f.args(inst).take(values));
                f.args(inst).skip(values).for_each(|index| put!(w, ", ", m.as_int(index)));
            }
            Op::Phi => {
                put!(w, " ", data.ty);
                let mut opening = " [ ";
                edges.entries(f, inst, |from, value| {
                    put!(w, opening, self.value(value), ", %", self.names.blocks[from.index()], " ]");
                    opening = ", [ ";
                });
            }
            Op::LandingPad => {
                put!(w, " ", data.ty, flag(data, Flags::CLEANUP, "cleanup").map(|word| (CONTINUATION, word)));
                for clause in f.args(inst) {
                    let keyword = if f.ty(m, clause).kind() == TypeKind::Array { "filter " } else { "catch " };
                    put!(w, CONTINUATION, keyword, self.typed(clause));
                }
            }
            Op::CatchPad | Op::CleanupPad => {
                put!(w, " within ", self.value(arg(0)), " [");
                self.typed_list(w, f.args(inst).skip(1));
                put!(w, "]");
            }
            _ => {
                put!(w, " ", (op == Op::Gep).then(|| (data.element_type(), ", ")));
                self.typed_list(w, f.args(inst));
            }
        }
    }

    fn memory(self, w: &mut Writer, inst: Inst) {
        let (m, f, data) = (w.m, self.f, &self.f[inst]);
        if let Op::Alloca(align) = data.op {
            let count = Some(f.arg(inst, 0)).filter(|&count| count != m.int(Type::I32, 1));
            put!(w, flag(data, Flags::INALLOCA, " inalloca"), flag(data, Flags::SWIFTERROR, " swifterror"));
            put!(w, " ", data.element_type(), count.map(|count| (", ", self.typed(count))), ", align ", align.bytes());
            return put!(
                w,
                data.ty.address_space().filter(|&space| space != 0).map(|space| (",", AddressSpace(space)))
            );
        }
        let access = data.access();
        let is_atomic = access.ordering != Ordering::NotAtomic;
        put!(w, (is_atomic && matches!(data.op, Op::Load | Op::Store)).then_some(" atomic"));
        put!(
            w,
            flag(data, Flags::WEAK, " weak").filter(|_| data.op == Op::CmpXchg),
            flag(data, Flags::VOLATILE, " volatile")
        );
        match data.op {
            Op::Load => put!(w, " ", data.ty, ", "),
            Op::AtomicRmw(operation) => put!(w, " ", operation.keyword(), " "),
            Op::Fence => {}
            _ => put!(w, " "),
        }
        if data.op == Op::Store {
            self.typed_list(w, f.args(inst).rev())
        } else {
            self.typed_list(w, f.args(inst))
        }
        if is_atomic {
            put!(w, (access.scope != SyncScope::SYSTEM).then_some(((" syncscope(", Quoted(&m[access.scope])), ")")));
            put!(
                w,
                " ",
                access.ordering.keyword(),
                (data.op == Op::CmpXchg).then_some((" ", access.failure.keyword()))
            );
        }
        put!(w, (data.op != Op::Fence).then_some((", align ", access.align.bytes())));
    }

    fn terminator(self, w: &mut Writer, block: Block, inst: Inst) {
        let (f, targets) = (self.f, self.f.successors(block));
        let first = || f.arg(inst, 0);
        let unwind = |w: &mut Writer, target: Option<&Block>| match target {
            Some(&target) => put!(w, " unwind ", self.label(target)),
            None => put!(w, " unwind to caller"),
        };
        match f[inst].op {
            Op::Unreachable => {}
            Op::Ret if f[inst].operand_count() == 0 => put!(w, " void"),
            Op::Jump => put!(w, " ", self.label(targets[0])),
            Op::Branch => put!(w, " ", self.typed(first()), ", ", self.label(targets[0]), ", ", self.label(targets[1])),
            Op::Switch => {
                put!(w, " ", self.typed(first()), ", ", self.label(targets[0]), " [\n");
                for (case, &target) in f.args(inst).zip(targets).skip(1) {
                    put!(w, "    ", self.typed(case), ", ", self.label(target), "\n");
                }
                put!(w, "  ]");
            }
            Op::IndirectBr => {
                put!(w, " ", self.typed(first()), ", ");
                self.label_list(w, targets);
            }
            Op::CatchSwitch => {
                let handlers = targets.len() - usize::from(f[inst].flags.contains(Flags::UNWINDS_TO_BLOCK));
                put!(w, " within ", self.value(first()), " ");
                self.label_list(w, &targets[..handlers]);
                unwind(w, targets.get(handlers));
            }
            Op::CatchRet => put!(w, " from ", self.value(first()), " to ", self.label(targets[0])),
            Op::CleanupRet => {
                put!(w, " from ", self.value(first()));
                unwind(w, targets.first());
            }
            _ => {
                put!(w, " ");
                self.typed_list(w, f.args(inst));
            }
        }
    }

    fn call(self, w: &mut Writer, block: Block, inst: Inst) {
        let (m, f, data) = (w.m, self.f, &self.f[inst]);
        let site = f.call_site(m, inst);
        let signature = site.signature;
        let (intrinsic, ty) = match data.op {
            Op::Intrinsic(intrinsic) => {
                let (name, ty) = &w.survey.intrinsics[&instance(m, f, inst, intrinsic)];
                (Some(name), *ty)
            }
            _ => (None, signature.ty),
        };
        let is_variadic = m.types.function_type(ty).variadic;
        if !data.op.is_terminator() {
            let kinds = [(Flags::MUSTTAIL, "musttail "), (Flags::TAIL, "tail "), (Flags::NOTAIL, "notail ")];
            put!(w, kinds.into_iter().find_map(|(kind, keyword)| flag(data, kind, keyword)));
        }
        put!(w, data.op.mnemonic());
        w.flags(data.op, data.flags);
        let space = if intrinsic.is_some() { None } else { f.ty(m, f.callee(inst)).address_space() };
        put!(
            w,
            signature.conv,
            signature.result,
            space.map(AddressSpace),
            " ",
            if is_variadic { ty } else { data.ty },
            " "
        );
        match intrinsic {
            Some(name) => put!(w, "@", Spelled(name)),
            None => put!(w, self.value(f.callee(inst))),
        }
        put!(w, "(");
        w.list(site.args().enumerate(), |w, (index, argument)| {
            put!(w, f.ty(m, argument), signature.param(index), " ", self.value(argument));
        });
        if data.flags.contains(Flags::MUSTTAIL) && m.types.function_type(m.signature_of(f.id).ty).variadic {
            put!(w, (site.arg_count() > 0).then_some(", "), "...");
        }
        put!(w, ")", Group(signature.function));
        if !signature.bundles.is_empty() {
            put!(w, " [ ");
            w.list(site.bundles(), |w, (tag, operands)| {
                put!(w, Quoted(&m[tag]), "(");
                self.typed_list(w, operands.map(|index| f.arg(inst, index)));
                put!(w, ")");
            });
            put!(w, " ]");
        }
        if let (true, [normal, others @ ..]) = (data.op.is_terminator(), f.successors(block)) {
            put!(w, CONTINUATION, "to ", self.label(*normal), " ");
            if data.op == Op::Invoke { put!(w, "unwind ", self.label(others[0])) } else { self.label_list(w, others) }
        }
    }

    fn debug_record(self, w: &mut Writer, record: &DebugRecord) {
        put!(w, "    #", record.kind.keyword(), "(");
        w.list(&record.operands, |w, operand| match operand {
            RecordOperand::Metadata(Metadata::Value(value)) => put!(w, self.typed(self.f.resolve(*value))),
            RecordOperand::Metadata(metadata) => put!(w, *metadata),
            RecordOperand::Values(values) => {
                put!(w, "!DIArgList(");
                self.typed_list(w, values.iter().map(|&value| self.f.resolve(value)));
                put!(w, ")");
            }
        });
        put!(w, ")\n");
    }
}
