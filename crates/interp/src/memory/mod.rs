//! Objects, and the rules for reaching them. Every access of the program or its library goes through here.
//!
//! An object's address is a multiple of its alignment and of no greater power of two, so an access that claims too
//! much alignment is always caught. Addresses are used again, but provenances never are.

pub mod bytes;
pub mod collector;
pub mod promises;
pub mod provenance;
pub mod typed;

use std::collections::BTreeMap;
use std::fmt;

use bytes::Byte;
use landfall_ir::eval::{Datum, Pointer};
use landfall_ir::{Align, Global, Identifier, Memory as Effects, Module, Name, Place, Type};
use promises::{Exclusive, Limit, Watch};
use provenance::{Forbidden, NONE, Provenances, WILD};
use rustc_hash::FxHashMap;
use smallvec::{SmallVec, smallvec};

use crate::stop::{Result, require_word, undefined, unsupported};

/// The most bytes that a program's objects hold at one time.
const CAPACITY: u64 = 1 << 28;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mode {
    Read,
    Write,
}

impl fmt::Display for Mode {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(if *self == Mode::Read { "read" } else { "write" })
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Kind {
    Variable,
    Constant,
    /// A variable that the module only declares.
    External(Global),
    Errno,
    Heap,
    /// In the heap of the garbage collector.
    Managed,
    Stack,
    /// On the stack, before `llvm.lifetime.start` or after `llvm.lifetime.end`.
    Dormant,
    Function(Global),
    /// A function that the module names without declaring it.
    Symbol(Name),
    Label(Global, Identifier),
}

pub struct Object {
    pub kind: Kind,
    pub address: u64,
    pub bytes: Vec<Byte>,
    /// Whether it is on the stack of a function that is making a `tail` call.
    pub is_barred: bool,
    align: Align,
    /// On the stack, the type that it is an array of.
    element: Type,
    /// [`NONE`] once it is dead.
    root: u32,
    place: Place,
    watch: Option<Box<Watch>>,
}

impl Object {
    fn watch(&mut self) -> &mut Watch {
        self.watch.get_or_insert_default()
    }
}

pub struct Memory<'a> {
    pub m: &'a Module,
    /// The size of a pointer.
    pub word: u64,
    /// The place of the instruction that is running.
    pub now: Place,
    pub provenances: Provenances,
    /// Of the calls that have not ended, outermost first.
    pub limits: Vec<Limit>,
    pub managed: collector::Managed,
    objects: Vec<Object>,
    /// The slots of dead objects, by size and alignment. A new object takes over the slot and its address.
    vacant: FxHashMap<(usize, Align), Vec<u32>>,
    /// The slots of the objects that an integer may reach, by address.
    exposed: BTreeMap<u64, u32>,
    next_address: u64,
    live_bytes: u64,
    /// The slot of each exception that was thrown from the stack, and whether its call has ended since.
    held: Vec<(usize, bool)>,
}

impl<'a> Memory<'a> {
    pub fn new(m: &'a Module) -> Memory<'a> {
        Memory {
            m,
            word: m.types.store_size(Type::PTR),
            now: Place::NOWHERE,
            provenances: Provenances::new(),
            limits: Vec::new(),
            managed: collector::Managed::default(),
            objects: Vec::new(),
            vacant: FxHashMap::default(),
            exposed: BTreeMap::new(),
            next_address: 0x10000,
            live_bytes: 0,
            held: Vec::new(),
        }
    }

    /// A new object, which holds `undef`.
    pub fn allocate(&mut self, kind: Kind, size: u64, align: Align) -> Result<Pointer> {
        if size > CAPACITY - self.live_bytes || self.provenances.next() > u32::MAX / 2 {
            return Err(unsupported!("more than {} MiB of objects", CAPACITY >> 20));
        }
        let (slot, address) = match self.vacant.get_mut(&(size as usize, align)).and_then(Vec::pop) {
            Some(slot) => (slot, self.objects[slot as usize].address),
            None => (self.objects.len() as u32, self.fresh_address(size, align)?),
        };
        self.live_bytes += size;
        let root = self.provenances.add_root(slot);
        let bytes = vec![if kind == Kind::Dormant { Byte::Poison(self.now) } else { Byte::UNDEF }; size as usize];
        let (element, place) = (Type::I8, self.now);
        let object = Object { kind, address, bytes, is_barred: false, align, element, root, place, watch: None };
        match self.objects.get_mut(slot as usize) {
            Some(old) => *old = object,
            None => self.objects.push(object),
        }
        Ok(Pointer { address, provenance: root })
    }

    fn fresh_address(&mut self, size: u64, align: Align) -> Result<u64> {
        let address = align.round_up(self.next_address) | align.bytes();
        self.next_address = address + size + 16;
        if self.word == 4 && self.next_address > u32::MAX.into() {
            return Err(unsupported!("a run that uses up its address space"));
        }
        Ok(address)
    }

    /// A new object with a type, which is what shows a collector the references in it.
    pub fn allocate_array(&mut self, kind: Kind, element: Type, count: u64, align: Align) -> Result<Pointer> {
        let pointer = self.allocate(kind, self.m.types.size(element).saturating_mul(count), align)?;
        self.object_mut(pointer).into_iter().for_each(|object| object.element = element);
        Ok(pointer)
    }

    /// A new object that holds these bytes.
    pub fn allocate_with(&mut self, kind: Kind, contents: &[u8], align: Align) -> Result<Pointer> {
        let pointer = self.allocate(kind, contents.len() as u64, align)?;
        if let Some(object) = self.object_mut(pointer) {
            object.bytes = contents.iter().map(|&byte| Byte::known(byte)).collect();
        }
        Ok(pointer)
    }

    /// Ends the object that a pointer belongs to, if it is alive.
    pub fn release(&mut self, pointer: Pointer) {
        let Some(slot) = self.slot(pointer) else { return };
        if let Some(held) = self.held.iter_mut().find(|held| held.0 == slot) {
            held.1 = true;
            return;
        }
        let object = &mut self.objects[slot];
        let size = std::mem::take(&mut object.bytes).len();
        (object.root, object.watch) = (NONE, None);
        self.live_bytes -= size as u64;
        self.exposed.remove(&object.address);
        self.vacant.entry((size, object.align)).or_default().push(slot as u32);
    }

    /// Keeps an exception alive until [`let_go`](Self::let_go), whatever becomes of the call that made it.
    pub fn hold(&mut self, pointer: Pointer) {
        self.held.extend(self.slot(pointer).map(|slot| (slot, false)));
    }

    pub fn let_go(&mut self, pointer: Pointer) {
        let position = self.held.iter().rposition(|held| Some(held.0) == self.slot(pointer));
        if position.is_some_and(|position| self.held.remove(position).1) {
            self.release(pointer);
        }
    }

    /// What the runtime does while it unwinds is no access of the calls that it passes through.
    pub fn without_limits<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let limits = std::mem::take(&mut self.limits);
        let result = work(self);
        self.limits = limits;
        result
    }

    /// Ends a heap object, as `free` does.
    pub fn free(&mut self, pointer: Pointer) -> Result<()> {
        let object =
            self.object(pointer).filter(|object| object.kind == Kind::Heap && object.address == pointer.address);
        let Some(object) = object else {
            return Err(undefined!("freeing what is not the start of a live heap object"));
        };
        if let Some(limit) = self.limits.iter().find(|limit| !limit.may_free && object.root < limit.arguments.start) {
            return Err(undefined!("a `nofree` call frees an object").promised_at(limit.place));
        }
        self.release(pointer);
        Ok(())
    }

    #[inline]
    fn slot(&self, pointer: Pointer) -> Option<usize> {
        let node = self.provenances.node(pointer.provenance);
        match node.root {
            NONE => None,
            WILD => {
                let (&start, &slot) = self.exposed.range(..=pointer.address).next_back()?;
                Some(slot as usize).filter(|&slot| pointer.address - start <= self.objects[slot].bytes.len() as u64)
            }
            root => Some(node.slot as usize).filter(|&slot| self.objects[slot].root == root),
        }
    }

    /// The live object that a pointer belongs to, even if it points outside it.
    #[inline]
    pub fn object(&self, pointer: Pointer) -> Option<&Object> {
        self.slot(pointer).map(|slot| &self.objects[slot])
    }

    pub fn object_mut(&mut self, pointer: Pointer) -> Option<&mut Object> {
        self.slot(pointer).map(|slot| &mut self.objects[slot])
    }

    pub fn is_wild(&self, pointer: Pointer) -> bool {
        self.provenances.node(pointer.provenance).root == WILD
    }

    /// Lets pointers that are made from integers reach an object.
    pub fn expose(&mut self, provenance: u32) {
        if let Some(slot) = self.slot(Pointer { address: 0, provenance }) {
            self.exposed.insert(self.objects[slot].address, slot as u32);
        }
    }

    /// The slot and the offset of `size` bytes, or what is wrong with the pointer.
    #[inline]
    fn locate(&self, pointer: Pointer, size: u64) -> std::result::Result<(usize, usize), &'static str> {
        let Some(slot) = self.slot(pointer) else {
            return Err(match self.provenances.node(pointer.provenance).root {
                NONE => "through a null pointer",
                WILD => "through an integer that is the address of no exposed object",
                _ => "of an object whose lifetime has ended",
            });
        };
        let object = &self.objects[slot];
        let offset = pointer.address.wrapping_sub(object.address);
        let fits = offset.checked_add(size).is_some_and(|end| end <= object.bytes.len() as u64);
        match object.kind {
            _ if fits => Ok((slot, offset as usize)),
            Kind::Managed => Err("through a stale reference, or outside the bounds of its object"),
            _ => Err("outside the bounds of its object"),
        }
    }

    pub fn is_dereferenceable(&self, pointer: Pointer, size: u64) -> bool {
        self.locate(pointer, size).is_ok() || self.object(pointer).is_some_and(|o| matches!(o.kind, Kind::External(_)))
    }

    fn access(&mut self, pointer: Pointer, size: u64, align: Align, mode: Mode) -> Result<(usize, usize)> {
        let created = |stop: Box<crate::Stop>| {
            stop.with_note(
                self.object(pointer).map_or(Place::NOWHERE, |object| object.place),
                "the object is made here",
            )
        };
        if let Some(&Object { kind: Kind::External(global), .. }) = self.object(pointer) {
            return Err(unsupported!("the external variable `@{}`", self.m.display_name(self.m[global].name)));
        }
        let (slot, offset) = self.locate(pointer, size).map_err(|problem| created(undefined!("{mode} {problem}")))?;
        let object = &self.objects[slot];
        let problem = match (object.kind, mode) {
            _ if !pointer.address.is_multiple_of(align.bytes()) => Some("that lacks its stated alignment"),
            _ if object.is_barred => Some("of the caller's stack during a `tail` call"),
            (Kind::Constant, Mode::Write) => Some("to a constant"),
            (Kind::Dormant, Mode::Write) => Some("to a stack object outside its lifetime"),
            _ => None,
        };
        if let Some(problem) = problem {
            return Err(created(undefined!("{mode} {problem}")));
        }
        self.provenances.check(pointer.provenance, mode)?;
        let (is_wild, provenances) = (self.is_wild(pointer), &self.provenances);
        let outside = self.limits.iter().rev().take_while(|limit| object.root < limit.arguments.start);
        for limit in outside.filter(|_| object.kind != Kind::Constant) {
            let elsewhere = if object.kind == Kind::Errno { Effects::ERRNO } else { Effects::OTHER };
            let locations = match provenances.chain(pointer.provenance).any(|id| limit.arguments.contains(&id)) {
                _ if is_wild => Effects::ARGUMENTS | elsewhere,
                true => Effects::ARGUMENTS,
                false => elsewhere,
            };
            limit.check(locations, mode)?;
        }
        if !is_wild && let Some(watch) = &mut self.objects[slot].watch {
            for exclusive in &mut watch.exclusive {
                let is_through_it = provenances.chain(pointer.provenance).any(|id| id == exclusive.parameter);
                exclusive.record(offset..offset + size as usize, is_through_it, mode)?;
            }
        }
        Ok((slot, offset))
    }

    pub fn read(&mut self, pointer: Pointer, size: u64, align: Align) -> Result<&[Byte]> {
        if size == 0 {
            return Ok(&[]);
        }
        let (slot, offset) = self.access(pointer, size, align, Mode::Read)?;
        Ok(&self.objects[slot].bytes[offset..][..size as usize])
    }

    pub fn write(&mut self, pointer: Pointer, bytes: &[Byte], align: Align) -> Result<()> {
        if bytes.is_empty() {
            return Ok(());
        }
        let (slot, offset) = self.access(pointer, bytes.len() as u64, align, Mode::Write)?;
        let (object, range) = (&mut self.objects[slot], offset..offset + bytes.len());
        if let Some(watch) = object.watch.as_ref().filter(|watch| !watch.invariant.is_empty()) {
            watch.check_invariant(offset, &object.bytes[range.clone()], bytes)?;
        }
        object.bytes[range.clone()].copy_from_slice(bytes);
        if object.watch.as_ref().is_some_and(|watch| !watch.fields.is_empty()) {
            typed::check_write(self, slot, range)?;
        }
        Ok(())
    }

    fn peek(&mut self, slot: usize, offset: usize, ty: Type) -> Datum {
        let bytes = &self.objects[slot].bytes[offset..][..self.m.types.store_size(ty) as usize];
        let mut exposed = SmallVec::<[u32; 8]>::new();
        let datum = bytes::decode(&self.m.types, ty, bytes, &mut |provenance| exposed.push(provenance));
        exposed.dedup();
        exposed.into_iter().for_each(|provenance| self.expose(provenance));
        datum
    }

    pub fn load(&mut self, pointer: Pointer, ty: Type, align: Align) -> Result<Datum> {
        let size = self.m.types.store_size(ty);
        if size == 0 {
            return Ok(Datum::zero(&self.m.types, ty));
        }
        let (slot, offset) = self.access(pointer, size, align, Mode::Read)?;
        Ok(self.peek(slot, offset, ty))
    }

    pub fn store(&mut self, pointer: Pointer, ty: Type, datum: &Datum, align: Align) -> Result<()> {
        let mut bytes: SmallVec<[Byte; 16]> = smallvec![Byte::UNDEF; self.m.types.store_size(ty) as usize];
        bytes::encode(&self.m.types, ty, datum, &mut bytes);
        self.write(pointer, &bytes, align)
    }

    /// The regions may overlap.
    pub fn copy(&mut self, to: Pointer, from: Pointer, size: u64) -> Result<()> {
        let bytes = self.read(from, size, Align::ONE)?.to_vec();
        self.write(to, &bytes, Align::ONE)
    }

    /// The regions are the same, or apart.
    pub fn copy_disjoint(&mut self, to: Pointer, from: Pointer, size: u64) -> Result<()> {
        self.copy(to, from, size)?;
        if (1..size).contains(&to.address.abs_diff(from.address)) {
            return Err(undefined!("`memcpy` between regions that overlap"));
        }
        Ok(())
    }

    pub fn fill(&mut self, to: Pointer, byte: Byte, size: u64) -> Result<()> {
        // One byte more than any object holds is as far out of bounds as need be.
        let size = size.min(self.object(to).map_or(0, |object| object.bytes.len() as u64) + 1);
        self.write(to, &vec![byte; size as usize], Align::ONE)
    }

    /// An integer that the library reads, which must be defined.
    pub fn load_word(&mut self, pointer: Pointer, ty: Type) -> Result<u64> {
        require_word(&self.load(pointer, ty, Align::ONE)?, "memory that the library reads")
    }

    /// `llvm.lifetime.start` or `llvm.lifetime.end`. Promises about the old contents end with them.
    pub fn set_alive(&mut self, pointer: Pointer, is_alive: bool) {
        let now = self.now;
        let Some(object) = self.object_mut(pointer) else { return };
        if matches!(object.kind, Kind::Stack | Kind::Dormant) {
            object.kind = if is_alive { Kind::Stack } else { Kind::Dormant };
            object.bytes.fill(if is_alive { Byte::UNDEF } else { Byte::Poison(now) });
            object.watch = None;
        }
    }

    /// From now on, `size` bytes keep their value, as `fact` promises; or with no fact they are free again.
    pub fn set_invariant(&mut self, pointer: Pointer, size: u64, fact: Option<&'static str>) {
        let Ok((slot, start)) = self.locate(pointer, 0) else { return };
        let object = &mut self.objects[slot];
        if object.kind == Kind::Constant {
            return;
        }
        for offset in (start..object.bytes.len()).take(size as usize) {
            match fact {
                Some(fact) => object.watch().invariant.insert(offset, (fact, self.now)),
                None => object.watch().invariant.remove(&offset),
            };
        }
    }

    /// An access with `!invariant.group` has just read or written `datum`.
    pub fn check_group(&mut self, pointer: Pointer, datum: &Datum) -> Result<()> {
        let Some((slot, offset)) = self.locate(pointer, 0).ok().filter(|_| !self.is_wild(pointer)) else {
            return Ok(());
        };
        let group = self.provenances.node(pointer.provenance).group;
        // A reference is the same value after its object has moved.
        let datum = match *datum {
            Datum::Pointer(it) if let Some(object) = self.object(it).filter(|object| object.kind == Kind::Managed) => {
                Datum::Int(u64::from(object.root) << 32 ^ it.address.wrapping_sub(object.address))
            }
            _ => datum.clone(),
        };
        self.objects[slot].watch().check_group(group, offset, &datum, self.now)
    }

    /// The pointer that a callee gets for a parameter that makes promises. They hold until [`end_parameter`].
    ///
    /// [`end_parameter`]: Self::end_parameter
    pub fn begin_parameter(&mut self, pointer: Pointer, rules: [Forbidden; 2], noalias: bool, place: Place) -> Pointer {
        let provenance = self.provenances.add_parameter(pointer.provenance, rules[0], rules[1], place);
        if noalias && let Some(object) = self.object_mut(Pointer { address: 0, provenance }) {
            object.watch().exclusive.push(Exclusive::new(provenance, place));
        }
        Pointer { provenance, ..pointer }
    }

    pub fn end_parameter(&mut self, provenance: u32) {
        self.provenances.end_call(provenance);
        if let Some(Object { watch: Some(watch), .. }) = self.object_mut(Pointer { address: 0, provenance }) {
            watch.exclusive.retain(|exclusive| exclusive.parameter != provenance);
        }
    }
}

/// The pointer `bytes` further on, with no check.
pub fn advance(pointer: Pointer, bytes: u64) -> Pointer {
    Pointer { address: pointer.address.wrapping_add(bytes), ..pointer }
}

/// The alignment of `malloc`.
pub const GENEROUS: Align = Align::new(16).unwrap();
