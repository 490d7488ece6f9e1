//! The body of a function: its blocks, the names of its values, and its debug records.

use landfall_ir::*;

use super::instructions::instruction;
use super::lexer::{Lexer, Symbol, is_name_byte};
use super::locals::{Local, Locals};
use super::metadata::{self, AttachmentList};
use super::module::Definition;
use super::parser::{Parser, defined_twice};
use super::signature::Shape;
use super::types::{any_type, value_type};
use super::{calls, constants, usual};

/// What is kept from one body to the next, so that reading allocates nothing.
#[derive(Default)]
pub struct Buffers {
    pub locals: Locals,
    /// Of the instruction that is being read.
    pub operands: Vec<Value>,
    /// Its successors, or the blocks of a phi.
    pub blocks: Vec<Block>,
    pub shape: Shape,
}

pub struct Body<'a> {
    pub p: Parser<'a>,
    pub f: &'a mut Function,
    pub buffers: &'a mut Buffers,
    pub keep_names: bool,
}

impl<'a> Body<'a> {
    /// Reads from the opening brace.
    pub fn read(&mut self, source: &'a [u8], definition: &Definition) -> Result<()> {
        self.f.reset(definition.function);
        self.f.personality = definition.header.personality;
        self.buffers.locals.reset(definition.braces.len() as u32);
        let m = self.p.m;
        let types = &m.types.function_type(m.signature_of(definition.function).ty).params;
        for (&ty, &(place, name_place)) in types.iter().zip(&definition.header.params) {
            let mut lexer = Lexer::new(source, name_place.0 as usize);
            let name = (lexer.peek() == b'%').then(|| lexer.symbol(b'%')).transpose()?;
            let param = self.f.add_param(ty, place);
            self.define(name.as_ref(), ty, name_place, |_| param.as_u32())?;
            self.name_value(param, name.as_ref());
        }
        self.p.expect(b'{')?;
        if self.p.peek() == b'}' {
            fail!(self.p.place(), "the body of a function needs at least one block");
        }
        self.block()?;
        while self.p.peek() != b'}' {
            if self.p.peek() == b'u' && label_length(&self.p).is_none() && self.p.keyword("uselistorder") {
                self.use_list_order()?;
            } else {
                self.block()?;
            }
        }
        if self.buffers.locals.undefined > 0
            && let Some(local) = self.buffers.locals.first_undefined()
        {
            let name = Lexer::new(source, local.place.0 as usize).symbol(b'%')?;
            let what = if local.ty == Type::LABEL { "the label " } else { "" };
            fail!(local.place, "{what}`%{name}` is not defined in this function");
        }
        self.find_labels(definition)
    }

    fn find_labels(&mut self, definition: &Definition) -> Result<()> {
        let mut seen = rustc_hash::FxHashSet::default();
        for (label, place) in definition.labels.iter().filter(|label| seen.insert(&label.0)) {
            let local = *self.buffers.locals.entry(label);
            if local.ty != Type::LABEL {
                fail!(*place, "the function has no label `%{label}`");
            }
            self.f.labels.push((label.intern(self.p.m), Block::from_u32(local.id)));
        }
        Ok(())
    }

    fn block(&mut self) -> Result<()> {
        let place = self.p.place();
        let mut name = None;
        if let Some((number, length)) = self.p.peek_short_number(0)
            && self.p.peek_at(length) == b':'
        {
            name = Some(Symbol::Number(number));
            self.p.advance(length + 1);
        } else if label_length(&self.p).is_some() {
            name = Some(self.p.bare_symbol()?);
            self.p.expect(b':')?;
        }
        let block = Block::from_u32(self.define(name.as_ref(), Type::LABEL, place, |f| f.reserve_block().as_u32())?);
        self.f.place_block(block);
        if let (true, Some(Symbol::Name(name))) = (self.keep_names, &name) {
            self.f.block_names[block] = Some(self.p.m.name(name));
        }
        loop {
            let start = self.p.place();
            let ends = usual::statement(self, block).map_or_else(|| self.statement(block, start), Ok)?;
            if ends {
                return Ok(());
            }
        }
    }

    /// Reads an instruction, with any debug records before it, and says whether it ends the block.
    #[inline(never)]
    fn statement(&mut self, block: Block, start: Place) -> Result<bool> {
        self.p.stand_at(start);
        let first_record = self.f.debug_records.len();
        let (place, name, mut data) = loop {
            let place = self.p.place();
            let name = match self.p.peek() {
                b'%' => Some(self.result_name()?),
                b'#' => {
                    calls::debug_record(self)?;
                    continue;
                }
                _ => None,
            };
            self.buffers.operands.clear();
            self.buffers.blocks.clear();
            let data = instruction(self)?;
            if data.op != Op::Removed {
                break (place, name, data);
            }
        };
        let mut origin = Origin { place, location: None.into() };
        if self.p.peek() == b',' {
            data.attachments = attachments(&mut self.p, &mut origin)?;
        }
        let inst = self.insert(block, name.as_ref(), data, origin)?;
        self.f.debug_records[first_record..].iter_mut().for_each(|record| record.before = inst);
        if data.op == Op::Phi {
            self.f.set_phi_blocks(inst, &self.buffers.blocks);
        } else if data.op.is_terminator() {
            self.f.set_successors(block, &self.buffers.blocks);
        }
        Ok(data.op.is_terminator())
    }

    #[inline(always)]
    fn result_name(&mut self) -> Result<Symbol<'a>> {
        if let Some((number, length)) = self.p.peek_short_number(1)
            && [self.p.peek_at(length), self.p.peek_at(length + 1)] == *b" ="
        {
            self.p.advance(length + 2);
            return Ok(Symbol::Number(number));
        }
        let name = self.p.symbol(b'%')?;
        self.p.expect(b'=')?;
        Ok(name)
    }

    #[inline(always)]
    fn insert(&mut self, block: Block, name: Option<&Symbol>, data: InstData, origin: Origin) -> Result<Inst> {
        let new = self.f.inst_count() as u32;
        let mut id = new;
        if data.ty != Type::VOID {
            let local = Local::next_in(self.f, data.ty, origin.place);
            if !matches!(name, Some(&Symbol::Number(number)) if self.buffers.locals.define_next(number, local)) {
                id = self.define(name, data.ty, origin.place, |_| new)?;
                self.name_value(Inst::from_u32(id), name);
            }
        } else if name.is_some() {
            fail!(origin.place, "this instruction gives no value, so it cannot have a name");
        }
        if id == new {
            return Ok(self.f.append(block, data, &self.buffers.operands, origin));
        }
        self.f.fill(Inst::from_u32(id), Position::End(block), data, &self.buffers.operands, origin);
        Ok(Inst::from_u32(id))
    }

    #[inline(always)]
    pub fn name_value(&mut self, inst: Inst, name: Option<&Symbol>) {
        if let (true, Some(Symbol::Name(name))) = (self.keep_names, name) {
            self.f.inst_names[inst] = Some(self.p.m.name(name));
        }
    }

    /// Defines a name, or the next number. Its id is the one from an earlier use, or else `new`.
    #[inline(never)]
    fn define(
        &mut self,
        name: Option<&Symbol>,
        ty: Type,
        place: Place,
        new: impl FnOnce(&mut Function) -> u32,
    ) -> Result<u32> {
        let locals = &mut self.buffers.locals;
        let next = Symbol::Number(locals.next_number);
        let name = name.unwrap_or(&next);
        let mut in_order = true;
        if let Symbol::Number(number) = *name {
            in_order = number >= locals.next_number;
            locals.next_number = number.saturating_add(1);
        }
        let local = locals.entry(name);
        let earlier = *local;
        if earlier.defined {
            return Err(defined_twice('%', name, earlier.place, place));
        } else if !in_order {
            fail!(place, "numbers must increase through a function, so this cannot be less than `%{next}`");
        } else if earlier.ty != Type::VOID && earlier.ty != ty {
            return Err(self.p.mismatch(earlier.place, ty, earlier.ty).with_note(place, "it is defined here"));
        }
        let id = if earlier.ty == ty { earlier.id } else { new(self.f) };
        *local = Local { ty, id, place, defined: true };
        locals.undefined -= usize::from(earlier.ty == ty);
        Ok(id)
    }

    /// The id of `%name`, which the text says has type `ty`.
    #[inline(always)]
    fn local(&mut self, ty: Type) -> Result<u32> {
        if let Some((number, length)) = self.p.peek_short_number(1)
            && let Some(id) = self.buffers.locals.known(number, ty)
        {
            self.p.advance(length);
            return Ok(id);
        }
        self.named_or_new_local(ty)
    }

    #[inline(never)]
    fn named_or_new_local(&mut self, ty: Type) -> Result<u32> {
        let place = self.p.place();
        let name = self.p.symbol(b'%')?;
        self.use_local(&name, ty, place)
    }

    /// The id of a name that is used at `place` with type `ty`, whether or not it has been seen.
    #[inline(always)]
    pub fn use_local(&mut self, name: &Symbol, ty: Type, place: Place) -> Result<u32> {
        let local = self.buffers.locals.entry(name);
        if local.ty == ty {
            return Ok(local.id);
        }
        if local.ty != Type::VOID {
            return Err(misuse(&self.p, local, ty, place));
        }
        let id = if ty == Type::LABEL { self.f.reserve_block().as_u32() } else { self.f.reserve(ty).as_u32() };
        *local = Local { ty, id, place, defined: false };
        self.buffers.locals.undefined += 1;
        Ok(id)
    }

    #[inline(always)]
    pub fn value(&mut self, ty: Type) -> Result<Value> {
        if self.p.peek() == b'%' {
            Ok(Inst::from_u32(self.local(ty)?).into())
        } else {
            constants::constant(&mut self.p, ty)
        }
    }

    /// Adds a value to the operands.
    #[inline]
    pub fn operand(&mut self, ty: Type) -> Result<()> {
        let value = self.value(ty)?;
        self.buffers.operands.push(value);
        Ok(())
    }

    /// Adds a value that follows its type to the operands.
    pub fn typed_operand(&mut self) -> Result<Type> {
        let ty = value_type(&mut self.p)?;
        let value = self.value(ty)?;
        self.buffers.operands.push(value);
        Ok(ty)
    }

    /// The same, after a comma.
    #[inline(always)]
    pub fn next_operand(&mut self) -> Result<Type> {
        self.p.expect(b',')?;
        self.typed_operand()
    }

    /// Adds `%name` to the blocks.
    #[inline]
    pub fn block_name(&mut self) -> Result<()> {
        if self.p.peek() != b'%' {
            return Err(self.p.expected("the name of a block"));
        }
        let block = Block::from_u32(self.local(Type::LABEL)?);
        self.buffers.blocks.push(block);
        Ok(())
    }

    /// Adds `label %name` to the blocks.
    #[inline]
    pub fn successor(&mut self) -> Result<()> {
        self.p.expect_keyword("label")?;
        self.block_name()
    }

    /// Items between commas in a pair of brackets.
    #[inline(always)]
    pub fn list(&mut self, [open, close]: [u8; 2], mut item: impl FnMut(&mut Self) -> Result<()>) -> Result<()> {
        self.p.expect(open)?;
        let mut more = !self.p.eat(close);
        while more {
            item(self)?;
            more = self.p.continues(close)?;
        }
        Ok(())
    }

    fn use_list_order(&mut self) -> Result<()> {
        let place = self.p.place();
        match any_type(&mut self.p)? {
            Type::LABEL => self.block_name()?,
            ty if ty.is_value() => self.operand(ty)?,
            _ => fail!(place, "only a value or a block has a list of uses"),
        }
        use_list_indices(&mut self.p)
    }
}

#[cold]
fn misuse(p: &Parser, local: &Local, ty: Type, place: Place) -> Box<Diagnostic> {
    let note = if local.defined { "it is defined here" } else { "this earlier use gave it that type" };
    p.mismatch(place, local.ty, ty).with_note(local.place, note)
}

pub fn use_list_indices(p: &mut Parser) -> Result<()> {
    p.expect(b',')?;
    p.expect(b'{')?;
    p.list(b'}', |p| p.number::<u32>().map(drop))
}

/// The length of the label that comes next, if one does.
#[inline]
pub fn label_length(lexer: &Lexer) -> Option<usize> {
    let length = match lexer.rest() {
        [b'"', rest @ ..] => memchr::memchr(b'"', rest)? + 2,
        _ => lexer.peek_name(0).len(),
    };
    (length > 0 && lexer.peek_at(length) == b':').then_some(length)
}

/// What follows an instruction's last comma. `!dbg` goes into the origin.
#[inline(never)]
pub fn attachments(p: &mut Parser, origin: &mut Origin) -> Result<Attachments> {
    let mut list = AttachmentList::new();
    while p.eat(b',') {
        if p.looking_at("!dbg") && !is_name_byte(p.peek_at("!dbg".len())) && p.keyword("!dbg") {
            origin.location = metadata::node(p)?.into();
            continue;
        }
        let attachment = metadata::attachment(p)?;
        match list.iter_mut().find(|earlier| earlier.0 == attachment.0) {
            Some(earlier) => *earlier = attachment,
            None => list.push(attachment),
        }
    }
    Ok(metadata::intern_attachments(p, &list))
}
