//! A certificate that has been changed is never verified.

use serde_json::json;

use super::{Desk, NONE, UNIQUE, by_another_build, state, without_last_line};

fn first_half(text: &str) -> String {
    text[..text.len() / 2].into()
}

#[test]
fn a_changed_or_cut_off_file_is_rejected_even_with_new_digests() {
    type Change = fn(&str) -> String;
    let changes: [(&str, Change, &str); 14] = [
        (
            "puzzle.yaml",
            |text| text.replace("  - odd: r1c1\n", ""),
            "formula",
        ),
        (
            "puzzle.yaml",
            |text| text.replace("odd", "even"),
            "solution",
        ),
        ("puzzle.yaml", |text| text.replace("odd", "ood"), "puzzle"),
        (
            "puzzle.yaml",
            |text| format!("{text}solution: {{r1c1: 3}}\n"),
            "solution",
        ),
        ("variants/diagonal.yaml", |_| "rules: []\n".into(), "puzzle"),
        (
            "solution.json",
            |text| text.replacen("[1,2,", "[2,1,", 1),
            "solution",
        ),
        (
            "solution.json",
            |text| text.replacen("[1,2,", "[1,7,", 1),
            "solution",
        ),
        (
            "solution.json",
            |text| text.replacen("[1,2,", "[2,", 1),
            "solution",
        ),
        ("solution.json", first_half, "solution"),
        (
            "formula.cnf",
            |text| without_last_line(text) + "-1 0\n",
            "formula",
        ),
        ("formula.cnf", first_half, "formula"),
        ("proof.lrat", without_last_line, "proof"),
        (
            "proof.lrat",
            |text| {
                text.lines()
                    .skip(1)
                    .map(|line| format!("{line}\n"))
                    .collect()
            },
            "proof",
        ),
        ("proof.drat", without_last_line, "drat"),
    ];
    for (name, change, part) in changes {
        let desk = Desk::proving(UNIQUE, &["--drat"]);
        desk.edit(name, change);
        desk.assert_rejected("files");
        desk.reseal();
        desk.assert_rejected(part);
    }
}

#[test]
fn a_changed_manifest_or_a_missing_file_is_rejected() {
    for (spec, claim, part) in [(UNIQUE, "none", "formula"), (NONE, "unique", "solution")] {
        let desk = Desk::proving(spec, &[]);
        desk.set("verdict", json!(claim));
        desk.assert_rejected(part);
    }
    let desk = Desk::proving(UNIQUE, &[]);
    std::fs::remove_file(desk.path("proof/proof.lrat")).unwrap();
    desk.assert_rejected("proof");
    desk.set("sha256", json!({}));
    desk.assert_rejected("puzzle");
    desk.set("sha256", json!({ "../elsewhere": "" }));
    desk.assert_rejected("files");
    desk.edit("certificate.json", first_half);
    desk.assert_rejected("files");
}

#[test]
fn another_builds_formula_is_never_taken_on_trust() {
    let desk = by_another_build(UNIQUE);
    let (status, answer) = desk.verify();
    assert_eq!(
        (status, &answer["result"], &answer["verdict"]),
        (0, &json!("upheld"), &json!("unique"))
    );
    let states =
        ["files", "solution", "formula", "proof", "new-proof"].map(|part| state(&answer, part));
    assert_eq!(
        states,
        [
            "confirmed",
            "confirmed",
            "unconfirmed",
            "confirmed",
            "confirmed"
        ]
    );
    let text = desk.run(&["verify", "proof"], "").out;
    assert!(
        text.contains("NOT CONFIRMED") && !text.contains("verified"),
        "{text}"
    );
    desk.set("verdict", json!("none"));
    desk.assert_rejected("new-proof");
    by_another_build("grid: 4\n").assert_rejected("new-proof");
}
