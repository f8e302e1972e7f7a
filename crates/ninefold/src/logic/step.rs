//! One step of a solution, on either ladder: what it changes, what to draw, and why it holds.

use std::fmt;

use super::words::{Argument, Sentence, Voice};
use super::{Rating, Technique};
use crate::grid::{Cell, Digit, DigitSet, House};

/// A digit in a cell. It displays as `r4c6=7`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Candidate {
    /// The cell.
    pub cell: Cell,
    /// The digit.
    pub digit: Digit,
}

impl fmt::Display for Candidate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}={}", self.cell, self.digit)
    }
}

/// One deduction: it places a digit or removes candidates.
///
/// Its methods give what an app needs to draw it. It displays as English sentences on one line, and
/// with `{:#}` on a line each. A [`Voice`] tells it in another language.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Step {
    pub(super) technique: Technique,
    pub(super) rating: Rating,
    pub(super) placements: Vec<Candidate>,
    pub(super) eliminations: Vec<Candidate>,
    pub(super) houses: Vec<House>,
    pub(super) parts: Vec<Part>,
    pub(super) premises: Vec<Premise>,
    pub(super) chains: Vec<Chain>,
    pub(super) sentences: Vec<Sentence>,
}

/// Cells that have one role in a step, and the digits that matter there.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Part {
    /// What they do.
    pub role: Role,
    /// The cells, in reading order.
    pub cells: Vec<Cell>,
    /// The digits.
    pub digits: DigitSet,
}

macro_rules! roles {
    ($($role:ident $name:literal $doc:literal,)*) => {
        /// What some cells do in a step.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[non_exhaustive]
        pub enum Role {
            $(#[doc = $doc] $role,)*
        }

        impl Role {
            /// Its name in JSON.
            pub const fn name(self) -> &'static str {
                [$($name),*][self as usize]
            }
        }
    };
}

roles! {
    Pattern "pattern" "The cells of a pattern in which all are alike.",
    Pivot "pivot" "The cell whose cases are gone through, or whose digit is supposed.",
    Wing "wing" "The ends of a wing or a chain, of which one is true.",
    Base "base" "The body of a fish, or what joins two wings.",
    Fin "fin" "The places of a fish that its cover misses.",
    Floor "floor" "The corners of a rectangle that have only its two digits.",
    Roof "roof" "The corners that have more.",
    ColourA "colour-a" "One side of a colouring.",
    ColourB "colour-b" "The other side.",
    SetA "set-a" "A set of cells that works as one.",
    SetB "set-b" "A second set.",
    SetC "set-c" "A third set.",
    Clue "clue" "The cells of a cage, a line or another rule.",
    House "house" "The cells of a house that is no row, column or box.",
}

/// Something about the candidates that a step rests on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Premise {
    /// This cell holds one of its candidates.
    Cell(Cell),
    /// This digit is in one of its places in this house.
    Places(House, Digit),
}

/// What follows from one assumption. The first node is the assumption, and the last the conclusion.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Chain {
    nodes: Vec<Node>,
    links: Vec<Link>,
}

/// A claim that a digit is in a cell, or in one of a few; or that it is not.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Node {
    cells: Vec<Cell>,
    digit: Digit,
    is_true: bool,
    reason: Reason,
}

/// That one node of a chain helps to force a later one. Each is a place in [`Chain::nodes`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Link {
    /// The earlier node.
    pub from: usize,
    /// The later node.
    pub to: usize,
}

/// Why a node holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Cause<'a> {
    /// It is the assumption.
    Assumed,
    /// Its cell holds exactly one digit.
    Cell,
    /// This house holds its digit exactly once.
    House(House),
    /// This step is possible once the nodes that link here have been struck out.
    Step(&'a Step),
    /// A rule of a variant asks for it.
    Rule,
    /// The opposite leads to a contradiction, which the step's sentences tell.
    Trial,
}

/// A [`Cause`] as a node owns it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Reason {
    Assumed,
    Cell,
    House(House),
    Step(Box<Step>),
    Rule,
    Trial,
}

impl Step {
    pub(super) fn blank(technique: Technique, rating: Rating) -> Step {
        let (placements, eliminations, houses, parts, premises, chains, sentences) =
            Default::default();
        Step {
            technique,
            rating,
            placements,
            eliminations,
            houses,
            parts,
            premises,
            chains,
            sentences,
        }
    }

    /// The technique.
    pub fn technique(&self) -> Technique {
        self.technique
    }

    /// The rating of this step alone, on Sudoku Explainer's scale or as near as its technique fits in.
    pub fn rating(&self) -> Rating {
        self.rating
    }

    /// The digit that it places, if any. Placing a digit also clears it from the cell's peers.
    pub fn placement(&self) -> Option<Candidate> {
        self.placements.first().copied()
    }

    /// The same as a list, which is longer for a run of singles that has been folded.
    pub fn placements(&self) -> &[Candidate] {
        &self.placements
    }

    /// Whether it is a run of singles, which only lists them.
    pub fn is_folded(&self) -> bool {
        self.technique == Technique::Singles
    }

    /// Takes in the next step, if both are singles, and says whether they are.
    pub fn fold_in(&mut self, next: &Step) -> bool {
        use Technique::{FullHouse, HiddenSingle, NakedSingle, Singles};
        let is_single =
            |it: &Step| matches!(it.technique, FullHouse | HiddenSingle | NakedSingle | Singles);
        if !is_single(self) || !is_single(next) {
            return false;
        }
        let placements = [&self.placements[..], &next.placements].concat();
        let told = |it: &Candidate| {
            Sentence::new(
                "single",
                [Argument::Cells(vec![it.cell]), Argument::Digits(it.digit.into())],
            )
        };
        let sentences = placements.iter().map(told).collect();
        *self =
            Step { placements, sentences, ..Step::blank(Singles, self.rating.max(next.rating)) };
        true
    }

    /// The candidates that it removes, in reading order. A step that places a digit has none.
    pub fn eliminations(&self) -> Vec<Candidate> {
        self.eliminations.clone()
    }

    /// The houses that the reasoning speaks of.
    pub fn houses(&self) -> Vec<House> {
        self.houses.clone()
    }

    /// The cells of the pattern, by their roles.
    pub fn parts(&self) -> &[Part] {
        &self.parts
    }

    fn nodes(&self) -> impl Iterator<Item = &Node> {
        self.chains.iter().flat_map(Chain::nodes)
    }

    /// The cells of the pattern, in reading order.
    pub fn cells(&self) -> Vec<Cell> {
        let parts = self.parts.iter().filter(|part| part.role != Role::House).map(|it| &it.cells);
        let mut cells =
            Vec::from_iter(parts.chain(self.nodes().map(|it| &it.cells)).flatten().copied());
        cells.sort_unstable();
        cells.dedup();
        cells
    }

    /// The digits of the pattern.
    pub fn digits(&self) -> DigitSet {
        let parts = self.parts.iter().flat_map(|part| part.digits.iter());
        parts.chain(self.nodes().map(|node| node.digit)).collect()
    }

    /// What a step of the players' ladder rests on, beside the rules.
    pub fn premises(&self) -> &[Premise] {
        &self.premises
    }

    /// The chains of its proof: one for each assumption, or for each side of a contradiction.
    pub fn chains(&self) -> &[Chain] {
        &self.chains
    }

    /// The reasoning, and then the conclusion.
    pub fn sentences(&self) -> &[Sentence] {
        &self.sentences
    }

    /// Where to look for it, which gives nothing else away.
    pub fn pointer(&self) -> Sentence {
        match (&self.houses[..], self.digits().only(), self.parts.first()) {
            ([house], ..) => Sentence::new("look.houses", [Argument::Houses(vec![*house])]),
            (_, Some(digit), _) if self.placements.is_empty() && self.cells().len() > 1 => {
                Sentence::new("look.digit", [Argument::Digits(digit.into())])
            }
            (.., part) => {
                let cells = part.map_or_else(|| self.cells(), |part| part.cells.clone());
                Sentence::new("look.cells", [Argument::Cells(cells)])
            }
        }
    }
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Voice::default().tell(&self.sentences).fmt(f)
    }
}

impl Chain {
    /// The nodes, each after those that force it.
    pub fn nodes(&self) -> &[Node] {
        &self.nodes
    }

    /// The links, in the order of the nodes that they lead to.
    pub fn links(&self) -> &[Link] {
        &self.links
    }

    pub(super) fn push(
        &mut self,
        cells: Vec<Cell>,
        digit: Digit,
        is_true: bool,
        reason: Reason,
        parents: impl IntoIterator<Item = usize>,
    ) {
        let to = self.nodes.len();
        self.links.extend(parents.into_iter().map(|from| Link { from, to }));
        self.nodes.push(Node { cells, digit, is_true, reason });
    }
}

impl Node {
    /// The candidate, or the first of a group.
    pub fn candidate(&self) -> Candidate {
        Candidate { cell: self.cells[0], digit: self.digit }
    }

    /// The cell, or those of a group: a digit's places where a line crosses a box.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    /// Whether the claim is that the digit is there.
    pub fn is_true(&self) -> bool {
        self.is_true
    }

    /// Why it holds.
    pub fn cause(&self) -> Cause<'_> {
        match &self.reason {
            Reason::Assumed => Cause::Assumed,
            Reason::Cell => Cause::Cell,
            Reason::House(house) => Cause::House(*house),
            Reason::Step(step) => Cause::Step(step),
            Reason::Rule => Cause::Rule,
            Reason::Trial => Cause::Trial,
        }
    }
}

/// Writes the claim, as in `r1c2 is not 5`.
impl fmt::Display for Node {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let verb = if self.is_true { "is" } else { "is not" };
        write!(f, "{} {verb} {}", super::prose::any(self.cells.iter()), self.digit)
    }
}
