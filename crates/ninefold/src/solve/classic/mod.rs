//! The 9×9 engine: two kernels, and the policy that moves work between them.
//!
//! The [`single`] kernel answers one puzzle soonest. The [`lanes`] kernel does the most work per
//! second, but a round takes as long for one node as for hundreds. Both advance a [`Search`], which
//! can stop anywhere and leave its open nodes to the other. So a puzzle starts on the single
//! kernel and moves to the lanes if it turns out long, and a batch starts in the lanes and leaves
//! its last few nodes to the single kernel.
//!
//! # Choosing a cell
//!
//! Both kernels guess in a cell with two candidates if they can. They score it by counting open
//! cells around it, where a *triad* is the three cells that a box shares with a row or a column:
//!
//! ```text
//! score = in its row + in its column + 2 × in its box - 4 × in its two triads
//! ```
//!
//! A guess should reach many open cells, and an open cell in its own triad counts against it. The
//! weights were fitted by counting nodes. On the hardest puzzles they need about 40% fewer than
//! the plain sum of row, column and box.

mod batch;
mod canvass;
#[cfg(feature = "parallel")]
mod crew;
mod lanes;
mod node;
mod pursue;
mod rescue;
mod search;
mod single;
mod trials;

pub(super) use batch::search_many;
pub(super) use canvass::canvass;
use node::Node;
pub(super) use pursue::pursue;
pub(super) use search::{Enumeration, Search};
pub(super) use trials::{deduced, refuted};
