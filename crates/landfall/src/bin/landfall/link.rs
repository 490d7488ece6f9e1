//! Linking, by the system's compiler driver with the runtime of each module's language, or for Windows by `lld-link`.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use landfall_ir::{Arch, Metadata, Module, Os, Target};

use crate::files::Output;
use crate::report::Failure;

/// What some modules need of the linker.
#[derive(Clone, Copy)]
pub struct Needs {
    pub target: Target,
    cxx_library: bool,
    pub rust_library: bool,
    /// The system's libraries are to use its `malloc` or `operator new`, which only a linker can arrange.
    pub replaces_allocator: bool,
    fixed_address: bool,
}

impl Needs {
    pub fn of(m: &Module) -> Needs {
        let producers = m.find_named_metadata("llvm.ident").into_iter().flat_map(|named| &named.nodes);
        let is_rustc = |item: &Metadata| item.string().is_some_and(|text| m[text].starts_with(b"rustc "));
        let from_rust = producers.flat_map(|&node| m[node].operands()).any(is_rustc);
        let imports = |prefixes: &[&str]| {
            let mut names = m.globals().filter(|(_, data)| !data.is_defined()).map(|(id, _)| m.global_name(id));
            names.any(|name| prefixes.iter().any(|prefix| name.starts_with(prefix.as_bytes())))
        };
        let exports = |name: &str| {
            m.find_global(m.name(name.as_bytes())).is_some_and(|id| m[id].is_defined() && !m[id].linkage.is_local())
        };
        Needs {
            target: m.target,
            // Rust's older mangling looks like that of C++.
            cxx_library: imports(&["__gxx_", "__cxa_"]) || (!from_rust && imports(&["_Z"])),
            rust_library: from_rust && imports(&["_Z", "_R", "rust_"]),
            replaces_allocator: ["malloc", "free", "_Znwm", "_Znam", "_ZdlPv", "_ZdlPvm"].into_iter().any(exports),
            fixed_address: m.target.arch == Arch::I686 && m.int_flag("PIC Level").unwrap_or(0) == 0,
        }
    }

    /// `None` if the targets differ.
    pub fn merge(self, other: Needs) -> Option<Needs> {
        (self.target == other.target).then_some(Needs {
            target: self.target,
            cxx_library: self.cxx_library || other.cxx_library,
            rust_library: self.rust_library || other.rust_library,
            replaces_allocator: self.replaces_allocator || other.replaces_allocator,
            fixed_address: self.fixed_address || other.fixed_address,
        })
    }
}

pub struct Link<'a> {
    pub needs: Needs,
    pub linker: Option<&'a OsStr>,
    pub inputs: Vec<PathBuf>,
    pub arguments: &'a [OsString],
}

impl Link<'_> {
    pub fn write(&self, destination: &Path) -> Result<(), Failure> {
        let output = Output::create(destination)?;
        let mut command = self.command();
        let linker = command.get_program().display().to_string();
        let package = if self.needs.target.os == Os::Windows {
            command.arg([OsStr::new("/out:"), output.scratch().as_ref()].into_iter().collect::<OsString>());
            "lld"
        } else {
            command.arg("-o").arg(output.scratch());
            "a C and C++ compiler"
        };
        let status = command.stdin(Stdio::null()).status().map_err(|error| {
            let hint = format!("install {package}, name one with --linker, or stop at objects with -c");
            Failure::io(format_args!("cannot run the linker `{linker}` ({hint})"), &error)
        })?;
        if !status.success() {
            return Err(Failure::new(format!("the linker `{linker}` failed ({status})")));
        }
        output.finish()
    }

    fn command(&self) -> Command {
        let Needs { target, cxx_library, rust_library, fixed_address, .. } = self.needs;
        let default = match target.os {
            Os::Windows => "lld-link",
            Os::Linux if cxx_library => "c++",
            Os::Linux => "cc",
        };
        let mut command = Command::new(self.linker.unwrap_or(default.as_ref()));
        if target.os == Os::Windows {
            command.arg("/nologo").args(&self.inputs).args(self.arguments);
            return command;
        }
        command.args((target.arch == Arch::I686).then_some("-m32")).args(fixed_address.then_some("-no-pie"));
        command.args(&self.inputs).args(self.arguments);
        let has_std = command.get_args().any(|argument| argument.to_string_lossy().contains("libstd-"));
        if let Some(library) = (rust_library && !has_std).then(|| rust_std(target)).flatten() {
            command.arg(&library).args(["-Xlinker", "-rpath", "-Xlinker"]).args(library.parent());
        }
        command.arg("-lm");
        command
    }
}

/// The standard library of the installed rustc. Without one, a missing symbol is reported later.
pub fn rust_std(target: Target) -> Option<PathBuf> {
    let answer = Command::new("rustc").args(["--print=target-libdir", "--target", target.triple()]).output().ok()?;
    let folder = str::from_utf8(&answer.stdout).ok()?.trim_end();
    let is_std = |name: &str| name.starts_with("libstd-") && name.ends_with(".so");
    Some(std::fs::read_dir(folder).ok()?.flatten().find(|entry| is_std(&entry.file_name().to_string_lossy()))?.path())
}
