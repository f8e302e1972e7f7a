//! Giving a puzzle clues back: to bring it down into a range of ratings, or up to a number of clues.

use super::symmetry::Orbit;
use crate::grid::Grid;
use crate::logic::{Filter, Judgement, Steps};
use crate::solve::Stopped;

/// After so many clues that would each make the puzzle too easy, a fresh one is the better bet.
const OVERSHOOTS: usize = 10;

/// Says whether the puzzle passes the filter, after adding up to `spare` clues if it was too hard.
/// They come from `orbits`, in order, and go only where the steps within the range get stuck.
pub fn fit(
    puzzle: &mut Grid,
    filter: &Filter,
    orbits: &[&Orbit],
    mut spare: usize,
    start: impl Fn(&Grid) -> Steps,
) -> Result<bool, Stopped> {
    // `base` is where the steps below the range get stuck. A trial need not go over those again.
    let judge = |base: &mut Steps| {
        base.take_below(filter)?;
        let mut steps = base.clone();
        Ok((steps.judge(filter)?, steps.open()))
    };
    let mut base = start(puzzle);
    let mut stuck = match judge(&mut base)? {
        (Judgement::TooEasy, _) => return Ok(false),
        (Judgement::Passes, _) => return Ok(true),
        (Judgement::TooHard, open) => open,
    };
    let mut overshoots = 0;
    for orbit in orbits {
        let cells = orbit.iter().map(|&cell| usize::from(cell));
        if orbit.len() > spare || !cells.clone().any(|cell| stuck.has(cell)) {
            continue;
        }
        let (mut eased, mut trial) = (puzzle.clone(), base.clone());
        cells.for_each(|cell| eased.values_mut()[cell] = trial.reveal(cell));
        match judge(&mut trial)? {
            (Judgement::TooHard, open) => {
                (*puzzle, base, stuck, spare) = (eased, trial, open, spare - orbit.len())
            }
            // From the start, the new clue may lead the steps another way.
            (Judgement::Passes, _) if start(&eased).judge(filter)? == Judgement::Passes => {
                *puzzle = eased;
                return Ok(true);
            }
            _ => overshoots += 1,
        }
        if overshoots == OVERSHOOTS {
            break;
        }
    }
    Ok(false)
}

/// Adds the clues of `orbits`, in order, wherever the puzzle still passes the filter with them and has
/// no more than `aim`. Returns the number that it then has.
pub fn pad(
    puzzle: &mut Grid,
    solution: &Grid,
    filter: &Filter,
    orbits: &[&Orbit],
    aim: usize,
    start: impl Fn(&Grid) -> Steps,
) -> Result<usize, Stopped> {
    let mut clues = puzzle.givens().count();
    for orbit in orbits {
        if clues + orbit.len() <= aim && puzzle.values()[usize::from(orbit[0])] == 0 {
            let mut padded = puzzle.clone();
            for cell in orbit.iter().map(|&cell| usize::from(cell)) {
                padded.values_mut()[cell] = solution.values()[cell];
            }
            if start(&padded).judge(filter)? == Judgement::Passes {
                (*puzzle, clues) = (padded, clues + orbit.len());
            }
        }
    }
    Ok(clues)
}
