//! One way to disguise a grid.

use std::array::from_fn;

use super::EquivalenceError;
use crate::grid::{AsPuzzle, Candidates, Digit, Grid, Puzzle, PuzzleRef, Shape};
use crate::random::Random;

/// A change of digits, rows and columns that keeps the rules.
///
/// The grid is first transposed, if that is asked for. The cell in row `r` and column `c` of the result
/// is then the one in row `rows()[r]` and column `columns()[c]`, and its digit `d` becomes `digits()[d]`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Transform {
    shape: Shape,
    is_transposed: bool,
    rows: [u8; Shape::MAX_SIZE],
    columns: [u8; Shape::MAX_SIZE],
    /// Longer than it need be, so that no digit is out of its range.
    digits: [u8; 32],
}

/// An order of lines that keeps each run of `width` together.
fn lines(size: usize, width: usize, random: &mut Random) -> [u8; Shape::MAX_SIZE] {
    let (mut runs, mut lines) = (from_fn::<_, 12, _>(|run| run), [0; Shape::MAX_SIZE]);
    random.shuffle(&mut runs[..size / width]);
    for (run, lines) in runs.into_iter().zip(lines[..size].chunks_mut(width)) {
        lines.iter_mut().zip(run * width..).for_each(|(line, source)| *line = source as u8);
        random.shuffle(lines);
    }
    lines
}

impl Transform {
    #[inline]
    pub(super) fn new(
        shape: Shape,
        is_transposed: bool,
        [rows, columns]: [&[u8]; 2],
        digits: &[u8],
    ) -> Transform {
        let mut it =
            Transform { shape, is_transposed, rows: [0; _], columns: [0; _], digits: [0; _] };
        it.rows[..rows.len()].copy_from_slice(rows);
        it.columns[..columns.len()].copy_from_slice(columns);
        it.digits[..digits.len()].copy_from_slice(digits);
        it
    }

    /// The one that a seed gives for some copy of the puzzle at some place in a list, both counted from
    /// 0. Each transform is as likely as any other.
    pub fn random(shape: Shape, seed: u64, place: u64, copy: u64) -> Transform {
        let (size, mut random) = (shape.size(), Random::new(seed, place, copy));
        let mut digits = from_fn(|digit| if digit <= size { digit as u8 } else { 0 });
        random.shuffle(&mut digits[1..=size]);
        let [rows, columns] =
            [shape.box_rows(), shape.box_cols()].map(|it| lines(size, it, &mut random));
        let is_transposed = shape.box_rows() == shape.box_cols() && random.below(2) == 1;
        Transform { shape, is_transposed, rows, columns, digits }
    }

    /// Whether rows and columns change places. Only square boxes allow it.
    pub fn is_transposed(&self) -> bool {
        self.is_transposed
    }

    /// For each row of the result, the row that it comes from, counted from 0.
    pub fn rows(&self) -> &[u8] {
        &self.rows[..self.shape.size()]
    }

    /// The same for each column.
    pub fn columns(&self) -> &[u8] {
        &self.columns[..self.shape.size()]
    }

    /// What each digit becomes. The first entry is for a blank, and is 0.
    pub fn digits(&self) -> &[u8] {
        &self.digits[..=self.shape.size()]
    }

    /// The one that undoes it.
    pub fn inverse(&self) -> Transform {
        let mut undone = self.clone();
        let [rows, columns] = match self.is_transposed {
            true => [self.columns(), self.rows()],
            false => [self.rows(), self.columns()],
        };
        let pairs = [
            (rows, &mut undone.rows[..]),
            (columns, &mut undone.columns),
            (self.digits(), &mut undone.digits),
        ];
        for (forth, back) in pairs {
            forth.iter().zip(0..).for_each(|(&to, from)| back[usize::from(to)] = from);
        }
        undone
    }

    /// Fills `to` with the cells of `from` in their new places, each put through `rename`.
    #[inline(always)]
    pub(crate) fn move_cells<T: Copy>(&self, from: &[T], to: &mut [T], rename: impl Fn(T) -> T) {
        #[inline(always)]
        fn sized<T: Copy>(
            it: &Transform,
            size: usize,
            from: &[T],
            to: &mut [T],
            rename: impl Fn(T) -> T,
        ) {
            let [down, across] = if it.is_transposed { [1, size] } else { [size, 1] };
            for (line, &row) in to[..size * size].chunks_exact_mut(size).zip(&it.rows[..size]) {
                for (cell, &column) in line.iter_mut().zip(&it.columns[..size]) {
                    *cell = rename(from[usize::from(row) * down + usize::from(column) * across]);
                }
            }
        }
        match self.shape.size() {
            9 => sized(self, 9, from, to, rename),
            size => sized(self, size, from, to, rename),
        }
    }

    fn admit(&self, shape: Shape) -> Result<(), EquivalenceError> {
        if shape == self.shape {
            Ok(())
        } else {
            Err(EquivalenceError::OtherShape(self.shape, shape))
        }
    }

    #[inline]
    fn rename(&self, value: u8) -> u8 {
        self.digits[usize::from(value % 32)]
    }

    /// What a grid of its shape becomes: a puzzle, or its solution.
    #[inline]
    pub fn grid(&self, grid: &Grid) -> Result<Grid, EquivalenceError> {
        self.admit(grid.shape())?;
        let mut moved = Grid::empty(self.shape);
        self.move_cells(grid.values(), moved.values_mut(), |value| self.rename(value));
        Ok(moved)
    }

    /// The same for clues or pencil marks.
    pub fn puzzle(&self, puzzle: &impl AsPuzzle) -> Result<Puzzle, EquivalenceError> {
        match puzzle.as_puzzle() {
            PuzzleRef::Clues(grid) => self.grid(grid).map(Puzzle::Clues),
            PuzzleRef::Candidates(marks) => {
                self.admit(marks.shape())?;
                let mut moved = Candidates::all(self.shape);
                let rename = |digit: Digit| Digit::new(self.rename(digit.get()));
                self.move_cells(marks.sets(), moved.sets_mut(), |set| {
                    set.iter().flat_map(rename).collect()
                });
                Ok(Puzzle::Candidates(moved))
            }
            PuzzleRef::Variant(_) => Err(EquivalenceError::Rules),
        }
    }
}
