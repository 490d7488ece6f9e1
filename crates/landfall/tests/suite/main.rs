//! The tests of the `landfall` command. Most are data, under `tests/` at the root: see `docs/testing.md`.

mod case;
mod command_line;
mod invalid;
mod optimize;
mod process;
mod programs;

fn main() -> std::process::ExitCode {
    let trials = [command_line::trials(), invalid::trials(), optimize::trials(), programs::trials()];
    // These need code generation, which does not exist yet. `--include-ignored` runs them.
    let waits = |trial: &libtest_mimic::Trial| trial.name().starts_with("run/") || trial.name().starts_with("command");
    let trials = trials.into_iter().flatten().map(|trial| (waits(&trial), trial));
    let trials = trials.map(|(waits, trial)| trial.with_ignored_flag(waits)).collect();
    libtest_mimic::run(&libtest_mimic::Arguments::from_args(), trials).exit_code()
}
