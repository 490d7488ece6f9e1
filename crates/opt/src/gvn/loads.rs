//! Finds what a load gives from earlier accesses, and removes stores and calls that repeat what is already so.

use landfall_ir::*;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::bits::{extract, forward, is_convertible, lost_type, repeat_byte, transfer};
use crate::memory::{Cause, Graph, Location, Version, Versions, accessed_type, split_offset};
use crate::simplify::{Rewriter, constant_contents};

/// How many exact tests a search may make: if there is an earlier access to reach, and if there is none.
const THOROUGH: u32 = 256;
const CURSORY: u32 = 12;
/// How many accesses to an address are looked at, and how many ways into a block.
const RECENT: usize = 8;

const WITHIN: Flags = Flags::INBOUNDS.union(Flags::NUW);

/// A value that an address held.
#[derive(Clone, Copy)]
struct Sighting {
    value: Value,
    block: Block,
    version: Version,
    /// It was seen with `!invariant.group`, and so holds for every such access through the same pointer.
    invariant: bool,
    previous: u32,
}

pub struct Loads {
    versions: Versions,
    version: Version,
    sightings: Vec<Sighting>,
    latest: FxHashMap<(Value, i64), u32>,
    /// The version that each call that only reads has seen.
    calls: FxHashMap<Inst, Version>,
}

impl Default for Loads {
    fn default() -> Loads {
        let (versions, version) = (Versions::default(), Version::ENTRY);
        Loads { versions, version, sightings: Vec::new(), latest: FxHashMap::default(), calls: FxHashMap::default() }
    }
}

impl Loads {
    pub fn begin(&mut self, graph: Graph, f: &Function) {
        self.versions.begin(graph, f);
        self.sightings.clear();
        self.latest.clear();
        self.latest.shrink_to(f.inst_count() / 2);
        self.calls = FxHashMap::default();
    }

    pub fn enter(&mut self, graph: Graph, block: Block) {
        self.version = self.versions.enter(graph, block);
    }

    pub fn leave(&mut self, block: Block) {
        self.versions.leave(block, self.version);
    }

    #[inline]
    pub fn visit(&mut self, graph: Graph, r: &mut Rewriter, inst: Inst) {
        let (m, data) = (r.m, r.f[inst]);
        let effects = r.f.effects(m, inst);
        if effects.memory.is_empty() && data.op != Op::Call {
            return;
        }
        r.state.facts.learn_from(m, r.f, inst);
        match data.op {
            Op::Load if data.is_plain_access() => {
                let mut next = Some(inst);
                for _ in 0..RECENT {
                    next = next.and_then(|load| self.load(graph, r, load));
                }
            }
            Op::Store if data.is_plain_access() => self.store(graph, r, inst),
            Op::Call if !effects.writes() => self.call(graph, r, inst, effects),
            Op::Intrinsic(Intrinsic::Assume) if self.assume_vtable(r, inst).is_some() => {}
            Op::Intrinsic(Intrinsic::MemCpy) if self.copy_from_origin(graph, r, inst).is_some() => {}
            _ => {
                let classes = self.versions.aliases.classes(m, r.f, inst, effects.memory & Memory::WRITES);
                self.version = self.versions.add(self.version, Cause::Write(inst), classes);
            }
        }
    }

    fn sightings(&self, location: &Location) -> impl Iterator<Item = &Sighting> {
        let latest = self.latest.get(&(location.base, location.offset)).map(|&index| &self.sightings[index as usize]);
        std::iter::successors(latest, |sighting| self.sightings.get(sighting.previous as usize)).take(RECENT)
    }

    fn record(&mut self, location: &Location, value: Value, block: Block, invariant: bool) {
        let previous = self.latest.insert((location.base, location.offset), self.sightings.len() as u32);
        self.sightings.push(Sighting {
            value,
            block,
            version: self.version,
            invariant,
            previous: previous.unwrap_or(u32::MAX),
        });
    }

    /// After a constructor that is out of sight, clang states what the vptr is equal to.
    fn assume_vtable(&mut self, r: &Rewriter, assume: Inst) -> Option<()> {
        let [vptr, table] = r.parts(r.f.arg(assume, 0), Op::ICmp(IntPredicate::Eq))?;
        let load = r.f.defined_by(vptr, Op::Load).filter(|_| table.is_constant() && !r.m.is_undefined(table))?;
        r.f.fact(r.m, load, Fact::InvariantGroup)?;
        let location = self.versions.aliases.location(r.m, r.f, load);
        let version = self.sightings(&location).find(|sighting| sighting.value == vptr)?.version;
        self.record(&location, table, r.f.block_of(assume), true);
        self.sightings.last_mut()?.version = version;
        Some(())
    }

    /// The last sighting that dominates the end of a block, and that has all the bytes of `ty`.
    fn find(&self, r: &Rewriter, location: &Location, ty: Type, block: Block) -> Option<Sighting> {
        let serves = |sighting: &&Sighting| {
            r.dominators.dominates(sighting.block, block) && can_extract(r.m, r.ty(sighting.value), 0, ty)
        };
        self.sightings(location).find(serves).copied()
    }

    /// Returns a new load that has taken this one's place.
    fn load(&mut self, graph: Graph, r: &mut Rewriter, load: Inst) -> Option<Inst> {
        let count = r.f.inst_count();
        let (m, ty, block) = (r.m, r.f[load].ty, r.f.block_of(load));
        let location = self.versions.aliases.location(m, r.f, load);
        let invariant = r.f.fact(m, load, Fact::InvariantGroup).is_some();
        let earlier = self.find(r, &location, ty, block);
        let (until, budget) = earlier.map_or((Version::ENTRY, CURSORY), |earlier| (earlier.version, THOROUGH));
        let last = match earlier {
            Some(earlier) if earlier.invariant && invariant => until,
            _ => self.versions.last_write(graph, r.f, &location, (self.version, until), budget),
        };
        let value = match (earlier, self.versions.cause(last)) {
            (Some(earlier), _) if last == until => Some(part_of(r, load, earlier.value, 0)),
            (_, Cause::Write(write)) => self.left_by(graph, r, load, &location, (write, last)),
            (_, Cause::Join(join)) => self.merge(graph, r, &location, ty, join),
            (_, Cause::Unknown) => {
                let is_local = location.object.inst().is_some_and(|object| r.f.is_static_alloca(m, object));
                (last == Version::ENTRY && is_local && location.classes != 0).then(|| m.undef(ty))
            }
        };
        let mut seen = load.into();
        if let Some(value) = value {
            r.changed = true;
            if lost_type(m, r.f, load, value).is_some() {
                forward(m, r.f, load, value);
            } else {
                r.replace(load, value);
                seen = value;
            }
        }
        self.record(
            &location,
            seen,
            block,
            invariant || (last == until && earlier.is_some_and(|earlier| earlier.invariant)),
        );
        r.f.defined_by(seen, Op::Load).filter(|new| new.index() >= count)
    }

    /// What a write leaves at a location.
    fn left_by(
        &mut self,
        graph: Graph,
        r: &mut Rewriter,
        load: Inst,
        location: &Location,
        (write, version): (Inst, Version),
    ) -> Option<Value> {
        let (m, ty, aliases) = (r.m, r.f[load].ty, &mut self.versions.aliases);
        match r.f[write].op {
            Op::Store if r.f[write].is_plain_access() => {
                let offset = aliases.location(m, r.f, write).offset_of(location)? as u32;
                can_extract(m, accessed_type(m, r.f, write), offset, ty)
                    .then(|| part_of(r, load, r.f.arg(write, 1), offset))
            }
            Op::Intrinsic(Intrinsic::LifetimeStart) => (r.f.arg(write, 0) == location.object).then(|| m.undef(ty)),
            Op::Intrinsic(kind @ (Intrinsic::MemSet | Intrinsic::MemCpy)) if r.f.arg(write, 3) == Value::FALSE => {
                let offset = aliases.transferred(m, r.f, write, 0).offset_of(location)?;
                let from = r.f.arg(write, 1);
                if kind == Intrinsic::MemSet {
                    return (m.is_zero(from) || is_convertible(m, ty))
                        .then(|| r.with_builder(load, |b| repeat_byte(b, from, ty)));
                }
                let (base, start) = split_offset(m, r.f, from);
                if let Some(constant) = constant_contents(m, (base, start.wrapping_add(offset as i64)), ty) {
                    return Some(constant);
                }
                // Reading the original may leave the copy dead.
                self.unchanged_source(graph, r, (write, version), (offset, location.size))?;
                let align = r.f.call_site(m, write).param_align(1).at_offset(offset);
                let value = r.with_builder(load, |b| {
                    let pointer = b.offset(WITHIN, from, offset as i64);
                    b.load(ty, pointer, align)
                });
                Some(value)
            }
            _ => None,
        }
    }

    /// Makes a copy of a copy read the original, so that the one in between may die.
    fn copy_from_origin(&mut self, graph: Graph, r: &mut Rewriter, copy: Inst) -> Option<()> {
        let (m, [to, _, length, volatile]) = (r.m, r.f.first_args(copy));
        let length = r.int(length).filter(|_| volatile == Value::FALSE)?;
        let source = self.versions.aliases.transferred(m, r.f, copy, 1);
        let version = self.versions.last_write(graph, r.f, &source, (self.version, Version::ENTRY), CURSORY);
        let Cause::Write(earlier) = self.versions.cause(version) else { return None };
        let Op::Intrinsic(mut kind @ (Intrinsic::MemCpy | Intrinsic::MemSet)) = r.f[earlier].op else { return None };
        let offset = self.versions.aliases.transferred(m, r.f, earlier, 0).offset_of(&source)?;
        let from = Some(r.f.arg(earlier, 1)).filter(|_| r.f.arg(earlier, 3) == Value::FALSE)?;
        if kind == Intrinsic::MemCpy {
            let original = self.unchanged_source(graph, r, (earlier, version), (offset, length))?;
            let destination = self.versions.aliases.transferred(m, r.f, copy, 0);
            kind = if self.versions.aliases.overlap(m, &destination, &original) { Intrinsic::MemMove } else { kind };
        }
        let [to_align, from_align] =
            [(copy, 0), (earlier, 1)].map(|(inst, index)| r.f.call_site(m, inst).param_align(index));
        let count = r.f.inst_count();
        r.with_builder(copy, |b| {
            let from = if kind == Intrinsic::MemSet { from } else { b.offset(WITHIN, from, offset as i64) };
            transfer(b, kind, (to, to_align), (from, from_align.at_offset(offset)), length);
            Value::NONE
        });
        r.replace(copy, Value::NONE);
        for new in (count..r.f.inst_count()).map(Inst::new) {
            let classes = self.versions.aliases.written_classes(m, r.f, new);
            self.version = self.versions.add(self.version, Cause::Write(new), classes);
        }
        Some(())
    }

    /// Part of what a `memcpy` read, if that is still as it was and the `memcpy` filled a local.
    fn unchanged_source(
        &mut self,
        graph: Graph,
        r: &Rewriter,
        (copy, version): (Inst, Version),
        (offset, size): (u64, u64),
    ) -> Option<Location> {
        let aliases = &mut self.versions.aliases;
        aliases.objects.of(r.m, r.f, r.f.arg(copy, 0)).inst().filter(|&object| r.f.is_static_alloca(r.m, object))?;
        // A collector may update the references in the copy, and not those in plain memory.
        if gc::is_managed(r.m, r.f.id) && !r.m.types.is_non_integral(r.ty(r.f.arg(copy, 1))) {
            return None;
        }
        let mut original = aliases.bytes_at(r.m, r.f, r.f.arg(copy, 1), size);
        original.offset = original.offset.wrapping_add(offset as i64);
        (self.versions.last_write(graph, r.f, &original, (self.version, version), CURSORY) == version)
            .then_some(original)
    }

    /// A phi of what a location holds on each way into a block, if that is known on all.
    fn merge(&mut self, graph: Graph, r: &mut Rewriter, location: &Location, ty: Type, join: Block) -> Option<Value> {
        let predecessors = Some(graph.cfg.predecessors(join)).filter(|predecessors| predecessors.len() <= RECENT)?;
        let home = location.base.inst().filter(|&base| r.f[base].op != Op::Param).map(|base| r.f.block_of(base));
        let phi = r.f.defined_by(location.base, Op::Phi).filter(|_| home == Some(join));
        if phi.is_none() && home.is_some_and(|home| home == join || !r.dominators.dominates(home, join)) {
            return None;
        }
        let (mut blocks, mut values) = (SmallVec::<[Block; 4]>::new(), SmallVec::<[Value; 4]>::new());
        for &predecessor in predecessors {
            if r.dominators.dominates(join, predecessor) {
                return None;
            }
            let Some(exit) = self.versions.exit(predecessor).filter(|_| r.f.successors(predecessor).contains(&join))
            else {
                continue;
            };
            let mut there = *location;
            if let Some(phi) = phi {
                there = self.versions.aliases.moved_to(r.m, r.f, location, r.f.phi_value(phi, predecessor));
                there.offset = there.offset.wrapping_add(location.offset);
            }
            let seen = self.find(r, &there, ty, predecessor).filter(|seen| r.ty(seen.value) == ty)?;
            if self.versions.last_write(graph, r.f, &there, (exit, seen.version), CURSORY) != seen.version {
                return None;
            }
            blocks.push(predecessor);
            values.push(r.f.resolve(seen.value));
        }
        values.iter().for_each(|&value| weaken(r, value));
        Some(r.phi(join, ty, &blocks, &values))
    }

    fn store(&mut self, graph: Graph, r: &mut Rewriter, store: Inst) {
        let (m, value, block) = (r.m, r.f.arg(store, 1), r.f.block_of(store));
        let location = self.versions.aliases.location(m, r.f, store);
        let invariant = r.f.fact(m, store, Fact::InvariantGroup).is_some();
        if let Some(earlier) =
            self.find(r, &location, r.ty(value), block).filter(|earlier| earlier.value == value && !invariant)
        {
            // The store may be what gives the memory its type, so types cannot excuse a write in between.
            if self.versions.last_write(graph, r.f, &location.untyped(), (self.version, earlier.version), CURSORY)
                == earlier.version
            {
                return r.replace(store, Value::NONE);
            }
        }
        self.version = self.versions.add(self.version, Cause::Write(store), location.classes);
        self.record(&location, value, block, invariant);
    }

    /// A call that writes nothing does the same again, whether or not it might have failed to return.
    fn call(&mut self, graph: Graph, r: &mut Rewriter, call: Inst, effects: Effects) {
        let (m, f) = (r.m, &*r.f);
        if effects.control.contains(Control::PINNED)
            || f.call_site(m, call).result_has(Attr::NoAlias)
            || f[call].attachments != Attachments::NONE
        {
            return;
        }
        let (classes, block) = (self.versions.aliases.read_classes(m, f, call), f.block_of(call));
        let serves = |earlier: Inst| {
            let seen = self.calls[&earlier];
            graph.dominators.dominates(f.block_of(earlier), block)
                && self.versions.last_write_to(classes, self.version, seen) == seen
        };
        match r.state.numbering.find(f, call, serves).filter(|&earlier| f[earlier].flags == f[call].flags) {
            Some(earlier) => r.replace(call, if r.f[call].ty == Type::VOID { Value::NONE } else { earlier.into() }),
            None => _ = self.calls.insert(call, self.version),
        }
    }
}

/// Whether a load of `ty` can be had from a value that is `offset` bytes before it.
fn can_extract(m: &Module, whole: Type, offset: u32, ty: Type) -> bool {
    let is_padded = |ty: Type| u64::from(m.types.bits(ty)) != m.types.store_size(ty) * 8;
    (whole == ty && offset == 0)
        || (is_convertible(m, whole)
            && is_convertible(m, ty)
            && !is_padded(whole)
            && u64::from(offset) + m.types.store_size(ty) <= m.types.store_size(whole))
}

fn part_of(r: &mut Rewriter, load: Inst, whole: Value, offset: u32) -> Value {
    let (ty, whole) = (r.f[load].ty, r.f.resolve(whole));
    weaken(r, whole);
    if r.ty(whole) == ty { whole } else { r.with_builder(load, |b| extract(b, whole, offset, ty)) }
}

/// A load that is to stand for another must not be poison where that one would not have been.
fn weaken(r: &mut Rewriter, value: Value) {
    if let Some(load) = r.f.defined_by(value, Op::Load).filter(|&load| r.f.fact(r.m, load, Fact::NoUndef).is_none()) {
        r.f[load].attachments = r.m.filter_attachments(r.f[load].attachments, |entry| {
            !matches!(entry.0, AttachmentKind::Known(Fact::Range | Fact::NonNull | Fact::Align))
        });
    }
}
