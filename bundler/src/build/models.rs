//! The small sections: trained where the inputs allow it, and otherwise taken from another bundle.

use anyhow::{Context, Result, ensure};
use linker_core::bundle::{Lexicon, RawSection};
use linker_core::clusters::COREFERENCE_SECTION;
use linker_core::model::WEIGHTS_SECTION;
use linker_core::tags::TAGGER_SECTION;
use linker_core::{Bundle, Language};

use super::cache::Key;
use super::output::{in_memory, with_sections};
use super::{Build, Fitted, Pack};
use crate::store;
use crate::train::coreference;
use crate::train::tagger::{self, Sources};
use crate::train::weights::{self, examples};

fn borrow(build: &Build, name: &str) -> Result<RawSection> {
    let section = || anyhow::Ok(store::bundle(&build.inputs.models)?.section(name)?.to_vec());
    Ok((
        name.to_owned(),
        section().with_context(|| format!("there is no {name} to take, and nothing to train one on"))?,
    ))
}

/// `bundles` hold the lexicons that the tagger will work with, and `key` stands for them.
fn tagger(build: &Build, bundles: &[Bundle], key: Key) -> Result<RawSection> {
    let inputs = &build.inputs;
    let (treebanks, annotated) = (inputs.treebanks.files(Language::En), inputs.annotated.files(Language::En));
    if treebanks.is_empty() {
        return borrow(build, TAGGER_SECTION);
    }
    ensure!(!annotated.is_empty(), "the tagger needs --annotated as well as --treebanks, to learn names");
    let sets = (inputs.treebanks.key(Language::En)?, inputs.annotated.key(Language::En)?);
    let (section, _) = inputs.cache.stage("tagger", &(tagger::VERSION, key, sets), || {
        let lexicons = bundles.iter().map(Lexicon::open).collect::<Result<Vec<_>, _>>()?;
        let lexicons = &lexicons.iter().collect::<Vec<_>>();
        let linked = &tagger::read_links(inputs, &build.knowledge()?.catalog)?;
        tagger::train(&Sources {
            treebanks: &treebanks,
            annotated: &annotated,
            linked,
            lexicons,
            segmenter: None,
        })
    })?;
    Ok((TAGGER_SECTION.to_owned(), section))
}

/// `sized` holds each target's large sections, and `key` stands for them.
pub(super) fn sections(build: &Build, sized: &[Fitted], packs: &[Pack], key: Key) -> Result<Vec<RawSection>> {
    let (inputs, cache) = (&build.inputs, &build.inputs.cache);
    let mut largest_first: Vec<_> = sized.iter().collect();
    largest_first.sort_by_key(|(entities, _)| std::cmp::Reverse(*entities));
    let bundles: Vec<Bundle> = largest_first
        .iter()
        .map(|(_, sections)| in_memory(Language::En, sections.clone()))
        .collect::<Result<_>>()?;

    let tagger = tagger(build, &bundles, key)?;
    if !inputs.trains() {
        let weights = borrow(build, WEIGHTS_SECTION)?;
        return Ok([tagger, weights].into_iter().chain(borrow(build, COREFERENCE_SECTION).ok()).collect());
    }
    let bundles: Vec<Bundle> =
        bundles.iter().map(|bundle| with_sections(bundle, [tagger.clone()])).collect::<Result<_>>()?;
    let examples_key = (examples::CODE, build.key()?, inputs.annotated.key(Language::En)?);
    // The features are the core's code, which only the program as a whole stands for.
    let program = Key::of_file(&std::env::current_exe()?)?;
    let (weights, _) = cache.stage("weights", &(program, key, examples_key, &tagger, inputs.seed), || {
        let (examples, _) =
            cache.stage("examples", &examples_key, || examples::gather(inputs, build.knowledge()?))?;
        weights::train(&bundles, &examples, inputs.seed)
    })?;
    let languages = || [Language::En].into_iter().chain(packs.iter().map(|pack| pack.0));
    let annotated = languages().map(|language| inputs.annotated.key(language)).collect::<Result<Vec<_>>>()?;
    let (coreference, _) =
        cache.stage("coreference", &(program, key, &tagger, &weights, packs, annotated), || {
            let linking = with_sections(&bundles[0], [weights.clone()])?;
            let packs = packs.iter().map(|(language, sections)| in_memory(*language, sections.clone()));
            let files: Vec<_> = languages().flat_map(|language| inputs.annotated.files(language)).collect();
            coreference::train(&linking, &packs.collect::<Result<Vec<_>>>()?, &files)
        })?;
    let coreference = coreference.or_else(|| borrow(build, COREFERENCE_SECTION).ok());
    Ok([tagger, weights].into_iter().chain(coreference).collect())
}
