//! What a page is drawn on. Lengths are in points, from the top left.

use super::font::Font;
use crate::scene::{Colour, Figure, Mark, Point};

pub const BLACK: Colour = Colour::BLACK;
pub const SOFT: Colour = Colour::grey(89);

/// Where a scene lies on the page: the corner of its grid, and the side of a cell.
#[derive(Clone, Copy)]
pub struct View {
    pub origin: Point,
    pub pitch: f32,
}

impl View {
    pub fn point(self, [x, y]: Point) -> Point {
        [self.origin[0] + x * self.pitch, self.origin[1] + y * self.pitch]
    }

    /// The width of a stroke. A press loses lines that are finer than this least one.
    pub fn weight(self, width: f32) -> f32 {
        (width * self.pitch).max(0.3)
    }
}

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
    pub colour: Colour,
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
    fn fill(&mut self, rect: Rect, colour: Colour);

    /// Draws any mark but a label.
    fn shape(&mut self, mark: &Mark, view: View);

    /// Sets text on the baseline `y`.
    fn text(&mut self, text: &str, x: f32, y: f32, style: Type);

    /// Sets a symbol with its middle on a point.
    fn symbol(&mut self, symbol: char, [x, y]: [f32; 2], font: Font, size: f32, colour: Colour) {
        let style = Type { font, size, colour, align: Align::Centre };
        self.text(symbol.encode_utf8(&mut [0; 4]), x, y + size * Font::CAP_HEIGHT / 2.0, style);
    }

    fn marks(&mut self, marks: &[Mark], view: View) {
        for mark in marks {
            let Figure::Label { x, y, size, ref text } = mark.figure else {
                self.shape(mark, view);
                continue;
            };
            let ([x, y], size) = (view.point([x, y]), size * view.pitch);
            let colour = mark.fill.unwrap_or(BLACK);
            let style = Type { font: Font::Bold, size, colour, align: Align::Centre };
            self.text(text, x, y + size * Font::CAP_HEIGHT / 2.0, style);
        }
    }
}
