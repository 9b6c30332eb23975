//! The small sections: trained where the inputs allow it, and otherwise taken from another bundle.

use anyhow::{Context, Result};
use linker_core::bundle::RawSection;
use linker_core::clusters::COREFERENCE_SECTION;
use linker_core::model::WEIGHTS_SECTION;
use linker_core::tags::TAGGER_SECTION;
use linker_core::{Bundle, Language};

use super::Build;
use super::cache::Key;
use super::output::{in_memory, with_sections};
use crate::store;
use crate::train::coreference;
use crate::train::weights::{self, examples};

fn borrow(build: &Build, name: &str) -> Result<RawSection> {
    let section = || anyhow::Ok(store::bundle(&build.inputs.models)?.section(name)?.to_vec());
    Ok((
        name.to_owned(),
        section().with_context(|| format!("there is no {name} to take, and nothing to train one on"))?,
    ))
}

/// `sized` holds each target's large sections, and `key` stands for them.
pub(super) fn sections(build: &Build, sized: &[(u32, Vec<RawSection>)], key: Key) -> Result<Vec<RawSection>> {
    let (inputs, cache) = (&build.inputs, &build.inputs.cache);
    let mut largest_first: Vec<_> = sized.iter().collect();
    largest_first.sort_by_key(|(entities, _)| std::cmp::Reverse(*entities));
    let bundles: Vec<Bundle> = largest_first
        .iter()
        .map(|(_, sections)| in_memory(Language::En, sections.clone()))
        .collect::<Result<_>>()?;

    let tagger = borrow(build, TAGGER_SECTION)?;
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
    let coreference_key = (coreference::VERSION, key, &tagger, &weights, inputs.annotated.key(Language::En)?);
    let (coreference, _) = cache.stage("coreference", &coreference_key, || {
        let linking = with_sections(&bundles[0], [weights.clone()])?;
        coreference::train(&linking, &[], &inputs.annotated.files(Language::En))
    })?;
    let coreference = coreference.or_else(|| borrow(build, COREFERENCE_SECTION).ok());
    Ok([tagger, weights].into_iter().chain(coreference).collect())
}
