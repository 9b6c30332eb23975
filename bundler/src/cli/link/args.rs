//! The options of `scopelink link`.

use std::io::{self, IsTerminal};
use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::builder::PossibleValuesParser;
use linker_core::{DEFAULT_THRESHOLD, Kind, Language, Model, Options};

use crate::cli::formats::Format;
use crate::cli::values::{one_of, probability};
use crate::store;

#[derive(clap::Args)]
pub struct Args {
    /// Files to link; standard input without any, or for "-"
    #[arg(value_name = "FILE", default_value = "-", hide_default_value = true)]
    pub files: Vec<PathBuf>,
    /// Read one document a line: {"id", "lang", "text"}
    #[arg(long)]
    pub jsonl: bool,
    /// Link exactly the spans in each document's "mentions"
    #[arg(long, requires = "jsonl")]
    pub given: bool,
    /// What the text is; offsets count in the input as given
    #[arg(long, value_enum, default_value_t = Input::Text)]
    pub input: Input,
    /// [default: json; on a terminal, text]
    #[arg(long, value_enum)]
    format: Option<Format>,
    /// The kinds of mention to find
    #[arg(long, value_delimiter = ',', default_value = "name,concept")]
    #[arg(value_parser = one_of::<Kind>(Kind::ALL.map(Kind::name)))]
    kinds: Vec<Kind>,
    /// [default: the document's "lang", else auto]
    #[arg(long, value_parser = PossibleValuesParser::new(Language::ALL.map(Language::name).into_iter().chain(["auto"])))]
    pub lang: Option<String>,
    /// An embedded bundle, or a folder that `build` wrote
    #[arg(long, value_name = "full|lite|DIR", default_value = store::default_name())]
    pub bundle: PathBuf,
    /// Below this confidence a name has no title and a concept is dropped
    #[arg(long, value_name = "0..1", default_value_t = DEFAULT_THRESHOLD, value_parser = probability)]
    threshold: f32,
    /// List the best N articles for each mention
    #[arg(long, value_name = "N")]
    candidates: Option<usize>,
    /// Show each mention's candidates, query, feature contributions and attention
    #[arg(long)]
    explain: bool,
    /// Your own entities, as JSON or CSV: name, url, aliases, description, type
    #[arg(long, value_name = "FILE")]
    pub entities: Option<PathBuf>,
    /// Articles never to link to, a title or a URL a line
    #[arg(long, value_name = "FILE")]
    pub block: Option<PathBuf>,
    /// Make cluster ids hold across all documents
    #[arg(long)]
    pub cluster: bool,
    /// One of the papers' settings
    #[arg(long, value_name = "NAME", default_value_t = Options::default().model)]
    #[arg(value_parser = one_of::<Model>(Model::ALL.map(Model::name)))]
    model: Model,
    /// Documents to link at once [default: one for each core]
    #[arg(long, value_name = "N")]
    pub threads: Option<NonZeroUsize>,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Input {
    Text,
    Html,
}

/// How many candidates `--explain` lists unless `--candidates` says otherwise.
const EXPLAINED_CANDIDATES: usize = 5;

impl Args {
    pub fn format(&self) -> Format {
        self.format.unwrap_or_else(|| if io::stdout().is_terminal() { Format::Text } else { Format::Json })
    }

    /// The options that every document shares.
    pub fn options(&self) -> Options {
        let candidates = self.candidates.unwrap_or(if self.explain { EXPLAINED_CANDIDATES } else { 0 });
        Options {
            kinds: self.kinds.clone(),
            threshold: self.threshold,
            candidates: candidates.max(self.format().candidates_needed()),
            explain: self.explain,
            model: self.model,
            ..Options::default()
        }
    }
}
