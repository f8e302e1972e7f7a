//! Sums that no rule states: innies and outies.
//!
//! A block of whole houses has a known total. Take away the cages inside it, and what they leave has
//! a known total too. A cage that lies across the border leaves either its cells inside, the *innies*,
//! or, taken away whole, a debt of its cells outside, the *outies*.

use std::array::from_fn;

use rustc_hash::FxHashSet;

use super::CellSet;
use super::model::{Model, Strength};
use crate::grid::rules::{Law, Term};

/// The most cages that take part. Any others count as uncaged cells.
const MOST_CAGES: usize = 127;

/// For each strength, the most cells of a sum that is worth having, and of one within a house.
const MOST_CELLS: [[usize; 2]; 3] = [[2, 4], [4, 5], [5, 6]];

/// Whole houses that do not overlap.
#[derive(Clone, Copy)]
struct Block<const CAGES: usize> {
    cells: CellSet,
    houses: usize,
    /// How many cells of each cage it has.
    inside: [u8; CAGES],
}

/// Which part stands for a cage across the border, given its cells inside and outside: the outies?
const WAYS: [fn(u8, u8) -> bool; 3] =
    [|inside, outside| outside < inside, |_, outside| outside == 0, |inside, _| inside > 0];

/// A sum that follows from the cages.
pub(crate) struct Leftover {
    pub term: Term,
    /// The cells of the houses whose total it starts from.
    pub block: CellSet,
    /// Whether it takes away the cells with no cage as if they were one.
    pub takes_uncaged: bool,
}

/// The sums worth adding to the terms.
pub(super) fn sums(model: &Model, terms: &[Term], strength: Strength) -> Vec<Leftover> {
    let (mut cages, mut covered) = (Vec::new(), CellSet::EMPTY);
    for Term { cells, law, .. } in terms {
        if let Law::Sum { weights, total } = law
            && weights.iter().all(|&weight| weight == 1)
            && let set = CellSet::of(cells)
            && !set.meets(covered)
            && cages.len() < MOST_CAGES
            && cells.len() < 128
        {
            covered = covered | set;
            cages.push((set, *total));
        }
    }
    let mut finder =
        Finder { model, strength, cages, seen: FxHashSet::default(), sums: Vec::new() };
    if !covered.is_empty() {
        // The cells with no cage are one more, since the whole grid has a known total.
        let left = finder.total(model.size) - finder.cages.iter().map(|cage| cage.1).sum::<i64>();
        finder.cages.push((CellSet::first(model.size * model.size) - covered, left));
        if finder.cages.len() <= 48 {
            finder.run::<48>()
        } else {
            finder.run::<{ MOST_CAGES + 1 }>()
        }
    }
    finder.sums
}

struct Finder<'a> {
    model: &'a Model,
    strength: Strength,
    /// Cells with a known total, which cover the grid.
    cages: Vec<(CellSet, i64)>,
    seen: FxHashSet<[CellSet; 2]>,
    sums: Vec<Leftover>,
}

impl<const CAGES: usize> Block<CAGES> {
    const EMPTY: Self = Block { cells: CellSet::EMPTY, houses: 0, inside: [0; CAGES] };

    fn and(&self, other: &Self) -> Self {
        let inside = from_fn(|cage| self.inside[cage].wrapping_add(other.inside[cage]));
        Block { cells: self.cells | other.cells, houses: self.houses + other.houses, inside }
    }
}

impl Finder<'_> {
    fn total(&self, houses: usize) -> i64 {
        (houses * self.model.size * (self.model.size + 1) / 2) as i64
    }

    /// Goes through the runs of rows and of columns, and the sets of a few boxes or regions.
    fn run<const CAGES: usize>(&mut self) {
        let (size, mut cage_of, mut sizes) = (self.model.size, [0; 256], [0_u8; CAGES]);
        self.seen.reserve(100);
        for (number, &(cells, _)) in self.cages.iter().enumerate() {
            cells
                .iter()
                .for_each(|cell| (cage_of[cell], sizes[number]) = (number, sizes[number] + 1));
            self.seen.extend((number + 1 < self.cages.len()).then_some([cells, CellSet::EMPTY]));
        }
        let houses = Vec::from_iter(self.model.houses.iter().take(3 * size).map(|house| {
            let mut block = Block { cells: house.set, houses: 1, ..Block::EMPTY };
            house.cells.iter().for_each(|&cell| block.inside[cage_of[usize::from(cell)]] += 1);
            block
        }));
        let (lines, others) = houses.split_at(2 * size);
        for run in lines.chunks(size).flat_map(|lines| (0..size).map(move |first| &lines[first..]))
        {
            run.iter()
                .take(size - 1)
                .fold(Block::EMPTY, |block, line| self.examine(block.and(line), &sizes));
        }
        let most = if self.strength == Strength::Quick { 2 } else { 4 };
        let mut pending = vec![(Block::EMPTY, others)];
        while let Some((block, later)) = pending.pop() {
            for (place, house) in
                later.iter().enumerate().filter(|it| !it.1.cells.meets(block.cells))
            {
                let larger = self.examine(block.and(house), &sizes);
                pending.extend((larger.houses < most).then_some((larger, &later[place + 1..])));
            }
        }
    }

    fn examine<const CAGES: usize>(
        &mut self,
        block: Block<CAGES>,
        sizes: &[u8; CAGES],
    ) -> Block<CAGES> {
        let [most, most_in_house] = MOST_CELLS[self.strength as usize];
        // Most blocks leave far too many cells, which counting shows in a few vector operations.
        let length = |by_outies: fn(u8, u8) -> bool| {
            let part = |(&inside, &size): (&u8, &u8)| {
                let outside = size.wrapping_sub(inside);
                u16::from(if by_outies(inside, outside) { outside } else { inside })
            };
            usize::from(block.inside.iter().zip(sizes).map(part).fold(0, u16::wrapping_add))
        };
        let lengths = [length(WAYS[0]), length(WAYS[1]), length(WAYS[2])];
        let limits = [most, if block.houses == 1 { most_in_house } else { most }, most];
        for way in (0..3).filter(|&way| (1..=limits[way]).contains(&lengths[way])) {
            let (mut plus, mut minus, mut total) =
                (CellSet::EMPTY, CellSet::EMPTY, self.total(block.houses));
            for (cage, &(cells, sum)) in self.cages.iter().enumerate() {
                match WAYS[way](block.inside[cage], sizes[cage] - block.inside[cage]) {
                    true => (minus, total) = (minus | (cells - block.cells), total - sum),
                    false => plus = plus | cells & block.cells,
                }
            }
            let last = self.cages.len() - 1;
            let takes_uncaged =
                sizes[last] > 0 && WAYS[way](block.inside[last], sizes[last] - block.inside[last]);
            self.add(plus, minus, total, block.cells, takes_uncaged);
        }
        block
    }

    fn add(
        &mut self,
        plus: CellSet,
        minus: CellSet,
        total: i64,
        block: CellSet,
        takes_uncaged: bool,
    ) {
        if plus.iter().next().unwrap_or(usize::MAX) > minus.iter().next().unwrap_or(usize::MAX) {
            self.add(minus, plus, -total, block, takes_uncaged);
        } else if self.seen.insert([plus, minus]) {
            let parts = plus
                .iter()
                .map(|cell| (cell as u8, 1))
                .chain(minus.iter().map(|cell| (cell as u8, -1)));
            let (cells, weights) = parts.unzip();
            let term = Term { rule: usize::MAX, cells, law: Law::Sum { weights, total } };
            self.sums.push(Leftover { term, block, takes_uncaged });
        }
    }
}
