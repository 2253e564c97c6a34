//! The questions about a whole rule set, a file for each. All refuse one with unread parts.

pub mod canonical;
pub mod catalogue;
pub mod chart;
pub mod compare;
pub mod estimate;
pub mod fewest;
pub mod frequencies;
pub mod generate;
pub mod long_count;
pub mod merge;
pub mod optimize;
pub mod survey;
