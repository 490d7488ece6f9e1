//! The library's one error, which owns all that it shows.

use std::fmt::{self, Write as _};

use landfall_ir::Diagnostic;
use landfall_pipeline::Lines;

/// What the library's functions give.
pub type Result<T> = std::result::Result<T, Error>;

/// Why a module could not be read, built, compiled or loaded. It is displayed with the lines that it is about.
///
/// ```
/// let error = landfall::Module::read("define i32 @f() {\n  ret i64 7\n}").unwrap_err();
/// assert_eq!(error.message(), "this function returns `i32`, not `i64`");
/// assert_eq!(error.position(), Some((2, 3)));
/// assert!(error.to_string().ends_with("2:3: ret i64 7"));
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct Error {
    message: String,
    position: Option<(usize, usize)>,
    /// Lines that follow the message.
    context: String,
}

impl Error {
    /// The rule that was broken, or what is not supported.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// The line and the column, each counted from 1, if the error has a place in a text.
    pub fn position(&self) -> Option<(usize, usize)> {
        self.position
    }

    pub(crate) fn new(message: impl Into<String>) -> Error {
        Error { message: message.into(), position: None, context: String::new() }
    }

    pub(crate) fn at(source: &[u8], diagnostic: &Diagnostic) -> Error {
        let (lines, mut context) = (Lines::of(source), String::new());
        let notes = diagnostic.notes.iter().map(|(place, note)| (*place, Some(note)));
        for (place, note) in [(diagnostic.place, None)].into_iter().chain(notes) {
            note.inspect(|note| _ = write!(context, "\nnote: {note}"));
            if let Some((number, before, after)) = lines.find(place) {
                let line = [before, after].concat();
                _ = write!(context, "\n  {number}:{}: {}", before.len() + 1, String::from_utf8_lossy(&line).trim());
            }
        }
        let position = lines.find(diagnostic.place).map(|(number, before, _)| (number, before.len() + 1));
        Error { message: lines.message(diagnostic), position, context }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}{}", self.message, self.context)
    }
}

/// As it is displayed, since `unwrap` and `main` show this form.
impl fmt::Debug for Error {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, out)
    }
}

impl std::error::Error for Error {}
