#!/usr/bin/env python3
"""Make the programs of corpus/programs.toml into modules that no pass of LLVM's has been over.

Each becomes three files under target/corpus/TRIPLE: NAME.ll, the whole program; NAME.link, its arguments for the
linker; and NAME.expected, what it prints when LLVM compiles it. They are made again when a source changes.
"""

import argparse
import functools
import json
import shutil
import subprocess
import sys
import tempfile
import tomllib
from dataclasses import dataclass, field
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
CORPUS = ROOT / "bench" / "corpus"
TARGETS = {"x86_64": "x86_64-unknown-linux-gnu", "i686": "i686-unknown-linux-gnu"}


@dataclass
class Program:
    name: str
    driver: str
    crate: str = ""
    root: str = ""
    files: list[str] = field(default_factory=list)
    apt: list[str] = field(default_factory=list)
    flags: list[str] = field(default_factory=list)
    link: list[str] = field(default_factory=list)
    is_kernel: bool = False
    is_collected: bool = False

    @property
    def is_rust(self) -> bool:
        return self.driver.endswith(".rs")

    @property
    def needs_x86_64(self) -> bool:
        return self.is_rust or self.is_collected


PROGRAMS = {name: Program(name, **keys) for name, keys in tomllib.loads((CORPUS / "programs.toml").read_text()).items()}


def run(*command: str | Path, folder: Path | None = None) -> str:
    """What a command prints. If it fails, so do we."""
    done = subprocess.run(command, cwd=folder, stdout=subprocess.PIPE, text=True, check=False)
    if done.returncode:
        sys.exit(f"status {done.returncode} from: {' '.join(map(str, command))}")
    return done.stdout


@functools.cache
def crate_folders() -> dict[str, Path]:
    """Download the crates that Cargo.toml pins."""
    with tempfile.TemporaryDirectory() as scratch:  # It gets the lock file.
        shutil.copy(CORPUS / "Cargo.toml", scratch)
        packages = json.loads(run("cargo", "metadata", "--quiet", "--format-version=1", folder=Path(scratch)))
    return {package["name"]: Path(package["manifest_path"]).parent for package in packages["packages"]}


def emit_with_clang(program: Program, triple: str, scratch: Path) -> list[str]:
    sources = [Path("src", program.driver)]
    for pattern in program.files:
        sources += sorted(path.relative_to(scratch) for path in (scratch / "lib").glob(pattern))
    flags = [f"--target={triple}", "-O2", "-Xclang", "-disable-llvm-passes", "-w", "-DNDEBUG", "-msse2", "-Ilib"]
    units = [f"{number}.bc" for number in range(len(sources))]
    for source, unit in zip(sources, units, strict=True):
        run("clang-22", *flags, *program.flags, "-c", "-emit-llvm", source, "-o", unit, folder=scratch)
    return units


def emit_with_rustc(program: Program, triple: str, scratch: Path) -> list[str]:
    rustc = ["rustc", f"--target={triple}", "--edition=2021", "-O", "-Cno-prepopulate-passes", "-Ccodegen-units=1"]
    units, dependencies = ["main.ll"], []
    if crate := program.crate.replace("-", "_"):
        library = [
            f"--crate-name={crate}",
            "--crate-type=rlib",
            "--cap-lints=allow",
            "-Cembed-bitcode=no",
            *program.flags,
        ]
        run(*rustc, *library, "--emit=llvm-ir,link", "lib/lib.rs", folder=scratch)
        units.append(f"{crate}.ll")
        dependencies.append(f"--extern={crate}=lib{crate}.rlib")
    run(*rustc, *dependencies, "-Cprefer-dynamic", "--emit=llvm-ir=main.ll", f"src/{program.driver}", folder=scratch)
    return units


def link_arguments(program: Program, triple: str) -> list[str]:
    width = ["-m32"] if triple == TARGETS["i686"] else []
    if program.is_collected:
        # LLVM's stack maps are read-only, and hold absolute addresses.
        return ["-no-pie", "-O2", str(ROOT / "crates" / "gc" / "runtime" / "runtime.c")]
    if not program.is_rust:
        return width + program.link
    folder = Path(run("rustc", f"--target={triple}", "--print=target-libdir").strip())
    return [*width, str(next(folder.glob("libstd-*.so"))), f"-Wl,-rpath,{folder}", "-lm"]


def statepoint_commands(module: Path, level: str, output: Path) -> list[list[str | Path]]:
    """LLVM's way to an object for a module with GC references. Clang would not rewrite them."""
    rewritten = output.with_suffix(".bc")
    return [
        ["opt-22", f"-passes=default<{level[1:]}>,rewrite-statepoints-for-gc", module, "-o", rewritten],
        ["llc-22", level, "-relocation-model=pic", "-filetype=obj", rewritten, "-o", output],
    ]


def make(program: Program, triple: str) -> Path:
    """The path of a program's module."""
    module = ROOT / "target" / "corpus" / triple / f"{program.name}.ll"
    expected = module.with_suffix(".expected")
    changed = max(path.stat().st_mtime for path in [Path(__file__), *CORPUS.rglob("*")])
    if expected.exists() and expected.stat().st_mtime > changed:
        return module
    print(f"making {module.relative_to(ROOT)}", file=sys.stderr)
    run(ROOT / "scripts" / "setup", *program.apt)
    module.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as name:
        # Paths are relative to the scratch folder, so that the module is the same on every machine.
        scratch = Path(name)
        (scratch / "src").symlink_to(CORPUS / "src")
        if program.crate:
            (scratch / "lib").symlink_to(crate_folders()[program.crate] / program.root)
        if program.is_collected:
            shutil.copy(CORPUS / "src" / program.driver, module)
            witness = scratch / "witness.o"
            for command in statepoint_commands(module, "-O0", witness):
                run(*command)
        else:
            units = (emit_with_rustc if program.is_rust else emit_with_clang)(program, triple, scratch)
            run("llvm-link-22", "-S", *units, "-o", module, folder=scratch)
            witness = module
        link = link_arguments(program, triple)
        module.with_suffix(".link").write_text("\n".join(link) + "\n")
        run("clang-22", f"--target={triple}", "-O0", "-w", witness, *link, "-o", scratch / "witness")
        expected.write_text(run(scratch / "witness"))
    return module


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("names", metavar="NAME", nargs="*", help=f"any of {', '.join(PROGRAMS)} (default: all)")
    parser.add_argument("--target", choices=TARGETS, default="x86_64", help="a few programs are only for x86_64")


def modules(arguments: argparse.Namespace) -> list[Path]:
    """Make the modules that the command line chooses."""
    if unknown := set(arguments.names) - set(PROGRAMS):
        sys.exit(f"there is no program {min(unknown)}; the programs are {', '.join(PROGRAMS)}")
    programs = [PROGRAMS[name] for name in arguments.names or PROGRAMS]
    chosen = [program for program in programs if arguments.target == "x86_64" or not program.needs_x86_64]
    if not chosen:
        sys.exit("these programs are only for x86_64")
    return [make(program, TARGETS[arguments.target]) for program in chosen]


if __name__ == "__main__":
    command_line = argparse.ArgumentParser(description=__doc__)
    add_arguments(command_line)
    print(*modules(command_line.parse_args()), sep="\n")
