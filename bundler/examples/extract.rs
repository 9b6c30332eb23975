//! Runs only the first stage of a build, to time it: `cargo run --release --example extract DUMP...`

use std::{env, path::Path};

use scopelink::build::{cache::Cache, corpus::Corpus};

fn main() -> anyhow::Result<()> {
    let folder = tempfile::tempdir()?;
    let cache = Cache::new(folder.path())?;
    env::args_os().skip(1).try_for_each(|dump| Corpus::extract(Path::new(&dump), &cache).map(drop))
}
