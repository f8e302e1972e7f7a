//! Symmetries of the pattern of clues.

use std::fmt;
use std::str::FromStr;

use arrayvec::ArrayVec;

use crate::grid::{Cell, Shape};

/// A way in which the cells with clues map onto each other. It displays as its name.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Symmetry {
    /// Any pattern.
    #[default]
    None,
    /// A half turn.
    Rotate180,
    /// A quarter turn.
    Rotate90,
    /// Left and right.
    Mirror,
    /// Top and bottom.
    Flip,
    /// Across the diagonal from the top left.
    Diagonal,
    /// Across the diagonal from the top right.
    Antidiagonal,
    /// Every turn and reflection.
    Dihedral,
}

/// This text names no symmetry.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0:?} is not a symmetry: choose from {all}", all = Symmetry::ALL.map(Symmetry::name).join(", "))]
pub struct UnknownSymmetry(String);

/// Cells that have a clue together or not at all, by their places in reading order.
pub(super) type Orbit = ArrayVec<u16, 8>;

impl Symmetry {
    /// Every symmetry.
    pub const ALL: [Symmetry; 8] = {
        use Symmetry::*;
        [None, Rotate180, Rotate90, Mirror, Flip, Diagonal, Antidiagonal, Dihedral]
    };

    /// The word that the command line takes.
    pub const fn name(self) -> &'static str {
        ["none", "rotate180", "rotate90", "mirror", "flip", "diagonal", "antidiagonal", "dihedral"]
            [self as usize]
    }

    /// The orbits that divide a grid, by their first cells.
    pub(super) fn orbits(self, shape: Shape) -> Vec<Orbit> {
        let orbit = |Cell { row, col }| {
            let (far_row, far_col) = (shape.size() - 1 - row, shape.size() - 1 - col);
            let turns = [(row, col), (far_row, far_col), (col, far_row), (far_col, row)];
            let reflections = [(row, far_col), (far_row, col), (col, row), (far_col, far_row)];
            let (turns, reflections) = match self {
                Symmetry::None => (&turns[..1], &reflections[..0]),
                Symmetry::Rotate180 => (&turns[..2], &reflections[..0]),
                Symmetry::Rotate90 => (&turns[..], &reflections[..0]),
                Symmetry::Mirror => (&turns[..1], &reflections[0..1]),
                Symmetry::Flip => (&turns[..1], &reflections[1..2]),
                Symmetry::Diagonal => (&turns[..1], &reflections[2..3]),
                Symmetry::Antidiagonal => (&turns[..1], &reflections[3..4]),
                Symmetry::Dihedral => (&turns[..], &reflections[..]),
            };
            let mut orbit = Orbit::new();
            for cell in
                turns.iter().chain(reflections).map(|(row, col)| (row * shape.size() + col) as u16)
            {
                if !orbit.contains(&cell) {
                    orbit.push(cell);
                }
            }
            orbit
        };
        shape.cells().map(orbit).filter(|orbit| orbit.iter().min() == orbit.first()).collect()
    }
}

impl fmt::Display for Symmetry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Symmetry {
    type Err = UnknownSymmetry;

    fn from_str(text: &str) -> Result<Symmetry, UnknownSymmetry> {
        let named =
            Symmetry::ALL.into_iter().find(|it| it.name().eq_ignore_ascii_case(text.trim()));
        named.ok_or_else(|| UnknownSymmetry(text.to_owned()))
    }
}
