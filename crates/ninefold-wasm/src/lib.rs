//! The library as WebAssembly. Puzzles cross as text, and all else as JSON; `ts/` gives it its shape
//! for JavaScript.

mod batch;
mod boundary;
mod make;
mod read;
mod single;
mod trace;
