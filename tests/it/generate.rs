//! `generate`: every puzzle is unique, and is what was asked for.

use serde_json::Value;

use crate::command::{root, run};

fn made(args: &[&str], input: &str) -> Vec<Value> {
    let run = run(
        &[&["generate", "--json", "--timeout", "300"], args].concat(),
        input,
    );
    assert_eq!(run.status, 0, "{args:?}: {}", run.transcript());
    run.objects()
}

fn text(puzzle: &Value) -> &str {
    puzzle["spec"].as_str().unwrap()
}

fn verdicts(specs: &[String]) -> Vec<Value> {
    run(&["solve", "--json"], &specs.join("---\n"))
        .objects()
        .iter()
        .map(|it| it["verdict"].clone())
        .collect()
}

/// The solver finds one solution, and the evaluator accepts it.
fn assert_sound(spec: &str) {
    let solved = run(&["solve", "--json"], spec).object();
    assert_eq!(solved["verdict"], "unique", "{spec}");
    let cells = solved["solutions"][0]["digits"]
        .as_array()
        .unwrap()
        .iter()
        .enumerate()
        .flat_map(|(row, digits)| {
            let held = digits
                .as_array()
                .unwrap()
                .iter()
                .enumerate()
                .filter(|(_, digit)| !digit.is_null());
            held.map(move |(col, digit)| format!("r{}c{}: {digit}", row + 1, col + 1))
        });
    let grid = format!("{{{}}}", cells.collect::<Vec<_>>().join(", "));
    assert_eq!(
        run(&["check", "--json", "--grid", &grid], spec).object()["valid"],
        true,
        "{spec}"
    );
}

/// The puzzle with each of its placed clues left out in turn, and each of its givens.
fn lessened(spec: &str) -> Vec<String> {
    let (mut specs, mut at, mut key) = (Vec::new(), 0, "");
    for line in spec.split_inclusive('\n') {
        key = if line.starts_with(' ') {
            key
        } else {
            line.trim()
        };
        let with = |new: &str| format!("{}{new}{}", &spec[..at], &spec[at + line.len()..]);
        match key {
            "givens: |" => specs.extend(
                line.match_indices(char::is_numeric)
                    .map(|(col, _)| with(&format!("{}.{}", &line[..col], &line[col + 1..]))),
            ),
            "rules:" if line.starts_with(' ') => specs.push(with("")),
            _ => {}
        }
        at += line.len();
    }
    specs
}

#[test]
fn every_shipped_variant_gets_a_sound_puzzle() {
    const OWN_SIZE: [&str; 14] = [
        "anti-diagonal",
        "argyle",
        "asterisk",
        "center-dot",
        "girandola",
        "windoku",
        "wordoku",
        "miracle",
        "mines",
        "star-battle",
        "sujiken",
        "hoshi",
        "star",
        "tridoku",
    ];
    let mut names = 0;
    for entry in std::fs::read_dir(root().join("specs/variants")).unwrap() {
        let path = entry.unwrap().path();
        let name = path.file_stem().unwrap().to_str().unwrap();
        let text_of_file = std::fs::read_to_string(&path).unwrap();
        // A minimal puzzle whose boxes are to be found is slow to prove.
        let side = if text_of_file.contains("boxes: find") {
            "4"
        } else {
            "6"
        };
        let has_own_size = text_of_file.contains("  at: ") || OWN_SIZE.contains(&name);
        let size: &[&str] = if has_own_size { &[] } else { &["--size", side] };
        let puzzle = &made(&[&[name], size].concat(), "")[0];
        assert_sound(text(puzzle));
        if text_of_file.contains("place: ") || text_of_file.contains("\nclues: ") {
            assert!(text(puzzle).contains("rules:\n  - "), "{}", text(puzzle));
        }
        names += 1;
    }
    assert!(names > 50);
}

#[test]
fn a_rule_of_ones_own_is_placed_with_its_numbers() {
    for place in ["area", "path", "edge", "corner", "sight", "diagonal"] {
        let variant = format!(
            "grid: 4\nclues: [squares]\ndefine:\n  squares:\n    params: {{cells: line, total: number}}\n    \
             place: {place}\n    require: sum(c * c for c in cells) + cells[0] == total\n"
        );
        let puzzle = &made(&["-"], &variant)[0];
        assert!(text(puzzle).contains("- squares: "), "{}", text(puzzle));
        assert_sound(text(puzzle));
    }
}

#[test]
fn nothing_could_go_from_a_minimal_puzzle() {
    for variant in ["classic", "killer", "greater-than", "skyscraper", "jigsaw"] {
        let puzzle = &made(&[variant, "--size", "6", "--seed", "3"], "")[0];
        let fewer = lessened(text(puzzle));
        assert_eq!(puzzle["minimal"], true);
        assert_eq!(
            fewer.len() as u64,
            puzzle["givens"].as_u64().unwrap() + puzzle["clues"].as_u64().unwrap()
        );
        assert_eq!(
            verdicts(&fewer),
            vec!["multiple"; fewer.len()],
            "{}",
            text(puzzle)
        );
        assert_eq!(
            puzzle["clues"] == 0,
            ["classic", "jigsaw"].contains(&variant)
        );
    }
}

#[test]
fn the_seed_alone_picks_the_puzzles() {
    for variant in ["classic", "killer", "chain", "sukaku"] {
        let with = |flags: &[&str]| {
            run(
                &[&["generate", variant, "--size", "6", "--count", "3"], flags].concat(),
                "",
            )
            .out
        };
        let puzzles = with(&["--threads", "1"]);
        let each: std::collections::BTreeSet<&str> = puzzles.split("---\n").collect();
        assert_eq!(each.len(), 3);
        assert_eq!(with(&["--threads", "3", "--backend", "varisat"]), puzzles);
        assert_eq!(with(&["--backend", "search", "--plain"]), puzzles);
        assert_ne!(with(&["--seed", "1"]), puzzles);
    }
}

/// A change to the solvers must not change these.
#[test]
fn a_seed_keeps_its_puzzle() {
    let puzzles = ["classic", "killer", "jigsaw"]
        .map(|variant| run(&["generate", variant, "--size", "6", "--seed", "7"], "").out);
    insta::assert_snapshot!(puzzles.join("---\n"));
}

#[test]
fn givens_keep_the_symmetry_and_the_number_asked_for() {
    let filled = |flags: &[&str]| -> Vec<bool> {
        let puzzle = &made(flags, "")[0];
        assert_sound(text(puzzle));
        let map = text(puzzle).split_once("givens: |").unwrap().1;
        map.split_whitespace().map(|token| token != ".").collect()
    };
    let turned = filled(&["--symmetry", "rotate", "--givens", "30"]);
    assert!(turned.iter().eq(turned.iter().rev()));
    assert_eq!(turned.iter().filter(|&&is_given| is_given).count(), 30);
    let quartered = filled(&["--symmetry", "quarter"]);
    assert!((0..81).all(|cell| quartered[cell] == quartered[cell % 9 * 9 + 8 - cell / 9]));
}

#[test]
fn a_puzzle_has_the_difficulty_asked_for() {
    let classics = ["easy", "medium", "hard", "expert"].map(|level| ("classic", "9", level));
    let killers = [
        ("killer", "6", "easy"),
        ("killer", "9", "medium"),
        ("classic", "9", "extreme"),
    ];
    for (variant, size, level) in classics.into_iter().chain(killers) {
        let puzzle = &made(&[variant, "--size", size, "--difficulty", level], "")[0];
        assert_eq!(
            run(&["explain", "--json"], text(puzzle)).object()["rating"],
            level,
            "{}",
            text(puzzle)
        );
    }
    let eased = &made(&["killer", "--all-clues", "--difficulty", "easy"], "")[0];
    assert_eq!(
        run(&["explain", "--json"], text(eased)).object()["rating"],
        "easy"
    );
    assert_ne!(eased["givens"], 0);
    let never = run(
        &[
            "generate",
            "--size",
            "4",
            "--difficulty",
            "extreme",
            "--attempts",
            "20",
        ],
        "",
    );
    assert!(
        never.status == 3 && never.err.contains("difficulty"),
        "{}",
        never.transcript()
    );
}

#[test]
fn all_clues_leaves_no_cell_outside_a_cage() {
    let puzzle = &made(&["killer", "--size", "6", "--all-clues"], "")[0];
    assert_eq!(
        text(puzzle)
            .split_whitespace()
            .filter(|word| word.len() == 4 && word.starts_with('r'))
            .count(),
        36
    );
    assert_sound(text(puzzle));
}

#[test]
fn an_impossible_request_gets_an_answer() {
    for (args, status, words) in [
        (&["anti-king", "--size", "4"][..], 2, "no grid obeys"),
        (&["--size", "4", "--givens", "17"], 2, "do not fit"),
        (&["--size", "4", "--givens", "0"], 2, "several solutions"),
        (
            &["--size", "4", "--givens", "3", "--attempts", "20"],
            3,
            "20 attempts",
        ),
        (&["sujiken", "--symmetry", "rotate"], 2, "symmetry"),
        (&["kiler"], 2, "`killer`"),
        (
            &["thermo", "--size", "4", "--givens", "16"],
            2,
            "none of the variant's clues",
        ),
        (&["--pattern", "x.x."], 2, "the pattern has 4 cells"),
        (
            &["--technique", "x-wing", "--difficulty", "easy"],
            2,
            "easy and needs `x-wing`",
        ),
    ] {
        let run = run(&[&["generate"], args].concat(), "");
        assert!(
            run.status == status && run.err.contains(words) && run.out.is_empty(),
            "{}",
            run.transcript()
        );
    }
}

/// The cells of each clue, as rows and columns.
fn shapes(spec: &str) -> Vec<Vec<(i32, i32)>> {
    let cell = |word: &str| {
        let (row, col) = word.strip_prefix('r')?.split_once('c')?;
        Some((row.parse().ok()?, col.parse().ok()?))
    };
    let clues = spec.lines().filter_map(|line| line.strip_prefix("  - "));
    clues
        .map(|clue| clue.split(' ').filter_map(cell).collect())
        .collect()
}

#[test]
fn variants_and_levels_get_grids_of_their_own() {
    let requests = [
        &["killer"][..],
        &["kropki"],
        &["classic"],
        &["classic", "--difficulty", "easy"],
    ];
    let grid = |request: &[&str]| {
        let puzzle = &made(&[request, &["--size", "6"]].concat(), "")[0];
        run(&["solve", "--json"], text(puzzle)).object()["solutions"][0]["digits"].to_string()
    };
    assert_eq!(
        std::collections::BTreeSet::from(requests.map(grid)).len(),
        4
    );
}

#[test]
fn lines_are_long_and_smooth_and_need_no_file() {
    for flags in [
        &[][..],
        &["--orthogonal"],
        &["--symmetry", "rotate", "--cells", "6-7"],
    ] {
        let puzzle = &made(&[&["thermo", "--difficulty", "medium"], flags].concat(), "")[0];
        let lines = shapes(text(puzzle));
        assert!(lines.len() > 1, "{}", text(puzzle));
        for line in lines {
            let steps = Vec::from_iter(
                line.windows(2)
                    .map(|ends| (ends[1].0 - ends[0].0, ends[1].1 - ends[0].1)),
            );
            assert!(
                line.len() >= if flags.len() > 1 { 6 } else { 4 },
                "{line:?}"
            );
            assert!(
                steps
                    .windows(2)
                    .all(|two| two[0].0 * two[1].0 + two[0].1 * two[1].1 >= 0),
                "{line:?}"
            );
            assert!(
                flags.len() != 1 || steps.iter().all(|step| step.0 * step.1 == 0),
                "{line:?}"
            );
        }
    }
    let mixed = &made(&["arrow,white-dot", "anti-king", "--size", "6"], "")[0];
    assert!(
        ["- arrow:", "- white-dot:", "anti-king"]
            .iter()
            .all(|rule| text(mixed).contains(rule)),
        "{mixed}"
    );
}

#[test]
fn no_cage_has_one_cell_unless_that_is_asked_for() {
    let least = |flags: &[&str]| {
        let puzzles = made(
            &[
                &["killer", "--size", "6", "--all-clues", "--count", "4"],
                flags,
            ]
            .concat(),
            "",
        );
        puzzles
            .iter()
            .flat_map(|puzzle| shapes(text(puzzle)))
            .map(|cage| cage.len())
            .min()
    };
    assert_eq!((least(&[]), least(&["--cells", "1-3"])), (Some(2), Some(1)));
}

#[test]
fn jigsaws_keep_no_plain_box_and_follow_the_symmetry() {
    for symmetry in ["none", "rotate"] {
        for puzzle in made(
            &[
                "jigsaw",
                "--count",
                "2",
                "--givens",
                "40",
                "--symmetry",
                symmetry,
            ],
            "",
        ) {
            let boxes = Vec::from_iter(text(&puzzle).chars().filter(char::is_ascii_uppercase));
            assert_eq!(boxes.len(), 81);
            let is_block = |corner: usize| {
                (0..9).all(|at| boxes[corner + at / 3 * 9 + at % 3] == boxes[corner])
            };
            assert!(!(0..49).any(|at| is_block(at / 7 * 9 + at % 7)), "{puzzle}");
            let is_turned =
                |(a, b): (usize, usize)| (boxes[a] == boxes[b]) == (boxes[80 - a] == boxes[80 - b]);
            assert_eq!(
                (0..81 * 81).map(|at| (at / 81, at % 81)).all(is_turned),
                symmetry == "rotate"
            );
        }
    }
}

#[test]
fn a_puzzle_needs_the_technique_asked_for_and_none_harder() {
    let puzzle = &made(&["--technique", "skyscraper"], "")[0];
    let walk = run(&["explain", "--json"], text(puzzle)).object();
    let steps = walk["steps"].as_array().unwrap();
    assert!(steps.iter().any(|step| step["technique"] == "skyscraper"));
    assert!(steps.iter().all(|step| step["cost"].as_u64() <= Some(7)));
}

#[test]
fn givens_fit_the_pattern_asked_for() {
    let pattern =
        ".xx...xx. x..x.x..x x...x...x x.......x x...x...x .x.....x. ..x.x.x.. x..x.x..x .x..x..x.";
    let puzzle = &made(&["--pattern", pattern], "")[0];
    let map = text(puzzle).split_once("givens: |").unwrap().1;
    assert_eq!(
        map.replace(char::is_whitespace, "")
            .replace(char::is_numeric, "x"),
        pattern.replace(' ', "")
    );
    assert_sound(text(puzzle));
}

#[test]
fn lines_and_regions_are_fixed_by_the_variant_s_own_clues() {
    for (variant, clue) in [
        ("maze", "- wall:"),
        ("border-loop", "- loop-sides:"),
        ("fillomino", "givens:"),
    ] {
        let flags = [
            variant,
            "--size",
            "6",
            "--difficulty",
            "easy",
            "--count",
            "2",
        ];
        let puzzles = made(&flags, "");
        for puzzle in puzzles.iter().map(text) {
            let stated = puzzle.matches("true").count() + puzzle.matches("false").count();
            assert!(puzzle.contains(clue) && stated == 0, "{puzzle}");
            assert_eq!(
                run(&["explain", "--json"], puzzle).object()["rating"],
                "easy"
            );
        }
        let solved = |puzzle| run(&["solve", "--json"], text(puzzle)).object()["solutions"].take();
        assert_ne!(solved(&puzzles[0]), solved(&puzzles[1]));
    }
}
