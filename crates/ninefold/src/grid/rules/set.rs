//! All the rules of one puzzle.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashSet;

use super::{Placed, Rule, RuleError, Span, Term, Terms};
use crate::grid::{Cell, Grid, House, Layout, Shape};

/// The rules of a puzzle beyond rows and columns, checked against its shape. It is cheap to clone.
///
/// The boxes of the shape count too, unless `jigsaw` or `noboxes` replaces them. It displays as the
/// rules do after a grid, each behind a `~`.
#[derive(Clone)]
pub struct Rules(Arc<Laid>);

struct Laid {
    shape: Shape,
    list: Vec<Rule>,
    regions: Vec<Option<u8>>,
    has_boxes: bool,
    layout: OnceLock<Layout>,
}

impl Rules {
    /// The most rows of a grid with rules.
    pub const MAX_SIZE: usize = 16;
    /// The most rules of one puzzle.
    pub const MAX_RULES: usize = 2048;
    /// The most cells that they name, all told.
    pub const MAX_CELLS: usize = 16384;

    /// The most rules that are about the whole grid.
    pub const MAX_WHOLE: usize = 64;

    /// These rules on a grid of this shape. One that is given twice is kept once.
    pub fn new(shape: Shape, rules: impl IntoIterator<Item = Rule>) -> Result<Rules, RuleError> {
        let (size, mut list) = (shape.size(), Vec::from_iter(rules));
        if size > Rules::MAX_SIZE {
            return Err(RuleError::Size(size));
        }
        let cells: usize = list.iter().map(|rule| rule.cells().len()).sum();
        if list.len() > Rules::MAX_RULES || cells > Rules::MAX_CELLS {
            return Err(RuleError::TooMany);
        }
        let replaces_boxes = |rule: &Rule| matches!(rule.kind().name, "jigsaw" | "noboxes");
        if shape.box_rows() == 1 && !list.iter().any(replaces_boxes) {
            list.push(Rule::new("noboxes", [], [])?);
        }
        let mut seen = FxHashSet::with_capacity_and_hasher(list.len(), Default::default());
        let mut is_new = Vec::from_iter(list.iter().map(|rule| seen.insert(rule))).into_iter();
        list.retain(|_| is_new.next() == Some(true));
        if list.iter().filter(|rule| rule.cells().is_empty()).count() > Rules::MAX_WHOLE {
            return Err(RuleError::TooMany);
        }
        for rule in &list {
            if let Some(&cell) = rule.cells().iter().find(|&&it| shape.index_of(it).is_none()) {
                return Err(RuleError::Outside(rule.label(), cell, size));
            } else if rule.kind().span == Span::Ray && ray(rule.cells()).is_none() {
                return Err(RuleError::Malformed(rule.label(), "its ends are not in line".into()));
            }
        }
        let (regions, has_boxes) = regions(shape, &list)?;
        let rules =
            Rules(Arc::new(Laid { shape, list, regions, has_boxes, layout: OnceLock::new() }));
        for placed in rules.placed() {
            let flaw = |flaw: &str| RuleError::Malformed(placed.rule.label(), flaw.to_owned());
            (placed.rule.kind().check)(&placed).map_err(flaw)?;
        }
        Ok(rules)
    }

    /// The shape that they are for.
    pub fn shape(&self) -> Shape {
        self.0.shape
    }

    /// Whether the two are clones of one another, which is quicker to tell than equality.
    pub(crate) fn is(&self, other: &Rules) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    /// The rules, in the order given.
    pub fn list(&self) -> &[Rule] {
        &self.0.list
    }

    /// The box or jigsaw region of each cell in reading order, numbered as they first occur.
    pub fn regions(&self) -> &[Option<u8>] {
        &self.0.regions
    }

    /// Whether a grid is full and obeys every rule, those of rows, columns and boxes too.
    pub fn admit(&self, grid: &Grid) -> bool {
        let values = grid.values();
        (grid.shape() == self.shape() && !values.contains(&0))
            && self.layout().conflict(grid).is_none()
            && self.placed().all(|placed| placed.holds(values))
    }

    /// The rules in words, with one sentence for all the cages, and so on.
    pub fn words(&self) -> Vec<String> {
        let mut seen = FxHashSet::default();
        let sentences = self.placed().map(|placed| (placed.rule.kind().words)(&placed));
        sentences.filter(|sentence| seen.insert(sentence.clone())).collect()
    }

    /// Whether the puzzle's source had drawings or prose that may state more rules.
    pub fn has_unread(&self) -> bool {
        self.list().iter().any(|rule| rule.kind().name == "unread")
    }

    pub(crate) fn has_boxes(&self) -> bool {
        self.0.has_boxes
    }

    /// Each rule as it lies on the grid.
    pub(crate) fn placed(&self) -> impl Iterator<Item = Placed<'_>> {
        let Laid { shape, list, regions, .. } = &*self.0;
        let (shape, size) = (*shape, shape.size());
        list.iter().map(move |rule| {
            let index = |cell: &Cell| cell.row * size + cell.col;
            let cells = match rule.kind().span {
                Span::Ray => ray(rule.cells()).iter().flatten().map(index).collect(),
                _ => rule.cells().iter().map(index).collect(),
            };
            Placed { rule, shape, size, cells, regions, others: list }
        })
    }

    /// What the engine has to enforce, beyond rows, columns and boxes.
    pub(crate) fn terms(&self) -> Vec<Term> {
        let mut terms = Terms::new(self.shape().size());
        for placed in self.placed() {
            (placed.rule.kind().post)(&placed, &mut terms);
            terms.next_rule();
        }
        terms.finish()
    }

    /// The rows, the columns, and the boxes or the full regions.
    pub(crate) fn layout(&self) -> &Layout {
        if self.has_boxes() {
            return Layout::plain(self.shape());
        }
        self.0.layout.get_or_init(|| {
            let (size, mut houses) = (self.shape().size(), Layout::plain_houses(self.shape()));
            houses.truncate(2 * size);
            for region in 0..36 {
                let cells = (0..).zip(self.regions()).filter(|(_, it)| **it == Some(region));
                houses.push((House::Region(region.into()), cells.map(|(cell, _)| cell).collect()));
            }
            houses.retain(|(_, cells)| cells.len() == size);
            Layout::new(self.shape(), houses)
        })
    }
}

impl Placed<'_> {
    /// The plain check, on a grid in which its scope is filled.
    pub fn holds(&self, values: &[u8]) -> bool {
        let digits = Vec::from_iter(self.scope().into_iter().map(|cell| i64::from(values[cell])));
        (self.rule.kind().holds)(self, &digits)
    }
}

/// The cells from one end to the other, if they lie along a row, a column or a diagonal.
fn ray(ends: &[Cell]) -> Option<Vec<Cell>> {
    let (first, last) = (*ends.first()?, *ends.last()?);
    let (down, across) = (first.row.abs_diff(last.row), first.col.abs_diff(last.col));
    let steps = down.max(across);
    let between =
        |a: usize, b: usize, n: usize| (a * (steps - n) + b * n).checked_div(steps).unwrap_or(a);
    let cell = |n| Cell::new(between(first.row, last.row, n), between(first.col, last.col, n));
    (down == across || down == 0 || across == 0).then(|| (0..=steps).map(cell).collect())
}

/// The region of each cell, and whether those are the boxes.
fn regions(shape: Shape, list: &[Rule]) -> Result<(Vec<Option<u8>>, bool), RuleError> {
    let named = |name| list.iter().filter(move |rule| rule.kind().name == name);
    let mut jigsaws = named("jigsaw");
    let Some(jigsaw) = jigsaws.next() else {
        let has_boxes = named("noboxes").next().is_none();
        let boxes = shape.cells().map(|cell| has_boxes.then(|| shape.box_of(cell) as u8));
        return Ok((boxes.collect(), has_boxes));
    };
    let flaw = |flaw: String| Err(RuleError::Malformed("jigsaw".into(), flaw));
    let (labels, size) = (jigsaw.values(), shape.size());
    if jigsaws.next().is_some() {
        return flaw("there are two sets of regions".into());
    } else if labels.len() != size * size {
        return flaw(format!("it labels {} cells, not {}", labels.len(), size * size));
    }
    let (mut numbers, mut sizes) = ([None; 36], Vec::with_capacity(size));
    let mut regions = Vec::with_capacity(labels.len());
    for (cell, &label) in labels.iter().enumerate() {
        let region = usize::try_from(label).ok().map(|label| {
            *numbers[label].get_or_insert_with(|| {
                sizes.push(0);
                sizes.len() as u8 - 1
            })
        });
        if let Some(count) = region.map(|region| &mut sizes[usize::from(region)]) {
            *count += 1;
            if *count > size {
                return flaw(format!(
                    "the region of {} has over {size} cells",
                    shape.cell_at(cell)
                ));
            }
        }
        regions.push(region);
    }
    Ok((regions, false))
}

impl PartialEq for Rules {
    fn eq(&self, other: &Rules) -> bool {
        self.is(other) || self.shape() == other.shape() && self.list() == other.list()
    }
}

impl Eq for Rules {}

impl Hash for Rules {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.shape(), self.list()).hash(state);
    }
}

impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.list().iter().try_for_each(|rule| write!(f, "~{rule}"))
    }
}

impl fmt::Debug for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Rules({}{self})", self.shape())
    }
}
