//! What goes into a certificate's folder, and what it may replace.

use std::path::{Path, PathBuf};

use super::{Desk, NONE, UNIQUE};

fn all_text(folder: &Path) -> String {
    let text = |path: PathBuf| match path.is_dir() {
        true => all_text(&path),
        false => std::fs::read_to_string(path).unwrap(),
    };
    let entries = std::fs::read_dir(folder).unwrap();
    entries.map(|entry| text(entry.unwrap().path())).collect()
}

#[test]
fn a_certificate_holds_what_the_puzzle_uses_and_nothing_private() {
    let private = "# secret\ntitle: secret\nauthor: secret\nsource: secret\nabout: secret\n\
        givens: {r4c4: 4}\nsolution: {r4c4: 4}\n";
    let low = "define: {low: {params: {c: cell}, require: c == 1}} # secret";
    for (own_use, near_use) in [
        ("near.yaml", "sub/low.yaml"),
        ("near.yaml, ../secret/far.yaml", ""),
        ("near.yaml", "../secret/far.yaml"),
        ("near.yaml, DESK/secret/far.yaml", ""),
        ("near.yaml, DESK/own/near.yaml", "sub/low.yaml"),
        ("near.yaml, ../own/near.yaml", "sub/low.yaml"),
    ] {
        let desk = Desk::new();
        let root = desk.0.path().to_str().unwrap();
        desk.write("secret/far.yaml", &format!("{private}{low}"));
        desk.write("own/sub/low.yaml", &format!("{private}{low}"));
        let near = format!("{private}grid: 4\nuse: [diagonal, {near_use}]\nrules: [odd: r1c1]");
        desk.write("own/near.yaml", &near);
        let spec = UNIQUE
            .replace("use: diagonal", &format!("use: [{own_use}]"))
            .replace("odd", "low");
        let spec = format!("# yaml-language-server: $schema=DESK/schema.json\n{spec}");
        desk.write("own/mine.yaml", &spec.replace("DESK", root));
        let mine = format!("{root}/own/mine.yaml");
        let proved = desk.run(&["prove", &mine, "--out", "proof"], "");
        assert_eq!(proved.status, 0, "{proved:?}");
        let text = all_text(&desk.path("proof"));
        for leak in [root, "secret", "../", "r4c4: 4"] {
            assert!(
                !text.contains(leak),
                "{leak}, with {own_use} and {near_use}"
            );
        }
        std::fs::remove_dir_all(desk.path("own")).unwrap();
        std::fs::remove_dir_all(desk.path("secret")).unwrap();
        desk.assert_verified("unique");
        assert_eq!(desk.run(&["solve", "proof/puzzle.yaml"], "").status, 0);
    }
}

#[test]
fn an_error_quotes_a_used_file_only_if_it_is_meant_for_a_spec() {
    let error = |text: &str| {
        let desk = Desk::new();
        desk.write("other.yaml", text);
        let run = desk.run(&["prove", "--json", "--out", "proof"], "use: other.yaml");
        assert_eq!(run.status, 2, "{run:?}");
        run.err + &run.out
    };
    for stranger in [
        "secret",
        "TOKEN=secret\nOTHER=secret",
        "user:secret:1000:1000::/home/user:/bin/sh",
        "user: secret",
        "title: Notes\npassword: secret",
        "Title: Notes\nthe word is secret",
        "format: secret\nhost: a\nport: 1",
        "- secret\n- secret",
        "key: [secret",
        "{\"title\": \"a\", \"token\": \"secret\"}",
        "secret: 1\nsecret: 2",
    ] {
        let said = error(stranger);
        assert!(
            said.contains("is not a spec") && !said.contains("secret"),
            "{said}"
        );
    }
    for faulty in [
        "rule: [slip]",
        "grid: 4\nrules: [slip",
        "grid: 4\nboxes: slip",
    ] {
        assert!(error(faulty).contains("slip"), "{faulty}");
    }
}

#[test]
fn only_a_certificate_is_replaced_and_only_on_request() {
    let desk = Desk::proving(UNIQUE, &["--drat"]);
    desk.write("proof/notes.txt", "mine");
    let refused = desk.run(&["prove", "--out", "proof"], NONE);
    assert!(
        refused.status == 2 && refused.err.contains("--force"),
        "{refused:?}"
    );
    assert_eq!(
        desk.run(&["prove", "--out", "proof", "--force"], "grid: 4")
            .status,
        1
    );
    desk.assert_verified("unique");
    assert_eq!(
        desk.run(&["prove", "--out", "proof", "--force"], NONE)
            .status,
        0
    );
    desk.assert_verified("none");
    let is_file = |name: &String| Path::is_file(&desk.path("proof").join(name));
    let files = Vec::from_iter(desk.listing("proof").into_iter().filter(is_file));
    assert_eq!(
        files,
        [
            "certificate.json",
            "formula.cnf",
            "notes.txt",
            "proof.lrat",
            "puzzle.yaml"
        ]
    );

    desk.write("puzzle.yaml", "precious");
    for out in [".", "puzzle.yaml"] {
        assert_eq!(
            desk.run(&["prove", "--out", out, "--force"], NONE).status,
            2
        );
    }
    assert_eq!(
        (desk.read("puzzle.yaml"), desk.listing(".").len()),
        ("precious".into(), 2)
    );
}

#[test]
fn a_forced_batch_leaves_only_certificates_of_its_own_puzzles() {
    let desk = Desk::new();
    let prove = |flags: &[&str], batch: &[&str]| {
        let args = [&["prove", "--out", "proofs"], flags].concat();
        desk.run(&args, &batch.join("---\n")).status
    };
    let uses_file = "use: base.yaml\n";
    desk.write("base.yaml", UNIQUE);
    assert_eq!(
        prove(&[], &[UNIQUE, UNIQUE, UNIQUE, UNIQUE, uses_file, UNIQUE]),
        0
    );
    desk.write("proofs/6/notes.txt", "mine");
    desk.write("base.yaml", "grid: 4");
    let changed = [UNIQUE, "grid: 4\n", NONE, "grid: oops\n", uses_file];
    assert_eq!(prove(&[], &changed), 2);
    assert_eq!(prove(&["--force"], &["grid: oops\n"; 2]), 2);
    assert_eq!(desk.listing("proofs").len(), 6);

    assert_eq!(prove(&["--force"], &changed), 2);
    assert_eq!(desk.listing("proofs"), ["1", "3", "6"]);
    assert_eq!(desk.read("proofs/3/puzzle.yaml").replace("---\n", ""), NONE);
    assert_eq!(desk.listing("proofs/6"), ["notes.txt"]);
    // Neither is proved anew, but the first has not changed.
    assert_ne!(prove(&["--force", "--budget=1"], &[UNIQUE, UNIQUE]), 0);
    assert_eq!(desk.listing("proofs"), ["1", "6"]);
    assert_eq!(desk.run(&["verify", "proofs/1"], "").status, 0);
}
