//! Trains the linker's weights in three steps, each on the core's features under the step before:
//! the mention model, the network, and the weights per scope.

pub mod examples;
mod lexical;
mod network;
mod nouns;
mod perceptron;
mod variants;

use anyhow::Result;
use linker_core::bundle::{Class, RawSection, encode, origin};
use linker_core::candidates::{Candidate, LEXICAL_FEATURES, Query};
use linker_core::ilp::NIL;
use linker_core::model::{NETWORK_WEIGHTS, Setting, StoredWeights, WEIGHTS_SECTION};
use linker_core::{Bundle, Language, Linker, Model, Options, Passage};
use rayon::prelude::*;

use self::examples::Example;
use crate::build::output::with_sections;

/// One example in this many is linked with a smaller bundle, where there is one, since all share the weights.
const SMALLER_BUNDLE_EVERY: usize = 5;
/// Editors pipe common nouns to the story at hand ("the [[2021 coup|takeover]]"), which says nothing of their
/// usual sense. One in this many is kept of those whose article has no such name of its own.
const PIPED_CONCEPTS: u64 = 24;
/// A difference of cosines.
const CLEARLY_NEARER: f32 = 0.2;
const OWN_NAMES: u8 = !origin::ACRONYM;

/// For each span of a passage, its entity or NIL, where that is known.
type Gold = Vec<Option<u32>>;

/// `bundles` hold everything but the weights, the largest first.
pub fn train(bundles: &[Bundle], examples: &[Example], seed: u64) -> Result<RawSection> {
    let mut weights = StoredWeights {
        lexical: vec![0.0; LEXICAL_FEATURES],
        network: vec![0.0; NETWORK_WEIGHTS],
        settings: vec![Setting::default(); Model::ALL.len()],
    };
    // A short form's features depend on the guess for its long form, so the first round only finds its feet.
    for share in [4, 1] {
        let instances =
            collect(bundles, &weights, &examples[..examples.len().div_ceil(share)], lexical::instances)?;
        weights.lexical = lexical::train(instances, seed);
    }
    weights.network = network::train(collect(bundles, &weights, examples, network::instances)?, seed);
    weights.settings = perceptron::train(&collect(bundles, &weights, examples, perceptron::instances)?, seed);
    Ok((WEIGHTS_SECTION.into(), encode(&weights)))
}

fn collect<T: Send>(
    bundles: &[Bundle],
    weights: &StoredWeights,
    examples: &[Example],
    extract: fn(&Passage, &Gold) -> Vec<T>,
) -> Result<Vec<T>> {
    let open = |bundle| Ok(Linker::new(with_sections(bundle, [(WEIGHTS_SECTION.into(), encode(weights))])?)?);
    let linkers: Vec<Linker> = bundles.iter().map(open).collect::<Result<_>>()?;
    let analyse = |(index, example): (usize, &Example)| {
        let linker = &linkers[if index % SMALLER_BUNDLE_EVERY == 0 { linkers.len() - 1 } else { 0 }];
        let spans = Some(example.labels.iter().map(|label| label.span.clone()).collect());
        let mut extracted = Vec::new();
        let options = Options { lang: Some(Language::En), spans, ..Options::default() };
        linker.analyse(&example.text, &options, &example.hidden, |passage| {
            extracted.extend(extract(passage, &gold(passage, example)))
        })?;
        Ok(extracted)
    };
    Ok(examples
        .par_iter()
        .enumerate()
        .map(analyse)
        .collect::<Result<Vec<_>>>()?
        .into_iter()
        .flatten()
        .collect())
}

fn gold(passage: &Passage, example: &Example) -> Gold {
    let label = |(span, &group): (&linker_core::mentions::Span, &usize)| {
        let label = example
            .labels
            .get(example.labels.partition_point(|label| label.span.end <= span.bytes.start))
            .filter(|_| span.requested)?;
        if label.is_assumed
            && suits_another_sense(passage.candidates.of(&passage.candidates.groups[group]), label.entity)
        {
            return None;
        }
        let hits = &passage.candidates.hits[passage.candidates.groups[group].hits.clone()];
        let mut found = hits.iter().filter(|hit| Some(hit.posting.entity) == label.entity);
        let entity = found.clone().next().map_or(NIL, |hit| hit.posting.entity);
        let is_piped = !found.any(|hit| {
            hit.posting.origins & OWN_NAMES != 0 && !hit.query.is_loose()
                || matches!(hit.query, Query::Expanded(_))
        });
        let is_common =
            !span.is_name || span.entry.is_some_and(|(_, usage)| usage.capital_share < 128 && entity != NIL);
        (!(is_piped && is_common) || (span.hash ^ example.text.len() as u64).is_multiple_of(PIPED_CONCEPTS))
            .then_some(entity)
    };
    passage.spans.iter().zip(&passage.candidates.group_of).map(label).collect()
}

/// A noun's usual sense is no safe label in a text that is clearly nearer to another.
fn suits_another_sense(candidates: &[Candidate], usual: Option<u32>) -> bool {
    let fit = candidates.iter().find(|known| Some(known.entity()) == usual).map_or(1.0, |usual| usual.topic);
    candidates
        .iter()
        .any(|other| other.hit.facts.class == Class::Concept && other.topic > fit + CLEARLY_NEARER)
}
