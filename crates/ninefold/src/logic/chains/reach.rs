//! The links of one pass over a position, and how far every assumption gets along them.
//!
//! Each candidate keeps the set of assumptions that have turned it on, and the set that have turned
//! it off. One sweep over the links then moves the breadth-first search of every assumption a step
//! further. That tells the length of each candidate's shortest chain, which is all that ranks it.

use fearless_simd::{Level, dispatch};

use super::bits::Bits;
use super::web::{Unit, Web};

/// Which links a search follows.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Pass {
    /// Those within one digit.
    X,
    /// Strong links only within a cell.
    Y,
    Mixed,
}

impl Pass {
    pub fn weak(self, units: &[Unit; 4]) -> &[Unit] {
        if self == Pass::X { &units[1..] } else { units }
    }

    pub fn strong(self, units: &[Unit; 4]) -> &[Unit] {
        if self == Pass::Y { &units[..1] } else { self.weak(units) }
    }
}

pub struct Links<const W: usize> {
    level: Level,
    /// For each linked candidate, those that are on when it is off, in the order of their units. The last
    /// is repeated to fill the row, so that following them takes no branch.
    partners: Vec<[u16; 4]>,
    counts: Vec<u8>,
    /// For each linked candidate, those that are off when it is on.
    pub rivals: Vec<Bits<W>>,
    /// The candidates with a partner. Only they can lie inside a chain.
    pub linked: Bits<W>,
}

impl<const W: usize> Links<W> {
    /// The links that may put a candidate `among` these inside a chain.
    pub fn new(web: &Web<'_, W>, pass: Pass, among: Bits<W>) -> Links<W> {
        let (mut partners, mut counts) = (vec![[0; 4]; web.len()], vec![0; web.len()]);
        let (mut rivals, mut linked) = (vec![Bits::EMPTY; web.len()], Bits::EMPTY);
        for id in among.iter() {
            let (units, mut found, mut count) = (&web.units[id], [0; 4], 0_usize);
            for &unit in pass.strong(units) {
                let other = web.other(unit, id);
                found[count % 4] = other.unwrap_or(0) as u16;
                count += usize::from(other.is_some());
            }
            if count > 0 {
                linked.insert(id);
                partners[id] = std::array::from_fn(|place| found[place.min(count - 1)]);
                (counts[id], rivals[id]) = (count as u8, web.rivals(id, pass.weak(units)));
            }
        }
        Links { level: web.board.level(), partners, counts, rivals, linked }
    }

    pub fn partners(&self, id: usize) -> impl Iterator<Item = usize> {
        self.partners[id][..self.counts[id].into()].iter().map(|&partner| partner.into())
    }
}

pub struct Reach<'a, const W: usize> {
    links: &'a Links<W>,
    linked: Vec<usize>,
    weak_links: Vec<(u16, u16)>,
    /// For each linked candidate, those that turn it on if they are assumed on.
    on: Vec<Bits<W>>,
    /// Those that turn it off.
    off: Vec<Bits<W>>,
    /// The candidates that turn themselves off.
    pub refuted: Bits<W>,
    /// The nodes of the longest chain that has been followed.
    pub length: u32,
}

impl<'a, const W: usize> Reach<'a, W> {
    pub fn new(links: &'a Links<W>) -> Reach<'a, W> {
        let linked: Vec<_> = links.linked.iter().collect();
        let mut weak_links = Vec::with_capacity(8 * linked.len());
        for &id in &linked {
            let rivals = (links.rivals[id] & links.linked).iter();
            weak_links.extend(rivals.map(|rival| (id as u16, rival as u16)));
        }
        let (on, off) = (vec![Bits::EMPTY; links.rivals.len()], links.rivals.clone());
        Reach { links, linked, weak_links, on, off, refuted: Bits::EMPTY, length: 2 }
    }

    /// Follows a strong link and a weak one. Says whether any assumption got further.
    pub fn advance(&mut self) -> bool {
        dispatch!(self.links.level, _ => self.advance_inline())
    }

    #[inline(always)]
    fn advance_inline(&mut self) -> bool {
        let mut news = Bits::EMPTY;
        for &id in &self.linked {
            let partners = self.links.partners[id].map(usize::from);
            let on = self.off[partners[0]]
                | self.off[partners[1]]
                | self.off[partners[2]]
                | self.off[partners[3]];
            news |= on - self.on[id];
            self.refuted |= on & self.links.rivals[id];
            self.on[id] = on;
        }
        for &(id, rival) in &self.weak_links {
            self.off[usize::from(rival)] |= self.on[usize::from(id)];
        }
        self.length += 2;
        !news.is_empty()
    }

    /// The assumptions that turn a linked candidate on.
    pub fn leading_to(&self, id: usize) -> Bits<W> {
        self.on[id]
    }

    /// Whether a candidate may lie on a cycle that removes something.
    ///
    /// The "on" candidates of a cycle all turn each other on, and so do its "off" ones. What the cycle
    /// removes lies in none of its cells, and shares a house with one of each. So it turns every one of
    /// them both on and off, and refutes itself by a chain at most two nodes longer.
    pub fn may_start_cycle(&self, web: &Web<'_, W>, start: usize) -> bool {
        let victims = |id: usize| match self.on[id].has(id) {
            true => self.on[id] & self.off[id] & self.refuted,
            false => Bits::EMPTY,
        };
        let own = victims(start);
        let is_removed = |victim: usize, last: usize| {
            let rivals = web.rivals(victim, &web.units[victim][1..]) & self.links.linked;
            let sees_ally = |id: usize| (rivals & self.on[id]).iter().any(|it| self.on[it].has(id));
            sees_ally(start) && sees_ally(last)
        };
        let closes = |last| (own & victims(last)).iter().any(|victim| is_removed(victim, last));
        !own.is_empty() && self.links.partners(start).any(closes)
    }

    /// The candidates that turn themselves on if they are assumed off.
    pub fn proved(&self) -> Bits<W> {
        let is_proved = |&id: &usize| {
            self.links.partners[id].iter().fold(false, |is, &it| is | self.on[id].has(it.into()))
        };
        self.linked.iter().copied().filter(is_proved).collect()
    }
}
