//! The command line. Each subcommand is a module with `Args` and `run(Args) -> anyhow::Result<()>`.

mod inspect;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::Parser;

/// Links the names and concepts in a text to English Wikipedia, offline.
#[derive(Parser)]
#[command(name = "scopelink", version)]
enum Command {
    /// Show what a bundle holds, and whether it is whole
    Inspect(inspect::Args),
}

/// Runs the command. Bad input exits with 1, bad usage (a `clap::Error`) with 2.
pub fn main() -> ExitCode {
    let outcome = match Command::parse() {
        Command::Inspect(args) => inspect::run(args),
    };
    match outcome.map_err(anyhow::Error::downcast::<clap::Error>) {
        Ok(()) => ExitCode::SUCCESS,
        Err(Ok(usage)) => usage.exit(),
        Err(Err(error)) if is_closed_pipe(&error) => ExitCode::SUCCESS,
        Err(Err(error)) => {
            report(&error);
            ExitCode::FAILURE
        }
    }
}

fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}

fn report(error: &anyhow::Error) {
    // `eprintln!` would panic when standard error is closed.
    let _ = writeln!(io::stderr(), "scopelink: {error:#}");
}
