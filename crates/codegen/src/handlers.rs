//! The table that tells a personality routine what each call does with an exception, in the Itanium ABI's format.
//!
//! After a header come the call sites, each with its landing pad and its first action. An action is a filter and a
//! link to the next. A positive filter counts back through the types that are caught; a negative one is an offset
//! into the lists of types that are allowed; zero is a cleanup.

use landfall_ir::*;
use landfall_x86::unwind::write_uleb128;
use landfall_x86::{CallId, Compiled};
use rustc_hash::FxHashMap;

pub const OMITTED: u8 = 0xff;
const ULEB128: u8 = 0x01;
/// A signed 32-bit distance from the field.
pub const RELATIVE: u8 = 0x1b;
/// Such a distance to a pointer, which needs no relocation in read-only memory.
pub const INDIRECT: u8 = 0x80 | RELATIVE;

/// What a function's landing pads catch.
#[derive(Default)]
pub struct Handlers {
    /// Each type's id is one more than its position. Null catches everything.
    types: Vec<Value>,
    type_ids: FxHashMap<Value, u32>,
    allowed_lists: Vec<u8>,
    actions: Vec<u8>,
    /// By filter and next action: one more than the action's offset.
    known_actions: FxHashMap<(i32, u32), u32>,
    first_actions: FxHashMap<Block, u32>,
    /// Each call that has a landing pad, in order of id, with its first action.
    calls: Vec<(CallId, u32)>,
}

/// An encoded table.
pub struct ExceptionTable {
    pub personality: Value,
    pub bytes: Vec<u8>,
    /// The offsets of the fields that must point, indirectly, to these constants.
    pub types: Vec<(u32, Value)>,
}

impl Handlers {
    /// The selector's value for an exception that is caught as this type.
    pub fn type_id(&mut self, ty: Value) -> u32 {
        *self.type_ids.entry(ty).or_insert_with(|| {
            self.types.push(ty);
            self.types.len() as u32
        })
    }

    /// Notes that a call unwinds to a block that begins with a `landingpad`.
    pub fn add_call(
        &mut self,
        m: &Module,
        f: &Function,
        call: CallId,
        pad: Block,
    ) -> std::result::Result<(), &'static str> {
        let action = match self.first_actions.get(&pad) {
            Some(&action) => action,
            None => self.add_pad(m, f, pad).ok_or("this `filter` clause is not supported")?,
        };
        self.calls.push((call, action));
        Ok(())
    }

    fn add_pad(&mut self, m: &Module, f: &Function, block: Block) -> Option<u32> {
        let pad = f.first_after_phis(block);
        let ends_with_cleanup = f[pad].flags.contains(Flags::CLEANUP) && f[pad].operand_count() > 0;
        let mut action = if ends_with_cleanup { self.action(0, 0) } else { 0 };
        for clause in f.args(pad).rev() {
            let is_filter = m.constant_type(clause).kind() == TypeKind::Array;
            let filter = if is_filter { self.allowed_list(m, clause)? } else { self.type_id(clause) as i32 };
            action = self.action(filter, action);
        }
        self.first_actions.insert(block, action);
        Some(action)
    }

    fn allowed_list(&mut self, m: &Module, list: Value) -> Option<i32> {
        let filter = -1 - self.allowed_lists.len() as i32;
        for index in 0..u16::try_from(m.types.member_count(m.constant_type(list))).ok()? {
            let id = self.type_id(m.member(list, index.into())?);
            write_uleb128(&mut self.allowed_lists, id.into());
        }
        self.allowed_lists.push(0);
        Some(filter)
    }

    fn action(&mut self, filter: i32, next: u32) -> u32 {
        *self.known_actions.entry((filter, next)).or_insert_with(|| {
            let action = self.actions.len() as u32 + 1;
            write_sleb128(&mut self.actions, filter.into());
            let link = if next == 0 { 0 } else { i64::from(next - 1) - self.actions.len() as i64 };
            write_sleb128(&mut self.actions, link);
            action
        })
    }

    /// `None` if no call has a landing pad: exceptions then pass through without a personality.
    pub fn encode(&self, personality: Option<Value>, code: &Compiled) -> Option<ExceptionTable> {
        let personality = personality.filter(|_| !self.calls.is_empty())?;
        let sites = self.call_sites(code);
        let mut body = vec![ULEB128];
        write_uleb128(&mut body, sites.len() as u64);
        body.extend(sites.iter().chain(&self.actions));
        let has_types = !self.types.is_empty() || !self.allowed_lists.is_empty();
        let mut bytes = vec![OMITTED, if has_types { INDIRECT } else { OMITTED }];
        if has_types {
            write_uleb128(&mut bytes, (body.len() + 4 * self.types.len()) as u64);
        }
        bytes.extend(body);
        let types = self.types.iter().rev().zip((bytes.len() as u32..).step_by(4));
        let types = types.map(|(&ty, offset)| (offset, ty)).filter(|entry| entry.1 != Value::NULL).collect();
        bytes.resize(bytes.len() + 4 * self.types.len(), 0);
        bytes.extend(&self.allowed_lists);
        Some(ExceptionTable { personality, bytes, types })
    }

    /// Every call is listed, since one that is missing may not unwind at all. Neighbours that agree share an entry.
    fn call_sites(&self, code: &Compiled) -> Vec<u8> {
        let handling = |site: &landfall_x86::CallSite| {
            let position = self.calls.binary_search_by_key(&site.call, |call| call.0);
            (site.landing.unwrap_or(0), position.map_or(0, |position| self.calls[position].1))
        };
        let mut bytes = Vec::new();
        for run in code.call_sites.chunk_by(|a, b| a.landing == b.landing && handling(a) == handling(b)) {
            let (start, (landing, action)) = (run[0].start, handling(&run[0]));
            for field in [start, run[run.len() - 1].end - start, landing, action] {
                write_uleb128(&mut bytes, field.into());
            }
        }
        bytes
    }
}

pub fn write_sleb128(out: &mut Vec<u8>, mut value: i64) {
    while !(-0x40..0x40).contains(&value) {
        out.push(value as u8 | 0x80);
        value >>= 7;
    }
    out.push(value as u8 & 0x7f);
}
