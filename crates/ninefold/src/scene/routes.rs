//! Where lines run. Those that take the same step lie side by side there, as on a map of a metro.

use rustc_hash::FxHashMap;

use super::Point;
use super::mark::{along, heading, right};
use super::painter::Painter;

/// The width of a line that runs alone.
pub const BROAD: f32 = 0.25;

/// The lines that take each step from cell to cell. The branches of a fork count as one line.
#[derive(Default)]
pub struct Routes(FxHashMap<[usize; 2], Vec<usize>>);

fn step(pair: &[usize]) -> [usize; 2] {
    [pair[0].min(pair[1]), pair[0].max(pair[1])]
}

/// From the middle of one lane to the next, where there are so many.
fn spacing(lanes: usize) -> f32 {
    (0.7 / lanes as f32).min(0.2)
}

impl Routes {
    pub fn add(&mut self, line: usize, cells: &[usize]) {
        for pair in cells.windows(2) {
            let lines = self.0.entry(step(pair)).or_default();
            if !lines.contains(&line) {
                lines.push(line);
            }
        }
    }

    /// The points of a line that has been added, and the width that it has room for.
    pub fn of(&self, painter: &Painter, line: usize, cells: &[usize]) -> (Vec<Point>, f32) {
        let mut width = BROAD;
        // For each step, the direction across it, and how far that way the line's lane is.
        let lanes = Vec::from_iter(cells.windows(2).map(|pair| {
            let (lines, [from, to]) =
                (&self.0[&step(pair)], step(pair).map(|it| painter.centre(it)));
            let lane = lines.iter().position(|&it| it == line).unwrap_or(0) as f32;
            if lines.len() > 1 {
                width = width.min(0.85 * spacing(lines.len()));
            }
            (
                right(heading(from, to)),
                (lane - (lines.len() - 1) as f32 / 2.0) * spacing(lines.len()),
            )
        }));
        let Some(last) = lanes.len().checked_sub(1) else {
            // A line of one cell is a short stroke, since a dot would pass for some other mark.
            let centre = painter.centre(cells[0]);
            return ([-0.24, 0.24].map(|it| along(centre, [1.0, -1.0], it)).to_vec(), width);
        };
        let is_loop = cells[0] == cells[last + 1];
        let point = |(place, &cell): (usize, &usize)| {
            let before = place.checked_sub(1).unwrap_or(if is_loop { last } else { 0 });
            let after = if place <= last {
                place
            } else if is_loop {
                0
            } else {
                last
            };
            along(painter.centre(cell), meeting(lanes[before], lanes[after]), 1.0)
        };
        (cells.iter().enumerate().map(point).collect(), width)
    }
}

/// Where two lanes meet, from the middle of their cell. If that is far off, or nowhere, the lane
/// that is further out keeps its course and the other bends to it.
fn meeting(([ax, ay], a): (Point, f32), ([bx, by], b): (Point, f32)) -> Point {
    let turn = ax * by - ay * bx;
    let point = [(a * by - b * ay) / turn, (b * ax - a * bx) / turn];
    match () {
        _ if point.iter().all(|it| it.abs() < 0.36) => point,
        _ if a.abs() > b.abs() => [ax * a, ay * a],
        _ => [bx * b, by * b],
    }
}
