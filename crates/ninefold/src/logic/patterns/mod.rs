//! The techniques that look for a fixed pattern, a family to a file.
//!
//! Each returns the step that the scale takes first, so the order of every loop here is part of the
//! ratings. Each may count on the stages before it having found nothing. Those that chains nest
//! also offer `each`, which visits all their steps in that order.

pub mod aligned;
pub mod fish;
pub mod grave;
pub mod intersections;
pub mod loops;
pub mod singles;
pub mod subsets;
pub mod wings;

use std::ops::ControlFlow;

pub use aligned::Aligned;
pub use fish::Fish;
pub use grave::Grave;
pub use intersections::Intersection;
pub use loops::Loop;
pub use singles::Single;
pub use subsets::Subset;
pub use wings::Wing;

use super::sets::Nine;

/// A search for some of `items` that hold few members between them: cells that hold few digits,
/// digits that have few places, or lines that meet few others.
struct Packing<'a> {
    items: &'a [Nine],
    /// The number of members that the chosen items must have between them.
    room: usize,
}

impl Packing<'_> {
    /// The items that have at least two members, and no more than there is room for.
    fn plural(&self) -> Nine {
        Nine::filter(self.items, |item| (2..=self.room).contains(&item.len()))
    }

    /// Visits each choice of `count` items from `among` that, with the members of `held`, fill the
    /// room exactly. `visit` gets the items and the members. The choices rise as bit masks.
    fn each<B>(
        &self,
        among: Nine,
        count: usize,
        held: Nine,
        visit: &mut impl FnMut(Nine, Nine) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        if among.len() < count {
            return ControlFlow::Continue(());
        }
        self.extend(Nine::EMPTY, among, count, held, visit)
    }

    fn extend<B>(
        &self,
        chosen: Nine,
        among: Nine,
        count: usize,
        held: Nine,
        visit: &mut impl FnMut(Nine, Nine) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        if count == 0 {
            let is_full = held.len() == self.room;
            return if is_full { visit(chosen, held) } else { ControlFlow::Continue(()) };
        }
        for item in among.iter().skip(count - 1) {
            let held = held | self.items[item];
            if held.len() <= self.room {
                self.extend(chosen | Nine::of(item), among.below(item), count - 1, held, visit)?;
            }
        }
        ControlFlow::Continue(())
    }
}

/// Ends a search at its first result.
fn found<T>(result: Option<T>) -> ControlFlow<T> {
    result.map_or(ControlFlow::Continue(()), ControlFlow::Break)
}
