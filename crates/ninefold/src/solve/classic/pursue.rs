//! Many 9×9 inquiries at once. Each has one question in the lanes, and its next follows at once.

use fearless_simd::{Simd, dispatch};

use super::batch::{BATCH_PATIENCE, break_even};
use super::lanes::Pool;
use super::{Node, Search};
use crate::grid::AsPuzzle;
use crate::solve::{Inquiry, Question, Solver, Stopped};

pub(crate) fn pursue(inquiries: &mut [impl Inquiry], solver: &Solver) -> Result<(), Stopped> {
    if inquiries.len() > break_even(solver.isa.lanes()) {
        let mut pool = Pool::obtain(solver.isa);
        let ended =
            dispatch!(solver.isa.level(), simd => in_lanes(simd, inquiries, &mut pool, solver));
        pool.recycle();
        ended?;
    }
    for inquiry in inquiries {
        while let Some(question) = inquiry.ask() {
            let mut search = Search::new(1);
            search.run_from(
                &dispatch!(solver.isa.level(), simd => root(simd, inquiry, question)),
                inquiry.puzzle().as_puzzle(),
                solver,
            )?;
            inquiry.hear(search.found > 0);
        }
    }
    Ok(())
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn root<S: Simd>(simd: S, inquiry: &impl Inquiry, question: Question) -> Node {
    Node::denying(simd, inquiry.puzzle().as_cells().expect("the inquiries are 9×9"), question)
}

/// Ends once too few inquiries are left to be worth the lanes.
#[cfg_attr(not(debug_assertions), inline(always))]
fn in_lanes<S: Simd>(
    simd: S,
    inquiries: &mut [impl Inquiry],
    pool: &mut Pool,
    solver: &Solver,
) -> Result<(), Stopped> {
    let (mut unbegun, mut ended) = (0..inquiries.len(), Ok(()));
    // Asking changes a byte of the puzzle. Reading the whole puzzle at once would wait for that.
    let mut asked = Vec::with_capacity(pool.width());
    loop {
        while pool.load() + asked.len() < pool.width()
            && let Some(index) = unbegun.next()
        {
            asked.extend(inquiries[index].ask().map(|question| (index, question)));
        }
        for (index, question) in asked.drain(..) {
            pool.add(index, root(simd, &inquiries[index], question), Search::new(1));
        }
        let is_last = pool.load() < break_even(pool.width());
        if is_last {
            pool.release_all()
        } else {
            pool.brisk_round(BATCH_PATIENCE)
        }
        pool.collect(|index, search| {
            ended = ended.and(search.finish(inquiries[index].puzzle().as_puzzle(), solver));
            inquiries[index].hear(search.found > 0);
            if !is_last {
                asked.extend(inquiries[index].ask().map(|question| (index, question)));
            }
        });
        ended.and(solver.check_cancelled())?;
        if is_last {
            return Ok(());
        }
    }
}
