//! The command line. Each subcommand is a module with `Args` and `run(Args) -> anyhow::Result<()>`.

mod build;
mod eval;
mod formats;
mod inspect;
mod link;
mod page;
mod values;

use std::borrow::Cow;
use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;

use clap::Parser;

/// Links the names and concepts in a text to English Wikipedia, offline.
#[derive(Parser)]
#[command(name = "scopelink", version)]
enum Command {
    /// Link the names and concepts in files or standard input
    Link(link::Args),
    /// Build a bundle from Wikipedia dumps
    Build(build::Args),
    /// Measure a bundle on annotated documents
    Eval(eval::Args),
    /// Show what a bundle holds, and whether it is whole
    Inspect(inspect::Args),
}

/// A failure whose causes are already on standard error.
#[derive(Debug, thiserror::Error)]
#[error("some of the input was bad")]
struct Reported;

/// Runs the command. Bad input exits with 1, bad usage with 2.
pub fn main() -> ExitCode {
    let outcome = match Command::parse() {
        Command::Link(args) => link::run(args),
        Command::Build(args) => build::run(args),
        Command::Eval(args) => eval::run(args),
        Command::Inspect(args) => inspect::run(args),
    };
    match outcome {
        Err(error) if error.is::<Reported>() => ExitCode::FAILURE,
        Err(error) if !is_closed_pipe(&error) => {
            report(format_args!("{error:#}"));
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}

fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}

fn report(message: impl Display) {
    // `eprintln!` would panic when standard error is closed.
    let _ = writeln!(io::stderr(), "scopelink: {}", printable(&message.to_string()));
}

/// Replaces the control characters with which a user's text could drive a terminal.
fn printable(text: &str) -> Cow<'_, str> {
    let is_command = |character: char| character.is_control() && !character.is_ascii_whitespace();
    if text.contains(is_command) { text.replace(is_command, "\u{fffd}").into() } else { text.into() }
}
