//! The strings of the Interactive Sudoku Solver.

use crate::common::PROPER;
use crate::*;

fn givens(line: &str) -> String {
    let given =
        |(index, digit): (usize, char)| format!("~R{}C{}_{digit}", index / 9 + 1, index % 9 + 1);
    format!(".{}", String::from_iter(line.char_indices().filter(|it| it.1 != '.').map(given)))
}

#[test]
fn each_type_has_its_rule() {
    for (items, expected) in [
        (".Diagonal~1.AntiConsecutive.AntiTaxicab", "rising-diagonal~nonconsecutive~antitaxicab"),
        (".StrictKropki.StrictXV", "negative-difference~negative-ratio~negative-xv"),
        (".GlobalMod", "group-squares=1231"),
        (".NoBoxes.Jigsaw~aaabcabbccdbcddd", "jigsaw=1112312233423444"),
        (".Jigsaw~aaaxxaxxxxxxxxxx", "distinct:r1c1-r1c2-r1c3-r2c2"),
        (".~R1C1_1_3~R1C2_2_3.AntiKing", "antiking~odd:r1c1~digits=23:r1c2"),
        (".~R1C1_1~R1C1_2.AntiKing", "antiking~odd:r1c1~even:r1c1"),
        (".Cage~0~r1c1~r2c3.RellikCage~5~R1C1~R1C2", "killer:r1c1-r2c3~rellik=5:r1c1-r1c2"),
        (".Sum~5~R1C1~R2C3.Sum~1_=_2_-1~R1C1~R1C2", "sum=5:r1c1-r2c3~weighted=1_2_-1:r1c1-r1c2"),
        (".Cage~5~R1C1~R1C2~R1C2", "killer:r1c1-r1c2~weighted=5_1_2:r1c1-r1c2"),
        (".EqualSum~R1C1~-~R1C2~R1C3", "weighted=0_1_-1_-1:r1c1-r1c2-r1c3"),
        (".Whisper~R1C1~R1C2.SumLine~5~R1C1~R1C2", "whisper=5:r1c1-r1c2~sum-line=5:r1c1-r1c2"),
        (".PillArrow~2~R1C2~R1C1~R2C1", "arrow=2:r1c1-r1c2-r2c1"),
        (".GreaterThan~R1C2~R1C1~R2C2", "greater:r1c2-r1c1~greater:r1c2-r2c2"),
        (".And.V~R1C1~R2C1.End.", "xv=5:r1c1-r2c1"),
        (".Quad~R2C2~1~4", "quadruple=14:r2c2-r2c3-r3c2-r3c3"),
        (".ContainExact~1_1~R1C1~R2C3", "exactly=11:r1c1-r2c3"),
        (".SameValues~2~R1C1~R2C3", "clone:r1c1-r2c3"),
        (".Indexing~C~R1C1.CountingCircles~R1C1", "column-index:r1c1~counting:r1c1"),
        (".Sandwich~0~C2.XSum~R3~~7", "sandwich=0:r1c2-r4c2~xsum=7:r3c4-r3c1"),
        (".HiddenSkyscraper~C1~2~3", "hidden-skyscraper=2:r1c1-r4c1~hidden-skyscraper=3:r4c1-r1c1"),
        (
            ".LittleKiller~5~R1C4.LittleKiller~5~R4C3",
            "little-killer=5:r1c4-r4c1~little-killer=5:r4c3-r3c4",
        ),
        (
            ".Pair~OD~_a%20(b)~R1C1~R1C2~~R2C1~R2C2",
            "pair=0111001100000000:r1c1-r1c2~pair=0111001100000000:r2c1-r2c2",
        ),
        (".PairX~OD~~R1C1~R1C2", "all-pairs=0111001100000000:r1c1-r1c2"),
    ] {
        assert_eq!(rules(&format!(".Shape~4x4{items}")), expected);
    }
    assert_eq!(rules(".Shape~16x16.Thermo~RgCa~R1C1"), "thermo:r16c10-r1c1");
    assert_eq!(rules("..Shape~4x4..AntiKing"), "antiking");
    assert_eq!(rules(".Shape~7x7"), "noboxes");
    assert_eq!(lines(&givens(PROPER)), [PROPER]);
}

#[test]
fn a_string_stands_anywhere() {
    let (string, line) = (".Shape~4x4.Thermo~R1C1~R1C2", format!("{BLANK_4}~thermo:r1c1-r1c2"));
    assert_stands_anywhere(string, &line);
    assert_stands_anywhere(
        &format!("https://example.org/solver/?q={}", string.replace('~', "%7E")),
        &line,
    );
    assert_stands_anywhere(".Windoku", &format!("{}~windoku", ".".repeat(81)));
    assert_eq!(lines(".Shape~4x4 .Thermo ~R1C1 ~R1C2"), [line]);
}

#[test]
fn lines_of_one_item_are_one_puzzle() {
    let (classic, line) = (givens(PROPER), format!("{BLANK_4}~antiking~thermo:r1c1-r1c2"));
    let script = "# A title\n.Shape~4x4\n# why\n.AntiKing\n.Thermo~R1C1\n  ~R1C2\n";
    assert_eq!(lines(&format!("{script}\n{script}{PROPER}")), [&line, &line, PROPER]);
    assert_eq!(lines(&serde_json::json!([format!("\n  {script}")]).to_string()), [line]);
    assert_eq!(
        lines(&format!("{classic}\n# next\n{classic}\n.AntiKing")),
        [PROPER.into(), format!("{PROPER}~antiking")]
    );
    assert_eq!(lines(".Shape~4x4.AntiKing\n.Shape~4x4.AntiKnight").len(), 2);
    assert_refused(".Shape~4x4\n.Novel\n.AntiKing", "unsupported", "Novel");
}

#[test]
fn what_cannot_be_read_is_named() {
    for (string, verdict, cause) in [
        (".DutchFlatmates", "unsupported", "DutchFlatmates"),
        (".Or.Cage~3~R1C1.Cage~4~R1C1.End", "unsupported", "Or"),
        (".Cage~3~VA.Var~A", "unsupported", "Var"),
        (".SameValues~2~R1C1~R1C2~R2C4~R2C5", "unsupported", "SameValues"),
        (".Shape~6x8", "unsupported", "not square"),
        (".Shape~9x9~0-8", "unsupported", "from 0 to 8"),
        (".Shape~9x9~~Raw", "unsupported", "Raw"),
        (".Thermo~R1C1~RaC1", "unreadable", "r10c1, which lies outside"),
        (".Thermo~R1C1~R2", "unreadable", "not a cell"),
        (".AntiKing.Cage~12", "unreadable", "cut short"),
        (".WhiteDot~R1C1~R3C3", "unreadable", "beside"),
    ] {
        assert_refused(string, verdict, cause);
    }
}
