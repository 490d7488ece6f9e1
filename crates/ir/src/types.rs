//! Types. A scalar or vector type is spelled out in its id, so most questions about a type need no table.

use std::borrow::Borrow;
use std::fmt;

use crate::intern::Interner;
use crate::{Align, DataLayout, Name, keywords};

keywords! {
    pub enum FloatKind {
        Half = "half",
        BFloat = "bfloat",
        Float = "float",
        Double = "double",
        X86Fp80 = "x86_fp80",
        Fp128 = "fp128",
        PpcFp128 = "ppc_fp128",
    }
}

impl FloatKind {
    pub const fn bits(self) -> u32 {
        match self {
            FloatKind::Half | FloatKind::BFloat => 16,
            FloatKind::Float => 32,
            FloatKind::Double => 64,
            FloatKind::X86Fp80 => 80,
            FloatKind::Fp128 | FloatKind::PpcFp128 => 128,
        }
    }
}

/// Equal types have equal ids.
///
/// The top three bits are a tag. A vector's tag is its element's plus [`VECTOR`]; below it come a bit for scalable
/// vectors, the number of lanes, and the element's payload.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Type(pub(crate) u32);

const TAG: u32 = 7 << 29;
const SIMPLE: u32 = 0;
const INT: u32 = 1 << 29;
const POINTER: u32 = 2 << 29;
const COMPOSITE: u32 = 3 << 29;
const VECTOR: u32 = 4 << 29;
const SCALABLE: u32 = 1 << 28;
const LANE_SHIFT: u32 = 13;
const ELEMENT: u32 = (1 << LANE_SHIFT) - 1;
const FIRST_FLOAT: u32 = 8;
/// A composite's id also says which kind it is.
const KIND_SHIFT: u32 = 27;

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum TypeKind {
    Void,
    Label,
    Metadata,
    Token,
    X86Amx,
    Int(u32),
    Float(FloatKind),
    /// With its address space.
    Pointer(u32),
    Vector,
    Struct,
    Array,
    Function,
    TargetExtension,
}

impl Type {
    pub const VOID: Type = Type(0);
    pub const LABEL: Type = Type(1);
    pub const METADATA: Type = Type(2);
    pub const TOKEN: Type = Type(3);
    pub const X86_AMX: Type = Type(4);
    pub const HALF: Type = Type::float(FloatKind::Half);
    pub const BFLOAT: Type = Type::float(FloatKind::BFloat);
    pub const FLOAT: Type = Type::float(FloatKind::Float);
    pub const DOUBLE: Type = Type::float(FloatKind::Double);
    pub const X86_FP80: Type = Type::float(FloatKind::X86Fp80);
    pub const FP128: Type = Type::float(FloatKind::Fp128);
    pub const I1: Type = Type::int(1);
    pub const I8: Type = Type::int(8);
    pub const I16: Type = Type::int(16);
    pub const I32: Type = Type::int(32);
    pub const I64: Type = Type::int(64);
    pub const I128: Type = Type::int(128);
    pub const PTR: Type = Type::pointer(0);

    pub const MAX_INT_BITS: u32 = 1 << 23;
    pub const MAX_ADDRESS_SPACE: u32 = (1 << 24) - 1;
    pub const MAX_LANES: u32 = (1 << 15) - 1;

    #[inline]
    pub const fn int(bits: u32) -> Type {
        debug_assert!(bits > 0 && bits < 1 << 29);
        Type(INT | bits)
    }

    #[inline]
    pub const fn float(kind: FloatKind) -> Type {
        Type(FIRST_FLOAT + kind as u32)
    }

    #[inline]
    pub const fn pointer(address_space: u32) -> Type {
        Type(POINTER | address_space)
    }

    /// `None` unless `element` is a scalar whose width or address space is below 8192, and `lanes` is within bounds.
    pub fn try_vector(element: Type, lanes: u32, scalable: bool) -> Option<Type> {
        let fits = element.is_scalar() && element.0 & !TAG <= ELEMENT && (1..=Type::MAX_LANES).contains(&lanes);
        fits.then_some(Type(VECTOR | element.0 | lanes << LANE_SHIFT | if scalable { SCALABLE } else { 0 }))
    }

    pub fn vector(element: Type, lanes: u32) -> Type {
        Type::try_vector(element, lanes, false).expect("a vector type within the limits")
    }

    #[inline]
    pub fn kind(self) -> TypeKind {
        use TypeKind::*;
        let payload = self.0 & !TAG;
        match self.0 & TAG {
            INT => Int(payload),
            POINTER => Pointer(payload),
            SIMPLE if payload >= FIRST_FLOAT => Float(FloatKind::ALL[(payload - FIRST_FLOAT) as usize]),
            SIMPLE => [Void, Label, Metadata, Token, X86Amx][payload as usize],
            COMPOSITE => [Struct, Array, Function, TargetExtension][(payload >> KIND_SHIFT) as usize],
            _ => Vector,
        }
    }

    #[inline]
    pub const fn is_int(self) -> bool {
        self.0 & TAG == INT
    }

    #[inline]
    pub const fn is_pointer(self) -> bool {
        self.0 & TAG == POINTER
    }

    #[inline]
    pub const fn is_float(self) -> bool {
        self.0 >= FIRST_FLOAT && self.0 < INT
    }

    /// An integer, a floating-point number or a pointer.
    #[inline]
    pub const fn is_scalar(self) -> bool {
        self.0 >= FIRST_FLOAT && self.0 < COMPOSITE
    }

    #[inline]
    pub const fn is_vector(self) -> bool {
        self.0 >= VECTOR
    }

    #[inline]
    pub const fn is_scalable(self) -> bool {
        self.is_vector() && self.0 & SCALABLE != 0
    }

    /// A structure or an array.
    #[inline]
    pub const fn is_aggregate(self) -> bool {
        self.0 >> (KIND_SHIFT + 1) == COMPOSITE >> (KIND_SHIFT + 1)
    }

    /// A dense number for a type that is made of others.
    #[inline]
    pub(crate) const fn composite_index(self) -> u32 {
        self.0 & ((1 << KIND_SHIFT) - 1)
    }

    /// The width of an integer type.
    #[inline]
    pub const fn int_bits(self) -> Option<u32> {
        if self.is_int() { Some(self.0 & !TAG) } else { None }
    }

    /// The width of an integer type that fits a `u64`.
    #[inline]
    pub const fn word_bits(self) -> Option<u32> {
        if self.0 > INT && self.0 <= INT | 64 { Some(self.0 & !TAG) } else { None }
    }

    #[inline]
    pub fn float_kind(self) -> Option<FloatKind> {
        self.is_float().then(|| FloatKind::ALL[(self.0 - FIRST_FLOAT) as usize])
    }

    /// The address space of a pointer, or of a vector of pointers.
    #[inline]
    pub const fn address_space(self) -> Option<u32> {
        if self.scalar().is_pointer() { Some(self.scalar().0 & !TAG) } else { None }
    }

    /// A vector's element type, or else the type itself.
    #[inline]
    pub const fn scalar(self) -> Type {
        if self.is_vector() { Type(self.0 & ((TAG - VECTOR) | ELEMENT)) } else { self }
    }

    /// A vector's number of lanes, or else 1.
    #[inline]
    pub const fn lanes(self) -> u32 {
        if self.is_vector() { self.0 >> LANE_SHIFT & Type::MAX_LANES } else { 1 }
    }

    /// `element`, or a vector of it if this is a vector.
    #[inline]
    pub fn with_scalar(self, element: Type) -> Type {
        if !self.is_vector() {
            return element;
        }
        Type::try_vector(element, self.lanes(), self.is_scalable()).expect("a vector element within the limits")
    }
}

impl fmt::Debug for Type {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self.kind() {
            TypeKind::Int(bits) => write!(out, "i{bits}"),
            TypeKind::Vector => write!(out, "<{} x {:?}>", self.lanes(), self.scalar()),
            kind => kind.fmt(out),
        }
    }
}

/// The name of a global, an identified structure, a value or a block.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum Identifier {
    Named(Name),
    Numbered(u32),
}

/// A type that is made of others, and so lives in [`Types`].
#[derive(Clone, PartialEq, Eq, Hash, Debug)]
pub enum Composite {
    /// An opaque structure has no fields.
    Struct {
        name: Option<Identifier>,
        fields: Box<[Type]>,
        packed: bool,
        opaque: bool,
    },
    Array {
        element: Type,
        length: u64,
    },
    Function(FunctionType),
    TargetExtension {
        name: Name,
        types: Box<[Type]>,
        ints: Box<[u32]>,
    },
}

#[derive(Clone, PartialEq, Eq, Hash, Debug)]
pub struct FunctionType {
    pub result: Type,
    pub params: Box<[Type]>,
    pub variadic: bool,
}

pub(crate) struct Entry {
    composite: Composite,
    /// `None` for a type that has no size.
    size: Option<u64>,
    align: Align,
    offsets: Box<[u64]>,
}

impl Borrow<Composite> for Entry {
    fn borrow(&self) -> &Composite {
        &self.composite
    }
}

/// A module's composite types, and the size and alignment of every type.
pub struct Types {
    pub layout: DataLayout,
    pub(crate) entries: Interner<Entry>,
}

impl Types {
    pub fn new(layout: DataLayout) -> Types {
        Types { layout, entries: Interner::default() }
    }

    pub fn intern(&self, composite: &Composite) -> Type {
        let kind = match composite {
            Composite::Struct { .. } => 0,
            Composite::Array { .. } => 1,
            Composite::Function(_) => 2,
            Composite::TargetExtension { .. } => 3,
        };
        Type(COMPOSITE | kind << KIND_SHIFT | self.entries.intern_with(composite, || self.lay_out(composite)))
    }

    /// Sizes saturate, so that whoever allocates an absurd type can refuse it.
    fn lay_out(&self, composite: &Composite) -> Entry {
        let mut entry = Entry { composite: composite.clone(), size: None, align: Align::ONE, offsets: Box::default() };
        match *composite {
            Composite::Struct { ref fields, packed, opaque: false, .. }
                if fields.iter().all(|&ty| self.is_sized(ty)) =>
            {
                let mut end = 0u64;
                let place = |&field: &Type| {
                    let align = if packed { Align::ONE } else { self.align(field) };
                    entry.align = entry.align.max(align);
                    let offset = align.round_up(end);
                    end = offset.saturating_add(self.size(field));
                    offset
                };
                entry.offsets = fields.iter().map(place).collect();
                entry.size = Some(entry.align.round_up(end));
            }
            Composite::Array { element, length } if self.is_sized(element) => {
                entry.size = Some(self.size(element).saturating_mul(length));
                entry.align = self.align(element);
            }
            _ => {}
        }
        entry
    }

    /// A literal structure that is not packed.
    pub fn structure(&self, fields: &[Type]) -> Type {
        self.intern(&Composite::Struct { name: None, fields: fields.into(), packed: false, opaque: false })
    }

    pub fn array(&self, element: Type, length: u64) -> Type {
        self.intern(&Composite::Array { element, length })
    }

    pub fn function(&self, result: Type, params: &[Type], variadic: bool) -> Type {
        self.intern(&Composite::Function(FunctionType { result, params: params.into(), variadic }))
    }

    #[inline]
    fn entry(&self, ty: Type) -> Option<&Entry> {
        (ty.0 & TAG == COMPOSITE).then(|| self.entries.get(ty.composite_index()))
    }

    #[inline]
    pub fn composite(&self, ty: Type) -> Option<&Composite> {
        self.entry(ty).map(|entry| &entry.composite)
    }

    #[inline]
    pub fn function_type(&self, ty: Type) -> &FunctionType {
        match self.composite(ty) {
            Some(Composite::Function(function)) => function,
            _ => panic!("{ty:?} is not a function type"),
        }
    }

    /// The number of fields, elements or lanes; zero for other types.
    pub fn member_count(&self, ty: Type) -> u64 {
        match self.composite(ty) {
            Some(Composite::Struct { fields, .. }) => fields.len() as u64,
            Some(Composite::Array { length, .. }) => *length,
            _ if ty.is_vector() => ty.lanes().into(),
            _ => 0,
        }
    }

    /// The type of a field, element or lane. Only a structure checks the index.
    #[inline]
    pub fn member(&self, ty: Type, index: u64) -> Option<Type> {
        match self.composite(ty) {
            Some(Composite::Struct { fields, .. }) => fields.get(index as usize).copied(),
            Some(Composite::Array { element, .. }) => Some(*element),
            _ => ty.is_vector().then(|| ty.scalar()),
        }
    }

    /// The type and the offset of a field, if this is a structure with a size that has it.
    #[inline]
    pub fn field(&self, ty: Type, index: usize) -> Option<(Type, u64)> {
        let Entry { composite: Composite::Struct { fields, .. }, offsets, .. } = self.entry(ty)? else { return None };
        Some((*fields.get(index)?, *offsets.get(index)?))
    }

    /// The offset of each field of a structure that has a size.
    #[inline]
    pub fn field_offsets(&self, ty: Type) -> &[u64] {
        self.entry(ty).map_or(&[], |entry| &entry.offsets)
    }

    /// The offset of a field or an element of an aggregate that has a size.
    pub fn member_offset(&self, ty: Type, index: u64) -> u64 {
        match self.composite(ty) {
            Some(Composite::Array { element, .. }) => self.size(*element).wrapping_mul(index),
            _ => self.field_offsets(ty)[index as usize],
        }
    }

    /// Whether memory can hold the type.
    #[inline]
    pub fn is_sized(&self, ty: Type) -> bool {
        ty.scalar().is_scalar() || self.entry(ty).is_some_and(|entry| entry.size.is_some())
    }

    /// The bits in a value of a scalar or vector type; zero for other types.
    #[inline]
    pub fn bits(&self, ty: Type) -> u32 {
        match ty.int_bits() {
            Some(bits) => bits,
            None if ty == Type::PTR => self.layout.pointer(0).bits,
            None => self.bits_of_any(ty),
        }
    }

    fn bits_of_any(&self, ty: Type) -> u32 {
        let scalar = match ty.scalar().kind() {
            TypeKind::Int(bits) => bits,
            TypeKind::Float(kind) => kind.bits(),
            TypeKind::Pointer(space) => self.layout.pointer(space).bits,
            _ => 0,
        };
        scalar * ty.lanes()
    }

    /// The bytes that a load or a store touches.
    #[inline]
    pub fn store_size(&self, ty: Type) -> u64 {
        match self.entry(ty) {
            Some(entry) => entry.size.unwrap_or(0),
            None => self.bits(ty).div_ceil(8).into(),
        }
    }

    /// The distance between elements of an array of the type.
    #[inline]
    pub fn size(&self, ty: Type) -> u64 {
        match ty {
            Type::I8 => 1,
            _ if ty.0 & TAG == COMPOSITE => self.store_size(ty),
            _ => self.align(ty).round_up(self.store_size(ty)),
        }
    }

    /// The alignment that the ABI gives the type.
    pub fn align(&self, ty: Type) -> Align {
        match self.entry(ty) {
            Some(entry) => entry.align,
            None => self.layout.alignment(ty, self.bits(ty)).abi,
        }
    }

    /// The alignment of a variable of the type that states none.
    pub fn preferred_align(&self, ty: Type) -> Align {
        match self.composite(ty) {
            Some(Composite::Array { element, .. }) => self.align(*element),
            Some(_) => self.align(ty).max(self.layout.aggregate_align),
            None => self.layout.alignment(ty, self.bits(ty)).preferred,
        }
    }

    /// The integer type in which offsets from a pointer are computed.
    #[inline]
    pub fn index_type(&self, pointer: Type) -> Type {
        Type::int(self.layout.pointer(pointer.address_space().unwrap_or(0)).index_bits)
    }

    /// Whether this is a GC reference, or a vector of them: a pointer with no stable integer value.
    #[inline]
    pub fn is_non_integral(&self, ty: Type) -> bool {
        ty.address_space().is_some_and(|space| space != 0 && self.layout.non_integral.contains(&space))
    }
}
