//! A quick, seeded sample of the long campaigns.

use landfall_ir::{Arch, Os, Target};
use landfall_judge::campaign::{Campaign, Source, Verdict};
use landfall_judge::generate::{Feature, Recipe};
use landfall_judge::stages::{self, Level, STEPS, Stage, on_one_thread};
use landfall_judge::{generate, reduce, rules};

fn campaign(source: Source, (arch, os): (Arch, Os), features: &[Feature], count: u64) {
    let recipe = Recipe { target: Target { arch, os }, features };
    let campaign = Campaign { source, recipe, levels: &[Level::O0, Level::O2] };
    let mut right = 0;
    for (seed, verdict) in on_one_thread(|| campaign.batch(0..count, |_| {})).unwrap().iter().enumerate() {
        match verdict {
            Verdict::Right => right += 1,
            Verdict::Skipped => {}
            Verdict::Wrong(fault, _) => panic!("seed {seed}: {fault}"),
        }
    }
    // Some of csmith's programs never end.
    let expected = if matches!(source, Source::Csmith) { count / 2 } else { count };
    assert!(right >= expected, "only {right} of {count} programs were judged");
}

#[test]
fn generated_programs_are_compiled_right_for_x86_64() {
    campaign(Source::Generator, (Arch::X86_64, Os::Linux), &[], 100);
}

#[test]
fn generated_programs_are_compiled_right_for_i686() {
    campaign(Source::Generator, (Arch::I686, Os::Linux), &[], 100);
}

#[test]
fn references_survive_collections() {
    for arch in [Arch::X86_64, Arch::I686] {
        campaign(Source::Generator, (arch, Os::Linux), &[Feature::References], 40);
    }
}

#[test]
fn both_forms_of_handlers_run_right_on_windows() {
    for arch in [Arch::X86_64, Arch::I686] {
        for form in [Feature::Handlers, Feature::LandingPads] {
            campaign(Source::Generator, (arch, Os::Windows), &[form], 40);
        }
    }
}

#[test]
fn csmith_programs_agree_with_clang() {
    campaign(Source::Csmith, (Arch::X86_64, Os::Linux), &[], 20);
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
