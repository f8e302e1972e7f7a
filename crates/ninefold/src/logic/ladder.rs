//! A ladder: techniques in the order in which they are tried, and what each rates.
//!
//! A [`Technique`] is only a name, and a finder only finds. Which finders run, which comes first and
//! how hard their steps count is the choice of a ladder, so another ladder is another value of this
//! type, in a file of its own. [`explainer`](super::explainer) has the only one so far.

use std::ops::RangeInclusive;

use super::board::Board;
use super::chains::Chaining;
use super::miss::Misses;
use super::sets::CellSet;
use super::{Finding, Rating, Technique};
use crate::solve::{Stopped, Watch};

/// A way to look for a step.
pub(super) enum Finder {
    Pattern(fn(&Board) -> Option<Finding>),
    /// These look only near the cells that have changed since they last found nothing.
    Near(fn(&Board, CellSet) -> Option<Finding>),
    /// These can take long, so they run against the clock.
    Chains(Chaining),
}

pub(crate) struct Stages {
    /// Each stage with its lowest rating, in tenths, which never falls from one to the next. The first
    /// stage that has a step wins, even where a later one has a step with a lower rating.
    pub(super) stages: &'static [(u8, Finder)],
    pub(super) ratings: Ratings,
    /// Whether its first stages are the full house and the hidden single. Only then may a caller who
    /// wants just the grade take a run of those at once.
    pub(super) opens_with_hidden_singles: bool,
}

/// For each technique, the lowest and the highest rating of its steps.
pub(super) struct Ratings([(Rating, Rating); Technique::ALL.len()]);

impl Ratings {
    /// Takes tenths. A technique that is not listed gets an empty range.
    pub const fn new(list: &[(Technique, u8, u8)]) -> Ratings {
        let (mut ratings, mut place) = ([(Rating::MAX, Rating::MIN); Technique::ALL.len()], 0);
        while place < list.len() {
            let (technique, lowest, highest) = list[place];
            ratings[technique as usize] =
                (Rating::from_tenths(lowest), Rating::from_tenths(highest));
            place += 1;
        }
        Ratings(ratings)
    }
}

impl Stages {
    /// The lowest and the highest rating that a step of this technique can have.
    pub const fn ratings(&self, technique: Technique) -> RangeInclusive<Rating> {
        let (lowest, highest) = self.ratings.0[technique as usize];
        lowest..=highest
    }

    /// The step that it takes, trying the stages whose lowest rating is above `tried` and up to
    /// `ceiling`.
    pub(super) fn next_step(
        &self,
        board: &Board,
        tried: Rating,
        ceiling: Rating,
        misses: &mut Misses,
        watch: &mut Watch,
    ) -> Result<Option<Finding>, Stopped> {
        let untried = self.stages.iter().enumerate().skip_while(|(_, it)| it.0 <= tried.tenths());
        for (stage, (_, finder)) in untried.take_while(|(_, it)| it.0 <= ceiling.tenths()) {
            let mut step = match finder {
                Finder::Pattern(find) => find(board),
                Finder::Near(find) => {
                    let miss = misses.of(stage);
                    let step = find(board, miss.lost(board).cells());
                    if step.is_none() {
                        miss.note(board);
                    }
                    step
                }
                Finder::Chains(search) => watch.during(|watch| {
                    watch.check().and_then(|()| search.best(board, misses.of(stage), watch))
                })?,
            };
            if let Some(found) = &mut step {
                // Ladders share finders, so a finder's rating stands only within this one's range.
                found.confine(self.ratings(found.technique()));
                return Ok(step);
            }
        }
        Ok(None)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::{AsPuzzle, Grid};
    use crate::logic::patterns::singles;
    use crate::logic::{Steps, explainer, rate};
    use crate::solve::{Solver, solve};

    static NAKED_FIRST: Stages = Stages {
        stages: &[(5, Finder::Pattern(singles::naked)), (30, Finder::Pattern(singles::hidden))],
        ratings: Ratings::new(&[(Technique::NakedSingle, 5, 5), (Technique::HiddenSingle, 30, 30)]),
        opens_with_hidden_singles: false,
    };

    #[test]
    fn a_second_ladder_has_its_own_order_and_ratings() {
        let puzzle: Grid =
            "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79"
                .parse()
                .unwrap();
        let (classic, solver) = (explainer::admit(puzzle.as_puzzle()).unwrap(), Solver::new());
        let solution = solve(&puzzle).unwrap();
        let mut steps =
            Steps::new(&NAKED_FIRST, classic, &puzzle, solution, solver.isa, solver.watch());
        let grade = steps.finish().unwrap();
        assert_eq!(format!("{grade} {}", grade.techniques), "0.5/0.5/0.5 naked-single");
        assert_eq!(rate(&puzzle).unwrap().hardest, Some(Technique::HiddenSingle));
        assert!(NAKED_FIRST.ratings(Technique::XWing).is_empty());
    }
}
