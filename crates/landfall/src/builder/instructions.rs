//! Instructions, which go at the end of the current block.

use std::fmt::{Arguments, Write as _};

use super::*;

impl Builder {
    /// Makes this the block that instructions are added to.
    pub fn switch_to(&mut self, block: Block) {
        self.current = self.block_index(block);
    }

    /// Any instruction, as LLVM spells it, with its result's type. Each `$` stands for the next operand and its type.
    ///
    /// ```
    /// # use landfall::{Builder, Signature, Target, Type};
    /// # let mut b = Builder::new(Target::X86_64Linux);
    /// # let f = b.function("f", Signature::new(Type::I32, [Type::PTR]));
    /// # let (entry, counter, one) = (b.block(f), b.parameter(f, 0), b.int(Type::I32, 1));
    /// # b.switch_to(entry);
    /// let before = b.instruction(Type::I32, "atomicrmw add $, $ seq_cst", &[counter, one]);
    /// # b.ret(Some(before));
    /// # assert!(b.finish()?.to_text()?.contains("atomicrmw add ptr %v1, i32 1 seq_cst"));
    /// # Ok::<(), landfall::Error>(())
    /// ```
    pub fn instruction(&mut self, ty: Type, template: &str, operands: &[Value]) -> Value {
        if template.matches('$').count() != operands.len() {
            return self.refuse(format!("`{template}` needs one `$` for each operand"));
        }
        let operands = operands.iter().map(|&operand| self.typed(operand)).chain([String::new()]);
        let text: String =
            template.split('$').zip(operands).map(|(part, operand)| part.to_owned() + &operand).collect();
        self.append(ty, format_args!("{text}"))
    }

    /// Adds what LLVM spells after a comma to the instruction that was last put at the end of the current block:
    /// `align 1`, say, or `!invariant.load !{}`.
    pub fn attach(&mut self, text: &str) {
        self.current_block().into_iter().for_each(|block| block.text.extend([", ", text]));
    }

    /// Arithmetic on two values of one type.
    pub fn binary(&mut self, operation: Binary, a: Value, b: Value) -> Value {
        let operands = self.pair(a, b);
        self.append(self.type_of(a), format_args!("{} {operands}", operation.spelling()))
    }

    /// Gives an `i1`, or one for each lane.
    pub fn compare(&mut self, comparison: Compare, a: Value, b: Value) -> Value {
        let operands = self.pair(a, b);
        self.append(self.type_of(a).compared(), format_args!("{} {operands}", comparison.spelling()))
    }

    /// Converts a value to another type.
    pub fn cast(&mut self, cast: Cast, value: Value, ty: Type) -> Value {
        self.instruction(ty.clone(), &format!("{} $ to {ty}", cast.spelling()), &[value])
    }

    /// Chooses between two values, without a branch.
    pub fn select(&mut self, condition: Value, if_true: Value, if_false: Value) -> Value {
        self.instruction(self.type_of(if_true), "select $, $, $", &[condition, if_true, if_false])
    }

    /// The address of a new local of the current function. It is allocated on entry, so the optimizer can keep it in
    /// a register.
    pub fn local(&mut self, ty: Type) -> Value {
        let address = self.add_local(Type::PTR);
        let (name, function) = (self.name(address), self.current_block().map(|block| block.function));
        if let Some(function) = function.and_then(|index| self.globals[index].function()) {
            _ = write!(function.locals, "\n  {name} = alloca {ty}");
        }
        address
    }

    /// Reads memory that is aligned for the type.
    pub fn load(&mut self, ty: Type, address: Value) -> Value {
        self.instruction(ty.clone(), &format!("load {ty}, $"), &[address])
    }

    /// Writes memory that is aligned for the value's type.
    pub fn store(&mut self, address: Value, value: Value) {
        self.instruction(Type::VOID, "store $, $", &[value, address]);
    }

    /// The address of an element, among those of this type that begin at `address`. It must be within their object.
    pub fn element_address(&mut self, element: Type, address: Value, index: Value) -> Value {
        self.instruction(self.type_of(address), &format!("getelementptr inbounds {element}, $, $"), &[address, index])
    }

    /// The address of a field of the structure at `address`.
    pub fn field_address(&mut self, structure: Type, address: Value, field: u32) -> Value {
        let template = format!("getelementptr inbounds {structure}, $, i32 0, i32 {field}");
        self.instruction(self.type_of(address), &template, &[address])
    }

    /// A member of a structure or an array that is a value.
    pub fn extract(&mut self, aggregate: Value, index: u32) -> Value {
        let ty = self.type_of(aggregate);
        match ty.member(index) {
            Some(member) => self.instruction(member.clone(), &format!("extractvalue $, {index}"), &[aggregate]),
            None => self.refuse(format!("`{ty}` has no member {index}")),
        }
    }

    /// A copy of a structure or an array, with one member changed.
    pub fn insert(&mut self, aggregate: Value, index: u32, member: Value) -> Value {
        self.instruction(self.type_of(aggregate), &format!("insertvalue $, $, {index}"), &[aggregate, member])
    }

    /// A value that depends on how the current block was reached. It goes at the block's start.
    pub fn phi(&mut self, ty: Type) -> Value {
        let phi = self.add_local(ty.clone());
        let start = format!("{} = phi {ty}", self.name(phi));
        if let (Some(index), Some(block)) = (self.current, self.current_block()) {
            block.phis.push((start, Vec::new()));
            self.values[phi.0.index].role = Role::Phi(index, block.phis.len() - 1);
        }
        phi
    }

    /// Says what a phi is when its block is reached from `source`.
    pub fn add_incoming(&mut self, phi: Value, source: Block, value: Value) {
        self.require_same_type(phi, value);
        let entry = format!("[ {}, {} ]", self.name(value), self.label(source));
        match self.value(phi).role {
            Role::Phi(block, position) => self.blocks[block].phis[position].1.push(entry),
            _ => _ = self.refuse("only a phi has incoming values"),
        }
    }

    /// Calls a function that was [declared](Self::function) here.
    pub fn call(&mut self, function: Value, arguments: &[Value]) -> Value {
        match self.function_at(function).map(|function| function.signature.clone()) {
            Some(signature) => self.call_indirect(&signature, function, arguments),
            None => Value(self.handle(STAND_IN)),
        }
    }

    /// Calls through a pointer.
    pub fn call_indirect(&mut self, signature: &Signature, callee: Value, arguments: &[Value]) -> Value {
        let call = self.spell_call(signature, callee, arguments);
        self.append(signature.result.clone(), format_args!("call {call}"))
    }

    /// Ends the block with a call that goes on at `normal`, or at the [landing pad](Self::landing_pad) that begins
    /// `unwind` if it throws. The current function needs a `personality` [attribute](Self::add_attributes).
    pub fn invoke(
        &mut self,
        signature: &Signature,
        callee: Value,
        arguments: &[Value],
        normal: Block,
        unwind: Block,
    ) -> Value {
        let (call, normal, unwind) =
            (self.spell_call(signature, callee, arguments), self.label(normal), self.label(unwind));
        self.append(signature.result.clone(), format_args!("invoke {call} to label {normal} unwind label {unwind}"))
    }

    /// Begins a block that is reached by unwinding, and gives the exception and its selector. It catches these types,
    /// of which a null pointer is any. With `is_cleanup` it is entered for other exceptions too.
    pub fn landing_pad(&mut self, is_cleanup: bool, catches: &[Value]) -> Value {
        let (ty, cleanup) = (Type::structure([Type::PTR, Type::I32]), if is_cleanup { " cleanup" } else { "" });
        self.instruction(ty.clone(), &format!("landingpad {ty}{cleanup}{}", " catch $".repeat(catches.len())), catches)
    }

    /// Ends the block by unwinding further, with what a landing pad gave.
    pub fn resume(&mut self, exception: Value) {
        self.instruction(Type::VOID, "resume $", &[exception]);
    }

    /// Ends the block by returning.
    pub fn ret(&mut self, result: Option<Value>) {
        self.instruction(Type::VOID, if result.is_some() { "ret $" } else { "ret void" }, result.as_slice());
    }

    /// Ends the block by going to another.
    pub fn jump(&mut self, target: Block) {
        let target = self.label(target);
        self.append(Type::VOID, format_args!("br label {target}"));
    }

    /// Ends the block with a choice by an `i1`.
    pub fn branch(&mut self, condition: Value, if_true: Block, if_false: Block) {
        let template = format!("br $, label {}, label {}", self.label(if_true), self.label(if_false));
        self.instruction(Type::VOID, &template, &[condition]);
    }

    /// Ends the block with a choice by an integer, among constants of its type.
    pub fn switch(&mut self, value: Value, cases: &[(Value, Block)], default: Block) {
        let mut text = format!("switch {}, label {} [", self.typed(value), self.label(default));
        for &(case, target) in cases {
            _ = write!(text, " {}, label {}", self.typed(case), self.label(target));
        }
        self.append(Type::VOID, format_args!("{text} ]"));
    }

    /// Ends a block whose end is never reached.
    pub fn unreachable(&mut self) {
        self.instruction(Type::VOID, "unreachable", &[]);
    }

    /// A value whose name no other has, in any function. So to use it in the wrong one is an error.
    pub(super) fn add_local(&mut self, ty: Type) -> Value {
        self.add_value(ty, format!("%v{}", self.values.len()), Role::Plain)
    }

    fn current_block(&mut self) -> Option<&mut BlockData> {
        if self.current.is_none() {
            self.refuse("an instruction needs a block: call `switch_to` first");
        }
        self.blocks.get_mut(self.current?)
    }

    fn append(&mut self, ty: Type, text: Arguments) -> Value {
        let (is_void, value) = (ty == Type::VOID, self.add_local(ty));
        if let Some(block) = self.current_block() {
            _ = match is_void {
                true => write!(block.text, "\n  {text}"),
                false => write!(block.text, "\n  %v{} = {text}", value.0.index),
            };
        }
        value
    }

    fn label(&mut self, block: Block) -> String {
        format!("%b{}", self.block_index(block).unwrap_or_default())
    }

    /// The text spells only the first one's type, and a constant would take that on.
    fn require_same_type(&mut self, a: Value, b: Value) {
        let (expected, actual) = (self.type_of(a), self.type_of(b));
        if expected != actual {
            let (a, b) = (self.name(a), self.name(b));
            self.refuse(format!("`{expected} {a}` and `{actual} {b}` must have one type"));
        }
    }

    fn pair(&mut self, a: Value, b: Value) -> String {
        self.require_same_type(a, b);
        format!("{}, {}", self.typed(a), self.name(b))
    }

    fn spell_call(&mut self, signature: &Signature, callee: Value, arguments: &[Value]) -> String {
        let parameters = signature.enclose(signature.parameters.iter().map(Type::to_string));
        let arguments = list(arguments.iter().enumerate().map(|(index, &argument)| {
            format!("{}{} {}", self.type_of(argument), signature.attributes_of(index), self.name(argument))
        }));
        format!("{}{} {parameters} {}({arguments})", signature.result_attributes, signature.result, self.name(callee))
    }
}
