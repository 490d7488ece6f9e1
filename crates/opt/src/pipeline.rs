//! The passes, and the order in which they run.

use landfall_funclets::Step as WindowsStep;
use landfall_ir::{Function, Module, Place, Program, Result, fail};

use self::FunctionPass::*;
use self::ProgramPass::*;
use self::Stage::*;
use self::Step::*;
use crate::callees::Callees;
use crate::pass::Pass;
use crate::*;

/// A step is skipped if nothing has changed the function since its pass last found nothing to do.
#[rustfmt::skip]
pub const PIPELINE: &[Stage] = &[
    Windows(WindowsStep::LandingPads),
    Windows(WindowsStep::Clone),
    Whole(DeadGlobals),
    Whole(Library),
    Each(&[Run(Prepare), Run(Sroa), Run(Simplify), Run(Dce), Run(Cleanup)]),
    Whole(DeadGlobals),
    Whole(Constants),
    Whole(PlainPointers),
    BottomUp(&[
        Run(DeadEnds), IfAny(&[Run(Inline), Run(TidyStack)], &[Run(Sroa), Run(Cleanup)]),
        When(inline::is_worth_simplifying, &[Once(&NUMBER)]),
        If(InlineAgain, &[Run(Sroa), Run(Cleanup), Run(Gvn), Run(Dce)]),
        When(inline::is_candidate, &[Once(&RESHAPE)]),
    ]),
    Whole(External),
    Whole(DeadGlobals),
    Whole(PlainPointers),
    Whole(Arguments),
    Each(&[
        If(Sroa, &[Run(Simplify)]), Once(&NUMBER), Once(&RESHAPE),
        If(Finish, &[Run(Simplify)]), Run(Dce), If(Tables, TIDY),
        Run(LoopForm), Run(Licm), If(Unswitch, TIDY), Run(LoadPre),
        Run(Cleanup), Run(CommonCode), If(IfConvert, TIDY),
        Run(LoopForm), If(Strength, &[Run(Dce)]), If(UnrollPartly, &[Run(Dce)]), Run(LateSteps),
        Run(Coalesce), Run(SinkStores), Run(Sink), Run(TidyStack), Run(TailCalls),
    ]),
];

/// The two long phases. Each runs bottom-up only where inlining gains by it, and otherwise on what inlining leaves.
#[rustfmt::skip]
const NUMBER: Phase = Phase { bit: 1, steps: &[
    Run(Gvn), Run(Dce), If(Sroa, &[Run(Gvn), Run(Dce), If(Sroa, &[Run(Gvn), Run(Dce)])]), Run(Cleanup),
]};

#[rustfmt::skip]
const RESHAPE: Phase = Phase { bit: 2, steps: &[
    IfAny(&[
        If(Thread, &[Run(Cleanup), Run(Dce)]),
        Run(TailRecursion), If(Sccp, &[Run(Cleanup)]), Run(CommonCode), If(IfConvert, &[Run(Cleanup)]),
        Run(LoopForm), Run(Rotate), Run(Licm), Run(Induction),
    ], &[Run(Gvn)]),
    Run(Dse), Run(Dce), Run(Cleanup),
    Run(LoopForm), Run(Idioms), Run(DeadLoops),
    If(Unroll, &[Run(Cleanup), Run(Simplify), If(Sroa, &[Run(Gvn)]), Run(Dce)]),
    Run(Cleanup),
]};

const TIDY: &[Step] = &[Run(Cleanup), Run(Simplify), Run(Dce), Run(Cleanup)];

pub enum Stage {
    Whole(ProgramPass),
    /// On all functions at once, even those that are not to be optimized. It may refuse one.
    Windows(WindowsStep),
    /// On all functions at once.
    Each(&'static [Step]),
    /// On callees before their callers. Each function's attributes are then inferred.
    BottomUp(&'static [Step]),
}

#[derive(Clone, Copy)]
pub enum Step {
    Run(FunctionPass),
    /// A pass, and what follows only if it changes something.
    If(FunctionPass, &'static [Step]),
    IfAny(&'static [Step], &'static [Step]),
    When(fn(&Module, &Callees, &Function) -> bool, &'static [Step]),
    /// Unless the function has had the phase in an earlier stage.
    Once(&'static Phase),
}

pub struct Phase {
    /// Stands for it in a set of phases.
    pub bit: u8,
    pub steps: &'static [Step],
}

macro_rules! function_passes {
    ($($variant:ident = $name:literal, $pass:ty;)*) => {
        #[derive(Clone, Copy, PartialEq, Eq)]
        pub enum FunctionPass { $($variant,)* }

        impl FunctionPass {
            pub const COUNT: usize = [$($name,)*].len();
            const NAMES: [&str; Self::COUNT] = [$($name,)*];
            const ALONE: [&[Step]; Self::COUNT] = [$(&[Run($variant)],)*];

            pub fn create(self) -> Box<dyn Pass> {
                match self { $($variant => Box::<$pass>::default(),)* }
            }
        }
    };
}

macro_rules! program_passes {
    ($($variant:ident = $name:literal, $pass:path;)*) => {
        #[derive(Clone, Copy)]
        pub enum ProgramPass { $($variant,)* }

        impl ProgramPass {
            const ALL: &[ProgramPass] = &[$($variant,)*];

            pub fn name(self) -> &'static str {
                [$($name,)*][self as usize]
            }

            pub fn run(self, program: &mut Program) {
                match self { $($variant => $pass(program),)* }
            }
        }
    };
}

function_passes! {
    Prepare = "prepare", prepare::Prepare;
    Sroa = "sroa", sroa::Sroa;
    Simplify = "simplify", gvn::Gvn<false>;
    Gvn = "gvn", gvn::Gvn<true>;
    Cleanup = "cleanup", cleanup::Cleanup;
    Inline = "inline", inline::Inline<false>;
    InlineAgain = "inline-again", inline::Inline<true>;
    DeadEnds = "dead-ends", cleanup::dead_ends::DeadEnds;
    TidyStack = "tidy-stack", areas::TidyStack;
    Thread = "thread", thread::JumpThreading;
    Dse = "dse", dse::Dse;
    Sccp = "sccp", sccp::Sccp;
    TailRecursion = "tail-recursion", tail_calls::TailRecursion;
    TailCalls = "tail-calls", tail_calls::TailCalls;
    Tables = "tables", tables::Tables;
    Finish = "finish", finish::Finish;
    Dce = "dce", dce::Dce;
    LoopForm = "loop-form", loops::form::LoopForm;
    Rotate = "rotate", loops::rotate::Rotate;
    Licm = "licm", loops::licm::Licm;
    Induction = "induction", loops::induction::Induction;
    Idioms = "idioms", loops::idiom::Idioms;
    DeadLoops = "dead-loops", loops::dead::DeadLoops;
    Unroll = "unroll", loops::unroll::Unroll;
    Unswitch = "unswitch", loops::unswitch::Unswitch;
    UnrollPartly = "unroll-partly", loops::unroll_partly::UnrollPartly;
    Strength = "strength", loops::strength::Strength;
    LateSteps = "late-steps", loops::late_steps::LateSteps;
    Coalesce = "coalesce", motion::coalesce::Coalesce;
    CommonCode = "common-code", motion::common_code::CommonCode;
    IfConvert = "if-convert", motion::if_convert::IfConvert;
    LoadPre = "load-pre", motion::load_pre::LoadPre;
    SinkStores = "sink-stores", motion::sink_stores::SinkStores;
    Sink = "sink", motion::sink::Sink;
}

program_passes! {
    DeadGlobals = "dead-globals", program::dead_globals::run;
    Constants = "constants", program::constants::run;
    Arguments = "arguments", program::arguments::run;
    External = "external", program::dead_globals::forget_external_definitions;
    PlainPointers = "plain-pointers", areas::pass_plain_pointers;
    Library = "library", program::library::run;
}

/// The last step of a [`BottomUp`] stage.
pub const INFER: &str = "infer";

impl FunctionPass {
    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }
}

/// The names that `--passes` takes.
pub fn pass_names() -> Vec<&'static str> {
    let others = ProgramPass::ALL.iter().map(|pass| pass.name()).chain(WindowsStep::ALL.map(WindowsStep::name));
    FunctionPass::NAMES.into_iter().chain([INFER]).chain(others).collect()
}

/// The pass at each step of the pipeline.
pub fn step_names() -> Vec<&'static str> {
    PIPELINE.iter().flat_map(Stage::names).collect()
}

impl Stage {
    pub fn names(&self) -> Vec<&'static str> {
        match self {
            Whole(pass) => vec![pass.name()],
            Windows(step) => vec![step.name()],
            Each(steps) => steps.iter().flat_map(Step::names).collect(),
            BottomUp(steps) => steps.iter().flat_map(Step::names).chain([INFER]).collect(),
        }
    }
}

impl Step {
    fn names(&self) -> Vec<&'static str> {
        match self {
            Run(pass) => vec![pass.name()],
            If(pass, steps) => [pass.name()].into_iter().chain(steps.iter().flat_map(Step::names)).collect(),
            IfAny(first, then) => first.iter().chain(*then).flat_map(Step::names).collect(),
            When(_, steps) | Once(Phase { steps, .. }) => steps.iter().flat_map(Step::names).collect(),
        }
    }

    pub fn count(&self) -> usize {
        match self {
            Run(_) => 1,
            If(_, steps) => 1 + steps.iter().map(Step::count).sum::<usize>(),
            IfAny(first, then) => first.iter().chain(*then).map(Step::count).sum(),
            When(_, steps) | Once(Phase { steps, .. }) => steps.iter().map(Step::count).sum(),
        }
    }
}

/// The stages for a list of passes. Every pass counts on [`Prepare`], and on Windows on there being no landing
/// pads, and no block that funclets share.
pub fn custom(names: &[String]) -> Result<Vec<Stage>> {
    let mut stages = vec![Windows(WindowsStep::LandingPads), Each(&[Run(Prepare)])];
    if !names.iter().all(|name| WindowsStep::ALL.iter().any(|step| step.name() == name)) {
        stages.insert(1, Windows(WindowsStep::Clone));
    }
    for name in names {
        let on_functions = FunctionPass::NAMES.iter().position(|known| known == name);
        stages.push(match (on_functions, ProgramPass::ALL.iter().find(|pass| pass.name() == name)) {
            (Some(index), _) if name == "inline" => BottomUp(FunctionPass::ALONE[index]),
            (Some(index), _) => Each(FunctionPass::ALONE[index]),
            (_, Some(&pass)) => Whole(pass),
            _ if let Some(step) = WindowsStep::ALL.into_iter().find(|step| step.name() == name) => Windows(step),
            _ if name == INFER => BottomUp(&[]),
            _ => fail!(Place::NOWHERE, "there is no pass `{name}`; the passes are {}", pass_names().join(", ")),
        });
    }
    Ok(stages)
}
