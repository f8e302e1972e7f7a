//! Writing records as they were read: whole, with an answer added, or with their grids shuffled.

use super::{Convert, Format, Reply, Report, json};
use crate::equivalence::Transform;
use crate::fault::Fault;
use crate::grid::{AsPuzzle, PuzzleRef};
use crate::text::{Columns, Original, Record, Symbols};

/// A record, with the text that it was read from if it has one to itself.
pub type Source<'a> = (&'a Record, Option<&'a Original>);

/// Writes a stream of records. One that has no [`Original`], or whose original is not of the format that
/// was asked for, is written as any reply is.
///
/// The output is one table or none, so a record that does not fit with the first ends it with a fault.
pub struct Rows {
    asked: Option<Format>,
    usual: Format,
    /// What the first record has settled.
    layout: Option<Layout>,
}

/// What a line of output needs around it to be read right.
#[derive(PartialEq, Eq)]
enum Layout {
    /// Nothing: it begins with its puzzle, or is JSON.
    Alone,
    /// The header of a reply's CSV.
    Replies,
    /// A table with these names, this delimiter, and the puzzles in this column.
    Table(Vec<String>, u8, Option<usize>),
}

impl Layout {
    fn has(&self, table: Option<&Columns>) -> bool {
        match (self, table.filter(|it| it.header.is_some() || it.puzzles != Some(0))) {
            (Layout::Table(names, delimiter, puzzles), Some(it)) => {
                (names, *delimiter, *puzzles) == (&it.names, it.delimiter, it.puzzles)
            }
            (layout, table) => *layout == Layout::Alone && table.is_none(),
        }
    }
}

fn misfit() -> Fault {
    Fault::usage("its columns are not those of the records before it, so they cannot be one table")
        .mended_by("format", Some("line"))
}

impl Rows {
    /// With the format that the user has asked for, if any, and the one for replies otherwise.
    pub fn new(asked: Option<Format>, usual: Format) -> Rows {
        Rows { asked, usual: asked.unwrap_or(usual), layout: None }
    }

    fn suited<'a>(&self, original: Option<&'a Original>) -> Option<&'a Original> {
        original.filter(|it| match self.asked {
            Some(Format::Csv) => it.table.is_some(),
            Some(Format::Json) => it.is_json(),
            asked => asked.is_none(),
        })
    }

    /// Makes way for an original. The first has its header written, with `more` after it.
    fn begin(
        &mut self,
        out: &mut Vec<u8>,
        original: &Original,
        more: impl Fn(&Columns) -> Vec<u8>,
    ) -> Result<(), Fault> {
        let table = original.table.as_deref();
        let layout = self.layout.get_or_insert_with(|| {
            match table.filter(|&it| !Layout::Alone.has(Some(it))) {
                Some(table) => {
                    table
                        .header
                        .iter()
                        .for_each(|header| out.extend([header, &more(table), &b"\n"[..]].concat()));
                    Layout::Table(table.names.clone(), table.delimiter, table.puzzles)
                }
                None => Layout::Alone,
            }
        });
        if layout.has(table) { Ok(()) } else { Err(misfit()) }
    }

    fn reply<R: Report>(&mut self, out: &mut Vec<u8>, reply: &Reply<'_, R>) -> Result<(), Fault> {
        let own = if self.usual == Format::Csv { Layout::Replies } else { Layout::Alone };
        match &self.layout {
            None => out.extend(reply.report.header(self.usual).bytes()),
            Some(layout) if *layout == own => {
                out.extend(reply.report.is_spaced(self.usual).then_some(b'\n'))
            }
            // What is no row of the table, and no puzzle either, has its message.
            Some(_) if reply.puzzle.is_none() => return Ok(()),
            Some(_) => return Err(misfit()),
        }
        self.layout = Some(own);
        reply.write(out, self.usual);
        Ok(())
    }

    fn puzzle(
        &mut self,
        out: &mut Vec<u8>,
        puzzle: PuzzleRef<'_>,
        symbols: Symbols,
    ) -> Result<(), Fault> {
        self.reply(
            out,
            &Reply { report: &Convert {}, puzzle: Some(puzzle), symbols, answer: Ok(&()) },
        )
    }

    fn line(&mut self, out: &mut Vec<u8>, original: &Original, text: &[u8]) -> Result<(), Fault> {
        self.begin(out, original, |_| Vec::new())?;
        out.extend_from_slice(text);
        out.push(b'\n');
        Ok(())
    }

    /// Passes over a record. Its table keeps its header, though it may lose every row.
    pub fn skip(&mut self, out: &mut Vec<u8>, (_, original): Source<'_>) {
        if let Some(original) =
            self.suited(original).filter(|it| it.table.is_some() && self.layout.is_none())
        {
            self.begin(out, original, |_| Vec::new()).expect("the first record fits");
        }
    }

    /// Appends a puzzle as it was read.
    pub fn copy(&mut self, out: &mut Vec<u8>, (record, original): Source<'_>) -> Result<(), Fault> {
        match (self.suited(original), &record.puzzle) {
            (Some(original), _) => self.line(out, original, &original.text),
            (None, Ok(puzzle)) => self.puzzle(out, puzzle.as_puzzle(), record.symbols),
            (None, Err(_)) => Ok(()),
        }
    }

    /// Appends a puzzle after a transform, and any other grid of its row with it. Where that cannot be
    /// done, the fault has a verdict, and is only this record's.
    pub fn transformed(
        &mut self,
        out: &mut Vec<u8>,
        (record, original): Source<'_>,
        transform: &Transform,
    ) -> Result<(), Fault> {
        let Ok(puzzle) = &record.puzzle else { return Ok(()) };
        match self.suited(original) {
            Some(original) => self.line(
                out,
                original,
                &super::moving::moved(original, puzzle, record.symbols, transform)?,
            ),
            None => self.puzzle(out, transform.puzzle(puzzle)?.as_puzzle(), record.symbols),
        }
    }

    /// Appends a row, or an object, with the fields of a reply after its own. A name that it has already
    /// gets `ninefold_` in front.
    pub fn extended<R: Report>(
        &mut self,
        out: &mut Vec<u8>,
        original: Option<&Original>,
        reply: &Reply<'_, R>,
    ) -> Result<(), Fault> {
        match self.suited(original) {
            Some(row @ Original { text, table: Some(table) }) => {
                self.begin(out, row, |table| {
                    let is_taken =
                        |name: &str| table.names.iter().any(|it| it.eq_ignore_ascii_case(name));
                    later_fields(table, &reply.report.header(Format::Csv), |name| {
                        unused(name, is_taken)
                    })
                })?;
                let (fields, mut own) = (row.fields(), Vec::new());
                reply.write(&mut own, Format::Csv);
                // The new fields stand under their names, even in a row that has too few or too many.
                let end =
                    fields.get(table.width.wrapping_sub(1)).map_or(text.len(), |last| last.end);
                out.extend_from_slice(&text[..end]);
                out.extend(std::iter::repeat_n(
                    table.delimiter,
                    table.width.saturating_sub(fields.len()),
                ));
                out.extend(later_fields(table, &String::from_utf8_lossy(&own), str::to_owned));
                out.extend(text[end..].iter().chain(b"\n"));
                Ok(())
            }
            Some(object) if object.is_json() => {
                type Object = serde_json::Map<String, serde_json::Value>;
                let parsed =
                    |text: &[u8]| serde_json::from_slice::<Object>(text).unwrap_or_default();
                let (known, mut text) =
                    (parsed(&object.text), object.text[..object.text.len() - 1].to_vec());
                for (name, value) in parsed(json(reply).as_bytes())
                    .iter()
                    .filter(|it| !["puzzle", "rules"].contains(&&**it.0))
                {
                    text.extend(
                        format!(",\"{}\":{value}", unused(name, |name| known.contains_key(name)))
                            .bytes(),
                    );
                }
                text.push(b'}');
                self.line(out, object, &text)
            }
            _ => self.reply(out, reply),
        }
    }
}

/// The fields of a line of our own CSV but the first, each after a table's delimiter.
fn later_fields(table: &Columns, line: &str, rename: impl Fn(&str) -> String) -> Vec<u8> {
    // Only a list of techniques has spaces, and no field any other delimiter.
    let field = |field| rename(field).replace(char::from(table.delimiter), "+");
    line.trim_end()
        .split(',')
        .skip(1)
        .flat_map(|it| [table.delimiter].into_iter().chain(field(it).into_bytes()))
        .collect()
}

fn unused(name: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let mut names =
        std::iter::successors(Some(name.to_owned()), |name| Some(format!("ninefold_{name}")));
    names.find(|name| !is_taken(name)).unwrap_or_default()
}
