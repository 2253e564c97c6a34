//! What is proved, and that its certificate holds, in this release and later ones.

use serde_json::{Value, json};

use super::{Desk, HARD, NONE, UNIQUE, by_another_build, state, without_last_line};
use crate::command::{root, run};
use crate::solver;

#[test]
fn each_kind_of_puzzle_is_proved_by_each_solver() {
    let cases = [
        (UNIQUE, "unique"),
        (NONE, "none"),
        ("grid: 4\ngivens: {r1c1: 1, r1c2: 1}", "none"),
        ("grid: 4\nrules: [require: False]", "none"),
        ("grid: 1", "unique"),
        ("givens: 12.4 .4.2 2.4. ...1\nunknowns: {H: {values: 1-9, hidden: true}}", "unique"),
        ("givens: 12.4 .4.2 2.4. ...1\nunknowns: {A: {values: 1-500}}\nrules: [require: A == 99 * r1c3]", "unique"),
        (
            "givens: 12.4 .4.2 2.4. ...1\nunknowns: {up: {per: edge, values: bool}, n: {per: odd, values: 1-4}}
rules:\n  - odd: r1c3\n  - require: all(up(a, b) == (a < b) for a, b in grid.edges)
  - require: all(o.n == o.c for o in clues(\"odd\"))",
            "unique",
        ),
        // All digits are alike here, which the ordinary solver makes use of.
        ("grid: 4\nrules: [anti-king]", "none"),
    ];
    for (spec, verdict) in cases {
        for flags in [&["--drat"][..], &["--backend", "varisat", "--plain"]] {
            Desk::proving(spec, flags).assert_verified(verdict);
        }
    }
}

#[test]
fn every_example_proves_and_verifies() {
    let examples = std::fs::read_dir(root().join("specs/examples")).unwrap();
    let examples = Vec::from_iter(examples.map(|it| it.unwrap().path().display().to_string()));
    let (desk, names) = (
        Desk::new(),
        Vec::from_iter(examples.iter().map(String::as_str)),
    );
    let proved = desk.run(&[&["prove", "--out", "."], &names[..]].concat(), "");
    assert_eq!(proved.status, 0, "{proved:?}");
    let folders = desk.listing(".");
    let verified = desk.run(
        &[
            vec!["verify", "--json"],
            folders.iter().map(String::as_str).collect(),
        ]
        .concat(),
        "",
    );
    let is_good = |it: &&Value| it["result"] == "verified" && it["verdict"] == "unique";
    assert_eq!(
        verified.objects().iter().filter(is_good).count(),
        examples.len(),
        "{verified:?}"
    );
}

#[test]
fn several_solutions_get_no_certificate() {
    let differs_in_an_unknown = "givens: 12.4 .4.2 2.4. ...1\nunknowns: {A: {values: 1-2}}";
    let is_stated_wrongly = "givens: 12.4 .4.2 2.4. ...1\nsolution: {r1c3: 1}";
    for spec in [
        "grid: 4",
        "grid: {size: 2, boxes: none}",
        differs_in_an_unknown,
        is_stated_wrongly,
    ] {
        let desk = Desk::new();
        let run = desk.run(&["prove", "--json", "--out", "proof"], spec);
        assert_eq!(
            (run.status, &run.object()["certificate"]),
            (1, &Value::Null),
            "{run:?}"
        );
        assert!(desk.listing(".").is_empty());
    }
}

/// Without its last clause the formula has the one solution, by the word of another solver.
#[test]
fn the_formula_excludes_just_the_solution() {
    let desk = Desk::proving(UNIQUE, &[]);
    let formula = desk.read("proof/formula.cnf");
    assert_eq!(solver::answer(&formula), "s UNSATISFIABLE\n");
    desk.write("model", &solver::answer(&without_last_line(&formula)));
    let decoded = desk
        .run(
            &["cnf", "--json", "proof/puzzle.yaml", "--decode", "model"],
            "",
        )
        .object();
    assert_eq!(
        decoded["solutions"][0],
        serde_json::from_str::<Value>(&desk.read("proof/solution.json")).unwrap()
    );
}

#[test]
fn a_time_out_is_partial_and_writes_nothing() {
    for backend in ["auto", "varisat"] {
        let desk = Desk::new();
        let run = desk.run(
            &[
                "prove",
                "--json",
                "-o",
                "proof",
                "--timeout",
                "0.2",
                "--backend",
                backend,
            ],
            HARD,
        );
        assert_eq!(
            (run.status, &run.object()["verdict"]),
            (3, &json!("unknown")),
            "{run:?}"
        );
        assert!(desk.listing(".").is_empty());
    }
    let desk = by_another_build(HARD);
    desk.set("verdict", json!("none"));
    let run = desk.run(&["verify", "--json", "--timeout", "0.2", "proof"], "");
    assert_eq!(
        (
            run.status,
            &run.object()["result"],
            &run.object()["verdict"]
        ),
        (3, &json!("partial"), &json!("unknown"))
    );
}

/// It is never written again. Whether its formula is still this build's depends on the encoding.
#[test]
fn the_stored_certificate_of_format_1_holds() {
    let run = run(&["verify", "--json", "tests/certificate-1"], "");
    let answer = run.object();
    assert_eq!(
        (run.status, &answer["verdict"]),
        (0, &json!("unique")),
        "{answer}"
    );
    for part in ["files", "solution", "proof", "drat"] {
        assert_eq!(state(&answer, part), "confirmed", "{answer}");
    }
    assert!(
        ["formula", "new-proof"]
            .iter()
            .any(|part| state(&answer, part) == "confirmed"),
        "{answer}"
    );
}

#[test]
fn a_newer_format_and_a_wrong_folder_are_bad_input() {
    let desk = Desk::proving(NONE, &[]);
    desk.write("proof/certificate.json", r#"{"format": 3, "verdict": []}"#);
    for (folder, cause) in [
        ("proof", "newer"),
        ("nowhere", "no such folder"),
        (".", "not a certificate"),
    ] {
        let run = desk.run(&["verify", "--json", folder], "");
        assert!(
            run.status == 2 && run.err.contains(cause) && run.object()["error"].is_string(),
            "{run:?}"
        );
    }
}
