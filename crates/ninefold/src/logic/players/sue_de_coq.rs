//! Sue de Coq.
//!
//! A *core* is some cells where a line crosses a box. With some *helpers* from each of the two houses,
//! it has as many digits as there are cells, and none of them can occur twice. So each occurs once.

use std::cell::OnceCell;

use super::almost::Subset;
use super::board::{Board, Flow, GO_ON, Out, count, each};
use super::draft::{digits, number};
use crate::logic::{Role, Technique};
use crate::solve::variant::Set;

/// A helper has at most so many more digits than cells. Both together have no more than the core has cells.
const SURPLUS: usize = 2;

impl<const W: usize> Board<W> {
    pub fn sue_de_coq(&self, out: Out<'_>) -> Flow {
        let (known, mut helpers) = (vec![OnceCell::new(); self.map.houses.len()], [vec![], vec![]]);
        let subsets = |house: usize| {
            known[house].get_or_init(|| {
                let mut sets = Vec::with_capacity(32);
                self.subsets(house, SURPLUS, &mut |set| sets.push(set));
                sets
            })
        };
        for &houses in &self.map.crossings {
            let [line, area] = houses.map(|house| self.cells_of(house) & self.open);
            let shared = line & area;
            if !shared.is_plural() || !(line | area).meets(self.focus.cells) {
                continue;
            }
            let listed = arrayvec::ArrayVec::<_, 5>::from_iter(shared.iter().take(5));
            for picked in (3..1_u32 << listed.len()).filter(|&picked| count(picked) >= 2) {
                let core = each(picked).map(|place| listed[place]).collect::<Set<W>>();
                let held = self.digits_among(core);
                // The cells that the helpers must bring beyond their new digits.
                let wanted = count(held).saturating_sub(count(picked));
                let gain = |it: &Subset<W>| it.size.saturating_sub(count(it.digits & !held));
                let may_help = |it: &&Subset<W>| {
                    !it.cells.meets(core)
                        && (1..wanted).contains(&gain(it))
                        && count(it.digits) < it.size + count(picked)
                };
                let mut has_helpers = |side: usize| {
                    helpers[side].clear();
                    helpers[side].extend(subsets(houses[side]).iter().filter(may_help).copied());
                    !helpers[side].is_empty()
                };
                if wanted < 2 || !has_helpers(0) || !has_helpers(1) {
                    continue;
                }
                for a in &helpers[0] {
                    for b in helpers[1].iter().filter(|b| a.digits & b.digits & held == 0) {
                        if gain(a) + gain(b) == wanted && !a.cells.meets(b.cells) {
                            self.tell_sue_de_coq(houses, core, [a.cells, b.cells], out)?;
                        }
                    }
                }
            }
        }
        GO_ON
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
            let arguments =
                [digits(own[side]), self.cells(core | sets[side]), self.house(houses[side])];
            draft =
                draft.show(houses[side]).with(role, sets[side]).say("sue-de-coq.side", arguments);
            draft = draft.strike(rest[side], used[side]);
        }
        if let alone @ 1.. = held & !own[0] & !own[1] {
            draft = draft.say("sue-de-coq.core", [digits(alone), self.cells(core)]);
        }
        draft.say("sue-de-coq.all", [number(all.len())]).conclude(out)
    }
}
