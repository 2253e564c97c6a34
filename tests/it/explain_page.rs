//! `explain --html`, in a real browser.

use serde_json::{Value, json};

use crate::browser::Browser;
use crate::command::{root, run};

/// A property of each element that matches and is on show.
fn shown(browser: &mut Browser, selector: &str, property: &str) -> Value {
    browser.value(&format!(
        "[...document.querySelectorAll('{selector}')].filter(node => getComputedStyle(node).display != `none`).map(node => node.{property})"
    ))
}

fn heading(browser: &mut Browser) -> String {
    shown(browser, "#heading", "textContent")[0]
        .as_str()
        .unwrap()
        .to_owned()
}

fn count(browser: &mut Browser, selector: &str) -> usize {
    shown(browser, selector, "id").as_array().unwrap().len()
}

#[test]
#[ignore = "needs chromium"]
fn the_page_steps_through_the_solve() {
    let title = "</script><b id=stray>&amp;";
    let killer = std::fs::read_to_string(root().join("specs/examples/killer.yaml")).unwrap();
    let spec = format!("title: '{title}'\n{}", killer.split_once('\n').unwrap().1);
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("solve.html");
    let answer = run(
        &[
            "explain",
            "--json",
            "--html",
            "--out",
            file.to_str().unwrap(),
        ],
        &spec,
    )
    .object();
    let steps = answer["steps"].as_array().unwrap();
    let browser = &mut Browser::open(&file);

    assert_eq!(shown(browser, "h1, #stray", "textContent"), json!([title]));
    assert_eq!(heading(browser), "The puzzle");
    assert_eq!(
        [".piece", ".lit", ".candidates text"].map(|selector| count(browser, selector)),
        [0, 0, 729]
    );

    browser.press("ArrowRight");
    let first = &steps[0];
    assert_eq!(
        heading(browser),
        format!("Step 1 of {}: innies-outies", steps.len())
    );
    assert_eq!(shown(browser, "#text", "textContent")[0], first["text"]);
    assert_eq!(shown(browser, ".cell.focus", "id"), first["cells"]);
    assert_eq!(count(browser, ".clue.lit"), 3);
    assert_eq!(
        count(browser, ".going"),
        first["remove"].as_array().unwrap().len()
    );
    let fills = shown(
        browser,
        ".cell.focus, #r5c5:not(.focus)",
        "computedStyleMap().get(`fill`).toString()",
    );
    assert_eq!(
        fills
            .as_array()
            .unwrap()
            .iter()
            .filter(|fill| *fill == "rgb(255, 255, 255)")
            .count(),
        1
    );

    let placing = steps
        .iter()
        .position(|step| step["place"][0].is_object())
        .unwrap();
    (0..placing).for_each(|_| browser.click("#next"));
    let placed = &steps[placing]["place"][0];
    assert_eq!(shown(browser, ".cell.placed", "id")[0], placed["cell"]);
    assert_eq!(
        shown(browser, ".piece", "textContent.trim()")[0],
        placed["digit"].to_string()
    );
    browser.press("ArrowLeft");
    assert_eq!(count(browser, ".piece"), 0);

    browser.click("#last");
    assert_eq!(shown(browser, "#text", "textContent")[0], answer["text"]);
    assert_eq!(
        [".piece", ".candidates text"].map(|selector| count(browser, selector)),
        [81, 0]
    );
    browser.click("#back");
    assert!(heading(browser).starts_with(&format!("Step {0} of {0}", steps.len())));
    browser.press("Home");
    browser.click("#pencil");
    assert_eq!(
        [".piece", ".candidates text"].map(|selector| count(browser, selector)),
        [0, 0]
    );
    browser.click("#steps li:nth-child(2)");
    assert!(heading(browser).starts_with("Step 2 of"));

    let events = |method: &str| {
        browser
            .events
            .iter()
            .filter(|event| event["method"] == method)
            .count()
    };
    assert_eq!(
        events("Network.requestWillBeSent"),
        1,
        "the page needs nothing but itself"
    );
    assert_eq!(events("Runtime.exceptionThrown"), 0);
}

#[test]
#[ignore = "needs chromium"]
fn unknowns_are_drawn_as_they_are_found() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("solve.html");
    std::fs::write(
        &file,
        run(&["explain", "--html", "specs/examples/yin-yang.yaml"], "").out,
    )
    .unwrap();
    let browser = &mut Browser::open(&file);
    browser.press("ArrowRight");
    // The three cells with a dark circle.
    assert_eq!(count(browser, ".piece"), 3);
    browser.press("End");
    // The shading of each of the 36 cells, and all the digits but the four givens.
    assert_eq!(count(browser, ".piece"), 36 + 32);
}
