//! What the stack map will say at each safepoint, in terms of the operands of its `"gc-live"` bundle.

use landfall_ir::analysis::{Lists, Stack, StackKind, Stacks};
use rustc_hash::FxHashMap;

use super::bases::Bases;
use super::frame::{FrameRoots, Holder, is_out_of_reach};
use super::references::MAX_LOCATIONS;
use super::relocate::Cells;
use super::*;

/// What LLVM gives a safepoint that has no `"statepoint-id"`.
const DEFAULT_ID: u64 = 0xabcd_ef00;

pub struct Record {
    pub(super) id: u64,
    /// The convention, flags, the length of the "deopt" state, that state, pairs of a base and a derived pointer, and
    /// then the words that are roots.
    pub(super) entries: Vec<Entry>,
}

/// `object` counts the operands of the bundle that follow the record's number.
#[derive(Clone, Copy)]
pub(super) enum Entry {
    Constant(i64),
    /// The address itself.
    Direct {
        object: u32,
        offset: i32,
    },
    /// What is there.
    Indirect {
        object: u32,
        offset: i32,
        size: u16,
    },
}

/// All that the earlier steps found.
#[derive(Clone, Copy)]
pub struct Roots<'a> {
    pub liveness: &'a Liveness,
    pub cells: &'a Cells,
    pub bases: &'a Bases,
    pub memory: &'a FrameRoots,
}

/// Gives each safepoint its bundle, in place of those that the record has taken over.
pub fn attach(
    references: &References,
    f: &mut Function,
    flow: &Flow,
    safepoints: &Safepoints,
    roots: Roots,
) -> Result<Vec<Record>> {
    let m = references.m;
    let (live, open) = (survivors_by_safepoint(safepoints, roots.liveness), open_areas(m, f, flow, safepoints, roots)?);
    let mut writer =
        Writer { references, roots, copies: FxHashMap::default(), entries: Vec::new(), objects: Vec::new() };
    let mut records = Vec::with_capacity(safepoints.all.len());
    for (number, &call) in safepoints.all.iter().enumerate() {
        let (site, place, live) = (f.call_site(m, call), f.place(call), live.get(number));
        if site.has(Attr::ReturnsTwice) && !live.is_empty() {
            fail!(place, "a reference that is live across a call that returns twice must be in a volatile `alloca`");
        }
        let id = m.string_attr(site.signature.function, "statepoint-id");
        let id = id.and_then(|digits| str::from_utf8(digits).ok()?.parse().ok()).unwrap_or(DEFAULT_ID);
        let [state, listed] = ["deopt", "gc-live"].map(|tag| site.bundle(tag).unwrap_or(0..0));
        let header = [site.signature.conv.0.into(), site.bundle("gc-transition").is_some().into(), state.len() as i64];
        writer.entries.extend(header.map(Entry::Constant));
        state.into_iter().try_for_each(|position| writer.add_state(f, call, position))?;
        live.iter().try_for_each(|&value| writer.add_survivor(f, value))?;
        let areas = open.get(number).into_iter().flatten().filter_map(|opener| roots.memory.areas.get(opener));
        writer.add_memory(roots.memory.lasting.iter().chain(areas.flatten()));
        listed.into_iter().try_for_each(|position| writer.add_listed(f, call, position))?;
        if writer.entries.len() > MAX_LOCATIONS {
            fail!(place, "a stack map cannot list more than {MAX_LOCATIONS} locations at one safepoint");
        }
        set_bundle(m, f, call, number, &std::mem::take(&mut writer.objects));
        records.push(Record { id, entries: std::mem::take(&mut writer.entries) });
    }
    Ok(records)
}

fn survivors_by_safepoint(safepoints: &Safepoints, liveness: &Liveness) -> Lists<Inst> {
    let pairs = liveness.0.iter().flat_map(|survivor| {
        survivor.crossings.iter().cloned().flatten().map(move |number| (number as usize, survivor.value))
    });
    let mut lists = Lists::default();
    lists.reset(safepoints.all.len());
    pairs.clone().for_each(|(number, _)| lists.count(number));
    lists.allocate(Inst::new(0));
    pairs.for_each(|(number, value)| lists.add(number, value));
    lists
}

/// By safepoint: the areas that are open on every path to it. One that it passes belongs to the callee.
fn open_areas(m: &Module, f: &Function, flow: &Flow, safepoints: &Safepoints, roots: Roots) -> Result<Vec<Vec<Inst>>> {
    if roots.memory.areas.is_empty() {
        return Ok(Vec::new());
    }
    let mut stacks = Stacks::default();
    stacks.compute(m, f, &flow.cfg)?;
    let kinds: Vec<_> = stacks.all().map(|(_, kind)| kind).collect();
    let open_at = |&call: &Inst| {
        let (mut stack, mut open): (Stack, _) = (stacks.before(f, call), Vec::new());
        loop {
            stack = match kinds[stack.index()] {
                StackKind::Empty => return open,
                StackKind::Join { shared, .. } => shared,
                StackKind::Area { opener, below } => {
                    open.extend(Some(opener).filter(|&opener| f.area_passed(m, call) != Some(opener)));
                    below
                }
            };
        }
    };
    Ok(safepoints.all.iter().map(open_at).collect())
}

/// Builds one record at a time.
struct Writer<'a> {
    references: &'a References<'a>,
    roots: Roots<'a>,
    /// Where each value of "deopt" state is put that has no cell.
    copies: FxHashMap<Value, Value>,
    entries: Vec<Entry>,
    objects: Vec<Value>,
}

impl Writer<'_> {
    fn word_bytes(&self) -> u16 {
        self.references.m.target.word_bits() as u16 / 8
    }

    fn object(&mut self, pointer: Value) -> u32 {
        if self.objects.last() != Some(&pointer) {
            self.objects.push(pointer);
        }
        self.objects.len() as u32 - 1
    }

    fn add_state(&mut self, f: &mut Function, call: Inst, position: usize) -> Result<()> {
        let (m, value) = (self.references.m, f.arg(call, position));
        let ty = f.ty(m, value);
        let Some(size) = u16::try_from(m.types.store_size(ty)).ok().filter(|_| m.types.is_sized(ty)) else {
            fail!(f.place(call), "\"deopt\" state of type `{}` is not supported", m.show(ty));
        };
        let entry = match (value.inst(), m.as_signed(value)) {
            (_, Some(number)) => Entry::Constant(number),
            _ if ty.is_scalar() && (m.is_zero(value) || m.is_undefined(value)) => Entry::Constant(0),
            (Some(alloca), _) if f.is_static_alloca(m, alloca) => {
                Entry::Direct { object: self.object(value), offset: 0 }
            }
            (Some(inst), _) if let Some(cell) = self.roots.cells[inst] => {
                Entry::Indirect { object: self.object(cell), offset: 0, size }
            }
            _ => {
                let mut builder = Builder::before(m, f, call);
                let copy = *self.copies.entry(value).or_insert_with(|| builder.static_alloca(ty, word_align(m)));
                builder.store(copy, value, word_align(m));
                Entry::Indirect { object: self.object(copy), offset: 0, size }
            }
        };
        self.entries.push(entry);
        Ok(())
    }

    fn add_survivor(&mut self, f: &Function, value: Inst) -> Result<()> {
        let base = self.roots.bases.get(&value).and_then(|base| base.inst()).unwrap_or(value);
        let [base, derived] = [base, value].map(|one| self.roots.cells[one].expect("a base survives with its pointer"));
        self.add_pairs(base, derived, &self.references.offsets(f[value].ty, f.place(value))?);
        Ok(())
    }

    fn add_pairs(&mut self, base: Value, derived: Value, offsets: &[i32]) {
        let (objects, size) = ([self.object(base), self.object(derived)], self.word_bytes());
        for &offset in offsets {
            self.entries.extend(objects.map(|object| Entry::Indirect { object, offset, size }));
        }
    }

    fn add_memory<'h>(&mut self, holders: impl Iterator<Item = &'h Holder> + Clone) {
        for holder in holders.clone() {
            if let Some(shadow) = holder.shadow {
                self.add_pairs(shadow, shadow, &holder.offsets);
                self.add_pairs(shadow, holder.pointer.into(), &holder.offsets);
            } else if let Some(signpost) = holder.signpost {
                let (object, size) = (self.object(signpost), self.word_bytes());
                let pair =
                    |&offset: &i32| [Entry::Indirect { object, offset: 0, size }, Entry::Constant(offset.into())];
                self.entries.extend(holder.offsets.iter().flat_map(pair));
            }
        }
        for holder in holders.filter(|holder| holder.shadow.is_none() && holder.signpost.is_none()) {
            let object = self.object(holder.pointer.into());
            self.entries.extend(holder.offsets.iter().map(|&offset| Entry::Direct { object, offset }));
        }
    }

    /// An alloca that the front end lists is one word that holds a reference, unless its type says where they are.
    fn add_listed(&mut self, f: &Function, call: Inst, position: usize) -> Result<()> {
        let value = f.arg(call, position);
        let Some(alloca) = value.inst().filter(|&inst| f.is_static_alloca(self.references.m, inst)) else {
            fail!(f.place(call), "\"gc-live\" may list only a statepoint's references, and allocas of a fixed size");
        };
        if is_out_of_reach(self.references.m, f, alloca) && !self.references.within(f[alloca].element_type()) {
            fail!(
                f.place(call),
                "on i686 Windows, a listed `alloca` that is aligned beyond 4 bytes needs a type with references"
            );
        } else if !self.references.within(f[alloca].element_type()) {
            let object = self.object(value);
            self.entries.push(Entry::Direct { object, offset: 0 });
        }
        Ok(())
    }
}

fn set_bundle(m: &Module, f: &mut Function, call: Inst, number: usize, objects: &[Value]) {
    let site = f.call_site(m, call);
    let mut signature = SignatureData { bundles: Vec::new(), ..site.signature.clone() };
    let mut operands: Vec<_> = site.args().collect();
    for (tag, positions) in site.bundles() {
        if !matches!(&m[tag], b"deopt" | b"gc-live" | b"gc-transition") {
            signature.bundles.push((tag, positions.len() as u32));
            operands.extend(positions.map(|position| f.arg(call, position)));
        }
    }
    signature.bundles.push((m.name(b"gc-live"), 1 + objects.len() as u32));
    operands.push(m.int(Type::I32, number as u64));
    operands.extend_from_slice(objects);
    operands.extend(f[call].op.is_call().then(|| f.callee(call)));
    // The frame must stay, to be found.
    let data = f[call].with_signature(m.signature(&signature)).with_flags(f[call].flags - Flags::TAIL);
    f.rewrite(call, data, &operands);
}
