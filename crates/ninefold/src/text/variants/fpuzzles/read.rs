//! From the JSON of f-puzzles to a puzzle.

use serde_json::Value;

use super::{CLUES, DIAGONALS, INDEXERS, LINES, MARKS, SWITCHES};
use crate::grid::{Cell, Puzzle};
use crate::text::ReadError;
use crate::text::variants::draft::{Done, Draft, Step, unsupported};
use crate::text::variants::node::Node;

/// Reads one item of a key's list.
type Item = fn(&mut Draft, Node<'_>) -> Done;

/// The keys that are each read in their own way.
const LISTS: [(&str, Item); 10] = [
    ("killercage", cage),
    ("extraregion", |draft, it| draft.area("distinct", &[], &cells(it.get("cells"))?)),
    ("arrow", arrow),
    ("difference", |draft, it| dot(draft, it, "difference")),
    ("ratio", |draft, it| dot(draft, it, "ratio")),
    ("xv", pair_total),
    ("sum", pair_total),
    ("quadruple", quadruple),
    ("clone", clone),
    ("littlekillersum", little_killer),
];

const DRAWINGS: [&str; 5] = ["line", "circle", "rectangle", "text", "cage"];

/// The keys that are read by name, and those that state no rule.
const OTHER_KEYS: [&str; 14] = [
    "size",
    "grid",
    "ruleset",
    "nonconsecutive",
    "negative",
    "title",
    "author",
    "successMessage",
    "solution",
    "disabledlogic",
    "truecandidatesoptions",
    "highlightConflicts",
    "fogofwar",
    "foglight",
];

const CELL_KEYS: [&str; 11] = [
    "value",
    "given",
    "givenPencilMarks",
    "region",
    "centerPencilMarks",
    "cornerPencilMarks",
    "candidates",
    "c",
    "cArray",
    "highlight",
    "highlightArray",
];

pub(in crate::text::variants) fn read(puzzle: &Value) -> Result<Puzzle, ReadError> {
    let root = Node::root("f-puzzles puzzle", puzzle);
    if let Some((key, _)) = root.members().find(|(key, _)| !is_known(key)) {
        return Err(unsupported(key));
    }
    let mut draft = grid(root)?;
    for it in &SWITCHES {
        if root.get(it.key).is_on()? {
            draft.switch(it.rule)?;
        }
    }
    for (key, item) in LISTS {
        root.get(key).objects()?.into_iter().try_for_each(|it| item(&mut draft, it))?;
    }
    for it in &MARKS {
        draft.area(it.rule, &[], &root.get(it.key).each(|item| cell(item.get("cell")))?)?;
    }
    for it in &INDEXERS {
        let lists = root.get(it.key).each(|item| cells(item.get("cells")))?;
        draft.area(it.rule, &[], &lists.concat())?;
    }
    for it in &LINES {
        root.get(it.key)
            .objects()?
            .into_iter()
            .try_for_each(|item| lines(&mut draft, item, it.rule))?;
    }
    for it in &CLUES {
        for item in root.get(it.key).objects()? {
            if let Some(value) = clue(&mut draft, item) {
                draft.side_clue(it.rule, value, place(item.get("cell"))?)?;
            }
        }
    }
    negatives(&mut draft, root)?;
    draft.prose += root.get("ruleset").text();
    for key in DRAWINGS {
        for it in root.get(key).objects()? {
            let tags = ["fromConstraint", "isNewConstraint", "isLLConstraint"];
            let is_own = tags.iter().any(|tag| !it.get(tag).is_void());
            draft.has_unread |= !(is_own || key == "cage" && takes_note(&mut draft, it));
        }
    }
    draft.finish()
}

fn is_known(key: &str) -> bool {
    let mut tables = [&SWITCHES[..], &MARKS, &INDEXERS, &LINES, &CLUES].into_iter().flatten();
    tables.any(|it| it.key == key)
        || LISTS.iter().any(|it| it.0 == key)
        || DRAWINGS.contains(&key)
        || OTHER_KEYS.contains(&key)
}

/// The givens, the candidates and the regions. A value that is not given is the player's own.
fn grid(root: Node<'_>) -> Result<Draft, ReadError> {
    let rows = root.get("grid").each(Node::objects)?;
    let width = rows.first().map_or(0, Vec::len);
    if width == 0 || rows.iter().any(|row| row.len() != width) {
        return Err(root.get("grid").flaw("rows of equal length"));
    }
    let mut draft = Draft::new(rows.len(), width)?;
    if root.get("size").optional()?.is_some_and(|size| size != draft.top()) {
        return Err(root.get("size").flaw(&format!("the size of the grid, {width}")));
    }
    let mut regions = Vec::new();
    for (cell, it) in draft.shape.cells().zip(rows.concat()) {
        if let Some((key, _)) = it.members().find(|(key, _)| !CELL_KEYS.contains(key)) {
            return Err(unsupported(key));
        }
        if it.get("given").is_on()? && !it.get("value").is_void() {
            draft.limit(cell, &[it.get("value").number()?])?;
        }
        if !it.get("givenPencilMarks").is_void() {
            draft.limit(cell, &it.get("givenPencilMarks").each(Node::number)?)?;
        }
        // An absent region is the usual box, and `null` is none.
        regions.push(match it.value.get("region") {
            Some(_) => it.get("region").optional()?.filter(|&region| region >= 0),
            None => Some(draft.shape.box_of(cell) as i64),
        });
    }
    draft.regions = Some(regions);
    Ok(draft)
}

/// `R3C12`, counted from 0. Row or column 0 is the margin.
fn place(it: Node<'_>) -> Result<Step, ReadError> {
    let index = |text: &str| text.parse::<u8>().ok().map(|number| isize::from(number) - 1);
    let sides = it.text().strip_prefix(['R', 'r']).and_then(|rest| rest.split_once(['C', 'c']));
    let place = sides.and_then(|(row, col)| Some((index(row)?, index(col)?)));
    place.ok_or_else(|| it.flaw("a cell, such as R1C2"))
}

fn cell(it: Node<'_>) -> Result<Cell, ReadError> {
    match place(it)? {
        (row @ 0.., col @ 0..) => Ok(Cell::new(row as usize, col as usize)),
        _ => Err(it.flaw("a cell of the grid: it lies outside")),
    }
}

fn cells(list: Node<'_>) -> Result<Vec<Cell>, ReadError> {
    list.each(cell)
}

/// The number of a clue. Setters also write `?` or `<10`, and say in prose what that means.
fn clue(draft: &mut Draft, it: Node<'_>) -> Option<i64> {
    let value = it.get("value");
    draft.has_unread |= !value.is_void() && value.as_number().is_none();
    value.as_number()
}

/// Whether a cage only lights the fog, or holds a note such as `title: …`. One of rules is kept.
fn takes_note(draft: &mut Draft, cage: Node<'_>) -> bool {
    let value = cage.get("value").text();
    let is_name = |name: &str| name.len() > 2 && name.bytes().all(|it| it.is_ascii_lowercase());
    let note = value.split_once(':').filter(|(name, _)| is_name(name));
    match note {
        Some(("rules", prose)) => draft.prose.extend(["\n", prose, "\n"]),
        // SudokuPad takes these as switches.
        Some(("antiknight" | "antiking" | "nonconsecutive", _)) => draft.has_unread = true,
        _ => {}
    }
    note.is_some() || matches!(value, "FOW" | "FOGLIGHT")
}

fn cage(draft: &mut Draft, it: Node<'_>) -> Done {
    if takes_note(draft, it) {
        return Ok(());
    }
    let total = clue(draft, it).unwrap_or(0);
    draft.cage(total, &cells(it.get("cells"))?)
}

fn arrow(draft: &mut Draft, it: Node<'_>) -> Done {
    let bulb = cells(it.get("cells"))?;
    it.get("lines").each(cells)?.iter().try_for_each(|line| draft.arrow(&bulb, line))
}

fn dot(draft: &mut Draft, it: Node<'_>, name: &str) -> Done {
    let value = it.get("value");
    if !value.is_void() && value.as_number().is_none() {
        return Err(unsupported(&format!("{name} of {}", value.value)));
    }
    draft.add(name, value.as_number().as_slice(), &cells(it.get("cells"))?)
}

fn pair_total(draft: &mut Draft, it: Node<'_>) -> Done {
    let total = match it.get("value").text() {
        "X" | "x" => Some(10),
        "V" | "v" => Some(5),
        _ => clue(draft, it),
    };
    total.map_or(Ok(()), |total| draft.add("xv", &[total], &cells(it.get("cells"))?))
}

fn quadruple(draft: &mut Draft, it: Node<'_>) -> Done {
    match &it.get("values").each(Node::number)?[..] {
        [] => Ok(()),
        digits => draft.add("quadruple", digits, &cells(it.get("cells"))?),
    }
}

fn clone(draft: &mut Draft, it: Node<'_>) -> Done {
    let (one, other) = (cells(it.get("cells"))?, cells(it.get("cloneCells"))?);
    if one.len() != other.len() {
        return Err(it.get("cloneCells").flaw("as many cells as it copies"));
    }
    draft.line("clone", &[], &[one, other].concat())
}

fn little_killer(draft: &mut Draft, it: Node<'_>) -> Done {
    let Some(total) = clue(draft, it).filter(|&total| total != 0) else { return Ok(()) };
    let direction = it.get("direction");
    let step = DIAGONALS.iter().find(|(name, _)| *name == direction.text());
    let (_, step) = step.ok_or_else(|| direction.flaw("UL, UR, DL or DR"))?;
    draft.clue("little-killer", total, place(it.get("cell"))?, &[*step])
}

fn lines(draft: &mut Draft, it: Node<'_>, name: &str) -> Done {
    let gap =
        if matches!(name, "whisper" | "lockout") { it.get("value").optional()? } else { None };
    if it.value.get("lines").is_none() {
        return Err(it.flaw("an object with \"lines\""));
    }
    it.get("lines").each(cells)?.iter().try_for_each(|line| draft.line(name, gap.as_slice(), line))
}

/// The rules for where there is no mark. They come last, as they depend on the marks that there are.
fn negatives(draft: &mut Draft, root: Node<'_>) -> Done {
    if root.get("nonconsecutive").is_on()? {
        let has_dots = draft.has("difference") || draft.has("ratio");
        draft.switch(if has_dots { "negative-difference" } else { "nonconsecutive" })?;
    }
    // Both keys for totals make the same rule of ours, so neither may spare the other's pairs.
    let lacks = |key| root.get(key).is_void();
    for it in root.get("negative").items()? {
        match it.text() {
            "ratio" => draft.add("negative-ratio", &draft.values_of("ratio", 2), &[])?,
            "difference" => {
                draft.add("negative-difference", &draft.values_of("difference", 1), &[])?
            }
            "xv" if lacks("sum") => draft.switch("negative-xv")?,
            "sum" if lacks("xv") && draft.has("xv") => {
                draft.add("negative-xv", &draft.values_of("xv", 0), &[])?
            }
            "foglight" => {}
            name => return Err(unsupported(&format!("negative {name}"))),
        }
    }
    Ok(())
}
