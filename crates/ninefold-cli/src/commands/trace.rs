//! The `trace` command.

use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use clap::Args;
use ninefold::ask::{Format, Spelt};
use ninefold::text::Symbols;
use ninefold::trace::{Event, Strategy, trace};
use ninefold::{AsPuzzle, Fault, Puzzle, Refusal, Stopped, Verdict};

use super::job::Job;
use crate::flags::{Common, strategies};
use crate::output::Output;
use crate::report::{Faults, Status};
use crate::terminal::put;

/// The text that is gathered between two writes, and two looks at the clock.
const BUFFER: usize = 64 * 1024;

#[derive(Args)]
#[command(mut_arg("format", |arg| arg.help("json for events, or line for sentences [default: json]").hide_possible_values(true)))]
pub struct Trace {
    /// Which blank to fill next
    #[arg(long, default_value = "fewest-candidates", ignore_case = true, value_parser = strategies())]
    strategy: Strategy,
    /// Also report each digit that is passed over, and what it clashes with
    #[arg(long)]
    rejections: bool,
    #[command(flatten)]
    common: Common,
}

impl Trace {
    pub fn run(&self) -> Result<Status> {
        let running = &self.common.running;
        let format = running.asked_format()?.unwrap_or(Format::Json);
        ensure!(matches!(format, Format::Json | Format::Line), "trace writes json or line");
        let (Job { mut input, mut output, .. }, mut faults) =
            (Job::open(&self.common, &[])?, Faults::default());
        while let Some(block) = input.next_block(1)? {
            let mut noted = Faults::of_block(&block.source, &block.records);
            for record in &block.records {
                let fault = match &record.puzzle {
                    Ok(puzzle) => self.follow(puzzle, record.symbols, format, &mut output)?,
                    Err(error) => Some(error.fault()),
                };
                let Some(fault) = fault else { continue };
                // A record with no end of its own still gets a last event.
                let last = match fault.verdict() {
                    Verdict::Unsolvable | Verdict::Invalid => String::new(),
                    verdict if format == Format::Line => format!("{verdict}\n"),
                    verdict => format!("{}\n", serde_json::json!({ "action": verdict.name() })),
                };
                output.write(last.as_bytes())?;
                noted.note(&block.source, record.line, fault);
            }
            faults.report(noted);
        }
        faults.finish(output)
    }

    /// Writes the events of one puzzle, and says what was wrong with it.
    fn follow(
        &self,
        puzzle: &Puzzle,
        symbols: Symbols,
        format: Format,
        output: &mut Output,
    ) -> Result<Option<Fault>> {
        let (mut text, mut ended) = (Vec::new(), None);
        let (mut spent, mut resumed) = (Duration::ZERO, Instant::now());
        let mut events =
            trace(puzzle, self.strategy).with_rejections(self.rejections).with_symbols(symbols);
        while let Some(event) = events.next() {
            if text.len() >= BUFFER {
                // A write may wait for a slow reader, which is not the search's time.
                spent += resumed.elapsed();
                output.write(&std::mem::take(&mut text))?;
                resumed = Instant::now();
                if self.common.running.timeout.is_some_and(|timeout| spent >= timeout) {
                    return Ok(Some(Stopped::TimedOut.into()));
                }
            }
            if format == Format::Line {
                put(&mut text, events.sentence(event))
            } else {
                serde_json::to_writer(&mut text, &event)?
            }
            text.push(b'\n');
            if event == Event::Unsolvable {
                ended = Some(
                    Spelt(puzzle.as_puzzle(), symbols)
                        .conflict()
                        .unwrap_or(Verdict::Unsolvable.fault()),
                );
            }
        }
        output.write(&text)?;
        Ok(ended)
    }
}
