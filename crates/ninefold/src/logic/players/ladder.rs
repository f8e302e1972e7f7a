//! The techniques in the order in which players learn them.

use std::sync::Arc;

use super::board::{Board, Flow, GO_ON, News, Out};
use crate::logic::Technique::{self, *};
use crate::logic::{Level, Rating, Step, TechniqueSet};
use crate::solve::variant::Set;

const ANY: usize = usize::MAX;

/// One place on the ladder.
#[derive(Clone, Copy)]
pub(super) struct Rung {
    pub technique: Technique,
    /// How large an instance may be: a chain's strong links, or a clue's empty cells.
    reach: usize,
    /// Where its steps fit on Sudoku Explainer's scale, in tenths.
    rating: u8,
    /// The lowest level of a puzzle that needs it, in tenths.
    pub level: u8,
}

macro_rules! rungs {
    ($($technique:ident, $reach:expr, $rating:literal, $level:literal;)*) => {
        pub(super) const RUNGS: &[Rung] =
            &[$(Rung { technique: $technique, reach: $reach, rating: $rating, level: $level }),*];
    };
}

rungs! {
    FullHouse, ANY, 10, 10;
    HiddenSingle, ANY, 12, 10;
    NakedSingle, ANY, 23, 10;
    CageCombination, 3, 26, 10;
    Rule, 3, 26, 10;
    InniesAndOuties, 1, 26, 30;
    CageCombination, ANY, 26, 30;
    Rule, ANY, 26, 30;
    Pointing, ANY, 26, 50;
    Claiming, ANY, 28, 50;
    NakedPair, ANY, 30, 50;
    NeededDigit, ANY, 30, 50;
    HiddenPair, ANY, 34, 55;
    InniesAndOuties, 2, 26, 55;
    NakedTriple, ANY, 36, 60;
    HiddenTriple, ANY, 40, 60;
    InniesAndOuties, ANY, 26, 65;
    XWing, ANY, 32, 70;
    Skyscraper, ANY, 40, 70;
    TwoStringKite, ANY, 41, 70;
    XyWing, ANY, 42, 70;
    NakedQuad, ANY, 50, 70;
    HiddenQuad, ANY, 54, 70;
    Swordfish, ANY, 38, 73;
    RemotePair, ANY, 42, 73;
    Bug, ANY, 56, 73;
    TurbotFish, ANY, 42, 73;
    EmptyRectangle, ANY, 43, 73;
    WWing, ANY, 44, 73;
    XyzWing, ANY, 44, 73;
    UniqueRectangle, ANY, 45, 73;
    HiddenRectangle, ANY, 47, 80;
    UniqueLoop, ANY, 46, 80;
    FinnedXWing, ANY, 45, 80;
    SimpleColouring, ANY, 50, 80;
    Jellyfish, ANY, 52, 80;
    FinnedSwordfish, ANY, 52, 80;
    XChain, ANY, 66, 83;
    XyChain, ANY, 66, 83;
    FinnedJellyfish, ANY, 56, 83;
    SueDeCoq, ANY, 60, 83;
    Aic, 7, 70, 90;
    AlignedPair, ANY, 62, 93;
    AlsXz, ANY, 72, 93;
    Aic, ANY, 70, 93;
    AlsXyWing, ANY, 76, 93;
    AlignedTriple, ANY, 75, 93;
}

/// The lowest level of a puzzle that no rung finishes, in tenths.
pub(super) const FORCING_LEVEL: u8 = 100;

/// The lowest level of a puzzle that needs all of some techniques.
pub fn least_level(needs: TechniqueSet) -> Level {
    let least = |technique| {
        RUNGS.iter().find(|it| it.technique == technique).map_or(FORCING_LEVEL, |it| it.level)
    };
    Level::from_tenths(needs.iter().map(least).max().unwrap_or(0))
}

/// The techniques for which no rung has a step.
pub(super) const LAST_RESORTS: [(Technique, u8); 3] =
    [(ForcingChain, 85), (NestedChains, 95), (BruteForce, 200)];

/// Each technique of the ladder once, in its order.
pub fn techniques() -> impl Iterator<Item = Technique> {
    let is_first = |&(place, rung): &(usize, &Rung)| {
        RUNGS[..place].iter().all(|it| it.technique != rung.technique)
    };
    RUNGS
        .iter()
        .enumerate()
        .filter(is_first)
        .map(|it| it.1.technique)
        .chain(LAST_RESORTS.map(|it| it.0))
}

pub fn rests_on_uniqueness(technique: Technique) -> bool {
    matches!(technique, UniqueRectangle | HiddenRectangle | UniqueLoop | Bug)
}

pub fn is_last_resort(technique: Technique) -> bool {
    LAST_RESORTS.iter().any(|it| it.0 == technique)
}

pub(super) fn rating(technique: Technique) -> Rating {
    let all = RUNGS.iter().map(|rung| (rung.technique, rung.rating)).chain(LAST_RESORTS);
    all.into_iter().find(|it| it.0 == technique).map_or(Rating::MAX, |it| Rating::from_tenths(it.1))
}

impl Rung {
    pub fn is_single(&self) -> bool {
        matches!(self.technique, FullHouse | HiddenSingle | NakedSingle)
    }

    fn uses_one_digit(&self) -> bool {
        let is_fish = matches!(self.technique, XWing | Swordfish | Jellyfish)
            || matches!(self.technique, FinnedXWing | FinnedSwordfish | FinnedJellyfish);
        let is_turbot = matches!(self.technique, Skyscraper | TwoStringKite | TurbotFish);
        is_fish || is_turbot || matches!(self.technique, EmptyRectangle | SimpleColouring | XChain)
    }

    pub fn whole(technique: Technique) -> Rung {
        Rung { technique, reach: ANY, rating: 0, level: 0 }
    }
}

impl<const W: usize> Board<W> {
    /// Hands on each step of a rung.
    pub fn find(&self, Rung { technique, reach, .. }: Rung, out: Out<'_>) -> Flow {
        match technique {
            FullHouse => self.full_house(out),
            HiddenSingle => self.hidden_single(out),
            NakedSingle => self.naked_single(out),
            CageCombination | Rule | InniesAndOuties => self.by_clue(technique, reach, out),
            NeededDigit => self.needed_digit(out),
            Pointing | Claiming => self.locked(technique, out),
            NakedPair => self.naked_subset(technique, 2, out),
            NakedTriple => self.naked_subset(technique, 3, out),
            NakedQuad => self.naked_subset(technique, 4, out),
            HiddenPair => self.hidden_subset(technique, 2, out),
            HiddenTriple => self.hidden_subset(technique, 3, out),
            HiddenQuad => self.hidden_subset(technique, 4, out),
            XWing | FinnedXWing => self.fish(technique, 2, technique != XWing, out),
            Swordfish | FinnedSwordfish => self.fish(technique, 3, technique != Swordfish, out),
            Jellyfish | FinnedJellyfish => self.fish(technique, 4, technique != Jellyfish, out),
            Skyscraper | TwoStringKite | TurbotFish => self.turbot(technique, out),
            EmptyRectangle => self.empty_rectangle(out),
            SimpleColouring => self.colouring(out),
            XyWing => self.wing(technique, 2, out),
            XyzWing => self.wing(technique, 3, out),
            WWing => self.w_wing(out),
            RemotePair => self.remote_pair(out),
            UniqueRectangle => self.unique_rectangle(out),
            HiddenRectangle => self.hidden_rectangle(out),
            UniqueLoop => self.unique_loop(out),
            AlignedPair => self.aligned(technique, 2, out),
            AlignedTriple => self.aligned(technique, 3, out),
            Bug => self.grave(out),
            XChain | XyChain | Aic => self.chains(technique, reach, out),
            SueDeCoq => self.sue_de_coq(out),
            AlsXz => self.als_xz(out),
            AlsXyWing => self.als_xy_wing(out),
            _ => GO_ON,
        }
    }

    /// Offers the steps of one rung after another, up to a level, and returns the first rung with any.
    pub fn climb(&mut self, ceiling: Level, with_singles: bool, out: Out<'_>) -> Option<Rung> {
        let mut now: Option<Arc<[Set<W>]>> = None;
        for (place, &rung) in RUNGS.iter().enumerate().filter(|it| it.1.level <= ceiling.tenths()) {
            let is_about_clues =
                matches!(rung.technique, CageCombination | Rule | InniesAndOuties | NeededDigit);
            if rung.is_single() && !with_singles || is_about_clues && self.map.clues.is_empty() {
                continue;
            }
            let calm = self.calm.get(place).and_then(Option::as_ref).map_or(&[][..], |it| it);
            if !calm.is_empty() {
                self.focus = News { digits: 0, cells: Set::EMPTY };
            }
            for (digit, (&before, &left)) in calm.iter().zip(&self.places).enumerate() {
                self.focus.digits |= u32::from(before != left) << digit;
                self.focus.cells = self.focus.cells | (before - left);
            }
            if rung.uses_one_digit() {
                self.focus.digits = self.suspects(self.focus.digits);
            }
            let mut has_found = false;
            if self.focus.digits != 0 {
                let _ = self.find(rung, &mut |step| {
                    has_found = true;
                    out(step)
                });
            }
            self.focus = News::ALL;
            if has_found {
                return Some(rung);
            } else if !rung.is_single() {
                self.calm.resize(RUNGS.len(), None);
                self.calm[place] =
                    Some(now.get_or_insert_with(|| self.places[..self.map.size].into()).clone());
            }
        }
        None
    }

    /// The first step of the first rung that has one.
    pub fn simplest(&mut self, ceiling: Level) -> Option<Step> {
        let mut found = None;
        self.climb(ceiling, true, &mut |step| {
            found = Some(step);
            Flow::Break(())
        });
        found
    }
}
