//! Many programs, each run four ways: in the interpreter before and after optimization, and natively at both levels.

use std::io;
use std::ops::Range;

use landfall_ir::Target;

use crate::stages::{self, Examined, Fault, Level, Stage};
use crate::{csmith, generate, native};

/// How long a native run may take.
const SECONDS: u32 = 10;

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Source {
    Generator,
    Csmith,
}

#[derive(Clone, Copy)]
pub struct Campaign<'a> {
    pub source: Source,
    pub target: Target,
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
        let mut witnessed = if is_csmith { csmith::programs(seeds.clone(), self.target)? } else { Vec::new() };
        for (tag, seed) in seeds.enumerate() {
            begin(seed);
            let (text, witness) = match self.source {
                Source::Generator => (generate::program(seed, self.target), None),
                Source::Csmith => match witnessed[tag].take() {
                    Some((text, witness)) => (text, Some(witness)),
                    None => {
                        verdicts.push(Verdict::Skipped);
                        continue;
                    }
                },
            };
            let examined = stages::examine(&text, self.levels, tag).and_then(|examined| {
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
    for (index, &(level, _)) in first.objects.iter().enumerate() {
        let (mut positions, mut objects) = (Vec::new(), Vec::new());
        for (position, (tag, examined)) in programs.iter().enumerate() {
            match &examined.objects[index].1 {
                _ if faults[position].is_some() => {}
                Err(fault) => faults[position] = Some(fault.clone()),
                Ok(object) => {
                    positions.push(position);
                    objects.push((*tag, &object[..]));
                }
            }
        }
        if !objects.is_empty() {
            for (position, behaviour) in positions.into_iter().zip(native::run(first.target, &objects, SECONDS)?) {
                faults[position] = behaviour.must_equal(&programs[position].1.expected, Stage::Native(level)).err();
            }
        }
    }
    Ok(faults)
}
