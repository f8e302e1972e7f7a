//! Pages as PDF.

use std::collections::BTreeMap;

use miniz_oxide::deflate::compress_to_vec_zlib;
use pdf_writer::types::{
    CidFontType, FontFlags, LineCapStyle, LineJoinStyle, SystemInfo, UnicodeCmap,
};
use pdf_writer::{Content, Filter, Finish, Name, Pdf, Ref, Str, TextStr};
use ttf_parser::GlyphId;

use super::canvas::{Canvas, Rect, Type, View};
use super::font::Font;
use crate::scene::{Colour, Figure, Mark, Point};

/// A subset's name begins with six capitals and a plus.
const NAMES: [Name<'_>; 2] = [Name(b"NINEFA+OpenSans"), Name(b"NINEFB+OpenSans-Semibold")];
const KEYS: [Name<'_>; 2] = [Name(b"R"), Name(b"B")];
const IDENTITY: SystemInfo<'_> =
    SystemInfo { registry: Str(b"Adobe"), ordering: Str(b"Identity"), supplement: 0 };

pub struct Document {
    pdf: Pdf,
    next: Ref,
    tree: Ref,
    fonts: [Ref; 2],
    size: [f32; 2],
    pages: Vec<Ref>,
    /// The page in hand.
    content: Content,
    /// For each font, the character of each glyph that has been set.
    used: [BTreeMap<u16, char>; 2],
}

/// A hundredth of a point is finer than any press, and keeps the numbers short.
fn rounded(points: f32) -> f32 {
    (points * 100.0).round() / 100.0
}

/// Pages print with one ink, so the three parts of a colour are equal.
fn grey(Colour([level, ..]): Colour) -> f32 {
    rounded(f32::from(level) / 255.0)
}

fn deflate(bytes: &[u8]) -> Vec<u8> {
    compress_to_vec_zlib(bytes, 3)
}

impl Canvas for Document {
    fn fill(&mut self, Rect { x, y, width, height }: Rect, colour: Colour) {
        let [x, y, width, height] = [x, self.size[1] - y - height, width, height].map(rounded);
        self.content.set_fill_gray(grey(colour)).rect(x, y, width, height).fill_nonzero();
    }

    fn shape(&mut self, Mark { figure, fill, stroke, .. }: &Mark, view: View) {
        let (content, height) = (&mut self.content, self.size[1]);
        let on_page = |point| {
            let [x, y] = view.point(point);
            [rounded(x), rounded(height - y)]
        };
        content.save_state();
        if let Some(colour) = fill {
            content.set_fill_gray(grey(*colour));
        }
        if let Some(stroke) = stroke {
            content.set_stroke_gray(grey(stroke.colour));
            content.set_line_width(rounded(view.weight(stroke.width)));
            content.set_line_cap(LineCapStyle::RoundCap).set_line_join(LineJoinStyle::RoundJoin);
            let dashes = stroke.dash.iter().map(|length| rounded(length * view.pitch).max(0.01));
            content.set_dash_pattern(dashes, 0.0);
        }
        match *figure {
            Figure::Path { ref runs, closed } => {
                for run in runs {
                    for (place, [x, y]) in run.iter().map(|&it| on_page(it)).enumerate() {
                        if place == 0 {
                            content.move_to(x, y)
                        } else {
                            content.line_to(x, y)
                        };
                    }
                    if closed {
                        content.close_path();
                    }
                }
            }
            Figure::Circle { x, y, radius } => round(content, [x, y], [x, y], radius, &on_page),
            Figure::Rect { x, y, width, height, radius } => {
                let far = [x + width - radius, y + height - radius];
                round(content, [x + radius, y + radius], far, radius, &on_page)
            }
            Figure::Label { .. } => {}
        }
        match (fill, stroke) {
            (Some(_), Some(_)) => content.fill_nonzero_and_stroke(),
            (Some(_), None) => content.fill_nonzero(),
            (None, _) => content.stroke(),
        };
        content.restore_state();
    }

    fn text(&mut self, text: &str, x: f32, y: f32, Type { font, size, colour, align }: Type) {
        // Only the name of a custom rule can have a character that the font lacks.
        let text = &text.replace(|symbol| font.glyph(symbol).is_none(), "?");
        let mut codes = Vec::new();
        for (symbol, GlyphId(glyph)) in text.chars().filter_map(|it| Some((it, font.glyph(it)?))) {
            self.used[font as usize].insert(glyph, symbol);
            codes.extend(glyph.to_be_bytes());
        }
        let x = x - font.width(text) * size * [0.0, 0.5, 1.0][align as usize];
        self.content
            .set_fill_gray(grey(colour))
            .begin_text()
            .set_font(KEYS[font as usize], rounded(size));
        self.content.next_line(rounded(x), rounded(self.size[1] - y)).show(Str(&codes)).end_text();
    }
}

/// The path at some distance around a rectangle, which may be only a point. PDF has no arcs.
fn round(
    content: &mut Content,
    [left, top]: Point,
    [right, bottom]: Point,
    radius: f32,
    on_page: &dyn Fn(Point) -> Point,
) {
    /// How far along its tangents a Bézier curve's handles lie, to make a quarter of a circle.
    const HANDLE: f32 = 0.5523;
    let corners = [[right, top], [right, bottom], [left, bottom], [left, top]];
    let ways = [[0.0, -1.0], [1.0, 0.0], [0.0, 1.0], [-1.0, 0.0]];
    for (n, corner) in corners.into_iter().enumerate() {
        let (from, to): (Point, Point) = (ways[n], ways[(n + 1) % 4]);
        let at = |a: f32, b: f32| {
            on_page([0, 1].map(|k| corner[k] + radius * (a * from[k] + b * to[k])))
        };
        let [[x0, y0], [x1, y1], [x2, y2], [x3, y3]] =
            [at(1.0, 0.0), at(1.0, HANDLE), at(HANDLE, 1.0), at(0.0, 1.0)];
        if n == 0 {
            content.move_to(x0, y0)
        } else {
            content.line_to(x0, y0)
        };
        if radius > 0.0 {
            content.cubic_to(x1, y1, x2, y2, x3, y3);
        }
    }
    content.close_path();
}

impl Document {
    pub fn new(size: [f32; 2]) -> Document {
        let mut next = Ref::new(1);
        let (tree, fonts) = (next.bump(), [next.bump(), next.bump()]);
        let (pages, used) = Default::default();
        Document { pdf: Pdf::new(), next, tree, fonts, size, pages, content: Content::new(), used }
    }

    /// The number of the page in hand, from 1.
    pub fn page_number(&self) -> usize {
        self.pages.len() + 1
    }

    pub fn end_page(&mut self) {
        let (id, stream) = (self.next.bump(), self.next.bump());
        let content = std::mem::replace(&mut self.content, Content::new()).finish();
        self.pdf.stream(stream, &deflate(&content)).filter(Filter::FlateDecode);
        let mut page = self.pdf.page(id);
        page.parent(self.tree).contents(stream);
        page.media_box(pdf_writer::Rect::new(0.0, 0.0, self.size[0], self.size[1]));
        page.resources().fonts().pairs(KEYS.into_iter().zip(self.fonts));
        self.pages.push(id);
    }

    pub fn finish(mut self, title: &str) -> Vec<u8> {
        Font::ALL.into_iter().for_each(|font| self.embed(font));
        self.pdf.pages(self.tree).count(self.pages.len() as i32).kids(self.pages);
        self.pdf.catalog(self.next.bump()).pages(self.tree);
        self.pdf
            .document_info(self.next.bump())
            .title(TextStr(title))
            .producer(TextStr("Ninefold"));
        self.pdf.finish()
    }

    fn embed(&mut self, font: Font) {
        let [glyphs, descriptor, file, unicode] = [(); 4].map(|()| self.next.bump());
        let (name, face, used) = (NAMES[font as usize], font.face(), &self.used[font as usize]);
        let thousandths = |units: i16| 1000.0 * font.ems(units);

        let mut type0 = self.pdf.type0_font(self.fonts[font as usize]);
        type0.base_font(name).encoding_predefined(Name(b"Identity-H"));
        type0.descendant_font(glyphs).to_unicode(unicode);
        type0.finish();

        let mut cid = self.pdf.cid_font(glyphs);
        cid.subtype(CidFontType::Type2).base_font(name).system_info(IDENTITY);
        cid.font_descriptor(descriptor).cid_to_gid_map_predefined(Name(b"Identity"));
        let (mut widths, mut cmap) = (cid.widths(), UnicodeCmap::new(Name(b"Custom"), IDENTITY));
        for (&glyph, &symbol) in used {
            widths.consecutive(glyph, [1000.0 * font.advance(GlyphId(glyph))]);
            cmap.pair(glyph, symbol);
        }
        widths.finish();
        cid.finish();
        self.pdf.cmap(unicode, &cmap.finish());

        let bounds = face.global_bounding_box();
        let [left, bottom, right, top] =
            [bounds.x_min, bounds.y_min, bounds.x_max, bounds.y_max].map(thousandths);
        self.pdf
            .font_descriptor(descriptor)
            .name(name)
            .flags(FontFlags::SYMBOLIC)
            .bbox(pdf_writer::Rect::new(left, bottom, right, top))
            .italic_angle(0.0)
            .ascent(thousandths(face.ascender()))
            .descent(thousandths(face.descender()))
            .cap_height(1000.0 * Font::CAP_HEIGHT)
            .stem_v([80.0, 115.0][font as usize])
            .font_file2(file);
        let packed = deflate(font.file());
        let mut stream = self.pdf.stream(file, &packed);
        stream.filter(Filter::FlateDecode).pair(Name(b"Length1"), font.file().len() as i32);
    }
}
