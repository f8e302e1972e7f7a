//! One rule.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use super::{Ends, Hue, Kind, Look, RuleError, Span, Values};
use crate::grid::Cell;

/// A user's state machine: see [`Rule::custom`].
pub(crate) type Machine = Arc<dyn Fn(usize, i64, i64) -> Option<i64> + Send + Sync>;

/// A rule: its name, its values and its cells. It parses from, and displays as, `killer=3:r1c1-r1c2`.
#[derive(Clone)]
pub struct Rule {
    kind: &'static Kind,
    values: Vec<i64>,
    cells: Vec<Cell>,
    custom: Option<(&'static str, Machine)>,
}

static CUSTOM: Kind = Kind {
    name: "custom",
    words: |it| format!("The digits along a beaded line obey the rule \"{}\".", it.rule.name()),
    look: |_| Look::Line(Hue::Brown, Ends::Beads),
    holds: |it, digits| {
        let Some((_, step)) = &it.rule.custom else { return false };
        digits
            .iter()
            .enumerate()
            .try_fold(0, |state, (place, &it)| step(place, state, it))
            .is_some()
    },
    post: |it, terms| it.rule.custom.iter().for_each(|(_, step)| terms.custom(&it.cells, step)),
    ..Kind::USUAL
};

impl Rule {
    /// The largest value that a rule can have, which keeps every total far from overflow.
    pub const MAX_VALUE: i64 = 1_000_000;

    /// The rule of this name, with as many values and cells as its kind takes.
    pub fn new(
        name: &str,
        values: impl IntoIterator<Item = i64>,
        cells: impl IntoIterator<Item = Cell>,
    ) -> Result<Rule, RuleError> {
        let kind = Kind::named(name).ok_or_else(|| RuleError::Unknown(name.to_owned()))?;
        let (values, cells) = (Vec::from_iter(values), Vec::from_iter(cells));
        let rule = Rule { kind, values, cells, custom: None };
        match rule.flaw() {
            Some(flaw) => Err(RuleError::Malformed(rule.label(), flaw.to_owned())),
            None => Ok(rule),
        }
    }

    /// A rule of your own, as a state machine that reads the digits of `cells` in order.
    ///
    /// `step(place, state, digit)` gives the next state, or `None` if the rule is broken. The first
    /// state is 0, and `place` counts the cells from 0. The fewer states it has, the faster it solves.
    /// Written as text it is `custom-NAME`, which no reader takes.
    pub fn custom(
        name: &'static str,
        cells: impl IntoIterator<Item = Cell>,
        step: impl Fn(usize, i64, i64) -> Option<i64> + Send + Sync + 'static,
    ) -> Rule {
        let custom = Some((name, Arc::new(step) as Machine));
        Rule { kind: &CUSTOM, values: Vec::new(), cells: Vec::from_iter(cells), custom }
    }

    /// The names of all the rules that [`Rule::new`] takes.
    pub fn names() -> impl Iterator<Item = &'static str> {
        Kind::all().map(|kind| kind.name)
    }

    /// Its name, such as `killer`.
    pub fn name(&self) -> &'static str {
        self.custom.as_ref().map_or(self.kind.name, |(name, _)| name)
    }

    /// Its values, such as a cage's total.
    pub fn values(&self) -> &[i64] {
        &self.values
    }

    /// Its cells. A rule about the whole grid has none.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    pub(crate) fn kind(&self) -> &'static Kind {
        self.kind
    }

    pub(crate) fn is_custom(&self) -> bool {
        self.custom.is_some()
    }

    /// Its notation, cut short enough for a message.
    pub(crate) fn label(&self) -> String {
        let mut text = self.to_string();
        if text.len() > 72 {
            let end = text[..text.floor_char_boundary(64)].rfind(['-', '=', ':', '_']).unwrap_or(0);
            text.replace_range(end.., "…");
        }
        text
    }

    /// What is wrong with it on any grid.
    fn flaw(&self) -> Option<&'static str> {
        let (values, cells) = (&self.values, &self.cells);
        let repeats = || {
            let mut sorted = cells.clone();
            sorted.sort_unstable();
            sorted.windows(2).any(|pair| pair[0] == pair[1])
        };
        Some(match (self.kind.values, self.kind.span) {
            (Values::None, _) if !values.is_empty() => "it takes no value",
            (Values::Optional | Values::One, _) if values.len() > 1 => "it takes only one value",
            (Values::One | Values::Symbols, _) if values.is_empty() => "it needs a value, after =",
            (Values::Symbols, _) if values.iter().any(|it| !(-1..36).contains(it)) => {
                "its values are from 0 to 35"
            }
            _ if values.iter().any(|it| it.unsigned_abs() > Rule::MAX_VALUE as u64) => {
                "a value is past the limit of 1,000,000"
            }
            (_, Span::Grid) if cells.is_empty() => return None,
            (_, Span::Grid) => "it is about the whole grid, and takes no cells",
            (_, Span::Pair) if cells.len() != 2 => "it takes two cells",
            _ if cells.is_empty() => "it needs cells, as in :r1c1-r1c2",
            (_, Span::Area | Span::Pair | Span::Marks) if repeats() => "it names a cell twice",
            (_, Span::Ray) if cells.len() > 2 => "it takes the two ends of its line",
            _ => return None,
        })
    }

    fn identity(&self) -> (&str, &[i64], &[Cell], Option<usize>) {
        let machine = self.custom.as_ref().map(|(_, step)| Arc::as_ptr(step).addr());
        (self.name(), &self.values, &self.cells, machine)
    }
}

impl PartialEq for Rule {
    fn eq(&self, other: &Rule) -> bool {
        self.identity() == other.identity()
    }
}

impl Eq for Rule {}

impl Hash for Rule {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.identity().hash(state);
    }
}

impl fmt::Debug for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Rule({self})")
    }
}
