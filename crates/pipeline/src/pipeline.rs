//! From the text or bitcode of a module to what a command wants of it, on the threads of the current pool, with no I/O.
//!
//! Neither a result nor an error depends on the number of threads. An error in the declarations comes before any in a
//! body, and of the errors in bodies, the first in the source is reported.

use std::sync::Mutex;

use landfall_codegen::{CompiledFunction, Compiler, Options, OwnSections};
use landfall_ir::gc::poll_function;
use landfall_ir::*;

use crate::batches::batches;
use crate::input::{self, Bodies, Scratch};
use crate::{Progress, can_load, fit_for_loading};

#[derive(Clone, Copy)]
pub struct Pipeline<'a> {
    pub target: Option<Target>,
    pub optimize: bool,
    /// Passes to run in place of the optimizer's own list.
    pub passes: Option<&'a [String]>,
    /// The passes and the `@functions` whose remarks are wanted. To name none of a kind is to want all.
    pub remarks: Option<&'a [String]>,
    pub self_check: bool,
    pub own_sections: OwnSections,
    /// A module that this process can load is made fit for that.
    pub for_loading: bool,
    pub timings: &'a Timings,
    pub progress: Option<&'a Progress>,
}

impl Default for Pipeline<'_> {
    fn default() -> Self {
        Pipeline {
            target: None,
            optimize: false,
            passes: None,
            remarks: None,
            self_check: false,
            own_sections: OwnSections::default(),
            for_loading: false,
            timings: Timings::OFF,
            progress: None,
        }
    }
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
        let check = |(): &mut (), batch: &mut [Function]| {
            let warnings: Vec<_> = batch.iter().flat_map(|f| warnings(&m, f)).collect();
            batch.iter_mut().try_for_each(|f| landfall_funclets::prepare(&m, f, false)).map(|()| warnings)
        };
        let mut warnings = self.each_batch("checking", &m, &bodies, check)?.concat();
        warnings.sort_by_key(|warning| warning.place);
        Ok(warnings)
    }

    /// The module as text, optimized if that was asked for.
    pub fn text(&self, source: &[u8]) -> Result<Product> {
        let (mut program, remarks) = self.whole_program(source, true)?;
        Ok(Product { bytes: self.print(&mut program)?, program, remarks })
    }

    pub fn print(&self, program: &mut Program) -> Result<Vec<u8>> {
        self.begin("printing", 0);
        program.functions.iter_mut().try_for_each(|f| landfall_opt::merge_shared_calls(&program.module, f))?;
        Ok(self.timings.time("print", || landfall_text::print(program)))
    }

    /// The module as an object file.
    pub fn object(&self, source: &[u8]) -> Result<Product> {
        if self.optimize {
            let (program, remarks) = self.whole_program(source, false)?;
            return Ok(Product { remarks, ..self.compile(program)? });
        }
        let (module, bodies) = self.declarations(source, false)?;
        // If the poll is ill formed, that is reported in its turn.
        let poll = poll_function(&module).and_then(|poll| one_body(&module, &bodies, poll).ok());
        let options = Options { poll: poll.as_ref(), ..self.back_end() };
        let compile = |compiler: &mut Compiler, batch: &mut [Function]| compiler.functions(&module, batch, &options);
        let compiled = self.each_batch("compiling", &module, &bodies, compile)?;
        drop(bodies);
        self.gather(module, compiled)
    }

    /// A program as an object file, with no more optimization than the back end's.
    pub fn compile(&self, Program { module, mut functions }: Program) -> Result<Product> {
        let poll = poll_function(&module).and_then(|poll| functions.iter().find(|f| f.id == poll)).cloned();
        let options = Options { poll: poll.as_ref(), ..self.back_end() };
        let compile = |compiler: &mut Compiler, batch: &mut [Function]| {
            let compiled = compiler.functions(&module, batch, &options);
            // Their memory serves for the code of the rest.
            batch.iter_mut().for_each(Function::drop_body);
            compiled
        };
        let compiled = self.in_parallel("compiling", batches(&mut functions, Function::inst_count), compile)?;
        self.gather(module, compiled)
    }

    fn gather(&self, module: Module, compiled: Vec<Vec<CompiledFunction>>) -> Result<Product> {
        let bytes = landfall_codegen::write_object(&module, compiled.iter().flatten(), &self.back_end())?;
        Ok(Product { bytes, program: Program { module, functions: Vec::new() }, remarks: Vec::new() })
    }

    /// A page that shows what becomes of one function.
    #[cfg(feature = "view")]
    pub fn view(&self, source: &[u8], function: &str) -> Result<landfall_view::View> {
        let mut program = self.read_program(source, true)?;
        let function = landfall_view::find_function(&program, function)?;
        landfall_view::view(&mut program, function, self.optimizer(), &self.back_end())
    }

    /// The module with all its bodies, optimized if that was asked for.
    pub fn whole_program(&self, source: &[u8], keep_names: bool) -> Result<(Program, Vec<Diagnostic>)> {
        let mut program = self.read_program(source, keep_names)?;
        let remarks = self.improve(&mut program)?;
        Ok((program, remarks))
    }

    /// Optimizes a program if that was asked for, and gives the remarks.
    pub fn improve(&self, program: &mut Program) -> Result<Vec<Diagnostic>> {
        let Some(options) = self.optimizer() else { return Ok(Vec::new()) };
        self.begin("optimizing", 0);
        let remarks = landfall_opt::optimize(program, &options)?;
        Ok(remarks.into_iter().filter_map(|remark| self.describe(&program.module, remark)).collect())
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
        Options {
            optimize: self.optimize,
            check: self.self_check,
            own_sections: self.own_sections,
            poll: None,
            timings: self.timings,
        }
    }

    fn read_program(&self, source: &[u8], keep_names: bool) -> Result<Program> {
        let (module, bodies) = self.declarations(source, keep_names)?;
        let keep = |(): &mut (), batch: &mut [Function]| Ok(batch.iter_mut().map(keep_body).collect::<Vec<_>>());
        let batches = self.each_batch("reading", &module, &bodies, keep)?;
        let mut functions = Vec::with_capacity(batches.iter().map(Vec::len).sum());
        functions.extend(batches.into_iter().flatten());
        functions.sort_by_cached_key(|f| f.id);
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
        self.begin("reading", 0);
        let (mut module, bodies) =
            self.timings.time("read declarations", || input::read_declarations(source, &options))?;
        module.settle();
        self.timings.time("verify declarations", || verify_module(&module))?;
        if self.for_loading && can_load(module.target) {
            fit_for_loading(&mut module);
        }
        Ok((module, bodies))
    }

    /// Reads and verifies each [batch](batches) of bodies, and hands it on while it is still in the cache. Its buffers
    /// serve for the next.
    fn each_batch<S: Default, T: Send>(
        &self,
        step: &'static str,
        m: &Module,
        bodies: &Bodies,
        next: impl Fn(&mut S, &mut [Function]) -> Result<T> + Sync,
    ) -> Result<Vec<T>> {
        let mut defined = bodies.functions();
        let work = |(scratch, buffers, verifier, state): &mut (Scratch, Vec<_>, Verifier, S), batch: &mut [Global]| {
            buffers.resize_with(buffers.len().max(batch.len()), || Function::new(batch[0]));
            let mut reads = batch.iter().zip(buffers.iter_mut()).map(|(&id, f)| bodies.read(m, id, scratch, f));
            let (count, unread) = self.timings.time("read bodies", || until_error(&mut reads));
            let mut checks = buffers[..count].iter().map(|f| verifier.function(m, f));
            let (count, unverified) = self.timings.time("verify bodies", || until_error(&mut checks));
            next(state, &mut buffers[..count]).and_then(|result| unverified.and(unread).map(|()| result))
        };
        self.in_parallel(step, batches(&mut defined, |&id| bodies.size(id)), work)
    }

    fn begin(&self, step: &'static str, total: usize) {
        self.progress.inspect(|progress| progress.begin(step, total));
    }

    /// Maps batches on all threads, each of which has one state. The results are in no particular order, and the
    /// error is the first in the source.
    fn in_parallel<I: Send, S: Default, T: Send>(
        &self,
        step: &'static str,
        batches: Vec<&mut [I]>,
        work: impl Fn(&mut S, &mut [I]) -> Result<T> + Sync,
    ) -> Result<Vec<T>> {
        self.begin(step, batches.iter().map(|batch| batch.len()).sum());
        let queue = Mutex::new(batches.into_iter());
        let next = || queue.lock().expect("no thread panics while it holds the queue").next();
        let shares = rayon::broadcast(|_| {
            let mut state = S::default();
            let work = |batch: &mut [I]| {
                // A step that fails may leave its buffers in any state.
                let result = work(&mut state, batch).inspect_err(|_| state = S::default());
                self.progress.inspect(|progress| progress.advance(batch.len()));
                result
            };
            std::iter::from_fn(next).map(work).collect::<Vec<_>>()
        });
        let mut results: Vec<_> = shares.into_iter().flatten().collect();
        results.sort_by_cached_key(|result| result.as_ref().err().map(|error| (error.place, error.message.clone())));
        results.into_iter().collect()
    }
}

fn one_body(m: &Module, bodies: &Bodies, function: Global) -> Result<Function> {
    let mut f = Function::new(function);
    bodies.read(m, function, &mut Scratch::default(), &mut f)?;
    Verifier::default().function(m, &f)?;
    Ok(f)
}

/// A copy has no spare room, and leaves the reader its buffers. But it will hardly need huge ones again.
fn keep_body(f: &mut Function) -> Function {
    if f.is_huge() { std::mem::replace(f, Function::new(f.id)) } else { f.clone() }
}

/// How many results there are before the first error, and that error.
fn until_error(results: &mut impl Iterator<Item = Result<()>>) -> (usize, Result<()>) {
    let mut count = 0;
    let error = results.try_for_each(|result| result.map(|()| count += 1));
    (count, error)
}
