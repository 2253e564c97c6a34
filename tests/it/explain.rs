//! `explain` and `hint` on the command line.

use serde_json::json;

use crate::command::run;

const SMALL: &str = "givens: 12.4 .4.2 2.4. ...1";

fn hint(args: &[&str]) -> String {
    let run = run(&[&["hint", SMALL], args].concat(), "");
    assert_eq!(run.status, 0, "{run:?}");
    run.out
}

#[test]
fn a_step_names_its_changes_cells_and_clues() {
    let answer = run(
        &["explain", "--json"],
        "grid: 4\nrules:\n  - cage: 3 r1c1 r1c2\n",
    )
    .object();
    let gone = [("r1c1", 3), ("r1c1", 4), ("r1c2", 3), ("r1c2", 4)];
    let step = &answer["steps"][0];
    assert_eq!(step["technique"], "cage-combinations");
    assert_eq!(
        step["remove"],
        json!(gone.map(|(cell, digit)| json!({ "cell": cell, "digit": digit })))
    );
    assert_eq!(
        (&step["place"], &step["cells"]),
        (&json!([]), &json!(["r1c1", "r1c2"]))
    );
    assert_eq!(
        step["clues"],
        json!([{ "rule": "cage", "cells": ["r1c1", "r1c2"], "line": 3, "column": 11 }])
    );
}

#[test]
fn only_a_unique_puzzle_is_rated() {
    for (puzzle, rating, ending) in [
        (SMALL, json!("easy"), "Solved in 8 steps"),
        (
            "givens: 123. .... .... ....",
            json!(null),
            "Nothing more is forced after 1 step",
        ),
        ("givens: 11.. .... .... ....", json!(null), "varidoku why"),
    ] {
        let run = run(&["explain", "--json", puzzle], "");
        let answer = run.object();
        assert_eq!(
            (run.status, &answer["rating"], &answer["partial"]),
            (0, &rating, &json!(false))
        );
        assert!(
            answer["text"].as_str().unwrap().contains(ending),
            "{answer}"
        );
    }
}

#[test]
fn a_time_out_is_partial() {
    let run = run(
        &[
            "explain",
            "--json",
            "--timeout",
            "0.000001",
            "specs/examples/killer.yaml",
        ],
        "",
    );
    let answer = run.object();
    assert_eq!(
        (run.status, &answer["rating"], &answer["partial"]),
        (3, &json!(null), &json!(true))
    );
}

#[test]
fn steps_about_unknowns_alone_have_their_own_list() {
    let spec =
        format!("{SMALL}\nunknowns: {{A: {{values: 0-16}}}}\nrules: [require: A == r1c3 * r4c1]");
    let answer = run(&["explain", "--json"], &spec).object();
    assert_eq!(answer["steps"].as_array().unwrap().len(), 8);
    assert_eq!(answer["unknown_steps"][0]["number"], 9);
    assert_eq!(
        answer["unknown_steps"][0]["decide"],
        json!([{ "unknown": "A", "value": 12 }])
    );
}

#[test]
fn a_hint_comes_in_stages() {
    let [place, technique, digit] =
        ["where", "technique", "digit"].map(|stage| hint(&["--stage", stage]));
    assert_eq!(hint(&[]), place);
    assert!(
        place.starts_with("Look at box 1.\n") && !place.contains("single"),
        "{place}"
    );
    assert!(
        technique.contains("naked-single") && !technique.contains("r2c1"),
        "{technique}"
    );
    assert!(
        digit.ends_with("r2c1 is the last empty cell of box 1, so it is 3.\n"),
        "{digit}"
    );
}

#[test]
fn mistakes_come_before_the_next_step() {
    let grid = ["--grid", "1234 .4.2 2.4. 3..1"];
    assert!(hint(&grid).starts_with("Mistake: r4c1 is not 3.\nTake it out, then look at box 1.\n"));
    let answer = run(&[&["hint", "--json", SMALL], &grid[..]].concat(), "").object();
    assert_eq!(answer["mistakes"], json!([{ "cell": "r4c1", "digit": 3 }]));
    assert_eq!(answer["marks"][3], json!([[3, 4], [3], [2], [1]]));
    assert_eq!(
        hint(&["--grid", "1234 3412 2143 4321"]),
        "The grid is full, and it is right.\n"
    );
}

#[test]
fn a_player_may_head_for_any_of_several_solutions() {
    let mistakes =
        |grid| run(&["hint", "--json", "grid: 4", "--grid", grid], "").object()["mistakes"].take();
    assert_eq!(mistakes("4321 .... .... ...."), json!([]));
    assert_eq!(
        mistakes("123. ..3. .... ...."),
        json!([{ "cell": "r2c3", "digit": 3 }])
    );
}

#[test]
fn a_hint_leads_to_a_digit_by_just_the_steps_that_it_needs() {
    let spec = "candidates: {r1c2: 1 2, r1c5: 1 2, r9c1: 4 5, r9c5: 4 5, r9c9: 4 5 6}";
    let techniques = |job| {
        let steps = run(&[job, "--json"], spec).object()["steps"].take();
        Vec::from_iter(
            steps
                .as_array()
                .unwrap()
                .iter()
                .map(|step| step["technique"].as_str().unwrap().to_owned()),
        )
    };
    assert_eq!(
        techniques("explain"),
        ["naked-pair", "naked-pair", "naked-single"]
    );
    assert_eq!(techniques("hint"), ["naked-pair", "naked-single"]);
}

#[test]
fn a_hint_checks_the_players_pencil_marks_and_starts_from_them() {
    let answer = |marks| {
        run(
            &[
                "hint",
                "--json",
                "--candidates",
                marks,
                "givens: 1... ..2. .3.. ...4",
            ],
            "",
        )
        .object()
    };
    let solution = run(&["solve", "--json", "givens: 1... ..2. .3.. ...4"], "").object();
    let right = solution["solutions"][0]["digits"][0][1].as_i64().unwrap();
    let [sound, wrong] = [right, 6 - right].map(|digit| format!("r1c2: {digit}"));
    let [sound, wrong] = [answer(&sound), answer(&wrong)];
    assert_eq!(
        (&sound["wrong_marks"], &sound["marks"][0][1]),
        (&json!([]), &json!([right]))
    );
    assert_eq!(
        (&wrong["wrong_marks"], &wrong["marks"][0][1]),
        (&json!(["r1c2"]), &json!([2, 4]))
    );
    let spec = "candidates: {r9c1: 4 5, r9c5: 4 5, r9c9: 4 5 6}";
    let steps = |flags: &[&str]| {
        run(&[&["hint", "--json"], flags].concat(), spec).object()["steps"]
            .as_array()
            .unwrap()
            .len()
    };
    assert_eq!((steps(&[]), steps(&["--candidates", "r9c9: 6"])), (2, 1));
}

#[test]
fn a_walk_through_leaves_out_what_nothing_uses() {
    let spec = "givens: 12.4 .4.2 2.4. ...1\nrules: [less: r4c3 r4c2]";
    let full = run(&["explain", "--json", "specs/examples/killer.yaml"], "").object();
    let steps = full["steps"].as_array().unwrap();
    let first_digit = steps
        .iter()
        .position(|step| step["place"] != json!([]))
        .unwrap();
    assert!(
        first_digit < 8 && steps.len() < 130,
        "{first_digit} of {}",
        steps.len()
    );
    let lines = |flags: &[&str]| {
        let told = run(
            &[&["explain", "specs/examples/killer.yaml"], flags].concat(),
            "",
        )
        .out;
        (told
            .lines()
            .filter(|line| line.starts_with(char::is_numeric)))
        .count()
    };
    assert!(lines(&[]) < 70);
    assert_eq!(lines(&["--every-step"]), steps.len());
    assert_eq!(
        run(&["explain", "--json"], spec).object()["steps"]
            .as_array()
            .unwrap()
            .len(),
        8
    );
}

#[test]
fn why_tells_how_the_clues_clash() {
    let clash = |spec| run(&["why", "--json"], spec).object()["clash"].take();
    let cages = clash("rules: [cage: [17 r1c1 r1c2, 16 r1c5 r1c6, 3 r9c1 r9c2]]");
    assert!(!cages["steps"].as_array().unwrap().is_empty(), "{cages}");
    assert!(
        cages["text"]
            .as_str()
            .unwrap()
            .starts_with("Only 7 is left for the 16 cage")
            && !cages.to_string().contains("r9c"),
        "{cages}"
    );
    assert_eq!(
        clash("givens: 11.. .... .... ....")["text"],
        "r1c1 and r1c2 are both 1, which row 1 forbids."
    );
    assert_eq!(
        clash("givens: 123. ...4 .... ....")["text"],
        "Row 1 has no place for 4."
    );
}

#[test]
fn why_tells_only_the_steps_that_the_clash_needs() {
    let spec = "{grid: 4, rules: [thermo: r4c3 r3c2 r2c2 r1c1, even: r1c4]}";
    let clash = run(&["why", "--json"], spec).object()["clash"].take();
    assert_eq!(clash["steps"].as_array().unwrap().len(), 2, "{clash}");
    assert_eq!(clash["with_others"], false);
}

#[test]
fn why_turns_to_the_other_clues_where_the_conflict_alone_takes_a_search() {
    let spec = include_str!("mistyped.yaml");
    let clash = run(&["why", "--json"], spec).object()["clash"].take();
    assert_eq!(clash["with_others"], true, "{clash}");
    assert!(run(&["why"], spec).out.contains("The whole puzzle breaks"));
}

#[test]
fn a_run_of_singles_shares_a_line() {
    let told = run(&["explain", SMALL], "").out;
    assert!(
        told.starts_with("1-8. singles: r2c1 is 3 (box 1); r1c3 is 3 (row 1); "),
        "{told}"
    );
}

#[test]
fn like_clues_that_rule_out_the_same_make_one_step() {
    let spec = "rules: [black-dot: [r1c1 r1c2, r5c5 r6c5, r9c8 r9c9]]";
    let steps = run(&["explain", "--json"], spec).object()["steps"].take();
    assert_eq!(steps.as_array().unwrap().len(), 1);
    assert_eq!(steps[0]["remove"].as_array().unwrap().len(), 18);
    assert_eq!(steps[0]["clues"].as_array().unwrap().len(), 3);
}
