//! What is known about values at the current point of a walk over the dominator tree.
//!
//! A value's [range](Known) is worked out where it is defined, and holds unless the value is poison. Conditions that
//! lead to the current block narrow ranges and relate pairs of values; the walk forgets them as it leaves their
//! subtree.

mod conditions;
mod known;
pub mod transfer;

pub use conditions::{Relation, tested_interval};
pub use known::Known;
use landfall_ir::analysis::refill;
use landfall_ir::*;
use rustc_hash::FxHashMap;

#[derive(Clone, Copy)]
struct Entry {
    start: u64,
    span: u64,
    zeros: u64,
    /// It is neither poison nor `undef`.
    defined: bool,
    /// Some range was derived from its flags, which must therefore stay.
    flags_matter: bool,
}

const BLANK: Entry = Entry { start: 0, span: u64::MAX, zeros: 0, defined: false, flags_matter: false };

enum Undo {
    Range(Inst, Known),
    Relation((Value, Value), Relation),
}

#[derive(Default)]
pub struct Facts {
    entries: Vec<Entry>,
    relations: FxHashMap<(Value, Value), Relation>,
    log: Vec<Undo>,
    /// By depth in the dominator tree: the length of the log when the block there began.
    marks: Vec<usize>,
    null_is_valid: bool,
}

/// The width at which a value is tracked. Of a pointer, only being null or not is ever known.
#[inline]
fn width(ty: Type) -> Option<u32> {
    if ty.is_pointer() { Some(64) } else { ty.word_bits() }
}

impl Facts {
    pub fn begin(&mut self, m: &Module, f: &Function) {
        refill(&mut self.entries, f.inst_count(), BLANK);
        self.relations.clear();
        self.relations.shrink_to(f.block_count());
        self.log.clear();
        self.marks.clear();
        let signature = m.signature_of(f.id);
        self.null_is_valid = m[signature.function].has(Attr::NullPointerIsValid);
        f.params().for_each(|param| self.describe(m, f, param, &m[signature.param(param.index())]));
    }

    /// Forgets the conditions of the blocks that do not dominate a block at this depth.
    #[inline]
    pub fn enter(&mut self, depth: u32) {
        if let Some(&mark) = self.marks.get(depth as usize) {
            self.roll_back(mark);
        }
        self.marks.resize(depth as usize, self.log.len());
        self.marks.push(self.log.len());
    }

    pub fn mark(&self) -> usize {
        self.log.len()
    }

    /// Forgets what has been assumed since the mark was taken.
    pub fn roll_back(&mut self, mark: usize) {
        while self.log.len() > mark {
            match self.log.pop() {
                Some(Undo::Range(inst, known)) => self.set(inst, known),
                Some(Undo::Relation(pair, relation)) => _ = self.relations.insert(pair, relation),
                None => {}
            }
        }
    }

    #[inline]
    fn entry(&self, inst: Inst) -> &Entry {
        self.entries.get(inst.index()).unwrap_or(&BLANK)
    }

    #[inline]
    fn entry_mut(&mut self, inst: Inst) -> &mut Entry {
        if inst.index() >= self.entries.len() {
            self.entries.resize(inst.index() + 16, BLANK);
        }
        &mut self.entries[inst.index()]
    }

    #[inline]
    fn set(&mut self, inst: Inst, known: Known) {
        let entry = self.entry_mut(inst);
        (entry.start, entry.span, entry.zeros) = (known.start, known.span, known.zeros);
    }

    /// Overrides what is known of an instruction until the walk leaves the block, or rolls back.
    pub fn suppose(&mut self, inst: Inst, known: Known) {
        let Entry { start, span, zeros, .. } = *self.entry(inst);
        self.log.push(Undo::Range(inst, Known { bits: known.bits, start, span, zeros }));
        self.set(inst, known);
    }

    /// `None` for a value that is not a pointer or an integer of at most 64 bits.
    #[inline]
    pub fn get(&self, m: &Module, f: &Function, value: Value) -> Option<Known> {
        match value.kind() {
            ValueKind::Inst(inst) => {
                let (bits, entry) = (width(f[inst].ty)?, self.entry(inst));
                Some(Known { bits, start: entry.start, span: entry.span & low_mask(bits), zeros: entry.zeros })
            }
            ValueKind::SmallInt(ty, value) => Some(Known::exactly(ty.word_bits()?, value as u64)),
            _ => of_constant(m, value),
        }
    }

    #[inline]
    pub fn has_one_value(&self, inst: Inst) -> bool {
        self.entry(inst).span == 0
    }

    /// The constant that an instruction is known to be.
    pub fn constant(&self, m: &Module, f: &Function, inst: Inst) -> Option<Value> {
        let entry = self.entries.get(inst.index()).filter(|entry| entry.span == 0)?;
        match f[inst].ty {
            Type::PTR if entry.start == 0 && !self.null_is_valid => Some(Value::NULL),
            ty => ty.is_int().then(|| m.int(ty, entry.start)),
        }
    }

    /// Whether a value is neither poison nor `undef`.
    #[inline]
    pub fn is_defined(&self, m: &Module, value: Value) -> bool {
        use ConstantKind::*;
        match value.kind() {
            ValueKind::Inst(inst) => self.entry(inst).defined,
            ValueKind::Constant(id) => match &m[id].kind {
                Aggregate(members) => members.iter().all(|&member| self.is_defined(m, member)),
                Expression(_) => m.split_constant_offset(value).0.global().is_some() && is_within_global(m, value),
                kind => !matches!(kind, Undef | Poison),
            },
            _ => true,
        }
    }

    pub fn flags_matter(&self, inst: Inst) -> bool {
        self.entry(inst).flags_matter
    }

    /// Works out what is known of an instruction, whose operands have been visited.
    #[inline]
    pub fn define(&mut self, m: &Module, f: &Function, inst: Inst) {
        let data = &f[inst];
        if data.ty == Type::VOID {
            return;
        }
        if data.op.is_call() {
            return f.call_site(m, inst).result_attrs().into_iter().for_each(|attrs| self.describe(m, f, inst, attrs));
        }
        let defined = match data.op {
            Op::Freeze | Op::Alloca(_) => true,
            Op::Load => f.fact(m, inst, Fact::NoUndef).is_some(),
            _ => !may_make_poison(m, f, inst) && f.args(inst).all(|operand| self.is_defined(m, operand)),
        };
        self.entry_mut(inst).defined = defined;
        if let Some(known) = self.evaluate(m, f, inst) {
            self.set(inst, known);
        }
    }

    fn describe(&mut self, m: &Module, f: &Function, inst: Inst, attrs: &AttrSet) {
        self.entry_mut(inst).defined |= attrs.has(Attr::NoUndef);
        let known = match (attrs.range, f[inst].ty.word_bits()) {
            (Some((first, end)), Some(bits)) => stated_range(bits, m.as_int(first), m.as_int(end)),
            _ if !f[inst].ty.is_pointer() => None,
            _ => (attrs.has(Attr::NonNull) || (attrs.dereferenceable > 0 && self.null_is_invalid(f[inst].ty)))
                .then(|| Known::nonzero(64)),
        };
        known.into_iter().for_each(|known| self.set(inst, known));
    }

    fn null_is_invalid(&self, ty: Type) -> bool {
        ty == Type::PTR && !self.null_is_valid
    }

    /// The range of an instruction, given what is now known of its operands.
    #[inline]
    pub fn evaluate(&mut self, m: &Module, f: &Function, inst: Inst) -> Option<Known> {
        let data = &f[inst];
        let bits = width(data.ty)?;
        let operand = |index| self.get(m, f, f.arg(inst, index));
        match data.op {
            op if op.is_int_binary() => {
                let (a, b) = (operand(0)?, operand(1)?);
                let plain = transfer::binary(op, a, b);
                let mut known = plain;
                for (flag, signed) in [(Flags::NUW, false), (Flags::NSW, true)] {
                    if matches!(op, Op::Add | Op::Sub | Op::Mul)
                        && data.flags.contains(flag)
                        && !(signed && a.has_any_value())
                    {
                        known = known.meet(transfer::without_wrap(op, a, b, signed)).unwrap_or(known);
                    }
                }
                self.entry_mut(inst).flags_matter |= known != plain;
                Some(known)
            }
            Op::ZExt | Op::SExt | Op::Trunc => Some(transfer::cast(data.op, operand(0)?, bits)),
            Op::ICmp(predicate) => {
                let result = self.compare(m, f, predicate, f.arg(inst, 0), f.arg(inst, 1))?;
                Some(Known::exactly(1, result.into()))
            }
            Op::Select => match operand(0)?.value() {
                Some(truth) => operand(2 - truth as usize),
                None => Some(operand(1)?.join(operand(2)?)),
            },
            Op::Phi => self.evaluate_phi(m, f, inst),
            Op::Freeze => operand(0).filter(|_| self.is_defined(m, f.arg(inst, 0))),
            Op::Alloca(_) => self.null_is_invalid(data.ty).then(|| Known::nonzero(bits)),
            Op::Gep if self.stays_nonnull(data) && !operand(0)?.admits(0) => {
                self.entry_mut(inst).flags_matter = true;
                Some(Known::nonzero(bits))
            }
            Op::PtrToInt if bits == m.types.bits(f.ty(m, f.arg(inst, 0))) => {
                (!operand(0)?.admits(0)).then(|| Known::nonzero(bits))
            }
            Op::IntToPtr => operand(0)
                .filter(|known| known.bits <= m.types.bits(data.ty) && !known.admits(0))
                .map(|_| Known::nonzero(bits)),
            Op::Load if data.attachments != Attachments::NONE => of_load(m, f, inst),
            Op::Intrinsic(Intrinsic::LaunderInvariantGroup | Intrinsic::StripInvariantGroup) => operand(0),
            Op::Intrinsic(kind) if data.operand_count() > 0 && data.ty.is_int() => {
                Some(transfer::intrinsic(kind, bits, operand(0)?, operand(data.operand_count().min(2) - 1)?))
            }
            _ => None,
        }
    }

    fn stays_nonnull(&self, gep: &InstData) -> bool {
        gep.flags.contains(Flags::NUW) || (gep.flags.contains(Flags::INBOUNDS) && self.null_is_invalid(gep.ty))
    }

    /// An operand that the walk has not reached counts as unknown, unless it only steps onward from the phi itself.
    fn evaluate_phi(&mut self, m: &Module, f: &Function, phi: Inst) -> Option<Known> {
        let (mut all, mut rises) = (None::<Known>, false);
        for operand in f.args(phi) {
            let step =
                operand.inst().filter(|&step| matches!(f[step].op, Op::Add | Op::Gep) && f.arg(step, 0) == phi.into());
            let onward = step.filter(|&step| match f[step].op {
                Op::Gep => self.stays_nonnull(&f[step]),
                _ => f[step].flags.contains(Flags::NSW) && m.as_signed(f.arg(step, 1)).is_some_and(|amount| amount > 0),
            });
            if let Some(step) = onward {
                (self.entry_mut(step).flags_matter, rises) = (true, true);
            } else if operand != phi.into() {
                let known = self.get(m, f, operand).filter(|known| !known.has_any_value() || known.zeros != 0)?;
                all = Some(all.map_or(known, |all| all.join(known)));
            }
        }
        match all? {
            all if !rises => Some(all),
            all if f[phi].ty.is_pointer() => (!all.admits(0)).then(|| Known::nonzero(64)),
            all => Some(Known::between(all.bits, all.signed().0 as u64, all.mask() >> 1)),
        }
    }
}

fn stated_range(bits: u32, first: Option<u64>, end: Option<u64>) -> Option<Known> {
    Some(Known::between(bits, first?, end?.wrapping_sub(1)))
}

/// Without `!noundef`, these facts go when the load is merged with another, so nothing may rest on them.
fn of_load(m: &Module, f: &Function, load: Inst) -> Option<Known> {
    f.fact(m, load, Fact::NoUndef)?;
    let Some(bits) = f[load].ty.word_bits() else { return f.fact(m, load, Fact::NonNull).map(|_| Known::nonzero(64)) };
    let ranges = f.fact(m, load, Fact::Range)?;
    let range = |index| stated_range(bits, m.node_int(ranges, index), m.node_int(ranges, index + 1));
    (2..m[ranges].operands().len()).step_by(2).try_fold(range(0)?, |all, index| Some(all.join(range(index)?)))
}

fn of_constant(m: &Module, constant: Value) -> Option<Known> {
    let ty = m.constant_type(constant);
    let bits = width(ty)?;
    Some(match m.as_int(constant) {
        Some(value) => Known::exactly(bits, value),
        None if m.is_zero(constant) => Known::exactly(bits, 0),
        None if ty == Type::PTR && is_within_global(m, constant) => Known::nonzero(bits),
        None => Known::any(bits),
    })
}

fn is_within_global(m: &Module, pointer: Value) -> bool {
    let (base, offset) = m.split_constant_offset(pointer);
    base.global().is_some_and(|global| {
        let size = m[global].variable().map_or(0, |variable| m.types.size(variable.ty));
        m[global].linkage != Linkage::ExternWeak && offset as u64 <= size
    })
}

/// Whether the result may be poison or `undef` though no operand is.
#[inline]
fn may_make_poison(m: &Module, f: &Function, inst: Inst) -> bool {
    use Op::*;
    use landfall_ir::Intrinsic::*;
    let data = &f[inst];
    data.flags.intersects(Flags::OPTIONAL)
        || match data.op {
            Shl | LShr | AShr => m.as_int(f.arg(inst, 1)).is_none_or(|amount| amount >= m.types.bits(data.ty).into()),
            FpToSi | FpToUi => true,
            Op::Intrinsic(kind) => {
                data.signature() != Signature::PLAIN
                    || !matches!(
                        kind,
                        UMin | UMax
                            | SMin
                            | SMax
                            | CtPop
                            | BSwap
                            | FShl
                            | FShr
                            | UCmp
                            | SCmp
                            | UAddWithOverflow
                            | SAddWithOverflow
                            | USubWithOverflow
                            | SSubWithOverflow
                            | UMulWithOverflow
                            | SMulWithOverflow
                    )
            }
            ICmp(_) | FCmp(_) | Select | Phi | Gep | ExtractValue | InsertValue | FNeg => false,
            op => !(op.is_int_binary() || op.is_float_binary() || op.is_cast()),
        }
}
