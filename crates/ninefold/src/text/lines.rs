//! Deciding what each line of plain text is: a puzzle, a row of one, a border, or prose.

use super::build::{Built, from_line, parse_classic, size_of_count};
use super::fields::{self, LONGEST_ROW, Table};
use super::rows::Rows;
use super::scan::{self, Token, is_blank, is_padding, resembles_cells};
use super::{Options, ReadError, Record, Symbols};
use crate::grid::Puzzle;

/// The records that have been read.
#[derive(Default)]
pub(super) struct Out {
    pub records: Vec<Record>,
    started: bool,
    /// Some puzzle has been all on one line.
    list: bool,
}

impl Out {
    pub fn push(&mut self, line: u64, built: Built) {
        let symbols = built.as_ref().map_or(Symbols::Standard, |&(_, symbols)| symbols);
        self.records.push(Record {
            line,
            symbols,
            puzzle: built.map(|(puzzle, _)| puzzle).map_err(Box::new),
        });
        self.started = true;
    }

    pub fn is_at_start(&self) -> bool {
        !self.started
    }

    pub fn is_list(&self) -> bool {
        self.list
    }
}

#[derive(Default)]
pub(super) struct Lines {
    pub options: Options,
    pub out: Out,
    rows: Rows,
    /// The last line of prose, which may turn out to head a table.
    header: Option<String>,
    table: Option<Table>,
    /// The last line was a border.
    bordered: bool,
    /// A number stood alone on a line before the first puzzle, so later ones are labels too.
    numbered: bool,
}

impl Lines {
    /// Whether a 9×9 puzzle at the start of a line needs nothing more than [`Lines::take_classic`].
    #[inline]
    pub fn expects_classic(&self) -> bool {
        self.rows.is_empty()
            && self.header.is_none()
            && self.options.size().is_none_or(|size| size == 9)
            && self.table.map_or(self.options.column.is_none(), |table| table.column == 0)
    }

    /// Takes 81 bytes as the puzzle of this line, if that is what they are.
    #[inline(always)]
    pub fn take_classic(&mut self, line: u64, bytes: &[u8; 81]) -> bool {
        let Some(grid) = parse_classic(bytes, b'0') else { return false };
        self.out.records.push(Record {
            line,
            symbols: Symbols::Standard,
            puzzle: Ok(Puzzle::Clues(grid)),
        });
        (self.out.started, self.out.list) = (true, true);
        true
    }

    /// Takes a line whose puzzle is 9×9 and is where the last one was, without decoding the rest.
    pub fn take_quickly(&mut self, line: u64, mut bytes: &[u8]) -> bool {
        let Some(table) = self.table.filter(|table| table.delimiter != ' ') else {
            // A full grid may be the solution of a puzzle that comes after it.
            let Some((cells, [b' ' | b'\t' | b',' | b';', ..])) = bytes.split_first_chunk() else {
                return false;
            };
            return self.expects_classic()
                && memchr::memchr2(b'.', b'0', cells).is_some()
                && self.take_classic(line, cells);
        };
        let delimiter = table.delimiter as u8;
        for _ in 0..table.column {
            match memchr::memchr2(delimiter, b'"', bytes) {
                Some(end) if bytes[end] == delimiter => bytes = &bytes[end + 1..],
                _ => return false,
            }
        }
        let Some((cells, rest)) = bytes.split_first_chunk() else { return false };
        rest.first().is_none_or(|&next| next == delimiter)
            && self.header.is_none()
            && self.options.size().is_none_or(|size| size == 9)
            && self.take_classic(line, cells)
    }

    pub fn take(&mut self, line: u64, text: &str) {
        let trimmed = text.trim_matches(is_padding);
        let was_bordered = std::mem::take(&mut self.bordered);
        let is_spacing = |symbol| is_padding(symbol) || symbol == ',' || symbol == ';';
        // Three delimiters or more may be a row of empty fields.
        if text.chars().all(is_spacing) && text.matches([',', ';', '\t']).count() < 3 {
            return self.rows.gap(&self.options, &mut self.out);
        }
        if trimmed.starts_with(['#', '%']) || trimmed.starts_with("//") {
            self.header = Some(trimmed.trim_start_matches(['#', '%', '/']).to_owned())
                .filter(|_| self.table.is_none());
            return self.rows.gap(&self.options, &mut self.out);
        }
        if is_border(trimmed) {
            // One grid's bottom, and the next one's top.
            if was_bordered {
                self.end();
            }
            self.bordered = true;
            return;
        }
        match self.whole_puzzle(text, trimmed) {
            Some(built) => {
                self.end();
                self.out.push(line, built);
                self.out.list = true;
            }
            None if self.table.is_some() => {}
            None => self.take_row(line, text),
        }
    }

    /// The puzzle, if this line is meant to hold a whole one.
    fn whole_puzzle(&mut self, text: &str, trimmed: &str) -> Option<Built> {
        let words = fields::words(trimmed);
        // Sixteen characters alone may be a row, and so may several such words.
        let is_row =
            |index: usize| words[index].len() == 16 && (words.len() == 1 || words.len() >= 16);
        let word = fields::choose(&words).filter(|&index| !is_row(index)).map(|index| words[index]);
        let has_verdict = words
            .first()
            .is_some_and(|word| fields::verdict(word).is_some() && !trimmed.contains(' '));
        let has_data =
            word.is_some() || has_verdict || trimmed.len() > 64 && trimmed.contains("\",");
        if has_data && (self.header.is_some() || self.table.is_none()) {
            match Table::find(self.header.as_deref(), text, &self.options) {
                Ok(table) => (self.table, self.header) = (table.or(self.table), None),
                Err(error) => return Some(Err(error)),
            }
        }
        if let Some(table) = self.table {
            let field = table.field(text);
            let is_prose = field.is_none_or(|field| {
                !field.contains(|symbol: char| symbol.is_ascii_digit() || symbol == '.')
            });
            return match field {
                _ if is_prose
                    && !has_data
                    && words.iter().all(|word| word.parse::<f64>().is_err()) =>
                {
                    // Another table may follow.
                    self.header = Some(text.to_owned())
                        .filter(|_| words.iter().any(|word| fields::names_puzzle(word)));
                    None
                }
                Some(field) => Some(fields::parse(field, &self.options)),
                None => Some(Err(ReadError::NoColumn((table.column + 1).to_string()))),
            };
        }
        word.or(has_verdict.then(|| words[0])).map(|word| fields::parse(word, &self.options))
    }

    fn take_row(&mut self, line: u64, text: &str) {
        let text = text.split_once(" #").map_or(text, |(cells, _comment)| cells);
        // In source code, a name comes before the matrix.
        let text = text.find("[[").map_or(text, |start| &text[start..]);
        let cells = scan::scan(text);
        let count = cells.tokens.len();
        let is_lettered = (b'a'..).zip(&cells.tokens).all(|(letter, token)| matches!(token, Token::Char(symbol) if symbol.eq_ignore_ascii_case(&char::from(letter))));
        let is_rule = cells
            .tokens
            .iter()
            .all(|token| token.blank().is_some_and(|blank| blank != '.' && blank != '0'));
        let is_stub = count < 4 && !is_rule && resembles_cells(&cells.tokens);
        self.numbered |= is_stub && self.out.is_at_start();
        if count > LONGEST_ROW && is_rule {
            self.bordered = true;
        } else if is_stub && self.out.list && !self.numbered {
            self.end();
            self.out.push(line, from_line(&cells.tokens, None, &self.options));
        } else if count < 4
            || scan::is_label(text.trim())
            || count <= LONGEST_ROW && is_lettered
            || !resembles_cells(&cells.tokens)
        {
            self.end();
            self.header = Some(text.to_owned());
        } else if count > LONGEST_ROW
            || size_of_count(count).is_some() && self.options.size() == Some(4)
        {
            self.end();
            self.out.push(line, from_line(without_extras(&cells.tokens), None, &self.options));
            self.out.list = true;
        } else {
            self.rows.push(line, cells, &self.options, &mut self.out);
        }
    }

    /// Ends any grid that is being read.
    pub fn end(&mut self) {
        self.rows.end(&self.options, &mut self.out);
    }
}

/// The cells of a puzzle, without a closing delimiter or the 81 digits of a solution.
fn without_extras(tokens: &[Token]) -> &[Token] {
    let tokens = match tokens {
        [cells @ .., Token::Empty] if size_of_count(cells.len()).is_some() => cells,
        _ => tokens,
    };
    let has_solution =
        tokens.len() == 2 * 81 && tokens[81..].iter().all(|token| token.value().is_some());
    if has_solution { &tokens[..81] } else { tokens }
}

/// Whether a line only draws. One that is a single blank repeated may be a row, and is not a border.
fn is_border(line: &str) -> bool {
    let draws = |symbol| matches!(symbol, '+' | '=' | '~' | '─' | '━' | '═' | '—' | '–');
    let is_cell = |symbol: char| symbol.is_alphanumeric();
    let mut blanks = line.chars().filter(|&symbol| is_blank(symbol));
    let mixed = blanks.next().is_some_and(|first| blanks.any(|other| other != first));
    !line.contains(is_cell)
        && (mixed || line.contains(draws) || line.contains("--") && line.contains([':', '\'']))
}
