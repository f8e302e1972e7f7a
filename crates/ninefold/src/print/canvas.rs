//! What a page is drawn on, and how a grid is drawn. Lengths are in points, from the top left.

use super::Entry;
use super::font::Font;
use crate::grid::{AsPuzzle, Cell, Digit, StartRef};

/// From 0 for black to 1 for white. Pages have no colour, so they print with one ink.
pub type Grey = f32;
pub const BLACK: Grey = 0.0;
pub const SOFT: Grey = 0.35;

#[derive(Clone, Copy)]
pub struct Rect {
    pub x: f32,
    pub y: f32,
    pub width: f32,
    pub height: f32,
}

#[derive(Clone, Copy)]
pub enum Align {
    Left,
    Centre,
    Right,
}

#[derive(Clone, Copy)]
pub struct Type {
    pub font: Font,
    pub size: f32,
    pub grey: Grey,
    pub align: Align,
}

impl Type {
    /// The size, or a smaller one at which `text` fits a width.
    pub fn fitted(self, text: &str, width: f32) -> Type {
        let ems = self.font.width(text);
        if ems * self.size > width { Type { size: width / ems, ..self } } else { self }
    }
}

pub trait Canvas {
    fn fill(&mut self, rect: Rect, grey: Grey);

    /// Sets text on the baseline `y`. The font has every character.
    fn text(&mut self, text: &str, x: f32, y: f32, style: Type);

    /// Sets a symbol with its middle on a point.
    fn symbol(&mut self, symbol: char, [x, y]: [f32; 2], font: Font, size: f32, grey: Grey) {
        let style = Type { font, size, grey, align: Align::Centre };
        self.text(symbol.encode_utf8(&mut [0; 4]), x, y + size * Font::CAP_HEIGHT / 2.0, style);
    }

    /// Draws a puzzle, or its answer with the givens bold and shaded.
    fn grid(&mut self, entry: &Entry, is_answer: bool, [x, y]: [f32; 2], side: f32) {
        let (givens, shape) = (entry.puzzle.as_puzzle().givens(), entry.puzzle.as_puzzle().shape());
        let pitch = side / shape.size() as f32;
        let corner = |cell: Cell| [x + cell.col as f32 * pitch, y + cell.row as f32 * pitch];
        for [x, y] in givens.givens().filter(|_| is_answer).map(|(cell, _)| corner(cell)) {
            self.fill(Rect { x, y, width: pitch, height: pitch }, 0.87);
        }
        let thin = (pitch / 60.0).clamp(0.3, 0.7);
        for (is_box, weight, grey) in [(false, thin, SOFT), (true, 3.6 * thin, BLACK)] {
            for line in 0..=shape.size() {
                let (at, length) = (line as f32 * pitch - weight / 2.0, side + weight);
                if (line % shape.box_rows() == 0) == is_box {
                    self.fill(
                        Rect { x: x - weight / 2.0, y: y + at, width: length, height: weight },
                        grey,
                    );
                }
                if (line % shape.box_cols() == 0) == is_box {
                    self.fill(
                        Rect { x: x + at, y: y - weight / 2.0, width: weight, height: length },
                        grey,
                    );
                }
            }
        }
        let spell = |digit: Digit| entry.symbols.spell(Some(digit));
        for cell in shape.cells() {
            let at = |across: f32, down: f32| {
                [corner(cell)[0] + across * pitch, corner(cell)[1] + down * pitch]
            };
            let solved =
                entry.solution.as_ref().filter(|_| is_answer).and_then(|grid| grid.get(cell));
            match (givens.get(cell), solved, entry.puzzle.as_puzzle().start()) {
                (Some(digit), ..) => {
                    self.symbol(spell(digit), at(0.5, 0.5), Font::Bold, 0.62 * pitch, BLACK)
                }
                (_, Some(digit), _) => {
                    self.symbol(spell(digit), at(0.5, 0.5), Font::Regular, 0.62 * pitch, BLACK)
                }
                (_, _, StartRef::Candidates(marks)) => {
                    let (cols, rows) = (shape.box_cols(), shape.box_rows());
                    let spread = |place: usize, places: usize| {
                        0.06 + 0.88 * (place as f32 + 0.5) / places as f32
                    };
                    for digit in marks.get(cell).iter() {
                        let place = usize::from(digit.get()) - 1;
                        let middle = at(spread(place % cols, cols), spread(place / cols, rows));
                        self.symbol(
                            spell(digit),
                            middle,
                            Font::Regular,
                            0.8 * pitch / cols.max(rows) as f32,
                            SOFT,
                        );
                    }
                }
                _ => {}
            }
        }
    }
}
