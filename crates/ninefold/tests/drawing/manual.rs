//! The page of rules. `NINEFOLD_REDRAW=1 cargo test --test drawing` rewrites its pictures.

use std::path::Path;
use std::{env, fs};

use ninefold::Grid;
use ninefold::print::Entry;
use ninefold::rules::Rule;
use ninefold::trace::{Strategy, trace};

use super::{empty, rules};

const PAGE: &str = include_str!("../manual/rules.md");

fn between<'a>(text: &'a str, start: &str, end: &str) -> &'a str {
    text.split_once(start).unwrap().1.split_once(end).unwrap().0
}

/// The picture for a row of the page. Its digits come from plain backtracking, which is repeatable.
fn picture(row: &str) -> String {
    let size = between(row, "alt=\"", "×").parse().unwrap();
    let rules = rules(size, &between(row, "> | ", "<br>").replace('`', ""));
    let mut search = trace(&empty(&rules), Strategy::FewestCandidates);
    search.by_ref().for_each(drop);
    assert!(rules.admit(search.grid()), "{row}");
    let (rule, mut grid) = (&rules.list()[0], Grid::empty(rules.shape()));
    for cell in rules.shape().cells() {
        let is_shown = match (rule.name(), rule.cells()) {
            ("windoku", _) => (1..4).contains(&cell.row) && (1..4).contains(&cell.col),
            ("minimum" | "maximum" | "column-index" | "row-index" | "box-index", _) | (_, []) => {
                true
            }
            ("little-killer", [first, _]) => cell.row + first.col == cell.col + first.row,
            (_, [first, last]) if last.col == first.col + size - 1 => cell.row == first.row,
            _ => rules.list().iter().any(|rule| rule.cells().contains(&cell)),
        };
        grid.set(cell, search.grid().get(cell).filter(|_| is_shown)).unwrap();
    }
    Entry::unsolved(&rules.on(&grid).unwrap()).thumbnail()
}

#[test]
fn the_pictures_are_current() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/manual");
    let rows = Vec::from_iter(PAGE.lines().filter(|line| line.starts_with("| <img")));
    for row in &rows {
        let (path, picture) = (folder.join(between(row, "src=\"", "\"")), picture(row));
        if env::var_os("NINEFOLD_REDRAW").is_some() {
            fs::write(&path, &picture).unwrap();
        }
        let is_current = fs::read_to_string(&path).is_ok_and(|stored| stored == picture);
        assert!(is_current, "{path:?} is out of date: set NINEFOLD_REDRAW=1 to rewrite it");
    }
    assert_eq!(fs::read_dir(folder.join("rules")).unwrap().count(), rows.len());
}

#[test]
fn every_rule_is_on_the_page() {
    assert!(PAGE.contains("`unread`"));
    for name in Rule::names().filter(|&name| name != "unread") {
        let row = PAGE.lines().find(|line| line.contains(&format!("\"rules/{name}.svg\"")));
        let row = row.unwrap_or_else(|| panic!("{name} has no row"));
        let notation = between(row, "`", "`");
        assert_eq!(notation.parse::<Rule>().unwrap().name(), name);
        for alias in row.split("Also ").skip(1).flat_map(|it| it.split('`').skip(1).step_by(2)) {
            assert_eq!(notation.replacen(name, alias, 1).parse::<Rule>().unwrap().name(), name);
        }
    }
}
