//! Errors and warnings about the input.

/// A byte offset in the source that a module was read from.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Debug)]
pub struct Place(pub u32);

impl Place {
    /// The place of something that has no source.
    pub const NOWHERE: Place = Place(u32::MAX);
}

impl Default for Place {
    fn default() -> Place {
        Place::NOWHERE
    }
}

/// What is wrong, and where.
#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Diagnostic {
    pub place: Place,
    /// The rule that was broken or the construct that is not supported: lower case, with no full stop.
    pub message: String,
    /// Other places that explain it.
    pub notes: Vec<(Place, String)>,
}

/// Boxed, so that success costs one word.
pub type Result<T> = std::result::Result<T, Box<Diagnostic>>;

impl Diagnostic {
    #[cold]
    pub fn new(place: Place, message: impl Into<String>) -> Box<Diagnostic> {
        Box::new(Diagnostic { place, message: message.into(), notes: Vec::new() })
    }

    #[cold]
    pub fn with_note(mut self: Box<Self>, place: Place, note: impl Into<String>) -> Box<Diagnostic> {
        self.notes.push((place, note.into()));
        self
    }
}

/// Returns a [`Diagnostic`] at a place, with a formatted message.
#[macro_export]
macro_rules! fail {
    ($place:expr, $($message:tt)*) => {
        return Err($crate::Diagnostic::new($place, format!($($message)*)))
    };
}
