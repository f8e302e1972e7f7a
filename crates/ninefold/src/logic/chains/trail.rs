//! Following one assumption to all that it forces.
//!
//! Claims wait in line and are taken in turn, except that an "on" claim is taken at once. Each is
//! derived once, and keeps the reason that first derived it. The trail ends when nothing is waiting,
//! or at the first claim whose opposite is known.

use std::ops::Range;
use std::sync::Arc;

use super::bits::Bits;
use super::proof::{Chain, Source};
use super::web::{Claim, Tally, Unit, Web};
use super::{Inference, nested};
use crate::logic::Finding;
use crate::logic::board::Board;
use crate::logic::finding::Effect;
use crate::solve::{Stopped, Watch};

/// A claim that follows from an assumption.
#[derive(Clone, Copy, Default)]
pub struct Entry {
    pub claim: Claim,
    /// The number of claims in its proof, itself included.
    pub size: u16,
    why: Why,
}

#[derive(Clone, Copy, Default)]
enum Why {
    #[default]
    Assumed,
    /// It is off, as this rival is on.
    Rival(u16),
    /// It is on, as the rest of this unit are off.
    LastIn(Unit),
    /// It is off, by the trail's nested step with this number.
    Step(u16),
}

/// All that follows from one assumption.
pub struct Trail<const W: usize> {
    /// Its part of [`Trails::entries`], in the order found.
    pub span: Range<usize>,
    /// The entry that contradicts one of the others.
    pub clash: Option<Entry>,
    /// The candidates found off, and those found on.
    pub found: [Bits<W>; 2],
    /// The nested steps, each with the candidates whose being off it rests on.
    steps: Vec<(Arc<Finding>, Bits<W>)>,
}

const OFF: u8 = 1;
const ON: u8 = 2;

/// Follows the assumptions of one position, and keeps what they found.
pub struct Trails<'a, const W: usize> {
    web: &'a Web<'a, W>,
    inference: Inference,
    watch: &'a Watch,
    /// The rivals of each candidate in link order, end to end, and where each one's begin.
    rivals: (Vec<u16>, Vec<usize>),
    pub entries: Vec<Entry>,
    /// Room for one trail: its entries, what is known of each candidate, and each one's proof.
    queue: Vec<Entry>,
    known: Vec<u8>,
    proofs: Vec<Bits<W>>,
}

impl<'a, const W: usize> Trails<'a, W> {
    /// The trails may go only through candidates `among` these.
    pub fn new(
        web: &'a Web<'a, W>,
        inference: Inference,
        among: Bits<W>,
        watch: &'a Watch,
    ) -> Trails<'a, W> {
        let (mut rivals, mut starts) = (Vec::with_capacity(16 * web.len()), vec![0]);
        for (id, units) in web.units.iter().enumerate() {
            let mut listed = Bits::<W>::from_iter([id]);
            let units = &units[usize::from(inference == Inference::Nishio)..];
            for &unit in units.iter().filter(|_| among.has(id)) {
                rivals.extend(web.members(unit).filter(|&id| !listed.has(id)).map(|id| id as u16));
                listed |= web.set(unit);
            }
            starts.push(rivals.len());
        }
        Trails {
            web,
            inference,
            watch,
            rivals: (rivals, starts),
            entries: Vec::new(),
            queue: vec![Entry::default(); web.len() + 1],
            known: vec![0; web.len()],
            proofs: vec![Bits::EMPTY; web.len()],
        }
    }

    pub fn entries(&self, trail: &Trail<W>) -> &[Entry] {
        &self.entries[trail.span.clone()]
    }

    pub fn follow(&mut self, assumed: Claim) -> Result<Trail<W>, Stopped> {
        self.known.fill(0);
        let mut run = Run {
            web: self.web,
            inference: self.inference,
            rivals: (&self.rivals.0, &self.rivals.1),
            tallies: self.web.tallies,
            queue: &mut self.queue,
            len: 0,
            taken: 0,
            known: &mut self.known,
            proofs: &mut self.proofs,
            steps: Vec::new(),
        };
        let mut ended = run.assume(assumed);
        if let Inference::Dynamic(level @ 1..) = self.inference {
            let (mut board, mut struck) = (self.web.board.clone(), 0);
            while ended.is_ok() && struck < run.len {
                for entry in run.queue[struck..run.len].iter().filter(|it| !it.claim.is_on()) {
                    board.remove(self.web.marks[entry.claim.id()]);
                }
                struck = run.len;
                nested::steps(&board, level, self.watch)?
                    .into_iter()
                    .for_each(|it| run.adopt(it, &board));
                ended = run.drain();
            }
        }
        let (len, steps, mut found) = (run.len, run.steps, [Bits::EMPTY; 2]);
        for Entry { claim, .. } in &self.queue[..len] {
            found[usize::from(claim.is_on())].insert(claim.id());
        }
        self.entries.extend_from_slice(&self.queue[..len]);
        let span = self.entries.len() - len..self.entries.len();
        Ok(Trail { span, clash: ended.err(), found, steps })
    }

    /// The proof of `claim`, which the trail has found or clashed on.
    pub fn chain(&self, trail: &Trail<W>, claim: Claim) -> Chain {
        let (web, entries) = (self.web, self.entries(trail));
        let (end, last) = match entries.iter().position(|entry| entry.claim == claim) {
            Some(place) => (place, entries[place]),
            None => (entries.len(), trail.clash.expect("the claim is on the trail")),
        };
        let parents = |entry: &Entry| match entry.why {
            Why::Assumed => Bits::EMPTY,
            Why::Rival(rival) => Bits::from_iter([rival.into()]),
            Why::LastIn(unit) => web.rivals(entry.claim.id(), &[unit]),
            Why::Step(number) => trail.steps[usize::from(number)].1,
        };
        let mut needed = parents(&last);
        for entry in entries[..end].iter().rev() {
            if needed.has(entry.claim.id()) {
                needed |= parents(entry);
            }
        }
        let mut chain = Chain::with_capacity(last.size.into());
        let mut places = [[0_u16; 64]; W];
        let places = places.as_flattened_mut();
        for entry in entries[..end].iter().filter(|it| needed.has(it.claim.id())).chain([&last]) {
            let id = entry.claim.id();
            let source = match entry.why {
                Why::Assumed => Source::Assumed,
                Why::Rival(rival) => Source::Unit(web.shared(&web.units[id], rival.into())),
                Why::LastIn(unit) => Source::Unit(unit),
                Why::Step(number) => Source::Step(trail.steps[usize::from(number)].0.clone()),
            };
            let from = parents(entry).iter().map(|parent| places[parent].into());
            chain.push(web.marks[id], entry.claim.is_on(), source, from);
            places[id] = chain.len() as u16 - 1;
        }
        chain
    }
}

/// A trail in the making. Its methods fail with the entry that clashes.
struct Run<'a, const W: usize> {
    web: &'a Web<'a, W>,
    inference: Inference,
    rivals: (&'a [u16], &'a [usize]),
    tallies: [Tally; Unit::COUNT],
    queue: &'a mut [Entry],
    len: usize,
    /// The entries before this place have been followed up.
    taken: usize,
    known: &'a mut [u8],
    /// The candidates in the proof of each one that has been followed up.
    proofs: &'a mut [Bits<W>],
    steps: Vec<(Arc<Finding>, Bits<W>)>,
}

impl<const W: usize> Run<'_, W> {
    fn push(&mut self, entry: Entry) {
        self.known[entry.claim.id()] = if entry.claim.is_on() { ON } else { OFF };
        self.queue[self.len] = entry;
        self.len += 1;
    }

    fn assume(&mut self, claim: Claim) -> Result<(), Entry> {
        let entry = Entry { claim, size: 1, why: Why::Assumed };
        self.push(entry);
        self.proofs[claim.id()] = Bits::from_iter([claim.id()]);
        if claim.is_on() {
            self.follow_on(entry)?;
        }
        self.drain()
    }

    fn drain(&mut self) -> Result<(), Entry> {
        while self.taken < self.len {
            let entry = self.queue[self.taken];
            self.taken += 1;
            if !entry.claim.is_on() {
                let before = self.len;
                self.follow_off(entry)?;
                (before..self.len).try_for_each(|place| self.follow_on(self.queue[place]))?;
            }
        }
        Ok(())
    }

    fn follow_on(&mut self, on: Entry) -> Result<(), Entry> {
        let (id, (rivals, starts)) = (on.claim.id(), self.rivals);
        for &rival in &rivals[starts[id]..starts[id + 1]] {
            let claim = Claim::new(rival.into(), false);
            let entry = Entry { claim, size: on.size + 1, why: Why::Rival(id as u16) };
            let known = std::mem::replace(&mut self.known[usize::from(rival)], OFF);
            if known == ON {
                return Err(entry);
            }
            // Whether it is new cannot be predicted, so this does not branch on it.
            self.queue[self.len] = entry;
            self.len += usize::from(known == 0);
        }
        Ok(())
    }

    fn follow_off(&mut self, off: Entry) -> Result<(), Entry> {
        let (id, is_dynamic) = (off.claim.id(), self.inference != Inference::Static);
        if is_dynamic && let Why::Rival(rival) = off.why {
            self.proofs[id] = self.proofs[usize::from(rival)];
            self.proofs[id].insert(id);
        }
        for &unit in &self.web.units[id][usize::from(self.inference == Inference::Nishio)..] {
            let left = self.tallies[unit.index()].without(id);
            if is_dynamic {
                self.tallies[unit.index()] = left;
            }
            let Some(last) = left.only().filter(|&last| self.known[last] != ON) else { continue };
            let mut size = off.size + 1;
            if is_dynamic {
                let others = self.web.members(unit).filter(|&other| other != last);
                size = self.rest_on(last, others);
            }
            let entry = Entry { claim: Claim::new(last, true), size, why: Why::LastIn(unit) };
            if self.known[last] == OFF {
                return Err(entry);
            }
            self.push(entry);
        }
        Ok(())
    }

    /// Records that the claim about `id` rests on those about `parents`, and gives its size.
    fn rest_on(&mut self, id: usize, parents: impl Iterator<Item = usize>) -> u16 {
        let proof = parents.fold(Bits::EMPTY, |proof, parent| proof | self.proofs[parent]);
        self.proofs[id] = proof;
        self.proofs[id].insert(id);
        proof.len() as u16 + 1
    }

    /// Queues what a nested step removes from `board`.
    fn adopt(&mut self, step: Finding, board: &Board) {
        let web = self.web;
        let parents = web.ids(&(step.pattern().premises() & (web.board.marks() - board.marks())));
        let victims = match &step.effect {
            Effect::Remove(marks) => web.ids(marks),
            Effect::Place(mark) => web.victims(Claim::new(web.id(*mark), true)),
        };
        let (before, why) = (self.len, Why::Step(self.steps.len() as u16));
        for id in victims.iter() {
            if self.known[id] == 0 {
                let size = self.rest_on(id, parents.iter());
                self.push(Entry { claim: Claim::new(id, false), size, why });
            }
        }
        if self.len > before {
            self.steps.push((Arc::new(step), parents));
        }
    }
}
