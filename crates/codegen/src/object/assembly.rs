//! Module-level assembly that adds no bytes to a program. Anything else is refused.
//!
//! The C++ library's headers use it to ask for a symbol, and rustc to embed bitcode in sections that linkers discard.

use super::*;

pub fn apply(object: &mut Object) -> Result<()> {
    let (m, mut is_discarded) = (object.m, false);
    for &(text, place) in &m.assembly {
        for line in m[text].split(|&byte| byte == b'\n') {
            let is_separator = |byte: &u8| byte.is_ascii_whitespace() || *byte == b',';
            let mut words = line.split(is_separator).filter(|word| !word.is_empty());
            let is_understood = match words.next().unwrap_or(b"#") {
                [b'#', ..] | b".intel_syntax" | b".att_syntax" => true,
                b".section" => {
                    is_discarded = matches!(words.nth(1), Some(b"\"e\"" | b"\"n\""));
                    is_discarded && !line.contains(&b';')
                }
                b".ascii" if is_discarded => is_one_string(&line.trim_ascii()[b".ascii".len()..]),
                directive @ (b".globl" | b".global" | b".weak" | b".hidden" | b".protected") => {
                    words.all(|name| describe_symbol(object, directive, name))
                }
                _ => false,
            };
            if !is_understood {
                fail!(place, "`module asm` is not supported, but to set the binding or visibility of a symbol");
            }
        }
    }
    Ok(())
}

/// Whether no second statement follows a string.
fn is_one_string(text: &[u8]) -> bool {
    let [b'"', inside @ .., b'"'] = text.trim_ascii() else { return false };
    let mut is_escaped = false;
    inside.iter().all(|&byte| {
        let ends = byte == b'"' && !is_escaped;
        is_escaped = byte == b'\\' && !is_escaped;
        !ends
    })
}

/// Returns whether the name is one.
fn describe_symbol(object: &mut Object, directive: &[u8], name: &[u8]) -> bool {
    let symbol = globals::named(object, object.m.name(name));
    let symbol = &mut object.symbols[symbol];
    symbol.is_listed = true;
    match directive {
        b".hidden" => symbol.visibility = Visibility::Hidden,
        b".protected" => symbol.visibility = Visibility::Protected,
        b".weak" => (symbol.binding, symbol.is_final) = (Binding::Weak, false),
        _ if symbol.binding == Binding::Weak => {}
        _ => symbol.binding = Binding::Global,
    }
    name.iter().all(|&byte| byte.is_ascii_alphanumeric() || b"_.$".contains(&byte))
}
