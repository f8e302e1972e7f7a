//! Random full grids, made with no search.
//!
//! First decide, for each stack of boxes, which digits each box has in each of its columns. Then
//! decide, for each band of boxes, the row that each of those digits takes. Either task is to colour
//! the edges of a regular bipartite graph so that no two alike meet, which König's theorem says can
//! always be done. So neither can hit a dead end, and every grid can come out, though not with quite
//! the same chance.

use crate::grid::{Grid, Shape};
use crate::random::Random;

pub fn full_grid(shape: Shape, random: &mut Random) -> Grid {
    if shape == Shape::CLASSIC {
        return Grid::from_cells(super::fill_classic::full_grid(random));
    }
    let (size, box_rows, box_cols) = (shape.size(), shape.box_rows(), shape.box_cols());
    // For each band, the pairs of a digit and a column that lie in it.
    let mut bands = vec![Vec::new(); box_cols];
    for first in (0..size).step_by(box_cols) {
        // A column's digits fall into groups, each of which sends one digit to each band.
        let mut edges = Vec::new();
        for col in 0..box_cols {
            let mut digits = Vec::from_iter(0..size);
            random.shuffle(&mut digits);
            let group = |(place, digit)| [digit, col * box_rows + place / box_cols];
            edges.extend(digits.into_iter().enumerate().map(group));
        }
        for ([digit, group], band) in colour(edges, box_cols, random) {
            bands[band].push([digit, first + group / box_rows]);
        }
    }
    let mut grid = Grid::empty(shape);
    for (band, edges) in bands.into_iter().enumerate() {
        for ([digit, col], row) in colour(edges, box_rows, random) {
            grid.values_mut()[(band * box_rows + row) * size + col] = digit as u8 + 1;
        }
    }
    grid
}

/// Colours the edges of a bipartite graph in which each vertex has one for each of the `colours`.
fn colour(
    mut edges: Vec<[usize; 2]>,
    colours: usize,
    random: &mut Random,
) -> Vec<([usize; 2], usize)> {
    // By side, vertex and colour: the vertex at the other end of that edge.
    let mut ends = [0; 2].map(|_| vec![vec![None; colours]; edges.len() / colours]);
    random.shuffle(&mut edges);
    for [left, right] in edges {
        let mut free = |at: &[Option<usize>]| {
            let free = Vec::from_iter((0..colours).filter(|&colour| at[colour].is_none()));
            free[random.below(free.len())]
        };
        let (wanted, spare) = (free(&ends[0][left]), free(&ends[1][right]));
        // Swap the two colours along their path from `right`, which cannot reach `left`.
        let (mut side, mut next) = (1, Some(right));
        while let Some(vertex) = next {
            next = ends[side][vertex][[spare, wanted][side]];
            ends[side][vertex].swap(wanted, spare);
            side ^= 1;
        }
        (ends[0][left][wanted], ends[1][right][wanted]) = (Some(right), Some(left));
    }
    let at = |(left, ends): (usize, Vec<Option<usize>>)| {
        ends.into_iter().flatten().enumerate().map(move |(colour, right)| ([left, right], colour))
    };
    let [lefts, _] = ends;
    lefts.into_iter().enumerate().flat_map(at).collect()
}
