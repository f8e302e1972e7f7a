//! An answer as text, in each `--format`.

use std::io::Write;

use ninefold::text::{Border, Record, write_bordered, write_line};
use ninefold::{AsPuzzle, Count, PuzzleRef, Solver, Verdict};

use crate::args::Format;
use crate::task::{Answer, Task};
use crate::terminal::Terminal;

/// How a run writes its answers.
pub struct Printer {
    pub task: Task,
    pub format: Format,
    /// Set when a person is reading the grid format.
    pub terminal: Option<Terminal>,
}

/// Writing to a vector cannot fail.
pub fn put(out: &mut Vec<u8>, text: impl std::fmt::Display) {
    let _ = write!(out, "{text}");
}

impl Printer {
    /// What comes before the first record.
    pub fn header(&self) -> &'static str {
        match (self.format, self.task) {
            (Format::Csv, Task::Solve | Task::SolveFirst | Task::SolveAll { .. }) => {
                "puzzle,solution,verdict\n"
            }
            (Format::Csv, Task::Check) => "puzzle,verdict\n",
            (Format::Csv, Task::Count { .. }) => "puzzle,count,complete,verdict\n",
            (Format::Csv, Task::Convert) => "puzzle\n",
            _ => "",
        }
    }

    /// What comes between two records.
    pub fn separator(&self) -> &'static str {
        match (self.format, self.task) {
            (Format::Csv | Format::Json, _) | (_, Task::Check | Task::Count { .. }) => "",
            (Format::Grid, _) | (_, Task::SolveAll { .. }) => "\n",
            _ => "",
        }
    }

    /// Appends the answer. Nearly every answer of a long run is a solution on a line, which has a
    /// short way through.
    #[inline(always)]
    pub fn write(&self, out: &mut Vec<u8>, solver: &Solver, record: &Record, answer: &Answer<'_>) {
        if let (Format::Line, Answer::Solution(solution)) = (self.format, answer) {
            write_line(out, solution.as_puzzle());
            out.push(b'\n');
        } else {
            self.write_any(out, solver, record, *answer);
        }
    }

    fn write_any(&self, out: &mut Vec<u8>, solver: &Solver, record: &Record, answer: Answer<'_>) {
        let puzzle = record.puzzle.as_ref().ok().map(AsPuzzle::as_puzzle);
        match (self.format, puzzle, &self.terminal) {
            (Format::Line, ..) => line(out, puzzle, answer),
            (Format::Csv, ..) => self.csv(out, puzzle, answer),
            (Format::Json, ..) => self.json(out, puzzle, answer),
            (Format::Grid, Some(puzzle), Some(terminal))
                if terminal.write(out, solver, puzzle, answer) =>
            {
                return;
            }
            (Format::Grid, ..) => match shown(puzzle, answer) {
                Some(shown) => return grid(out, shown),
                None => line(out, puzzle, answer),
            },
        }
        out.push(b'\n');
    }

    /// The verdict, where the task has established one.
    fn verdict(&self, answer: Answer<'_>) -> Option<Verdict> {
        let proved = matches!(self.task, Task::Solve | Task::Check).then_some(Verdict::Unique);
        answer.fault().map(|(verdict, _)| verdict).or(proved)
    }

    /// No field can hold a comma, a quote or anything that the user wrote.
    fn csv(&self, out: &mut Vec<u8>, puzzle: Option<PuzzleRef<'_>>, answer: Answer<'_>) {
        line(out, puzzle, if puzzle.is_some() { Answer::Puzzle } else { answer });
        match (self.task, answer) {
            (Task::Convert, _) => return,
            (Task::Check, _) => {}
            (_, Answer::Solution(solution)) => {
                out.push(b',');
                write_line(out, solution.as_puzzle());
            }
            (_, Answer::Count(count)) => {
                put(out, format_args!(",{},{}", count.get(), is_complete(count)))
            }
            (Task::Count { .. }, _) => out.extend(b",,"),
            _ => out.push(b','),
        }
        out.push(b',');
        out.extend(self.verdict(answer).map_or("", Verdict::name).bytes());
    }

    fn json(&self, out: &mut Vec<u8>, puzzle: Option<PuzzleRef<'_>>, answer: Answer<'_>) {
        let field = |out: &mut Vec<u8>, opening: &str, puzzle| {
            out.extend(opening.bytes());
            write_line(out, puzzle);
            out.push(b'"');
        };
        match puzzle {
            Some(puzzle) => field(out, r#"{"puzzle":""#, puzzle),
            None => out.extend(br#"{"puzzle":null"#),
        }
        match answer {
            Answer::Solution(solution) => field(out, r#","solution":""#, solution.as_puzzle()),
            Answer::Count(count) => {
                put(
                    out,
                    format_args!(r#","count":{},"complete":{}"#, count.get(), is_complete(count)),
                );
            }
            _ => {}
        }
        if let Some(verdict) = self.verdict(answer) {
            put(out, format_args!(r#","verdict":"{verdict}""#));
        }
        if let Some((_, cause)) = answer.fault() {
            put(out, format_args!(r#","cause":{}"#, serde_json::Value::from(cause.to_string())));
        }
        out.push(b'}');
    }
}

fn is_complete(count: Count) -> bool {
    matches!(count, Count::Exactly(_))
}

/// The grid that an answer consists of, if it is one.
#[inline]
fn shown<'a>(puzzle: Option<PuzzleRef<'a>>, answer: Answer<'a>) -> Option<PuzzleRef<'a>> {
    match answer {
        Answer::Puzzle => puzzle,
        Answer::Solution(solution) => Some(solution.as_puzzle()),
        _ => None,
    }
}

#[inline]
fn line(out: &mut Vec<u8>, puzzle: Option<PuzzleRef<'_>>, answer: Answer<'_>) {
    match (shown(puzzle, answer), answer) {
        (Some(shown), _) => write_line(out, shown),
        (_, Answer::Count(count)) => put(out, count),
        _ => out
            .extend(answer.fault().map_or(Verdict::Unique, |(verdict, _)| verdict).name().bytes()),
    }
}

fn grid(out: &mut Vec<u8>, puzzle: PuzzleRef<'_>) {
    let grid = puzzle.givens();
    write_bordered(out, grid.shape(), Border::Ascii, (1, 1), |out, cell| {
        out.push(grid.get(cell).map_or('.', |digit| digit.symbol()) as u8);
    });
}
