//! The chains behind a step, as data and as prose.

use std::fmt;
use std::sync::Arc;

use super::web::Unit;
use crate::logic::finding::{Pattern, Reason};
use crate::logic::houses::{HouseId, peers};
use crate::logic::prose::{any, cell, digit, seen};
use crate::logic::sets::{CellSet, Mark, MarkSet, Nine};
use crate::logic::{Candidate, Finding, Link, step};

/// What follows from one assumption. The first node is the assumption, and the last the conclusion.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Chain {
    nodes: Vec<Node>,
    links: Vec<Link>,
}

/// A claim that a candidate is true, or that it is false.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Node {
    mark: Mark,
    is_on: bool,
    source: Source,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Source {
    Assumed,
    Unit(Unit),
    Step(Arc<Finding>),
}

/// Writes the claim, as in `r1c2 is not 5`.
impl fmt::Display for Node {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let verb = if self.is_on { "is" } else { "is not" };
        write!(f, "{} {verb} {}", cell(self.mark.cell()), digit(self.mark.digit()))
    }
}

impl Chain {
    /// The chain that users get.
    pub fn told(&self) -> step::Chain {
        let (mut chain, mut links) = (step::Chain::default(), &self.links[..]);
        for (place, node) in self.nodes.iter().enumerate() {
            let reason = match &node.source {
                Source::Assumed => step::Reason::Assumed,
                Source::Unit(unit) => {
                    unit.house().map_or(step::Reason::Cell, |it| step::Reason::House(it.0.into()))
                }
                Source::Step(nested) => step::Reason::Step(Box::new(nested.told())),
            };
            let own = links
                .split_off(..links.partition_point(|link| link.to <= place))
                .unwrap_or_default();
            let Candidate { cell, digit } = node.mark.into();
            chain.push(vec![cell], digit, node.is_on, reason, own.iter().map(|link| link.from));
        }
        chain
    }

    pub(super) fn len(&self) -> usize {
        self.nodes.len()
    }

    pub(super) fn with_capacity(nodes: usize) -> Chain {
        Chain { nodes: Vec::with_capacity(nodes), links: Vec::with_capacity(nodes) }
    }

    pub(super) fn push(
        &mut self,
        mark: Mark,
        is_on: bool,
        source: Source,
        parents: impl IntoIterator<Item = usize>,
    ) {
        let to = self.nodes.len();
        self.links.extend(parents.into_iter().map(|from| Link { from, to }));
        self.nodes.push(Node { mark, is_on, source });
    }

    /// "If r1c2 is 5, then r1c7 is not 5, r3c7 is 5 (last place in column 7), …". A nested step is
    /// told in brackets, once.
    fn tell(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut told: Vec<&Finding> = Vec::new();
        write!(f, "If {}, then ", self.nodes[0])?;
        if self.nodes.len() == 1 {
            write!(f, "{}", self.nodes[0])?;
        }
        for (place, node) in self.nodes.iter().enumerate().skip(1) {
            let joint = match place {
                1 => "",
                _ if place + 1 == self.nodes.len() => ", and ",
                _ => ", ",
            };
            write!(f, "{joint}{node}")?;
            match &node.source {
                Source::Unit(unit) if node.is_on => match unit.house() {
                    Some((house, _)) => write!(f, " (last place in {house})")?,
                    None => write!(f, " (its last candidate)")?,
                },
                Source::Step(step) if told.contains(&&**step) => write!(f, " (as before)")?,
                Source::Step(step) => {
                    write!(f, " [{}: {step}]", step.technique().title())?;
                    told.push(step);
                }
                _ => {}
            }
        }
        write!(f, ".")
    }

    /// Ends the telling of a cycle. Its "on" candidates are all true or its "off" ones are, so this
    /// names one of each for every mark that is `removed`.
    fn close(&self, removed: &MarkSet, gap: &str, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let opposite = Node { is_on: false, ..self.nodes[0].clone() };
        write!(f, "If {opposite}, the loop runs backwards with every claim reversed.{gap}")?;
        let mut groups: Vec<((CellSet, usize), CellSet)> = Vec::new();
        for mark in removed.iter() {
            let witness = |is_on| {
                let rivals = self.nodes.iter().filter(|node| node.is_on == is_on).map(|it| it.mark);
                let mut places = rivals.filter(|it| it.digit() == mark.digit()).map(Mark::cell);
                places.find(|&place| peers(mark.cell()).has(place)).expect("it sees one of each")
            };
            let claim = ([true, false].map(witness).into_iter().collect(), mark.digit());
            match groups.iter_mut().find(|(other, _)| *other == claim) {
                Some((_, seers)) => *seers = *seers | CellSet::of(mark.cell()),
                None => groups.push((claim, CellSet::of(mark.cell()))),
            }
        }
        for (place, ((holders, held), seers)) in groups.into_iter().enumerate() {
            let opening = if place == 0 { "Either way," } else { " Likewise" };
            write!(f, "{opening} {}.", seen(holders, held, seers))?;
        }
        Ok(())
    }
}

/// How the chains of a proof reach its conclusion.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// One chain, from a claim to its opposite.
    Refutation,
    /// One chain, whose last node repeats its first.
    Cycle,
    /// Two chains from one assumption, to opposite claims.
    Contradiction,
    /// A chain from a claim and one from its opposite, to the same claim.
    Either,
    /// A chain from each candidate of a unit, to the same claim.
    Cases(Unit),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Proof {
    form: Form,
    chains: Vec<Chain>,
    /// The number of nodes as the scale counts them, with those of nested proofs.
    complexity: u32,
}

impl Proof {
    pub(super) fn new(form: Form, chains: Vec<Chain>, complexity: u32) -> Proof {
        Proof { form, chains, complexity }
    }

    pub fn chains(&self) -> &[Chain] {
        &self.chains
    }

    fn nodes(&self) -> impl Iterator<Item = &Node> {
        self.chains.iter().flat_map(|chain| &chain.nodes)
    }

    /// The complexity of the distinct proofs that some chains nest.
    pub(super) fn nested_complexity(chains: &[Chain]) -> u32 {
        let mut distinct: Vec<&Proof> = Vec::new();
        for node in chains.iter().flat_map(|chain| &chain.nodes) {
            if let Source::Step(nested) = &node.source
                && let Reason::Proof(proof) = &nested.reason
                && !distinct.iter().any(|other| proof.has_nodes_of(other))
            {
                distinct.push(proof);
            }
        }
        distinct.iter().map(|proof| proof.complexity).sum()
    }

    fn has_nodes_of(&self, other: &Proof) -> bool {
        let claim = |node: &Node| (node.mark, node.is_on);
        self.complexity == other.complexity && self.nodes().map(claim).eq(other.nodes().map(claim))
    }
}

impl Pattern for Proof {
    fn houses(&self) -> Vec<HouseId> {
        match self.form {
            Form::Cases(unit) => unit.house().map(|(house, _)| house).into_iter().collect(),
            _ => Vec::new(),
        }
    }

    fn parts(&self) -> (CellSet, Nine) {
        let marks: MarkSet = self.nodes().map(|node| node.mark).collect();
        (marks.cells(), marks.digits())
    }

    fn argue(&self, removed: &MarkSet, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let gap = if f.alternate() { "\n" } else { " " };
        let starts = self.chains.iter().map(|chain| chain.nodes[0].mark);
        match self.form {
            Form::Either => write!(f, "Either {} or it is not.{gap}", self.chains[0].nodes[0])?,
            Form::Cases(unit) => match unit.house() {
                Some((house, it)) => {
                    let places = any(starts.map(|mark| cell(mark.cell())));
                    write!(f, "In {house}, {} is in {places}.{gap}", digit(it))?;
                }
                None => {
                    let digits = any(starts.map(|mark| digit(mark.digit())));
                    write!(f, "{} is {digits}.{gap}", cell(unit.index()))?;
                }
            },
            _ => {}
        }
        for chain in &self.chains {
            chain.tell(f)?;
            f.write_str(gap)?;
        }
        match self.form {
            Form::Refutation | Form::Contradiction => f.write_str("That is a contradiction."),
            Form::Either | Form::Cases(_) => f.write_str("The end is the same in each case."),
            Form::Cycle => self.chains[0].close(removed, gap, f),
        }
    }

    fn premises(&self) -> MarkSet {
        let mut marks = MarkSet::EMPTY;
        let mut add = |unit: Unit| {
            let (cells, digits) = unit.span();
            marks.add(cells, digits);
        };
        if let Form::Cases(unit) = self.form {
            add(unit);
        }
        let mut nested = MarkSet::EMPTY;
        for node in self.nodes() {
            match &node.source {
                // Read backwards, the "off" nodes of a cycle are on.
                Source::Unit(unit) if node.is_on || self.form == Form::Cycle => add(*unit),
                Source::Step(step) => nested = nested | step.pattern().premises(),
                _ => {}
            }
        }
        marks | nested
    }
}
