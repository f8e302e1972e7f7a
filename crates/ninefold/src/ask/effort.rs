//! The questions about what a search goes through.

use serde::{Deserialize, Serialize};

use super::reply::put;
use super::{Context, Outcome, Question, Report, Spelt};
use crate::fault::Fault;
use crate::grid::PuzzleRef;
use crate::more::More;
use crate::solve::{Stopped, Verdict};
use crate::trace::{Event, Strategy, trace};

/// The guesses that it takes to solve a classic 9×9 and to show that it has no other solution.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Guesses {}

impl Question for Guesses {
    type Error = Fault;

    fn ask(&self, context: &Context<'_>, puzzle: PuzzleRef<'_>) -> Outcome<Self> {
        let refusal = || {
            Fault::judged(
                Verdict::Unsupported,
                "guesses are counted for classic 9×9 puzzles of clues",
            )
        };
        context.solver.guesses(&puzzle).ok_or_else(refusal)?.map_err(Fault::from)
    }
}

impl Report for Guesses {
    type Answer = u64;

    fn fields<'a>(&self, guesses: &'a u64, _: Spelt<'a>) -> impl Serialize {
        object! { guesses: guesses }
    }

    fn columns(&self) -> &'static str {
        ",guesses"
    }

    fn row(&self, out: &mut Vec<u8>, guesses: &u64, _: Spelt<'_>, _: usize) {
        put(out, format_args!(",{guesses}"));
    }

    fn text(&self, out: &mut Vec<u8>, guesses: &u64, _: Spelt<'_>, _: bool) {
        put(out, guesses);
    }
}

/// The first events of plain backtracking. It has no text of its own.
#[derive(Clone, Debug, Default)]
pub struct Events {
    /// Which cell is filled next.
    pub strategy: Strategy,
    /// The most events.
    pub limit: usize,
    #[doc(hidden)]
    pub more: More,
}

impl Question for Events {
    type Error = Stopped;

    fn ask(&self, context: &Context<'_>, puzzle: PuzzleRef<'_>) -> Outcome<Self> {
        let (watch, events) =
            (context.solver.watch(), trace(&puzzle, self.strategy).take(self.limit));
        let heeded = |(number, event): (usize, Event)| {
            if number % 1024 == 0 { watch.check().map(|()| event) } else { Ok(event) }
        };
        events.enumerate().map(heeded).collect()
    }
}

impl Report for Events {
    type Answer = Vec<Event>;

    fn proves(&self) -> bool {
        false
    }
}
