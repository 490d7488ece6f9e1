//! What the parts of the grammar share: a lexer, the module's symbols, and a thread's memo.

use std::ops::{Deref, DerefMut};

use landfall_ir::*;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::lexer::{Lexer, Symbol};
use super::signature::Shape;
use super::table::Table;

/// What the names of a module stand for.
#[derive(Default)]
pub struct Symbols {
    pub globals: Table<(Global, Role)>,
    pub types: Table<NamedType>,
    pub comdats: FxHashMap<Name, Comdat>,
    pub groups: Numbered<Attrs>,
    pub nodes: Numbered<NodeId>,
}

#[derive(Clone, Copy)]
pub enum NamedType {
    /// Not yet parsed; with its position among the definitions of types.
    Waiting(usize),
    Known {
        ty: Type,
        depth: u32,
    },
}

/// Things that are defined by number.
pub struct Numbered<T>(Vec<(u32, T)>);

impl<T> Default for Numbered<T> {
    fn default() -> Self {
        Numbered(Vec::new())
    }
}

impl<T: Copy> Numbered<T> {
    pub fn new(sigil: char, mut definitions: Vec<(u32, Place, T)>) -> Result<Numbered<T>> {
        definitions.sort_by_key(|definition| definition.0);
        if let Some([first, second]) = definitions.array_windows().find(|[first, second]| first.0 == second.0) {
            return Err(defined_twice(sigil, &Symbol::Number(first.0), first.1, second.1));
        }
        Ok(Numbered(definitions.into_iter().map(|(number, _, item)| (number, item)).collect()))
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }

    #[inline]
    pub fn get(&self, number: u32) -> Option<T> {
        // Numbers nearly always count from zero with no gaps.
        match self.0.get(number as usize) {
            Some(&(found, item)) if found == number => Some(item),
            _ => self.0.binary_search_by_key(&number, |entry| entry.0).ok().map(|position| self.0[position].1),
        }
    }
}

#[cold]
pub fn defined_twice(sigil: char, symbol: &Symbol, first: Place, second: Place) -> Box<Diagnostic> {
    Diagnostic::new(second, format!("`{sigil}{symbol}` is defined twice")).with_note(first, "it is first defined here")
}

/// What one thread has already interned, so that it seldom takes a lock of the module.
#[derive(Default)]
pub struct Memo {
    pub words: FxHashMap<Box<[u8]>, Name>,
    /// Of specialized nodes.
    pub kinds: Vec<(&'static str, Name)>,
    /// By their text.
    pub attrs: FxHashMap<Box<[u8]>, Attrs>,
    pub noundef: Option<Attrs>,
    /// By their element and length.
    pub arrays: FxHashMap<(Type, u64), Type>,
    /// Those that have no name and are not packed, by their fields.
    pub structures: FxHashMap<Box<[Type]>, Type>,
    /// `!DIExpression`s, by their text.
    pub expressions: FxHashMap<Box<[u8]>, NodeId>,
    pub attachments: FxHashMap<SmallVec<[Attachment; 4]>, Attachments>,
    /// The lists that hold only `!tbaa`, by the number of its node.
    pub lone_tbaa: Vec<Attachments>,
    pub signatures: FxHashMap<Shape, Signature>,
    /// The last signature that has nothing but these function attributes.
    pub marker: Option<(Attrs, Signature)>,
}

pub struct Parser<'a> {
    pub lexer: Lexer<'a>,
    pub m: &'a Module,
    pub symbols: &'a Symbols,
    pub memo: &'a mut Memo,
    depth: u32,
    /// The greatest depth so far, counting that of named types.
    pub deepest: u32,
    /// The types that were needed while they were [waiting](NamedType::Waiting).
    pub missing_types: Vec<(usize, Place)>,
    /// While declarations are read, globals have no types yet. These are the types that their uses state.
    pub unchecked_uses: Option<Vec<(Global, Type, Place)>>,
    /// Whether something was read that LLVM 22 no longer has.
    pub outdated: bool,
}

impl<'a> Parser<'a> {
    pub fn new(lexer: Lexer<'a>, m: &'a Module, symbols: &'a Symbols, memo: &'a mut Memo) -> Parser<'a> {
        let missing_types = Vec::new();
        Parser { lexer, m, symbols, memo, depth: 0, deepest: 0, missing_types, unchecked_uses: None, outdated: false }
    }

    /// Every recursion of the grammar goes through here.
    pub fn nested<T>(&mut self, parse: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.reach(1, self.place())?;
        self.depth += 1;
        let result = parse(self);
        self.depth -= 1;
        result
    }

    /// Notes that what is being read goes `levels` deeper.
    #[inline]
    pub fn reach(&mut self, levels: u32, place: Place) -> Result<()> {
        self.deepest = self.deepest.max(self.depth + levels);
        if self.depth + levels > MAX_NESTING {
            fail!(place, "this is nested more than {MAX_NESTING} levels deep, which is the limit");
        }
        Ok(())
    }

    /// Items between commas, and then `close`.
    #[inline]
    pub fn list(&mut self, close: u8, mut item: impl FnMut(&mut Self) -> Result<()>) -> Result<()> {
        let mut more = !self.eat(close);
        while more {
            item(self)?;
            more = self.continues(close)?;
        }
        Ok(())
    }

    /// After an item of a list, passes a comma or `close`.
    #[inline(always)]
    pub fn continues(&mut self, close: u8) -> Result<bool> {
        let next = self.peek();
        if next != b',' && next != close {
            return Err(self.expected(&format!("`,` or `{}`", close as char)));
        }
        self.advance(1);
        Ok(next == b',')
    }

    #[inline]
    pub fn in_parentheses<T>(&mut self, parse: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.expect(b'(')?;
        let inside = parse(self)?;
        self.expect(b')')?;
        Ok(inside)
    }

    /// Interns a word that is likely to come again.
    pub fn word(&mut self, word: &[u8]) -> Name {
        if let Some(&name) = self.memo.words.get(word) {
            return name;
        }
        *self.memo.words.entry(word.into()).or_insert(self.m.name(word))
    }

    pub fn interned_string(&mut self) -> Result<Name> {
        Ok(self.m.name(&self.lexer.string()?))
    }

    #[inline]
    pub fn alignment(&mut self) -> Result<Align> {
        let place = self.place();
        match Align::new(self.number()?) {
            Some(align) => Ok(align),
            None => fail!(place, "an alignment must be a power of two, and at most {}", Align::MAX.bytes()),
        }
    }

    /// The error for a value of type `actual`, where the text says `stated`.
    #[cold]
    pub fn mismatch(&self, place: Place, actual: Type, stated: Type) -> Box<Diagnostic> {
        let [actual, stated] = [actual, stated].map(|ty| self.m.show(ty));
        Diagnostic::new(place, format!("this has type `{actual}`, but `{stated}` is expected"))
    }
}

impl<'a> Deref for Parser<'a> {
    type Target = Lexer<'a>;

    #[inline(always)]
    fn deref(&self) -> &Lexer<'a> {
        &self.lexer
    }
}

impl<'a> DerefMut for Parser<'a> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut Lexer<'a> {
        &mut self.lexer
    }
}
