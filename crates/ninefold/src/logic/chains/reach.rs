//! The links of one pass over a position, and how far every assumption gets along them.
//!
//! Each candidate keeps the set of assumptions that have turned it on, and the set that have turned
//! it off. One sweep over the links then moves the breadth-first search of every assumption a step
//! further. That tells the length of each candidate's shortest chain, which is all that ranks it.

use arrayvec::ArrayVec;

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
    /// For each candidate, those that are on when it is off, in the order of their units.
    pub partners: Vec<ArrayVec<u16, 4>>,
    /// For each candidate, those that are off when it is on.
    pub rivals: Vec<Bits<W>>,
    /// The candidates with a partner. Only they can lie inside a chain.
    pub linked: Bits<W>,
}

impl<const W: usize> Links<W> {
    pub fn new(web: &Web<'_, W>, pass: Pass) -> Links<W> {
        let mut partners = vec![ArrayVec::new(); web.len()];
        let mut linked = Bits::EMPTY;
        for (id, (units, partners)) in web.units.iter().zip(&mut partners).enumerate() {
            for members in pass.strong(units).iter().map(|&unit| web.members(unit)) {
                if members.len() == 2 {
                    partners.push((members.sum::<usize>() - id) as u16);
                    linked.insert(id);
                }
            }
        }
        let rivals = web.units.iter().enumerate().map(|(id, all)| web.rivals(id, pass.weak(all)));
        Links { partners, rivals: rivals.collect(), linked }
    }

    pub fn partners(&self, id: usize) -> impl Iterator<Item = usize> {
        self.partners[id].iter().map(|&partner| partner.into())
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
        let mut news = Bits::EMPTY;
        for &id in &self.linked {
            let on =
                self.links.partners(id).fold(Bits::EMPTY, |on, partner| on | self.off[partner]);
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

    /// The candidates that may lie on a cycle that removes something.
    ///
    /// The "on" candidates of a cycle all turn each other on, and so do its "off" ones. What the cycle
    /// removes is a rival of one of each, and so it refutes itself by a chain at most two nodes longer.
    pub fn cycle_starts(&self) -> Bits<W> {
        let links = self.links;
        let mut seen = vec![Bits::EMPTY; self.on.len()];
        for &id in &self.linked {
            if !(self.on[id] & self.off[id] & self.refuted).is_empty() {
                let allies = (self.on[id] & links.linked).iter().filter(|&it| self.on[it].has(id));
                seen[id] = allies.fold(Bits::EMPTY, |seen, ally| seen | links.rivals[ally]);
            }
        }
        let removes =
            |&id: &usize| links.partners(id).any(|last| !(seen[id] & seen[last]).is_empty());
        self.linked.iter().copied().filter(removes).collect()
    }

    /// The candidates that turn themselves on if they are assumed off.
    pub fn proved(&self) -> Bits<W> {
        let is_proved =
            |&id: &usize| self.links.partners(id).any(|partner| self.on[id].has(partner));
        self.linked.iter().copied().filter(is_proved).collect()
    }
}
