//! What every rule works with: a builder that drops trivial arithmetic, and the parts of illegal values.
//!
//! A rule asks for the [parts](Rewriter::parts) of its operands and [joins](Rewriter::join) those of its result. The
//! joined value is an id with no instruction, which only other rules will ever see. Asking for the parts of a value
//! that has not been lowered yet gives *promises*: ids that become aliases when it is. So instructions may be lowered
//! in any order, and a phi needs no second visit.

use std::ops::{Deref, DerefMut, Range};

use landfall_ir::*;
use smallvec::{SmallVec, smallvec};

use super::legal::{Form, Rules};
use super::{aggregate, constants, vector};

pub type Values = SmallVec<[Value; 4]>;
pub type TypeList = SmallVec<[Type; 4]>;

/// The most parts that one function may have, in all its values.
const MAX_PARTS: usize = 1 << 26;

#[derive(Default)]
pub struct Tables {
    /// By instruction: where its parts are in `pool`. It is only as long as it needs to be.
    parts: Vec<Option<Range<u32>>>,
    pool: Vec<Value>,
    /// Instructions that will need new blocks.
    pub postponed: Vec<Inst>,
    /// By block: the last phi that was seen to have an entry for it.
    pub last_phi: SecondaryMap<Block, Value>,
    /// Where the function stores a result that does not fit the registers.
    pub result_address: Option<Value>,
}

impl Tables {
    pub fn check_size(&self, place: Place) -> Result<()> {
        if self.pool.len() > MAX_PARTS {
            fail!(place, "a function whose values have more than {MAX_PARTS} members in all is not supported");
        }
        Ok(())
    }
}

/// An instruction that is being lowered.
pub struct Operation {
    pub inst: Inst,
    pub data: InstData,
    pub op: Op,
    pub ty: Type,
    pub args: Values,
}

pub struct Rewriter<'a> {
    builder: Builder<'a>,
    pub rules: Rules<'a>,
    pub tables: &'a mut Tables,
}

impl<'a> Deref for Rewriter<'a> {
    type Target = Builder<'a>;

    fn deref(&self) -> &Builder<'a> {
        &self.builder
    }
}

impl DerefMut for Rewriter<'_> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.builder
    }
}

impl<'a> Rewriter<'a> {
    /// It begins at the start of the function.
    pub fn new(m: &'a Module, f: &'a mut Function, tables: &'a mut Tables) -> Rewriter<'a> {
        tables.parts.clear();
        tables.pool.clear();
        tables.postponed.clear();
        tables.last_phi.clear();
        tables.result_address = None;
        let first = f.first_after_phis(f.entry());
        Rewriter { rules: Rules::new(m, f.id), builder: Builder::before(m, f, first), tables }
    }

    pub fn move_before(&mut self, inst: Inst) {
        self.origin = self.f.origin(inst);
        self.at = Position::Before(inst);
    }

    pub fn begin(&mut self, inst: Inst) -> Operation {
        self.move_before(inst);
        let data = self.f[inst];
        Operation { inst, data, op: data.op, ty: data.ty, args: self.f.args(inst).collect() }
    }

    /// Replaces an instruction, and keeps any promises about its parts. If it has no result, `result` is ignored.
    pub fn finish(&mut self, inst: Inst, result: Value) {
        let ty = self.f[inst].ty;
        if ty == Type::VOID {
            return self.f.remove(inst);
        }
        // Code that never runs may define a value by itself.
        let result = Some(self.f.resolve(result)).filter(|&result| result != inst.into());
        let result = result.unwrap_or_else(|| self.m.poison(ty));
        debug_assert_eq!(self.ty(result), ty, "the result of {:?}", self.f[inst].op);
        if let Some(promises) = self.recorded(inst) {
            let parts = self.plain_parts(result);
            for (position, part) in promises.zip(parts) {
                let promise = self.tables.pool[position].inst().expect("a promise is an id");
                self.finish(promise, part);
            }
        }
        self.f.replace(inst, result);
    }

    pub fn unsupported(&self, construct: &str) -> Box<Diagnostic> {
        Diagnostic::new(self.origin.place, format!("{construct} is not supported"))
    }

    fn recorded(&self, inst: Inst) -> Option<Range<usize>> {
        let range = self.tables.parts.get(inst.index())?.as_ref()?;
        Some(range.start as usize..range.end as usize)
    }

    fn record(&mut self, inst: Inst, parts: &[Value]) {
        let Tables { parts: ranges, pool, .. } = self.tables;
        if ranges.len() <= inst.index() {
            ranges.resize(inst.index() + 1, None);
        }
        ranges[inst.index()] = Some(pool.len() as u32..(pool.len() + parts.len()) as u32);
        pool.extend_from_slice(parts);
    }

    /// The types of [`plain_parts`](Self::plain_parts).
    pub fn part_types(&self, ty: Type) -> TypeList {
        match self.rules.form(ty) {
            Form::Legal | Form::Unsupported => smallvec![ty],
            Form::Promoted(container) => smallvec![container],
            Form::Split(words) => smallvec![self.rules.word; words as usize],
            Form::Half => smallvec![Type::I16],
            Form::Aggregate => aggregate::checked_leaves(self.m, ty).iter().map(|leaf| leaf.ty).collect(),
            Form::Chunks => vector::chunk_types(self.m, ty),
            Form::Mask => vector::chunk_types(self.m, vector::plain_mask_type(ty)),
            Form::Lanes => smallvec![ty.scalar(); ty.lanes() as usize],
        }
    }

    /// The values that hold a value, as its [`Form`] says. A legal value is its own only part.
    pub fn parts(&mut self, value: Value) -> Values {
        let value = self.f.resolve(value);
        let ty = self.ty(value);
        if self.rules.is_legal_type(ty) {
            return smallvec![value];
        }
        let Some(inst) = value.inst() else { return constants::parts(self, value) };
        if let Some(range) = self.recorded(inst) {
            return self.tables.pool[range].iter().map(|&part| self.f.resolve(part)).collect();
        }
        if ty.is_aggregate() && self.rules.stays_tuple(self.f, value) {
            return (0..self.m.types.member_count(ty) as u32).map(|field| self.extract_value(value, field)).collect();
        }
        let promises: Values = self.part_types(ty).iter().map(|&part| self.f.reserve(part).into()).collect();
        self.record(inst, &promises);
        promises
    }

    /// Like [`parts`](Self::parts), but their types depend only on the value's type, even if it is a mask.
    pub fn plain_parts(&mut self, value: Value) -> Values {
        let ty = self.ty(value);
        if ty.is_vector() && self.rules.form(ty) == Form::Mask {
            return vector::mask_parts(self, value, vector::plain_mask_type(ty));
        }
        self.parts(value)
    }

    /// The only part of a value.
    pub fn part(&mut self, value: Value) -> Value {
        self.parts(value)[0]
    }

    /// The value of type `ty` that has these parts.
    pub fn join(&mut self, ty: Type, parts: &[Value]) -> Value {
        if self.rules.is_legal_type(ty) {
            return parts[0];
        }
        let whole = self.f.reserve(ty);
        self.record(whole, parts);
        whole.into()
    }

    /// A structure of two scalars or vectors.
    pub fn pair(&mut self, ty: Type, first: Value, second: Value) -> Value {
        self.join(ty, &[first, second])
    }

    /// Calls one of the `Wide` intrinsics that return two words.
    pub fn wide(&mut self, intrinsic: Intrinsic, args: &[Value]) -> [Value; 2] {
        let ty = self.m.types.structure(&[self.rules.word; 2]);
        let tuple = self.intrinsic(intrinsic, ty, args);
        [0, 1].map(|field| self.extract_value(tuple, field))
    }

    /// Calls a function of the C library or of the compiler's runtime.
    pub fn call_runtime(&mut self, name: &str, result: Type, args: &[Value]) -> Value {
        let m = self.m;
        let types: TypeList = args.iter().map(|&arg| self.ty(arg)).collect();
        let signature = m.signature(&SignatureData::new(m.types.function(result, &types, false)));
        self.call(signature, m.symbol(name), args).into()
    }

    /// A new slot in the frame, with its alignment.
    pub fn slot(&mut self, ty: Type) -> (Value, Align) {
        let align = self.m.types.align(ty).min(Align::new(16).expect("a power of two"));
        (self.static_alloca(ty, align), align)
    }

    /// Loads a piece of what `whole`, a load or a store, accesses.
    pub fn load_piece(&mut self, whole: &Operation, offset: u64, ty: Type) -> Value {
        self.access_piece(whole, offset, InstData::new(Op::Load, ty), &[])
    }

    pub fn store_piece(&mut self, whole: &Operation, offset: u64, value: Value) {
        self.access_piece(whole, offset, InstData::new(Op::Store, Type::VOID), &[value]);
    }

    fn access_piece(&mut self, whole: &Operation, offset: u64, data: InstData, value: &[Value]) -> Value {
        let access = Access::plain(whole.data.access().align.at_offset(offset));
        let mut operands: Values = smallvec![self.offset(Flags::INBOUNDS, whole.args[0], offset as i64)];
        operands.extend_from_slice(value);
        self.insert(data.with_flags(whole.data.flags).with_access(access), &operands).into()
    }

    pub fn bits(&self, value: Value) -> u32 {
        self.m.types.bits(self.ty(value).scalar())
    }

    /// An integer constant with the type of `like`, sign-extended.
    pub fn constant(&self, like: Value, number: i64) -> Value {
        self.m.signed_int(self.ty(like), number)
    }

    /// A binary operation on integers, unless a constant operand makes it needless.
    pub fn binary(&mut self, op: Op, a: Value, b: Value) -> Value {
        use Op::*;
        match (op, self.m.as_signed(a), self.m.as_signed(b)) {
            (Add | Sub | Or | Xor | Shl | LShr | AShr, _, Some(0)) | (And, _, Some(-1)) | (Mul, _, Some(1)) => a,
            (And | Mul | Shl | LShr | AShr, Some(0), _) | (Or, Some(-1), _) => a,
            (Add | Or | Xor, Some(0), _) | (And, Some(-1), _) | (And | Mul, _, Some(0)) | (Or, _, Some(-1)) => b,
            _ => self.builder.binary(op, a, b),
        }
    }

    pub fn binary_imm(&mut self, op: Op, a: Value, number: i64) -> Value {
        self.binary(op, a, self.constant(a, number))
    }

    pub fn icmp_imm(&mut self, predicate: IntPredicate, a: Value, number: i64) -> Value {
        let b = self.constant(a, number);
        self.icmp(predicate, a, b)
    }

    pub fn is_negative(&mut self, value: Value) -> Value {
        self.icmp_imm(IntPredicate::Slt, value, 0)
    }

    /// All ones if the value is negative, and otherwise zero.
    pub fn sign_fill(&mut self, value: Value) -> Value {
        match self.m.as_signed(value) {
            Some(number) => self.constant(value, number >> 63),
            None => self.binary_imm(Op::AShr, value, i64::from(self.bits(value)) - 1),
        }
    }

    pub fn select(&mut self, condition: Value, if_true: Value, if_false: Value) -> Value {
        match condition {
            _ if if_true == if_false => if_true,
            Value::TRUE => if_true,
            Value::FALSE => if_false,
            _ => self.builder.select(condition, if_true, if_false),
        }
    }

    /// Truncates an integer, or extends it with zeros.
    pub fn resize_unsigned(&mut self, value: Value, ty: Type) -> Value {
        match self.m.as_int(value) {
            Some(number) => self.m.int(ty, number),
            None => self.resize(Op::ZExt, value, ty),
        }
    }

    pub fn resize_signed(&mut self, value: Value, ty: Type) -> Value {
        match self.m.as_signed(value) {
            Some(number) => self.m.signed_int(ty, number),
            None => self.resize(Op::SExt, value, ty),
        }
    }

    pub fn resize_as(&mut self, signed: bool, value: Value, ty: Type) -> Value {
        if signed { self.resize_signed(value, ty) } else { self.resize_unsigned(value, ty) }
    }

    pub fn bitcast(&mut self, value: Value, ty: Type) -> Value {
        self.cast(Op::Bitcast, value, ty)
    }

    /// The bits of a floating-point number, or of each lane, as an integer.
    pub fn as_integer(&mut self, value: Value) -> Value {
        let ty = self.ty(value).with_scalar(Type::int(self.bits(value)));
        self.bitcast(value, ty)
    }
}
