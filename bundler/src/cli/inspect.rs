//! `scopelink inspect`: what a bundle holds, and whether it is whole.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Result;
use indicatif::{DecimalBytes, HumanCount};
use linker_core::Manifest;

use crate::store;

#[derive(clap::Args)]
pub struct Args {
    /// The bundle
    #[arg(value_name = "full|lite|DIR", default_value = store::default_name())]
    bundle: PathBuf,
}

pub fn run(args: Args) -> Result<()> {
    let out = &mut io::stdout().lock();
    Ok(describe(store::bundle(&args.bundle)?.manifest(), out)?)
}

fn describe(manifest: &Manifest, out: &mut impl Write) -> io::Result<()> {
    writeln!(out, "{}: {} entities", manifest.name, HumanCount(manifest.entities.into()))?;
    for section in &manifest.sections {
        writeln!(out, "  {:<20} {}", section.name, DecimalBytes(section.packed as u64))?;
    }
    Ok(())
}
