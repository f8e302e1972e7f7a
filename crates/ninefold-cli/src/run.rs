//! One run: blocks of records in, answers out in the same order, on all cores.

use std::sync::Arc;
use std::sync::atomic::Ordering;

use anyhow::Result;
use ninefold::text::Record;
use ninefold::{SolveError, Solver, parallel};

use crate::args::{Common, Format};
use crate::format::Printer;
use crate::input::{Block, Input, Source};
use crate::output::Output;
use crate::progress::{Gauge, Progress};
use crate::report::{Faults, Status};
use crate::task::{Answer, Task};
use crate::terminal::Terminal;

/// The most records in a block: enough to keep the lanes full, and few enough that all threads
/// together hold some tens of megabytes.
fn largest_block(threads: usize) -> usize {
    (48 * 1024 / threads).clamp(1024, 16 * 1024)
}

/// The text that `solve --all` gathers before it writes.
const STREAM_BUFFER: usize = 64 * 1024;

/// A block's answers, ready to write.
struct Answered {
    source: Arc<str>,
    records: u64,
    /// Each record's text begins with the separator.
    text: Vec<u8>,
    /// The puzzles whose many solutions belong at these places in the text.
    to_enumerate: Vec<(usize, Record)>,
    faults: Faults,
}

/// `extra` is an input that the task has already read, and that the output may not replace.
pub fn run(task: Task, args: &Common, extra: &[Source]) -> Result<Status> {
    let sources = Source::resolve(&args.reading.inputs)?;
    let output = Output::open(args.running.output.as_deref(), sources.iter().chain(extra))?;
    let format = args.running.format(&output)?;
    let printer = Printer { task, format, terminal: output.is_terminal().then(Terminal::new) };

    let mut solver = args.running.solver();
    let mut threads = parallel::thread_count(args.running.threads.unwrap_or(0));
    if let Task::Count { .. } = printer.task {
        // A single count can be the whole job, so the solver shares out the work within a block.
        (solver, threads) = (solver.threads(threads), 1);
    }

    let (progress, gauge) = (Progress::default(), Gauge::for_sources(&sources));
    let mut input = Input::new(sources, args.reading.options()?, progress.bytes_read.clone());
    let mut writer = Writer {
        output,
        printer: &printer,
        solver: &solver,
        progress: &progress,
        faults: Faults::default(),
        records: 0,
        has_begun: false,
    };
    let mut failed = false;
    let take = |wanted| {
        let block = (!failed)
            .then(|| input.next_block(wanted, &progress.records_read).transpose())
            .flatten()?;
        failed = block.is_err();
        Some(block)
    };
    let work =
        |block: Result<Block>| block.map(|block| answer(&printer, &solver, &progress, block));
    progress.during(gauge, String::new, || {
        parallel::ordered(threads, largest_block(threads), take, work, |answered| {
            writer.deliver(answered?)
        })
    })?;

    if writer.records > 0 {
        writer.output.commit()?;
    }
    Ok(writer.faults.close(writer.records))
}

/// glibc hands freed memory back to the system until it has seen a larger block freed: see "dynamic
/// mmap threshold" in mallopt(3). Each block's buffers would then be paged in afresh, which takes
/// four times as long as solving easy puzzles. This frees one large block that is never touched.
pub fn keep_freed_memory() {
    drop(std::hint::black_box(Vec::<u8>::with_capacity(16 << 20)));
}

fn answer(printer: &Printer, solver: &Solver, progress: &Progress, block: Block) -> Answered {
    let (mut faults, separator) = (Faults::default(), printer.separator());
    faults.note_input(&block);
    let Block { source, records } = block;
    let (mut text, mut to_enumerate) = (Vec::with_capacity(82 * records.len()), Vec::new());
    printer.task.answer(
        solver,
        progress,
        &records,
        #[inline(always)]
        |record, answer| {
            // A record with no rating does not pass a filter.
            if let (Task::Rate { filter: Some(_) }, Some(_)) = (&printer.task, answer.fault()) {
                return faults.note(&source, record, answer);
            }
            if !separator.is_empty() {
                text.extend(separator.bytes());
            }
            if let (Task::SolveAll { .. }, Answer::Improper(SolveError::Multiple)) =
                (&printer.task, answer)
            {
                return to_enumerate.push((text.len(), record.clone()));
            }
            faults.note(&source, record, answer);
            printer.write(&mut text, solver, record, answer);
        },
    );
    Answered { source, records: records.len() as u64, text, to_enumerate, faults }
}

struct Writer<'a> {
    output: Output,
    printer: &'a Printer,
    solver: &'a Solver,
    progress: &'a Progress,
    faults: Faults,
    records: u64,
    /// Whether any record has been written.
    has_begun: bool,
}

impl Writer<'_> {
    fn deliver(&mut self, mut answered: Answered) -> Result<()> {
        let (mut pending, mut written) = (Vec::new(), 0);
        if self.records == 0 && answered.records > 0 {
            pending.extend(self.printer.header().bytes());
        }
        if !self.has_begun && !answered.text.is_empty() {
            (written, self.has_begun) = (self.printer.separator().len(), true);
        }
        for (place, record) in &answered.to_enumerate {
            pending.extend(&answered.text[written..*place]);
            written = *place;
            self.enumerate(&mut pending, &answered.source, record, &mut answered.faults)?;
        }
        self.progress.write(&mut self.output, &pending)?;
        self.progress.write(&mut self.output, &answered.text[written..])?;
        self.progress.suspend(|| self.faults.report(answered.faults));
        self.records += answered.records;
        self.progress.records_done.store(self.records, Ordering::Relaxed);
        Ok(())
    }

    /// Streams the solutions of one puzzle, which may be more than memory holds.
    fn enumerate(
        &mut self,
        pending: &mut Vec<u8>,
        source: &str,
        record: &Record,
        faults: &mut Faults,
    ) -> Result<()> {
        let (Task::SolveAll { limit }, Ok(puzzle)) = (&self.printer.task, &record.puzzle) else {
            return Ok(());
        };
        for (index, solution) in (0..*limit).zip(self.solver.solutions(puzzle)) {
            let answer = solution
                .as_ref()
                .map_or_else(|&why| Answer::Improper(why.into()), Answer::Solution);
            faults.note(source, record, &answer);
            if index > 0 && self.printer.format == Format::Grid {
                pending.push(b'\n');
            }
            self.printer.write(pending, self.solver, record, &answer);
            if pending.len() >= STREAM_BUFFER {
                self.progress.write(&mut self.output, pending)?;
                pending.clear();
            }
        }
        Ok(())
    }
}
