//! Small changes to a module, chosen so that many of the results are still read.

use fastrand::Rng;

/// Changes a word or a line, or cuts the text short.
pub fn text(rng: &mut Rng, text: &mut Vec<u8>) {
    const PIECES: &str = "0 1 -1 4294967295 99999999999999999999 i1 i65 i8388608 ptr void label token metadata {} \
        [ ] ( ) { } < > , \" ; * ! % @ # ... undef poison null none zeroinitializer <2 x \0 \\";
    let word = |rng: &mut Rng| {
        let at = rng.usize(..=text.len());
        let is_break = |byte: &u8| b" \n,()[]".contains(byte);
        let start = text[..at].iter().rposition(is_break).map_or(0, |before| before + 1);
        start..text[at..].iter().position(is_break).map_or(text.len(), |length| at + length)
    };
    let line = |at: usize| {
        let start = text[..at].iter().rposition(|&byte| byte == b'\n').map_or(0, |before| before + 1);
        start..text[at..].iter().position(|&byte| byte == b'\n').map_or(text.len(), |length| at + length + 1)
    };
    let (target, other) = (word(rng), word(rng));
    let (range, replacement) = match rng.u8(..16) {
        0 => (target.start..text.len(), Vec::new()),
        1 => (target, Vec::new()),
        2 => (target.start..target.start, vec![rng.u8(..)]),
        3 | 4 => (line(target.start), Vec::new()),
        5 | 6 => (line(target.start), text[line(other.start)].to_vec()),
        7..=9 => (target, rng.choice(PIECES.split(' ').collect::<Vec<_>>()).unwrap_or_default().into()),
        _ => {
            // A word that begins alike is far more likely to get past the reader.
            let alike = (0..64).map(|_| word(rng)).find(|word| text.get(word.start) == text.get(target.start));
            (target, text[alike.unwrap_or(other)].to_vec())
        }
    };
    text.splice(range, replacement);
}

/// Changes a bit or a byte, or cuts the file short. It must not be empty.
pub fn bitcode(rng: &mut Rng, bytes: &mut Vec<u8>) {
    let at = rng.usize(..bytes.len());
    match rng.u8(..16) {
        0 => bytes.truncate(at + 1),
        1 | 2 => bytes[at] = rng.u8(..),
        _ => bytes[at] ^= 1 << rng.u8(..8),
    }
}

/// Damages the first `size` bytes of a buffer, and gives their new number.
pub fn in_place(damage: fn(&mut Rng, &mut Vec<u8>), buffer: &mut [u8], size: usize, seed: u32) -> usize {
    let mut bytes = buffer[..size].to_vec();
    damage(&mut Rng::with_seed(seed.into()), &mut bytes);
    bytes.truncate(buffer.len());
    buffer[..bytes.len()].copy_from_slice(&bytes);
    bytes.len()
}
