//! Typed objects: the table in `!landfall.types`.
//!
//! Each listed field of a live object always refers to a valid object of the field's type. That is a fact about the
//! heap and not about a place in the code, so it lets a whole chain of loads be speculated.

use rustc_hash::FxHashMap;

use crate::*;

/// `!{!"Name", i64 size, i64 align, i64 offset, !"FieldType", ...}`
#[derive(Debug)]
pub struct ObjectType {
    pub name: Name,
    /// Its entry in the table, for `!landfall.type` to name.
    pub node: NodeId,
    pub size: u64,
    pub align: Align,
    /// The offset and the type of each field that holds a reference, by offset.
    pub fields: Vec<(u64, Name)>,
}

impl ObjectType {
    /// The string attribute that gives a parameter or a result its type.
    pub const ATTRIBUTE: &str = "landfall-type";

    /// What gives an instruction this type.
    pub fn attachments(&self, m: &Module) -> Attachments {
        m.attachments(&[(AttachmentKind::Known(Fact::ObjectType), self.node)])
    }

    fn read(m: &Module, node: NodeId, place: Place) -> Result<ObjectType> {
        let number = |operand: Metadata| m.as_int(operand.value()?);
        let &[Metadata::String(name), size, align, ref fields @ ..] = m[node].operands() else {
            fail!(place, "an object type must begin with its name, its size and its alignment");
        };
        let shown = String::from_utf8_lossy(&m[name]);
        let (Some(size), Some(align)) = (number(size), number(align).and_then(Align::new)) else {
            fail!(place, "object type \"{shown}\" needs an integer for its size and a power of two for its alignment");
        };
        let field = |pair: &[Metadata]| Some((number(pair[0])?, pair.get(1)?.string()?));
        let Some(mut fields) = fields.chunks(2).map(field).collect::<Option<Vec<_>>>() else {
            fail!(place, "each field of object type \"{shown}\" must be an offset and then the name of a type");
        };
        fields.sort_by_key(|field| field.0);
        let (width, mut end) = (m.types.size(Type::PTR), 0);
        for &(offset, _) in &fields {
            if offset < end {
                fail!(place, "the field at offset {offset} of object type \"{shown}\" overlaps another");
            }
            end = offset.saturating_add(width);
            if end > size {
                fail!(place, "the field at offset {offset} does not fit in object type \"{shown}\"");
            }
        }
        Ok(ObjectType { name, node, size, align, fields })
    }
}

/// A module's [own](Module::object_types) is read once.
#[derive(Default, Debug)]
pub struct ObjectTypes(FxHashMap<Name, ObjectType>);

impl ObjectTypes {
    pub fn read(m: &Module) -> Result<ObjectTypes> {
        let mut types = ObjectTypes::default();
        let Some(table) = m.find_named_metadata("landfall.types") else { return Ok(types) };
        for &node in &table.nodes {
            let ty = ObjectType::read(m, node, table.place)?;
            if let Some(earlier) = types.0.insert(ty.name, ty) {
                fail!(table.place, "object type \"{}\" is listed twice", String::from_utf8_lossy(&m[earlier.name]));
            }
        }
        let mut fields = table.nodes.iter().flat_map(|&node| &m[node].operands()[3..]).filter_map(|name| name.string());
        if let Some(name) = fields.find(|&name| types.named(name).is_none()) {
            fail!(
                table.place,
                "a field has the object type \"{}\", which is not listed",
                String::from_utf8_lossy(&m[name])
            );
        }
        Ok(types)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn named(&self, name: Name) -> Option<&ObjectType> {
        self.0.get(&name)
    }

    /// The type that a `!landfall.type` attachment names.
    pub fn described_by(&self, m: &Module, node: NodeId) -> Option<&ObjectType> {
        self.named(m[node].operands().first()?.string()?)
    }

    /// The type of the object that a field refers to.
    pub fn field(&self, ty: &ObjectType, offset: u64) -> Option<&ObjectType> {
        self.named(ty.fields[ty.fields.binary_search_by_key(&offset, |field| field.0).ok()?].1)
    }
}
