//! A block of constants. One may refer to a later one, and is interned after its parts.

use landfall_ir::*;
use smallvec::SmallVec;

use crate::codes::{self, constant};
use crate::fields::{Fields, Layered, Records};
use crate::stream::{BlockInfo, Span};
use crate::types::TypeTable;

/// An entry of the table of values.
#[derive(Clone, Copy)]
pub struct Slot {
    pub ty: Type,
    pub value: Value,
    /// How deeply it nests constants.
    depth: u32,
}

impl Slot {
    #[inline]
    pub fn new(ty: Type, value: Value) -> Slot {
        Slot { ty, value, depth: 0 }
    }
}

pub type Values<'a> = Layered<'a, Slot>;

/// One thread's buffers, and what it has noticed.
#[derive(Default)]
pub struct Constants {
    records: Records,
    /// The position in the block's table of values of each record.
    positions: Vec<u32>,
    /// The blocks that a `blockaddress` names, by their index. Whoever reads this clears it.
    pub labels: Vec<(Global, u32, Place)>,
    /// Whether there was a constant for [`upgrade::function`]. Whoever reads this clears it.
    pub outdated: bool,
}

impl Constants {
    pub fn read(
        &mut self,
        m: &Module,
        types: &TypeTable,
        span: Span,
        info: &BlockInfo,
        values: &mut Values,
    ) -> Result<()> {
        self.records.clear();
        self.positions.clear();
        let mut ty = Type::I32;
        span.records(info, |code, mut fields| {
            if code == constant::SET_TYPE {
                return types.value(&mut fields).map(|new| ty = new);
            }
            let value = leaf(m, ty, code, fields)?;
            if value.is_none() {
                self.records.push(code, fields);
                self.positions.push(values.inner.len() as u32);
            }
            values.inner.push(Slot::new(ty, value.unwrap_or(Value::NONE)));
            Ok(())
        })?;
        in_dependency_order(self.records.count(), "constant", |index, missing| {
            self.build(m, types, index, values, missing)
        })
    }

    fn build(
        &mut self,
        m: &Module,
        types: &TypeTable,
        index: usize,
        values: &mut Values,
        missing: &mut Vec<(usize, Place)>,
    ) -> Result<()> {
        let (position, (code, fields)) = (self.positions[index] as usize, self.records.get(index));
        let ty = values.inner[position].ty;
        let mut parts = Parts { m, types, values, fields, list: SmallVec::new(), missing: SmallVec::new(), depth: 0 };
        let recipe = parts.read(code, ty)?;
        if !parts.missing.is_empty() {
            let record_of =
                |id| self.positions.partition_point(|&other| (other as usize + values.outer.len()) < id as usize);
            missing.extend(parts.missing.into_iter().map(|id| (record_of(id), fields.place)));
            return Ok(());
        }
        let (depth, value) = (parts.depth, parts.build(recipe, ty)?);
        if depth > MAX_NESTING {
            fail!(fields.place, "a constant is nested more than {MAX_NESTING} levels deep, which is the limit");
        }
        if let Recipe::BlockAddress(block) = recipe {
            self.labels.extend(parts.list[0].1.global().map(|function| (function, block, fields.place)));
        }
        self.outdated |= upgrade::is_outdated_constant(m, value);
        values.inner[position] = Slot { ty, value, depth };
        Ok(())
    }
}

/// A constant that refers to no other. `None` for the rest.
#[inline]
fn leaf(m: &Module, ty: Type, code: u64, mut fields: Fields) -> Result<Option<Value>> {
    let is_int = ty.scalar().is_int();
    Ok(Some(match code {
        constant::NULL => m.zero(ty),
        constant::UNDEF => m.undef(ty),
        constant::POISON => m.poison(ty),
        constant::INTEGER if is_int => m.signed_int(ty, fields.signed()?),
        constant::WIDE_INTEGER if is_int => m.big_int(ty, &fields.wide()),
        constant::FLOAT if let Some(kind) = ty.scalar().float_kind() => {
            let [first, second] = [fields.number()?, fields.optional()].map(u128::from);
            let bits = if kind == FloatKind::X86Fp80 { first << 16 | second & 0xffff } else { second << 64 | first };
            m.float(ty, bits & u128::MAX >> (128 - kind.bits()))
        }
        constant::STRING | constant::C_STRING => {
            let mut bytes = fields.bytes();
            bytes.extend((code == constant::C_STRING).then_some(0));
            let string = m.bytes(&bytes);
            if m.constant_type(string) == ty { string } else { return Err(mistyped(&fields)) }
        }
        constant::DATA => data(m, ty, fields).ok_or_else(|| mistyped(&fields))?,
        constant::INLINE_ASM if ty.is_pointer() => {
            let (_function_type, flags) = (fields.number()?, fields.number()?);
            let mut string = || fields.number().and_then(|length| fields.take(length)).map(|text| text.bytes().into());
            let (text, constraints) = (string()?, string()?);
            let [side_effects, align_stack, intel_dialect, unwinds] = [1, 2, 4, 8].map(|bit| flags & bit != 0);
            let asm = InlineAsm { text, constraints, side_effects, align_stack, intel_dialect, unwinds };
            m.constant(ty, ConstantKind::InlineAsm(Box::new(asm)))
        }
        _ => return Ok(None),
    }))
}

#[cold]
fn mistyped(fields: &Fields) -> Box<Diagnostic> {
    fields.corrupt("a constant does not fit its type")
}

/// An array or a vector of plain numbers.
fn data(m: &Module, ty: Type, fields: Fields) -> Option<Value> {
    let is_list = ty.kind() != TypeKind::Struct && !ty.is_scalable();
    let element =
        m.types.member(ty, 0).filter(|_| is_list && m.types.member_count(ty) == fields.rest().len() as u64)?;
    let bits = Some(m.types.bits(element)).filter(|&bits| bits <= 64 && (element.is_int() || element.is_float()))?;
    let member = |&word: &u64| {
        if element.is_int() { m.int(element, word) } else { m.float(element, (word & low_mask(bits)).into()) }
    };
    Some(m.aggregate(ty, &fields.rest().iter().map(member).collect::<Vec<_>>()))
}

/// What to make of a constant's parts.
#[derive(Clone, Copy)]
enum Recipe {
    Aggregate,
    Expression { op: Op, flags: Flags, stated: Type, in_range: Option<(i64, i64)> },
    BlockAddress(u32),
    Reference(fn(Global) -> ConstantKind),
}

struct Parts<'a> {
    m: &'a Module,
    types: &'a TypeTable,
    values: &'a Values<'a>,
    fields: Fields<'a>,
    list: SmallVec<[(Type, Value); 4]>,
    missing: SmallVec<[u64; 4]>,
    depth: u32,
}

impl Parts<'_> {
    /// Reads ids of parts, where `pattern` has `v`, and passes over their types, where it has `t`.
    fn take(&mut self, pattern: &str) -> Result<()> {
        for letter in pattern.bytes() {
            let id = self.fields.number()?;
            if letter == b'v' {
                let slot = self.values.get(id).filter(|slot| slot.value.is_constant());
                let slot = slot.ok_or_else(|| self.fields.corrupt(format_args!("there is no constant {id}")))?;
                self.missing.extend((slot.value == Value::NONE).then_some(id));
                self.list.push((slot.ty, slot.value));
                self.depth = self.depth.max(slot.depth + 1);
            }
        }
        Ok(())
    }

    fn take_all(&mut self, pattern: &str) -> Result<()> {
        while !self.fields.is_empty() {
            self.take(pattern)?;
        }
        Ok(())
    }

    fn read(&mut self, code: u64, ty: Type) -> Result<Recipe> {
        let (op, pattern) = match code {
            constant::AGGREGATE => return self.take_all("v").map(|()| Recipe::Aggregate),
            constant::BLOCK_ADDRESS => {
                return self.take("tv").and_then(|()| self.fields.narrow()).map(Recipe::BlockAddress);
            }
            constant::DSO_LOCAL_EQUIVALENT => {
                return self.take("tv").map(|()| Recipe::Reference(ConstantKind::DsoLocalEquivalent));
            }
            constant::NO_CFI => return self.take("tv").map(|()| Recipe::Reference(ConstantKind::NoCfi)),
            constant::GEP | constant::GEP_WITH_RANGE | constant::GEP_WITH_RANGE_INDEX => return self.gep(code),
            constant::PLAIN_GEP | constant::INBOUNDS_GEP => return self.gep(code),
            constant::BINARY => (codes::binary(&mut self.fields, ty)?, "vv"),
            constant::CAST => (codes::cast(&mut self.fields)?, "tv"),
            constant::UNARY => (Op::FNeg, "tv"),
            constant::SELECT => (Op::Select, "vvv"),
            constant::EXTRACT_ELEMENT => (Op::ExtractElement, "tvtv"),
            constant::INSERT_ELEMENT => (Op::InsertElement, "vvtv"),
            constant::SHUFFLE => (Op::ShuffleVector, "vvv"),
            constant::RESIZING_SHUFFLE => (Op::ShuffleVector, "tvvv"),
            constant::COMPARE => (self.take("tvv").and_then(|()| codes::comparison(&mut self.fields))?, ""),
            _ => fail!(self.fields.place, "a constant of kind {code} and type `{}` is not supported", self.m.show(ty)),
        };
        self.take(pattern)?;
        Ok(Recipe::Expression { op, flags: codes::flags(op, self.fields.optional()), stated: ty, in_range: None })
    }

    fn gep(&mut self, code: u64) -> Result<Recipe> {
        let stated = self.types.any(&mut self.fields)?;
        let flags = match code {
            constant::PLAIN_GEP => 0,
            constant::INBOUNDS_GEP => 1,
            // The index in the higher bits was only a promise, so it may be dropped.
            constant::GEP_WITH_RANGE_INDEX => self.fields.number()? & 1,
            _ => self.fields.number()?,
        };
        let mut in_range = None;
        if code == constant::GEP_WITH_RANGE {
            let (start, end) = crate::attributes::range(self.m, self.fields.narrow()?, &mut self.fields)?;
            in_range = self.m.as_signed(start).zip(self.m.as_signed(end));
        }
        self.take_all("tv")?;
        Ok(Recipe::Expression { op: Op::Gep, flags: codes::flags(Op::Gep, flags), stated, in_range })
    }

    fn build(&self, recipe: Recipe, ty: Type) -> Result<Value> {
        let m = self.m;
        let global = || self.list[0].1.global().filter(|_| self.list[0].0 == ty);
        let built = match recipe {
            Recipe::Aggregate => {
                let fits = |(index, part): (u64, &(Type, Value))| m.types.member(ty, index) == Some(part.0);
                let complete = m.types.member_count(ty) == self.list.len() as u64 && (0..).zip(&self.list).all(fits);
                let is_list = ty.is_aggregate() || (ty.is_vector() && !ty.is_scalable());
                (complete && is_list).then(|| m.aggregate(ty, &self.list.iter().map(|part| part.1).collect::<Vec<_>>()))
            }
            Recipe::Expression { op, flags, stated, in_range } => {
                let typed =
                    m.expression(op, flags, stated, in_range, &self.list).map_err(|rule| self.fields.corrupt(rule))?;
                (typed.0 == ty).then_some(typed.1)
            }
            Recipe::BlockAddress(block) => global().map(|function| {
                m.constant(ty, ConstantKind::BlockAddress { function, label: Identifier::Numbered(block) })
            }),
            Recipe::Reference(kind) => global().map(|global| m.constant(ty, kind(global))),
        };
        built.ok_or_else(|| mistyped(&self.fields))
    }
}
