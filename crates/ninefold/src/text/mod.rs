//! Reading and writing puzzles.

mod line;

pub(crate) use line::{parse_classic, symbol};
