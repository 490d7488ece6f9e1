//! Many programs, each run four ways: in the interpreter before and after optimization, and natively at both levels.

use std::io;
use std::ops::Range;

use crate::generate::Recipe;
use crate::stages::{self, Examined, Fault, Level, Stage};
use crate::{csmith, generate, native};

/// How much CPU time a native run may take.
const SECONDS: u32 = 2;

/// One generated program in this many is verified after every pass.
const THOROUGH: u64 = 8;

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Source {
    Generator,
    Csmith,
}

#[derive(Clone, Copy)]
pub struct Campaign<'a> {
    pub source: Source,
    pub recipe: Recipe<'a>,
    /// The levels at which programs run natively.
    pub levels: &'a [Level],
}

pub enum Verdict {
    Right,
    /// It runs for too long to be judged.
    Skipped,
    /// With the program's text.
    Wrong(Fault, String),
}

impl Campaign<'_> {
    /// Judges the programs of some seeds. `begin` is told of each before it is started.
    pub fn batch(&self, seeds: Range<u64>, begin: impl Fn(u64)) -> io::Result<Vec<Verdict>> {
        let mut verdicts = Vec::new();
        let mut pending = Vec::new();
        let is_csmith = self.source == Source::Csmith;
        let mut witnessed = if is_csmith { csmith::programs(seeds.clone(), self.recipe.target)? } else { Vec::new() };
        for (tag, seed) in seeds.enumerate() {
            begin(seed);
            let ((text, known), witness) = match self.source {
                Source::Generator => (generate::program(seed, self.recipe), None),
                Source::Csmith => match witnessed[tag].take() {
                    Some((text, witness)) => ((text, None), Some(witness)),
                    None => {
                        verdicts.push(Verdict::Skipped);
                        continue;
                    }
                },
            };
            let examined =
                stages::examine(&text, self.levels, tag, known.filter(|_| seed % THOROUGH != 0)).and_then(|examined| {
                    witness
                        .map_or(Ok(()), |witness| examined.expected.must_equal(&witness, Stage::Input))
                        .map(|()| examined)
                });
            verdicts.push(match examined {
                Ok(examined) => {
                    pending.push((tag, examined, text));
                    Verdict::Right
                }
                Err(Fault { stage: Stage::Input, detail }) if is_csmith && detail.contains("too long") => {
                    Verdict::Skipped
                }
                Err(fault) => Verdict::Wrong(fault, text),
            });
        }
        let programs: Vec<_> = pending.iter().map(|(tag, examined, _)| (*tag, examined)).collect();
        for ((tag, _, text), fault) in pending.iter().zip(run_natively(&programs)?) {
            if let Some(fault) = fault {
                verdicts[*tag] = Verdict::Wrong(fault, text.clone());
            }
        }
        Ok(verdicts)
    }
}

/// The first fault of each program, which comes with its tag. They all have one target and the same levels.
pub fn run_natively(programs: &[(usize, &Examined)]) -> io::Result<Vec<Option<Fault>>> {
    let mut faults = vec![None; programs.len()];
    let Some((_, first)) = programs.first() else { return Ok(faults) };
    let (mut owners, mut objects) = (Vec::new(), Vec::new());
    for (position, (tag, examined)) in programs.iter().enumerate() {
        for &(level, ref object) in &examined.objects {
            match object {
                Err(fault) => _ = faults[position].get_or_insert_with(|| fault.clone()),
                Ok(object) => {
                    owners.push((position, level));
                    objects.push((2 * tag + level as usize, &object[..]));
                }
            }
        }
    }
    if !objects.is_empty() {
        for ((position, level), behaviour) in owners.into_iter().zip(native::run(first.target, &objects, SECONDS)?) {
            let fault = behaviour.must_equal(&programs[position].1.expected, Stage::Native(level)).err();
            faults[position] = faults[position].take().or(fault);
        }
    }
    Ok(faults)
}
