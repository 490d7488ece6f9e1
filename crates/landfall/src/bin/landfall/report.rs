//! All that is said on standard error: failures, diagnostics, remarks and times.

use std::fmt::{Display, Write as _};
use std::io::{self, Write as _};
use std::process::ExitCode;
use std::time::Duration;

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};
use landfall_ir::Diagnostic;
use landfall_pipeline::Lines;

use crate::files::Source;

/// Why a command stopped.
pub struct Failure {
    /// With colours, which are stripped unless a terminal wants them.
    text: String,
    status: u8,
}

impl Failure {
    /// Bad input, with no place in it.
    pub fn new(message: String) -> Failure {
        Failure {
            text: Renderer::styled().render(&[Group::with_title(Level::ERROR.primary_title(message))]),
            status: 1,
        }
    }

    pub fn usage(message: String) -> Failure {
        Failure::new(message).with_status(2)
    }

    pub fn io(attempt: impl Display, error: &io::Error) -> Failure {
        let reason = error.to_string().to_lowercase();
        Failure::new(format!("{attempt}: {}", reason.split(" (os error").next().unwrap_or_default()))
    }

    pub fn at(source: &Source, diagnostic: &Diagnostic) -> Failure {
        Failure { text: render(Level::ERROR, source, &Lines::of(source.text()), diagnostic), status: 1 }
    }

    pub fn with_status(self, status: u8) -> Failure {
        Failure { status, ..self }
    }

    pub fn report(self) -> ExitCode {
        say(&self.text);
        self.status.into()
    }
}

pub fn say(text: &str) {
    // There is nowhere left to report that standard error is closed.
    _ = writeln!(anstream::stderr(), "{text}");
}

pub fn warnings(source: &Source, warnings: &[Diagnostic]) {
    if !warnings.is_empty() {
        let lines = Lines::of(source.text());
        warnings.iter().for_each(|warning| say(&render(Level::WARNING, source, &lines, warning)));
    }
}

fn render(level: Level, source: &Source, lines: &Lines, diagnostic: &Diagnostic) -> String {
    let main = (level.primary_title(lines.message(diagnostic)), diagnostic.place);
    let notes = diagnostic.notes.iter().map(|(place, note)| (Level::NOTE.primary_title(note), *place));
    let groups = std::iter::once(main).chain(notes).map(|(title, place)| match lines.find(place) {
        Some((number, before, after)) if !after.contains(&0) => {
            let mut line = String::from_utf8_lossy(before).into_owned();
            let start = line.len();
            line += String::from_utf8_lossy(after).trim_end();
            let end = line[start..].find([' ', ',', '(', ')']).map_or(line.len(), |length| start + length);
            let caret = AnnotationKind::Primary.span(start..end);
            title.element(Snippet::source(line).line_start(number).path(&source.name).annotation(caret))
        }
        // There is no line to show in a file that is not text.
        _ => title.element(Origin::path(&source.name)),
    });
    Renderer::styled().render(&groups.collect::<Vec<_>>())
}

/// One line for each remark or note, since a large module has thousands.
pub fn remarks(source: &Source, remarks: &[Diagnostic]) {
    if remarks.is_empty() {
        return;
    }
    let lines = Lines::of(source.text());
    let line = |place, kind, message| {
        let place = lines.find(place).map(|(number, before, _)| format!(":{number}:{}", before.len() + 1));
        format!("{}{}: {kind}: {message}", source.name, place.unwrap_or_default())
    };
    let mut all = Vec::new();
    for remark in remarks {
        all.push(line(remark.place, "remark", &remark.message));
        all.extend(remark.notes.iter().map(|(place, note)| line(*place, "note", note)));
    }
    say(&all.join("\n"));
}

pub fn times(mut steps: Vec<(&str, Duration)>, elapsed: Duration) {
    steps.sort_by_key(|step| std::cmp::Reverse(step.1));
    let total: Duration = steps.iter().map(|step| step.1).sum();
    let milliseconds = |time: Duration| time.as_secs_f64() * 1e3;
    let mut table = format!("{:>10} {:>6}  step\n", "ms", "share");
    for (name, time) in steps.into_iter().chain([("all steps, summed over threads", total)]) {
        let share = 100.0 * time.div_duration_f64(total.max(Duration::from_nanos(1)));
        _ = writeln!(table, "{:10.2} {share:5.1}%  {name}", milliseconds(time));
    }
    say(&format!("{table}{:10.2} {:6}  elapsed", milliseconds(elapsed), ""));
}
