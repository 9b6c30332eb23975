//! `scopelink build`

use std::path::PathBuf;

use anyhow::{Result, ensure};
use linker_core::Language;

use crate::build::Build;
use crate::build::cache::Cache;
use crate::build::corpus::Corpus;
use crate::build::inputs::{Folder, Genre, Inputs};
use crate::build::sql_dumps::SqlDumps;
use crate::build::targets::{self, Budget};
use crate::build::topic::Topic;
use crate::dump::sql::is_sql;

#[derive(clap::Args)]
pub struct Args {
    /// MediaWiki XML exports, and the SQL dumps page, page_props, redirect and langlinks (plain, .bz2, .gz or .zst)
    #[arg(required = true, value_name = "DUMP")]
    dumps: Vec<PathBuf>,
    /// The folder to write
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// The most megabytes to download. Repeat it as NAME=MB to write several bundles, each to DIR/NAME [default: 36, or about 1 with --keep]
    #[arg(long, value_name = "[NAME=]MB", value_parser = budget)]
    budget: Vec<Budget>,
    /// Keep only the articles in this file, a title a line, and those that are linked with them
    #[arg(long, value_name = "TITLES")]
    keep: Option<PathBuf>,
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
    #[arg(long, value_name = "MB", default_value_t = 2000, value_parser = clap::value_parser!(u32).range(10..))]
    memory: u32,
}

fn budget(text: &str) -> Result<Budget> {
    let (name, size) =
        text.split_once('=').map_or((None, text), |(name, size)| (Some(name.to_owned()), size));
    let megabytes: f64 = size.parse()?;
    ensure!((0.0..=200.0).contains(&megabytes), "a budget is at most 200 MB");
    let is_plain = |name: &String| name.starts_with(char::is_alphanumeric) && !name.contains(['/', '\\']);
    ensure!(name.iter().all(is_plain), "NAME is the name of a folder inside DIR, such as lite");
    Ok((name, (megabytes * 1e6) as usize))
}

pub fn run(args: Args) -> Result<()> {
    let out = std::path::absolute(&args.out)?.components().collect::<PathBuf>();
    // All that is quick to check comes before the hours of reading.
    let folder = |path: &Option<PathBuf>| Folder::open(path.as_deref());
    let (tables, treebanks, annotated) =
        (folder(&args.tables)?, folder(&args.treebanks)?, folder(&args.annotated)?);
    let topic = args.keep.as_deref().map(Topic::read).transpose()?;
    let models = args.models.unwrap_or_else(|| crate::store::default_name().into());
    let targets =
        targets::plan(&out, args.budget, topic.as_ref(), targets::small_sections(&models, &annotated)?)?;
    let (sql, exports): (Vec<_>, Vec<_>) = args.dumps.into_iter().partition(|path| is_sql(path));
    let languages = exports.iter().map(|path| Corpus::language_of(path)).collect::<Result<Vec<_>>>()?;
    ensure!(
        languages.contains(&Language::En),
        "links go to English Wikipedia, so one XML dump must be English"
    );
    let sql = SqlDumps::open(sql)?;

    let cache = Cache::new(&args.cache.unwrap_or_else(|| out.with_added_extension("cache")))?;
    let mut corpora: Vec<(Corpus, Genre)> = Vec::new();
    for (paths, genre) in [(exports, Genre::Article), (args.news, Genre::News)] {
        for path in paths {
            let corpus = Corpus::extract(&path, &cache)?;
            ensure!(
                corpora.iter().all(|(other, _)| other.key != corpus.key),
                "{} is given twice",
                path.display()
            );
            corpora.push((corpus, genre));
        }
    }
    let (seed, memory_bytes) = (args.seed, args.memory as usize * 1_000_000);
    let inputs =
        Inputs { cache, corpora, sql, tables, treebanks, annotated, models, topic, seed, memory_bytes };
    let build = Build::new(inputs, targets);
    if let Some(topic) = &build.inputs.topic {
        topic.unknown(&build.knowledge()?.catalog).for_each(super::report);
    }
    build.run(&out)
}
