//! Watching one function as it is optimized. That changes nothing in the result.

use landfall_ir::*;

use crate::Remark;

#[derive(Clone, Copy)]
pub struct Observer<'a> {
    pub function: Global,
    /// It is called on any thread, but on one at a time.
    pub see: &'a (dyn Fn(Sight) + Sync),
}

pub enum Sight<'a> {
    /// A pass may have changed the function, or has remarked on it.
    Passed { pass: &'static str, m: &'a Module, f: &'a Function, remarks: &'a [Remark] },
    /// It has been [renumbered](Function::compact).
    Compacted(&'a Function),
    /// It has no body after this pass.
    Gone { pass: &'static str },
}

impl Observer<'_> {
    pub(crate) fn after_whole(self, pass: &'static str, Program { module: m, functions }: &Program) {
        let f = functions.iter().find(|f| f.id == self.function);
        (self.see)(f.map_or(Sight::Gone { pass }, |f| Sight::Passed { pass, m, f, remarks: &[] }));
    }
}

impl crate::Options<'_> {
    /// Shows something of a function, if it is the one that is watched.
    #[inline]
    pub(crate) fn show(&self, function: Global, sight: Sight) {
        if let Some(observer) = self.observer.filter(|observer| observer.function == function) {
            (observer.see)(sight);
        }
    }
}
