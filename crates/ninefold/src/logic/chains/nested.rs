//! What an assumption tries when its links have run dry.

use std::ops::ControlFlow;

use super::shortlist::Wanted;
use super::{Chaining, Inference};
use crate::logic::Finding;
use crate::logic::board::Board;
use crate::logic::miss::Miss;
use crate::logic::patterns::{fish, intersections, subsets};
use crate::solve::{Stopped, Watch};

/// All the steps of the first technique that has any, among those that this level may use.
///
/// The same techniques have found nothing without the assumption, so each of these steps rests on it.
pub fn steps(board: &Board, level: u8, watch: &Watch) -> Result<Vec<Finding>, Stopped> {
    type Visit<'a> = &'a mut dyn FnMut(Finding) -> ControlFlow<()>;
    let patterns: [fn(&Board, Visit<'_>) -> ControlFlow<()>; 4] = [
        |board, visit| intersections::each(board, visit),
        |board, visit| subsets::each_hidden(board, 2, visit),
        |board, visit| subsets::each_naked(board, 2, visit),
        |board, visit| fish::each(board, 2, visit),
    ];
    let searches: &[Chaining] = match level {
        ..=1 => &[],
        2 => &[Chaining::Alternating],
        3 => &[Chaining::Alternating, Chaining::Forcing(Inference::Static)],
        4 => &[Chaining::Forcing(Inference::Dynamic(0))],
        _ => &[Chaining::Forcing(Inference::Dynamic(0)), Chaining::Forcing(Inference::Dynamic(2))],
    };
    watch.check()?;
    let mut steps = Vec::new();
    for each in patterns {
        let _ = each(board, &mut |step| {
            steps.push(step);
            ControlFlow::Continue(())
        });
        if !steps.is_empty() {
            return Ok(steps);
        }
    }
    for search in searches {
        steps = search.run(board, Wanted::Each, &mut Miss::default(), watch)?;
        if !steps.is_empty() {
            break;
        }
    }
    Ok(steps)
}
