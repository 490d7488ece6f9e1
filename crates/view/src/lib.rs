//! Internal to Landfall: one HTML page that shows a function, pass by pass, down to its machine code.
//!
//! The function is compiled just as `build` compiles it, and each step that changes it or remarks on it leaves a
//! [`Stage`]. The scripts in `page/` compare the stages and draw them.

mod identity;
mod ir;
mod machine;
mod page;
mod stage;

use std::sync::Mutex;

use landfall_codegen::Compiler;
use landfall_ir::*;
use landfall_opt::{Observer, Remark, Sight};

use self::identity::Identities;
use self::stage::Stage;

/// The function with this name, or else the only one whose name contains it.
pub fn find_function(program: &Program, name: &str) -> Result<Global> {
    const SHOWN: usize = 10;
    let (m, name) = (&program.module, name.strip_prefix('@').unwrap_or(name));
    let name_of = |function: Global| m.display_name(m[function].name);
    let alike: Vec<_> = program.functions.iter().map(|f| f.id).filter(|&id| name_of(id).contains(name)).collect();
    match (m.globals().find(|&(global, _)| name_of(global) == name), &alike[..]) {
        (Some((global, _)), _) if alike.contains(&global) => Ok(global),
        (Some((_, data)), _) => fail!(data.place, "`@{name}` is not a function with a body"),
        (None, &[only]) => Ok(only),
        (None, []) => fail!(Place::NOWHERE, "no function with a body has `{name}` in its name"),
        (None, _) => {
            let names: String = alike.iter().take(SHOWN).map(|&id| format!("\n  @{}", name_of(id))).collect();
            let more = if alike.len() > SHOWN { "\n  ..." } else { "" };
            fail!(Place::NOWHERE, "{} functions have `{name}` in their names:{names}{more}", alike.len())
        }
    }
}

pub struct View {
    pub html: String,
    /// Why the page stops short of machine code, if the back end refused the function.
    pub refusal: Option<Diagnostic>,
}

/// Compiles one function of a verified program, and the others as far as it depends on them.
pub fn view(
    program: &mut Program,
    function: Global,
    optimizer: Option<landfall_opt::Options>,
    back_end: &landfall_codegen::Options,
) -> Result<View> {
    let name = format!("@{}", program.module.display_name(program.module[function].name));
    let mut history = History::default();
    history.record("input", &program.module, body(program, function).expect("a function with a body"), &[]);
    if let Some(options) = optimizer {
        let shared = Mutex::new(&mut history);
        let see = |sight: Sight| shared.lock().expect("no thread panics while it records").see(sight);
        let observer = Some(Observer { function, see: &see });
        landfall_opt::optimize(program, &landfall_opt::Options { observer, remarks: true, ..options })?;
    }
    let poll = gc::poll_function(&program.module).and_then(|poll| body(program, poll));
    let back_end = &landfall_codegen::Options { poll, ..*back_end };
    let refusal = body(program, function).and_then(|f| history.compile(&program.module, f.clone(), back_end));
    let meanings = history.listing.meanings(&program.module);
    let html = page::render(&name, &history.stages, history.identities.names(), &meanings, history.ending.as_deref());
    Ok(View { html, refusal })
}

fn body(program: &Program, function: Global) -> Option<&Function> {
    program.functions.iter().find(|f| f.id == function)
}

#[derive(Default)]
struct History {
    identities: Identities,
    listing: landfall_text::Listing,
    stages: Vec<Stage>,
    /// Why the last stage is not machine code.
    ending: Option<String>,
}

impl History {
    fn see(&mut self, sight: Sight) {
        match sight {
            Sight::Passed { pass, m, f, remarks } => self.record(pass, m, f, remarks),
            Sight::Compacted(f) => self.identities.renumber(f),
            Sight::Gone { pass } => {
                let reason = "nothing calls it any more, or another module has its code";
                self.ending.get_or_insert(format!("The pass {pass} drops the function: {reason}. -O0 keeps it."));
            }
        }
    }

    fn record(&mut self, step: &'static str, m: &Module, f: &Function, remarks: &[Remark]) {
        let stage = ir::stage(step, m, f, remarks, &mut self.identities, &mut self.listing);
        let is_same = |last: &Stage| last.header == stage.header && last.blocks == stage.blocks;
        if !remarks.is_empty() || !self.stages.last().is_some_and(is_same) {
            self.stages.push(stage);
        }
    }

    fn compile(&mut self, m: &Module, f: Function, options: &landfall_codegen::Options) -> Option<Diagnostic> {
        let (steps, code) = Compiler::default().trace(m, f, options);
        steps.iter().for_each(|(step, f)| self.record(step, m, f, &[]));
        match code {
            Ok(code) => self.stages.extend(machine::stages(m, &code, &self.identities)),
            Err(error) => {
                self.ending = Some(format!("The back end refuses the function: {}.", error.message));
                return Some(*error);
            }
        }
        None
    }
}
