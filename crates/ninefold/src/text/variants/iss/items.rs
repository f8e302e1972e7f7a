//! Each type of item, as our rules.

use rustc_hash::FxHashSet;

use super::{Item, flaw, index};
use crate::grid::rules::RuleError;
use crate::grid::{Cell, GridError};
use crate::text::variants::draft::{Done, Draft, are_neighbours, unsupported};

/// Types with no argument.
const SWITCHES: [(&str, &[&str]); 7] = [
    ("AntiKnight", &["antiknight"]),
    ("AntiKing", &["antiking"]),
    ("AntiConsecutive", &["nonconsecutive"]),
    ("AntiTaxicab", &["antitaxicab"]),
    ("DisjointSets", &["disjoint"]),
    ("StrictKropki", &["negative-difference", "negative-ratio"]),
    ("StrictXV", &["negative-xv"]),
];

/// Types whose arguments are so many numbers, and then cells.
const LISTS: [(&str, &str, usize); 14] = [
    ("Thermo", "thermo", 0),
    ("Renban", "renban", 0),
    ("Palindrome", "palindrome", 0),
    ("Between", "between", 0),
    ("Entropic", "entropic", 0),
    ("RegionSumLine", "region-sum", 0),
    ("Zipper", "zipper", 0),
    ("Arrow", "arrow", 0),
    ("DoubleArrow", "double-arrow", 0),
    ("CountingCircles", "counting", 0),
    ("Whisper", "whisper", 1),
    ("Modular", "modular", 1),
    ("Lockout", "lockout", 1),
    ("SumLine", "sum-line", 1),
];

/// Types that bind each two neighbours among their cells.
const DOTS: [(&str, &str, &[i64]); 5] = [
    ("WhiteDot", "difference", &[]),
    ("BlackDot", "ratio", &[]),
    ("X", "xv", &[10]),
    ("V", "xv", &[5]),
    ("GreaterThan", "greater", &[]),
];

/// Types whose arguments are a row or a column, and a clue for either end of it.
const CLUES: [(&str, &str); 4] = [
    ("XSum", "xsum"),
    ("Skyscraper", "skyscraper"),
    ("HiddenSkyscraper", "hidden-skyscraper"),
    ("NumberedRoom", "numbered-room"),
];

pub(super) fn add(draft: &mut Draft, item: &Item<'_>) -> Done {
    let (first, top) = (item.arg(0), draft.top());
    let is_closed =
        item.args.len() > 1 && first.eq_ignore_ascii_case(item.arg(item.args.len() - 1));
    match item.name {
        // The frame, the brackets of a group that must all hold, and a hint for its search.
        "Shape" | "NoBoxes" | "And" | "Container" | "End" | "SearchPriority" => Ok(()),
        "RegionSize" if item.number(first)? == top => Ok(()),
        "" | "Given" => item.args.iter().try_for_each(|arg| {
            let (cell, digits) =
                arg.split_once('_').ok_or_else(|| item.flaw(arg, "a given, such as R1C2_5"))?;
            draft.limit(item.cell(cell)?, &item.numbers(digits)?)
        }),
        "Diagonal" => match first {
            "1" => draft.switch("rising-diagonal"),
            "-1" => draft.switch("falling-diagonal"),
            _ => Err(item.flaw(first, "1 or -1")),
        },
        "Windoku" if draft.shape.box_rows() == 1 => Ok(()),
        "Windoku" => draft.switch("windoku"),
        "GlobalEntropy" if top == 9 => {
            draft.add("group-squares", &[1, 1, 1, 2, 2, 2, 3, 3, 3], &[])
        }
        "GlobalMod" => {
            draft.add("group-squares", &Vec::from_iter((0..top).map(|it| it % 3 + 1)), &[])
        }
        "Cage" => cage(draft, item.number(first)?, &item.cells(1)?),
        "AllDifferent" => draft.area("distinct", &[], &item.cells(0)?),
        "RellikCage" if item.number(first)? > 47 => Err(unsupported("RellikCage above 47")),
        "RellikCage" => draft.add("rellik", &[item.number(first)?], &item.cells(1)?),
        "Sum" => sum(draft, item),
        "EqualSum" => equal_sum(draft, item),
        "Whisper" if first.starts_with(['R', 'r']) => draft.add("whisper", &[5], &item.cells(0)?),
        "Modular" if first == "1" => Ok(()),
        "SumLine" if item.args.contains(&"LOOP") => Err(unsupported("SumLine in a loop")),
        // Ours joins the ends of a loop, and this counts that cell twice.
        "RegionSumLine" if is_closed => Err(unsupported("RegionSumLine in a loop")),
        "PillArrow" => pill_arrow(draft, item),
        "Quad" => {
            let Cell { row, col } = item.cell(first)?;
            let cells = [0, 1, 2, 3].map(|place| Cell::new(row + place / 2, col + place % 2));
            draft.add("quadruple", &item.numbers(&item.args[1..].join("_"))?, &cells)
        }
        "ContainAtLeast" => draft.add("quadruple", &item.numbers(first)?, &item.cells(1)?),
        "ContainExact" => draft.add("exactly", &item.numbers(first)?, &item.cells(1)?),
        "LookAndSay" => draft.look_and_say(first, &item.cells(1)?),
        // Sets of one cell are clones. Larger ones may hold their digits in any order.
        "SameValues" if item.number(first)? + 1 >= item.args.len() as i64 => {
            item.cells(1)?.windows(2).try_for_each(|pair| draft.add("clone", &[], pair))
        }
        "Indexing" => match first {
            "R" => draft.area("row-index", &[], &item.cells(1)?),
            "C" => draft.area("column-index", &[], &item.cells(1)?),
            _ => Err(item.flaw(first, "R or C")),
        },
        "Sandwich" => side_clue(draft, item, "sandwich", item.arg(1), [first, ""]),
        "Lunchbox" => lunchbox(draft, item),
        "LittleKiller" => little_killer(draft, item),
        "Pair" | "Binary" => relation(draft, item, "pair"),
        "PairX" | "BinaryX" => relation(draft, item, "all-pairs"),
        _ => from_tables(draft, item),
    }
}

fn from_tables(draft: &mut Draft, item: &Item<'_>) -> Done {
    if let Some((_, rules)) = SWITCHES.iter().find(|it| it.0 == item.name) {
        rules.iter().try_for_each(|rule| draft.switch(rule))
    } else if let Some(&(_, rule, numbers)) = LISTS.iter().find(|it| it.0 == item.name) {
        let value = (numbers > 0).then(|| item.number(item.arg(0))).transpose()?;
        draft.add(rule, value.as_slice(), &item.cells(numbers)?)
    } else if let Some(&(_, rule, values)) = DOTS.iter().find(|it| it.0 == item.name) {
        dots(draft, item, rule, values)
    } else if let Some(&(_, rule)) = CLUES.iter().find(|it| it.0 == item.name) {
        side_clue(draft, item, rule, item.arg(0), [item.arg(1), item.arg(2)])
    } else {
        Err(unsupported(item.name))
    }
}

fn dots(draft: &mut Draft, item: &Item<'_>, rule: &str, values: &[i64]) -> Done {
    let cells = item.cells(0)?;
    if let Some(&cell) = cells.iter().find(|&&cell| draft.shape.index_of(cell).is_none()) {
        return Err(GridError::Outside(cell).into());
    } else if cells.len() > 4 * draft.shape.cell_count() {
        return Err(RuleError::TooMany.into());
    }
    for (place, &cell) in cells.iter().enumerate() {
        if !cells.iter().any(|&other| are_neighbours(cell, other)) {
            return Err(item.flaw(item.arg(place), "beside another of its cells"));
        }
        for &other in cells[place..].iter().filter(|&&other| are_neighbours(cell, other)) {
            draft.add(rule, values, &[cell, other])?;
        }
    }
    Ok(())
}

/// A total of cells with weights, where a cell may be named again.
fn weighted(draft: &mut Draft, total: i64, parts: impl IntoIterator<Item = (Cell, i64)>) -> Done {
    let (mut cells, mut values) = (Vec::new(), vec![total]);
    for (cell, weight) in parts {
        match cells.iter().position(|&other| other == cell) {
            Some(place) => values[place + 1] += weight,
            None => (_, _) = (cells.push(cell), values.push(weight)),
        }
    }
    match values[1..].iter().all(|&weight| weight == 1) {
        true => draft.add("sum", &[total], &cells),
        false => draft.add("weighted", &values, &cells),
    }
}

/// A cell that is named twice counts twice towards the total.
fn cage(draft: &mut Draft, total: i64, cells: &[Cell]) -> Done {
    if total == 0 || FxHashSet::from_iter(cells).len() == cells.len() {
        return draft.cage(total, cells);
    }
    draft.cage(0, cells)?;
    weighted(draft, total, cells.iter().map(|&cell| (cell, 1)))
}

/// `.Sum~12~cells`, or with weights, `.Sum~12_=_2_-1~cells`.
fn sum(draft: &mut Draft, item: &Item<'_>) -> Done {
    let cells = item.cells(1)?;
    let (total, weights) = match item.arg(0).split_once("_=_") {
        Some((total, weights)) => (total, item.numbers(weights)?),
        None => (item.arg(0), vec![1; cells.len()]),
    };
    if weights.len() != cells.len() {
        return Err(item.flaw(item.arg(0), "a total, and a weight for each cell"));
    }
    weighted(draft, item.number(total)?, cells.into_iter().zip(weights))
}

/// Lists of cells with `-` between them, which all have one total.
fn equal_sum(draft: &mut Draft, item: &Item<'_>) -> Done {
    let list = |args: &[&str]| args.iter().map(|arg| item.cell(arg)).collect::<Result<Vec<_>, _>>();
    let lists = item.args.split(|&arg| arg == "-").map(list).collect::<Result<Vec<_>, _>>()?;
    lists.windows(2).try_for_each(|pair| {
        let signed = |place: usize, sign| pair[place].iter().map(move |&cell| (cell, sign));
        weighted(draft, 0, signed(0, 1).chain(signed(1, -1)))
    })
}

fn pill_arrow(draft: &mut Draft, item: &Item<'_>) -> Done {
    let (length, mut cells) = (item.number(item.arg(0))?, item.cells(1)?);
    let pill = usize::try_from(length).ok().and_then(|length| cells.get_mut(..length));
    let pill = pill.ok_or_else(|| item.flaw(item.arg(0), "the length of its pill"))?;
    pill.sort_unstable();
    // Only the first digit of a pill may be above 9.
    let decimal = Vec::from_iter(1..=draft.top().min(9));
    pill.iter().skip(1).try_for_each(|&cell| draft.limit(cell, &decimal))?;
    draft.add("arrow", &[length], &cells)
}

/// The clues at the near end and the far end of a line such as `R3`. Either may be empty.
fn side_clue(draft: &mut Draft, item: &Item<'_>, rule: &str, line: &str, clues: [&str; 2]) -> Done {
    let (is_row, number) = match *line.as_bytes() {
        [side @ (b'R' | b'r' | b'C' | b'c'), number] => {
            (side.eq_ignore_ascii_case(&b'R'), index(number))
        }
        _ => (false, None),
    };
    let number = number.ok_or_else(|| item.flaw(line, "a row or a column, such as R3"))? as isize;
    if clues == ["", ""] {
        return Err(flaw(format!(".{} has no clue, and may be cut short", item.name)));
    }
    for (clue, end) in
        clues.into_iter().zip([-1, draft.size as isize]).filter(|it| !it.0.is_empty())
    {
        draft.side_clue(
            rule,
            item.number(clue)?,
            if is_row { (number, end) } else { (end, number) },
        )?;
    }
    Ok(())
}

/// A sandwich on any cells. We have it only for a whole row or column.
fn lunchbox(draft: &mut Draft, item: &Item<'_>) -> Done {
    let cells = item.cells(1)?;
    let ends = [cells[0], cells[cells.len() - 1]];
    let is_line = cells.len() == draft.size
        && cells.windows(2).all(|pair| are_neighbours(pair[0], pair[1]))
        && ends[0].row.abs_diff(ends[1].row).max(ends[0].col.abs_diff(ends[1].col)) + 1
            == draft.size;
    match is_line {
        true => draft.add("sandwich", &[item.number(item.arg(0))?], &ends),
        false => Err(unsupported("Lunchbox")),
    }
}

/// The side that its first cell lies on gives its direction.
fn little_killer(draft: &mut Draft, item: &Item<'_>) -> Done {
    let (Cell { row, col }, last) = (item.cell(item.arg(1))?, draft.size - 1);
    let (down, across) = match () {
        _ if col == 0 && row < last => (1, 1),
        _ if row == 0 && col <= last => (1, -1),
        _ if col == last && row < last => (-1, -1),
        _ if row == last && (1..last).contains(&col) => (-1, 1),
        _ => return Err(item.flaw(item.arg(1), "the first cell of a diagonal")),
    };
    let place = (row as isize - down, col as isize - across);
    draft.clue("little-killer", item.number(item.arg(0))?, place, &[(down, across)])
}

/// A table of pairs at six bits to a character, then lists of cells that are parted by names or by nothing.
fn relation(draft: &mut Draft, item: &Item<'_>, rule: &str) -> Done {
    // The older name has the last two characters the other way round.
    let ends = if item.name.starts_with("Binary") { *b"_-" } else { *b"-_" };
    let alphabet = (b'A'..=b'Z').chain(b'a'..=b'z').chain(b'0'..=b'9').chain(ends);
    let sextets = item.arg(0).bytes().map(|byte| alphabet.clone().position(|it| it == byte));
    let sextets = Option::<Vec<_>>::from_iter(sextets);
    let sextets = sextets.ok_or_else(|| item.flaw(item.arg(0), "a table of pairs"))?;
    // It leaves out the zeros at the end.
    let bit = |place: usize| sextets.get(place / 6).map_or(0, |it| (it >> (place % 6) & 1) as i64);
    let table = Vec::from_iter((0..draft.shape.cell_count()).map(bit));
    let args = item.args.get(1..).filter(|args| !args.is_empty());
    let args =
        args.ok_or_else(|| flaw(format!(".{} has no cells, and may be cut short", item.name)))?;
    args.split(|arg| arg.is_empty() || arg.starts_with('_')).try_for_each(|args| {
        let cells = args.iter().map(|arg| item.cell(arg)).collect::<Result<Vec<_>, _>>()?;
        draft.line(rule, &table, &cells)
    })
}
