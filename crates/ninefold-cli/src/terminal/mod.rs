//! Answers for a person: grids with the givens set apart, steps drawn, and why a puzzle is not proper.

mod sketch;

use std::fmt::{self, Display};
use std::io::{self, Write};

use anstream::{AutoStream, ColorChoice};
use clap::builder::styling::{AnsiColor, Style};
use ninefold::ask::{self, Context, Diagnose, Format, Question, Reply, Spelt};
use ninefold::generate::Generated;
use ninefold::logic::{Position, Voice};
use ninefold::scene::Lattice;
use ninefold::text::{Border, Symbols, write_bordered};
use ninefold::{AsPuzzle, Candidates, Cell, Diagnosis, Grid, Hint, Puzzle, Step, Verdict};

use crate::output::Output;

/// The columns that the rules of a variant are wrapped to.
const TEXT_WIDTH: usize = 80;

/// Writing to a vector cannot fail.
pub fn put(out: &mut Vec<u8>, text: impl Display) {
    let _ = write!(out, "{text}");
}

/// A question whose answers may have a drawing of their own, in the grid format.
pub trait Drawn: Question {
    /// The question whose answers hold what this format draws.
    fn for_format(self, _: Format) -> Self {
        self
    }

    /// Appends the drawing, and says whether there is one.
    fn draw(
        &self,
        _: &Terminal,
        _out: &mut Vec<u8>,
        _answer: &Self::Answer,
        _puzzle: Spelt<'_>,
    ) -> bool {
        false
    }
}

impl Drawn for ask::Check {}
impl Drawn for ask::Estimate {}
impl Drawn for ask::Convert {}
impl Drawn for ask::Minimize {}
impl Drawn for ask::Rate {}
impl Drawn for ask::Level {}
impl Drawn for ask::Canonical {}
impl Drawn for ask::Neighbours {}

impl Drawn for ask::Count {
    fn draw(
        &self,
        terminal: &Terminal,
        out: &mut Vec<u8>,
        count: &ninefold::Count,
        _: Spelt<'_>,
    ) -> bool {
        let is_hopeless = terminal.is_watched && !count.is_complete();
        is_hopeless
            .then(|| put(out, format_args!("{count} (--estimate guesses the total)\n")))
            .is_some()
    }
}

impl Drawn for ask::Candidates {
    fn draw(
        &self,
        terminal: &Terminal,
        out: &mut Vec<u8>,
        marks: &Candidates,
        puzzle: Spelt<'_>,
    ) -> bool {
        let Some(rules) = puzzle.0.rules().filter(|_| terminal.is_watched) else { return false };
        let width = marks.sets().iter().map(|set| set.len() + 1).fold(3, usize::max);
        let lattice = Lattice::new(rules).widened(width);
        lattice.write(out, &mut |out, cell| {
            let digits = marks.get(cell).iter().map(|digit| puzzle.1.spell(Some(digit)));
            put(out, format_args!("{:^width$}", String::from_iter(digits)));
        });
        terminal.key(out, &lattice);
        true
    }
}

impl Drawn for ask::Solve {
    fn draw(
        &self,
        terminal: &Terminal,
        out: &mut Vec<u8>,
        solution: &Grid,
        puzzle: Spelt<'_>,
    ) -> bool {
        terminal.is_watched.then(|| terminal.grid(out, solution, puzzle, &[])).is_some()
    }
}

impl Drawn for ask::SolveAll {
    fn draw(
        &self,
        terminal: &Terminal,
        out: &mut Vec<u8>,
        solution: &Grid,
        puzzle: Spelt<'_>,
    ) -> bool {
        // The rules would be the same under every solution.
        terminal.is_watched.then(|| terminal.cells(out, solution, puzzle, &[])).is_some()
    }
}

impl Drawn for Diagnose {
    fn draw(
        &self,
        terminal: &Terminal,
        out: &mut Vec<u8>,
        diagnosis: &Diagnosis,
        puzzle: Spelt<'_>,
    ) -> bool {
        let ([solution, _], marked) = Diagnose::evidence(diagnosis);
        put(
            out,
            format_args!("{}: {}\n", diagnosis.verdict(), Diagnose::sentence(diagnosis, puzzle)),
        );
        terminal.grid(out, solution.unwrap_or(&puzzle.0.givens()), puzzle, &marked);
        true
    }
}

impl Drawn for ask::Hint {
    fn draw(&self, terminal: &Terminal, out: &mut Vec<u8>, hint: &Hint, puzzle: Spelt<'_>) -> bool {
        let (voice, preface) = (self.voice(puzzle.1), hint.preface());
        let ruled = ruled(self.givens.as_ref(), puzzle);
        match hint {
            Hint::Step { position, .. } if self.early_stage().is_none() => {
                if !preface.is_empty() {
                    put(out, format_args!("{}\n", voice.tell(&preface)));
                }
                let mut position = position.clone();
                for (place, step) in hint.steps().enumerate() {
                    out.extend((place > 0).then_some(b'\n'));
                    terminal.step(out, ruled, &position, step, voice);
                    // Only the last step places a digit.
                    position.candidates = sketch::without(&position, step);
                }
            }
            Hint::Mistakes(mistakes) if terminal.is_watched => {
                put(out, format_args!("{}\n", voice.tell(&preface)));
                let marked = Vec::from_iter(mistakes.iter().map(|mistake| mistake.cell));
                terminal.grid(out, &puzzle.0.givens(), puzzle, &marked);
            }
            _ => return false,
        }
        true
    }
}

/// Whichever of the givens and the position has the rules.
fn ruled<'a>(givens: Option<&'a Puzzle>, puzzle: Spelt<'a>) -> Spelt<'a> {
    Spelt(
        givens.map(AsPuzzle::as_puzzle).filter(|it| it.rules().is_some()).unwrap_or(puzzle.0),
        puzzle.1,
    )
}

macro_rules! list_of_steps {
    ($($question:ident),*) => {$(
        impl Drawn for ask::$question {
            fn for_format(self, format: Format) -> Self {
                ask::$question { positions: format == Format::Grid, ..self }
            }

            fn draw(&self, terminal: &Terminal, out: &mut Vec<u8>, steps: &Self::Answer, puzzle: Spelt<'_>) -> bool {
                let (ruled, voice) = (ruled(self.givens.as_ref(), puzzle), self.voice(puzzle.1));
                for (number, (step, position)) in (1..).zip(steps) {
                    let Some(position) = position else { return false };
                    put(out, format_args!("{}{number}. ", if number > 1 { "\n" } else { "" }));
                    terminal.step(out, ruled, position, step, voice);
                }
                !steps.is_empty()
            }
        }
    )*};
}

list_of_steps!(Explain, Steps);

#[derive(Clone, Copy)]
pub struct Terminal {
    /// The output is a screen, and no file or pipe.
    is_watched: bool,
    colour: bool,
}

impl Terminal {
    pub fn for_output(output: &Output) -> Terminal {
        // Making the stream also switches a Windows console to escape codes.
        let has_colour =
            || AutoStream::auto(io::stdout()).current_choice() == ColorChoice::AlwaysAnsi;
        Terminal { is_watched: output.is_terminal(), colour: output.is_terminal() && has_colour() }
    }

    fn paint(&self, style: Style, text: impl Display) -> impl Display {
        let style = if self.colour { style } else { Style::new() };
        fmt::from_fn(move |f| write!(f, "{style}{text}{style:#}"))
    }

    /// Appends a reply, and says whether it had a way of its own to do so. On a screen, a puzzle that
    /// is not proper is diagnosed.
    pub fn draw<Q: Drawn>(
        &self,
        out: &mut Vec<u8>,
        context: &Context<'_>,
        reply: &Reply<'_, Q>,
    ) -> bool {
        let Some(puzzle) = reply.puzzle.map(|puzzle| Spelt(puzzle, reply.symbols)) else {
            return false;
        };
        match reply.answer.map_err(|refusal| refusal.verdict()) {
            Ok(answer) => reply.report.draw(self, out, answer, puzzle),
            Err(Verdict::Multiple | Verdict::Unsolvable | Verdict::Invalid) if self.is_watched => {
                let diagnosis = Diagnose::default().ask(context, puzzle.0);
                diagnosis
                    .is_ok_and(|diagnosis| Diagnose::default().draw(self, out, &diagnosis, puzzle))
            }
            Err(_) => false,
        }
    }

    fn step(
        &self,
        out: &mut Vec<u8>,
        puzzle: Spelt<'_>,
        position: &Position,
        step: &Step,
        voice: Voice,
    ) {
        put(out, format_args!("{:#}\n", ask::headed(step, voice)));
        sketch::draw(out, self, puzzle, position, step);
    }

    /// A grid, and under it the rules of a variant.
    fn grid(&self, out: &mut Vec<u8>, grid: &Grid, puzzle: Spelt<'_>, marked: &[Cell]) {
        self.cells(out, grid, puzzle, marked).inspect(|lattice| self.key(out, lattice));
    }

    /// Appends a new variant with any solution, and says whether it had a way of its own to do so.
    pub fn variant(&self, out: &mut Vec<u8>, made: &Generated, with_solution: bool) -> bool {
        if !self.is_watched || made.rules.is_none() {
            return false;
        }
        let whole = made.to_puzzle();
        let puzzle = Spelt(whole.as_puzzle(), Symbols::Standard);
        self.grid(out, &made.puzzle, puzzle, &[]);
        if with_solution {
            put(out, "Solution:\n");
            self.cells(out, &made.solution, puzzle, &[]);
        }
        true
    }

    fn key(&self, out: &mut Vec<u8>, lattice: &Lattice) {
        for line in lattice.key(TEXT_WIDTH) {
            let is_notation = line.starts_with(' ');
            let style = if is_notation { Style::new().dimmed() } else { Style::new() };
            put(out, format_args!("{}\n", self.paint(style, line)));
        }
    }

    /// `marked` cells stand between stars. Givens are bold, or without colour, between brackets.
    fn cells(
        &self,
        out: &mut Vec<u8>,
        grid: &Grid,
        Spelt(puzzle, symbols): Spelt<'_>,
        marked: &[Cell],
    ) -> Option<Lattice> {
        let (givens, lattice) = (puzzle.givens(), puzzle.rules().map(Lattice::new));
        let mut write_cell = |out: &mut Vec<u8>, cell| {
            let symbol = symbols.spell(grid.get(cell));
            let (style, [left, right]) = match givens.get(cell) {
                _ if marked.contains(&cell) => (AnsiColor::Red.on_default().bold(), ['*', '*']),
                Some(_) if self.colour || *grid == givens => (Style::new().bold(), [' ', ' ']),
                Some(_) => (Style::new(), ['[', ']']),
                None => (AnsiColor::Cyan.on_default(), [' ', ' ']),
            };
            put(out, self.paint(style, format_args!("{left}{symbol}{right}")));
        };
        match &lattice {
            Some(lattice) => lattice.write(out, &mut write_cell),
            None => write_bordered(out, grid.shape(), Border::Unicode, (3, 0), write_cell),
        }
        lattice
    }
}
