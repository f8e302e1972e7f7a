//! Jigsaw regions.
//!
//! Start from the boxes, and let neighbouring regions trade cells, wherever both stay connected. Some
//! sets of regions have no solution, and large ones seldom have one that is soon found. So the trades
//! are made in stages, and a stage is taken back unless the last solution can be mended to fit it.

use super::Setter;
use super::sheet::{SIDES, Sheet};
use crate::grid::rules::Rule;
use crate::grid::{AsPuzzle, Grid};
use crate::random::Random;
use crate::solve::Stopped;
use crate::solve::variant::{CellSet, Glimpse, Search, nearest_to};

/// The stages that may be tried, for each row of the grid.
const STAGES: usize = 6;

/// Enough trades to leave no trace of the boxes.
const TRADES_PER_TEN_CELLS: usize = 6;

/// The work for mending a solution, for each cell.
const MENDING_WORK: i64 = 300;

#[derive(Clone)]
struct Regions {
    labels: Vec<usize>,
    members: Vec<CellSet>,
}

impl Setter<'_> {
    /// Regions in place of the boxes, and a solution that they and the `fixed` rules allow, unless no
    /// stage could be mended.
    pub(super) fn jigsaw(
        &mut self,
        fixed: &[Rule],
        mut solution: Grid,
    ) -> Result<Option<(Rule, Grid)>, Stopped> {
        let (shape, blank) = (solution.shape(), Grid::empty(solution.shape()));
        let (sheet, cells) = (Sheet::new(&blank), shape.cell_count());
        let around =
            Vec::from_iter((0..cells).map(|cell| sheet.neighbours(cell).collect::<CellSet>()));
        let labels = Vec::from_iter(shape.cells().map(|cell| shape.box_of(cell)));
        let members = (0..shape.size())
            .map(|it| (0..cells).filter(|&cell| labels[cell] == it).collect())
            .collect();
        let (mut regions, mut left) =
            (Regions { labels, members }, cells * TRADES_PER_TEN_CELLS / 10);
        let (all, mut stage) = (left, left);
        for _ in 0..STAGES * shape.size() {
            self.watch.check()?;
            let mut traded = regions.clone();
            (0..20 * stage)
                .filter(|_| traded.trade(&sheet, &around, &mut self.random))
                .take(stage)
                .count();
            let Some(rules) = self.recipe.rules(fixed, &[traded.rule()]) else { continue };
            let mut search = Search::new(blank.as_puzzle(), &rules, self.solver.isa);
            let found = search.glimpse(MENDING_WORK * cells as i64, &mut nearest_to(&solution));
            match found {
                Glimpse::Solution(mended) => {
                    (regions, solution, left) = (traded, mended, left - stage)
                }
                _ => stage = stage.div_ceil(2),
            }
            stage = stage.min(left);
            if left == 0 {
                break;
            }
        }
        Ok((left < all).then(|| (regions.rule(), solution)))
    }
}

impl Regions {
    /// Tries to move a random cell to a neighbour's region, and one of that region's back.
    fn trade(&mut self, sheet: &Sheet<'_>, around: &[CellSet], random: &mut Random) -> bool {
        let cell = random.below(around.len());
        let Some(next) = sheet.moved(cell, SIDES[random.below(4)]) else { return false };
        let [own, other] = [self.labels[cell], self.labels[next]];
        let rest = self.members[own] - CellSet::one(cell);
        let partners =
            self.members[other].iter().filter(|&it| own != other && around[it].meets(rest));
        let Some(partner) = partners.clone().nth(random.below(partners.count())) else {
            return false;
        };
        let traded = [
            rest | CellSet::one(partner),
            (self.members[other] | CellSet::one(cell)) - CellSet::one(partner),
        ];
        let is_sound = traded.iter().all(|&cells| is_connected(cells, around));
        if is_sound {
            [self.members[own], self.members[other]] = traded;
            (self.labels[cell], self.labels[partner]) = (other, own);
        }
        is_sound
    }

    /// The regions are numbered as they first occur, from 1.
    fn rule(&self) -> Rule {
        let first = |label: usize| self.members[label].iter().next();
        let number =
            |label| (0..self.members.len()).filter(|&it| first(it) <= first(label)).count() as i64;
        let numbers = Vec::from_iter((0..self.members.len()).map(number));
        Rule::new("jigsaw", self.labels.iter().map(|&label| numbers[label]), [])
            .expect("each cell has a label")
    }
}

fn is_connected(mut cells: CellSet, around: &[CellSet]) -> bool {
    let mut edge: CellSet = cells.pop().into_iter().collect();
    while let Some(cell) = edge.pop() {
        (edge, cells) = (edge | around[cell] & cells, cells - around[cell]);
    }
    cells.is_empty()
}
