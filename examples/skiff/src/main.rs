//! `skiff FILE [TRIPLE]` prints a program as LLVM IR.

use std::io::Write;
use std::process::ExitCode;

fn main() -> ExitCode {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let outcome = match &arguments[..] {
        [path] => translate(path, "x86_64-unknown-linux-gnu"),
        [path, triple] => translate(path, triple),
        _ => Err("usage: skiff FILE [TRIPLE]".into()),
    };
    outcome.inspect_err(|message| eprintln!("{message}")).map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}

fn translate(path: &str, triple: &str) -> Result<(), String> {
    let target = skiff::Target::named(triple).ok_or(format!("`{triple}` is not one of Landfall's four targets"))?;
    let source = std::fs::read_to_string(path).map_err(|error| format!("{path}: {error}"))?;
    let ir = skiff::compile(&source, target).map_err(|error| format!("{path}:{}: {}", error.line, error.message))?;
    std::io::stdout().write_all(ir.as_bytes()).map_err(|error| error.to_string())
}
