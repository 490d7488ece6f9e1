//! Attributes that ask for code which Landfall does not make. Ignoring one would quietly drop a hook that a tool counts
//! on, a defence, or a promise about registers, so each is an error.

use super::*;

/// With the value that asks for nothing.
const STRINGS: &[(&str, &str)] = &[
    ("fentry-call", "false"),
    ("instrument-function-entry", "false"),
    ("instrument-function-entry-inlined", "false"),
    ("instrument-function-exit", "false"),
    ("instrument-function-exit-inlined", "false"),
    ("no_callee_saved_registers", "false"),
    ("no_caller_saved_registers", "false"),
    ("patchable-function-entry", "0"),
    ("patchable-function-prefix", "0"),
    ("split-stack", "false"),
    ("use-soft-float", "false"),
    ("zero-call-used-regs", "skip"),
];
const KEYWORDS: AttrBits = {
    use Attr::*;
    AttrBits::of(&[Naked, PresplitCoroutine, SafeStack, ShadowCallStack, SpeculativeLoadHardening])
};

/// The first thing among a function's attributes that cannot be done.
pub fn unmet<'a>(m: &'a Module, attrs: &AttrSet) -> Option<&'a str> {
    if attrs.bits.intersects(KEYWORDS) {
        return attrs.bits.intersection(KEYWORDS).iter().next().map(Attr::keyword);
    }
    attrs.strings.iter().find_map(|&(key, value)| match &m[key] {
        b"target-features" => m[value].split(|&byte| byte == b',').find_map(|feature| match feature {
            b"-sse2" if m.target.arch == Arch::X86_64 => Some("-sse2"),
            b"+soft-float" => Some("+soft-float"),
            b"+retpoline-indirect-calls" => Some("+retpoline-indirect-calls"),
            _ => None,
        }),
        key => {
            let &(name, nothing) = STRINGS.iter().find(|entry| entry.0.as_bytes() == key)?;
            (m[value] != *nothing.as_bytes()).then_some(name)
        }
    })
}
