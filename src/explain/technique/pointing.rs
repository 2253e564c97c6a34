//! A digit whose places in one house all see some other cell.

use super::{Scene, each};
use crate::board::HouseKind;
use crate::explain::Technique;
use crate::explain::deduction::{Deduction, Detail, OUTCOME, Sheet, marks_of};
use crate::explain::puzzle::Puzzle;
use crate::explain::words::by_count;
use crate::model::Mask;

/// `from_lines` picks rows and columns, or all the other houses.
pub fn intersection(scene: &mut Scene, from_lines: bool) -> Option<Deduction> {
    let sheet @ Sheet { puzzle, marks, .. } = scene.sheet();
    let mut houses = (puzzle.houses.iter()).filter(|&&house| is_line(puzzle, house) == from_lines);
    houses.find_map(|&house| {
        each(marks.open_digits(&puzzle.groups[house].cells)).find_map(|digit| {
            let found = from_house(sheet, house, digit)?;
            Some(found.or_again(None, move |sheet| from_house(sheet, house, digit)))
        })
    })
}

fn is_line(puzzle: &Puzzle, house: usize) -> bool {
    matches!(
        puzzle.kind_of(house),
        Some(HouseKind::Row | HouseKind::Column)
    )
}

fn from_house(sheet: Sheet, house: usize, digit: Mask) -> Option<Deduction> {
    let Sheet { puzzle, marks, .. } = sheet;
    let cells = &puzzle.groups[house].cells;
    let places = marks.holders(cells, digit);
    marks.seeing_all(puzzle, &places, digit).first()?;
    let points_too = |&other: &Mask| {
        marks.holders(cells, other) == places
            && !marks.seeing_all(puzzle, &places, other).is_empty()
    };
    let digits = each(marks.values[places[0]])
        .filter(points_too)
        .fold(0, |all, one| all | one);
    let targets = marks.seeing_all(puzzle, &places, digits);
    if sheet.detail == Detail::Facts {
        let facts = marks_of(&targets, !digits).collect();
        return Some(Deduction::bare(Technique::Pointing, facts));
    }
    let shared = puzzle.groups_with(&[&places[..], &targets].concat()).next();
    let all = if places.len() == 2 { "both" } else { "all" };
    let (outcome, clues) = if let Some(other) = shared {
        let outcome = format!("{all} in {}, so {OUTCOME}", puzzle.group(other));
        (outcome, Vec::new())
    } else {
        let clues = puzzle.clues_of_sight(&places, &targets);
        let outcome = format!(
            "so {}, which {} them {all}{}, cannot be {}",
            puzzle.cells(&targets, "and"),
            by_count(targets.len(), "sees", "see"),
            puzzle.by_clues(&clues),
            puzzle.digits(digits, "or")
        );
        (outcome, clues)
    };
    let text = format!(
        "in {}, {} {} only in {}, {outcome}",
        puzzle.group(house),
        puzzle.digits(digits, "and"),
        by_count(digits.count_ones() as usize, "fits", "fit"),
        puzzle.cells(&places, "or")
    );
    let is_box = |other: usize| puzzle.kind_of(other) == Some(HouseKind::Box);
    let technique = match is_line(puzzle, house) && shared.is_some_and(is_box) {
        true => Technique::BoxLine,
        false => Technique::Pointing,
    };
    Some(
        Deduction::removal(technique, text, &targets, digits, places)
            .in_groups([house].into_iter().chain(shared))
            .by_clues(clues)
            .reading(marks_of(cells, digits)),
    )
}
