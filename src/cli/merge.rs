//! `merge`: joins the shards of a run, and prints what the whole run would have.

use std::path::{Path, PathBuf};

use varidoku::Error;
use varidoku::answer::Merged;

use super::charting::Charting;
use super::frame::{self, Job, Result, Shared, Status};
use super::{count, fewest, frequencies, generate, optimize, survey};

/// Join the shards of a long run
#[derive(clap::Args)]
pub struct Args {
    /// A folder that `--save` wrote to, a file of one or more shards, or `-`
    #[arg(value_name = "RUN", required = true)]
    runs: Vec<PathBuf>,

    /// Write a survey's table as CSV
    #[arg(long, conflicts_with = "json")]
    csv: bool,

    #[command(flatten)]
    charting: Charting,

    /// Replace the picture if it exists
    #[arg(long, requires = "picture")]
    force: bool,
}

pub fn run(args: &Args, shared: &Shared) -> Result<Status> {
    let (piped, paths): (Vec<PathBuf>, Vec<PathBuf>) = args
        .runs
        .iter()
        .cloned()
        .partition(|path| path == Path::new("-"));
    let texts = piped
        .iter()
        .map(|dash| frame::read_text(dash.as_os_str(), |_| false));
    let reply = shared
        .session
        .merge(&paths, &texts.collect::<Result<Vec<_>>>()?)?;
    let mut job = Job::alone(shared);
    match reply.as_read() {
        Merged::Survey(table) => {
            args.charting.save(args.force, || Some(table.chart()))?;
            Ok(job.answer(&reply, survey::status(table), |_, page| {
                survey::write_table(table, args.csv, page)
            }))
        }
        _ if args.csv => Err(Error::new("only a survey can be written as CSV")),
        Merged::Frequencies(found) => {
            args.charting.save(args.force, || found.chart())?;
            Ok(job.answer(&reply, frequencies::status(found), |_, page| {
                frequencies::write_text(found, page)
            }))
        }
        _ if args.charting.is_asked() => {
            Err(Error::new("only a survey or frequencies can be drawn"))
        }
        Merged::Estimate(found) => Ok(job.answer(
            &reply,
            count::estimate_status(found),
            |_, page| count::write_estimate(found, page),
        )),
        Merged::Count(found) => Ok(job.answer(&reply, count::status(found), |_, page| {
            count::write_count(found, page)
        })),
        Merged::Fewest(found) => Ok(job.answer(&reply, fewest::status(found), |_, page| {
            fewest::write_text(found, page)
        })),
        Merged::Optimize(found) => Ok(job.answer(&reply, optimize::status(found), |_, page| {
            optimize::write_text(found, page)
        })),
        Merged::Generate(generated) => {
            for puzzle in &generated.puzzles {
                generate::write_puzzle(&reply.with(puzzle.clone()), &mut job);
            }
            Ok(Status::Answered)
        }
    }
}
