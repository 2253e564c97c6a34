//! Every integration test, in one binary so that it is linked once.

mod api;
mod arrows;
mod as_read;
mod backends;
mod book;
#[cfg(unix)]
mod browser;
mod canonical;
mod certificates;
mod cli_frame;
mod cli_output;
mod command;
mod counting;
mod docs;
mod drawn;
mod errors;
mod explain;
#[cfg(unix)]
mod explain_page;
mod fewest;
mod found;
mod generate;
mod import_grids;
mod import_links;
mod import_lists;
mod import_text;
mod long_runs;
mod nesting;
mod optimize;
#[cfg(unix)]
mod outside;
mod own_clues;
mod pictures;
mod questions;
mod requests;
mod research;
mod round_trip;
mod schema;
mod shapes_explained;
mod shards;
mod short_lists;
#[cfg(unix)]
mod slurm;
mod solver;
mod techniques;
mod unread;
mod warnings;
mod watch;
