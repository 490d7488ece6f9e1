//! Any bytes as bitcode. Blocks state their lengths, so most changes keep the size of the file.

#![no_main]

libfuzzer_sys::fuzz_target!(|source: &[u8]| {
    if landfall_bitcode::is_bitcode(source) {
        landfall_fuzz::read(source);
    }
});

libfuzzer_sys::fuzz_mutator!(|data: &mut [u8], size: usize, most: usize, seed: u32| {
    if size == 0 || seed.is_multiple_of(4) {
        return libfuzzer_sys::fuzzer_mutate(data, size, most);
    }
    landfall_fuzz::damage::in_place(landfall_fuzz::damage::bitcode, data, size, seed).min(most)
});
