//! `scopelink link`: input → documents → linker → format.

mod args;
mod document;
mod input;
mod lists;
mod ordered;

use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::sync::Arc;

use anyhow::{Result, ensure};
pub use args::Args;
use input::Record;
use linker_core::{Collection, Language, Linker};

use super::formats::{Format, LinkedDocument};
use super::{Reported, report};
use crate::store;

/// What all threads share.
struct Job {
    args: Args,
    format: Format,
    linker: Linker,
    languages: Vec<Language>,
}

/// What became of a run of records.
#[derive(Default)]
struct Batch {
    output: Vec<u8>,
    /// With `--cluster`, documents are formatted only once those before them have been clustered.
    to_cluster: Vec<LinkedDocument>,
    messages: Vec<String>,
    has_failed: bool,
}

pub fn run(args: Args) -> Result<()> {
    rayon::ThreadPoolBuilder::new().num_threads(args.threads.map_or(0, NonZeroUsize::get)).build_global()?;
    let job = Arc::new(Job::new(args)?);
    let mut out: Box<dyn Write> = match job.format {
        Format::Text => Box::new(anstream::stdout().lock()),
        _ => Box::new(io::stdout().lock()),
    };
    out.write_all(job.format.header(job.args.input == args::Input::Html).as_bytes())?;

    let (reader, worker) = (Arc::clone(&job), Arc::clone(&job));
    let batches = ordered::map(
        move |send| input::read(&reader.args.files, reader.args.jsonl, send),
        move |records| worker.link(records),
    );
    let mut collection = Collection::default();
    let mut has_failed = false;
    for batch in batches {
        let mut batch = batch?;
        for mut document in batch.to_cluster {
            document.cluster_across(&job.linker, &mut collection);
            job.format.write(&document, &mut batch.output)?;
        }
        out.write_all(&batch.output)?;
        out.flush()?;
        batch.messages.iter().for_each(report);
        has_failed |= batch.has_failed;
    }
    out.flush()?;
    ensure!(!has_failed, Reported);
    Ok(())
}

impl Job {
    fn new(args: Args) -> Result<Self> {
        let entities = args.entities.as_deref().map(lists::entities).transpose()?;
        let blocked = args.block.as_deref().map(lists::blocked).transpose()?;
        let bundle = store::bundle(&args.bundle)?;
        let packs = store::packs(&args.bundle, bundle.manifest())?;
        let languages = packs.iter().chain([&bundle]).map(|part| part.manifest().language).collect();
        let mut linker = store::assemble(bundle, packs)?;
        if entities.is_some() || blocked.is_some() {
            linker.customise(entities.unwrap_or_default(), &blocked.unwrap_or_default())?;
        }
        Ok(Self { format: args.format(), args, linker, languages })
    }

    fn link(&self, records: Vec<Record>) -> io::Result<Batch> {
        let mut batch = Batch::default();
        for record in records {
            match document::link(record, &self.args, &self.linker) {
                Ok(document) => {
                    batch.messages.extend(self.language_note(&document));
                    if self.args.cluster {
                        batch.to_cluster.push(document);
                    } else {
                        self.format.write(&document, &mut batch.output)?;
                    }
                }
                Err(error) => {
                    batch.messages.push(format!("{error:#}"));
                    batch.has_failed = true;
                }
            }
        }
        Ok(batch)
    }

    /// Says why a document has no links.
    fn language_note(&self, LinkedDocument { id, linked, .. }: &LinkedDocument) -> Option<String> {
        let lang = linked.lang;
        self.languages.iter().all(|language| language.name() != lang).then(|| {
            format!("document {id} seems to be in `{lang}`, which this bundle does not link; --lang overrides that")
        })
    }
}
