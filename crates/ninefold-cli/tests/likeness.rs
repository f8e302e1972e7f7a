//! The commands about equivalent, nearby and rare puzzles, and the columns that they keep.

mod common;

use std::fs;

use common::*;

fn twin(seed: &str) -> String {
    run(&["shuffle", "--seed", seed], PROPER).out.trim().into()
}

#[test]
fn dedupe_keeps_the_first_of_each_class_as_it_was_read() {
    let (twin, zeros) = (twin("1"), PROPER.replace('.', "0"));
    // Each case is what stays before a repeat, the repeat, and what stays after it.
    let cases = [
        [format!("{zeros} # first\n"), format!("{twin}\n"), format!("{TWO}\n")],
        [
            format!("id;note;puzzle\n1;\"a;\nb\";{zeros}\n"),
            format!("2;;{twin}\n"),
            format!("3;\"\"\"\";{TWO}\n"),
        ],
        [format!("puzzle\n{PROPER}\n"), format!("{twin}\n"), format!("{TWO}\n")],
        [format!("{zeros},{SOLUTION}\n"), format!("{twin},\n"), String::new()],
        [
            format!("{{\"id\":1,\"puzzle\":\"{PROPER}\"}}\n"),
            format!("{{\"puzzle\":\"{twin}\"}}\n"),
            String::new(),
        ],
        ["..2..4....1..2..  small\n".into(), "..4..2....3..4..\n".into(), format!("{PROPER}\n")],
    ];
    for [before, repeat, after] in cases {
        let ran = run(&["dedupe"], format!("{before}{repeat}{after}"));
        assert_eq!((ran.out, ran.code), (before + &after, 0), "{}", ran.err);
    }
    let rows = run(&["convert", "--format", "grid"], lines(&[PROPER, &twin])).out;
    assert_eq!(run(&["dedupe"], rows).out, lines(&[PROPER]));
    assert_eq!(run(&["dedupe"], format!("[\"{PROPER}\", \"{twin}\"]")).out, lines(&[PROPER]));
    assert_eq!(
        run(&["dedupe", "--format", "line"], format!("id,puzzle\n1,{zeros}")).out,
        lines(&[PROPER])
    );
}

#[test]
fn dedupe_names_what_it_cannot_judge_and_keeps_other_bytes() {
    let folder = tempfile::tempdir().unwrap();
    let [train, out] =
        ["train.txt", "out.csv"].map(|it| folder.path().join(it).display().to_string());
    fs::write(&train, twin("2")).unwrap();
    let kept = [&b"name,puzzle\nJos\xe9,"[..], TWO.as_bytes(), b"\n"].concat();
    let table =
        [&kept[..], format!("a,{PROPER}\nb,{}\nc,{PROPER}~diagonal\n", &PROPER[1..]).as_bytes()]
            .concat();
    let ran = run(&["dedupe", "--against", &train, "-o", &out], table);
    assert_eq!((fs::read(&out).unwrap(), ran.code), (kept, 2));
    for part in [
        ":4: unreadable",
        ":5: unsupported",
        "1 kept, 0 equivalent to an earlier one, 1 equivalent to one of --against",
    ] {
        assert!(ran.err.contains(part), "{}", ran.err);
    }
    assert_eq!(run(&["dedupe", "--against", &train, "-o", &train], PROPER).code, 2);
}

#[test]
fn a_long_table_keeps_each_row_with_its_own_answer() {
    let puzzles = run(&["generate", "-n", "3000", "--seed", "1", "--difficulty", "easy"], "").out;
    let table =
        String::from_iter(puzzles.lines().enumerate().map(|(id, it)| format!("{id}\t{it}\tx\r\n")));
    let levels = run(&["level"], &puzzles).out;
    let rows = levels
        .lines()
        .enumerate()
        .map(|(id, it)| format!("{id}\t{}\tunique\n", it.replace(' ', "\tx\t")));
    let ran = run(&["level", "--keep-columns"], format!("id\tpuzzle\tlevel\r\n{table}"));
    assert_eq!(
        ran.out,
        format!("id\tpuzzle\tlevel\tninefold_level\tverdict\n{}", String::from_iter(rows))
    );
}

#[test]
fn kept_columns_stay_in_line_for_bad_and_short_rows() {
    let ran =
        run(&["level", "--keep-columns"], format!("puzzle,note\n{TWO},a\n{SOLUTION}\n123,c\n"));
    assert_eq!(
        ran.out,
        format!(
            "puzzle,note,level,verdict\n{TWO},a,,multiple\n{SOLUTION},,1.0,unique\n123,c,,unreadable\n"
        )
    );
    let ran = run(&["level", "--keep-columns"], format!("{{\"id\":7,\"puzzle\":\"{SOLUTION}\"}}"));
    assert_eq!(
        ran.out,
        format!("{{\"id\":7,\"puzzle\":\"{SOLUTION}\",\"level\":1.0,\"verdict\":\"unique\"}}\n")
    );
}

#[test]
fn a_shuffle_moves_the_solution_beside_it() {
    let large =
        run(&["generate", "--size", "16", "--clues", "200", "--seed", "1", "--with-solution"], "")
            .out;
    for input in [
        format!("id,quizzes,solutions\n7,{PROPER},{SOLUTION}\n"),
        format!("{PROPER} {SOLUTION}\n"),
        large,
    ] {
        let ran = run(&["shuffle", "-n", "5", "--seed", "1"], &input);
        let rows = Vec::from_iter(ran.out.lines().filter(|it| !it.starts_with("id,")));
        let solutions = Vec::from_iter(rows.iter().flat_map(|it| it.rsplit([',', ' ']).next()));
        assert_eq!(run(&["solve"], &ran.out).out, lines(&solutions));
        assert_eq!(std::collections::BTreeSet::from_iter(rows).len(), 5);
        assert_eq!(
            run(&["shuffle", "-n", "5", "--seed", "1", "--format", "line"], &input).out,
            run(&["convert"], &ran.out).out
        );
    }
    assert_eq!(run(&["shuffle"], format!("{PROPER}~diagonal")).code, 2);
}

#[test]
fn a_blank_line_parts_the_neighbours_of_two_puzzles() {
    let args = ["neighbours", "--remove", "0", "--add", "1"];
    let own = run(&args, TWO).out;
    assert_eq!((own.lines().count(), run(&args, UNSOLVABLE).out.as_str()), (8, ""));
    assert_eq!(run(&args, lines(&[TWO, UNSOLVABLE, TWO])).out, format!("{own}\n\n{own}"));
}

#[test]
fn a_hunt_goes_on_in_its_file_after_it_is_killed() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("finds.csv");
    let args = ["hunt", "--clues", "19", "--seed", "1", "-o", path.to_str().unwrap()];
    assert_eq!(run(&[&args[..], &["-n", "5"]].concat(), "").code, 0);
    let mut endless = ninefold(&args).spawn().unwrap();
    while fs::read_to_string(&path).unwrap().lines().count() < 20 {
        std::thread::yield_now();
    }
    endless.kill().and_then(|()| endless.wait()).unwrap();
    let before = fs::read_to_string(&path).unwrap();
    let count = (before.lines().count() + 50).to_string();
    assert_eq!(run(&[&args[..], &["-n", &count]].concat(), "").code, 0);
    let after = fs::read_to_string(&path).unwrap();
    assert!(after.starts_with(&before) && after.lines().count() == before.lines().count() + 51);
    assert_eq!(run(&["dedupe"], &after).out, after);
    let other = run(&["hunt", "--clues", "18", "-o", path.to_str().unwrap()], "");
    assert!(other.code == 2 && other.err.contains("is for 19 clues"), "{}", other.err);
    assert_eq!(run(&[&args[..], &["--with-rating"]].concat(), "").code, 2);
    for own in ["my notes\n".into(), format!("puzzle\n{PROPER}\n")] {
        fs::write(&path, &own).unwrap();
        assert_eq!((run(&args, "").code, fs::read_to_string(&path).unwrap()), (2, own));
    }
}

#[test]
fn a_search_that_runs_out_of_time_says_how_to_go_on() {
    let hunted = run(&["hunt", "--rating", "11.9-", "--timeout", "0.2"], "");
    assert!(hunted.code == 1 && hunted.err.contains("the best so far"), "{}", hunted.err);
    let made = run(&["generate", "--clues", "17", "--timeout", "0.1"], "");
    assert!(made.err.contains("`ninefold hunt --clues 17`"), "{}", made.err);
}

#[test]
fn a_booklet_says_which_puzzles_are_equivalent() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("book.pdf");
    let ran = run(&["print", "-o", path.to_str().unwrap()], lines(&[PROPER, SOLUTION, &twin("3")]));
    assert_eq!(
        (ran.code, ran.err.as_str()),
        (0, "ninefold: puzzle 3 of the booklet is equivalent to puzzle 1\n")
    );
}

#[test]
fn inputs_with_other_columns_are_not_made_one_table() {
    let folder = tempfile::tempdir().unwrap();
    let first = folder.path().join("first.csv").display().to_string();
    fs::write(&first, format!("puzzle,solution\n{PROPER},{SOLUTION}\n")).unwrap();
    for other in [format!("{SOLUTION},{TWO}\n"), format!("id,puzzle\n1,{TWO}\n"), TWO.into()] {
        let ran = run(&["dedupe", &first, "-"], &other);
        assert!(
            ran.code == 2 && ran.err.contains("--format line") && !ran.out.contains(TWO),
            "{}",
            ran.err
        );
        assert_eq!(
            run(&["dedupe", "--format", "line", &first, "-"], &other).out,
            lines(&[PROPER, TWO])
        );
    }
    assert_eq!(
        run(&["dedupe", &first, "-"], format!("puzzle,solution\n{TWO},\n")).out.lines().count(),
        3
    );
    let blind = run(
        &["dedupe", "--column", "question", "--against", &first],
        format!("question\n{PROPER}"),
    );
    assert_eq!((blind.code, blind.out.as_str()), (2, ""));
}

#[test]
fn a_header_of_two_lines_and_a_list_of_objects_keep_their_fields() {
    let table = format!("puzzle,\"my\nnote\"\n{PROPER},a\n");
    assert_eq!(run(&["dedupe"], &table).out, table);
    let objects =
        [(1, PROPER), (2, TWO)].map(|(id, it)| format!("{{\"id\":{id},\"puzzle\":\"{it}\"}}"));
    let list = format!("[\n  {},\n  {}\n]", objects[0], objects[1]);
    assert_eq!(run(&["dedupe"], list).out, lines(&[&objects[0], &objects[1]]));
    let ran =
        run(&["level", "--keep-columns"], format!("id,puzzle\n1,{PROPER}\n2,{PROPER},extra\n"));
    assert!(ran.out.ends_with(",unique,extra\n"), "{}", ran.out);
}

#[test]
fn a_shuffle_moves_a_grid_however_it_is_written_or_else_says_so() {
    fn numbers(line: &str) -> String {
        format!("{:?}", Vec::from_iter(line.chars().map(|it| it.to_digit(10).unwrap_or(0))))
    }
    let (puzzle, solution) =
        (twin("1"), run(&["shuffle", "--seed", "1"], SOLUTION).out.trim().to_owned());
    let forms: [fn(&str, &str) -> String; 5] = [
        |puzzle, solution| {
            format!("{{\"id\":7,\"puzzle\":\"{puzzle}\",\"solution\":{}}}\n", numbers(solution))
        },
        |puzzle, solution| {
            format!("{{\"puzzle\":{},\"solution\":\"{solution}\"}}\n", numbers(puzzle))
        },
        |puzzle, solution| format!("id,puzzle,solution\n7,{puzzle},\"{}\"\n", numbers(solution)),
        |puzzle, _| {
            format!(
                "puzzle,mask\n{puzzle},{}\n",
                puzzle.replace(char::is_numeric, "1").replace('.', "0")
            )
        },
        |puzzle, _| format!("{puzzle} 9.0/1.2/1.2 from a book\n"),
    ];
    for form in forms {
        assert_eq!(
            run(&["shuffle", "--seed", "1"], form(PROPER, SOLUTION)).out,
            form(&puzzle, &solution)
        );
    }
    let ran = run(
        &["shuffle", "--seed", "1"],
        format!("puzzle,solution\n{PROPER},{SOLUTION}\n{PROPER},{}\n", &SOLUTION[1..]),
    );
    assert_eq!((ran.out, ran.code), (format!("puzzle,solution\n{puzzle},{solution}\n"), 2));
    assert!(ran.err.contains(":3: unsupported: field 2 looks like a grid"), "{}", ran.err);
    let marks = run(&["candidates", "--format", "line"], TWO).out;
    let moved = run(&["shuffle", "--seed", "1"], format!("id,puzzle\n7,{marks}")).out;
    assert_eq!(moved, format!("id,puzzle\n7,{}", run(&["shuffle", "--seed", "1"], &marks).out));
}

#[cfg(unix)]
#[test]
fn a_hunt_that_is_interrupted_is_saved_and_dies_of_the_signal() {
    use std::os::unix::process::ExitStatusExt;
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("finds.txt");
    let hunt = ninefold(&["hunt", "--clues", "19", "-o", path.to_str().unwrap()]).spawn().unwrap();
    while !fs::metadata(&path).is_ok_and(|it| it.len() > 0) {
        std::thread::yield_now();
    }
    std::process::Command::new("kill").arg(hunt.id().to_string()).status().unwrap();
    let ended = hunt.wait_with_output().unwrap();
    assert_eq!(ended.status.signal(), Some(15));
    assert!(String::from_utf8_lossy(&ended.stderr).contains("stopped after"));
    assert!(
        !fs::read_to_string(path.with_added_extension("hunt")).unwrap().contains("\"round\":0")
    );
}
