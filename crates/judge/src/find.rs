//! From a program that goes wrong to the first guilty pass, and a small module on which that pass alone goes wrong.

use std::io;

use crate::stages::{self, Fault, Level, Pipeline, STEPS, Stage};
use crate::{campaign, native, reduce};

pub struct Finding {
    /// What to run to see the fault: `landfall`'s arguments, without the file.
    pub command: String,
    pub fault: Fault,
    pub text: String,
}

/// One way to test a module: the shortest path to a fault of one stage.
#[derive(Clone)]
struct Trial {
    stage: Stage,
    /// `None` leaves the optimizer out.
    pipeline: Option<Pipeline>,
    steps: u64,
}

impl Trial {
    fn run(&self, text: &str) -> Result<(), Fault> {
        let mut program = stages::read(text)?;
        // Only a fault that shows in a run needs a program that has a meaning.
        let runs = matches!(self.stage, Stage::Input | Stage::Prepared | Stage::Optimized | Stage::Native(_));
        let expected = runs.then(|| stages::interpret(&program, text, self.steps, Stage::Input)).transpose()?;
        if let Some(pipeline) = &self.pipeline {
            stages::optimize(&mut program, text, pipeline)?;
        }
        match (self.stage, expected) {
            (Stage::Compiling(level), _) => stages::compile(program, text, level, 0).map(drop),
            (Stage::Native(level), Some(expected)) => {
                let (target, object) = (program.module.target, stages::compile(program, text, level, 0)?);
                let ran = native::run(target, &[(0, &object)], 1);
                let ran = ran.map_err(|error| Fault { stage: Stage::Input, detail: error.to_string() })?;
                ran[0].must_equal(&expected, self.stage)
            }
            (Stage::Prepared, Some(expected)) => stages::check_preparation(text, &expected, self.steps),
            (Stage::Optimized, Some(expected)) => {
                stages::interpret(&program, text, 2 * self.steps, self.stage)?.must_equal(&expected, self.stage)
            }
            _ => Ok(()),
        }
    }

    fn fault(&self, text: &str) -> Option<Fault> {
        self.run(text).err().filter(|fault| fault.stage == self.stage)
    }

    /// The smallest module that it finds with a fault like `original`.
    fn shrink(&self, text: &str, original: &Fault) -> String {
        // Numbers and names change as a module shrinks, and a wrong result may turn into a crash.
        let gist = |fault: &Fault| match fault.stage {
            Stage::Native(_) => fault.detail.contains("` fails").to_string(),
            _ => fault.detail.chars().take_while(|&c| c != '\n').filter(|c| !c.is_ascii_digit()).take(48).collect(),
        };
        reduce::reduce(text, |candidate| self.fault(candidate).is_some_and(|fault| gist(&fault) == gist(original)))
    }

    fn limited(&self, steps: usize) -> Trial {
        Trial { pipeline: Some(Pipeline::limited(steps)), ..self.clone() }
    }

    /// The position of the pipeline's first step after which there is a fault.
    fn guilty_step(&self, text: &str) -> usize {
        let last = landfall_opt::step_names().len() - 1;
        (0..last).find(|&step| self.limited(step + 1).fault(text).is_some()).unwrap_or(last)
    }
}

/// The text of a module after part of the pipeline.
fn after(text: &str, step_limit: Option<usize>) -> Option<String> {
    let mut program = stages::read(text).ok()?;
    stages::optimize(&mut program, text, &Pipeline { step_limit, ..Pipeline::default() }).ok()?;
    Some(stages::print(&program))
}

/// `None` if the program is compiled right.
pub fn investigate(text: &str, shrinks: bool) -> io::Result<Option<Finding>> {
    let fault = match stages::examine(text, &[Level::O0, Level::O2], 0, None) {
        Ok(examined) => campaign::run_natively(&[(0, &examined)])?.remove(0),
        Err(fault) => Some(fault),
    };
    let Some(mut fault) = fault else { return Ok(None) };
    let stage = fault.stage;
    if stage == Stage::Input {
        return Ok(Some(Finding { command: "interp".into(), fault, text: text.into() }));
    }
    // A candidate that never ends should be given up soon.
    let program = stages::read(text).ok();
    let ends_in = |&steps: &u64| program.iter().any(|it| stages::interpret(it, text, steps, Stage::Input).is_ok());
    let steps = (14..24).map(|power| 1 << power).find(ends_in).unwrap_or(STEPS);
    let is_unoptimized = matches!(stage, Stage::Prepared | Stage::Compiling(Level::O0) | Stage::Native(Level::O0));
    let mut trial = Trial { stage, pipeline: (!is_unoptimized).then(Pipeline::default), steps };
    let (mut text, mut command) = (text.to_string(), String::from(if is_unoptimized { "run -O0" } else { "run -O2" }));

    // The same fault is looked for with less of the compiler, from the IR as it is just before the guilty part.
    let mut narrower = None;
    if let Stage::Optimizing | Stage::Optimized = stage {
        let step = trial.guilty_step(&text);
        let name = landfall_opt::step_names()[step];
        (trial, command) = (trial.limited(step + 1), format!("opt -O2, at step {} of the pipeline: {name}", step + 1));
        let alone = Some(Pipeline::of(&[name]));
        narrower = after(&text, Some(step)).map(|before| (before, alone, format!("opt --passes {name}")));
    } else if stage == Stage::Prepared {
        command = format!("opt --passes {}", stages::PREPARATION.join(","));
    } else if !is_unoptimized {
        narrower = after(&text, None).map(|optimized| (optimized, None, "run -O2, with the back end alone".into()));
    }
    if let Some((before, pipeline, short_command)) = narrower {
        let narrow = Trial { pipeline, ..trial.clone() };
        if narrow.fault(&before).is_some() {
            (trial, text, command) = (narrow, before, short_command);
        }
    }
    fault = trial.fault(&text).unwrap_or(fault);
    if shrinks {
        text = trial.shrink(&text, &fault);
        fault = trial.fault(&text).unwrap_or(fault);
    }
    Ok(Some(Finding { command, fault, text }))
}
