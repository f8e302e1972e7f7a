//! Chains and cycles of alternating weak and strong links.
//!
//! A *chain* leads from a claim to its opposite, which refutes the claim. A *cycle* leads back to the
//! claim itself. Read backwards it holds with every claim reversed, so either its "on" candidates are
//! all true or its "off" ones are, and a candidate that sees one of each is false.
//!
//! [`Reach`] ranks every chain without tracing one. Cycles have to be traced, since what they remove
//! depends on their path, but it rules out most of their starts too.

use super::bits::Bits;
use super::proof::{Chain, Form, Proof, Source};
use super::reach::{Links, Pass, Reach};
use super::shortlist::{Rank, Shortlist, Wanted};
use super::web::{Claim, Web};
use crate::logic::finding::{Effect, Reason};
use crate::logic::miss::Miss;
use crate::logic::sets::Nine;
use crate::logic::{Finding, Technique};

/// Each pass with the base rating of its cycles and that of its chains, if it reports any.
const PASSES: [(Pass, f64, Option<f64>); 3] =
    [(Pass::X, 6.5, Some(6.6)), (Pass::Y, 6.5, None), (Pass::Mixed, 7.0, Some(7.0))];

enum Recipe<const W: usize> {
    /// The claim that refutes itself.
    Chain(Pass, Claim),
    /// The candidates round the cycle, from an "on" one, and those that it removes.
    Cycle(Pass, Vec<usize>, Bits<W>),
}

/// Ties go by pass, then by start, and for one start to cycles, a chain from "on", one from "off".
fn rank(pass: Pass, base: f64, length: u32, start: usize, turn: usize) -> Rank {
    Rank::new(base, length, (pass as u8, (3 * start + turn) as u16))
}

pub fn search<const W: usize>(web: &Web<'_, W>, wanted: Wanted, miss: &mut Miss) -> Vec<Finding> {
    let (mut list, mut tree) = (Shortlist::new(wanted, web.len()), Tree::default());
    let mut all_links = Vec::new();
    for (pass, cycle_base, chain_base) in PASSES {
        let can_win = |list: &Shortlist<_>, n| rank(pass, cycle_base, n, 0, 0) < list.cutoff();
        if !can_win(&list, 4) {
            break;
        }
        let among = match pass {
            Pass::X => web.ids_of(miss.lost(web.board).digits()),
            Pass::Y => web.bivalues,
            Pass::Mixed => web.ids_of(Nine::ALL),
        };
        let links = Links::new(web, pass, among);
        let mut reach = Reach::new(&links);
        let (mut refuted, mut proved) = (Bits::EMPTY, Bits::EMPTY);
        // No shorter cycle removes anything, since that would refute itself by a chain with two more nodes.
        let mut shortest_cycle = 4;
        while can_win(&list, reach.length) && reach.advance() {
            if reach.refuted.is_empty() {
                shortest_cycle = reach.length;
            }
            let Some(base) = chain_base.filter(|_| !reach.refuted.is_empty()) else { continue };
            let now = [reach.refuted, reach.proved()];
            for (turn, new) in [(1, now[0] - refuted), (2, now[1] - proved)] {
                for claim in new.iter().map(|id| Claim::new(id, turn == 1)) {
                    let rank = rank(pass, base, reach.length, claim.id(), turn);
                    list.offer(rank, web.victims(claim.opposite()), || Recipe::Chain(pass, claim));
                }
            }
            [refuted, proved] = now;
        }
        for start in links.linked.iter().filter(|_| !reach.refuted.is_empty()) {
            let rank = |length| rank(pass, cycle_base, length, start, 0);
            if rank(shortest_cycle) >= list.cutoff() {
                break;
            } else if !reach.may_start_cycle(web, start) {
                continue;
            }
            tree.plant(&links, Claim::new(start, true));
            // A branch that cannot lead back to the start cannot change the way to one that can.
            tree.on |= links.linked - reach.leading_to(start);
            let mut length = 4;
            while rank(length) < list.cutoff() && tree.grow(web, &links, pass) {
                if length >= shortest_cycle {
                    tree.cycles(web, &links, pass, |path, victims| {
                        list.offer(rank(length), victims, || {
                            Recipe::Cycle(pass, path.to_vec(), victims)
                        });
                    });
                }
                length += 2;
            }
        }
        if pass == Pass::X && list.is_empty() {
            miss.note(web.board);
        }
        all_links.push(links);
    }
    let steps = list.winners().map(|(rank, recipe)| {
        let (technique, form, chain, effect) = match *recipe {
            Recipe::Chain(pass, claim) => {
                let technique = match (pass, rank.complexity) {
                    (Pass::X, 6) => Technique::TurbotFish,
                    (Pass::X, _) => Technique::XChain,
                    _ => Technique::ForcingChain,
                };
                let path = tree.refutation(web, &all_links[pass as usize], pass, claim);
                let chain = chain(web, pass, &path, claim.is_on());
                (technique, Form::Refutation, chain, web.effect(claim.opposite()))
            }
            Recipe::Cycle(pass, ref path, victims) => {
                let technique =
                    [Technique::XCycle, Technique::YCycle, Technique::Cycle][pass as usize];
                let chain = chain(web, pass, &[&path[..], &path[..1]].concat(), true);
                let removed = victims.iter().map(|id| web.marks[id]).collect();
                (technique, Form::Cycle, chain, Effect::remove(removed))
            }
        };
        let proof = Proof::new(form, vec![chain], rank.complexity);
        Finding::new(technique, effect, Reason::Proof(proof)).rated(rank.tenths())
    });
    steps.collect()
}

/// The chain through these candidates, which are on and off in turn.
fn chain<const W: usize>(web: &Web<'_, W>, pass: Pass, path: &[usize], starts_on: bool) -> Chain {
    let mut chain = Chain::with_capacity(path.len());
    chain.push(web.marks[path[0]], starts_on, Source::Assumed, []);
    for (place, pair) in path.windows(2).enumerate() {
        let (units, is_on) = (&web.units[pair[0]], starts_on == (place % 2 == 1));
        let is_link = |unit: &&_| {
            web.units[pair[1]].contains(unit) && (!is_on || web.members(**unit).len() == 2)
        };
        let unit = pass.weak(units).iter().find(is_link).expect("the path follows links");
        chain.push(web.marks[pair[1]], is_on, Source::Unit(*unit), [place]);
    }
    chain
}

/// A candidate that a breadth-first search has turned on.
#[derive(Clone, Copy)]
struct Twig {
    id: usize,
    /// The candidate whose being off did it.
    via: usize,
    /// The twig that turned `via` off, unless that was the assumption.
    parent: Option<usize>,
}

/// The breadth-first search from one claim.
struct Tree<const W: usize> {
    twigs: Vec<Twig>,
    /// Where the twigs of the last round begin.
    newest: usize,
    on: Bits<W>,
    off: Bits<W>,
    path: Vec<usize>,
}

impl<const W: usize> Default for Tree<W> {
    fn default() -> Tree<W> {
        Tree { twigs: Vec::new(), newest: 0, on: Bits::EMPTY, off: Bits::EMPTY, path: Vec::new() }
    }
}

impl<const W: usize> Tree<W> {
    fn plant(&mut self, links: &Links<W>, root: Claim) {
        self.twigs.clear();
        (self.newest, self.on, self.off) = (0, Bits::EMPTY, Bits::EMPTY);
        if root.is_on() {
            self.twigs.push(Twig { id: root.id(), via: root.id(), parent: None });
            self.on.insert(root.id());
        } else {
            self.turn_off(links, root.id(), None);
        }
    }

    fn turn_off(&mut self, links: &Links<W>, via: usize, parent: Option<usize>) {
        self.off.insert(via);
        for id in links.partners(via) {
            if !self.on.has(id) {
                self.on.insert(id);
                self.twigs.push(Twig { id, via, parent });
            }
        }
    }

    /// Adds a round, and says whether it found anything.
    fn grow(&mut self, web: &Web<'_, W>, links: &Links<W>, pass: Pass) -> bool {
        let round = std::mem::replace(&mut self.newest, self.twigs.len())..self.twigs.len();
        for place in round {
            let id = self.twigs[place].id;
            // Only the root can be without a partner.
            let rivals = if place == 0 {
                web.rivals(id, pass.weak(&web.units[id]))
            } else {
                links.rivals[id]
            };
            let fresh = (rivals & links.linked) - self.off;
            in_link_order(web, pass, id, fresh, |via| self.turn_off(links, via, Some(place)));
        }
        self.newest < self.twigs.len()
    }

    /// Puts the candidates from the root to a twig in `path`.
    fn trace(&mut self, place: usize) {
        self.path.clear();
        let twigs =
            std::iter::successors(Some(self.twigs[place]), |twig| Some(self.twigs[twig.parent?]));
        self.path.extend(twigs.flat_map(|twig| [twig.id, twig.via]));
        self.path.dedup();
        self.path.reverse();
    }

    /// Visits the cycles that close after the newest round, with the candidates that they remove.
    fn cycles(
        &mut self,
        web: &Web<'_, W>,
        links: &Links<W>,
        pass: Pass,
        mut visit: impl FnMut(&[usize], Bits<W>),
    ) {
        let closers: Bits<W> = links.partners(self.twigs[0].id).collect();
        for place in self.newest..self.twigs.len() {
            let id = self.twigs[place].id;
            in_link_order(web, pass, id, links.rivals[id] & closers, |last| {
                self.trace(place);
                if self.path.iter().skip(1).step_by(2).any(|&off| off == last) {
                    return;
                }
                self.path.push(last);
                let (mut seen_by, mut inside) = ([Bits::EMPTY; 2], Bits::EMPTY);
                for (place, &id) in self.path.iter().enumerate() {
                    seen_by[place % 2] |= links.rivals[id];
                    inside |= web.set(web.units[id][0]);
                }
                visit(&self.path, (seen_by[0] & seen_by[1]) - inside);
            });
        }
    }

    /// The candidates of the first chain from `claim` to its opposite, of which there must be one.
    fn refutation(
        &mut self,
        web: &Web<'_, W>,
        links: &Links<W>,
        pass: Pass,
        claim: Claim,
    ) -> Vec<usize> {
        let start = claim.id();
        let ends = |twig: &Twig| {
            if claim.is_on() { links.rivals[twig.id].has(start) } else { twig.id == start }
        };
        self.plant(links, claim);
        while self.grow(web, links, pass) {
            if let Some(place) = self.twigs[self.newest..].iter().position(ends) {
                self.trace(self.newest + place);
                return self.path.iter().copied().chain(claim.is_on().then_some(start)).collect();
            }
        }
        unreachable!("the chain was ranked, so it is there")
    }
}

/// Visits some `rivals` of `id` in the order of its units.
fn in_link_order<const W: usize>(
    web: &Web<'_, W>,
    pass: Pass,
    id: usize,
    mut rivals: Bits<W>,
    mut visit: impl FnMut(usize),
) {
    for &unit in pass.weak(&web.units[id]) {
        if rivals.is_empty() {
            return;
        }
        (rivals & web.set(unit)).iter().for_each(&mut visit);
        rivals = rivals - web.set(unit);
    }
}
