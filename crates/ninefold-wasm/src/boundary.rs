//! What crosses to and from JavaScript.

use std::cell::RefCell;
use std::fmt::Display;
use std::str::FromStr;

use ninefold::ask::{Context, json};
use ninefold::text::{ReadError, Record, Symbols, write_line};
use ninefold::{AsPuzzle, Cancel, Fault, Puzzle, Solver, Verdict};
use wasm_bindgen::prelude::*;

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

#[wasm_bindgen]
extern "C" {
    #[derive(Clone)]
    #[wasm_bindgen(typescript_type = "((share: number) => void)")]
    pub type Listener;

    #[wasm_bindgen(method, catch)]
    fn call(this: &Listener, context: &JsValue, share: f64) -> std::result::Result<(), JsValue>;
}

thread_local! {
    static LISTENER: RefCell<Option<Listener>> = const { RefCell::new(None) };
}

/// Sets who is told how far a long search has come. If it throws, the search is cancelled.
#[wasm_bindgen(js_name = onProgress)]
pub fn on_progress(listener: Option<Listener>) {
    LISTENER.set(listener);
}

/// The timeout is in seconds.
pub fn context(timeout: Option<f64>) -> Result<Context<'static>> {
    if LISTENER.with_borrow(Option::is_none) {
        return Ok(Context::timed(Solver::new(), timeout)?);
    }
    let cancel = Cancel::new();
    let switch = cancel.clone();
    let tell = move |share| {
        let listener = LISTENER.with_borrow(Clone::clone);
        if listener.is_some_and(|listener| listener.call(&JsValue::NULL, share).is_err()) {
            switch.cancel();
        }
    };
    Ok(Context::timed(Solver::new().cancel_on(&cancel).on_progress(tell), timeout)?)
}
