//! Jigsaw regions for a given solution.
//!
//! Start from the boxes, and let two regions trade their cells of one digit, wherever both stay
//! connected. Each region keeps every digit, so the solution stays a solution, and no search is needed.

use super::Sheet;
use crate::generate::random::Random;
use crate::grid::Grid;
use crate::grid::rules::Rule;
use crate::solve::variant::CellSet;

/// The trades that are tried, for each cell.
const TRIES: usize = 24;

/// With `keeps_places`, no two cells in the same place of their regions come to hold the same digit.
pub(super) fn regions(solution: &Grid, keeps_places: bool, random: &mut Random) -> Rule {
    let (sheet, shape) = (Sheet::new(solution), solution.shape());
    let (size, values) = (shape.size(), solution.values());
    let around =
        Vec::from_iter((0..size * size).map(|cell| sheet.neighbours(cell).collect::<CellSet>()));
    let mut labels = Vec::from_iter(shape.cells().map(|cell| shape.box_of(cell)));
    let (mut members, mut holders) = (vec![CellSet::EMPTY; size], vec![[0; 17]; size]);
    for (cell, &label) in labels.iter().enumerate() {
        members[label] = members[label] | CellSet::one(cell);
        holders[label][usize::from(values[cell])] = cell;
    }
    for _ in 0..TRIES * size * size {
        let cell = random.below(size * size);
        let Some(next) = sheet.moved(cell, super::sheet::SIDES[random.below(4)]) else { continue };
        let (own, other, digit) = (labels[cell], labels[next], usize::from(values[cell]));
        let partner = holders[other][digit];
        if own == other || !around[partner].meets(members[own]) {
            continue;
        }
        let (both, before) =
            (CellSet::one(cell) | CellSet::one(partner), [members[own], members[other]]);
        [members[own], members[other]] = before.map(|cells| (cells | both) - (cells & both));
        let are_whole =
            is_connected(members[own], &around) && is_connected(members[other], &around);
        if are_whole && (!keeps_places || places_differ(&members, values)) {
            (labels[cell], labels[partner]) = (other, own);
            (holders[own][digit], holders[other][digit]) = (partner, cell);
        } else {
            [members[own], members[other]] = before;
        }
    }
    // Numbered as they first occur, from 1.
    let mut order = Vec::from_iter(0..size);
    order.sort_by_key(|&label| members[label].iter().next());
    let number = |label: &usize| order.iter().take_while(|it| *it != label).count() as i64 + 1;
    Rule::new("jigsaw", labels.iter().map(number), []).expect("each cell has a label")
}

fn is_connected(mut cells: CellSet, around: &[CellSet]) -> bool {
    let mut edge: CellSet = cells.pop().into_iter().collect();
    while let Some(cell) = edge.pop() {
        (edge, cells) = (edge | around[cell] & cells, cells - around[cell]);
    }
    cells.is_empty()
}

fn places_differ(members: &[CellSet], values: &[u8]) -> bool {
    let mut seen = [0_u32; 16];
    let mut cells = members.iter().flat_map(|cells| cells.iter().enumerate());
    cells.all(|(place, cell)| {
        seen[place] ^= 1 << values[cell];
        seen[place] >> values[cell] & 1 == 1
    })
}
