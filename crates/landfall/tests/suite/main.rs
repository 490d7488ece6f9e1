//! The tests of the `landfall` command. Most are data, under `tests/` at the root: see `docs/testing.md`.

mod case;
mod command_line;
mod formats;
mod invalid;
mod mutation;
mod operations;
mod optimize;
mod process;
mod programs;

fn main() -> std::process::ExitCode {
    let trials = [
        command_line::trials(),
        formats::trials(),
        invalid::trials(),
        mutation::trials(),
        operations::trials(),
        optimize::trials(),
        programs::trials(),
    ];
    libtest_mimic::run(&libtest_mimic::Arguments::from_args(), trials.into_iter().flatten().collect()).exit_code()
}
