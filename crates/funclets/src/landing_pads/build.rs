//! Building the funclets. The function's own body keeps its blocks, and all other code is copied out of them.

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::nesting::*;
use super::shape::{Next, Shape};
use super::values::Copies;
use super::*;
use crate::add_bundle;

/// The flags of a `catchpad` that takes everything.
const CATCH_ALL: u64 = 64;
const DEEPEST_NEST: usize = 1000;
/// How many times its size a function may grow to. Only handlers that are shared at many levels come near it.
const MOST_GROWTH: usize = 100;

enum Task {
    Block(Visit),
    Pad(Destination),
}

/// What was built for a destination.
#[derive(Clone, Copy)]
enum Built {
    Cleanup { pad: Inst, nest: Nest, unwinds_to: Option<Destination> },
    Switch(SwitchId),
}

struct Weaver<'a> {
    m: &'a Module,
    f: &'a mut Function,
    shape: &'a Shape,
    nesting: Nesting<'a>,
    copies: Copies,
    tasks: Vec<Task>,
    blocks: FxHashMap<Visit, Block>,
    pads: FxHashMap<Destination, Block>,
    built: FxHashMap<Destination, Built>,
    /// The handlers of each switch.
    catches: SecondaryMap<SwitchId, Vec<CatchId>>,
    /// The body's `invoke`s, which stay as they were while they may still be copied.
    invokes: Vec<(Block, Option<Block>)>,
    /// The calls in handlers that may unwind to the caller.
    calls: Vec<(Inst, Nest)>,
    /// Those of them that have become `invoke`s.
    routed: Vec<Inst>,
    /// The alloca that says that an exception is leaving.
    leaving: Option<Value>,
    /// The pads that must ignore such an exception, and those that do.
    unguarded: Vec<Destination>,
    guarded: FxHashSet<Destination>,
    /// What each cleanup, by its pad, must do even then: end the areas that were open at its start.
    endings: FxHashMap<Inst, Vec<Inst>>,
}

/// Also gives the `invoke`s in handlers that stand for unwinding to the caller.
pub fn funclets(m: &Module, f: &mut Function, shape: &Shape) -> Result<(Copies, Vec<Inst>)> {
    let (entry, largest) = (f.entry(), MOST_GROWTH * (f.inst_count() + 1000));
    let mut weaver = Weaver {
        copies: Copies::new(f),
        m,
        f,
        shape,
        nesting: Nesting::new(shape),
        tasks: Vec::new(),
        blocks: FxHashMap::default(),
        pads: FxHashMap::default(),
        built: FxHashMap::default(),
        catches: SecondaryMap::new(),
        invokes: Vec::new(),
        calls: Vec::new(),
        routed: Vec::new(),
        leaving: None,
        unguarded: Vec::new(),
        guarded: FxHashSet::default(),
        endings: FxHashMap::default(),
    };
    weaver.block((entry, None));
    while !weaver.tasks.is_empty() || !weaver.unguarded.is_empty() {
        while let Some(task) = weaver.tasks.pop() {
            match task {
                Task::Block((block, None)) => weaver.keep(block)?,
                Task::Block(visit) => weaver.copy_into_handler(visit)?,
                Task::Pad(destination) => weaver.build_pad(destination)?,
            }
            if weaver.f.inst_count() > largest {
                fail!(m[weaver.f.id].place, "too much of this function is shared between its handlers to be copied");
            }
        }
        weaver.unguarded.pop().into_iter().for_each(|destination| weaver.guard(destination));
        // These come last, so that an `invoke` has the first say in where a `catchswitch` unwinds to.
        weaver.route_calls();
    }
    weaver.close_switches();
    for (block, pad) in weaver.invokes {
        match pad {
            Some(pad) => weaver.f.successors_mut(block)[1] = pad,
            None => weaver.f.drop_unwind_edge(block),
        }
    }
    Ok((weaver.copies, weaver.routed))
}

impl Weaver<'_> {
    fn block(&mut self, visit: Visit) -> Block {
        *self.blocks.entry(visit).or_insert_with(|| {
            self.tasks.push(Task::Block(visit));
            if visit.1.is_some() { self.f.add_block() } else { visit.0 }
        })
    }

    fn pad(&mut self, destination: Destination) -> Option<Block> {
        (destination != Destination::Caller).then(|| {
            *self.pads.entry(destination).or_insert_with(|| {
                self.tasks.push(Task::Pad(destination));
                self.f.add_block()
            })
        })
    }

    fn origin(&self, block: Block) -> Origin {
        self.f.origin(self.f.terminator(block))
    }

    fn at_end(&mut self, block: Block, origin: Origin) -> Builder<'_> {
        Builder::at_end(self.m, self.f, block, origin)
    }

    fn parent(&self, nest: Nest) -> Value {
        self.nesting.top(nest).map_or(self.m.zero(Type::TOKEN), |level| self.nesting.catches[level.catch].pad.into())
    }

    fn keep(&mut self, block: Block) -> Result<()> {
        self.nesting.after(self.f, (block, None))?;
        if self.shape.events[block].is_some() {
            return Err(self.not_unwinding(block));
        }
        let mut successors = self.f.successors(block).to_vec();
        if self.f[self.f.terminator(block)].op == Op::Invoke {
            let destination = self.nesting.landing(self.f, successors.remove(1), None)?;
            let pad = self.pad(destination);
            self.invokes.push((block, pad));
        }
        successors.into_iter().for_each(|to| _ = self.block((to, None)));
        Ok(())
    }

    fn not_unwinding(&self, block: Block) -> Box<Diagnostic> {
        Diagnostic::new(self.origin(block).place, "on Windows this cannot come after its exception has been caught")
    }

    /// Copies all of a block but its terminator.
    fn copy_code(&mut self, source: Block, to: Block, pad: Inst) -> Result<SmallVec<[Inst; 8]>> {
        if self.f.is_address_taken(source) {
            fail!(self.origin(source).place, "on Windows a handler or a cleanup cannot have a label with an address");
        }
        let code: SmallVec<[Inst; 8]> = self.f.insts(source).filter(|&inst| !self.f[inst].op.is_terminator()).collect();
        Ok(code.into_iter().map(|inst| self.copy(inst, to, pad)).collect())
    }

    fn copy(&mut self, inst: Inst, to: Block, pad: Inst) -> Inst {
        let copy = self.copies.add(self.f, inst, to);
        if self.f[copy].op.is_call() {
            add_bundle(self.m, self.f, copy, pad);
        }
        copy
    }

    fn copy_into_handler(&mut self, visit @ (source, nest): Visit) -> Result<()> {
        let (block, origin) = (self.blocks[&visit], self.origin(source));
        let level = self.nesting.top(nest).expect("a handler");
        let Catch { pad, clause, .. } = self.nesting.catches[level.catch];
        let successors: SmallVec<[Block; 4]> = self.f.successors(source).into();
        let next = match (self.shape.events[source], level.progress) {
            (Some(Event::EndCatch), _) => return self.end_catch(visit, block),
            (Some(Event::Dispatch(tested)), Progress::Chosen) => (successors[usize::from(tested != clause)], nest),
            (Some(Event::BeginCatch(object)), Progress::Chosen) => {
                self.name_object(level.catch, object, origin.place)?;
                (successors[0], self.nesting.nest(Level { progress: Progress::Begun, ..level }))
            }
            (Some(Event::Resume), Progress::Chosen) => {
                self.rethrow(block, nest, origin);
                return Ok(());
            }
            (Some(_), _) => return Err(self.not_unwinding(source)),
            (None, _) => {
                for copy in self.copy_code(source, block, pad)? {
                    if self.f[copy].op == Op::Call && self.f.effects(self.m, copy).control.contains(Control::UNWINDS) {
                        self.calls.push((copy, nest));
                    }
                }
                return self.copy_terminator(visit, block, pad);
            }
        };
        let next = self.block(next);
        self.f.append_jump(block, next, origin);
        Ok(())
    }

    fn copy_terminator(&mut self, (source, nest): Visit, block: Block, pad: Inst) -> Result<()> {
        let (terminator, successors) = (self.f.terminator(source), self.f.successors(source).to_vec());
        self.copy(terminator, block, pad);
        match self.f[terminator].op {
            Op::Ret => {
                let rule = "on Windows an exception must be caught, and its handler ended, before `ret`";
                return Err(
                    Diagnostic::new(self.f.place(terminator), rule).with_note(self.f.place(pad), "it matches here")
                );
            }
            Op::Invoke => {
                let (normal, destination) =
                    (self.block((successors[0], nest)), self.nesting.landing(self.f, successors[1], nest)?);
                match self.pad(destination) {
                    Some(pad) => self.f.set_successors(block, &[normal, pad]),
                    None => self.finish_as_call(block, normal),
                }
            }
            _ => {
                let targets: Vec<Block> = successors.into_iter().map(|to| self.block((to, nest))).collect();
                self.f.set_successors(block, &targets);
            }
        }
        Ok(())
    }

    fn finish_as_call(&mut self, block: Block, normal: Block) {
        let invoke = self.f.terminator(block);
        self.f[invoke].op = Op::Call;
        self.f.append_jump(block, normal, self.f.origin(invoke));
    }

    fn name_object(&mut self, catch: CatchId, object: Value, place: Place) -> Result<()> {
        let catch = &mut self.nesting.catches[catch];
        if let Some(first) = catch.begins_at.replace(place).filter(|_| self.f.arg(catch.pad, 3) != object) {
            let rule = "a handler must fill the same object on every path";
            return Err(Diagnostic::new(place, rule).with_note(first, "this one fills another"));
        }
        if catch.clause == Value::NULL && object != Value::NULL {
            fail!(place, "a handler that takes every exception has no object to fill");
        }
        self.f.set_arg(catch.pad, 3, object);
        Ok(())
    }

    /// Returns from the handler, and from those around it that had ended already.
    fn end_catch(&mut self, visit @ (source, _): Visit, mut block: Block) -> Result<()> {
        let (mut nest, origin) = (self.nesting.after(self.f, visit)?, self.origin(source));
        while let Some(level) = self.nesting.top(nest).filter(|level| level.progress == Progress::Ended) {
            let (pad, next) = (self.parent(nest), self.f.add_block());
            self.at_end(block, origin).terminate(Op::CatchRet, &[pad], &[next]);
            (block, nest) = (next, level.outer);
        }
        let next = self.block((self.f.successors(source)[0], nest));
        self.f.append_jump(block, next, origin);
        Ok(())
    }

    /// Ends a block by sending the exception of the innermost handler on to the caller.
    fn rethrow(&mut self, block: Block, nest: Nest, origin: Origin) {
        let (m, pad) = (self.m, self.parent(nest));
        let conv = if m.target.arch == Arch::I686 { CallConv::STDCALL } else { CallConv::C };
        let ty = m.types.function(Type::VOID, &[Type::PTR; 2], false);
        let signature = SignatureData { conv, bundles: vec![(m.name(b"funclet"), 1)], ..SignatureData::new(ty) };
        let declared = m.find_global(m.name(b"_CxxThrowException"));
        let callee = declared.map_or_else(|| m.symbol("_CxxThrowException"), Value::from);
        let mut b = self.at_end(block, origin);
        let call = b.call(m.signature(&signature), callee, &[Value::NULL, Value::NULL, pad]);
        b.terminate(Op::Unreachable, &[], &[]);
        self.calls.push((call, nest));
    }

    fn route_calls(&mut self) {
        while let Some((call, nest)) = self.calls.pop() {
            let destination = self.nesting.out_of_function(nest);
            if let Some(pad) = self.pad(destination) {
                let rest = self.f.split_block(self.f.next(call).expect("a call is no terminator"));
                self.f[call].op = Op::Invoke;
                self.f[call].flags &= Flags::OPTIONAL;
                self.f.set_successors(self.f.block_of(call), &[rest, pad]);
                self.routed.push(call);
            }
        }
    }

    fn build_pad(&mut self, destination: Destination) -> Result<()> {
        let (block, shape) = (self.pads[&destination], self.shape);
        let built = match destination {
            Destination::Caller => unreachable!("it has no pad"),
            Destination::Leaving(catch) => {
                self.mark_as_leaving(block, catch);
                return Ok(());
            }
            Destination::Code(source, nest, Selector::Listed) => {
                let pad = &shape.pads[source];
                let handlers: Vec<_> = pad.clauses.iter().map(|&clause| (clause, source, pad.origin)).collect();
                let unwinds_to = match pad.is_cleanup {
                    _ if pad.clauses.contains(&Value::NULL) => None,
                    true => Some(self.nesting.onward(self.f, (source, nest), Selector::Unmatched)?),
                    false => Some(self.nesting.out_of_function(nest)),
                };
                self.build_switch((source, nest), block, &handlers, unwinds_to)?
            }
            Destination::Code(source, nest, selector) => match (shape.events[source], selector) {
                (Some(Event::BeginCatch(_)), Selector::Unmatched) => {
                    let rule = "a landing pad with `cleanup` may lead to this handler when no clause matches";
                    return Err(Diagnostic::new(self.origin(source).place, rule));
                }
                (Some(Event::Dispatch(_) | Event::BeginCatch(_)), Selector::Open) => {
                    self.build_tests((source, nest), block)?
                }
                _ => self.build_cleanup((source, nest), selector, block)?,
            },
        };
        self.built.insert(destination, built);
        Ok(())
    }

    /// Makes one `catchswitch` of the tests that follow each other with no other way in.
    fn build_tests(&mut self, head @ (mut source, nest): Visit, mut block: Block) -> Result<Built> {
        let (shape, mut handlers, mut between) = (self.shape, Vec::<(Value, Block, Origin)>::new(), Vec::new());
        let unwinds_to = loop {
            let is_own = source == head.0 || !shape.is_shared(source);
            source = match shape.events[source] {
                _ if handlers.last().is_some_and(|&(clause, ..)| clause == Value::NULL) => break None,
                Some(Event::Dispatch(clause)) if is_own && (source != head.0 || handlers.is_empty()) => {
                    handlers.push((clause, self.f.successors(source)[0], self.origin(source)));
                    self.f.successors(source)[1]
                }
                Some(Event::BeginCatch(_)) if is_own => {
                    let clause = shape.last_clauses[source].unwrap_or(Value::NULL);
                    handlers.push((clause, source, self.origin(source)));
                    break (clause != Value::NULL).then(|| self.nesting.out_of_function(nest));
                }
                None if is_own && shape.only_computes(self.m, self.f, source) => {
                    between.extend(self.f.first(source).filter(|&first| self.f[first].op != Op::Jump).map(|_| source));
                    self.f.successors(source)[0]
                }
                _ => break Some(self.nesting.onward(self.f, (source, nest), Selector::Open)?),
            };
        };
        // A `catchswitch` has no room for what is computed between the tests, so that is done first.
        if !between.is_empty() {
            let (origin, switch) = (self.origin(head.0), self.f.add_block());
            let pad = self.begin_cleanup(block, self.parent(nest), origin);
            between.into_iter().try_for_each(|source| self.copy_code(source, block, pad).map(drop))?;
            self.at_end(block, origin).terminate(Op::CleanupRet, &[pad.into()], &[switch]);
            block = switch;
        }
        self.build_switch(head, block, &handlers, unwinds_to)
    }

    /// Each handler has a clause, the block where it goes on once that has matched, and an origin.
    fn build_switch(
        &mut self,
        (source, nest): Visit,
        block: Block,
        handlers: &[(Value, Block, Origin)],
        unwinds_to: Option<Destination>,
    ) -> Result<Built> {
        let (m, origin, parent) = (self.m, handlers[0].2, self.parent(nest));
        for (depth, level) in self.nesting.open(nest).enumerate() {
            if self.nesting.switches[self.nesting.catches[level.catch].switch].source == source {
                fail!(origin.place, "on Windows a handler must have ended, and be left, before it is chosen again");
            } else if depth == DEEPEST_NEST {
                fail!(origin.place, "handlers cannot be nested more than {DEEPEST_NEST} deep");
            }
        }
        let token = self.at_end(block, origin).op(Op::CatchSwitch, Type::TOKEN, &[parent]);
        let switch = self.nesting.switches.push(Switch { source, block, handlers: Vec::new(), unwinds_to });
        unwinds_to.into_iter().for_each(|destination| _ = self.pad(destination));
        for &(clause, start, origin) in handlers {
            let ([flags, descriptor], entry) = (describe(m, clause, origin.place)?, self.f.add_block());
            let data = InstData::new(Op::CatchPad, Type::TOKEN);
            let pad = self.at_end(entry, origin).insert(data, &[token, descriptor, flags, Value::NULL]);
            let catch = self.nesting.catches.push(Catch { pad, clause, switch, outer: nest, begins_at: None });
            let nest = self.nesting.nest(Level { catch, progress: Progress::Chosen, outer: nest });
            let start = self.block((start, nest));
            self.f.append_jump(entry, start, origin);
            self.nesting.switches[switch].handlers.push(entry);
            self.catches[switch].push(catch);
        }
        Ok(Built::Switch(switch))
    }

    fn close_switches(&mut self) {
        for switch in self.nesting.switches.values() {
            let pad = switch.unwinds_to.and_then(|destination| self.pads.get(&destination));
            let terminator = self.f.terminator(switch.block);
            self.f[terminator].flags.set(Flags::UNWINDS_TO_BLOCK, pad.is_some());
            self.f.set_successors(switch.block, &switch.handlers.iter().chain(pad).copied().collect::<Vec<_>>());
        }
    }

    fn begin_cleanup(&mut self, block: Block, parent: Value, origin: Origin) -> Inst {
        self.at_end(block, origin).insert(InstData::new(Op::CleanupPad, Type::TOKEN), &[parent])
    }

    fn end_cleanup(&mut self, block: Block, pad: Inst, destination: Destination) {
        let (next, origin) = (self.pad(destination), self.f.origin(pad));
        self.at_end(block, origin).terminate(Op::CleanupRet, &[pad.into()], next.as_slice());
    }

    fn build_cleanup(&mut self, head @ (first, nest): Visit, selector: Selector, entry: Block) -> Result<Built> {
        let (visits, unwinds_to) = self.nesting.cleanup(self.f, head, selector)?;
        let origin = self.f.origin(self.f.first(first).expect("a block is not empty"));
        let pad = self.begin_cleanup(entry, self.parent(nest), origin);
        let blocks: FxHashMap<Visit, Block> = visits.iter().map(|&visit| (visit, self.f.add_block())).collect();
        let exit = self.f.add_block();
        self.endings.insert(pad, self.ends_of_outer_areas(&visits));
        self.f.append_jump(entry, blocks[&head], origin);
        unwinds_to.into_iter().for_each(|destination| self.end_cleanup(exit, pad, destination));
        for visit @ (source, _) in visits {
            let (block, nest, terminator) =
                (blocks[&visit], self.nesting.after(self.f, visit)?, self.f.terminator(source));
            let within = self.nesting.within_cleanup(self.f, source).iter();
            let targets: Vec<Block> = within.map(|&to| blocks.get(&(to, nest)).copied().unwrap_or(exit)).collect();
            if self.shape.events[source].is_some() {
                self.f.append_jump(block, targets[0], self.origin(source));
                continue;
            }
            self.copy_code(source, block, pad)?;
            self.copy(terminator, block, pad);
            self.f.set_successors(block, &targets);
            let rule = match self.f[terminator].op {
                Op::Ret => "on Windows an exception must be caught, and its handler ended, before `ret`",
                Op::Invoke if self.may_catch(self.f.successors(source)[1]) => {
                    "on Windows a cleanup cannot catch exceptions"
                }
                Op::Invoke => {
                    self.finish_as_call(block, targets[0]);
                    continue;
                }
                _ => continue,
            };
            return Err(
                Diagnostic::new(self.f.place(terminator), rule).with_note(origin.place, "the cleanup begins here")
            );
        }
        Ok(Built::Cleanup { pad, nest, unwinds_to })
    }

    /// Every way through a cleanup ends the same areas, so one is followed, backwards from the last block.
    fn ends_of_outer_areas(&self, visits: &[Visit]) -> Vec<Inst> {
        let (f, mut path) = (&*self.f, Vec::new());
        for &(block, _) in visits.iter().rev().filter(|visit| self.shape.next[visit.0] != Next::Nothing) {
            if path.last().is_none_or(|later| self.nesting.within_cleanup(f, block).contains(later)) {
                path.push(block);
            }
        }
        let own: FxHashSet<Block> = visits.iter().map(|visit| visit.0).collect();
        let is_ending = |&inst: &Inst| {
            matches!(f[inst].op, Op::Intrinsic(Intrinsic::PreallocatedTeardown | Intrinsic::StackRestore))
                && f.arg(inst, 0).inst().and_then(|start| f.placement(start)).is_some_and(|at| !own.contains(&at))
        };
        path.into_iter().rev().flat_map(|block| f.insts(block)).filter(is_ending).collect()
    }

    /// A pad that never gets to a handler ends the program, as the runtime will in its place.
    fn may_catch(&self, pad: Block) -> bool {
        !self.shape.pads[pad].clauses.is_empty() && self.shape.next[pad] != Next::Nothing
    }

    fn leaving_flag(&mut self) -> Value {
        *self.leaving.get_or_insert_with(|| {
            let first = self.f.first(self.f.entry()).expect("a block is not empty");
            let mut b = Builder::before(self.m, self.f, first);
            let flag = b.static_alloca(Type::I1, Align::ONE);
            b.store(flag, Value::FALSE, Align::ONE);
            flag
        })
    }

    fn mark_as_leaving(&mut self, block: Block, catch: CatchId) {
        let Catch { pad: parent, switch, .. } = self.nesting.catches[catch];
        let destination = self.nesting.switches[switch].unwinds_to.expect("it is not the caller");
        let (origin, flag) = (self.f.origin(parent), self.leaving_flag());
        let pad = self.begin_cleanup(block, parent.into(), origin);
        self.at_end(block, origin).store(flag, Value::TRUE, Align::ONE);
        self.unguarded.push(destination);
        self.end_cleanup(block, pad, destination);
    }

    /// A cleanup then does nothing, and a handler throws the exception again.
    fn guard(&mut self, destination: Destination) {
        match self.built.get(&destination).copied().filter(|_| self.guarded.insert(destination)) {
            Some(Built::Cleanup { pad, nest, unwinds_to }) => {
                let destination = unwinds_to.unwrap_or_else(|| self.nesting.out_of_function(nest));
                let bypass = self.test_leaving(pad);
                for ending in self.endings.remove(&pad).unwrap_or_default() {
                    self.copy(ending, bypass, pad);
                }
                self.unguarded.push(destination);
                self.end_cleanup(bypass, pad, destination);
            }
            Some(Built::Switch(switch)) => {
                for catch in self.catches[switch].clone() {
                    let Catch { pad, outer, .. } = self.nesting.catches[catch];
                    let nest = self.nesting.nest(Level { catch, progress: Progress::Chosen, outer });
                    let bypass = self.test_leaving(pad);
                    self.rethrow(bypass, nest, self.f.origin(pad));
                }
                self.unguarded.extend(self.nesting.switches[switch].unwinds_to);
            }
            None => {}
        }
    }

    /// Returns the empty block that a funclet now goes to at once if the exception is leaving.
    fn test_leaving(&mut self, pad: Inst) -> Block {
        let (entry, flag, bypass) = (self.f.block_of(pad), self.leaving_flag(), self.f.add_block());
        let start = self.f.successors(entry)[0];
        self.f.remove(self.f.terminator(entry));
        let mut b = self.at_end(entry, self.f.origin(pad));
        let is_leaving = b.load(Type::I1, flag, Align::ONE);
        b.branch(is_leaving, bypass, start);
        bypass
    }
}

/// The flags and the type descriptor that a clause names.
fn describe(m: &Module, clause: Value, place: Place) -> Result<[Value; 2]> {
    let variable = clause.global().and_then(|global| m[global].variable()).filter(|variable| variable.constant);
    let member = |index| m.member(variable?.initializer?, index);
    match (member(0), member(1)) {
        _ if clause == Value::NULL => Ok([m.int(Type::I32, CATCH_ALL), Value::NULL]),
        (Some(flags), Some(descriptor)) if m.as_int(flags).is_some() && m.constant_type(descriptor).is_pointer() => {
            Ok([flags, descriptor])
        }
        _ => {
            fail!(place, "on Windows a clause must be null, or name a constant `{{ i32 flags, ptr type_descriptor }}`")
        }
    }
}
