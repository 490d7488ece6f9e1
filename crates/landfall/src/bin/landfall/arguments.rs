//! The command line. The comments on its parts are the text of `--help`.

use std::ffi::OsString;
use std::num::NonZeroU16;
use std::path::PathBuf;

use clap::{Args, CommandFactory, Parser, Subcommand, ValueEnum};
use landfall_ir::Target;

const EXAMPLES: &str = "\
Getting started:
  landfall cc -O2 hello.c -o hello                                Compile C, with clang as the front end
  clang -O2 -Xclang -disable-llvm-passes -S -emit-llvm hello.c    Make hello.ll, without LLVM's optimizer
  landfall run hello.ll                                           Compile and run it
  landfall build hello.ll -o hello                                Keep the executable
  landfall opt hello.ll                                           See the optimized IR

A file named `-` is standard input or output. `landfall help COMMAND` lists a command's options.";

const CLANG_EXTRAS: &str = "\
A file that Landfall cannot compile goes to clang, with a note.

  --landfall-no-fallback    Make that an error
  --landfall-self-check     Verify after every pass and prove each register allocation
  LANDFALL_FALLBACK_LOG     A file that gets a line for each such note
  LANDFALL_CLANG            The clang to use";

/// The command that the process was given. Under a name that ends in `-cc` or `-c++`, it is that one.
pub fn parse() -> Command {
    let mut words = std::env::args_os();
    match words.next().unwrap_or_default().as_encoded_bytes() {
        [.., b'-', b'c', b'c'] => Command::Cc(Clang { arguments: words.collect() }),
        [.., b'-', b'c', b'+', b'+'] => Command::Cxx(Clang { arguments: words.collect() }),
        _ => Arguments::parse().command,
    }
}

pub fn completions(shell: clap_complete::Shell) -> Vec<u8> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Arguments::command(), "landfall", &mut script);
    script
}

/// An optimizing compiler for LLVM IR, with no LLVM inside
#[derive(Parser)]
#[command(name = "landfall", version, after_help = EXAMPLES, args_override_self = true)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
pub enum Command {
    /// Compile modules to an executable, or to objects
    Build(Build),
    /// Compile a module and run it
    Run(Run),
    /// Optimize a module, and print it as IR
    Opt(Opt),
    /// Check that modules are well formed
    Check(Check),
    /// Run a module on the reference semantics, and stop at the first undefined behaviour
    Interp(Interp),
    /// Draw a function pass by pass, down to its machine code, as one HTML page
    View(View),
    /// Stand in for clang in a build, with clang as the front end only
    #[command(disable_help_flag = true)]
    Cc(Clang),
    /// Stand in for clang++ in a build
    #[command(name = "c++", disable_help_flag = true)]
    Cxx(Clang),
    /// Print a script that makes a shell complete these commands
    Completions { shell: clap_complete::Shell },
}

#[derive(Args)]
pub struct Build {
    /// Modules of LLVM IR, as text or bitcode. Objects and libraries (.o, .obj, .a, .lib, .so) go to the linker
    #[arg(value_name = "FILE", required_unless_present_all = ["gc", "objects_only"])]
    pub files: Vec<PathBuf>,
    /// Write an object for each module, and do not link
    #[arg(short = 'c', conflicts_with_all = ["link_arguments", "linker"])]
    pub objects_only: bool,
    /// Where to write [default: the first file's name without its extension, or with .o]
    #[arg(short, value_name = "OUT")]
    pub output: Option<PathBuf>,
    /// Link the runtime for garbage collection. With -c, write it and its header as landfall_gc.o and landfall_gc.h
    #[arg(long)]
    pub gc: bool,
    /// The compiler driver that links [default: cc, or c++ for C++, or clang for Windows]
    #[arg(long, value_name = "PROGRAM")]
    pub linker: Option<OsString>,
    #[command(flatten)]
    pub optimization: Optimization,
    #[command(flatten)]
    pub common: Common,
    /// More arguments for the linker, such as -lpthread
    #[arg(last = true, value_name = "LINK ARGS")]
    pub link_arguments: Vec<OsString>,
}

#[derive(Args)]
pub struct Run {
    /// A module of LLVM IR, as text or bitcode, that defines `main`
    pub file: PathBuf,
    /// Give the program the runtime for garbage collection
    #[arg(long)]
    pub gc: bool,
    /// Link the program, with this argument too, such as -lz
    #[arg(long = "link", value_name = "ARG", allow_hyphen_values = true)]
    pub link_arguments: Vec<OsString>,
    #[command(flatten)]
    pub optimization: Optimization,
    #[command(flatten)]
    pub common: Common,
    /// Arguments for the program
    #[arg(last = true, value_name = "ARGS")]
    pub arguments: Vec<OsString>,
}

#[derive(Args)]
pub struct Opt {
    /// A module of LLVM IR, as text or bitcode
    pub file: PathBuf,
    /// Where to write
    #[arg(short, value_name = "OUT", default_value = "-")]
    pub output: PathBuf,
    #[command(flatten)]
    pub optimization: Optimization,
    #[command(flatten)]
    pub common: Common,
}

#[derive(Args)]
pub struct Check {
    /// Modules of LLVM IR, as text or bitcode
    #[arg(value_name = "FILE", required = true)]
    pub files: Vec<PathBuf>,
    /// Make warnings errors
    #[arg(long)]
    pub strict: bool,
    #[command(flatten)]
    pub common: Common,
}

#[derive(Args)]
pub struct Interp {
    /// A module of LLVM IR, as text or bitcode, that defines `main`
    pub file: PathBuf,
    /// Move every managed object at every safepoint, so that a stale reference is caught at once
    #[arg(long)]
    pub gc_stress: bool,
    #[command(flatten)]
    pub common: Common,
    /// Arguments for the program
    #[arg(last = true, value_name = "ARGS")]
    pub arguments: Vec<OsString>,
}

#[derive(Args)]
pub struct View {
    /// A module of LLVM IR, as text or bitcode
    pub file: PathBuf,
    /// The function's name, or a part that no other name has
    #[arg(long, value_name = "NAME")]
    pub function: String,
    /// Where to write the page
    #[arg(short, value_name = "OUT")]
    pub output: PathBuf,
    #[command(flatten)]
    pub optimization: Optimization,
    #[command(flatten)]
    pub common: Common,
}

#[derive(Args)]
#[command(after_help = CLANG_EXTRAS)]
pub struct Clang {
    /// Any of clang's arguments
    #[arg(value_name = "ARGS", allow_hyphen_values = true, trailing_var_arg = true)]
    pub arguments: Vec<OsString>,
}

#[derive(Args)]
pub struct Optimization {
    /// -O0 compiles as fast as it can. -O2 optimizes, and -O1, -O3, -Os and -Oz mean the same
    #[arg(short = 'O', value_name = "LEVEL", default_value = "2", hide_possible_values = true)]
    pub level: Level,
    /// Run these passes, in this order, and no others
    #[arg(long, value_name = "A,B", value_delimiter = ',', conflicts_with = "level")]
    pub passes: Option<Vec<String>>,
    /// Say what was and was not optimized, and why: everywhere, or only for some passes and @functions
    #[arg(long, value_name = "PASS,@FUNCTION", num_args = 0.., require_equals = true, value_delimiter = ',')]
    pub remarks: Option<Vec<String>>,
    /// Verify after every pass and prove each register allocation, to catch a bug in Landfall itself
    #[arg(long)]
    pub self_check: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Level {
    #[value(name = "0")]
    Unoptimized,
    #[value(name = "2", aliases = ["1", "3", "s", "z"])]
    Optimized,
}

#[derive(Args)]
pub struct Common {
    /// The target of a module that names none [default: x86_64-unknown-linux-gnu]
    #[arg(long, value_name = "TRIPLE", value_parser = parse_target)]
    pub target: Option<Target>,
    /// The number of threads, which never changes the output [default: one for each core]
    #[arg(short = 'j', value_name = "N", value_parser = parse_threads)]
    pub threads: Option<NonZeroU16>,
    /// Say where the time went
    #[arg(long)]
    pub time_passes: bool,
}

fn parse_target(triple: &str) -> Result<Target, &'static str> {
    Target::from_triple(triple)
        .ok_or("the targets are x86_64 and i686, each with -unknown-linux-gnu or -pc-windows-msvc")
}

fn parse_threads(text: &str) -> Result<NonZeroU16, &'static str> {
    text.parse().ok().filter(|count: &NonZeroU16| count.get() <= 1024).ok_or("it must be from 1 to 1024")
}
