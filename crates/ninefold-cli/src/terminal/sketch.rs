//! A step drawn on its grid. The cells of the pattern stand between brackets, and those that the
//! step changes between stars, so that colour only adds to the picture.

use clap::builder::styling::{AnsiColor, Style};
use ninefold::ask::Spelt;
use ninefold::logic::{Position, Role};
use ninefold::scene::Lattice;
use ninefold::text::{Border, write_bordered};
use ninefold::{Band, Candidate, Candidates, Step};

use super::{Terminal, put};

pub fn draw(
    out: &mut Vec<u8>,
    terminal: &Terminal,
    puzzle: Spelt<'_>,
    position: &Position,
    step: &Step,
) {
    let Position { grid, candidates } = position;
    let (cells, digits, houses) = (step.cells(), step.digits(), step.houses());
    let (placed, removed) = (step.placements(), step.eliminations());
    let shows_marks = step.rating().band() > Band::Medium;
    let widest = candidates.sets().iter().map(|set| set.len()).max().filter(|_| shows_marks);
    let width = widest.unwrap_or(1) + 2;
    let areas = step.parts().iter().filter(|part| part.role == Role::House);
    let mut write_cell = |out: &mut Vec<u8>, cell| {
        let is_changed = placed.iter().chain(&removed).any(|it| it.cell == cell);
        let in_pattern = cells.contains(&cell);
        let [left, right] = match () {
            _ if is_changed => ['*', '*'],
            _ if in_pattern => ['[', ']'],
            _ => [' ', ' '],
        };
        let in_house = houses.iter().any(|house| house.contains(grid.shape(), cell))
            || areas.clone().any(|area| area.cells.contains(&cell));
        let base = if in_house { AnsiColor::Cyan.on_default() } else { Style::new() };
        let shown: Vec<_> = match placed.iter().find(|it| it.cell == cell) {
            Some(placed) if !shows_marks => vec![placed.digit],
            _ if shows_marks => candidates.get(cell).iter().collect(),
            _ => grid.get(cell).into_iter().collect(),
        };
        put(out, left);
        for &digit in &shown {
            let candidate = Candidate { cell, digit };
            let style = match () {
                _ if placed.contains(&candidate) => AnsiColor::Green.on_default().bold().invert(),
                _ if removed.contains(&candidate) => AnsiColor::Red.on_default().bold().invert(),
                _ if in_pattern && digits.contains(digit) => AnsiColor::Yellow.on_default().bold(),
                _ if grid.get(cell).is_some() => base.bold(),
                _ => base,
            };
            put(out, terminal.paint(style, puzzle.1.spell(Some(digit))));
        }
        if shown.is_empty() {
            put(out, terminal.paint(base, '.'));
        }
        put(out, format_args!("{right:padding$}", padding = width - 1 - shown.len().max(1)));
    };
    match puzzle.0.rules() {
        Some(rules) => Lattice::new(rules).widened(width).write(out, &mut write_cell),
        None => write_bordered(out, grid.shape(), Border::Unicode, (width, 0), write_cell),
    }
}

/// The candidates of a position, less those that a step removes.
pub fn without(position: &Position, step: &Step) -> Candidates {
    let mut marks = position.candidates.clone();
    for Candidate { cell, digit } in step.eliminations() {
        let _ = marks.set(cell, marks.get(cell) - digit.into());
    }
    marks
}
