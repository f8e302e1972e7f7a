//! `generate`, `minimize` and `print`. The PDFs are read back with Poppler.

mod common;

use std::fs;
use std::path::Path;
use std::process::Command;

use common::*;

fn words(line: &str) -> Vec<&str> {
    line.split(' ').collect()
}

fn poppler(tool: &str, args: &[&Path]) -> String {
    let output = Command::new(tool).args(args).output().expect("Poppler is installed");
    assert_eq!(String::from_utf8_lossy(&output.stderr), "");
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn a_run_can_be_split_and_a_drawn_seed_used_again() {
    let drawn = run(&words("generate -n 30 --difficulty medium"), "");
    let seed = words(&drawn.err)[2];
    let part =
        |more: &str| run(&words(&format!("generate --difficulty medium --seed {seed} {more}")), "");
    assert_eq!(part("-n 11 --threads 1").out + &part("-n 19 --start 11").out, drawn.out);
    assert_eq!((&*part("-n 0").out, &*part("-n 1").err), ("", ""));
}

#[test]
fn every_format_reads_back() {
    let puzzles = run(&words("generate -n 3 --seed 1"), "").out;
    for format in ["line", "csv", "json", "grid"] {
        let extras =
            if format == "grid" { "--with-rating" } else { "--with-solution --with-rating" };
        let made = run(&words(&format!("generate -n 3 --seed 1 {extras} --format {format}")), "");
        assert_eq!(run(&["convert"], made.out).out, puzzles, "{format}");
    }
    let full = run(&words("generate --full --box 3x2 --seed 1"), "").out;
    assert!(full.starts_with("3x2:") && !full.contains('.'));
}

#[test]
fn an_order_is_refused_or_cut_short_with_the_reason() {
    for (order, reason) in [
        ("--clues 16", "fewer than 17 clues"),
        ("--rating 1.9", "the nearest are 1.7 and 2.0"),
        ("--size 16 --difficulty hard", "only 9×9"),
        ("--difficulty easy --needs x-wing", "at least 3.2"),
        ("--clues 30-20", "the lower end comes first"),
    ] {
        let ran = run(&words(&format!("generate {order}")), "");
        assert!(ran.code == 2 && ran.out.is_empty() && ran.err.contains(reason), "{}", ran.err);
    }
    let rare = run(&words("generate -n 5 --clues 17 --timeout 0.05 --seed 3"), "");
    assert!(
        rare.code == 1
            && rare.err.contains("after 0 of 5 puzzles; for the rest, use --seed 3 --start 0 -n 5")
    );
}

#[test]
fn minimize_keeps_a_line_for_every_record() {
    let ran = run(&["minimize"], lines(&[PROPER, TWO, &"123456789".repeat(81)]));
    let out = Vec::from_iter(ran.out.lines());
    assert_eq!(out[1..], ["multiple", "unreadable"]);
    assert!(out[0].matches('.').count() > PROPER.matches('.').count());
    assert_eq!(run(&["solve", out[0]], "").out, lines(&[SOLUTION]));
}

#[test]
fn a_booklet_has_its_title_numbers_bands_and_answers() {
    let folder = tempfile::tempdir().unwrap();
    let (path, title) = (folder.path().join("book.pdf"), "Cafe\u{301} <&( Łódź \\)");
    let puzzles = run(&words("generate -n 13 --difficulty hard --seed 1"), "").out + TWO;
    let print =
        |more: &[&str]| run(&[&["print", "-o", path.to_str().unwrap()], more].concat(), &puzzles);
    let ran = print(&["--title", title, "--per-page", "6", "--paper", "Letter"]);
    assert!(ran.code == 1 && ran.err.contains("<stdin>:14: multiple"));
    let text = poppler("pdftotext", &[&path, Path::new("-")]);
    let counts = ["Café <&( Łódź \\)", "Hard", "Answers"].map(|word| text.matches(word).count());
    assert_eq!(counts, [3 + 2, 13 + 13, 2]);
    assert!(poppler("pdfinfo", &[&path]).contains("(letter)"));
    assert_eq!(poppler("pdffonts", &[&path]).matches("yes yes yes").count(), 2);

    let before = fs::read(&path).unwrap();
    assert!(print(&["--title", "数独"]).err.contains("the font cannot show '数'"));
    assert!(print(&["--per-page", "5"]).err.contains("1, 2, 4 or 6"));
    assert_eq!(fs::read(&path).unwrap(), before);
}

#[test]
fn an_svg_holds_one_grid_and_keeps_its_title_as_text() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("grid.SVG");
    let print = |more: &[&str]| run(&[&["print", "-o", path.to_str().unwrap()], more].concat(), "");
    assert_eq!(print(&[PROPER, "--answer", "--title", "<b>&"]).code, 0);
    let svg = fs::read_to_string(&path).unwrap();
    assert!(svg.contains(">&lt;b&gt;&amp;</text>") && svg.matches("<text").count() == 82);
    assert!(print(&[PROPER, PROPER]).err.contains("an SVG holds one grid"));
}
