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
) -> impl Iterator<Item = ([usize; 2], usize)> + use<> {
    // By side, then vertex and colour: the vertex at the other end of that edge.
    let mut ends = [0; 2].map(|_| vec![None; edges.len()]);
    random.shuffle(&mut edges);
    for [left, right] in edges {
        let mut free = |side: usize, vertex: usize| {
            let at = &ends[side][vertex * colours..][..colours];
            let free =
                at.iter().rev().fold(0_u32, |free, end| free << 1 | u32::from(end.is_none()));
            let passed = 0..random.below(free.count_ones() as usize);
            passed.fold(free, |free, _| free & (free - 1)).trailing_zeros() as usize
        };
        let (wanted, spare) = (free(0, left), free(1, right));
        // Swap the two colours along their path from `right`, which cannot reach `left`.
        let (mut side, mut next) = (1, Some(right));
        while let Some(vertex) = next {
            let at = &mut ends[side][vertex * colours..];
            next = at[[spare, wanted][side]];
            at.swap(wanted, spare);
            side ^= 1;
        }
        ends[0][left * colours + wanted] = Some(right);
        ends[1][right * colours + wanted] = Some(left);
    }
    let [lefts, _] = ends;
    let edge = move |(place, right)| ([place / colours, right], place % colours);
    lefts.into_iter().flatten().enumerate().map(edge)
}
