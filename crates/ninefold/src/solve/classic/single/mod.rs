//! The single kernel: one puzzle in a few registers, for when there is no batch to fill the lanes.
//!
//! Each 16-bit lane holds one digit's candidates in one row: nine bits, one to a column. The lanes
//! run over the 27 pairs of a digit and a band, and the three rows of a band lie in three separate
//! vectors. So the rules need little data movement:
//!
//! - within a band, other rows are other registers, and other boxes are a shift away;
//! - other bands and other digits are a lane shuffle away.
//!
//! A sweep applies every rule to the whole grid and ends in the only branch. A guess copies the
//! registers, and backtracking copies them back.

mod choose;
mod layout;
mod registers;
mod sweep;
mod triads;

use arrayvec::ArrayVec;
use fearless_simd::prelude::*;
use fearless_simd::{dispatch, u16x16, u16x32};

use self::layout::Lanes;
use self::registers::Registers;
use self::sweep::Settled;
use super::{Node, Search};
use crate::grid::Cells;
use crate::solve::InstructionSet;

/// After this many guesses with no dead end, the grid probably has solutions all over, and guessing
/// reaches one sooner than deducing does.
const GUESSES_BEFORE_HASTE: usize = 4;

/// Where a search begins.
#[derive(Clone, Copy)]
pub(super) enum Root<'a> {
    Clues(&'a Cells),
    Node(&'a Node),
}

impl Root<'_> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn board<S: Simd, V: Lanes<S>, const GROUPS: usize>(self, simd: S) -> Registers<V, GROUPS> {
        match self {
            Root::Clues(clues) => Registers::from_clues(simd, clues),
            Root::Node(node) => Registers::from_node(simd, node),
        }
    }
}

/// Searches below `root` until `search` is satisfied or has reached `patience` leaves. In the
/// second case the unexplored nodes are added to its open ones.
// Were this inline, every crate that calls the library would compile the kernel again.
#[inline(never)]
pub(super) fn run(isa: InstructionSet, root: Root<'_>, search: &mut Search, patience: u64) {
    dispatch!(isa.level(), simd => run_in_best_layout(simd, root, search, patience))
}

/// The position that deduction comes to before the first guess, unless that is a contradiction.
#[inline(never)]
pub(super) fn deduce(isa: InstructionSet, root: Root<'_>) -> Option<Node> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn settled<S: Simd, V: Lanes<S>, const GROUPS: usize>(simd: S, root: Root<'_>) -> Option<Node> {
        let mut board = root.board::<S, V, GROUPS>(simd);
        if let Settled::Dead = board.settle(false) { None } else { Some(board.to_node()) }
    }
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn in_best_layout<S: Simd>(simd: S, root: Root<'_>) -> Option<Node> {
        if const { size_of::<S::u8s>() == 64 } {
            settled::<S, u16x32<S>, 1>(simd, root)
        } else {
            settled::<S, u16x16<S>, 3>(simd, root)
        }
    }
    dispatch!(isa.level(), simd => in_best_layout(simd, root))
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn run_in_best_layout<S: Simd>(simd: S, root: Root<'_>, search: &mut Search, patience: u64) {
    if const { size_of::<S::u8s>() == 64 } {
        depth_first::<S, u16x32<S>, 1>(simd, root, search, patience)
    } else {
        depth_first::<S, u16x16<S>, 3>(simd, root, search, patience)
    }
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn depth_first<S: Simd, V: Lanes<S>, const GROUPS: usize>(
    simd: S,
    root: Root<'_>,
    search: &mut Search,
    patience: u64,
) {
    let mut board = root.board::<S, V, GROUPS>(simd);
    // Each guess fills a cell.
    let mut stack = ArrayVec::<_, 81>::new();
    let patient_guesses = if search.is_of_marks { usize::MAX } else { GUESSES_BEFORE_HASTE };
    loop {
        let is_hasty = search.leaves == 0 && stack.len() >= patient_guesses;
        match board.settle(is_hasty) {
            Settled::Stalled(open) => {
                if search.is_of_marks
                    && let Some(fewer) = board.with_triads_counted()
                {
                    board = fewer;
                    continue;
                }
                let cell = match is_hasty {
                    true => board.choose_hastily(open),
                    false => board.choose(open, search.is_of_marks),
                };
                stack.push(board.guess(cell));
                continue;
            }
            Settled::Solved => search.record(
                #[inline(always)]
                || board.solution(),
            ),
            Settled::Dead => {}
        }
        search.leaves += 1;
        if search.is_satisfied() {
            return;
        }
        if search.leaves >= patience {
            for board in &stack {
                search.open.push(board.to_node());
            }
            return;
        }
        let Some(sibling) = stack.pop() else { return };
        board = sibling;
    }
}
