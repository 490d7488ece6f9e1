//! The four targets.

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum Arch {
    X86_64,
    I686,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum Os {
    Linux,
    Windows,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct Target {
    pub arch: Arch,
    pub os: Os,
}

impl Target {
    /// The target of a module that names none.
    pub const DEFAULT: Target = Target { arch: Arch::X86_64, os: Os::Linux };

    /// Recognises a triple, whatever its vendor.
    pub fn from_triple(triple: &str) -> Option<Target> {
        let mut parts = triple.split('-');
        let arch = match parts.next()? {
            "x86_64" | "amd64" => Arch::X86_64,
            "i386" | "i486" | "i586" | "i686" => Arch::I686,
            _ => return None,
        };
        let mut parts = parts.skip_while(|part| !matches!(*part, "linux" | "windows" | "win32"));
        let os = match (parts.next()?, parts.next()) {
            ("linux", None | Some("gnu" | "musl")) => Os::Linux,
            ("windows" | "win32", environment) if environment.is_none_or(|name| name.starts_with("msvc")) => {
                Os::Windows
            }
            _ => return None,
        };
        Some(Target { arch, os })
    }

    pub fn triple(self) -> &'static str {
        match (self.arch, self.os) {
            (Arch::X86_64, Os::Linux) => "x86_64-unknown-linux-gnu",
            (Arch::I686, Os::Linux) => "i686-unknown-linux-gnu",
            (Arch::X86_64, Os::Windows) => "x86_64-pc-windows-msvc",
            (Arch::I686, Os::Windows) => "i686-pc-windows-msvc",
        }
    }

    /// The data layout of a module that states none.
    pub fn data_layout(self) -> &'static str {
        match (self.arch, self.os) {
            (Arch::X86_64, Os::Linux) => {
                "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
            }
            (Arch::X86_64, Os::Windows) => {
                "e-m:w-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
            }
            (Arch::I686, Os::Linux) => {
                "e-m:e-p:32:32-p270:32:32-p271:32:32-p272:64:64-i128:128-f64:32:64-f80:32-n8:16:32-S128"
            }
            (Arch::I686, Os::Windows) => {
                "e-m:x-p:32:32-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32-a:0:32-S32"
            }
        }
    }

    /// The width of a general register.
    pub fn word_bits(self) -> u32 {
        if self.arch == Arch::X86_64 { 64 } else { 32 }
    }
}
