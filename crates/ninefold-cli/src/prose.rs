//! Grades, hints and steps as text.

use std::fmt::Display;

use ninefold::logic::Position;
use ninefold::{Grade, Hint, Step, Technique};

use crate::format::put;
use crate::sketch;
use crate::terminal::Terminal;

pub const GRADE_COLUMNS: &str = "rating,pearl,diamond,band,hardest,techniques";
pub const STEP_COLUMNS: &str = "technique,rating,placement,eliminations,text";

/// Appends a comma and a field for each of [`GRADE_COLUMNS`].
pub fn grade_fields(out: &mut Vec<u8>, grade: &Grade) {
    let Grade { rating, pearl, diamond, hardest, techniques, .. } = grade;
    let (band, hardest) = (grade.band(), hardest.map_or("", Technique::name));
    put(out, format_args!(",{rating},{pearl},{diamond},{band},{hardest},{techniques}"));
}

/// The same for [`STEP_COLUMNS`]. The text has commas, but no quotes.
pub fn step_fields(out: &mut Vec<u8>, step: Option<&Step>, text: impl Display) {
    let Some(step) = step else { return put(out, format_args!(",,,,,\"{text}\"")) };
    let placement = step.placement().map(|it| it.to_string()).unwrap_or_default();
    let removed: Vec<_> = step.eliminations().iter().map(ToString::to_string).collect();
    let (technique, rating, removed) = (step.technique(), step.rating(), removed.join(" "));
    put(out, format_args!(",{technique},{rating},{placement},{removed},\"{text}\""));
}

/// Appends the step's technique and rating, if there is a step, and then the text.
pub fn headed(out: &mut Vec<u8>, step: Option<&Step>, text: impl Display) {
    if let Some(step) = step {
        put(out, format_args!("{} ({}): ", step.technique().title(), step.rating()));
    }
    put(out, text);
}

/// The lines under a rated grid.
pub fn grade_lines(out: &mut Vec<u8>, grade: &Grade) {
    put(out, format_args!("Rating: {grade} {}\n", grade.band()));
    if let Some(hardest) = grade.hardest {
        let titles: Vec<_> = grade.techniques.iter().map(Technique::title).collect();
        put(out, format_args!("Hardest: {}\nUsed: {}\n", hardest.title(), titles.join(", ")));
    }
}

pub fn drawn_step(
    out: &mut Vec<u8>,
    terminal: &Terminal,
    position: &Position,
    step: &Step,
    text: impl Display,
) {
    headed(out, Some(step), format_args!("{text:#}\n"));
    sketch::draw(out, terminal, position, step);
}

/// Says whether the hint has a step to draw.
pub fn drawn_hint(out: &mut Vec<u8>, terminal: &Terminal, hint: &Hint) -> bool {
    let Hint::Step { position, step, .. } = hint else { return false };
    drawn_step(out, terminal, position, step, hint);
    true
}
