//! One function as it is emitted: its names, its blocks, and where an exception would go.

use crate::program::{Program, Routine};
use crate::syntax::Type;
use crate::{Result, fail, statement};

/// An operand of the IR, and its type in the source.
#[derive(Clone)]
pub struct Value<'s> {
    pub ir: String,
    pub ty: Type<'s>,
}

impl std::fmt::Display for Value<'_> {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(out, "{} {}", self.ty.ir(), self.ir)
    }
}

pub struct Local<'s> {
    pub name: &'s str,
    /// That of a `var` is the address of its `alloca`.
    pub value: Value<'s>,
    pub is_variable: bool,
}

/// The body of a `try`, or its handlers: code that an exception cannot simply leave.
#[derive(Clone)]
pub struct Scope {
    pub is_handler: bool,
    /// Where calls in it unwind to.
    pub pad: String,
    /// Where that goes on, and so does an exception that leaves a scope within this one.
    pub unwinding: String,
}

pub struct Emitter<'s> {
    pub program: &'s Program<'s>,
    pub result: &'s Type<'s>,
    pub locals: Vec<Local<'s>>,
    pub scopes: Vec<Scope>,
    /// The block being emitted.
    pub block: String,
    symbol: String,
    allocas: String,
    code: String,
    constants: String,
    count: u32,
}

pub fn emit<'s>(program: &'s Program<'s>, routine: Routine<'s>) -> Result<String> {
    let (syntax, symbol) = (routine.syntax, routine.symbol());
    let receiver = routine.owner.map(|owner| ("self", Type::Object(owner)));
    let (locals, scopes, allocas, code, constants) = Default::default();
    let (result, block) = (&syntax.result, "%entry".into());
    let mut e = Emitter { program, result, locals, scopes, block, symbol, allocas, code, constants, count: 0 };
    let mut params = Vec::new();
    for (name, ty) in receiver.into_iter().chain(syntax.params.iter().cloned()) {
        let ir = e.fresh(name);
        params.push(format!("{}{} {ir}", ty.ir(), e.type_attribute(&ty)));
        e.locals.push(Local { name, value: Value { ir, ty }, is_variable: false });
    }
    match statement::block(&mut e, &syntax.body)? {
        true if *result != Type::Void => return fail(syntax.line, "this function may end without returning a value"),
        true => e.line("ret void"),
        false => e.line("unreachable"),
    }
    let (result, params, personality) = (result.ir(), params.join(", "), program.target.exceptions.personality);
    let Emitter { symbol, allocas, code, constants, .. } = e;
    Ok(format!(
        "\n{constants}define internal {result} {symbol}({params}) gc \"skiff\" personality ptr {personality} {{\n\
         entry:\n  %exception = alloca {{ ptr, i32 }}\n{allocas}{code}}}\n"
    ))
}

impl<'s> Emitter<'s> {
    /// A new name for a value or a block.
    pub fn fresh(&mut self, hint: &str) -> String {
        self.count += 1;
        format!("%{hint}.{}", self.count)
    }

    pub fn line(&mut self, instruction: impl AsRef<str>) {
        self.code += &format!("  {}\n", instruction.as_ref());
    }

    /// Emits an instruction, and names its result.
    pub fn compute(&mut self, instruction: impl AsRef<str>) -> String {
        let name = self.fresh("v");
        self.line(format!("{name} = {}", instruction.as_ref()));
        name
    }

    pub fn begin(&mut self, block: &str) {
        self.code += &format!("{}:\n", &block[1..]);
        self.block = block.into();
    }

    /// Ends this block, and begins another.
    pub fn end(&mut self, terminator: impl AsRef<str>, next: &str) {
        self.line(terminator);
        self.begin(next);
    }

    /// Goes to `otherwise` unless the condition holds.
    pub fn require(&mut self, condition: &str, otherwise: &str) {
        let next = self.fresh("then");
        self.end(format!("br i1 {condition}, label {next}, label {otherwise}"), &next);
    }

    /// An `alloca` whose type is a reference is a root, with no more said.
    pub fn variable(&mut self, name: &str, ty: &Type) -> String {
        let address = self.fresh(name);
        self.allocas += &format!("  {address} = alloca {}\n", ty.ir());
        address
    }

    pub fn string(&mut self, text: &str) -> String {
        let name = format!("{}.{}", self.symbol.clone(), &self.fresh("text")[1..]);
        let spell =
            |byte: u8| if byte.is_ascii_alphanumeric() { char::from(byte).into() } else { format!("\\{byte:02X}") };
        let bytes: String = text.bytes().map(spell).collect();
        self.constants += &format!("{name} = private constant [{} x i8] c\"{bytes}\\00\"\n", text.len() + 1);
        name
    }

    /// What tells the optimizer that a parameter or a result is a valid object.
    fn type_attribute(&self, ty: &Type) -> String {
        self.program.node_name(ty).map_or(String::new(), |name| format!(" \"landfall-type\"=\"{name}\""))
    }

    /// Emits an instruction whose result is a valid object, if its type is never null.
    pub fn typed(&mut self, ty: &Type<'s>, instruction: &str) -> Value<'s> {
        let fact = self.program.node(ty).map_or(String::new(), |node| format!(", !landfall.type !{node}"));
        Value { ir: self.compute(format!("{instruction}{fact}")), ty: ty.clone() }
    }

    /// The same object, from here on known to be of a type.
    pub fn known_as(&mut self, ty: &Type<'s>, object: &str) -> Value<'s> {
        self.typed(ty, &format!("getelementptr i8, ptr addrspace(1) {object}, i32 0"))
    }

    /// Every such call is a safepoint. It is an `invoke` if this function must hear of an exception.
    pub fn call(&mut self, result: &Type<'s>, callee: &str, arguments: &[Value]) -> Value<'s> {
        let arguments: Vec<_> = arguments.iter().map(Value::to_string).collect();
        let call = format!("{} {} {callee}({})", self.type_attribute(result), result.ir(), arguments.join(", "));
        let ir = self.fresh("v");
        let assignment = if *result == Type::Void { String::new() } else { format!("{ir} = ") };
        match self.scopes.last().map(|scope| scope.pad.clone()) {
            Some(pad) => {
                let next = self.fresh("returned");
                self.end(format!("{assignment}invoke{call} to label {next} unwind label {pad}"), &next);
            }
            None => self.line(format!("{assignment}call{call}")),
        }
        Value { ir, ty: result.clone() }
    }
}
