//! Runs of probes of a changing puzzle, where each probe depends on the last answer.

use super::general::{GuidedSearch, small};
use super::variant::{self, Glimpse};
use super::{Engine, Solver, Stopped, Watch, classic};
use crate::grid::rules::Rules;
use crate::grid::{AsPuzzle, DigitSet, Grid, PuzzleRef, Shape};

/// Has the puzzle a solution in which this cell, by its place in reading order, lacks this value?
#[derive(Clone, Copy)]
pub(crate) struct Probe {
    pub cell: usize,
    pub value: u8,
}

pub(crate) trait Inquiry {
    /// The puzzle as it now stands.
    fn clues(&self) -> &Grid;

    #[inline]
    fn puzzle(&self) -> PuzzleRef<'_> {
        self.clues().as_puzzle()
    }

    /// The next probe, if there is one.
    fn ask(&mut self) -> Option<Probe>;

    /// Takes the answer. Above 9×9, `may_differ` is also true where the search ran out of steps.
    fn hear(&mut self, may_differ: bool);
}

/// The conflicts that the clause learner may spend on one probe. Up to 16×16 they are hardly
/// ever all needed. Beyond that, more would make a puzzle slow to check for everyone after.
fn budget(shape: Shape) -> u64 {
    match shape.size() {
        ..=9 => u64::MAX,
        10..=16 => 10_000,
        _ => 500,
    }
}

/// The same for a variant above 9×9, in the work of its search: a few milliseconds.
const LARGE_VARIANT_WORK: i64 = 300_000;

impl Solver {
    /// Answers an inquiry about clues that stand under `rules`. With a limit on the `work` of each probe,
    /// one that would take more may differ. Grids above 9×9 always have a limit.
    pub(crate) fn pursue_under(
        &self,
        rules: &Rules,
        inquiry: &mut impl Inquiry,
        solution: &Grid,
        work: Option<i64>,
        watch: &Watch,
    ) -> Result<(), Stopped> {
        let work = work.or((rules.shape().size() > 9).then_some(LARGE_VARIANT_WORK));
        let mut nearest = variant::nearest_to(solution);
        let mut search = variant::Search::idle(rules, self.isa);
        while let Some(Probe { cell, value }) = inquiry.ask() {
            let mut marks = variant::marks_of(inquiry.puzzle());
            marks[cell] &= !(1 << (value - 1));
            search.restart(&marks);
            inquiry.hear(match work {
                Some(work) => !matches!(search.glimpse(work, &mut nearest), Glimpse::Nothing),
                None => search.count_by(&mut nearest, 1, self.settings().threads(), watch)? > 0,
            });
            watch.check()?;
        }
        Ok(())
    }

    /// Answers each inquiry to its end. All are plain, and of one shape. Where there are lanes an inquiry
    /// is short, and there may be thousands, so `watch` times only the others.
    pub(crate) fn pursue(
        &self,
        inquiries: &mut [impl Inquiry],
        watch: &Watch,
    ) -> Result<(), Stopped> {
        let Some(first) = inquiries.first().map(Inquiry::puzzle) else { return Ok(()) };
        let shape = first.shape();
        if Engine::of(first).classic().is_some() {
            return classic::pursue(inquiries, &self.settings());
        }
        let mut going = Vec::from_iter(inquiries);
        while has_lanes(shape) && going.len() >= small::FEW {
            self.probe_together(&mut going)?;
        }
        for inquiry in going {
            while let Some(probe) = inquiry.ask() {
                let own = has_lanes(shape).then(|| self.watch());
                inquiry.hear(may_differ(inquiry.puzzle(), probe, own.as_ref().unwrap_or(watch))?);
                if shape.size() > 9 {
                    watch.check()?;
                }
            }
        }
        Ok(())
    }

    /// Answers the next probe of each inquiry about a small grid, and drops those that have none.
    fn probe_together(&self, going: &mut Vec<&mut impl Inquiry>) -> Result<(), Stopped> {
        let mut probes = Vec::with_capacity(going.len());
        going.retain_mut(|inquiry| inquiry.ask().inspect(|&probe| probes.push(probe)).is_some());
        let grids = Vec::from_iter(going.iter().map(|inquiry| inquiry.clues()));
        let tallies = small::search(&grids, &probes, 1, self.isa);
        for ((inquiry, tally), probe) in going.iter_mut().zip(tallies).zip(probes) {
            inquiry.hear(match tally.found(1) {
                Some(found) => found > 0,
                None => may_differ(inquiry.puzzle(), probe, &self.watch())?,
            });
        }
        self.check_cancelled()
    }
}

/// Whether plain inquiries about grids of this shape gain by being pursued together.
pub(crate) fn has_lanes(shape: Shape) -> bool {
    shape == Shape::CLASSIC || small::SIZES.contains(&shape.size())
}

/// The answer to one probe of a plain puzzle that is not classic.
fn may_differ(
    puzzle: PuzzleRef<'_>,
    Probe { cell, value }: Probe,
    watch: &Watch,
) -> Result<bool, Stopped> {
    let (mut marks, shape) = (puzzle.candidates(), puzzle.shape());
    marks.sets_mut()[cell] = DigitSet::all(shape) - DigitSet::of_value(shape, value);
    Ok(!GuidedSearch::refutes(marks.as_puzzle(), budget(shape), watch)?)
}
