//! The ways in which a hunt comes by puzzles: from nothing, or from a lead.

use super::Pattern;
use super::neighbours::{choices, filled_cells, without};
use super::stubs::{Stub, candidates, with};
use crate::generate::{Generator, Order};
use crate::grid::{Grid, Shape};
use crate::random::Random;
use crate::solve::{Count, Solver, Stopped, Watch};

/// Solutions are counted no further when a pattern is filled in.
const MOST_COUNTED: u64 = 20_000;

/// The grids that a filling starts from, and the most clues that it changes.
const FILLINGS: u64 = 64;
const MOST_CHANGES: usize = 40;

/// Which neighbours of a lead are looked at.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize, serde::Deserialize,
)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Move {
    /// One clue out, and two in.
    Grow,
    /// Two clues get other digits.
    RenameTwo,
    /// One clue gets another digit.
    Rename,
    /// One clue out, and one in.
    Swap,
}

/// The puzzle with each other digit that fits the cell of one of its clues.
fn renamed(puzzle: &Grid, cell: usize) -> impl Iterator<Item = Grid> + use<> {
    let (rest, own) = (without(puzzle, &[cell]), puzzle.values()[cell]);
    let marks = candidates(&rest)[cell];
    (1..=9)
        .filter(move |&value| value != own && marks >> value & 1 != 0)
        .map(move |value| with(&rest, cell, value))
}

impl Move {
    /// Adds the stubs whose proper puzzles are those neighbours.
    pub fn add_stubs(self, puzzle: &Grid, stubs: &mut Vec<Stub>) {
        let cells = filled_cells(puzzle);
        // The last clue, in the cell of one of the puzzle's but with another digit.
        let in_place = |clues: Grid, cell: usize| {
            let mut stub = Stub::new(clues, cell..cell + 1);
            stub.skip_one(cell, puzzle.values()[cell]);
            stub
        };
        match self {
            Move::Swap => {
                stubs.extend(cells.iter().map(|&cell| Stub::new(without(puzzle, &[cell]), 0..81)))
            }
            Move::Rename => {
                stubs.extend(cells.iter().map(|&cell| in_place(without(puzzle, &[cell]), cell)))
            }
            Move::RenameTwo => {
                for pair in choices(cells, 2) {
                    let firsts = renamed(&without(puzzle, &pair[1..]), pair[0]);
                    stubs.extend(firsts.map(|clues| in_place(clues, pair[1])));
                }
            }
            Move::Grow => {
                for rest in cells.iter().map(|&cell| without(puzzle, &[cell])) {
                    for (cell, marks) in candidates(&rest).into_iter().enumerate() {
                        let values = (1..=9).filter(|value| marks >> value & 1 != 0);
                        stubs.extend(
                            values.map(|value| Stub::new(with(&rest, cell, value), cell + 1..81)),
                        );
                    }
                }
            }
        }
    }
}

impl Solver {
    /// Some ordinary minimal puzzles, by their numbers for a seed.
    pub(super) fn fresh(
        &self,
        seed: u64,
        numbers: std::ops::Range<u64>,
    ) -> Result<Vec<Grid>, Stopped> {
        let generator =
            Generator::new(&Order::default(), seed).expect("any minimal puzzle will do");
        let made = generator.with_solver(self.clone()).many(numbers).map_err(|it| it.why)?;
        Ok(made.into_iter().map(|it| it.puzzle).collect())
    }

    /// Tries for proper puzzles on a pattern: fills it from a full grid, and then changes one clue after
    /// another so as to leave the fewest solutions.
    pub(super) fn fill(
        &self,
        pattern: Pattern,
        mut random: Random,
        watch: &Watch,
    ) -> Result<Vec<Grid>, Stopped> {
        let blanks = Vec::from_iter((0..81).filter(|&cell| !pattern.has(cell)));
        let fillings = (0..FILLINGS)
            .map(|_| without(&crate::generate::full_grid(Shape::CLASSIC, &mut random), &blanks));
        let mut tried = Vec::from_iter(fillings);
        let (mut best, mut fewest) = (tried[0].clone(), MOST_COUNTED);
        for _ in 0..MOST_CHANGES {
            watch.check()?;
            random.shuffle(&mut tried);
            let counts =
                self.count_many(&tried, fewest.max(2)).into_iter().map(|it| it.map(Count::get));
            let counts = counts.collect::<Result<Vec<_>, _>>()?;
            let Some((grid, count)) =
                tried.into_iter().zip(counts).filter(|it| it.1 > 0).min_by_key(|it| it.1)
            else {
                break;
            };
            if count == 1 {
                return Ok(vec![grid]);
            } else if count >= fewest && fewest < MOST_COUNTED {
                break;
            }
            (best, fewest) = (grid, count);
            tried = filled_cells(&best).into_iter().flat_map(|cell| renamed(&best, cell)).collect();
        }
        let mut stubs = Vec::new();
        Move::RenameTwo.add_stubs(&best, &mut stubs);
        self.complete(&mut stubs, watch)?;
        Ok(stubs.into_iter().flat_map(|stub| stub.found).collect())
    }
}
