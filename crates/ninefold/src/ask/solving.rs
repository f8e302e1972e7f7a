//! The questions about solutions.

use std::convert::Infallible;
use std::fmt::{self, Display};

use serde::{Deserialize, Serialize};

use super::reply::put;
use super::{Context, Format, Outcome, Question, Reply, Report, Spelt};
use crate::fault::{Fault, Refusal};
use crate::grid::{AsPuzzle, Grid, PuzzleRef};
use crate::more::More;
use crate::solve::{self, SolveError, Stopped, Verdict};
use crate::text::Record;

/// The solution, proved unique.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Solve {
    /// Any solution will do, with no search for a second.
    pub first: bool,
    #[doc(hidden)]
    #[serde(skip)]
    pub more: More,
}

impl Question for Solve {
    type Error = SolveError;

    #[inline]
    fn ask(&self, Context { solver, .. }: &Context<'_>, puzzle: PuzzleRef<'_>) -> Outcome<Self> {
        if self.first { solver.solve_first(&puzzle) } else { solver.solve(&puzzle) }
    }

    fn ask_many(&self, context: &Context<'_>, puzzles: &[PuzzleRef<'_>]) -> Vec<Outcome<Self>> {
        let solver = &context.solver;
        if self.first { solver.solve_first_many(puzzles) } else { solver.solve_many(puzzles) }
    }
}

impl Report for Solve {
    type Answer = Grid;

    fn proves(&self) -> bool {
        !self.first
    }

    fn fields<'a>(&self, solution: &'a Grid, puzzle: Spelt<'a>) -> impl Serialize {
        object! { solution: puzzle.with(solution) }
    }

    fn columns(&self) -> &'static str {
        ",solution"
    }

    fn row(&self, out: &mut Vec<u8>, solution: &Grid, puzzle: Spelt<'_>, _: usize) {
        puzzle.with(solution).field(out);
    }

    #[inline(always)]
    fn text(&self, out: &mut Vec<u8>, solution: &Grid, puzzle: Spelt<'_>, is_grid: bool) {
        puzzle.with(solution).write(out, is_grid);
    }
}

/// Every solution. A puzzle with several has a reply for each, which [`Question::stream`] gives.
#[derive(Clone, Debug, Default)]
pub struct SolveAll {
    /// The most solutions of one puzzle, or 0 for no limit.
    pub limit: u64,
    #[doc(hidden)]
    pub more: More,
}

const ONE: Solve = Solve { first: false, more: More };

impl Question for SolveAll {
    type Error = SolveError;

    fn ask(&self, context: &Context<'_>, puzzle: PuzzleRef<'_>) -> Outcome<Self> {
        ONE.ask(context, puzzle)
    }

    fn ask_many(&self, context: &Context<'_>, puzzles: &[PuzzleRef<'_>]) -> Vec<Outcome<Self>> {
        ONE.ask_many(context, puzzles)
    }

    fn streams(&self, reply: &Reply<'_, Self>) -> bool {
        reply.bad_verdict() == Some(Verdict::Multiple)
    }

    fn stream<E>(
        &self,
        context: &Context<'_>,
        record: &Record,
        mut tell: impl FnMut(Reply<'_, Self>) -> Result<(), E>,
    ) -> Result<(), E> {
        let Ok(puzzle) = &record.puzzle else { return Ok(()) };
        (0..unlimited_at_zero(self.limit)).zip(context.solver.solutions(puzzle)).try_for_each(
            |(_, solution)| {
                let answer = solution.as_ref().map_err(|stopped| stopped as _);
                tell(Reply {
                    report: self,
                    puzzle: Some(puzzle.as_puzzle()),
                    symbols: record.symbols,
                    answer,
                })
            },
        )
    }
}

impl Report for SolveAll {
    type Answer = Grid;

    fn is_spaced(&self, format: Format) -> bool {
        matches!(format, Format::Line | Format::Grid)
    }

    fn proves(&self) -> bool {
        false
    }

    fn fields<'a>(&self, solution: &'a Grid, puzzle: Spelt<'a>) -> impl Serialize {
        ONE.fields(solution, puzzle)
    }

    fn columns(&self) -> &'static str {
        ONE.columns()
    }

    fn row(&self, out: &mut Vec<u8>, solution: &Grid, puzzle: Spelt<'_>, row: usize) {
        ONE.row(out, solution, puzzle, row);
    }

    #[inline(always)]
    fn text(&self, out: &mut Vec<u8>, solution: &Grid, puzzle: Spelt<'_>, is_grid: bool) {
        ONE.text(out, solution, puzzle, is_grid);
    }
}

fn unlimited_at_zero(limit: u64) -> u64 {
    if limit == 0 { u64::MAX } else { limit }
}

/// Whether there is exactly one solution. Any other verdict is the error.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Check {}

/// Why a check did not prove a puzzle unique: its verdict, or what stopped the search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Unproven {
    /// The puzzle is not proper.
    Improper(Verdict),
    /// The search gave up.
    Stopped(Stopped),
}

impl Display for Unproven {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.fault().fmt(f)
    }
}

impl Refusal for Unproven {
    #[inline]
    fn verdict(&self) -> Verdict {
        if let Unproven::Improper(verdict) = *self { verdict } else { Verdict::Unknown }
    }

    fn fault(&self) -> Fault {
        match self {
            Unproven::Improper(verdict) => verdict.fault(),
            Unproven::Stopped(why) => why.fault(),
        }
    }
}

#[inline]
fn if_unique(context: &Context<'_>, verdict: Verdict) -> Result<(), Unproven> {
    match verdict {
        Verdict::Unique => Ok(()),
        Verdict::Unknown => {
            let why = context.solver.check_cancelled().err().unwrap_or(Stopped::TimedOut);
            Err(Unproven::Stopped(why))
        }
        _ => Err(Unproven::Improper(verdict)),
    }
}

impl Question for Check {
    type Error = Unproven;

    #[inline]
    fn ask(&self, context: &Context<'_>, puzzle: PuzzleRef<'_>) -> Outcome<Self> {
        if_unique(context, context.solver.check(&puzzle))
    }

    fn ask_many(&self, context: &Context<'_>, puzzles: &[PuzzleRef<'_>]) -> Vec<Outcome<Self>> {
        let verdicts = context.solver.check_many(puzzles);
        verdicts.into_iter().map(|verdict| if_unique(context, verdict)).collect()
    }
}

impl Report for Check {
    type Answer = ();

    fn is_spaced(&self, _: Format) -> bool {
        false
    }

    #[inline(always)]
    fn text(&self, out: &mut Vec<u8>, (): &(), _: Spelt<'_>, _: bool) {
        out.extend_from_slice(Verdict::Unique.name().as_bytes());
    }
}

/// The number of solutions.
#[derive(Clone, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Count {
    /// The number at which to stop: a million by default, and 0 for no limit.
    pub limit: u64,
    #[doc(hidden)]
    #[serde(skip)]
    pub more: More,
}

impl Default for Count {
    fn default() -> Count {
        Count { limit: 1_000_000, more: More }
    }
}

impl Question for Count {
    type Error = Stopped;
    const IS_LONG: bool = true;

    #[inline]
    fn ask(&self, context: &Context<'_>, puzzle: PuzzleRef<'_>) -> Outcome<Self> {
        context.solver.count(&puzzle, unlimited_at_zero(self.limit))
    }

    fn ask_many(&self, context: &Context<'_>, puzzles: &[PuzzleRef<'_>]) -> Vec<Outcome<Self>> {
        context.solver.count_many(puzzles, unlimited_at_zero(self.limit))
    }
}

impl Report for Count {
    type Answer = solve::Count;

    fn is_spaced(&self, _: Format) -> bool {
        false
    }

    fn proves(&self) -> bool {
        false
    }

    fn fields<'a>(&self, count: &'a solve::Count, _: Spelt<'a>) -> impl Serialize {
        object! { count: count.get(), complete: count.is_complete() }
    }

    fn columns(&self) -> &'static str {
        ",count,complete"
    }

    fn row(&self, out: &mut Vec<u8>, count: &solve::Count, _: Spelt<'_>, _: usize) {
        put(out, format_args!(",{},{}", count.get(), count.is_complete()));
    }

    fn text(&self, out: &mut Vec<u8>, count: &solve::Count, _: Spelt<'_>, _: bool) {
        put(out, count);
    }
}

/// The puzzle as it was read.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Convert {}

impl Question for Convert {
    type Error = Infallible;

    fn ask(&self, _: &Context<'_>, _: PuzzleRef<'_>) -> Outcome<Self> {
        Ok(())
    }
}

impl Report for Convert {
    type Answer = ();

    fn proves(&self) -> bool {
        false
    }

    fn has_verdict(&self) -> bool {
        false
    }
}

/// The number of solutions: counted if they are few, and else estimated.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Estimate {}

impl Question for Estimate {
    type Error = Fault;

    fn ask(&self, context: &Context<'_>, puzzle: PuzzleRef<'_>) -> Outcome<Self> {
        let too_large = || Fault::judged(Verdict::Unsupported, "there is no estimate above 16×16");
        context.solver.estimate(&puzzle)?.ok_or_else(too_large)
    }
}

impl Report for Estimate {
    type Answer = solve::Estimate;

    fn is_spaced(&self, _: Format) -> bool {
        false
    }

    fn proves(&self) -> bool {
        false
    }

    fn fields<'a>(&self, estimate: &'a solve::Estimate, _: Spelt<'a>) -> impl Serialize {
        object! { estimate: estimate.count, exact: estimate.is_exact }
    }

    fn columns(&self) -> &'static str {
        ",estimate,exact"
    }

    fn row(&self, out: &mut Vec<u8>, estimate: &solve::Estimate, _: Spelt<'_>, _: usize) {
        put(
            out,
            format_args!(",{},{}", estimate.to_string().trim_start_matches('~'), estimate.is_exact),
        );
    }

    fn text(&self, out: &mut Vec<u8>, estimate: &solve::Estimate, _: Spelt<'_>, _: bool) {
        put(out, estimate);
    }
}
