//! Functions, their blocks, and variables.

use std::fmt;

use super::*;

pub struct Global {
    address: Value,
    linkage: Linkage,
    /// What follows a function's parameters, or a variable's value.
    attributes: String,
    contents: Contents,
}

enum Contents {
    Function(Function),
    Variable { ty: Type, is_constant: bool, initial: Option<String> },
}

pub struct Function {
    pub signature: Signature,
    parameters: Vec<Value>,
    blocks: Vec<usize>,
    /// They begin the first block.
    pub locals: String,
}

impl Builder {
    /// Declares a function, and gives its address. It is defined once it has a [block](Self::block). An intrinsic is
    /// declared by its name in LLVM, such as `llvm.ctpop.i32`.
    pub fn function(&mut self, name: &str, signature: Signature) -> Value {
        if signature.has_stray_attributes() {
            self.refuse(format!("`@{name}` has attributes for a parameter that it lacks"));
        }
        let parameters = signature.parameters.iter().map(|ty| self.add_local(ty.clone())).collect();
        self.add_global(
            name,
            Contents::Function(Function { signature, parameters, blocks: Vec::new(), locals: String::new() }),
        )
    }

    /// Declares a variable, and gives its address. It is defined once it is [initialized](Self::initialize).
    pub fn variable(&mut self, name: &str, ty: Type) -> Value {
        self.add_global(name, Contents::Variable { ty, is_constant: false, initial: None })
    }

    /// Like [`variable`](Self::variable), for one that is never written.
    pub fn constant(&mut self, name: &str, ty: Type) -> Value {
        self.add_global(name, Contents::Variable { ty, is_constant: true, initial: None })
    }

    /// Gives a variable or a constant the value that it begins with.
    pub fn initialize(&mut self, variable: Value, value: Value) {
        let (actual, name) = (self.type_of(value), self.name(value));
        match self.global(variable).map(|global| &mut global.contents) {
            Some(Contents::Variable { ty, initial, .. }) if *ty == actual => *initial = Some(name),
            _ => {
                let variable = self.name(variable);
                self.refuse(format!("`{variable}` is not a variable of type `{actual}`"));
            }
        }
    }

    /// Changes the linkage of a definition, which is at first [`Linkage::External`].
    pub fn set_linkage(&mut self, global: Value, linkage: Linkage) {
        self.global(global).into_iter().for_each(|global| global.linkage = linkage);
    }

    /// Adds what LLVM spells after a function's parameters, such as `nounwind gc "statepoint-example"` or
    /// `personality ptr @__gxx_personality_v0`; or after a variable's value and a comma, such as `align 64`.
    pub fn add_attributes(&mut self, global: Value, attributes: &str) {
        if let Some(global) = self.global(global) {
            let separator = if matches!(global.contents, Contents::Function(_)) { " " } else { ", " };
            global.attributes.extend([separator, attributes]);
        }
    }

    /// A function's parameter, counted from 0.
    pub fn parameter(&mut self, function: Value, index: usize) -> Value {
        self.function_at(function).and_then(|function| function.parameters.get(index).copied()).unwrap_or_else(|| {
            let name = self.name(function);
            self.refuse(format!("`{name}` has no parameter {index}"))
        })
    }

    /// Adds an empty block to a function. The function begins at its first.
    pub fn block(&mut self, function: Value) -> Block {
        let (index, role) = (self.blocks.len(), self.value(function).role);
        if let (Some(data), Role::Global(function)) = (self.function_at(function), role) {
            data.blocks.push(index);
            self.blocks.push(BlockData { function, ..BlockData::default() });
        }
        Block(self.handle(index))
    }

    fn add_global(&mut self, name: &str, contents: Contents) -> Value {
        let address =
            self.add_value(Type::PTR, format!("@{}", quoted(name.as_bytes())), Role::Global(self.globals.len()));
        self.globals.push(Global { address, linkage: Linkage::External, attributes: String::new(), contents });
        address
    }

    fn global(&mut self, address: Value) -> Option<&mut Global> {
        let Role::Global(index) = self.value(address).role else {
            let name = self.name(address);
            self.refuse(format!("`{name}` is not a function or a variable"));
            return None;
        };
        self.globals.get_mut(index)
    }

    pub(super) fn function_at(&mut self, address: Value) -> Option<&mut Function> {
        let role = self.value(address).role;
        match role {
            Role::Global(index) if matches!(self.globals[index].contents, Contents::Function(_)) => {
                self.globals[index].function()
            }
            _ => {
                let name = self.name(address);
                self.refuse(format!("`{name}` is not a function"));
                None
            }
        }
    }
}

impl Global {
    pub fn function(&mut self) -> Option<&mut Function> {
        if let Contents::Function(function) = &mut self.contents { Some(function) } else { None }
    }

    pub fn write(&self, builder: &Builder, out: &mut fmt::Formatter) -> fmt::Result {
        let (name, attributes) = (&builder.values[self.address.0.index].name, &self.attributes);
        let linkage =
            if self.linkage == Linkage::External { "".into() } else { format!("{} ", self.linkage.spelling()) };
        let Function { signature, parameters, blocks, locals } = match &self.contents {
            Contents::Function(function) => function,
            Contents::Variable { ty, is_constant, initial } => {
                let kind = if *is_constant { "constant" } else { "global" };
                return match initial {
                    Some(value) => writeln!(out, "{name} = {linkage}{kind} {ty} {value}{attributes}"),
                    None => writeln!(out, "{name} = external {kind} {ty}{attributes}"),
                };
            }
        };
        let parameters = signature.enclose(parameters.iter().enumerate().map(|(index, parameter)| {
            let ValueData { ty, name, .. } = &builder.values[parameter.0.index];
            format!("{ty}{} {name}", signature.attributes_of(index))
        }));
        let header =
            format!("{linkage}{}{} {name}{parameters}{attributes}", signature.result_attributes, signature.result);
        if blocks.is_empty() {
            return writeln!(out, "declare {header}");
        }
        write!(out, "define {header} {{")?;
        for &index in blocks {
            write!(out, "\nb{index}:{}", if index == blocks[0] { locals } else { "" })?;
            for (start, entries) in &builder.blocks[index].phis {
                write!(out, "\n  {start} {}", entries.join(", "))?;
            }
            out.write_str(&builder.blocks[index].text)?;
        }
        out.write_str("\n}\n")
    }
}
