//! `scopelink eval`: the papers' tables on annotated documents.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Result;
use clap::ValueEnum;
use linker_core::bundle::Entities;
use linker_core::{DEFAULT_THRESHOLD, Kind, Model, Options};

use super::printable;
use super::values::{one_of, probability};
use crate::eval::{Evaluation, Set, TableName};
use crate::store;

#[derive(clap::Args)]
pub struct Args {
    /// Annotated documents, one a line
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// The tables to print
    #[arg(long, value_enum, value_delimiter = ',', default_value = "summary,causes")]
    tables: Vec<TableName>,
    /// Print every table
    #[arg(long, conflicts_with = "tables")]
    all: bool,
    /// Instead of tables, a line for each error: set, spans, cause, mention, article, answer, context
    #[arg(long, conflicts_with_all = ["tables", "all"])]
    errors: bool,
    /// An embedded bundle, or a folder that `build` wrote
    #[arg(long, value_name = "full|lite|DIR", default_value = store::default_name())]
    bundle: PathBuf,
    /// The kinds of mention to find end to end
    #[arg(long, value_delimiter = ',', default_value = "name")]
    #[arg(value_parser = one_of::<Kind>(Kind::ALL.map(Kind::name)))]
    kinds: Vec<Kind>,
    /// The least confidence of a link end to end
    #[arg(long, value_name = "0..1", default_value_t = DEFAULT_THRESHOLD, value_parser = probability)]
    threshold: f32,
    /// The setting for the tables that do not compare settings
    #[arg(long, value_name = "NAME", default_value_t = Options::default().model)]
    #[arg(value_parser = one_of::<Model>(Model::ALL.map(Model::name)))]
    model: Model,
}

pub fn run(args: Args) -> Result<()> {
    let sets = args.files.iter().map(|path| Set::read(path)).collect::<Result<_>>()?;
    let bundle = store::bundle(&args.bundle)?;
    let (entities, packs) = (Entities::open(&bundle)?, store::packs(&args.bundle, bundle.manifest())?);
    let options =
        Options { kinds: args.kinds, threshold: args.threshold, model: args.model, ..Options::default() };
    let evaluation = Evaluation { linker: store::assemble(bundle, packs)?, entities, sets, options };
    let out = &mut io::stdout().lock();
    if args.errors {
        return evaluation.errors()?.iter().try_for_each(|line| Ok(writeln!(out, "{}", printable(line))?));
    }
    let names = if args.all { TableName::value_variants() } else { &args.tables };
    for &name in names {
        let table = evaluation.table(name)?;
        match names {
            [_] => write!(out, "{}", printable(&table))?,
            _ => writeln!(out, "## {}\n\n{}", name.title(), printable(&table))?,
        }
    }
    Ok(())
}
