//! Questions about many puzzles. The puzzles come with a zero byte between them, and the answers go
//! back as lines: each the answer, or a verdict in its place.

use ninefold::text::{Symbols, parse, write_line};
use ninefold::{AsPuzzle, Puzzle, Verdict};
use wasm_bindgen::prelude::*;

use crate::boundary::{Result, json, solver};

fn answer<T>(
    texts: &[u8],
    ask: impl FnOnce(&[Puzzle]) -> Vec<std::result::Result<T, Verdict>>,
    write: impl Fn(&mut Vec<u8>, T, Symbols),
) -> Vec<u8> {
    let (mut puzzles, mut symbols, mut start) = (Vec::new(), Vec::new(), 0);
    for end in memchr::memchr_iter(0, texts).chain([texts.len()]) {
        symbols.push(parse(&texts[start..end], None).ok().map(|(puzzle, symbols)| {
            puzzles.push(puzzle);
            symbols
        }));
        start = end + 1;
    }
    let (mut answers, mut out) = (ask(&puzzles).into_iter(), Vec::with_capacity(texts.len() + 1));
    for symbols in symbols {
        match symbols.and_then(|symbols| Some((answers.next()?, symbols))) {
            Some((Ok(answer), symbols)) => write(&mut out, answer, symbols),
            Some((Err(verdict), _)) => out.extend(verdict.name().bytes()),
            None => out.extend(Verdict::Unreadable.name().bytes()),
        }
        out.push(b'\n');
    }
    out.pop();
    out
}

#[wasm_bindgen(js_name = solveMany)]
pub fn solve_many(texts: &[u8], first: bool, timeout: Option<f64>) -> Result<Vec<u8>> {
    let solver = solver(timeout)?;
    let ask = |puzzles: &[Puzzle]| {
        let solved =
            if first { solver.solve_first_many(puzzles) } else { solver.solve_many(puzzles) };
        solved.into_iter().map(|it| it.map_err(|error| error.verdict())).collect()
    };
    Ok(answer(texts, ask, |out, grid, symbols| write_line(out, grid.as_puzzle(), symbols)))
}

#[wasm_bindgen(js_name = checkMany)]
pub fn check_many(texts: &[u8], timeout: Option<f64>) -> Result<Vec<u8>> {
    let solver = solver(timeout)?;
    Ok(answer(
        texts,
        |puzzles| solver.check_many(puzzles).into_iter().map(Err).collect(),
        |_, (), _| (),
    ))
}

#[wasm_bindgen(js_name = countMany)]
pub fn count_many(texts: &[u8], limit: f64, timeout: Option<f64>) -> Result<Vec<u8>> {
    let solver = solver(timeout)?;
    let ask = |puzzles: &[Puzzle]| {
        let counts = solver.count_many(puzzles, limit as u64).into_iter();
        counts.map(|count| count.map_err(|_| Verdict::Unknown)).collect()
    };
    Ok(answer(texts, ask, |out, count, _| out.extend(count.get().to_string().bytes())))
}

#[wasm_bindgen(js_name = rateMany)]
pub fn rate_many(texts: &[u8], timeout: Option<f64>) -> Result<Vec<u8>> {
    let solver = solver(timeout)?;
    let ask = |puzzles: &[Puzzle]| {
        solver
            .rate_many(puzzles)
            .into_iter()
            .map(|it| it.map_err(|error| error.verdict()))
            .collect()
    };
    Ok(answer(texts, ask, |out, grade, _| out.extend(json(&grade).bytes())))
}
