//! Trains the linker's weights in three steps, each on the core's features under the step before:
//! the mention model, the network, and the weights per scope.

pub mod examples;
mod lexical;
mod network;
mod perceptron;
mod variants;

use anyhow::Result;
use linker_core::bundle::{RawSection, encode};
use linker_core::candidates::LEXICAL_FEATURES;
use linker_core::ilp::NIL;
use linker_core::model::{NETWORK_WEIGHTS, Setting, StoredWeights, WEIGHTS_SECTION};
use linker_core::{Bundle, Language, Linker, Model, Options, Passage};
use rayon::prelude::*;

use self::examples::Example;
use crate::build::output::with_sections;

/// One example in this many is linked with a smaller bundle, where there is one, since all share the weights.
const SMALLER_BUNDLE_EVERY: usize = 5;
/// The share that is kept of the common nouns whose article is no candidate. Most are phrases that an
/// editor piped to a story ("the [[2021 coup|takeover]]"), which say nothing of the noun's usual sense.
const UNREACHABLE_CONCEPTS: u64 = 6;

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
        let hits = &passage.candidates.hits[passage.candidates.groups[group].hits.clone()];
        let entity = label.entity.filter(|&entity| hits.iter().any(|hit| hit.posting.entity == entity));
        let is_kept = entity.is_some()
            || span.is_name
            || (span.hash ^ example.text.len() as u64).is_multiple_of(UNREACHABLE_CONCEPTS);
        is_kept.then_some(entity.unwrap_or(NIL))
    };
    passage.spans.iter().zip(&passage.candidates.group_of).map(label).collect()
}
