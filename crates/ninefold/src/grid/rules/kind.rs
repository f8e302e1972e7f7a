//! What is known about each kind of rule, and a rule as it lies on its grid.

use super::{Look, Rule, Terms, families};
use crate::grid::Shape;

/// A kind of rule. Most fields have a usual value: see [`Kind::USUAL`].
pub(crate) struct Kind {
    pub name: &'static str,
    /// Other names that are read as this one.
    pub aliases: &'static [&'static str],
    pub values: Values,
    pub span: Span,
    /// Anything else that its values and cells must meet.
    pub check: fn(&Placed<'_>) -> Result<(), &'static str>,
    /// The rule as a sentence for a player.
    pub words: fn(&Placed<'_>) -> String,
    /// How it is marked. Its words must be true of that in colour and in one ink, so they name no hue.
    pub look: fn(&Placed<'_>) -> Look,
    /// The plain check, on the digits of [`Placed::scope`] in a full grid.
    pub holds: fn(&Placed<'_>, &[i64]) -> bool,
    /// The same meaning for the engine.
    pub post: fn(&Placed<'_>, &mut Terms),
}

/// What follows a rule's `=`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Values {
    None,
    /// One number, or none for the usual one.
    Optional,
    One,
    /// Any count of numbers, joined by `_`.
    List,
    /// A character for each: `0`-`9`, `A`-`Z`, or `.` for −1.
    Symbols,
}

/// What follows a rule's `:`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Span {
    /// No cell: the rule is about the whole grid.
    Grid,
    /// Cells that are marked, where the rule is also about others.
    Marks,
    /// Different cells, in any order.
    Area,
    /// Two different cells.
    Pair,
    /// Cells in order. It may cross itself, or close in a loop.
    Path,
    /// The two ends of a straight line, of which the first is next to the clue.
    Ray,
}

impl Kind {
    pub const USUAL: Kind = Kind {
        name: "",
        aliases: &[],
        values: Values::None,
        span: Span::Path,
        check: |_| Ok(()),
        words: |_| String::new(),
        look: |_| Look::Unmarked,
        holds: |_, _| true,
        post: |_, _| {},
    };

    pub fn all() -> impl Iterator<Item = &'static Kind> {
        families::ALL.iter().flat_map(|(_, kinds)| *kinds)
    }

    /// The kind of this name, in any letter case and with or without its hyphens.
    pub fn named(name: &str) -> Option<&'static Kind> {
        fn letters(name: &str) -> impl Iterator<Item = u8> {
            name.bytes().filter(|it| !b"-_ ".contains(it)).map(|it| it.to_ascii_lowercase())
        }
        let first = letters(name).next();
        let is_meant =
            |known: &&str| known.bytes().next() == first && letters(known).eq(letters(name));
        let exact = Kind::all().find(|kind| kind.name == name);
        exact.or_else(|| {
            Kind::all().find(|it| is_meant(&it.name) || it.aliases.iter().any(is_meant))
        })
    }
}

/// A rule on its grid. Cells are numbered in reading order.
pub(crate) struct Placed<'a> {
    pub rule: &'a Rule,
    pub shape: Shape,
    pub size: usize,
    /// Its cells, with all those of a ray.
    pub cells: Vec<usize>,
    /// The region or box of each cell.
    pub regions: &'a [Option<u8>],
    /// All the rules of the puzzle, for those that depend on where the others are.
    pub others: &'a [Rule],
}

impl Placed<'_> {
    pub fn values(&self) -> &[i64] {
        self.rule.values()
    }

    pub fn value_or(&self, usual: i64) -> i64 {
        self.values().first().copied().unwrap_or(usual)
    }

    /// The value of a rule that must have one.
    pub fn value(&self) -> i64 {
        self.value_or(0)
    }

    /// Its values as they are written, which is nothing if it has none.
    pub fn written(&self) -> String {
        self.rule.value_text().to_string()
    }

    pub fn look(&self) -> Look {
        (self.rule.kind().look)(self)
    }

    pub fn words(&self) -> String {
        (self.rule.kind().words)(self)
    }

    /// The largest digit.
    pub fn top(&self) -> i64 {
        self.size as i64
    }

    /// The cells that the plain check reads.
    pub fn scope(&self) -> Vec<usize> {
        match self.rule.kind().span {
            Span::Grid | Span::Marks => Vec::from_iter(0..self.size * self.size),
            _ => self.cells.clone(),
        }
    }

    /// Each pair of cells that is one of these moves apart.
    pub fn pairs(&self, moves: &[(isize, isize)]) -> impl Iterator<Item = [usize; 2]> {
        let from = move |cell| {
            moves.iter().filter_map(move |&by| Some([cell, self.shape.moved(cell, by)?]))
        };
        (0..self.size * self.size).flat_map(from)
    }

    /// Each pair of cells that share a side.
    pub fn sides(&self) -> impl Iterator<Item = [usize; 2]> {
        self.pairs(&[(0, 1), (1, 0)])
    }

    /// The cells of each region, in reading order.
    pub fn region_cells(&self) -> Vec<Vec<usize>> {
        let count = self.regions.iter().flatten().max().map_or(0, |&last| usize::from(last) + 1);
        let mut members = vec![Vec::with_capacity(self.size); count];
        for (cell, region) in self.regions.iter().enumerate() {
            region.inspect(|&region| members[usize::from(region)].push(cell));
        }
        members
    }

    /// The cells of a path, without the last if it only closes a loop.
    pub fn open_path(&self) -> &[usize] {
        match &self.cells[..] {
            [first, .., last] if first == last => &self.cells[..self.cells.len() - 1],
            cells => cells,
        }
    }
}
