//! Recursive descent, from tokens to a tree.

use crate::syntax::*;
use crate::{Result, fail, lexer};

/// From the loosest to the tightest.
const OPERATORS: [&[&str]; 5] = [&["||"], &["&&"], &["==", "!=", "<", "<=", ">", ">="], &["+", "-"], &["*", "/", "%"]];

pub fn parse<'s>(source: &'s str, module: &mut Module<'s>) -> Result<()> {
    let mut parser = Parser { tokens: lexer::tokens(source)?, next: 0 };
    while !parser.peek().is_empty() {
        if parser.eat("class") {
            module.classes.push(parser.class()?);
        } else {
            parser.expect("fn")?;
            module.functions.push(parser.function()?);
        }
    }
    Ok(())
}

struct Parser<'s> {
    tokens: Vec<Located<&'s str>>,
    next: usize,
}

impl<'s> Parser<'s> {
    fn peek(&self) -> &'s str {
        self.tokens[self.next].1
    }

    fn line(&self) -> u32 {
        self.tokens[self.next].0
    }

    fn take_if(&mut self, is_wanted: impl Fn(&str) -> bool) -> Option<&'s str> {
        let token = Some(self.peek()).filter(|token| is_wanted(token))?;
        self.next += 1;
        Some(token)
    }

    fn eat(&mut self, wanted: &str) -> bool {
        self.take_if(|token| token == wanted).is_some()
    }

    fn missing<T>(&self, wanted: &str) -> Result<T> {
        fail(self.line(), format!("expected {wanted}, and found `{}`", self.peek()))
    }

    fn expect(&mut self, wanted: &str) -> Result<()> {
        if self.eat(wanted) { Ok(()) } else { self.missing(&format!("`{wanted}`")) }
    }

    fn name(&mut self) -> Result<&'s str> {
        let name = self.take_if(|token| token.starts_with(|c: char| c.is_ascii_alphabetic()));
        name.map_or_else(|| self.missing("a name"), Ok)
    }

    /// An item, if `sign` comes next.
    fn after<T>(&mut self, sign: &str, item: fn(&mut Self) -> Result<T>) -> Result<Option<T>> {
        self.eat(sign).then(|| item(self)).transpose()
    }

    /// `(a, b, c)`.
    fn list<T>(&mut self, item: fn(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        let mut items = Vec::new();
        self.expect("(")?;
        while !self.eat(")") {
            if !items.is_empty() {
                self.expect(",")?;
            }
            items.push(item(self)?);
        }
        Ok(items)
    }

    fn ty(&mut self) -> Result<Type<'s>> {
        if let Some(element) = self.after("[", Self::ty)? {
            return self.expect("]").map(|()| Type::Array(Box::new(element)));
        }
        Ok(match self.name()? {
            "int" => Type::Int,
            "bool" => Type::Bool,
            class if self.eat("?") => Type::Optional(class),
            class => Type::Object(class),
        })
    }

    fn typed_name(&mut self) -> Result<(&'s str, Type<'s>)> {
        let name = self.name()?;
        self.expect(":")?;
        Ok((name, self.ty()?))
    }

    fn class(&mut self) -> Result<Class<'s>> {
        let (line, name, parent) = (self.line(), self.name()?, self.after(":", Self::name)?);
        let mut class = Class { line, name, parent, fields: Vec::new(), methods: Vec::new() };
        self.expect("{")?;
        while !self.eat("}") {
            if self.eat("fn") {
                class.methods.push(self.function()?);
            } else {
                class.fields.push(self.typed_name()?);
                self.expect(";")?;
            }
        }
        Ok(class)
    }

    fn function(&mut self) -> Result<Function<'s>> {
        let (line, name, params) = (self.line(), self.name()?, self.list(Self::typed_name)?);
        let result = self.after("->", Self::ty)?.unwrap_or(Type::Void);
        Ok(Function { line, name, params, result, body: self.block()? })
    }

    fn block(&mut self) -> Result<Block<'s>> {
        let mut statements = Vec::new();
        self.expect("{")?;
        while !self.eat("}") {
            statements.push(Located(self.line(), self.statement()?));
        }
        Ok(statements)
    }

    fn statement(&mut self) -> Result<Statement<'s>> {
        if self.eat("if") {
            return self.conditional();
        } else if self.eat("while") {
            return Ok(Statement::While(self.expression()?, self.block()?));
        } else if self.eat("try") {
            let (body, mut arms) = (self.block()?, Vec::new());
            while let Some((name, class)) = self.after("catch", Self::pattern)? {
                arms.push(Arm { name, class, body: self.block()? });
            }
            return Ok(Statement::Try(body, arms));
        }
        let statement = self.simple_statement()?;
        self.expect(";").map(|()| statement)
    }

    fn simple_statement(&mut self) -> Result<Statement<'s>> {
        Ok(match self.take_if(|token| matches!(token, "let" | "var" | "return" | "throw" | "print")) {
            Some("return") => Statement::Return((self.peek() != ";").then(|| self.expression()).transpose()?),
            Some("throw") => Statement::Throw(self.expression()?),
            Some("print") => {
                let Some(words) = self.take_if(|token| token.starts_with('"')) else { return self.missing("a string") };
                let numbers = std::iter::from_fn(|| self.after(",", Self::expression).transpose());
                Statement::Print(words.trim_matches('"'), numbers.collect::<Result<_>>()?)
            }
            Some(keyword) => {
                let (name, ty) = (self.name()?, self.after(":", Self::ty)?);
                self.expect("=")?;
                Statement::Declare { name, is_variable: keyword == "var", ty, value: self.expression()? }
            }
            None => match (self.expression()?, self.after("=", Self::expression)?) {
                (place, Some(value)) => Statement::Assign(place, value),
                (value, None) => Statement::Evaluate(value),
            },
        })
    }

    fn pattern(&mut self) -> Result<(&'s str, &'s str)> {
        let name = self.name()?;
        self.expect(":")?;
        Ok((name, self.name()?))
    }

    fn conditional(&mut self) -> Result<Statement<'s>> {
        let pattern = self.after("let", Self::pattern)?;
        if pattern.is_some() {
            self.expect("=")?;
        }
        let (value, body) = (self.expression()?, self.block()?);
        let otherwise = match self.eat("else") {
            true if self.peek() == "if" => vec![Located(self.line(), self.statement()?)],
            true => self.block()?,
            false => Vec::new(),
        };
        Ok(match pattern {
            Some((name, class)) => Statement::IfLet(value, Arm { name, class, body }, otherwise),
            None => Statement::If(value, body, otherwise),
        })
    }

    fn expression(&mut self) -> Result<Operand<'s>> {
        self.binary(0)
    }

    fn binary(&mut self, level: usize) -> Result<Operand<'s>> {
        let Some(operators) = OPERATORS.get(level) else { return self.unary() };
        let mut left = self.binary(level + 1)?;
        while let Some(operator) = self.take_if(|token| operators.contains(&token)) {
            left = Box::new(Located(left.0, Expression::Binary(operator, left, self.binary(level + 1)?)));
        }
        Ok(left)
    }

    fn unary(&mut self) -> Result<Operand<'s>> {
        let line = self.line();
        let here = |expression| Box::new(Located(line, expression));
        if let Some(operand) = self.after("-", Self::unary)? {
            return Ok(here(Expression::Binary("-", here(Expression::Number(0)), operand)));
        } else if let Some(operand) = self.after("!", Self::unary)? {
            return Ok(here(Expression::Binary("==", here(Expression::Bool(false)), operand)));
        }
        let mut value = here(self.primary()?);
        loop {
            value = here(if let Some(index) = self.after("[", Self::expression)? {
                self.expect("]")?;
                Expression::Element(value, index)
            } else {
                match self.after(".", Self::name)? {
                    Some(name) if self.peek() == "(" => {
                        Expression::CallMethod(value, name, self.list(Self::expression)?)
                    }
                    Some(name) => Expression::Field(value, name),
                    None => return Ok(value),
                }
            });
        }
    }

    fn primary(&mut self) -> Result<Expression<'s>> {
        if let Some(inner) = self.after("(", Self::expression)? {
            return self.expect(")").map(|()| inner.1);
        } else if let Ok(number) = self.peek().parse() {
            self.next += 1;
            return Ok(Expression::Number(number));
        }
        Ok(match self.name().or_else(|_| self.missing("a value"))? {
            "true" => Expression::Bool(true),
            "false" => Expression::Bool(false),
            "null" => Expression::Null,
            "new" => Expression::New(self.ty()?, self.list(Self::expression)?),
            name if self.peek() == "(" => Expression::Call(name, self.list(Self::expression)?),
            name => Expression::Name(name),
        })
    }
}
