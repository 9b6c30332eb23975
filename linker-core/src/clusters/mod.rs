//! Which mentions are of one entity (Shahbazi et al., section 5): within a document, then across many.

mod collection;
mod features;
mod model;
mod search;
#[cfg(test)]
mod tests;

use std::ops::Range;

pub use collection::Collection;
pub use features::{CUES, FEATURES, Features};
pub use model::{COREFERENCE_SECTION, Cues, LEAVES, Ranker, Rankers, Split, Tree};
pub use search::{Action, Search};

use crate::bundle::{Entities, Vectors, Vocabulary, decode};
use crate::tags::Tags;
use crate::text::Document;
use crate::{Bundle, EntityType, Error, Kind};

/// A mention, as coreference sees it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Referent {
    pub tokens: Range<usize>,
    pub kind: Kind,
    pub entity_type: Option<EntityType>,
    pub entity: Option<u32>,
    /// Going in, the ILP's cluster, which is ignored for a nominal. Coming out, the final one.
    pub cluster: u32,
}

/// What the features read.
#[derive(Clone, Copy)]
pub struct Evidence<'a> {
    pub document: &'a Document<'a>,
    pub tags: &'a Tags,
    /// Of the document's language.
    pub vocabulary: &'a Vocabulary,
    pub entity_vectors: &'a Vectors,
    /// If their titles and descriptions are in the document's language.
    pub entities: Option<&'a Entities>,
}

/// Prune-and-score (Ma et al. 2014) over the ILP's clusters and the nominals.
pub struct Coreference {
    rankers: Option<Rankers>,
}

impl Coreference {
    /// A bundle that was built without annotated clusters has no rankers, and its nominals stay alone.
    pub fn open(bundle: &Bundle) -> Result<Self, Error> {
        let section = bundle.section(COREFERENCE_SECTION).ok();
        let rankers = section.map(|bytes| decode::<Rankers>(COREFERENCE_SECTION, bytes)?.checked());
        Ok(Self { rankers: rankers.transpose()? })
    }

    /// Takes mentions in text order. Numbers their clusters from 0 by first appearance, and gives each
    /// nominal the link and type of the names in its cluster. Two different links never share a cluster.
    pub fn resolve(&self, evidence: &Evidence, referents: &mut [Referent]) {
        let mut search = Search::new(*evidence, referents);
        let mut actions = Vec::new();
        while search.advance() {
            let Some(rankers) = &self.rankers else { continue };
            search.actions(&rankers.cues, &mut actions);
            if actions.len() > 1 {
                search.prune(&rankers.prune, rankers.beam.into(), &mut actions);
                let best = actions.iter().rev().max_by_key(|a| rankers.score.score(&a.features));
                search.take(best.and_then(|action| action.antecedent));
            }
        }
        search.finish();
    }
}
