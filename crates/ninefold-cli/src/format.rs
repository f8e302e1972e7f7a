//! An answer as text, in each `--format`.

use std::collections::BTreeMap;
use std::io::Write;

use ninefold::text::{Record, write_grid, write_line};
use ninefold::{AsPuzzle, Count, Hint, PuzzleRef, Solver, Verdict};
use serde::Serialize;

use crate::args::Format;
use crate::prose::{self, GRADE_COLUMNS, STEP_COLUMNS};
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
    pub fn header(&self) -> String {
        match self.format {
            Format::Csv => format!("puzzle{}\n", self.columns()),
            _ => String::new(),
        }
    }

    /// The CSV columns after the puzzle, each after a comma.
    fn columns(&self) -> String {
        match self.task {
            Task::Solve | Task::SolveFirst | Task::SolveAll { .. } => ",solution,verdict".into(),
            Task::Minimize { .. } => ",minimal,verdict".into(),
            Task::Check => ",verdict".into(),
            Task::Count { .. } => ",count,complete,verdict".into(),
            Task::Convert => String::new(),
            Task::Rate { .. } => format!(",{GRADE_COLUMNS},verdict"),
            Task::Hint { .. } => format!(",{STEP_COLUMNS},verdict"),
            Task::Explain => format!(",step,{STEP_COLUMNS},verdict"),
        }
    }

    /// What comes between two records.
    pub fn separator(&self) -> &'static str {
        match (self.format, &self.task) {
            (Format::Csv | Format::Json, _) | (_, Task::Check | Task::Count { .. }) => "",
            (Format::Grid, _) | (_, Task::SolveAll { .. } | Task::Explain) => "\n",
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
            (Format::Grid, ..) if self.draw(out, record, answer) => return,
            (Format::Grid, ..) => line(out, record, answer),
        }
        out.push(b'\n');
    }

    /// Appends the answer as grids, and says whether it has that form.
    fn draw(&self, out: &mut Vec<u8>, record: &Record, answer: Answer<'_>) -> bool {
        let terminal = self.terminal.as_ref().unwrap_or(&Terminal::PLAIN);
        match (shown(record, answer), answer) {
            (Some(shown), _) => write_grid(out, shown, record.symbols),
            (_, Answer::Hint(hint)) => return prose::drawn_hint(out, terminal, hint),
            (_, Answer::Steps(steps @ [_, ..])) => {
                for (number, (position, step)) in (1..).zip(steps) {
                    put(out, format_args!("{}{number}. ", if number > 1 { "\n" } else { "" }));
                    prose::drawn_step(out, terminal, position, step, step);
                }
            }
            _ => return false,
        }
        if let Answer::Grade(grade) = answer {
            prose::grade_lines(out, grade);
        }
        true
    }

    /// The verdict, where the task has established one.
    fn verdict(&self, answer: Answer<'_>) -> Option<Verdict> {
        let is_proved = !matches!(
            self.task,
            Task::SolveFirst | Task::SolveAll { .. } | Task::Count { .. } | Task::Convert
        );
        answer.fault().or(is_proved.then_some(Verdict::Unique))
    }

    /// No field can hold a quote, or anything that the user wrote.
    fn csv(&self, out: &mut Vec<u8>, record: &Record, answer: Answer<'_>) {
        let row = |out: &mut Vec<u8>, fields: &dyn Fn(&mut Vec<u8>)| {
            line(out, record, if record.puzzle.is_ok() { Answer::Puzzle } else { answer });
            if !matches!(self.task, Task::Convert) {
                fields(out);
                out.push(b',');
                out.extend(self.verdict(answer).map_or("", Verdict::name).bytes());
            }
        };
        if let Answer::Steps(steps @ [_, ..]) = answer {
            for (number, (_, step)) in (1..).zip(steps) {
                out.extend((number > 1).then_some(b'\n'));
                row(out, &|out| {
                    put(out, format_args!(",{number}"));
                    prose::step_fields(out, Some(step), step);
                });
            }
            return;
        }
        row(out, &|out| match answer {
            Answer::Unique => {}
            Answer::Solution(grid) | Answer::Minimal(grid) => {
                out.push(b',');
                write_line(out, grid.as_puzzle(), record.symbols);
            }
            Answer::Count(count) => {
                put(out, format_args!(",{},{}", count.get(), is_complete(count)))
            }
            Answer::Grade(grade) => prose::grade_fields(out, grade),
            Answer::Hint(hint) => prose::step_fields(out, hint.step(), hint),
            _ => out.extend(self.columns().bytes().filter(|&byte| byte == b',').skip(1)),
        });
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
            Answer::Minimal(minimal) => field(out, r#","minimal":""#, minimal.as_puzzle()),
            Answer::Solution(solution) => field(out, r#","solution":""#, solution.as_puzzle()),
            Answer::Count(count) => {
                put(
                    out,
                    format_args!(r#","count":{},"complete":{}"#, count.get(), is_complete(count)),
                );
            }
            Answer::Grade(grade) => json_fields(out, grade),
            Answer::Hint(hint) => json_fields(out, hint),
            Answer::Steps(steps) => {
                let steps = Vec::from_iter(steps.iter().map(|(_, step)| step));
                json_fields(out, &BTreeMap::from([("steps", steps)]));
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

/// Appends the fields of `object` to those of an object that is still open.
pub fn json_fields(out: &mut Vec<u8>, object: &impl Serialize) {
    let start = out.len();
    serde_json::to_writer(&mut *out, object).expect("these types always serialize");
    out[start] = b',';
    out.pop();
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
        Answer::Puzzle | Answer::Grade(_) => puzzle_of(record),
        Answer::Solution(grid) | Answer::Minimal(grid) => Some(grid.as_puzzle()),
        _ => None,
    }
}

#[inline]
fn line(out: &mut Vec<u8>, record: &Record, answer: Answer<'_>) {
    match (shown(record, answer), answer) {
        (Some(shown), _) => {
            write_line(out, shown, record.symbols);
            if let Answer::Grade(grade) = answer {
                put(out, format_args!(" {grade} {}", grade.band()));
            }
        }
        (_, Answer::Hint(hint)) => prose::headed(out, hint.step(), hint),
        (_, Answer::Steps([])) => put(out, Hint::Solved),
        (_, Answer::Steps(steps)) => {
            for (index, (_, step)) in steps.iter().enumerate() {
                out.extend((index > 0).then_some(b'\n'));
                prose::headed(out, Some(step), step);
            }
        }
        (_, Answer::Count(count)) => put(out, count),
        _ => out.extend(answer.fault().unwrap_or(Verdict::Unique).name().bytes()),
    }
}
