//! Random functions go through both allocators under the checker.

use super::check::Original;
use super::*;
use crate::mir::*;
use crate::random::{Generator, seeds};
use crate::{Options, Scratch, compile};

#[test]
fn random_functions_are_allocated_right() {
    let mut scratch = Scratch::default();
    for seed in seeds() {
        let function = Generator::function(seed);
        for optimize in [false, true] {
            let attempt = std::panic::AssertUnwindSafe(|| {
                compile(&mut function.clone(), &Options { optimize, check: true, locate: false }, &mut scratch)
            });
            assert!(std::panic::catch_unwind(attempt).is_ok(), "seed {seed}, optimize: {optimize}");
        }
    }
}

/// The local allocator makes many needless stores, but it reloads nothing that it does not use.
#[test]
fn the_checker_notices_a_lost_reload() {
    let (mut planted, mut noticed) = (0, 0);
    for seed in 0..40 {
        let mut function = Generator::function(seed);
        let allocatable = crate::prepare::prepare(&mut function).allocatable(function.mode());
        let original = Original::record(&function, allocatable);
        allocate(&mut function, None, allocatable, false, &mut Buffers::default());
        assert_eq!(original.check(&function), Ok(()));
        let is_reload = |inst: &&mut Inst| inst.marks == Marks::ADDED && inst.form == Form::Mem;
        if let Some(reload) = function.insts.iter_mut().find(is_reload) {
            *reload = Inst { marks: Marks::ADDED, ..Inst::constant(Size::B32, reload.dst, 12345) };
            planted += 1;
            noticed += usize::from(original.check(&function).is_err());
        }
    }
    // The rest reload a value that is undefined, or that only an unused parameter takes.
    assert!(planted > 20 && noticed * 2 > planted, "{noticed} of {planted}");
}
