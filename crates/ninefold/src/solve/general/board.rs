//! Propagation on a board of any shape: a mask of candidates for each cell, in reading order.

use std::sync::OnceLock;

use arrayvec::ArrayVec;

use crate::grid::{Cell, DigitSet, PuzzleRef, Shape};

/// The houses of a shape, numbered rows first, then columns, then boxes.
pub(super) struct Houses {
    pub shape: Shape,
    /// The cells of each house, one house after another.
    cells: Vec<u16>,
    /// The three houses of each cell.
    pub of_cell: Vec<[u8; 3]>,
    /// The same as a mask.
    masks: Vec<u128>,
}

impl Houses {
    pub fn of(shape: Shape) -> &'static Houses {
        const SIDES: usize = Shape::MAX_SIZE / 2 + 1;
        static ALL: [[OnceLock<Box<Houses>>; SIDES]; SIDES] =
            [const { [const { OnceLock::new() }; SIDES] }; SIDES];
        ALL[shape.box_rows()][shape.box_cols()].get_or_init(|| {
            let size = shape.size();
            let of_cell: Vec<_> = shape
                .cells()
                .map(|cell| shape.house_numbers(cell).map(|house| house as u8))
                .collect();
            let members = |house| {
                (0..)
                    .zip(&of_cell)
                    .filter(move |(_, own)| own.contains(&house))
                    .map(|(cell, _)| cell)
            };
            let cells = (0..3 * size as u8).flat_map(members).collect();
            let masks =
                of_cell.iter().map(|own| own.iter().map(|house| 1 << house).sum()).collect();
            Box::new(Houses { shape, cells, of_cell, masks })
        })
    }

    pub fn cells(&self, house: usize) -> &[u16] {
        &self.cells[house * self.shape.size()..][..self.shape.size()]
    }

    /// Fills `board` with what follows from `puzzle`, and says whether that is free of contradiction.
    pub fn start(&self, puzzle: PuzzleRef<'_>, board: &mut Vec<u32>) -> bool {
        match puzzle {
            PuzzleRef::Clues(grid) => board.extend(
                grid.values().iter().map(|&value| DigitSet::of_value(self.shape, value).bits()),
            ),
            PuzzleRef::Candidates(marks) => board.extend(marks.sets().iter().map(|set| set.bits())),
        }
        // Constant shapes let the compiler unroll the passes, for grids where they are all the work.
        let solved = match self.shape {
            Shape::FOUR => sweep(Shape::FOUR, board),
            Shape::SIX => sweep(Shape::SIX, board),
            shape => sweep(shape, board),
        };
        solved || self.settle(board, (1 << (3 * self.shape.size())) - 1)
    }

    /// Keeps only the candidates `keep` in `cell`, deduces what follows, and says whether that is
    /// free of contradiction.
    pub fn restrict(&self, board: &mut [u32], cell: usize, keep: u32) -> bool {
        board[cell] &= keep;
        self.settle(board, self.masks[cell])
    }

    /// Applies naked and hidden singles in the `stale` houses, and in any that this changes.
    fn settle(&self, board: &mut [u32], mut stale: u128) -> bool {
        let all = DigitSet::all(self.shape).bits();
        while stale != 0 {
            let cells = self.cells(stale.trailing_zeros() as usize);
            stale &= stale - 1;
            let (mut once, mut twice, mut placed, mut clashes) = (0, 0, 0, 0);
            let mut open = ArrayVec::<_, { Shape::MAX_SIZE }>::new();
            for &cell in cells {
                let digits = board[usize::from(cell)];
                twice |= once & digits;
                once |= digits;
                clashes |= placed & single(digits);
                placed |= single(digits);
                if single(digits) == 0 {
                    open.push(usize::from(cell));
                }
            }
            if once != all || clashes != 0 {
                return false;
            }
            for cell in open {
                let (digits, hidden) = (board[cell], board[cell] & !twice);
                let left = if hidden == 0 { digits & !placed } else { single(hidden) };
                if left == 0 {
                    return false;
                }
                if left != digits {
                    board[cell] = left;
                    stale |= self.masks[cell];
                }
            }
        }
        true
    }
}

/// Applies singles to the whole board until nothing changes, and says whether that solved it. With
/// no branch for each cell, this is the quick way through the many singles of a fresh puzzle. It
/// leaves contradictions to be found by [`Houses::settle`].
#[inline(always)]
fn sweep(shape: Shape, board: &mut [u32]) -> bool {
    let size = shape.size();
    let board = &mut board[..size * size];
    loop {
        // For each house, the digits seen once and seen twice: as candidates in the low half of
        // a word, and as placed digits in the high half.
        let [mut once, mut twice] = [[0u64; 3 * Shape::MAX_SIZE]; 2];
        for row in 0..size {
            for col in 0..size {
                let digits = board[row * size + col];
                let both = u64::from(digits) | u64::from(single(digits)) << 32;
                for house in shape.house_numbers(Cell::new(row, col)) {
                    twice[house] |= once[house] & both;
                    once[house] |= both;
                }
            }
        }
        // From here a word is the placed digits, above those that have just one place.
        let mut known = once;
        let mut everywhere = u64::MAX;
        for house in 0..3 * size {
            known[house] &= !(twice[house] & u64::from(u32::MAX));
            everywhere &= known[house];
        }
        if (everywhere >> 32) as u32 == DigitSet::all(shape).bits() {
            return true;
        }
        let mut changed = 0;
        for row in 0..size {
            for col in 0..size {
                let [a, b, c] = shape.house_numbers(Cell::new(row, col));
                let (digits, known) =
                    (&mut board[row * size + col], known[a] | known[b] | known[c]);
                let left = *digits & !((known >> 32) as u32);
                let hidden = left & known as u32;
                // A cell with nothing left is placed, or else is a contradiction.
                let left = if left == 0 { *digits } else { left };
                let left = if hidden == 0 { left } else { hidden };
                changed |= left ^ std::mem::replace(digits, left);
            }
        }
        if changed == 0 {
            return false;
        }
    }
}

/// The mask if it has exactly one digit, and else nothing.
#[inline]
fn single(digits: u32) -> u32 {
    if digits & digits.wrapping_sub(1) == 0 { digits } else { 0 }
}

/// An open cell with the fewest candidates.
pub(super) fn most_constrained(board: &[u32]) -> Option<usize> {
    let mut best = (u32::MAX, None);
    for (cell, &digits) in board.iter().enumerate().filter(|&(_, &digits)| single(digits) == 0) {
        match digits.count_ones() {
            2 => return Some(cell),
            count if count < best.0 => best = (count, Some(cell)),
            _ => {}
        }
    }
    best.1
}
