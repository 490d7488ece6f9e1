//! A program as a tree. Names are slices of the source.

#[derive(Default)]
pub struct Module<'s> {
    pub classes: Vec<Class<'s>>,
    pub functions: Vec<Function<'s>>,
}

pub struct Class<'s> {
    pub line: u32,
    pub name: &'s str,
    pub parent: Option<&'s str>,
    pub fields: Vec<(&'s str, Type<'s>)>,
    pub methods: Vec<Function<'s>>,
}

pub struct Function<'s> {
    pub line: u32,
    pub name: &'s str,
    pub params: Vec<(&'s str, Type<'s>)>,
    pub result: Type<'s>,
    pub body: Block<'s>,
}

#[derive(Clone, PartialEq)]
pub enum Type<'s> {
    Void,
    Int,
    Bool,
    /// An object of this class or of one that extends it. It is never null, and nor is an array.
    Object(&'s str),
    Array(Box<Type<'s>>),
    /// `C?`: such an object, or null.
    Optional(&'s str),
    Null,
}

/// Something with the line that it begins on.
pub struct Located<T>(pub u32, pub T);
pub type Block<'s> = Vec<Located<Statement<'s>>>;
pub type Operand<'s> = Box<Located<Expression<'s>>>;

pub enum Statement<'s> {
    /// `let`, or `var` if it may be assigned.
    Declare {
        name: &'s str,
        is_variable: bool,
        ty: Option<Type<'s>>,
        value: Operand<'s>,
    },
    Assign(Operand<'s>, Operand<'s>),
    Evaluate(Operand<'s>),
    If(Operand<'s>, Block<'s>, Block<'s>),
    /// `if let name: Class = value { ... } else { ... }`.
    IfLet(Operand<'s>, Arm<'s>, Block<'s>),
    While(Operand<'s>, Block<'s>),
    Return(Option<Operand<'s>>),
    Throw(Operand<'s>),
    Try(Block<'s>, Vec<Arm<'s>>),
    /// Some words, and then some numbers.
    Print(&'s str, Vec<Operand<'s>>),
}

/// What to do with an object if it is of a class.
pub struct Arm<'s> {
    pub name: &'s str,
    pub class: &'s str,
    pub body: Block<'s>,
}

pub enum Expression<'s> {
    Number(i32),
    Bool(bool),
    Null,
    Name(&'s str),
    Binary(&'s str, Operand<'s>, Operand<'s>),
    Field(Operand<'s>, &'s str),
    Element(Operand<'s>, Operand<'s>),
    Call(&'s str, Vec<Operand<'s>>),
    CallMethod(Operand<'s>, &'s str, Vec<Operand<'s>>),
    /// `new C(...)` takes each field, and `new [T](...)` a length and what to fill it with.
    New(Type<'s>, Vec<Operand<'s>>),
}

impl Type<'_> {
    pub fn is_reference(&self) -> bool {
        !matches!(self, Type::Void | Type::Int | Type::Bool)
    }

    pub fn ir(&self) -> &'static str {
        match self {
            Type::Void => "void",
            Type::Int => "i32",
            Type::Bool => "i1",
            _ => "ptr addrspace(1)",
        }
    }
}

impl std::fmt::Display for Type<'_> {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Type::Void => write!(out, "nothing"),
            Type::Int => write!(out, "int"),
            Type::Bool => write!(out, "bool"),
            Type::Object(class) => write!(out, "{class}"),
            Type::Array(element) => write!(out, "[{element}]"),
            Type::Optional(class) => write!(out, "{class}?"),
            Type::Null => write!(out, "null"),
        }
    }
}
