//! The two faces that pages are set in. They are embedded, as printers require.

use std::sync::LazyLock;

use ttf_parser::{Face, GlyphId};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Font {
    /// Has ASCII only.
    Regular,
    /// Also has the letters of titles.
    Bold,
}

impl Font {
    pub const ALL: [Font; 2] = [Font::Regular, Font::Bold];

    /// The height of a capital or a digit, in ems.
    pub const CAP_HEIGHT: f32 = 0.714;

    pub fn file(self) -> &'static [u8] {
        match self {
            Font::Regular => include_bytes!("../../fonts/regular.ttf"),
            Font::Bold => include_bytes!("../../fonts/semibold.ttf"),
        }
    }

    pub fn face(self) -> &'static Face<'static> {
        static FACES: LazyLock<[Face<'static>; 2]> = LazyLock::new(|| {
            Font::ALL.map(|font| Face::parse(font.file(), 0).expect("the fonts are well formed"))
        });
        &FACES[self as usize]
    }

    pub fn glyph(self, symbol: char) -> Option<GlyphId> {
        self.face().glyph_index(symbol)
    }

    /// A length in the font's own units, in ems.
    pub fn ems(self, units: impl Into<f32>) -> f32 {
        units.into() / f32::from(self.face().units_per_em())
    }

    /// The width of a glyph, in ems.
    pub fn advance(self, glyph: GlyphId) -> f32 {
        self.ems(self.face().glyph_hor_advance(glyph).unwrap_or(0))
    }

    /// The width of some text, in ems.
    pub fn width(self, text: &str) -> f32 {
        text.chars().filter_map(|symbol| self.glyph(symbol)).map(|glyph| self.advance(glyph)).sum()
    }
}
