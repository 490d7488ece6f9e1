//! Copies a callee into its caller. Constants are folded on the way, and code that they rule out is never copied.

use landfall_funclets::Personality;
use landfall_ir::analysis::refill;
use landfall_ir::*;
use smallvec::SmallVec;

use super::locations::Locations;
use super::unwinding::Unwinding;
use super::{Summary, funclets};
use crate::bits::transfer;
use crate::cleanup::terminators::chosen_successor;

/// The copy of a block, which is several blocks if its calls become `invoke`s.
#[derive(Clone, Copy, Default)]
struct BlockCopy {
    first: Option<Block>,
    last: Option<Block>,
    /// The callee's one successor that it can still go to.
    chosen: Option<Block>,
}

#[derive(Default)]
pub struct Copier {
    /// By instruction and by block of the callee.
    values: Vec<Value>,
    blocks: Vec<BlockCopy>,
    pending: Vec<Block>,
    phis: Vec<(Inst, Inst)>,
    returns: (Vec<Block>, Vec<Value>),
    calls: Vec<(Inst, bool)>,
    /// Locals whose lifetime is that of the call.
    scoped: Vec<Value>,
    operands: Vec<Value>,
    locations: Locations,
    unwinding: Unwinding,
    /// The pad of the funclet that the call is in.
    funclet: Option<Inst>,
}

impl Copier {
    /// Prepares for another caller.
    pub fn begin(&mut self) {
        self.unwinding.forget();
    }

    /// Returns the direct calls that it has added, and whether each has gained a constant operand.
    pub fn inline(
        &mut self,
        m: &Module,
        f: &mut Function,
        call: Inst,
        callee: &Function,
        summary: &Summary,
    ) -> &[(Inst, bool)] {
        if summary.may_unwind {
            f.personality = f.personality.or(callee.personality);
        }
        self.calls.clear();
        self.locations.begin(f.origin(call));
        self.unwinding.detach(f, call);
        self.funclet = f.call_site(m, call).funclet_pad();
        let mut b = Builder::before(m, f, call);
        self.bind(&mut b, call, callee, summary);
        let saved = summary.has_dynamic_allocas.then(|| b.intrinsic(Intrinsic::StackSave, Type::PTR, &[]));
        let last = callee.terminator(callee.entry());
        let result = if f[call].op == Op::Call && callee[last].op == Op::Ret {
            self.copy_insts(m, f, callee, callee.entry(), Position::Before(call));
            callee.args(last).next().map(|result| self.map(result))
        } else {
            self.copy_blocks(m, f, call, callee)
        };
        let mut b = Builder::before(m, f, call);
        self.scoped.drain(..).for_each(|local| _ = b.intrinsic(Intrinsic::LifetimeEnd, Type::VOID, &[local]));
        saved.into_iter().for_each(|saved| _ = b.intrinsic(Intrinsic::StackRestore, Type::VOID, &[saved]));
        let stated = [m[b.f[call].signature()].result, m.signature_of(callee.id).result];
        match result
            .map(|result| stated.into_iter().fold(result, |value, attrs| with_object_type(&mut b, value, attrs)))
        {
            Some(result) => f.replace(call, result),
            None => f.remove(call),
        }
        &self.calls
    }

    /// Gives the parameters and the static allocas their values.
    fn bind(&mut self, b: &mut Builder, call: Inst, callee: &Function, summary: &Summary) {
        let m = b.m;
        refill(&mut self.values, callee.inst_count(), Value::NONE);
        for param in callee.params() {
            let stated = m.signature_of(callee.id).param(param.index());
            let (arg, attrs) = (b.f.arg(call, param.index()), &m[stated]);
            self.values[param.index()] = arg;
            if let Some(ty) = attrs.pointee.filter(|_| attrs.has(Attr::ByVal)) {
                let align = m.types.preferred_align(ty).max(attrs.align.unwrap_or(Align::ONE));
                let copy = b.static_alloca(ty, align);
                self.scope(b, copy);
                transfer(b, Intrinsic::MemCpy, (copy, align), (arg, Align::ONE), m.types.size(ty));
                self.values[param.index()] = copy;
            } else if attrs.is_in_place() && arg.inst().is_some_and(|slot| b.f.is_static_alloca(m, slot)) {
                self.scoped.push(arg);
            }
            self.values[param.index()] = with_object_type(b, self.values[param.index()], stated);
        }
        for alloca in callee.insts(callee.entry()).filter(|&inst| callee.is_static_alloca(m, inst)) {
            let start = Position::Before(b.f.first(b.f.entry()).expect("a block ends in a terminator"));
            let origin = Origin { location: None.into(), ..callee.origin(alloca) };
            let copy = b.f.insert(start, callee[alloca], &[callee.arg(alloca, 0)], origin).into();
            self.values[alloca.index()] = copy;
            if summary.unmarked.contains(&alloca) {
                self.scope(b, copy);
            }
        }
    }

    fn scope(&mut self, b: &mut Builder, local: Value) {
        b.intrinsic(Intrinsic::LifetimeStart, Type::VOID, &[local]);
        self.scoped.push(local);
    }

    #[inline]
    fn map(&self, value: Value) -> Value {
        value.inst().map_or(value, |inst| self.values[inst.index()])
    }

    /// Returns the result. A block is copied after one of its
    /// predecessors, and so after all that dominates it.
    fn copy_blocks(&mut self, m: &Module, f: &mut Function, call: Inst, callee: &Function) -> Option<Value> {
        let (head, ty) = (f.block_of(call), f[call].ty);
        let tail = f.split_block(call);
        if f[call].op == Op::Invoke {
            let normal = f.successors(tail)[0];
            f[call].op = Op::Call;
            f.append_jump(tail, normal, f.origin(call));
        }
        refill(&mut self.blocks, callee.block_count(), BlockCopy::default());
        self.blocks[callee.entry().index()].first = Some(head);
        self.pending.push(callee.entry());
        while let Some(block) = self.pending.pop() {
            let first = self.blocks[block.index()].first.expect("a pending block has a copy");
            let Position::End(last) = self.copy_insts(m, f, callee, block, Position::End(first)) else {
                unreachable!()
            };
            self.blocks[block.index()].last = Some(last);
            self.copy_terminator(m, f, callee, (block, last), tail);
        }
        while let Some((phi, copy)) = self.phis.pop() {
            let entries = callee.phi_entries(phi).filter_map(|(source, value)| {
                let source = self.blocks[source.index()];
                let last = source.last.filter(|_| source.chosen.is_none_or(|chosen| chosen == callee.block_of(phi)))?;
                Some((last, self.map(value)))
            });
            let (blocks, values): (SmallVec<[Block; 8]>, SmallVec<[Value; 8]>) = entries.unzip();
            f.rewrite(copy, callee[phi], &values);
            f.set_phi_blocks(copy, &blocks);
        }
        let (blocks, values) = &mut self.returns;
        let result = (ty != Type::VOID).then(|| match values[..] {
            [] => m.poison(ty),
            [only] => only,
            _ => f.add_phi(tail, ty, blocks, values).into(),
        });
        blocks.clear();
        values.clear();
        result
    }

    /// Copies all but the terminator, and returns where that goes.
    fn copy_insts(
        &mut self,
        m: &Module,
        f: &mut Function,
        callee: &Function,
        block: Block,
        mut at: Position,
    ) -> Position {
        for inst in callee.insts(block).take_while(|&inst| !callee[inst].op.is_terminator()) {
            let op = callee[inst].op;
            if op == Op::Phi {
                let copy = f.insert(
                    at,
                    InstData::new(op, callee[inst].ty),
                    &[],
                    self.locations.inlined(m, callee.origin(inst)),
                );
                f.set_phi_blocks(copy, &[]);
                self.phis.push((inst, copy));
                self.values[inst.index()] = copy.into();
            } else if self.values[inst.index()] == Value::NONE
                && let Some(copy) = self.copy_inst(m, f, callee, inst, at)
                && let Some(pad) = self.unwinding.pad
            {
                if op == Op::LandingPad {
                    self.unwinding.extend_clauses(f, copy, pad);
                } else if op == Op::Call
                    && f.effects(m, copy).control.contains(Control::UNWINDS)
                    && funclets::leaves(m, callee, inst)
                {
                    at = Position::End(self.unwinding.protect(f, copy, pad));
                }
            }
        }
        at
    }

    #[inline]
    fn copy_inst(&mut self, m: &Module, f: &mut Function, callee: &Function, inst: Inst, at: Position) -> Option<Inst> {
        let mut data = callee[inst];
        let (mut gained, mut all_constant) = (false, true);
        self.operands.clear();
        for operand in callee.args(inst) {
            let mapped = self.map(operand);
            gained |= mapped.is_constant() && !operand.is_constant();
            all_constant &= mapped.is_constant();
            self.operands.push(mapped);
        }
        if gained
            && all_constant
            && m.fact(data.attachments, Fact::ObjectType).is_none()
            && let Some(constant) = eval::fold(m, &data, &self.operands)
        {
            self.values[inst.index()] = constant;
            return None;
        }
        // A `tail` call promises not to touch its caller's locals, and the caller is now another.
        if data.op.has_signature() {
            data.flags -= Flags::TAIL;
        }
        let copy = f.insert(at, data, &self.operands, self.locations.inlined(m, callee.origin(inst)));
        self.values[inst.index()] = copy.into();
        if let Some(pad) = self.funclet {
            funclets::adopt(m, f, copy, pad);
        }
        if matches!(data.op, Op::Call | Op::Invoke) && f.callee(copy).global().is_some() {
            self.calls.push((copy, gained));
        }
        Some(copy)
    }

    fn copy_terminator(
        &mut self,
        m: &Module,
        f: &mut Function,
        callee: &Function,
        (block, last): (Block, Block),
        tail: Block,
    ) {
        let terminator = callee.terminator(block);
        let origin = self.locations.inlined(m, callee.origin(terminator));
        let operand = callee.args(terminator).next().map(|operand| self.map(operand));
        // A `cleanupret` that is ruled out still tells the search for a handler where to go, so it must be copied.
        let may_choose = Personality::of(m, callee).is_none();
        let chosen = operand.filter(|_| may_choose).and_then(|operand| chosen_successor(m, callee, block, operand));
        self.blocks[block.index()].chosen = chosen;
        match (callee[terminator].op, self.unwinding.pad, chosen) {
            (Op::Ret, ..) => {
                self.returns.0.push(last);
                self.returns.1.extend(operand);
                f.append_jump(last, tail, origin);
            }
            (Op::Resume, Some(pad), _) => {
                self.unwinding.resume(f, last, self.map(callee.arg(terminator, 0)), pad, origin)
            }
            (_, _, Some(chosen)) => {
                let target = self.reach(f, chosen);
                f.append_jump(last, target, origin);
            }
            _ => {
                self.copy_inst(m, f, callee, terminator, Position::End(last));
                let targets: SmallVec<[Block; 4]> =
                    callee.successors(block).iter().map(|&next| self.reach(f, next)).collect();
                f.set_successors(last, &targets);
                if let Some(pad) = self.unwinding.pad.filter(|_| funclets::leaves(m, callee, terminator)) {
                    self.unwinding.add_edge(f, last, pad);
                }
            }
        }
    }

    fn reach(&mut self, f: &mut Function, block: Block) -> Block {
        *self.blocks[block.index()].first.get_or_insert_with(|| {
            self.pending.push(block);
            f.add_block()
        })
    }
}

/// An attribute goes with its call, so the object type that it states is given to a new value.
fn with_object_type(b: &mut Builder, value: Value, attrs: Attrs) -> Value {
    let m = b.m;
    let name = m.string_attr(attrs, motion::ObjectType::ATTRIBUTE).filter(|_| b.ty(value).is_pointer());
    let Some(ty) = name.and_then(|name| m.object_types().named(m.name(name))) else { return value };
    let data = InstData::new(Op::Gep, b.ty(value)).with_element_type(Type::I8).with_attachments(ty.attachments(m));
    b.insert(data, &[value, m.zero(m.types.index_type(data.ty))]).into()
}
