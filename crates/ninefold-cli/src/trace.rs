//! The `trace` command.

use std::sync::atomic::AtomicU64;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use ninefold::text::Symbols;
use ninefold::trace::{Event, Strategy, trace};
use ninefold::{AsPuzzle, Puzzle, SolveError, Stopped};

use crate::args::{Common, Format};
use crate::format::put;
use crate::input::{Input, Source};
use crate::output::Output;
use crate::report::{Faults, Status};
use crate::task::Answer;

/// The text that is gathered between two writes, and two looks at the clock.
const BUFFER: usize = 64 * 1024;

#[derive(Args)]
#[command(mut_arg("format", |arg| arg.help("json for events, or line for sentences [default: json]")))]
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

pub fn strategies() -> impl TypedValueParser<Value = Strategy> {
    PossibleValuesParser::new(Strategy::ALL.map(Strategy::name))
        .try_map(|name| name.parse::<Strategy>())
}

impl Trace {
    pub fn run(&self) -> Result<Status> {
        let running = &self.common.running;
        let format = running.asked_format()?.unwrap_or(Format::Json);
        ensure!(matches!(format, Format::Json | Format::Line), "trace writes json or line");
        let sources = Source::resolve(&self.common.reading.inputs)?;
        let mut output = Output::open(running.output.as_deref(), sources.iter())?;
        let mut input = Input::new(sources, self.common.reading.options()?, Default::default());
        let (mut faults, mut records) = (Faults::default(), 0);
        while let Some(block) = input.next_block(1, &AtomicU64::default())? {
            let mut noted = Faults::default();
            noted.note_input(&block);
            faults.report(noted);
            for record in &block.records {
                let fault = match &record.puzzle {
                    Ok(puzzle) => self
                        .follow(puzzle, record.symbols, format, &mut output)?
                        .err()
                        .map(Answer::Improper),
                    Err(error) => Some(Answer::Unreadable(error)),
                };
                let mut noted = Faults::default();
                fault.inspect(|fault| noted.note(&block.source, record, fault));
                // A record with no end of its own still gets a last event.
                if let Some(
                    fault @ (Answer::Unreadable(_) | Answer::Improper(SolveError::Stopped(_))),
                ) = fault
                {
                    let verdict = fault.fault().map_or("", |verdict| verdict.name());
                    let last = if format == Format::Line {
                        verdict.into()
                    } else {
                        format!(r#"{{"action":"{verdict}"}}"#)
                    };
                    output.write((last + "\n").as_bytes())?;
                }
                faults.report(noted);
                records += 1;
            }
        }
        if records > 0 {
            output.commit()?;
        }
        Ok(faults.close(records))
    }

    /// Writes the events of one puzzle, and says how it ended.
    fn follow(
        &self,
        puzzle: &Puzzle,
        symbols: Symbols,
        format: Format,
        output: &mut Output,
    ) -> Result<Result<(), SolveError>> {
        let (mut text, mut ended) = (Vec::new(), Ok(()));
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
                    return Ok(Err(Stopped::TimedOut.into()));
                }
            }
            if format == Format::Line {
                put(&mut text, events.sentence(event))
            } else {
                serde_json::to_writer(&mut text, &event)?
            }
            text.push(b'\n');
            if event == Event::Unsolvable {
                ended = Err(puzzle
                    .as_puzzle()
                    .conflict()
                    .map_or(SolveError::Unsolvable, SolveError::Invalid));
            }
        }
        output.write(&text)?;
        Ok(ended)
    }
}
