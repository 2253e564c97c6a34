//! Writes a loaded spec for another program, and says what that program cannot hold.

mod fpuzzles;
mod iss;
mod iss_clues;
mod known;
mod line;
mod own;
mod penpa;
mod sudokupad;

use crate::board::{Board, HouseKind, Tiling};
use crate::render::picture::Shape;
use crate::source::{Diagnostic, Result, counted};
use crate::spec::{Clue, ClueKind, Spec, Unknown};

/// A format that a puzzle can be written in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Target {
    /// A spec
    Yaml,
    /// The same spec, written as JSON
    Json,
    /// A link for f-puzzles
    Fpuzzles,
    /// A link to play in SudokuPad
    Sudokupad,
    /// A link to play in Penpa+
    Penpa,
    /// A constraint string for Interactive Sudoku Solver
    Iss,
    /// The givens on one line
    Line,
}

pub struct Export {
    pub text: String,
    /// What the target cannot hold.
    pub lost: Vec<String>,
}

impl Target {
    pub(crate) fn carries_solution(self) -> bool {
        matches!(self, Self::Fpuzzles | Self::Sudokupad | Self::Penpa)
    }
}

/// `solution` has a digit for each cell. A board that the target cannot hold at all is an error.
pub fn export(spec: &Spec, target: Target, solution: Option<&[i64]>) -> Result<Export> {
    let mut losses = Losses::default();
    let solution = solution.filter(|_| spec.board.has_digits());
    let text = match target {
        Target::Yaml => own::yaml(spec),
        Target::Json => own::json(spec)?,
        Target::Fpuzzles => fpuzzles::link(spec, solution, &mut losses)?,
        Target::Sudokupad => sudokupad::link(spec, solution, &mut losses)?,
        Target::Penpa => penpa::link(spec, solution, &mut losses)?,
        Target::Iss => iss::string(spec, &mut losses)?,
        Target::Line => line::line(spec, &mut losses)?,
    };
    if matches!(target, Target::Penpa | Target::Iss | Target::Line) {
        losses.note(spec.fog.is_some(), "the fog");
        let unread = spec.unread.iter();
        losses
            .notes
            .extend(unread.map(|item| format!("what is unread: {item}")));
    }
    let is_stuck = spec.fog.is_some()
        && solution.is_none()
        && matches!(target, Target::Fpuzzles | Target::Sudokupad);
    losses.note(is_stuck, "the solution, without which the fog never clears");
    Ok(Export {
        text,
        lost: losses.list(),
    })
}

#[derive(Default)]
struct Losses {
    notes: Vec<String>,
    /// Names of rules, each with how many of its clues were lost.
    clues: Vec<(String, usize)>,
}

impl Losses {
    fn clue(&mut self, clue: &Clue) {
        let name = match clue.kind {
            ClueKind::Stated { .. } => "stated unknown",
            _ => clue.rule_name(),
        };
        match self.clues.iter_mut().find(|(other, _)| other == name) {
            Some((_, count)) => *count += 1,
            None => self.clues.push((name.to_owned(), 1)),
        }
    }

    fn note(&mut self, is_lost: bool, what: &str) {
        self.notes.extend(is_lost.then(|| what.to_owned()));
    }

    /// The clues that a player of the picture would not learn of.
    fn undrawn(&mut self, spec: &Spec, drawn: &[Shape]) {
        let before = self.clues.len();
        for (index, clue) in spec.clues.iter().enumerate() {
            let is_local = matches!(clue.kind, ClueKind::Rule(_) | ClueKind::Stated { .. })
                && !spec.cells_of(clue).is_empty();
            let is_untold = matches!(&clue.kind, ClueKind::Rule(clue) if clue.rule.about.is_empty() && spec.about.is_none());
            if is_untold || (is_local && !drawn.iter().any(|shape| shape.clue == index)) {
                self.clue(clue);
            }
        }
        let has_lost_clues = self.clues.len() > before;
        self.note(
            has_lost_clues,
            "the look or the wording of rules without `draw` or `about`",
        );
    }

    /// What only a spec can state.
    fn unknowns_and_values(&mut self, spec: &Spec) {
        self.notes.extend(
            spec.unknowns
                .iter()
                .map(|unknown| format!("the unknown `{}`", unknown.name)),
        );
        let mut lines = spec.unknowns.iter().filter_map(Unknown::line);
        self.note(
            lines.any(|line| !line.walls.is_empty() || !line.one_way.is_empty()),
            "the walls and one-way steps of lines",
        );
        self.note(spec.value.is_some(), "what each cell counts as (`value`)");
    }

    fn list(&self) -> Vec<String> {
        let clues = self
            .clues
            .iter()
            .map(|(name, count)| counted(*count, &format!("`{name}` clue")));
        self.notes.iter().cloned().chain(clues).collect()
    }
}

fn has_houses(board: &Board, kind: HouseKind) -> bool {
    board.houses.iter().any(|house| house.kind == kind)
}

/// One full rectangle of square cells.
fn is_rectangle(board: &Board) -> bool {
    board.tiling == Tiling::Square
        && board.squares.len() == 1
        && board.cell_count() == board.height * board.width
}

/// One full square, with the digits from 1 to its side.
fn is_plain_square(board: &Board) -> bool {
    is_rectangle(board)
        && board.height == board.width
        && board.digits.iter().copied().eq(1..=board.width as i64)
}

fn unfit(target: &str, holds: &str) -> Diagnostic {
    Diagnostic::plain(format!(
        "{target} cannot hold this board: it takes only {holds}"
    ))
    .with_help("a picture shows any board, and the `yaml` format keeps everything")
}
