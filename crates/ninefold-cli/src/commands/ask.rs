//! Any question, as a command: blocks of records in, replies out in the same order.

use std::sync::Arc;
use std::sync::atomic::Ordering;

use anyhow::Result;
use ninefold::ask::{self, Answers, Context, Format, Reply};
use ninefold::text::Record;

use super::job::Job;
use crate::flags::Common;
use crate::input::{Block, Source};
use crate::output::Output;
use crate::report::{Faults, Progress, Status};
use crate::terminal::{Drawn, Terminal};

/// The text that a streamed answer gathers before it writes.
const STREAM_BUFFER: usize = 64 * 1024;

pub fn run<Q: Drawn>(question: Q, args: &Common, extra: &[Source]) -> Result<Status> {
    let Job { mut input, mut output, progress, gauge } = Job::open(args, extra)?;
    let (format, terminal) = (args.running.format(&output)?, Terminal::for_output(&output));
    let question = &question.for_format(format);
    let (solver, remark) = (args.running.solver(), |text: &str| progress.remark(text));
    let mut context = Context::new(solver.on_progress(progress.search_listener()));
    context.observer = Some(&remark);
    let printer = Printer { question, context: &context, format, terminal };
    let mut writer = Writer {
        output: &mut output,
        printer: &printer,
        progress: &progress,
        faults: Faults::default(),
        has_begun: false,
    };
    let take = |wanted| input.next_block(wanted).transpose();
    let work = |block: Result<Block>, answer: &dyn Fn(_) -> _| {
        block.map(|Block { source, records, .. }| printer.block(source, &answer(records)))
    };
    let run = || ask::drive(question, &context, take, work, |printed| writer.deliver(printed?));
    progress.during(gauge, String::new, run)?;
    writer.faults.finish(output)
}

/// How a run writes its replies.
struct Printer<'a, Q> {
    question: &'a Q,
    context: &'a Context<'a>,
    format: Format,
    terminal: Terminal,
}

/// A block's replies, ready to write.
struct Printed {
    source: Arc<str>,
    /// If the replies are spaced, each begins with its blank line.
    text: Vec<u8>,
    /// The puzzles whose streamed answers belong at these places in the text.
    streamed: Vec<(usize, Record)>,
    faults: Faults,
}

impl<Q: Drawn> Printer<'_, Q> {
    fn block(&self, source: Arc<str>, answers: &Answers<'_, Q>) -> Printed {
        let (records, is_spaced) = (answers.records(), self.question.is_spaced(self.format));
        let (mut text, mut streamed) = (Vec::with_capacity(82 * records.len()), Vec::new());
        let mut faults = Faults::of_block(&source, records);
        for (reply, record) in answers.replies().zip(records) {
            let is_streamed = self.question.streams(&reply);
            if !is_streamed {
                faults.note_reply(&source, record.line, &reply);
            }
            if reply.is_omitted() {
                continue;
            } else if is_spaced {
                text.push(b'\n');
            }
            match is_streamed {
                true => streamed.push((text.len(), record.clone())),
                false => self.write(&mut text, &reply),
            }
        }
        Printed { source, text, streamed, faults }
    }

    #[inline(always)]
    fn write(&self, out: &mut Vec<u8>, reply: &Reply<'_, Q>) {
        if self.format != Format::Grid || !self.terminal.draw(out, self.context, reply) {
            reply.write(out, self.format);
        }
    }
}

struct Writer<'a, Q> {
    output: &'a mut Output,
    printer: &'a Printer<'a, Q>,
    progress: &'a Progress,
    faults: Faults,
    /// Whether any reply has been written.
    has_begun: bool,
}

impl<Q: Drawn> Writer<'_, Q> {
    fn deliver(&mut self, Printed { source, text, streamed, mut faults }: Printed) -> Result<()> {
        let Printer { question, context, format, .. } = *self.printer;
        let (mut pending, mut written) = (Vec::new(), 0);
        if self.faults.records == 0 && faults.records > 0 {
            pending.extend(question.header(format).bytes());
        }
        if !self.has_begun && !text.is_empty() {
            self.has_begun = true;
            if question.is_spaced(format) {
                // No blank line comes before the first reply.
                written = "\n".len();
            }
        }
        for (place, record) in &streamed {
            pending.extend(&text[written..*place]);
            written = *place;
            let mut is_first = true;
            question.stream(context, record, |reply| {
                faults.note_reply(&source, record.line, &reply);
                if !is_first && format == Format::Grid {
                    pending.push(b'\n');
                }
                is_first = false;
                self.printer.write(&mut pending, &reply);
                if pending.len() >= STREAM_BUFFER {
                    self.progress.write(self.output, &pending)?;
                    pending.clear();
                }
                anyhow::Ok(())
            })?;
        }
        self.progress.write(self.output, &pending)?;
        self.progress.write(self.output, &text[written..])?;
        self.progress.suspend(|| self.faults.report(faults));
        self.progress.remark("");
        self.progress.records_done.store(self.faults.records, Ordering::Relaxed);
        Ok(())
    }
}
