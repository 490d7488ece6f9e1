//! `<string.h>`, `<ctype.h>`, and numbers from strings, in the "C" locale.

use landfall_ir::eval::{Datum, Pointer};
use landfall_ir::{Align, Type};

use super::{Arguments, Reply, store_pointer};
use crate::memory::bytes::Byte;
use crate::memory::{GENEROUS, Kind, Memory, advance};
use crate::stop::Result;

fn byte(memory: &mut Memory, start: Pointer, index: u64) -> Result<u8> {
    memory.load_word(advance(start, index), Type::I8).map(|word| word as u8)
}

/// The bytes before the first `end`, or the first `limit` of them. It reads no further.
pub(super) fn read_until(memory: &mut Memory, start: Pointer, end: Option<u8>, limit: u64) -> Result<Vec<u8>> {
    let bytes = (0..limit).map(|index| byte(memory, start, index));
    bytes.take_while(|byte| !byte.as_ref().is_ok_and(|&byte| Some(byte) == end)).collect()
}

pub(super) fn read(memory: &mut Memory, start: Pointer, limit: u64) -> Result<Vec<u8>> {
    read_until(memory, start, Some(0), limit)
}

/// Writes the text and a zero after it.
pub(super) fn write(memory: &mut Memory, to: Pointer, text: &[u8]) -> Result<()> {
    memory.write(to, &text.iter().chain(&[0]).map(|&byte| Byte::known(byte)).collect::<Vec<_>>(), Align::ONE)
}

pub(super) fn call(memory: &mut Memory, name: &str, arguments: Arguments) -> Result<Option<Reply>> {
    let pointer = |index| arguments.pointer(index);
    let string = |memory: &mut Memory, index| read(memory, pointer(index)?, u64::MAX);
    let found = |position: Option<usize>| {
        pointer(0).map(|start| Reply::pointer(position.map_or(Pointer::NULL, |at| advance(start, at as u64))))
    };
    let limit =
        |index| if name.starts_with("strn") || name.contains("mem") { arguments.word(index) } else { Ok(u64::MAX) };
    Ok(Some(match name {
        "memcpy" => memory.copy_disjoint(pointer(0)?, pointer(1)?, limit(2)?).and(found(Some(0)))?,
        "memmove" => memory.copy(pointer(0)?, pointer(1)?, limit(2)?).and(found(Some(0)))?,
        "memset" => memory.fill(pointer(0)?, Byte::known(arguments.word(1)? as u8), limit(2)?).and(found(Some(0)))?,
        "memcmp" | "bcmp" => compare(memory, pointer(0)?, pointer(1)?, arguments.word(2)?, None)?,
        "strcmp" | "strncmp" | "strcoll" => compare(memory, pointer(0)?, pointer(1)?, limit(2)?, Some(0))?,
        "memchr" => {
            let before = read_until(memory, pointer(0)?, Some(arguments.word(1)? as u8), limit(2)?)?.len();
            found(((before as u64) < limit(2)?).then_some(before))?
        }
        "strlen" | "strnlen" => Reply::int(read(memory, pointer(0)?, limit(1)?)?.len() as i64),
        "strcpy" | "stpcpy" | "strcat" | "strncat" => {
            let start = if name.ends_with("cat") { string(memory, 0)?.len() } else { 0 };
            let text = read(memory, pointer(1)?, limit(2)?)?;
            write(memory, advance(pointer(0)?, start as u64), &text)?;
            found(Some(if name == "stpcpy" { text.len() } else { 0 }))?
        }
        "strncpy" => {
            let length = read(memory, pointer(1)?, limit(2)?)?.len() as u64;
            memory.copy_disjoint(pointer(0)?, pointer(1)?, length)?;
            memory.fill(advance(pointer(0)?, length), Byte::known(0), limit(2)? - length).and(found(Some(0)))?
        }
        "strdup" | "strndup" => {
            let text = [read(memory, pointer(0)?, limit(1)?)?, vec![0]].concat();
            Reply::pointer(memory.allocate_with(Kind::Heap, &text, GENEROUS)?)
        }
        "strchr" | "strrchr" => {
            let (text, wanted) = ([string(memory, 0)?, vec![0]].concat(), arguments.word(1)? as u8);
            let mut positions = (0..text.len()).filter(|&position| text[position] == wanted);
            found(if name == "strchr" { positions.next() } else { positions.next_back() })?
        }
        "strstr" => {
            let (text, part) = (string(memory, 0)?, string(memory, 1)?);
            found((0..=text.len()).find(|&start| text[start..].starts_with(&part)))?
        }
        "strspn" | "strcspn" | "strpbrk" => {
            let (text, set) = (string(memory, 0)?, string(memory, 1)?);
            let end = text.iter().position(|byte| set.contains(byte) != (name == "strspn"));
            if name == "strpbrk" { found(end)? } else { Reply::int(end.unwrap_or(text.len()) as i64) }
        }
        "toupper" | "tolower" => Reply::int(change_case(name == "toupper", arguments.signed(0)?)),
        _ if let Some(class) = CLASSES.iter().find(|class| class.0 == name) => {
            Reply::int(u8::try_from(arguments.signed(0)?).is_ok_and(|byte| class.1(&byte)).into())
        }
        _ => return parse(memory, name.trim_start_matches("__isoc23_"), arguments),
    }))
}

fn compare(memory: &mut Memory, a: Pointer, b: Pointer, limit: u64, end: Option<u8>) -> Result<Reply> {
    for index in 0..limit {
        let (a, b) = (byte(memory, a, index)?, byte(memory, b, index)?);
        if a != b || Some(a) == end {
            return Ok(Reply::int(i64::from(a) - i64::from(b)));
        }
    }
    Ok(Reply::int(0))
}

fn parse(memory: &mut Memory, name: &str, arguments: Arguments) -> Result<Option<Reply>> {
    let bits = if name.ends_with("ll") { 64 } else { super::format::long_bits(memory) };
    let range = match name {
        "atoi" | "atol" | "atoll" | "strtol" | "strtoll" => Some((-1 << (bits - 1), (1 << (bits - 1)) - 1)),
        "strtoul" | "strtoull" => Some((i128::MIN, (1 << bits) - 1)),
        "atof" | "strtod" => None,
        _ => return Ok(None),
    };
    let is_full = name.starts_with("strto");
    let text = read(memory, arguments.pointer(0)?, u64::MAX)?;
    let start = text.iter().take_while(|byte| is_space(byte)).count();
    let (datum, length) = match range {
        Some((least, most)) => {
            let (number, length) = integer(&text[start..], if is_full { arguments.word(2)? as u32 } else { 10 });
            (Datum::Int(number.clamp(least, most) as u64), length)
        }
        None => {
            let prefix = |length: usize| Some((str::from_utf8(&text[start..][..length]).ok()?.parse().ok()?, length));
            let (number, length): (f64, _) =
                (1..=(text.len() - start).min(400)).rev().find_map(prefix).unwrap_or_default();
            (Datum::Float(number.to_bits().into()), length)
        }
    };
    if is_full && arguments.word(1)? != 0 {
        let end = advance(arguments.pointer(0)?, if length == 0 { 0 } else { (start + length) as u64 });
        store_pointer(memory, arguments.pointer(1)?, end)?;
    }
    Ok(Some(Reply::Return(datum)))
}

/// The number at the start of a text, and its length.
fn integer(text: &[u8], base: u32) -> (i128, usize) {
    let mut start = usize::from(matches!(text.first(), Some(b'+' | b'-')));
    let base = match (base, &text[start..]) {
        (0 | 16, [b'0', b'x' | b'X', digit, ..]) if digit.is_ascii_hexdigit() => {
            start += 2;
            16
        }
        (0, [b'0', ..]) => 8,
        (2..=36, _) => base,
        _ => 10,
    };
    let digits: Vec<u32> = text[start..].iter().map_while(|&byte| char::from(byte).to_digit(base)).collect();
    let magnitude =
        digits.iter().fold(0i128, |sum, &digit| sum.saturating_mul(base.into()).saturating_add(digit.into()));
    (
        if text.first() == Some(&b'-') { -magnitude } else { magnitude },
        if digits.is_empty() { 0 } else { start + digits.len() },
    )
}

fn is_space(byte: &u8) -> bool {
    matches!(byte, b' ' | b'\t'..=b'\r')
}

fn change_case(to_upper: bool, character: i64) -> i64 {
    let change = if to_upper { u8::to_ascii_uppercase } else { u8::to_ascii_lowercase };
    u8::try_from(character).map_or(character, |byte| change(&byte).into())
}

type Class = (&'static str, fn(&u8) -> bool);

/// In the order of their bits in glibc's table.
const CLASSES: [Class; 12] = [
    ("isupper", u8::is_ascii_uppercase),
    ("islower", u8::is_ascii_lowercase),
    ("isalpha", u8::is_ascii_alphabetic),
    ("isdigit", u8::is_ascii_digit),
    ("isxdigit", u8::is_ascii_hexdigit),
    ("isspace", is_space),
    ("isprint", |byte| matches!(byte, b' '..=b'~')),
    ("isgraph", u8::is_ascii_graphic),
    ("isblank", |byte| matches!(byte, b' ' | b'\t')),
    ("iscntrl", u8::is_ascii_control),
    ("ispunct", u8::is_ascii_punctuation),
    ("isalnum", u8::is_ascii_alphanumeric),
];

/// The tables that glibc's macros index with a character from -128 to 255. Each is made when it is first asked for.
#[derive(Default)]
pub(super) struct Tables([Option<Pointer>; 3]);

impl Tables {
    pub(super) fn call(&mut self, memory: &mut Memory, name: &str) -> Result<Option<Reply>> {
        let names = ["__ctype_b_loc", "__ctype_toupper_loc", "__ctype_tolower_loc"];
        let Some(which) = names.iter().position(|&other| other == name) else { return Ok(None) };
        if self.0[which].is_none() {
            let entry = |character: i64| match which {
                0 => {
                    let is_in = |bit: &usize| u8::try_from(character).is_ok_and(|byte| CLASSES[*bit].1(&byte));
                    (0..CLASSES.len()).filter(is_in).map(|bit| 1u16 << bit).sum::<u16>().to_be_bytes().to_vec()
                }
                _ => (change_case(which == 1, character) as i32).to_le_bytes().to_vec(),
            };
            let contents: Vec<u8> = (-128..256).flat_map(entry).collect();
            let table = memory.allocate_with(Kind::Constant, &contents, GENEROUS)?;
            let holder = memory.allocate(Kind::Variable, memory.word, GENEROUS)?;
            store_pointer(memory, holder, advance(table, contents.len() as u64 / 3))?;
            memory.object_mut(holder).into_iter().for_each(|object| object.kind = Kind::Constant);
            self.0[which] = Some(holder);
        }
        Ok(self.0[which].map(Reply::pointer))
    }
}
