//! The base of each derived pointer: the reference to the start of the object that it belongs to.
//!
//! A parameter, the result of a call and what is loaded are bases, and `getelementptr` derives. Where pointers with
//! different bases meet, or are packed into a vector or an aggregate or taken out of one, the instruction gets a
//! *mirror* that does the same to their bases. So the base of a value always has the value's own type.
//!
//! A *variable*, which is an alloca that is only ever loaded and stored whole, is mirrored by a second alloca. That
//! lets a front end keep a derived pointer in a local without the optimizer's help.

use landfall_ir::analysis::Users;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::frame::{FrameRoots, Holder};
use super::*;

/// The base of each survivor that is not its own.
pub type Bases = FxHashMap<Inst, Value>;

/// How an instruction's base follows from those of its operands.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    /// It is a base.
    Source,
    /// It has the base of its first operand.
    Forwards,
    /// It has that of all its operands, or else needs a mirror.
    Merges,
    /// It needs a mirror.
    Reshapes,
}

/// What is known of the base of a derived pointer.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Base {
    Unknown,
    Value(Value),
    MirrorOf(Inst),
}

struct Finder<'a> {
    references: &'a References<'a>,
    users: Users,
    is_variable: SecondaryMap<Inst, bool>,
    /// `None` for what is its own base.
    bases: SecondaryMap<Inst, Option<Base>>,
    mirrors: FxHashMap<Inst, Inst>,
    /// The instructions whose mirrors have only been reserved.
    unfilled: Vec<Inst>,
}

pub fn find(references: &References, f: &mut Function, liveness: &Liveness, memory: &mut FrameRoots) -> Result<Bases> {
    let (is_variable, bases, mirrors, unfilled) = Default::default();
    let mut finder = Finder { references, users: Users::default(), is_variable, bases, mirrors, unfilled };
    finder.users.compute(f);
    for holder in &memory.lasting {
        finder.is_variable[holder.pointer] = finder.is_only_loaded_and_stored(f, holder);
    }
    let derived = finder.mark_derived(f)?;
    finder.propagate(f, &derived);

    let survivors = liveness.values().filter(|&value| finder.bases[value].is_some()).collect::<Vec<_>>();
    let bases = survivors.into_iter().map(|value| (value, finder.base(f, value.into()))).collect();
    for holder in &mut memory.lasting {
        holder.shadow = finder.bases[holder.pointer].map(|_| finder.shadow(f, holder.pointer));
    }
    while let Some(inst) = finder.unfilled.pop() {
        finder.fill_mirror(f, inst);
    }
    Ok(bases)
}

impl Finder<'_> {
    fn is_only_loaded_and_stored(&self, f: &Function, holder: &Holder) -> bool {
        let (m, alloca) = (self.references.m, holder.pointer);
        let is_whole = |&user: &Inst| match f[user].op {
            Op::Load => f[user].ty == f[alloca].element_type(),
            Op::Store => f.ty(m, f.arg(user, 1)) == f[alloca].element_type() || Some(f.arg(user, 0)) == holder.signpost,
            _ => false,
        };
        f.is_static_alloca(m, alloca)
            && m.as_int(f.arg(alloca, 0)) == Some(1)
            && self.users.of(alloca).iter().all(is_whole)
    }

    fn holds_references(&self, f: &Function, value: Value) -> bool {
        self.references.within(f.ty(self.references.m, value))
    }

    fn role(&self, f: &Function, inst: Inst) -> Role {
        use Intrinsic::*;
        match f[inst].op {
            _ if !self.references.within(f[inst].ty) => Role::Source,
            Op::Phi | Op::Select => Role::Merges,
            Op::Gep
            | Op::Bitcast
            | Op::AddrSpaceCast
            | Op::Freeze
            | Op::Intrinsic(LaunderInvariantGroup | StripInvariantGroup | PtrMask | PtrAnnotation) => {
                if f.ty(self.references.m, f.arg(inst, 0)) == f[inst].ty { Role::Forwards } else { Role::Reshapes }
            }
            Op::InsertValue | Op::ExtractValue | Op::InsertElement | Op::ExtractElement | Op::ShuffleVector => {
                Role::Reshapes
            }
            Op::Intrinsic(VectorReverse | VectorExtract | VectorInsert) => Role::Reshapes,
            Op::Load if f.arg(inst, 0).inst().is_some_and(|alloca| self.is_variable[alloca]) => Role::Reshapes,
            _ => Role::Source,
        }
    }

    fn base_of_constant(&self, constant: Value) -> Value {
        self.references.m.split_constant_offset(constant).0
    }

    /// Finds what may differ from its base, and the variables that may hold such a thing.
    fn mark_derived(&mut self, f: &Function) -> Result<Vec<Inst>> {
        let m = self.references.m;
        let is_displaced = |value: Value| {
            value.is_constant() && self.holds_references(f, value) && self.base_of_constant(value) != value
        };
        let is_affected = |&inst: &Inst| match f[inst].op {
            Op::Gep if f.gep_steps(m, inst).any(|step| step != GepStep::Offset(0)) => true,
            Op::Store => is_displaced(f.arg(inst, 1)),
            op => op == Op::Intrinsic(Intrinsic::PtrMask) || f.args(inst).any(is_displaced),
        };
        let mut pending: Vec<_> = f.all_insts().filter(is_affected).collect();
        let mut derived = Vec::new();
        while let Some(inst) = pending.pop() {
            let marked = match f[inst].op {
                Op::Store => self.variable_stored_to(f, inst)?,
                _ => Some(inst).filter(|&inst| self.role(f, inst) != Role::Source),
            };
            let Some(marked) = marked.filter(|&marked| self.bases[marked].is_none()) else { continue };
            self.bases[marked] = Some(Base::Unknown);
            derived.push(marked);
            let is_address = |user: Inst| f[user].op == Op::Store && f.arg(user, 1) != marked.into();
            pending.extend(self.users.of(marked).iter().filter(|&&user| !is_address(user)));
        }
        Ok(derived)
    }

    /// The variable that a store of a derived pointer writes to. No other root in memory may hold one.
    fn variable_stored_to(&self, f: &Function, store: Inst) -> Result<Option<Inst>> {
        let sources = std::iter::successors(f.arg(store, 0).inst(), |&inst| {
            f.defined_by(inst.into(), Op::Gep).and_then(|gep| f.arg(gep, 0).inst())
        });
        let is_root =
            |&inst: &Inst| matches!(f[inst].op, Op::Alloca(_)) && self.references.within(f[inst].element_type());
        match sources.take(8).find(is_root) {
            Some(alloca) if !self.is_variable[alloca] => {
                let message = "a derived pointer may be kept only in an `alloca` that is loaded and stored whole";
                Err(Diagnostic::new(f.place(store), message).with_note(f.place(alloca), "this one has other uses"))
            }
            variable => Ok(variable),
        }
    }

    /// A merge changes at most twice: when it learns of a base, and when it learns of another.
    fn propagate(&mut self, f: &Function, derived: &[Inst]) {
        let mut changed = Vec::new();
        for &inst in derived {
            if self.is_variable[inst] || self.role(f, inst) == Role::Reshapes {
                self.bases[inst] = Some(Base::MirrorOf(inst));
                changed.push(inst);
                continue;
            }
            let count = if self.role(f, inst) == Role::Forwards { 1 } else { usize::MAX };
            for operand in f.args(inst).take(count) {
                if self.holds_references(f, operand) && operand.inst().is_none_or(|source| self.bases[source].is_none())
                {
                    let base = if operand.is_constant() { self.base_of_constant(operand) } else { operand };
                    changed.extend(self.learn(f, inst, Base::Value(base)));
                }
            }
        }
        while let Some(inst) = changed.pop() {
            let base = self.bases[inst].expect("it is derived");
            for position in 0..self.users.of(inst).len() {
                changed.extend(self.learn(f, self.users.of(inst)[position], base));
            }
        }
    }

    /// Tells an instruction the base of an operand, and returns it if its own has changed.
    fn learn(&mut self, f: &Function, inst: Inst, incoming: Base) -> Option<Inst> {
        let old = self.bases[inst]?;
        let new = match self.role(f, inst) {
            Role::Merges if old != Base::Unknown && old != incoming => Base::MirrorOf(inst),
            Role::Merges | Role::Forwards => incoming,
            Role::Source | Role::Reshapes => old,
        };
        self.bases[inst] = Some(new);
        (new != old).then_some(inst)
    }

    fn base(&mut self, f: &mut Function, value: Value) -> Value {
        match value.inst().map(|inst| self.bases[inst]) {
            None => self.base_of_constant(value),
            Some(None) => value,
            Some(Some(Base::Value(base))) => base,
            Some(Some(Base::MirrorOf(inst))) => Value::from(*self.mirrors.entry(inst).or_insert_with(|| {
                self.unfilled.push(inst);
                f.reserve(f[inst].ty)
            })),
            Some(Some(Base::Unknown)) => unreachable!("code that can run derives each pointer from something"),
        }
    }

    /// Makes the mirror of a variable, and of each store to it.
    fn shadow(&mut self, f: &mut Function, variable: Inst) -> Value {
        let (m, shadow) = (self.references.m, self.base(f, variable.into()));
        // Then the two are at a fixed distance from the frame pointer.
        f[variable].op = Op::Alloca(word_align(m));
        for access in self.users.of(variable).to_vec() {
            f[access] = f[access].with_access(Access { align: word_align(m), ..f[access].access() });
            if f[access].op == Op::Store && f.arg(access, 0) == variable.into() {
                let base = self.base(f, f.arg(access, 1));
                Builder::before(m, f, access).store(shadow, base, word_align(m));
            }
        }
        shadow
    }

    fn fill_mirror(&mut self, f: &mut Function, inst: Inst) {
        let (m, mirror) = (self.references.m, self.mirrors[&inst]);
        let mut data = f[inst].with_attachments(Attachments::NONE).with_flags(Flags::empty());
        let mut operands: SmallVec<[Value; 4]> = f.args(inst).collect();
        for operand in &mut operands {
            if data.op == Op::Load || self.holds_references(f, *operand) {
                *operand = self.base(f, *operand);
            }
        }
        if data.op == Op::Gep {
            // One pointer has become a vector, so its base is repeated in each lane.
            data = data.with_element_type(Type::I8);
            operands.truncate(1);
            operands.push(m.zero(data.ty.with_scalar(m.types.index_type(data.ty))));
        }
        f.fill(mirror, Position::Before(inst), data, &operands, f.origin(inst));
        if data.op == Op::Phi {
            let blocks = f.phi_blocks(inst).to_vec();
            f.set_phi_blocks(mirror, &blocks);
        }
    }
}
