//! Files that are easy to misread: rows that could vanish, and grids that could pass for others.

mod common;

use std::fs;
use std::path::Path;

use common::{PROPER, SOLUTION};
use ninefold::AsPuzzle;
use ninefold::text::{Options, Reader, Symbols, write_line};

const OTHER: &str =
    "..............3.85..1.2.......5.7.....4...1...9.......5......73..2.1........4...9";

/// Each record as a line, or as the cause for which it is unreadable.
fn read_with(bytes: impl AsRef<[u8]>, options: Options) -> Vec<Result<String, String>> {
    let records = Reader::with_options(bytes.as_ref(), options).map(Result::unwrap);
    let show = |record: ninefold::text::Record| {
        let mut line = Vec::new();
        write_line(
            &mut line,
            record.puzzle.map_err(|it| it.to_string())?.as_puzzle(),
            record.symbols,
        );
        Ok(String::from_utf8(line).unwrap())
    };
    records.map(show).collect()
}

fn converted(bytes: impl AsRef<[u8]>) -> String {
    let records = read_with(bytes, Options::default()).into_iter();
    records.map(|record| record.unwrap_or("unreadable".into()) + "\n").collect()
}

fn rows(puzzle: &str, blank: &str, between: &str) -> Vec<String> {
    let cells = Vec::from_iter(puzzle.chars().map(|cell| cell.to_string().replace('.', blank)));
    cells.chunks(9).map(|row| row.join(between)).collect()
}

/// The text with two puzzles for `<A>` and `<B>`, the first one's solution for `<S>`, and a game of
/// it for `<G>`. In lower case they are in rows, and `<M>` is the first as a matrix.
fn fill(text: &str) -> String {
    let game = format!("{}{}", &SOLUTION[..20], &PROPER[20..]);
    let text = text.replace("<M>", &format!("[[{}]]", rows(PROPER, "0", ", ").join("], [")));
    [("A", PROPER), ("B", OTHER), ("S", SOLUTION), ("G", &game)].iter().fold(
        text,
        |text, (name, grid)| {
            let text = text.replace(&format!("<{name}>"), grid);
            text.replace(&format!("<{}>", name.to_lowercase()), &rows(grid, ".", " ").join("\n"))
        },
    )
}

/// `expected` has a letter for each record, or `-` where it is unreadable.
fn assert_reads(cases: &[(&str, &str)]) {
    for (text, expected) in cases {
        let line =
            |letter| if letter == '-' { "unreadable\n".into() } else { format!("<{letter}>\n") };
        assert_eq!(
            converted(fill(text)),
            fill(&String::from_iter(expected.chars().map(line))),
            "\n{text}"
        );
    }
}

fn assert_doubt(text: &str, cause: &str) {
    let records = read_with(text, Options::default());
    assert!(matches!(&records[..], [Err(error)] if error.contains(cause)), "{text}\n{records:?}");
}

#[test]
fn reported_files_read_as_they_should() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/reports");
    let names =
        Vec::from_iter(fs::read_dir(folder.join("expected")).unwrap().map(|it| it.unwrap().path()));
    assert!(names.len() > 20);
    for expected in names {
        let sample = folder.join(expected.file_stem().unwrap());
        assert_eq!(
            converted(fs::read(&sample).unwrap()),
            fs::read_to_string(&expected).unwrap(),
            "{sample:?}"
        );
    }
}

/// These were written by 0.2.0, and never change.
#[test]
fn stored_files_of_version_1_open_whole() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/stored-1");
    let expected = fs::read_to_string(folder.join("puzzles.line")).unwrap();
    for name in
        ["puzzles.line", "puzzles.grid", "puzzles.csv", "puzzles.json", "solved.csv", "solved.json"]
    {
        assert_eq!(converted(fs::read(folder.join(name)).unwrap()), expected, "{name}");
    }
}

#[test]
fn each_row_of_a_table_is_one_record() {
    assert_reads(&[
        ("id,puzzle\n1,\n2,NA\n", "--"),
        ("id,puzzle\n1,<A>\n2\n3,<B>\n(3 rows)\n", "A-B"),
        ("id,puzzle\n1,<A>\nid,puzzle\n2,\n3,<B>", "A-B"),
        ("id,puzzle\n1,<A>\n\nGrid 1\n<b>\n<A>", "ABA"),
        ("id,puzzle\n1,\"<A>\n2,<B>\n3,<A>", "ABA"),
        ("\"id\",\"puzzle\"\n\"1\",\"53..7\n\"2\",\"<B>\"\n", "-B"),
        ("id,name,puzzle\n1,x,<B>\n2,Smith, J,<A>\n", "BA"),
        ("name,x,puzzle,solution\nann,1,<A>,<S>\nbob,,<S>\n", "A-"),
        ("id,puzzle\n1,\"<a>\"\n2,\"<M>\"", "AA"),
        ("\"puzzle\",\"solution\"\n\"1\",\"<A>\",\"<S>\"\n\"2\",NA,\"<S>\"", "A-"),
        ("puzzle,grid\n1,<A>\n2,\n", "A-"),
        (" id | puzzle\n----+-----\n  1 | <A>\n  2 | \n(2 rows)", "A-"),
        ("# id,puzzle\n1,\n2,<B>", "-B"),
        (",name,x,r\n0,a,,1.5\n1,b,NA,2.0\n2,c,<B>,3.0\n", "--B"),
        ("0,a,,1.5\n1,c,<B>,3.0\n", "-B"),
        ("1,\"a\nb\",<A>\n2,c,<B>", "AB"),
        ("puzzle,solution\n<A>,<S>\n,\n<B>,\n,\n", "A-B"),
        ("name,puzzle\nPuzzle 1,<A>\nPuzzle 2,\nunsolved,\nSudoku 4,tbd\nx,<B>", "A---B"),
        ("puzzle,status\n<A>,solved\nTBD,unsolved\n<B>,solved", "A-B"),
        ("Puzzle\n<A>\n<b>", "AB"),
        ("sep=;\n<A>;<S>.0\n<B>;<S>.0", "AB"),
        ("puzzle,solution\n-,-\n#<A>,<S>\n<B>,", "-B"),
        ("puzzle\n\n<A>\n<A>\n\n<B>\n\n", "-AA-B"),
        ("puzzle\n\n<A>\n\n<B>\n", "AB"),
        ("Puzzles\nEasy\n<A>\nHard\n<B>", "AB"),
        ("<A>\t\"\n<B>\t\"\n", "AB"),
        ("\"Big one,<A>\nb,<B>\nc 5\",<A>", "ABA"),
        ("1 <A>, easy\n2 <B>, hard", "AB"),
        ("id puzzle level\n1 NA easy\n2 <B> hard", "-B"),
        ("53..7.... <S>\nNA <S>\n<A> <S>", "--A"),
        ("<A>\t<B>\t1\n<B>\t<A>\t2", "AB"),
    ]);
}

#[test]
fn a_null_keeps_its_place_however_a_data_frame_is_written() {
    assert_reads(&[
        (r#"{"id": [1, 2], "puzzle": [null, "<B>"]}"#, "-B"),
        (r#"{"puzzle": [null, null]}"#, "--"),
        (r#"{"grid": {"0": null, "1": "<B>"}, "solution": {"0": "<S>", "1": "<S>"}}"#, "-B"),
        (r#"{"0": {"puzzle": null}, "1": {"puzzle": "<B>"}}"#, "-B"),
        (
            r#"{"columns": ["id", "puzzle"], "index": [0, 1], "data": [[1, null], [2, "<B>"]]}"#,
            "-B",
        ),
        (r#"[[1, null, "<S>"], [2, "<A>", "<S>"]]"#, "-A"),
        (r#"[{"puzzle": NaN}, {"puzzle": "<B>"}]"#, "-B"),
        (r#"{"puzzle1": "<A>", "puzzle2": "<B>"}"#, "AB"),
        (r#"{"current": ["<A>"], "archive": ["<B>"]}"#, "AB"),
        ("# old: <M>\n[\n// easy\n\"<B>\"]", "B"),
        ("['<A>', None, '<B>']", "A-B"),
        (r#"{"easy": ["<A>"], "hard": ["<B>"], "author": null}"#, "AB"),
    ]);
}

#[test]
fn a_list_that_is_cut_short_keeps_its_whole_items() {
    assert_reads(&[
        (r#"["<A>", "<B>", "53..7"#, "AB-"),
        (r#"["<A>", "<B>","#, "AB-"),
        ("[{\"puzzle\": \"<A>\"},\n{\"puzzle\": \"<B>\"", "A-"),
        ("<M>\n[[5, 3, 0], [6,\n<M>", "A-A"),
    ]);
}

#[test]
fn a_line_may_have_several_puzzles() {
    for between in [" ", ",", "; ", "\t", "|"] {
        let line = |items: &[&str]| items.join(between);
        assert_reads(&[
            (&line(&["<A>", "<B>", "<A>"]), "ABA"),
            (&line(&["<A>", "<S>", "<B>"]), "AB"),
            (&line(&["<A>", "NA", "<B>"]), "A-B"),
            (&line(&["<A>", &OTHER[..70], "<B>"]), "A-B"),
        ]);
    }
}

#[test]
fn a_link_is_its_puzzle() {
    assert_reads(&[
        ("https://example.org/#p=<A>&view=watch\nexample.org/play/<B>.html", "AB"),
        ("See [this](https://example.org/?solution=<S>&grid=<A>&now=<G>).", "A"),
        (&format!("https://example.org/?p={}", PROPER.replace('.', "%2E")), "A"),
        ("https://example.org/the-hardest-sudokus-t6539.html\n<A>", "A"),
        ("<A>\nhttps://sudokupad.app/qs53ivj39n\nhttps://example.org/?p=53..7...\n<B>", "A--B"),
    ]);
}

#[test]
fn a_solution_or_a_saved_state_is_not_another_puzzle() {
    for label in ["Solution:", "SOLVED", "The answer is:", "# Solution", "--- Solution 1 ---"] {
        assert_reads(&[
            (&format!("<a>\n{label}\n<s>\n\n<b>"), "AB"),
            (&format!("<A>\n{label}\n<S>\n<B>"), "AB"),
        ]);
    }
    assert_reads(&[
        ("Givens: <A>\nCurrent: <G>\nSolution: <S>", "A"),
        ("- puzzle: \"<A>\"\n  solution: \"<S>\"\n", "A"),
        ("Puzzles\n<A>\n<B>\n\nSolutions\n1. <S>\n2. <S>\n", "AB"),
        ("Puzzle:\nSolution: <S>\nPuzzle: <B>", "-B"),
        (r#"{"initial": "<A>", "mine": "<G>", "solvedBoard": "<S>"}"#, "A"),
        // With no puzzle to go with, or no label, a full grid is a record.
        ("Solution: <S>", "S"),
        ("<B>\n# solved grids\n<S>", "BS"),
        ("<A>\n# note\n<A>", "AA"),
        ("Puzzle 1\nSolution on page 12\n<a>", "A"),
        ("Puzzle:\t<A>\nSolution:\t<S>\nInput: <A>\nOutput: <S>", "AA"),
        ("<A>\n<S>", "AS"),
        ("# 5 solutions\n<A>\n# 2 solutions\n<G>", "AG"),
    ]);
}

#[test]
fn arrays_read_as_numpy_prints_them() {
    let cells = rows(PROPER, "0", " ").join(" ");
    let wrapped = format!("[{}\n  {}\n  {}]", &cells[..71], &cells[72..143], &cells[144..]);
    let floats = format!("[[{}.]]", rows(PROPER, "0", "., ").join(".],\n       ["));
    assert_reads(&[
        (&format!("[{wrapped}\n {wrapped}]"), "AA"),
        (&format!("board = np.array({floats}, dtype=float32)"), "A"),
        ("[array(<M>), array(<M>, shape=(9, 9))]", "AA"),
        // The middle of a long array is left out.
        (&format!("[{}]", ["[5 3 0 ... 0 7 9]"; 9].join("\n ")), "-"),
    ]);
}

#[test]
fn what_might_be_a_puzzle_is_never_prose() {
    for blank in ["#", "o", "□", " "] {
        for text in [PROPER.replace('.', blank), rows(PROPER, blank, "").join("\n")] {
            assert_reads(&[(&format!("{text}\n\n<b>"), "-B")]);
        }
    }
    assert_reads(&[
        ("<A>\n53..7\n6..195....98\n<B>", "A--B"),
        ("first <A>\nsecond 53..7...\nthird <B>", "A-B"),
    ]);
}

#[test]
fn captions_are_no_records() {
    let captions = "2024-01-05 12:30:45|12/05/2024|Time: 0.0123 s|No. 123456|Puzzle #12|9x9|v1.2.3|(c) 2005|\
        Rating: 7.2/1.2/1.2|Seed: 123456789012|--- 12 ---|12:30|1 of 3|Givens: 27, Guesses: 0|第1問";
    for caption in captions.split('|') {
        assert_reads(&[(
            &format!("{caption}\n<a>\n{caption}\n<b>\n{caption}\n<A>\n{caption}\n<B>"),
            "ABAB",
        )]);
    }
}

#[test]
fn one_puzzle_is_never_read_as_another() {
    let lower =
        |cell: char| cell.to_digit(10).map_or(cell, |it| char::from_digit(it - 1, 10).unwrap());
    let from_zero = String::from_iter(PROPER.chars().map(lower));
    for text in [
        from_zero.clone(),
        rows(&from_zero, "-1", " ").join("\n"),
        rows(&from_zero, "", ",").join("\n"),
    ] {
        assert_doubt(&text, "0 may be a digit");
    }
    let blank_zeros = Options { symbols: Some(Symbols::Standard), ..Options::default() };
    assert_eq!(read_with(&from_zero, blank_zeros), [Ok(from_zero.replace('0', "."))]);
    assert_eq!(converted(PROPER.replacen('.', "0", 2)), fill("<A>\n"));

    let stripped = "1000002030000004506003000000017000800000160000008000040060500200";
    assert_doubt(stripped, "leading zeros");
    assert!(read_with(stripped, Options { size: Some(8), ..Options::default() })[0].is_ok());
    let small = common::minimal("2x4".parse().unwrap(), &mut common::rng(5)).to_string();
    let small =
        ninefold::solve(&common::grid(&small)).unwrap().to_string()[..1].to_owned() + &small[1..];
    assert_eq!(converted(small.replace('.', "0")), small + "\n");

    assert_doubt(&format!("{PROPER}{}", &OTHER[14..33]), "smaller grid");
    assert_doubt(&PROPER.replacen('7', "?", 1), "r1c5 holds '?'");
}

#[test]
fn a_variant_is_never_taken_for_a_classic_puzzle() {
    assert_reads(&[
        (r#"[{"cages": [{"sum": 3, "cells": [0, 1]}], "grid": <M>}, {"grid": "<B>"}]"#, "-B"),
        (r#"{"regions": <M>, "puzzles": ["<A>", "<B>"]}"#, "--"),
        (r#"{"puzzle": "<A>", "options": {"anti_knight": true}}"#, "-"),
        ("{'puzzle': '<A>', 'variant': 'Killer Sudoku'}", "-"),
        ("puzzle,regions\n<A>,<S>\n<B>,", "-B"),
        ("https://example.org/sudokux.htm?bd=<A>", "-"),
        (r#"{"puzzle": "<A>", "cages": [], "symmetry": "diagonal", "type": "classic"}"#, "A"),
    ]);
}

#[test]
fn bytes_that_are_not_text_are_one_record() {
    let body = format!("\n{PROPER}\n\x01\x02\x03\n").repeat(1000);
    for (magic, kind) in
        [("PAR1\x15\x04\x15", "Parquet"), ("PK\x03\x04\x14", "workbook"), ("\0\0\0", "binary")]
    {
        assert_doubt(&format!("{magic}{body}"), kind);
    }
    assert_reads(&[("<A>\n\0\0\0\0\nxx\n\x01\x02\x03 1234\n<B>", "A-B"), ("<a>\n\0\0\0", "A-")]);
}

/// Each of these would overflow the stack, or take minutes, if a line were gone over again and again.
#[test]
fn a_long_line_of_anything_is_read_in_one_pass() {
    let nested = format!("[{}1{}]", "(".repeat(100_000), ")".repeat(100_000));
    for text in [nested, "1 #".repeat(300_000), format!("['a', {}]", "\\' ".repeat(300_000))] {
        assert!(converted(format!("{text}\n{PROPER}")).ends_with(&fill("<A>\n")));
    }
}
