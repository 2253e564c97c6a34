//! The library's public face: a session reads puzzles, and a puzzle answers questions.

mod error;
mod files;
mod options;
mod parts;
mod puzzle;
mod questions;
mod reading;
mod reply;
mod request;
mod rule_sets;
mod runs;
mod session;

pub use error::{Error, Remark};
pub use files::write_file;
pub use options::Options;
pub use parts::cell::Cell;
pub use parts::solution::{Reading, Solution};
pub use puzzle::Puzzle;
pub use questions::count::Count;
pub use questions::solve::Answer;
pub use reading::{Entry, Text};
pub use reply::{Failure, Reply};
pub use rule_sets::catalogue::{catalogue, describe, is_variant, starter, variant_names};
pub use session::{Cancel, Progress, Session};

/// What the questions take, beside the [`Options`] that they share.
pub mod ask {
    pub use super::questions::explain::Explaining;
    pub use super::questions::hint::Stage;
    pub use super::questions::prove::{ProofBatch, Proving};
    pub use super::questions::redundant::Stripping;
    pub use super::questions::render::{Drawing, Format, Overlay};
    pub use super::rule_sets::fewest::Reducing;
    pub use super::rule_sets::generate::Generating;
    pub use super::rule_sets::optimize::Optimizing;
    pub use super::rule_sets::survey::Surveying;
    pub use super::runs::Run;
    pub use crate::explain::{Level, Technique};
    pub use crate::formats::Target;
    pub use crate::generate::Symmetry;
    pub use crate::query::Objective;
    #[cfg(not(target_family = "wasm"))]
    pub use crate::render::book::{Binding, Paper};
    pub use crate::research::saved::Shard;
    pub use crate::research::survey::Parameter;
}

/// What the questions give, each inside a [`Reply`]. A field has the same name in JSON.
pub mod answer {
    pub use super::parts::cell::Rows;
    pub use super::parts::clue::Clue;
    pub use super::parts::range::{Position, Range};
    pub use super::parts::rule::{Mark, Param, Rule};
    pub use super::parts::step::{Decision, Digit, Step, Steps};
    pub use super::parts::unknowns::{AtPlace, BySite, Name, Place, Value};
    #[cfg(not(target_family = "wasm"))]
    pub use super::questions::book::{Book, BookEntry};
    pub use super::questions::candidates::Candidates;
    pub use super::questions::check::{BoardFault, BrokenClue, Checked};
    pub use super::questions::cnf::{Decoded, Formula};
    pub use super::questions::convert::Converted;
    pub use super::questions::count::{Classes, Counted};
    pub use super::questions::examples::{FailedExample, RuleTested, Tested};
    pub use super::questions::explain::Walkthrough;
    pub use super::questions::hint::Hint;
    pub use super::questions::outline::{Argument, Outline, Plan, Tile, UnreadPart, WrittenClue};
    pub use super::questions::prove::Proof;
    pub use super::questions::redundant::{Redundant, Stripped};
    pub use super::questions::render::Picture;
    pub use super::questions::solve::Solved;
    pub use super::questions::syntax::{Content, Keyed, Syntax};
    pub use super::questions::verify::{Claim, Verification};
    pub use super::questions::why::{Ambiguity, Cause, Clash, Conflict, Repair, Statement, Why};
    pub use super::rule_sets::canonical::Canonical;
    pub use super::rule_sets::catalogue::{Described, Starter, Variant};
    pub use super::rule_sets::chart::Chart;
    pub use super::rule_sets::compare::{Comparison, Counterexample, Relation};
    pub use super::rule_sets::estimate::Estimate;
    pub use super::rule_sets::fewest::{Fewest, FewestOutcome};
    pub use super::rule_sets::frequencies::Frequencies;
    pub use super::rule_sets::generate::{Generated, NewPuzzle, NotMade};
    pub use super::rule_sets::merge::Merged;
    pub use super::rule_sets::optimize::Optimized;
    pub use super::rule_sets::survey::{SurveyRow, Surveyed};
    pub use super::runs::{InParts, ShardState};
    pub use crate::certificate::{Optimal, Outcome, Part, State};
    pub use crate::query::{Costly, Stats};
    pub use crate::research::survey::Finding;
}

/// Small parts of messages, for a front end that words its own.
pub mod wording {
    pub use crate::source::{counted, listed, nearest, printable, wrapped};
}
