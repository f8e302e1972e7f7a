//! Many short searches for a few solutions each, where the answers so far decide what is asked next.

use super::{Solver, Stopped, Watch, classic};
use crate::grid::{Cells, Grid, Shape};

/// A request for up to `limit` solutions of some clues.
pub(crate) struct Request {
    pub clues: Grid,
    pub limit: u64,
    /// The asker's own name for it.
    pub tag: (usize, usize),
}

/// Unlike an [`Inquiry`](super::Inquiry), it may have many requests out at once.
pub(crate) trait Canvass {
    /// The next request. With none, there may be more once others have been answered.
    fn ask(&mut self) -> Option<Request>;

    /// Takes the solutions, which are all there are if they are fewer than the limit. Below 9×9, each
    /// is followed by blanks.
    fn hear(&mut self, request: &Request, solutions: &[Cells]);
}

impl Solver {
    /// Answers requests about grids of one shape, up to 9×9, until there are no more.
    pub(crate) fn canvass(
        &self,
        shape: Shape,
        canvass: &mut impl Canvass,
        watch: &Watch,
    ) -> Result<(), Stopped> {
        if shape == Shape::CLASSIC {
            return classic::canvass(canvass, &self.settings(), watch);
        }
        let padded =
            |grid: Grid| std::array::from_fn(|cell| grid.values().get(cell).copied().unwrap_or(0));
        while let Some(request) = canvass.ask() {
            let solutions = self.solutions(&request.clues).take(request.limit as usize);
            canvass.hear(
                &request,
                &solutions.map(|it| it.map(padded)).collect::<Result<Vec<_>, _>>()?,
            );
        }
        watch.check()
    }
}
