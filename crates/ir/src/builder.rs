//! Adding instructions at one position, with their types worked out. Nothing is folded.

use smallvec::SmallVec;

use crate::*;

pub struct Builder<'a> {
    pub m: &'a Module,
    pub f: &'a mut Function,
    pub at: Position,
    pub origin: Origin,
}

impl<'a> Builder<'a> {
    /// Inserts before `inst`, with its origin.
    #[inline]
    pub fn before(m: &'a Module, f: &'a mut Function, inst: Inst) -> Builder<'a> {
        Builder { m, origin: f.origin(inst), f, at: Position::Before(inst) }
    }

    /// Appends to a block that has no terminator yet.
    #[inline]
    pub fn at_end(m: &'a Module, f: &'a mut Function, block: Block, origin: Origin) -> Builder<'a> {
        Builder { m, f, at: Position::End(block), origin }
    }

    pub fn block(&self) -> Block {
        match self.at {
            Position::Before(inst) => self.f.block_of(inst),
            Position::End(block) => block,
        }
    }

    #[inline]
    pub fn ty(&self, value: Value) -> Type {
        self.f.ty(self.m, value)
    }

    #[inline]
    pub fn insert(&mut self, data: InstData, operands: &[Value]) -> Inst {
        self.f.insert(self.at, data, operands, self.origin)
    }

    /// An instruction that needs nothing but its operation and its type.
    #[inline]
    pub fn op(&mut self, op: Op, ty: Type, operands: &[Value]) -> Value {
        self.insert(InstData::new(op, ty), operands).into()
    }

    #[inline]
    pub fn binary(&mut self, op: Op, a: Value, b: Value) -> Value {
        self.op(op, self.ty(a), &[a, b])
    }

    #[inline]
    pub fn flagged(&mut self, op: Op, flags: Flags, a: Value, b: Value) -> Value {
        self.insert(InstData::new(op, self.ty(a)).with_flags(flags), &[a, b]).into()
    }

    /// A binary operation whose second operand is a constant, sign-extended to the type of the first.
    #[inline]
    pub fn binary_imm(&mut self, op: Op, a: Value, constant: i64) -> Value {
        self.binary(op, a, self.m.signed_int(self.ty(a), constant))
    }

    pub fn not(&mut self, value: Value) -> Value {
        self.binary_imm(Op::Xor, value, -1)
    }

    #[inline]
    pub fn icmp(&mut self, predicate: IntPredicate, a: Value, b: Value) -> Value {
        self.op(Op::ICmp(predicate), self.ty(a).with_scalar(Type::I1), &[a, b])
    }

    pub fn fcmp(&mut self, predicate: FloatPredicate, a: Value, b: Value) -> Value {
        self.op(Op::FCmp(predicate), self.ty(a).with_scalar(Type::I1), &[a, b])
    }

    pub fn select(&mut self, condition: Value, if_true: Value, if_false: Value) -> Value {
        self.op(Op::Select, self.ty(if_true), &[condition, if_true, if_false])
    }

    pub fn freeze(&mut self, value: Value) -> Value {
        self.op(Op::Freeze, self.ty(value), &[value])
    }

    /// A cast, unless the value already has the type.
    #[inline]
    pub fn cast(&mut self, op: Op, value: Value, ty: Type) -> Value {
        if self.ty(value) == ty { value } else { self.op(op, ty, &[value]) }
    }

    /// Truncates an integer to `ty`, or extends it with `extension`.
    pub fn resize(&mut self, extension: Op, value: Value, ty: Type) -> Value {
        let narrows = self.ty(value).scalar().int_bits() > ty.scalar().int_bits();
        self.cast(if narrows { Op::Trunc } else { extension }, value, ty)
    }

    /// `pointer + index * size of element`.
    pub fn gep(&mut self, flags: Flags, element: Type, pointer: Value, index: Value) -> Value {
        let data = InstData::new(Op::Gep, self.ty(pointer)).with_flags(flags).with_element_type(element);
        self.insert(data, &[pointer, index]).into()
    }

    /// `pointer + offset`, with no instruction if the offset is zero.
    pub fn offset(&mut self, flags: Flags, pointer: Value, offset: i64) -> Value {
        if offset == 0 {
            return pointer;
        }
        self.gep(flags, Type::I8, pointer, self.m.signed_int(self.m.types.index_type(self.ty(pointer)), offset))
    }

    pub fn load(&mut self, ty: Type, pointer: Value, align: Align) -> Value {
        self.insert(InstData::new(Op::Load, ty).with_access(Access::plain(align)), &[pointer]).into()
    }

    pub fn store(&mut self, pointer: Value, value: Value, align: Align) -> Inst {
        self.insert(InstData::new(Op::Store, Type::VOID).with_access(Access::plain(align)), &[pointer, value])
    }

    /// An `alloca` at the start of the function, wherever the builder is.
    pub fn static_alloca(&mut self, ty: Type, align: Align) -> Value {
        let entry = self.f.entry();
        let at = self.f.first(entry).map_or(Position::End(entry), Position::Before);
        let data = InstData::new(Op::Alloca(align), Type::PTR).with_element_type(ty);
        self.f.insert(at, data, &[self.m.int(Type::I32, 1)], Origin { location: None.into(), ..self.origin }).into()
    }

    pub fn extract_value(&mut self, aggregate: Value, index: u32) -> Value {
        let ty = self.m.types.member(self.ty(aggregate), index.into()).expect("a member of the aggregate");
        self.op(Op::ExtractValue, ty, &[aggregate, self.m.int(Type::I32, index.into())])
    }

    pub fn insert_value(&mut self, aggregate: Value, member: Value, index: u32) -> Value {
        self.op(Op::InsertValue, self.ty(aggregate), &[aggregate, member, self.m.int(Type::I32, index.into())])
    }

    pub fn extract_element(&mut self, vector: Value, lane: u32) -> Value {
        self.op(Op::ExtractElement, self.ty(vector).scalar(), &[vector, self.m.int(Type::I32, lane.into())])
    }

    pub fn insert_element(&mut self, vector: Value, element: Value, lane: u32) -> Value {
        self.op(Op::InsertElement, self.ty(vector), &[vector, element, self.m.int(Type::I32, lane.into())])
    }

    #[inline]
    pub fn intrinsic(&mut self, intrinsic: Intrinsic, ty: Type, args: &[Value]) -> Value {
        self.op(Op::Intrinsic(intrinsic), ty, args)
    }

    /// `operands` are the arguments, and then the operands of the signature's bundles.
    pub fn call(&mut self, signature: Signature, callee: Value, operands: &[Value]) -> Inst {
        let ty = self.m.types.function_type(self.m[signature].ty).result;
        let operands: SmallVec<[Value; 8]> = operands.iter().copied().chain([callee]).collect();
        self.insert(InstData::new(Op::Call, ty).with_signature(signature), &operands)
    }

    /// Ends the block.
    pub fn terminate(&mut self, op: Op, operands: &[Value], successors: &[Block]) -> Inst {
        self.f.set_successors(self.block(), successors);
        self.insert(InstData::new(op, Type::VOID), operands)
    }

    pub fn jump(&mut self, target: Block) -> Inst {
        self.terminate(Op::Jump, &[], &[target])
    }

    pub fn branch(&mut self, condition: Value, if_true: Block, if_false: Block) -> Inst {
        self.terminate(Op::Branch, &[condition], &[if_true, if_false])
    }
}
