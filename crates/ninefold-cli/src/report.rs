//! Messages on standard error, and the exit code.

use std::fmt::Display;
use std::io::{self, Write};

use ninefold::Verdict;
use ninefold::text::Record;

use crate::input::Block;
use crate::task::Answer;

/// The messages about bad records that one run prints.
const MAX_MESSAGES: usize = 20;

/// The exit code.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Fine = 0,
    NotUnique = 1,
    Trouble = 2,
}

/// Prints an error that ended the run. A closed pipe only means that the reader has had enough.
pub fn failure(error: anyhow::Error) -> Status {
    if error
        .downcast_ref::<io::Error>()
        .is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
    {
        return Status::Fine;
    }
    say(format_args!("{error:#}"));
    Status::Trouble
}

/// There is nowhere to report that standard error is closed, so that is not an error.
pub fn say(message: impl Display) {
    let _ = io::stderr().write_all(format!("ninefold: {message}\n").as_bytes());
}

/// The bad records of a block, or of the whole run.
#[derive(Default)]
pub struct Faults {
    /// By verdict, in the order of [`Verdict::ALL`].
    counts: [u64; Verdict::ALL.len()],
    messages: Vec<String>,
    /// The inputs that had no puzzle.
    barren: Vec<String>,
}

impl Faults {
    /// Takes note of a record, if it is bad.
    #[inline]
    pub fn note(&mut self, source: &str, record: &Record, answer: &Answer<'_>) {
        let Some(verdict) = answer.fault() else { return };
        self.counts[verdict as usize] += 1;
        if self.messages.len() < MAX_MESSAGES {
            self.messages.push(format!(
                "{source}:{}: {verdict}: {}",
                record.line,
                answer.cause(record)
            ));
        }
    }

    /// Takes note of the input of a block, if that has no puzzle.
    pub fn note_input(&mut self, block: &Block) {
        self.barren.extend(block.records.is_empty().then(|| block.source.to_string()));
    }

    /// Adds a block's faults to the run's, and prints those that there is still room for.
    pub fn report(&mut self, block: Faults) {
        for (total, count) in self.counts.iter_mut().zip(block.counts) {
            *total += count;
        }
        for source in block.barren {
            say(format_args!("{source}: there is no puzzle in this input"));
            self.barren.push(source);
        }
        for message in block.messages.into_iter().take(MAX_MESSAGES - self.messages.len()) {
            say(&message);
            self.messages.push(message);
        }
    }

    /// Prints the closing count, if messages were left out, and returns the exit code.
    pub fn close(&self, records: u64) -> Status {
        let bad: u64 = self.counts.iter().sum();
        if bad > MAX_MESSAGES as u64 {
            let kinds = Verdict::ALL.iter().zip(self.counts).filter(|&(_, count)| count > 0);
            let kinds: Vec<_> =
                kinds.map(|(verdict, count)| format!("{count} {verdict}")).collect();
            let unshown = bad - MAX_MESSAGES as u64;
            say(format_args!(
                "{unshown} more not shown; {bad} of {records} records were bad: {}",
                kinds.join(", ")
            ));
        }
        match (self.counts[Verdict::Unreadable as usize], bad) {
            _ if !self.barren.is_empty() => Status::Trouble,
            (1.., _) => Status::Trouble,
            (_, 1..) => Status::NotUnique,
            _ => Status::Fine,
        }
    }
}
