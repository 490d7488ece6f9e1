//! From the text or bitcode of a module to what a command wants of it, on the threads of the current pool, with no I/O.
//!
//! Neither a result nor an error depends on the number of threads. An error in the declarations comes before any in a
//! body, and bodies are judged in the order of the source.

use std::sync::Mutex;

use landfall_codegen::{Compiler, Options};
use landfall_ir::gc::poll_function;
use landfall_ir::*;

use crate::input::{self, Bodies, Scratch};

pub struct Pipeline<'a> {
    pub target: Option<Target>,
    pub optimize: bool,
    /// Passes to run in place of the optimizer's own list.
    pub passes: Option<&'a [String]>,
    /// The passes and the `@functions` whose remarks are wanted. To name none of a kind is to want all.
    pub remarks: Option<&'a [String]>,
    pub self_check: bool,
    pub timings: &'a Timings,
}

pub struct Product {
    pub bytes: Vec<u8>,
    /// What is left of the module. Compiling uses up its bodies.
    pub program: Program,
    pub remarks: Vec<Diagnostic>,
}

impl Pipeline<'_> {
    pub fn check_pass_names(&self) -> std::result::Result<(), String> {
        let known = landfall_opt::pass_names();
        let remarked = self.remarks.unwrap_or_default().iter().filter(|name| !name.starts_with('@'));
        match self.passes.unwrap_or_default().iter().chain(remarked).find(|name| !known.contains(&name.as_str())) {
            Some(name) => Err(format!("there is no pass `{name}`; the passes are {}", known.join(", "))),
            None => Ok(()),
        }
    }

    /// Verifies a module, and gives its warnings.
    pub fn check(&self, source: &[u8]) -> Result<Vec<Diagnostic>> {
        let (m, bodies) = self.declarations(source, false)?;
        let check = |(): &mut (), f: &mut Function| {
            let warnings = warnings(&m, f);
            landfall_funclets::prepare(&m, f, false).map(|()| warnings)
        };
        Ok(self.each_body(&m, &bodies, check)?.concat())
    }

    /// The module as text, optimized if that was asked for.
    pub fn text(&self, source: &[u8]) -> Result<Product> {
        let (mut program, remarks) = self.whole_program(source, true)?;
        program.functions.iter_mut().try_for_each(|f| landfall_opt::merge_shared_calls(&program.module, f))?;
        Ok(Product { bytes: self.timings.time("print", || landfall_text::print(&program)), program, remarks })
    }

    /// The module as an object file.
    pub fn object(&self, source: &[u8]) -> Result<Product> {
        let options = self.back_end();
        let compile = |compiler: &mut Compiler, m: &Module, f: &mut Function, poll: &Option<Function>| {
            let options = Options { poll: poll.as_ref(), ..options };
            landfall_codegen::needs_code(m, f.id).then(|| compiler.function(m, f, &options)).transpose()
        };
        let (module, compiled, remarks) = if self.optimize {
            let (Program { module, functions }, remarks) = self.whole_program(source, false)?;
            let poll = poll_function(&module).and_then(|poll| functions.iter().find(|f| f.id == poll)).cloned();
            let compiled = in_parallel(functions, |compiler, mut f| compile(compiler, &module, &mut f, &poll))?;
            (module, compiled, remarks)
        } else {
            let (module, bodies) = self.declarations(source, false)?;
            // If the poll is ill formed, that is reported in its turn.
            let poll = poll_function(&module).and_then(|poll| one_body(&module, &bodies, poll).ok());
            let compiled = self.each_body(&module, &bodies, |compiler, f| compile(compiler, &module, f, &poll))?;
            (module, compiled, Vec::new())
        };
        let functions = compiled.into_iter().flatten().collect();
        let bytes = landfall_codegen::write_object(&module, functions, &options)?;
        Ok(Product { bytes, program: Program { module, functions: Vec::new() }, remarks })
    }

    /// A page that shows what becomes of one function.
    pub fn view(&self, source: &[u8], function: &str) -> Result<landfall_view::View> {
        let mut program = self.read_program(source, true)?;
        let function = landfall_view::find_function(&program, function)?;
        landfall_view::view(&mut program, function, self.optimizer(), &self.back_end())
    }

    /// The module with all its bodies, optimized if that was asked for.
    pub fn whole_program(&self, source: &[u8], keep_names: bool) -> Result<(Program, Vec<Diagnostic>)> {
        let mut program = self.read_program(source, keep_names)?;
        let Some(options) = self.optimizer() else { return Ok((program, Vec::new())) };
        let remarks = landfall_opt::optimize(&mut program, &options)?;
        let remarks = remarks.into_iter().filter_map(|remark| self.describe(&program.module, remark)).collect();
        Ok((program, remarks))
    }

    fn optimizer(&self) -> Option<landfall_opt::Options<'_>> {
        self.optimize.then(|| landfall_opt::Options {
            passes: self.passes,
            verify_each: self.self_check,
            remarks: self.remarks.is_some(),
            timings: self.timings,
            ..Default::default()
        })
    }

    fn back_end(&self) -> Options<'_> {
        Options { optimize: self.optimize, check: self.self_check, poll: None, timings: self.timings }
    }

    fn read_program(&self, source: &[u8], keep_names: bool) -> Result<Program> {
        let (module, bodies) = self.declarations(source, keep_names)?;
        // A copy has no spare room, and leaves the reader its buffers.
        let functions = self.each_body(&module, &bodies, |(): &mut (), f| Ok(f.clone()))?;
        Ok(Program { module, functions })
    }

    /// `None` if the remark is not among those wanted.
    fn describe(&self, m: &Module, remark: landfall_opt::Remark) -> Option<Diagnostic> {
        let function = format!("@{}", m.display_name(m[remark.function].name));
        let is_wanted = |name: &str| {
            let mut alike =
                self.remarks.into_iter().flatten().filter(|it| it.starts_with('@') == name.starts_with('@'));
            alike.clone().next().is_none() || alike.any(|wanted| wanted == name)
        };
        (is_wanted(&function) && is_wanted(remark.pass)).then(|| Diagnostic {
            place: remark.place,
            message: format!("{} [{} in {function}]", remark.message, remark.pass),
            notes: remark.note.into_iter().map(|(place, note)| (place, note.into())).collect(),
        })
    }

    fn declarations<'s>(&self, source: &'s [u8], keep_names: bool) -> Result<(Module, Bodies<'s>)> {
        let options = ReadOptions { keep_names, target: self.target };
        let (mut module, bodies) =
            self.timings.time("read declarations", || input::read_declarations(source, &options))?;
        module.settle();
        self.timings.time("verify declarations", || verify_module(&module))?;
        Ok((module, bodies))
    }

    /// Reads and verifies each body, and hands it on while it is still in the cache. Its buffers serve for the next.
    fn each_body<S: Default, T: Send>(
        &self,
        m: &Module,
        bodies: &Bodies,
        next: impl Fn(&mut S, &mut Function) -> Result<T> + Sync,
    ) -> Result<Vec<T>> {
        let defined = bodies.functions();
        in_parallel(defined, |(scratch, buffer, verifier, state): &mut (Scratch, Option<_>, Verifier, S), global| {
            let f = buffer.get_or_insert_with(|| Function::new(global));
            self.timings.time("read bodies", || bodies.read(m, global, scratch, f))?;
            self.timings.time("verify bodies", || verifier.function(m, f))?;
            next(state, f)
        })
    }
}

fn one_body(m: &Module, bodies: &Bodies, function: Global) -> Result<Function> {
    let mut f = Function::new(function);
    bodies.read(m, function, &mut Scratch::default(), &mut f)?;
    Verifier::default().function(m, &f)?;
    Ok(f)
}

/// Maps items on all threads, each of which has one state. The error is that of the first item that has one.
///
/// Threads take items in order and finish what they take, so all those before a failure are always judged.
fn in_parallel<I: Send, S: Default, T: Send>(
    items: Vec<I>,
    work: impl Fn(&mut S, I) -> Result<T> + Sync,
) -> Result<Vec<T>> {
    let count = items.len();
    let queue = Mutex::new(items.into_iter().enumerate());
    let queue = || queue.lock().expect("no thread panics while it holds the queue");
    let shares = rayon::broadcast(|_| {
        let (mut state, mut share) = (S::default(), Vec::new());
        while let Some((position, item)) = { queue().next() } {
            let result = work(&mut state, item);
            if result.is_err() {
                queue().by_ref().for_each(drop);
            }
            share.push((position, result));
        }
        share
    });
    let mut results: Vec<Option<Result<T>>> = std::iter::repeat_with(|| None).take(count).collect();
    shares.into_iter().flatten().for_each(|(position, result)| results[position] = Some(result));
    results.into_iter().flatten().collect()
}
