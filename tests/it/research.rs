//! `count` through symmetry, `compare` and `survey`, against known figures and plain listing.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use crate::command::run;

fn answer(args: &[&str]) -> Value {
    let run = run(&[args, &["--json"]].concat(), "");
    assert_eq!(run.status, 0, "{args:?}: {}", run.transcript());
    run.object()
}

/// The digits of every solution.
fn grids(spec: &str) -> BTreeSet<String> {
    let listed = answer(&["count", spec, "--list"]);
    listed["solutions"]
        .as_array()
        .unwrap()
        .iter()
        .map(|solution| solution["digits"].to_string())
        .collect()
}

/// Rule sets with every kind of constraint, and more or less symmetry.
const SMALL: [&str; 17] = [
    "{grid: 4}",
    "{grid: {size: 4, boxes: none}}",
    "{grid: 4, rules: [diagonals]}",
    "{grid: 4, rules: [anti-knight]}",
    "{grid: 4, rules: [anti-king]}",
    "{grid: 4, rules: [disjoint-groups]}",
    "{grid: 4, givens: {r1c1: 1}}",
    "{grid: 4, rules: [cage: 5 r1c1 r1c2]}",
    "{grid: 4, rules: [sum: 10 r1c1 r1c4 r4c1 r4c4]}",
    "{grid: 4, rules: [renban: r1c1 r2c2 r3c3]}",
    "{grid: 4, rules: [thermo: r2c1-r2c3]}",
    "{grid: 4, rules: [require: r1c1 + r1c2 == r2c3 + r2c4 or r4c4 == 1]}",
    "{grid: 4, rules: [require: connected(c for c in grid.cells if c > 1)]}",
    "{grid: 4, rules: [require: all(sum(box) == 10 for box in grid.boxes)]}",
    "{grid: 4, rules: [require: A + A == r1c1], unknowns: {A: {values: 1-2, hidden: true}}}",
    "{grid: 4, rules: [require: r1c1 % 2 == 0]}",
    "{grid: 4, rules: [require: r1c1 == A * 2 or r2c2 == A], unknowns: {A: {values: 1-2}}}",
];

#[test]
fn symmetry_changes_no_count() {
    let larger = [
        "{grid: 4, use: doublers}",
        "{grid: 4, use: schrodinger}",
        "{grid: 6, use: non-consecutive}",
    ];
    for spec in SMALL.iter().chain(&larger) {
        let plain = answer(&["count", spec, "--plain"])["count"].clone();
        assert_eq!(answer(&["count", spec])["count"], plain, "{spec}");
        assert_eq!(
            answer(&["count", spec, "--classes"])["count"],
            plain,
            "{spec}"
        );
    }
}

#[test]
fn large_counts_and_classes_are_the_published_ones() {
    for (spec, count, classes, symmetries) in [
        ("grid: 4", "288", "2", 128 * 24),
        ("grid: 6", "28200960", "49", 3456 * 720),
        (
            "grid: {size: 5, boxes: none}",
            "161280",
            "2",
            2 * 120 * 120 * 120,
        ),
        (
            "grid: {size: 6, boxes: none}",
            "812851200",
            "17",
            2 * 720 * 720 * 720,
        ),
    ] {
        let found = answer(&["count", spec, "--classes"]);
        let wanted = [count, classes, &symmetries.to_string()].map(Value::from);
        assert_eq!(
            ["count", "classes", "symmetries"].map(|key| found[key].clone()),
            wanted
        );
        assert_eq!(answer(&["count", spec])["count"], count);
    }
}

#[test]
fn an_estimate_brackets_the_true_count() {
    let hidden =
        "{grid: 4, unknowns: {A: {values: 0-9, hidden: true}}, rules: [require: A > 7 + r1c1]}";
    for (spec, truth) in [
        ("classic", 6_670_903_752_021_072_936_960f64),
        ("grid: 6", 28_200_960.),
        (hidden, 72.),
    ] {
        let found = answer(&["count", spec, "--estimate"]);
        let [low, high] = [0, 1].map(|end| {
            found["interval"][end]
                .as_str()
                .unwrap()
                .parse::<f64>()
                .unwrap()
        });
        // One interval in twenty misses, so this allows twice the width.
        let width = high - low;
        assert!(
            width < truth / 4. && (low - width / 2.) < truth && truth < (high + width / 2.),
            "{found}"
        );
    }
    let with = |threads| {
        answer(&["count", "grid: 6", "--estimate", "--threads", threads])["interval"].clone()
    };
    assert_eq!(with("1"), with("3"));
    let rare = run(
        &[
            "count",
            "non-consecutive",
            "--estimate",
            "--samples",
            "10",
            "--json",
        ],
        "",
    );
    assert_eq!((rare.status, &rare.object()["interval"]), (3, &Value::Null));
}

#[test]
fn compare_agrees_with_the_lists_of_solutions() {
    let listed: Vec<_> = SMALL.iter().map(|spec| (spec, grids(spec))).collect();
    for (at, (a, ours)) in listed.iter().enumerate() {
        for (b, theirs) in &listed[at..] {
            let found = answer(&["compare", a, b]);
            for (holds, only, left, right) in [
                ("a_implies_b", "only_a", ours, theirs),
                ("b_implies_a", "only_b", theirs, ours),
            ] {
                assert_eq!(found[holds], left.is_subset(right), "{a} and {b}");
                let grid = found[only]["solution"]["digits"].to_string();
                assert_eq!(
                    left.contains(&grid) && !right.contains(&grid),
                    !left.is_subset(right),
                    "{a} and {b}"
                );
            }
        }
    }
}

#[test]
fn compare_goes_by_meaning_and_not_by_name() {
    let restated = "rules: [require: all(distinct(block) for block in grid.corners)]";
    let redefined = "{rules: [anti-king], define: {anti-king: {require: r1c1 < r1c2}}}";
    let shaded = |least| {
        format!("{{use: yin-yang, rules: [require: sum(c.shaded for c in grid.cells) >= {least}]}}")
    };
    for (a, b, size, verdict) in [
        ("anti-king", restated, "9", "equivalent"),
        ("anti-king", redefined, "9", "neither"),
        ("miracle", "anti-knight", "9", "a-implies-b"),
        ("latin-square", "classic", "9", "b-implies-a"),
        ("yin-yang", &shaded(1), "4", "equivalent"),
        ("yin-yang", &shaded(8), "4", "b-implies-a"),
        ("classic", "chaos-construction", "4", "a-implies-b"),
    ] {
        let found = answer(&["compare", a, b, "--size", size]);
        assert_eq!(found["verdict"], verdict, "{a} and {b}");
    }
    assert_eq!(run(&["compare", "grid: 4", "grid: 6"], "").status, 2);
}

#[test]
fn a_survey_counts_each_combination_and_finds_the_minimal_impossible_ones() {
    let found = answer(&[
        "survey",
        "grid: 4",
        "anti-knight,diagonals",
        "anti-king",
        "cage: 3 r1c1 r1c2",
        "--exact",
    ]);
    let rows = found["rows"].as_array().unwrap();
    assert_eq!(rows.len(), 16);
    for row in rows {
        let rules: Vec<&str> = row["rules"]
            .as_array()
            .unwrap()
            .iter()
            .filter_map(Value::as_str)
            .collect();
        let count = grids(&format!("{{grid: 4, rules: [{}]}}", rules.join(", "))).len();
        assert_eq!(row["count"], count.to_string(), "{row}");
        assert_eq!(
            row["verdict"],
            if count == 0 { "impossible" } else { "possible" }
        );
        assert_eq!(
            !row["settled_by"].is_null(),
            count == 0 && row["minimal"] == false,
            "{row}"
        );
    }
    let minimal: Vec<&Value> = found["minimal"]
        .as_array()
        .unwrap()
        .iter()
        .map(|row| &row["rules"])
        .collect();
    assert_eq!(
        minimal,
        [&json!(["anti-king"]), &json!(["anti-knight", "diagonals"])]
    );
}

#[test]
fn a_clue_that_lifts_a_negative_rule_is_not_skipped() {
    let board = "{grid: {size: 1x2, digits: 1-2, boxes: none}, use: consecutive}";
    let csv = run(&["survey", board, "consecutive: r1c1 r1c2", "--csv"], "").out;
    let rows = [
        "rules,verdict,count,exact,minimal,settled_by",
        ",impossible,0,true,true,",
        "consecutive: r1c1 r1c2,possible,2,true,false,",
    ];
    assert_eq!(csv.lines().collect::<Vec<_>>(), rows);
}

#[test]
fn a_survey_varies_sizes_and_options() {
    let found = answer(&[
        "survey",
        "classic",
        "require: r1c1 > least",
        "--size",
        "4,6",
        "--vary",
        "least=3-4",
        "--limit",
        "100",
    ]);
    let counts: Vec<&str> = found["rows"]
        .as_array()
        .unwrap()
        .iter()
        .map(|row| row["count"].as_str().unwrap())
        .collect();
    assert_eq!(
        counts,
        ["100", "72", "100", "0", "100", "100", "100", "100"]
    );
    for (args, words) in [
        (&["--vary", "mine=1-2"][..], "`mines`"),
        (&["anti-knigt"], "`anti-knight`"),
    ] {
        let run = run(&[&["survey", "mines"], args].concat(), "");
        assert!(
            run.status == 2 && run.err.contains(words),
            "{}",
            run.transcript()
        );
    }
}

#[test]
fn a_surveys_certificates_can_be_checked() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name).to_str().unwrap().to_owned();
    for _ in 0..2 {
        answer(&[
            "survey",
            "grid: 4",
            "anti-knight",
            "diagonals",
            "anti-king",
            "--certificates",
            &path(""),
        ]);
    }
    let names = std::fs::read_dir(folder.path())
        .unwrap()
        .map(|entry| entry.unwrap().file_name());
    let (grids, proofs) = (
        ["2_anti-knight.yaml", "3_diagonals.yaml"],
        ["4_anti-king", "5_anti-knight_diagonals"],
    );
    assert_eq!(
        BTreeSet::from_iter(names),
        [grids, proofs]
            .concat()
            .into_iter()
            .map(Into::into)
            .collect()
    );
    for grid in grids.map(|name| answer(&["check", &path(name)])) {
        assert_eq!(
            (&grid["valid"], &grid["complete"]),
            (&json!(true), &json!(true))
        );
    }
    for proof in proofs {
        assert_eq!(answer(&["verify", &path(proof)])["verdict"], "none");
    }
}

#[test]
fn a_time_out_is_undecided() {
    let timed = |args: &[&str]| {
        let run = run(
            &[args, &["--json", "--timeout", "0.000000001"]].concat(),
            "",
        );
        assert_eq!(run.status, 3, "{}", run.transcript());
        run.object()
    };
    let survey = timed(&["survey", "miracle", "diagonals"]);
    assert_eq!(
        (&survey["rows"][1]["verdict"], &survey["minimal"]),
        (&json!("undecided"), &json!([]))
    );
    assert_eq!(timed(&["fewest", "classic"])["proved"], false);
    assert_eq!(
        timed(&["compare", "miracle", "diagonal"])["verdict"],
        "unknown"
    );
    assert_eq!(timed(&["count", "classic", "--classes"])["exact"], false);
}

#[test]
fn a_count_stops_inside_one_huge_branch() {
    let wide = "grid: {size: 3x12, boxes: none}";
    let ran = run(&["count", wide, "--json", "--timeout", "2"], "");
    assert_eq!(
        json!([ran.status, ran.object()["exact"]]),
        json!([3, false])
    );
}
