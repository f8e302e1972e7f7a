//! How the grids of one page share their room with their rules.
//!
//! All of them get the same side and the same size of type, so that the page looks even. The words
//! go under the grids or beside them, whichever leaves the grids larger.

use super::canvas::{Align, Canvas, SOFT, Type};
use super::font::Font;
use super::key::Key;
use crate::scene::{Note, Point};

/// Sizes of type, each with the least part of its full side that a grid may shrink to for its sake.
const SIZES: [(f32, f32); 5] = [(10.0, 0.95), (9.0, 0.92), (8.0, 0.88), (7.0, 0.8), (6.5, 0.7)];
/// In ems: between a grid and its words, and the narrowest column that reads well.
const GAP: f32 = 1.2;
const COLUMN: f32 = 17.0;

pub struct Slots<'a> {
    /// The side of the square that each grid fills, with its outside clues.
    pub side: f32,
    /// The width and height of that with the longest key.
    pub extent: [f32; 2],
    keys: Vec<&'a [Note]>,
    /// Which keys are too long for any layout.
    is_deferred: Vec<bool>,
    size: f32,
    /// Where a key starts, from the corner of its grid.
    offset: Point,
}

impl<'a> Slots<'a> {
    /// `room` is the width and height that each puzzle has. A plain puzzle has an empty key.
    pub fn new(room: [f32; 2], keys: Vec<&'a [Note]>) -> Slots<'a> {
        let is_deferred =
            Vec::from_iter(keys.iter().map(|&key| Slots::fit(room, &[key]).is_none()));
        let shown = keys
            .iter()
            .zip(&is_deferred)
            .map(|(&key, &is_deferred)| if is_deferred { &[] } else { key });
        if keys.iter().all(|key| key.is_empty()) {
            let side = room[0].min(room[1]);
            return Slots {
                side,
                extent: [side; 2],
                keys,
                is_deferred,
                size: 0.0,
                offset: [0.0; 2],
            };
        }
        match Slots::fit(room, &Vec::from_iter(shown)) {
            Some(slots) => Slots { keys, is_deferred, ..slots },
            // Some fit only below and others only beside.
            None => {
                let slots = Slots::fit(room, &[]).expect("there is room for one line");
                Slots {
                    is_deferred: keys.iter().map(|key| !key.is_empty()).collect(),
                    keys,
                    ..slots
                }
            }
        }
    }

    /// The layout with the largest type that leaves the grids large enough.
    fn fit([width, height]: [f32; 2], keys: &[&[Note]]) -> Option<Slots<'a>> {
        let full = width.min(height);
        SIZES.into_iter().find_map(|(size, least)| {
            // There is always a line, to say where a key has gone.
            let tallest = |width| {
                keys.iter()
                    .map(|key| Key::new(key, size, width).height())
                    .fold(1.5 * size, f32::max)
            };
            let (gap, words) = (GAP * size, tallest(width));
            let mut sides = (0..)
                .map(|step| full * (1.0 - 0.01 * step as f32))
                .take_while(|&it| it >= least * full);
            let (side, extent, offset) = sides.find_map(|side| {
                let column = width - side - gap;
                if side + gap + words <= height {
                    // Words no wider than their grid look best.
                    let fitted =
                        Some([side, tallest(side)]).filter(|it| side + gap + it[1] <= height);
                    let [width, words] = fitted.unwrap_or([width, words]);
                    Some((side, [width, side + gap + words], [0.0, side + gap]))
                } else {
                    let words = (column >= COLUMN * size).then(|| tallest(column))?;
                    (words <= height).then_some((side, [width, side.max(words)], [side + gap, 0.0]))
                }
            })?;
            Some(Slots { side, extent, keys: Vec::new(), is_deferred: Vec::new(), size, offset })
        })
    }

    /// Sets the key of the grid at `x` and `y`. One that is too long is handed back.
    pub fn draw_key(
        &self,
        canvas: &mut dyn Canvas,
        place: usize,
        [x, y]: Point,
    ) -> Option<&'a [Note]> {
        const ELSEWHERE: &str = "The rules follow the last puzzle.";
        let (key, size, width) = (self.keys[place], self.size, self.extent[0] - self.offset[0]);
        let [x, y] = [x + self.offset[0], y + self.offset[1]];
        if self.is_deferred[place] {
            let style = Type { font: Font::Regular, size, colour: SOFT, align: Align::Left };
            canvas.text(ELSEWHERE, x, y + size, style);
            return Some(key);
        }
        Key::new(key, size, width).draw(canvas, [x, y]);
        None
    }
}
