//! Facts about one value, from attributes and from metadata.
//!
//! A false `nonnull`, `align`, `range` or `nofpclass` makes the value poison. A false `noundef`, `dereferenceable` or
//! object type is undefined behaviour at once.

use landfall_ir::eval::{self, Datum, Operation};
use landfall_ir::*;

use crate::memory::{Memory, typed};
use crate::stop::{Result, require_defined, require_pointer, undefined};

#[derive(Default)]
pub struct Facts {
    nonnull: bool,
    noundef: bool,
    align: u64,
    dereferenceable: u64,
    dereferenceable_or_null: u64,
    /// The value lies in one of these, if there are any.
    ranges: Vec<(Value, Value)>,
    /// As the mask of `llvm.is.fpclass`.
    excluded_classes: u64,
    object_type: Option<Name>,
}

impl Facts {
    pub fn of_attributes(m: &Module, attrs: Attrs) -> Facts {
        let set = &m[attrs];
        Facts {
            nonnull: set.has(Attr::NonNull),
            noundef: set.has(Attr::NoUndef),
            // On `byval` it is the alignment of the copy.
            align: set.align.filter(|_| !set.has(Attr::ByVal)).map_or(0, Align::bytes),
            dereferenceable: set.dereferenceable,
            dereferenceable_or_null: set.dereferenceable_or_null,
            ranges: set.range.into_iter().collect(),
            excluded_classes: m.other_attr(attrs, "nofpclass").map_or(0, float_classes),
            object_type: m.string_attr(attrs, motion::ObjectType::ATTRIBUTE).map(|name| m.name(name)),
        }
    }

    pub fn of_metadata(m: &Module, attachments: Attachments) -> Facts {
        let fact = |fact| m.fact(attachments, fact);
        let number = |which| fact(which).and_then(|node| m.node_int(node, 0)).unwrap_or(0);
        let bounds = fact(Fact::Range).map_or(&[][..], |node| m[node].operands());
        Facts {
            nonnull: fact(Fact::NonNull).is_some(),
            noundef: fact(Fact::NoUndef).is_some(),
            align: number(Fact::Align),
            dereferenceable: number(Fact::Dereferenceable),
            dereferenceable_or_null: number(Fact::DereferenceableOrNull),
            ranges: bounds.chunks_exact(2).filter_map(|pair| pair[0].value().zip(pair[1].value())).collect(),
            excluded_classes: 0,
            object_type: fact(Fact::ObjectType).and_then(|node| m[node].operands().first()?.string()),
        }
    }

    /// The facts that an operand bundle of `llvm.assume` states about its first operand. None of them gives poison.
    pub fn of_assumption(tag: &[u8], number: u64) -> Facts {
        let certain = Facts { noundef: true, ..Facts::default() };
        match tag {
            b"nonnull" => Facts { nonnull: true, ..certain },
            b"align" => Facts { align: number, ..certain },
            b"dereferenceable" => Facts { dereferenceable: number, ..Facts::default() },
            b"noundef" => certain,
            _ => Facts::default(),
        }
    }

    /// Checks `datum`, and makes poison of the parts that break a promise.
    pub fn apply(&self, memory: &mut Memory, ty: Type, datum: &mut Datum) -> Result<()> {
        let m = memory.m;
        let mut broken = None;
        if self.nonnull || self.align > 1 || !self.ranges.is_empty() || self.excluded_classes != 0 {
            *datum = datum.map_scalars(&m.types, ty, &mut |ty, scalar| match self.broken_by(m, ty, scalar) {
                Some(fact) => {
                    broken = Some(fact);
                    Datum::Poison(memory.now)
                }
                None => scalar.clone(),
            });
        }
        let size = self.dereferenceable.max(self.dereferenceable_or_null);
        if self.noundef || size > 0 {
            if let Some(fact) = broken {
                return Err(undefined!("a value that must be defined breaks its `{fact}`"));
            }
            require_defined(datum, if self.noundef { "a `noundef` value" } else { "a `dereferenceable` pointer" })?;
        }
        if size > 0 {
            let pointer = require_pointer(datum, "a `dereferenceable` value")?;
            let size = if pointer.address == 0 { self.dereferenceable } else { size };
            if size > 0 && !memory.is_dereferenceable(pointer, size) {
                return Err(undefined!("a pointer is not `dereferenceable` for {size} bytes"));
            }
        }
        if let Some(name) = self.object_type {
            typed::claim(memory, datum, name, memory.now)?;
        }
        Ok(())
    }

    fn broken_by(&self, m: &Module, ty: Type, scalar: &Datum) -> Option<&'static str> {
        match scalar {
            Datum::Pointer(pointer) if self.nonnull && pointer.address == 0 => Some("nonnull"),
            Datum::Pointer(pointer) if self.align > 1 && !pointer.address.is_multiple_of(self.align) => Some("align"),
            Datum::Int(_) | Datum::Wide(_) if !self.ranges.is_empty() => {
                (!self.ranges.iter().any(|&range| contains(m, range, scalar))).then_some("range")
            }
            Datum::Float(_) => {
                let op = Op::Intrinsic(Intrinsic::IsFpClass);
                let test = Operation { op, flags: Flags::empty(), result: Type::I1, operands: [ty, Type::I32] };
                let excluded = eval::evaluate(&m.types, &test, &[scalar.clone(), Datum::Int(self.excluded_classes)]);
                (excluded == Ok(Datum::Int(1))).then_some("nofpclass")
            }
            _ => None,
        }
    }
}

/// Applies the attributes of a parameter or a result.
#[inline]
pub fn apply_attributes(memory: &mut Memory, attrs: Attrs, ty: Type, datum: &mut Datum) -> Result<()> {
    if attrs == Attrs::EMPTY { Ok(()) } else { Facts::of_attributes(memory.m, attrs).apply(memory, ty, datum) }
}

fn contains(m: &Module, (start, end): (Value, Value), integer: &Datum) -> bool {
    fn between<T: Ord>(start: T, end: T, number: T) -> bool {
        if start <= end { start <= number && number < end } else { start <= number || number < end }
    }
    match integer {
        Datum::Int(word) => between(m.as_int(start), m.as_int(end), Some(*word)),
        _ => between(m.as_big_int(start), m.as_big_int(end), Some(integer.to_big())),
    }
}

fn float_classes(text: &[u8]) -> u64 {
    const SINGLE: [&str; 10] = ["snan", "qnan", "ninf", "nnorm", "nsub", "nzero", "pzero", "psub", "pnorm", "pinf"];
    let class = |word: &str| match word {
        "all" => 0x3ff,
        "nan" => 0x003,
        "inf" => 0x204,
        "norm" => 0x108,
        "sub" => 0x090,
        "zero" => 0x060,
        _ => SINGLE.iter().position(|&name| name == word).map_or(word.parse().unwrap_or(0), |bit| 1 << bit),
    };
    String::from_utf8_lossy(text).split_whitespace().fold(0, |mask, word| mask | class(word))
}
