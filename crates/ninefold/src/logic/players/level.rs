//! How hard a puzzle is for a person.
//!
//! The puzzle is played in *waves*: each takes every step of the easiest kind that there is, all at
//! once, so that no order of cells or digits comes into it. A wave costs one look at each empty cell,
//! or several where its steps are hard to see. The fewer steps a wave has, the more waves there are.
//!
//! Two players are followed: one sees hidden singles in any house, and the other looks at the lines only
//! when the boxes show nothing. The geometric mean of their efforts predicts solving times better than
//! either. The hardest technique sets a range of levels, and the effort a place within it.

use std::fmt;

use super::board::{Board, GO_ON, count, first};
use super::ladder::FORCING_LEVEL;
use crate::solve::{Stopped, Watch};

/// How hard a puzzle is for a person, from 1.0 to 10.9. It displays with one decimal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Level(u8);

impl Level {
    /// A child's first puzzle.
    pub const MIN: Level = Level(10);
    /// The hardest of those that need forcing chains.
    pub const MAX: Level = Level(109);

    /// The level that is so many tenths, or the nearest that there is.
    pub fn from_tenths(tenths: u8) -> Level {
        Level(tenths).clamp(Level::MIN, Level::MAX)
    }

    /// The level in tenths.
    pub const fn tenths(self) -> u8 {
        self.0
    }
}

impl From<Level> for f64 {
    fn from(level: Level) -> f64 {
        f64::from(level.0) / 10.0
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{}", self.0 / 10, self.0 % 10)
    }
}

/// What a wave costs each of the two players, for each empty cell. These are fitted to players' times.
const COSTS_OF_NAKED: [f64; 2] = [3.3, 10.0];
const COST_OF_LINES: f64 = 3.0;
const COST_OF_MARKS: f64 = 9.0;

impl<const W: usize> Board<W> {
    /// The easiest singles for a player who does or does not look at boxes first, with their cost.
    fn easiest_singles(&self, is_boxed: bool, found: &mut Vec<(usize, usize)>) -> f64 {
        let lines = 2 * self.map.size;
        found.extend((lines..self.map.houses.len()).flat_map(|house| self.lonely(house)));
        if is_boxed {
            let last_cells = (0..lines).filter_map(|line| (self.cells_of(line) & self.open).only());
            found.extend(last_cells.map(|cell| (cell, first(self.marks[cell]))));
            if !found.is_empty() {
                return 1.0;
            }
        }
        found.extend((0..lines).flat_map(|house| self.lonely(house)));
        if !found.is_empty() {
            return if is_boxed { COST_OF_LINES } else { 1.0 };
        }
        found.extend(self.with_count(1).iter().map(|cell| (cell, first(self.marks[cell]))));
        COSTS_OF_NAKED[usize::from(is_boxed)]
    }

    /// Takes singles as far as they go, and returns the effort.
    fn play_singles(&mut self, is_boxed: bool) -> f64 {
        let (mut effort, mut singles) = (0.0, Vec::new());
        loop {
            let (empty, cost) = (self.open.len(), self.easiest_singles(is_boxed, &mut singles));
            singles.drain(..).for_each(|(cell, digit)| self.place(cell, digit));
            let placed = (empty - self.open.len()) as f64;
            if placed == 0.0 {
                return effort;
            }
            // Going box by box, a lone single turns up halfway on average.
            effort += cost * empty as f64 * if is_boxed { placed / (placed + 1.0) } else { 1.0 };
        }
    }

    /// Takes every step of the first rung that has any, and returns that rung's level.
    fn play_marks(&mut self, ceiling: Level) -> Option<u8> {
        let mut eliminations = Vec::new();
        let rung = self.climb(ceiling, false, &mut |mut step| {
            eliminations.append(&mut step.eliminations);
            GO_ON
        })?;
        self.apply(&[], &eliminations);
        Some(rung.level)
    }

    pub fn level(mut self, ceiling: Level, watch: &Watch) -> Result<Option<Level>, Stopped> {
        let (cells, mut efforts, mut floor) = (self.marks.len() as f64, [1.0; 2], Level::MIN.0);
        loop {
            efforts[0] += self.bare().play_singles(false);
            efforts[1] += self.play_singles(true);
            if self.open.is_empty() {
                break;
            }
            watch.check()?;
            let Some(level) = self.play_marks(ceiling) else {
                // What is left to do then shows only in the share of the candidates that is left.
                let left = self.marks.iter().map(|&it| count(it)).sum::<usize>() as f64 / cells;
                let share = (left / self.map.size as f64 - 0.12) / 0.22;
                return Ok(
                    Some(between([FORCING_LEVEL, Level::MAX.0], share)).filter(|&it| it <= ceiling)
                );
            };
            // A cage of a few cells is read as quickly as a box.
            let cost = if level < 30 {
                1.0
            } else if level < 50 {
                COST_OF_LINES
            } else {
                COST_OF_MARKS
            };
            efforts = efforts.map(|effort| effort + cost * self.open.len() as f64);
            floor = floor.max(level);
        }
        // A larger grid is longer, but no harder for that.
        let effort = ((efforts[0] * efforts[1]).sqrt() * (81.0 / cells).min(1.0)).ln();
        let top = if floor < 50 { 59 } else { floor.max(60) / 10 * 10 + 9 };
        let by_effort = between([Level::MIN.0, 59], (effort - 4.1) / 2.9);
        let by_technique = match floor {
            ..50 => Level(floor),
            50..70 => between([floor, top], (effort - 6.0) / 2.2),
            // A puzzle that needs a harder technique has mostly been through the easier ones.
            _ => between([floor, top], (effort - 4.6 - 0.3 * f64::from(floor / 10)) / 2.2),
        };
        Ok(Some(by_effort.max(by_technique)).filter(|&level| level <= ceiling))
    }
}

/// The level that lies some share of the way between two.
fn between([low, high]: [u8; 2], share: f64) -> Level {
    Level(low + (f64::from(high - low) * share.clamp(0.0, 1.0)).round() as u8)
}
