//! An answer as text, in each `--format`.

use std::io::Write;

use ninefold::text::{Record, write_grid, write_line};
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
            write_line(out, solution.as_puzzle(), record.symbols);
            out.push(b'\n');
        } else {
            self.write_any(out, solver, record, *answer);
        }
    }

    fn write_any(&self, out: &mut Vec<u8>, solver: &Solver, record: &Record, answer: Answer<'_>) {
        match (self.format, puzzle_of(record), &self.terminal) {
            (Format::Line, ..) => line(out, record, answer),
            (Format::Csv, ..) => self.csv(out, record, answer),
            (Format::Json, ..) => self.json(out, record, answer),
            (Format::Grid, Some(puzzle), Some(terminal))
                if terminal.write(out, solver, puzzle, record.symbols, answer) =>
            {
                return;
            }
            (Format::Grid, ..) => match shown(record, answer) {
                Some(shown) => return write_grid(out, shown, record.symbols),
                None => line(out, record, answer),
            },
        }
        out.push(b'\n');
    }

    /// The verdict, where the task has established one.
    fn verdict(&self, answer: Answer<'_>) -> Option<Verdict> {
        let proved = matches!(self.task, Task::Solve | Task::Check).then_some(Verdict::Unique);
        answer.fault().or(proved)
    }

    /// No field can hold a comma, a quote or anything that the user wrote.
    fn csv(&self, out: &mut Vec<u8>, record: &Record, answer: Answer<'_>) {
        line(out, record, if record.puzzle.is_ok() { Answer::Puzzle } else { answer });
        match (self.task, answer) {
            (Task::Convert, _) => return,
            (Task::Check, _) => {}
            (_, Answer::Solution(solution)) => {
                out.push(b',');
                write_line(out, solution.as_puzzle(), record.symbols);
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

    fn json(&self, out: &mut Vec<u8>, record: &Record, answer: Answer<'_>) {
        let field = |out: &mut Vec<u8>, opening: &str, puzzle| {
            out.extend(opening.bytes());
            write_line(out, puzzle, record.symbols);
            out.push(b'"');
        };
        match puzzle_of(record) {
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
        if answer.fault().is_some() {
            put(out, format_args!(r#","cause":{}"#, serde_json::Value::from(answer.cause(record))));
        }
        out.push(b'}');
    }
}

fn is_complete(count: Count) -> bool {
    matches!(count, Count::Exactly(_))
}

fn puzzle_of(record: &Record) -> Option<PuzzleRef<'_>> {
    record.puzzle.as_ref().ok().map(AsPuzzle::as_puzzle)
}

/// The grid that an answer consists of, if it is one.
#[inline]
fn shown<'a>(record: &'a Record, answer: Answer<'a>) -> Option<PuzzleRef<'a>> {
    match answer {
        Answer::Puzzle => puzzle_of(record),
        Answer::Solution(solution) => Some(solution.as_puzzle()),
        _ => None,
    }
}

#[inline]
fn line(out: &mut Vec<u8>, record: &Record, answer: Answer<'_>) {
    match (shown(record, answer), answer) {
        (Some(shown), _) => write_line(out, shown, record.symbols),
        (_, Answer::Count(count)) => put(out, count),
        _ => out.extend(answer.fault().unwrap_or(Verdict::Unique).name().bytes()),
    }
}
