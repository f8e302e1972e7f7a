//! What an order says about rules.

use std::fmt;
use std::str::FromStr;

use crate::generate::{Order, OrderError};
use crate::grid::rules::{Kind, Rule, RuleError, Rules};
use crate::grid::{AsPuzzle, Grid};
use crate::solve::InstructionSet;
use crate::solve::variant::Search;

/// A kind of clue that is drawn anew for each puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Fresh {
    /// Regions in place of the boxes.
    Jigsaw,
    /// Cages. With no other clue beside them they cover the grid.
    Killer,
    /// Thermometers.
    Thermo,
    /// Arrows.
    Arrow,
    /// White and black dots.
    Kropki,
    /// Marks of X and V.
    Xv,
    /// Whisper lines.
    Whisper,
    /// Renban lines.
    Renban,
    /// A sandwich clue for each row and column.
    Sandwich,
}

/// One item of an order's rules. It parses from a name such as `killer`, or from a whole rule.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ingredient {
    /// A rule that every puzzle has as it stands, such as `diagonal`.
    Fixed(Rule),
    /// Clues of this kind.
    Fresh(Fresh),
}

impl Fresh {
    /// Every kind.
    pub const ALL: [Fresh; 9] = {
        use Fresh::*;
        [Jigsaw, Killer, Thermo, Arrow, Kropki, Xv, Whisper, Renban, Sandwich]
    };

    pub(super) fn of(rule: &Rule) -> Option<Fresh> {
        match rule.name() {
            "difference" | "ratio" => Some(Fresh::Kropki),
            name => Fresh::ALL.into_iter().find(|it| it.name() == name),
        }
    }

    pub(super) fn count(self, rules: &Rules) -> usize {
        rules.list().iter().filter(|rule| Fresh::of(rule) == Some(self)).count()
    }

    /// The name that `--rules` takes.
    pub const fn name(self) -> &'static str {
        ["jigsaw", "killer", "thermo", "arrow", "kropki", "xv", "whisper", "renban", "sandwich"]
            [self as usize]
    }
}

impl FromStr for Ingredient {
    type Err = RuleError;

    fn from_str(text: &str) -> Result<Ingredient, RuleError> {
        let kind = Kind::named(text);
        let name = kind.map_or(text, |kind| kind.name);
        if let Some(fresh) = Fresh::ALL.into_iter().find(|it| it.name().eq_ignore_ascii_case(name))
        {
            return Ok(Ingredient::Fresh(fresh));
        }
        text.parse().map(Ingredient::Fixed).map_err(|error| match kind {
            None => error,
            Some(kind) => {
                let fresh = Fresh::ALL.map(Fresh::name).join(", ");
                RuleError::Malformed(
                    kind.name.into(),
                    format!("fresh clues are made only for {fresh}"),
                )
            }
        })
    }
}

impl fmt::Display for Ingredient {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Ingredient::Fixed(rule) => rule.fmt(f),
            Ingredient::Fresh(fresh) => f.write_str(fresh.name()),
        }
    }
}

#[derive(Debug)]
pub(in crate::generate) struct Recipe {
    pub(super) fixed: Vec<Rule>,
    fresh: Vec<Fresh>,
    /// The rules that a full grid is drawn under.
    pub base: Rules,
}

impl Recipe {
    /// The recipe of an order, unless that is for plain puzzles.
    pub fn new(order: &Order) -> Result<Option<Recipe>, OrderError> {
        if order.rules.is_empty() && order.shape.box_rows() > 1 {
            return Ok(None);
        }
        let (mut fixed, mut fresh) = (Vec::new(), Vec::new());
        for ingredient in &order.rules {
            match ingredient {
                Ingredient::Fixed(rule) => fixed.push(rule.clone()),
                Ingredient::Fresh(kind) => fresh.push(*kind),
            }
        }
        if fresh.contains(&Fresh::Jigsaw) && fixed.iter().any(|rule| rule.name() == "jigsaw") {
            return Err(RuleError::Malformed(
                "jigsaw".into(),
                "there are two sets of regions".into(),
            )
            .into());
        }
        // Fresh dots go wherever their negative rule would be broken, so any grid will do for that.
        let is_moot = |rule: &Rule| {
            excused_by(rule).is_some_and(|dots| fresh.contains(&dots))
                || rule.name() == "noboxes" && fresh.contains(&Fresh::Jigsaw)
        };
        let base = Rules::new(order.shape, fixed.iter().filter(|rule| !is_moot(rule)).cloned())?;
        // The marks of a 16×16 may add two rules for each cell.
        if fixed.len() + 3 * order.shape.cell_count() > Rules::MAX_RULES
            || fixed.iter().map(|rule| rule.cells().len()).sum::<usize>() > Rules::MAX_CELLS / 2
        {
            return Err(RuleError::TooMany.into());
        }
        let mut search =
            Search::new(Grid::empty(order.shape).as_puzzle(), &base, InstructionSet::current());
        if search.is_soon_refuted() {
            return Err(OrderError::Contradictory(order.shape.size()));
        }
        Ok(Some(Recipe { fixed, fresh, base }))
    }

    pub fn has(&self, kind: Fresh) -> bool {
        self.fresh.contains(&kind)
    }

    /// Whether there are fresh clues. Regions are none.
    pub fn has_clues(&self) -> bool {
        self.has_clues_but(Fresh::Jigsaw)
    }

    pub fn has_clues_but(&self, kind: Fresh) -> bool {
        self.fresh.iter().any(|&it| it != Fresh::Jigsaw && it != kind)
    }

    /// Whether some rules have each kind of fresh clue.
    pub(super) fn is_shown_by(&self, rules: &Rules) -> bool {
        self.fresh.iter().all(|&kind| kind.count(rules) > 0)
    }

    /// Some fixed rules with fresh ones, if they fit together.
    pub(super) fn rules(&self, fixed: &[Rule], fresh: &[Rule]) -> Option<Rules> {
        Rules::new(self.base.shape(), fixed.iter().chain(fresh).cloned()).ok()
    }

    /// Whether a fresh mark may be left out.
    pub(super) fn may_drop(&self, mark: &Rule) -> bool {
        let kind = Fresh::of(mark);
        kind != Some(Fresh::Sandwich)
            && self.fixed.iter().all(|rule| rule != mark && excused_by(rule) != kind)
    }
}

/// The fresh marks that lift a negative rule, where it bars just what they stand for.
fn excused_by(rule: &Rule) -> Option<Fresh> {
    match (rule.name(), rule.values()) {
        ("negative-difference", [] | [1]) | ("negative-ratio", [] | [2]) => Some(Fresh::Kropki),
        ("negative-xv", [] | [5] | [10] | [5, 10]) => Some(Fresh::Xv),
        _ => None,
    }
}
