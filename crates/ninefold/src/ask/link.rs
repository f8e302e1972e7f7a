//! The puzzle as a link.

use serde::{Deserialize, Serialize};

use super::{Context, Outcome, Question, Report, Spelt};
use crate::grid::PuzzleRef;
use crate::text::{LinkError, link};

/// A link that opens the puzzle in SudokuPad: see [`link`].
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Link {}

impl Question for Link {
    type Error = LinkError;

    fn ask(&self, _: &Context<'_>, puzzle: PuzzleRef<'_>) -> Outcome<Self> {
        link(&puzzle)
    }
}

impl Report for Link {
    type Answer = String;

    fn proves(&self) -> bool {
        false
    }

    fn fields<'a>(&self, link: &'a String, _: Spelt<'a>) -> impl Serialize {
        object! { link: link }
    }

    fn columns(&self) -> &'static str {
        ",link"
    }

    fn row(&self, out: &mut Vec<u8>, link: &String, _: Spelt<'_>, _: usize) {
        out.push(b',');
        out.extend(link.bytes());
    }

    fn text(&self, out: &mut Vec<u8>, link: &String, _: Spelt<'_>, _: bool) {
        out.extend(link.bytes());
    }
}
