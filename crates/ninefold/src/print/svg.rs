//! One grid as SVG.

use std::fmt::Write;

use quick_xml::escape::escape;

use super::canvas::{Align, BLACK, Canvas, Rect, Type, View};
use super::font::Font;
use super::key::Key;
use super::{Entry, Title};
use crate::grid::AsPuzzle;
use crate::scene::{Colour, Figure, Ink, Mark};

struct Svg(String);

/// A length to a tenth of a pixel, with no zeros to spare.
fn short(length: f32) -> f32 {
    (length * 10.0).round() / 10.0 + 0.0
}

// Writing to a string cannot fail.
impl Canvas for Svg {
    fn fill(&mut self, Rect { x, y, width, height }: Rect, colour: Colour) {
        let _ = writeln!(
            self.0,
            r#"<rect x="{x:.2}" y="{y:.2}" width="{width:.2}" height="{height:.2}" fill="{colour}"/>"#
        );
    }

    fn shape(&mut self, Mark { figure, fill, stroke, .. }: &Mark, view: View) {
        let (out, length) = (&mut self.0, |cells: f32| short(cells * view.pitch));
        let _ = match *figure {
            Figure::Path { ref runs, closed } => {
                *out += r#"<path d=""#;
                for run in runs {
                    for (place, &point) in run.iter().enumerate() {
                        let [x, y] = view.point(point).map(short);
                        let _ = write!(out, "{}{x} {y}", if place == 0 { 'M' } else { ' ' });
                    }
                    out.extend(closed.then_some('Z'));
                }
                out.write_char('"')
            }
            Figure::Circle { x, y, radius } => {
                let [x, y] = view.point([x, y]).map(short);
                write!(out, r#"<circle cx="{x}" cy="{y}" r="{}""#, length(radius))
            }
            Figure::Rect { x, y, width, height, radius } => {
                let [x, y] = view.point([x, y]).map(short);
                let [width, height, radius] = [width, height, radius].map(length);
                write!(
                    out,
                    r#"<rect x="{x}" y="{y}" width="{width}" height="{height}" rx="{radius}""#
                )
            }
            Figure::Label { .. } => return,
        };
        if let Some(colour) = fill {
            let _ = write!(out, r#" fill="{colour}""#);
        }
        if let Some(stroke) = stroke {
            let (colour, width) = (stroke.colour, short(view.weight(stroke.width)));
            let _ = write!(out, r#" stroke="{colour}" stroke-width="{width}""#);
            if !stroke.dash.is_empty() {
                let dashes = stroke.dash.iter().map(|&it| length(it).max(0.1).to_string());
                let _ = write!(out, r#" stroke-dasharray="{}""#, Vec::from_iter(dashes).join(" "));
            }
        }
        *out += "/>\n";
    }

    fn text(&mut self, text: &str, x: f32, y: f32, Type { font, size, colour, align }: Type) {
        let (anchor, weight) =
            (["start", "middle", "end"][align as usize], [400, 600][font as usize]);
        // XML has no way to write most control characters, which a custom rule's name might hold.
        let text = escape(
            text.replace(|it: char| it.is_control() || matches!(it, '\u{fffe}' | '\u{ffff}'), "?"),
        );
        let _ = writeln!(
            self.0,
            r#"<text x="{x:.2}" y="{y:.2}" font-size="{size:.1}" font-weight="{weight}" text-anchor="{anchor}" fill="{colour}">{text}</text>"#
        );
    }
}

impl Entry {
    /// The puzzle as an SVG picture, or its answer, under an optional title. A variant is in colour,
    /// with its rules in words below it.
    pub fn svg(&self, title: Option<&Title>, is_answer: bool) -> String {
        self.picture(title, is_answer, true)
    }

    /// The puzzle as SVG with no words, to stand beside text of your own.
    pub fn thumbnail(&self) -> String {
        self.picture(None, false, false)
    }

    fn picture(&self, title: Option<&Title>, is_answer: bool, has_key: bool) -> String {
        const MARGIN: f32 = 4.0;
        const TEXT: f32 = 13.0;
        let (size, scene) =
            (self.puzzle.as_puzzle().shape().size() as f32, self.scene(Ink::Colour));
        // A variant's small totals need larger cells.
        let side = if scene.is_some() { 50.0 } else { 40.0 } * size.clamp(6.0, 18.0);
        let [across, down] = scene.as_ref().map_or([side; 2], |it| {
            [it.bounds.width, it.bounds.height].map(|cells| (cells * side / size).ceil())
        });
        // A viewer without Open Sans may set the words a tenth wider.
        let notes = scene.as_ref().filter(|_| has_key).map_or(&[][..], |it| &it.key);
        let key = Key::new(notes, TEXT, 0.89 * across);
        let title = title.filter(|Title(title)| !title.is_empty());
        let top = MARGIN + if title.is_some() { 32.0 } else { 0.0 };
        let below = if notes.is_empty() { 0.0 } else { (TEXT + key.height()).ceil() };
        let (width, height) = (across + 2.0 * MARGIN, top + down + below + MARGIN);
        let strokes = scene
            .as_ref()
            .map_or("", |_| r#" fill="none" stroke-linecap="round" stroke-linejoin="round""#);
        let mut svg = Svg(format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" font-family="'Open Sans', Helvetica, Arial, sans-serif"{strokes}>"#
        ) + "\n");
        svg.fill(Rect { x: 0.0, y: 0.0, width, height }, Colour::WHITE);
        if let Some(Title(title)) = title {
            let style = Type { font: Font::Bold, size: 18.0, colour: BLACK, align: Align::Left };
            svg.text(title, MARGIN, 24.0, style.fitted(title, across));
        }
        self.draw(
            &mut svg,
            scene.as_ref(),
            is_answer,
            Rect { x: MARGIN, y: top, width: across, height: down },
        );
        key.draw(&mut svg, [MARGIN, top + down + TEXT]);
        svg.0 + "</svg>\n"
    }
}
