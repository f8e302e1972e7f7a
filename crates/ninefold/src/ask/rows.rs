//! Writing records as they were read: whole, with an answer added, or with their grids shuffled.

use super::{Convert, Format, Reply, Report, json};
use crate::equivalence::{EquivalenceError, Transform};
use crate::grid::{AsPuzzle, Digit, Grid, Puzzle, PuzzleRef};
use crate::text::{Original, Record, Symbols};

/// A record, with the text that it was read from if it has one to itself.
pub type Source<'a> = (&'a Record, Option<&'a Original>);

/// Writes a stream of records. One that has no [`Original`], or whose original is not of the format that
/// was asked for, is written as any reply is. A header goes wherever the columns change.
pub struct Rows {
    asked: Option<Format>,
    usual: Format,
    header: Vec<u8>,
    has_begun: bool,
}

impl Rows {
    /// With the format that the user has asked for, if any, and the one for replies otherwise.
    pub fn new(asked: Option<Format>, usual: Format) -> Rows {
        Rows { asked, usual: asked.unwrap_or(usual), header: Vec::new(), has_begun: false }
    }

    fn suited<'a>(&self, original: Option<&'a Original>) -> Option<&'a Original> {
        original.filter(|it| match self.asked {
            Some(Format::Csv) => it.table.is_some(),
            Some(Format::Json) => it.is_json(),
            asked => asked.is_none(),
        })
    }

    fn head(&mut self, out: &mut Vec<u8>, header: &[u8]) {
        if self.header != header {
            self.header = header.to_vec();
            out.extend(header.iter().chain(b"\n").filter(|_| !header.is_empty()));
        }
    }

    fn head_original(&mut self, out: &mut Vec<u8>, original: &Original) {
        self.head(
            out,
            original.table.as_ref().and_then(|it| it.header.as_deref()).unwrap_or_default(),
        );
    }

    fn reply<R: Report>(&mut self, out: &mut Vec<u8>, reply: &Reply<'_, R>) {
        self.head(out, reply.report.header(self.usual).trim_end().as_bytes());
        out.extend(
            (std::mem::replace(&mut self.has_begun, true) && reply.report.is_spaced(self.usual))
                .then_some(b'\n'),
        );
        reply.write(out, self.usual);
    }

    fn puzzle(&mut self, out: &mut Vec<u8>, puzzle: PuzzleRef<'_>, symbols: Symbols) {
        self.reply(
            out,
            &Reply { report: &Convert {}, puzzle: Some(puzzle), symbols, answer: Ok(&()) },
        );
    }

    /// Passes over a record. Its table keeps its header, though it may lose every row.
    pub fn skip(&mut self, out: &mut Vec<u8>, (_, original): Source<'_>) {
        self.suited(original)
            .filter(|it| it.table.is_some())
            .inspect(|it| self.head_original(out, it));
    }

    /// Appends a puzzle as it was read.
    pub fn copy(&mut self, out: &mut Vec<u8>, (record, original): Source<'_>) {
        if let Some(original) = self.suited(original) {
            self.head_original(out, original);
            out.extend_from_slice(&original.text);
            out.push(b'\n');
        } else if let Ok(puzzle) = &record.puzzle {
            self.puzzle(out, puzzle.as_puzzle(), record.symbols);
        }
    }

    /// Appends a puzzle after a transform. Any other grid in its row or its line is moved with it.
    pub fn transformed(
        &mut self,
        out: &mut Vec<u8>,
        (record, original): Source<'_>,
        transform: &Transform,
    ) -> Result<(), EquivalenceError> {
        let Ok(puzzle) = &record.puzzle else { return Ok(()) };
        if let (Puzzle::Clues(grid), Some(original)) = (puzzle, self.suited(original))
            && let Some(text) = with_grids_moved(&original.text, grid, record.symbols, transform)
        {
            self.head_original(out, original);
            out.extend(text);
            out.push(b'\n');
        } else {
            self.puzzle(out, transform.puzzle(puzzle)?.as_puzzle(), record.symbols);
        }
        Ok(())
    }

    /// Appends a row, or an object, with the fields of a reply after its own. A name that it has already
    /// gets `ninefold_` in front.
    pub fn extended<R: Report>(
        &mut self,
        out: &mut Vec<u8>,
        original: Option<&Original>,
        reply: &Reply<'_, R>,
    ) {
        match self.suited(original) {
            Some(Original { text, table: Some(table), missing }) => {
                let add = |text: &mut Vec<u8>, field: &str| {
                    text.push(table.delimiter);
                    // Only a list of techniques has spaces, and no field any other delimiter.
                    text.extend(
                        field.bytes().map(|it| if it == table.delimiter { b'+' } else { it }),
                    );
                };
                let mut header = table.header.clone().unwrap_or_default();
                for name in reply
                    .report
                    .header(Format::Csv)
                    .trim_end()
                    .split(',')
                    .skip(1)
                    .filter(|_| table.header.is_some())
                {
                    add(
                        &mut header,
                        &unused(name, |name| {
                            table.names.iter().any(|it| it.eq_ignore_ascii_case(name))
                        }),
                    );
                }
                self.head(out, &header);
                out.extend(
                    text.iter().copied().chain(std::iter::repeat_n(table.delimiter, *missing)),
                );
                let mut own = Vec::new();
                reply.write(&mut own, Format::Csv);
                String::from_utf8_lossy(&own).split(',').skip(1).for_each(|field| add(out, field));
            }
            Some(object) if object.is_json() => {
                type Object = serde_json::Map<String, serde_json::Value>;
                let (text, parsed) = (object.text.trim_ascii_end(), |text: &[u8]| {
                    serde_json::from_slice::<Object>(text).unwrap_or_default()
                });
                let known = parsed(text);
                out.extend_from_slice(&text[..text.len() - 1]);
                for (name, value) in parsed(json(reply).as_bytes())
                    .iter()
                    .filter(|it| !["puzzle", "rules"].contains(&&**it.0))
                {
                    out.extend(
                        format!(",\"{}\":{value}", unused(name, |name| known.contains_key(name)))
                            .bytes(),
                    );
                }
                out.extend(b"}\n");
            }
            _ => self.reply(out, reply),
        }
    }
}

fn unused(name: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let mut names =
        std::iter::successors(Some(name.to_owned()), |name| Some(format!("ninefold_{name}")));
    names.find(|name| !is_taken(name)).unwrap_or_default()
}

/// The text with each word that is a grid of the puzzle's shape transformed, unless none is the puzzle.
fn with_grids_moved(
    text: &[u8],
    puzzle: &Grid,
    symbols: Symbols,
    transform: &Transform,
) -> Option<Vec<u8>> {
    let (shape, mut moved, mut has_puzzle) = (puzzle.shape(), text.to_vec(), false);
    let is_cell = |it: &u8| it.is_ascii_alphanumeric() || b"._*?-".contains(it);
    let value = |&symbol: &u8| match symbol {
        b'0' if symbols == Symbols::Hexadecimal => 16,
        _ => Digit::from_symbol(symbol.into()).map_or(0, Digit::get),
    };
    for word in moved.split_mut(|it| !is_cell(it)).filter(|it| it.len() == shape.cell_count()) {
        let Ok(grid) = Grid::from_values(shape, &Vec::from_iter(word.iter().map(value))) else {
            continue;
        };
        // An id of sixteen digits could pass for a 4×4.
        let agrees = puzzle
            .values()
            .iter()
            .zip(grid.values())
            .all(|(&given, &own)| given == 0 || given == own);
        if agrees || shape.size() > 4 {
            has_puzzle |= grid == *puzzle;
            let rename = |symbol: u8| match Digit::new(transform.rename(value(&symbol))) {
                Some(digit) => symbols.spell(Some(digit)) as u8,
                None => symbol,
            };
            let before = word.to_vec();
            transform.move_cells(&before, word, rename);
        }
    }
    has_puzzle.then_some(moved)
}
