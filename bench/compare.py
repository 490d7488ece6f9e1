#!/usr/bin/env python3
"""Compare Landfall with LLVM 22 on the corpus, and print a table for each level. See docs/performance.md."""

import argparse
import os
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import geometric_mean

import chart
import corpus
from corpus import ROOT, run

Command = Sequence[str | Path]
COLUMNS = ["Compile, s", "LLVM", "Speed-up", "Memory, MB", "LLVM", "Run, s", "LLVM", "Ratio", "Code, kB", "LLVM"]


@dataclass(order=True)
class Cost:
    seconds: float
    megabytes: float


@dataclass
class Figures:
    """What one compiler makes of one program."""

    compiling: Cost
    run_seconds: float
    code_bytes: int


def measure(command: Command, expected: Path | None = None) -> Cost:
    """The CPU time and peak memory of a command, which must succeed and print what is expected."""
    with tempfile.TemporaryFile() as output:
        child = subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=output)
        _, status, usage = os.wait4(child.pid, 0)
        child.returncode = os.waitstatus_to_exitcode(status)
        output.seek(0)
        if child.returncode:
            sys.exit(f"status {child.returncode} from: {' '.join(map(str, command))}")
        if expected and output.read() != expected.read_bytes():
            sys.exit(f"{command[0]} did not print what {expected} holds")
    return Cost(usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)


def compile_with_llvm(module: Path, level: str, output: Path, rounds: int) -> Cost:
    """LLVM gets its fastest route at each level."""
    if corpus.PROGRAMS[module.stem].is_collected:
        steps = [measure(command) for command in corpus.statepoint_commands(module, level, output)]
        return Cost(sum(step.seconds for step in steps), max(step.megabytes for step in steps))
    clang: Command = ["clang-22", f"--target={module.parent.name}", level, "-w", "-c", module, "-o", output]
    if level != "-O0":
        return measure(clang)
    llc: Command = ["llc-22", "-O0", "-disable-verify", "-relocation-model=pic", "-filetype=obj", module, "-o", output]
    cost = min(measure(llc) for _ in range(rounds))
    run(*clang)  # llc alone skips `alwaysinline`, which C++ needs in order to link.
    return cost


def code_bytes(executable: Path) -> int:
    sections = (line.split() for line in run("size", "-A", executable).splitlines())
    return next(int(section[1]) for section in sections if section[:1] == [".text"])


def compare(landfall: Path, module: Path, level: str, rounds: int) -> tuple[Figures, Figures]:
    with tempfile.TemporaryDirectory() as scratch:
        ours, theirs = executables = [Path(scratch, f"{module.stem}-by-{side}") for side in ("landfall", "llvm")]
        build: Command = [landfall, "build", "-c", level, "-j1", module, "-o", ours.with_suffix(".o")]
        costs = [min(measure(build) for _ in range(rounds))]
        costs.append(compile_with_llvm(module, level, theirs.with_suffix(".o"), rounds))
        libraries = module.with_suffix(".link").read_text().strip().splitlines()
        for executable in executables:
            run("cc", executable.with_suffix(".o"), *libraries, "-o", executable)
        # They take turns, so that a change in the machine's load touches both.
        expected = module.with_suffix(".expected")
        times = [[measure([executable], expected).seconds for executable in executables] for _ in range(rounds)]
        first, second = (
            Figures(costs[side], min(pair[side] for pair in times), code_bytes(executables[side])) for side in (0, 1)
        )
        return first, second


def print_row(cells: Sequence[str]) -> None:
    print("|", " | ".join(f"{cell:>10}" for cell in cells), "|", flush=True)


def report(landfall: Path, modules: list[Path], level: str, rounds: int) -> list[chart.Panel]:
    speed_ups: dict[str, float] = {}
    slowdowns: dict[str, float] = {}
    print_row([level, *COLUMNS])
    print_row(["-" * 10] + ["-" * 9 + ":"] * len(COLUMNS))
    pairs = []
    for module in modules:
        ours, theirs = pair = compare(landfall, module, level, rounds)
        speed_up, slowdown = theirs.compiling.seconds / ours.compiling.seconds, ours.run_seconds / theirs.run_seconds
        if not corpus.PROGRAMS[module.stem].is_kernel:
            pairs.append(pair)
            speed_ups[module.stem], slowdowns[module.stem] = speed_up, slowdown
        cells = [module.stem, *(f"{side.compiling.seconds:.3f}" for side in pair)]
        cells.append(f"{speed_up:.1f}")
        cells += [f"{side.compiling.megabytes:.0f}" for side in pair]
        cells += [*(f"{side.run_seconds:.2f}" for side in pair), f"{slowdown:.2f}"]
        print_row(cells + [f"{side.code_bytes / 1024:.0f}" for side in pair])
    if not pairs:
        return []
    our_time, their_time = (sum(pair[side].compiling.seconds for pair in pairs) for side in (0, 1))
    memory = geometric_mean(ours.compiling.megabytes / theirs.compiling.megabytes for ours, theirs in pairs)
    size = geometric_mean(ours.code_bytes / theirs.code_bytes for ours, theirs in pairs)
    mean, worst = geometric_mean(slowdowns.values()), max(slowdowns.values())
    print(f"\nAt {level}, Landfall compiles {their_time / our_time:.1f} times as fast in {memory:.2f} of the memory.")
    print(f"Its code takes {mean:.2f} times as long to run ({worst:.2f} at worst),")
    print(f"and is {size:.2f} times the size.\n")
    return [chart.Panel(f"{level} compile speed-up", speed_ups, 1), chart.Panel(f"{level} run time", slowdowns, 2)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    corpus.add_arguments(parser)
    parser.add_argument("-O", dest="level", choices=["0", "2"], help="one level (default: both)")
    parser.add_argument("--rounds", type=int, choices=range(1, 100), metavar="N", default=5, help="take the best of N")
    parser.add_argument("--landfall", type=Path, metavar="PATH", help="the compiler (default: a new release build)")
    parser.add_argument("--chart", type=Path, metavar="FILE", help="also draw the ratios, as SVG")
    arguments = parser.parse_args()
    modules = corpus.modules(arguments)
    if not arguments.landfall:
        run("cargo", "build", "--release", "--locked", "--target-dir=target", folder=ROOT)
    landfall = (arguments.landfall or ROOT / "target" / "release" / "landfall").resolve()
    panels = []
    for level in arguments.level or "20":
        panels += report(landfall, modules, f"-O{level}", arguments.rounds)
    if arguments.chart and panels:
        arguments.chart.write_text(chart.draw(panels))


if __name__ == "__main__":
    main()
