//! The three standard streams, and the `printf` family.

use std::io::{Read, Write};

use landfall_ir::Memory as Effects;
use landfall_ir::eval::Pointer;

use super::{Arguments, Reply, format, strings};
use crate::memory::{Memory, Mode};
use crate::stop::{Result, undefined};
use crate::varargs;

pub(super) const NAMES: [&str; 3] = ["stdin", "stdout", "stderr"];
const EOF: i64 = -1;

/// A `FILE *` is a number that no object has for its address.
pub(super) const fn address(stream: usize) -> u64 {
    0x1000 + 0x100 * stream as u64
}

const INPUT: u64 = address(0);
const OUTPUT: u64 = address(1);
const ERROR: u64 = address(2);

pub(super) struct Streams<'e> {
    pub input: &'e mut dyn Read,
    pub output: &'e mut dyn Write,
    pub error: &'e mut dyn Write,
}

impl Streams<'_> {
    /// Replies with `success`, or with `EOF` if the host cannot write.
    fn put(&mut self, memory: &Memory, stream: u64, text: &[u8], success: u64) -> Result<Reply> {
        memory.limits.iter().try_for_each(|limit| limit.check(Effects::INACCESSIBLE | Effects::OTHER, Mode::Write))?;
        let written = match stream {
            OUTPUT => self.output.write_all(text),
            ERROR => self.output.flush().and_then(|()| self.error.write_all(text)),
            _ => return Err(undefined!("output to what is not an open stream")),
        };
        Ok(Reply::int(written.map_or(EOF, |()| success as i64)))
    }

    fn get(&mut self, stream: u64) -> Result<Option<u8>> {
        if stream != INPUT {
            return Err(undefined!("input from what is not an open stream"));
        }
        let mut byte = [0];
        Ok(self.input.read_exact(&mut byte).ok().map(|()| byte[0]))
    }

    pub fn call(&mut self, memory: &mut Memory, name: &str, arguments: Arguments) -> Result<Option<Reply>> {
        let word = |index| arguments.word(index);
        let string = |memory: &mut Memory| strings::read(memory, arguments.pointer(0)?, u64::MAX);
        Ok(Some(match name {
            "printf" | "vprintf" | "fprintf" | "vfprintf" => {
                let has_stream = name.ends_with("fprintf");
                let text = formatted(memory, name, arguments, has_stream.into())?;
                self.put(memory, if has_stream { word(0)? } else { OUTPUT }, &text, text.len() as u64)?
            }
            "sprintf" | "vsprintf" | "snprintf" | "vsnprintf" => {
                let has_room = name.ends_with("nprintf");
                let text = formatted(memory, name, arguments, 1 + usize::from(has_room))?;
                if let Some(room) = if has_room { word(1)? } else { u64::MAX }.checked_sub(1) {
                    strings::write(memory, arguments.pointer(0)?, &text[..room.min(text.len() as u64) as usize])?;
                }
                Reply::int(text.len() as i64)
            }
            "puts" => {
                let line = [string(memory)?, vec![b'\n']].concat();
                self.put(memory, OUTPUT, &line, line.len() as u64)?
            }
            "fputs" => string(memory).and_then(|text| self.put(memory, word(1)?, &text, 1))?,
            "putchar" => self.put(memory, OUTPUT, &[word(0)? as u8], word(0)? & 0xff)?,
            "putc" | "fputc" => self.put(memory, word(1)?, &[word(0)? as u8], word(0)? & 0xff)?,
            "fwrite" => {
                let text = strings::read_until(memory, arguments.pointer(0)?, None, word(1)?.saturating_mul(word(2)?))?;
                self.put(memory, word(3)?, &text, word(2)?)?
            }
            "write" => {
                let text = strings::read_until(memory, arguments.pointer(1)?, None, word(2)?)?;
                self.put(memory, address(word(0)?.min(3) as usize), &text, word(2)?)?
            }
            "fflush" => Reply::int(self.output.flush().map_or(EOF, |()| 0)),
            "setbuf" | "setvbuf" | "ferror" => Reply::int(0),
            "getchar" => Reply::int(self.get(INPUT)?.map_or(EOF, i64::from)),
            "getc" | "fgetc" => Reply::int(self.get(word(0)?)?.map_or(EOF, i64::from)),
            "fgets" => {
                let mut line = Vec::new();
                while (line.len() as i64) < arguments.signed(1)? - 1
                    && line.last() != Some(&b'\n')
                    && let Some(byte) = self.get(word(2)?)?
                {
                    line.push(byte);
                }
                if line.is_empty() {
                    return Ok(Some(Reply::pointer(Pointer::NULL)));
                }
                strings::write(memory, arguments.pointer(0)?, &line)?;
                Reply::pointer(arguments.pointer(0)?)
            }
            _ => return Ok(None),
        }))
    }
}

/// The text of a call of the `printf` family whose format is the argument at `position`.
fn formatted(memory: &mut Memory, name: &str, arguments: Arguments, position: usize) -> Result<Vec<u8>> {
    let pattern = strings::read(memory, arguments.pointer(position)?, u64::MAX)?;
    if name.starts_with('v') {
        let list = arguments.pointer(position + 1)?;
        let cursor = if varargs::is_structure(memory) { varargs::cursor(memory, list)? } else { list };
        return format::format(memory, &pattern, cursor);
    }
    let area = varargs::lay_out(memory, &arguments.0[position + 1..])?;
    let text = format::format(memory, &pattern, area);
    memory.release(area);
    text
}
