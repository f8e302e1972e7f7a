//! The lanes kernel: hundreds of searches at once, one to a bit.
//!
//! A solver that works on one puzzle spends its time waiting, on mispredicted branches and on
//! chains of dependent instructions. Here each of the 729 candidates is a *plane*: a vector whose
//! bit *k* says whether search *k* still has that candidate. A rule such as "a digit that is placed
//! in this cell cannot go in that one" is then one instruction for every search, with no branch:
//!
//! ```text
//! that[digit] &= !placed_in_this[digit]
//! ```
//!
//! The searches cannot branch in step, so a *round* takes one node from each, deduces what it can,
//! and hands the nodes back:
//!
//! ```text
//! transpose nodes into planes    (transpose)
//! sweep the boxes a few times    (planes)
//! choose a cell to guess in      (choose)
//! transpose planes into nodes    (transpose)
//! for each lane: guess, backtrack or take the next puzzle    (stacks, pool)
//! ```
//!
//! Most puzzles need no guess, so a batch is first *screened*: swept straight from its clues, with
//! none of the other steps. Only those that remain go on to rounds.

mod choose;
mod clues;
mod kernel;
mod nodes;
mod planes;
mod pool;
mod stacks;

pub(super) use pool::{LEAVES_BEFORE_LENDING, Pool};
