//! Chains: assume that a candidate is true, or false, and follow what that forces.
//!
//! Each cell, and each digit of each house, is a *unit*: a set of candidates of which exactly one is
//! true. That gives two kinds of link. When a candidate is true (*on*), the rest of its four units
//! are false (*off*): a weak link. When one is off and its unit has only one other, that one is on:
//! a strong link.
//!
//! [`alternating`] follows links in the grid as it stands. [`forcing`] follows several assumptions
//! at once, and in its dynamic forms strikes out what it has found false, so that new strong links
//! appear; at higher levels it even runs patterns and whole chain searches on what is left.
//!
//! A chain is rated by the size of its proof. The scale counts the proof that its search happens to
//! reach first, not the shortest, so the order of each search here is part of the ratings.

mod alternating;
mod bits;
mod forcing;
mod nested;
mod proof;
mod reach;
mod shortlist;
mod trail;
mod web;

pub(super) use proof::{Chain, Proof};

use self::shortlist::Wanted;
use self::web::Web;
use super::Finding;
use super::board::Board;
use super::miss::Miss;
use crate::solve::{Stopped, Watch};

/// A stage of the scale that searches for chains.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Chaining {
    /// Chains and cycles.
    Alternating,
    Forcing(Inference),
}

/// What an assumption may draw on.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Inference {
    /// Links of one digit, new ones included.
    Nishio,
    /// The links of the grid as it stands.
    Static,
    /// All links, new ones included. Level 1 adds simple patterns, and levels 2 to 5 nested chains.
    Dynamic(u8),
}

impl Chaining {
    /// The step that the scale takes. `miss` is that of the search's chains within one digit, which are
    /// looked for only in digits that have lost a candidate since.
    pub fn best(
        self,
        board: &Board,
        miss: &mut Miss,
        watch: &Watch,
    ) -> Result<Option<Finding>, Stopped> {
        Ok(self.run(board, Wanted::Best, miss, watch)?.pop())
    }

    fn run(
        self,
        board: &Board,
        wanted: Wanted,
        miss: &mut Miss,
        watch: &Watch,
    ) -> Result<Vec<Finding>, Stopped> {
        // Nearly every position that needs a chain has candidates for four words at most.
        match board.marks().0.iter().map(|plane| plane.len()).sum() {
            0..=256_usize => self.run_on(&Web::<4>::new(board), wanted, miss, watch),
            _ => self.run_on(&Web::<12>::new(board), wanted, miss, watch),
        }
    }

    fn run_on<const W: usize>(
        self,
        web: &Web<'_, W>,
        wanted: Wanted,
        miss: &mut Miss,
        watch: &Watch,
    ) -> Result<Vec<Finding>, Stopped> {
        match self {
            Chaining::Alternating => Ok(alternating::search(web, wanted, miss)),
            Chaining::Forcing(inference) => forcing::search(web, inference, wanted, miss, watch),
        }
    }
}
