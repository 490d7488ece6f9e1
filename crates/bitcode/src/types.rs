//! The table of types. A typed pointer is read as `ptr`, so no type contains itself.

use landfall_ir::*;
use rustc_hash::FxHashSet;

use crate::codes::ty;
use crate::fields::{Fields, Records};
use crate::stream::{BlockInfo, Span};

/// Types that have no names can share parts, so a small table can hold one that is too long to spell.
const MAX_SPELLED_PARTS: u64 = 1 << 22;

#[derive(Default)]
pub struct TypeTable {
    types: Vec<Type>,
    /// `None` for a type that is not built yet.
    extents: Vec<Option<Extent>>,
}

#[derive(Clone, Copy, Default)]
struct Extent {
    depth: u32,
    spelled_parts: u64,
}

impl TypeTable {
    #[inline]
    pub fn any(&self, fields: &mut Fields) -> Result<Type> {
        fields.index(&self.types, "type").copied()
    }

    #[inline]
    pub fn value(&self, fields: &mut Fields) -> Result<Type> {
        let ty = self.any(fields)?;
        if ty.is_value() { Ok(ty) } else { Err(fields.corrupt("a value has a type that no value can have")) }
    }

    #[inline]
    pub fn function<'m>(&self, m: &'m Module, fields: &mut Fields) -> Result<(Type, &'m FunctionType)> {
        let ty = self.any(fields)?;
        match m.types.composite(ty) {
            Some(Composite::Function(function)) => Ok((ty, function)),
            _ => Err(fields.corrupt("a function does not have a function type")),
        }
    }

    pub fn read(&mut self, m: &mut Module, span: Span, info: &BlockInfo) -> Result<()> {
        let (mut records, mut identifiers) = (Records::default(), Vec::new());
        let (mut name, mut names, mut unnamed) = (None, FxHashSet::default(), 0..);
        span.records(info, |code, fields| {
            let identifier = match code {
                ty::COUNT => return Ok(()),
                ty::NAME => {
                    name = (!fields.is_empty()).then(|| m.name(&fields.bytes()));
                    return Ok(());
                }
                ty::NAMED_STRUCT | ty::OPAQUE => {
                    let new = name.take().filter(|&name| names.insert(name) && !m[name].contains(&0));
                    new.map(Identifier::Named).or_else(|| unnamed.next().map(Identifier::Numbered))
                }
                ty::TARGET => name.take().map(Identifier::Named),
                _ => None,
            };
            records.push(code, fields);
            identifiers.push(identifier);
            Ok(())
        })?;
        // Until a type is built, one that may be a member of any other stands in for it.
        (self.types, self.extents) = (vec![Type::I8; records.count()], vec![None; records.count()]);
        let is_identified = |index: usize| matches!(records.get(index).0, ty::NAMED_STRUCT | ty::OPAQUE);
        in_dependency_order(records.count(), "type", |index, missing| {
            let (code, mut fields) = records.get(index);
            let mut members = Members { table: self, extent: Extent::default(), missing };
            let ty = members.definition(m, code, &mut fields, identifiers[index])?;
            let Extent { depth, spelled_parts } = members.extent;
            if depth > MAX_NESTING || spelled_parts > MAX_SPELLED_PARTS {
                fail!(
                    fields.place,
                    "a type is beyond the limits of {MAX_NESTING} levels and {MAX_SPELLED_PARTS} parts"
                );
            }
            if missing.is_empty() {
                let spelled_parts = if is_identified(index) { 1 } else { spelled_parts + 1 };
                (self.types[index], self.extents[index]) = (ty, Some(Extent { depth, spelled_parts }));
            }
            Ok(())
        })?;
        m.named_types =
            (0..records.count()).filter(|&index| is_identified(index)).map(|index| self.types[index]).collect();
        Ok(())
    }
}

/// Reads the members of one type, and measures them.
struct Members<'a> {
    table: &'a TypeTable,
    extent: Extent,
    missing: &'a mut Vec<(usize, Place)>,
}

impl Members<'_> {
    /// A type that is that of a value, or else is `also`.
    fn one(&mut self, fields: &mut Fields, also: Option<Type>) -> Result<Type> {
        let index = fields.number()?;
        let ty = *fields.entry(&self.table.types, index, "type")?;
        match self.table.extents[index as usize] {
            Some(inner) => {
                self.extent.depth = self.extent.depth.max(inner.depth + 1);
                self.extent.spelled_parts += inner.spelled_parts;
            }
            None => self.missing.push((index as usize, fields.place)),
        }
        if ty.is_value() || Some(ty) == also { Ok(ty) } else { Err(fields.corrupt("a type has an impossible member")) }
    }

    fn all(&mut self, mut fields: Fields, also: Option<Type>) -> Result<Box<[Type]>> {
        (0..fields.rest().len()).map(|_| self.one(&mut fields, also)).collect()
    }

    fn definition(&mut self, m: &Module, code: u64, fields: &mut Fields, name: Option<Identifier>) -> Result<Type> {
        Ok(match code {
            ty::VOID => Type::VOID,
            ty::LABEL => Type::LABEL,
            ty::METADATA => Type::METADATA,
            ty::TOKEN => Type::TOKEN,
            ty::HALF => Type::HALF,
            ty::BFLOAT => Type::BFLOAT,
            ty::FLOAT => Type::FLOAT,
            ty::DOUBLE => Type::DOUBLE,
            ty::X86_FP80 => Type::X86_FP80,
            ty::FP128 => Type::FP128,
            ty::PPC_FP128 => Type::float(FloatKind::PpcFp128),
            ty::X86_AMX => Type::X86_AMX,
            ty::X86_MMX => Type::vector(Type::I64, 1),
            ty::INTEGER => match fields.narrow()? {
                bits @ 1..=Type::MAX_INT_BITS => Type::int(bits),
                _ => return Err(fields.corrupt("an integer type has an impossible width")),
            },
            ty::POINTER | ty::TYPED_POINTER => {
                fields.take((code == ty::TYPED_POINTER).into())?;
                let space = fields.optional();
                Type::pointer(fields.address_space(space)?)
            }
            ty::ARRAY => {
                let length = fields.number()?;
                m.types.array(self.one(fields, None)?, length)
            }
            ty::VECTOR => {
                let (lanes, element) = (fields.narrow()?, self.one(fields, None)?);
                let vector = Type::checked_vector(element, lanes, fields.optional() != 0);
                vector.map_err(|rule| Diagnostic::new(fields.place, rule))?
            }
            ty::LITERAL_STRUCT | ty::NAMED_STRUCT | ty::OPAQUE => {
                let (packed, opaque) = (fields.number()? != 0, code == ty::OPAQUE);
                let fields = if opaque { Box::default() } else { self.all(*fields, None)? };
                m.types.intern(&Composite::Struct { name, fields, packed: packed && !opaque, opaque })
            }
            ty::FUNCTION => {
                let (variadic, result) = (fields.number()? != 0, self.one(fields, Some(Type::VOID))?);
                m.types.function(result, &self.all(*fields, Some(Type::METADATA))?, variadic)
            }
            ty::TARGET if let Some(Identifier::Named(name)) = name => {
                let count = fields.number()?;
                let types = self.all(fields.take(count)?, Some(Type::VOID))?;
                let ints = fields.rest().iter().map(|&number| number as u32).collect();
                m.types.intern(&Composite::TargetExtension { name, types, ints })
            }
            _ => return Err(fields.corrupt(format_args!("there is no kind of type {code}"))),
        })
    }
}
