//! Our own line, grid, CSV and JSON, and the link that we write.

use std::fs;
use std::path::Path;

use ninefold::ask::{self, Answers, Context, Convert, Format, Report};
use ninefold::rules::{Rule, Rules};
use ninefold::text::{Reader, Record, Symbols, link};
use ninefold::{AsPuzzle, Candidates, Cell, Digit, DigitSet, Grid, Puzzle, Shape};
use serde_json::json;

use crate::common::PROPER;
use crate::*;

fn written(puzzles: &[Puzzle], symbols: Symbols, format: Format) -> String {
    let records = puzzles.iter().map(|it| Record::new(Ok((it.clone(), symbols)))).collect();
    let question = Convert::default();
    let mut out = question.header(format).into_bytes();
    for reply in Answers::new(&question, &Context::default(), records).replies() {
        reply.write(&mut out, format);
        out.extend(question.is_spaced(format).then_some(b'\n'));
    }
    String::from_utf8(out).unwrap()
}

fn marks(shape: Shape) -> Candidates {
    let mut marks = Candidates::from(&samples::givens(shape));
    let digits: DigitSet = [1, 3].into_iter().filter_map(Digit::new).collect();
    marks.set(Cell::new(0, 1), digits).unwrap();
    marks
}

#[test]
fn every_kind_and_size_reads_back_from_every_format() {
    for shape in samples::shapes() {
        let (givens, empty, each) =
            (samples::givens(shape), Grid::empty(shape), samples::each(shape));
        let all = Rules::new(shape, each.iter().flat_map(|it| it.list().to_vec())).unwrap();
        let mut puzzles = Vec::from_iter(each.iter().map(|rules| rules.on(&givens).unwrap()));
        puzzles
            .extend([all.on(&empty), all.on(&givens), all.on(&marks(shape))].map(Result::unwrap));
        puzzles.push(PROPER.parse().unwrap());
        for format in [Format::Line, Format::Grid, Format::Csv, Format::Json] {
            let text = written(&puzzles, Symbols::Standard, format);
            let expected = Vec::from_iter(puzzles.iter().map(Puzzle::to_string));
            for text in [text.replace("\n\n", "\n"), text] {
                let lines = lines(&text);
                assert_eq!(lines.len(), expected.len(), "{shape} {format:?}");
                lines.iter().zip(&expected).for_each(|(it, own)| assert_eq!(it, own, "{format:?}"));
            }
        }
    }
}

#[test]
fn hexadecimal_symbols_are_kept() {
    let line = format!("0F{}~diagonal", ".".repeat(254));
    let record = Reader::new(line.as_bytes()).next().unwrap().unwrap();
    let puzzles = [record.puzzle.unwrap()];
    assert_eq!(written(&puzzles, record.symbols, Format::Line).trim_end(), line);
    for format in [Format::Grid, Format::Csv, Format::Json] {
        let text = written(&puzzles, record.symbols, format);
        assert_eq!(text.parse::<Puzzle>().unwrap(), puzzles[0]);
    }
}

#[test]
fn a_link_has_the_same_solutions_or_names_the_rule_that_it_lacks() {
    let lacked = "sum weighted rellik sequence pair all-pairs region-total sum-line group-line \
        group-squares exactly counting hidden-skyscraper numbered-room antitaxicab";
    let reworded = ["windoku", "greater", "distinct", "digits", "negative-difference", "jigsaw"];
    for shape in samples::shapes() {
        for rules in samples::each(shape) {
            let (puzzle, name) = (rules.on(&Grid::empty(shape)).unwrap(), rules.list()[0].name());
            let back = match link(&puzzle) {
                Ok(link) => link.parse::<Puzzle>().unwrap(),
                Err(error) => {
                    assert!(lacked.split(' ').any(|it| it == name), "{error}");
                    assert!(error.to_string().contains(name));
                    continue;
                }
            };
            if shape.size() <= 4 {
                let all = |puzzle| {
                    let mut all =
                        Vec::from_iter(ninefold::solutions(puzzle).map(|it| format!("{it:?}")));
                    all.sort();
                    all
                };
                assert_eq!(all(&back), all(&puzzle), "{puzzle}");
            } else if !reworded.contains(&name)
                && name != "noboxes"
                && Shape::of_size(shape.size()) == Ok(shape)
            {
                assert_eq!(back, puzzle);
            }
        }
    }
}

#[test]
fn a_link_holds_a_plain_puzzle_of_any_shape() {
    for shape in crate::common::all_shapes() {
        for puzzle in [Puzzle::Clues(samples::givens(shape)), Puzzle::Candidates(marks(shape))] {
            assert_eq!(link(&puzzle).unwrap().parse::<Puzzle>().unwrap(), puzzle);
        }
    }
    let record = Record::new(ninefold::text::parse(PROPER.as_bytes(), None));
    let reply =
        ask::by_name("link", "{}", ask::One(&Context::default(), &record)).unwrap().unwrap();
    assert_eq!(reply, json!({ "link": link(&record.puzzle.unwrap()).unwrap() }).to_string());
}

#[test]
fn a_link_refuses_rules_whose_meaning_it_would_change() {
    for rules in [
        "nonconsecutive~ratio:r1c1-r1c2",
        "negative-ratio~ratio=3:r1c1-r1c2",
        "negative-xv=5",
        "negative-xv~xv=4:r1c1-r1c2",
        "minimum:r1c1~minimum:r1c2",
        "difference:r1c1-r3c3",
        "arrow=2:r1c2-r1c1-r2c1",
        "modular=2:r1c1-r1c2",
        "killer=0:r1c1",
    ] {
        assert!(link(&format!("{BLANK_4}~{rules}").parse::<Puzzle>().unwrap()).is_err(), "{rules}");
    }
}

#[test]
fn a_line_stands_anywhere() {
    let line = format!("{PROPER}~diagonal~killer=15:r1c3-r1c4~weighted=3_2_-1:r2c2-r2c3");
    assert_stands_anywhere(&line, &line);
    assert_stands_anywhere(&format!("https://example.org/~me/?p={line}&x=1"), &line);
    assert_stands_anywhere(".........~noboxes", ".........~noboxes");
    assert_eq!(lines(&line.replace('~', " ~")), [line.as_str()]);
    assert_eq!(
        lines(&format!("{PROPER} ~x\n{PROPER} ~5 min")),
        [format!("{PROPER}~diagonal"), PROPER.into()]
    );
    let pair = [format!("{BLANK_4}~diagonal"), format!("1{}~antiking", &BLANK_4[1..])];
    assert_eq!(lines(&pair.join(" ")), pair);
}

#[test]
fn a_flaw_in_a_line_is_named() {
    for (rules, verdict, cause) in [
        ("flatmates", "unsupported", "flatmates"),
        ("killer=3:r1c1-r5c1", "unreadable", "r5c1, which lies outside"),
        ("killer=3:r1c1-r1", "unreadable", "not a cell"),
        ("killer=3:r1c1,r1c2", "unreadable", "not a cell"),
        ("killer", "unreadable", "needs cells"),
        ("diagonal~", "unreadable", "no name"),
    ] {
        assert_refused(&format!("{BLANK_4}~{rules}"), verdict, cause);
    }
    assert_refused(&format!("{}~diagonal", &PROPER[1..]), "unreadable", "80 cells");
    assert_refused(&format!("{}~diagonal", ".".repeat(625)), "unsupported", "25×25");
    assert_refused("~diagonal\n~antiking", "unreadable", "follow no grid");
    let error = format!("{PROPER}~diagonal").parse::<Grid>().unwrap_err();
    assert!(error.to_string().contains("has rules"));
}

#[test]
fn json_has_each_rule_as_an_object() {
    let line = format!("{BLANK_4}~diagonal~killer=3:r1c1-r1c2~digits=12:r2c1~negative-xv=5");
    let cell = |row, col| json!({ "row": row, "col": col });
    let objects = json!([
        { "rule": "diagonal" },
        { "rule": "killer", "value": 3, "cells": [cell(0, 0), cell(0, 1)] },
        { "rule": "digits", "value": "12", "cells": [cell(1, 0)] },
        { "rule": "negative-xv", "value": [5] },
    ]);
    let puzzle: Puzzle = line.parse().unwrap();
    let reply = written(std::slice::from_ref(&puzzle), Symbols::Standard, Format::Json);
    assert_eq!(
        reply.parse::<serde_json::Value>().unwrap(),
        json!({ "puzzle": line, "rules": objects })
    );
    assert_eq!(json!(Record::new(Ok((puzzle.clone(), Symbols::Standard))))["rules"], objects);
    let list: Vec<Rule> = serde_json::from_value(objects).unwrap();
    assert_eq!(list, puzzle.as_puzzle().rules().unwrap().list());
}

#[test]
fn rules_may_stand_beside_a_bare_grid() {
    let expected = "diagonal~killer=3:r1c1-r1c2";
    let killer =
        json!({ "rule": "killer", "value": 3, "cells": ["r1c1", { "row": 0.0, "col": "1" }] });
    for text in [
        json!({ "puzzle": BLANK_4, "rules": ["diagonal", killer] }).to_string(),
        format!("{:#}", json!({ "grid": vec![[0; 7]; 7], "rules": ["diagonal", killer] })),
        json!({ "puzzle": ".".repeat(25), "rules": "diagonal, killer=3:r1c1-r1c2" }).to_string(),
        json!({ "game": { "grid": BLANK_4, "rules": ["diagonal", killer] }, "type": "Killer" })
            .to_string(),
        json!({ "puzzle": format!("{BLANK_4}~{expected}"), "rules": [killer, "x"] }).to_string(),
        format!(
            "{{'puzzle': '{BLANK_4}', 'rules': ['diagonal', {{'rule': 'killer', 'value': 3, 'cells': ['r1c1', 'r1c2']}}]}}"
        ),
        format!("puzzle,rules\n{PROPER},~{expected}"),
        format!("Rules;Puzzle\ndiagonal,killer=3:r1c1-r1c2;{}", ".".repeat(49)),
    ] {
        assert_eq!(rules(&text).trim_end_matches("~noboxes"), expected, "{text}");
    }
    for plain in [json!([]), json!("classic"), json!(["rows", "columns"]), json!("Fill the grid.")]
    {
        assert_eq!(lines(&json!({ "puzzle": PROPER, "rules": plain }).to_string()), [PROPER]);
    }
    for (rules, verdict, cause) in [
        (json!(["antiking"]), "unreadable", "disagree"),
        (json!(["diagonal", "antiking"]), "unreadable", "antiking"),
        (json!(["diagonal", "flatmates"]), "unsupported", "flatmates"),
        (json!("killer"), "unsupported", "killer"),
        (json!([{ "type": "cage" }]), "unsupported", "rules"),
        (json!([{ "rule": "killer", "sum": 3, "cells": ["r1c1"] }]), "unreadable", "sum"),
    ] {
        let text = json!({ "puzzle": format!("{BLANK_4}~diagonal"), "rules": rules });
        assert_refused(&text.to_string(), verdict, cause);
    }
    let spilt = lines(&format!("puzzle,rules\n{PROPER},\n{PROPER},diagonal,antiking"));
    assert!(spilt[0] == PROPER && spilt[1].contains("3 fields"), "{spilt:?}");
}

/// These were written by the first version that had variants, and never change.
#[test]
fn stored_files_of_version_2_open_whole() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/stored-2");
    let expected = fs::read_to_string(folder.join("puzzles.line")).unwrap();
    for name in [
        "puzzles.line",
        "puzzles.grid",
        "puzzles.csv",
        "puzzles.json",
        "checked.csv",
        "checked.json",
    ] {
        let records = Reader::new(fs::File::open(folder.join(name)).unwrap()).map(Result::unwrap);
        let line = |it: Record| written(&[it.puzzle.unwrap()], it.symbols, Format::Line);
        assert_eq!(String::from_iter(records.map(line)), expected, "{name}");
    }
}

#[test]
fn a_rule_that_has_come_loose_is_still_read() {
    let (grid, thermo) = (".".repeat(81), "thermo:r1c1-r1c2-r1c3");
    let whole = format!("{grid}~diagonal~{thermo}");
    for gap in [",", ", ", ";", " ", " ~ ", " ~"] {
        for text in
            [format!("{grid}~diagonal{gap}{thermo}"), format!("{grid}~{thermo}{gap}diagonal")]
        {
            assert_eq!(lines(&format!("{text}\n").repeat(40)).len(), 40);
            assert_eq!(lines(&format!("{text}\n").repeat(40))[39].len(), whole.len(), "{text}");
        }
        assert_eq!(rules(&format!("{grid}{gap}{thermo}")), thermo, "{gap}");
    }
    for gap in [" - ", " -"] {
        assert_eq!(rules(&format!("{grid}~thermo:r1c1-r1c2{gap}r1c3")), thermo);
    }
    assert_eq!(lines(&format!("{}~diagonal\n{thermo}\n", ".........\n".repeat(9))), [whole]);
    assert!(rules(".Thermo~R1C1~R1C2. AntiKnight").contains("antiknight"));
    assert!(rules(".Thermo~R1C1~R1C2\nCage~7~R2C1~R2C2\n").contains("killer=7"));
    for killer in [super::one_line::sumocue(), super::one_line::pointers()] {
        assert!(rules(&format!("{killer} ~antiking")).ends_with("antiking"));
    }
    for text in [format!("{grid} antiknight"), format!("{grid}  antiknight  # a remark")] {
        assert_eq!(lines(&format!("{text}\n").repeat(3)), vec![format!("{grid}~antiknight"); 3]);
    }
    // Titles and remarks are no rules.
    for note in ["Diagonal", "diagonal symmetry", "# diagonal", "killer"] {
        assert_eq!(lines(&format!("{grid} {note}\n")), [grid.as_str()], "{note}");
    }
    assert_eq!(rules(&format!("{grid}~diagonal Windoku # {thermo}")), "diagonal");
}
