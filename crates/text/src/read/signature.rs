//! What a function's header and a call have in common.

use landfall_ir::*;

use super::lexer::decimal;
use super::parser::Parser;

/// A signature as the text gives it. It can be filled in and looked up without allocating.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Shape {
    /// The result's type, or the whole function type.
    pub stated: Type,
    pub variadic: bool,
    /// It is that of an [`Op::Intrinsic`].
    pub intrinsic: bool,
    pub conv: CallConv,
    pub function: Attrs,
    pub result: Attrs,
    pub params: Vec<(Type, Attrs)>,
    pub bundles: Vec<(Name, u32)>,
}

impl Default for Shape {
    fn default() -> Shape {
        Shape {
            stated: Type::VOID,
            variadic: false,
            intrinsic: false,
            conv: CallConv::C,
            function: Attrs::EMPTY,
            result: Attrs::EMPTY,
            params: Vec::new(),
            bundles: Vec::new(),
        }
    }
}

impl Shape {
    #[inline]
    pub fn intern(&self, p: &mut Parser, place: Place) -> Result<Signature> {
        match p.memo.signatures.get(self) {
            Some(&signature) => Ok(signature),
            None => self.intern_new(p, place),
        }
    }

    #[inline(never)]
    fn intern_new(&self, p: &mut Parser, place: Place) -> Result<Signature> {
        let types: Vec<Type> = self.params.iter().map(|param| param.0).collect();
        let ty = match p.m.types.composite(self.stated) {
            Some(Composite::Function(stated)) => check_arguments(p, stated, &types, place).map(|()| self.stated)?,
            _ => p.m.types.function(self.stated, &types, self.variadic),
        };
        let used = self.params.iter().rposition(|param| param.1 != Attrs::EMPTY).map_or(0, |last| last + 1);
        let signature = p.m.signature(&SignatureData {
            ty: if self.intrinsic { Type::VOID } else { ty },
            conv: self.conv,
            function: self.function,
            result: self.result,
            params: self.params[..used].iter().map(|param| param.1).collect(),
            bundles: self.bundles.clone(),
        });
        p.memo.signatures.insert(self.clone(), signature);
        Ok(signature)
    }
}

fn check_arguments(p: &Parser, stated: &FunctionType, arguments: &[Type], place: Place) -> Result<()> {
    let (wanted, given) = (stated.params.len(), arguments.len());
    if given < wanted || (given > wanted && !stated.variadic) {
        fail!(place, "the number of arguments is {given}, but the function type has {wanted}");
    }
    match stated.params.iter().zip(arguments).position(|(param, argument)| param != argument) {
        Some(index) => {
            let [param, argument] = [stated.params[index], arguments[index]].map(|ty| p.m.show(ty));
            fail!(place, "argument {} has type `{argument}`, but the function type says `{param}`", index + 1)
        }
        None => Ok(()),
    }
}

/// A calling convention, or else C's.
pub fn convention(p: &mut Parser) -> Result<CallConv> {
    const GREATEST: u64 = 1023;
    let (place, word) = (p.place(), p.peek_word());
    let number = match word {
        b"cc" => p.expect_keyword("cc").and_then(|()| p.number())?,
        [b'c', b'c', digits @ ..] if let Some(number) = decimal(digits) => {
            p.advance(word.len());
            number
        }
        [.., b'c', b'c'] => match CallConv::KEYWORDS.iter().find(|known| p.keyword(known.1)) {
            Some(known) => return Ok(known.0),
            None => fail!(place, "the calling convention `{}` is not supported", word.escape_ascii()),
        },
        _ => return Ok(CallConv::C),
    };
    if number > GREATEST {
        fail!(place, "the number of a calling convention is at most {GREATEST}");
    }
    Ok(CallConv(number as u16))
}
