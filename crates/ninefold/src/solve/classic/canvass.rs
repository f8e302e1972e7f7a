//! The requests of a canvass in the lanes.

use std::mem;

use fearless_simd::{Simd, dispatch};

use super::Node;
use super::batch::{BATCH_PATIENCE, break_even};
use super::lanes::Pool;
use crate::grid::{AsPuzzle, Cells};
use crate::solve::settings::Settings;
use crate::solve::{Canvass, Engine, Request, Stopped, Watch};

/// The rounds between two looks at the clock.
const SLICE: usize = 64;

pub(in crate::solve) fn canvass(
    canvass: &mut impl Canvass,
    settings: &Settings<'_>,
    watch: &Watch,
) -> Result<(), Stopped> {
    let mut pool = Pool::obtain(settings.isa);
    let ended = dispatch!(settings.isa.level(), simd => in_lanes(simd, canvass, &mut pool, settings, watch));
    pool.recycle();
    ended
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn in_lanes<S: Simd>(
    simd: S,
    canvass: &mut impl Canvass,
    pool: &mut Pool,
    settings: &Settings<'_>,
    watch: &Watch,
) -> Result<(), Stopped> {
    // A slot has a request and the list for its solutions, which is used again and again.
    let (mut slots, mut free) = (Vec::<(Request, Vec<Cells>)>::new(), Vec::new());
    let (mut asked, mut ended) = (Vec::new(), Ok(()));
    for round in 1.. {
        for request in (pool.load()..pool.width()).map_while(|_| canvass.ask()) {
            let slot = free.pop().unwrap_or(slots.len());
            match slots.get_mut(slot) {
                Some(known) => known.0 = request,
                None => slots.push((request, Vec::new())),
            }
            asked.push(slot);
        }
        // Asking changes a byte of a grid. Reading the whole grid at once would wait for that.
        for slot in asked.drain(..) {
            let (request, kept) = &mut slots[slot];
            let root = Node::of_clues(simd, request.clues.as_cells().expect("the grids are 9×9"));
            pool.add(slot, root, request.limit).kept = Some(mem::take(kept));
        }
        match pool.load() {
            0 => break,
            load if load < break_even(pool.width()) => pool.release_all(),
            _ => pool.brisk_round(BATCH_PATIENCE),
        }
        pool.collect(|slot, search| {
            let (request, kept) = &mut slots[slot];
            if !search.open.is_empty() {
                let puzzle =
                    Engine::of(request.clues.as_puzzle()).classic().expect("the grids are 9×9");
                ended = ended.and(search.finish(puzzle, settings));
            }
            *kept = search.kept.take().unwrap_or_default();
            canvass.hear(request, kept);
            kept.clear();
            free.push(slot);
        });
        ended.and(if round % SLICE == 0 { watch.check() } else { Ok(()) })?;
    }
    Ok(())
}
