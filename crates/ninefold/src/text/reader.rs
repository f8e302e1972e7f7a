//! Puzzles from a stream of bytes.

use std::io::{self, Read};

use super::ReadError;
use super::line::{parse_classic, parse_line};
use crate::grid::Puzzle;

/// The longest line, in bytes, that is read. The rest of a longer one is skipped.
pub const MAX_LINE: usize = 1 << 20;

/// A puzzle, or the place where one should have been.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    /// The line that it starts on, from 1.
    pub line: u64,
    /// The puzzle, or why it cannot be read.
    pub puzzle: Result<Puzzle, Box<ReadError>>,
}

/// Reads puzzles as they arrive, in constant memory. It needs no buffer around its source.
pub struct Reader<R> {
    source: R,
    buffer: Vec<u8>,
    start: usize,
    line: u64,
    skipping: bool,
    ended: bool,
}

impl<R: Read> Reader<R> {
    /// A reader of `source`.
    pub fn new(source: R) -> Reader<R> {
        Reader { source, buffer: Vec::new(), start: 0, line: 0, skipping: false, ended: false }
    }

    /// Reads from the source once, and appends the records that this completes. Returns `false`
    /// at the end of the source.
    pub fn read_some(&mut self, records: &mut Vec<Record>) -> io::Result<bool> {
        let _ = self.start;
        let held = self.buffer.len();
        self.buffer.resize(held + 65536, 0);
        let read = self.source.read(&mut self.buffer[held..])?;
        self.buffer.truncate(held + read);
        self.ended = read == 0;
        if self.ended {
            self.buffer.push(b'\n');
        }
        let mut rest = &self.buffer[..];
        loop {
            if let Some((cells, [b'\n', after @ ..])) = rest.split_first_chunk()
                && !self.skipping
                && let Some(grid) = parse_classic(cells, b'0')
            {
                self.line += 1;
                records.push(Record { line: self.line, puzzle: Ok(Puzzle::Clues(grid)) });
                rest = after;
                continue;
            }
            let Some(end) = rest.iter().position(|&byte| byte == b'\n') else { break };
            let text = String::from_utf8_lossy(&rest[..end]);
            self.line += 1;
            if !std::mem::take(&mut self.skipping) && !text.trim().is_empty() {
                let puzzle = parse_line(&text).map(Puzzle::Clues).map_err(Box::new);
                records.push(Record { line: self.line, puzzle });
            }
            rest = &rest[end + 1..];
        }
        if rest.len() > MAX_LINE {
            if !std::mem::replace(&mut self.skipping, true) {
                records.push(Record {
                    line: self.line + 1,
                    puzzle: Err(ReadError::LineTooLong.into()),
                });
            }
            rest = &[];
        }
        self.buffer.drain(..self.buffer.len() - rest.len());
        Ok(!self.ended)
    }
}
