//! One call that has not ended: its values, its position, and what it holds on the stack.

use landfall_ir::eval::{self, Datum, Pointer};
use landfall_ir::*;
use smallvec::SmallVec;

use crate::facts::Facts;
use crate::image::Image;
use crate::memory::{Kind, Memory};
use crate::stop::{Result, undefined};

pub struct Frame<'a> {
    pub f: &'a Function,
    /// The instruction that is running.
    pub inst: Inst,
    pub values: Vec<Datum>,
    /// The objects that live as long as the call: static allocas, and copies of arguments.
    pub locals: Vec<Pointer>,
    pub scopes: Scopes,
    /// The first variadic argument.
    pub variadic: Option<Pointer>,
}

impl<'a> Frame<'a> {
    pub fn new(f: &'a Function) -> Frame<'a> {
        let inst = f.first_after_phis(f.entry());
        let values = vec![Datum::Undef; f.inst_count()];
        Frame { f, inst, values, locals: Vec::new(), scopes: Scopes::default(), variadic: None }
    }

    #[inline]
    pub fn value(&self, image: &mut Image, memory: &mut Memory, value: Value) -> Result<Datum> {
        match value.inst() {
            Some(inst) => Ok(self.values[inst.index()].clone()),
            None => image.constant(memory, value),
        }
    }

    /// Gives an instruction its result, once the facts on it are checked. New poison learns its place.
    #[inline]
    pub fn define(&mut self, memory: &mut Memory, inst: Inst, mut datum: Datum) -> Result<()> {
        let (m, data) = (memory.m, &self.f[inst]);
        if !datum.is_known_scalar() && datum.find_scalar(&|scalar| *scalar == Datum::POISON).is_some() {
            let here = Datum::Poison(self.f.place(inst));
            datum =
                datum.map_scalars(&m.types, data.ty, &mut |_, a| if *a == Datum::POISON { &here } else { a }.clone());
        }
        if data.attachments != Attachments::NONE && data.ty != Type::VOID {
            Facts::of_metadata(m, data.attachments).apply(memory, data.ty, &mut datum)?;
        }
        self.values[inst.index()] = datum;
        Ok(())
    }

    /// Ends the running instruction with a result. A call that is a terminator takes its normal edge.
    #[inline]
    pub fn complete(&mut self, image: &mut Image, memory: &mut Memory, result: Datum) -> Result<()> {
        self.define(memory, self.inst, result)?;
        match self.f.next(self.inst) {
            Some(next) => self.inst = next,
            None => self.take_edge(image, memory, 0)?,
        }
        Ok(())
    }

    pub fn successors(&self) -> &'a [Block] {
        self.f.successors(self.f.block_of(self.inst))
    }

    /// Goes to a successor, by its position. All its phis read their values before any is given a new one.
    pub fn take_edge(&mut self, image: &mut Image, memory: &mut Memory, position: usize) -> Result<()> {
        let (f, from, to) = (self.f, self.f.block_of(self.inst), self.successors()[position]);
        let mut incoming = SmallVec::<[Datum; 8]>::new();
        for phi in f.phis(to) {
            let datum = self.value(image, memory, f.phi_value(phi, from))?;
            incoming.push(eval::apply_fast_math(&memory.m.types, f[phi].flags, f[phi].ty, &datum));
        }
        for (phi, datum) in f.phis(to).zip(incoming) {
            self.define(memory, phi, datum)?;
        }
        self.inst = f.first_after_phis(to);
        Ok(())
    }

    /// Every object that the call holds on the stack.
    pub fn objects(&self) -> impl Iterator<Item = Pointer> {
        self.locals.iter().chain(self.scopes.areas.iter().flat_map(|area| area.objects.iter().flatten())).copied()
    }
}

/// A dynamic alloca, or the slots of one `llvm.call.preallocated.setup`.
struct Area {
    number: u64,
    objects: Vec<Option<Pointer>>,
}

/// The areas that are open, oldest first. Each has a number, and no number is used twice.
#[derive(Default)]
pub struct Scopes {
    areas: Vec<Area>,
    opened: u64,
}

impl Scopes {
    pub fn open(&mut self, objects: Vec<Option<Pointer>>) -> u64 {
        self.opened += 1;
        self.areas.push(Area { number: self.opened, objects });
        self.opened
    }

    /// A number that is greater than that of any area so far.
    pub fn mark(&self) -> u64 {
        self.opened + 1
    }

    /// Closes the areas from a mark on.
    pub fn restore(&mut self, memory: &mut Memory, mark: u64) {
        let kept = self.areas.partition_point(|area| area.number < mark);
        self.areas.drain(kept..).flat_map(|area| area.objects).flatten().for_each(|object| memory.release(object));
    }

    fn position(&self, setup: u64) -> Result<usize> {
        let position = self.areas.binary_search_by_key(&setup, |area| area.number);
        position.map_err(|_| undefined!("use of a `preallocated` setup that has ended"))
    }

    /// `llvm.call.preallocated.arg`
    pub fn slot(&mut self, memory: &mut Memory, setup: u64, index: usize, ty: Type) -> Result<Pointer> {
        let position = self.position(setup)?;
        let objects = &mut self.areas[position].objects;
        let slot = objects.get_mut(index).ok_or_else(|| undefined!("a `preallocated` setup has no slot {index}"))?;
        let types = &memory.m.types;
        let align = Align::new(memory.word).unwrap_or_default().max(types.align(ty));
        Ok(match *slot {
            Some(pointer) => pointer,
            None => *slot.insert(memory.allocate_array(Kind::Stack, ty, 1, align)?),
        })
    }

    pub fn tear_down(&mut self, memory: &mut Memory, setup: u64) -> Result<()> {
        self.position(setup).map(|_| self.restore(memory, setup))
    }

    /// Ends a setup with its call, which takes over the slots.
    pub fn hand_over(&mut self, setup: u64) -> Result<Vec<Pointer>> {
        let position = self.position(setup)?;
        Ok(self.areas.remove(position).objects.into_iter().flatten().collect())
    }
}
