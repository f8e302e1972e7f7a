//! The ladder of Sudoku Explainer 1.2.1.
//!
//! It is frozen. Ratings are compared with that program's, and seeds rest on ratings, so the order of
//! its stages and the order in which each finder looks are both promises. Its finders may also count
//! on the stages before them having failed. A new technique goes on another ladder.

use std::ops::ControlFlow::Break;

use super::chains::{Chaining, Inference};
use super::ladder::Finder::{self, Chains, Near, Pattern};
use super::ladder::{Ratings, Stages};
use super::patterns::{aligned, fish, grave, intersections, loops, singles, subsets, wings};
use super::{RateError, Technique};
use crate::grid::{PuzzleRef, Shape};
use crate::solve::{Classic, Engine};

pub static LADDER: Stages =
    Stages { stages: STAGES, ratings: Ratings::new(RATINGS), opens_with_hidden_singles: true };

const STAGES: &[(u8, Finder)] = &[
    (10, Pattern(singles::full_house)),
    (12, Pattern(singles::hidden)),
    (17, Pattern(intersections::direct)),
    (20, Pattern(|board| subsets::direct(board, 2))),
    (23, Pattern(singles::naked)),
    (25, Pattern(|board| subsets::direct(board, 3))),
    (26, Pattern(|board| intersections::each(board, Break).break_value())),
    (30, Pattern(|board| subsets::each_naked(board, 2, Break).break_value())),
    (32, Pattern(|board| fish::each(board, 2, Break).break_value())),
    (34, Pattern(|board| subsets::each_hidden(board, 2, Break).break_value())),
    (36, Pattern(|board| subsets::each_naked(board, 3, Break).break_value())),
    (38, Pattern(|board| fish::each(board, 3, Break).break_value())),
    (40, Pattern(|board| subsets::each_hidden(board, 3, Break).break_value())),
    (42, Pattern(wings::find)),
    (45, Pattern(loops::find)),
    (50, Pattern(|board| subsets::each_naked(board, 4, Break).break_value())),
    (52, Pattern(|board| fish::each(board, 4, Break).break_value())),
    (54, Pattern(|board| subsets::each_hidden(board, 4, Break).break_value())),
    (56, Pattern(grave::find)),
    (62, Near(aligned::pair)),
    (65, Chains(Chaining::Alternating)),
    (75, Near(aligned::triple)),
    (75, Chains(Chaining::Forcing(Inference::Nishio))),
    (80, Chains(Chaining::Forcing(Inference::Static))),
    (85, Chains(Chaining::Forcing(Inference::Dynamic(0)))),
    (90, Chains(Chaining::Forcing(Inference::Dynamic(1)))),
    (95, Chains(Chaining::Forcing(Inference::Dynamic(2)))),
    (100, Chains(Chaining::Forcing(Inference::Dynamic(3)))),
    (105, Chains(Chaining::Forcing(Inference::Dynamic(4)))),
    (110, Chains(Chaining::Forcing(Inference::Dynamic(5)))),
];

/// A chain's highest rating is that of the longest proof that a grid has room for.
const RATINGS: &[(Technique, u8, u8)] = &[
    (Technique::FullHouse, 10, 10),
    (Technique::HiddenSingle, 12, 15),
    (Technique::DirectPointing, 17, 17),
    (Technique::DirectHiddenPair, 20, 20),
    (Technique::NakedSingle, 23, 23),
    (Technique::DirectHiddenTriple, 25, 25),
    (Technique::Pointing, 26, 26),
    (Technique::Claiming, 28, 28),
    (Technique::NakedPair, 30, 30),
    (Technique::XWing, 32, 32),
    (Technique::HiddenPair, 34, 34),
    (Technique::NakedTriple, 36, 36),
    (Technique::Swordfish, 38, 38),
    (Technique::HiddenTriple, 40, 40),
    (Technique::XyWing, 42, 42),
    (Technique::XyzWing, 44, 44),
    (Technique::UniqueRectangle, 45, 48),
    (Technique::UniqueLoop, 46, 53),
    (Technique::NakedQuad, 50, 50),
    (Technique::Jellyfish, 52, 52),
    (Technique::HiddenQuad, 54, 54),
    (Technique::Bug, 56, 62),
    (Technique::AlignedPair, 62, 62),
    (Technique::XCycle, 65, 76),
    (Technique::YCycle, 65, 76),
    (Technique::TurbotFish, 66, 66),
    (Technique::XChain, 66, 77),
    (Technique::Cycle, 70, 87),
    (Technique::ForcingChain, 70, 87),
    (Technique::AlignedTriple, 75, 75),
    (Technique::Nishio, 75, 86),
    (Technique::CellForcingChains, 80, 102),
    (Technique::RegionForcingChains, 80, 102),
    (Technique::DynamicChains, 85, 107),
    (Technique::DynamicChainsPlus, 90, 112),
    (Technique::NestedChains, 95, 199),
    (Technique::BruteForce, 200, 200),
];

/// The puzzle, if this ladder is defined for it: its finders know the classic houses alone.
#[inline]
pub fn admit(puzzle: PuzzleRef<'_>) -> Result<Classic<'_>, RateError> {
    Engine::of(puzzle).classic().ok_or_else(|| match puzzle.shape() {
        Shape::CLASSIC => RateError::Rules,
        shape => RateError::Size(shape.size()),
    })
}
