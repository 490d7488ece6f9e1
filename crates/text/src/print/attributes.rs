//! Attributes and calling conventions.

use landfall_ir::*;

use super::constants::constant;
use super::writer::{Print, Quoted, Writer, put};

/// The attributes of a parameter or a result, each after a space.
impl Print for Attrs {
    #[inline]
    fn print(self, w: &mut Writer) {
        if self != Attrs::EMPTY {
            attributes(w, self, false);
        }
    }
}

/// ` #N`, for the attributes of a function.
pub struct Group(pub Attrs);

impl Print for Group {
    fn print(self, w: &mut Writer) {
        put!(w, w.survey.groups.number(self.0).map(|number| (" #", number)));
    }
}

/// After a space, unless it is C's.
impl Print for CallConv {
    fn print(self, w: &mut Writer) {
        match CallConv::KEYWORDS.iter().find(|known| known.0 == self) {
            Some((CallConv::C, _)) => {}
            Some((_, keyword)) => put!(w, " ", *keyword),
            None => put!(w, " cc", u32::from(self.0)),
        }
    }
}

pub fn groups(w: &mut Writer) {
    for (number, &attrs) in (0u32..).zip(&w.survey.groups.items) {
        put!(w, (number == 0).then_some("\n"), "attributes #", number, " = {");
        attributes(w, attrs, true);
        put!(w, " }\n");
    }
}

pub fn attributes(w: &mut Writer, attrs: Attrs, in_group: bool) {
    let (m, set) = (w.m, &w.m[attrs]);
    for attr in set.bits.iter().filter(|attr| m.other_attr(attrs, attr.keyword()).is_none()) {
        put!(w, " ", attr.keyword(), set.pointee.filter(|_| attr.has_type()).map(|ty| (("(", ty), ")")));
    }
    put!(w, set.align.map(|align| (if in_group { " align=" } else { " align " }, align.bytes())));
    if let Some(captures) = set.captures {
        self::captures(w, captures);
    }
    for (keyword, bytes) in
        [("dereferenceable", set.dereferenceable), ("dereferenceable_or_null", set.dereferenceable_or_null)]
    {
        if bytes > 0 {
            put!(w, " ", keyword, "(", bytes, ")");
        }
    }
    if let Some(memory) = set.memory {
        self::memory(w, memory);
    }
    if let Some((first, end)) = set.range {
        put!(w, " range(", m.constant_type(first), " ");
        // Here even an `i1` is written as a number.
        w.list([first, end], |w, bound| match m.as_signed(bound) {
            Some(number) => put!(w, number),
            None => constant(w, bound),
        });
        put!(w, ")");
    }
    for &(keyword, text) in &set.others {
        if in_group && m[keyword] == *b"alignstack" {
            put!(w, " alignstack=", text);
        } else {
            put!(w, " ", keyword, "(", text, ")");
        }
    }
    for &(key, value) in &set.strings {
        put!(w, " ", Quoted(&m[key]), (!m[value].is_empty()).then_some(("=", Quoted(&m[value]))));
    }
}

fn captures(w: &mut Writer, Captures { result, elsewhere }: Captures) {
    let components = |w: &mut Writer, kept: Components| {
        let larger = |[small, large]: [(Components, &'static str); 2]| {
            [large, small].into_iter().find(|part| kept.contains(part.0)).map(|part| part.1)
        };
        let address = larger([(Components::ADDRESS_IS_NULL, "address_is_null"), (Components::ADDRESS, "address")]);
        let provenance =
            larger([(Components::READ_PROVENANCE, "read_provenance"), (Components::PROVENANCE, "provenance")]);
        w.list([address, provenance, kept.is_empty().then_some("none")].into_iter().flatten(), |w, word| put!(w, word));
    };
    put!(w, " captures(");
    if result == elsewhere || !elsewhere.is_empty() {
        components(w, elsewhere);
    }
    if result != elsewhere {
        put!(w, (!elsewhere.is_empty()).then_some(", "), "ret: ");
        components(w, result);
    }
    put!(w, ")");
}

fn memory(w: &mut Writer, memory: Memory) {
    let access = |location: Memory| match [Memory::READS, Memory::WRITES].map(|way| memory.intersects(location & way)) {
        [false, false] => "none",
        [true, false] => "read",
        [false, true] => "write",
        [true, true] => "readwrite",
    };
    let default = access(Memory::OTHER);
    let first = (default != "none" || memory.is_empty()).then_some((None, default));
    let rest = Memory::KEYWORDS.iter().map(|&(location, keyword)| (Some((keyword, ": ")), access(location)));
    put!(w, " memory(");
    w.list(first.into_iter().chain(rest.filter(|part| part.1 != default)), |w, part| put!(w, part));
    put!(w, ")");
}
