//! A quick, seeded sample of the long campaigns.

use landfall_ir::{Arch, Target};
use landfall_judge::campaign::{Campaign, Source, Verdict};
use landfall_judge::generate::Recipe;
use landfall_judge::stages::{self, Level, STEPS, Stage, on_one_thread};
use landfall_judge::{generate, reduce, rules};

fn campaign(source: Source, arch: Arch, count: u64) {
    let campaign = Campaign {
        source,
        recipe: Recipe { target: Target { arch, ..Target::DEFAULT }, features: &[] },
        levels: &[Level::O0, Level::O2],
    };
    for (seed, verdict) in on_one_thread(|| campaign.batch(0..count, |_| {})).unwrap().iter().enumerate() {
        match verdict {
            Verdict::Right => {}
            Verdict::Skipped => panic!("seed {seed} was skipped"),
            Verdict::Wrong(fault, _) => panic!("seed {seed}: {fault}"),
        }
    }
}

#[test]
fn generated_programs_are_compiled_right_for_x86_64() {
    campaign(Source::Generator, Arch::X86_64, 100);
}

#[test]
fn generated_programs_are_compiled_right_for_i686() {
    campaign(Source::Generator, Arch::I686, 100);
}

#[test]
fn rewrites_refine_their_originals() {
    let mut report = rules::Report::default();
    on_one_thread(|| {
        rules::exhaustive(3, 1, &mut report, |_| {});
        for size in 2..5 {
            rules::sample(3, size, 0, 30_000, &mut report, |_| {});
        }
    });
    assert_eq!(report.counterexamples.first(), None);
    assert!(report.rewritten > 10_000);
}

#[test]
fn the_reducer_keeps_only_what_its_test_needs() {
    let runs_and_multiplies = |text: &str| {
        let runs = |program| stages::interpret(&program, text, STEPS / 100, Stage::Input);
        text.contains(" mul ") && stages::read(text).and_then(runs).is_ok()
    };
    let program = generate::program(2, Recipe { target: Target::DEFAULT, features: &[] }).0;
    let small = on_one_thread(|| reduce::reduce(&program, runs_and_multiplies));
    assert!(runs_and_multiplies(&small));
    assert!(small.lines().filter(|line| line.starts_with("  ")).count() < 8, "{small}");
}
