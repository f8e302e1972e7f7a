//! The questions about solutions.

use std::convert::Infallible;

use serde::{Deserialize, Serialize};

use super::reply::{conflict, put};
use super::{Context, Format, Outcome, Question, Report, Spelt};
use crate::fault::{Fault, Refusal};
use crate::generate::Symmetry;
use crate::grid::{Cell, Digit, Grid, PuzzleRef};
use crate::more::More;
use crate::solve::{self, Diagnosis, SolveError, Stopped, Verdict};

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

/// Whether there is exactly one solution. Any other verdict is the error.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Check {}

fn if_unique(verdict: Verdict) -> Result<(), Verdict> {
    if verdict == Verdict::Unique { Ok(()) } else { Err(verdict) }
}

impl Question for Check {
    type Error = Verdict;

    #[inline]
    fn ask(&self, context: &Context<'_>, puzzle: PuzzleRef<'_>) -> Outcome<Self> {
        if_unique(context.solver.check(&puzzle))
    }

    fn ask_many(&self, context: &Context<'_>, puzzles: &[PuzzleRef<'_>]) -> Vec<Outcome<Self>> {
        context.solver.check_many(puzzles).into_iter().map(if_unique).collect()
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

impl Count {
    fn limit(&self) -> u64 {
        if self.limit == 0 { u64::MAX } else { self.limit }
    }
}

impl Question for Count {
    type Error = Stopped;
    const IS_LONG: bool = true;

    #[inline]
    fn ask(&self, context: &Context<'_>, puzzle: PuzzleRef<'_>) -> Outcome<Self> {
        context.solver.count(&puzzle, self.limit())
    }

    fn ask_many(&self, context: &Context<'_>, puzzles: &[PuzzleRef<'_>]) -> Vec<Outcome<Self>> {
        context.solver.count_many(puzzles, self.limit())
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
        object! { count: count.get(), complete: matches!(count, solve::Count::Exactly(_)) }
    }

    fn columns(&self) -> &'static str {
        ",count,complete"
    }

    fn row(&self, out: &mut Vec<u8>, count: &solve::Count, _: Spelt<'_>, _: usize) {
        put(out, format_args!(",{},{}", count.get(), matches!(count, solve::Count::Exactly(_))));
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

/// The verdict with its evidence.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Diagnose {}

impl Diagnose {
    /// The solutions that a diagnosis shows, and the cells that it points at.
    pub fn evidence(diagnosis: &Diagnosis) -> ([Option<&Grid>; 2], Vec<Cell>) {
        match diagnosis {
            Diagnosis::Unique(solution) => ([Some(solution), None], Vec::new()),
            Diagnosis::Multiple { solution, other, differences } => {
                ([Some(solution), Some(other)], differences.clone())
            }
            Diagnosis::Unsolvable { suspects } => {
                ([None; 2], suspects.iter().map(|it| it.0).collect())
            }
            Diagnosis::Invalid(conflict) => ([None; 2], conflict.cells.to_vec()),
        }
    }

    /// The evidence in words.
    pub fn sentence(diagnosis: &Diagnosis, puzzle: Spelt<'_>) -> String {
        let list = |digits: &mut dyn Iterator<Item = (Cell, Option<Digit>)>| {
            Vec::from_iter(digits.map(|(cell, digit)| format!("{cell}={}", puzzle.1.spell(digit))))
                .join(", ")
        };
        match diagnosis {
            Diagnosis::Unique(_) => "the puzzle has exactly one solution".into(),
            Diagnosis::Multiple { other, differences, .. } => {
                let digits = list(&mut differences.iter().map(|&cell| (cell, other.get(cell))));
                format!("this is one solution; another has {digits}")
            }
            Diagnosis::Unsolvable { suspects } if suspects.is_empty() => {
                "no single given is to blame: removing any one still leaves no solution".into()
            }
            Diagnosis::Unsolvable { suspects } => {
                let givens = list(&mut suspects.iter().map(|&(cell, digit)| (cell, Some(digit))));
                format!("removing any one of these givens leaves a solvable puzzle: {givens}")
            }
            Diagnosis::Invalid(own) => conflict(puzzle).map_or(own.to_string(), |it| it.message),
        }
    }
}

impl Question for Diagnose {
    type Error = Stopped;

    fn ask(&self, context: &Context<'_>, puzzle: PuzzleRef<'_>) -> Outcome<Self> {
        context.solver.check_cancelled()?;
        context.solver.diagnose(&puzzle)
    }
}

impl Report for Diagnose {
    type Answer = Diagnosis;

    fn fault(&self, diagnosis: &Diagnosis, puzzle: Spelt<'_>) -> Option<Fault> {
        match diagnosis.verdict() {
            Verdict::Unique => None,
            Verdict::Invalid => conflict(puzzle),
            verdict => Some(verdict.fault()),
        }
    }

    fn fields<'a>(&self, diagnosis: &'a Diagnosis, puzzle: Spelt<'a>) -> impl Serialize {
        let (solutions, cells) = Diagnose::evidence(diagnosis);
        let [solution, other] = solutions.map(|grid| Some(puzzle.with(grid?)));
        let (kind, text) = (diagnosis.verdict().name(), Diagnose::sentence(diagnosis, puzzle));
        object! { kind: kind, text: text, solution: solution, other: other, cells: cells }
    }

    fn columns(&self) -> &'static str {
        ",solution,other,cells,text"
    }

    fn row(&self, out: &mut Vec<u8>, diagnosis: &Diagnosis, puzzle: Spelt<'_>, _: usize) {
        let (solutions, cells) = Diagnose::evidence(diagnosis);
        for solution in solutions {
            match solution {
                Some(solution) => puzzle.with(solution).field(out),
                None => out.push(b','),
            }
        }
        let cells = Vec::from_iter(cells.iter().map(Cell::to_string)).join(" ");
        put(out, format_args!(",{cells},\"{}\"", Diagnose::sentence(diagnosis, puzzle)));
    }

    fn text(&self, out: &mut Vec<u8>, diagnosis: &Diagnosis, puzzle: Spelt<'_>, is_grid: bool) {
        put(
            out,
            format_args!("{}: {}", diagnosis.verdict(), Diagnose::sentence(diagnosis, puzzle)),
        );
        if let ([Some(solution), _], _) = Diagnose::evidence(diagnosis) {
            out.extend_from_slice(if is_grid { b"\n" } else { b": " });
            puzzle.with(solution).write(out, is_grid);
        }
    }
}

/// The puzzle with no clue to spare.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Minimize {
    /// The symmetry to keep, which the clues must have.
    pub symmetry: Symmetry,
    #[doc(hidden)]
    #[serde(skip)]
    pub more: More,
}

impl Question for Minimize {
    type Error = Fault;

    fn ask(&self, context: &Context<'_>, puzzle: PuzzleRef<'_>) -> Outcome<Self> {
        self.ask_many(context, &[puzzle]).remove(0)
    }

    fn ask_many(&self, context: &Context<'_>, puzzles: &[PuzzleRef<'_>]) -> Vec<Outcome<Self>> {
        let clues = |puzzle: &PuzzleRef<'_>| match *puzzle {
            PuzzleRef::Clues(grid) => Ok(grid.clone()),
            _ => Err(Fault::judged(Verdict::Unsupported, "minimize takes clues, not pencil marks")),
        };
        let mut outcomes = Vec::from_iter(puzzles.iter().map(clues));
        let grids = Vec::from_iter(outcomes.iter().flatten().cloned());
        let minimal = context.solver.minimize_many(&grids, self.symmetry);
        for (outcome, minimal) in outcomes.iter_mut().filter(|it| it.is_ok()).zip(minimal) {
            *outcome = minimal.map_err(Fault::from);
        }
        outcomes
    }
}

impl Report for Minimize {
    type Answer = Grid;

    fn fields<'a>(&self, minimal: &'a Grid, puzzle: Spelt<'a>) -> impl Serialize {
        object! { minimal: puzzle.with(minimal) }
    }

    fn columns(&self) -> &'static str {
        ",minimal"
    }

    fn row(&self, out: &mut Vec<u8>, minimal: &Grid, puzzle: Spelt<'_>, _: usize) {
        puzzle.with(minimal).field(out);
    }

    fn text(&self, out: &mut Vec<u8>, minimal: &Grid, puzzle: Spelt<'_>, is_grid: bool) {
        puzzle.with(minimal).write(out, is_grid);
    }
}
