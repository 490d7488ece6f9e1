//! The ways in which a run ends early.

use landfall_ir::eval::{Datum, Fault, Pointer};
use landfall_ir::{Diagnostic, Place};

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Reason {
    UndefinedBehaviour,
    /// The program needs something that the interpreter lacks.
    Unsupported,
    /// `abort`, a trap, or an exception that nothing catches.
    Aborted,
    OutOfSteps,
}

/// Its diagnostic is at the instruction that was running, and the last notes are the call stack.
#[derive(Clone, Debug)]
pub struct Stop {
    pub reason: Reason,
    pub diagnostic: Diagnostic,
}

pub(crate) type Result<T> = std::result::Result<T, Box<Stop>>;

impl Stop {
    /// The machine fills in the place.
    #[cold]
    pub(crate) fn new(reason: Reason, message: String) -> Box<Stop> {
        Box::new(Stop { reason, diagnostic: *Diagnostic::new(Place::NOWHERE, message) })
    }

    #[cold]
    pub(crate) fn with_note(mut self: Box<Self>, place: Place, note: impl Into<String>) -> Box<Stop> {
        if place != Place::NOWHERE {
            self.diagnostic.notes.push((place, note.into()));
        }
        self
    }

    pub(crate) fn promised_at(self: Box<Self>, place: Place) -> Box<Stop> {
        self.with_note(place, "the promise is made here")
    }

    /// Notes where the poison in a value comes from, if it has any.
    pub(crate) fn blaming(self: Box<Self>, datum: &Datum) -> Box<Stop> {
        match datum.find_scalar(&|scalar| matches!(scalar, Datum::Poison(_))) {
            Some(Datum::Poison(place)) => self.with_note(*place, "the poison is made here"),
            _ => self,
        }
    }

    pub(crate) fn of_fault(fault: Fault, operation: &str) -> Box<Stop> {
        match fault {
            Fault::Undefined(rule) => undefined!("{rule}"),
            Fault::Unknown => unsupported!("this form of `{operation}`"),
        }
    }
}

macro_rules! undefined {
    ($($rule:tt)*) => {
        $crate::Stop::new($crate::Reason::UndefinedBehaviour, format!("undefined behaviour: {}", format_args!($($rule)*)))
    };
}

macro_rules! unsupported {
    ($($what:tt)*) => {
        $crate::Stop::new(
            $crate::Reason::Unsupported,
            format!("the interpreter does not support {}", format_args!($($what)*)),
        )
    };
}

macro_rules! aborted {
    ($($why:tt)*) => {
        $crate::Stop::new($crate::Reason::Aborted, format!("the program aborted: {}", format_args!($($why)*)))
    };
}

pub(crate) use {aborted, undefined, unsupported};

/// It is undefined behaviour for `what` to hold any poison or `undef`.
#[inline]
pub(crate) fn require_defined(datum: &Datum, what: &str) -> Result<()> {
    if datum.is_known_scalar() {
        return Ok(());
    }
    match datum.find_scalar(&|scalar| !scalar.is_known_scalar()) {
        Some(poison @ Datum::Poison(_)) => Err(undefined!("{what} is poison").blaming(poison)),
        Some(_) => Err(undefined!("{what} depends on `undef` or on uninitialized memory")),
        None => Ok(()),
    }
}

#[inline]
pub(crate) fn require_word(datum: &Datum, what: &str) -> Result<u64> {
    require_defined(datum, what).map(|()| datum.word())
}

#[inline]
pub(crate) fn require_pointer(datum: &Datum, what: &str) -> Result<Pointer> {
    match datum {
        Datum::Pointer(pointer) => Ok(*pointer),
        _ => Err(require_defined(datum, what).err().unwrap_or_else(|| undefined!("{what} is not a pointer"))),
    }
}
