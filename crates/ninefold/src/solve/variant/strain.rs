//! A sum that no rule states, where many totals are high at once, or low.
//!
//! Thirteen diagonals of 40 each ask for high digits all over the grid, but each box has only one 9 and
//! one 8. No diagonal sees that alone. Add them all up, and take away whole boxes: what is left says
//! that the cells on two diagonals outweigh those on none, by nearly as much as boxes allow. That has
//! little slack, so its diagram is narrow, and it fails early.

use super::knob;
use super::model::{Cells, House, Model};
use crate::grid::rules::{Law, Term};

/// A weight for each cell, and the total that they must make.
#[derive(Clone)]
struct Equation {
    weights: Vec<i64>,
    total: i64,
}

/// Each such sum, with the length of each run of its cells that have one weight in one house.
pub(super) fn sums(model: &Model, terms: &[Term]) -> Vec<(Term, Vec<usize>)> {
    let (size, mut uses) = (model.size, vec![0; model.size * model.size]);
    let mut stated = Vec::new();
    for Term { cells, law, .. } in terms {
        if let Law::Sum { weights, total } = law
            && cells.len() > 3
            && weights.iter().all(|&weight| weight == 1)
        {
            stated.push((cells, *total));
            cells.iter().for_each(|&cell| uses[usize::from(cell)] += 1);
        }
    }
    // Sums that seldom cross are cages, and innies and outies do better there.
    if uses.iter().filter(|&&count| count > 1).count() < size || stated.len() > 8 * size {
        return Vec::new();
    }
    let covers = |houses: &&[House]| {
        houses.iter().fold(super::CellSet::EMPTY, |all, it| all | it.set).len() == size * size
    };
    let partitions = model.houses.chunks_exact(size).take(3).filter(covers);
    partitions
        .enumerate()
        .filter(|it| knob("PARTS", 7) >> it.0 & 1 == 1)
        .filter_map(|(_, houses)| tightest(&stated, houses).shortened(houses))
        .collect()
}

/// Takes each sum once, not at all, or negated, for as long as a change makes the whole less likely.
fn tightest(stated: &[(&Cells, i64)], houses: &[House]) -> Equation {
    let size = houses.len();
    let mut best = Equation { weights: vec![0; size * size], total: 0 };
    let with = |equation: &Equation, (cells, total): (&Cells, i64), times: i64| {
        let mut changed = equation.clone();
        cells.iter().for_each(|&cell| changed.weights[usize::from(cell)] += times);
        Equation { total: changed.total + times * total, ..changed }
    };
    let lean =
        |&(cells, total): &(&Cells, i64)| (2 * total - (cells.len() * (size + 1)) as i64).signum();
    let mut times = Vec::from_iter(stated.iter().map(lean));
    best = stated.iter().zip(&times).fold(best, |all, (&sum, &times)| with(&all, sum, times));
    for _ in 0..knob("CLIMB", 3) {
        for (&sum, times) in stated.iter().zip(&mut times) {
            for other in -1..=1 {
                let changed = with(&best, sum, other - *times);
                if changed.strain(houses) > best.strain(houses) {
                    (best, *times) = (changed, other);
                }
            }
        }
    }
    best
}

impl Equation {
    /// How far the total lies above the mean, in standard deviations, if houses are shuffled at random.
    fn strain(&self, houses: &[House]) -> f64 {
        let (size, mut mean, mut variance) = (houses.len() as f64, 0.0, 0.01);
        for house in houses {
            let weights = house.cells.iter().map(|&cell| self.weights[usize::from(cell)] as f64);
            let (sum, squares) =
                (weights.clone().sum::<f64>(), weights.map(|it| it * it).sum::<f64>());
            mean += sum * (size + 1.0) / 2.0;
            variance += (squares - sum * sum / size) * size * (size + 1.0) / 12.0;
        }
        (self.total as f64 - mean) / variance.sqrt()
    }

    /// The same, less each house as often as leaves the fewest cells; if it is tight enough to matter.
    fn shortened(mut self, houses: &[House]) -> Option<(Term, Vec<usize>)> {
        let (size, strain) = (houses.len(), self.strain(houses));
        let (mut parts, mut runs, mut most) = (Vec::new(), Vec::new(), 0);
        for house in houses {
            let mut own =
                Vec::from_iter(house.cells.iter().map(|&it| (self.weights[usize::from(it)], it)));
            own.sort_unstable();
            let middle = own[size / 2].0;
            self.total -= middle * (size * (size + 1) / 2) as i64;
            most += (1..).zip(&own).map(|(digit, part)| digit * (part.0 - middle)).sum::<i64>();
            for run in own.chunk_by(|a, b| a.0 == b.0).filter(|run| run[0].0 != middle) {
                runs.push(run.len());
                parts.extend(run.iter().map(|&(weight, cell)| (cell, (weight - middle) as i32)));
            }
        }
        if knob("SHOW", 0) == 1 {
            eprint!("[z {strain:.1} slack {} cells {}] ", most - self.total, parts.len());
        }
        let (cells, weights): (Cells, _) = parts.into_iter().unzip();
        let is_tight = strain * 10.0 > knob("Z", 35) as f64
            && most - self.total < knob("SLACK", 40)
            && !cells.is_empty();
        is_tight.then(|| {
            (Term { rule: usize::MAX, cells, law: Law::Sum { weights, total: self.total } }, runs)
        })
    }
}
