//! The questions that a player asks.

use std::fmt::{self, Display};

use serde::{Deserialize, Serialize};

use super::reasoning::observed;
use super::reply::put;
use super::{Context, Format, Outcome, Question, Report, Spelt};
use crate::fault::Fault;
use crate::grid::{AsPuzzle, Candidates, Puzzle, PuzzleRef};
use crate::json::Told;
use crate::logic::{
    self, Candidate, Ladder, Language, Play, Position, RateError, Step, Technique, Voice,
};
use crate::more::More;
use crate::solve::Verdict;
use crate::text::Symbols;

/// A question with the options that describe a game, and any of its own.
macro_rules! about_a_game {
    ($(#[$doc:meta])* $name:ident { $($(#[$own:meta])* $field:ident: $type:ty,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Debug, Default, Deserialize)]
        #[serde(default, deny_unknown_fields)]
        pub struct $name {
            /// The puzzle as it was set. With it, wrong digits are pointed out.
            pub givens: Option<Puzzle>,
            /// The player's pencil marks, where they are kept apart from the digits.
            pub marks: Option<Candidates>,
            /// The ladder that steps are taken from.
            pub ladder: Ladder,
            /// The language that they are told in.
            pub language: Language,
            $($(#[$own])* pub $field: $type,)*
            #[doc(hidden)]
            #[serde(skip)]
            pub more: More,
        }

        impl $name {
            fn play<'a>(&'a self, position: PuzzleRef<'a>) -> Play<'a> {
                let givens = self.givens.as_ref().map(AsPuzzle::as_puzzle);
                Play { notes: self.marks.as_ref(), givens, ladder: self.ladder, ..Play::of(position) }
            }

            /// How its steps are told for a puzzle in these symbols.
            pub fn voice(&self, symbols: Symbols) -> Voice {
                // Sudoku Explainer's steps have only English, and their headings must match.
                let is_told = self.ladder != Ladder::Explainer;
                let language = if is_told { self.language } else { Language::English };
                Voice { language, is_hexadecimal: symbols == Symbols::Hexadecimal }
            }
        }
    };
}

/// A step after its heading, as in `X-Wing (3.2): …`. With `{:#}` each sentence has a line.
pub fn headed(step: &Step, voice: Voice) -> impl Display {
    fmt::from_fn(move |f| {
        let gap = if f.alternate() && step.sentences().len() > 2 && !step.is_folded() {
            "\n"
        } else {
            " "
        };
        write!(f, "{} ({}):{gap}", voice.title(step.technique()), step.rating())?;
        match gap {
            "\n" => voice.tell(step.sentences()).fmt(f),
            _ => write!(f, "{}", voice.tell(step.sentences())),
        }
    })
}

fn step_fields(out: &mut Vec<u8>, step: Option<&Step>, text: impl Display) {
    let listed = |all: &[Candidate]| Vec::from_iter(all.iter().map(ToString::to_string)).join(" ");
    match step {
        Some(step) => {
            let (placed, removed) = (listed(step.placements()), listed(&step.eliminations()));
            put(out, format_args!(",{},{},{placed},{removed}", step.technique(), step.rating()));
        }
        None => put(out, ",,,,"),
    }
    put(out, format_args!(",\"{}\"", text.to_string().replace('"', "\"\"")));
}

about_a_game! {
    /// The simplest way to the next digit.
    Hint {
        /// How much the text gives away, from 1 to 3. By default it is all.
        #[serde(skip)]
        stage: Option<u8>,
    }
}

impl Hint {
    /// The stage that is asked for, from 0, unless that is the last.
    pub fn early_stage(&self) -> Option<usize> {
        self.stage.filter(|stage| (1..3).contains(stage)).map(|stage| usize::from(stage - 1))
    }
}

impl Question for Hint {
    type Error = RateError;

    fn ask(&self, context: &Context<'_>, puzzle: PuzzleRef<'_>) -> Outcome<Self> {
        context.solver.check_cancelled()?;
        context.solver.advise(&self.play(puzzle))
    }
}

impl Report for Hint {
    type Answer = logic::Hint;

    fn fault(&self, hint: &logic::Hint, _: Spelt<'_>) -> Option<Fault> {
        matches!(hint, logic::Hint::Mistakes(_)).then(|| Fault::judged(Verdict::Unsolvable, hint))
    }

    fn fields<'a>(&self, hint: &'a logic::Hint, puzzle: Spelt<'a>) -> impl Serialize {
        #[derive(Serialize)]
        struct Fields<'a> {
            #[serde(flatten)]
            hint: Told<'a, logic::Hint>,
            after: Option<String>,
        }
        let after = hint.grid_after().map(|grid| puzzle.with_rules_of(self.givens.as_ref(), grid));
        Fields { hint: Told(hint, self.voice(puzzle.1)), after }
    }

    fn columns(&self) -> &'static str {
        ",technique,rating,placement,eliminations,text"
    }

    fn row(&self, out: &mut Vec<u8>, hint: &logic::Hint, puzzle: Spelt<'_>, _: usize) {
        let stage = &hint.stages()[self.early_stage().unwrap_or(2)];
        step_fields(out, hint.step(), self.voice(puzzle.1).tell(stage));
    }

    fn text(&self, out: &mut Vec<u8>, hint: &logic::Hint, puzzle: Spelt<'_>, _: bool) {
        let voice = self.voice(puzzle.1);
        if let Some(stage) = self.early_stage() {
            return put(out, voice.tell(&hint.stages()[stage]));
        }
        let start = out.len();
        put(out, voice.tell(&hint.preface()));
        for step in hint.steps() {
            out.extend((out.len() > start).then_some(b' '));
            put(out, headed(step, voice));
        }
    }
}

/// Steps, each with the position that it is taken in if that was asked for.
type Listed = Vec<(Step, Option<Box<Position>>)>;

about_a_game! {
    /// Every step to the solution.
    Explain {
        /// Whether each run of singles is one step, which only lists them.
        fold: bool,
        /// Whether each step is to come with the position that it is taken in, to draw it on.
        #[serde(skip)]
        positions: bool,
    }
}

impl Question for Explain {
    type Error = RateError;

    fn ask(&self, context: &Context<'_>, puzzle: PuzzleRef<'_>) -> Outcome<Self> {
        context.solver.check_cancelled()?;
        let (mut lesson, mut taken) = (context.solver.lesson(&self.play(puzzle))?, Listed::new());
        let (mut left, mut hardest) = (None, logic::Rating::MIN);
        loop {
            let position = self.positions.then(|| Box::new(lesson.position()));
            let found = lesson.next().transpose();
            if let Ok(Some(step)) = &found {
                hardest = hardest.max(step.rating());
                left = Some(lesson.cells_left());
            }
            observed(context, hardest, left.filter(|_| matches!(found, Ok(Some(_)))));
            let Some(step) = found? else { return Ok(taken) };
            if !(self.fold && taken.last_mut().is_some_and(|last| last.0.fold_in(&step))) {
                taken.push((step, position));
            }
        }
    }
}

about_a_game! {
    /// Every step that applies now.
    Steps {
        /// The only technique to list.
        technique: Option<Technique>,
        /// Whether each step is to come with the position, to draw it on.
        #[serde(skip)]
        positions: bool,
    }
}

impl Question for Steps {
    type Error = RateError;

    fn ask(&self, context: &Context<'_>, puzzle: PuzzleRef<'_>) -> Outcome<Self> {
        context.solver.check_cancelled()?;
        let mut lesson = context.solver.lesson(&self.play(puzzle))?;
        let position = self.positions.then(|| Box::new(lesson.position()));
        Ok(lesson
            .options(self.technique)?
            .into_iter()
            .map(|step| (step, position.clone()))
            .collect())
    }
}

macro_rules! list_of_steps {
    ($question:ty, $if_none:literal) => {
        impl Report for $question {
            type Answer = Listed;

            fn is_spaced(&self, format: Format) -> bool {
                matches!(format, Format::Line | Format::Grid)
            }

            fn fields<'a>(&self, steps: &'a Listed, puzzle: Spelt<'a>) -> impl Serialize {
                object! { steps: Vec::from_iter(steps.iter().map(|it| Told(&it.0, self.voice(puzzle.1)))) }
            }

            fn columns(&self) -> &'static str {
                ",step,technique,rating,placement,eliminations,text"
            }

            fn rows(&self, steps: &Listed) -> usize {
                steps.len().max(1)
            }

            fn row(&self, out: &mut Vec<u8>, steps: &Listed, puzzle: Spelt<'_>, row: usize) {
                let Some((step, _)) = steps.get(row) else { return put(out, ",,,,,,") };
                put(out, format_args!(",{}", row + 1));
                step_fields(out, Some(step), self.voice(puzzle.1).tell(step.sentences()));
            }

            fn text(&self, out: &mut Vec<u8>, steps: &Listed, puzzle: Spelt<'_>, _: bool) {
                let voice = self.voice(puzzle.1);
                for (place, (step, _)) in steps.iter().enumerate() {
                    put(out, format_args!("{}{}", if place > 0 { "\n" } else { "" }, headed(step, voice)));
                }
                if steps.is_empty() {
                    put(out, voice.tell(&[logic::Sentence::new($if_none, [])]));
                }
            }
        }
    };
}

list_of_steps!(Explain, "solved");
list_of_steps!(Steps, "no-step");

/// A position after some steps. It has no text but JSON.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Apply {
    /// The player's pencil marks, where they are kept apart from the digits.
    pub marks: Option<Candidates>,
    /// The digits to place.
    pub placements: Vec<Candidate>,
    /// The candidates to remove.
    pub eliminations: Vec<Candidate>,
}

impl Question for Apply {
    type Error = RateError;

    fn ask(&self, _: &Context<'_>, puzzle: PuzzleRef<'_>) -> Outcome<Self> {
        Play { notes: self.marks.as_ref(), ..Play::of(puzzle) }
            .with_changes(&self.placements, &self.eliminations)
    }
}

impl Report for Apply {
    type Answer = Position;

    fn proves(&self) -> bool {
        false
    }

    fn fields<'a>(&self, after: &'a Position, puzzle: Spelt<'a>) -> impl Serialize {
        object! { position: puzzle.with_rules_of(None, after.grid.clone()), marks: after.candidates.sets() }
    }
}

impl Spelt<'_> {
    /// The line of another grid, with the rules of `givens` if those have any, or else with its own.
    fn with_rules_of(self, givens: Option<&Puzzle>, grid: crate::grid::Grid) -> String {
        let ruled =
            givens.map(AsPuzzle::as_puzzle).filter(|it| it.rules().is_some()).unwrap_or(self.0);
        let mut line = Vec::new();
        Spelt(ruled.with_start(grid).as_puzzle(), self.1).write(&mut line, false);
        String::from_utf8_lossy(&line).into()
    }
}
