//! Constants. Each has one spelling, so they are equal exactly when their [`Value`]s are.

use num_bigint::BigUint;

use crate::*;

#[derive(Clone, PartialEq, Eq, Hash, Debug)]
pub struct Constant {
    pub ty: Type,
    pub kind: ConstantKind,
}

#[derive(Clone, PartialEq, Eq, Hash, Debug)]
pub enum ConstantKind {
    /// `null`, `none` or `zeroinitializer`; never a scalar number. Made by [`Module::zero`].
    Zero,
    Undef,
    Poison,
    /// Of at most 64 bits, zero-extended, and not a [`ValueKind::SmallInt`]. Made by [`Module::int`].
    Int(u64),
    /// Of more than 64 bits. Made by [`Module::big_int`].
    WideInt(BigUint),
    /// The bits of a floating-point number.
    Float(u128),
    /// An array of `i8`, not all zero. Made by [`Module::bytes`].
    Bytes(Box<[u8]>),
    /// The members of any other structure, array or vector. Made by [`Module::aggregate`].
    Aggregate(Box<[Value]>),
    /// Every lane of a scalable vector.
    Splat(Value),
    Expression(Box<Expression>),
    /// The body of `function` has a block with this label: see [`Function::labels`].
    BlockAddress {
        function: Global,
        label: Identifier,
    },
    DsoLocalEquivalent(Global),
    NoCfi(Global),
    /// A function that the module need not declare: an intrinsic, or part of the runtime. If the module has a global
    /// of this name, it is that one.
    Symbol(Name),
    /// The address of a read-only copy of a constant, with its type's preferred alignment, and no identity.
    AddressOf(Value),
    /// Only as a callee.
    InlineAsm(Box<InlineAsm>),
    /// Only as an argument of an intrinsic.
    Metadata(Metadata),
}

/// An operation on constants that is left to the linker: `getelementptr`, a cast, `add`, `sub`, `xor` and the like.
#[derive(Clone, PartialEq, Eq, Hash, Debug)]
pub struct Expression {
    pub op: Op,
    pub flags: Flags,
    /// The source element type of a `getelementptr`; otherwise void.
    pub source: Type,
    pub in_range: Option<(i64, i64)>,
    pub operands: Box<[Value]>,
}

#[derive(Clone, PartialEq, Eq, Hash, Debug)]
pub struct InlineAsm {
    pub text: Box<[u8]>,
    pub constraints: Box<[u8]>,
    pub side_effects: bool,
    pub align_stack: bool,
    pub intel_dialect: bool,
    pub unwinds: bool,
}

impl Module {
    /// Interns a constant that is already in its one spelling.
    pub fn constant(&self, ty: Type, kind: ConstantKind) -> Value {
        ConstantId(self.constants.intern(&Constant { ty, kind })).into()
    }

    /// An integer, truncated or zero-extended to `ty`; or a vector with it in every lane.
    #[inline]
    pub fn int(&self, ty: Type, value: u64) -> Value {
        match ty.word_bits() {
            Some(bits) => Value::small_int(ty, sign_extend(value, bits))
                .unwrap_or_else(|| self.constant(ty, ConstantKind::Int(value & low_mask(bits)))),
            None => self.big_int(ty, &value.into()),
        }
    }

    /// Like [`int`](Self::int), but sign-extended.
    #[inline]
    pub fn signed_int(&self, ty: Type, value: i64) -> Value {
        match ty.scalar().int_bits() {
            Some(bits @ 65..) if value < 0 => self.big_int(ty, &((BigUint::from(1u8) << bits) - value.unsigned_abs())),
            _ => self.int(ty, value as u64),
        }
    }

    /// Like [`int`](Self::int), for any width.
    pub fn big_int(&self, ty: Type, value: &BigUint) -> Value {
        let bits = ty.scalar().int_bits().expect("an integer type");
        let scalar = if bits <= 64 {
            self.int(ty.scalar(), value.iter_u64_digits().next().unwrap_or(0))
        } else {
            self.constant(ty.scalar(), ConstantKind::WideInt(value & ((BigUint::from(1u8) << bits) - 1u8)))
        };
        self.splat(ty, scalar)
    }

    /// A floating-point number from its bits; or a vector with it in every lane.
    pub fn float(&self, ty: Type, bits: u128) -> Value {
        self.splat(ty, self.constant(ty.scalar(), ConstantKind::Float(bits)))
    }

    /// The value of any type whose bits are all zero.
    #[inline]
    pub fn zero(&self, ty: Type) -> Value {
        match ty.kind() {
            TypeKind::Int(_) => self.int(ty, 0),
            TypeKind::Float(_) => self.constant(ty, ConstantKind::Float(0)),
            TypeKind::Pointer(0) => Value::NULL,
            _ => self.constant(ty, ConstantKind::Zero),
        }
    }

    pub fn undef(&self, ty: Type) -> Value {
        self.constant(ty, ConstantKind::Undef)
    }

    pub fn poison(&self, ty: Type) -> Value {
        self.constant(ty, ConstantKind::Poison)
    }

    /// A function of the runtime, such as `memcpy`.
    pub fn symbol(&self, name: &str) -> Value {
        self.constant(Type::PTR, ConstantKind::Symbol(self.name(name.as_bytes())))
    }

    /// A vector of type `ty` with `scalar` in every lane. For a scalar type, `scalar` itself.
    pub fn splat(&self, ty: Type, scalar: Value) -> Value {
        if !ty.is_vector() {
            scalar
        } else if ty.is_scalable() && !self.is_zero(scalar) {
            self.constant(ty, ConstantKind::Splat(scalar))
        } else {
            self.aggregate(ty, &vec![scalar; ty.lanes() as usize])
        }
    }

    /// An array of `i8`.
    pub fn bytes(&self, bytes: &[u8]) -> Value {
        let ty = self.types.array(Type::I8, bytes.len() as u64);
        if bytes.iter().all(|&byte| byte == 0) {
            self.zero(ty)
        } else {
            self.constant(ty, ConstantKind::Bytes(bytes.into()))
        }
    }

    /// A structure, array or vector, from all its members.
    pub fn aggregate(&self, ty: Type, members: &[Value]) -> Value {
        if members.iter().all(|&member| self.is_zero(member)) {
            return self.zero(ty);
        }
        for kind in [ConstantKind::Poison, ConstantKind::Undef] {
            if members.iter().all(|&member| self.constant_kind(member) == Some(&kind)) {
                return self.constant(ty, kind);
            }
        }
        if ty.kind() == TypeKind::Array
            && self.types.member(ty, 0) == Some(Type::I8)
            && let Some(bytes) = members.iter().map(|&member| Some(self.as_int(member)? as u8)).collect()
        {
            return self.constant(ty, ConstantKind::Bytes(bytes));
        }
        self.constant(ty, ConstantKind::Aggregate(members.into()))
    }

    /// The constant pointer `offset` bytes past `base`.
    pub fn offset_constant(&self, base: Value, offset: i64, flags: Flags) -> Value {
        if offset == 0 {
            return base;
        }
        let ty = self.constant_type(base);
        let operands = [base, self.signed_int(self.types.index_type(ty), offset)].into();
        let gep = Expression { op: Op::Gep, flags, source: Type::I8, in_range: None, operands };
        self.constant(ty, ConstantKind::Expression(Box::new(gep)))
    }

    /// Strips `getelementptr`s with known offsets from a constant pointer.
    pub fn split_constant_offset(&self, mut pointer: Value) -> (Value, i64) {
        let mut total = 0i64;
        while let Some(ConstantKind::Expression(gep)) = self.constant_kind(pointer)
            && gep.op == Op::Gep
            && let Some(offset) = self.gep_offset(gep.source, &gep.operands[1..])
        {
            total = total.wrapping_add(offset);
            pointer = gep.operands[0];
        }
        (pointer, total)
    }

    #[inline]
    pub fn constant_kind(&self, value: Value) -> Option<&ConstantKind> {
        match value.kind() {
            ValueKind::Constant(id) => Some(&self[id].kind),
            _ => None,
        }
    }

    /// The type of a value that is not an instruction.
    #[inline]
    pub fn constant_type(&self, value: Value) -> Type {
        match value.kind() {
            ValueKind::SmallInt(ty, _) => ty,
            ValueKind::Global(global) => Type::pointer(self[global].address_space),
            ValueKind::Constant(id) => self[id].ty,
            ValueKind::Inst(inst) => panic!("{inst} is not a constant"),
        }
    }

    /// A scalar integer constant of at most 64 bits, sign-extended.
    #[inline]
    pub fn as_signed(&self, value: Value) -> Option<i64> {
        match value.kind() {
            ValueKind::SmallInt(_, value) => Some(value),
            ValueKind::Constant(id) => match self[id] {
                Constant { ty, kind: ConstantKind::Int(word) } => Some(sign_extend(word, ty.word_bits()?)),
                _ => None,
            },
            _ => None,
        }
    }

    /// A scalar integer constant of at most 64 bits, zero-extended.
    #[inline]
    pub fn as_int(&self, value: Value) -> Option<u64> {
        match value.kind() {
            ValueKind::SmallInt(ty, value) => Some(value as u64 & low_mask(ty.word_bits()?)),
            ValueKind::Constant(id) => match self[id].kind {
                ConstantKind::Int(word) => Some(word),
                _ => None,
            },
            _ => None,
        }
    }

    /// A scalar integer constant of any width, zero-extended.
    pub fn as_big_int(&self, value: Value) -> Option<BigUint> {
        match self.constant_kind(value) {
            Some(ConstantKind::WideInt(wide)) => Some(wide.clone()),
            _ => self.as_int(value).map(BigUint::from),
        }
    }

    /// The bits of a scalar floating-point constant.
    pub fn as_float(&self, value: Value) -> Option<u128> {
        match self.constant_kind(value) {
            Some(ConstantKind::Float(bits)) => Some(*bits),
            _ => None,
        }
    }

    /// The constant in every lane of a vector.
    pub fn as_splat(&self, value: Value) -> Option<Value> {
        match self.constant_kind(value)? {
            _ if !self.constant_type(value).is_vector() => None,
            ConstantKind::Aggregate(lanes) if lanes.iter().any(|&lane| lane != lanes[0]) => None,
            _ => self.member(value, 0),
        }
    }

    /// Whether this is a constant whose bits are all zero.
    #[inline]
    pub fn is_zero(&self, value: Value) -> bool {
        match value.kind() {
            ValueKind::SmallInt(_, value) => value == 0,
            ValueKind::Constant(id) => match &self[id].kind {
                ConstantKind::Zero | ConstantKind::Int(0) | ConstantKind::Float(0) => true,
                ConstantKind::WideInt(wide) => wide.bits() == 0,
                _ => false,
            },
            _ => false,
        }
    }

    #[inline]
    pub fn is_poison(&self, value: Value) -> bool {
        matches!(self.constant_kind(value), Some(ConstantKind::Poison))
    }

    /// `undef` or `poison`.
    #[inline]
    pub fn is_undefined(&self, value: Value) -> bool {
        matches!(self.constant_kind(value), Some(ConstantKind::Undef | ConstantKind::Poison))
    }

    /// A field, element or lane of a constant that is not an expression.
    pub fn member(&self, value: Value, index: u64) -> Option<Value> {
        let ValueKind::Constant(id) = value.kind() else { return None };
        let Constant { ty, kind } = &self[id];
        let member_type = self.types.member(*ty, index).filter(|_| index < self.types.member_count(*ty))?;
        match kind {
            ConstantKind::Zero => Some(self.zero(member_type)),
            ConstantKind::Undef | ConstantKind::Poison => Some(self.constant(member_type, kind.clone())),
            ConstantKind::Bytes(bytes) => Some(self.int(Type::I8, bytes[index as usize].into())),
            ConstantKind::Aggregate(members) => Some(members[index as usize]),
            ConstantKind::Splat(lane) => Some(*lane),
            _ => None,
        }
    }

    /// Calls `visit` on each value that a constant mentions directly.
    pub fn for_each_part(&self, value: Value, mut visit: impl FnMut(Value)) {
        use ConstantKind::*;
        match self.constant_kind(value) {
            Some(Aggregate(parts)) => parts.iter().copied().for_each(visit),
            Some(Expression(expression)) => expression.operands.iter().copied().for_each(visit),
            Some(Splat(part) | AddressOf(part)) => visit(*part),
            Some(BlockAddress { function: global, .. } | DsoLocalEquivalent(global) | NoCfi(global)) => {
                visit((*global).into());
            }
            Some(Symbol(name)) => self.find_global(*name).into_iter().for_each(|global| visit(global.into())),
            _ => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::*;

    #[test]
    fn a_constant_has_one_spelling() {
        let m = Module::new(Target::DEFAULT);
        assert_eq!(m.int(Type::I8, 255), m.signed_int(Type::I8, -1));
        assert_eq!(m.int(Type::I1, 1), Value::TRUE);
        assert_eq!(m.constant(Type::PTR, ConstantKind::Zero), Value::NULL);
        let pair = m.types.array(Type::I8, 2);
        assert_eq!(m.aggregate(pair, &[m.int(Type::I8, 1), m.zero(Type::I8)]), m.bytes(&[1, 0]));
        assert_eq!(m.bytes(&[0, 0]), m.zero(pair));
    }

    #[test]
    fn integers_read_back_on_both_sides_of_the_small_range() {
        let m = Module::new(Target::DEFAULT);
        for value in [0, -1, (1 << 27) - 1, 1 << 27, -(1 << 27), -(1 << 27) - 1, i64::MIN] {
            assert_eq!(m.as_signed(m.signed_int(Type::I64, value)), Some(value));
            assert_eq!(m.as_int(m.signed_int(Type::I32, value)), Some(u64::from(value as u32)));
        }
        assert_eq!(m.as_big_int(m.signed_int(Type::I128, -2)), Some((u128::MAX - 1).into()));
    }
}
