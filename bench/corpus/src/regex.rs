//! Searches, captures and replaces in a generated log with regex-lite, and provokes syntax errors.

use std::fmt::Write;

use regex_lite::Regex;

fn hash(start: u64, text: &str) -> u64 {
    text.bytes().fold(start, |sum, byte| (sum ^ u64::from(byte)).wrapping_mul(0x100000001b3))
}

fn main() {
    let mut state = 1u64;
    let mut random = |bound: usize| {
        state = state.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (state >> 33) as usize % bound
    };
    let mut log = String::new();
    for _ in 0..6000 {
        let (user, level) = (["ada", "Grace", "édith", "linus_t"][random(4)], ["INFO", "warn", "Error"][random(3)]);
        let (year, month, day) = (1990 + random(40), 1 + random(12), 1 + random(28));
        let (network, host, time) = (random(256), random(256), random(100000));
        writeln!(log, "{year}-{month:02}-{day:02} [{level}] {user}@example.org 10.0.{network}.{host} took {time}ms").unwrap();
    }
    let patterns = [
        r"(?<year>\d{4})-(\d\d)-(\d\d)",
        r"(?i)\[(error|warn)\]\s+(\S+?)@",
        r"\b(?:(25[0-5]|2[0-4]\d|1?\d?\d)\.){3}(\d+)\b",
        r"(?m)^.*é.*?([[:digit:]]{5})ms$",
    ];
    for pattern in patterns {
        let regex = Regex::new(pattern).unwrap();
        let groups = regex.captures_iter(&log).fold(0, |sum, found| found.iter().flatten().fold(sum, |sum, group| hash(sum, group.as_str())));
        println!("{} {groups:016x} {:016x}", regex.split(&log).count(), hash(0, &regex.replace_all(&log, "<$1>")));
    }
    let (mut refused, mut messages) = (0, 0);
    for _ in 0..20000 {
        let pattern: String = (0..1 + random(10)).map(|_| char::from(br"ab()[]{}*+?|\^-,1d"[random(18)])).collect();
        match Regex::new(&pattern) {
            Ok(regex) => messages += u64::from(regex.is_match("ab1-ba")),
            Err(error) => (refused, messages) = (refused + 1, hash(messages, &error.to_string()) >> 1),
        }
    }
    println!("refused {refused} {messages:016x}");
}
