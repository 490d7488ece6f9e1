//! The passes on loops, and what they share.
//!
//! Each pass takes all the loops of a function in one batch, on the analyses as they were when it began, so that its
//! cost is linear however many loops there are. A loop that lacks a preheader is left alone: [`form`] makes them.

mod copy;
mod counter;
pub mod dead;
pub mod form;
pub mod idiom;
pub mod induction;
pub mod late_steps;
pub mod licm;
mod nest;
mod order;
pub mod rotate;
pub mod strength;
pub mod unroll;
pub mod unroll_partly;
pub mod unswitch;
mod widen;
