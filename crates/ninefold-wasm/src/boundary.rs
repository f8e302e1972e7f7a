//! What crosses to and from JavaScript.

use std::fmt::Display;
use std::str::FromStr;

use ninefold::ask::{Context, json};
use ninefold::text::{ReadError, Record, Symbols, write_line};
use ninefold::{AsPuzzle, Fault, Puzzle, Solver, Verdict};
use wasm_bindgen::JsValue;

/// A fault, which JavaScript turns into a `NinefoldError`.
pub struct Thrown(Fault);

pub type Result<T> = std::result::Result<T, Thrown>;

impl<E: Into<Fault>> From<E> for Thrown {
    fn from(error: E) -> Thrown {
        Thrown(error.into())
    }
}

impl From<Thrown> for JsValue {
    fn from(Thrown(fault): Thrown) -> JsValue {
        fault_json(&fault).into()
    }
}

#[inline(never)]
pub fn fault_json(fault: &Fault) -> String {
    json(&(fault.verdict.map(Verdict::name), &fault.message))
}

/// Parses a name, if one is given.
pub fn named<T: FromStr<Err: Display>>(name: Option<impl AsRef<str>>) -> Result<Option<T>> {
    Ok(name.map(|name| name.as_ref().parse().map_err(Fault::usage)).transpose()?)
}

pub fn parse(text: &str) -> std::result::Result<(Puzzle, Symbols), ReadError> {
    ninefold::text::parse(text.as_bytes(), None)
}

pub fn line(puzzle: &impl AsPuzzle, symbols: Symbols) -> String {
    let mut line = Vec::with_capacity(81);
    write_line(&mut line, puzzle.as_puzzle(), symbols);
    String::from_utf8(line).expect("a line is ASCII")
}

pub fn record(text: &str) -> Record {
    Record::new(parse(text))
}

/// The timeout is in seconds.
pub fn context(timeout: Option<f64>) -> Result<Context<'static>> {
    Ok(Context::timed(Solver::new(), timeout)?)
}
