//! `scopelink link`: input → documents → linker → format.

mod args;
mod document;
mod input;
mod lists;
mod ordered;

use std::io::{self, Write};
use std::num::NonZeroUsize;

use anyhow::{Result, ensure};
pub use args::Args;
use linker_core::{Language, Linker};

use super::formats::{Format, LinkedDocument};
use super::report;
use crate::store;

pub fn run(args: Args) -> Result<()> {
    rayon::ThreadPoolBuilder::new().num_threads(args.threads.map_or(0, NonZeroUsize::get)).build_global()?;
    let format = args.format();
    let mut out: Box<dyn Write> = match format {
        Format::Text => Box::new(anstream::stdout().lock()),
        _ => Box::new(io::stdout().lock()),
    };
    let render = move |documents: &[LinkedDocument]| -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        documents.iter().try_for_each(|document| format.write(document, &mut bytes))?;
        Ok(bytes)
    };

    let linker = open(&args)?;
    out.write_all(format.header(args.input == args::Input::Html).as_bytes())?;
    let failures = if args.cluster {
        let mut documents = Vec::new();
        let failures = link_all(args, linker, std::convert::identity, |batch| {
            documents.extend(batch);
            Ok(())
        })?;
        documents.chunks(64).try_for_each(|batch| out.write_all(&render(batch)?))?;
        failures
    } else {
        link_all(args, linker, move |batch| render(&batch), |bytes| out.write_all(&bytes?))?
    };
    out.flush()?;
    ensure!(failures == 0, "{failures} of the documents could not be linked");
    Ok(())
}

fn open(args: &Args) -> Result<Linker> {
    let entities = args.entities.as_deref().map(lists::entities).transpose()?;
    let blocked = args.block.as_deref().map(lists::blocked).transpose()?;
    let mut linker = store::open(&args.bundle)?;
    if entities.is_some() || blocked.is_some() {
        linker.customise(entities.unwrap_or_default(), &blocked.unwrap_or_default())?;
    }
    Ok(linker)
}

/// Links the input in batches. Each goes through `finish` on its thread, then to `take` in input order.
/// Returns how many documents failed, having reported each.
fn link_all<T: Send + 'static>(
    args: Args,
    linker: Linker,
    finish: impl Fn(Vec<LinkedDocument>) -> T + Send + Sync + 'static,
    mut take: impl FnMut(T) -> io::Result<()>,
) -> io::Result<usize> {
    let (files, jsonl) = (args.files.clone(), args.jsonl);
    let batches = ordered::map(
        move |send| input::read(&files, jsonl, send),
        move |records: Vec<input::Record>| {
            let (mut documents, mut errors, mut warnings) = (Vec::new(), Vec::new(), Vec::new());
            for record in records {
                match document::link(record, &args, &linker) {
                    Ok(document) => {
                        warnings.extend(language_warning(&document));
                        documents.push(document);
                    }
                    Err(error) => errors.push(format!("{error:#}")),
                }
            }
            (finish(documents), errors, warnings)
        },
    );
    let mut failures = 0;
    for (finished, errors, warnings) in batches {
        errors.iter().chain(&warnings).for_each(report);
        failures += errors.len();
        take(finished)?;
    }
    Ok(failures)
}

/// Says why a document with words in it came back empty.
fn language_warning(document: &LinkedDocument) -> Option<String> {
    let LinkedDocument { id, linked, .. } = document;
    (linked.lang.parse::<Language>().is_err() && document.text().contains(char::is_alphabetic)).then(|| {
        format!(
            "document {id}: its language ({}) is not one that is linked; --lang overrides this",
            linked.lang
        )
    })
}
