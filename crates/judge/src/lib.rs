//! Finds wrong code in Landfall by machine. It is a tool for developers, and is not published.
//!
//! [`generate`] and [`csmith`] make programs, and a [`campaign`] takes many of them through the [`stages`] of the
//! compiler and runs them [natively](native). When one fails, [`find`] names the guilty pass and [`reduce`] shrinks it.
//! [`rules`] checks the simplifier apart from any program.

pub mod campaign;
pub mod csmith;
pub mod find;
pub mod generate;
pub mod native;
pub mod reduce;
pub mod rules;
pub mod stages;
