//! The few figures that every picture is made of.

use serde::Serialize;

use super::Colour;

/// Across and down, in cells.
pub type Point = [f32; 2];

/// An upright rectangle.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[allow(missing_docs, reason = "the fields are the top left corner and the lengths")]
pub struct Bounds {
    pub x: f32,
    pub y: f32,
    pub width: f32,
    pub height: f32,
}

/// The layers from the bottom up. An app's highlights go well above `Shade`, and its digits on top.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Layer {
    /// Tinted cells.
    Shade,
    /// Lines, and figures that lie under a digit.
    Line,
    /// The outlines of cages.
    Cage,
    /// The lines of the grid.
    Grid,
    /// Dots, totals and other clues.
    Clue,
}

/// A figure with its paint.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Mark {
    /// Its layer.
    pub layer: Layer,
    /// Its form.
    #[serde(flatten)]
    pub figure: Figure,
    /// The colour inside it, or that of a label's text.
    pub fill: Option<Colour>,
    /// The line along it, drawn over the fill.
    pub stroke: Option<Stroke>,
}

/// A form.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "type", rename_all = "lowercase")]
#[allow(missing_docs, reason = "each variant explains its fields")]
pub enum Figure {
    /// Runs of straight lines. Closed ones are filled by the non-zero rule: a hole runs the other way.
    Path { runs: Vec<Vec<Point>>, closed: bool },
    /// A circle about `x` and `y`.
    Circle { x: f32, y: f32, radius: f32 },
    /// A rectangle from its top left corner, with the corners rounded to `radius`.
    Rect { x: f32, y: f32, width: f32, height: f32, radius: f32 },
    /// Semibold text, with the middle of its capitals on `x` and `y`. `size` is the font's.
    Label { x: f32, y: f32, size: f32, text: String },
}

/// A line with round ends and joins.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Stroke {
    /// Its colour.
    pub colour: Colour,
    /// Its width.
    pub width: f32,
    /// The lengths of its dashes and gaps in turn, or none if it is solid.
    pub dash: &'static [f32],
}

/// The point so far from another in some direction.
pub(super) fn along([x, y]: Point, [dx, dy]: Point, length: f32) -> Point {
    [x + dx * length, y + dy * length]
}

pub(super) fn distance([ax, ay]: Point, [bx, by]: Point) -> f32 {
    ((bx - ax) * (bx - ax) + (by - ay) * (by - ay)).sqrt()
}

/// The direction from one point to another, of length 1.
pub(super) fn heading(from: Point, to: Point) -> Point {
    let length = distance(from, to).max(1e-6);
    [(to[0] - from[0]) / length, (to[1] - from[1]) / length]
}

/// A direction turned a quarter to the right.
pub(super) fn right([dx, dy]: Point) -> Point {
    [-dy, dx]
}

/// The width of some text in ems: that of as many digits in the usual sans-serif fonts, and more
/// for capitals. The scene has no font to measure.
pub(super) fn ems(text: &str) -> f32 {
    text.bytes().map(|it| if it.is_ascii_uppercase() { 0.7 } else { 0.58 }).sum()
}

/// A thousandth of a cell cannot be seen, and keeps the JSON short.
fn rounded(length: f32) -> f32 {
    (length * 1000.0).round() / 1000.0 + 0.0
}

impl Mark {
    fn new(figure: Figure) -> Mark {
        Mark { layer: Layer::Line, figure, fill: None, stroke: None }
    }

    pub(super) fn path(mut runs: Vec<Vec<Point>>, closed: bool) -> Mark {
        runs.iter_mut().flatten().for_each(|point| *point = point.map(rounded));
        Mark::new(Figure::Path { runs, closed })
    }

    pub(super) fn line(points: &[Point]) -> Mark {
        Mark::path(vec![points.to_vec()], false)
    }

    pub(super) fn circle(centre: Point, radius: f32) -> Mark {
        let [x, y] = centre.map(rounded);
        Mark::new(Figure::Circle { x, y, radius: rounded(radius) })
    }

    pub(super) fn rect([x, y]: Point, [width, height]: [f32; 2], radius: f32) -> Mark {
        let [x, y, width, height] = [x - width / 2.0, y - height / 2.0, width, height].map(rounded);
        Mark::new(Figure::Rect { x, y, width, height, radius })
    }

    pub(super) fn diamond(centre: Point, radius: f32) -> Mark {
        let ways = [[0.0, -1.0], [1.0, 0.0], [0.0, 1.0], [-1.0, 0.0]];
        Mark::path(vec![ways.map(|way| along(centre, way, radius)).to_vec()], true)
    }

    /// An open arrowhead, whose barbs reach so far back and so far to each side.
    pub(super) fn chevron(tip: Point, way: Point, [back, spread]: [f32; 2]) -> Mark {
        let barb = |side| along(along(tip, way, -back), right(way), side);
        Mark::line(&[barb(spread), tip, barb(-spread)])
    }

    /// Black text at this size, or smaller if it would not fit its room.
    pub(super) fn label(centre: Point, text: &str, size: f32, room: f32) -> Mark {
        let ([x, y], size) = (centre.map(rounded), rounded(size.min(room / ems(text))));
        let label = Mark::new(Figure::Label { x, y, size, text: text.to_owned() });
        label.filled(Colour::BLACK).on(Layer::Clue)
    }

    pub(super) fn on(self, layer: Layer) -> Mark {
        Mark { layer, ..self }
    }

    pub(super) fn filled(self, colour: Colour) -> Mark {
        Mark { fill: Some(colour), ..self }
    }

    pub(super) fn stroked(self, colour: Colour, width: f32) -> Mark {
        self.dashed(colour, width, &[])
    }

    pub(super) fn dashed(self, colour: Colour, width: f32, dash: &'static [f32]) -> Mark {
        Mark { stroke: Some(Stroke { colour, width: rounded(width), dash }), ..self }
    }

    /// Widens `[left, top, right, bottom]` to hold it.
    fn stretch(&self, edges: &mut [f32; 4]) {
        let rim = self.stroke.map_or(0.0, |it| it.width / 2.0);
        let mut hold = |centre: Point, reach: [f32; 2]| {
            for axis in 0..2 {
                edges[axis] = edges[axis].min(centre[axis] - reach[axis] - rim);
                edges[axis + 2] = edges[axis + 2].max(centre[axis] + reach[axis] + rim);
            }
        };
        match self.figure {
            Figure::Path { ref runs, .. } => {
                runs.iter().flatten().for_each(|&it| hold(it, [0.0; 2]))
            }
            Figure::Circle { x, y, radius } => hold([x, y], [radius; 2]),
            Figure::Rect { x, y, width, height, .. } => {
                hold([x + width / 2.0, y + height / 2.0], [width / 2.0, height / 2.0])
            }
            Figure::Label { x, y, size, ref text } => {
                hold([x, y], [size * ems(text) / 2.0, size / 2.0])
            }
        }
    }
}

impl Bounds {
    pub(super) fn around(marks: &[Mark]) -> Bounds {
        let mut edges = [0.0; 4];
        marks.iter().for_each(|mark| mark.stretch(&mut edges));
        let [x, y, right, bottom] = edges;
        let [x, y, width, height] = [x, y, right - x, bottom - y].map(rounded);
        Bounds { x, y, width, height }
    }
}
