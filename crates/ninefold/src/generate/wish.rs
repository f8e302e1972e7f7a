//! Meeting an order for a level, or for techniques of the players' ladder.
//!
//! A puzzle that has been dug to the end is as hard as its grid and its order of digging allow. If that
//! is too hard, it gets clues back, each where the grid and its digits are thinnest.

use super::symmetry::Orbit;
use crate::grid::rules::Rules;
use crate::grid::{AsPuzzle, Grid, Puzzle, Shape};
use crate::logic::{Level, TechniqueSet, players};
use crate::random::{Random, digest};
use crate::solve::{Stopped, Watch};

/// After so many clues that would each make the puzzle too easy, a fresh one is the better bet.
const OVERSHOOTS: usize = 8;

/// Up to this level, no technique buries another.
const ORDINARY: u8 = 6;

#[derive(Debug)]
pub(super) struct Wish {
    /// A whole number.
    pub level: Option<u8>,
    pub needs: TechniqueSet,
}

/// A puzzle on its way to meeting a wish.
pub(super) struct Work<'a> {
    pub rules: Option<&'a Rules>,
    pub givens: &'a mut Grid,
    pub solution: &'a Grid,
    pub orbits: &'a [Orbit],
    /// The numbers of clues that it may end with; none if any will do.
    pub counts: &'a [usize],
}

impl Wish {
    /// Says whether the puzzle meets it, after adding any clues that help.
    pub fn meet(&self, mut work: Work<'_>, watch: &Watch) -> Result<bool, Stopped> {
        let least = players::least_level(self.needs);
        // A puzzle that is to show a technique should not bury it under far harder ones.
        let whole = self.level.unwrap_or((least.tenths() / 10).max(ORDINARY));
        let [lowest, ceiling] = [0, 9].map(|tenths| Level::from_tenths(10 * whole + tenths));
        // A classic puzzle is often easy enough as it is, and then stays minimal.
        let is_classic = work.rules.is_none() && work.solution.shape() == Shape::CLASSIC;
        let fits = match self.level {
            Some(_) => work.ease([lowest, ceiling], true, watch)?,
            None => {
                is_classic
                    || !work.counts.is_empty()
                    || work.ease([least, ceiling], false, watch)?
            }
        };
        let count = work.givens.givens().count();
        if !fits || !work.counts.is_empty() && !work.counts.contains(&count) {
            return Ok(false);
        } else if self.needs == TechniqueSet::default() {
            return Ok(true);
        }
        let puzzle = work.with(work.givens);
        players::start(puzzle.as_puzzle(), work.solution.clone()).uses(self.needs, ceiling, watch)
    }
}

impl Work<'_> {
    fn with(&self, givens: &Grid) -> Puzzle {
        self.rules.map_or_else(|| Puzzle::Clues(givens.clone()), |it| it.with_start(givens.clone()))
    }

    /// Brings it into a range of levels: to its top, or if it `is_spread`, to anywhere in it.
    fn ease(
        &mut self,
        [lowest, highest]: [Level; 2],
        is_spread: bool,
        watch: &Watch,
    ) -> Result<bool, Stopped> {
        let mut random =
            Random::new(digest(self.solution.values().iter().map(|&it| it.into())), 0, 0);
        let aim = if is_spread {
            Level::from_tenths(lowest.tenths() + random.below(10) as u8)
        } else {
            highest
        };
        let fewest = self.counts.get(random.below(self.counts.len())).copied().unwrap_or(0);
        let most = self.counts.last().copied().unwrap_or(self.solution.values().len() - 1);
        let mut left = Vec::from_iter(
            self.orbits.iter().filter(|it| self.givens.values()[usize::from(it[0])] == 0),
        );
        random.shuffle(&mut left);
        let measure = |work: &Self, givens: &Grid| {
            players::start(work.with(givens).as_puzzle(), work.solution.clone())
                .level(highest, watch)
        };
        let (mut now, mut overshoots) = (measure(self, self.givens)?, 0);
        let mut wants_more =
            now.is_none_or(|now| now >= lowest && self.givens.givens().count() < fewest);
        while wants_more && overshoots < OVERSHOOTS {
            let Some(place) = (0..left.len()).min_by_key(|&place| self.crowding(left[place]))
            else {
                break;
            };
            let mut eased = self.givens.clone();
            for &cell in left.remove(place) {
                eased.values_mut()[usize::from(cell)] = self.solution.values()[usize::from(cell)];
            }
            let (count, found) = (eased.givens().count(), measure(self, &eased)?);
            if count > most || found.is_some_and(|found| found < lowest) {
                overshoots += 1;
            } else {
                (*self.givens, now) = (eased, found);
                wants_more =
                    count < fewest || now.is_none_or(|now| now > aim && self.counts.is_empty());
            }
            watch.check()?;
        }
        Ok(now.is_some_and(|now| now >= lowest))
    }

    /// The clues that share a row, a column, a box or a digit with an orbit's first cell.
    fn crowding(&self, orbit: &Orbit) -> usize {
        let (shape, index) = (self.solution.shape(), usize::from(orbit[0]));
        let (own, value) = (shape.cell_at(index), self.solution.values()[index]);
        let shared = self.givens.givens().map(|(cell, digit)| {
            let is_boxed = shape.box_of(cell) == shape.box_of(own);
            [cell.row == own.row, cell.col == own.col, is_boxed, is_boxed, digit.get() == value]
        });
        shared.flatten().filter(|&it| it).count()
    }
}
