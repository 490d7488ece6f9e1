//! The conversions of `printf`, as glibc makes them. A `long double` is printed as the nearest `double`.

use landfall_ir::eval::Pointer;
use landfall_ir::{Os, Type, low_mask, sign_extend};

use super::{math, strings};
use crate::memory::Memory;
use crate::stop::{Result, require_pointer, require_word, unsupported};
use crate::varargs;

const ARGUMENT: &str = "an argument of `printf`";
/// The greatest width or precision.
const MAX_FIELD: usize = 60_000;

pub(super) fn long_bits(memory: &Memory) -> u32 {
    if memory.m.target.os == Os::Windows { 32 } else { 8 * memory.word as u32 }
}

/// All between a `%` and its conversion.
struct Specification<'a> {
    flags: Vec<u8>,
    width: usize,
    precision: Option<usize>,
    length: &'a [u8],
}

/// Takes the bytes that are in `set` from the front of `text`.
fn take<'a>(text: &mut &'a [u8], set: &[u8]) -> &'a [u8] {
    let taken;
    (taken, *text) = text.split_at(text.iter().take_while(|byte| set.contains(byte)).count());
    taken
}

/// `cursor` points to the arguments.
pub(super) fn format(memory: &mut Memory, mut pattern: &[u8], mut cursor: Pointer) -> Result<Vec<u8>> {
    let mut out = Vec::new();
    while let Some(&byte) = pattern.split_off_first() {
        if byte != b'%' {
            out.push(byte);
            continue;
        }
        let mut number = |pattern: &mut &[u8]| match take(pattern, b"*0123456789") {
            b"*" => require_word(&varargs::take(memory, &mut cursor, Type::I32)?, ARGUMENT).map(|word| word as i32),
            digits => {
                Ok(digits.iter().fold(0i32, |sum, digit| sum.saturating_mul(10).saturating_add((digit & 15).into())))
            }
        };
        let mut flags = take(&mut pattern, b"-+ #0'").to_vec();
        let width = number(&mut pattern)?;
        flags.extend((width < 0).then_some(b'-'));
        let precision = if take(&mut pattern, b".").is_empty() { None } else { number(&mut pattern)?.try_into().ok() };
        let width = width.unsigned_abs() as usize;
        if width.max(precision.unwrap_or(0)) > MAX_FIELD {
            return Err(unsupported!("a field of more than {MAX_FIELD} characters in `printf`"));
        }
        let specification = Specification { flags, width, precision, length: take(&mut pattern, b"hlLjztq") };
        let conversion = pattern.split_off_first().copied().unwrap_or(b'%');
        specification.convert(memory, conversion, &mut cursor, &mut out)?;
    }
    Ok(out)
}

impl Specification<'_> {
    fn has(&self, flag: u8) -> bool {
        self.flags.contains(&flag)
    }

    fn sign(&self, is_negative: bool) -> &'static str {
        match () {
            _ if is_negative => "-",
            _ if self.has(b'+') => "+",
            _ if self.has(b' ') => " ",
            _ => "",
        }
    }

    fn pad(&self, out: &mut Vec<u8>, prefix: &str, body: &[u8], takes_zeroes: bool) {
        let room = self.width.saturating_sub(prefix.len() + body.len());
        let (prefix, spaces) = (prefix.as_bytes(), vec![b' '; room]);
        out.extend(match () {
            _ if self.has(b'-') => [prefix, body, &spaces].concat(),
            _ if takes_zeroes && self.has(b'0') => [prefix, &vec![b'0'; room], body].concat(),
            _ => [&spaces, prefix, body].concat(),
        });
    }

    fn convert(&self, memory: &mut Memory, conversion: u8, cursor: &mut Pointer, out: &mut Vec<u8>) -> Result<()> {
        let start = out.len();
        match conversion {
            b'%' => out.push(b'%'),
            b'c' => {
                let character = require_word(&varargs::take(memory, cursor, Type::I32)?, ARGUMENT)?;
                self.pad(out, "", &[character as u8], false);
            }
            b's' => {
                let string = require_pointer(&varargs::take(memory, cursor, Type::PTR)?, ARGUMENT)?;
                self.pad(out, "", &strings::read(memory, string, self.precision.unwrap_or(usize::MAX) as u64)?, false);
            }
            b'p' => match require_word(&varargs::take(memory, cursor, Type::PTR)?, ARGUMENT)? {
                0 => self.pad(out, "", b"(nil)", false),
                address => self.pad(out, "0x", format!("{address:x}").as_bytes(), true),
            },
            b'd' | b'i' | b'u' | b'o' | b'x' | b'X' => {
                let bits = match self.length {
                    b"hh" => 8,
                    b"h" => 16,
                    b"" => 32,
                    b"l" => long_bits(memory),
                    b"z" | b"t" => 8 * memory.word as u32,
                    _ => 64,
                };
                let word = require_word(&varargs::take(memory, cursor, Type::int(bits.max(32)))?, ARGUMENT)?;
                self.integer(conversion.to_ascii_lowercase(), bits, word & low_mask(bits), out);
            }
            b'f' | b'F' | b'e' | b'E' | b'g' | b'G' => {
                let is_long = self.length == b"L" && memory.m.target.os == Os::Linux;
                let ty = if is_long { Type::X86_FP80 } else { Type::DOUBLE };
                let number = varargs::take(memory, cursor, ty)?;
                let number = math::to_host(&memory.m.types, ty, &number)?;
                let body = self.float(conversion.to_ascii_lowercase(), number.abs());
                self.pad(out, self.sign(number.is_sign_negative()), body.as_bytes(), number.is_finite());
            }
            _ => return Err(unsupported!("`%{}` in `printf`", char::from(conversion))),
        }
        if conversion.is_ascii_uppercase() {
            out[start..].make_ascii_uppercase();
        }
        Ok(())
    }

    fn integer(&self, conversion: u8, bits: u32, word: u64, out: &mut Vec<u8>) {
        let signed = sign_extend(word, bits);
        let (prefix, digits) = match conversion {
            b'u' => ("", word.to_string()),
            b'o' => ("", format!("{word:o}")),
            b'x' => (if self.has(b'#') && word != 0 { "0x" } else { "" }, format!("{word:x}")),
            _ => (self.sign(signed < 0), signed.unsigned_abs().to_string()),
        };
        let mut digits = format!("{:0>1$}", digits.trim_start_matches('0'), self.precision.unwrap_or(1));
        if conversion == b'o' && self.has(b'#') && !digits.starts_with('0') {
            digits.insert(0, '0');
        }
        self.pad(out, prefix, digits.as_bytes(), self.precision.is_none());
    }

    fn float(&self, conversion: u8, magnitude: f64) -> String {
        if !magnitude.is_finite() {
            return if magnitude.is_nan() { "nan" } else { "inf" }.into();
        }
        let scientific = |precision: usize| {
            let text = format!("{magnitude:.precision$e}");
            let (digits, exponent) = text.split_once('e').expect("an exponent");
            (digits.to_string(), exponent.parse::<i32>().expect("a number"))
        };
        let precision = self.precision.unwrap_or(6);
        let (mut digits, exponent) = match (conversion, precision.max(1)) {
            (b'f', _) => (format!("{magnitude:.precision$}"), None),
            (b'e', _) => (scientific(precision).0, Some(scientific(precision).1)),
            (_, significant) => match scientific(significant - 1) {
                (digits, exponent) if exponent < -4 || exponent >= significant as i32 => (digits, Some(exponent)),
                (_, exponent) => (format!("{magnitude:.0$}", (significant as i32 - 1 - exponent) as usize), None),
            },
        };
        match (self.has(b'#'), digits.contains('.')) {
            (true, false) => digits.push('.'),
            (false, true) if conversion == b'g' => digits = digits.trim_end_matches('0').trim_end_matches('.').into(),
            _ => {}
        }
        exponent.map_or(digits.clone(), |exponent| format!("{digits}e{exponent:+03}"))
    }
}
