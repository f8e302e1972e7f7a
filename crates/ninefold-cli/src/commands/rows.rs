//! The commands that write records as they were read, so that a table keeps its other columns.

use std::ffi::OsString;
use std::sync::atomic::Ordering;

use anyhow::{Result, bail, ensure};
use clap::Args;
use indicatif::HumanCount;
use ninefold::ask::{self, Answers, Classify, Context, Question, Reply, Rows};
use ninefold::equivalence::{Classes, Transform};
use ninefold::{Fault, Solver};

use super::job::Job;
use crate::flags::{Common, Seed};
use crate::input::{Block, Input, Source};
use crate::report::{Faults, Progress, Status, say, with_remedy};

/// The text that one record's shuffles gather before it is written.
const BUFFER: usize = 64 * 1024;

#[derive(Args)]
pub struct Dedupe {
    /// Also leave out whatever is equivalent to a puzzle of FILE
    #[arg(long, value_name = "FILE", value_hint = clap::ValueHint::FilePath)]
    against: Vec<OsString>,
    #[command(flatten)]
    common: Common,
}

#[derive(Args)]
pub struct Shuffle {
    /// The number of shuffles of each puzzle
    #[arg(short = 'n', long = "count", value_name = "N", default_value_t = 1)]
    count: u64,
    #[command(flatten)]
    seed: Seed,
    #[command(flatten)]
    common: Common,
}

/// Where the text of a record goes.
struct Sink<'a> {
    rows: Rows,
    text: Vec<u8>,
    write: &'a mut (dyn FnMut(&[u8]) -> Result<()> + Send),
}

impl Sink<'_> {
    fn flush(&mut self) -> Result<()> {
        (self.write)(&self.text).map(|()| self.text.clear())
    }
}

/// Hands each reply to `take` in order, and `None` at the end of a block. If that fails with a [`Fault`]
/// that has a verdict, it is the record's alone.
fn each<Q: Question>(
    question: &Q,
    solver: Solver,
    input: &mut Input,
    progress: &Progress,
    mut take: impl FnMut(Option<(ask::Source<'_>, &Reply<'_, Q>)>) -> Result<()> + Send,
) -> Result<Faults> {
    let mut faults = Faults::default();
    let next = |wanted| input.next_block(wanted).transpose();
    let work = |block: Result<Block>, answer: &dyn Fn(_) -> _| {
        block.map(|it| (it.source, it.originals, answer(it.records)))
    };
    ask::drive(question, &Context::new(solver), next, work, |done| {
        let (source, originals, answers): (_, Vec<_>, Answers<'_, Q>) = done?;
        let mut own = Faults::of_block(&source, answers.records());
        for (place, (reply, record)) in answers.replies().zip(answers.records()).enumerate() {
            own.note_reply(&source, record.line, &reply);
            let original = originals.get(place).and_then(Option::as_ref);
            let Err(error) = take(Some(((record, original), &reply))) else { continue };
            match error.downcast::<Fault>()? {
                fault if fault.verdict.is_some() => own.note(&source, record.line, fault),
                fault => bail!("{source}:{}: {}", record.line, with_remedy(&fault)),
            }
        }
        take(None)?;
        progress.suspend(|| faults.report(own));
        progress.records_done.store(faults.records, Ordering::Relaxed);
        Ok(())
    })?;
    Ok(faults)
}

/// Lets `put` write each record of a job.
fn rewrite<Q: Question>(
    question: &Q,
    Job { mut input, mut output, progress, gauge }: Job,
    common: &Common,
    mut put: impl FnMut(&mut Sink<'_>, ask::Source<'_>, &Reply<'_, Q>) -> Result<()> + Send,
) -> Result<Status> {
    let rows = Rows::new(common.running.asked_format()?, common.running.format(&output)?);
    let mut sink =
        Sink { rows, text: Vec::new(), write: &mut |text| progress.write(&mut output, text) };
    input.keeps_originals = true;
    let run = || {
        each(question, common.running.solver(), &mut input, &progress, |next| match next {
            Some((source, reply)) => put(&mut sink, source, reply),
            None => sink.flush(),
        })
    };
    progress.during(gauge, String::new, run)?.finish(output)
}

/// Any question, with its columns after those of the input.
pub fn extend<Q: Question>(question: Q, common: &Common) -> Result<Status> {
    rewrite(
        &question,
        Job::open(common, &[])?,
        common,
        |Sink { rows, text, .. }, (_, original), reply| {
            Ok(if reply.is_omitted() { Ok(()) } else { rows.extended(text, original, reply) }?)
        },
    )
}

impl Dedupe {
    pub fn run(self) -> Result<Status> {
        let others =
            if self.against.is_empty() { Vec::new() } else { Source::resolve(&self.against)? };
        let (job, mut seen, mut status) =
            (Job::open(&self.common, &others)?, Classes::default(), Status::Fine);
        for source in others {
            status = status.max(self.learn(source, &mut seen, &job.progress)?);
        }
        let (known, mut kept, mut repeats, mut shared) = (seen.len(), 0, 0, 0);
        let own = rewrite(
            &Classify::default(),
            job,
            &self.common,
            |Sink { rows, text, .. }, source, reply| {
                match reply.answer.map(|&class| (seen.len(), seen.number(class))) {
                    Ok((next, number)) if number == next => {
                        kept += 1;
                        return Ok(rows.copy(text, source)?);
                    }
                    Ok((_, number)) if number < known => shared += 1,
                    Ok(_) => repeats += 1,
                    Err(_) => {}
                }
                rows.skip(text, source);
                Ok(())
            },
        )?;
        let [kept, repeats, shared] = [kept, repeats, shared].map(HumanCount);
        let against = if self.against.is_empty() {
            String::new()
        } else {
            format!(", {shared} equivalent to one of --against")
        };
        say(format_args!("{kept} kept, {repeats} equivalent to an earlier one{against}"));
        Ok(status.max(own))
    }

    /// Adds the classes of one `--against`. With none there, the output would only seem to be clean.
    fn learn(&self, source: Source, seen: &mut Classes, progress: &Progress) -> Result<Status> {
        let (name, reading, mut has_any) = (source.name(), &self.common.reading, false);
        let mut input = Input::new(vec![source], reading.options()?, Default::default());
        let faults = each(
            &Classify::default(),
            self.common.running.solver(),
            &mut input,
            progress,
            |next| {
                if let Some(&class) = next.and_then(|it| it.1.answer.ok()) {
                    seen.insert(class);
                    has_any = true;
                }
                Ok(())
            },
        )?;
        let advice = if reading.column.is_some() { "; --column is for this input too" } else { "" };
        ensure!(has_any, "{name}: there is nothing here to compare with{advice}");
        Ok(faults.close())
    }
}

impl Shuffle {
    pub fn run(self) -> Result<Status> {
        let (job, seed, mut places) = (Job::open(&self.common, &[])?, self.seed.number(), 0..);
        self.seed.report(seed);
        rewrite(&ask::Shuffle::default(), job, &self.common, |sink, source, reply| {
            let place = places.next().unwrap_or_default();
            let Some(puzzle) = reply.puzzle.filter(|_| reply.answer.is_ok()) else { return Ok(()) };
            for copy in 0..self.count {
                let transform = Transform::random(puzzle.shape(), seed, place, copy);
                sink.rows.transformed(&mut sink.text, source, &transform)?;
                if sink.text.len() >= BUFFER {
                    sink.flush()?;
                }
            }
            Ok(())
        })
    }
}
