//! From a puzzle to a link that opens it in SudokuPad.

use serde_json::{Value, json};

use super::{CLUES, DIAGONALS, INDEXERS, Key, LINES, Look, MARKS, SWITCHES, read};
use crate::grid::rules::{Placed, Rule, Rules};
use crate::grid::{AsPuzzle, Cell, DigitSet, PuzzleRef, Shape};
use crate::text::variants::draft::{USUAL_RULES, are_neighbours, values_of};
use crate::text::variants::payload;

/// The puzzle has something that a link cannot hold.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("an f-puzzles link cannot hold {0}")]
pub struct LinkError(String);

/// A link that opens the puzzle in SudokuPad, in the format of f-puzzles, with its rules in words.
/// It reads back as a puzzle with the same solutions.
///
/// ```
/// let puzzle: ninefold::Puzzle = "1...............~diagonal~killer=7:r1c3-r1c4".parse()?;
/// let link = ninefold::text::link(&puzzle)?;
/// assert!(link.starts_with("https://sudokupad.app/fpuzzles"));
/// assert_eq!(link.parse::<ninefold::Puzzle>()?, puzzle);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn link(puzzle: &impl AsPuzzle) -> Result<String, LinkError> {
    let puzzle = puzzle.as_puzzle();
    let mut sheet = Sheet(json!({ "size": puzzle.shape().size(), "grid": grid(puzzle)? }));
    for placed in puzzle.rules().into_iter().flat_map(Rules::placed) {
        sheet
            .rule(&placed)
            .ok_or_else(|| LinkError(format!("the rule {}", placed.rule.label())))?;
    }
    // The words are those of the rules as they will be drawn: windows have become shaded areas.
    let written = read(&sheet.0).map_err(|error| LinkError(format!("this puzzle: {error}")))?;
    let has_unread = puzzle.rules().is_some_and(Rules::has_unread);
    let marker = has_unread.then(|| Rule::new("unread", [], []).ok()).flatten();
    let written = written.as_puzzle().with_rules(marker).unwrap_or(written);
    let words = written.as_puzzle().rules().map(Rules::words).unwrap_or_default();
    sheet.0["ruleset"] = [vec![USUAL_RULES.to_owned()], words].concat().join("\n").into();
    let payload = payload::pack(&sheet.0.to_string());
    let payload = payload.ok_or_else(|| LinkError("so many rules".into()))?;
    Ok(format!("https://sudokupad.app/fpuzzles{payload}"))
}

/// The cells, with their givens, their candidates, and any region that is not the usual box.
fn grid(puzzle: PuzzleRef<'_>) -> Result<Value, LinkError> {
    let (shape, marks) = (puzzle.shape(), puzzle.candidates());
    let usual = Shape::of_size(shape.size()).unwrap_or(shape);
    let rules = puzzle.rules().map_or(&[][..], Rules::list);
    let mut cells = Vec::new();
    for (index, cell) in shape.cells().enumerate() {
        let limits =
            rules.iter().filter(|it| it.kind().name == "digits" && it.cells().contains(&cell));
        let allows = |digit: &u8| limits.clone().all(|it| it.values().contains(&(*digit).into()));
        let digits = Vec::from_iter(marks.get(cell).iter().map(|it| it.get()).filter(allows));
        let mut object = match digits[..] {
            // An empty list would mean any digit.
            [] => return Err(LinkError(format!("{cell}, which has no candidate"))),
            [digit] => json!({ "value": digit, "given": true }),
            _ if digits.len() == DigitSet::all(shape).len() => json!({}),
            // SudokuPad shows only the second.
            _ => json!({ "givenPencilMarks": digits, "centerPencilMarks": digits }),
        };
        let region = match puzzle.rules() {
            Some(rules) => rules.regions()[index].map(usize::from),
            None => Some(shape.box_of(cell)),
        };
        if region != Some(usual.box_of(cell)) {
            object["region"] = json!(region);
        }
        cells.push(object);
    }
    Ok(cells.chunks(shape.size()).collect())
}

fn name(cell: Cell) -> String {
    format!("R{}C{}", cell.row + 1, cell.col + 1)
}

fn names(cells: &[Cell]) -> Value {
    cells.iter().copied().map(name).collect()
}

/// The cell of the margin from which a clue looks along its line.
fn margin(it: &Placed<'_>) -> String {
    let (first, (down, across)) = (it.rule.cells()[0], it.direction());
    format!("R{}C{}", first.row as isize + 1 - down, first.col as isize + 1 - across)
}

/// The rule's cells, and any value, as a string.
fn valued(rule: &Rule) -> Value {
    let mut item = json!({ "cells": names(rule.cells()) });
    rule.values().first().inspect(|value| item["value"] = value.to_string().into());
    item
}

/// The values that a negative rule bars, in order.
fn barred(rule: &Rule, usual: &[i64]) -> Vec<i64> {
    let mut values = if rule.values().is_empty() { usual } else { rule.values() }.to_vec();
    values.sort_unstable();
    values.dedup();
    values
}

/// The JSON so far.
struct Sheet(Value);

impl Sheet {
    fn push(&mut self, key: &str, item: Value) {
        match &mut self.0[key] {
            Value::Array(items) => items.push(item),
            absent => *absent = json!([item]),
        }
    }

    fn draw(&mut self, key: &str, look: &Look, mut drawing: Value) {
        drawing["fromConstraint"] = look.tag.into();
        self.push(key, drawing);
    }

    /// Writes a rule, if the format has a key that means just the same.
    fn rule(&mut self, it: &Placed<'_>) -> Option<()> {
        let (kind, cells) = (it.rule.kind().name, it.rule.cells());
        let among = |keys: &'static [Key]| keys.iter().find(|key| key.rule == kind);
        if let Some(key) = among(&SWITCHES) {
            self.0[key.key] = true.into();
        } else if let Some(key) = among(&MARKS) {
            // All the cells of a key are one rule, within which neighbours are not compared.
            let peers = it.others.iter().filter(|rule| rule.kind().name == kind);
            let is_marked =
                |cell| peers.clone().any(|rule| rule.cells().contains(&it.shape.cell_at(cell)));
            if kind.ends_with("imum") && it.borders().any(|[_, outside]| is_marked(outside)) {
                return None;
            }
            cells.iter().for_each(|&cell| self.push(key.key, json!({ "cell": name(cell) })));
        } else if let Some(Key { key, look: Some(look), .. }) = among(&INDEXERS) {
            self.push(key, json!({ "cells": names(cells) }));
            let cage =
                json!({ "cells": names(cells), "outlineC": look.colour, "fontC": "#000000" });
            self.draw("cage", look, cage);
        } else if let Some(key) = among(&LINES) {
            self.line(key, it)?;
        } else if let Some(key) = among(&CLUES) {
            self.clue(key, it);
        } else if kind.starts_with("negative-") || kind == "nonconsecutive" {
            self.negative(it)?;
        } else {
            self.other(it)?;
        }
        Some(())
    }

    fn line(&mut self, key: &Key, it: &Placed<'_>) -> Option<()> {
        let cells = it.rule.cells();
        let mut item = json!({ "lines": [names(cells)] });
        match key.rule {
            "whisper" => item["value"] = it.value_or((it.top() + 1) / 2).to_string().into(),
            "modular" if it.value_or(3) != 3 => return None,
            "lockout" if it.value_or(it.top() / 2) != it.top() / 2 => return None,
            _ => {}
        }
        self.push(key.key, item);
        let Some(look) = &key.look else { return Some(()) };
        self.draw(
            "line",
            look,
            json!({ "lines": [names(cells)], "outlineC": look.colour, "width": 0.2 }),
        );
        let ends = [cells[0], cells[cells.len() - 1]];
        let (shape, ends, fill, size, angle) = match key.rule {
            "lockout" => ("rectangle", &ends[..], "#E7E6FF", 0.55, 45),
            "double-arrow" => ("circle", &ends[..], "#FFFFFF", 0.85, 0),
            "slow-thermo" => ("circle", &ends[..1], look.colour, 0.7, 0),
            _ => return Some(()),
        };
        for &end in ends {
            let mark = json!({
                "cells": [name(end)], "baseC": fill, "outlineC": look.colour, "fontC": "#000000",
                "width": size, "height": size, "angle": angle,
            });
            self.draw(shape, look, mark);
        }
        Some(())
    }

    fn clue(&mut self, key: &Key, it: &Placed<'_>) {
        let (cell, value) = (margin(it), it.value().to_string());
        self.push(key.key, json!({ "cell": cell, "value": value }));
        let Some(look) = &key.look else { return };
        // The frame tells it from a sandwich's number.
        for (text, size) in [(if key.rule == "xsum" { "◯" } else { "▯" }, 1.2), (&value, 0.7)] {
            let text =
                json!({ "cells": [cell], "value": text, "fontC": look.colour, "size": size });
            self.draw("text", look, text);
        }
    }

    /// The format has no list of barred values: they are those of the puzzle's dots.
    fn negative(&mut self, it: &Placed<'_>) -> Option<()> {
        let is_like_dots =
            |dot, usual| barred(it.rule, &[usual]) == values_of(it.others, dot, usual);
        // Its `nonconsecutive` spares the dots, and across these two a pair may be consecutive.
        let spares = |rule: &Rule| {
            matches!(
                (rule.kind().name, rule.values()),
                ("difference", [] | [1]) | ("ratio", [] | [2])
            )
        };
        match it.rule.kind().name {
            "nonconsecutive" if it.others.iter().any(spares) => return None,
            "nonconsecutive" => self.0["nonconsecutive"] = true.into(),
            "negative-difference" if barred(it.rule, &[1]) == [1] => {
                self.0["nonconsecutive"] = true.into()
            }
            "negative-difference" if is_like_dots("difference", 1) => {
                self.push("negative", "difference".into())
            }
            "negative-ratio" if is_like_dots("ratio", 2) => self.push("negative", "ratio".into()),
            "negative-xv" if barred(it.rule, &[5, 10]) == [5, 10] => {
                self.push("negative", "xv".into())
            }
            _ => return None,
        }
        Some(())
    }

    fn other(&mut self, it: &Placed<'_>) -> Option<()> {
        let (rule, cells) = (it.rule, it.rule.cells());
        let laid = |cells: &[usize]| Vec::from_iter(cells.iter().map(|&at| it.shape.cell_at(at)));
        // A mark between two cells is drawn halfway, so they must touch.
        let is_dot = matches!(cells, &[a, b] if are_neighbours(a, b));
        match rule.kind().name {
            // These are in the grid, or in the words.
            "jigsaw" | "noboxes" | "digits" | "unread" => {}
            "diagonal" => (self.0["diagonal-"], self.0["diagonal+"]) = (true.into(), true.into()),
            "windoku" => {
                for window in it.windows() {
                    self.push("extraregion", json!({ "cells": names(&laid(&window)) }));
                }
            }
            "distinct" if cells.len() == it.size => self.push("extraregion", valued(rule)),
            "distinct" | "killer" if it.value_or(1) != 0 => self.push("killercage", valued(rule)),
            kind @ ("difference" | "ratio") if is_dot => self.push(kind, valued(rule)),
            "xv" if is_dot => self.pair_total(it)?,
            "greater" => {
                self.push("thermometer", json!({ "lines": [names(&[cells[1], cells[0]])] }))
            }
            "arrow" => {
                let (bulb, shaft) = cells.split_at(it.value_or(1) as usize);
                let distance = |cell: &&Cell| {
                    cell.row.abs_diff(shaft[0].row) + cell.col.abs_diff(shaft[0].col)
                };
                // A player reads a pill from the left or from the top.
                let root = bulb.iter().min_by_key(distance).filter(|_| bulb.is_sorted())?;
                self.push(
                    "arrow",
                    json!({ "cells": names(bulb), "lines": [names(&[&[*root], shaft].concat())] }),
                );
            }
            "quadruple" if is_square(cells) && rule.values().len() <= 4 => {
                self.push("quadruple", json!({ "cells": names(cells), "values": rule.values() }));
            }
            "clone" => {
                let (one, other) = cells.split_at(cells.len() / 2);
                self.push("clone", json!({ "cells": names(one), "cloneCells": names(other) }));
            }
            "little-killer" if it.value() != 0 => {
                let (direction, _) = DIAGONALS.iter().find(|(_, step)| *step == it.direction())?;
                let (cells, value) = (names(&laid(&it.cells)), it.value().to_string());
                let item = json!({ "cell": margin(it), "cells": cells, "direction": direction, "value": value });
                self.push("littlekillersum", item);
            }
            _ => return None,
        }
        Some(())
    }

    fn pair_total(&mut self, it: &Placed<'_>) -> Option<()> {
        let mut item = valued(it.rule);
        if let total @ (5 | 10) = it.value() {
            item["value"] = if total == 5 { "V" } else { "X" }.into();
            self.push("xv", item);
        } else if it.others.iter().any(|rule| rule.kind().name == "negative-xv") {
            return None;
        } else {
            self.push("sum", item.clone());
            for (key, value) in
                [("baseC", json!("#FFFFFF")), ("width", json!(0.4)), ("height", json!(0.4))]
            {
                item[key] = value;
            }
            let look = Look { tag: "Sum", colour: "#FFFFFF" };
            (item["outlineC"], item["fontC"]) = (look.colour.into(), "#000000".into());
            self.draw("rectangle", &look, item);
        }
        Some(())
    }
}

/// Whether these are the four cells around a corner.
fn is_square(cells: &[Cell]) -> bool {
    let touch = |a: &Cell, b: &Cell| a.row.abs_diff(b.row) <= 1 && a.col.abs_diff(b.col) <= 1;
    cells.len() == 4 && cells.iter().all(|a| cells.iter().all(|b| touch(a, b)))
}
