//! X-Wing, swordfish and jellyfish. When a digit's places in k lines all lie in k crossing lines,
//! it fills those crossing lines there, and fits nowhere else in them.

use std::fmt;
use std::ops::ControlFlow;

use super::Packing;
use crate::logic::board::Board;
use crate::logic::finding::{Effect, Pattern, Reason};
use crate::logic::houses::{COLUMNS, HouseId, ROWS};
use crate::logic::lanes::with_subset;
use crate::logic::prose::{all, digit};
use crate::logic::sets::{CellSet, MarkSet, Nine};
use crate::logic::{Finding, Technique};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fish {
    digit: usize,
    base: Lines,
    cover: Lines,
    cells: CellSet,
}

/// Some columns, or some rows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Lines {
    kind: usize,
    numbers: Nine,
}

impl Lines {
    fn houses(self) -> impl Iterator<Item = HouseId> + Clone {
        self.numbers.iter().map(move |number| HouseId::new(self.kind + number))
    }

    fn set(self) -> CellSet {
        self.houses().fold(CellSet::EMPTY, |cells, house| cells | house.set())
    }
}

pub fn each<B>(
    board: &Board,
    size: usize,
    mut visit: impl FnMut(Finding) -> ControlFlow<B>,
) -> ControlFlow<B> {
    let technique = [Technique::XWing, Technique::Swordfish, Technique::Jellyfish][size - 2];
    // A lane for each digit across the columns, and then for each across the rows.
    let mut lanes = [[0; 32]; 9];
    for (digit, places) in board.all_places().iter().enumerate() {
        for (line, lanes) in lanes.iter_mut().enumerate() {
            [lanes[digit], lanes[9 + digit]] = [places[COLUMNS + line], places[ROWS + line]];
        }
    }
    let suspects = with_subset(board.level(), &lanes, size);
    for (kind, crossing, lane) in [(COLUMNS, ROWS, 0), (ROWS, COLUMNS, 9)] {
        let mut catch = Vec::new();
        for digit in (Nine((suspects >> lane) as u16) & Nine::ALL).iter() {
            let items = &std::array::from_fn::<_, 9, _>(|line| Nine(lanes[line][lane + digit]));
            // With fewer open lines, the lines that are left over make a smaller fish.
            if Nine::filter(items, |places| !places.is_empty()).len() < 2 * size {
                continue;
            }
            let packing = Packing { items, room: size };
            let _ = packing.each(packing.plural(), size, Nine::EMPTY, &mut |base, cover| {
                if Nine::filter(items, |places| !(places & cover).is_empty()) != base {
                    catch.push((base, digit, cover));
                }
                ControlFlow::<()>::Continue(())
            });
        }
        // The scale takes every digit on one choice of lines before the next choice.
        catch.sort_unstable();
        for (base, digit, cover) in catch {
            let base = Lines { kind, numbers: base };
            let cover = Lines { kind: crossing, numbers: cover };
            let fish = Fish { digit, base, cover, cells: board.cells(digit) & base.set() };
            let removed = board.marks_in(cover.set() - base.set(), Nine::of(digit));
            visit(Finding::new(technique, Effect::remove(removed), Reason::Fish(fish)))?;
        }
    }
    ControlFlow::Continue(())
}

impl Pattern for Fish {
    fn houses(&self) -> Vec<HouseId> {
        self.base.houses().chain(self.cover.houses()).collect()
    }

    fn parts(&self) -> (CellSet, Nine) {
        (self.cells, Nine::of(self.digit))
    }

    fn argue(&self, _: &MarkSet, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [(base_kind, base), (cover_kind, cover)] = [self.base, self.cover].map(|lines| {
            let kind = if lines.kind == ROWS { "rows" } else { "columns" };
            (kind, all(lines.numbers.iter().map(|number| number + 1)))
        });
        let digit = digit(self.digit);
        write!(f, "In {base_kind} {base}, the digit {digit} fits only in {cover_kind} {cover}. ")?;
        write!(f, "That uses up the {digit} of each of those {cover_kind}.")
    }

    fn premises(&self) -> MarkSet {
        MarkSet::product(self.base.set() - self.cover.set(), Nine::of(self.digit))
    }
}
