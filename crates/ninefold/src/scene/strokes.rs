//! The figure of one line: its stroke, and its bulb, head, circles or beads.

use super::mark::{along, distance, heading};
use super::palette::Pen;
use super::{Colour, Mark, Point};
use crate::grid::rules::Ends;

/// The radius of a circle around a digit.
const RING: f32 = 0.39;
const THIN: f32 = 0.05;

#[derive(Clone, Copy)]
pub enum Style {
    /// Told from others by its pen.
    Broad(Pen),
    /// Told by its ends, and by its dashes if another rule has the same ends.
    Thin(Colour, &'static [f32]),
}

/// One line. Its `points` are near the `centres` of its cells.
pub fn figure(
    style: Style,
    ends: Ends,
    bulb: &[Point],
    centres: &[Point],
    points: Vec<Point>,
    width: f32,
) -> Vec<Mark> {
    // Where a line leaps, it must show which of the cells on its way are its own.
    let leaps = centres.windows(2).any(|pair| distance(pair[0], pair[1]) > 1.7);
    let beads = |colour, radius: f32| {
        let beads = points.iter().filter(|_| leaps || ends == Ends::Beads);
        Vec::from_iter(beads.map(|&it| Mark::circle(it, radius).filled(colour)))
    };
    match style {
        Style::Broad(pen) => {
            let width = if ends == Ends::Beads { 0.6 * width } else { width };
            let beads = beads(pen.colour, 0.5 * width + 0.1);
            [broad(pen, ends, centres[0], &points, width), beads].concat()
        }
        Style::Thin(colour, dash) => {
            let beads = beads(colour.pale(), 0.12);
            [beads, thin(colour, dash, ends, bulb, centres, points)].concat()
        }
    }
}

fn broad(pen: Pen, ends: Ends, first: Point, points: &[Point], width: f32) -> Vec<Mark> {
    let (mut marks, last) = (pen.strokes(&Mark::line(points), width), points.len() - 1);
    match ends {
        Ends::Bulb => marks.push(Mark::circle(first, 0.35).filled(pen.colour)),
        Ends::HollowBulb => {
            marks.push(Mark::circle(first, 0.32).filled(Colour::WHITE).stroked(pen.colour, 0.11))
        }
        Ends::Centred => {
            let middle = [0, 1].map(|n| (points[last / 2][n] + points[last.div_ceil(2)][n]) / 2.0);
            marks.push(Mark::circle(middle, 0.5 * width + 0.11).filled(pen.colour));
        }
        Ends::Beads => {
            // Between the last two beads, where no digit hides it.
            let way = heading(points[last - 1], points[last]);
            let head = Mark::chevron(along(points[last], way, -0.36), way, [0.18, 0.18]);
            marks.push(head.stroked(pen.colour.deep(), THIN));
        }
        _ => {}
    }
    marks
}

fn thin(
    colour: Colour,
    dash: &'static [f32],
    ends: Ends,
    bulb: &[Point],
    centres: &[Point],
    mut points: Vec<Point>,
) -> Vec<Mark> {
    let (mut marks, last) = (Vec::new(), points.len() - 1);
    let (forward, backward) =
        (heading(points[last - 1], points[last]), heading(points[1], points[0]));
    // The figures at the ends are not filled, so that any mark under them shows. The stroke stops there.
    if let Ends::Arrow(_) = ends {
        let [first, end] =
            if is_pill(bulb) { [bulb[0], bulb[bulb.len() - 1]] } else { [centres[0]; 2] };
        let nearest = |at: Point| [0, 1].map(|n| at[n].max(first[n]).min(end[n]));
        points[0] = rim(points[0], backward, &|at| distance(at, nearest(at)) < RING);
        // The head lies past the digit, which would hide it.
        points[last] = along(points[last], forward, 0.33);
        marks.push(Mark::chevron(points[last], forward, [0.17, 0.17]));
        if is_pill(bulb) {
            let middle = [0, 1].map(|n| (first[n] + end[n]) / 2.0);
            marks.push(Mark::rect(middle, [0, 1].map(|n| end[n] - first[n] + 2.0 * RING), RING));
        } else {
            marks.extend(bulb.iter().map(|&it| Mark::circle(it, RING)));
            marks.extend(bulb.windows(2).map(|pair| {
                let way = heading(pair[0], pair[1]);
                Mark::line(&[along(pair[0], way, RING), along(pair[1], way, -RING)])
            }));
        }
    } else {
        for (place, centre, way) in
            [(0, centres[0], backward), (last, centres[centres.len() - 1], forward)]
        {
            if ends == Ends::Diamonds {
                let steps = |at: Point| (at[0] - centre[0]).abs() + (at[1] - centre[1]).abs();
                points[place] = rim(points[place], way, &|at| steps(at) < 0.45);
                marks.push(Mark::diamond(centre, 0.45));
            } else {
                points[place] = rim(points[place], way, &|at| distance(at, centre) < RING);
                marks.push(Mark::circle(centre, RING));
            }
            if ends == Ends::DoubleArrow {
                marks.push(Mark::chevron(points[place], way, [0.15, 0.15]));
            }
        }
    }
    let mut marks = Vec::from_iter(marks.into_iter().map(|it| it.stroked(colour, THIN)));
    marks.push(Mark::line(&points).dashed(colour, THIN, dash));
    marks
}

/// Where a stroke that arrives at `end`, going this way, enters the figure around that end.
fn rim(mut end: Point, way: Point, is_inside: &dyn Fn(Point) -> bool) -> Point {
    for _ in 0..60 {
        end = along(end, way, if is_inside(end) { -0.01 } else { 0.0 });
    }
    end
}

/// Whether a bulb reads as a number does: in an unbroken run, to the right or down.
pub fn is_pill(bulb: &[Point]) -> bool {
    let runs = |way: Point| {
        let follows =
            |pair: &[Point]| heading(pair[0], pair[1]) == way && distance(pair[0], pair[1]) <= 1.0;
        bulb.windows(2).all(follows)
    };
    bulb.len() > 1 && (runs([1.0, 0.0]) || runs([0.0, 1.0]))
}
