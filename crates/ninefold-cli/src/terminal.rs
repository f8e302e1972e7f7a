//! Answers for a person: grids with the givens set apart, and why a puzzle is not proper.

use std::fmt::{self, Display};
use std::io;

use anstream::{AutoStream, ColorChoice};
use clap::builder::styling::{AnsiColor, Style};
use ninefold::text::{Border, Symbols, write_bordered};
use ninefold::{Cell, Diagnosis, Grid, Hint, PuzzleRef, SolveError, Solver};

use crate::format::put;
use crate::task::{Answer, describe};

pub struct Terminal {
    colour: bool,
}

impl Terminal {
    pub fn new() -> Terminal {
        // Making the stream also switches a Windows console to escape codes.
        let choice = AutoStream::auto(io::stdout()).current_choice();
        Terminal { colour: matches!(choice, ColorChoice::AlwaysAnsi) }
    }

    /// For drawings that go to a file or a pipe.
    pub const PLAIN: Terminal = Terminal { colour: false };

    pub fn paint(&self, style: Style, text: impl Display) -> impl Display {
        let style = if self.colour { style } else { Style::new() };
        fmt::from_fn(move |f| write!(f, "{style}{text}{style:#}"))
    }

    /// Writes the answer, and says whether it had a way of its own to do so.
    pub fn write(
        &self,
        out: &mut Vec<u8>,
        solver: &Solver,
        puzzle: PuzzleRef<'_>,
        symbols: Symbols,
        answer: Answer<'_>,
    ) -> bool {
        let givens = puzzle.givens();
        match answer {
            Answer::Solution(solution) => self.grid(out, solution, &givens, &[], symbols),
            Answer::Hint(hint @ Hint::Mistakes(mistakes)) => {
                put(out, format_args!("{hint}\n"));
                let marked: Vec<_> = mistakes.iter().map(|mistake| mistake.cell).collect();
                self.grid(out, &givens, &givens, &marked, symbols);
            }
            Answer::Improper(SolveError::Stopped(_)) => return false,
            Answer::Improper(_) => match solver.diagnose(&puzzle) {
                Ok(diagnosis) => self.explain(out, &givens, &diagnosis, symbols),
                Err(_) => return false,
            },
            _ => return false,
        }
        true
    }

    fn explain(&self, out: &mut Vec<u8>, givens: &Grid, diagnosis: &Diagnosis, symbols: Symbols) {
        let (reason, shown, marked) = match diagnosis {
            Diagnosis::Unique(solution) => (String::new(), solution, Vec::new()),
            Diagnosis::Invalid(conflict) => {
                (describe(conflict, givens, symbols), givens, conflict.cells.to_vec())
            }
            Diagnosis::Multiple { solution, other, differences } => {
                let digits = differences
                    .iter()
                    .map(|&cell| format!("{cell}={}", symbols.spell(other.get(cell))));
                (
                    format!("this is one solution; another has {}", list(digits)),
                    solution,
                    differences.clone(),
                )
            }
            Diagnosis::Unsolvable { suspects } if suspects.is_empty() => (
                "no single given is to blame: removing any one still leaves no solution".to_owned(),
                givens,
                Vec::new(),
            ),
            Diagnosis::Unsolvable { suspects } => {
                let named = list(
                    suspects
                        .iter()
                        .map(|&(cell, digit)| format!("{cell}={}", symbols.spell(Some(digit)))),
                );
                let reason =
                    format!("removing any one of these givens leaves a solvable puzzle: {named}");
                (reason, givens, suspects.iter().map(|&(cell, _)| cell).collect())
            }
        };
        put(out, format_args!("{}: {reason}\n", diagnosis.verdict()));
        self.grid(out, shown, givens, &marked, symbols);
    }

    /// `marked` cells stand between stars. Givens are bold, or without colour, between brackets.
    fn grid(
        &self,
        out: &mut Vec<u8>,
        grid: &Grid,
        givens: &Grid,
        marked: &[Cell],
        symbols: Symbols,
    ) {
        write_bordered(out, grid.shape(), Border::Unicode, (3, 0), |out, cell| {
            let symbol = symbols.spell(grid.get(cell));
            let (style, [left, right]) = match givens.get(cell) {
                _ if marked.contains(&cell) => (AnsiColor::Red.on_default().bold(), ['*', '*']),
                Some(_) if self.colour || grid == givens => (Style::new().bold(), [' ', ' ']),
                Some(_) => (Style::new(), ['[', ']']),
                None => (AnsiColor::Cyan.on_default(), [' ', ' ']),
            };
            put(out, self.paint(style, format_args!("{left}{symbol}{right}")));
        });
    }
}

fn list(items: impl Iterator<Item = String>) -> String {
    items.collect::<Vec<_>>().join(", ")
}
