//! Finding what is done with the two values that a landing pad gives, neither of which exists on Windows.
//!
//! They may be *carried* by phis, by `extractvalue` and `insertvalue`, and in allocas that hold nothing else. In the
//! end a selector may only decide a branch, and an exception may only be caught or resumed. Each must by then still be
//! that of the last pad to have run, since that is the only exception that the runtime knows of.

use landfall_ir::analysis::{Cfg, Users};
use rustc_hash::FxHashSet;

use super::*;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Part {
    Exception,
    Selector,
}

impl Part {
    /// `None` for the pair of both.
    fn of(ty: Type) -> Option<Part> {
        match ty.kind() {
            TypeKind::Pointer(_) => Some(Part::Exception),
            TypeKind::Int(_) => Some(Part::Selector),
            _ => None,
        }
    }

    fn name(self) -> &'static str {
        ["exception", "selector"][self as usize]
    }
}

/// Removes the carriers, and gives the events that they led to. The landing pads stay, with no users.
pub fn remove(m: &Module, f: &mut Function) -> Result<Events> {
    let mut users = Users::default();
    users.compute(f);
    let mut search = Search { m, f, users: &users, carries: SecondaryMap::new(), found: Vec::new() };
    search.find_carriers()?;
    let (events, mut trace) = (search.find_events()?, Trace::new(&search));
    for inst in f.all_insts() {
        match events[inst] {
            Some(Event::Dispatch(_)) => trace.run(inst, Part::Selector)?,
            Some(Event::BeginCatch(_) | Event::Resume) => trace.run(inst, Part::Exception)?,
            _ => {}
        }
    }

    let Search { carries, found, .. } = search;
    for inst in f.all_insts().collect::<Vec<_>>() {
        match (events[inst], f[inst].op) {
            (Some(Event::Dispatch(_)), _) => {
                if f.defined_by(f.arg(inst, 0), Op::ICmp(IntPredicate::Ne)).is_some() {
                    f.successors_mut(f.block_of(inst)).reverse();
                }
                f.set_arg(inst, 0, Value::TRUE);
            }
            // The runtime fills the object before it runs the cleanups, when its lifetime may not have begun.
            (Some(Event::BeginCatch(object)), _) => {
                let all = object.inst().map_or(&[][..], |object| users.of(object));
                let markers: Vec<_> = all.iter().copied().filter(|&user| is_lifetime_marker(f, user)).collect();
                markers.into_iter().for_each(|marker| f.remove(marker));
            }
            (_, Op::Intrinsic(Intrinsic::EhTypeIdFor)) => match users.of(inst).iter().find(|&&user| !carries[user]) {
                Some(&user) => fail!(f.place(user), "on Windows the id of a type can only be compared with a selector"),
                None => f.remove(inst),
            },
            _ => {}
        }
    }
    for carrier in found {
        if f[carrier].op != Op::LandingPad {
            f.remove(carrier);
        }
    }
    Ok(events)
}

fn is_lifetime_marker(f: &Function, inst: Inst) -> bool {
    matches!(f[inst].op, Op::Intrinsic(Intrinsic::LifetimeStart | Intrinsic::LifetimeEnd))
}

struct Search<'a> {
    m: &'a Module,
    f: &'a Function,
    users: &'a Users,
    /// Whether an instruction is a carrier, or only serves one, as a store or a comparison does.
    carries: SecondaryMap<Inst, bool>,
    found: Vec<Inst>,
}

impl Search<'_> {
    fn add(&mut self, inst: Inst) {
        if !std::mem::replace(&mut self.carries[inst], true) {
            self.found.push(inst);
        }
    }

    fn is_pair(&self, ty: Type) -> bool {
        let part = |index| self.m.types.member(ty, index).and_then(Part::of);
        ty.kind() == TypeKind::Struct
            && self.m.types.member_count(ty) == 2
            && [part(0), part(1)] == [Some(Part::Exception), Some(Part::Selector)]
    }

    fn find_carriers(&mut self) -> Result<()> {
        let f = self.f;
        for pad in f.all_insts().filter(|&inst| f[inst].op == Op::LandingPad) {
            if !self.is_pair(f[pad].ty) && !self.users.of(pad).is_empty() {
                fail!(f.place(pad), "on Windows a `landingpad` must give a pointer and a selector");
            }
            if f.args(pad).any(|clause| !f.ty(self.m, clause).is_pointer()) {
                fail!(f.place(pad), "on Windows a `landingpad` cannot have a filter");
            }
            self.add(pad);
        }
        let mut next = 0;
        while let Some(&carrier) = self.found.get(next) {
            next += 1;
            for &user in self.users.of(carrier) {
                self.follow(carrier, user)?;
            }
        }
        Ok(())
    }

    fn follow(&mut self, carrier: Inst, user: Inst) -> Result<()> {
        let (m, f) = (self.m, self.f);
        let is_only_first = || f.args(user).skip(1).all(|operand| operand != carrier.into());
        let rule = match (f[carrier].op, f[user].op) {
            (Op::Alloca(_) | Op::Gep, op) => {
                let is_access = matches!(op, Op::Load | Op::Store | Op::Gep) && is_only_first();
                if is_access || is_lifetime_marker(f, user) {
                    self.add(user);
                    return Ok(());
                }
                "on Windows an `alloca` that holds an exception or a selector can only be loaded and stored"
            }
            (Op::ICmp(_), Op::Branch) | (_, Op::Resume) => return Ok(()),
            (Op::ICmp(_), _) => "on Windows the comparison of a selector can only be the condition of a branch",
            (_, Op::Phi | Op::ExtractValue) => {
                self.add(user);
                return Ok(());
            }
            (_, Op::InsertValue) if self.is_pair(f[user].ty) => {
                self.add(user);
                return Ok(());
            }
            (_, Op::ICmp(IntPredicate::Eq | IntPredicate::Ne)) if self.compared_clause(user).is_some() => {
                self.add(user);
                return Ok(());
            }
            (_, Op::Store) if let Some(slot) = self.slot(f.arg(user, 0)).filter(|_| !is_only_first()) => {
                self.add(slot);
                return Ok(());
            }
            _ if marker(m, f, user) == Some(BEGIN_CATCH) && is_only_first() => return Ok(()),
            _ if Part::of(f[carrier].ty) == Some(Part::Selector) => {
                "on Windows a selector can only be compared for equality with `llvm.eh.typeid.for`"
            }
            _ => "on Windows an exception can only be given to `landfall.eh.begincatch` or `resume`",
        };
        Err(Diagnostic::new(f.place(user), rule).with_note(f.place(carrier), "it comes from here"))
    }

    /// The alloca that a pointer is, or is a field of, if it has room for just one exception, selector or pair.
    fn slot(&self, pointer: Value) -> Option<Inst> {
        let (m, f) = (self.m, self.f);
        let field = f.defined_by(pointer, Op::Gep).filter(|&gep| f.args(gep).skip(1).all(Value::is_constant));
        let slot = field.map_or(pointer, |gep| f.arg(gep, 0)).inst().filter(|&slot| f.is_static_alloca(m, slot))?;
        let ty = f[slot].element_type();
        let is_small = f.alloca_size(m, slot)? <= 16 && m.types.member(ty, 0).is_none_or(|first| first == Type::I8);
        (m.as_int(f.arg(slot, 0)) == Some(1) && (is_small || self.is_pair(ty))).then_some(slot)
    }

    fn type_id(&self, value: Value) -> Option<Inst> {
        self.f.defined_by(value, Op::Intrinsic(Intrinsic::EhTypeIdFor))
    }

    fn compared_clause(&self, comparison: Inst) -> Option<Value> {
        let id = self.f.args(comparison).find_map(|operand| self.type_id(operand))?;
        Some(self.f.arg(id, 0)).filter(|clause| clause.is_constant())
    }

    fn find_events(&self) -> Result<Events> {
        let (m, f) = (self.m, self.f);
        let mut events = Events::new();
        for inst in f.all_insts() {
            events[inst] = Some(match (f[inst].op, marker(m, f, inst)) {
                (Op::Resume, _) => Event::Resume,
                (Op::Branch, _) if let Some(test) = f.arg(inst, 0).inst().filter(|&test| self.carries[test]) => {
                    match f[test].op {
                        Op::ICmp(_) if let Some(clause) = self.compared_clause(test) => Event::Dispatch(clause),
                        _ => fail!(f.place(test), "on Windows a selector can only be read whole"),
                    }
                }
                (_, Some(name)) => self.marker_event(inst, name)?,
                _ => continue,
            });
        }
        Ok(events)
    }

    fn marker_event(&self, call: Inst, name: &[u8]) -> Result<Event> {
        let (m, f) = (self.m, self.f);
        let is_object = |object: Value| {
            object == Value::NULL || object.inst().is_some_and(|it| f.is_static_alloca(m, it) && !self.carries[it])
        };
        match (name, f.call_site(m, call).arg_count(), f[call].ty) {
            (END_CATCH, 0, Type::VOID) => Ok(Event::EndCatch),
            (BEGIN_CATCH, 2, Type::VOID) if is_object(f.arg(call, 1)) => Ok(Event::BeginCatch(f.arg(call, 1))),
            (END_CATCH, ..) => fail!(f.place(call), "`landfall.eh.endcatch` takes nothing and returns nothing"),
            _ => fail!(
                f.place(call),
                "`landfall.eh.begincatch` takes the exception, and null or a static `alloca`, and returns nothing"
            ),
        }
    }
}

/// Follows a part backwards from where it is used. Every path must end at the first landing pad that it meets.
struct Trace<'a> {
    search: &'a Search<'a>,
    cfg: Cfg,
    /// A value or a slot, and the instruction up to which it must hold the part, going up from there.
    pending: Vec<(Holder, Inst)>,
    seen: FxHashSet<(Holder, Part, Block)>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Holder {
    Value(Value),
    Slot(Inst),
}

impl<'a> Trace<'a> {
    fn new(search: &'a Search<'a>) -> Trace<'a> {
        Trace { search, cfg: Cfg::of(search.f), pending: Vec::new(), seen: FxHashSet::default() }
    }

    fn run(&mut self, user: Inst, part: Part) -> Result<()> {
        let (search, f) = (self.search, self.search.f);
        let foreign = |place: Place, note: &str| {
            let rule = format!("on Windows this must use the {} of the last landing pad to have run", part.name());
            Err(Diagnostic::new(f.place(user), rule).with_note(place, note))
        };
        self.pending.push((Holder::Value(f.arg(user, 0)), user));
        'paths: while let Some((mut holder, from)) = self.pending.pop() {
            let block = f.block_of(from);
            for inst in std::iter::successors(Some(from), |&inst| f.previous(inst)) {
                let defines = holder == Holder::Value(inst.into());
                holder = match (f[inst].op, holder) {
                    (_, Holder::Value(value)) if value.inst().is_none_or(|it| !search.carries[it]) => {
                        return foreign(f.place(f.next(inst).unwrap_or(inst)), "a value from elsewhere is used here");
                    }
                    (Op::LandingPad, _) if defines => continue 'paths,
                    (Op::LandingPad, _) => return foreign(f.place(inst), "this one may run in between"),
                    (Op::Phi, _) if defines => {
                        f.phi_entries(inst).for_each(|(source, value)| self.visit(Holder::Value(value), part, source));
                        continue 'paths;
                    }
                    (Op::Store, Holder::Slot(slot))
                        if search.slot(f.arg(inst, 0)) == Some(slot) && self.holds(f.arg(inst, 1), part) =>
                    {
                        Holder::Value(f.arg(inst, 1))
                    }
                    _ if !defines => holder,
                    (Op::Load, _) if let Some(slot) = search.slot(f.arg(inst, 0)) => Holder::Slot(slot),
                    (Op::InsertValue, _) => Holder::Value(f.arg(inst, self.holds(f.arg(inst, 1), part).into())),
                    (Op::ICmp(_), _) => Holder::Value(f.arg(inst, search.type_id(f.arg(inst, 0)).is_some().into())),
                    _ => Holder::Value(f.arg(inst, 0)),
                };
            }
            if block == f.entry() {
                return foreign(search.m[f.id].place, "there is a path from the entry that meets none");
            }
            for position in 0..self.cfg.predecessors(block).len() {
                self.visit(holder, part, self.cfg.predecessors(block)[position]);
            }
        }
        Ok(())
    }

    fn holds(&self, value: Value, part: Part) -> bool {
        Part::of(self.search.f.ty(self.search.m, value)).is_none_or(|own| own == part)
    }

    fn visit(&mut self, holder: Holder, part: Part, block: Block) {
        if self.seen.insert((holder, part, block)) {
            self.pending.push((holder, self.search.f.terminator(block)));
        }
    }
}
