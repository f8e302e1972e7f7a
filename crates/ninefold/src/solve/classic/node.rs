//! A position in a 9×9 search, in the form that the kernels hand to each other.

use std::array::from_fn;

use crate::grid::{Cells, PuzzleRef};

/// The 729 candidates of a position in 96 bytes.
///
/// | Bytes | Hold |
/// |---|---|
/// | 0 to 80 | a cell each, in reading order: its candidates among digits 1 to 8 |
/// | 81 to 91 | a bit for each cell: whether 9 is a candidate |
/// | 92 | the cell that the lanes kernel chose to branch on |
///
/// With a byte to a cell, a guess is one store and a solution is a few vector operations away.
#[derive(Clone, Copy, Debug)]
#[repr(C, align(32))]
pub(crate) struct Node(pub(super) [u8; 96]);

impl Node {
    pub(super) const NINES: usize = 81;
    pub(super) const BRANCH: usize = 92;
    /// A position with no candidate at all.
    pub(super) const DEAD: Node = Node([0; 96]);

    /// The position in which each cell has the candidates `digits(cell)`, bit 0 being digit 1.
    pub(super) fn from_fn(digits: impl Fn(usize) -> u16) -> Node {
        let (mut node, mut nines) = (Node::DEAD, 0u128);
        for cell in (0..81).rev() {
            let [low, nine] = digits(cell).to_le_bytes();
            node.0[cell] = low;
            nines = nines << 1 | u128::from(nine);
        }
        node.0[Self::NINES..Self::BRANCH].copy_from_slice(&nines.to_le_bytes()[..11]);
        node
    }

    /// The starting position of a 9×9 puzzle.
    pub(super) fn root(puzzle: PuzzleRef<'_>) -> Node {
        match puzzle {
            PuzzleRef::Clues(grid) => Node::from_fn(|cell| match grid.values()[cell] {
                0 => 0x1ff,
                digit => 1 << (digit - 1),
            }),
            PuzzleRef::Candidates(marks) => Node::from_fn(|cell| marks.sets()[cell].bits() as u16),
        }
    }

    #[inline]
    pub(super) fn get(&self, cell: usize) -> u16 {
        let nine = self.0[Self::NINES + cell / 8] >> (cell % 8) & 1;
        u16::from_le_bytes([self.0[cell], nine])
    }

    #[inline]
    pub(super) fn set(&mut self, cell: usize, digits: u16) {
        let [low, nine] = digits.to_le_bytes();
        self.0[cell] = low;
        let nines = &mut self.0[Self::NINES + cell / 8];
        *nines = *nines & !(1 << (cell % 8)) | nine << (cell % 8);
    }

    /// The cells that may hold a 9, as the low 81 bits. The higher bits are noise.
    #[inline]
    pub(super) fn nines(&self) -> u128 {
        u128::from_le_bytes(from_fn(|i| self.0[Self::NINES - 1 + i])) >> 8
    }

    #[inline]
    pub(super) fn branch_cell(&self) -> usize {
        usize::from(self.0[Self::BRANCH])
    }

    /// The digits of a solved position. A cell whose byte is empty holds a 9.
    #[inline]
    pub(super) fn solution(&self) -> Cells {
        from_fn(|cell| self.0[cell].wrapping_sub(1).count_ones() as u8 + 1)
    }
}
