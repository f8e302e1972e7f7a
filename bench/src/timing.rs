//! Timing rivals against each other, and printing the result.

use std::time::{Duration, Instant};

/// One pass over a job, which returns the time that counts.
pub type Pass<'a> = Box<dyn FnMut() -> Duration + 'a>;

/// A pass that times all of `job`, and leaves its result in `out` for checking.
pub fn pass<'a, T>(out: &'a mut T, mut job: impl FnMut() -> T + 'a) -> Pass<'a> {
    Box::new(move || {
        let start = Instant::now();
        let result = job();
        let took = start.elapsed();
        *out = result;
        took
    })
}

/// The best time of each rival, in seconds. They take turns, so that a slow spell of the machine
/// falls on all alike. In each of three turns a rival repeats for at least `turn`.
pub fn race(rivals: &mut [Pass<'_>], turn: Duration) -> Vec<f64> {
    let mut best = vec![f64::INFINITY; rivals.len()];
    for _ in 0..3 {
        for (rival, best) in rivals.iter_mut().zip(&mut best) {
            let start = Instant::now();
            *best = best.min(rival().as_secs_f64());
            while start.elapsed() < turn {
                *best = best.min(rival().as_secs_f64());
            }
        }
    }
    best
}

/// The usual length of a turn.
pub const TURN: Duration = Duration::from_millis(150);

/// Starts a Markdown table whose first column is text and whose others are numbers.
pub fn table(title: &str, columns: &[&str]) {
    println!("\n{title}\n\n| {} |", columns.join(" | "));
    println!("|---|{}", "--:|".repeat(columns.len() - 1));
}

/// Prints a row of numbers to three significant digits, with a dash for one not measured.
pub fn row(name: &str, values: &[f64]) {
    let cell = |&value: &f64| match (2.0 - value.abs().log10().floor()).clamp(0.0, 6.0) as usize {
        _ if value.is_nan() => "–".to_owned(),
        decimals => format!("{value:.decimals$}"),
    };
    println!("| {name} | {} |", values.iter().map(cell).collect::<Vec<_>>().join(" | "));
}
