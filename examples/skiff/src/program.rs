//! The declarations of a program, and the tables that describe its classes.
//!
//! An object is a word for its class's table, and a word for each field, with those of its parent first. An array is a
//! word for its length, and then its elements.

use crate::syntax::{self, Function, Module, Type};
use crate::{Result, Target, fail};

pub struct Program<'s> {
    pub target: &'static Target,
    /// Each comes after its parent.
    classes: Vec<Class<'s>>,
    functions: Vec<Routine<'s>>,
}

#[derive(Clone, Default)]
pub struct Class<'s> {
    pub name: &'s str,
    /// From `Object` down to this class.
    pub ancestry: Vec<&'s str>,
    pub fields: Vec<(&'s str, Type<'s>)>,
    /// By slot.
    pub methods: Vec<Routine<'s>>,
}

/// A function, or a method and the class that defines it.
#[derive(Clone, Copy)]
pub struct Routine<'s> {
    pub owner: Option<&'s str>,
    pub syntax: &'s Function<'s>,
}

impl Routine<'_> {
    pub fn symbol(&self) -> String {
        format!("@fn.{}{}", self.owner.map_or(String::new(), |owner| format!("{owner}.")), self.syntax.name)
    }
}

impl<'s> Program<'s> {
    pub fn declare(module: &'s Module<'s>, target: &'static Target) -> Result<Program<'s>> {
        let mut program = Program { target, classes: Vec::new(), functions: Vec::new() };
        module.classes.iter().try_for_each(|class| program.add_class(class))?;
        for syntax in &module.functions {
            if program.function(syntax.line, syntax.name).is_ok() {
                return fail(syntax.line, format!("there are two functions `{}`", syntax.name));
            }
            program.functions.push(Routine { owner: None, syntax });
        }
        if !program.function(1, "main")?.syntax.params.is_empty() {
            return fail(1, "`main` must take nothing");
        }
        for class in &module.classes {
            class.fields.iter().try_for_each(|field| program.check(class.line, &field.1))?;
        }
        for Function { line, params, result, .. } in program.routines().map(|routine| routine.syntax) {
            params.iter().map(|param| &param.1).chain([result]).try_for_each(|ty| program.check(*line, ty))?;
        }
        Ok(program)
    }

    fn add_class(&mut self, syntax: &'s syntax::Class<'s>) -> Result<()> {
        let (line, name) = (syntax.line, syntax.name);
        let mut class = match syntax.parent {
            _ if self.class(line, name).is_ok() => return fail(line, format!("there are two classes `{name}`")),
            Some(parent) => self.class(line, parent)?.clone(),
            None => self.classes.first().cloned().unwrap_or_default(),
        };
        class.name = name;
        class.ancestry.push(name);
        class.fields.extend_from_slice(&syntax.fields);
        for syntax in &syntax.methods {
            let types = |f: &'s Function<'s>| f.params.iter().map(|param| &param.1).chain([&f.result]);
            let method = Routine { owner: Some(name), syntax };
            match class.methods.iter_mut().find(|old| old.syntax.name == syntax.name) {
                Some(old) if old.owner != method.owner && types(old.syntax).eq(types(syntax)) => *old = method,
                Some(_) => return fail(syntax.line, "a method may replace only its parent's, with the same types"),
                None => class.methods.push(method),
            }
        }
        self.classes.push(class);
        Ok(())
    }

    pub fn class(&self, line: u32, name: &str) -> Result<&Class<'s>> {
        let class = self.classes.iter().find(|class| class.name == name);
        class.map_or_else(|| fail(line, format!("there is no class `{name}`")), Ok)
    }

    pub fn function(&self, line: u32, name: &str) -> Result<Routine<'s>> {
        let function = self.functions.iter().find(|function| function.syntax.name == name).copied();
        function.map_or_else(|| fail(line, format!("there is no function `{name}`")), Ok)
    }

    /// Everything that has a body.
    pub fn routines(&self) -> impl Iterator<Item = Routine<'s>> {
        let own = self.classes.iter().flat_map(|class| class.methods.iter().filter(|it| it.owner == Some(class.name)));
        self.functions.iter().chain(own).copied()
    }

    pub fn check(&self, line: u32, ty: &Type) -> Result<()> {
        match ty {
            Type::Object(name) | Type::Optional(name) => self.class(line, name).map(drop),
            Type::Array(element) => self.check(line, element),
            _ => Ok(()),
        }
    }

    /// Whether a value of one type may go where another is wanted.
    pub fn fits(&self, given: &Type, wanted: &Type) -> bool {
        match (given, wanted) {
            (Type::Object(own), Type::Object(other) | Type::Optional(other))
            | (Type::Optional(own), Type::Optional(other)) => {
                self.classes.iter().any(|class| class.name == *own && class.ancestry.contains(other))
            }
            (Type::Null, Type::Optional(_)) => true,
            _ => given == wanted,
        }
    }

    /// A class's table has room for the longest ancestry, and then its methods.
    pub fn first_method_slot(&self) -> usize {
        self.classes.iter().map(|class| class.ancestry.len()).max().unwrap_or(0)
    }

    /// The number of a type's node in `!landfall.types`. Only what is never null has one.
    pub fn node(&self, ty: &Type) -> Option<usize> {
        match ty {
            Type::Object(name) => self.classes.iter().position(|class| class.name == *name).map(|index| index + 1),
            Type::Array(_) => Some(0),
            _ => None,
        }
    }

    /// The name in that node.
    pub fn node_name(&self, ty: &Type) -> Option<&str> {
        self.node(ty).map(|node| if node == 0 { "[]" } else { self.classes[node - 1].name })
    }

    /// Describes each class three times: to calls and tests of its class, to the collector, and to the optimizer.
    pub fn emit_classes(&self) -> String {
        let word = self.target.word;
        let nodes: Vec<_> = (0..=self.classes.len()).map(|node| format!("!{node}")).collect();
        let mut ir =
            format!("!landfall.types = !{{{}}}\n!0 = !{{!\"[]\", i64 {word}, i64 {word}}}\n", nodes.join(", "));
        for (node, Class { name, ancestry, fields, methods }) in (1..).zip(&self.classes) {
            let mut slots: Vec<_> = ancestry.iter().map(|ancestor| format!("ptr @class.{ancestor}")).collect();
            slots.resize(self.first_method_slot(), "ptr null".into());
            slots.extend(methods.iter().map(|method| format!("ptr {}", method.symbol())));
            ir += &format!("\n@class.{name} = private constant [{} x ptr] [{}]\n", slots.len(), slots.join(", "));

            let letters: String = fields.iter().map(|field| if field.1.is_reference() { 'r' } else { '.' }).collect();
            ir += &format!("@layout.of.{name} = private constant [{} x i8] c\".{letters}\\00\"\n", letters.len() + 2);

            ir += &format!("!{node} = !{{!\"{name}\", i64 {}, i64 {word}", word * (1 + fields.len()));
            for (position, field) in (1..).zip(fields) {
                ir.extend(self.node_name(&field.1).map(|ty| format!(", i64 {}, !\"{ty}\"", word * position)));
            }
            ir += "}\n";
        }
        ir
    }
}
