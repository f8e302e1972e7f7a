//! SudokuMaker's JSON. Its constraints have numbers for their types, and for their places.

use serde_json::Value;

use super::draft::{Done, Draft, Step, unsupported};
use super::excerpt;
use super::node::Node;
use crate::grid::{Cell, Puzzle};
use crate::text::ReadError;

pub(super) fn read(puzzle: &Value) -> Result<Puzzle, ReadError> {
    let root = Node::root("SudokuMaker puzzle", puzzle);
    let mut constraints = Vec::new();
    for it in root.get("constraints").objects()? {
        if !it.get("disabled").is_on()? && !it.get("solverIgnored").is_on()? {
            constraints.push((it.get("type").number()?, it));
        }
    }
    let mut draft = frame(root, &constraints)?;
    constraints.iter().try_for_each(|&(kind, it)| constraint(&mut draft, kind, it))?;
    unexempt(&mut draft, &constraints)?;
    // Even the boxes are a constraint.
    draft.regions.get_or_insert(vec![None; draft.size * draft.size]);
    draft.prose = root.get("comment").text().to_owned();
    draft.finish()
}

/// The grid with its givens, if it is a Sudoku's.
fn frame(root: Node<'_>, constraints: &[(i64, Node<'_>)]) -> Result<Draft, ReadError> {
    let cells = root.get("cells").items()?;
    let side = |key| [key, "size"].map(|key| root.get(key)).into_iter().find(|it| !it.is_void());
    let width = side("width").map_or(Ok(cells.len().isqrt()), Node::index)?;
    let height = side("height").map_or(Ok(cells.len().div_ceil(width.max(1))), Node::index)?;
    if width.checked_mul(height) != Some(cells.len()) || cells.is_empty() {
        return Err(root.get("cells").flaw("the cells of a whole grid"));
    }
    let mut draft = Draft::new(height, width)?;
    let (most, is_sudoku) =
        (root.get("maxDigit").optional()?, matches!(root.get("type").text(), "" | "sudoku"));
    draft.require_digits(
        root.get("minDigit").optional()?.unwrap_or(1),
        most.unwrap_or(draft.top()),
    )?;
    let covers = |area: &Node<'_>| {
        let sides = ["x", "y", "width", "height"].map(|key| area.get(key).as_number());
        sides == [0, 0, draft.top(), draft.top()].map(Some)
    };
    let is_latin = |(kind, it): &(i64, Node<'_>)| {
        let areas = it.get("areas").items();
        *kind == 2003 && areas.is_ok_and(|areas| areas.iter().all(covers))
    };
    let has_parts = constraints.iter().any(|it| it.0 == 2003 && !is_latin(it));
    if has_parts || !is_sudoku && !constraints.iter().any(is_latin) {
        return Err(ReadError::Unsupported(
            "a grid whose rows and columns may repeat a digit".into(),
        ));
    } else if !is_sudoku && most.is_none() && draft.size != 9 {
        return Err(ReadError::Unsupported("a custom grid that does not state its digits".into()));
    }
    for (cell, it) in draft.shape.cells().zip(cells) {
        if it.get("given").is_on()? && !it.get("value").is_void() {
            draft.limit(cell, &[it.get("value").number()?])?;
        }
    }
    Ok(draft)
}

fn constraint(draft: &mut Draft, kind: i64, it: Node<'_>) -> Done {
    let size = draft.size;
    let cells = |list: Node<'_>| list.each(|id| Ok(cell(id.index()?, size)));
    let area = |draft: &mut Draft, name| draft.area(name, &[], &cells(it.get("cells"))?);
    let lines = |draft: &mut Draft, key, name, values: &[i64]| {
        it.get(key).each(cells)?.iter().try_for_each(|line| draft.line(name, values, line))
    };
    let plain = |draft: &mut Draft, name| lines(draft, "lines", name, &[]);
    match kind {
        // The marker for the givens, the rows and columns, and fog.
        0 | 2003 | 4000 | 4001 => Ok(()),
        1 => regions(draft, it.get("regions")),
        10 => draft.switch("falling-diagonal"),
        11 => draft.switch("rising-diagonal"),
        12 => draft.switch("antiking"),
        13 => draft.switch("antiknight"),
        14 => draft.switch("disjoint"),
        15 => draft.switch("nonconsecutive"),
        16 => draft.add("group-squares", &groups(it, size)?, &[]),
        100 => area(draft, "even"),
        101 => area(draft, "odd"),
        102 => area(draft, "maximum"),
        103 => area(draft, "minimum"),
        200 => dots(draft, it, "difference", Some(1)),
        201 => dots(draft, it, "ratio", Some(2)),
        202 => dots(draft, it, "xv", None),
        300 if it.get("slow").is_on()? => lines(draft, "thermometers", "slow-thermo", &[]),
        300 => lines(draft, "thermometers", "thermo", &[]),
        301 => it.get("cages").objects()?.into_iter().try_for_each(|cage| {
            draft.cage(cage.get("value").optional()?.unwrap_or(0), &cells(cage.get("cells"))?)
        }),
        // Each group holds one digit.
        302 => {
            let groups = it.get("groups").each(cells)?;
            let pairs = groups.iter().flat_map(|group| group.windows(2));
            let (ones, others): (Vec<_>, Vec<_>) = pairs.map(|pair| (pair[0], pair[1])).unzip();
            draft.line("clone", &[], &[ones, others].concat())
        }
        303 => it.get("clues").objects()?.into_iter().try_for_each(|clue| quadruple(draft, clue)),
        304 => it.get("cages").objects()?.into_iter().try_for_each(|cage| {
            let clue = cage.get("value");
            let text = clue.value.as_i64().map_or(clue.text().to_owned(), |it| it.to_string());
            draft.look_and_say(&text, &cells(cage.get("cells"))?)
        }),
        305 => area(draft, "distinct"),
        400 => plain(draft, "renban"),
        401 => lines(draft, "lines", "whisper", it.get("minDifference").optional()?.as_slice()),
        402 => plain(draft, "palindrome"),
        403 => plain(draft, "between"),
        404 if it.get("singleRegionTotals").is_on()? => plain(draft, "region-total"),
        404 => plain(draft, "region-sum"),
        405 => plain(draft, "sequence"),
        406 => match &groups(it, size)?[..] {
            [1, 1, 1, 2, 2, 2, 3, 3, 3] | [1, 1, 2, 2, 3, 3] => plain(draft, "entropic"),
            [1, 2, 3, 1, 2, 3, 1, 2, 3] | [1, 2, 3, 1, 2, 3] => plain(draft, "modular"),
            groups => lines(draft, "lines", "group-line", groups),
        },
        407 => lines(draft, "lines", "lockout", &[4]),
        408 => it.get("bulbsWithArrows").objects()?.into_iter().try_for_each(|arrow| {
            let bulb = cells(arrow.get("bulbCells"))?;
            arrow.get("arrows").each(cells)?.iter().try_for_each(|line| draft.arrow(&bulb, line))
        }),
        409 => plain(draft, "double-arrow"),
        500 => clues(draft, it, "little-killer"),
        501 => clues(draft, it, "sandwich"),
        502 => clues(draft, it, "xsum"),
        503 => clues(draft, it, "skyscraper"),
        504 => clues(draft, it, "numbered-room"),
        600 => area(draft, "row-index"),
        601 => area(draft, "column-index"),
        1000 => {
            let names = [it.get("definition").get("name").text(), it.get("name").text()];
            let name = excerpt(names.into_iter().find(|it| !it.is_empty()).unwrap_or("custom"));
            Err(ReadError::Unsupported(format!("the rule {name:?}, which is custom code,")))
        }
        2000..=2002 => {
            draft.has_unread |=
                ["lines", "cages", "symbols"].iter().any(|key| !it.get(key).is_void());
            Ok(())
        }
        _ => Err(unsupported(format!("type {kind} {}", it.get("name").text()).trim_end())),
    }
}

/// The cell with this number, in rows of this width.
fn cell(id: usize, width: usize) -> Cell {
    Cell::new(id / width, id % width)
}

/// The same for a place whose numbers start one row above the grid, and one column to its left.
fn place(id: Node<'_>, width: usize) -> Result<Step, ReadError> {
    let Cell { row, col } = cell(id.index()?, width);
    Ok((row as isize - 1, col as isize - 1))
}

/// The first set of regions replaces the boxes. Any other is more areas with no repeats.
fn regions(draft: &mut Draft, list: Node<'_>) -> Done {
    let labels = list.each(|label| Ok(label.optional()?.filter(|&label| label >= 0)))?;
    if labels.len() != draft.shape.cell_count() {
        return Err(list.flaw("a region for each cell"));
    } else if draft.regions.is_none() {
        draft.regions = Some(labels);
        return Ok(());
    }
    for (first, label) in labels.iter().enumerate() {
        if label.is_some() && !labels[..first].contains(label) {
            let own = draft.shape.cells().zip(&labels).filter(|it| it.1 == label);
            draft.add("distinct", &[], &Vec::from_iter(own.map(|it| it.0)))?;
        }
    }
    Ok(())
}

/// The group of each digit, from sets in which bit `d` stands for the digit `d`.
fn groups(it: Node<'_>, size: usize) -> Result<Vec<i64>, ReadError> {
    let sets = it.get("groups").each(Node::index)?;
    let group = |digit: usize| {
        let mut own = (1..).zip(&sets).filter(|(_, set)| *set >> digit & 1 == 1);
        own.next().filter(|_| own.next().is_none()).map(|(group, _)| group)
    };
    let groups = Option::<Vec<i64>>::from_iter((1..=size).map(group));
    let groups = groups.filter(|groups| (1..=sets.len() as i64).all(|it| groups.contains(&it)));
    let groups = groups.ok_or_else(|| {
        ReadError::Unsupported("a rule with groups that do not hold each digit once".into())
    })?;
    Ok(super::draft::numbered(groups.into_iter().map(Some)))
}

/// The two cells of each clue. Each row has the left sides of its cells, and then their bottoms.
fn edges(it: Node<'_>, size: usize) -> Result<Vec<[Cell; 2]>, ReadError> {
    it.get("clues").each(|clue| {
        let Cell { row: side, col } = cell(clue.get("edge").index()?, size);
        match (side / 2, side % 2) {
            (row, 1) => Ok([Cell::new(row, col), Cell::new(row + 1, col)]),
            (row, _) if col > 0 => Ok([Cell::new(row, col - 1), Cell::new(row, col)]),
            _ => Err(clue.get("edge").flaw("between two cells")),
        }
    })
}

fn dots(draft: &mut Draft, it: Node<'_>, name: &str, usual: Option<i64>) -> Done {
    for (clue, cells) in it.get("clues").objects()?.into_iter().zip(edges(it, draft.size)?) {
        let value = clue.get("value");
        draft.add(
            name,
            &[value.optional()?.or(usual).map_or_else(|| value.number(), Ok)?],
            &cells,
        )?;
    }
    match &it.get("negative").each(Node::number)?[..] {
        [] => Ok(()),
        barred => draft.add(&format!("negative-{name}"), barred, &[]),
    }
}

/// Our negative rules spare a dot of either colour. Where a dot is not to override the other colour's,
/// that rule is stated again for its two cells.
fn unexempt(draft: &mut Draft, constraints: &[(i64, Node<'_>)]) -> Done {
    type Meets = fn(i64, i64, i64) -> bool;
    let colours: [(i64, i64, &str, Meets); 2] = [
        (200, 201, "overrideNegativeRatios", |a, b, by| a.max(b) == by.saturating_mul(a.min(b))),
        (201, 200, "overrideNegativeDifferences", |a, b, by| (a - b).abs() == by),
    ];
    let of_type = |kind| constraints.iter().filter(move |it| it.0 == kind).map(|it| it.1);
    for (own, other, key, meets) in colours {
        let (mut barred, mut spared) = (Vec::new(), Vec::new());
        for it in of_type(other) {
            barred.extend(it.get("negative").each(Node::number)?);
            spared.extend(edges(it, draft.size)?);
        }
        if barred.is_empty() {
            continue;
        }
        let digits = || 1..=draft.top();
        let allows = |a, b| i64::from(!barred.iter().any(|&by| meets(a, b, by)));
        let table = Vec::from_iter(digits().flat_map(|a| digits().map(move |b| allows(a, b))));
        for it in of_type(own).filter(|it| it.get(key).value == false) {
            for cells in edges(it, draft.size)?.iter().filter(|cells| !spared.contains(cells)) {
                draft.add("pair", &table, cells)?;
            }
        }
    }
    Ok(())
}

fn quadruple(draft: &mut Draft, clue: Node<'_>) -> Done {
    let (row, col) = place(clue.get("corner"), draft.size + 1)?;
    let around = [(row, col), (row, col + 1), (row + 1, col), (row + 1, col + 1)];
    let cells = Vec::from_iter(around.into_iter().filter_map(|place| draft.cell_at(place)));
    match &clue.get("digits").each(Node::number)?[..] {
        _ if cells.is_empty() => Err(clue.get("corner").flaw("a corner of the grid")),
        [] => Ok(()),
        digits => draft.add("quadruple", digits, &cells),
    }
}

fn clues(draft: &mut Draft, it: Node<'_>, name: &str) -> Done {
    for clue in it.get("clues").objects()? {
        let Some(value) = clue.get("value").optional()? else { continue };
        let place = place(clue.get("outerCell"), draft.size + 2)?;
        match (name, clue.get("diagonal").as_number()) {
            ("little-killer", Some(1)) => draft.clue(name, value, place, &[(-1, 1), (1, -1)])?,
            ("little-killer", Some(-1)) => draft.clue(name, value, place, &[(1, 1), (-1, -1)])?,
            ("little-killer", _) => return Err(clue.get("diagonal").flaw("1 or -1")),
            _ => draft.side_clue(name, value, place)?,
        }
    }
    Ok(())
}
