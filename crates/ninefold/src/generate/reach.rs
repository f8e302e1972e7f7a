//! Whether an order for the players' ladder can be met at all.
//!
//! The rules alone rule out some techniques. Which levels a small grid or a number of clues leaves room
//! for, no theory says, so that is tried out: with a fixed seed, so that an order is always taken or
//! always refused.

use super::variants::{Fresh, Recipe};
use super::{Generator, Order, OrderError};
use crate::grid::{AsPuzzle, Grid, Puzzle};
use crate::logic::{Technique, players};

/// From this size up, or from 5×5 with fresh clues, puzzles reach every level.
const ROOMY: usize = 7;

/// The other levels get this share of the tries, since it does no harm to miss a rare one.
const SHARE_OF_OTHERS: u64 = 4;

/// Refuses a technique that the rules give no occasion for.
pub(super) fn check_needs(
    order: &Order,
    recipe: Option<&Recipe>,
    technique: Technique,
) -> Result<(), OrderError> {
    use Technique::*;
    let has = |kind| recipe.is_some_and(|it| it.has(kind));
    let has_others = recipe.is_some_and(|it| it.has_clues_but(Fresh::Killer));
    let by_fresh = match technique {
        CageCombination => has(Fresh::Killer),
        InniesAndOuties => has(Fresh::Killer) || has(Fresh::Xv),
        Rule => has_others,
        NeededDigit => has(Fresh::Killer) || has_others,
        Pointing | TwoStringKite | EmptyRectangle | SueDeCoq => has(Fresh::Jigsaw),
        _ => false,
    };
    // In a smaller grid, the other cells or lines make a pattern that comes earlier.
    let smallest = match technique {
        HiddenPair => 5,
        Swordfish => 6,
        HiddenTriple => 7,
        Jellyfish => 8,
        HiddenQuad => 9,
        _ => 0,
    };
    let binds_every_cell = has(Fresh::Sandwich) || has(Fresh::Killer) && !has_others;
    let blank = Grid::empty(order.shape);
    let blank =
        recipe.map_or_else(|| Puzzle::Clues(blank.clone()), |it| it.base.with_start(blank.clone()));
    let is_possible = order.shape.size() >= smallest
        && (by_fresh || players::has_occasion(blank.as_puzzle(), technique))
        && !(binds_every_cell && players::rests_on_uniqueness(technique));
    if is_possible { Ok(()) } else { Err(OrderError::NoOccasion(technique)) }
}

/// Refuses an order that leaves little room, if no puzzle for it turns up.
pub(super) fn check_room(order: &Order, recipe: Option<&Recipe>) -> Result<(), OrderError> {
    let (size, has_fresh) = (order.shape.size(), recipe.is_some_and(Recipe::has_clues));
    let is_counted =
        order.clues.is_some() && order.level.is_some() && order.difficulty == Default::default();
    // About a second's work.
    let tries = match size {
        ..=4 => 3000,
        ..ROOMY if !has_fresh => 20_000,
        ..ROOMY if order.difficulty != Default::default() => 3000,
        ..=9 if is_counted && recipe.is_none() => 3000,
        ..=9 if is_counted && !has_fresh => 1000,
        ..=9 if is_counted => 200,
        _ => return Ok(()),
    };
    let turns_up = |order: &Order, tries| Generator::unchecked(order, 0).ok()?.turns_up(tries);
    if turns_up(order, tries) != Some(false) {
        return Ok(());
    }
    let is_reached = |&level: &u8| {
        Some(level) != order.level
            && turns_up(&Order { level: Some(level), ..order.clone() }, tries / SHARE_OF_OTHERS)
                == Some(true)
    };
    let levels = Vec::from_iter((1..=10).filter(is_reached));
    Err(OrderError::OutOfReach { tries, levels })
}
