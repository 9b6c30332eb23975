//! Scores the tagger of a bundle or pack: `measure_tagger DIR FILE...`, on CoNLL-U or annotated documents.

use std::path::PathBuf;

use anyhow::{Context, Result};
use linker_core::Language;
use linker_core::bundle::Lexicon;
use linker_core::language::Pack;
use linker_core::tags::Tagger;
use scopelink::store;
use scopelink::train::tagger::Measure;

fn main() -> Result<()> {
    let mut paths = std::env::args_os().skip(1).map(PathBuf::from);
    let bundle = store::read_bundle(&paths.next().context("usage: measure_tagger DIR FILE...")?)?;
    let pack = (bundle.manifest().language != Language::En).then(|| Pack::open(&bundle)).transpose()?;
    let (tagger, lexicon) = (&Tagger::open(&bundle)?, &Lexicon::open(&bundle)?);
    let measure = Measure { tagger, lexicon, segmenter: pack.as_ref().and_then(Pack::segmenter) };
    for path in paths {
        let is_treebank = path.to_string_lossy().contains(".conllu");
        let scores = if is_treebank { measure.treebank(&path)? } else { measure.annotated(&path)?.to_vec() };
        println!("{}", path.display());
        scores.iter().filter(|score| score.gold > 0).for_each(|score| println!("  {score}"));
    }
    Ok(())
}
