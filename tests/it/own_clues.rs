//! A new puzzle rests on its variant's own clues, and is never a classic in disguise.

use crate::command::{root, run};

fn made(args: &[&str], input: &str) -> String {
    let run = run(&[&["generate", "--timeout", "300"], args].concat(), input);
    assert_eq!(run.status, 0, "{args:?} {input}: {}", run.transcript());
    run.out
}

/// It lists no `clues`.
fn with_a_list(place: &str, test: &str) -> String {
    format!(
        "grid: 4\ndefine:\n  mine:\n    params: {{line: line, said: numbers}}\n    place: {place}\n    require: \"{test}\"\n"
    )
}

#[test]
fn every_rule_with_a_place_is_placed() {
    let mut placed = 0;
    for entry in std::fs::read_dir(root().join("specs/rules")).unwrap() {
        let path = entry.unwrap().path();
        let name = path.file_stem().unwrap().to_str().unwrap();
        if std::fs::read_to_string(&path)
            .unwrap()
            .contains("    place: ")
        {
            let puzzle = made(&[name, "--size", "6"], "");
            assert!(puzzle.contains(&format!("- {name}: ")), "{puzzle}");
            placed += 1;
        }
    }
    assert!(placed > 50);
}

#[test]
fn a_list_of_numbers_is_fitted_however_its_rule_is_worded() {
    for (place, test) in [
        ("sight", "said == [line[0] + line[1], 7 * line[-1]]"),
        ("path", "[10 * a + b for a, b in pairwise(line)] == said"),
        ("area", "sorted(said) == sorted(11 * c for c in line)"),
        (
            "area",
            "len(said) == 2 and said[0] == sum(line) and said[1] == prod(line)",
        ),
        (
            "sight",
            "len(said) == 2 and all(sum(half) == n for half, n in zip([line[:2], line[2:]], said))",
        ),
    ] {
        let puzzle = made(&["-"], &with_a_list(place, test));
        assert!(puzzle.contains("- mine: "), "{puzzle}");
    }
}

#[test]
fn a_setters_own_rule_is_placed_beside_others_unless_clues_are_listed() {
    let own = with_a_list("sight", "said == [line[0] + line[1]]");
    for (more, is_placed) in [
        ("use: killer", true),
        ("rules: [diagonals]", true),
        ("clues: []", false),
    ] {
        let puzzle = made(&["-"], &format!("{own}{more}"));
        assert_eq!(puzzle.contains("- mine: "), is_placed, "{puzzle}");
    }
}

#[test]
fn a_guessed_list_holds_digits_of_the_board() {
    let variant = with_a_list("corner", "all(n not in line for n in said)");
    let puzzles = made(
        &["-", "--count", "4"],
        &variant.replace("line: line", "line: cells"),
    );
    let clues = Vec::from_iter(puzzles.lines().filter(|line| line.contains("- mine: ")));
    assert!(
        !clues.is_empty() && !clues.concat().contains('0'),
        "{puzzles}"
    );
}

#[test]
fn a_snake_is_no_stub() {
    let args = [
        "snake",
        "--size",
        "6",
        "--count",
        "4",
        "--difficulty",
        "easy",
    ];
    for solved in run(&["solve", "--json"], &made(&args, "")).objects() {
        let pairs = solved["solutions"][0]["unknowns"]["snake"]
            .as_array()
            .unwrap();
        let steps = pairs.iter().filter(|pair| pair["value"] == true);
        assert!(steps.count() >= 6, "{solved}");
    }
}

#[test]
fn a_board_of_regions_alone_is_filled() {
    let puzzle = made(&["fillomino", "--size", "7", "--difficulty", "easy"], "");
    assert_eq!(
        run(&["solve", "--json"], &puzzle).object()["verdict"],
        "unique"
    );
}

#[test]
fn clues_that_fit_nowhere_are_an_error() {
    let never = with_a_list("sight", "said == [] and line[0] == 1");
    let negative = "grid: 4\nrules: [all-given: [big]]\nclues: [big]\n\
                    define: {big: {params: {c: cell}, place: cell, require: c > 9}}";
    for variant in [&never, negative] {
        let run = run(&["generate", "-"], variant);
        assert!(
            run.status == 2 && run.err.contains("none of the variant's clues"),
            "{}",
            run.transcript()
        );
    }
}

#[test]
fn a_line_that_reads_the_same_from_both_ends_has_one_clue() {
    let count = |rule| {
        made(&[rule, "--size", "6", "--all-clues"], "")
            .matches(" r1c1")
            .count()
    };
    assert_eq!([count("sandwich"), count("skyscraper")], [2, 4]);
}

#[test]
fn regions_leave_digits_to_find_without_a_difficulty_too() {
    for variant in ["pentominoes", "undrawn-cages"] {
        let puzzle = &run(&["generate", variant, "--size", "6", "--json"], "").object();
        assert!(puzzle["givens"].as_u64() <= Some(18), "{puzzle}");
    }
}

#[test]
fn lines_regions_and_shading_are_not_given_away() {
    for (variant, clue) in [
        ("snake", "- snake-sum:"),
        ("pentominoes", "- pentomino:"),
        ("undrawn-cages", "- undrawn-cage:"),
        ("japanese-sums", "- japanese-sum:"),
    ] {
        for level in ["easy", "medium"] {
            let puzzle = made(&[variant, "--size", "6", "--difficulty", level], "");
            assert!(puzzle.matches(clue).count() >= 3, "{puzzle}");
            assert!(!puzzle.contains("digits:"), "{puzzle}");
            assert_eq!(
                run(&["explain", "--json"], &puzzle).object()["rating"],
                level
            );
        }
    }
}
