//! The 9×9 engine: two kernels, and the policy that moves work between them.
//!
//! The [`single`] kernel answers one puzzle soonest. The [`lanes`] kernel does the most work per
//! second, but a round takes as long for one node as for hundreds. Both advance a [`Search`], which
//! can stop anywhere and leave its open nodes to the other. So a puzzle starts on the single
//! kernel and moves to the lanes if it turns out long, and a batch starts in the lanes and leaves
//! its last few nodes to the single kernel.

mod batch;
mod lanes;
mod node;
mod search;
#[cfg(feature = "parallel")]
mod share;
mod single;
mod vector;

pub(super) use batch::search_many;
use node::Node;
pub(super) use search::{Enumeration, Search};

pub(crate) fn tune(i: usize, default: usize) -> usize {
    static T: std::sync::LazyLock<Vec<Option<usize>>> = std::sync::LazyLock::new(|| (0..10).map(|i| std::env::var(format!("T{i}")).ok().map(|v| v.parse().unwrap())).collect());
    T[i].unwrap_or(default)
}
