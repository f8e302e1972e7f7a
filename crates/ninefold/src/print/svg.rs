//! One grid as SVG.

use std::fmt::Write;

use quick_xml::escape::escape;

use super::canvas::{Align, BLACK, Canvas, Grey, Rect, Type};
use super::font::Font;
use super::{Entry, Title};
use crate::grid::AsPuzzle;

struct Svg(String);

fn colour(grey: Grey) -> String {
    format!("#{0:02x}{0:02x}{0:02x}", (grey * 255.0).round() as u8)
}

// Writing to a string cannot fail.
impl Canvas for Svg {
    fn fill(&mut self, Rect { x, y, width, height }: Rect, grey: Grey) {
        let fill = colour(grey);
        let _ = writeln!(
            self.0,
            r#"<rect x="{x:.2}" y="{y:.2}" width="{width:.2}" height="{height:.2}" fill="{fill}"/>"#
        );
    }

    fn text(&mut self, text: &str, x: f32, y: f32, Type { font, size, grey, align }: Type) {
        let (anchor, weight) =
            (["start", "middle", "end"][align as usize], [400, 600][font as usize]);
        let (fill, text) = (colour(grey), escape(text));
        let _ = writeln!(
            self.0,
            r#"<text x="{x:.2}" y="{y:.2}" font-size="{size:.1}" font-weight="{weight}" text-anchor="{anchor}" fill="{fill}">{text}</text>"#
        );
    }
}

impl Entry {
    /// The puzzle as an SVG picture, or its answer, under an optional title.
    pub fn svg(&self, title: Option<&Title>, is_answer: bool) -> String {
        const MARGIN: f32 = 4.0;
        let side = 40.0 * (self.puzzle.as_puzzle().shape().size() as f32).clamp(6.0, 18.0);
        let title = title.filter(|Title(title)| !title.is_empty());
        let top = MARGIN + if title.is_some() { 32.0 } else { 0.0 };
        let (width, height) = (side + 2.0 * MARGIN, top + side + MARGIN);
        let mut svg = Svg(format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" font-family="'Open Sans', Helvetica, Arial, sans-serif">"#
        ) + "\n");
        svg.fill(Rect { x: 0.0, y: 0.0, width, height }, 1.0);
        if let Some(Title(title)) = title {
            let style = Type { font: Font::Bold, size: 18.0, grey: BLACK, align: Align::Left };
            svg.text(title, MARGIN, 24.0, style.fitted(title, side));
        }
        svg.grid(self, is_answer, [MARGIN, top], side);
        svg.0 + "</svg>\n"
    }
}
