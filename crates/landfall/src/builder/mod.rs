//! Making a module by calls.
//!
//! The builder writes LLVM's text, and the reader and the verifier judge that as they judge any input. So there is one
//! set of rules, a mistake is shown with its instruction, and the builder depends on nothing inside the compiler. It
//! checks only what text cannot hold: a handle from elsewhere, and an instruction with no block to go in.

mod globals;
mod instructions;
mod operations;
mod types;

use std::fmt::{self, Display, Write as _};
use std::sync::atomic::{AtomicU32, Ordering};

use self::globals::Global;
pub use self::operations::{Binary, Cast, Compare, Linkage};
use self::types::Kind;
pub use self::types::{Signature, Type};
use crate::{Error, Module, Result, Target};

/// A constant, the address of a function or a variable, a parameter, or the result of an instruction.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct Value(Handle);

/// A basic block.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct Block(Handle);

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
struct Handle {
    builder: u32,
    index: usize,
}

/// Makes a module, an instruction at a time, and works out the type of each.
///
/// No method fails: [`finish`](Self::finish) reports the first mistake. What has no method of its own is given as LLVM
/// spells it, to [`instruction`](Self::instruction), [`attach`](Self::attach),
/// [`add_attributes`](Self::add_attributes) or [`append_text`](Self::append_text).
///
/// ```
/// use landfall::{Binary, Builder, Compare, Loader, Signature, Target, Type};
///
/// let mut b = Builder::new(Target::X86_64Linux);
/// let factorial = b.function("factorial", Signature::new(Type::I64, [Type::I64]));
/// let [entry, recurse, done] = [(); 3].map(|()| b.block(factorial));
/// let (n, one) = (b.parameter(factorial, 0), b.int(Type::I64, 1));
///
/// b.switch_to(entry);
/// let is_small = b.compare(Compare::Sle, n, one);
/// b.branch(is_small, done, recurse);
///
/// b.switch_to(recurse);
/// let less = b.binary(Binary::Sub, n, one);
/// let rest = b.call(factorial, &[less]);
/// let product = b.binary(Binary::Mul, n, rest);
/// b.jump(done);
///
/// b.switch_to(done);
/// let result = b.phi(Type::I64);
/// b.add_incoming(result, entry, one);
/// b.add_incoming(result, recurse, product);
/// b.ret(Some(result));
///
/// let mut module = b.finish()?;
/// module.optimize()?;
/// // SAFETY: the module is sound, and `factorial` has this type.
/// let loaded = unsafe { Loader::new().load(module)? };
/// let factorial: extern "C" fn(i64) -> i64 = unsafe { loaded.function("factorial")? };
/// assert_eq!(factorial(10), 3_628_800);
/// # Ok::<(), landfall::Error>(())
/// ```
pub struct Builder {
    id: u32,
    target: Target,
    /// The first stands in for whatever a mistake should have given.
    values: Vec<ValueData>,
    blocks: Vec<BlockData>,
    globals: Vec<Global>,
    current: Option<usize>,
    appendix: String,
    mistake: Option<String>,
}

struct ValueData {
    ty: Type,
    /// How an operand is spelled.
    name: String,
    role: Role,
}

#[derive(Clone, Copy)]
enum Role {
    Plain,
    Global(usize),
    /// With its block, and its position among the phis there.
    Phi(usize, usize),
}

#[derive(Default)]
struct BlockData {
    function: usize,
    /// The start of each phi, and its entries.
    phis: Vec<(String, Vec<String>)>,
    /// Each instruction follows a line break.
    text: String,
}

const STAND_IN: usize = 0;

impl Builder {
    /// Begins an empty module.
    pub fn new(target: Target) -> Builder {
        static NEXT_ID: AtomicU32 = AtomicU32::new(0);
        Builder {
            id: NEXT_ID.fetch_add(1, Ordering::Relaxed),
            target,
            values: vec![ValueData { ty: Type::VOID, name: "poison".into(), role: Role::Plain }],
            blocks: Vec::new(),
            globals: Vec::new(),
            current: None,
            appendix: String::new(),
            mistake: None,
        }
    }

    /// Verifies what has been built. An error's position is in the builder's [displayed](Display) form.
    ///
    /// ```
    /// use landfall::{Builder, Signature, Target, Type};
    ///
    /// let mut b = Builder::new(Target::X86_64Linux);
    /// let f = b.function("f", Signature::new(Type::I32, []));
    /// let entry = b.block(f);
    /// b.switch_to(entry);
    /// let half = b.float(Type::F64, 0.5);
    /// b.ret(Some(half));
    /// assert_eq!(b.finish().unwrap_err().message(), "this function returns `i32`, not `double`");
    /// ```
    pub fn finish(self) -> Result<Module> {
        match self.mistake {
            Some(mistake) => Err(Error::new(mistake)),
            None => Module::read(self.to_string()),
        }
    }

    /// Adds text at the top level of the module: metadata, say, or whole functions.
    pub fn append_text(&mut self, text: &str) {
        _ = writeln!(self.appendix, "{text}");
    }

    /// The type that a value has.
    pub fn type_of(&self, value: Value) -> Type {
        self.values[if value.0.builder == self.id { value.0.index } else { STAND_IN }].ty.clone()
    }

    /// An integer, which is truncated or sign-extended to fit its type.
    pub fn int(&mut self, ty: Type, value: i128) -> Value {
        let spare = if let Kind::Int(bits @ 1..128) = ty.0 { 128 - bits } else { 0 };
        self.add_value(ty, (value << spare >> spare).to_string(), Role::Plain)
    }

    /// A floating-point number, which is rounded to fit its type.
    pub fn float(&mut self, ty: Type, value: f64) -> Value {
        let rounded = if ty == Type::F32 { f64::from(value as f32) } else { value };
        self.add_value(ty, format!("0x{:016X}", rounded.to_bits()), Role::Plain)
    }

    /// The value of any type whose bits are all zero, such as a null pointer.
    pub fn zero(&mut self, ty: Type) -> Value {
        self.add_value(ty, "zeroinitializer".into(), Role::Plain)
    }

    /// An array of bytes. Nothing is added at its end.
    pub fn bytes(&mut self, bytes: &[u8]) -> Value {
        self.add_value(Type::array(Type::I8, bytes.len() as u64), format!("c{}", quoted(bytes)), Role::Plain)
    }

    /// An array, a vector or a structure of constants.
    pub fn aggregate(&mut self, ty: Type, members: &[Value]) -> Value {
        let members = self.typed_list(members);
        let name = match ty.0 {
            Kind::Array(..) => format!("[{members}]"),
            Kind::Vector(..) => format!("<{members}>"),
            _ => format!("{{ {members} }}"),
        };
        self.add_value(ty, name, Role::Plain)
    }

    fn handle(&self, index: usize) -> Handle {
        Handle { builder: self.id, index }
    }

    fn add_value(&mut self, ty: Type, name: String, role: Role) -> Value {
        self.values.push(ValueData { ty, name, role });
        Value(self.handle(self.values.len() - 1))
    }

    /// Records a mistake, unless there has been one.
    fn refuse(&mut self, mistake: impl Into<String>) -> Value {
        self.mistake.get_or_insert(mistake.into());
        Value(self.handle(STAND_IN))
    }

    fn value(&mut self, value: Value) -> &ValueData {
        let own = if value.0.builder == self.id { value } else { self.refuse("a value belongs to another builder") };
        &self.values[own.0.index]
    }

    fn name(&mut self, value: Value) -> String {
        self.value(value).name.clone()
    }

    /// An operand with its type.
    fn typed(&mut self, value: Value) -> String {
        let ValueData { ty, name, .. } = self.value(value);
        format!("{ty} {name}")
    }

    fn typed_list(&mut self, values: &[Value]) -> String {
        list(values.iter().map(|&value| self.typed(value)))
    }

    fn block_index(&mut self, block: Block) -> Option<usize> {
        let index = Some(block.0.index).filter(|&index| block.0.builder == self.id && index < self.blocks.len());
        if index.is_none() {
            self.refuse("a block belongs to another builder");
        }
        index
    }
}

/// What has been built so far, as LLVM's text.
impl Display for Builder {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let target = self.target.inner();
        let references = if target.word_bits() == 32 { "-p1:32:32-ni:1" } else { "-ni:1" };
        writeln!(out, "target datalayout = \"{}{references}\"", target.data_layout())?;
        writeln!(out, "target triple = \"{}\"\n", target.triple())?;
        self.globals.iter().try_for_each(|global| global.write(self, out))?;
        out.write_str(&self.appendix)
    }
}

impl fmt::Debug for Builder {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.debug_struct("Builder").field("target", &self.target).finish_non_exhaustive()
    }
}

fn list(items: impl Iterator<Item = impl Display>) -> String {
    items.map(|item| item.to_string()).collect::<Vec<_>>().join(", ")
}

fn quoted(bytes: &[u8]) -> String {
    let mut text = String::from('"');
    for &byte in bytes {
        match byte {
            b' '..=b'~' if byte != b'"' && byte != b'\\' => text.push(byte.into()),
            _ => _ = write!(text, "\\{byte:02X}"),
        }
    }
    text + "\""
}
