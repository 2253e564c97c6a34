//! The PDF book, and the rules as they are printed.

use std::process::Command;

use crate::command::{Run, run};

const CLASSIC: &str = "givens: 12.4 .4.2 2.4. ...1\n";
const DOTTED: &str = "givens: 12.4 .4.2 2.4. ...1\nrules: [white-dot: r1c1 r1c2]\n";

/// The text of each page, as Poppler reads it.
fn pages(puzzles: &[&str], flags: &[&str]) -> Vec<String> {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("book.pdf");
    let made = run(
        &[
            &["render", "--json", "--out", file.to_str().unwrap()],
            flags,
        ]
        .concat(),
        &puzzles.join("---\n"),
    );
    assert_eq!(made.status, 0, "{made:?}");
    let read = Command::new("pdftotext")
        .args([file.to_str().unwrap(), "-"])
        .output();
    let read = read.expect("this test needs pdftotext, from Poppler");
    assert_eq!(String::from_utf8_lossy(&read.stderr), "");
    let text = String::from_utf8(read.stdout).unwrap();
    let pages = Vec::from_iter(text.split_terminator('\x0c').map(str::to_owned));
    assert_eq!(made.object()["pages"], pages.len());
    pages
}

#[test]
#[ignore = "needs pdftotext"]
fn a_book_has_chapters_ratings_and_solutions() {
    let titled = format!("title: ') Tj \\ (é'\n{CLASSIC}");
    let puzzles = [&titled, CLASSIC, CLASSIC, DOTTED, DOTTED, "grid: 4\n"];
    let pages = pages(
        &puzzles,
        &["--per-page", "2", "--paper", "letter", "--title", "Tiny"],
    );
    let having = |words: &str| Vec::from_iter(pages.iter().map(|page| page.matches(words).count()));
    assert_eq!(having("Fill the cells"), [1, 0, 1, 1, 0]);
    assert_eq!(having("at a white dot"), [0, 0, 1, 0, 0]);
    assert_eq!(having("easy, 1."), [2, 1, 2, 0, 0]);
    assert_eq!(having("several solutions"), [0, 0, 0, 1, 1]);
    assert_eq!(having("Solutions"), [0, 0, 0, 0, 1]);
    assert_eq!(having(") Tj \\ (é"), [1, 0, 0, 0, 0]);
}

#[test]
fn a_book_is_written_whole_or_not_at_all() {
    let book = |input: &str| -> Run { run(&["render", "--to", "pdf"], input) };
    assert!(book(CLASSIC).out.starts_with("%PDF-"));
    let broken = book(&format!("{CLASSIC}---\nrules: [nonsense]\n"));
    assert!(
        broken.status == 2 && broken.out.is_empty() && broken.err.contains("no book"),
        "{broken:?}"
    );
    let request = serde_json::json!({"question": "book", "puzzles": ([CLASSIC, DOTTED].join("---\n")), "paper": "letter"});
    let answer = varidoku::Session::new().answer(&request.to_string());
    assert!(answer.starts_with(r#"{"pdf":"JVBERi"#) && answer.contains(r#""pages":3"#));
}

#[test]
fn printed_rules_say_only_what_applies() {
    let words = |spec: &str| {
        let svg = run(&["render"], spec).out;
        Vec::from_iter(
            svg.lines()
                .filter_map(|line| line.strip_suffix("</text>")?.rsplit('>').next()),
        )
        .join(" ")
    };
    assert!(words(DOTTED).contains("differ by 1."));
    assert!(
        words("rules: [white-dot: [r1c1 r1c2, 3 r2c1 r2c2]]")
            .contains("by the number shown (1 if none is).")
    );
    let constants = words(
        "let: {total: 7, scale: 41}\nrules: [{about: 'Two corners make {total}.', require: r1c1 + r9c9 == total + 0 * scale}]",
    );
    assert!(
        constants.contains("make 7.") && !constants.contains("41"),
        "{constants}"
    );
}

/// The words of a picture, on one line.
fn caption(spec: &str) -> String {
    let picture = run(&["render", "-"], spec).out;
    let document = resvg::usvg::roxmltree::Document::parse(&picture).unwrap();
    let texts = document.descendants().filter(|node| node.is_text());
    let texts = Vec::from_iter(texts.filter_map(|node| node.text())).join(" ");
    Vec::from_iter(texts.split_whitespace()).join(" ")
}

#[test]
fn a_total_is_spoken_of_only_where_cages_have_one() {
    for (cages, words) in [
        ("[3 r1c1 r1c2]", "in its corner."),
        ("[r1c1 r1c2]", "No digit repeats in a cage."),
        ("[3 r1c1 r1c2, r2c1 r2c2]", "in its corner, if it has one."),
    ] {
        let caption = caption(&format!("rules: [cage: {cages}]"));
        assert!(caption.ends_with(words), "{caption}");
    }
    assert!(caption("{grid: 6, rules: [dutch-whisper: r1c1 r1c2]}").ends_with("at least 2."));
}

#[test]
fn a_clue_whose_absence_says_something_is_explained_where_there_is_none() {
    let caption = caption("{use: kropki, grid: 4, rules: [white-dot: r1c1 r1c2]}");
    assert!(caption.ends_with("one is 2 times the other."), "{caption}");
}

#[test]
fn a_given_value_that_a_solution_leaves_blank_is_still_printed() {
    for (unknown, given) in [
        ("loop", "r1c1 r1c2: false"),
        ("{loop: {on: borders}}", "r1c1 up: false"),
        ("{path: {directed: true}}", "r1c1 r1c2: false"),
        ("regions", "r1c1 r1c2: true"),
        ("{regions: {cover: false}}", "r1c1 r1c2: false"),
        ("{per: cell, values: bool}", "r1c1: false"),
    ] {
        let plain = format!("grid: 4\nunknowns: {{it: {unknown}}}\n");
        let stated = format!("{plain}givens: {{it: {{{given}}}}}");
        let [before, after] =
            [&plain, &stated].map(|spec| run(&["render", "-", "--bare"], spec).out);
        assert!(after.len() > before.len(), "{unknown}");
        assert!(
            caption(&stated).len() > caption(&plain).len() + 20,
            "{unknown}"
        );
    }
}

#[test]
fn a_number_in_an_empty_cell_does_not_look_like_a_given() {
    let picture = run(
        &["render", "-", "--bare"],
        "use: border-loop\nrules: [loop-sides: 3 r1c1]",
    )
    .out;
    let given = run(
        &["render", "-", "--bare"],
        "use: border-loop\ngivens: {r1c1: 3}",
    )
    .out;
    let size = |picture: &str| {
        let document = resvg::usvg::roxmltree::Document::parse(picture).unwrap();
        let three = document.descendants().find(|node| node.text() == Some("3"));
        three
            .unwrap()
            .attribute("font-size")
            .unwrap()
            .parse::<f64>()
            .unwrap()
    };
    assert!(2.0 * size(&picture) < size(&given));
}
