//! Alternating inference chains.
//!
//! In a chain, strong and weak [links](super::links) take turns, with strong ones at both ends: if the
//! first node is false, the last is true. Whatever has a weak link to both ends is therefore false. If the
//! ends have one to each other, the chain is a loop, and the same goes for each of its weak links.
//!
//! All chains grow together, a strong link at a time. Each joint keeps the set of those that chains from
//! it can end in, and takes over the sets of the joints that it leads to. Only a chain that removes
//! something is traced.

use super::board::{Board, Flow, GO_ON, Out};
use super::draft::{Draft, digit, public_digit};
use super::links::{Links, Node, Strong};
use super::table::Table;
use crate::logic::step::Reason;
use crate::logic::{Chain, Role, Technique};

/// The most strong links of a chain.
const LONGEST: usize = 40;

struct Chains<'a, const W: usize> {
    board: &'a Board<W>,
    technique: Technique,
    links: Links<W>,
    /// For each length from 1 and each joint, where its chains of up to so many strong links end.
    ends: Vec<Table>,
}

impl<const W: usize> Board<W> {
    /// The chains of one kind with up to so many strong links, the shortest first.
    pub fn chains(&self, technique: Technique, longest: usize, out: Out<'_>) -> Flow {
        let links = Links::new(self, technique);
        let (nodes, joints) = (links.nodes.len(), links.joints);
        let (mut weak, mut first) = (Table::new(nodes, joints), Table::new(joints, joints));
        (0..nodes).for_each(|node| links.weak(node).for_each(|joint| weak.insert(node, joint)));
        for &Strong { ends: [a, b], .. } in &links.strong {
            first.insert(a, b);
            first.insert(b, a);
        }
        let mut chains = Chains { board: self, technique, links, ends: vec![first] };
        // For each node, the joints that are true if it is.
        let mut implied = Table::new(nodes, joints);
        for length in 1..=longest.min(LONGEST) {
            let (links, ends) = (&chains.links, &chains.ends[length - 1]);
            implied.gather(ends, |node| links.weak(node));
            if length > 1 {
                let losers = (0..nodes).filter(|&it| implied.meets(it, &weak, it));
                for (start, end) in chains.newest(losers, &weak) {
                    chains.tell(start, end).conclude(out)?;
                }
            }
            let mut longer = ends.clone();
            for &Strong { ends: [a, b], .. } in &links.strong {
                longer.add(a, &implied, b);
                longer.add(b, &implied, a);
            }
            if longer == *ends {
                break;
            }
            chains.ends.push(longer);
        }
        GO_ON
    }
}

impl<'a, const W: usize> Chains<'a, W> {
    /// The ends of the longest chains that remove one of the `losers`, where no shorter one joins them.
    fn newest(&self, losers: impl Iterator<Item = usize>, weak: &Table) -> Vec<(usize, usize)> {
        let ([.., before, now], mut found) = (&self.ends[..], Vec::new()) else {
            return Vec::new();
        };
        for loser in losers.filter(|&it| !self.links.nodes[it].cells.is_plural()) {
            for start in self.links.weak(loser) {
                let ends = now.common(start, weak, loser);
                let ends = ends.filter(|&end| start <= end && !before.has(start, end));
                found.extend(ends.map(|end| (start, end)));
            }
        }
        found.sort_unstable();
        found.dedup();
        found
    }

    /// The strong links of one of the longest chains: from a false joint to a true one, in some house.
    fn trace(&self, mut from: usize, end: usize) -> Vec<(usize, usize, Option<usize>)> {
        let onward = |from: usize| {
            let own = self.links.strong.iter().filter(move |it| it.ends.contains(&from));
            own.map(move |it| (from, it.ends[0] + it.ends[1] - from, it.house))
        };
        let mut links = Vec::new();
        for ends in self.ends.iter().rev().skip(1) {
            let next = |to| self.links.weak(to).find(|&next| ends.has(next, end));
            let found = onward(from).find_map(|link| Some((link, next(link.1)?)));
            let (link, next) = found.expect("each end was taken over from a shorter chain");
            links.push(link);
            from = next;
        }
        links.extend(onward(from).find(|link| link.1 == end));
        links
    }

    fn tell(&self, start: usize, end: usize) -> Draft<'a, W> {
        let (board, links) = (self.board, self.trace(start, end));
        let (mut draft, mut chain) = (board.draft(self.technique), Chain::default());
        let claim = |node: usize| {
            [board.cells(self.links.nodes[node].cells), digit(self.links.nodes[node].digit)]
        };
        for (place, &(from, to, house)) in links.iter().enumerate() {
            let ([off, a], [on, b]) = (claim(from), claim(to));
            draft = match house {
                Some(house) => {
                    let key = if place == 0 { "chain.first.house" } else { "chain.house" };
                    draft
                        .by_places(house, 1 << self.links.nodes[to].digit)
                        .say(key, [off, a, on, board.house(house)])
                }
                None => {
                    let key = if place == 0 { "chain.first.cell" } else { "chain.cell" };
                    draft.by_cells(self.links.nodes[to].cells).say(key, [off, a, b])
                }
            };
            let before = place.checked_sub(1).map(|it| self.links.nodes[links[it].1].cells);
            let seen_in = |before| board.map.around(before | self.links.nodes[from].cells).next();
            let reasons = [
                before.map_or(Reason::Assumed, |before| {
                    match before == self.links.nodes[from].cells {
                        true => Reason::Cell,
                        false => seen_in(before)
                            .map_or(Reason::Rule, |it| Reason::House(board.map.houses[it].name)),
                    }
                }),
                house.map_or(Reason::Cell, |house| Reason::House(board.map.houses[house].name)),
            ];
            for ((node, is_true), reason) in [(from, false), (to, true)].into_iter().zip(reasons) {
                let Node { cells, digit } = self.links.nodes[node];
                let parent = chain.nodes().len().checked_sub(1);
                chain.push(board.listed(cells), public_digit(digit), is_true, reason, parent);
            }
        }
        draft.step.chains.push(chain);
        for node in [start, end] {
            draft = draft.part(
                Role::Wing,
                self.links.nodes[node].cells,
                1 << self.links.nodes[node].digit,
            );
        }
        let is_loop =
            self.technique == Technique::Aic && self.links.weak(end).any(|it| it == start);
        if start == end {
            let Node { cells, digit } = self.links.nodes[start];
            let draft = draft.say("chain.itself", claim(start));
            return if cells.len() == 1 {
                draft.strike(cells, !(1 << digit))
            } else {
                draft.one_of(cells, digit)
            };
        } else if is_loop {
            draft = draft.say("chain.loop", claim(start));
            draft = links
                .windows(2)
                .fold(draft, |draft, pair| self.either(draft, pair[0].1, pair[1].0));
        }
        self.either(draft, start, end)
    }

    /// Says that one of two nodes is true, and strikes what that rules out.
    fn either(&self, mut draft: Draft<'a, W>, a: usize, b: usize) -> Draft<'a, W> {
        let (board, [one, other]) = (self.board, [self.links.nodes[a], self.links.nodes[b]]);
        if one.digit == other.digit {
            return draft.one_of(one.cells | other.cells, one.digit);
        }
        let mut losers = Vec::new();
        for (own, far) in [(one, other), (other, one)] {
            let Some(cell) = own.cells.only() else { continue };
            let gone = match own.cells == far.cells {
                true => !(1 << own.digit | 1 << far.digit),
                false => u32::from((far.cells - board.map.sees[cell]).is_empty()) << far.digit,
            };
            losers.extend((board.marks[cell] & gone != 0).then_some((own.cells, gone)));
        }
        if !losers.is_empty() {
            let [a, b] = [one, other].map(|it| board.cells(it.cells));
            draft = draft.say("chain.either", [a, digit(one.digit), b, digit(other.digit)]);
        }
        losers.into_iter().fold(draft, |draft, (cells, gone)| draft.strike(cells, gone))
    }
}
