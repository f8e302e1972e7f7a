//! The rules in words, broken into lines, each sentence after a sample of its mark.

use super::canvas::{Align, BLACK, Canvas, Type, View};
use super::font::Font;
use crate::scene::{Mark, Note, Point};

/// In ems: a line of text, the space after a sentence, and a cell of a sample.
const LEADING: f32 = 1.3;
const SPACE: f32 = 0.35;
const PITCH: f32 = 1.35;

pub struct Key<'a> {
    size: f32,
    /// Where the text starts.
    indent: f32,
    rows: Vec<Row<'a>>,
}

/// One line.
pub struct Row<'a> {
    text: String,
    font: Font,
    sample: &'a [Mark],
    pub height: f32,
}

impl<'a> Key<'a> {
    pub fn new(notes: &'a [Note], size: f32, width: f32) -> Key<'a> {
        let has_samples = notes.iter().any(|note| !note.sample.is_empty());
        let indent = if has_samples { (2.0 * PITCH + 0.6) * size } else { 0.0 };
        let mut rows = Vec::new();
        for Note { text, sample } in notes {
            // Only the bold face has accents and other alphabets, which a custom rule's name may need.
            let font = if text.is_ascii() { Font::Regular } else { Font::Bold };
            let lines = wrap(text, font, (width - indent) / size);
            let last = lines.len() - 1;
            rows.extend(lines.into_iter().enumerate().map(|(place, text)| {
                let height = size * (LEADING + if place == last { SPACE } else { 0.0 });
                Row { text, font, sample: if place == 0 { sample } else { &[] }, height }
            }));
        }
        Key { size, indent, rows }
    }

    pub fn rows(&self) -> &[Row<'a>] {
        &self.rows
    }

    pub fn height(&self) -> f32 {
        self.rows.iter().map(|row| row.height).sum()
    }

    pub fn draw(&self, canvas: &mut dyn Canvas, [x, mut y]: Point) {
        for row in &self.rows {
            self.draw_row(canvas, row, [x, y]);
            y += row.height;
        }
    }

    pub fn draw_row(&self, canvas: &mut dyn Canvas, row: &Row<'_>, [x, y]: Point) {
        let Key { size, indent, .. } = *self;
        canvas.marks(row.sample, View { origin: [x, y], pitch: PITCH * size });
        let style = Type { font: row.font, size, colour: BLACK, align: Align::Left };
        canvas.text(&row.text, x + indent, y + size * (PITCH + Font::CAP_HEIGHT) / 2.0, style);
    }
}

/// Lines of at most so many ems. A word is broken only if it is longer than a line.
fn wrap(text: &str, font: Font, ems: f32) -> Vec<String> {
    let (mut lines, mut line, mut used) = (Vec::new(), String::new(), 0.0);
    let advance = |symbol| font.glyph(symbol).map_or(1.0, |glyph| font.advance(glyph));
    for word in text.split_whitespace() {
        // What must fit before each character: a whole word, and then one character.
        let mut needed = advance(' ') + word.chars().map(advance).sum::<f32>();
        for symbol in (!line.is_empty()).then_some(' ').into_iter().chain(word.chars()) {
            if used + needed.max(advance(symbol)) > ems && !line.is_empty() {
                lines.push(std::mem::take(&mut line));
                used = 0.0;
            }
            if symbol != ' ' || !line.is_empty() {
                line.push(symbol);
                used += advance(symbol);
            }
            needed = 0.0;
        }
    }
    lines.push(line);
    lines
}
