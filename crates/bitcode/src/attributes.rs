//! Attributes. A group is the set at one position; a list gathers the groups of a function or a call.

use landfall_ir::*;
use rustc_hash::FxHashMap;

use crate::fields::Fields;
use crate::stream::{BlockInfo, Span};
use crate::types::TypeTable;

/// The keyword of each attribute, in the order of their codes, from one.
const KEYWORDS: &str = "align alwaysinline byval inlinehint inreg minsize naked nest noalias nobuiltin \
    nocapture noduplicate noimplicitfloat noinline nonlazybind noredzone noreturn nounwind optsize readnone \
    readonly returned returns_twice signext alignstack ssp sspreq sspstrong sret sanitize_address \
    sanitize_thread sanitize_memory uwtable zeroext builtin cold optnone inalloca nonnull jumptable \
    dereferenceable dereferenceable_or_null convergent safestack argmemonly swiftself swifterror norecurse \
    inaccessiblememonly inaccessiblemem_or_argmemonly \
    allocsize writeonly speculatable strictfp sanitize_hwaddress nocf_check optforfuzzing shadowcallstack \
    speculative_load_hardening immarg \
    willreturn nofree nosync sanitize_memtag preallocated nomerge null_pointer_is_valid noundef byref mustprogress \
    nocallback hot noprofile vscale_range swiftasync nosanitize_coverage elementtype \
    disable_sanitizer_instrumentation nosanitize_bounds allocalign \
    allocptr allockind presplitcoroutine fn_ret_thunk_extern skipprofile memory nofpclass optdebug writable \
    coro_only_destroy_when_complete \
    dead_on_unwind range sanitize_numerical_stability initializes hybrid_patchable sanitize_realtime \
    sanitize_realtime_blocking coro_elide_safe noext nodivergencesource \
    sanitize_type captures dead_on_return sanitize_alloc_token nocreateundeforpoison";

const FUNCTION_POSITION: u64 = u32::MAX as u64;

#[derive(Default)]
pub struct AttributeList {
    function: Attrs,
    result: Attrs,
    /// With their positions, from zero.
    params: Vec<(u64, Attrs)>,
}

impl AttributeList {
    pub fn function(&self) -> Attrs {
        self.function
    }
}

/// The signature of a function or a call that has `count` arguments.
pub fn signature(list: Option<&AttributeList>, ty: Type, conv: CallConv, count: usize) -> SignatureData {
    let mut signature = SignatureData { conv, ..SignatureData::new(ty) };
    let Some(list) = list else { return signature };
    for &(position, attrs) in list.params.iter().filter(|param| param.0 < count as u64) {
        signature.params.resize(signature.params.len().max(position as usize + 1), Attrs::EMPTY);
        signature.params[position as usize] = attrs;
    }
    SignatureData { function: list.function, result: list.result, ..signature }
}

/// By id: the position, and the set.
pub type Groups = FxHashMap<u64, (u64, Attrs)>;

pub fn read_groups(m: &Module, types: &TypeTable, span: Span, info: &BlockInfo, groups: &mut Groups) -> Result<()> {
    let keywords: Vec<&str> = KEYWORDS.split(' ').collect();
    span.records(info, |_, mut fields| {
        let (id, position, mut set) = (fields.number()?, fields.number()?, AttrSet::default());
        while !fields.is_empty() {
            let form = fields.number()?;
            if matches!(form, 3 | 4) {
                let key = terminated_string(m, &mut fields)?;
                set.strings.push((key, if form == 4 { terminated_string(m, &mut fields)? } else { m.name(b"") }));
                continue;
            }
            let keyword = fields.optional_index(&keywords, "attribute")?.copied().unwrap_or_default();
            let attr = Attr::from_keyword(keyword.as_bytes());
            match (form, keyword) {
                (0, "nocapture") => set.captures = Some(Captures::NONE),
                (0, _)
                    if position == FUNCTION_POSITION
                        && let Some(memory) = upgrade::memory_attribute(keyword.as_bytes()) =>
                {
                    set.memory = Some(set.memory.unwrap_or(Memory::all()) & memory);
                }
                (0, _) if let Some(attr) = attr.filter(|attr| !attr.has_type()) => set.bits = set.bits.with(attr),
                (1, _) => numeric(m, &mut set, keyword, &mut fields)?,
                (6, _) if let Some(attr) = attr.filter(|attr| attr.has_type() && set.pointee.is_none()) => {
                    (set.bits, set.pointee) = (set.bits.with(attr), Some(types.any(&mut fields)?));
                }
                (7, "range") => set.range = Some(fields.narrow().and_then(|bits| range(m, bits, &mut fields))?),
                (8, "initializes") => set.others.push((m.name(b"initializes"), ranges(m, &mut fields)?)),
                _ => return Err(malformed(&fields, keyword)),
            }
        }
        groups.insert(id, (position, m.sorted_attrs(set)));
        Ok(())
    })
}

pub fn read_lists(groups: &Groups, span: Span, info: &BlockInfo, lists: &mut Vec<AttributeList>) -> Result<()> {
    span.records(info, |_, fields| {
        let mut list = AttributeList::default();
        for id in fields.rest() {
            match *groups.get(id).ok_or_else(|| fields.corrupt(format_args!("there is no attribute group {id}")))? {
                (FUNCTION_POSITION, attrs) => list.function = attrs,
                (0, attrs) => list.result = attrs,
                (position, attrs) => list.params.push((position - 1, attrs)),
            }
        }
        lists.push(list);
        Ok(())
    })
}

#[cold]
fn malformed(fields: &Fields, keyword: &str) -> Box<Diagnostic> {
    fields.corrupt(format_args!("the attribute `{keyword}` is malformed"))
}

fn terminated_string(m: &Module, fields: &mut Fields) -> Result<Name> {
    let length = fields.rest().iter().take_while(|&&character| character != 0).count();
    let text = fields.take(length as u64)?.bytes();
    fields.number().map(|_| m.name(&text))
}

fn numeric(m: &Module, set: &mut AttrSet, keyword: &str, fields: &mut Fields) -> Result<()> {
    const ALLOCATION_KINDS: [&str; 6] = ["alloc", "realloc", "free", "uninitialized", "zeroed", "aligned"];
    let number = fields.number()?;
    let (high, low) = (number >> 32, number as u32);
    let mut text = None;
    match keyword {
        "align" => set.align = Some(Align::new(number).ok_or_else(|| malformed(fields, keyword))?),
        "dereferenceable" => set.dereferenceable = number,
        "dereferenceable_or_null" => set.dereferenceable_or_null = number,
        "memory" => set.memory = Some(memory(number)),
        "captures" => {
            let [elsewhere, result] = [number >> 4, number].map(|bits| Components::from_bits_retain(bits as u8 & 15));
            set.captures = Some(Captures { result, elsewhere });
        }
        "uwtable" => {
            set.bits = set.bits.with(Attr::UwTable);
            text = (number == 1).then(|| "sync".into());
        }
        "alignstack" | "nofpclass" => text = Some(number.to_string()),
        "allocsize" if low == u32::MAX => text = Some(high.to_string()),
        "allocsize" | "vscale_range" => text = Some(format!("{high},{low}")),
        "allockind" => {
            let kinds = (0..).zip(ALLOCATION_KINDS).filter(|(bit, _)| number >> bit & 1 != 0).map(|(_, kind)| kind);
            text = Some(format!("\"{}\"", kinds.collect::<Vec<_>>().join(",")));
        }
        _ => return Err(malformed(fields, keyword)),
    }
    set.others.extend(text.map(|text| (m.name(keyword.as_bytes()), m.name(text.as_bytes()))));
    Ok(())
}

/// The top byte is a version. The first had three locations, and its last stood for all that were added later.
fn memory(number: u64) -> Memory {
    let stated = Memory::from_bits_truncate(number as u16);
    if number >> 56 > 0 {
        return stated;
    }
    let named = Memory::ARGUMENTS | Memory::INACCESSIBLE;
    let rest = Memory::from_bits_truncate((number >> 4 & 3) as u16 * Memory::READS.bits());
    (stated & named) | (rest - named)
}

/// The bounds of a range of integers that have `bits` bits.
pub fn range(m: &Module, bits: u32, fields: &mut Fields) -> Result<(Value, Value)> {
    match bits {
        1..=64 => {
            Ok((m.signed_int(Type::int(bits), fields.signed()?), m.signed_int(Type::int(bits), fields.signed()?)))
        }
        65..=Type::MAX_INT_BITS => {
            let lengths = fields.number()?;
            let mut bound = |words| fields.take(words).map(|words| m.big_int(Type::int(bits), &words.wide()));
            Ok((bound(lengths & u64::from(u32::MAX))?, bound(lengths >> 32)?))
        }
        _ => Err(malformed(fields, "range")),
    }
}

fn ranges(m: &Module, fields: &mut Fields) -> Result<Name> {
    let (count, _bits) = (fields.number()?, fields.number()?);
    let ranges = (0..count).map(|_| Ok(format!("({}, {})", fields.signed()?, fields.signed()?)));
    Ok(m.name(ranges.collect::<Result<Vec<_>>>()?.join(", ").as_bytes()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_plain_attribute_has_a_code() {
        for attr in Attr::ALL {
            assert_eq!(KEYWORDS.split(' ').filter(|&keyword| keyword == attr.keyword()).count(), 1, "{attr:?}");
        }
    }
}
