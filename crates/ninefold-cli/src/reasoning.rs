//! The work of `rate`, `hint` and `explain` on one puzzle.

use ninefold::logic::{Filter, Position, Steps};
use ninefold::{Grade, Puzzle, RateError, Rating, Solver, Step, Stopped};

use crate::progress::Progress;

/// Only steps from this rating up take long enough to be worth a word in the progress bar.
const SLOW: Rating = Rating::from_tenths(90);

/// The grade, if the puzzle passes the filter.
pub fn rate(
    solver: &Solver,
    puzzle: &Puzzle,
    filter: Option<&Filter>,
    progress: &Progress,
) -> Result<Option<Grade>, RateError> {
    let ceiling = filter.map_or(Rating::MAX, |filter| *filter.ratings().end());
    let mut steps = solver.steps(puzzle)?.up_to(ceiling);
    while observed(&mut steps, progress, |steps| steps.advance().map(|more| more.then_some(())))?
        .is_some()
    {}
    let grade = steps.grade();
    Ok((steps.cells_left() == 0 && filter.is_none_or(|it| it.admits(&grade))).then_some(grade))
}

/// Each step, with the position that it is taken in.
pub fn explain(
    solver: &Solver,
    puzzle: &Puzzle,
    progress: &Progress,
) -> Result<Vec<(Position, Step)>, RateError> {
    let mut steps = solver.steps(puzzle)?;
    let next = || {
        let position = steps.position();
        Some(
            observed(&mut steps, progress, |steps| steps.next().transpose())
                .transpose()?
                .map(|step| (position, step)),
        )
    };
    std::iter::from_fn(next).collect()
}

/// Takes a step, and tells the progress bar of a slow puzzle.
fn observed<T>(
    steps: &mut Steps,
    progress: &Progress,
    take: impl FnOnce(&mut Steps) -> Result<Option<T>, Stopped>,
) -> Result<Option<T>, RateError> {
    let step = take(steps);
    match (&step, steps.grade().rating) {
        (_, rating) if rating < SLOW => {}
        (Ok(Some(_)), rating) => progress
            .remark(format!("; one has {} cells to go, at {rating} so far", steps.cells_left())),
        _ => progress.remark(String::new()),
    }
    Ok(step?)
}
