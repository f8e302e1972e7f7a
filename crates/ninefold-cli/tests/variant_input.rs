//! Variants as arguments, `--rules`, and `--format link`.

mod common;

use common::*;

#[test]
fn a_variant_may_be_an_argument() {
    let line = format!("{PROPER}~diagonal\n");
    let link = run(&["convert", "--format", "link", "--rules", "diagonal", PROPER], "").out;
    assert!(link.starts_with("https://sudokupad.app/fpuzzlesN4Ig"));
    let json = run(&["convert", "--format", "json"], &line).out;
    for argument in [&line, &link, &json] {
        assert_eq!(run(&["convert", argument.trim_end()], "").out, line);
    }
    assert_eq!(run(&["count", ".Shape~4x4.Diagonal~1.Diagonal~-1"], "").out, "48\n");
    let ran = run(&["solve", "sudokupad.app/abc123"], "");
    assert!(ran.code == 2 && ran.err.contains("only a key"), "{}", ran.err);
    assert!(run(&["solve", "puzzles.txt~old"], "").out.is_empty());
}

#[test]
fn rules_that_cannot_be_added_are_a_usage_error() {
    for (list, cause) in
        [("killer", "needs cells"), ("diagonal,nope", "antiknight"), ("", "expected")]
    {
        let ran = run(&["solve", "--rules", list, PROPER], "");
        assert!(ran.code == 2 && ran.out.is_empty() && ran.err.contains(cause), "{}", ran.err);
    }
}

#[test]
fn a_refusal_names_the_rules_that_would_lift_it() {
    let table = format!("puzzle,type\n{PROPER},Windoku\n");
    assert!(run(&["convert"], &table).err.contains("(--rules windoku)"));
    assert_eq!(run(&["convert", "--rules", "windoku"], &table).out, format!("{PROPER}~windoku\n"));
}

#[test]
fn only_convert_writes_links() {
    let ran = run(&["solve", "--format", "link", PROPER], "");
    assert!(ran.code == 2 && ran.err.contains("invalid value 'link'"), "{}", ran.err);
    let ran = run(&["convert", "--format", "link"], format!("{PROPER}~antitaxicab\n{PROPER}"));
    assert!(ran.code == 2 && ran.out.starts_with("unsupported\nhttps:"), "{}", ran.out);
    assert!(ran.err.contains("antitaxicab"));
}

#[test]
fn a_size_with_no_boxes_is_for_variants_alone() {
    let blank = ".".repeat(25);
    assert_eq!(run(&["count", "--size", "5", "--rules", "noboxes", &blank], "").out, "161280\n");
    let made = run(&["generate", "--size", "7", "--rules", "jigsaw", "--seed", "1"], "").out;
    assert_eq!(run(&["check"], &made).out, "unique\n");
    for command in ["count", "generate"] {
        let ran = run(&[command, "--size", "5"], &blank);
        assert!(ran.code == 2 && ran.out.is_empty() && ran.err.contains("boxes"), "{}", ran.err);
    }
}

#[test]
fn what_minimize_writes_reads_back_whole() {
    let made =
        run(&["generate", "--rules", "kropki,thermo", "--size", "6", "-n", "8", "--seed", "1"], "");
    let lines = run(&["minimize"], &made.out).out;
    assert!(lines.contains(" # spare: "));
    let bare =
        String::from_iter(lines.lines().map(|it| it.split(' ').next().unwrap().to_owned() + "\n"));
    for format in ["line", "grid"] {
        let written = run(&["minimize", "--format", format], &made.out).out;
        assert_eq!(run(&["convert"], written).out, bare);
    }
}
