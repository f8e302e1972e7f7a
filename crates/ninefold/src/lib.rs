#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]

pub mod grid;
pub mod logic;
#[cfg(feature = "parallel")]
pub mod parallel;
pub mod solve;
pub mod text;

pub use grid::{
    AsPuzzle, Candidates, Cell, Conflict, Digit, DigitSet, Grid, GridError, House, Puzzle,
    PuzzleRef, Shape, ShapeError,
};
pub use logic::{
    Band, Candidate, Grade, Hint, RateError, Rating, Step, Technique, explain, hint, rate,
    rate_many,
};
pub use solve::{
    BoardError, Cancel, Count, Diagnosis, InstructionSet, Solutions, SolveError, Solver, Stopped,
    Verdict, check, check_many, count, count_many, solutions, solve, solve_first, solve_in_place,
    solve_many,
};
