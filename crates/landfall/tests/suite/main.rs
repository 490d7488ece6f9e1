//! The tests of the `landfall` command. Most are data, under `tests/` at the root: see `docs/testing.md`.

/// Defines a module's `trials` from functions that each take a scratch folder.
macro_rules! trials {
    ($group:literal: $($test:ident,)*) => {
        pub fn trials() -> Vec<libtest_mimic::Trial> {
            vec![$(libtest_mimic::Trial::test(concat!($group, "/", stringify!($test)), || $test(&Scratch::new()?)),)*]
        }
    };
}

mod case;
mod clang;
mod command_line;
mod formats;
mod gc;
mod inspect;
mod invalid;
mod library;
mod operations;
mod optimize;
mod process;
mod programs;
mod view;

fn main() -> std::process::ExitCode {
    let trials = [
        clang::trials(),
        command_line::trials(),
        formats::trials(),
        gc::trials(),
        inspect::trials(),
        invalid::trials(),
        library::trials(),
        operations::trials(),
        optimize::trials(),
        programs::trials(),
        view::trials(),
    ];
    libtest_mimic::run(&libtest_mimic::Arguments::from_args(), trials.into_iter().flatten().collect()).exit_code()
}
