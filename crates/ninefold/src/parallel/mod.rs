//! Ordered work: on several threads, or without the `parallel` feature, on the calling one.

#[cfg(feature = "parallel")]
mod threads;

#[cfg(feature = "parallel")]
pub(crate) use threads::{map_blocks, ordered, thread_count};

/// Calls `work` on each block that `take` gives, and `deliver` on each result.
#[cfg(not(feature = "parallel"))]
pub(crate) fn ordered<Block, Done, Error>(
    _threads: usize,
    largest: usize,
    mut take: impl FnMut(usize) -> Option<Block>,
    work: impl Fn(Block) -> Done,
    deliver: impl FnMut(Done) -> Result<(), Error>,
) -> Result<(), Error> {
    std::iter::from_fn(|| take(largest)).map(work).try_for_each(deliver)
}
