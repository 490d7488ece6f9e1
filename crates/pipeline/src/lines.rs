//! From a place to the line that it is on.

use landfall_ir::{Diagnostic, Place};

/// Where each line of a source begins. Bitcode has none.
pub struct Lines<'a> {
    source: &'a [u8],
    /// The end of the file is shown on its last line, not on an empty one after it.
    text: &'a [u8],
    starts: Vec<usize>,
}

impl<'a> Lines<'a> {
    pub fn of(source: &'a [u8]) -> Lines<'a> {
        let text = source.trim_ascii_end();
        let starts = std::iter::once(0).chain(memchr::memchr_iter(b'\n', text).map(|end| end + 1)).collect();
        Lines { source, text, starts }
    }

    /// The number of a place's line, and the parts of that line before and from the place.
    pub fn find(&self, place: Place) -> Option<(usize, &'a [u8], &'a [u8])> {
        let has_lines = place != Place::NOWHERE && !landfall_bitcode::is_bitcode(self.source);
        let offset = has_lines.then_some(self.text.len().min(place.0 as usize))?;
        let number = self.starts.partition_point(|&start| start <= offset);
        let end = self.starts.get(number).map_or(self.text.len(), |next| next - 1);
        Some((number, &self.text[self.starts[number - 1]..offset], &self.text[offset..end]))
    }

    /// A diagnostic's message. For bitcode it names the global, which is the most that can be shown of the place.
    pub fn message(&self, diagnostic: &Diagnostic) -> String {
        match landfall_bitcode::global_at(self.source, diagnostic.place) {
            Some(name) => format!("in `@{name}`: {}", diagnostic.message),
            None => diagnostic.message.clone(),
        }
    }
}
