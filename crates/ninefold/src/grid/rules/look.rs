//! How a rule is marked on its grid. The geometry and the shades belong to `scene`.

/// The mark of a rule, on its own cells unless it names others.
#[derive(Clone, PartialEq)]
pub(crate) enum Look {
    /// Only the words tell of it, or the borders of the regions.
    Unmarked,
    /// A dashed outline with this in its corner, and perhaps a weight in each cell.
    Cage(String, Vec<i64>),
    /// Shaded areas.
    Areas(Vec<Vec<usize>>),
    /// Two shaded areas with one letter.
    Clones,
    /// Tinted cells, each with this word.
    Named(Hue, &'static str),
    /// Whether the falling diagonal is drawn, and the rising one.
    Diagonals([bool; 2]),
    /// A line through the cells. It gets another hue if a different rule has taken this one.
    Line(Hue, Ends),
    /// A sign between two cells.
    Border(Sign),
    /// A circle on the corner that four cells share, around these digits.
    Quadruple(String),
    /// A figure in each cell.
    Cells(Badge),
    /// The value, outside the grid where the ray begins.
    Outside,
}

/// What a line has besides its stroke.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Ends {
    Plain,
    Bulb,
    HollowBulb,
    /// A dot in the middle.
    Centred,
    /// A bead on each cell and a head at the end, where nothing else would show the order.
    Beads,
    /// A circle or a pill on so many cells, and a head.
    Arrow(usize),
    Circles,
    /// Circles, with the line pointing at each.
    DoubleArrow,
    Diamonds,
}

#[derive(Clone, PartialEq)]
pub(crate) enum Sign {
    /// A dot, with any number in it.
    White(String),
    Black(String),
    Text(String),
    /// It points at the second cell.
    Greater,
}

#[derive(Clone, PartialEq)]
pub(crate) enum Badge {
    Disc,
    Square,
    DoubleRing,
    /// Arrows on the sides that face other cells.
    Inward,
    Outward,
    /// Small digits.
    Digits(String),
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Hue {
    Grey,
    Slate,
    Green,
    Orange,
    Purple,
    Blue,
    Yellow,
    Red,
    Teal,
    Peach,
    Lavender,
    Olive,
    Pink,
    Indigo,
    Brown,
}
