//! `scopelink build`

use std::path::PathBuf;

use anyhow::{Result, ensure};
use linker_core::Language;

use crate::build::cache::Cache;
use crate::build::corpus::Corpus;
use crate::build::inputs::{Folder, Genre, Inputs};
use crate::build::sql_dumps::SqlDumps;
use crate::build::{Build, Target};
use crate::dump::sql::is_sql;

#[derive(clap::Args)]
pub struct Args {
    /// MediaWiki XML exports, and the SQL dumps page, page_props, redirect and langlinks (plain, .bz2, .gz or .zst)
    #[arg(required = true, value_name = "DUMP")]
    dumps: Vec<PathBuf>,
    /// The folder to write
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// The most megabytes to download. Repeat it as NAME=MB to write several bundles, each to DIR/NAME
    #[arg(long, value_name = "[NAME=]MB", default_value = "36", value_parser = budget)]
    budget: Vec<(Option<String>, usize)>,
    /// An export of linked text whose pages are not entities
    #[arg(long, value_name = "DUMP")]
    news: Vec<PathBuf>,
    /// Side tables: titles, redirects, anchors, aliases, descriptions, dictionaries
    #[arg(long, value_name = "DIR")]
    tables: Option<PathBuf>,
    /// CoNLL-U treebanks, to train the taggers
    #[arg(long, value_name = "DIR", requires = "annotated")]
    treebanks: Option<PathBuf>,
    /// Annotated documents, to train the weights and the taggers
    #[arg(long, value_name = "DIR")]
    annotated: Option<PathBuf>,
    /// The bundle whose tagger and weights are taken unless they are trained [default: the embedded one]
    #[arg(long, value_name = "BUNDLE")]
    models: Option<PathBuf>,
    /// Seeds the training of the weights
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Where finished stages are kept [default: DIR.cache]
    #[arg(long, value_name = "DIR")]
    cache: Option<PathBuf>,
    /// The megabytes that counting may use before it spills to disk
    #[arg(long, value_name = "MB", default_value_t = 2000)]
    memory: u32,
}

fn budget(text: &str) -> Result<(Option<String>, usize)> {
    let (name, size) =
        text.split_once('=').map_or((None, text), |(name, size)| (Some(name.to_owned()), size));
    let megabytes: f64 = size.parse()?;
    ensure!((1.0..=200.0).contains(&megabytes), "a budget is from 1 to 200 MB");
    Ok((name, (megabytes * 1e6) as usize))
}

pub fn run(args: Args) -> Result<()> {
    let out = std::path::absolute(&args.out)?.components().collect::<PathBuf>();
    let cache = Cache::new(&args.cache.unwrap_or_else(|| out.with_added_extension("cache")))?;
    let (sql, exports): (Vec<_>, Vec<_>) = args.dumps.into_iter().partition(|path| is_sql(path));
    let dumps = exports
        .iter()
        .map(|path| (path, Genre::Article))
        .chain(args.news.iter().map(|path| (path, Genre::News)));
    let inputs = Inputs {
        sql: SqlDumps::open(sql)?,
        corpora: dumps
            .map(|(path, genre)| Ok((Corpus::extract(path, &cache)?, genre)))
            .collect::<Result<_>>()?,
        tables: Folder::open(args.tables.as_deref())?,
        treebanks: Folder::open(args.treebanks.as_deref())?,
        annotated: Folder::open(args.annotated.as_deref())?,
        models: args.models.unwrap_or_else(|| crate::store::default_name().into()),
        seed: args.seed,
        memory_bytes: args.memory as usize * 1_000_000,
        cache,
    };
    ensure!(
        inputs.corpora(Language::En).next().is_some(),
        "links go to English Wikipedia, so one XML dump must be English"
    );
    let targets = args.budget.into_iter().map(|(name, budget)| match name {
        Some(name) => Target { folder: out.join(&name), name, budget },
        None => Target {
            name: out.file_name().unwrap_or_default().to_string_lossy().into_owned(),
            folder: out.clone(),
            budget,
        },
    });
    Build::new(inputs, targets.collect()).run()
}
