//! Almost locked sets: cells of one house with just one digit more than there are cells.
//!
//! If any digit leaves such a set, it holds all the others. A digit is *restricted* between two sets
//! if all its places in one see all those in the other, so that at most one of them has it.

use super::board::{Board, Digits, Flow, GO_ON, Out, choices, count, each};
use super::draft::{Draft, digit, digits, number};
use crate::logic::{Role, Technique};
use crate::solve::variant::Set;

/// The most cells of a set, in a house of up to nine empty cells and in a fuller one.
const LARGEST: [usize; 2] = [7, 3];

struct Almost<const W: usize> {
    cells: Set<W>,
    digits: Digits,
    /// For each digit, the other cells with that candidate that see all its places in the set.
    seers: Vec<Set<W>>,
}

impl<const W: usize> Board<W> {
    fn largest_set(&self, house: usize) -> usize {
        let empty = (self.cells_of(house) & self.open).len();
        LARGEST[usize::from(empty > 9)].min(empty.saturating_sub(1))
    }

    /// The smallest first.
    fn almost_locked(&self) -> Vec<Almost<W>> {
        let mut sets = Vec::new();
        for size in 1..=LARGEST[0] {
            for house in self.houses().filter(|&house| size <= self.largest_set(house)) {
                let _ = choices(
                    &self.across(house)[..self.map.size],
                    size,
                    size + 1,
                    &mut |places, digits| {
                        let cells = self.picked(house, places);
                        if count(digits) == size + 1 && self.map.around(cells).next() == Some(house)
                        {
                            let mut seers = vec![Set::EMPTY; self.map.size];
                            for digit in each(digits) {
                                seers[digit] =
                                    self.map.seers(cells & self.places[digit]) & self.places[digit];
                            }
                            sets.push(Almost { cells, digits, seers });
                        }
                        GO_ON
                    },
                );
            }
        }
        sets
    }

    fn restricted(&self, one: &Almost<W>, other: &Almost<W>) -> Digits {
        let is_restricted =
            |&it: &usize| ((other.cells & self.places[it]) - one.seers[it]).is_empty();
        each(one.digits & other.digits).filter(is_restricted).map(|digit| 1 << digit).sum()
    }

    fn with_sets<'a>(&'a self, technique: Technique, sets: &[&Almost<W>]) -> Draft<'a, W> {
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
        let sets = self.almost_locked();
        for (place, b) in sets.iter().enumerate() {
            for a in sets[..place].iter().filter(|a| count(a.digits & b.digits) >= 2) {
                let links = self.restricted(a, b);
                // With two such digits, each set goes without one of them.
                let shared = a.digits & b.digits & if count(links) == 1 { !links } else { !0 };
                let own = |set: &Almost<W>| if count(links) > 1 { set.digits & !links } else { 0 };
                let is_useful = each(shared).any(|it| a.seers[it].meets(b.seers[it]))
                    || [a, b].iter().any(|set| each(own(set)).any(|it| !set.seers[it].is_empty()));
                if links == 0 || !is_useful {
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
        let sets = self.almost_locked();
        for c in &sets {
            let links =
                sets.iter().flat_map(|set| each(self.restricted(c, set)).map(move |it| (set, it)));
            let links = Vec::from_iter(links);
            for (place, &(b, y)) in links.iter().enumerate() {
                for &(a, x) in links[..place].iter().filter(|it| it.1 != y) {
                    let shared = a.digits & b.digits & !(1 << x | 1 << y);
                    let is_nested =
                        || (a.cells - b.cells).is_empty() || (b.cells - a.cells).is_empty();
                    if !each(shared).any(|it| a.seers[it].meets(b.seers[it])) || is_nested() {
                        continue;
                    }
                    let draft = self.with_sets(Technique::AlsXyWing, &[a, b, c]);
                    let draft = draft
                        .say("als.wing", [digit(x), digit(y)])
                        .say("als.wing.so", [digit(x), digit(y)]);
                    let holders = |held: usize| (a.cells | b.cells) & self.places[held];
                    each(shared)
                        .fold(draft, |draft, held| draft.one_of(holders(held), held))
                        .conclude(out)?;
                }
            }
        }
        GO_ON
    }

    /// Some cells where a line crosses a box, with some of each, have as many digits as there are cells,
    /// and none of the digits can occur twice among them. So each occurs once.
    pub fn sue_de_coq(&self, out: Out<'_>) -> Flow {
        let is_in_focus = |it: &&[usize; 2]| {
            (self.cells_of(it[0]) | self.cells_of(it[1])).meets(self.focus.cells)
        };
        for &houses in self.map.crossings.iter().filter(is_in_focus) {
            let shared = self.cells_of(houses[0]) & self.cells_of(houses[1]) & self.open;
            let listed = Vec::from_iter(shared.iter().take(5));
            for picked in (3..1_u32 << listed.len()).filter(|&picked| count(picked) >= 2) {
                let core = each(picked).map(|place| listed[place]).collect::<Set<W>>();
                let held = self.digits_among(core);
                let Some(wanted) = count(held).checked_sub(core.len()).filter(|&it| it >= 2) else {
                    continue;
                };
                let lines = self.helpers(houses[0], core, wanted);
                let boxes = if lines.is_empty() {
                    Vec::new()
                } else {
                    self.helpers(houses[1], core, wanted)
                };
                for (line, area) in
                    lines.iter().flat_map(|line| boxes.iter().map(move |it| (line, it)))
                {
                    if line.2 + area.2 == wanted
                        && line.1 & area.1 & held == 0
                        && !line.0.meets(area.0)
                    {
                        self.tell_sue_de_coq(houses, core, [line.0, area.0], out)?;
                    }
                }
            }
        }
        GO_ON
    }

    /// Sets of other cells in a house, with their digits, and with how many more cells they bring to
    /// the `core` than digits.
    fn helpers(&self, house: usize, core: Set<W>, wanted: usize) -> Vec<(Set<W>, Digits, usize)> {
        let (held, mut others, mut found) =
            (self.digits_among(core), self.across(house), Vec::new());
        for (marks, &cell) in others.iter_mut().zip(&self.map.houses[house].cells) {
            *marks *= u32::from(!core.has(cell.into()));
        }
        for size in 1..=self.largest_set(house).min(5) {
            let _ =
                choices(&others[..self.map.size], size, size + wanted, &mut |places, digits| {
                    let gain = size.saturating_sub(count(digits & !held));
                    found.extend(
                        (1..wanted)
                            .contains(&gain)
                            .then(|| (self.picked(house, places), digits, gain)),
                    );
                    GO_ON
                });
        }
        found
    }

    fn tell_sue_de_coq(
        &self,
        houses: [usize; 2],
        core: Set<W>,
        sets: [Set<W>; 2],
        out: Out<'_>,
    ) -> Flow {
        let (held, own) = (self.digits_among(core), sets.map(|set| self.digits_among(set)));
        let used = [own[0] | held & !own[1], own[1] | held & !own[0]];
        let rest = [0, 1].map(|side| self.cells_of(houses[side]) - core - sets[side]);
        if (0..2).all(|side| !rest[side].meets(self.holders(used[side]))) {
            return GO_ON;
        }
        let all = core | sets[0] | sets[1];
        let mut draft = self.draft(Technique::SueDeCoq).with(Role::Pivot, core);
        draft = draft.say("sue-de-coq", [number(all.len()), self.cells(all)]);
        for (side, role) in [Role::SetA, Role::SetB].into_iter().enumerate() {
            let counted = if side == 0 { used[0] } else { own[1] };
            let arguments =
                [digits(counted), self.cells(core | sets[side]), self.house(houses[side])];
            draft =
                draft.show(houses[side]).with(role, sets[side]).say("sue-de-coq.side", arguments);
            draft = draft.strike(rest[side], used[side]);
        }
        draft.say("sue-de-coq.all", [number(all.len())]).conclude(out)
    }
}
