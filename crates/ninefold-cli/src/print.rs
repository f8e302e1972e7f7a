//! The `print` command.

use std::sync::atomic::Ordering;

use anyhow::{Result, bail, ensure};
use clap::Args;
use ninefold::print::{Booklet, Entry, Paper, PrintError, Title};
use ninefold::text::Record;
use ninefold::{Solver, parallel};

use crate::args::Common;
use crate::input::{Block, Input, Source};
use crate::output::Output;
use crate::progress::{Gauge, Progress};
use crate::report::{Faults, Status};
use crate::task::Answer;

#[derive(Args)]
#[command(mut_arg("format", |arg| arg.hide(true)))]
#[command(mut_arg("output", |arg| arg.required(true).help("A PDF file; or an SVG, which holds one grid")))]
pub struct Print {
    /// The heading of each page [default: Sudoku, or none in an SVG]
    #[arg(long, allow_hyphen_values = true)]
    title: Option<Title>,
    /// The size of the paper
    #[arg(long, value_name = "a4|letter", default_value = "a4")]
    paper: Paper,
    /// Puzzles on a page [default: 4, or fewer above 9×9]
    #[arg(long, value_name = "1|2|4|6")]
    per_page: Option<usize>,
    /// The number of the first puzzle
    #[arg(long, value_name = "N", default_value_t = 1)]
    first_number: u32,
    /// Leave out the answers at the back
    #[arg(long)]
    no_answers: bool,
    /// In an SVG, draw the answer in place of the puzzle
    #[arg(long, conflicts_with = "no_answers")]
    answer: bool,
    #[command(flatten)]
    common: Common,
}

impl Print {
    pub fn run(self) -> Result<Status> {
        let (running, path) = (&self.common.running, self.common.running.output.as_deref());
        ensure!(running.format.is_none(), "print has no --format: name the output .pdf or .svg");
        let is_svg = match running.extension().as_deref() {
            Some("svg") => true,
            Some("pdf") | None => false,
            Some(_) => bail!("the output must be a .pdf or an .svg"),
        };
        ensure!(
            is_svg || !self.answer,
            "--answer is for an SVG: a PDF has its answers at the back"
        );
        let sources = Source::resolve(&self.common.reading.inputs)?;
        let mut output = Output::open(path, sources.iter())?;
        ensure!(!output.is_terminal(), "a PDF cannot be shown on a terminal: name a file");

        let (progress, gauge) = (Progress::default(), Gauge::for_sources(&sources));
        let mut input =
            Input::new(sources, self.common.reading.options()?, progress.bytes_read.clone());
        let (mut records, mut faults, mut entries) = (Vec::new(), Faults::default(), Vec::new());
        while let Some(block) = input.next_block(1024, &progress.records_read)? {
            let mut noted = Faults::default();
            noted.note_input(&block);
            faults.report(noted);
            let Block { source, records: block } = block;
            records.extend(block.into_iter().map(|record| (source.clone(), record)));
            ensure!(records.len() <= Booklet::MAX_PUZZLES, PrintError::TooMany);
            ensure!(
                !is_svg || records.len() <= 1,
                "an SVG holds one grid, and the input has more: write a PDF"
            );
        }
        let (solver, mut rest) = (running.solver(), &records[..]);
        let threads = parallel::thread_count(running.threads.unwrap_or(0));
        let take =
            |count: usize| rest.split_off(..count.min(rest.len())).filter(|it| !it.is_empty());
        let work = |block: &[(std::sync::Arc<str>, Record)]| {
            let mut faults = Faults::default();
            let entries = block.iter().filter_map(|(source, record)| {
                entry(&solver, record).map_err(|answer| faults.note(source, record, &answer)).ok()
            });
            progress.records_done.fetch_add(block.len() as u64, Ordering::Relaxed);
            (Vec::from_iter(entries), faults)
        };
        progress.during(gauge, String::new, || {
            parallel::ordered(threads, 1024, take, work, |(mut done, bad)| {
                entries.append(&mut done);
                progress.suspend(|| faults.report(bad));
                anyhow::Ok(())
            })
        })?;
        let status = faults.close(records.len() as u64);
        match &entries[..] {
            [] if status != Status::Fine => return Ok(status),
            [entry] if is_svg => {
                output.write(entry.svg(self.title.as_ref(), self.answer).as_bytes())?
            }
            _ => output.write(&self.booklet().pdf(&entries)?)?,
        }
        output.commit()?;
        Ok(status)
    }

    fn booklet(self) -> Booklet {
        let Print { title, paper, per_page, first_number, no_answers, .. } = self;
        let title = title.unwrap_or(Booklet::default().title);
        Booklet { title, paper, per_page, answers: !no_answers, first_number }
    }
}

fn entry<'a>(solver: &Solver, record: &'a Record) -> Result<Entry, Answer<'a>> {
    let puzzle = record.puzzle.as_ref().map_err(|error| Answer::Unreadable(error))?;
    Ok(Entry { symbols: record.symbols, ..Entry::new(solver, puzzle).map_err(Answer::Improper)? })
}
