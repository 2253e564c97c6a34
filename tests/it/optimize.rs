//! `optimize` against plain listing, and its certificates and shards.

use serde_json::{Value, json};

use crate::command::{Run, run};

fn optimize(spec: &str, way: &str, expression: &str, more: &[&str]) -> Run {
    run(&[&["optimize", spec, way, expression], more].concat(), "")
}

type Measure = fn(&[Vec<i64>]) -> Option<i64>;

fn steps(grid: &[Vec<i64>]) -> impl Iterator<Item = i64> {
    let pairs = (0..grid.len()).flat_map(|line| (1..grid.len()).map(move |at| (line, at)));
    pairs.flat_map(|(line, at)| {
        let across = grid[line][at] - grid[line][at - 1];
        [across.abs(), (grid[at][line] - grid[at - 1][line]).abs()]
    })
}

const STEPS: &str = "sum(abs(a - b) for a, b in grid.edges)";
const DOTS: &str = "sum(abs(a - b) == 1 for a, b in grid.edges)";

#[test]
fn the_optimum_is_the_best_of_the_listed_solutions() {
    let measures: [(&str, Measure); 5] = [
        (DOTS, |grid| {
            Some(steps(grid).filter(|&step| step == 1).count() as i64)
        }),
        (STEPS, |grid| Some(steps(grid).sum())),
        ("-1000003 * r1c1 * r2c3 + r4c4", |grid| {
            Some(-1_000_003 * grid[0][0] * grid[1][2] + grid[3][3])
        }),
        ("12 // (r1c1 - 1)", |grid| 12i64.checked_div(grid[0][0] - 1)),
        ("r1c1 > r3c3", |grid| Some((grid[0][0] > grid[2][2]).into())),
    ];
    let digits =
        |it: &Value| serde_json::from_value::<Vec<Vec<i64>>>(it["digits"].clone()).unwrap();
    for spec in [
        "grid: 4",
        "{grid: 4, rules: [diagonals, thermo: r2c1-r2c2]}",
    ] {
        let listed = run(&["count", spec, "--list", "--json"], "").object();
        let grids = Vec::from_iter(listed["solutions"].as_array().unwrap().iter().map(digits));
        for (expression, measure) in measures {
            let values = || grids.iter().filter_map(|grid| measure(grid));
            for (way, best) in [
                ("--maximize", values().max()),
                ("--minimize", values().min()),
            ] {
                let found = optimize(spec, way, expression, &["--json"]).object();
                let summary = json!([found["best"], found["bound"], found["proved"]]);
                assert_eq!(
                    summary,
                    json!([best, best, true]),
                    "{spec} {way} {expression}"
                );
                let grid = digits(&found["solutions"][0]);
                assert!(grids.contains(&grid) && measure(&grid) == best);
            }
        }
    }
}

/// These are past the solver alone, so they go to branch and bound.
#[test]
fn sums_of_local_terms_agree_with_the_listed_solutions() {
    let spec = "{grid: 6, givens: {r1c1: 2, r4c5: 2, r6c2: 5}, rules: [thermo: r2c2 r3c3 r3c4, odd: r5c1]}";
    let listed = run(&["count", spec, "--list"], "").out;
    let row = |row: &[u8]| Vec::from_iter(row.iter().map(|digit| i64::from(digit - b'0')));
    let lines = listed.lines().filter(|line| line.len() == 36);
    let grids = Vec::from_iter(lines.map(|it| Vec::from_iter(it.as_bytes().chunks(6).map(row))));
    let measures: [(&str, Measure); 3] = [
        (STEPS, |grid| Some(steps(grid).sum())),
        (
            "7 - 3 * sum(abs(a - b) == 2 for a, b in grid.edges)",
            |grid| Some(7 - 3 * steps(grid).filter(|&step| step == 2).count() as i64),
        ),
        (
            "sum(c * (c.row * c.col % 7 - 3) for c in grid.cells)",
            |grid| {
                let term = |at: usize| {
                    grid[at / 6][at % 6] * (((at / 6 + 1) * (at % 6 + 1) % 7) as i64 - 3)
                };
                Some((0..36).map(term).sum())
            },
        ),
    ];
    for (expression, measure) in measures {
        let values = || grids.iter().filter_map(|grid| measure(grid));
        for (way, best) in [
            ("--maximize", values().max()),
            ("--minimize", values().min()),
        ] {
            let found = optimize(spec, way, expression, &["--json"]).object();
            let summary = json!([found["best"], found["proved"]]);
            assert_eq!(summary, json!([best, true]), "{way} {expression}");
        }
    }
}

#[test]
fn the_extremes_of_the_six_by_six_are_proved() {
    for (way, expression, best) in [("--minimize", STEPS, 104), ("--maximize", DOTS, 44)] {
        let found = optimize("grid: 6", way, expression, &["--json"]).object();
        assert_eq!(json!([found["best"], found["proved"]]), json!([best, true]));
    }
}

#[test]
fn a_saved_run_that_is_stopped_keeps_its_record_and_is_not_taken_for_proved() {
    let folder = tempfile::tempdir().unwrap();
    let save = folder.path().to_str().unwrap();
    let more = ["--json", "--save", save, "--parts", "1", "--timeout"];
    let ask = |seconds| {
        optimize(
            "grid: 9",
            "--maximize",
            DOTS,
            &[&more[..], &[seconds]].concat(),
        )
    };
    let first = ask("0.5").object();
    for later in [ask("0.001"), run(&["merge", "--json", save], "")] {
        let found = later.object();
        assert_eq!(json!([later.status, found["proved"]]), json!([3, false]));
        assert!(found["best"].as_i64() >= first["best"].as_i64(), "{found}");
    }
}

#[test]
fn a_constant_at_either_end_of_the_range_is_its_own_optimum() {
    for (text, value) in [
        ("2 ** 62 - 1 + 2 ** 62", i64::MAX),
        ("-(2 ** 62) * 2", i64::MIN),
    ] {
        for way in ["--maximize", "--minimize"] {
            let found = optimize("grid: 4", way, &format!("({text})"), &["--json"]).object();
            assert_eq!(
                json!([found["best"], found["proved"]]),
                json!([value, true])
            );
        }
    }
}

#[test]
fn unknowns_can_be_optimized_and_each_better_grid_is_shown() {
    let spec =
        "{grid: 4, unknowns: {A: {values: 0-99, hidden: true}}, rules: [require: A < r1c1 * r1c2]}";
    let ran = optimize(spec, "--maximize", "A", &[]);
    let shown = ran.out.lines().filter_map(|line| line.split_once('\t'));
    let values = Vec::from_iter(shown.map(|(value, _)| value.parse::<i64>().unwrap()));
    assert!(
        values.is_sorted_by(|a, b| a < b) && values.ends_with(&[11]),
        "{ran:?}"
    );
    assert!(ran.out.ends_with("11: proved to be the greatest\n"));
}

#[test]
fn no_solution_a_time_out_and_a_slip_each_have_their_status() {
    let none = optimize(
        "{grid: 4, use: anti-king}",
        "--maximize",
        "r1c1",
        &["--json"],
    );
    let found = none.object();
    assert_eq!(
        json!([none.status, found["best"], found["proved"]]),
        json!([1, null, true])
    );
    let stopped = optimize(
        "grid: 9",
        "--maximize",
        DOTS,
        &["--json", "--timeout", "0.3"],
    );
    assert_eq!(
        json!([stopped.status, stopped.object()["proved"]]),
        json!([3, false])
    );
    for slip in ["grid.cells", "r9c9", "1) or (2", ""] {
        let ran = optimize("grid: 4", "--minimize", slip, &[]);
        assert!(
            ran.status == 2 && ran.err.contains("<objective>"),
            "{ran:?}"
        );
    }
}

#[test]
fn a_certificate_holds_only_for_the_true_optimum() {
    let folder = tempfile::tempdir().unwrap();
    let proof = folder.path().join("proof").display().to_string();
    let made = optimize(
        "grid: 4",
        "--maximize",
        "r1c1 + r2c2",
        &["--certificate", &proof],
    );
    assert_eq!(made.status, 0, "{made:?}");
    let verified = run(&["verify", "--json", &proof], "").object();
    let claim = json!({"maximize": "r1c1 + r2c2", "best": 7});
    assert_eq!(
        json!([verified["result"], verified["optimum"]]),
        json!(["verified", claim])
    );
    let path = format!("{proof}/certificate.json");
    let manifest: Value = serde_json::from_slice(&std::fs::read(&path).unwrap()).unwrap();
    for (key, forged) in [
        ("optimum", json!({"maximize": "r1c1 + r2c2", "best": 8})),
        ("optimum", json!({"minimize": "r1c1 + r2c2", "best": 7})),
        ("optimum", json!({"maximize": "r1c1 + r2c2", "best": null})),
        ("optimum", json!(null)),
        ("verdict", json!("none")),
        ("format", json!(1)),
    ] {
        for build in [manifest["build"].clone(), json!("another")] {
            let mut manifest = manifest.clone();
            (manifest[key], manifest["build"]) = (forged.clone(), build);
            std::fs::write(&path, manifest.to_string()).unwrap();
            assert_eq!(run(&["verify", &proof], "").status, 1, "{manifest}");
        }
    }
}

#[test]
fn the_stored_certificate_of_format_2_holds() {
    let ran = run(&["verify", "--json", "tests/certificate-2"], "");
    assert_eq!(
        json!([ran.status, ran.object()["optimum"]["best"]]),
        json!([0, 7])
    );
}

#[test]
fn shards_and_a_saved_run_give_the_optimum() {
    let ask = |more: &[&str]| optimize("grid: 4", "--minimize", DOTS, more);
    let summary = |ran: Run| json!([ran.status, ran.object()["best"], ran.object()["proved"]]);
    let whole = summary(ask(&["--json"]));
    let shards = ["1/2", "2/2"].map(|shard| ask(&["--shard", shard, "--parts", "4"]).out);
    assert_eq!(
        summary(run(&["merge", "--json", "-"], &shards.concat())),
        whole
    );
    let folder = tempfile::tempdir().unwrap();
    for _ in 0..2 {
        let saved = ask(&["--json", "--save", folder.path().to_str().unwrap()]);
        assert_eq!(summary(saved), whole);
    }
}
