//! A buffer of text, and the small things that go into it: numbers, strings, names and types.

use landfall_ir::*;

use super::survey::Survey;
use crate::read::is_name_byte;

pub struct Writer<'a> {
    pub m: &'a Module,
    pub survey: &'a Survey,
    pub text: Vec<u8>,
}

/// Something that has one spelling.
pub trait Print {
    fn print(self, w: &mut Writer);
}

/// Prints each of its arguments.
macro_rules! put {
    ($w:expr, $($item:expr),+ $(,)?) => {{ $($crate::print::writer::Print::print($item, $w);)+ }};
}
pub(crate) use put;

impl<'a> Writer<'a> {
    pub fn new(m: &'a Module, survey: &'a Survey) -> Writer<'a> {
        Writer { m, survey, text: Vec::new() }
    }

    /// What has been printed since the last time.
    pub fn take_string(&mut self) -> String {
        String::from_utf8_lossy(&std::mem::take(&mut self.text)).into_owned()
    }

    /// Prints items with commas between them.
    pub fn list<T>(&mut self, items: impl IntoIterator<Item = T>, mut print: impl FnMut(&mut Self, T)) {
        for (index, item) in items.into_iter().enumerate() {
            put!(self, (index > 0).then_some(", "));
            print(self, item);
        }
    }

    /// Prints the keywords of an operation's flags, each after a space.
    pub fn flags(&mut self, op: Op, mut flags: Flags) {
        for &(flag, keyword) in crate::flags::keywords(op) {
            if flags.contains(flag) {
                put!(self, " ", keyword);
                flags -= flag;
            }
        }
    }

    /// Prints bytes, with an escape for each that `is_plain` refuses.
    pub fn escaped(&mut self, bytes: &[u8], is_plain: impl Fn(usize, u8) -> bool) {
        let hex = |digit: u8| b"0123456789ABCDEF"[usize::from(digit)];
        for (index, &byte) in bytes.iter().enumerate() {
            if is_plain(index, byte) {
                self.text.push(byte);
            } else {
                self.text.extend([b'\\', hex(byte >> 4), hex(byte & 15)]);
            }
        }
    }
}

impl Print for &[u8] {
    #[inline]
    fn print(self, w: &mut Writer) {
        w.text.extend_from_slice(self);
    }
}

impl Print for &str {
    #[inline]
    fn print(self, w: &mut Writer) {
        self.as_bytes().print(w);
    }
}

impl Print for std::fmt::Arguments<'_> {
    fn print(self, w: &mut Writer) {
        std::io::Write::write_fmt(&mut w.text, self).expect("writing to memory succeeds");
    }
}

impl<T: Print> Print for Option<T> {
    #[inline]
    fn print(self, w: &mut Writer) {
        if let Some(item) = self {
            item.print(w);
        }
    }
}

impl<A: Print, B: Print> Print for (A, B) {
    #[inline]
    fn print(self, w: &mut Writer) {
        put!(w, self.0, self.1);
    }
}

impl Print for u64 {
    fn print(mut self, w: &mut Writer) {
        let start = w.text.len();
        while self > 0 || w.text.len() == start {
            w.text.push(b'0' + (self % 10) as u8);
            self /= 10;
        }
        w.text[start..].reverse();
    }
}

impl Print for u32 {
    fn print(self, w: &mut Writer) {
        u64::from(self).print(w);
    }
}

impl Print for i64 {
    fn print(self, w: &mut Writer) {
        put!(w, (self < 0).then_some("-"), self.unsigned_abs());
    }
}

/// Its bytes, as they are.
impl Print for Name {
    fn print(self, w: &mut Writer) {
        w.text.extend_from_slice(&w.m[self]);
    }
}

pub struct Quoted<'a>(pub &'a [u8]);

impl Print for Quoted<'_> {
    fn print(self, w: &mut Writer) {
        put!(w, "\"");
        w.escaped(self.0, |_, byte| matches!(byte, b' '..=b'~') && byte != b'"' && byte != b'\\');
        put!(w, "\"");
    }
}

/// A name that is quoted only if it must be.
pub struct Spelled<'a>(pub &'a [u8]);

impl Print for Spelled<'_> {
    fn print(self, w: &mut Writer) {
        let is_bare = self.0.first().is_some_and(|first| !first.is_ascii_digit())
            && self.0.iter().all(|&byte| is_name_byte(byte) && byte != b'$');
        if is_bare { self.0.print(w) } else { Quoted(self.0).print(w) }
    }
}

/// Without its sigil.
impl Print for Identifier {
    fn print(self, w: &mut Writer) {
        match self {
            Identifier::Named(name) => Spelled(&w.m[name]).print(w),
            Identifier::Numbered(number) => number.print(w),
        }
    }
}

impl Print for Global {
    fn print(self, w: &mut Writer) {
        put!(w, "@", w.survey.name_of(w.m, self));
    }
}

/// ` addrspace(N)`, unless it is zero.
pub struct AddressSpace(pub u32);

impl Print for AddressSpace {
    fn print(self, w: &mut Writer) {
        if self.0 != 0 {
            put!(w, " addrspace(", self.0, ")");
        }
    }
}

impl Print for Type {
    fn print(self, w: &mut Writer) {
        match (self.kind(), w.m.types.composite(self)) {
            (TypeKind::Pointer(space), _) => put!(w, "ptr", AddressSpace(space)),
            (TypeKind::Int(bits), _) => put!(w, "i", bits),
            (TypeKind::Void, _) => put!(w, "void"),
            (TypeKind::Float(kind), _) => put!(w, kind.keyword()),
            (TypeKind::Vector, _) => {
                put!(w, "<", self.is_scalable().then_some("vscale x "), self.lanes(), " x ", self.scalar(), ">");
            }
            (_, Some(Composite::Struct { name: Some(name), .. })) => put!(w, "%", *name),
            (_, Some(Composite::Struct { fields, packed, .. })) => structure(w, fields, *packed, |w, &ty| put!(w, ty)),
            (_, Some(Composite::Array { element, length })) => put!(w, "[", *length, " x ", *element, "]"),
            (_, Some(Composite::Function(function))) => {
                put!(w, function.result, " (");
                w.list(&function.params, |w, &ty| put!(w, ty));
                put!(w, ellipsis(function), ")");
            }
            (_, Some(Composite::TargetExtension { name, types, ints })) => {
                put!(w, "target(", Quoted(&w.m[*name]));
                types.iter().for_each(|&ty| put!(w, ", ", ty));
                ints.iter().for_each(|&number| put!(w, ", ", number));
                put!(w, ")");
            }
            (_, None) => put!(w, w.m.show(self).as_str()),
        }
    }
}

/// What ends a list of parameters.
pub fn ellipsis(function: &FunctionType) -> Option<&'static str> {
    function.variadic.then_some(if function.params.is_empty() { "..." } else { ", ..." })
}

/// The braces of a structure's type or constant, around its members.
pub fn structure<T>(w: &mut Writer, members: &[T], packed: bool, print: impl FnMut(&mut Writer, &T)) {
    let padding = (!members.is_empty()).then_some(" ");
    put!(w, packed.then_some("<"), "{", padding);
    w.list(members, print);
    put!(w, padding, "}", packed.then_some(">"));
}
