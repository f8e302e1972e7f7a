//! The stages of the scale, in the order in which they are tried.

use std::ops::ControlFlow::Break;

use super::board::Board;
use super::chains::{Rules, Search};
use super::patterns::{aligned, fish, grave, intersections, loops, singles, subsets, wings};
use super::{Rating, Step};
use crate::solve::{Stopped, Watch};

enum Finder {
    Pattern(fn(&Board) -> Option<Step>),
    Chains(Search),
}

use Finder::{Chains, Pattern};

/// Each stage with its lowest rating, in tenths. The first stage that has a step wins, even where a
/// later one has a step with a lower rating.
static STAGES: [(u8, Finder); 30] = [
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
    (62, Pattern(aligned::pair)),
    (65, Chains(Search::Alternating)),
    (75, Pattern(aligned::triple)),
    (75, Chains(Search::Forcing(Rules::Nishio))),
    (80, Chains(Search::Forcing(Rules::Static))),
    (85, Chains(Search::Forcing(Rules::Dynamic(0)))),
    (90, Chains(Search::Forcing(Rules::Dynamic(1)))),
    (95, Chains(Search::Forcing(Rules::Dynamic(2)))),
    (100, Chains(Search::Forcing(Rules::Dynamic(3)))),
    (105, Chains(Search::Forcing(Rules::Dynamic(4)))),
    (110, Chains(Search::Forcing(Rules::Dynamic(5)))),
];

/// The step that the scale takes, trying the stages whose lowest rating is above `tried` and up to
/// `ceiling`.
pub fn next_step(
    board: &Board,
    tried: Rating,
    ceiling: Rating,
    watch: &mut Watch,
) -> Result<Option<Step>, Stopped> {
    let untried = STAGES.iter().skip_while(|(lowest, _)| *lowest <= tried.tenths());
    for (_, finder) in untried.take_while(|(lowest, _)| *lowest <= ceiling.tenths()) {
        let step = match finder {
            Pattern(find) => find(board),
            Chains(search) => {
                watch.during(|watch| watch.check().and_then(|()| search.best(board, watch)))?
            }
        };
        if step.is_some() {
            return Ok(step);
        }
    }
    Ok(None)
}
