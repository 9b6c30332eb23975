//! Trains the two rankers of prune-and-score by imitation: along the path that the annotation takes, each
//! mention's actions are one list to rank.

mod examples;
mod lambdamart;

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::Result;
use examples::{Example, Reader};
use lambdamart::{Queries, Schedule};
use linker_core::Bundle;
use linker_core::bundle::{RawSection, encode};
use linker_core::clusters::{COREFERENCE_SECTION, Cues, Rankers};

use crate::documents::read_documents;

/// The paper's b.
const BEAM: u8 = 4;
const PRUNING: Schedule = Schedule { trees: 40, rate: 0.3, places: BEAM as usize };
const SCORING: Schedule = Schedule { trees: 240, rate: 0.1, places: 1 };
/// A cue is kept if it occurs in this many documents.
const LEAST_DOCUMENTS: u32 = 6;

/// `bundle` and `packs` must link already. `None` if no document in their languages has clusters.
pub fn train(bundle: &Bundle, packs: &[Bundle], annotated: &[PathBuf]) -> Result<Option<RawSection>> {
    let mut documents = Vec::new();
    for path in annotated {
        let all = read_documents(path)?.into_iter();
        documents.extend(all.filter(|document| document.mentions.iter().any(|gold| gold.cluster.is_some())));
    }
    let reader = Reader::open(bundle, packs)?;
    let examples = reader.examples(&documents)?;
    Ok((!examples.is_empty()).then(|| (COREFERENCE_SECTION.to_owned(), encode(&rankers(&examples)))))
}

fn rankers(examples: &[Example]) -> Rankers {
    let cues = count_cues(examples);
    let mut queries = Queries::default();
    for example in examples {
        example.follow(&cues, |step| queries.push(step.labelled()));
    }
    let prune = std::mem::take(&mut queries).train(PRUNING);
    for example in examples {
        example.follow(&cues, |step| {
            step.search.prune(&prune, BEAM.into(), step.actions);
            queries.push(step.labelled());
        });
    }
    Rankers { cues, prune, score: queries.train(SCORING), beam: BEAM }
}

/// Each document has one vote on a cue, so that a word which one text repeats says little.
fn count_cues(examples: &[Example]) -> Cues {
    let mut votes: BTreeMap<u32, (f32, u32)> = BTreeMap::new();
    for example in examples {
        let mut uses: BTreeMap<u32, (f32, f32)> = BTreeMap::new();
        example.follow(&Cues::default(), |step| {
            for cue in step.search.cues() {
                let (old, all) = uses.entry(cue).or_default();
                (*old, *all) = (*old + f32::from(step.has_antecedent()), *all + 1.0);
            }
        });
        for (cue, (old, all)) in uses {
            let (shares, documents) = votes.entry(cue).or_default();
            (*shares, *documents) = (*shares + old / all, *documents + 1);
        }
    }
    // Coarse steps keep the trees from telling single words apart.
    let level = |shares: f32, documents: u32| 1 + (12.0 * (shares + 2.0) / (documents as f32 + 4.0)) as u8;
    let frequent = votes.into_iter().filter(|(_, (_, documents))| *documents >= LEAST_DOCUMENTS);
    Cues(frequent.map(|(cue, (shares, documents))| (cue, level(shares, documents))).collect())
}
