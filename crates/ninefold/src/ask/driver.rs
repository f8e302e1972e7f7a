//! Putting a question to many records: bad ones keep their places, and threads keep the order.

use std::time::Duration;

use super::{Asker, Outcome, Question, Reply, json};
use crate::fault::{Fault, Refusal};
use crate::grid::{AsPuzzle, Puzzle};
use crate::parallel;
use crate::solve::Solver;
use crate::text::Record;

/// What a question is asked with.
#[derive(Clone, Default)]
#[non_exhaustive]
pub struct Context<'a> {
    /// The threads, the timeout and the cancel switch.
    pub solver: Solver,
    /// Is told how a slow puzzle is going, and then nothing once it is done.
    pub observer: Option<&'a (dyn Fn(&str) + Sync)>,
}

impl Context<'_> {
    /// A context with no observer.
    #[inline]
    pub fn new(solver: Solver) -> Self {
        Context { solver, observer: None }
    }

    /// The same with a timeout as other languages give it: in seconds, with none or infinity for no limit.
    #[inline]
    pub fn timed(solver: Solver, seconds: Option<f64>) -> Result<Self, Fault> {
        match seconds.filter(|&seconds| seconds != f64::INFINITY).map(Duration::try_from_secs_f64) {
            None => Ok(Context::new(solver)),
            Some(Ok(timeout)) if !timeout.is_zero() => Ok(Context::new(solver.timeout(timeout))),
            Some(_) => Err(Fault::usage("the timeout must be a number of seconds above 0")),
        }
    }

    /// The number of threads that [`drive`] may use.
    pub fn threads(&self) -> usize {
        self.solver.thread_count()
    }

    fn on_one_thread(&self) -> Self {
        Context { solver: self.solver.on_one_thread(), ..*self }
    }
}

/// Some records, and the answers for those that are puzzles.
pub struct Answers<'q, Q: Question> {
    question: &'q Q,
    records: Vec<Record>,
    outcomes: Vec<Outcome<Q>>,
}

impl<'q, Q: Question> Answers<'q, Q> {
    /// Answers the records as one batch.
    pub fn new(question: &'q Q, context: &Context<'_>, records: Vec<Record>) -> Self {
        let mut puzzles = Vec::with_capacity(records.len());
        puzzles.extend(records.iter().filter_map(|it| Some(it.puzzle.as_ref().ok()?.as_puzzle())));
        Answers { question, outcomes: question.ask_many(context, &puzzles), records }
    }

    /// The records.
    pub fn records(&self) -> &[Record] {
        &self.records
    }

    /// A reply for each record, in order.
    #[inline]
    pub fn replies(&self) -> impl ExactSizeIterator<Item = Reply<'_, Q>> {
        let mut outcomes = self.outcomes.iter();
        self.records.iter().map(
            #[inline(always)]
            move |record| reply(self.question, record, || outcomes.next()),
        )
    }
}

/// Puts a question to a stream, on the context's threads and in constant memory.
///
/// `take(n)` returns the next block, of about `n` records, or `None` at the end. `work` runs on any
/// thread: it gets the block and a function that answers records, so that reading the one and writing
/// out the other are shared too. `deliver` gets its results in order, and ends the run with an error.
pub fn drive<'q, Q: Question, Block, Done: Send, Error: Send>(
    question: &'q Q,
    context: &Context<'_>,
    take: impl FnMut(usize) -> Option<Block> + Send,
    work: impl Fn(Block, &dyn Fn(Vec<Record>) -> Answers<'q, Q>) -> Done + Sync,
    deliver: impl FnMut(Done) -> Result<(), Error> + Send,
) -> Result<(), Error> {
    // Blocks stay this small only at the start, and where puzzles are slow.
    const FEW: usize = 16;
    let (threads, alone) = (context.threads(), context.on_one_thread());
    let answer = |records: Vec<Record>| {
        let is_variant = |record: &Record| matches!(record.puzzle, Ok(Puzzle::Variant(_)));
        let may_be_long = records.len() <= FEW && (Q::IS_LONG || records.iter().any(is_variant));
        Answers::new(question, if may_be_long { context } else { &alone }, records)
    };
    // Enough to keep the lanes full, and few enough to stay in the CPU's cache from reading to writing.
    let largest = (48 * 1024 / threads).clamp(1024, 4096);
    parallel::ordered(threads, largest, take, |block| work(block, &answer), deliver)
}

/// Puts a question to one record, and hands the reply to `tell`.
#[inline]
pub fn one<Q: Question, T>(
    question: &Q,
    context: &Context<'_>,
    record: &Record,
    tell: impl FnOnce(Reply<'_, Q>) -> T,
) -> T {
    let outcome =
        record.puzzle.as_ref().ok().map(|puzzle| question.ask(context, puzzle.as_puzzle()));
    tell(reply(question, record, || outcome.as_ref()))
}

/// Puts any question to one record, for the fields of its answer as JSON.
pub struct One<'a>(pub &'a Context<'a>, pub &'a Record);

impl Asker for One<'_> {
    type Output = Result<String, Fault>;

    fn ask<Q: Question>(self, question: Q) -> Self::Output {
        one(&question, self.0, self.1, |reply| reply.result().map(|_| json(&reply.fields())))
    }
}

/// The answer for one record, to keep, or the fault that stands in its place.
#[inline]
pub fn answer<Q: Question>(
    question: &Q,
    context: &Context<'_>,
    record: &Record,
) -> Result<Q::Answer, Fault> {
    match record.puzzle.as_ref().ok().map(|puzzle| question.ask(context, puzzle.as_puzzle())) {
        Some(Ok(answer)) => Ok(answer),
        outcome => {
            let fault = reply(question, record, || outcome.as_ref()).fault();
            Err(fault.expect("a record with no answer has a fault"))
        }
    }
}

/// The reply for a record. Only one that is a puzzle has an `outcome`.
#[inline(always)]
fn reply<'a, Q: Question>(
    question: &'a Q,
    record: &'a Record,
    outcome: impl FnOnce() -> Option<&'a Outcome<Q>>,
) -> Reply<'a, Q> {
    let answer: Result<_, &dyn Refusal> = match &record.puzzle {
        Ok(_) => match outcome().expect("there is an outcome for each puzzle") {
            Ok(answer) => Ok(answer),
            Err(error) => Err(error),
        },
        Err(error) => Err(&**error),
    };
    let puzzle = record.puzzle.as_ref().ok().map(AsPuzzle::as_puzzle);
    Reply { report: question, puzzle, symbols: record.symbols, answer }
}
