//! From records to what is printed of them.

use rustc_hash::FxHashMap;

use super::{Context, Outcome, Question, Report, drive};
use crate::equivalence::Class;
use crate::fault::Fault;
use crate::grid::PuzzleRef;
use crate::print::{Booklet, Entry, PrintError, Title};
use crate::solve::SolveError;
use crate::text::Record;

/// The puzzle with its solution and its band.
struct Print;

impl Report for Print {
    type Answer = Entry;
}

impl Question for Print {
    type Error = SolveError;

    fn ask(&self, context: &Context<'_>, puzzle: PuzzleRef<'_>) -> Outcome<Self> {
        context.solver.check_cancelled()?;
        Entry::new(&context.solver, &puzzle)
    }
}

/// The entries of a booklet. `see` is told of each record in order, by its place and with its fault if
/// it is not a proper puzzle. Such a record is left out, unless `see` makes it the end.
pub fn entries(
    context: &Context<'_>,
    records: Vec<Record>,
    mut see: impl FnMut(usize, Option<Fault>) -> Result<(), Fault> + Send,
) -> Result<Vec<Entry>, Fault> {
    if records.len() > Booklet::MAX_PUZZLES {
        return Err(Fault::usage(PrintError::TooMany));
    }
    let (mut records, mut entries, mut places) = (records.into_iter(), Vec::new(), 0..);
    let take =
        |count| Some(Vec::from_iter(records.by_ref().take(count))).filter(|it| !it.is_empty());
    drive(
        &Print,
        context,
        take,
        |block, answer| answer(block),
        |answers| {
            for (reply, place) in answers.replies().zip(&mut places) {
                see(place, reply.fault())?;
                entries.extend(
                    reply.answer.ok().map(|it| Entry { symbols: reply.symbols, ..it.clone() }),
                );
            }
            Ok::<(), Fault>(())
        },
    )?;
    Ok(entries)
}

/// A sentence for each puzzle of a booklet that is equivalent to an earlier one. Variants and grids above
/// 9×9 count only if they are the same.
pub fn repeats(layout: &Booklet, entries: &[Entry]) -> Vec<String> {
    let mut firsts = FxHashMap::default();
    let repeat = |(entry, number): (&Entry, u64)| {
        let first = *firsts
            .entry(Class::of(&entry.puzzle).map_err(|_| entry.puzzle.to_string()))
            .or_insert(number);
        (first != number)
            .then(|| format!("puzzle {number} of the booklet is equivalent to puzzle {first}"))
    };
    entries.iter().zip(layout.first_number.into()..).filter_map(repeat).collect()
}

/// A booklet of records that must all be proper puzzles, and its [`repeats`]. A fault names its place, as
/// `puzzles[0]`.
pub fn booklet(
    context: &Context<'_>,
    layout: &Booklet,
    records: Vec<Record>,
) -> Result<(Vec<u8>, Vec<String>), Fault> {
    let refuse = |place, fault: Option<Fault>| {
        fault.map_or(Ok(()), |it| Err(it.at(format_args!("puzzles[{place}]"))))
    };
    let entries = entries(context, records, refuse)?;
    Ok((layout.pdf(&entries).map_err(Fault::usage)?, repeats(layout, &entries)))
}

/// A picture of any grid, or of the `answer` of a proper puzzle.
pub fn svg(
    context: &Context<'_>,
    record: &Record,
    title: Option<&Title>,
    answer: bool,
) -> Result<String, Fault> {
    let entry = match answer {
        true => super::answer(&Print, context, record)?,
        false => {
            Entry::unsolved(record.puzzle.as_ref().map_err(|error| Fault::from((**error).clone()))?)
        }
    };
    Ok(Entry { symbols: record.symbols, ..entry }.svg(title, answer))
}
