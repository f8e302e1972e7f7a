//! Puzzles from a stream of bytes: decoding, and cutting into lines.

use std::io::{self, Read};
use std::mem;
use std::str::FromStr;

use super::build::small_grid;
use super::document::MAX_DOCUMENT;
use super::machine::Machine;
use super::original::{Keeper, Original};
use super::{Options, ReadError, Record, Symbols};
use crate::grid::{Grid, Puzzle, Shape, is_classic, parse_classic};
use crate::unicode::{Decoded, decode};

/// The longest line of plain text, in bytes.
pub const MAX_LINE: usize = 1 << 20;

/// The most that one read asks for.
const CHUNK: usize = 64 * 1024;

/// Reads puzzles as they arrive. It needs no buffer around its source.
///
/// A puzzle that cannot be read is a [`Record`] too, so only a failure of the source is an `Err`.
pub struct Reader<R> {
    source: Decoded<R>,
    /// The first `held` bytes are the start of a line.
    buffer: Vec<u8>,
    held: usize,
    lines: Lines,
    ended: bool,
    /// Records that the iterator has yet to hand out.
    ready: std::vec::IntoIter<Record>,
}

/// Cuts bytes into lines for the machine.
struct Lines {
    machine: Machine,
    line: u64,
    /// The last line ended in CR, so an LF next belongs to it.
    after_cr: bool,
    /// The current line is too long, and has been reported.
    skipping: bool,
    /// There if the originals of the records are wanted.
    keeper: Option<Keeper>,
}

impl<R: Read> Reader<R> {
    /// A reader of `source`, which is UTF-8 unless it has a UTF-16 byte-order mark.
    pub fn new(source: R) -> Reader<R> {
        Reader::with_options(source, Options::default())
    }

    /// The same, with some things settled in advance.
    pub fn with_options(source: R, options: Options) -> Reader<R> {
        let machine =
            Machine::new(Options { shape: options.shape.or(options.boxless()), ..options });
        Reader {
            source: decode(source),
            buffer: Vec::new(),
            held: 0,
            lines: Lines { machine, line: 0, after_cr: false, skipping: false, keeper: None },
            ended: false,
            ready: Vec::new().into_iter(),
        }
    }

    /// Reads from the source once, and appends the records that this completes. Returns `false`
    /// at the end of the source. Unlike the iterator, it never waits for a second read.
    pub fn read_some(&mut self, records: &mut Vec<Record>) -> io::Result<bool> {
        records.extend(&mut self.ready);
        if self.ended {
            return Ok(false);
        }
        // The buffer grows with the input, so that one puzzle does not pay for a large one.
        let room = self.buffer.len().clamp(2048, CHUNK / 2) * 2;
        self.buffer.resize(self.buffer.len().max(self.held + room), 0);
        let count = match self.source.read(&mut self.buffer[self.held..][..room]) {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => return Ok(true),
            result => result?,
        };
        let bytes = &self.buffer[..self.held + count];
        self.lines.machine.out.borrow(records);
        let used = self.lines.split(bytes, self.held);
        if count == 0 {
            self.lines.take(&bytes[used..], true);
            self.lines.machine.finish();
        }
        self.lines.machine.out.give_back(records);
        self.ended = count == 0 || self.lines.machine.has_refused();
        self.held = bytes.len() - used;
        if used > 0 {
            self.buffer.copy_within(used..used + self.held, 0);
        }
        Ok(!self.ended)
    }

    /// The same, and appends the original of each record that has one. All of the source must be read
    /// in this way.
    pub fn read_with_originals(
        &mut self,
        records: &mut Vec<Record>,
        originals: &mut Vec<Option<Original>>,
    ) -> io::Result<bool> {
        self.lines.keeper.get_or_insert_default();
        self.lines.machine.out.rows.get_or_insert_default();
        let (before, has_more) = (records.len(), self.read_some(records)?);
        let Lines { keeper, machine: Machine { out, .. }, .. } = &mut self.lines;
        if let (Some(keeper), Some(notes)) = (keeper, &mut out.rows) {
            keeper.hand_out(&records[before..], notes, &out.options, originals);
        }
        Ok(has_more)
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = io::Result<Record>;

    fn next(&mut self) -> Option<io::Result<Record>> {
        while self.ready.len() == 0 && !self.ended {
            let mut records = Vec::new();
            if let Err(error) = self.read_some(&mut records) {
                self.ended = true;
                return Some(Err(error));
            }
            self.ready = records.into_iter();
        }
        self.ready.next().map(Ok)
    }
}

impl Lines {
    /// Takes the whole lines of `bytes`, and returns how many bytes it has used. The first
    /// `searched` are known to hold no line end.
    fn split(&mut self, bytes: &[u8], mut searched: usize) -> usize {
        let mut rest = bytes;
        loop {
            if !rest.is_empty() && mem::take(&mut self.after_cr) {
                rest = rest.strip_prefix(b"\n").unwrap_or(rest);
            }
            // Nearly every line of a large file is a 9×9 puzzle and nothing else.
            if !self.skipping && self.keeper.is_none() && self.machine.expects_classic() {
                let taken = self.take_classics(rest);
                (rest, searched) = (&rest[taken..], if taken > 0 { 0 } else { searched });
            }
            // Looking for a quote on the way saves a second pass over each row of a table.
            let Some(stop) = memchr::memchr3(b'\n', b'\r', b'"', &rest[searched..]) else { break };
            let (stop, is_whole) = (searched + stop, searched == 0);
            let has_quotes = rest[stop] == b'"';
            let end =
                if has_quotes { memchr::memchr2(b'\n', b'\r', &rest[stop..]) } else { Some(0) };
            let Some(end) = end.map(|length| stop + length) else { break };
            searched = 0;
            self.take(&rest[..end], has_quotes || !is_whole);
            (self.after_cr, rest) = (rest[end] == b'\r', &rest[end + 1..]);
        }
        if self.skipping || self.refuses(rest) {
            (self.skipping, rest) = (true, &[]);
        }
        bytes.len() - rest.len()
    }

    /// Takes the lines at the start that are a 9×9 and end alike, and returns how many bytes they have.
    #[inline]
    fn take_classics(&mut self, bytes: &[u8]) -> usize {
        match bytes.get(81) {
            Some(b'\n') => self.take_run::<82>(bytes, b"\n"),
            Some(b'\r') => self.take_run::<83>(bytes, b"\r\n"),
            _ => 0,
        }
    }

    #[inline(always)]
    fn take_run<const LENGTH: usize>(&mut self, bytes: &[u8], end: &[u8]) -> usize {
        let lines = bytes.as_chunks::<LENGTH>().0;
        let cells = lines.iter().map(|line| line.first_chunk().expect("a line has its cells"));
        let is_plain =
            |&(line, cells): &(&[u8; LENGTH], _)| line.ends_with(end) && is_classic(cells, b'0');
        let count = lines.iter().zip(cells.clone()).take_while(is_plain).count();
        self.machine.out.add_classics(self.line + 1, cells.take(count));
        self.line += count as u64;
        count * LENGTH
    }

    /// Reports the next line if this much of it is already too long.
    #[inline]
    fn refuses(&mut self, line: &[u8]) -> bool {
        let error = match line.len() {
            ..=MAX_LINE => return false,
            _ if !self.machine.is_in_document(line) => ReadError::LineTooLong,
            length if length <= MAX_DOCUMENT => return false,
            _ => ReadError::DocumentTooLong,
        };
        self.machine.refuse(self.line + 1, &line[..MAX_LINE], error);
        true
    }

    #[inline(always)]
    fn take(&mut self, line: &[u8], may_have_quotes: bool) {
        let is_skipped = mem::take(&mut self.skipping) || self.refuses(line);
        self.line += 1;
        if let Some(keeper) = &mut self.keeper {
            keeper.push(line);
        }
        if !is_skipped {
            self.machine.take(self.line, line, may_have_quotes);
        }
    }
}

/// Reads text that holds exactly one puzzle, in any form that a [`Reader`] takes, and says which
/// symbols it is written in. With a `shape`, the puzzle must have that one.
#[inline]
pub fn parse(text: &[u8], shape: Option<Shape>) -> Result<(Puzzle, Symbols), ReadError> {
    let line = text.try_into().ok().filter(|_| shape.is_none_or(|shape| shape == Shape::CLASSIC));
    match line.and_then(|bytes| parse_classic(bytes, b'0')) {
        Some(grid) => Ok((Puzzle::Clues(grid), Symbols::Standard)),
        None => parse_any(text, shape),
    }
}

fn parse_any(text: &[u8], shape: Option<Shape>) -> Result<(Puzzle, Symbols), ReadError> {
    if let Some(grid) = small_grid(text).filter(|_| shape.is_none()) {
        return Ok((Puzzle::Clues(grid), Symbols::Standard));
    }
    let mut records = Reader::with_options(text, Options { shape, ..Options::default() }).flatten();
    let Record { puzzle, symbols, .. } = records.next().ok_or(ReadError::Missing)?;
    let puzzle = puzzle.map_err(|error| *error)?;
    records.next().map_or(Ok((puzzle, symbols)), |_| Err(ReadError::Several))
}

/// Reads text that holds exactly one puzzle, in any form that a [`Reader`] takes.
impl FromStr for Puzzle {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Puzzle, ReadError> {
        Ok(parse(text.as_bytes(), None)?.0)
    }
}

/// Reads text that holds exactly one grid of clues, in any form that a [`Reader`] takes.
impl FromStr for Grid {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Grid, ReadError> {
        text.parse::<Puzzle>()?.try_into()
    }
}

impl TryFrom<Puzzle> for Grid {
    type Error = ReadError;

    fn try_from(puzzle: Puzzle) -> Result<Grid, ReadError> {
        match puzzle {
            Puzzle::Clues(grid) => Ok(grid),
            Puzzle::Candidates(_) => Err(ReadError::NotClues),
            Puzzle::Variant(_) => Err(ReadError::HasRules),
        }
    }
}
