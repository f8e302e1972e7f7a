//! Many 9×9 inquiries at once. Each has one probe in the lanes, and its next follows at once.

use std::collections::VecDeque;

use fearless_simd::{Simd, dispatch};

use super::batch::{BATCH_PATIENCE, break_even};
use super::lanes::Pool;
use super::{Node, Search};
use crate::solve::settings::Settings;
use crate::solve::{Classic, Engine, Inquiry, Probe, Stopped};

pub(in crate::solve) fn pursue(
    inquiries: &mut [impl Inquiry],
    settings: &Settings<'_>,
) -> Result<(), Stopped> {
    if inquiries.len() > break_even(settings.isa.lanes()) {
        let mut pool = Pool::obtain(settings.isa);
        let ended =
            dispatch!(settings.isa.level(), simd => in_lanes(simd, inquiries, &mut pool, settings));
        pool.recycle();
        ended?;
    }
    for inquiry in inquiries {
        while let Some(probe) = inquiry.ask() {
            let mut search = Search::new(1);
            search.run_from(
                &dispatch!(settings.isa.level(), simd => root(simd, inquiry, probe)),
                puzzle_of(inquiry),
                settings,
            )?;
            inquiry.hear(search.found > 0);
        }
    }
    Ok(())
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn puzzle_of(inquiry: &impl Inquiry) -> Classic<'_> {
    Engine::of(inquiry.puzzle()).classic().expect("the inquiries are for one engine")
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn root<S: Simd>(simd: S, inquiry: &impl Inquiry, probe: Probe) -> Node {
    Node::denying(simd, puzzle_of(inquiry).clues().expect("an inquiry is about clues"), probe)
}

/// Ends once too few inquiries are left to be worth the lanes.
#[cfg_attr(not(debug_assertions), inline(always))]
fn in_lanes<S: Simd>(
    simd: S,
    inquiries: &mut [impl Inquiry],
    pool: &mut Pool,
    settings: &Settings<'_>,
) -> Result<(), Stopped> {
    let (mut unbegun, mut ended) = (0..inquiries.len(), Ok(()));
    // Asking changes a byte of the puzzle. Reading the whole puzzle at once would wait for that.
    let (mut asked, width) = (VecDeque::with_capacity(2 * pool.width()), pool.width());
    loop {
        // The last ones take turns with the others, and do not wait to run in lanes that are half empty.
        while (pool.load() + asked.len() < width || unbegun.len() < width)
            && let Some(index) = unbegun.next()
        {
            asked.extend(inquiries[index].ask().map(|probe| (index, probe)));
        }
        for (index, probe) in asked.drain(..asked.len().min(width.saturating_sub(pool.load()))) {
            pool.add(index, root(simd, &inquiries[index], probe), 1);
        }
        let is_last = pool.load() < break_even(pool.width());
        if is_last {
            pool.release_all()
        } else {
            pool.brisk_round(BATCH_PATIENCE)
        }
        pool.collect(|index, search| {
            ended = ended.and(search.finish(puzzle_of(&inquiries[index]), settings));
            inquiries[index].hear(search.found > 0);
            if !is_last {
                asked.extend(inquiries[index].ask().map(|probe| (index, probe)));
            }
        });
        ended.and(settings.check_cancelled())?;
        if is_last {
            return Ok(());
        }
    }
}
