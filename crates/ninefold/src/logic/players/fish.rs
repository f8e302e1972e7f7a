//! Fish: a digit's places in some *base* lines all lie in as many *cover* lines across them.
//!
//! Each base line has the digit once, which uses up the cover lines. A *fin* is a place in the base
//! that is not covered: either a fin has the digit or the fish holds, so what sees every fin still goes.

use super::board::{Board, Flow, GO_ON, Out, choices, count, each};
use super::draft::{digit, number};
use crate::grid::Shape;
use crate::logic::{Role, Technique};
use crate::solve::variant::Set;

struct Fish {
    technique: Technique,
    held: usize,
    /// The first house of the base's kind and of the cover's, and a bit for each line from there.
    kinds: [usize; 2],
    lines: [u32; 2],
}

impl<const W: usize> Board<W> {
    pub fn fish(&self, technique: Technique, size: usize, has_fins: bool, out: Out<'_>) -> Flow {
        let (side, shape) = (self.map.size, self.map.shape);
        // The fins lie in one box, along with a cover line.
        let widest = shape.box_rows().max(shape.box_cols());
        let most = size + if has_fins { widest.min(5) - 1 } else { 0 };
        for held in self.digits_in_focus() {
            let mut crossed = [[0; Shape::MAX_SIZE]; 2];
            for cell in self.places[held].iter() {
                crossed[0][cell / side] |= 1 << (cell % side);
                crossed[1][cell % side] |= 1 << (cell / side);
            }
            for (crossed, kinds) in crossed.iter().zip([[0, side], [side, 0]]) {
                choices(&crossed[..side], size, most, &mut |base, union| {
                    let fish = |cover| Fish { technique, held, kinds, lines: [base, cover] };
                    if !has_fins {
                        return self.tell_fish(&fish(union), out);
                    }
                    let singly: [u32; Shape::MAX_SIZE] = std::array::from_fn(|it| union & 1 << it);
                    choices(&singly[..side], size, size, &mut |cover, _| {
                        let is_whole = each(base).all(|line| crossed[line] & cover != 0);
                        if is_whole && cover != union {
                            self.tell_fish(&fish(cover), out)
                        } else {
                            GO_ON
                        }
                    })
                })?;
            }
        }
        GO_ON
    }

    fn tell_fish(&self, &Fish { technique, held, kinds, lines }: &Fish, out: Out<'_>) -> Flow {
        let houses = |side: usize| each(lines[side]).map(move |line| kinds[side] + line);
        let places = |side| houses(side).fold(Set::EMPTY, |all, it| all | self.places_in(it, held));
        let (base, cover) = (places(0), places(1));
        let fins = base - cover;
        let losers = (cover - base) & self.map.seers(fins);
        if losers.is_empty() {
            return GO_ON;
        }
        let draft =
            houses(0).fold(self.draft(technique), |it, house| it.by_places(house, 1 << held));
        let draft = houses(0).chain(houses(1)).fold(draft, |draft, house| draft.show(house));
        let draft = draft.part(Role::Base, base - fins, 1 << held).part(Role::Fin, fins, 1 << held);
        let (across, along) = (self.named(houses(1)), self.named(houses(0)));
        let (it, size) = (digit(held), number(count(lines[0])));
        let draft = match fins.is_empty() {
            true => draft
                .say("fish", [along, it.clone(), across.clone()])
                .say("fish.full", [size, it, across]),
            false => draft
                .say("fish.finned", [along, it.clone(), across.clone(), self.cells(fins)])
                .say("fish.finned.either", [it.clone(), self.cells(losers)])
                .say("fish.finned.or", [size, it, across]),
        };
        draft.strike(losers, 1 << held).conclude(out)
    }
}
