//! Almost locked sets: cells of one house with just one digit more than there are cells.
//!
//! If any digit leaves such a set, it holds all the others. A digit is *restricted* between two sets
//! if all its places in one see all those in the other, so that at most one of them has it.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::board::{Board, Digits, Flow, GO_ON, Out, count, each, first};
use super::draft::{Draft, digit, digits};
use super::table::Table;
use crate::logic::{Role, Technique};
use crate::solve::variant::Set;

/// The most cells of a set, in a house of up to nine empty cells and in a fuller one.
const LARGEST: [usize; 2] = [7, 3];

/// Some cells of one house, and their candidates.
#[derive(Clone, Copy)]
pub(super) struct Subset<const W: usize> {
    pub cells: Set<W>,
    pub size: usize,
    pub digits: Digits,
}

/// One digit's places in a set. Many sets have the same, so each relation is worked out for few.
struct Share<const W: usize> {
    cells: Set<W>,
    /// The other cells with that candidate that see them all.
    seers: Set<W>,
}

/// All the almost locked sets of a position, the smallest first, and how they bear on each other.
struct Web<const W: usize> {
    sets: Vec<Subset<W>>,
    shares: Vec<Share<W>>,
    /// For each set in turn, the share of each digit of the grid.
    share_of: Vec<u32>,
    size: usize,
    /// For each share, the sets with which its digit is restricted.
    restricted: Table,
    /// For each share, the sets with which it would rule its digit out somewhere, if either had it.
    useful: Table,
}

impl<const W: usize> Web<W> {
    fn new(board: &Board<W>) -> Self {
        let (mut sets, size) = (Vec::new(), board.map.size);
        for house in board.houses() {
            // A set that lies in several houses is taken from the first.
            let earlier = (0..house).map(|it| board.cells_of(it) & board.cells_of(house));
            let earlier = Vec::from_iter(earlier.filter(|it| it.meets(board.open)));
            board.subsets(house, 1, &mut |set| {
                if count(set.digits) > set.size
                    && !earlier.iter().any(|&it| (set.cells - it).is_empty())
                {
                    sets.push(set);
                }
            });
        }
        sets.sort_by_key(|set| set.size);
        // The first share stands for all those that no other candidate sees.
        let mut shares = vec![Share { cells: Set::EMPTY, seers: Set::EMPTY }];
        let (mut share_of, mut known) = (vec![0; sets.len() * size], FxHashMap::default());
        let mut ranges = Vec::<Range<usize>>::new();
        for digit in board.digits() {
            let (start, places) = (shares.len(), board.places[digit]);
            known.clear();
            for (number, set) in sets.iter().enumerate().filter(|it| it.1.digits >> digit & 1 != 0)
            {
                let cells = set.cells & places;
                share_of[number * size + digit] = *known.entry(cells).or_insert_with(|| {
                    let seers = board.map.seers(cells) & places;
                    if seers.is_empty() {
                        return 0;
                    }
                    shares.push(Share { cells, seers });
                    shares.len() as u32 - 1
                });
            }
            ranges.push(start..shares.len());
        }
        let [mut owners, mut restricted, mut useful] =
            [(); 3].map(|()| Table::new(shares.len(), sets.len()));
        for (number, set) in sets.iter().enumerate() {
            each(set.digits)
                .for_each(|it| owners.insert(share_of[number * size + it] as usize, number));
        }
        for range in ranges {
            for one in range.clone() {
                let Share { seers, .. } = shares[one];
                let others = || range.clone().zip(&shares[range.clone()]);
                restricted.fill(
                    one,
                    &owners,
                    others().map(|it| (it.0, (it.1.cells - seers).is_empty())),
                );
                useful.fill(one, &owners, others().map(|it| (it.0, it.1.seers.meets(seers))));
            }
        }
        Web { sets, shares, share_of, size, restricted, useful }
    }

    #[inline]
    fn share(&self, set: usize, digit: usize) -> usize {
        self.share_of[set * self.size + digit] as usize
    }

    /// The digits of one set whose shares have another set in a table.
    fn related(&self, table: &Table, one: usize, other: usize) -> Digits {
        let shared = each(self.sets[one].digits & self.sets[other].digits);
        shared.map(|digit| Digits::from(table.has(self.share(one, digit), other)) << digit).sum()
    }

    /// For each set, those that a table has for any of its shares.
    fn joined(&self, table: &Table) -> Table {
        let mut joined = Table::new(self.sets.len(), self.sets.len());
        joined.gather(table, |set| each(self.sets[set].digits).map(move |it| self.share(set, it)));
        joined
    }
}

impl<const W: usize> Board<W> {
    /// The sets of some of a house's empty cells that have up to `surplus` more digits than cells.
    pub fn subsets(&self, house: usize, surplus: usize, found: &mut impl FnMut(Subset<W>)) {
        let empty = self.cells_of(house) & self.open;
        let largest = LARGEST[usize::from(empty.len() > 9)].min(empty.len().saturating_sub(1));
        let mut all = Vec::with_capacity(64);
        all.push(Subset { cells: Set::EMPTY, size: 0, digits: 0 });
        for cell in empty.iter() {
            for place in 0..all.len() {
                let Subset { cells, size, digits } = all[place];
                let (cells, digits) = (cells | Set::one(cell), digits | self.marks[cell]);
                if size < largest && count(digits) <= largest + surplus {
                    all.push(Subset { cells, size: size + 1, digits });
                }
            }
        }
        all.into_iter().skip(1).filter(|it| count(it.digits) <= it.size + surplus).for_each(found);
    }

    fn with_sets<'a>(&'a self, technique: Technique, sets: &[Subset<W>]) -> Draft<'a, W> {
        let roles = [(Role::SetA, "A"), (Role::SetB, "B"), (Role::SetC, "C")];
        sets.iter().zip(roles).fold(self.draft(technique), |draft, (set, (role, name))| {
            let arguments = [
                crate::logic::Argument::Text(name.into()),
                self.cells(set.cells),
                digits(set.digits),
            ];
            draft.with(role, set.cells).say("als", arguments)
        })
    }

    /// One of two sets goes without their restricted digit, and has all its others.
    pub fn als_xz(&self, out: Out<'_>) -> Flow {
        let web = Web::new(self);
        let restricted = web.joined(&web.restricted);
        for later in 0..web.sets.len() {
            for earlier in restricted.members(later).take_while(|&it| it < later) {
                let (a, b) = (web.sets[earlier], web.sets[later]);
                if count(a.digits & b.digits) < 2 {
                    continue;
                }
                let links = web.related(&web.restricted, earlier, later);
                // With two such digits, each set goes without one of them.
                let shared = a.digits & b.digits & if count(links) == 1 { !links } else { !0 };
                let own = |set: Subset<W>| if count(links) > 1 { set.digits & !links } else { 0 };
                let is_seen = |set, digit| !web.shares[web.share(set, digit)].seers.is_empty();
                if shared & web.related(&web.useful, earlier, later) == 0
                    && !each(own(a)).any(|it| is_seen(earlier, it))
                    && !each(own(b)).any(|it| is_seen(later, it))
                {
                    continue;
                }
                let key = if count(links) == 1 { "als.xz" } else { "als.xz.double" };
                let mut draft = self.with_sets(Technique::AlsXz, &[a, b]).say(key, [digits(links)]);
                for held in each(shared & !own(a)) {
                    draft = draft.one_of((a.cells | b.cells) & self.places[held], held);
                }
                for set in [a, b] {
                    for held in each(own(set)) {
                        draft = draft.one_of(set.cells & self.places[held], held);
                    }
                }
                draft.conclude(out)?;
            }
        }
        GO_ON
    }

    /// A middle set has one of two digits, each restricted with a set of its own.
    pub fn als_xy_wing(&self, out: Out<'_>) -> Flow {
        let web = Web::new(self);
        for (middle, &c) in web.sets.iter().enumerate() {
            for x in each(c.digits) {
                for y in each(c.digits).filter(|&y| y > x) {
                    let [by_x, by_y] = [x, y].map(|digit| web.share(middle, digit));
                    for one in web.restricted.members(by_x).take_while(|_| by_y != 0) {
                        let (a, others) = (web.sets[one], !(1 << x | 1 << y));
                        let is_met =
                            |&z: &usize| web.restricted.meets(by_y, &web.useful, web.share(one, z));
                        for z in each(a.digits & others).filter(is_met) {
                            for other in web.restricted.common(by_y, &web.useful, web.share(one, z))
                            {
                                if first(web.related(&web.useful, one, other) & others) == z {
                                    self.tell_als_wing([a, web.sets[other], c], [x, y], out)?;
                                }
                            }
                        }
                    }
                }
            }
        }
        GO_ON
    }

    fn tell_als_wing(&self, [a, b, c]: [Subset<W>; 3], [x, y]: [usize; 2], out: Out<'_>) -> Flow {
        if (a.cells - b.cells).is_empty() || (b.cells - a.cells).is_empty() {
            return GO_ON;
        }
        let draft = self.with_sets(Technique::AlsXyWing, &[a, b, c]);
        let draft =
            draft.say("als.wing", [digit(x), digit(y)]).say("als.wing.so", [digit(x), digit(y)]);
        let holders = |held: usize| (a.cells | b.cells) & self.places[held];
        each(a.digits & b.digits & !(1 << x | 1 << y))
            .fold(draft, |draft, held| draft.one_of(holders(held), held))
            .conclude(out)
    }
}
