//! A rule of every kind, on grids of every size.

use ninefold::rules::{Rule, Rules};
use ninefold::{Grid, Shape};

/// One rule of each kind for a grid of this size, in its notation.
pub fn of_size(size: usize) -> Vec<Rule> {
    let symbols = |count, value: &dyn Fn(usize) -> usize| {
        String::from_iter(
            (0..count).map(|place| char::from_digit(value(place) as u32, 36).unwrap()),
        )
    };
    let jigsaw = symbols(size * size, &|cell| 1 + (cell + 1) % (size * size) / size);
    let (table, groups) =
        (symbols(size * size, &|it| usize::from(it % 5 > 0)), symbols(size, &|it| 1 + it % 2));
    let (pair, line, square) = ("r1c1-r1c2", "r1c2-r2c3-r3c3", "r2c2-r2c3-r3c2-r3c3");
    let (row, column) = (format!("r2c{size}-r2c1"), format!("r1c3-r{size}c3"));
    let notation = |name| match name {
        "killer" | "sum" | "rellik" | "sum-line" => format!("=7:{line}"),
        "weighted" => format!("=5_2_-1_1:{line}"),
        "jigsaw" => format!("={jigsaw}"),
        "whisper" => format!("=2:{line}"),
        "difference" | "ratio" | "greater" => format!(":{pair}"),
        "xv" => format!("=5:{pair}"),
        "pair" | "all-pairs" => format!("={table}:{line}"),
        "group-line" => format!("={groups}:{line}"),
        "group-squares" => format!("={groups}"),
        "digits" => format!("=12:{pair}"),
        "quadruple" | "exactly" => format!("=122:{square}"),
        "clone" => ":r1c1-r1c2-r3c2-r3c3".to_owned(),
        "little-killer" => "=5:r2c1-r1c2".to_owned(),
        "sandwich" => format!("=0:{row}"),
        "xsum" => format!("=3:{row}"),
        "skyscraper" | "hidden-skyscraper" | "numbered-room" => format!("=2:{column}"),
        _ if Rule::new(name, [], []).is_ok() => String::new(),
        _ => format!(":{line}"),
    };
    Rule::names().map(|name| format!("{name}{}", notation(name)).parse().unwrap()).collect()
}

/// Each of those by itself, but for the few that need boxes where there are none.
pub fn each(shape: Shape) -> Vec<Rules> {
    let rules = of_size(shape.size()).into_iter().filter_map(|rule| {
        let needs_boxes = shape.box_rows() == 1 && matches!(rule.name(), "windoku" | "box-index");
        (!needs_boxes).then(|| Rules::new(shape, [rule]).unwrap())
    });
    rules.collect()
}

pub fn shapes() -> impl Iterator<Item = Shape> {
    let unusual = [Shape::new(3, 2).unwrap(), Shape::new(2, 6).unwrap()];
    (3..=16).map(|size| Shape::of_variant(size).unwrap()).chain(unusual)
}

/// A few givens, among them the largest digit, that no row or column repeats.
pub fn givens(shape: Shape) -> Grid {
    let size = shape.size();
    let value = |index: usize| {
        if index.is_multiple_of(7) { size - (index / size + index) % size } else { 0 }
    };
    Grid::from_values(shape, &Vec::from_iter((0..size * size).map(|it| value(it) as u8))).unwrap()
}
