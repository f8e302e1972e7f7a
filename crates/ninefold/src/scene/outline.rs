//! The outline of any set of cells.
//!
//! It is walked like a wall, with the cells on the right hand: clockwise around an area, and the
//! other way around a hole. Where two cells touch only at a corner, the walk turns away, so that the
//! outline never meets itself.

use super::Point;

/// Right, down, left and up: each a quarter turn to the right of the last.
const WAYS: [[isize; 2]; 4] = [[1, 0], [0, 1], [-1, 0], [0, -1]];

/// A set of cells, numbered in reading order.
pub struct Area {
    size: usize,
    has: Vec<bool>,
}

impl Area {
    pub fn new(size: usize, cells: &[usize]) -> Area {
        let mut has = vec![false; size * size];
        cells.iter().for_each(|&cell| has[cell] = true);
        Area { size, has }
    }

    fn cells(&self) -> impl Iterator<Item = usize> {
        (0..self.has.len()).filter(|&cell| self.has[cell])
    }

    /// The next cell in some direction, if the area has it.
    fn next(&self, cell: usize, way: usize) -> Option<usize> {
        let [across, down] = WAYS[way % 4];
        let step = |at: usize, by| at.checked_add_signed(by).filter(|&it| it < self.size);
        let next = step(cell / self.size, down)? * self.size + step(cell % self.size, across)?;
        self.has[next].then_some(next)
    }

    /// The pieces whose cells are joined by their sides, each in reading order.
    pub fn parts(&self) -> Vec<Vec<usize>> {
        let (mut parts, mut owner) = (Vec::<Vec<usize>>::new(), vec![None; self.has.len()]);
        for first in self.cells() {
            let part = owner[first].unwrap_or(parts.len());
            parts.resize(parts.len().max(part + 1), Vec::new());
            parts[part].push(first);
            let mut pending = vec![first];
            while let Some(cell) = pending.pop() {
                if owner[cell].replace(part).is_none() {
                    pending.extend((0..4).filter_map(|way| self.next(cell, way)));
                }
            }
        }
        parts
    }

    /// The corners of each closed ring of the outline, drawn so far inside the area.
    pub fn outline(&self, inset: f32) -> Vec<Vec<Point>> {
        let (mut rings, mut walked) = (Vec::new(), vec![[false; 4]; self.has.len()]);
        // Every ring has a side that is the top of a cell.
        for first in self.cells().filter(|&cell| self.next(cell, 3).is_none()) {
            let (mut ring, mut cell, mut way) = (Vec::new(), first, 0);
            while !std::mem::replace(&mut walked[cell][way], true) {
                let (left, ahead) = ((way + 3) % 4, self.next(cell, way));
                let centre = [cell % self.size, cell / self.size].map(|it| it as f32 + 0.5);
                let corner = |reach: f32| {
                    let (way, left) =
                        (WAYS[way].map(|it| it as f32), WAYS[left].map(|it| it as f32));
                    [0, 1].map(|n| centre[n] + way[n] * reach + left[n] * (0.5 - inset))
                };
                match (ahead, ahead.and_then(|ahead| self.next(ahead, left))) {
                    (None, _) => {
                        ring.push(corner(0.5 - inset));
                        way = (way + 1) % 4;
                    }
                    (_, Some(round)) => {
                        ring.push(corner(0.5 + inset));
                        (cell, way) = (round, left);
                    }
                    (Some(ahead), None) => cell = ahead,
                }
            }
            rings.extend((!ring.is_empty()).then_some(ring));
        }
        rings
    }
}

/// Gives areas that overlap different levels, so that their outlines can lie one inside another.
pub struct Levels {
    /// For each cell, a bit for each level that is taken.
    taken: Vec<u8>,
}

impl Levels {
    pub const COUNT: usize = 4;

    pub fn new(size: usize) -> Levels {
        Levels { taken: vec![0; size * size] }
    }

    pub fn take(&mut self, cells: &[usize]) -> usize {
        let taken = cells.iter().fold(0, |all, &cell| all | self.taken[cell]);
        let level = taken.trailing_ones() as usize % Levels::COUNT;
        cells.iter().for_each(|&cell| self.taken[cell] |= 1 << level);
        level
    }

    /// Whether the cell lies in more than one area.
    pub fn is_shared(&self, cell: usize) -> bool {
        self.taken[cell].count_ones() > 1
    }
}
