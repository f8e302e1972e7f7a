//! Propagation on a board of any shape: a mask of candidates for each cell, in reading order.

use arrayvec::ArrayVec;

use crate::grid::{Cell, DigitSet, Layout, Shape, StartRef};

/// Fills `board` with what follows from `start`, and says whether that is free of contradiction.
pub(super) fn begin(layout: &Layout, start: StartRef<'_>, board: &mut Vec<u32>) -> bool {
    match start {
        StartRef::Clues(grid) => board.extend(
            grid.values().iter().map(|&value| DigitSet::of_value(layout.shape(), value).bits()),
        ),
        StartRef::Candidates(marks) => board.extend(marks.sets().iter().map(|set| set.bits())),
    }
    // Constant shapes let the compiler unroll the passes, for grids where they are all the work.
    let solved = match layout.shape() {
        Shape::FOUR => sweep(Shape::FOUR, board),
        Shape::SIX => sweep(Shape::SIX, board),
        shape => sweep(shape, board),
    };
    solved || settle(layout, board, u128::MAX >> (128 - layout.house_count()))
}

/// Keeps only the candidates `keep` in `cell`, deduces what follows, and says whether that is
/// free of contradiction.
pub(super) fn restrict(layout: &Layout, board: &mut [u32], cell: usize, keep: u32) -> bool {
    board[cell] &= keep;
    settle(layout, board, layout.house_mask(cell))
}

/// Applies naked and hidden singles in the `stale` houses, and in any that this changes.
fn settle(layout: &Layout, board: &mut [u32], mut stale: u128) -> bool {
    let all = DigitSet::all(layout.shape()).bits();
    while stale != 0 {
        let cells = layout.cells(stale.trailing_zeros() as usize);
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
                stale |= layout.house_mask(cell);
            }
        }
    }
    true
}

/// Applies singles to a plain board until nothing changes, and says whether that solved it. With
/// no branch for each cell, this is the quick way through the many singles of a fresh puzzle. It
/// leaves contradictions to be found by [`settle`].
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
