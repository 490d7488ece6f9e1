//! Cuts the source into words, numbers, strings and signs. The last token is empty.

use crate::syntax::Located;
use crate::{Result, fail};

const PAIRS: [&str; 7] = ["->", "==", "!=", "<=", ">=", "&&", "||"];

pub fn tokens(source: &str) -> Result<Vec<Located<&str>>> {
    let is_in_word = |c: char| c.is_ascii_alphanumeric() || c == '_';
    let (mut tokens, mut line) = (Vec::new(), 0);
    for mut rest in source.lines().map(str::trim) {
        line += 1;
        while let Some(first) = rest.chars().next().filter(|_| !rest.starts_with("//")) {
            let length = match first {
                '"' => rest[1..].find('"').map_or_else(|| fail(line, "this string has no end"), |end| Ok(end + 2))?,
                _ if is_in_word(first) => rest.find(|c| !is_in_word(c)).unwrap_or(rest.len()),
                _ if PAIRS.iter().any(|pair| rest.starts_with(pair)) => 2,
                _ => first.len_utf8(),
            };
            tokens.push(Located(line, &rest[..length]));
            rest = rest[length..].trim_start();
        }
    }
    tokens.push(Located(line, ""));
    Ok(tokens)
}
