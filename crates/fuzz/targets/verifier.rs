//! Text that is changed by whole words and lines, so that it reaches the verifier. What that accepts is compiled.

#![no_main]

libfuzzer_sys::fuzz_target!(|source: &[u8]| _ = landfall_fuzz::verified(source).map(landfall_fuzz::compile));

libfuzzer_sys::fuzz_mutator!(|data: &mut [u8], size: usize, most: usize, seed: u32| {
    landfall_fuzz::damage::in_place(landfall_fuzz::damage::text, data, size, seed).min(most)
});
