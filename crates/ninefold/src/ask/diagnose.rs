//! Why a puzzle is not proper.

use serde::{Deserialize, Serialize};

use super::reply::put;
use super::{Context, Outcome, Question, Report, Spelt};
use crate::fault::{Fault, Refusal};
use crate::grid::rules::Rule;
use crate::grid::{Cell, Digit, Grid, PuzzleRef};
use crate::solve::{Diagnosis, Stopped, Verdict};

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
            Diagnosis::Unsolvable { core: Some(core), .. } => ([None; 2], core.cells.clone()),
            Diagnosis::Unsolvable { suspects, .. } => {
                ([None; 2], suspects.iter().map(|it| it.0).collect())
            }
            Diagnosis::Invalid(conflict) => ([None; 2], conflict.cells.to_vec()),
            Diagnosis::Broken(breach) => ([None; 2], breach.cells().collect()),
        }
    }

    /// The rules that a diagnosis points at.
    fn blamed<'a>(diagnosis: &Diagnosis, puzzle: PuzzleRef<'a>) -> Vec<&'a Rule> {
        let places = match diagnosis {
            Diagnosis::Unsolvable { core: Some(core), .. } => &core.rules[..],
            Diagnosis::Broken(breach) => std::slice::from_ref(&breach.rule),
            _ => &[],
        };
        places.iter().filter_map(|&place| puzzle.rules()?.list().get(place)).collect()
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
                format!("this is one solution; another has {digits}{}", puzzle.caveat())
            }
            Diagnosis::Unsolvable { core: Some(core), .. } => {
                let rules = Diagnose::blamed(diagnosis, puzzle.0).into_iter().map(Rule::label);
                let marks = puzzle.0.candidates();
                let givens = core.cells.iter().map(|&cell| {
                    let digits = marks.get(cell).iter().map(|digit| puzzle.1.spell(Some(digit)));
                    format!("{cell}={}", String::from_iter(digits))
                });
                let parts = Vec::from_iter(rules.chain(givens));
                let lead = if parts.len() == 1 {
                    "this cannot hold"
                } else {
                    "these cannot all hold, and each takes part"
                };
                format!("{lead}: {}{}", parts.join(", "), puzzle.caveat())
            }
            Diagnosis::Unsolvable { suspects, .. } if suspects.is_empty() => {
                "no single given is to blame: removing any one still leaves no solution".into()
            }
            Diagnosis::Unsolvable { suspects, .. } => {
                let givens = list(&mut suspects.iter().map(|&(cell, digit)| (cell, Some(digit))));
                format!("removing any one of these givens leaves a solvable puzzle: {givens}")
            }
            Diagnosis::Invalid(own) => puzzle.conflict().map_or(own.to_string(), |it| it.message),
            Diagnosis::Broken(own) => puzzle.conflict().map_or(own.to_string(), |it| it.message),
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
            Verdict::Invalid => puzzle.conflict(),
            verdict => Some(puzzle.with_caveat(verdict.fault())),
        }
    }

    fn fields<'a>(&self, diagnosis: &'a Diagnosis, puzzle: Spelt<'a>) -> impl Serialize {
        let (solutions, cells) = Diagnose::evidence(diagnosis);
        let [solution, other] = solutions.map(|grid| Some(puzzle.with(grid?)));
        let (kind, text) = (diagnosis.verdict().name(), Diagnose::sentence(diagnosis, puzzle));
        let blamed =
            Vec::from_iter(Diagnose::blamed(diagnosis, puzzle.0).iter().map(|it| it.to_string()));
        object! { kind: kind, text: text, solution: solution, other: other, cells: cells, blamed: blamed }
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
