//! Clues outside the grid.

use super::mark::{along, heading};
use super::painter::{Item, Painter, SAMPLE};
use super::{Colour, Layer, Mark, Point};
use crate::grid::rules::Look;

/// From one clue to the next behind it.
const DEPTH: f32 = 0.76;

struct Clue {
    text: String,
    note: usize,
    /// The middle of the cell that it would have, if the grid were larger.
    spot: Point,
    /// The step along its line.
    way: Point,
}

impl Clue {
    fn is_diagonal(&self) -> bool {
        self.way[0] * self.way[1] != 0.0
    }
}

pub fn draw(painter: &mut Painter, items: &[Item<'_>]) {
    let (mut clues, mut kinds) = (Vec::new(), Vec::new());
    for Item { placed, note, .. } in items.iter().filter(|it| it.look == Look::Outside) {
        let (down, across) = placed.direction();
        let way = [across as f32, down as f32];
        let spot = along(painter.centre(placed.cells[0]), way, -1.0);
        let clue = Clue { text: placed.written(), note: *note, spot, way };
        if !clue.is_diagonal() && !kinds.contains(note) {
            kinds.push(*note);
        }
        clues.push(clue);
    }
    let side = painter.size as f32;
    for (number, clue @ Clue { text, note, spot, way }) in clues.iter().enumerate() {
        let outward = spot.map(|it| f32::from(it > side) - f32::from(it < 0.0));
        // How many clues at its spot, among the first so many, meet some test.
        let count = |among: usize, test: &dyn Fn(&Clue) -> bool| {
            clues[..among].iter().filter(|it| it.spot == *spot && test(it)).count() as f32
        };
        if clue.is_diagonal() {
            // Two that point different ways share their spot, each on the side of its own arrow.
            let is_shared = count(clues.len(), &|it| it.is_diagonal() && it.way != *way) > 0.0;
            let spot = along(*spot, outward, DEPTH * count(number, &|it| it.way == *way));
            let (aside, tip) = (along(*way, outward, 1.0), along(spot, *way, 0.44));
            painter.add(match is_shared {
                true => Mark::label(along(spot, aside, 0.24), text, 0.34, 0.42),
                false => Mark::label(along(spot, *way, -0.03), text, 0.44, 0.8),
            });
            painter.add_all(pointer(tip, *way, 1.0));
            painter.sample(*note, pointer([1.3, 0.8], [1.0, 1.0], 2.6));
        } else {
            // Diagonal clues stay next to the grid, where their arrows point true.
            let behind = count(clues.len(), &Clue::is_diagonal).min(1.0)
                + count(number, &|it| !it.is_diagonal());
            let frame = kinds.iter().position(|it| it == note).filter(|_| kinds.len() > 1);
            painter.add_all(framed(text, along(*spot, outward, DEPTH * behind - 0.04), frame));
            if frame.is_some() {
                painter.sample(*note, framed("", SAMPLE, frame));
            }
        }
    }
}

fn pointer(tip: Point, way: Point, scale: f32) -> Vec<Mark> {
    let shaft = Mark::line(&[along(tip, way, -0.2 * scale), tip]);
    let head = Mark::chevron(tip, heading([0.0; 2], way), [0.09 * scale, 0.075 * scale]);
    [shaft, head].map(|it| it.stroked(Colour::BLACK, 0.028 * scale).on(Layer::Clue)).to_vec()
}

/// A clue, in the frame of its kind where a puzzle has several.
fn framed(text: &str, at: Point, frame: Option<usize>) -> Vec<Mark> {
    let Some(frame) = frame else { return vec![Mark::label(at, text, 0.48, 0.74)] };
    let shape = match frame {
        0 | 3 => Mark::circle(at, 0.33),
        2 => Mark::diamond(at, 0.39),
        _ => Mark::rect(at, [0.6; 2], 0.0),
    };
    let shape = if frame > 2 { shape.filled(Colour::grey(205)) } else { shape };
    let label = (!text.is_empty()).then(|| Mark::label(at, text, 0.38, 0.44));
    [shape.stroked(Colour::grey(70), 0.028).on(Layer::Clue)].into_iter().chain(label).collect()
}
