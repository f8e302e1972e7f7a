//! Sums that no rule states: innies and outies.
//!
//! A block of whole houses has a known total. Take away the cages inside it, and what they leave has
//! a known total too. A cage that lies across the border leaves either its cells inside, the *innies*,
//! or, taken away whole, a debt of its cells outside, the *outies*.

use rustc_hash::FxHashSet;

use super::model::{Model, Strength};
use super::{CellSet, knob};
use crate::grid::rules::{Law, Term};

/// Cells with a known total.
type Cage = (CellSet, i64);

/// The sums worth adding to the terms.
pub(super) fn sums(model: &Model, terms: &[Term], strength: Strength) -> Vec<Term> {
    let mut seen = FxHashSet::default();
    let (mut cages, mut covered) = (Vec::<Cage>::new(), CellSet::EMPTY);
    for term in terms {
        let Law::Sum { weights, total } = &term.law else { continue };
        if weights.iter().all(|&weight| weight == 1) {
            let cells = CellSet::of(&term.cells);
            seen.insert([cells, CellSet::EMPTY]);
            if !cells.meets(covered) {
                covered = covered | cells;
                cages.push((cells, *total));
            }
        }
    }
    if cages.is_empty() {
        return Vec::new();
    }
    let size = model.size;
    let house_total = (size * (size + 1) / 2) as i64;
    let uncovered = CellSet::first(size * size) - covered;
    cages.push((
        uncovered,
        size as i64 * house_total - cages.iter().map(|cage| cage.1).sum::<i64>(),
    ));
    let (most, most_in_house) = match strength {
        Strength::Quick => (knob("QD", 3) as usize, knob("QH", 4) as usize),
        Strength::Full => (knob("FD", 5) as usize, knob("FH", 6) as usize),
    };
    let mut sums = Vec::new();
    for (block, houses) in blocks(model, strength) {
        // By the smaller part of each cage; by innies alone; and by outies alone.
        let mut ways = [([CellSet::EMPTY; 2], houses as i64 * house_total); 3];
        for &(cells, total) in cages.iter().filter(|cage| cage.0.meets(block)) {
            let (inside, outside) = (cells & block, cells - block);
            let by_outies = match outside.is_empty() {
                true => [true; 3],
                false => [outside.len() < inside.len(), false, true],
            };
            for (([plus, minus], left), by_outies) in ways.iter_mut().zip(by_outies) {
                match by_outies {
                    true => (*minus, *left) = (*minus | outside, *left - total),
                    false => *plus = *plus | inside,
                }
            }
        }
        for ([plus, minus], total) in ways {
            let most = if houses == 1 && minus.is_empty() { most_in_house } else { most };
            let (sides, total) =
                if plus.is_empty() { ([minus, plus], -total) } else { ([plus, minus], total) };
            if (1..=most).contains(&(plus | minus).len())
                && !seen.contains(&[minus, plus])
                && seen.insert(sides)
            {
                let parts = sides[0]
                    .iter()
                    .map(|cell| (cell as u8, 1))
                    .chain(sides[1].iter().map(|cell| (cell as u8, -1)));
                let (cells, weights) = parts.unzip();
                sums.push(Term { rule: usize::MAX, cells, law: Law::Sum { weights, total } });
            }
        }
    }
    sums
}

/// Blocks of houses that do not overlap, each with their number: runs of rows or of columns, and a few
/// boxes or regions that hang together.
fn blocks(model: &Model, strength: Strength) -> Vec<(CellSet, usize)> {
    let (size, mut blocks) = (model.size, Vec::new());
    let (lines, others) = model.houses.split_at(2 * size);
    for lines in lines.chunks(size) {
        for first in 0..size {
            let mut block = CellSet::EMPTY;
            for (count, line) in (1..size).zip(&lines[first..]) {
                block = block | line.set;
                blocks.push((block, count));
            }
        }
    }
    let most = if strength == Strength::Quick { knob("QB", 2) } else { knob("FB", 4) } as usize;
    let others = &others[..others.len().min(size)];
    let mut pending = vec![(CellSet::EMPTY, 0, 0)];
    while let Some((block, count, next)) = pending.pop() {
        for (place, house) in others.iter().enumerate().skip(next) {
            if count < most && !house.set.meets(block) {
                blocks.push((block | house.set, count + 1));
                pending.push((block | house.set, count + 1, place + 1));
            }
        }
    }
    blocks
}
