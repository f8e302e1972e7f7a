//! What there is to say about one record, in each format.

use std::fmt::{self, Display};
use std::io::Write;

use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};

use crate::fault::{Fault, Refusal};
use crate::grid::rules::{Rule, Rules};
use crate::grid::{AsPuzzle, Grid, PuzzleRef};
use crate::solve::{Breach, Verdict};
use crate::text::{Record, Symbols, classic_line, write_grid, write_line};

/// How replies are written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// One line for each puzzle.
    Line,
    /// Rows and borders.
    Grid,
    /// A header, then a row for each puzzle.
    Csv,
    /// JSON Lines: an object for each puzzle.
    Json,
}

/// Writing to a vector cannot fail.
pub(super) fn put(out: &mut Vec<u8>, text: impl Display) {
    let _ = write!(out, "{text}");
}

/// Any result of the library's as JSON.
// Not inlined, so that in WebAssembly the calls for one puzzle and for many share each answer's code.
#[inline(never)]
pub fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("the library's results always serialize")
}

/// A grid in some symbols. In JSON it is a string in the line format.
#[derive(Clone, Copy)]
pub struct Spelt<'a>(pub PuzzleRef<'a>, pub Symbols);

impl Spelt<'_> {
    /// The first conflict of a puzzle, with the shape of boxes that would avoid it.
    pub fn conflict(self) -> Option<Fault> {
        let Spelt(puzzle, symbols) = self;
        let Some(conflict) = puzzle.conflict() else { return self.breach() };
        let shape = puzzle.givens().shape_without_conflict().filter(|_| puzzle.rules().is_none());
        let ([first, second], digit) = (conflict.cells, symbols.spell(Some(conflict.digit)));
        let message = fmt::from_fn(|f| {
            write!(f, "{first} and {second} both hold {digit} in {}", conflict.house)?;
            shape.map_or(Ok(()), |shape| write!(f, "; the givens fit boxes of {shape}"))
        });
        Some(Fault::judged(Verdict::Invalid, message).mended_by("box", shape))
    }

    fn breach(self) -> Option<Fault> {
        let (breach, givens) = (Breach::of(&self.0)?, self.0.givens());
        let rule = self.0.rules()?.list()[breach.rule].label();
        let given = |cell| format!("{cell}={}", self.1.spell(givens.get(cell)));
        let givens = Vec::from_iter(breach.cells().map(given)).join(" with ");
        Some(Fault::judged(Verdict::Invalid, format_args!("{givens} breaks {rule}")))
    }

    /// What to add where a puzzle is not proper, and may have rules that were not read.
    pub(super) fn caveat(self) -> &'static str {
        match self.0.rules().is_some_and(Rules::has_unread) {
            true => {
                "; its source has drawings or prose that may state rules, and those are not read"
            }
            false => "",
        }
    }

    pub(super) fn with_caveat(self, mut fault: Fault) -> Fault {
        if matches!(fault.verdict, Some(Verdict::Multiple | Verdict::Unsolvable)) {
            fault.message += self.caveat();
        }
        fault
    }

    /// The same symbols for another grid.
    #[inline]
    pub(super) fn with(self, grid: &Grid) -> Spelt<'_> {
        Spelt(PuzzleRef::Clues(grid), self.1)
    }

    /// Appends it as text: a line with no line end, or rows.
    #[inline(always)]
    pub(super) fn write(self, out: &mut Vec<u8>, is_grid: bool) {
        if is_grid { write_grid(out, self.0, self.1) } else { write_line(out, self.0, self.1) }
    }

    /// Appends it as a CSV field.
    pub(super) fn field(self, out: &mut Vec<u8>) {
        out.push(b',');
        self.write(out, false);
    }
}

impl Serialize for Spelt<'_> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        if let Some(line) = classic_line(self.0) {
            return out.serialize_str(str::from_utf8(&line).unwrap_or_default());
        }
        let mut line = Vec::new();
        self.write(&mut line, false);
        out.serialize_str(str::from_utf8(&line).unwrap_or_default())
    }
}

/// How the answers to a question are written. By default there is only the puzzle to write.
pub trait Report: Sync + Sized {
    /// What is found out about a puzzle.
    type Answer: Send;

    /// Whether the text of one answer is several lines, with a blank one between puzzles.
    fn is_spaced(&self, format: Format) -> bool {
        format == Format::Grid
    }

    /// Whether an answer shows that the puzzle has exactly one solution.
    fn proves(&self) -> bool {
        true
    }

    /// What is wrong with a puzzle that has this answer all the same, and why.
    fn fault(&self, _answer: &Self::Answer, _puzzle: Spelt<'_>) -> Option<Fault> {
        None
    }

    /// Whether a record with this answer, or with none, is left out.
    fn omits(&self, _answer: Option<&Self::Answer>) -> bool {
        false
    }

    /// Whether the text of an answer is no line at all, not even an empty one.
    #[inline(always)]
    fn has_no_line(&self, _answer: &Self::Answer) -> bool {
        false
    }

    /// The fields of the answer, as a JSON object.
    fn fields<'a>(&self, _answer: &'a Self::Answer, _puzzle: Spelt<'a>) -> impl Serialize {}

    /// The names of the answer's CSV columns, each after a comma.
    fn columns(&self) -> &'static str {
        ""
    }

    /// Whether a CSV row ends in the verdict.
    fn has_verdict(&self) -> bool {
        true
    }

    /// The number of CSV rows that an answer takes.
    fn rows(&self, _answer: &Self::Answer) -> usize {
        1
    }

    /// Appends the fields of one of those rows, each after a comma.
    fn row(&self, _out: &mut Vec<u8>, _answer: &Self::Answer, _puzzle: Spelt<'_>, _row: usize) {}

    /// Appends the answer as text, with grids as lines or as rows.
    #[inline(always)]
    fn text(&self, out: &mut Vec<u8>, _answer: &Self::Answer, puzzle: Spelt<'_>, is_grid: bool) {
        puzzle.write(out, is_grid);
    }

    /// What comes before the first reply.
    fn header(&self, format: Format) -> String {
        let verdict = if self.has_verdict() { ",verdict" } else { "" };
        if format == Format::Csv {
            format!("puzzle{}{verdict}\n", self.columns())
        } else {
            String::new()
        }
    }
}

/// A record with its answer, or with the reason why it has none.
pub struct Reply<'a, R: Report> {
    /// The question.
    pub report: &'a R,
    /// The puzzle, unless it could not be read.
    pub puzzle: Option<PuzzleRef<'a>>,
    /// The symbols that it was written in.
    pub symbols: Symbols,
    /// The answer.
    pub answer: Result<&'a R::Answer, &'a dyn Refusal>,
}

impl<'a, R: Report> Reply<'a, R> {
    #[inline(always)]
    fn answered(&self) -> Option<(&'a R::Answer, Spelt<'a>)> {
        Some((self.answer.ok()?, Spelt(self.puzzle?, self.symbols)))
    }

    /// The verdict, if the record is bad. It is quicker to get than [`Reply::fault`].
    #[inline(always)]
    pub fn bad_verdict(&self) -> Option<Verdict> {
        match self.answer {
            Ok(_) => {
                self.answered().and_then(|(it, puzzle)| self.report.fault(it, puzzle))?.verdict
            }
            Err(refusal) => Some(refusal.verdict()),
        }
    }

    /// The verdict, where the question has established one.
    #[inline]
    pub fn verdict(&self) -> Option<Verdict> {
        self.bad_verdict().or(self.report.proves().then_some(Verdict::Unique))
    }

    /// What is wrong, if the record is bad. A conflict is told in the puzzle's own symbols.
    pub fn fault(&self) -> Option<Fault> {
        match (self.answer, self.puzzle) {
            (Err(refusal), Some(puzzle)) if refusal.verdict() == Verdict::Invalid => {
                Spelt(puzzle, self.symbols).conflict().or(Some(refusal.fault()))
            }
            (Err(refusal), Some(puzzle)) => {
                Some(Spelt(puzzle, self.symbols).with_caveat(refusal.fault()))
            }
            (Err(refusal), _) => Some(refusal.fault()),
            _ => self.answered().and_then(|(answer, puzzle)| self.report.fault(answer, puzzle)),
        }
    }

    /// The answer, or the fault that stands in its place.
    #[inline]
    pub fn result(&self) -> Result<&'a R::Answer, Fault> {
        self.answer.map_err(|refusal| self.fault().unwrap_or_else(|| refusal.fault()))
    }

    /// The fields of the answer alone, as a JSON object.
    pub fn fields(&self) -> Option<impl Serialize> {
        self.answered().map(|(answer, puzzle)| self.report.fields(answer, puzzle))
    }

    /// Whether it is left out of the output.
    #[inline(always)]
    pub fn is_omitted(&self) -> bool {
        self.report.omits(self.answer.ok())
    }

    /// Appends it, up to and with a line end.
    #[inline(always)]
    pub fn write(&self, out: &mut Vec<u8>, format: Format) {
        match (format, self.answered()) {
            (Format::Line | Format::Grid, Some((answer, _))) if self.report.has_no_line(answer) => {
                return;
            }
            (Format::Line, Some((answer, puzzle))) => self.report.text(out, answer, puzzle, false),
            _ => self.write_otherwise(out, format),
        }
        out.push(b'\n');
    }

    fn write_otherwise(&self, out: &mut Vec<u8>, format: Format) {
        match (format, self.answered()) {
            (Format::Json, _) => self.write_json(out),
            (Format::Csv, _) => self.write_csv(out),
            (_, Some((answer, puzzle))) => {
                self.report.text(out, answer, puzzle, true);
                out.pop_if(|last| *last == b'\n');
            }
            (_, None) => out.extend(self.verdict().map_or("", Verdict::name).bytes()),
        }
    }

    /// A plain 9×9 is written as it is: looking through it for escapes takes a fifth of a run.
    fn write_json(&self, out: &mut Vec<u8>) {
        let Some(line) = self.puzzle.and_then(classic_line) else {
            return serde_json::to_writer(out, self).expect("a reply is an object");
        };
        out.extend_from_slice(b"{\"puzzle\":\"");
        out.extend_from_slice(&line);
        out.push(b'"');
        let brace = out.len();
        serde_json::to_writer(&mut *out, &self.object(None)).expect("a reply is an object");
        match out[brace + 1] {
            b'}' => _ = out.remove(brace),
            _ => out[brace] = b',',
        }
    }

    /// The reply as an object, with a `puzzle` that is null, or a line, or left out. A variant's has
    /// its `rules` beside it.
    fn object(&self, puzzle: Option<Option<Spelt<'a>>>) -> impl Serialize {
        #[derive(Serialize)]
        struct Object<'a, F> {
            #[serde(skip_serializing_if = "Option::is_none")]
            puzzle: Option<Option<Spelt<'a>>>,
            #[serde(skip_serializing_if = "Option::is_none")]
            rules: Option<&'a [Rule]>,
            #[serde(flatten)]
            fields: Option<F>,
            #[serde(skip_serializing_if = "Option::is_none")]
            verdict: Option<&'static str>,
            #[serde(skip_serializing_if = "Option::is_none")]
            cause: Option<String>,
        }
        let (verdict, cause) =
            (self.verdict().map(Verdict::name), self.fault().map(|it| it.message));
        let rules = puzzle.flatten().and_then(|it| it.0.rules()).map(Rules::list);
        Object { puzzle, rules, fields: self.fields(), verdict, cause }
    }

    /// No field can hold a quote, or anything that the user wrote.
    fn write_csv(&self, out: &mut Vec<u8>) {
        let verdict = self.verdict().map_or("", Verdict::name);
        for row in 0..self.answer.map_or(1, |answer| self.report.rows(answer)) {
            out.extend((row > 0).then_some(b'\n'));
            match self.puzzle {
                Some(puzzle) => write_line(out, puzzle, self.symbols),
                None => out.extend(verdict.bytes()),
            }
            match self.answered() {
                Some((answer, puzzle)) => self.report.row(out, answer, puzzle, row),
                None => out.extend(self.report.columns().bytes().filter(|&it| it == b',')),
            }
            if self.report.has_verdict() {
                out.push(b',');
                out.extend(verdict.bytes());
            }
        }
    }
}

impl<R: Report> Serialize for Reply<'_, R> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        self.object(Some(self.puzzle.map(|puzzle| Spelt(puzzle, self.symbols)))).serialize(out)
    }
}

/// A record as it was read: its line's number, and its puzzle or else an error and a verdict.
impl Serialize for Record {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let (puzzle, error) = (self.puzzle.as_ref().ok(), self.puzzle.as_ref().err());
        let mut map = out.serialize_map(None)?;
        map.serialize_entry("line", &self.line)?;
        map.serialize_entry("puzzle", &puzzle.map(|it| Spelt(it.as_puzzle(), self.symbols)))?;
        if let Some(rules) = puzzle.and_then(|puzzle| puzzle.as_puzzle().rules()) {
            map.serialize_entry("rules", rules.list())?;
        }
        map.serialize_entry("error", &error.map(|error| error.to_string()))?;
        error.map(|error| map.serialize_entry("verdict", error.verdict().name())).transpose()?;
        map.end()
    }
}
