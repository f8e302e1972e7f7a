//! Patterns of one digit that are built on *conjugate pairs*: its only two places in some house.

use super::board::{Board, Flow, GO_ON, Out};
use super::draft::{Draft, digit};
use crate::logic::{Role, Technique};
use crate::solve::variant::Set;

type Conjugates = (usize, [usize; 2]);

/// The pair from each of its ends.
fn both_ways(&(house, [a, b]): &Conjugates) -> [Conjugates; 2] {
    [(house, [a, b]), (house, [b, a])]
}

impl<const W: usize> Board<W> {
    fn with_pair<'a>(
        &self,
        draft: Draft<'a, W>,
        (house, pair): Conjugates,
        held: usize,
    ) -> Draft<'a, W> {
        let arguments = [self.house(house), digit(held), self.cells(Set::from_iter(pair))];
        draft.show(house).by_places(house, 1 << held).say("places", arguments)
    }

    /// Two pairs, of which one end each see each other. Their shape gives the technique its name.
    pub fn turbot(&self, technique: Technique, out: Out<'_>) -> Flow {
        for held in self.digits_in_focus() {
            let pairs = self.conjugates(held);
            for (place, one) in pairs.iter().enumerate() {
                let others = pairs[place + 1..].iter().flat_map(both_ways);
                for (one, other) in others.flat_map(|other| both_ways(one).map(|it| (it, other))) {
                    let ([a, b], [c, d]) = (one.1, other.1);
                    let losers = self.map.sees[a] & self.map.sees[d] & self.places[held];
                    if !self.map.sees[b].has(c) || a == c || b == d || a == d || losers.is_empty() {
                        continue;
                    }
                    let (base, tips) = (Set::from_iter([b, c]), Set::from_iter([a, d]));
                    if self.shape_of([one.0, other.0], base) == technique {
                        let draft = self.draft(technique).part(Role::Base, base, 1 << held);
                        let draft =
                            self.with_pair(draft.part(Role::Wing, tips, 1 << held), one, held);
                        let draft = self.with_pair(draft, other, held);
                        let draft = draft.say("not-both", [self.cells(base), digit(held)]);
                        draft.one_of(tips, held).conclude(out)?;
                    }
                }
            }
        }
        GO_ON
    }

    fn shape_of(&self, houses: [usize; 2], base: Set<W>) -> Technique {
        let kinds = houses.map(|house| house / self.map.size);
        match kinds {
            [0, 0] | [1, 1]
                if self.map.around(base).any(|it| it / self.map.size == 1 - kinds[0]) =>
            {
                Technique::Skyscraper
            }
            [0, 1] if self.map.around(base).any(|it| !self.map.is_line(it)) => {
                Technique::TwoStringKite
            }
            _ => Technique::TurbotFish,
        }
    }

    /// One end of a pair would push the digit into a single line of a box, which the other end looks along.
    pub fn empty_rectangle(&self, out: Out<'_>) -> Flow {
        for held in self.digits_in_focus() {
            let pairs = self.conjugates(held);
            for pair in pairs.iter().filter(|pair| self.map.is_line(pair.0)).flat_map(both_ways) {
                let [near, far] = pair.1;
                // A box with such a pattern has a place that the near end sees.
                let seen = self.places[held] & self.map.sees[near];
                for &[line, area] in
                    self.map.crossings.iter().filter(|it| self.cells_of(it[1]).meets(seen))
                {
                    let outside = self.places_in(line, held) - self.cells_of(area);
                    let (losers, places) =
                        (outside & self.map.sees[far], self.places_in(area, held));
                    let rest = places - self.map.sees[near];
                    let is_pushed = (rest - self.cells_of(line)).is_empty()
                        && !(places - self.cells_of(line)).is_empty();
                    let is_apart =
                        !(self.cells_of(area) | self.cells_of(line)).meets(Set::from_iter(pair.1));
                    if losers.is_empty() || rest.is_empty() || !is_pushed || !is_apart {
                        continue;
                    }
                    let draft = self.draft(Technique::EmptyRectangle).show(area);
                    let draft =
                        draft.by_places(area, 1 << held).part(Role::Base, places, 1 << held);
                    let draft = draft.part(Role::Wing, Set::from_iter(pair.1), 1 << held);
                    let (it, holders) = (digit(held), rest | Set::one(far));
                    self.with_pair(draft, pair, held)
                        .say(
                            "empty-rectangle",
                            [self.cell(near), it.clone(), self.house(area), self.cells(rest)],
                        )
                        .say("one-of", [self.cells(holders), it, self.cells(losers)])
                        .strike(losers, 1 << held)
                        .conclude(out)?;
                }
            }
        }
        GO_ON
    }

    /// Along pairs that join up, the digit is in every other cell. Two colours mark the two ways.
    pub fn colouring(&self, out: Out<'_>) -> Flow {
        for held in self.digits_in_focus() {
            let mut left = self.conjugates(held);
            while let Some(&(_, [start, _])) = left.first() {
                let (mut colours, mut used) = ([Set::one(start), Set::EMPTY], Vec::new());
                while let Some(place) =
                    left.iter().position(|it| (colours[0] | colours[1]).meets(Set::from_iter(it.1)))
                {
                    let (house, [a, b]) = left.remove(place);
                    let side = usize::from(colours[1].has(a) || colours[0].has(b));
                    colours[side] = colours[side] | Set::one(a);
                    colours[1 - side] = colours[1 - side] | Set::one(b);
                    used.push(house);
                }
                self.tell_colours(held, colours, &used, out)?;
            }
        }
        GO_ON
    }

    fn tell_colours(
        &self,
        held: usize,
        colours: [Set<W>; 2],
        used: &[usize],
        out: Out<'_>,
    ) -> Flow {
        let seen =
            colours.map(|it| it.iter().fold(Set::EMPTY, |all, cell| all | self.map.sees[cell]));
        let draft = || {
            let draft = self.draft(Technique::SimpleColouring);
            let draft = used.iter().fold(draft, |draft, &house| draft.by_places(house, 1 << held));
            let arguments = [digit(held), self.cells(colours[0]), self.cells(colours[1])];
            let draft = draft.part(Role::ColourA, colours[0], 1 << held);
            draft.part(Role::ColourB, colours[1], 1 << held).say("colours", arguments)
        };
        for side in (0..2).filter(|&side| colours[side].meets(seen[side])) {
            let one = (colours[side] & seen[side]).iter().next().unwrap_or(0);
            let other = (colours[side] & self.map.sees[one]).iter().take(1);
            let clash = [self.cells(other.chain([one]).collect()), digit(held)];
            draft().say("colours.wrap", clash).strike(colours[side], 1 << held).conclude(out)?;
        }
        let trapped = (seen[0] & seen[1] & self.places[held]) - colours[0] - colours[1];
        if trapped.is_empty() || used.len() < 3 {
            return GO_ON;
        }
        draft().say("colours.trap", [self.cells(trapped)]).strike(trapped, 1 << held).conclude(out)
    }
}
