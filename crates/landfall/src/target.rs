//! The targets, as the library's users name them.

use landfall_ir::{self as ir, Arch, Os};

/// What a module is compiled for.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
#[non_exhaustive]
pub enum Target {
    /// `x86_64-unknown-linux-gnu`, the one whose modules can be [loaded](crate::Loader).
    X86_64Linux,
    /// `i686-unknown-linux-gnu`
    I686Linux,
    /// `x86_64-pc-windows-msvc`
    X86_64Windows,
    /// `i686-pc-windows-msvc`
    I686Windows,
}

impl Target {
    /// The target's name in LLVM.
    pub fn triple(self) -> &'static str {
        self.inner().triple()
    }

    pub(crate) fn inner(self) -> ir::Target {
        let (arch, os) = match self {
            Target::X86_64Linux => (Arch::X86_64, Os::Linux),
            Target::I686Linux => (Arch::I686, Os::Linux),
            Target::X86_64Windows => (Arch::X86_64, Os::Windows),
            Target::I686Windows => (Arch::I686, Os::Windows),
        };
        ir::Target { arch, os }
    }

    pub(crate) fn of(inner: ir::Target) -> Target {
        match (inner.arch, inner.os) {
            (Arch::X86_64, Os::Linux) => Target::X86_64Linux,
            (Arch::I686, Os::Linux) => Target::I686Linux,
            (Arch::X86_64, Os::Windows) => Target::X86_64Windows,
            (Arch::I686, Os::Windows) => Target::I686Windows,
        }
    }
}
