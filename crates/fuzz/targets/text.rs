//! Any bytes as text, with libFuzzer's own changes to them.

#![no_main]

libfuzzer_sys::fuzz_target!(|source: &[u8]| _ = landfall_fuzz::read(source));
