//! The first two rows of the form of a full grid.
//!
//! The first row is 1, 2, 3 and so on, whatever the order of the columns: a digit's label is the place of
//! its column in that row. So the second row depends only on the *jump* from each column to the one that
//! has the same digit in the first row. Going through the places in turn, a column that is jumped to and
//! has no place yet does best in the first that is free for it. Few choices are left.

use super::frame::{Boxes, Frame, Side};

const FREE: u8 = u8::MAX;

/// The places that columns have been given. Those of each stack fill up from its first.
#[derive(Clone, Copy)]
struct Seating {
    place_of: [u8; 9],
    columns: [u8; 9],
    /// For each stack of the grid, its next free place.
    next: [u8; 4],
    /// The first place of the next stack that has none.
    spare: u8,
}

/// Two rows of a band, in one order.
#[derive(Clone, Copy, Default)]
struct Pair {
    side: u8,
    rows: [u8; 2],
    jumps: [u8; 9],
}

struct Opening<'a, B> {
    boxes: B,
    sides: &'a [Side],
    best: u64,
    found: &'a mut Vec<Frame>,
}

/// Finds every frame that gives them. No line may have a blank, or a digit twice.
#[inline(always)]
pub(super) fn two_rows(boxes: impl Boxes, sides: &[Side], found: &mut Vec<Frame>) {
    let (size, height) = (boxes.size(), boxes.height());
    let mut pairs = arrayvec::ArrayVec::<Pair, 36>::new();
    for (side, lines) in sides.iter().enumerate() {
        for first in 0..size {
            let mut column_of = [0; 16];
            (0..size).for_each(|column| {
                column_of[usize::from(lines[first][column] % 16)] = column as u8
            });
            for step in 1..height {
                let second = first / height * height + (first + step) % height;
                let jumps =
                    std::array::from_fn(|it| column_of[usize::from(lines[second][it] % 16)]);
                pairs.push(Pair { side: side as u8, rows: [first as u8, second as u8], jumps });
            }
        }
    }
    let mut opening = Opening { boxes, sides, best: u64::MAX, found };
    if size != 9 || !opening.in_sudoku(&pairs) {
        pairs.iter().for_each(|pair| opening.seat(pair, Seating::EMPTY, 0, 0));
    }
}

impl Seating {
    const EMPTY: Seating =
        Seating { place_of: [FREE; 9], columns: [FREE; 9], next: [FREE; 4], spare: 0 };

    /// The place of a column, which is the first free one for it if it had none.
    #[inline(always)]
    fn place(&mut self, boxes: impl Boxes, column: usize) -> u8 {
        if self.place_of[column] == FREE {
            let next = &mut self.next[column / boxes.width()];
            if *next == FREE {
                (*next, self.spare) = (self.spare, self.spare + boxes.width() as u8);
            }
            (self.place_of[column], self.columns[usize::from(*next)]) = (*next, column as u8);
            *next += 1;
        }
        self.place_of[column]
    }
}

impl<B: Boxes> Opening<'_, B> {
    /// Goes on from a place, where the second row so far is `row`.
    fn seat(&mut self, pair: &Pair, mut seating: Seating, from: usize, mut row: u64) {
        let (boxes, size, width) = (self.boxes, self.boxes.size(), self.boxes.width());
        for place in from..size {
            if seating.columns[place] == FREE {
                let wanted = if place % width == 0 { FREE } else { place as u8 };
                for column in (0..size).filter(|&it| {
                    seating.place_of[it] == FREE && seating.next[it / width] == wanted
                }) {
                    let mut chosen = seating;
                    chosen.place(boxes, column);
                    self.seat(pair, chosen, place, row);
                }
                return;
            }
            let target = pair.jumps[usize::from(seating.columns[place])];
            row = row << 4 | u64::from(seating.place(boxes, target.into()));
            if row > self.best >> (4 * (size - 1 - place)) {
                return;
            }
        }
        self.offer(pair, seating.columns, row);
    }

    #[inline(always)]
    fn offer(&mut self, pair: &Pair, columns: [u8; 9], row: u64) {
        if row > self.best {
            return;
        } else if row < std::mem::replace(&mut self.best, row) {
            self.found.clear();
        }
        let ([first, second], side) = (pair.rows, usize::from(pair.side));
        let mut frame = Frame { columns, ties: 0, stack_ties: 0, ..Frame::new(self.boxes, side) };
        (frame.rows[0], frame.rows[1], frame.used) = (first, second, 1 << first | 1 << second);
        let line = &self.sides[side][usize::from(first)];
        columns[..self.boxes.size()]
            .iter()
            .for_each(|&it| frame.label(line[usize::from(it % 16)].into()));
        self.found.push(frame);
    }

    #[inline(always)]
    fn offer_order(&mut self, pair: &Pair, columns: [u8; 9]) {
        let mut place_of = [0; 16];
        (0..9).for_each(|place| place_of[usize::from(columns[place] % 16)] = place as u64);
        let places = columns.map(|it| place_of[usize::from(pair.jumps[usize::from(it)] % 16)]);
        self.offer(pair, columns, places.into_iter().fold(0, |row, place| row << 4 | place));
    }

    /// A shorter way for a 9×9, which says whether it applies. If no box has a digit twice, every jump
    /// leaves its stack. Where whole stacks jump together, the second row starts 456789. Else two columns
    /// of each stack do, and it starts 457189 at best, where one of those jumps straight back. Either
    /// way, the order of the first stack settles the others.
    #[inline(always)]
    fn in_sudoku(&mut self, pairs: &[Pair]) -> bool {
        const STACK: [u8; 16] = table!(16, |column| column as u8 / 3);
        let stacks = |pair: &Pair| pair.jumps.map(|it| STACK[usize::from(it % 16)]);
        let is_whole = |pair: &&Pair| matches!(stacks(pair), [a, b, c, ..] if a == b && b == c);
        if pairs
            .iter()
            .any(|pair| (0..9).fold(false, |any, it| any | (stacks(pair)[it] == STACK[it])))
        {
            return false;
        }
        let has_whole = pairs.iter().any(|pair| is_whole(&pair));
        for pair in pairs.iter().filter(|pair| !has_whole || is_whole(pair)) {
            let jump = |column: u8| pair.jumps[usize::from(column)];
            let mut starts =
                (0..9).map(|it| u16::from(has_whole || jump(jump(it)) == it) << it).sum::<u16>();
            while starts != 0 {
                let a = starts.trailing_zeros() as u8;
                starts &= starts - 1;
                let others = [1, 2].map(|step| a / 3 * 3 + (a + step) % 3);
                for [b, c] in [others, [others[1], others[0]]] {
                    let (d, e) = (jump(a), jump(b));
                    if has_whole {
                        self.offer_order(
                            pair,
                            [a, b, c, d, e, jump(c), jump(d), jump(e), jump(jump(c))],
                        );
                    } else if d / 3 == e / 3 {
                        let f = d / 3 * 9 + 3 - d - e;
                        self.offer_order(pair, [a, b, c, d, e, f, jump(c), jump(e), jump(f)]);
                    }
                }
            }
        }
        !self.found.is_empty()
    }
}
