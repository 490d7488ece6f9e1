//! Types and signatures. They belong to no builder, and are equal when they are alike.

use std::fmt;
use std::sync::Arc;

/// The type of a value. It is displayed as LLVM spells it.
#[derive(Clone, PartialEq, Eq, Hash, Debug)]
pub struct Type(pub(super) Kind);

#[derive(Clone, PartialEq, Eq, Hash, Debug)]
pub(super) enum Kind {
    Void,
    Int(u32),
    Float,
    Double,
    Pointer,
    Reference,
    Array(Arc<Type>, u64),
    Vector(Arc<Type>, u32),
    Structure(Arc<[Type]>),
}

impl Type {
    /// The result of a function that has none.
    pub const VOID: Type = Type(Kind::Void);
    /// A truth value.
    pub const I1: Type = Type::int(1);
    /// A byte.
    pub const I8: Type = Type::int(8);
    /// `i16`
    pub const I16: Type = Type::int(16);
    /// `i32`
    pub const I32: Type = Type::int(32);
    /// `i64`
    pub const I64: Type = Type::int(64);
    /// `float`
    pub const F32: Type = Type(Kind::Float);
    /// `double`
    pub const F64: Type = Type(Kind::Double);
    /// An ordinary pointer.
    pub const PTR: Type = Type(Kind::Pointer);
    /// A pointer to what a collector may move: `ptr addrspace(1)`, which is non-integral in every built module.
    pub const REFERENCE: Type = Type(Kind::Reference);

    /// An integer of any width. Operations, and not types, say whether it is signed.
    pub const fn int(bits: u32) -> Type {
        Type(Kind::Int(bits))
    }

    /// An array of a fixed length.
    pub fn array(element: Type, length: u64) -> Type {
        Type(Kind::Array(element.into(), length))
    }

    /// A vector of numbers or pointers.
    pub fn vector(element: Type, lanes: u32) -> Type {
        Type(Kind::Vector(element.into(), lanes))
    }

    /// A structure, laid out as in C.
    pub fn structure(fields: impl IntoIterator<Item = Type>) -> Type {
        Type(Kind::Structure(fields.into_iter().collect()))
    }

    pub(super) fn member(&self, index: u32) -> Option<&Type> {
        match &self.0 {
            Kind::Array(element, _) => Some(element),
            Kind::Structure(fields) => fields.get(index as usize),
            _ => None,
        }
    }

    /// What comparing two values of this type gives.
    pub(super) fn compared(&self) -> Type {
        if let Kind::Vector(_, lanes) = self.0 { Type::vector(Type::I1, lanes) } else { Type::I1 }
    }
}

impl fmt::Display for Type {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match &self.0 {
            Kind::Void => out.write_str("void"),
            Kind::Int(bits) => write!(out, "i{bits}"),
            Kind::Float => out.write_str("float"),
            Kind::Double => out.write_str("double"),
            Kind::Pointer => out.write_str("ptr"),
            Kind::Reference => out.write_str("ptr addrspace(1)"),
            Kind::Array(element, length) => write!(out, "[{length} x {element}]"),
            Kind::Vector(element, lanes) => write!(out, "<{lanes} x {element}>"),
            Kind::Structure(fields) => write!(out, "{{ {} }}", super::list(fields.iter())),
        }
    }
}

/// What a function takes and gives, in the target's C convention.
#[derive(Clone, PartialEq, Eq, Hash, Debug)]
pub struct Signature {
    pub(super) result: Type,
    pub(super) parameters: Vec<Type>,
    pub(super) is_variadic: bool,
    /// Those of the result, and of each parameter that has some.
    pub(super) result_attributes: String,
    attributes: Vec<(usize, String)>,
}

impl Signature {
    /// A signature with a fixed number of parameters and no attributes.
    pub fn new(result: Type, parameters: impl IntoIterator<Item = Type>) -> Signature {
        let parameters = parameters.into_iter().collect();
        Signature { result, parameters, is_variadic: false, result_attributes: String::new(), attributes: Vec::new() }
    }

    /// Lets more arguments follow, as they do for `printf`.
    pub fn variadic(self) -> Signature {
        Signature { is_variadic: true, ..self }
    }

    /// Adds attributes to a parameter, as LLVM spells them: `signext`, say, or `"landfall-type"="List"`.
    pub fn with_parameter_attributes(mut self, index: usize, attributes: &str) -> Signature {
        self.attributes.push((index, format!(" {attributes}")));
        self
    }

    /// Adds what LLVM spells before the type of the result: a calling convention, and then the result's attributes.
    pub fn with_result_attributes(mut self, attributes: &str) -> Signature {
        self.result_attributes += &format!("{attributes} ");
        self
    }

    pub(super) fn attributes_of(&self, index: usize) -> String {
        self.attributes.iter().filter(|entry| entry.0 == index).map(|entry| &*entry.1).collect()
    }

    pub(super) fn has_stray_attributes(&self) -> bool {
        !self.is_variadic && self.attributes.iter().any(|entry| entry.0 >= self.parameters.len())
    }

    /// A list of parameters in parentheses.
    pub(super) fn enclose(&self, parameters: impl Iterator<Item = String>) -> String {
        format!("({})", super::list(parameters.chain(self.is_variadic.then(|| "...".into()))))
    }
}
