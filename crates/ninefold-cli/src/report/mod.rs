//! Messages on standard error, and the exit code.

mod progress;

use std::fmt::Display;
use std::io::{self, Write};

use ninefold::ask::{Reply, Report};
use ninefold::text::{ReadError, Record};
use ninefold::{Fault, Verdict};
pub use progress::{Gauge, Progress, beside};

use crate::output::Output;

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

/// A fault's message, and the flag that may mend it.
pub fn with_remedy(fault: &Fault) -> String {
    match &fault.remedy {
        Some((option, value)) => format!("{fault} (--{option} {value})"),
        None => fault.to_string(),
    }
}

/// The bad records of a block, or of the whole run.
#[derive(Default)]
pub struct Faults {
    /// By verdict, in the order of [`Verdict::ALL`].
    counts: [u64; Verdict::ALL.len()],
    messages: Vec<String>,
    /// The inputs that had no puzzle.
    barren: Vec<String>,
    pub records: u64,
    /// Some input was text with a record in it. Even a bad record has its place in the output.
    has_text: bool,
}

impl Faults {
    /// Those of a block before any record is looked at. An input with no puzzle has one, of no records.
    pub fn of_block(source: &str, records: &[Record]) -> Faults {
        let is_binary =
            |it: &Record| it.puzzle.as_ref().is_err_and(|it| matches!(**it, ReadError::NotText(_)));
        Faults {
            barren: Vec::from_iter(records.is_empty().then(|| source.to_owned())),
            records: records.len() as u64,
            has_text: !records.iter().all(is_binary),
            ..Faults::default()
        }
    }

    /// Takes note of a reply, if its record is bad.
    #[inline(always)]
    pub fn note_reply<R: Report>(&mut self, source: &str, line: u64, reply: &Reply<'_, R>) {
        match reply.bad_verdict() {
            None => {}
            Some(verdict) if self.messages.len() >= MAX_MESSAGES => {
                self.counts[verdict as usize] += 1
            }
            Some(_) => reply.fault().into_iter().for_each(|fault| self.note(source, line, fault)),
        }
    }

    pub fn note(&mut self, source: &str, line: u64, fault: Fault) {
        let verdict = fault.verdict.unwrap_or(Verdict::Unreadable);
        self.counts[verdict as usize] += 1;
        if self.messages.len() < MAX_MESSAGES {
            self.messages.push(format!("{source}:{line}: {verdict}: {}", with_remedy(&fault)));
        }
    }

    /// Adds a block's faults to the run's, and prints those that there is still room for.
    pub fn report(&mut self, block: Faults) {
        for (total, count) in self.counts.iter_mut().zip(block.counts) {
            *total += count;
        }
        (self.records, self.has_text) =
            (self.records + block.records, self.has_text || block.has_text);
        for source in block.barren {
            say(format_args!("{source}: there is no puzzle in this input"));
            self.barren.push(source);
        }
        for message in block.messages.into_iter().take(MAX_MESSAGES - self.messages.len()) {
            say(&message);
            self.messages.push(message);
        }
    }

    /// Keeps the output, unless nothing was read that could fill it, and closes.
    pub fn finish(self, output: Output) -> anyhow::Result<Status> {
        if self.has_text {
            output.commit()?;
        }
        Ok(self.close())
    }

    /// Prints the closing count, if messages were left out, and returns the exit code.
    pub fn close(&self) -> Status {
        let records = self.records;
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
        let has = |verdict: Verdict| self.counts[verdict as usize] > 0;
        if has(Verdict::Unreadable) || has(Verdict::Unsupported) || !self.barren.is_empty() {
            Status::Trouble
        } else if bad > 0 {
            Status::NotUnique
        } else {
            Status::Fine
        }
    }
}
